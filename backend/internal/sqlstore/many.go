package sqlstore

import (
	"context"
	"slices"
	"strings"

	"github.com/heddle/heddle/backend/internal/sqlsaver"
	"github.com/heddle/heddle/store"
)

// batchRows bounds the rows that one statement changes, and so the time for
// which it holds locks. It is a power of four, as pathIn's lists are.
const batchRows = 256

// Touch implements store.Backend.
func (b *Backend) Touch(ctx context.Context, paths []string) error {
	for batch := range slices.Chunk(paths, batchRows) {
		listed, args := pathIn(batch)
		query := b.Dialect.SQL("UPDATE {p}items SET expires = {now} + ttl WHERE expires > {now} AND " + listed)
		clock := b.Dialect.Clock()
		if _, err := b.Exec(ctx, query, append([]any{clock, clock}, args...)); err != nil {
			return err
		}
	}
	return nil
}

// Clear implements store.Backend.
func (b *Backend) Clear(ctx context.Context, s store.Span) error {
	for {
		paths, err := b.paths(ctx, "path >= ? AND path < ? ORDER BY path", []byte(s.From), []byte(s.To))
		if err != nil || len(paths) == 0 {
			return err
		}
		listed, args := pathIn(paths)
		if _, err := b.Exec(ctx, b.Dialect.SQL("DELETE FROM {p}items WHERE "+listed), args); err != nil || len(paths) < batchRows {
			return err
		}
		s.From = paths[len(paths)-1] + "\x00"
	}
}

// Sweep implements store.Backend. The DELETE checks each row's expiry again,
// so it spares one that was written anew since the SELECT.
func (b *Backend) Sweep(ctx context.Context) (swept int, err error) {
	for {
		paths, err := b.paths(ctx, "expires <= {now} ORDER BY expires", b.Dialect.Clock())
		if err != nil || len(paths) == 0 {
			return swept, err
		}
		listed, args := pathIn(paths)
		query := b.Dialect.SQL("DELETE FROM {p}items WHERE " + listed + " AND expires <= {now}")
		n, err := b.Exec(ctx, query, append(args, b.Dialect.Clock()))
		swept += int(n)
		if err != nil || len(paths) < batchRows {
			return swept, err
		}
	}
}

// paths returns a batch of the paths that meet a condition.
func (b *Backend) paths(ctx context.Context, condition string, args ...any) (paths []string, err error) {
	query := b.Dialect.SQL("SELECT path FROM {p}items WHERE " + condition + " LIMIT ?")
	err = b.Query(ctx, query, append(args, batchRows), func(rows sqlsaver.Rows) error {
		row, err := ScanRow(rows, store.PathOnly)
		paths = append(paths, row.Path)
		return err
	})
	return paths, err
}

// pathIn returns a condition that the path is listed. It repeats the last one
// up to a power of four, so that few statements need preparing.
func pathIn(paths []string) (string, []any) {
	n := 1
	for n < len(paths) {
		n *= 4
	}
	args := make([]any, n)
	for i := range args {
		args[i] = []byte(paths[min(i, len(paths)-1)])
	}
	return "path IN (?" + strings.Repeat(", ?", n-1) + ")", args
}
