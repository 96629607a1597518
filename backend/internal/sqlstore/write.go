package sqlstore

import (
	"context"
	"database/sql"
	"errors"
	"regexp"
	"slices"
	"time"

	"github.com/heddle/heddle/store"
)

// The statements that write a row take the arguments of content, then of times,
// then one for created, then the path.
const (
	setContent = "UPDATE {p}items SET rev = ?, indexed_dims = ?, data = ?, vectors = ?"
	setTimes   = ", ttl = ?, updated = {now}, expires = {now} + ?"
	insert     = ` INTO {p}items (rev, indexed_dims, data, vectors, ttl, updated, expires, created, path)
		VALUES (?, ?, ?, ?, ?, {now}, {now} + ?, {now}, ?)`
	// MySQL assigns from left to right, so created must read expires before that changes.
	replace = `created = coalesce(?, CASE WHEN {p}items.expires <= {now} THEN excluded.created ELSE {p}items.created END),
		rev = excluded.rev, indexed_dims = excluded.indexed_dims, data = excluded.data, vectors = excluded.vectors,
		ttl = excluded.ttl, updated = excluded.updated, expires = excluded.expires`
)

var replaceMySQL = regexp.MustCompile(`excluded\.(\w+)`).ReplaceAllString(replace, "VALUES($1)")

// Write implements store.Backend for a database without a vector index.
func (b *Backend) Write(ctx context.Context, w store.Write) error {
	w.Index = nil
	return b.WriteThrough(ctx, b.Exec, w)
}

// WriteThrough is Write for a caller whose exec also stores w.Index.
func (b *Backend) WriteThrough(ctx context.Context, exec Exec, w store.Write) error {
	// must runs a statement that changes a row unless the write's condition fails.
	must := func(statement string, args ...[]any) error {
		n, err := exec(ctx, b.Dialect.SQL(statement), slices.Concat(args...))
		if err == nil && n == 0 && w.If != nil {
			return store.ErrConflict
		}
		return err
	}
	clock := b.Dialect.Clock()
	path := []byte(w.Path)
	content := content(w)
	times := times(w, clock)
	created := []any{micros(w.Created, clock), path}
	const current = " WHERE path = ? AND rev = ? AND " + Live
	var none store.Rev
	switch {
	case w.Rev == none && w.If == nil:
		return must("DELETE FROM {p}items WHERE path = ?", []any{path})
	case w.Rev == none && *w.If == none:
		return b.checkAbsent(ctx, w.Path)
	case w.Rev == none:
		return must("DELETE FROM {p}items"+current, []any{path, w.If[:], clock})
	case w.If == nil:
		return must(b.upsert(), content, times, created, []any{micros(w.Created, nil), clock})
	case *w.If == none:
		if err := must(b.insertIfNew(), content, times, created); !errors.Is(err, store.ErrConflict) {
			return err
		}
		return must(setContent+setTimes+", created = {now} WHERE path = ? AND expires <= {now}", content, times, created, []any{clock})
	case w.KeepTimes:
		return must(setContent+current, content, []any{path, w.If[:], clock})
	}
	return must(setContent+setTimes+", created = coalesce(?, created)"+current,
		content, times, []any{micros(w.Created, nil), path, w.If[:], clock})
}

func (b *Backend) upsert() string {
	if b.MySQL {
		return "INSERT" + insert + " ON DUPLICATE KEY UPDATE " + replaceMySQL
	}
	return "INSERT" + insert + " ON CONFLICT (path) DO UPDATE SET " + replace
}

func (b *Backend) insertIfNew() string {
	if b.MySQL {
		return "INSERT IGNORE" + insert
	}
	return "INSERT" + insert + " ON CONFLICT (path) DO NOTHING"
}

func (b *Backend) checkAbsent(ctx context.Context, path string) error {
	switch _, err := b.Get(ctx, path, store.PathOnly); {
	case err == nil:
		return store.ErrConflict
	case errors.Is(err, store.ErrNotFound):
		return nil
	default:
		return err
	}
}

func content(w store.Write) []any {
	if len(w.Vectors) == 0 {
		return []any{w.Rev[:], nil, w.Data, nil}
	}
	indexed := 0
	if len(w.Index) > 0 {
		indexed = len(w.Index[0])
	}
	return []any{w.Rev[:], indexed, w.Data, w.Vectors}
}

func times(w store.Write, clock any) []any {
	lifetime := sql.NullInt64{Valid: w.TTL > 0}
	if w.Expires.IsZero() {
		lifetime.Int64 = w.TTL.Microseconds()
	}
	return []any{w.TTL.Microseconds(), micros(w.Updated, clock), micros(w.Expires, clock), lifetime}
}

func micros(t time.Time, otherwise any) any {
	if t.IsZero() {
		return otherwise
	}
	return t.UnixMicro()
}
