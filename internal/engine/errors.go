package engine

import (
	"errors"
	"fmt"
	"runtime/debug"
	"time"

	"github.com/heddle/heddle/internal/journal"
)

// The root package documents these.
var (
	ErrBusy          = errors.New("the thread is busy")
	ErrLost          = errors.New("the run lost its thread")
	ErrCancelled     = errors.New("the run was cancelled")
	ErrShutdown      = errors.New("the graph is shutting down")
	ErrConflict      = errors.New("conflicting writes")
	ErrStepLimit     = errors.New("step limit reached")
	ErrUnknownNode   = errors.New("unknown node")
	ErrInvalid       = errors.New("invalid request")
	ErrAnswer        = errors.New("answer refused")
	ErrAmbiguous     = errors.New("ambiguous request")
	ErrPruned        = errors.New("the history was pruned")
	ErrExists        = errors.New("the thread already exists")
	ErrPaused        = errors.New("the task is paused; return this error")
	ErrGoexit        = errors.New("a node ended its goroutine with runtime.Goexit")
	errNoSaver       = errors.New("this needs a Saver; set one in heddle.Config")
	errNoMailbox     = errors.New("this needs a Saver that is a checkpoint.Mailbox, as all of Heddle's are; one that wraps another must pass Post on")
	errInsideTx      = errors.New("the function of OnceInTx cannot pause, or record other effects; do that before or after it")
	errOutsideNode   = errors.New("this works only with the context of a running node")
	errInsideUpdate  = errors.New("a route cannot pause or record effects while it runs for an update")
	errTaskHasEnded  = errors.New("the task has ended; wait for its goroutines before the node returns")
	errNeedsTheGraph = errors.New("this needs the graph's code; use the compiled graph's Thread")
)

func invalid(format string, args ...any) error {
	return fmt.Errorf("%w: %w", ErrInvalid, fmt.Errorf(format, args...))
}

// Failures is the error of a step: one error for each task that failed,
// those inside subgraphs included.
type Failures []error

// mostShown keeps the message of a wide fan-out readable.
const mostShown = 5

func (f Failures) Error() string {
	text := errors.Join(f[:min(len(f), mostShown)]...).Error()
	if len(f) > mostShown {
		text += fmt.Sprintf("\nand %d more tasks failed", len(f)-mostShown)
	}
	return text
}

func (f Failures) Unwrap() []error { return f }

// panicError is a panic in a user's function.
type panicError struct {
	value any
	stack []byte
}

func (e *panicError) Error() string { return fmt.Sprintf("panic: %v\n\n%s", e.value, e.stack) }

func (e *panicError) Unwrap() error {
	err, _ := e.value.(error)
	return err
}

type permanentError struct{ error }

func (e permanentError) Unwrap() error   { return e.error }
func (e permanentError) Permanent() bool { return true }

// Permanent marks an error as not worth another attempt.
func Permanent(err error) error {
	if err == nil {
		return nil
	}
	return permanentError{err}
}

type delayedError struct {
	error
	delay time.Duration
}

func (e delayedError) Unwrap() error             { return e.error }
func (e delayedError) RetryAfter() time.Duration { return e.delay }

// RetryAfter gives an error its own delay before the next attempt.
func RetryAfter(err error, delay time.Duration) error {
	if err == nil {
		return nil
	}
	return delayedError{err, delay}
}

// maxErrorBytes bounds the stored text of an error.
const maxErrorBytes = 8 << 10

func errorText(err error) string {
	text := err.Error()
	if text == "" {
		return "error with no message"
	}
	if len(text) > maxErrorBytes {
		return text[:maxErrorBytes] + "…"
	}
	return text
}

func busy(thread string) error {
	return fmt.Errorf("%w: another run has thread %q; wait for it, or cancel it", ErrBusy, thread)
}

func lost(thread string) error {
	return fmt.Errorf("%w: %q was deleted, or taken over after this run's lease ran out", ErrLost, thread)
}

// recoverInto turns a panic into an error. It must be deferred.
func recoverInto(err *error) {
	if p := recover(); p != nil {
		*err = &panicError{p, debug.Stack()}
	}
}

// safeError replaces an error whose methods panic, as those of a nil pointer do.
// It calls each method that the engine will call later, where nothing would catch the panic.
func safeError(err error) (safe error) {
	if err == nil {
		return nil
	}
	defer func() {
		if p := recover(); p != nil {
			safe = Permanent(fmt.Errorf("it returned a %T that panics (%v); return a plain nil for success", err, p))
		}
	}()
	_ = err.Error()
	_ = journal.IsPermanent(err)
	_ = retryAfter(err)
	return err
}
