// Package postgres keeps threads in PostgreSQL 13 or later.
//
// It works through a pooler in transaction mode, such as PgBouncer: it changes
// no setting of a session, and prepares statements only on direct connections.
package postgres

import (
	"cmp"
	"context"
	"database/sql"
	"errors"
	"fmt"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/heddle/heddle/backend/internal/dburl"
	"github.com/heddle/heddle/backend/internal/sqlsaver"
	"github.com/heddle/heddle/checkpoint"
	"github.com/heddle/heddle/internal/batch"
	"github.com/heddle/heddle/internal/sqlshare"
)

// Config adjusts [Open] and [New]. The zero value creates and migrates the tables as needed.
type Config struct {
	// Schema holds Heddle's tables, whose names start with heddle_. It is
	// created if need be. The default is the URL's parameter schema, or else
	// the connection's current schema.
	Schema string
	// CheckOnly runs no DDL, and makes missing or outdated tables an error.
	// The URL's parameter check_only=true sets it too.
	CheckOnly bool

	_ [0]func() // not comparable, so that it can gain any field
}

// DB is a [checkpoint.Saver] on Postgres. It is safe for concurrent use.
type DB struct {
	*reader
	lender

	cfg      Config
	dialect  *sqlsaver.Dialect
	pool     *pgxpool.Pool
	ownsPool bool
	renewals *pgxpool.Pool // apart, so that a full pool cannot expire healthy runs
	mode     pgx.QueryExecMode
	calls    map[string]bool // the statements that only call a function
	prepares atomic.Bool     // whether calls are sent as prepared statements
	begin    string          // what starts each statement's transaction, if it needs one
	gets     batch.Lookup[*checkpoint.Thread]
	steps    commitGroup
	commits  commitGroup
	sql      struct{ get, step, steps, commit, attached, attachedSteps, label, renew string }

	// These run on pool, and give up on a silent connection. Use once for a statement that must not take effect twice.
	query, once sqlsaver.Querier
	// These leave that to the caller, who knows how large a commit is.
	sendFirst, sendAgain sqlsaver.Querier

	// These take the commits that have an attached change, once the schema is known to be served.
	served                  atomic.Bool
	attachedSteps, attached commitGroup

	lending sync.Once
	lent    *sql.DB
}

// reader gives DB its Read, List and Count.
type reader = sqlsaver.Reader

var _ checkpoint.Saver = (*DB)(nil)

const (
	defaultPoolSize = 10
	lanes           = 4

	now = "(extract(epoch FROM statement_timestamp()) * 1000000)::bigint"
)

// Open connects to a postgres:// URL, which takes pgx's parameters as well as
// schema and check_only.
func Open(ctx context.Context, url string, cfg Config) (*DB, error) {
	config, o, err := parseURL(url, cfg)
	if err != nil {
		return nil, fmt.Errorf("postgres: open: %w", err)
	}
	pool, err := pgxpool.NewWithConfig(context.WithoutCancel(ctx), config)
	if err != nil {
		return nil, fmt.Errorf("postgres: open: %w", err)
	}
	db, err := New(ctx, pool, o)
	if err != nil {
		pool.Close()
		return nil, err
	}
	db.ownsPool = true
	return db, nil
}

func parseURL(url string, cfg Config) (*pgxpool.Config, Config, error) {
	u, err := dburl.Parse(url, "schema", "postgres", "postgresql")
	if err != nil {
		return nil, cfg, err
	}
	config, err := pgxpool.ParseConfig(u.Driver)
	if e, ok := errors.AsType[*pgconn.ParseConfigError](err); ok {
		e.ConnString = "postgres://..."
	}
	if err != nil {
		return nil, cfg, err
	}
	if !strings.Contains(u.Driver, "pool_max_conns=") {
		config.MaxConns = max(config.MaxConns, defaultPoolSize)
	}
	config.ConnConfig.DefaultQueryExecMode = execMode(config)
	limitWaits(config)
	return config, Config{Schema: cmp.Or(cfg.Schema, u.Scope), CheckOnly: cfg.CheckOnly || u.CheckOnly}, nil
}

// limitWaits keeps a connection that has gone silent from holding its place in a pool.
func limitWaits(config *pgxpool.Config) {
	config.ConnConfig.ConnectTimeout = cmp.Or(config.ConnConfig.ConnectTimeout, sqlsaver.Silence)
	config.PingTimeout = cmp.Or(config.PingTimeout, 3*time.Second)
	theirs := config.BeforeClose
	config.BeforeClose = func(conn *pgx.Conn) {
		if theirs != nil {
			theirs(conn)
		}
		if conn.IsClosed() { // it broke, and pgx would wait 15 seconds for the server to close its end
			time.AfterFunc(time.Second, func() { _ = conn.PgConn().Conn().Close() })
		}
	}
}

