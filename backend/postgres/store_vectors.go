package postgres

import (
	"context"
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/heddle/heddle/backend/internal/schema"
	"github.com/heddle/heddle/backend/internal/sqlsaver"
)

// An HNSW index takes vectors of one length, which a migration cannot know. So
// there is an index for each of a few widths, and a vector is padded to the next
// with zeros, which change no dot product. Half precision allows 4,000
// dimensions; the Store scores the candidates again from the exact vectors.
var widths = [...]int{384, 768, 1024, 1536, 3072, 4000}

// widthFor returns 0 if there are no vectors, or they are too long to index.
func widthFor(vectors [][]float32) int {
	for _, width := range widths {
		if len(vectors) > 0 && len(vectors[0]) <= width {
			return width
		}
	}
	return 0
}

// vectorSchema takes the quoted name of the schema that holds pgvector.
func vectorSchema(extension string) schema.Component {
	step := []string{
		`CREATE TABLE {p}item_vectors (
			width     integer NOT NULL,
			path      bytea NOT NULL REFERENCES {p}items ON DELETE CASCADE,
			embedding ` + extension + `.halfvec NOT NULL
		)`,
		// Without a key or this, a publication of all tables would forbid deletions.
		`ALTER TABLE {p}item_vectors REPLICA IDENTITY FULL`,
		`CREATE INDEX heddle_item_vectors_path ON {p}item_vectors (path)`,
		// It is called with the item's row locked. Unlike a WITH clause, it sees
		// the vectors of a writer for whom that lock had to wait.
		`CREATE FUNCTION {p}index_item(item bytea, padded integer, list ` + extension + `.halfvec[])
		RETURNS void LANGUAGE plpgsql SET enable_seqscan = off AS $$
		BEGIN
			DELETE FROM {p}item_vectors WHERE path = item;
			INSERT INTO {p}item_vectors SELECT padded, item, unnest(list);
		END $$`,
	}
	for _, width := range widths {
		step = append(step, fmt.Sprintf(`CREATE INDEX heddle_item_vectors_%[2]d ON {p}item_vectors
			USING hnsw ((embedding::%[1]s.halfvec(%[2]d)) %[1]s.halfvec_ip_ops) WHERE width = %[2]d`, extension, width))
	}
	return schema.Component{Name: "store_vectors", Steps: [][]string{step}}
}

// vectorTable is the table of vectors, once it is known to exist.
type vectorTable struct {
	db        *DB
	extension string // the quoted name of pgvector's schema
}

// vectorCheck is the outcome of looking for the table of vectors.
type vectorCheck struct {
	table   *vectorTable
	at      time.Time
	install bool
}

// vectors returns nil if there is no table of vectors. That answer is kept for
// only a minute, since pgvector may be installed while the program runs.
func (t *itemTable) vectors(ctx context.Context, install bool) (*vectorTable, error) {
	if c := t.found.Load(); c != nil && (c.table != nil || time.Since(c.at) < time.Minute && (c.install || !install)) {
		return c.table, nil
	}
	table, err := t.db.findVectors(ctx, install)
	if err != nil {
		return nil, fmt.Errorf("postgres: prepare the vector index: %w", err)
	}
	// A slower call that found nothing must not undo this one's find.
	if old := t.found.Load(); table != nil {
		t.found.Store(&vectorCheck{table: table})
	} else if old == nil || old.table == nil {
		t.found.CompareAndSwap(old, &vectorCheck{at: time.Now(), install: install})
	}
	return table, nil
}

// findVectors creates the table of vectors if it may, and with install also the extension.
func (db *DB) findVectors(ctx context.Context, install bool) (table *vectorTable, err error) {
	defer func() {
		if hasCode(err, notAllowed, readOnly) {
			table = nil
			err = nil
		}
	}()
	extension, err := db.pgvectorSchema(ctx)
	if err == nil && extension == "" && install && !db.cfg.CheckOnly {
		err = db.createPgvector(ctx)
		if err == nil {
			extension, err = db.pgvectorSchema(ctx)
		}
	}
	if err != nil || extension == "" {
		return nil, err
	}
	component := vectorSchema(extension)
	if db.cfg.CheckOnly {
		if version, err := db.migrator().Version(ctx, component.Name); version == 0 {
			return nil, err
		}
	}
	if err := db.migrator().Migrate(ctx, component); err != nil {
		return nil, err
	}
	return &vectorTable{db, extension}, nil
}

// recentEnough holds for pgvector 0.8, whose index scans can go on past a filter.
const recentEnough = ` !~ '^0\.[0-7]\.'`

// pgvectorSchema returns "" unless the extension is installed.
func (db *DB) pgvectorSchema(ctx context.Context) (name string, err error) {
	const query = "SELECT extnamespace::regnamespace::text FROM pg_extension WHERE extname = 'vector' AND extversion" + recentEnough
	err = db.query(ctx, query, nil, func(row sqlsaver.Rows) error { return row.Scan(&name) })
	return name, err
}

func (db *DB) createPgvector(ctx context.Context) error {
	return pgx.BeginTxFunc(ctx, db.pool, pgx.TxOptions{BeginQuery: begin}, func(tx pgx.Tx) error {
		// With no current schema there is nowhere to put it.
		const lock = `SELECT pg_advisory_xact_lock($1) FROM pg_available_extensions
			WHERE name = 'vector' AND current_schema() IS NOT NULL AND default_version` + recentEnough
		available, err := tx.Exec(ctx, lock, db.mode, migrationLock)
		if err == nil && available.RowsAffected() > 0 {
			_, err = tx.Exec(ctx, "CREATE EXTENSION IF NOT EXISTS vector")
		}
		return err
	})
}

// replace returns an expression for RETURNING that sets the written row's
// vectors, and the statement's arguments with its own added.
func (v *vectorTable) replace(args []any, vectors [][]float32, width int) (string, []any) {
	literals := make([]string, len(vectors))
	for i, vector := range vectors {
		literals[i] = vectorLiteral(vector, width)
	}
	call := fmt.Sprintf("%sindex_item(path, $%d, $%d::text[]::%s.halfvec[])", v.db.dialect.Prefix, len(args)+1, len(args)+2, v.extension)
	return call, append(args, width, literals)
}

func vectorLiteral(vector []float32, width int) string {
	text := []byte{'['}
	for _, x := range vector {
		// Five digits are all that half precision holds.
		text = append(strconv.AppendFloat(text, float64(x), 'g', 5, 32), ',')
	}
	text = append(text, strings.Repeat("0,", width-len(vector))...)
	text[len(text)-1] = ']'
	return string(text)
}
