package deploy

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"regexp"

	"github.com/heddle/heddle"
	"github.com/heddle/heddle/internal/engine"
	"github.com/heddle/heddle/internal/journal"
	"github.com/heddle/heddle/internal/recording"
)

// ReplayOptions say what a replay overlooks. The zero value compares everything but the ids of new messages.
type ReplayOptions struct {
	// Ignore names JSON keys, such as "updated_at". They are left out at any depth of
	// the state, of questions and of workers' arguments.
	Ignore []string
	// IgnoreText matches the parts of strings that are left out, such as a date in a prompt.
	IgnoreText []*regexp.Regexp
}

// Verdict is how a replay ended.
type Verdict string

// The verdicts.
const (
	// Same means that each task did what it had done.
	Same Verdict = "same"
	// Differs means that one did not.
	Differs Verdict = "differs"
	// NotReplayable means that none is known to differ, and that the thread lacks what would show it.
	NotReplayable Verdict = "not replayable"
)

// ReplayResult is the replay of one thread.
type ReplayResult struct {
	_ [0]func() // not comparable, so that it can gain any field

	Thread  string  `json:"thread"`
	Graph   string  `json:"graph"`
	Verdict Verdict `json:"verdict"`
	// Tasks counts the runs of nodes that did the same.
	Tasks int `json:"tasks"`
	// Pruned says that the thread's older history is gone, so the verdict is on the rest.
	Pruned bool `json:"pruned,omitempty"`
	// Reason says why the thread is not replayable.
	Reason string `json:"reason,omitempty"`
	// Difference is the first. With NotReplayable it is one that may come from what Reason says, or nil.
	Difference *Difference `json:"difference,omitempty"`
	// Failure is the error at which the thread stands, if today's code fails with it too.
	Failure string `json:"failure,omitempty"`
}

// Aspect is the part of a node's conduct that differs.
type Aspect string

// The aspects.
const (
	// AspectNode means that it is gone, or has changed between plain node, worker and subgraph.
	AspectNode Aspect = "node"
	// AspectPrompt is what it asks of a model.
	AspectPrompt Aspect = "prompt"
	// AspectQuestion is what it asks of a person, and who may answer.
	AspectQuestion Aspect = "question"
	// AspectEffect means that it would do something that it had not done: a Once, a tool, a sleep or a child.
	AspectEffect Aspect = "effect"
	// AspectOutcome is whether it finishes, waits or fails, and with which error.
	AspectOutcome Aspect = "outcome"
	// AspectWrites is the state that it leaves.
	AspectWrites Aspect = "writes"
	// AspectRoute is where it leads: its edges, routes, gotos and sends.
	AspectRoute Aspect = "route"
)

// Difference is a task that today's code does in another way.
type Difference struct {
	_ [0]func() // not comparable, so that it can gain any field

	// Node is the node's path, such as "billing/refund". If an edge has gone from one of
	// several nodes that ran together, the log cannot tell which, and Node lists them all.
	Node string `json:"node"`
	// Step is the number of the checkpoint that the task's step saves, and Checkpoint the id of the one before.
	Step       int    `json:"step"`
	Checkpoint string `json:"checkpoint"`
	Aspect     Aspect `json:"aspect"`
	// Diff is a unified diff from what was recorded to what happens now.
	Diff string `json:"diff"`
	// ReadStore says that the node reads the Store, from which an item may since have been deleted.
	ReadStore bool `json:"read_store,omitempty"`
	// Mended says that the thread stands at a failure of this node, which no longer happens.
	// Such a difference is reported only if the thread has no other, and is replayable.
	Mended bool `json:"mended,omitempty"`
}

// String describes the result for a person, with the diff if there is one.
func (r ReplayResult) String() string {
	text := fmt.Sprintf("%s: %s", r.Thread, r.Verdict)
	switch {
	case r.Verdict == NotReplayable:
		text += ": " + r.Reason
	case r.Verdict == Same && r.Tasks == 1:
		text += " in 1 task"
	case r.Verdict == Same:
		text += fmt.Sprintf(" in %d tasks", r.Tasks)
	}
	if r.Pruned && r.Verdict == Same {
		text += "; its older history was pruned"
	}
	if r.Failure != "" {
		text += "; it fails again: " + r.Failure
	}
	d := r.Difference
	if d == nil {
		return text
	}
	if r.Verdict == Differs {
		text += fmt.Sprintf(" in the %s of %q, at step %d", d.Aspect, d.Node, d.Step)
	}
	if d.ReadStore && r.Verdict == Differs {
		text += "; it reads the Store, which may have changed"
	}
	return text + "\n" + d.Diff
}

