package engine

import (
	"context"
	"sync"
	"time"

	"github.com/heddle/heddle/internal/calltrace"
	"github.com/heddle/heddle/internal/journal"
)

// Kinds is a set of kinds of event.
type Kinds uint

// The kinds of event. The root package documents them.
const (
	KindValues Kinds = 1 << iota
	KindUpdate
	KindTaskStart
	KindTaskEnd
	KindCheckpoint
	KindCustom
	KindInterrupt
	KindToken
	KindCallStart
	KindCallEnd
)

// Event is something that happened in a run.
type Event struct {
	Kind      Kinds
	Namespace string
	// Checkpoint is the checkpoint that planned Task, for an event of a task.
	Checkpoint *journal.Checkpoint
	Task       int
	Outcome    *journal.Outcome
	// Snapshot is set for values and checkpoints.
	Snapshot  *Snapshot
	Questions []journal.Question
	Call      *journal.Call
	Data      any
}

// Listener receives a run's events. Send is called concurrently, and may block
// until cancelled is closed.
type Listener struct {
	Kinds Kinds
	Send  func(e Event, cancelled <-chan struct{})
}

func (r *run) send(e Event) {
	if r.listener.Kinds&e.Kind != 0 {
		r.listener.Send(e, r.live.ctx.Done())
	}
	for _, f := range r.live.following() {
		if f.Kinds&e.Kind != 0 {
			f.Send(e, f.left)
		}
	}
}

func (r *run) wants(kinds Kinds) bool {
	wanted := r.listener.Kinds
	for _, f := range r.live.following() {
		wanted |= f.Kinds
	}
	return wanted&kinds != 0
}

func (t *task) event(kind Kinds) Event {
	return Event{Kind: kind, Namespace: t.level.namespace, Checkpoint: t.plannedBy, Task: t.index}
}

// visible says whether a task is one of the user's nodes at work.
func (t *task) visible() bool { return t.node.Name != Start && !t.isUpdate() }

func (t *task) reportStart() {
	t.level.run.tracker.taskStarted(t)
	if r := t.level.run; r.wants(KindTaskStart) && t.visible() {
		event := t.event(KindTaskStart)
		event.Snapshot = &Snapshot{Graph: t.level.graph, Values: t.level.pos.values, HasValues: true}
		r.send(event)
	}
}

func (l *level) reportEnd(t *task) {
	if t.eventNumber != 0 {
		l.endedTasks = append(l.endedTasks, t)
	}
	if !l.run.wants(KindUpdate|KindTaskEnd) || !t.started || !t.visible() {
		return
	}
	event := t.event(KindUpdate)
	event.Outcome = new(t.Outcome)
	if l.run.wants(KindUpdate) && t.Reason == journal.Finished {
		l.unsentEvents = append(l.unsentEvents, event)
	}
	event.Kind = KindTaskEnd
	if l.run.wants(KindTaskEnd) {
		l.unsentEvents = append(l.unsentEvents, event)
	}
}

func (l *level) reportCheckpoint(withValues bool) {
	l.run.tracker.saved(l, withValues)
	if !l.run.wants(KindCheckpoint | KindValues) {
		return
	}
	snapshot := &Snapshot{
		Graph:      l.graph,
		Namespace:  l.namespace,
		Checkpoint: l.pos.checkpoint,
		Run:        l.run.record,
		Values:     l.pos.values,
		HasValues:  true,
		Progress:   l.pos.progress(),
	}
	if l.run.wants(KindCheckpoint) {
		l.unsentEvents = append(l.unsentEvents, Event{Kind: KindCheckpoint, Namespace: l.namespace, Snapshot: snapshot})
	}
	if l.run.wants(KindValues) && withValues {
		l.unsentEvents = append(l.unsentEvents, Event{Kind: KindValues, Namespace: l.namespace, Snapshot: snapshot})
	}
}

func (l *level) sendEvents() {
	for _, event := range l.unsentEvents {
		l.run.send(event)
	}
	l.unsentEvents = nil
}

// send reports an event from inside a node, unless the attempt has ended.
func (a *attempt) send(kind Kinds, call *journal.Call, data any) {
	r := a.task.level.run
	r.tracker.fromNode(a, kind, call, data)
	if !r.wants(kind) {
		return
	}
	var event Event
	if a.changeTask(func(t *task) error { event = t.event(kind); return nil }) == nil {
		event.Call = call
		event.Data = data
		r.send(event)
	}
}

// Emit sends a custom event. Outside a node it does nothing.
func Emit(ctx context.Context, data any) {
	if a, err := attemptOf(ctx); err == nil {
		a.send(KindCustom, nil, data)
	}
}

var _ calltrace.Task = (*attempt)(nil)

// Streaming implements calltrace.Task.
func (a *attempt) Streaming() bool {
	r := a.task.level.run
	return r.tracker != nil || r.wants(KindToken)
}

// Token implements calltrace.Task.
func (a *attempt) Token(chunk any) { a.send(KindToken, nil, chunk) }

// Retries implements calltrace.Task.
func (a *attempt) Retries() bool { return a.task.node.Attempts > 1 }

// maxCalls bounds the calls that one task's trace keeps.
const maxCalls = 1000

// Start implements calltrace.Task.
func (a *attempt) Start(ctx context.Context, span calltrace.Span) (context.Context, func(calltrace.Result)) {
	start := time.Now()
	call := journal.Call{Kind: string(span.Kind), Name: span.Name, ID: span.ID, Start: start.UnixMicro()}
	a.send(KindCallStart, new(call), span.Input)
	ctx, observed := a.observeCall(ctx, span)
	resent := new(calltrace.Resends)
	if span.Kind == calltrace.Model {
		ctx = calltrace.WithResends(ctx, resent)
	}
	var once sync.Once
	return ctx, func(result calltrace.Result) {
		once.Do(func() {
			call.Took = time.Since(start).Microseconds()
			call.InputTokens = result.InputTokens
			call.OutputTokens = result.OutputTokens
			call.CacheReadTokens = result.CacheReadTokens
			call.CacheWriteTokens = result.CacheWriteTokens
			for _, cause := range resent.Causes() {
				call.Retried = append(call.Retried, errorText(cause))
			}
			if span.Kind == calltrace.Model {
				call.Cost = calltrace.CostOf(ctx, usageOf(call))
			}
			if result.Err != nil {
				call.Error = errorText(result.Err)
			}
			observed(result, call.Cost)
			if a.addCall(call) == nil {
				a.send(KindCallEnd, &call, result.Output)
			}
		})
	}
}

func (a *attempt) addCall(call journal.Call) error {
	return a.changeTask(func(t *task) error {
		if len(t.Write.Calls) < maxCalls {
			t.Write.Calls = append(t.Write.Calls, call)
		}
		return nil
	})
}
