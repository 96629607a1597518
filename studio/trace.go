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
	traceScan, traceList = 50_000, 50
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
	// Status is done, failed, paused or pending.
	Status   string `json:"status"`
	Attempts int    `json:"attempts,omitempty"`
	// The task is planned by Checkpoint, in Namespace.
	Namespace  string `json:"namespace"`
	Checkpoint string `json:"checkpoint"`
	Task       string `json:"task"`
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
	rows, chosen = []traceRow{}, -1
	ended := true
	for s, err := range thread.history(ctx, heddle.HistoryQuery{Limit: traceScan}) {
		if err != nil {
			return nil, 0, nil, err
		}
		if ended {
			if chosen >= 0 && len(rows) >= traceList {
				break
			}
			if rows = append(rows, traceRow{Failed: s.Error != ""}); chosen < 0 {
				steps = nil
			}
		}
		last := len(rows) - 1
		row := &rows[last]
		row.Run, row.Source, row.Started = s.Run, s.Source, s.Created
		if ended = s.Source != heddle.SourceLoop; !ended && !slices.Contains(s.Writers, heddle.Start) {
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
		task.Arg = nil
		task.Interrupts = nil
		if task.Result != nil {
			result := *task.Result
			result.Ops = nil
			task.Result = &result
		}
		kept.Tasks = append(kept.Tasks, task)
	}
	return kept
}

type tracer struct {
	thread reader
	left   int
	cut    bool
}

// spansOf takes checkpoints newest first, and returns spans oldest first.
func (t *tracer) spansOf(ctx context.Context, steps []snapshot, depth int) ([]span, error) {
	var tasks [][]span
	for _, s := range steps {
		for _, task := range slices.Backward(s.Tasks) {
			if task.Node == heddle.Start {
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

func (t *tracer) taskSpans(ctx context.Context, s snapshot, task heddle.Task, depth int) ([]span, error) {
	own := span{Call: heddle.Call{Kind: "node", Name: task.Node, Started: s.Created, Error: task.Error},
		Depth: depth, Status: statusOfTask(task), Namespace: s.Namespace, Checkpoint: s.ID, Task: task.ID}
	var beneath []span
	if result := task.Result; result != nil {
		if own.Duration, own.Attempts = result.Duration, len(result.Errors); task.Error == "" {
			own.Attempts++
		}
		if !result.Started.IsZero() {
			own.Started = result.Started
		}
		for _, call := range result.Calls {
			child := own
			child.Call, child.Depth, child.Attempts, child.Status = call, depth+1, 0, "done"
			if call.Error != "" {
				child.Status = "failed"
			}
			beneath = append(beneath, child)
		}
	}
	t.left -= 1 + len(beneath)
	if task.Namespace != "" {
		steps, err := callSteps(ctx, t.thread, s, task, max(t.left, 0)+2)
		if err != nil {
			return nil, err
		}
		inner, err := t.spansOf(ctx, steps, depth+1)
		if err != nil {
			return nil, err
		}
		// A subgraph's own time is that of its last resumption only.
		if own.Kind = "subgraph"; len(inner) > 0 && inner[0].Started.Before(own.Started) {
			own.Started, own.Duration = inner[0].Started, own.Started.Add(own.Duration).Sub(inner[0].Started)
		}
		beneath = append(beneath, inner...)
	}
	return append([]span{own}, beneath...), nil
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
