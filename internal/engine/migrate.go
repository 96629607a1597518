package engine

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"slices"

	"github.com/heddle/heddle/internal/journal"
	"github.com/heddle/heddle/internal/state"
)

// Migration takes a thread to version To. The root package documents it.
type Migration struct {
	To     int
	Fields map[string]string
	Nodes  map[string]string
	State  func(fields map[string]json.RawMessage) error
	Arg    func(worker string, arg json.RawMessage) (json.RawMessage, error)
}

// migrations is a run of migrations, oldest first.
type migrations []Migration

func (g *Graph) since(version int) migrations {
	return slices.DeleteFunc(slices.Clone(g.Migrations), func(m Migration) bool { return m.To <= version })
}

// migrate brings a position whose values are JSON to the graph's version.
func (g *Graph) migrate(p position) (_ position, err error) {
	defer recoverInto(&err)
	ms, progress := g.since(p.step.Version), p.progress()
	note := progress.Note()
	step := *p.step
	if slices.ContainsFunc(ms, func(m Migration) bool { return m.State != nil }) {
		if err := g.foldPending(&p, &step, note, ms); err != nil {
			return p, err
		}
	}
	doc, err := p.values.Document()
	if err != nil {
		return p, err
	}
	for _, m := range ms {
		doc = renameKeys(doc, migrations{m}.field)
		if m.State != nil {
			if err := m.State(doc); err != nil {
				return p, fmt.Errorf("to version %d: %w", m.To, err)
			}
		}
	}
	if p.values, err = g.Schema.FromDocument(doc); err != nil {
		return p, err
	}
	if err := ms.step(&step); err != nil {
		return p, err
	}
	for i := range note.Outcomes {
		o := &note.Outcomes[i]
		o.Write = ms.write(o.Write)
		if o.Sends, err = ms.tasks(o.Sends); err != nil {
			return p, err
		}
	}
	if p.step, p.migrated = &step, true; len(p.notes) > 0 {
		note.Seq, note.Run, note.Stop = p.notes[len(p.notes)-1].Seq, progress.StopRun, progress.Stop
		p.notes = []*journal.Note{note}
	}
	return p, nil
}

// foldPending applies the ops that wait in an open step to the old values,
// since a function that reshapes whole fields cannot reshape an op. Additions
// wait on: only the new graph has a reducer for them.
func (g *Graph) foldPending(p *position, step *journal.Step, note *journal.Note, ms migrations) error {
	edit := p.values.Edit()
	fold := func(node string, ops []state.Op) ([]state.Op, error) {
		isAdd := func(op state.Op) bool { return op.Verb == state.Add }
		now := slices.DeleteFunc(slices.Clone(ops), isAdd)
		if len(now) > 0 {
			p.folded = append(p.folded, ms.write(journal.Write{Node: node, Ops: now}))
		}
		return slices.DeleteFunc(slices.Clone(ops), func(op state.Op) bool { return !isAdd(op) }), edit.Replay(now)
	}
	var err error
	step.Input, err = fold(Start, step.Input)
	for i := 0; i < len(note.Outcomes) && err == nil; i++ {
		w := &note.Outcomes[i].Write
		w.Ops, err = fold(w.Node, w.Ops)
	}
	p.values = edit.Done()
	return err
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
	w.Node, w.Ops = ms.node(w.Node), ms.ops(w.Ops)
	w.Goto, w.Routes = mapped(w.Goto, ms.node), mapped(w.Routes, ms.node)
	return w
}

func (ms migrations) tasks(tasks []journal.Task) ([]journal.Task, error) {
	tasks = slices.Clone(tasks)
	for _, m := range ms {
		for i := range tasks {
			t := &tasks[i]
			t.Node = migrations{m}.node(t.Node)
			if t.Arg == nil || m.Arg == nil {
				continue
			}
			arg, err := m.Arg(t.Node, slices.Clone(t.Arg.JSON))
			if err != nil {
				return nil, fmt.Errorf("to version %d: the argument of %q: %w", m.To, t.Node, err)
			}
			t.Arg = &state.Item{JSON: arg}
		}
	}
	return tasks, nil
}

func (ms migrations) step(step *journal.Step) (err error) {
	step.Writes, step.Authors = mapped(step.Writes, ms.write), mapped(step.Authors, ms.write)
	step.Input, step.Held = ms.ops(step.Input), mapped(step.Held, ms.node)
	step.Children = renameKeys(step.Children, ms.node)
	step.Joins = mapped(step.Joins, func(j journal.Join) journal.Join {
		j = journal.Join{From: mapped(j.From, ms.node), To: ms.node(j.To), Arrived: mapped(j.Arrived, ms.node)}
		slices.Sort(j.From)
		return j
	})
	step.Next, err = ms.tasks(step.Next)
	return err
}
