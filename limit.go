package heddle

import (
	"context"
	"time"

	"github.com/heddle/heddle/internal/engine"
	"github.com/heddle/heddle/internal/limit"
)

// Limit bounds how many calls are under way, how often they start, or both, across all
// threads, owners and processes that share [Config].Store. Keep their clocks in step.
//
// A call waits for up to 2 seconds in place. A longer wait pauses its task as [Sleep]
// does, and the node runs again from the top. That happens only at the first limit
// of a task's first attempt, so that no limited call is repeated. At later ones it waits in place.
type Limit struct {
	// Name is what its users share, of up to 255 bytes. Give it the same numbers everywhere.
	Name string
	// Concurrent is how many calls may be under way, up to 10,000. Those of a
	// process that has died count until [Config].Lease has passed.
	Concurrent int
	// Rate is how many calls may start in each Per. They are spread evenly, except
	// that Burst of them may start together after a quiet time. The default is 1.
	Rate  int
	Per   time.Duration
	Burst int
}

// Do calls work once the limit allows it. It needs the context of a running node,
// which should return its error, since that may be [ErrPaused].
func (l Limit) Do(ctx context.Context, work func(context.Context) error) error {
	return engine.Limited(ctx, limit.Rule(l), work)
}

// Limited puts each attempt of a node under a limit. A wait in place counts towards its [Timeout].
func Limited(l Limit) NodeOption {
	return func(n *nodeDef) { n.Limits = append(n.Limits, limit.Rule(l)) }
}
