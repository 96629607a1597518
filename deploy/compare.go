package deploy

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/aymanbagabas/go-udiff"

	"github.com/heddle/heddle"
	"github.com/heddle/heddle/chat"
	"github.com/heddle/heddle/internal/engine"
	"github.com/heddle/heddle/internal/journal"
	"github.com/heddle/heddle/internal/state"
)

// comparer decides whether the trials of one thread differ. It turns each aspect of a
// task into two texts, of what was recorded and of what happens now.
type comparer struct {
	view
	runtime *engine.Runtime
	thread  string
}

func newComparer(rt *engine.Runtime, thread string, opts ReplayOptions) (*comparer, error) {
	if slices.Contains(opts.IgnoreText, nil) {
		return nil, fmt.Errorf("%w: IgnoreText holds a nil pattern; leave it out", heddle.ErrInvalid)
	}
	return &comparer{view: view(opts), runtime: rt, thread: thread}, nil
}

// texts are the two sides of an aspect.
type texts struct{ recorded, now string }

// compare returns the first aspect in which a trial differs, or nil. The aspects are in the order of cause and effect.
func (c *comparer) compare(ctx context.Context, trial *engine.Trial) (*Difference, error) {
	switch {
	case trial.Unknown != "":
		return nil, nil
	case trial.Missing:
		return differenceOf(trial, AspectNode, texts{"it runs", "the graph has no such node, or one of another kind"}), nil
	}
	if err := takeRecordedIDs(trial); err != nil {
		return nil, err
	}
	prompts, err := c.prompts(ctx, trial)
	if err != nil {
		return nil, err
	}
	type aspect struct {
		Aspect
		texts
	}
	aspects := []aspect{{AspectPrompt, prompts}, {AspectQuestion, c.questions(trial)}}
	if !wasWaiting(trial) {
		aspects = append(aspects,
			aspect{AspectEffect, effects(trial)},
			aspect{AspectOutcome, c.outcomes(trial)},
			aspect{AspectWrites, c.writes(trial)},
			aspect{AspectRoute, texts{c.route(trial.Recorded), c.route(trial.Now)}})
	}
	if trial.FailsBeforeWait {
		aspects = append(aspects, aspect{AspectOutcome, c.outcomes(trial)})
	}
	for _, a := range aspects {
		if a.recorded != a.now {
			return differenceOf(trial, a.Aspect, a.texts), nil
		}
	}
	return nil, nil
}

// wasWaiting reports whether the recorded task waited for a time, a signal, a child or a limit.
// That may have come since, so it is no difference if today's gets further.
func wasWaiting(trial *engine.Trial) bool { return trial.Recorded.Reason == journal.Sleeping }

func differenceOf(trial *engine.Trial, aspect Aspect, t texts) *Difference {
	d := &Difference{
		Node:       trial.Node,
		Step:       trial.Step,
		Checkpoint: trial.Checkpoint.String(),
		Aspect:     aspect,
		ReadStore:  trial.ReadStore,
	}
	d.Diff = udiff.Unified("recorded", "now", asLines(t.recorded), asLines(t.now))
	failsNow := trial.Now.Error != "" && trial.Blocked == ""
	mayFailLater := trial.Missing || trial.MayHaveDone
	d.Mended = trial.AtHead && trial.Recorded.Reason == journal.Failed && !failsNow && !mayFailLater
	return d
}

func asLines(text string) string {
	if text == "" {
		return ""
	}
	return text + "\n"
}

func firstLine(text string) string {
	line, _, _ := strings.Cut(text, "\n")
	return line
}

func (c *comparer) recorded(ctx context.Context, id string) (chat.Recording, error) {
	return chat.Recorded(c.runtime.BlobContext(ctx, c.thread), id)
}

// samePrompt is that of engine.ReplayOptions. A recording that cannot be read fails where it is used.
func (c *comparer) samePrompt(ctx context.Context, id string, now any) bool {
	recorded, err := c.recorded(ctx, id)
	return err == nil && c.prompt(recorded.Request) == c.prompt(now.(chat.Recording).Request)
}

