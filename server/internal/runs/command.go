package runs

import (
	"context"
	"encoding/json"
	"maps"
	"regexp"
	"slices"

	"github.com/heddle/heddle"
	"github.com/heddle/heddle/server/internal/tables"
	"github.com/heddle/heddle/server/internal/wire"
)

// Caller is what a node's context knows of the request behind its run.
type Caller struct {
	Owner   string
	Secrets wire.Secrets
}

type callerKey struct{}

// CallerOf returns the caller of the run that ctx belongs to, or zero.
func CallerOf(ctx context.Context) Caller {
	caller, _ := ctx.Value(callerKey{}).(Caller)
	return caller
}

// HideSecrets is middleware that keeps the caller's credentials out of a node's
// error, which is stored, streamed and logged.
func HideSecrets(ctx context.Context, next func(context.Context) error) error {
	err := next(ctx)
	if secrets := CallerOf(ctx).Secrets; err != nil && secrets != nil {
		if text := secrets.Hide(err.Error()); text != err.Error() {
			return censored{err, text}
		}
	}
	return err
}

type censored struct {
	cause error
	text  string
}

func (e censored) Error() string { return e.text }
func (e censored) Unwrap() error { return e.cause }

func targetOf(run *tables.Run) wire.Checkpoint {
	if at := run.Kwargs.Checkpoint; at != nil {
		return *at
	}
	return wire.Checkpoint{}
}

var durabilities = map[string]heddle.DurabilityMode{"sync": heddle.Sync, "async": heddle.Async, "exit": heddle.Exit}

func optionsOf(run *tables.Run) []heddle.RunOption {
	k := run.Kwargs
	settings := wire.Merge(k.Config.Configurable, k.Context, wire.Object{"thread_id": wire.Quote(run.Thread),
		"run_id": wire.Quote(run.ID), "assistant_id": wire.Quote(run.Assistant), "graph_id": wire.Quote(run.Graph)})
	opts := []heddle.RunOption{heddle.RequestKey(run.ID), heddle.Managed(), heddle.Settings(settings), heddle.Metadata(run.Metadata.Any()),
		heddle.BreakBefore(k.InterruptBefore...), heddle.BreakAfter(k.InterruptAfter...)}
	if n := k.Config.RecursionLimit; n > 0 {
		opts = append(opts, heddle.StepLimit(n))
	}
	if n := k.Config.MaxConcurrency; n > 0 {
		opts = append(opts, heddle.Concurrency(n))
	}
	if mode, ok := durabilities[k.Durability]; ok {
		opts = append(opts, heddle.Durability(mode))
	}
	return opts
}

// commandOf returns what a run does on a thread that has these questions waiting.
func commandOf(run *tables.Run, waiting []heddle.Question) (cmd heddle.Command[wire.JSON], err error) {
	k := run.Kwargs
	if k.Input != nil {
		cmd.Input = heddle.FromJSON(k.Input)
	}
	if k.Command == nil {
		return cmd, nil
	}
	if !wire.IsNull(k.Command.Update) {
		cmd.Update = heddle.FromJSON(k.Command.Update)
	}
	cmd.Answers = answersOf(k.Command).Any()
	if !k.StrictResume && targetOf(run).ID == "" {
		// LangGraph's clients expect an answer that nothing waits for to be ignored.
		maps.DeleteFunc(cmd.Answers, func(id string, _ any) bool {
			return !slices.ContainsFunc(waiting, func(q heddle.Question) bool { return id == "" || id == q.ID })
		})
	}
	cmd.Goto, err = k.Command.Nodes()
	return cmd, err
}

var questionID = regexp.MustCompile(`^[0-9a-f]{32}$`)

// answersOf returns a command's answers by id, where "" is the only question.
func answersOf(c *wire.Command) wire.Object {
	if len(c.Responses) > 0 || wire.IsNull(c.Resume) {
		return c.Responses
	}
	var byID wire.Object
	if json.Unmarshal(c.Resume, &byID) == nil && len(byID) > 0 &&
		!slices.ContainsFunc(slices.Collect(maps.Keys(byID)), func(key string) bool { return !questionID.MatchString(key) }) {
		return byID
	}
	return wire.Object{"": c.Resume}
}

// answered returns the ids of the waiting questions that a command answers.
func answered(answers heddle.Answers, waiting []heddle.Question) (ids []string) {
	for _, q := range waiting {
		if answers[q.ID] != nil || answers[""] != nil {
			ids = append(ids, q.ID)
		}
	}
	return ids
}
