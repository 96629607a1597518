package client

import (
	"cmp"
	"context"
	"crypto/rand"

	"github.com/heddle/heddle"
	"github.com/heddle/heddle/internal/apiclient"
	"github.com/heddle/heddle/internal/engine"
	"github.com/heddle/heddle/internal/journal"
	"github.com/heddle/heddle/internal/state"
)

// start creates a run whose stream has some kinds of event, unless its request key has made one.
func (t *Thread[S]) start(ctx context.Context, cmd heddle.Command[S], kinds heddle.EventKind, opts []heddle.RunOption) (string, error) {
	o, err := applyOptions(opts)
	if err != nil {
		return "", err
	}
	if o.Key != "" {
		earlier, err := t.graph.conn.RunWithKey(ctx, t.id, o.Key)
		if err != nil {
			return "", err
		}
		if earlier != nil {
			return earlier.ID, nil
		}
	}
	body := requestOf(o)
	body.Assistant = t.graph.assistant
	body.Checkpoint = t.at()
	body.Modes = modesOf(kinds)
	body.Subgraphs = true
	if err := t.addCommand(ctx, &body, cmd); err != nil {
		return "", err
	}
	run, err := t.graph.conn.Start(ctx, t.id, cmp.Or(o.Key, rand.Text()), body)
	return run.ID, err
}

// applyOptions refuses the options that a request cannot carry.
func applyOptions(opts []heddle.RunOption) (engine.RunOptions, error) {
	o, err := engine.ApplyRunOptions(opts)
	switch {
	case err != nil:
		return o, err
	case o.By != (journal.Actor{}):
		return o, invalid("a server knows its caller by the credentials; leave out heddle.By")
	case o.Managed:
		return o, invalid("a server recovers its own runs; leave out heddle.Managed")
	}
	return o, nil
}

var durabilities = map[journal.Durability]string{journal.Sync: "sync", journal.Async: "async", journal.Exit: "exit"}

func requestOf(o engine.RunOptions) apiclient.RunRequest {
	body := apiclient.RunRequest{
		Context:    o.Settings,
		Metadata:   apiclient.Object{},
		Before:     o.Before,
		After:      o.After,
		Config:     apiclient.RunConfig{StepLimit: o.StepLimit, Concurrency: o.Concurrency},
		Durability: durabilities[o.Durability],
		Strategy:   "reject",
	}
	for key, value := range o.Metadata {
		body.Metadata[key] = value
	}
	if o.Steer {
		body.Strategy = "steer"
	}
	return body
}

func modesOf(kinds heddle.EventKind) []string {
	modes := []string{"custom"} // with none, a server would send values
	if kinds&heddle.EventValues != 0 {
		modes = append(modes, "values")
	}
	if kinds&heddle.EventUpdate != 0 {
		modes = append(modes, "updates")
	}
	if kinds&heddle.EventToken != 0 {
		modes = append(modes, apiclient.TokenMode)
	}
	return modes
}

func (t *Thread[S]) addCommand(ctx context.Context, body *apiclient.RunRequest, cmd heddle.Command[S]) (err error) {
	goesOn := len(cmd.Answers) > 0 || cmd.Update != nil || len(cmd.Goto) > 0 || len(cmd.Sends) > 0
	if cmd.Input != nil && goesOn {
		return invalid("new input goes without answers, an update or a goto")
	}
	if cmd.Input != nil {
		body.Input, err = t.updateOf(ctx, cmd.Input)
		return err
	}
	if !goesOn {
		return nil
	}
	body.Command = new(apiclient.Command)
	for _, node := range cmd.Goto {
		body.Command.Goto = append(body.Command.Goto, node)
	}
	for _, send := range cmd.Sends {
		body.Command.Goto = append(body.Command.Goto, map[string]any{"node": send.Worker, "input": send.Arg})
	}
	body.Command.Resume, err = resumeOf(cmd.Answers)
	if err == nil && cmd.Update != nil {
		body.Command.Update, err = t.updateOf(ctx, cmd.Update)
	}
	return err
}

func resumeOf(answers heddle.Answers) (heddle.JSON, error) {
	if len(answers) == 0 {
		return nil, nil
	}
	answer, unnamed := answers[""]
	if unnamed && len(answers) > 1 {
		return nil, invalid("give each answer its question's id")
	}
	if !unnamed {
		answer = answers
	}
	resume, err := state.Marshal(answer)
	if err != nil {
		return nil, invalid("an answer is not JSON: %w", err)
	}
	if string(resume) == "null" {
		return nil, invalid("a server takes null for no answer; give it under its question's id")
	}
	return resume, nil
}