// Replay runs each task on the branch of a thread's head again, on the state that the task
// had, and compares what it does with the log. It stops at the first difference.
//
// Model calls must have been kept by [chat.Record]. The error is for a thread that
// cannot be read, and never for a difference.
func Replay(ctx context.Context, graph heddle.AnyGraph, thread string, opts ReplayOptions) (ReplayResult, error) {
	rt, err := runtimeOf(graph)
	if err != nil {
		return ReplayResult{}, err
	}
	return replay(ctx, rt, thread, opts)
}

// ReplayAll replays the threads that a query selects, one by one. The graphs must share a Saver.
// A thread that is damaged, or of another graph than these, is [NotReplayable]. One on which no graph has run
// is left out, unless the query names it. An error ends the sequence.
func ReplayAll(ctx context.Context, graphs []heddle.AnyGraph, q heddle.ThreadQuery, opts ReplayOptions) iter.Seq2[ReplayResult, error] {
	return func(yield func(ReplayResult, error) bool) {
		p, err := newProgram(graphs)
		if err != nil {
			yield(ReplayResult{}, err)
			return
		}
		for info, err := range p.threads(ctx, q) {
			// A client may create a thread and never run it. That must not fail a deploy.
			if err == nil && info.Graph == "" && len(q.IDs) == 0 {
				continue
			}
			var result ReplayResult
			if err == nil {
				result, err = p.replay(ctx, info, opts)
			}
			if !yield(result, err) || err != nil {
				return
			}
		}
	}
}

func (p *program) replay(ctx context.Context, info heddle.ThreadInfo, opts ReplayOptions) (ReplayResult, error) {
	unreplayable := ReplayResult{Thread: info.ID, Graph: info.Graph, Verdict: NotReplayable}
	rt := p.runtimes[info.Graph]
	if rt == nil {
		unreplayable.Reason = lacksGraph(info.Graph)
		return unreplayable, nil
	}
	result, err := replay(ctx, rt, info.ID, opts)
	if isThreadsOwn(err) {
		unreplayable.Reason = err.Error()
		return unreplayable, nil
	}
	return result, err
}

func replay(ctx context.Context, rt *engine.Runtime, thread string, opts ReplayOptions) (ReplayResult, error) {
	c, err := newComparer(rt, thread, opts)
	if err != nil {
		return ReplayResult{}, err
	}
	ctx = recording.WithCache(ctx)
	result := ReplayResult{Thread: thread, Graph: rt.Graph.Name, Verdict: Same}
	// A mended failure passes a test, so it counts only if all else is the same.
	mended := result
	var compareErr error
	walk := engine.ReplayOptions{SamePrompt: c.samePrompt, CacheTokens: c.cacheTokens}
	result.Pruned, err = rt.Replay(ctx, thread, walk, func(trial *engine.Trial) bool {
		var difference *Difference
		difference, compareErr = c.compare(ctx, trial)
		switch {
		case compareErr != nil:
			return false
		case difference == nil || !difference.Mended:
			result.add(trial, difference)
		case mended.Difference == nil:
			mended.add(trial, difference)
		}
		return result.Verdict != Differs
	})
	err = errors.Join(err, compareErr)
	switch {
	case errors.Is(err, engine.ErrUnfit):
		result.cannotTell(err.Error(), nil)
	case err != nil:
		return ReplayResult{}, err
	case result.Verdict == Same && mended.Difference != nil:
		result.Verdict = mended.Verdict
		result.Reason = mended.Reason
		result.Difference = mended.Difference
	case result.Tasks == 0 && result.Pruned:
		result.cannotTell("its history was pruned", nil)
	case result.Tasks == 0:
		result.cannotTell("none of its nodes has run", nil)
	}
	return result, nil
}

// add takes in a trial and its difference, which may be nil.
func (r *ReplayResult) add(trial *engine.Trial, difference *Difference) {
	place := fmt.Sprintf("%q, at step %d: ", trial.Node, trial.Step)
	switch {
	case trial.Unknown != "":
		r.cannotTell(place+trial.Unknown, nil)
	case difference != nil && trial.Doubt != "":
		r.cannotTell(place+trial.Doubt, difference)
	case difference != nil:
		r.Verdict = Differs
		r.Reason = ""
		r.Difference = difference
	case trial.IsTask:
		r.Tasks++
	}
	standsFailed := trial.AtHead && trial.Recorded.Reason == journal.Failed
	if standsFailed && trial.Unknown == "" && difference == nil && r.Failure == "" {
		r.Failure = fmt.Sprintf("node %q: %s", trial.Node, firstLine(trial.Recorded.Error))
	}
}

// cannotTell makes the thread not replayable, unless it has another verdict than Same already.
func (r *ReplayResult) cannotTell(reason string, difference *Difference) {
	if r.Verdict == Same {
		r.Verdict = NotReplayable
		r.Reason = reason
		r.Difference = difference
	}
}
