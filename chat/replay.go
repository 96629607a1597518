package chat

import (
	"context"
	"errors"
	"strings"
	"time"

	"github.com/heddle/heddle/internal/calltrace"
	"github.com/heddle/heddle/internal/engine"
)

// evaluate makes a real call for a replayed task, and tells its shield in place of recording it.
func (m *model) evaluate(ctx context.Context, shield *engine.Shield, req Request) (Message, error) {
	began := time.Now()
	reply, err := m.call(ctx, req, recorder{})
	call := Recording{Request: req, Reply: reply}
	if err != nil {
		call.Error = err.Error()
	}
	shield.AddLiveCall(engine.ModelCall{Now: call, Name: m.name, Took: time.Since(began)})
	return reply, err
}

// replay answers a replayed task with the recorded reply.
func (m *model) replay(ctx context.Context, shield *engine.Shield, req Request) (Message, error) {
	// A request that is refused here never got as far as a recording.
	if _, err := m.prepare(ctx, req); err != nil {
		return Message{}, err
	}
	call, err := shield.TakeCall(ctx, Recording{Request: req})
	if err != nil {
		return Message{}, err
	}
	recorded, err := Recorded(ctx, call.ID)
	if err != nil {
		shield.Distrust("the recording of its model call cannot be read: " + err.Error())
		return Message{}, err
	}
	reply := recorded.Reply
	used := recorded.Reply.Usage
	var failure error
	if recorded.Error != "" {
		failure = errorFromText(recorded.Error)
	}
	if failure != nil && errors.Unwrap(failure) == nil {
		shield.Distrust("its model call failed, and only the text of that error is recorded")
	}

	_, end := calltrace.Start(ctx, calltrace.Span{Kind: calltrace.Model, Name: call.Name, Provider: reply.Provider, ID: call.ID})
	out := replyStream{ctx: ctx, id: reply.ID, onChunk: req.OnChunk}
	out.emitWhole(reply)
	out.send(Chunk{Last: true, Failed: failure != nil, Usage: used})
	end(calltrace.Result{
		InputTokens:      used.InputTokens,
		OutputTokens:     used.OutputTokens,
		CacheReadTokens:  used.CacheReadTokens,
		CacheWriteTokens: used.CacheWriteTokens,
		Err:              failure,
	})
	return reply, failure
}

// replayedError has the text of a recorded error, and an *Error of the kind that the text names.
type replayedError struct {
	text  string
	cause error
}

func (e replayedError) Error() string { return e.text }
func (e replayedError) Unwrap() error { return e.cause }

func errorFromText(text string) error {
	for _, kind := range []error{ErrCutOff, ErrRefused, ErrTooLong, ErrBadRequest, ErrRateLimited, ErrUnavailable, ErrBadOutput} {
		// The kind follows the model's name, and a provider's own words come after both.
		_, rest, _ := strings.Cut(text, ": ")
		if strings.HasPrefix(rest, kind.Error()) {
			return replayedError{text, &Error{Kind: kind}}
		}
	}
	return replayedError{text: text}
}
