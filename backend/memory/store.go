package memory

import (
	"context"
	"sync"
	"time"

	"github.com/tidwall/btree"

	"github.com/heddle/heddle/store"
)

// Store returns the back end for [store.New]. Every call gives the same items.
func (db *DB) Store() store.Backend {
	part, _ := db.parts.LoadOrStore("store", &itemTable{})
	return part.(*itemTable)
}

type itemTable struct {
	mu   sync.RWMutex
	rows btree.Map[string, store.Row]
}

func expired(row store.Row, now time.Time) bool { return row.TTL > 0 && !row.Expires.After(now) }

// live returns the zero Row, whose Rev is zero, unless the row exists.
func (t *itemTable) live(path string, now time.Time) (store.Row, bool) {
	if row, ok := t.rows.Get(path); ok && !expired(row, now) {
		return row, true
	}
	return store.Row{}, false
}

func (t *itemTable) Get(ctx context.Context, path string, _ store.Detail) (store.Row, error) {
	if err := ctx.Err(); err != nil {
		return store.Row{}, err
	}
	t.mu.RLock()
	defer t.mu.RUnlock()
	row, ok := t.live(path, time.Now())
	if !ok {
		return row, store.ErrNotFound
	}
	return row, nil
}

func (t *itemTable) Scan(ctx context.Context, s store.Span, _ store.Detail, limit int) (rows []store.Row, next string, err error) {
	if err := ctx.Err(); err != nil {
		return nil, "", err
	}
	t.mu.RLock()
	defer t.mu.RUnlock()
	now := time.Now()
	t.rows.Ascend(s.From, func(path string, row store.Row) bool {
		switch {
		case path >= s.To:
			return false
		case len(rows) == limit:
			next = path
			return false
		case !expired(row, now):
			rows = append(rows, row)
		}
		return true
	})
	return rows, next, nil
}

func (t *itemTable) Write(ctx context.Context, w store.Write) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	now := stamp(time.Time{})
	row := w.Row
	old, exists := t.live(w.Path, now)
	switch {
	case w.If != nil && *w.If != old.Rev:
		return store.ErrConflict
	case w.Rev == store.Rev{}:
		t.rows.Delete(w.Path)
		return nil
	case w.KeepTimes:
		row.TTL = old.TTL
		row.Created = old.Created
		row.Updated = old.Updated
		row.Expires = old.Expires
	}
	if !exists {
		old.Created = now
	}
	if row.Created.IsZero() {
		row.Created = old.Created
	}
	if row.Updated.IsZero() {
		row.Updated = now
	}
	if row.Expires.IsZero() && row.TTL > 0 {
		row.Expires = now.Add(row.TTL)
	}
	t.rows.Set(w.Path, row)
	return nil
}

func (t *itemTable) Touch(ctx context.Context, paths []string) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	now := stamp(time.Time{})
	for _, path := range paths {
		if row, _ := t.live(path, now); row.TTL > 0 {
			row.Expires = now.Add(row.TTL)
			t.rows.Set(path, row)
		}
	}
	return nil
}

func (t *itemTable) Clear(ctx context.Context, s store.Span) error {
	_, err := t.remove(ctx, s.From, func(row store.Row) (drop, more bool) { return row.Path < s.To, row.Path < s.To })
	return err
}

func (t *itemTable) Sweep(ctx context.Context) (int, error) {
	now := time.Now()
	return t.remove(ctx, "", func(row store.Row) (drop, more bool) { return expired(row, now), true })
}

func (t *itemTable) remove(ctx context.Context, from string, choose func(store.Row) (drop, more bool)) (int, error) {
	if err := ctx.Err(); err != nil {
		return 0, err
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	var paths []string
	t.rows.Ascend(from, func(path string, row store.Row) bool {
		drop, more := choose(row)
		if drop {
			paths = append(paths, path)
		}
		return more
	})
	for _, path := range paths {
		t.rows.Delete(path)
	}
	return len(paths), nil
}