// cacheTokens is that of engine.ReplayOptions.
func (c *comparer) cacheTokens(ctx context.Context, id string) (read, written int, _ error) {
	recorded, err := c.recorded(ctx, id)
	used := recorded.Reply.Usage
	return used.CacheReadTokens, used.CacheWriteTokens, err
}

// prompts returns the first model call that differs.
func (c *comparer) prompts(ctx context.Context, trial *engine.Trial) (texts, error) {
	stoppedEarly := trial.Blocked != "" || trial.Now.Error != "" || trial.Now.Reason != journal.Finished
	for _, call := range trial.Calls {
		isNew := call.Recorded.ID == ""
		isGone := call.Now == nil
		if isNew && wasWaiting(trial) || isGone && stoppedEarly { // another aspect has the cause
			continue
		}
		var t texts
		if !isNew {
			recorded, err := c.recorded(ctx, call.Recorded.ID)
			if err != nil {
				return texts{}, err
			}
			t.recorded = c.prompt(recorded.Request)
		}
		if !isGone {
			t.now = c.prompt(call.Now.(chat.Recording).Request)
		}
		if t.recorded != t.now {
			return t, nil
		}
	}
	return texts{}, nil
}

func (c *comparer) questions(trial *engine.Trial) texts {
	recorded := trial.Recorded.Questions
	now := trial.Now.Questions
	if wasWaiting(trial) {
		now = now[:min(len(now), len(recorded))]
	}
	if trial.Now.Error != "" { // one that the task has not reached is not gone
		recorded = recorded[:min(len(now), len(recorded))]
	}
	return texts{c.questionList(recorded), c.questionList(now)}
}

func effects(trial *engine.Trial) texts {
	if trial.Blocked == "" {
		return texts{}
	}
	return texts{now: "it would " + trial.Blocked}
}

func (c *comparer) outcomes(trial *engine.Trial) texts {
	t := texts{c.outcome(trial.Recorded), c.outcome(trial.Now)}
	if t.recorded != t.now && trial.RefusedAnswer != "" {
		t.now += ", since the recorded one is refused: " + trial.RefusedAnswer
	}
	return t
}

func (c *comparer) outcome(conduct engine.Conduct) string {
	switch {
	case conduct.Error != "":
		return "it fails: " + c.text(conduct.Error)
	case conduct.Reason == journal.Asked:
		return "it waits for an answer"
	case conduct.Reason == journal.Sleeping:
		return "it waits for a time, a signal or a child"
	}
	return "it finishes"
}

// writes compares the fields that either side wrote, as each leaves them. So it does not matter by which ops.
func (c *comparer) writes(trial *engine.Trial) texts {
	if slices.EqualFunc(trial.Recorded.Ops, trial.Now.Ops, sameOp) {
		return texts{}
	}
	var fields []string
	for _, op := range slices.Concat(trial.Recorded.Ops, trial.Now.Ops) {
		fields = append(fields, op.Field)
	}
	leaves := func(ops []state.Op) string {
		after, err := trial.After(ops)
		if err != nil {
			return err.Error()
		}
		document, err := after.Document()
		if err != nil {
			return err.Error()
		}
		written := map[string]json.RawMessage{}
		for _, field := range fields {
			if value, ok := document[field]; ok {
				written[field] = value
			}
		}
		return c.json(written)
	}
	return texts{leaves(trial.Recorded.Ops), leaves(trial.Now.Ops)}
}

func sameOp(a, b state.Op) bool {
	sameItem := func(a, b state.Item) bool { return a.Key == b.Key && bytes.Equal(a.JSON, b.JSON) }
	return a.Field == b.Field && a.Kind == b.Kind && a.Verb == b.Verb && a.Count == b.Count && slices.EqualFunc(a.Items, b.Items, sameItem)
}

func (c *comparer) route(conduct engine.Conduct) string {
	var lines []string
	for _, target := range conduct.Goto {
		lines = append(lines, "to "+target)
	}
	for _, sent := range conduct.Sends {
		if sent.Arg == nil {
			lines = append(lines, "on error to "+sent.Node)
		} else {
			lines = append(lines, "send to "+sent.Node+": "+c.json(json.RawMessage(sent.Arg.JSON)))
		}
	}
	return strings.Join(lines, "\n")
}
