package watch

import (
	"errors"
	"os"
	"path/filepath"
	"strings"

	"github.com/gofrs/flock"
)

const (
	folderPrefix = "heddle-watch-"
	lockName     = ".lock"
)

// folder is a temporary folder for binaries. Its watcher holds a lock in it, which the system frees if that is killed.
type folder struct {
	path string
	lock *flock.Flock
}

func newFolder() (folder, error) {
	path, err := os.MkdirTemp("", folderPrefix)
	if err != nil {
		return folder{}, err
	}
	f := folder{path: path, lock: flock.New(filepath.Join(path, lockName))}
	if err := f.lock.Lock(); err != nil {
		return folder{}, errors.Join(err, f.remove())
	}
	return f, nil
}

func (f folder) remove() error {
	err := f.lock.Unlock() // Windows does not remove an open file
	return errors.Join(err, os.RemoveAll(f.path))
}

// removeAbandonedFolders removes the folders of watchers that were killed.
func removeAbandonedFolders() error {
	entries, err := os.ReadDir(os.TempDir())
	for _, entry := range entries {
		if !entry.IsDir() || !strings.HasPrefix(entry.Name(), folderPrefix) {
			continue
		}
		path := filepath.Join(os.TempDir(), entry.Name())
		// One that cannot be read is another user's. One without a binary may be about to get its lock.
		if files, _ := os.ReadDir(path); len(files) < 2 {
			continue
		}
		f := folder{path: path, lock: flock.New(filepath.Join(path, lockName), flock.SetFlag(os.O_RDWR))}
		if abandoned, _ := f.lock.TryLock(); abandoned { // after an error it may be in use, and so stays
			err = errors.Join(err, f.remove())
		}
	}
	return err
}
