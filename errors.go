package heddle

import (
	"fmt"

	"github.com/heddle/heddle/checkpoint"
	"github.com/heddle/heddle/internal/engine"
	"github.com/heddle/heddle/internal/journal"
	"github.com/heddle/heddle/internal/state"
)

// Refusals: the call has changed nothing. Test for them with [errors.Is].
var (
	// ErrBusy means that the thread has an unfinished run.
	ErrBusy = engine.ErrBusy
	// ErrNotFound means that there is no such thread, checkpoint or subgraph call.
	ErrNotFound = checkpoint.ErrNotFound
	// ErrExists means that a thread with that id is already there.
	ErrExists = engine.ErrExists
	// ErrInvalid means that an input, update, id or option cannot be used.
	ErrInvalid = engine.ErrInvalid
	// ErrUnknownNode means that a name is not one of the graph's nodes.
	ErrUnknownNode = engine.ErrUnknownNode
	// ErrAnswer means that an answer is for no waiting question, is late, or
	// does not fit its question's type.
	ErrAnswer = engine.ErrAnswer
	// ErrForbidden means that a question is not meant for the caller who was named with [By].
	ErrForbidden = engine.ErrForbidden
	// ErrAmbiguous means that an answer must name its question, or an update its node.
	ErrAmbiguous = engine.ErrAmbiguous
	// ErrPruned means that the history needed for the call has been pruned.
	ErrPruned = engine.ErrPruned
	// ErrMismatch means that a stored thread does not fit the graph, and needs
	// a [Migration] or a newer program.
	ErrMismatch = state.ErrMismatch
	// ErrBacklog means that too much waits already: signals for a thread, or runs of an owner.
	ErrBacklog = journal.ErrBacklog
	// ErrDamaged means that a stored record is missing or was changed.
	ErrDamaged = journal.ErrDamaged
)

// Ends of a run. The thread keeps all that the run had finished.
var (
	// ErrWriteConflict means that two tasks of one step wrote a field that takes one
	// write. An update or new input clears it.
	ErrWriteConflict = engine.ErrConflict
	// ErrStepLimit means that the run reached its [StepLimit] with more to do.
	ErrStepLimit = engine.ErrStepLimit
	// ErrCancelled means that [Thread.Cancel] stopped the run.
	ErrCancelled = engine.ErrCancelled
	// ErrShutdown means that [Graph.Shutdown] refused the run, or stopped it for
	// another process to recover. Cancelling a run's context with this as its
	// cause hands that one run over in the same way.
	ErrShutdown = engine.ErrShutdown
	// ErrLost means that the thread was deleted or taken over during the run,
	// which could save nothing more.
	ErrLost = engine.ErrLost
)

// ErrPaused is what [Interrupt], [Sleep], [Receive] and their like return when the task must wait.
// The node should return at once; the task pauses whatever it returns.
var ErrPaused = engine.ErrPaused

// NodeError is the failure of a task. A run's error holds one for each task that
// failed in its last step; find it with [errors.AsType].
type NodeError struct {
	_ [0]func() // not comparable, so that it can gain any field

	// Node is the node's path, such as "team/writer" inside a subgraph.
	Node string
	// Step is the number of the checkpoint that the step would have saved.
	Step     int
	Attempts int
	// Err is the last attempt's error. That of a panic includes its stack.
	Err error
}

// Error names the node and the cause.
func (e *NodeError) Error() string {
	if e.Attempts > 1 {
		return fmt.Sprintf("node %q failed in step %d after %d attempts: %v", e.Node, e.Step, e.Attempts, e.Err)
	}
	return fmt.Sprintf("node %q failed in step %d: %v", e.Node, e.Step, e.Err)
}

// Unwrap returns the node's own error.
func (e *NodeError) Unwrap() error { return e.Err }

func invalid(format string, args ...any) error {
	return fmt.Errorf("%w: %w", ErrInvalid, fmt.Errorf(format, args...))
}
