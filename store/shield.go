package store

import (
	"context"
	"time"

	"github.com/heddle/heddle/internal/storeshield"
)

// backendFor returns the back end, behind a shield if ctx is that of a replayed task.
// The context decides, so that a Store which a node has from elsewhere is shielded too.
func (s *Store) backendFor(ctx context.Context) Backend {
	if shield := storeshield.Of(ctx); shield != nil {
		return shielded{s.backend, shield}
	}
	return s.backend
}

// shielded reads a back end and never changes it. Get finds what was written meanwhile, and Scan does not.
type shielded struct {
	backend Backend
	shield  *storeshield.Shield
}

// Get implements Backend.
func (b shielded) Get(ctx context.Context, path string, d Detail) (Row, error) {
	if written, ok := b.shield.Written.Load(path); ok {
		row := written.(Row)
		if row.Rev == (Rev{}) {
			return Row{}, ErrNotFound
		}
		return row, nil
	}
	row, err := b.backend.Get(ctx, path, d)
	if !isReserved(path) {
		b.shield.Read(row.Updated)
	}
	return row, err
}

// Scan implements Backend.
func (b shielded) Scan(ctx context.Context, s Span, d Detail, limit int) ([]Row, string, error) {
	rows, next, err := b.backend.Scan(ctx, s, d, limit)
	var newest time.Time
	for _, row := range rows {
		if row.Updated.After(newest) {
			newest = row.Updated
		}
	}
	b.shield.Read(newest)
	return rows, next, err
}

// Write implements Backend.
func (b shielded) Write(_ context.Context, w Write) error {
	b.shield.Written.Store(w.Path, w.Row)
	return nil
}

// Touch implements Backend.
func (shielded) Touch(context.Context, []string) error { return nil }

// Clear implements Backend.
func (shielded) Clear(context.Context, Span) error { return nil }

// Sweep implements Backend.
func (shielded) Sweep(context.Context) (int, error) { return 0, nil }
