package studio

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/heddle/heddle"
)

const (
	// A trace is looked for among so many checkpoints, and listed beside so many others.
	traceScan = 50_000
	traceList = 50
	// traceSpans bounds a waterfall, which keeps the newest.
	traceSpans = 1500
)

// traceRow is a run with those that resumed it: the checkpoints from an input,
// update or fork up to the next.
type traceRow struct {
	Run     string        `json:"run"`
	Source  heddle.Source `json:"source"`
	Started time.Time     `json:"started"`
	Steps   int           `json:"steps"`
	Failed  bool          `json:"failed"`
}

// span is a task or one of its calls. Each is followed by those beneath it.
type span struct {
	heddle.Call
	Depth int `json:"depth"`
	// Status is done, failed, paused, answered or pending.
	Status   string `json:"status"`
	Attempts int    `json:"attempts,omitempty"`
	// AnsweredBy names those who answered its questions, if they are known.
	AnsweredBy []string `json:"answered_by,omitempty"`
	// The task is planned by Checkpoint, in Namespace, and Try counts its earlier runs there.
	Namespace  string `json:"namespace"`
	Checkpoint string `json:"checkpoint"`
	Task       string `json:"task"`
	Try        int    `json:"try"`
	// Top is the top-level checkpoint above it, which has the answers.
	Top string `json:"top"`
}

func (r *request) trace(ctx context.Context) (any, error) {
	thread, err := r.open(ctx)
	if err != nil {
		return nil, err
	}
	wanted := r.query.Get("run")
	rows, chosen, steps, err := findTrace(ctx, thread, wanted)
	if err != nil {
		return nil, err
	}
	if chosen < 0 && wanted != "" {
		return nil, fmt.Errorf("run %q among the thread's last %d checkpoints: %w", wanted, traceScan, heddle.ErrNotFound)
	}
	t := tracer{thread: thread, left: traceSpans}
	spans, err := t.spansOf(ctx, steps, 0)
	return map[string]any{"traces": rows, "chosen": chosen, "spans": spans, "cut": t.cut}, err
}

// findTrace lists the newest traces, and returns the index and newest checkpoints
// of the one with a run, or of the first.
func findTrace(ctx context.Context, thread reader, run string) (rows []traceRow, chosen int, steps []snapshot, err error) {
	rows = []traceRow{}
	chosen = -1
	ended := true
	for s, err := range thread.history(ctx, heddle.HistoryQuery{Limit: traceScan}) {
		if err != nil {
			return nil, 0, nil, err
		}
		if ended {
			if chosen >= 0 && len(rows) >= traceList {
				break
			}
			rows = append(rows, traceRow{Failed: s.Error != ""})
			if chosen < 0 {
				steps = nil
			}
		}
		last := len(rows) - 1
		row := &rows[last]
		row.Run = s.Run
		row.Source = s.Source
		row.Started = s.Created
		ended = s.Source != heddle.SourceLoop
		if !ended && !slices.Contains(s.Writers, heddle.Start) {
			row.Steps++
		}
		if chosen < 0 && (run == "" || run == s.Run) {
			chosen = last
		}
		if (chosen < 0 || chosen == last) && len(steps) < traceSpans+2 {
			steps = append(steps, outline(s))
		}
	}
	return rows, chosen, steps, nil
}

// outline returns what spans need of a checkpoint. It leaves out the values that
// were written, sent and asked, since a trace keeps many checkpoints at once.
func outline(s snapshot) snapshot {
	kept := snapshot{ID: s.ID, Namespace: s.Namespace, Created: s.Created}
	for _, task := range s.Tasks {
		kept.Tasks = append(kept.Tasks, outlineOfTask(task))
	}
	for _, answer := range s.Answered {
		kept.Answered = append(kept.Answered, heddle.Answer{Question: heddle.Question{ID: answer.Question.ID}, Subject: answer.Subject})
	}
	return kept
}

func outlineOfTask(task heddle.Task) heddle.Task {
	kept := task
	kept.Arg = nil
	kept.Interrupts = nil
	kept.Earlier = nil
	if task.Result != nil {
		kept.Result = new(*task.Result)
		kept.Result.Ops = nil
	}
	for _, q := range task.Interrupts {
		kept.Interrupts = append(kept.Interrupts, heddle.Question{ID: q.ID})
	}
	for _, try := range task.Earlier {
		kept.Earlier = append(kept.Earlier, outlineOfTask(try))
	}
	return kept
}

type tracer struct {
	thread reader
	left   int
	cut    bool
	// top is the top-level checkpoint whose tasks are being read.
	top snapshot
}

