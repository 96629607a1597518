// Package postgres keeps threads in PostgreSQL 13 or later.
//
// It uses no session state and no named prepared statements, so it works
// through a pooler in transaction mode, such as PgBouncer.
package postgres

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/heddle/heddle/backend/internal/batch"
	"github.com/heddle/heddle/backend/internal/dburl"
	"github.com/heddle/heddle/backend/internal/sqlsaver"
	"github.com/heddle/heddle/checkpoint"
)

// Options adjusts [Open] and [New]. The zero value creates and migrates the tables as needed.
type Options struct {
	// Schema holds Heddle's tables, whose names start with heddle_. It is
	// created if need be. The default is the URL's parameter schema, or else
	// the connection's current schema.
	Schema string
	// CheckOnly runs no DDL, and makes missing or outdated tables an error.
	// The URL's parameter check_only=true sets it too.
	CheckOnly bool
}

// DB is a [checkpoint.Saver] on Postgres. It is safe for concurrent use.
type DB struct {
	*reader

	opts     Options
	dialect  *sqlsaver.Dialect
	pool     *pgxpool.Pool
	ownsPool bool
	renewals *pgxpool.Pool // apart, so that a full pool cannot expire healthy runs
	mode     pgx.QueryExecMode
	query    sqlsaver.Querier // on pool
	steps    *batch.Group[*checkpoint.Commit]
	commits  *batch.Group[*checkpoint.Commit]
	sql      struct{ step, steps, commit, label, renew string }
}

// reader gives DB its Get, Read, List and Count.
type reader = sqlsaver.Reader

var _ checkpoint.Saver = (*DB)(nil)

const (
	defaultPoolSize = 10
	commitLanes     = 4

	now = "(extract(epoch FROM statement_timestamp()) * 1000000)::bigint"
)

// Open connects to a postgres:// URL, which takes pgx's parameters as well as
// schema and check_only. opts may be nil.
func Open(ctx context.Context, url string, opts *Options) (*DB, error) {
	config, o, err := parseURL(url, *cmp.Or(opts, &Options{}))
	if err != nil {
		return nil, fmt.Errorf("postgres: open: %w", err)
	}
	pool, err := pgxpool.NewWithConfig(context.WithoutCancel(ctx), config)
	if err != nil {
		return nil, fmt.Errorf("postgres: open: %w", err)
	}
	db, err := New(ctx, pool, &o)
	if err != nil {
		pool.Close()
		return nil, err
	}
	db.ownsPool = true
	return db, nil
}

func parseURL(url string, opts Options) (*pgxpool.Config, Options, error) {
	u, err := dburl.Parse(url, "schema", "postgres", "postgresql")
	if err != nil {
		return nil, opts, err
	}
	config, err := pgxpool.ParseConfig(u.Driver)
	if e, ok := errors.AsType[*pgconn.ParseConfigError](err); ok {
		e.ConnString = "postgres://..."
	}
	if err != nil {
		return nil, opts, err
	}
	if !strings.Contains(u.Driver, "pool_max_conns=") {
		config.MaxConns = max(config.MaxConns, defaultPoolSize)
	}
	config.ConnConfig.DefaultQueryExecMode = execMode(config)
	return config, Options{Schema: cmp.Or(opts.Schema, u.Scope), CheckOnly: opts.CheckOnly || u.CheckOnly}, nil
}

// execMode picks a mode that takes one round trip and names no statement.
func execMode(config *pgxpool.Config) pgx.QueryExecMode {
	if config.ConnConfig.DescriptionCacheCapacity == 0 {
		return pgx.QueryExecModeExec
	}
	return pgx.QueryExecModeCacheDescribe
}

// New uses the caller's pool, which [DB.Close] leaves open. To renew leases it
// opens one more connection with the pool's settings. opts may be nil.
func New(ctx context.Context, pool *pgxpool.Pool, opts *Options) (*DB, error) {
	if pool == nil {
		return nil, errors.New("postgres: open: the pool is nil")
	}
	db := &DB{opts: *cmp.Or(opts, &Options{}), pool: pool, mode: execMode(pool.Config())}
	if err := db.open(ctx); err != nil {
		return nil, fmt.Errorf("postgres: open: %w", err)
	}
	return db, nil
}

