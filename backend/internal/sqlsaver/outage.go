package sqlsaver

import (
	"context"
	"database/sql"
	"database/sql/driver"
	"errors"
	"io"
	"net"
	"net/url"
	"slices"
)

// Disconnected reports whether an error says that a connection to the database broke or timed out.
func Disconnected(err error) bool {
	if _, ok := errors.AsType[*url.Error](err); ok { // of an embedder or a bucket
		return false
	}
	if _, ok := errors.AsType[*net.OpError](err); ok {
		return true
	}
	causes := []error{io.ErrUnexpectedEOF, driver.ErrBadConn, sql.ErrConnDone, context.DeadlineExceeded}
	return slices.ContainsFunc(causes, func(cause error) bool { return errors.Is(err, cause) })
}
