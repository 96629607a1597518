package sqlsaver

import (
	"cmp"
	"context"
	"database/sql"
	"fmt"
	"math"
	"time"

	"github.com/heddle/heddle/backend/internal/contract"
	"github.com/heddle/heddle/checkpoint"
)

// Reader is the reading half of a Saver.
type Reader struct {
	name          string
	dialect       *Dialect
	query         Querier
	get           string
	read, readRev string
}

// NewReader returns a Reader that runs its queries through query, and starts its errors with name.
func NewReader(name string, d *Dialect, query Querier) *Reader {
	const read = `SELECT pos, data FROM {p}records
		WHERE thread = (SELECT ref FROM {p}threads WHERE id = ?) AND pos >= ? AND pos <= ? ORDER BY pos`
	return &Reader{
		name:    name,
		dialect: d,
		query:   query,
		get:     d.SQL(d.selectThreads("{p}threads") + " WHERE t.id = ?"),
		read:    d.SQL(cmp.Or(d.Read, read+" LIMIT ?")),
		readRev: d.SQL(cmp.Or(d.ReadDesc, read+" DESC LIMIT ?")),
	}
}

// selectThreads yields a row for each label of each thread in from. Its first argument is the clock.
func (d *Dialect) selectThreads(from string) string {
	handle := "NULL"
	if d.Handles {
		handle = "t.holder"
	}
	return `SELECT t.id, t.rev, t.seq, t.graph, t.phase, t.owner, t.due - {now}, t.created, t.updated, ` + handle +
		`, l.name, l.value FROM ` + from + " t " + cmp.Or(d.JoinLabels, "LEFT JOIN {p}labels l ON l.thread = t.ref")
}

// Get implements checkpoint.Saver.
func (r *Reader) Get(ctx context.Context, id string) (checkpoint.Thread, error) {
	if !contract.IsName(id) {
		return checkpoint.Thread{}, checkpoint.ErrNotFound
	}
	threads, err := r.dialect.Threads(ctx, r.query, r.get, r.dialect.Clock(), id)
	if err != nil {
		return checkpoint.Thread{}, r.wrap("get", err)
	}
	if len(threads) == 0 {
		return checkpoint.Thread{}, checkpoint.ErrNotFound
	}
	return threads[0], nil
}

// Threads runs a query that has the columns of selectThreads.
func (d *Dialect) Threads(ctx context.Context, run Querier, query string, args ...any) ([]checkpoint.Thread, error) {
	var threads []checkpoint.Thread
	index := map[string]int{}
	dead := map[int64]bool{}
	err := run(ctx, query, args, func(rows Rows) error {
		var (
			t                checkpoint.Thread
			rev              []byte
			due, handle      sql.NullInt64
			created, updated int64
			name, value      sql.NullString
		)
		err := rows.Scan(&t.ID, &rev, &t.Seq, &t.Graph, &t.Phase, &t.Owner, &due, &created, &updated, &handle, &name, &value)
		if err != nil {
			return err
		}
		i, seen := index[t.ID]
		if !seen {
			copy(t.Rev[:], rev)
			t.Created = time.UnixMicro(created).UTC()
			t.Updated = time.UnixMicro(updated).UTC()
			if due.Valid {
				t.DueIn = contract.DueIn(due.Int64)
			}
			if handle.Valid {
				if _, asked := dead[handle.Int64]; !asked {
					dead[handle.Int64] = d.Dead(handle.Int64)
				}
				if dead[handle.Int64] {
					t.DueIn = -24 * time.Hour // so that nobody waits for it to come back
				}
			}
			i = len(threads)
			index[t.ID] = len(threads)
			threads = append(threads, t)
		}
		if name.Valid {
			if threads[i].Labels == nil {
				threads[i].Labels = map[string]string{}
			}
			threads[i].Labels[name.String] = value.String
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	return threads, nil
}

// Read implements checkpoint.Saver.
func (r *Reader) Read(ctx context.Context, id string, s checkpoint.Span, desc bool, limit int) ([]checkpoint.Record, error) {
	if !contract.IsName(id) {
		return nil, nil
	}
	query := r.read
	if desc {
		query = r.readRev
	}
	var records []checkpoint.Record
	var data []byte
	pos := keyColumn{packed: r.dialect.PackedKeys}
	columns := []any{&pos, &data}
	if r.dialect.FreshBlobs {
		columns[1] = (*keptBlob)(&data)
	}
	args := []any{id, r.dialect.storedKey(s.From), r.dialect.storedKey(s.To), sqlLimit(limit)}
	err := r.query(ctx, query, args, func(rows Rows) error {
		if err := rows.Scan(columns...); err != nil {
			return err
		}
		if !pos.valid {
			return fmt.Errorf("thread %q is damaged: a record's key is malformed", id)
		}
		if records == nil {
			records = make([]checkpoint.Record, 0, min(max(limit, 1), 1024))
		}
		records = append(records, checkpoint.Record{Key: pos.key, Data: data})
		return nil
	})
	if err != nil {
		return nil, r.wrap("read", err)
	}
	return records, nil
}

// keptBlob scans a blob without the copy that database/sql would make.
type keptBlob []byte

func (b *keptBlob) Scan(value any) error {
	data, ok := value.([]byte)
	if !ok {
		return fmt.Errorf("a record holds a %T, not bytes", value)
	}
	*b = data
	return nil
}

func (r *Reader) wrap(op string, err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("%s: %s: %w", r.name, op, err)
}

func sqlLimit(limit int) int64 {
	if limit <= 0 {
		return math.MaxInt64
	}
	return int64(limit)
}
