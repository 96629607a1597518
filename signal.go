package heddle

import (
	"context"
	"fmt"
	"reflect"
	"time"

	"github.com/heddle/heddle/internal/engine"
	"github.com/heddle/heddle/internal/journal"
	"github.com/heddle/heddle/internal/state"
)

// Receive returns the thread's next signal with a name. If there is none it returns
// [ErrPaused], which the node should return: the call ends with [StatusSleeping] and
// holds nothing. When the signal comes, [Recover] runs the node again from the top.
//
// Each signal goes to one Receive, which returns it again whenever its task runs again.
// One that encoding/json cannot decode as a T is set aside, and shown in [Snapshot].Signals.
func Receive[T any](ctx context.Context, name string) (T, error) {
	_, value, err := receive[T](ctx, engine.Expect{Names: []string{name}})
	return value, err
}

// ReceiveWithin is [Receive] with a deadline, counted from when the task first calls
// it. If no signal was sent by then, ok is false. With a d of zero it never pauses.
func ReceiveWithin[T any](ctx context.Context, name string, d time.Duration) (value T, ok bool, err error) {
	name, value, err = receive[T](ctx, engine.Expect{Names: []string{name}, Timed: true, Timeout: d})
	return value, name != "", err
}

// ReceiveAny is [Receive] for the oldest signal with any of up to 32 names. If their
// types differ, use [JSON] as T.
func ReceiveAny[T any](ctx context.Context, names ...string) (name string, value T, err error) {
	return receive[T](ctx, engine.Expect{Names: names})
}

// ReceiveAnyWithin is [ReceiveAny] with a deadline, as for [ReceiveWithin]. If no signal was sent by then, name is empty.
func ReceiveAnyWithin[T any](ctx context.Context, d time.Duration, names ...string) (name string, value T, err error) {
	return receive[T](ctx, engine.Expect{Names: names, Timed: true, Timeout: d})
}

func receive[T any](ctx context.Context, e engine.Expect) (name string, value T, err error) {
	e.Value, err = state.CodecFor(reflect.TypeFor[T]())
	if err != nil {
		return "", value, Permanent(fmt.Errorf("the signal %q cannot be read: %w", e.Names, err))
	}
	got, err := engine.Receive(ctx, e)
	return got.Name, as[T](got.Value), err
}

// Signal sends the thread a value for [Receive], of up to 1 MiB of JSON, and returns
// once that is stored. It never disturbs a run. The signal waits, in order, until a
// node asks for its name; if one does already, the thread becomes due for [Recover].
//
// Its only option is [RequestKey], which makes it safe to send again: the thread drops any
// later signal with the same name and key, for as long as it exists.
//
// It makes the thread if that has had no run yet. It returns [ErrBacklog] if 1,000
// signals, or 16 MiB of them, wait already.
func (t *Thread[S]) Signal(ctx context.Context, name string, value any, opts ...RunOption) error {
	data, err := state.Marshal(value)
	if err != nil {
		return invalid("the signal is not JSON: %w", err)
	}
	o, err := engine.ApplyRunOptions(opts)
	if err != nil {
		return err
	}
	key, err := o.SignalKey()
	if err != nil {
		return err
	}
	_, err = t.runtime.Signal(ctx, t.ID(), journal.Letter{Name: name, Value: data, Key: key}, true)
	return err
}

// Wait is a signal or a child thread for which a task has paused.
type Wait struct {
	// Node is the path of the node that waits.
	Node string `json:"node"`
	// Either Signal has a name, or Child a thread's id.
	Signal   string    `json:"signal,omitempty"`
	Child    string    `json:"child,omitempty"`
	Deadline time.Time `json:"deadline,omitzero"`
}

// Signal is one that has reached a node.
type Signal struct {
	Name  string    `json:"name"`
	Value JSON      `json:"value"`
	Key   string    `json:"key,omitempty"`
	Sent  time.Time `json:"sent"`
	// Node is the path of the node that asked for it.
	Node string `json:"node"`
	// Problem is set if the signal did not fit the node's type, and so was set aside.
	Problem string `json:"problem,omitempty"`
}

func waitsOf(progress *journal.Progress) (waits []Wait) {
	for _, w := range progress.Waits() {
		waits = append(waits, Wait{Node: w.Node, Signal: w.Signal, Child: w.Child, Deadline: timeOf(w.Deadline)})
	}
	return waits
}

func signalsOf(progress *journal.Progress) (signals []Signal) {
	for _, d := range progress.Signals {
		l := d.Letter
		signals = append(signals, Signal{Name: l.Name, Value: l.Value, Key: l.Key, Sent: timeOf(l.Sent), Node: d.Node, Problem: d.Problem})
	}
	return signals
}
