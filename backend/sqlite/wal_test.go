package sqlite

import (
	"database/sql"
	"os"
	"runtime"
	"testing"
	"time"

	"github.com/heddle/heddle/checkpoint"
)

func TestReadersDoNotGrowTheLog(t *testing.T) {
	db := mustOpen(t, tempPath(t), Config{})
	db.wal.limit, db.wal.interval = checkpoint.MaxRecordBytes/2, 0
	read := func() *sql.Tx {
		tx, err := db.readers.BeginTx(t.Context(), nil)
		must(t, err)
		must(t, tx.QueryRow("SELECT count(*) FROM heddle_threads").Scan(new(int)))
		return tx
	}
	write := func(id string, size int) error {
		c := creation(id)
		c.Put = []checkpoint.Record{{Data: make([]byte, size)}}
		return db.Commit(t.Context(), c)
	}

	// A read that ends is waited for.
	db.wal.patience = time.Hour
	short, written := read(), make(chan error, 1)
	go func() { written <- write("a", checkpoint.MaxRecordBytes) }()
	for _, err := db.Get(t.Context(), "a"); err != nil; _, err = db.Get(t.Context(), "a") {
		runtime.Gosched()
	}
	must(t, short.Rollback())
	must(t, <-written)
	if info, err := os.Stat(db.wal.path); err != nil || info.Size() != 0 {
		t.Errorf("the log was not emptied: %v, %v", info, err)
	}

	// One that goes on holds up one commit, and not the next.
	long := read()
	db.wal.patience = time.Millisecond
	must(t, write("b", checkpoint.MaxRecordBytes))
	db.wal.patience = time.Hour
	must(t, write("c", 1))
	must(t, long.Rollback())
}
