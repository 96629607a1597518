package engine

import (
	"context"
	"errors"
	"fmt"
	"strconv"
	"time"

	"github.com/heddle/heddle/checkpoint"
	"github.com/heddle/heddle/internal/journal"
	"github.com/heddle/heddle/internal/state"
)

const (
	// MaxSignalBytes bounds a signal's JSON.
	MaxSignalBytes = 1 << 20
	// maxSignalNames bounds the names of one Receive, each of which costs a read.
	maxSignalNames = 32
)

// Signal posts a signal, and reports whether its key had been seen. With create it makes a thread that is missing.
func (rt *Runtime) Signal(ctx context.Context, thread string, signal journal.Letter, create bool) (repeat bool, _ error) {
	if err := checkSignal(&signal); err != nil {
		return false, invalid("%w", err)
	}
	repeat, err := rt.post(ctx, thread, signal)
	if !create || !errors.Is(err, checkpoint.ErrNotFound) {
		return repeat, err
	}
	// The mark lets a first run that is starting at this moment take the thread all the same.
	blank := checkpoint.Commit{Next: journal.NewRev().Marked(), Status: &checkpoint.Status{Graph: rt.graphName(), Phase: PhaseIdle}}
	if err := rt.create(ctx, thread, blank); err != nil && !errors.Is(err, ErrExists) {
		return false, err
	}
	return rt.post(ctx, thread, signal)
}

func checkSignal(signal *journal.Letter) error {
	if size := len(signal.Value); size > MaxSignalBytes {
		return fmt.Errorf("the signal's value has %d bytes, and the limit is %d; send a heddle.Blob", size, MaxSignalBytes)
	}
	if signal.Key != "" {
		if err := CheckID("signal's key", signal.Key, checkpoint.MaxIDBytes); err != nil {
			return err
		}
	}
	return CheckID("signal's name", signal.Name, checkpoint.MaxIDBytes)
}

func (rt *Runtime) graphName() string {
	if rt.Graph == nil {
		return ""
	}
	return rt.Graph.Name
}

// post adds a letter to a thread's mailbox.
func (rt *Runtime) post(ctx context.Context, thread string, letter journal.Letter) (repeat bool, _ error) {
	if err := errors.Join(rt.checkMailbox(), checkThreadID(thread), blockOtherThread(ctx)); err != nil {
		return false, err
	}
	// Senders compete for the next number, so those of one process take turns.
	done, err := rt.senders.Take(ctx, thread)
	if err != nil {
		return false, err
	}
	defer done()
	var wake []string
	if !letter.IsInput() {
		wake = wakeLabels(journal.Wait{Signal: letter.Name})
	}
	letter.Sent = time.Now().UnixMicro()
	posted, err := rt.Log(thread).Post(ctx, rt.Mailbox, letter, wake)
	if posted.Woke {
		rt.wake(rt.graphName(), thread)
	}
	return posted.Repeat, err
}

func (rt *Runtime) checkMailbox() error {
	switch {
	case rt.Saver == nil:
		return errNoSaver
	case rt.Mailbox == nil:
		return errNoMailbox
	}
	return nil
}

// Expect is what Receive waits for.
type Expect struct {
	Names []string
	Value *state.Codec
	// Timed ends the wait once Timeout has passed.
	Timed   bool
	Timeout time.Duration
}

// Received is a signal. It has no name if the wait ended without one.
type Received struct {
	Name  string
	Value any
}

