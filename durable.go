package heddle

import (
	"context"
	"database/sql"
	"fmt"
	"reflect"
	"time"

	"github.com/heddle/heddle/internal/engine"
	"github.com/heddle/heddle/internal/schema"
	"github.com/heddle/heddle/internal/state"
)

// Interrupt asks a person a question. If there is no answer yet it returns
// [ErrPaused], which the node should return: the task's writes are discarded, the
// run pauses, and the process may exit. After [Thread.Resume] the node runs again
// from the top, and Interrupt returns the answer. One that does not fit T is refused.
//
// The question is any value that JSON can hold. The name tells it from the
// task's other questions; those with one name are told apart by their order. If
// the question has a method AnswerSchema() [JSON], that replaces T's JSON Schema.
// To say who may answer, pass it through [Answerers.Ask].
func Interrupt[T any](ctx context.Context, name string, question any) (T, error) {
	return interrupt[T](ctx, engine.Ask{Name: name, Question: question})
}

// InterruptWithin is [Interrupt] with a deadline, counted from when the question
// is first asked. After it an answer is refused, and [Recover] goes on with fallback.
func InterruptWithin[T any](ctx context.Context, name string, question any, d time.Duration, fallback T) (T, error) {
	return interrupt[T](ctx, engine.Ask{Name: name, Question: question, Timed: true, Timeout: d, Default: fallback})
}

func interrupt[T any](ctx context.Context, ask engine.Ask) (answer T, err error) {
	ask.Answer, err = state.CodecFor(reflect.TypeFor[T]())
	if err != nil {
		return answer, Permanent(fmt.Errorf("the answer to %q cannot be stored: %w", ask.Name, err))
	}
	if err := unwrapQuestion(&ask); err != nil {
		return answer, Permanent(err)
	}
	ask.Schema = schema.For(reflect.TypeFor[T]())
	if q, ok := ask.Question.(interface{ AnswerSchema() JSON }); ok {
		ask.Schema = q.AnswerSchema()
	}
	value, err := engine.Interrupt(ctx, ask)
	return as[T](value), err
}

// Once performs a side effect and saves its result before returning. When the
// task runs again, after a retry, a pause or a crash, it returns that result
// instead. An error is not saved, so the effect is then tried again.
//
// Only a crash between the effect and its record repeats it. fn gets a key that
// is the same even then: pass it to a service that takes idempotency keys.
// A fork or an update makes new tasks, whose Once runs anew, and a rollback drops
// the record, so that the same request acts again. For money use [OncePerThread].
//
// The name tells it from the task's other effects; those with one name are told
// apart by their order, so a name whose effect has failed cannot be used again in
// that attempt. fn must not write to the state.
func Once[T any](ctx context.Context, name string, fn func(ctx context.Context, key string) (T, error)) (T, error) {
	return once(ctx, name, false, fn)
}

// OncePerThread is [Once] under a name of the caller's, such as "charge:"+order,
// of up to 255 bytes. It happens once in the thread, across all tasks, runs and
// branches, and a rollback keeps its record.
func OncePerThread[T any](ctx context.Context, name string, fn func(ctx context.Context, key string) (T, error)) (T, error) {
	return once(ctx, name, true, fn)
}

func once[T any](ctx context.Context, name string, perThread bool, fn func(context.Context, string) (T, error)) (result T, err error) {
	codec, err := state.CodecFor(reflect.TypeFor[T]())
	if err != nil {
		return result, Permanent(fmt.Errorf("the result of %q cannot be stored: %w", name, err))
	}
	value, err := engine.Once(ctx, engine.Effect{
		Name:      name,
		PerThread: perThread,
		Result:    codec,
		Do:        func(ctx context.Context, key string) (any, error) { return fn(ctx, key) },
	})
	return as[T](value), err
}

// OnceInTx is [Once] for an effect on the database that holds the thread, which must be
// SQLite or Postgres. What fn writes through tx commits together with the record of its
// result, or not at all. So not even a crash, or a process that has lost its lease, repeats it.
//
// fn must not end tx, nor reach that database in any other way, as through the Store. It has
// half of [Config].Lease, during which the run commits nothing else and, on SQLite, nobody
// does. It is called again if the database was away, so give it no other effects. Its
// record goes with a rollback as that of Once does, and its rows stay.
func OnceInTx[T any](ctx context.Context, name string, fn func(ctx context.Context, tx *sql.Tx) (T, error)) (result T, err error) {
	codec, err := state.CodecFor(reflect.TypeFor[T]())
	if err != nil {
		return result, Permanent(fmt.Errorf("the result of %q cannot be stored: %w", name, err))
	}
	value, err := engine.OnceInTx(ctx, engine.TxEffect{
		Name:   name,
		Result: codec,
		Do:     func(ctx context.Context, tx *sql.Tx) (any, error) { return fn(ctx, tx) },
	})
	return as[T](value), err
}

// Sleep returns once d has passed since the task first called it, across
// restarts. Up to 2 seconds it waits in place. Otherwise it returns [ErrPaused]
// like [Interrupt]: the call ends with [StatusSleeping] and holds nothing, and
// [Recover] runs the node again when the time has come.
func Sleep(ctx context.Context, name string, d time.Duration) error {
	return engine.Sleep(ctx, name, d)
}
