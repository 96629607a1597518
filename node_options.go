package heddle

import (
	"time"

	"github.com/heddle/heddle/internal/engine"
)

// NodeOption configures a node.
type NodeOption func(*nodeDef)

// MayGoto declares the nodes and workers that a node may lead to with [Goto] and
// [Sender.Send], or that a subgraph may lead to from inside.
func MayGoto(nodes ...string) NodeOption {
	return func(n *nodeDef) { n.MayGoto = append(n.MayGoto, nodes...) }
}

// Attempts tries a failing task up to n times in all. The count starts afresh
// each time the thread is continued.
func Attempts(n int) NodeOption { return func(node *nodeDef) { node.Attempts = n } }

// Backoff sets the wait before the second attempt, which doubles each time up to
// most. Up to half of each wait is dropped at random. The default is 500 ms and a minute.
func Backoff(first, most time.Duration) NodeOption {
	return func(n *nodeDef) {
		n.Backoff = first
		n.MaxBackoff = max(most, first, 1)
	}
}

// Timeout cancels the context of an attempt that takes longer than d, and fails
// the attempt. Go cannot stop a function, so the node must heed its context.
func Timeout(d time.Duration) NodeOption { return func(n *nodeDef) { n.Timeout = d } }

// Defer holds a node back until nothing else is ready to run.
func Defer() NodeOption { return func(n *nodeDef) { n.Defer = true } }

// OnError names the node that follows, instead of this one's edges, when a task
// has failed its last attempt. The handler runs once for each such task, finds
// the error in [TaskInfo].Failure, and the run goes on.
func OnError(handler string) NodeOption { return func(n *nodeDef) { n.OnError = handler } }

// KeepFinished commits the writes of the node's finished tasks even when new
// input drops their unfinished step. It suits a node whose writes report effects.
func KeepFinished() NodeOption { return func(n *nodeDef) { n.KeepFinished = true } }

// PerThread lets a subgraph keep its own fields from call to call, for the life
// of the thread. By default each call starts empty.
func PerThread() NodeOption { return func(n *nodeDef) { n.perThread = true } }

// ShareExcept makes a subgraph share fields as [Subgraph] does, even if it has an
// out function, but not those with these JSON names.
func ShareExcept(fields ...string) NodeOption {
	return func(n *nodeDef) {
		n.shares = true
		n.unshared = append(n.unshared, fields...)
	}
}

// Permanent marks an error as not worth another attempt. So does a method
// Permanent() bool that returns true.
func Permanent(err error) error { return engine.Permanent(err) }

// RetryAfter gives an error its own wait before the next attempt. So does a
// method RetryAfter() time.Duration.
func RetryAfter(err error, d time.Duration) error { return engine.RetryAfter(err, d) }
