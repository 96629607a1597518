package runs

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"net/http"
	"time"

	"github.com/google/uuid"

	"github.com/heddle/heddle/checkpoint"
	"github.com/heddle/heddle/internal/engine"
	"github.com/heddle/heddle/server/internal/tables"
	"github.com/heddle/heddle/server/internal/wire"
)

// graceOfKeyed is how long the thread of a stateless run with a key stays, and so the key.
const graceOfKeyed = 24 * time.Hour

// Key makes a request safe to repeat. Its run's id derives from it, so the database refuses a second run.
type Key struct {
	// id is empty for a request without a key.
	id, digest string
}

// KeyOf returns an owner's idempotency key, for a request that is described by some JSON values.
func KeyOf(owner, key string, request ...any) (Key, error) {
	if key == "" {
		return Key{}, nil
	}
	if err := engine.CheckID("idempotency key", key, checkpoint.MaxIDBytes); err != nil {
		return Key{}, wire.Invalid("%v", err)
	}
	text, err := engine.Canonical(request)
	return Key{id: derivedID(owner, key), digest: fmt.Sprintf("%x", sha256.Sum256([]byte(text)))}, err
}

// Nth returns the key of one run of a batch. The first has the batch's own.
func (k Key) Nth(i int) Key {
	if k.id != "" && i > 0 {
		k.id = derivedID("", k.id, i)
	}
	return k
}

func derivedID(parts ...any) string {
	return uuid.NewSHA1(uuid.Nil, fmt.Appendf(nil, "%#v", parts)).String()
}

// Repeated returns the run that a key has made, or nil. It refuses a key that was used for another request.
func (s *Scheduler) Repeated(ctx context.Context, key Key) (*tables.Run, error) {
	if key.id == "" {
		return nil, nil
	}
	run, err := s.DB.Run(ctx, key.id)
	if err == nil && run != nil && run.Digest != key.digest {
		return nil, wire.Invalid("this Idempotency-Key was used for another request; give each request its own")
	}
	return run, err
}

// checkKeyUnused refuses a key whose run has been deleted or rolled back, if its thread still knows it.
func (s *Scheduler) checkKeyUnused(ctx context.Context, o *Order, key Key) error {
	if key.id == "" {
		return nil
	}
	rt := s.Runtime("")
	var used bool
	if o.stateless {
		_, err := rt.Row(ctx, o.Thread)
		if err != nil && !errors.Is(err, checkpoint.ErrNotFound) {
			return err
		}
		used = err == nil
	} else if o.thread != nil {
		seq, err := rt.Log(o.Thread).Request(ctx, o.ID)
		if err != nil {
			return err
		}
		used = seq != 0
	}
	if used {
		return wire.Refuse(http.StatusConflict, "the run of this Idempotency-Key has been removed; use a new key for another")
	}
	return nil
}

// Once returns the run that a key has made already. If there is none, it calls accept and returns no run.
func (s *Scheduler) Once(ctx context.Context, key Key, accept func() error) (repeated *tables.Run, _ error) {
	if key.id == "" {
		return nil, accept()
	}
	done, err := s.keys.Take(ctx, key.id)
	if err != nil {
		return nil, err
	}
	defer done()
	if run, err := s.Repeated(ctx, key); run != nil || err != nil {
		return run, err
	}
	refusal := accept()
	if refusal == nil {
		return nil, nil
	}
	// The refusal may be because another replica has just stored the same run.
	if run, err := s.Repeated(ctx, key); run != nil || err != nil {
		return run, err
	}
	return nil, refusal
}
