package agent

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync/atomic"

	"github.com/heddle/heddle"
	"github.com/heddle/heddle/chat"
	"github.com/heddle/heddle/internal/calltrace"
	"github.com/heddle/heddle/internal/engine"
	"github.com/heddle/heddle/internal/suggest"
)

// runTool is the task that answers one call, or passes it on to its specialist.
func (m *member[S]) runTool(ctx context.Context, state *S, j job) error {
	s := stateOf(state)
	t, known := m.tools[j.Call.Name]
	if j.Refusal == "" {
		j.Refusal = m.refusal(s, j.Call)
	}
	if j.Refusal == "" && t.needsApproval != nil {
		if err := t.approve(ctx, m.Name, &j); err != nil {
			return err
		}
	}
	if j.Refusal == "" && t.attach != nil {
		if err := m.chargePriced(s, calltrace.ModelCalls(ctx)); err != nil {
			return err
		}
		return m.specialists[t.Name()].Send(ctx, j)
	}

	ctx, end := calltrace.Start(ctx, calltrace.Span{
		Kind:    calltrace.Tool,
		Name:    fmt.Sprintf("%.64s", j.Call.Name),
		Unknown: !known,
		ID:      j.Call.ID,
		Input:   j.Call.Args,
	})
	// Deferred, so that a panic in the tool still closes the span.
	outcome := calltrace.Result{Err: errors.New("the tool panicked")}
	defer func() { end(outcome) }()

	result, err := m.answer(m.priced(ctx, s), state, t, j)
	if err != nil && endsTask(ctx, err) {
		outcome.Err = err
		return fmt.Errorf("tool %q: %w", j.Call.Name, err)
	}
	result = m.record(s, j, result, err)
	outcome = (calltrace.Result{Output: result, Err: err})
	if result.IsError && err == nil {
		outcome.Err = errors.New(result.Text())
	}
	return m.chargePriced(s, calltrace.ModelCalls(ctx))
}

// refusal tells the model what is wrong with a call, if anything is.
func (m *member[S]) refusal(s *State, call chat.ToolCall) string {
	t, known := m.tools[call.Name]
	if !known {
		var offered []string
		hidden := m.loop(s).Withheld
		for _, spec := range m.specs {
			if !slices.Contains(hidden, spec.Name) {
				offered = append(offered, spec.Name)
			}
		}
		if len(offered) == 0 {
			return "There are no tools. Answer without them."
		}
		return fmt.Sprintf("There is no tool %.80q; %s", call.Name, suggest.Hint(call.Name, offered))
	}
	if err := t.checkCall(call); err != nil {
		return fmt.Sprintf("The tool did not run, because %v\nCorrect the call and try again.", err)
	}
	return ""
}

// endsTask tells the errors that are the run's business from those for the model.
func endsTask(ctx context.Context, err error) bool {
	return ctx.Err() != nil || errors.Is(err, heddle.ErrPaused) || errors.As(err, new(fatalError))
}

func (m *member[S]) answer(ctx context.Context, state *S, t Tool, j job) (chat.Message, error) {
	if j.Refusal != "" {
		return chat.ToolError(j.Call, j.Refusal), nil
	}
	if t.peer != "" {
		stateOf(state).ActiveAgent = t.peer
		return chat.ToolResult(j.Call, "Transferred to "+t.peer+"."), nil
	}
	if shield := engine.ShieldOf(ctx); shield != nil {
		return chat.Message{}, Fatal(shield.SkipTool(j.Call.Name))
	}
	// Once any layer has paused none runs again, or a retry would ask its question twice.
	var paused atomic.Bool
	unlessPaused := func(layer Handler) Handler {
		return func(ctx context.Context, call chat.ToolCall) (chat.Message, error) {
			if paused.Load() {
				return chat.Message{}, heddle.ErrPaused
			}
			result, err := layer(ctx, call)
			if errors.Is(err, heddle.ErrPaused) {
				paused.Store(true)
			}
			return result, err
		}
	}
	next := unlessPaused(func(ctx context.Context, call chat.ToolCall) (chat.Message, error) { return t.run(ctx, state, call) })
	for _, wrap := range append(slices.Clip(t.wrappers), m.WrapTools) {
		if inner := next; wrap != nil {
			next = unlessPaused(func(ctx context.Context, call chat.ToolCall) (chat.Message, error) { return wrap(ctx, call, inner) })
		}
	}
	result, err := next(ctx, j.Call)
	switch {
	case paused.Load():
		return result, heddle.ErrPaused
	case err == nil && result.IsError:
		// A wrapper may have made a message of the run's cancellation.
		return result, ctx.Err()
	}
	return result, err
}
