package engine

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/google/uuid"

	"github.com/heddle/heddle/checkpoint"
	"github.com/heddle/heddle/internal/journal"
)

// A child is a thread of its own, and no subgraph. It is made idle and overdue, with its
// input in its mailbox, so the recovery of its graph starts it in any process. Before
// its run lets go of it, that posts its end to the parent.

// The labels of parents and children. They are stored.
const (
	// childrenLabel is on a thread that has started children which are cancelled with it.
	childrenLabel = "heddle.children"
	// parentLabel names the thread that has yet to hear of a child's end. attachedLabel names it too, unless the child is detached.
	parentLabel   = "heddle.parent"
	attachedLabel = "heddle.parent.cancels"
)

// The keys of a child's metadata, and of its run's, that lead to its parent.
const (
	ParentThreadKey = "parent_thread_id"
	ParentRunKey    = "parent_run_id"
)

// childCallKind is the Kind of the call that stands for a child in its parent's trace.
const childCallKind = "child"

// NewChild describes a child thread.
type NewChild struct {
	Name, Graph string
	// Input is a JSON object.
	Input    []byte
	Detached bool
}

// StartChild makes a child thread, unless the task has made it before, and returns its id.
func StartChild(ctx context.Context, child NewChild) (string, error) {
	a, id, err := nextID(ctx, "StartChild", child.Name)
	if err != nil {
		return "", err
	}
	t := a.task
	r := a.task.level.run
	err = errors.Join(
		r.runtime.checkMailbox(),
		CheckID("graph's name", child.Graph, checkpoint.MaxIDBytes),
		r.checkSize("its input takes", len(child.Input)),
	)
	if err != nil {
		return "", a.fail(fmt.Errorf("StartChild: %w", err))
	}
	thread := uuid.NewSHA1(uuid.Nil, []byte(t.key(id))).String()
	call := journal.Call{Kind: childCallKind, Name: child.Graph, ID: thread, Start: time.Now().UnixMicro()}
	if t.level.memo(id) == nil {
		if r.shield != nil {
			return "", r.shield.startChild(a, child.Name)
		}
		if err := a.createChild(ctx, thread, child); err != nil {
			return "", err
		}
		if err := a.rememberChild(ctx, id); err != nil {
			return "", err
		}
	}
	return thread, a.addCall(call)
}

func (a *attempt) createChild(ctx context.Context, thread string, child NewChild) error {
	r := a.task.level.run
	if err := a.prepareForChildren(ctx); err != nil {
		return err
	}
	if err := ctx.Err(); err != nil {
		return err
	}
	link := map[string]any{ParentThreadKey: r.log.Thread, ParentRunKey: r.record.ID}
	input := &journal.Letter{
		Key:     uuid.NewSHA1(uuid.Nil, []byte(thread)).String(),
		Value:   child.Input,
		Sent:    time.Now().UnixMicro(),
		Options: journal.Options{Settings: r.record.Options.Settings, Starter: r.record.Options.Starter},
		Trace:   r.record.Trace,
		Tracked: r.tracker != nil,
	}
	if err := AddMetadata(&input.Options, link); err != nil {
		return err
	}
	if r.owner != "" {
		link[OwnerKey] = r.owner
	}
	if r.subject != "" {
		link[ParentSubjectKey] = r.subject
	}
	labels, err := LabelsOf(MetadataPrefix, link)
	if err != nil {
		return err
	}
	labels[parentLabel] = quote(r.log.Thread)
	if !child.Detached {
		labels[attachedLabel] = quote(r.log.Thread)
	}

	log := r.runtime.Log(thread)
	log.Patience = r.log.Patience
	records, err := log.FirstLetter(input)
	if err != nil {
		return err
	}
	status := &checkpoint.Status{Graph: child.Graph, Phase: PhaseIdle, DueIn: journal.Overdue}
	err = log.Commit(ctx, checkpoint.Commit{Next: journal.NewRev(), Put: records, Status: status, Labels: labels})
	if err != nil {
		// An earlier try may have made it, and it may have started since.
		if _, missing := r.runtime.Row(ctx, thread); missing != nil {
			return fmt.Errorf("start child thread %q: %w", thread, err)
		}
	}
	r.runtime.wake(child.Graph, thread)
	return nil
}

// rememberChild notes that a child was made. Without the note a rerun finds the child there,
// so it is saved only now and then, which lets a long fan-out get further after each crash.
func (a *attempt) rememberChild(ctx context.Context, id string) error {
	const savedTogether = 100
	if err := a.rememberValue(id, []byte("true")); err != nil {
		return err
	}
	r := a.task.level.run
	if r.childrenMade.Add(1)%savedTogether != 0 {
		return nil
	}
	return r.commit(ctx)
}