// spansOf takes checkpoints newest first, and returns spans oldest first.
func (t *tracer) spansOf(ctx context.Context, steps []snapshot, depth int) ([]span, error) {
	var tasks [][]span
	for _, s := range steps {
		if depth == 0 {
			t.top = s
		}
		for _, task := range slices.Backward(s.Tasks) {
			// A task that had finished before a fork is in the trace of that run.
			if task.Node == heddle.Start || task.Carried && task.Done {
				continue
			}
			if t.left <= 0 {
				t.cut = true
				break
			}
			spans, err := t.taskSpans(ctx, s, task, depth)
			if err != nil {
				return nil, err
			}
			tasks = append(tasks, spans)
		}
	}
	slices.Reverse(tasks)
	return append([]span{}, slices.Concat(tasks...)...), nil
}

// taskSpans returns a span for each run of a task, or one for a subgraph, whose runs go on from each other.
func (t *tracer) taskSpans(ctx context.Context, s snapshot, task heddle.Task, depth int) ([]span, error) {
	var spans, calls []span
	for number, try := range triesOf(task) {
		own := t.spanOfTry(s, try, depth)
		own.Try = number
		beneath := callSpans(own, try)
		calls = append(calls, beneath...)
		spans = append(append(spans, own), beneath...)
	}
	if task.Namespace == "" {
		t.left -= len(spans)
		return spans, nil
	}

	own := t.spanOfTry(s, task, depth)
	own.Kind = "subgraph"
	own.Try = len(task.Earlier)
	t.left -= 1 + len(calls)
	steps, err := callSteps(ctx, t.thread, s, task, max(t.left, 0)+2)
	if err != nil {
		return nil, err
	}
	inner, err := t.spansOf(ctx, steps, depth+1)
	if err != nil {
		return nil, err
	}
	if len(inner) > 0 && inner[0].Started.Before(own.Started) {
		own.Duration += own.Started.Sub(inner[0].Started)
		own.Started = inner[0].Started
	}
	return slices.Concat([]span{own}, calls, inner), nil
}

func (t *tracer) spanOfTry(s snapshot, try heddle.Task, depth int) span {
	own := span{
		Call:       heddle.Call{Kind: "node", Name: try.Node, Started: s.Created, Error: try.Error},
		Depth:      depth,
		Status:     statusOfTask(try),
		Namespace:  s.Namespace,
		Checkpoint: s.ID,
		Task:       try.ID,
		Top:        t.top.ID,
	}
	if try.Result == nil || try.Carried {
		return own
	}
	own.Duration = try.Result.Duration
	own.Attempts = len(try.Result.Errors)
	if try.Error == "" {
		own.Attempts++
	}
	if !try.Result.Started.IsZero() {
		own.Started = try.Result.Started
	}
	for _, answer := range t.top.Answered {
		if !slices.ContainsFunc(try.Interrupts, func(q heddle.Question) bool { return q.ID == answer.Question.ID }) {
			continue
		}
		own.Status = "answered"
		if answer.Subject != "" {
			own.AnsweredBy = appendNew(own.AnsweredBy, answer.Subject)
		}
	}
	return own
}

func callSpans(own span, try heddle.Task) (spans []span) {
	for _, call := range ownCalls(try) {
		child := own
		child.Call = call
		child.Depth = own.Depth + 1
		child.AnsweredBy = nil
		child.Status = "done"
		child.Attempts = len(call.Retried) + 1
		if call.Error != "" {
			child.Status = "failed"
		}
		spans = append(spans, child)
	}
	return spans
}

func statusOfTask(task heddle.Task) string {
	switch {
	case task.Error != "":
		return "failed"
	case task.Done:
		return "done"
	case task.Result != nil:
		return "paused"
	}
	return "pending"
}

// callSteps returns up to limit of the newest checkpoints of a task's subgraph call.
func callSteps(ctx context.Context, thread reader, s snapshot, task heddle.Task, limit int) (steps []snapshot, err error) {
	// All calls of a per-thread subgraph share a namespace, so only time tells them apart.
	var ended time.Time
	if task.Done {
		ended = task.Result.Started.Add(task.Result.Duration + time.Millisecond)
	}
	shared := !isPerCall(task.Namespace)
	for step, err := range thread.in(task.Namespace).history(ctx, heddle.HistoryQuery{Limit: traceScan}) {
		if errors.Is(err, heddle.ErrNotFound) { // not begun, or pruned
			break
		}
		if err != nil {
			return nil, err
		}
		if len(steps) == limit || shared && step.Created.Before(s.Created) {
			break
		}
		if !shared || !task.Done || !step.Created.After(ended) {
			steps = append(steps, outline(step))
		}
	}
	return steps, nil
}

func isPerCall(namespace string) bool {
	return strings.LastIndexByte(namespace, ':') > strings.LastIndexByte(namespace, '|')
}
