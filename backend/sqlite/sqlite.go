// Package sqlite keeps threads in one SQLite file, with no cgo and no server.
//
// A commit is on disk when it returns. Several processes on one machine may
// share the file, which must not be on a network file system.
package sqlite

import (
	"context"
	"database/sql"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"sync"
	"sync/atomic"

	sqlite3 "modernc.org/sqlite/lib"

	"github.com/heddle/heddle/backend/internal/sqlsaver"
	"github.com/heddle/heddle/checkpoint"
	"github.com/heddle/heddle/internal/batch"
	"github.com/heddle/heddle/internal/sqlshare"
)

// Config adjusts [Open]. The zero value creates and migrates the file as needed.
type Config struct {
	// ReadOnly opens an existing file for reading alone. It implies CheckOnly.
	ReadOnly bool
	// CheckOnly makes a missing file or an outdated schema an error.
	CheckOnly bool

	_ [0]func() // not comparable, so that it can gain any field
}

// DB is a [checkpoint.Saver] on a SQLite file. It is safe for concurrent use.
// It reports a lease overdue as soon as the DB that took it is closed or its
// process has died.
type DB struct {
	*reader
	lender

	cfg     Config
	dialect *sqlsaver.Dialect
	writer  *sql.DB // one connection; nil when read-only
	readers *sql.DB
	group   *batch.Group[change]
	handles *handles
	wal     wal
	writes  *sqlsaver.Writer
	// served is set once the file is known to have a server's tables.
	served atomic.Bool
	// hasRanges says that the file had rangeSchema once it was open.
	hasRanges bool

	closeOnce sync.Once
	closeErr  error
}

// reader gives DB its Get, Read, List and Count.
type reader = sqlsaver.Reader

var _ checkpoint.Saver = (*DB)(nil)

// Open opens the database file at path, which is a plain path and not a URL.
// It creates the file if its folder exists.
func Open(ctx context.Context, path string, cfg Config) (*DB, error) {
	db := &DB{cfg: cfg, dialect: &sqlsaver.Dialect{Prefix: "heddle_", IDIn: idIn, NoIndex: "+", Handles: true, FreshBlobs: true}}
	db.cfg.CheckOnly = db.cfg.CheckOnly || db.cfg.ReadOnly
	db.lender = sqlshare.Lend(db.share)
	db.group = batch.New(1, db.applyAll)
	if err := db.open(ctx, path); err != nil {
		switch {
		case code(err) == sqlite3.SQLITE_NOTADB:
			err = fmt.Errorf("the file is not a SQLite database, so choose another path: %w", err)
		case code(err) == sqlite3.SQLITE_CANTOPEN, extendedCode(err) == sqlite3.SQLITE_READONLY_DIRECTORY:
			err = fmt.Errorf("check that the file is readable and its folder writable, since even a reader keeps files there: %w", err)
		}
		return nil, errors.Join(fmt.Errorf("sqlite: open %q: %w", path, err), db.Close())
	}
	return db, nil
}

func (db *DB) open(ctx context.Context, path string) error {
	if err := checkPath(path, db.cfg.CheckOnly); err != nil {
		return err
	}
	path, err := filepath.Abs(path)
	if err != nil {
		return err
	}
	if !db.cfg.ReadOnly {
		db.writer, err = openPool(path, "mode=rwc&_txlock=immediate", 1,
			"journal_mode = WAL", "synchronous = FULL", "fullfsync = ON",
			fmt.Sprint("journal_size_limit = ", walBytes), "cache_size = -16384")
		if err != nil {
			return err
		}
		if err := db.writer.PingContext(ctx); err != nil {
			return err
		}
	}
	db.readers, err = openPool(path, "mode=ro", min(max(runtime.GOMAXPROCS(0), 4), 16))
	if err != nil {
		return err
	}
	if err := db.checkEncoding(ctx); err != nil {
		return err
	}
	if err := db.migrator().Migrate(ctx, checkpointSchema); err != nil {
		return err
	}
	if err := db.migrateStore(ctx); err != nil {
		return err
	}
	// Every process must find the same lock files, whichever link it came by.
	path, err = filepath.EvalSymlinks(path)
	if err != nil {
		return err
	}
	db.wal = wal{path: path + "-wal", limit: walBytes, patience: walPatience, interval: walInterval}
	db.handles = &handles{prefix: path + "-lock-"}
	db.dialect.Dead = db.handles.dead
	db.reader = sqlsaver.NewReader("sqlite", db.dialect, sqlsaver.On(db.readers))
	db.writes = sqlsaver.NewWriter(db.dialect)
	if db.cfg.ReadOnly {
		return nil
	}
	return db.transact(ctx, func(ctx context.Context, conn sqlsaver.Conn) error {
		// SQLite opens a file that it may not write without a word, until the first write.
		if _, err := conn.ExecContext(ctx, "DELETE FROM heddle_threads WHERE false"); err != nil {
			return fmt.Errorf("%w; make the file writable, or open it with Config.ReadOnly", err)
		}
		db.writes.Handle = db.handles.join()
		return nil
	})
}

// checkPath explains the mistakes that SQLite reports only as "unable to open".
func checkPath(path string, mustExist bool) error {
	if path == "" || path == ":memory:" {
		return errors.New("give the path of a file, or use package memory")
	}
	info, err := os.Stat(path)
	switch {
	case err == nil && info.IsDir():
		return errors.New("the path is a folder: give the path of a file")
	case !errors.Is(err, fs.ErrNotExist):
		return err
	case mustExist:
		return fmt.Errorf("check the path, or create the database with \"heddle migrate\": %w", fs.ErrNotExist)
	}
	if _, err := os.Stat(filepath.Dir(path)); err != nil {
		return fmt.Errorf("create its folder first: %w", err)
	}
	return nil
}

// checkEncoding refuses another program's UTF-16 file, in which ids would sort in the wrong order.
func (db *DB) checkEncoding(ctx context.Context) error {
	var encoding string
	if err := db.readers.QueryRowContext(ctx, "PRAGMA encoding").Scan(&encoding); err != nil || encoding == "UTF-8" {
		return err
	}
	return fmt.Errorf("the database's text is %s and must be UTF-8, so choose another path", encoding)
}

func idIn(ids []string) (string, []any) {
	list, _ := json.Marshal(ids) // strings always encode
	return "id IN (SELECT value FROM json_each(?))", []any{string(list)}
}

// Close waits for the commits in flight and closes the file. Leases taken
// through db count as overdue from then on.
func (db *DB) Close() error {
	db.closeOnce.Do(func() {
		db.group.Close()
		// The writer goes last, since only it can fold the log into the file.
		for _, pool := range []*sql.DB{db.readers, db.writer} {
			if pool != nil {
				db.closeErr = errors.Join(db.closeErr, pool.Close())
			}
		}
		if db.handles != nil {
			db.closeErr = errors.Join(db.closeErr, db.handles.leave())
		}
	})
	return db.closeErr
}
