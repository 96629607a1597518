package sqlite

import (
	"context"
	"os"
	"time"

	"github.com/heddle/heddle/backend/internal/sqlsaver"
)

const (
	walBytes    = 64 << 20
	walPatience = time.Second
	// On Linux a stat makes the next write change the file's time, which its sync must then save.
	walInterval = 100 * time.Millisecond
)

// wal bounds the write-ahead log. SQLite starts the log afresh only at a moment
// when nobody reads it, so it would grow for as long as reads overlap.
type wal struct {
	path     string
	limit    int64
	patience time.Duration
	interval time.Duration
	// checked is when the size was last read. Holding the writer guards it and stuckAt.
	checked time.Time
	// stuckAt is the size at which a long read, such as a backup, last outlasted patience.
	stuckAt int64
}

// trim empties a log that is too large. The caller keeps the writer, and so
// lets the readers of older commits end. A failure only leaves the log as it is.
func (w *wal) trim(ctx context.Context, writer sqlsaver.Conn) {
	if time.Since(w.checked) < w.interval {
		return
	}
	w.checked = time.Now()
	info, err := os.Stat(w.path)
	if err != nil || info.Size() <= w.limit {
		w.stuckAt = 0
		return
	}
	if info.Size() < 2*w.stuckAt {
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
	w.stuckAt = info.Size()
}
