package engine

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/heddle/heddle/internal/journal"
	"github.com/heddle/heddle/internal/state"
)

// A stored checkpoint is never migrated in place. It is migrated in memory each time that it is
// loaded, and a run stores the result as a copy. This file migrates its plan and its notes.
// reshape.go migrates its state, and the writes to that.

// Migration takes a thread to version To. The root package documents it.
type Migration struct {
	To     int
	Fields map[string]string
	Nodes  map[string]string
	State  func(fields map[string]json.RawMessage) error
	Arg    func(worker string, arg json.RawMessage) (json.RawMessage, error)
}

// migrationError is the failure to migrate a thread.
type migrationError struct {
	thread string
	err    error
}

func (e migrationError) Error() string { return fmt.Sprintf("migrate thread %q: %v", e.thread, e.err) }
func (e migrationError) Unwrap() error { return e.err }

// migrations are some that follow each other, oldest first. Most of their methods
// return what they are given in the shape that the last one leads to.
type migrations []Migration

func (g *Graph) migrationsSince(version int) migrations {
	return slices.DeleteFunc(slices.Clone(g.Migrations), func(m Migration) bool { return m.To <= version })
}

// migrate brings a position whose values are JSON to the graph's version. What
// waits in its open step still waits afterwards, in the new shape.
func (g *Graph) migrate(p position) (_ position, err error) {
	defer recoverInto(&err)
	ms := g.migrationsSince(p.checkpoint.Version)
	cp := *p.checkpoint // the caller still needs it as it was stored
	// The notes of the open step become one, which says what they add up to.
	progress := p.progress()
	note := progress.Note()

	shape, err := g.reshape(ms, p.values)
	if err != nil {
		return p, err
	}
	// Writes that are yet to be applied are converted together: first the input, then each task's.
	pending := [][]state.Op{cp.Input}
	for _, o := range note.Outcomes {
		pending = append(pending, o.Write.Ops)
	}
	pending, err = shape.writes(pending)
	if err != nil {
		return p, err
	}

	if err := ms.updateCheckpoint(&cp); err != nil {
		return p, err
	}
	cp.Input = pending[0]
	for i := range note.Outcomes {
		o := &note.Outcomes[i]
		o.Write = ms.write(o.Write)
		o.Questions = mapped(o.Questions, ms.question)
		o.Write.Ops = pending[i+1]
		o.Sends, err = ms.tasks(o.Sends)
		if err != nil {
			return p, err
		}
	}

	p.values = shape.values
	p.checkpoint = &cp
	p.migrated = true
	if len(p.notes) > 0 {
		note.Seq = p.notes[len(p.notes)-1].Seq
		note.Run = progress.StopRun
		note.Stop = progress.Stop
		p.notes = []*journal.Note{note}
	}
	return p, nil
}

// currentOps returns some of a stored checkpoint's ops in the shape of the graph's version.
func (g *Graph) currentOps(ctx context.Context, log journal.Log, lane journal.Lane, cp *journal.Checkpoint, ops []state.Op) (_ []state.Op, err error) {
	defer recoverInto(&err)
	ms := g.migrationsSince(cp.Version)
	if len(ms) == 0 || len(ops) == 0 {
		return ops, nil
	}
	parent, err := log.CheckpointAt(ctx, journal.Ref{Lane: lane, Seq: cp.Parent.Seq()})
	if err != nil {
		return nil, err
	}
	if parent.Version != cp.Version { // the values that they were written over were never stored
		return ms.ops(ops), nil
	}
	before, _, err := log.Values(ctx, lane, parent, state.Raw)
	if err != nil {
		return nil, err
	}
	shape, err := g.reshape(ms, before)
	if err != nil {
		return nil, err
	}
	writes, err := shape.writes([][]state.Op{ops})
	if err != nil {
		return nil, err
	}
	return writes[0], nil
}

// question renames the node of this graph that a question comes from, or through.
func (ms migrations) question(q journal.Question) journal.Question {
	renameFirst := func(path, separators string) string {
		// Appending the separators makes IndexAny return len(path) if the path has none.
		end := strings.IndexAny(path+separators, separators)
		return ms.node(path[:end]) + path[end:]
	}
	q.Node = renameFirst(q.Node, "/")
	q.Namespace = renameFirst(q.Namespace, ":|")
	return q
}

func (ms migrations) field(name string) string {
	for _, m := range ms {
		name = cmp.Or(m.Fields[name], name)
	}
	return name
}

func (ms migrations) node(name string) string {
	for _, m := range ms {
		name = cmp.Or(m.Nodes[name], name)
	}
	return name
}

// renameKeys lets a renamed key win over one that already had its new name.
func renameKeys[V any](old map[string]V, rename func(string) string) map[string]V {
	renamed := maps.Clone(old)
	maps.DeleteFunc(renamed, func(key string, _ V) bool { return rename(key) != key })
	for key, value := range old {
		if rename(key) != key {
			renamed[rename(key)] = value
		}
	}
	return renamed
}

// mapped returns a copy of items, with each one changed.
func mapped[T any](items []T, change func(T) T) []T {
	items = slices.Clone(items)
	for i := range items {
		items[i] = change(items[i])
	}
	return items
}

func (ms migrations) ops(ops []state.Op) []state.Op {
	return mapped(ops, func(op state.Op) state.Op {
		op.Field = ms.field(op.Field)
		return op
	})
}

func (ms migrations) write(w journal.Write) journal.Write {
	w.Node = ms.node(w.Node)
	w.Ops = ms.ops(w.Ops)
	w.Goto = mapped(w.Goto, ms.node)
	w.Routes = mapped(w.Routes, ms.node)
	return w
}

// tasks applies one migration at a time, since each Arg function knows the workers by their names at its own version.
func (ms migrations) tasks(tasks []journal.Task) ([]journal.Task, error) {
	tasks = slices.Clone(tasks)
	for _, m := range ms {
		for i := range tasks {
			t := &tasks[i]
			t.Node = migrations{m}.node(t.Node)
			if t.Failure != nil {
				failure := *t.Failure
				failure.Node = migrations{m}.node(failure.Node)
				t.Failure = &failure
			}
			if t.Arg == nil || m.Arg == nil {
				continue
			}
			arg, err := m.Arg(t.Node, slices.Clone(t.Arg.JSON))
			if err == nil && !json.Valid(arg) {
				err = fmt.Errorf("%w: the migration's result is not JSON", state.ErrMismatch)
			}
			if err != nil {
				return nil, fmt.Errorf("to version %d: the argument of %q: %w", m.To, t.Node, err)
			}
			t.Arg = &state.Item{JSON: arg}
		}
	}
	return tasks, nil
}

// updateCheckpoint changes cp, but none of the slices and maps that it had.
func (ms migrations) updateCheckpoint(cp *journal.Checkpoint) (err error) {
	cp.Writes = mapped(cp.Writes, ms.write)
	cp.Authors = mapped(cp.Authors, ms.write)
	cp.Held = mapped(cp.Held, ms.node)
	cp.Memories = renameKeys(cp.Memories, ms.node)
	cp.Joins = mapped(cp.Joins, func(j journal.Join) journal.Join {
		j = journal.Join{From: mapped(j.From, ms.node), To: ms.node(j.To), Arrived: mapped(j.Arrived, ms.node)}
		slices.Sort(j.From)
		return j
	})
	cp.Next, err = ms.tasks(cp.Next)
	return err
}
