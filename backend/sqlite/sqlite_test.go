package sqlite

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/heddle/heddle/backend/internal/schema"
	"github.com/heddle/heddle/backend/internal/sqlsaver"
	"github.com/heddle/heddle/checkpoint"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func wantError(t *testing.T, err error, text string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), text) {
		t.Errorf("got error %v, want one that says %q", err, text)
	}
}

func tempPath(t *testing.T) string { return filepath.Join(t.TempDir(), "heddle.db") }

func mustOpen(t *testing.T, path string, cfg Config) *DB {
	t.Helper()
	db, err := Open(t.Context(), path, cfg)
	must(t, err)
	t.Cleanup(func() { must(t, db.Close()) })
	return db
}

func creation(id string) checkpoint.Commit {
	return checkpoint.Commit{Thread: id, Next: checkpoint.Rev{1}}
}

func TestOddPaths(t *testing.T) {
	for _, name := range []string{"a b.db", "a?mode=memory", "a#b", "100%25.db", "线程.db", "file:a.db", "[a]*.db"} {
		t.Chdir(t.TempDir())
		db := mustOpen(t, name, Config{})
		must(t, db.Commit(t.Context(), creation("a")))
		must(t, db.Close())
		if entries, err := os.ReadDir("."); err != nil || len(entries) != 1 || entries[0].Name() != name {
			t.Errorf("%q left %v, %v; want that file alone", name, entries, err)
		}
		_, err := mustOpen(t, name, Config{}).Get(t.Context(), "a")
		must(t, err)
	}
}

func TestOpenRefuses(t *testing.T) {
	folder := t.TempDir()
	notes, text := filepath.Join(folder, "notes.txt"), strings.Repeat("not a database\n", 100)
	must(t, os.WriteFile(notes, []byte(text), 0o600))
	newer := mustOpen(t, filepath.Join(folder, "newer.db"), Config{})
	_, err := newer.writer.Exec("UPDATE heddle_versions SET version = 99")
	must(t, err)
	wide, err := openPool(filepath.Join(folder, "wide.db"), "", 1, "encoding = 'UTF-16'")
	must(t, err)
	_, err = wide.Exec("CREATE TABLE other (a)")
	must(t, errors.Join(err, wide.Close()))

	for path, want := range map[string]string{
		filepath.Join(folder, "wide.db"):    "must be UTF-8",
		"":                                  "give the path of a file",
		":memory:":                          "package memory",
		folder:                              "is a folder",
		notes:                               "not a SQLite database",
		filepath.Join(folder, "newer.db"):   "upgrade Heddle",
		filepath.Join(folder, "no", "such"): "create its folder",
	} {
		_, err := Open(t.Context(), path, Config{})
		wantError(t, err, want)
	}
	if after, err := os.ReadFile(notes); err != nil || string(after) != text {
		t.Errorf("Open changed a file that it refused: %v", err)
	}
}

func TestFolderWithoutWriteAccess(t *testing.T) {
	if os.Getuid() <= 0 {
		t.Skip("permissions do not bind root, or a folder on Windows")
	}
	path := tempPath(t)
	must(t, mustOpen(t, path, Config{}).Close())
	must(t, os.Chmod(filepath.Dir(path), 0o500))
	defer func() { must(t, os.Chmod(filepath.Dir(path), 0o700)) }()
	for path, cfg := range map[string]Config{path: {ReadOnly: true}, path + "-new": {}} {
		_, err := Open(t.Context(), path, cfg)
		wantError(t, err, "its folder writable")
	}
}

