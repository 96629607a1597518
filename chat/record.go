package chat

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"time"

	"github.com/google/uuid"

	"github.com/heddle/heddle"
	"github.com/heddle/heddle/internal/engine"
	"github.com/heddle/heddle/internal/rawjson"
	"github.com/heddle/heddle/internal/recording"
)

// recordTimeout bounds the storing of a call, which goes on after a cancel.
const recordTimeout = 30 * time.Second

// Record is a [heddle.Middleware] that keeps the request and the reply of each call
// of a model made by [NewModel], for [Recorded]. They are kept as the thread's blobs
// are, so the graph needs a Store. A call stores only what a recent one did not have.
func Record(ctx context.Context, next func(context.Context) error) error {
	return next(context.WithValue(ctx, recordKey{}, true))
}

type recordKey struct{}

// Recording is a model call that [Record] has kept.
type Recording struct {
	// Request is what the model was given, before its adapter made the provider's form of it.
	Request Request
	// Reply is as much of it as arrived.
	Reply Message
	// Error is the text of the call's error, if it failed.
	Error string
}

// Recorded returns a call of the thread that ctx belongs to, as for a [heddle.Blob],
// or [heddle.ErrNotFound]. The id is that of the reply, and of the call in the trace.
func Recorded(ctx context.Context, id string) (Recording, error) {
	v, thread, err := engine.BlobsOf(ctx)
	if err != nil {
		return Recording{}, fmt.Errorf("chat.Recorded: %w", err)
	}
	if uuid.Validate(id) != nil {
		return Recording{}, fmt.Errorf("the call %.80q was %w; give the id of a reply", id, heddle.ErrNotFound)
	}
	parts, err := recording.Calls{Vault: v, Thread: thread}.Get(ctx, id)
	if err != nil {
		return Recording{}, err
	}
	return recordingOf(parts)
}

// recorder keeps a call. The zero recorder does nothing.
type recorder struct {
	calls   recording.Calls
	request Request
}

// newRecorder fails before the model is paid if its call could not be kept.
func newRecorder(ctx context.Context, req Request) (recorder, error) {
	if ctx.Value(recordKey{}) == nil {
		return recorder{}, nil
	}
	v, thread, err := engine.BlobsOf(ctx)
	if err != nil {
		return recorder{}, heddle.Permanent(fmt.Errorf("chat.Record: %w", err))
	}
	return recorder{recording.Calls{Vault: v, Thread: thread}, req}, nil
}

// keep stores a call that has ended, and returns the error for its caller.
func (r recorder) keep(ctx context.Context, reply Message, failure error) error {
	if r.calls.Thread == "" {
		return failure
	}
	call := Recording{Request: r.request, Reply: reply}
	if failure != nil {
		call.Error = failure.Error()
	}
	parts, err := call.parts()
	if err == nil {
		ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), recordTimeout)
		defer cancel()
		err = r.calls.Put(ctx, reply.ID, engine.OriginOf(ctx), parts)
	}
	if err != nil {
		return errors.Join(failure, fmt.Errorf("chat.Record: %w", err))
	}
	return failure
}

// recordedSettings is the stored form of what a call has beside its texts.
type recordedSettings struct {
	ToolChoice  string          `json:"tool_choice,omitempty"`
	Schema      json.RawMessage `json:"schema,omitempty"`
	MaxTokens   int             `json:"max_tokens,omitempty"`
	Temperature *float64        `json:"temperature,omitempty"`
	Quiet       bool            `json:"quiet,omitempty"`
	Error       string          `json:"error,omitempty"`
}

type recordedTool struct {
	Name        string          `json:"name"`
	Description string          `json:"description,omitempty"`
	Schema      json.RawMessage `json:"schema,omitempty"`
}

// parts splits a call into what may repeat in the next: the settings, the system
// prompt, the tools, and each message, of which the reply is the last.
func (r Recording) parts() ([]json.RawMessage, error) {
	req := r.Request
	tools := []recordedTool{}
	for _, t := range req.Tools {
		tools = append(tools, recordedTool(t))
	}
	values := []any{recordedSettings{req.ToolChoice, req.Schema, req.MaxTokens, req.Temperature, req.Quiet, r.Error}, req.System, tools}
	for _, m := range req.Messages {
		values = append(values, m)
	}
	var parts []json.RawMessage
	for _, value := range append(values, r.Reply) {
		part, err := rawjson.Marshal(value)
		if err != nil {
			return nil, err
		}
		parts = append(parts, part)
	}
	return parts, nil
}

func recordingOf(parts []json.RawMessage) (Recording, error) {
	var s recordedSettings
	var system string
	var tools []recordedTool
	into := []any{&s, &system, &tools}
	if len(parts) <= len(into) {
		return Recording{}, fmt.Errorf("%w: a recorded call has no reply", heddle.ErrDamaged)
	}
	messages := make([]Message, len(parts)-len(into))
	for i := range messages {
		into = append(into, &messages[i])
	}
	for i, part := range parts {
		if err := json.Unmarshal(part, into[i]); err != nil {
			return Recording{}, fmt.Errorf("%w: a recorded call: %w", heddle.ErrDamaged, err)
		}
	}
	last := len(messages) - 1
	req := Request{
		System:      system,
		Messages:    messages[:last:last],
		ToolChoice:  s.ToolChoice,
		Schema:      s.Schema,
		MaxTokens:   s.MaxTokens,
		Temperature: s.Temperature,
		Quiet:       s.Quiet,
	}
	for _, t := range tools {
		req.Tools = append(req.Tools, Tool(t))
	}
	return Recording{Request: req, Reply: messages[last], Error: s.Error}, nil
}
