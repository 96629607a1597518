package sqlite

import (
	"context"
	"database/sql"
	"database/sql/driver"
	"errors"
	"fmt"
	"math/rand/v2"
	"net/url"
	"path/filepath"
	"strings"
	"time"

	modernc "modernc.org/sqlite"
	sqlite3 "modernc.org/sqlite/lib"
)

// maxStatements bounds each connection's cache of prepared statements.
const maxStatements = 128

// openPool returns a pool whose connections keep their statements prepared
// and wait for other processes' locks for as long as their context allows.
func openPool(path, params string, size int, pragmas ...string) (*sql.DB, error) {
	path = filepath.ToSlash(path)
	if !strings.HasPrefix(path, "/") {
		path = "/" + path // a Windows drive
	}
	base, err := modernc.NewConnector((&url.URL{Scheme: "file", Path: path, RawQuery: params}).String())
	if err != nil {
		return nil, err
	}
	pool := sql.OpenDB(connector{base, pragmas})
	pool.SetMaxOpenConns(size)
	pool.SetMaxIdleConns(size)
	return pool, nil
}

type connector struct {
	driver.Connector
	pragmas []string
}

func (c connector) Connect(ctx context.Context) (driver.Conn, error) {
	opened, err := c.Connector.Connect(ctx)
	if err != nil {
		return nil, err
	}
	base, ok := opened.(baseConn)
	if !ok {
		return nil, errors.Join(fmt.Errorf("unsupported driver connection %T", opened), opened.Close())
	}
	conn := &conn{baseConn: base, idle: map[string]statement{}}
	for _, pragma := range c.pragmas {
		if _, err := conn.ExecContext(ctx, "PRAGMA "+pragma, nil); err != nil {
			return nil, errors.Join(err, conn.Close())
		}
	}
	return conn, nil
}

type baseConn interface {
	driver.Conn
	driver.ConnBeginTx
	driver.ConnPrepareContext
	driver.Pinger
	driver.SessionResetter
	driver.Validator
}

type statement interface {
	driver.StmtExecContext
	driver.StmtQueryContext
	Close() error
}

type conn struct {
	baseConn
	idle map[string]statement // a statement leaves the map while it is in use
}

func (c *conn) take(ctx context.Context, query string) (statement, error) {
	if s := c.idle[query]; s != nil {
		delete(c.idle, query)
		return s, nil
	}
	prepared, err := whileBusy(ctx, func() (driver.Stmt, error) { return c.PrepareContext(ctx, query) })
	if err != nil {
		return nil, err
	}
	s, ok := prepared.(statement)
	if !ok {
		return nil, errors.Join(fmt.Errorf("unsupported driver statement %T", prepared), prepared.Close())
	}
	return s, nil
}

func (c *conn) release(query string, s statement) (err error) {
	if c.idle[query] != nil {
		return s.Close()
	}
	if len(c.idle) >= maxStatements {
		err = c.closeStatements()
	}
	c.idle[query] = s
	return err
}

func (c *conn) closeStatements() (err error) {
	for _, s := range c.idle {
		err = errors.Join(err, s.Close())
	}
	clear(c.idle)
	return err
}

func (c *conn) ExecContext(ctx context.Context, query string, args []driver.NamedValue) (driver.Result, error) {
	s, err := c.take(ctx, query)
	if err != nil {
		return nil, err
	}
	result, err := whileBusy(ctx, func() (driver.Result, error) { return s.ExecContext(ctx, args) })
	return result, errors.Join(err, c.release(query, s))
}

func (c *conn) QueryContext(ctx context.Context, query string, args []driver.NamedValue) (driver.Rows, error) {
	s, err := c.take(ctx, query)
	if err != nil {
		return nil, err
	}
	found, err := whileBusy(ctx, func() (driver.Rows, error) { return s.QueryContext(ctx, args) })
	if err != nil {
		return nil, errors.Join(err, c.release(query, s))
	}
	return &rows{found, c, query, s}, nil
}

func (c *conn) BeginTx(ctx context.Context, opts driver.TxOptions) (driver.Tx, error) {
	return whileBusy(ctx, func() (driver.Tx, error) { return c.baseConn.BeginTx(ctx, opts) })
}

func (c *conn) Ping(ctx context.Context) error {
	_, err := c.ExecContext(ctx, "SELECT 1", nil)
	return err
}

func (c *conn) Close() error { return errors.Join(c.closeStatements(), c.baseConn.Close()) }

type rows struct {
	driver.Rows
	conn  *conn
	query string
	stmt  statement
}

func (r *rows) Close() error { return errors.Join(r.Rows.Close(), r.conn.release(r.query, r.stmt)) }

// whileBusy repeats try while another connection holds the lock that it needs.
// SQLite's own busy_timeout backs off to 100 ms between tries, at which a
// process that writes without pause starves the others. Write transactions
// lock when they begin, so waiting cannot deadlock.
func whileBusy[T any](ctx context.Context, try func() (T, error)) (T, error) {
	for {
		v, err := try()
		if code(err) != sqlite3.SQLITE_BUSY || extendedCode(err) == sqlite3.SQLITE_BUSY_SNAPSHOT {
			return v, err
		}
		time.Sleep(rand.N(2 * time.Millisecond))
		if ctx.Err() != nil {
			return v, fmt.Errorf("waiting for another connection to finish writing: %w", ctx.Err())
		}
	}
}

func extendedCode(err error) int {
	if e, ok := errors.AsType[*modernc.Error](err); ok {
		return e.Code()
	}
	return sqlite3.SQLITE_OK
}

func code(err error) int { return extendedCode(err) & 0xff }
