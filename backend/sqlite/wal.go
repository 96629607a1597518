package sqlite

import (
	"context"
	"os"
	"sync/atomic"
	"time"

	"github.com/heddle/heddle/backend/internal/sqlsaver"
)

const (
	walBytes    = 64 << 20
	walPatience = time.Second
)

// wal bounds the write-ahead log. SQLite starts the log afresh only at a moment
// when nobody reads it, so it would grow for as long as reads overlap.
type wal struct {
	path     string
	limit    int64
	patience time.Duration
	// stuckAt is the size at which a long read, such as a backup, last outlasted patience.
	stuckAt atomic.Int64
}

// trim empties a log that is too large. The caller keeps the writer, and so
// lets the readers of older commits end. A failure only leaves the log as it is.
func (w *wal) trim(ctx context.Context, writer sqlsaver.Conn) {
	info, err := os.Stat(w.path)
	if err != nil || info.Size() <= w.limit {
		w.stuckAt.Store(0)
		return
	}
	if info.Size() < 2*w.stuckAt.Load() {
		return
	}
	for began := time.Now(); time.Since(began) < w.patience; time.Sleep(time.Millisecond) {
		var busy bool
		var frames, copied int
		if writer.QueryRowContext(ctx, "PRAGMA wal_checkpoint(TRUNCATE)").Scan(&busy, &frames, &copied) != nil {
			break
		}
		if !busy {
			return
		}
	}
	w.stuckAt.Store(info.Size())
}
