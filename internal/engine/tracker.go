package engine

import (
	"context"
	"slices"
	"sync"
	"time"

	"github.com/heddle/heddle/internal/calltrace"
	"github.com/heddle/heddle/internal/journal"
	"github.com/heddle/heddle/internal/state"
	"github.com/heddle/heddle/internal/track"
)

const (
	// eventDelay is how long an event waits for a step's commit before it gets one of its own.
	eventDelay = 25 * time.Millisecond
	// mostWaitingBytes is how far a node's events may get ahead of the database.
	mostWaitingBytes = 4 << 20
)

// Tracking is a server's part of a request.
type Tracking struct {
	// Start is set unless the request goes on with a run that has started.
	Start  *track.Start
	Stored journal.StoredFunc
	// Queues makes a start wait for a sleep of the library's, where it would otherwise take its place.
	Queues bool
}

// starts returns how the request starts a tracked run, or nil.
func (req *Request) starts() *track.Start {
	if req.Tracking == nil {
		return nil
	}
	return req.Tracking.Start
}

// tracker adds a tracked run's events to its commits. Each is stored with the
// record that it reports, so a crash loses both or neither. A run that is not
// tracked has a nil tracker, whose methods do nothing.
type tracker struct {
	run    *run
	stored journal.StoredFunc

	mu sync.Mutex
	// ctx is set once the run is under way. Until then events wait in early, behind Began and Answered.
	ctx     context.Context
	early   []journal.Event
	answers []string
	// timer is set while events may be waiting for a commit.
	timer   *time.Timer
	stopped bool
	tasks   int
	// shown holds the path of each graph whose fields have been listed.
	shown map[string]bool
}

// startTracking makes the run a tracked one. The library goes on with such a run without a Tracking.
func (r *run) startTracking(server *Tracking) {
	tracking := journal.Tracking{Run: r.record.ID, Owner: r.owner}
	if server != nil {
		tracking.Start = server.Start
		tracking.Stored = server.Stored
	}
	r.writer.Track(tracking)
	r.tracker = &tracker{run: r, stored: tracking.Stored, shown: map[string]bool{}}
}

