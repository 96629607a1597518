// Package hook lets model and tool calls report to the run around them without
// importing the engine. Outside a run every function here does nothing.
package hook

import "context"

// Kind says what a span measures.
type Kind string

// The kinds of span.
const (
	Model Kind = "model"
	Tool  Kind = "tool"
)

// Span describes a call that is about to start.
type Span struct {
	Kind Kind
	// Name is the model's or the tool's name.
	Name string
	// Provider names the service behind a model, such as "openai".
	Provider string
	// Unknown says that the model asked for a tool that does not exist.
	Unknown bool
	// ID ties the call to the state: a tool call's id, or a reply's message id.
	ID string
	// Input is shown to live observers and never stored.
	Input any
}

// Result describes how a call ended.
type Result struct {
	InputTokens, OutputTokens int
	// CacheReadTokens and CacheWriteTokens are among the InputTokens.
	CacheReadTokens, CacheWriteTokens int
	// Output is shown to live observers and never stored.
	Output any
	Err    error
}

// Task is the engine's side: the task that a context belongs to.
type Task interface {
	Streaming() bool
	Token(chunk any)
	Start(ctx context.Context, s Span) (context.Context, func(Result))
}

// Key is the context key under which the engine offers its Task.
type Key struct{}

// Streaming reports whether anyone is reading the run's tokens.
func Streaming(ctx context.Context) bool {
	t, ok := ctx.Value(Key{}).(Task)
	return ok && t.Streaming()
}

// Token sends a piece of a model's reply into the run's stream.
func Token(ctx context.Context, chunk any) {
	if t, ok := ctx.Value(Key{}).(Task); ok {
		t.Token(chunk)
	}
}

// Start opens a span in the task's trace. Call the returned function once.
func Start(ctx context.Context, s Span) (context.Context, func(Result)) {
	if t, ok := ctx.Value(Key{}).(Task); ok {
		return t.Start(ctx, s)
	}
	return ctx, func(Result) {}
}