// execMode picks a mode that takes one round trip and names no statement.
func execMode(config *pgxpool.Config) pgx.QueryExecMode {
	if config.ConnConfig.DescriptionCacheCapacity == 0 {
		return pgx.QueryExecModeExec
	}
	return pgx.QueryExecModeCacheDescribe
}

// New uses the caller's pool, which [DB.Close] leaves open. To renew leases it
// opens one more connection with the pool's settings. Give the pool a PingTimeout
// and a ConnectTimeout, as [Open] does, so that it gets past silent connections quickly.
func New(ctx context.Context, pool *pgxpool.Pool, cfg Config) (*DB, error) {
	if pool == nil {
		return nil, errors.New("postgres: open: the pool is nil")
	}
	db := &DB{cfg: cfg, pool: pool, mode: execMode(pool.Config())}
	db.lender = sqlshare.Lend(db.share)
	if err := db.open(ctx); err != nil {
		return nil, fmt.Errorf("postgres: open: %w", err)
	}
	return db, nil
}

func (db *DB) open(ctx context.Context) (err error) {
	if err := db.chooseSchema(ctx); err != nil {
		return err
	}
	if err := db.inspectSession(ctx); err != nil {
		return err
	}
	d := &sqlsaver.Dialect{
		Prefix:     pgx.Identifier{db.cfg.Schema}.Sanitize() + ".heddle_",
		Now:        now,
		Numbered:   true,
		PackedKeys: true,
		IDIn:       func(ids []string) (string, []any) { return "id = ANY(?)", []any{ids} },
		// OFFSET 0 rules out a hash join, which would read every label for one page.
		JoinLabels: "LEFT JOIN LATERAL (SELECT name, value FROM {p}labels WHERE thread = t.ref OFFSET 0) l ON true",
		Read:       "SELECT * FROM {p}read(?, ?, ?, ?, false)",
		ReadDesc:   "SELECT * FROM {p}read(?, ?, ?, ?, true)",
	}
	db.dialect = d
	db.sendFirst = db.retrying(db.pool, false)
	db.sendAgain = db.on(db.pool)
	db.query = sqlsaver.WatchedAndRepeated(db.sendAgain)
	db.once = sqlsaver.Watched(db.sendFirst)
	if err := db.migrator().Migrate(ctx, checkpointSchema); err != nil {
		return err
	}
	if err := db.migrateStore(ctx); err != nil {
		return err
	}
	db.sql.step = d.SQL(stepSQL)
	db.sql.steps = d.SQL(stepsSQL)
	db.sql.commit = d.SQL(commitSQL)
	db.sql.get = d.SQL(getSQL)
	db.sql.label = d.SQL(labelSQL)
	db.sql.renew = d.SQL(renewSQL)
	db.sql.attached = d.SQL(attachedSQL)
	db.sql.attachedSteps = d.SQL(attachedStepsSQL)
	db.calls = map[string]bool{}
	for _, call := range []string{stepSQL, stepsSQL, commitSQL, attachedSQL, attachedStepsSQL, labelSQL, getSQL, d.Read, d.ReadDesc} {
		db.calls[d.SQL(call)] = true
	}
	db.reader = sqlsaver.NewReader("postgres", d, db.query)
	db.gets = batch.NewLookup(lanes, db.getAll)
	db.steps = newCommitGroup(db.stepAll)
	db.commits = newCommitGroup(db.commitAll)
	db.attachedSteps = newCommitGroup(db.stepAllAttached)
	db.attached = newCommitGroup(db.commitAllAttached)
	config := db.pool.Config()
	config.MaxConns = sqlsaver.RenewalConnections
	config.MinConns = 0
	config.MinIdleConns = 0
	config.ShouldPing = func(context.Context, pgxpool.ShouldPingParams) bool { return false } // a renewal is its own check
	limitWaits(config)
	db.renewals, err = pgxpool.NewWithConfig(context.WithoutCancel(ctx), config)
	return err
}

func (db *DB) chooseSchema(ctx context.Context) error {
	if db.cfg.Schema == "" {
		err := db.pool.QueryRow(ctx, "SELECT coalesce(current_schema(), '')", db.mode).Scan(&db.cfg.Schema)
		if err != nil {
			return err
		}
	}
	switch name := db.cfg.Schema; {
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
	db.gets.Close()
	db.steps.Close()
	db.commits.Close()
	db.attachedSteps.Close()
	db.attached.Close()
	db.renewals.Close()
	err := db.lentPool().Close()
	if db.ownsPool {
		db.pool.Close()
	}
	return err
}