// begin adds the events that the run opens with, and lets events be saved from now on.
func (t *tracker) begin(ctx context.Context) {
	if t == nil {
		return
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	events := []journal.Event{{Kind: journal.Began, Graph: t.run.runtime.Graph.Name, First: !t.run.continued}}
	if len(t.answers) > 0 {
		events = append(events, journal.Event{Kind: journal.Answered, Answers: t.answers})
	}
	t.ctx = ctx
	t.addLocked(append(events, t.early...)...)
	t.early = nil
}

// stop ends the saving of events between commits.
func (t *tracker) stop() {
	if t == nil {
		return
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	t.stopped = true
	if t.timer != nil {
		t.timer.Stop()
	}
}

func (t *tracker) addLocked(events ...journal.Event) {
	if t.ctx == nil {
		t.early = append(t.early, events...)
		return
	}
	t.run.writer.AddEvents(events...)
	if t.timer == nil {
		t.timer = time.AfterFunc(eventDelay, t.saveLate)
	}
}

// saveLate commits the events that have waited too long, and sets the timer for any others.
func (t *tracker) saveLate() {
	for t.late() {
		if t.run.commit(t.ctx) != nil {
			return // that has cancelled the run, whose last commit reports it
		}
	}
}

// late reports whether events have waited too long. If not, it leaves the timer right for those that wait.
func (t *tracker) late() bool {
	t.mu.Lock()
	defer t.mu.Unlock()
	size, since := t.run.writer.WaitingEvents()
	left := eventDelay - time.Since(since)
	switch {
	case size == 0 || t.stopped:
		t.timer = nil
	case left > 0:
		t.timer.Reset(left)
	default:
		return true
	}
	return false
}

// addAt adds an event that refers to a level's checkpoint.
func (t *tracker) addAt(l *level, e journal.Event) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.addAtLocked(l, e)
}

func (t *tracker) addAtLocked(l *level, e journal.Event) {
	if !t.shown[l.path] {
		t.shown[l.path] = true
		t.addLocked(journal.Event{Kind: journal.Shown, Namespace: l.namespace, Fields: t.run.runtime.Graph.Shown(l.namespace)})
	}
	l.pos.referTo(&e)
	t.addLocked(e)
}

// referTo makes an event refer to the position.
func (p *position) referTo(e *journal.Event) {
	e.Lane = p.lane
	e.Checkpoint = p.checkpoint.ID
	e.Loaded = &journal.Loaded{Checkpoint: p.checkpoint, Values: p.values}
}

func (t *tracker) answered(answers []journal.Answer) {
	if t == nil {
		return
	}
	for _, answer := range answers {
		t.answers = append(t.answers, answer.ID)
	}
}

func (t *tracker) resumed(l *level) {
	if t != nil {
		t.addAt(l, journal.Event{Kind: journal.Resumed, Pending: l.pendingOps()})
	}
}

func (t *tracker) saved(l *level, wrote bool) {
	if t != nil {
		t.addAt(l, journal.Event{Kind: journal.Saved, Namespace: l.namespace, Wrote: wrote, Input: l.pos.checkpoint.Source == journal.Input})
	}
}

// pendingOps returns what the finished tasks of the open step have written, in
// a form that replays without the graph.
func (l *level) pendingOps() []state.Op {
	done, err := finishedResults(l.graph.Schema, &l.progress)
	// Writes that cannot commit are not shown; the run's error says why.
	if len(done) == 0 || err != nil || resolve(done) != nil {
		return nil
	}
	var cp journal.Checkpoint
	if _, err := l.graph.apply(l.pos.values, done, &cp, encoding{needed: true}); err != nil {
		return nil
	}
	var ops []state.Op
	for _, w := range cp.Writes {
		ops = append(ops, w.Ops...)
	}
	return append(ops, cp.Results...)
}

func (t *tracker) taskStarted(started *task) {
	if t == nil || !started.visible() {
		return
	}
	l := started.level
	named := &journal.StartedTask{
		ID:                started.id(),
		Node:              started.node.Name,
		Index:             started.index,
		Step:              started.stepNumber,
		SubgraphNamespace: TaskNamespace(l.namespace, started.plannedBy, started.index),
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	t.tasks++
	started.eventNumber = t.tasks
	t.addAtLocked(l, journal.Event{Kind: journal.TaskStarted, Namespace: l.namespace, TaskNumber: started.eventNumber, Task: named})
}

// tasksEndedInCheckpoint adds the ends of the tasks whose step has just been queued. They refer to its record for their writes.
func (t *tracker) tasksEndedInCheckpoint(l *level) {
	if t == nil {
		return
	}
	for _, ended := range l.endedTasks {
		e := endEventOf(ended)
		l.pos.referTo(&e)
		t.add(e)
	}
	l.endedTasks = nil
}

// tasksEndedInNote adds the ends of tasks whose step is still open. They hold their own writes, since a note may be removed.
func (t *tracker) tasksEndedInNote(l *level) {
	if t == nil {
		return
	}
	for _, ended := range l.endedTasks {
		e := endEventOf(ended)
		e.Outcome = &journal.Outcome{
			Reason:    ended.Reason,
			Questions: slices.Clone(ended.Questions),
			Write:     journal.Write{Ops: shownOps(ended), Error: ended.Write.Error},
		}
		t.add(e)
	}
	l.endedTasks = nil
}

func endEventOf(t *task) journal.Event {
	e := journal.Event{Kind: journal.TaskEnded, TaskNumber: t.eventNumber}
	// A reducer that fails here fails the step too, which reports it.
	e.Totals, _ = t.level.graph.Schema.Totals(shownOps(t))
	return e
}

// shownOps returns a task's writes if it has finished. Until then they do not count.
func shownOps(t *task) []state.Op {
	if t.Reason != journal.Finished {
		return nil
	}
	return t.Write.Ops
}

func (t *tracker) add(e journal.Event) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.addLocked(e)
}

// fromNode adds an event from inside a node, which waits if it is far ahead of the database.
func (t *tracker) fromNode(a *attempt, kind Kinds, call *journal.Call, data any) {
	if t == nil || !a.task.visible() || call != nil && call.Kind != string(calltrace.Tool) {
		return
	}
	e := journal.Event{Kind: storedKind(kind), TaskNumber: a.task.eventNumber, Call: call}
	var err error
	e.Data, err = state.Marshal(data)
	if err != nil {
		t.run.runtime.Logger.Warn("heddle: an event is not JSON, and was left out of the stream", "run", t.run.record.ID, "node", a.task.path(), "err", err)
		return
	}
	err = a.changeTask(func(*task) error {
		t.add(e)
		return nil
	})
	if size, _ := t.run.writer.WaitingEvents(); err == nil && size >= mostWaitingBytes {
		_ = t.run.commit(a) // a failure cancels the run, whose last commit reports it
	}
}

func storedKind(kind Kinds) journal.EventKind {
	switch kind {
	case KindToken:
		return journal.Token
	case KindCallStart:
		return journal.ToolStarted
	case KindCallEnd:
		return journal.ToolEnded
	}
	return journal.Custom
}
