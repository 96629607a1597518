package events

import (
	"context"
	"errors"
	"strings"
	"time"

	"github.com/heddle/heddle"
	"github.com/heddle/heddle/internal/journal"
	"github.com/heddle/heddle/internal/rawjson"
	"github.com/heddle/heddle/internal/state"
	"github.com/heddle/heddle/server/internal/tables"
	"github.com/heddle/heddle/server/internal/wire"
)

const interruptKey = "__interrupt__"

// Result is the name of the event that wait and join answer with.
const Result = ""

// Event is one event as an audience gets it. It lasts only for the call that it is passed to.
type Event struct {
	Name, Namespace, Node string
	Millis, Seq           int64
	Run                   string

	data any
}

// later is data that is costly to make, and so is made only if it is wanted.
type later func() (any, error)

// Data returns the event's JSON, on one line. Pass its error on to the Reader.
func (e *Event) Data() ([]byte, error) {
	data := e.data
	if build, ok := data.(later); ok {
		var err error
		data, err = build()
		if err != nil {
			return nil, err
		}
	}
	if text, ok := data.(wire.JSON); ok {
		return text, nil
	}
	return rawjson.Marshal(data)
}

// projection turns one run's stored events, in their order, into those of an audience.
type projection struct {
	audience Audience
	run      *tables.Run
	follower *journal.Follower
	// each gets the events with ids beyond after.
	each  func(*Event) error
	after int64

	// attempt counts the processes that have taken the run.
	attempt int
	ended   bool
	// fields lists what may be shown of each graph, by its path.
	fields  map[string][]state.Shown
	tasks   map[int]*task
	replies map[string]*reply
	// told holds the ids of the messages that the audience has had.
	told map[string]bool
	// top is the last event that gave the top level's values.
	top *journal.Event
	// open holds the namespaces whose lifecycle has started, in order.
	open []string
	// gapped says that the audience has heard that some events have expired.
	gapped bool

	// The rest is about the stored event that is being projected.
	ctx   context.Context
	event *journal.Event
	// id is the id of what was last made of it, and lastID the highest that it may use.
	id, lastID int64
	// err is the first error, after which nothing more is sent of it.
	err error
}

// task is one that has started.
type task struct {
	*journal.StartedTask
	namespace string
}

// scope returns the task's own namespace, as LangGraph's metadata has it.
func (t *task) scope() string {
	return strings.TrimPrefix(t.namespace+"|"+t.Node+":"+t.ID.String(), "|")
}

func newProjection(audience Audience, run *tables.Run, log journal.Log) *projection {
	return &projection{
		audience: audience,
		run:      run,
		follower: log.Follow(),
		fields:   map[string][]state.Shown{},
		tasks:    map[int]*task{},
		replies:  map[string]*reply{},
		told:     map[string]bool{},
	}
}

// project sends what follows from one stored event, whose ids come after the given one.
func (p *projection) project(ctx context.Context, e *journal.Event, after int64) error {
	p.ctx = ctx
	p.event = e
	p.id = after
	p.lastID = after + journal.IDsPerEvent
	p.err = nil
	switch e.Kind {
	case journal.Began:
		p.attempt++
		clear(p.replies)
	case journal.Shown:
		p.fields[pathOf(e.Namespace)] = e.Fields
	case journal.TaskStarted:
		p.tasks[e.TaskNumber] = &task{e.Task, e.Namespace}
	}

	t := p.tasks[e.TaskNumber]
	switch {
	case p.audience == Waiters:
		p.forWaiters(e)
	case e.TaskNumber != 0 && t == nil:
		p.err = journal.ErrExpired // the run's earlier events went while they were being read
	case p.audience == RunStream:
		p.forRunStream(e, t)
	default:
		p.forThreadProtocol(e, t)
	}

	switch {
	case e.Kind == journal.TaskEnded:
		delete(p.tasks, e.TaskNumber)
	case e.Kind == journal.Resumed:
		p.top = e
	case e.Kind == journal.Saved && e.Namespace == "" && !e.Input:
		// A run's stream skips a step that wrote nothing, so it may have had no values yet.
		if e.Wrote || p.top != nil || p.audience != RunStream {
			p.top = e
		}
	case e.Kind == journal.Ended, e.Kind == journal.Updated:
		p.ended = true
	}
	p.noteExpiry()
	return p.err
}

// send passes an event to the audience, unless it has had it.
func (p *projection) send(name, namespace, node string, data any) {
	p.id = min(p.id+1, p.lastID)
	if p.id > p.after && p.err == nil {
		p.err = p.each(&Event{Name: name, Namespace: namespace, Node: node, Millis: p.event.Millis, Seq: p.id, Run: p.run.ID, data: data})
		p.noteExpiry()
	}
}