// prepareForChildren makes durable, once in an attempt, the checkpoint that a child's id derives from.
func (a *attempt) prepareForChildren(ctx context.Context) error {
	r := a.task.level.run
	a.mu.Lock()
	paused := a.pausedFor != notPaused
	prepared := a.startsChildren
	a.mu.Unlock()
	switch {
	case paused:
		return Permanent(ErrPaused)
	case prepared:
		return nil
	}
	r.noteChildren()
	if err := r.commit(ctx); err != nil {
		return err
	}
	a.mu.Lock()
	defer a.mu.Unlock()
	a.startsChildren = true
	return nil
}

// noteChildren makes the next commit label the thread as a parent, unless it is one.
func (r *run) noteChildren() {
	if !r.hasChildren.Load() {
		r.writer.SetLabels(map[string]string{childrenLabel: "true"})
		r.hasChildren.Store(true)
	}
}

// WaitAll returns the ends of some children, or pauses the task until all have one.
func WaitAll(ctx context.Context, children []string) ([]*journal.ChildEnd, error) {
	a, _, err := nextID(ctx, "WaitAll", "children")
	if err != nil {
		return nil, err
	}
	known, err := a.childEnds(ctx, children)
	if err != nil {
		return nil, err
	}
	ends := make([]*journal.ChildEnd, len(children))
	// Each wake runs the node again, so it waits only for the child that is likely to end last.
	for i, child := range slices.Backward(children) {
		ends[i] = known[child]
		if ends[i] == nil {
			return nil, a.awaitChildren(ctx, child)
		}
	}
	return ends, nil
}

// WaitAny returns the first end of some children, or pauses the task until there is one.
func WaitAny(ctx context.Context, children []string) (*journal.ChildEnd, error) {
	a, id, err := nextID(ctx, "WaitAny", "children")
	if err != nil {
		return nil, err
	}
	if len(children) == 0 {
		return nil, a.fail(invalid("WaitAny has no children to wait for"))
	}
	chosen := a.task.level.memo(id)
	if chosen != nil {
		children = []string{unquote(string(chosen))}
	}
	known, err := a.childEnds(ctx, children)
	if err != nil {
		return nil, err
	}
	var first *journal.ChildEnd
	for _, child := range children {
		if end := known[child]; end != nil && (first == nil || end.Ended < first.Ended) {
			first = end
		}
	}
	switch {
	case first == nil:
		return nil, a.awaitChildren(ctx, children...)
	case chosen != nil:
		return first, nil
	}
	return first, a.rememberValue(id, []byte(quote(first.Child)))
}

func (a *attempt) childEnds(ctx context.Context, children []string) (map[string]*journal.ChildEnd, error) {
	r := a.task.level.run
	if err := r.runtime.checkMailbox(); err != nil {
		return nil, a.fail(fmt.Errorf("waiting for children: %w", err))
	}
	ends, err := r.log.ChildEnds(ctx, children)
	return ends, r.cancelIfReadFailed(ctx, err)
}

// awaitChildren pauses the task until one of some children ends. It fails one that would wait in vain.
func (a *attempt) awaitChildren(ctx context.Context, children ...string) error {
	r := a.task.level.run
	if r.shield == nil && r.isNoChild(ctx, children[0]) {
		return a.fail(invalid("thread %.255q is no child of thread %q, so its end would never come; wait for an id from StartChild, in the thread that started it", children[0], r.log.Thread))
	}
	stopped := stop{reason: journal.Sleeping}
	for _, child := range children {
		stopped.waits = append(stopped.waits, journal.Wait{Node: a.task.path(), Child: child})
	}
	return a.pause(stopped)
}

// isNoChild reports whether a thread is known not to be the run's child. A fault of the database leaves that unknown.
func (r *run) isNoChild(ctx context.Context, thread string) bool {
	row, err := r.runtime.Row(ctx, thread)
	unknown := err != nil && !errors.Is(err, checkpoint.ErrNotFound) && !errors.Is(err, ErrInvalid)
	if unknown || parentOf(row) == r.log.Thread {
		return false
	}
	ends, err := r.log.ChildEnds(ctx, []string{thread}) // it may just have ended
	return err == nil && len(ends) == 0
}

func parentOf(row checkpoint.Thread) string { return unquote(row.Labels[parentLabel]) }

// childEndOf returns what a parent hears of a run that stops so, or nil if the child may go on.
func (r *run) childEndOf(stopped stop, phase string) *journal.ChildEnd {
	switch {
	case stopped.reason == journal.Cancelled:
		return &journal.ChildEnd{Cancelled: true}
	case stopped.reason == journal.Failed:
		return &journal.ChildEnd{Error: errorText(stopped.err)}
	case phase != PhaseIdle:
		return nil
	}
	values, err := r.top.pos.values.Stored().JSON()
	err = cmp.Or(err, r.checkSize("its state takes", len(values)))
	if err != nil {
		return &journal.ChildEnd{Error: errorText(fmt.Errorf("it has finished, but its parent cannot have its result: %w", err))}
	}
	return &journal.ChildEnd{Values: values}
}
