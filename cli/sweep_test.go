package cli_test

import (
	"errors"
	"testing"
	"time"

	"github.com/heddle/heddle"
	"github.com/heddle/heddle/backend/sqlite"
	"github.com/heddle/heddle/internal/test/clitest"
)

func TestSweep(t *testing.T) {
	sh := ordered(t)
	sh.Run("fork", "order-1", "--thread", "brief")
	sh.Run("run", "orders", "wine", "--thread", "asleep")
	db, err := sqlite.Open(t.Context(), sh.Path("heddle.db"), sqlite.Config{})
	if err != nil {
		t.Fatal(err)
	}
	storage, err := heddle.NewStorage(heddle.Config{Saver: db})
	if err != nil {
		t.Fatal(err)
	}
	if err := errors.Join(storage.Thread("brief").SetTTL(t.Context(), heddle.TTL{After: time.Nanosecond}), db.Close()); err != nil {
		t.Fatal(err)
	}

	sh.Exit(2, "sweep", "--thread-ttl", "-1h").Says("negative")
	sh.Exit(2, "sweep", "--thread-ttl", "1ns", "--strategy", "keep-latest").Says(`"keep_latest"`)
	sh.Exit(2, "sweep", "--strategy", "keep_latest").Says("needs --thread-ttl")
	sh.Run("sweep").Says("Deleted 1 thread, pruned 0")
	sh.Run("sweep", "--thread-ttl", "1h").Says("Deleted 0 threads")
	sh.Run("sweep", "--thread-ttl", "1ns", "--strategy", "keep_latest", "--json").Says(`{"deleted":0,"pruned":1,"items":0}`)
	equal(t, "the number of checkpoints", len(clitest.Lines[checkpoint](sh.Run("history", "order-1", "--json"))), 1)
	sh.Run("sweep", "--thread-ttl", "1ns").Says("Deleted 1 thread")
	sh.Run("threads").Says("asleep").Omits("order-1", "brief")
}
