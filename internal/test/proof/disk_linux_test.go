package proof

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/heddle/heddle"
	"github.com/heddle/heddle/backend/sqlite"
	"github.com/heddle/heddle/internal/folder"
	"github.com/heddle/heddle/store"
)

// smallDisk is the folder of a file system of 8 MiB, which only this process sees.
type smallDisk string

// newSmallDisk runs the test again in namespaces of its own, and returns a disk in that run only.
func newSmallDisk(t *testing.T) (_ smallDisk, ok bool) {
	if !alone(t, &syscall.SysProcAttr{Cloneflags: syscall.CLONE_NEWUSER, Unshareflags: syscall.CLONE_NEWNS,
		UidMappings: []syscall.SysProcIDMap{{HostID: os.Getuid(), Size: 1}}, GidMappings: []syscall.SysProcIDMap{{HostID: os.Getgid(), Size: 1}}}) {
		return "", false
	}
	dir := t.TempDir()
	if err := syscall.Mount("tmpfs", dir, "tmpfs", 0, "size=8m"); err != nil {
		t.Skipf("this system does not allow a private tmpfs: %v", err)
	}
	t.Cleanup(func() { must(0, syscall.Unmount(dir, syscall.MNT_DETACH)) })
	return smallDisk(dir), true
}

func (d smallDisk) path(name string) string { return filepath.Join(string(d), name) }

func (d smallDisk) fill(left int64) (free func()) {
	ballast := d.path("ballast")
	if err := os.WriteFile(ballast, make([]byte, 9<<20), 0o600); !errors.Is(err, syscall.ENOSPC) {
		panic(errors.Join(errors.New("the disk did not fill"), err))
	}
	must(0, os.Truncate(ballast, must(os.Stat(ballast)).Size()-left))
	return func() { must(0, os.Remove(ballast)) }
}

func TestFullDisk(t *testing.T) {
	if disk, ok := newSmallDisk(t); ok {
		runOutOfRoom(t, disk.path("heddle.db"), "disk is full", disk.fill)
	}
}

// TestFullDiskOutsideARun wants each other kind of write to fail, and to leave what was there.
func TestFullDiskOutsideARun(t *testing.T) {
	disk, ok := newSmallDisk(t)
	if !ok {
		return
	}
	ctx, b := t.Context(), counter(3, func(int) {})
	db := must(sqlite.Open(ctx, disk.path("heddle.db"), sqlite.Config{}))
	defer func() { must(0, db.Close()) }()
	items, storage := must(store.New(db.Store(), store.Config{})), must(heddle.NewStorage(config(db)))
	root, archive := must(os.OpenRoot(string(disk))), must(os.Create(disk.path("archive")))
	defer func() { must(0, errors.Join(root.Close(), archive.Close())) }()
	must(open(b, db).Run(ctx, nil))
	must(0, errors.Join(store.Put(ctx, items, home, "k", "old"), folder.Write(root, "answer.md", []byte("old"), "key")))
	before := must(db.Get(ctx, "t")).Rev

	free := disk.fill(0)
	for what, err := range map[string]error{
		"a new database":     errOf(sqlite.Open(ctx, disk.path("new.db"), sqlite.Config{})),
		"an item":            store.Put(ctx, items, home, "k", "new"),
		"a file":             folder.Write(root, "answer.md", []byte("new"), "key"),
		"an export":          errOf(storage.Export(ctx, archive, heddle.ExportOptions{})),
		"a prune's archive":  errOf(storage.Prune(ctx, heddle.PruneOptions{KeepLast: 1, Archive: archive})),
		"a prune":            errOf(storage.Prune(ctx, heddle.PruneOptions{KeepLast: 1})),
		"a copy of a thread": open(b, db).Copy(ctx, "u"),
	} {
		if err == nil || !errors.Is(err, syscall.ENOSPC) && !strings.Contains(err.Error(), "disk is full") {
			t.Errorf("%s: the error is %v", what, err)
		}
	}
	free()
	wantLines(t, "what was there", []string{must(store.Get[string](ctx, items, home, "k")), string(must(root.ReadFile("answer.md")))}, []string{"old", "old"})
	if must(db.Get(ctx, "t")).Rev != before || must(storage.Count(ctx, heddle.ThreadQuery{})) != 1 {
		t.Error("the threads have changed")
	}
	wantSound(t, config(db))
	must(0, must(sqlite.Open(ctx, disk.path("new.db"), sqlite.Config{})).Close())
}
