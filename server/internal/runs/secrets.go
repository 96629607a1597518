package runs

import (
	"context"
	"maps"
	"slices"
	"time"

	"github.com/heddle/heddle/internal/engine"
	"github.com/heddle/heddle/server/internal/tables"
	"github.com/heddle/heddle/server/internal/wire"
)

type secretsKey struct{}

// heldSecrets are credentials in memory.
type heldSecrets struct {
	wire.Secrets
	since time.Time
}

// SecretsOf returns the credentials of the run that ctx belongs to.
func SecretsOf(ctx context.Context) wire.Secrets {
	secrets, _ := ctx.Value(secretsKey{}).(wire.Secrets)
	return secrets
}

// withSecrets returns the context of a run's nodes.
func (s *Scheduler) withSecrets(run *tables.Run) context.Context {
	return context.WithValue(context.Background(), secretsKey{}, s.secretsOf(run))
}

// keepSecrets keeps credentials in memory, if they cannot be stored.
func (s *Scheduler) keepSecrets(orders ...*Order) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, o := range orders {
		if o.Secrets != nil && !s.DB.Encrypted() {
			s.secrets[o.ID] = heldSecrets{o.Secrets, time.Now()}
		}
	}
}

func (s *Scheduler) forgetSecrets(run string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	delete(s.secrets, run)
}

// forgetOldSecrets drops the credentials of runs that have ended elsewhere, or were never stored.
func (s *Scheduler) forgetOldSecrets(ctx context.Context) error {
	s.mu.Lock()
	held := maps.Clone(s.secrets)
	s.mu.Unlock()
	return inParallel(slices.Collect(maps.Keys(held)), func(id string) error {
		run, err := s.DB.RunOutline(ctx, id)
		if err != nil {
			return err
		}
		// A run has no row while it is being accepted, so give it a minute.
		neverStored := run == nil && time.Since(held[id].since) > time.Minute
		ended := run != nil && run.Ended()
		if neverStored || ended {
			s.forgetSecrets(id)
		}
		return nil
	})
}

// HideSecrets is middleware that keeps the caller's credentials out of a node's
// error, which is stored, streamed and logged.
func HideSecrets(ctx context.Context, next func(context.Context) error) error {
	err := next(ctx)
	if secrets := SecretsOf(ctx); err != nil && secrets != nil {
		if text := secrets.Hide(err.Error()); text != err.Error() {
			return censored{err, text}
		}
	}
	return err
}

type censored struct {
	cause error
	text  string
}

func (e censored) Error() string { return e.text }
func (e censored) Unwrap() error { return e.cause }

// checkSecrets refuses credentials that could reach no worker.
func (s *Scheduler) checkSecrets(o *Order) error {
	if o.Secrets == nil || s.cfg.Workers > 0 || s.DB.Encrypted() {
		return nil
	}
	return wire.Invalid("%.80q looks like a credential, and this replica only enqueues runs; give the server a cipher, so that it can store one for the worker",
		slices.Min(slices.Collect(maps.Keys(o.Secrets))))
}

// secretsOf returns a run's credentials, if they are stored or held here.
func (s *Scheduler) secretsOf(run *tables.Run) wire.Secrets {
	if run.Secrets != nil {
		return run.Secrets
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.secrets[run.ID].Secrets
}

// inheritSecrets gives a child's run the credentials of its parent's run, if that still has them.
func (s *Scheduler) inheritSecrets(ctx context.Context, o *Order) error {
	parent, err := s.DB.Run(ctx, o.Metadata.Text(engine.ParentRunKey))
	if err != nil || parent == nil || parent.Owner != o.Owner {
		return err
	}
	o.Secrets = s.secretsOf(parent)
	s.keepSecrets(o)
	return nil
}