func (db *DB) open(ctx context.Context) (err error) {
	if err := db.chooseSchema(ctx); err != nil {
		return err
	}
	d := &sqlsaver.Dialect{
		Prefix:   pgx.Identifier{db.opts.Schema}.Sanitize() + ".heddle_",
		Now:      now,
		Numbered: true,
		IDIn:     func(ids []string) (string, []any) { return "id = ANY(?)", []any{ids} },
		// OFFSET 0 rules out a hash join, which would read every label for one page.
		JoinLabels: "LEFT JOIN LATERAL (SELECT name, value FROM {p}labels WHERE thread = t.ref OFFSET 0) l ON true",
		Get:        "SELECT * FROM {p}get({now}, ?)",
		Read:       "SELECT * FROM {p}read(?, ?, ?, ?, false)",
		ReadDesc:   "SELECT * FROM {p}read(?, ?, ?, ?, true)",
	}
	db.dialect = d
	if err := db.migrate(ctx, checkpointSchema); err != nil {
		return err
	}
	if err := db.migrateStore(ctx); err != nil {
		return err
	}
	db.sql.step, db.sql.steps, db.sql.commit = d.SQL(stepSQL), d.SQL(stepsSQL), d.SQL(commitSQL)
	db.sql.label, db.sql.renew = d.SQL(labelSQL), d.SQL(renewSQL)
	db.query = db.on(db.pool)
	db.reader = sqlsaver.NewReader("postgres", d, db.query)
	db.steps, db.commits = batch.New(commitLanes, db.stepAll), batch.New(commitLanes, db.commitAll)

	config := db.pool.Config()
	config.MaxConns, config.MinConns, config.MinIdleConns = 1, 0, 0
	db.renewals, err = pgxpool.NewWithConfig(context.WithoutCancel(ctx), config)
	return err
}

func (db *DB) chooseSchema(ctx context.Context) error {
	if db.opts.Schema == "" {
		err := db.pool.QueryRow(ctx, "SELECT coalesce(current_schema(), '')", db.mode).Scan(&db.opts.Schema)
		if err != nil {
			return err
		}
	}
	switch name := db.opts.Schema; {
	case name == "":
		return errors.New("the search_path names no schema that exists: set the schema option")
	case len(name) > 63 || strings.ContainsAny(name, "$\x00"):
		// Postgres would cut a longer name short, and $ could end a function's body.
		return fmt.Errorf("schema %q must have at most 63 bytes, and neither $ nor NUL", name)
	}
	return nil
}

// Close waits for the commits in flight and closes the connections that db opened.
func (db *DB) Close() error {
	db.steps.Close()
	db.commits.Close()
	db.renewals.Close()
	if db.ownsPool {
		db.pool.Close()
	}
	return nil
}

// on returns a Querier for statements that are safe to repeat. It tries again
// when the server has dropped the connection or asks for a retry, unless it
// has passed on a row. After a restart every pooled connection is dead, so it
// allows one try for each.
func (db *DB) on(pool *pgxpool.Pool) sqlsaver.Querier {
	tries := int(pool.Config().MaxConns) + 2
	return func(ctx context.Context, query string, args []any, each func(sqlsaver.Rows) error) error {
		args = append([]any{db.mode}, args...)
		for try := 1; ; try++ {
			again, err := queryOnce(ctx, pool, query, args, each)
			if !again || try == tries || ctx.Err() != nil {
				return err
			}
		}
	}
}

func queryOnce(ctx context.Context, pool *pgxpool.Pool, query string, args []any, each func(sqlsaver.Rows) error) (again bool, err error) {
	conn, err := pool.Acquire(ctx)
	if err != nil {
		return false, err
	}
	defer conn.Release()
	started := false
	rows, err := conn.Query(ctx, query, args...)
	if err == nil {
		defer rows.Close()
		err = sqlsaver.EachRow(rows, func(row sqlsaver.Rows) error {
			started = true
			return each(row)
		})
	}
	if err == nil || started {
		return false, err
	}
	const serializationFailure, deadlock = "40001", "40P01"
	e, ok := errors.AsType[*pgconn.PgError](err)
	return conn.Conn().IsClosed() || ok && (e.Code == serializationFailure || e.Code == deadlock), err
}
