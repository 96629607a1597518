package tables

import (
	"context"
	"database/sql"
	"database/sql/driver"
	"errors"
	"io"
	"net"
	"net/url"
	"slices"
	"strings"

	"github.com/jackc/pgx/v5/pgconn"
	"modernc.org/sqlite"
	sqlite3 "modernc.org/sqlite/lib"
)

// Unavailable reports whether an error says that the database cannot serve for
// now, so that the same request may succeed later.
func Unavailable(err error) bool {
	if is[*url.Error](err) { // of an embedder or a bucket
		return false
	}
	if e, ok := errors.AsType[*sqlite.Error](err); ok {
		return slices.Contains([]int{sqlite3.SQLITE_BUSY, sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR}, e.Code()&0xff)
	}
	if is[*pgconn.ConnectError](err) {
		return true
	}
	if e, ok := errors.AsType[*pgconn.PgError](err); ok {
		// The connection, resources, a shutdown or timeout, a standby, a transaction that idled.
		return slices.ContainsFunc([]string{"08", "53", "57", "25006", "25P03"}, func(class string) bool { return strings.HasPrefix(e.Code, class) })
	}
	return is[*net.OpError](err) || slices.ContainsFunc(
		[]error{io.ErrUnexpectedEOF, driver.ErrBadConn, sql.ErrConnDone, pgconn.ErrConnClosed, context.DeadlineExceeded},
		func(cause error) bool { return errors.Is(err, cause) })
}

func is[E error](err error) bool {
	_, ok := errors.AsType[E](err)
	return ok
}
