package engine

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/heddle/heddle/internal/state"
)

// Effect is a side effect for Once.
type Effect struct {
	Name string
	// PerThread makes Name the key on all branches of the thread.
	PerThread bool
	Result    *state.Codec
	Do        func(ctx context.Context, key string) (any, error)
}

// Once returns an effect's recorded result, or performs and records it.
func Once(ctx context.Context, e Effect) (any, error) {
	a, id, err := nextID(ctx, "Once", e.Name)
	if err != nil {
		return nil, err
	}
	l := a.task.level
	r := a.task.level.run
	var recorded []byte
	key := a.task.key(id)
	var shared *threadEffect
	if e.PerThread {
		shared, err = r.lockEffect(ctx, e.Name)
		if err != nil {
			return nil, err
		}
		defer shared.unlock()
		key = digest(r.log.Thread, e.Name)
		recorded = shared.value
	} else {
		recorded = l.memo(id)
	}
	if r.shield != nil {
		return r.shield.effect(ctx, a, id, e, recorded)
	}
	if recorded != nil {
		return a.recordedResult(e.Name, e.Result, recorded)
	}
	item, err := a.perform(ctx, e, id, key)
	if err != nil {
		return nil, err
	}
	if e.PerThread {
		shared.value = item.JSON
		r.writer.AddEffect(e.Name, item.JSON)
	} else if err := a.rememberValue(id, item.JSON); err != nil {
		return nil, err
	}
	err = r.commit(ctx)
	return item.Value, err
}

func (a *attempt) recordedResult(name string, codec *state.Codec, recorded []byte) (any, error) {
	value, err := codec.Decode(recorded)
	if err != nil {
		return nil, a.fail(fmt.Errorf("%w: the recorded result of %q: %w; keep its type, or use json.RawMessage", state.ErrMismatch, name, err))
	}
	return value, nil
}

func (a *attempt) encodeResult(codec *state.Codec, item *state.Item) error {
	r := a.task.level.run
	if err := codec.EncodeItem(item, r.encoding.strict); err != nil {
		return err
	}
	return r.checkSize("it takes", len(item.JSON))
}

// perform calls an effect's function, and encodes its result.
func (a *attempt) perform(ctx context.Context, e Effect, id, key string) (item state.Item, err error) {
	r := a.task.level.run
	a.mu.Lock()
	paused := a.pausedFor != notPaused
	again := slices.Contains(a.failedEffects, e.Name)
	a.mu.Unlock()
	if paused {
		return item, Permanent(ErrPaused)
	}
	// A later attempt could not tell such a retry from the next effect of that name, and would repeat one of them.
	if again && !e.PerThread {
		return item, a.fail(fmt.Errorf("the effect %q is started again after it failed; retry inside its function or with heddle.Attempts, and give different effects different names", e.Name))
	}
	// The key derives from the checkpoint's id, so the checkpoint must be committed for the key to be the same after a crash.
	// The commit also proves the lease, which a frozen process may have lost without hearing of it.
	if err := r.commit(ctx); err != nil {
		return item, err
	}
	if err := ctx.Err(); err != nil {
		return item, err
	}
	a.draft.WithoutWrites(func() { item.Value, err = e.Do(Within(ctx, id), key) })
	if err != nil {
		a.noteUnfinishedEffect(id, err)
		a.mu.Lock()
		defer a.mu.Unlock()
		a.failedEffects = append(a.failedEffects, e.Name)
		return item, err
	}
	if err := a.encodeResult(e.Result, &item); err != nil {
		return item, a.fail(fmt.Errorf("the effect %q has happened, but its result cannot be stored: %w", e.Name, err))
	}
	return item, nil
}

// failedEffectMemo is the id of the memo with the text of an effect's last error, and
// pausedEffectMemo that of the one which says that it has paused. Only a replay reads them.
func failedEffectMemo(id string) string { return digest(id, "failed") }
func pausedEffectMemo(id string) string { return digest(id, "paused") }

// noteUnfinishedEffect lets a replay tell an effect that had no result from one that is new.
func (a *attempt) noteUnfinishedEffect(id string, failure error) {
	l := a.task.level
	if l.run.log.Saver == nil {
		return
	}
	memo := failedEffectMemo(id)
	value := quote(errorText(safeError(failure)))
	if errors.Is(safeError(failure), ErrPaused) {
		memo = pausedEffectMemo(id)
		value = "true"
	}
	if string(l.memo(memo)) != value {
		_ = a.rememberValue(memo, []byte(value)) // it fails only if the task has ended without this effect
	}
}

// threadEffect is an effect that counts for the whole thread. Tasks that reach it together take turns, so that one performs it.
type threadEffect struct {
	turn  chan struct{}
	value []byte
}

func (e *threadEffect) unlock() { <-e.turn }

func (r *run) lockEffect(ctx context.Context, name string) (*threadEffect, error) {
	known, _ := r.effects.LoadOrStore(name, &threadEffect{turn: make(chan struct{}, 1)})
	e := known.(*threadEffect)
	select {
	case e.turn <- struct{}{}:
	case <-ctx.Done():
		return nil, ctx.Err()
	}
	if e.value == nil && r.log.Saver != nil {
		var err error
		e.value, err = r.log.Effect(ctx, name)
		if err != nil {
			e.unlock()
			return nil, r.cancelIfReadFailed(ctx, err)
		}
	}
	return e, nil
}