// noteExpiry goes on past an event whose checkpoint has been pruned. A run's stream is told of that once.
func (p *projection) noteExpiry() {
	if !errors.Is(p.err, journal.ErrExpired) {
		return
	}
	p.err = nil
	if p.audience == RunStream && !p.gapped && p.lastID > p.after {
		p.gapped = true
		p.err = p.each(&Event{Name: "gap", Run: p.run.ID, data: wire.Fields{"reason": "expired"}})
	}
}

// sendEnd sends a run's last event, under the last of its ids.
func (p *projection) sendEnd(status string) {
	p.id = p.lastID
	p.send("end", "", "", wire.Fields{"run_id": p.run.ID, "status": status})
}

func (p *projection) forWaiters(e *journal.Event) {
	if e.Kind != journal.Ended {
		return
	}
	if hasValues(e) {
		p.send("values", "", "", p.values(e))
	}
	switch {
	case e.End.Failure != nil:
		p.send(Result, "", "", wire.Fields{"__error__": wire.FailureOf(e.End.Failure)})
	case len(e.End.Questions) > 0:
		p.send(Result, "", "", p.valuesWithQuestions(e))
	case hasValues(e):
		p.send(Result, "", "", p.values(e))
	}
	p.sendEnd(e.End.Status)
}

// pathOf returns the names of the subgraph nodes in a namespace.
func pathOf(namespace string) string {
	nodes := wire.Segments(namespace)
	for i, segment := range nodes {
		nodes[i] = wire.NodeOf(segment)
	}
	return strings.Join(nodes, "|")
}

// hasValues reports whether a run's last event knows the state that the run left.
func hasValues(ended *journal.Event) bool {
	return len(ended.Fields) > 0 || ended.End.Status == wire.Success
}

// hasNewValues reports whether the run left a known state that differs from the last that the audience has had.
func (p *projection) hasNewValues(ended *journal.Event) bool {
	return hasValues(ended) && (p.top == nil || p.top.Checkpoint != ended.Checkpoint || len(p.top.Pending) != len(ended.Pending))
}

// valuesOf returns the public values at an event's checkpoint.
func (p *projection) valuesOf(e *journal.Event) (wire.JSON, error) {
	values, err := p.follower.Values(p.ctx, e)
	if err != nil {
		return nil, err
	}
	if e.Kind == journal.Ended || e.Kind == journal.Updated {
		return values.Show(e.Fields)
	}
	return values.Show(p.fields[pathOf(e.Namespace)])
}

func (p *projection) values(e *journal.Event) later {
	return func() (any, error) { return p.valuesOf(e) }
}

func (p *projection) valuesWithQuestions(ended *journal.Event) later {
	return func() (any, error) {
		values, err := p.valuesOf(ended)
		if err != nil {
			return nil, err
		}
		list, err := rawjson.Marshal(questionsOf(ended.End.Questions))
		return wire.With(values, interruptKey, list), err
	}
}

func questionsOf(stored []journal.Question) []wire.Question {
	questions := make([]heddle.Question, len(stored))
	for i, q := range stored {
		questions[i] = heddle.Question{ID: q.ID, Value: q.Value, Schema: q.Schema, Name: q.Name}
		if q.Deadline != 0 {
			questions[i].Deadline = time.UnixMicro(q.Deadline)
		}
	}
	return wire.Questions(questions)
}

// result is how a task ended.
type result struct {
	done      bool
	failure   string
	ops       []heddle.Op
	written   wire.Object
	questions []wire.Question
}

// resultOf reads how a task ended. It returns nil if that cannot be read.
func (p *projection) resultOf(e *journal.Event, t *task) *result {
	outcome := e.Outcome
	if outcome == nil {
		cp, err := p.follower.Checkpoint(p.ctx, e)
		if err != nil {
			p.err = err
			return nil
		}
		outcome = &journal.Outcome{Write: cp.Writes[t.Index]}
	}
	r := &result{
		done:      outcome.Reason == journal.Finished,
		failure:   wire.ErrorText(outcome.Write.Error),
		questions: questionsOf(outcome.Questions),
	}
	for _, op := range outcome.Write.Ops {
		r.ops = append(r.ops, heddle.Op{Field: op.Field, Verb: op.Verb.String(), Value: op.Operand()})
	}
	r.written = wire.StoredShape(p.fields[pathOf(t.namespace)], e.Totals).Written(r.ops)
	return r
}

// ending returns the word for how the task's lifecycle ends.
func (r *result) ending() string {
	switch {
	case r.failure != "":
		return "failed"
	case r.done:
		return "completed"
	}
	return "interrupted"
}

// started describes the task as both protocols do at its start.
func (t *task) started() wire.Fields {
	return wire.Fields{"id": t.ID.String(), "name": t.Node, "triggers": []string{"branch:to:" + t.Node}, "interrupts": []any{}}
}

// ended describes the task as both protocols do at its end.
func (t *task) ended(r *result) wire.Fields {
	described := wire.Fields{"id": t.ID.String(), "name": t.Node, "result": r.written, "interrupts": r.questions, "error": nil}
	if r.failure != "" {
		described["error"] = r.failure
	}
	return described
}
