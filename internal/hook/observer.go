package hook

import (
	"context"

	"github.com/heddle/heddle/checkpoint"
)

// Observer watches runs from outside, for telemetry. Each method that starts
// something returns the context for it, and a function to call once at its end.
type Observer interface {
	// Saver returns the Saver that the engine should use in place of s.
	Saver(s checkpoint.Saver) checkpoint.Saver
	// Run starts one call on a thread. It also returns a trace reference, which
	// is stored with a new run and comes back as Previous.
	Run(ctx context.Context, r Run) (_ context.Context, trace string, end func(status string, err error))
	Step(ctx context.Context, s Step) (_ context.Context, end func(err error))
	// Attempt starts one attempt of a node. A pause is no error.
	Attempt(ctx context.Context, a Attempt) (_ context.Context, end func(paused bool, err error))
	Call(ctx context.Context, s Span) (_ context.Context, end func(Result))
}

// Handle is an Observer as users hold it, so that its methods are no part of the API.
type Handle struct{ observer Observer }

// Wrap returns the handle of o.
func Wrap(o Observer) Handle { return Handle{o} }

// Unwrap returns the handle's Observer, which is nil in the zero Handle.
func Unwrap(h Handle) Observer { return h.observer }

// Run describes a call on a thread.
type Run struct {
	Graph, Thread, ID string
	// Previous is the trace reference of the run that this one goes on from, if any.
	Previous string
	// Caller is that of the parent thread's run, or of the request to a server.
	Caller string
	// Recovered says that the run's last process died or shut down.
	Recovered bool
	// Update says that the call only edits the state.
	Update bool
}

// Step describes a step of the top-level graph, or of the subgraph at Path.
type Step struct {
	Graph, Path   string
	Number, Tasks int
}

// Attempt describes one try of a task.
type Attempt struct {
	// Node is the node's path.
	Graph, Node, Task string
	Step, Number      int
}
