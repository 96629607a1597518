package cli

import (
	"context"
	"sync"

	"github.com/google/uuid"

	"github.com/heddle/heddle"
	"github.com/heddle/heddle/internal/engine"
	"github.com/heddle/heddle/internal/state"
)

// steering is a message that was typed during a run.
type steering struct {
	key   string
	input heddle.JSON
}

// startSteering lets a person at a chat steer the run, until the function that it returns is called.
func (r *runner) startSteering(ctx context.Context, watch *progress) (stop func()) {
	if !r.chatting || !r.interactive() {
		return func() {}
	}
	ctx, cancel := context.WithCancel(ctx)
	var listening sync.WaitGroup
	listening.Go(func() { r.steerUntil(ctx, watch) })
	return func() {
		cancel()
		listening.Wait()
	}
}

// steerUntil offers the run each message that is typed, until ctx ends. A line that is for the chat itself stays unread.
func (r *runner) steerUntil(ctx context.Context, watch *progress) {
	for {
		line, err := r.stdin.peek(ctx)
		if err != nil || line == "/exit" || line == "/retry" {
			return
		}
		if line != "" {
			input, err := withText(r.graph.Topology(), nil, line)
			if err != nil {
				return // the prompt reads it, and says what is wrong
			}
			watch.remark(r.steer(context.WithoutCancel(ctx), steering{uuid.NewString(), input}))
		}
		r.stdin.discard()
	}
}

// steer returns what to tell the person.
func (r *runner) steer(ctx context.Context, typed steering) string {
	r.steered = append(r.steered, typed)
	req := &engine.Request{
		Target: engine.Target{Thread: r.thread.ID()},
		Key:    typed.key,
		Input:  func(draft *state.Draft) error { return draft.WriteJSON(typed.input) },
	}
	if _, _, err := engine.RuntimeOf(r.graph).OfferInput(ctx, req); err != nil {
		return "that will follow this run: " + err.Error()
	}
	return "that joins the run at its next step"
}

// runUntaken gives a turn to each message that came too late for its run.
func (r *runner) runUntaken(ctx context.Context) error {
	for len(r.steered) > 0 {
		typed := r.steered[0]
		r.steered = r.steered[1:]
		taker, err := engine.RuntimeOf(r.graph).Log(r.thread.ID()).Request(ctx, typed.key)
		if err != nil {
			return err
		}
		if taker != 0 {
			continue
		}
		r.once = []heddle.RunOption{heddle.Steer(), heddle.RequestKey(typed.key)}
		if err := r.turn(ctx, command{Input: heddle.FromJSON(typed.input)}); err != nil {
			return err
		}
	}
	return nil
}