// Receive returns the oldest signal that has one of some names, or pauses the task until there is one.
func Receive(ctx context.Context, e Expect) (Received, error) {
	if len(e.Names) == 0 || len(e.Names) > maxSignalNames {
		return Received{}, Permanent(invalid("Receive has %d names; give from 1 to %d", len(e.Names), maxSignalNames))
	}
	a, id, err := nextID(ctx, "Receive", e.Names[0])
	if err != nil {
		return Received{}, err
	}
	rc := receiver{Expect: e, attempt: a, level: a.task.level, id: id}
	if err := rc.check(); err != nil {
		return Received{}, a.fail(fmt.Errorf("Receive: %w", err))
	}
	if got, known, err := rc.recall(); known || err != nil {
		return got, err
	}
	if rc.level.run.shield != nil { // it takes nothing from the mailbox
		return Received{}, rc.pause(0)
	}
	deadline, err := rc.deadline()
	if err != nil {
		return Received{}, err
	}
	// A signal that comes after the deadline is left for a later Receive, however late the task runs again.
	timedOut := e.Timed && (e.Timeout <= 0 || time.Now().UnixMicro() >= deadline)
	var sentBy int64
	if timedOut && e.Timeout > 0 {
		sentBy = deadline
	}
	got, err := rc.take(ctx, sentBy)
	switch {
	case err != nil || got.Name != "":
		return got, err
	case timedOut:
		return Received{}, rc.attempt.rememberValue(rc.memoOf(""), []byte("null"))
	}
	return Received{}, rc.pause(deadline)
}

// receiver is one call of Receive.
type receiver struct {
	Expect
	attempt *attempt
	level   *level
	id      string
}

// pause stops the task until a signal comes, or a deadline that is not 0.
func (rc *receiver) pause(deadline int64) error {
	stopped := stop{reason: journal.Sleeping, wake: deadline}
	for _, name := range rc.Names {
		stopped.waits = append(stopped.waits, journal.Wait{Node: rc.attempt.task.path(), Signal: name, Deadline: deadline})
	}
	return rc.attempt.pause(stopped)
}

// memoOf returns the id under which the call remembers a signal with a name or, without one, that none came.
func (rc *receiver) memoOf(name string) string { return digest(rc.id, name) }

func (rc *receiver) check() error {
	for _, name := range rc.Names {
		if err := CheckID("signal's name", name, checkpoint.MaxIDBytes); err != nil {
			return err
		}
	}
	return rc.level.run.runtime.checkMailbox()
}

// recall returns what the call returned when the task ran before.
func (rc *receiver) recall() (_ Received, known bool, _ error) {
	for _, name := range rc.Names {
		data := rc.level.memo(rc.memoOf(name))
		if data == nil {
			continue
		}
		value, err := rc.Value.Decode(data)
		if err != nil {
			return Received{}, true, rc.attempt.fail(fmt.Errorf("%w: the signal %q that the task has received: %w; keep its type, or use json.RawMessage", state.ErrMismatch, name, err))
		}
		return Received{name, value}, true, nil
	}
	return Received{}, rc.level.memo(rc.memoOf("")) != nil, nil
}

// deadline returns when the wait ends in Unix microseconds, or 0 for never.
func (rc *receiver) deadline() (int64, error) {
	if !rc.Timed {
		return 0, nil
	}
	if deadline, known := rc.level.memoTime(rc.id); known {
		return deadline, nil
	}
	deadline := time.Now().Add(rc.Timeout).UnixMicro()
	return deadline, rc.attempt.rememberValue(rc.id, strconv.AppendInt(nil, deadline, 10))
}

// take delivers the oldest signal that fits, unless it was sent after a time that is not 0. It sets aside those before it.
func (rc *receiver) take(ctx context.Context, sentBy int64) (Received, error) {
	r := rc.level.run
	done, err := r.inbox.turns.Take(ctx, "")
	if err != nil {
		return Received{}, err
	}
	defer done()
	for {
		letter, err := r.oldestLetter(ctx, rc.Names)
		if letter == nil || sentBy != 0 && letter.Sent > sentBy {
			return Received{}, r.cancelIfReadFailed(ctx, err)
		}
		delivery := journal.Delivery{Letter: *letter, Node: rc.attempt.task.path()}
		value, unfit := rc.Value.Decode(letter.Value)
		if unfit == nil {
			delivery.Memo = rc.memoOf(letter.Name)
		} else {
			delivery.Problem = errorText(unfit)
			r.runtime.Logger.Warn("heddle: a signal does not fit its type, and was set aside", "thread", r.log.Thread, "node", delivery.Node, "signal", letter.Name)
		}
		if err := rc.attempt.remember(rc.level, &journal.Note{Deliveries: []journal.Delivery{delivery}}); err != nil {
			return Received{}, err
		}
		r.inbox.noteTaken(letter)
		if unfit == nil {
			return Received{letter.Name, value}, nil
		}
	}
}
