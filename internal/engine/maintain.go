package engine

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/heddle/heddle/checkpoint"
	"github.com/heddle/heddle/crypt"
	"github.com/heddle/heddle/internal/journal"
	"github.com/heddle/heddle/internal/vault"
	"github.com/heddle/heddle/store"
)

// Skips collects the failures that concern one thread or item, so that work on
// many goes on past them.
type Skips struct {
	first []error
	count int
}

// Add keeps such a failure. It returns any other, which should end the work.
func (s *Skips) Add(err error) error {
	own := []error{journal.ErrDamaged, store.ErrDamaged, crypt.ErrKey, ErrBusy, ErrExists, ErrInvalid, checkpoint.ErrNotFound}
	if !slices.ContainsFunc(own, func(kind error) bool { return errors.Is(err, kind) }) {
		return err
	}
	s.keep(err)
	return nil
}

func (s *Skips) keep(err error) {
	const mostKept = 20
	s.count++
	if s.count <= mostKept {
		s.first = append(s.first, err)
	}
}

// With returns the failures together with the error that ended the work, if there are any.
func (s *Skips) With(fatal error) error {
	var more error
	if s.count > len(s.first) {
		more = fmt.Errorf("and %d more were skipped", s.count-len(s.first))
	}
	return errors.Join(fatal, errors.Join(s.first...), more)
}

// Prune drops old checkpoints from a thread at rest, in one commit. If there are
// any it first asks approve, which may save them or call the commit off.
func (rt *Runtime) Prune(ctx context.Context, thread string, keep journal.Keep, approve func() (bool, error)) (p journal.Pruning, err error) {
	err = rt.changeAtRest(ctx, thread, func(row checkpoint.Thread) error {
		log := rt.Log(thread)
		p, err = log.Prune(ctx, keep)
		if err != nil || len(p.Drop) == 0 {
			return err
		}
		if ok, err := approve(); !ok || err != nil {
			return err
		}
		return log.Commit(ctx, checkpoint.Commit{If: row.Rev, Next: journal.NewRev(), Seq: row.Seq, Drop: p.Drop, Put: p.Put})
	})
	return p, err
}

// Rekey seals the records of a thread at rest anew.
func (rt *Runtime) Rekey(ctx context.Context, thread string) error {
	row, err := rt.AtRest(ctx, thread)
	if err == nil {
		err = rt.Log(thread).Reseal(ctx, row)
	}
	if errors.Is(err, checkpoint.ErrConflict) {
		return busy(thread)
	}
	return err
}

// Verify checks a thread's records and blobs.
func (rt *Runtime) Verify(ctx context.Context, thread string) (found journal.Findings, err error) {
	err = rt.readUnchanged(ctx, thread, func(row checkpoint.Thread) error {
		var blobs []vault.Ref
		seen := map[vault.Ref]bool{}
		found, err = rt.Log(thread).Verify(ctx, row, func(body []byte) {
			for _, ref := range vault.Mentions(body) {
				if !seen[ref] {
					seen[ref] = true
					blobs = append(blobs, ref)
				}
			}
		})
		if err != nil {
			return err
		}
		damage, err := rt.verifyBlobs(ctx, thread, blobs)
		found.Damage = append(found.Damage, damage...)
		return err
	})
	return found, err
}

func (rt *Runtime) verifyBlobs(ctx context.Context, thread string, mentioned []vault.Ref) (damage []error, _ error) {
	if rt.Store == nil && len(mentioned) > 0 {
		return nil, invalid("thread %q has blobs: %w", thread, vault.ErrNoStore)
	}
	sound := map[string]bool{}
	for piece, err := range rt.Vault().Pieces(ctx, thread) {
		switch {
		case errors.Is(err, journal.ErrDamaged):
			damage = append(damage, err)
		case err != nil:
			return nil, err
		default:
			sound[piece.Key] = true
		}
	}
	for _, ref := range mentioned {
		if slices.ContainsFunc(ref.Keys(), func(key string) bool { return !sound[key] }) {
			damage = append(damage, fmt.Errorf("%w %q: blob %s is missing, whole or in part", journal.ErrDamaged, thread, ref.ID))
		}
	}
	return damage, nil
}
