// Package calltrace is how a model call or a tool call reports to the task that makes it.
// A node hands a model nothing but its context, so that is where the task is found.
// Outside a run every function here does nothing.
package calltrace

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
	// Streaming reports whether anyone is reading the run's tokens.
	Streaming() bool
	// Token sends a piece of a model's reply into the run's stream.
	Token(chunk any)
	// Start opens a span in the task's trace.
	Start(ctx context.Context, s Span) (context.Context, func(Result))
	// Retries reports whether the node has several attempts.
	Retries() bool
	// ModelCalls returns the model calls in the task's trace, oldest first.
	ModelCalls() []Usage
}

// Key is the context key under which the engine offers its Task.
type Key struct{}

func taskOf(ctx context.Context) (Task, bool) {
	t, ok := ctx.Value(Key{}).(Task)
	return t, ok
}

// Streaming reports whether anyone is reading the run's tokens.
func Streaming(ctx context.Context) bool {
	t, ok := taskOf(ctx)
	return ok && t.Streaming()
}

// Token sends a piece of a model's reply into the run's stream.
func Token(ctx context.Context, chunk any) {
	if t, ok := taskOf(ctx); ok {
		t.Token(chunk)
	}
}

// Start opens a span in the task's trace. Call the returned function once.
func Start(ctx context.Context, s Span) (context.Context, func(Result)) {
	if t, ok := taskOf(ctx); ok {
		return t.Start(ctx, s)
	}
	return ctx, func(Result) {}
}
