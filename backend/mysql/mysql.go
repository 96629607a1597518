// Package mysql keeps threads in MySQL 8 or MariaDB 10.6 or later, on InnoDB.
package mysql

import (
	"cmp"
	"context"
	"database/sql"
	"encoding/hex"
	"errors"
	"fmt"
	"net"
	"net/url"
	"regexp"
	"strings"
	"time"

	driver "github.com/go-sql-driver/mysql"

	"github.com/heddle/heddle/backend/internal/dburl"
	"github.com/heddle/heddle/backend/internal/sqlsaver"
	"github.com/heddle/heddle/checkpoint"
)

// Config adjusts [Open] and [New]. The zero value creates and migrates the tables as needed.
type Config struct {
	// Prefix starts the name of every table: up to 32 lower-case letters,
	// digits and underscores, the first a letter. The default is the URL's
	// parameter prefix, or else "heddle_".
	Prefix string
	// CheckOnly runs no DDL, and makes missing or outdated tables an error.
	// The URL's parameter check_only=true sets it too.
	CheckOnly bool

	_ [0]func() // not comparable, so that it can gain any field
}

// DB is a [checkpoint.Saver] on MySQL or MariaDB. It is safe for concurrent use.
type DB struct {
	*reader

	cfg      Config
	dialect  *sqlsaver.Dialect
	pool     *sql.DB
	renewals *sql.DB // apart from pool if db opened them both
	writes   *sqlsaver.Writer
	query    sqlsaver.Querier // on pool

	// open ends when Close closes the pools.
	open       context.Context
	markClosed context.CancelFunc
}

// reader gives DB its Get, Read, List and Count.
type reader = sqlsaver.Reader

var _ checkpoint.Saver = (*DB)(nil)

const poolSize = 16

// Lower case only, since some servers fold the case of table names.
var validPrefix = regexp.MustCompile(`^[a-z][a-z0-9_]{0,31}$`)

// Open connects to mysql://user:password@host:port/database. The URL takes the
// parameters of github.com/go-sql-driver/mysql as well as prefix and
// check_only.
func Open(ctx context.Context, url string, cfg Config) (*DB, error) {
	config, o, err := parseURL(url, cfg)
	if err != nil {
		return nil, fmt.Errorf("mysql: open: %w", err)
	}
	connector, err := driver.NewConnector(config)
	if err != nil {
		return nil, fmt.Errorf("mysql: open: %w", err)
	}
	pool := sized(sql.OpenDB(connector), poolSize)
	db, err := New(ctx, pool, o)
	if err != nil {
		return nil, errors.Join(err, pool.Close())
	}
	db.renewals = sized(sql.OpenDB(connector), sqlsaver.RenewalConnections)
	db.renewals.SetConnMaxLifetime(0) // it is in steady use, and the server may have no room for another
	return db, nil
}

func sized(pool *sql.DB, size int) *sql.DB {
	pool.SetMaxOpenConns(size)
	pool.SetMaxIdleConns(size)
	pool.SetConnMaxLifetime(3 * time.Minute)  // before a proxy drops it unannounced
	pool.SetConnMaxIdleTime(10 * time.Second) // before wait_timeout, even if the pool is as late again
	return pool
}

func parseURL(raw string, cfg Config) (*driver.Config, Config, error) {
	own, err := dburl.Parse(raw, "prefix", "mysql", "mariadb")
	if err != nil {
		return nil, cfg, err
	}
	u, err := url.Parse(own.Driver)
	if err != nil {
		return nil, cfg, dburl.Hide(err)
	}
	params := u.Query()
	switch {
	case u.Path == "/":
		return nil, cfg, errors.New("the URL names no database: write mysql://user:password@host/database")
	case params.Has("password"):
		// The driver would send it as SQL, and the server would quote it back.
		return nil, cfg, errors.New("the password belongs before the host: write mysql://user:password@host/database")
	}
	for name, value := range defaultParams {
		if !params.Has(name) {
			params.Set(name, value)
		}
	}
	address := net.JoinHostPort(cmp.Or(u.Hostname(), "localhost"), cmp.Or(u.Port(), "3306"))
	config, err := driver.ParseDSN("tcp(" + address + ")/?" + params.Encode())
	if err != nil {
		return nil, cfg, err
	}
	config.User = u.User.Username()
	config.DBName = u.Path[1:]
	config.Passwd, _ = u.User.Password()
	return config, Config{Prefix: cmp.Or(cfg.Prefix, own.Scope), CheckOnly: cfg.CheckOnly || own.CheckOnly}, nil
}

// New uses the caller's pool, which [DB.Close] leaves open. The pool must use
// github.com/go-sql-driver/mysql and name a database. Leases are renewed
// through it, so it must not stay full for long. Give its sessions a short
// wait_timeout, since a process that freezes in a commit holds its thread that long,
// and a short innodb_lock_wait_timeout, so that locked threads do not fill the pool.
func New(ctx context.Context, pool *sql.DB, cfg Config) (*DB, error) {
	db := &DB{cfg: cfg, pool: pool, renewals: pool}
	db.cfg.Prefix = cmp.Or(db.cfg.Prefix, "heddle_")
	switch {
	case pool == nil:
		return nil, errors.New("mysql: open: the pool is nil")
	case !validPrefix.MatchString(db.cfg.Prefix):
		return nil, fmt.Errorf("mysql: open: prefix %q must be up to 32 lower-case letters, digits and underscores, the first a letter", db.cfg.Prefix)
	}
	db.dialect = &sqlsaver.Dialect{
		Prefix:    db.cfg.Prefix,
		Now:       "TIMESTAMPDIFF(MICROSECOND, '1970-01-01', UTC_TIMESTAMP(6))",
		IDIn:      idIn,
		ForUpdate: " FOR UPDATE",
	}
	if err := db.setUp(ctx); err != nil {
		return nil, fmt.Errorf("mysql: open: %w", err)
	}
	db.open, db.markClosed = context.WithCancel(context.Background())
	db.query = sqlsaver.WatchedAndRepeated(sqlsaver.On(pool))
	db.reader = sqlsaver.NewReader("mysql", db.dialect, db.query)
	db.writes = sqlsaver.NewWriter(db.dialect)
	return db, nil
}

func (db *DB) setUp(ctx context.Context) error {
	settings, err := readSettings(ctx, db.pool)
	if err != nil {
		return err
	}
	if err := checkSettings(settings); err != nil {
		return err
	}
	if err := db.migrator().Migrate(ctx, checkpointSchema); err != nil {
		return err
	}
	return db.migrator().Migrate(ctx, storeSchema)
}

// idIn writes the ids as hex literals, since a statement's placeholders are limited in number.
func idIn(ids []string) (string, []any) {
	literals := make([]string, len(ids))
	for i, id := range ids {
		literals[i] = "x'" + hex.EncodeToString([]byte(id)) + "'"
	}
	return "id IN (" + strings.Join(literals, ",") + ")", nil
}

// Close closes the connections that db opened.
func (db *DB) Close() error {
	if db.renewals == db.pool {
		return nil
	}
	db.markClosed()
	return errors.Join(db.pool.Close(), db.renewals.Close())
}
