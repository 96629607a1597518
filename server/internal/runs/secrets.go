package runs

import (
	"context"
	"maps"
	"slices"
	"time"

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
	secrets := run.Secrets
	if secrets == nil {
		s.mu.Lock()
		secrets = s.secrets[run.ID].Secrets
		s.mu.Unlock()
	}
	return context.WithValue(context.Background(), secretsKey{}, secrets)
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
		run, err := s.DB.RunHead(ctx, id)
		if err == nil && (run == nil && time.Since(held[id].since) > time.Minute || run != nil && run.Ended()) {
			s.forgetSecrets(id)
		}
		return err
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