func TestReadOnlyAndCheckOnly(t *testing.T) {
	path := tempPath(t)
	for _, cfg := range []Config{{ReadOnly: true}, {CheckOnly: true}} {
		if _, err := Open(t.Context(), path, cfg); !errors.Is(err, fs.ErrNotExist) {
			t.Errorf("Open(%+v) of a missing file: %v", cfg, err)
		}
	}
	must(t, os.WriteFile(path, nil, 0o600))
	_, err := Open(t.Context(), path, Config{CheckOnly: true})
	wantError(t, err, "heddle migrate")
	must(t, mustOpen(t, path, Config{}).Close())

	reader := mustOpen(t, path, Config{ReadOnly: true})
	wantError(t, reader.Commit(t.Context(), creation("a")), "ReadOnly")
	must(t, mustOpen(t, path, Config{CheckOnly: true}).Commit(t.Context(), creation("a")))
	_, err = reader.Get(t.Context(), "a")
	must(t, err)
}

func TestCommitsAreSynced(t *testing.T) {
	var mode string
	var level int
	db := mustOpen(t, tempPath(t), Config{})
	must(t, db.writer.QueryRow("SELECT * FROM pragma_journal_mode, pragma_synchronous").Scan(&mode, &level))
	if mode != "wal" || level != 2 {
		t.Errorf("journal_mode is %s and synchronous %d, want wal and 2 (FULL)", mode, level)
	}
}

func TestComponentsMigrateApart(t *testing.T) {
	db := mustOpen(t, tempPath(t), Config{})
	first, second := []string{"CREATE TABLE {p}extra (a)"}, []string{"ALTER TABLE {p}extra ADD b"}
	migrate := func(steps ...[]string) error {
		return db.migrator().Migrate(t.Context(), schema.Component{Name: "extra", Steps: steps})
	}
	must(t, migrate(first))
	wantError(t, migrate(first, append(second, "nonsense")), "extra schema to version 2")
	must(t, migrate(first, second))
	must(t, migrate(first, second))
	wantError(t, migrate(first), "upgrade Heddle")
	must(t, db.migrator().Migrate(t.Context(), checkpointSchema))
}

func TestWaitsForAnotherWriter(t *testing.T) {
	path := tempPath(t)
	db, other := mustOpen(t, path, Config{}), mustOpen(t, path, Config{})
	patient := make(chan error, 1)
	must(t, other.transact(t.Context(), func(context.Context, sqlsaver.Conn) error {
		go func() { patient <- db.Commit(t.Context(), creation("patient")) }()
		ctx, cancel := context.WithTimeout(t.Context(), 50*time.Millisecond)
		defer cancel()
		if err := db.Commit(ctx, creation("hasty")); !errors.Is(err, context.DeadlineExceeded) {
			t.Errorf("a commit behind another's lock: got %v, want its context's error", err)
		}
		if n, err := db.Count(t.Context(), checkpoint.Query{}); n != 0 || err != nil {
			t.Errorf("Count behind another's lock = %d, %v", n, err)
		}
		return nil
	}))
	must(t, <-patient)
}

func TestFailedCommitLeavesNothing(t *testing.T) {
	db := mustOpen(t, tempPath(t), Config{})
	_, err := db.writer.Exec("PRAGMA max_page_count = 50")
	must(t, err)
	c := creation("a")
	c.Put = []checkpoint.Record{{Data: make([]byte, checkpoint.MaxRecordBytes)}}
	wantError(t, db.Commit(t.Context(), c), "full")
	if _, err := db.Get(t.Context(), "a"); !errors.Is(err, checkpoint.ErrNotFound) {
		t.Errorf("Get after a failed commit: %v", err)
	}
	must(t, db.Commit(t.Context(), creation("b")))
}

func TestStorageIsCompact(t *testing.T) {
	const records, size = 1000, 1100
	path := tempPath(t)
	db := mustOpen(t, path, Config{})
	c := creation(strings.Repeat("x", checkpoint.MaxIDBytes))
	for i := range records {
		c.Put = append(c.Put, checkpoint.Record{Key: checkpoint.Key{22: byte(i >> 8), 23: byte(i)}, Data: make([]byte, size)})
	}
	must(t, db.Commit(t.Context(), c))
	must(t, db.Close())
	info, err := os.Stat(path)
	must(t, err)
	if ratio := float64(info.Size()) / (records * size); ratio > 1.4 {
		t.Errorf("the file is %.2f times its data, want at most 1.4", ratio)
	}
}
