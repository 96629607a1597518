package postgres

import (
	"context"
	"errors"
	"fmt"
	"strconv"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/heddle/heddle/backend/internal/sqlsaver"
	"github.com/heddle/heddle/backend/internal/sqlstore"
	"github.com/heddle/heddle/store"
)

const (
	// exactVectors is how many vectors are compared one by one, with no index.
	exactVectors = 2000
	// nearestBytes is the size of the candidates at which a scan, which holds
	// only a page at a time, takes over.
	nearestBytes = 64 << 20
)

// Nearest implements store.VectorIndex.
func (t *itemTable) Nearest(ctx context.Context, s store.Span, vector []float32, k int) ([]store.Row, bool, error) {
	width := widthFor([][]float32{vector})
	if width == 0 {
		return nil, false, errors.ErrUnsupported
	}
	table, err := t.vectors(ctx, false)
	if err != nil {
		return nil, false, err
	}
	if table == nil {
		return nil, false, errors.ErrUnsupported
	}
	from := []byte(s.From)
	to := []byte(s.To)
	crowded, err := table.survey(ctx, from, to, len(vector))
	if err != nil {
		return nil, false, err
	}
	args := []any{from, to, vectorLiteral(vector, width), k}
	if crowded {
		// The index gives up when few of the vectors it meets are in the span.
		if found, err := table.fromIndex(ctx, width, k, args); err != nil || found.vectors == k {
			return found.rows, true, err
		}
	}
	var found neighbours
	err = t.db.query(ctx, table.nearestSQL(width, "embedding"), args, found.add)
	return found.rows, found.vectors == k, err
}

// survey reports whether a span has more than exactVectors, and checks that it
// has none which the table lacks.
func (v *vectorTable) survey(ctx context.Context, from, to []byte, dims int) (crowded bool, err error) {
	const other = `(SELECT true FROM {p}items WHERE path >= $1 AND path < $2 AND (expires IS NULL OR expires > ` + now + `) AND indexed_dims `
	// The orders keep the planner to the indexes, whatever its statistics say.
	const query = `SELECT coalesce(` + other + `< $3 ORDER BY indexed_dims, path LIMIT 1), ` + other + `> $3 ORDER BY indexed_dims, path LIMIT 1), false),
		(SELECT true FROM {p}item_vectors WHERE path >= $1 AND path < $2 ORDER BY path OFFSET $4 LIMIT 1) IS NOT NULL`
	var lacking bool
	err = v.db.query(ctx, v.db.dialect.Tables(query), []any{from, to, dims, exactVectors}, func(row sqlsaver.Rows) error {
		return row.Scan(&lacking, &crowded)
	})
	if err == nil && lacking {
		err = errors.ErrUnsupported
	}
	return crowded, err
}

func (v *vectorTable) fromIndex(ctx context.Context, width, k int, args []any) (found neighbours, err error) {
	db := v.db
	ctx, cancel := context.WithTimeout(ctx, time.Minute)
	defer cancel()
	err = pgx.BeginFunc(ctx, db.pool, func(tx pgx.Tx) error {
		// Without a sort to fall back on, the planner takes the index.
		const settings = `SELECT set_config('hnsw.ef_search', $1, true),
			set_config('hnsw.iterative_scan', 'relaxed_order', true), set_config('enable_sort', 'off', true)`
		if _, err := tx.Exec(ctx, settings, db.mode, strconv.Itoa(min(max(k, 100), 1000))); err != nil {
			return err
		}
		query := v.nearestSQL(width, fmt.Sprintf("embedding::%s.halfvec(%d)", v.extension, width))
		rows, err := tx.Query(ctx, query, append([]any{db.mode}, args...)...)
		if err != nil {
			return err
		}
		defer rows.Close()
		return sqlsaver.EachRow(rows, found.add)
	})
	return found, err
}

// nearestSQL uses an index only if embedding is that index's expression.
func (v *vectorTable) nearestSQL(width int, embedding string) string {
	return fmt.Sprintf(`SELECT %[1]s, owned, expires IS NULL OR expires > %[2]s FROM (
		SELECT path, count(*) AS owned FROM (
			SELECT path FROM %[3]sitem_vectors WHERE width = %[4]d AND path >= $1 AND path < $2
			ORDER BY %[5]s OPERATOR(%[6]s.<#>) $3::text::%[6]s.halfvec(%[4]d) LIMIT $4
		) nearest GROUP BY path
	) owners JOIN %[3]sitems USING (path)`,
		sqlstore.Columns(store.WithVectors), now, v.db.dialect.Prefix, width, embedding, v.extension)
}

// neighbours collects the rows of nearestSQL.
type neighbours struct {
	rows    []store.Row
	vectors int // those found, also of rows that have expired
	bytes   int
}

func (n *neighbours) add(rows sqlsaver.Rows) error {
	var owned int
	var live bool
	row, err := sqlstore.ScanRow(rows, store.WithVectors, &owned, &live)
	n.vectors += owned
	if err != nil || !live {
		return err
	}
	n.bytes += len(row.Data) + len(row.Vectors)
	if n.bytes > nearestBytes {
		return errors.ErrUnsupported
	}
	n.rows = append(n.rows, row)
	return nil
}
