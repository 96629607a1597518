package sqlite

import (
	"errors"
	"fmt"
	"io/fs"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/gofrs/flock"
)

// holders tells which handles on a database are alive. Each writable handle
// locks a file of its own beside the database, and marks its leases with that
// file's number. The system frees the lock when the process dies.
//
// This only shortens a wait. Where a lock cannot be taken or tested, a lease
// simply runs its full time.
type holders struct {
	prefix string
	own    int64
	lock   *flock.Flock
}

func (h *holders) path(holder int64) string { return fmt.Sprintf("%s%016x", h.prefix, holder) }

// join removes the files of dead handles, locks a new one and returns its
// number, or zero if it cannot. The caller holds the database's write lock,
// so nobody takes the new file for a stale one before it is locked.
func (h *holders) join() int64 {
	h.sweep()
	holder := 1 + rand.Int64N(math.MaxInt64)
	lock := flock.New(h.path(holder), flock.SetPermissions(0o644))
	if locked, err := lock.TryLock(); err != nil || !locked {
		_ = os.Remove(lock.Path()) // it may not have been created
		return 0
	}
	h.own, h.lock = holder, lock
	return holder
}

func (h *holders) sweep() {
	folder, prefix := filepath.Split(h.prefix)
	entries, _ := os.ReadDir(folder) // a stale file that stays does no harm
	for _, entry := range entries {
		number, ours := strings.CutPrefix(entry.Name(), prefix)
		if holder, err := strconv.ParseInt(number, 16, 64); ours && err == nil && h.dead(holder) {
			_ = os.Remove(h.path(holder))
		}
	}
}

func (h *holders) dead(holder int64) bool {
	if holder == h.own {
		return false
	}
	// A shared lock, so that two probes do not take each other for the holder.
	probe := flock.New(h.path(holder), flock.SetFlag(os.O_RDONLY))
	free, err := probe.TryRLock()
	if err != nil {
		return errors.Is(err, fs.ErrNotExist)
	}
	return probe.Close() == nil && free
}

func (h *holders) leave() error {
	if h.lock == nil {
		return nil
	}
	err := h.lock.Close()
	_ = os.Remove(h.lock.Path()) // the next Open sweeps it otherwise
	return err
}
