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

// handles tells which handles on a database are alive. Each writable handle
// locks a file of its own beside the database, and gives its leases that
// file's number. The system frees the lock when the process dies.
//
// This only shortens a wait. Where a lock cannot be taken or tested, a lease
// simply runs its full time.
type handles struct {
	prefix string
	own    int64
	lock   *flock.Flock
}

func (h *handles) path(handle int64) string { return fmt.Sprintf("%s%016x", h.prefix, handle) }

// join removes the files of dead handles, locks a new one and returns its
// number, or zero if it cannot. The caller holds the database's write lock,
// so nobody takes the new file for a stale one before it is locked.
func (h *handles) join() int64 {
	h.sweep()
	handle := 1 + rand.Int64N(math.MaxInt64)
	lock := flock.New(h.path(handle), flock.SetPermissions(0o644))
	if locked, err := lock.TryLock(); err != nil || !locked {
		_ = os.Remove(lock.Path()) // it may not have been created
		return 0
	}
	h.own = handle
	h.lock = lock
	return handle
}

func (h *handles) sweep() {
	folder, prefix := filepath.Split(h.prefix)
	entries, _ := os.ReadDir(folder) // a stale file that stays does no harm
	for _, entry := range entries {
		number, ours := strings.CutPrefix(entry.Name(), prefix)
		if handle, err := strconv.ParseInt(number, 16, 64); ours && err == nil && h.dead(handle) {
			_ = os.Remove(h.path(handle))
		}
	}
}

func (h *handles) dead(handle int64) bool {
	if handle == h.own {
		return false
	}
	// A shared lock, so that two probes do not take each other for a live handle.
	probe := flock.New(h.path(handle), flock.SetFlag(os.O_RDONLY))
	free, err := probe.TryRLock()
	if err != nil {
		return errors.Is(err, fs.ErrNotExist)
	}
	return probe.Close() == nil && free
}

func (h *handles) leave() error {
	if h.lock == nil {
		return nil
	}
	err := h.lock.Close()
	_ = os.Remove(h.lock.Path()) // the next Open sweeps it otherwise
	return err
}
