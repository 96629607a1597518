//go:build linux || darwin

package proof

import (
	"context"
	"crypto/rand"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/heddle/heddle"
	"github.com/heddle/heddle/backend/sqlite"
)

// alone runs the test in a process of its own, and reports whether this is that process.
func alone(t *testing.T) bool {
	const variable = "HEDDLE_PROOF_ALONE"
	if os.Getenv(variable) != "" {
		return true
	}
	t.Parallel()
	cmd := exec.CommandContext(t.Context(), must(os.Executable()), "-test.v", "-test.run=^"+t.Name()+"$")
	cmd.Env = append(os.Environ(), variable+"=1")
	if out, err := cmd.CombinedOutput(); err != nil || !strings.Contains(string(out), "--- PASS") {
		t.Fatalf("%v\n%s", err, out)
	} else {
		t.Logf("%s", out)
	}
	return false
}

// counter appends the numbers below n, one a step, each with bytes that do not compress.
func counter(n int, ran func(i int)) *heddle.Builder[sheet] {
	b := heddle.New[sheet]("counter")
	b.Node("count", func(ctx context.Context, s *sheet) error {
		i := s.Log.Len()
		ran(i)
		s.Log.Append(fmt.Sprint(i))
		for range 100 {
			s.Churn.Put(rand.Text(), rand.Text())
		}
		if i+1 < n {
			return heddle.Goto(ctx, "count")
		}
		return nil
	}, heddle.MayGoto("count"))
	b.Edge(heddle.Start, "count")
	return b
}

// TestFullDisk has the kernel refuse to let SQLite's files grow, in the middle of a run.
func TestFullDisk(t *testing.T) {
	if !alone(t) {
		return
	}
	const steps = 40
	path, runs := filepath.Join(t.TempDir(), "heddle.db"), make([]int, steps)
	db, b := must(sqlite.Open(t.Context(), path, nil)), counter(steps, func(i int) { runs[i]++ })
	var room syscall.Rlimit
	must(0, syscall.Getrlimit(syscall.RLIMIT_FSIZE, &room))
	full := room
	full.Cur = uint64(must(os.Stat(path+"-wal")).Size()) + 200<<10
	must(0, syscall.Setrlimit(syscall.RLIMIT_FSIZE, &full))

	th := open(b, db)
	_, err := th.Run(t.Context(), nil)
	saved := must(th.State(t.Context())).Values.Log.Len()
	must(0, syscall.Setrlimit(syscall.RLIMIT_FSIZE, &room))
	if err == nil || !strings.Contains(err.Error(), "disk") || saved == 0 || saved >= steps-1 {
		t.Fatalf("%d steps were saved, and the error is %v", saved, err)
	}
	if runs[saved] != 1 || runs[saved+1] != 0 {
		t.Fatalf("%d steps were saved, but the runs of each are %v", saved, runs)
	}
	t.Log(err)

	must(th.Continue(t.Context()))
	must(0, db.Close())
	db = must(sqlite.Open(t.Context(), path, nil))
	defer func() { must(0, db.Close()) }()
	log := must(open(b, db).State(t.Context())).Values.Log
	runs[saved]-- // the step that could not be saved
	for i := range steps {
		if runs[i] != 1 || log.At(i) != fmt.Sprint(i) {
			t.Fatalf("step %d ran %d times, and the log is %v", i, runs[i], log.Slice())
		}
	}
	wantSound(t, config(db))
}

func TestReadOnlyFile(t *testing.T) {
	if !alone(t) {
		return
	}
	if os.Getuid() == 0 { // permissions do not bind root
		const nobody = 65534
		must(0, syscall.Setuid(nobody))
		t.Setenv("TMPDIR", "/tmp")
	}
	path, runs := filepath.Join(t.TempDir(), "heddle.db"), 0
	db, b := must(sqlite.Open(t.Context(), path, nil)), counter(2, func(int) { runs++ })
	must(open(b, db).Run(t.Context(), nil))
	must(0, db.Close())
	before := must(os.ReadFile(path))
	must(0, os.Chmod(path, 0o400))

	_, err := sqlite.Open(t.Context(), path, nil)
	if err == nil || !strings.Contains(err.Error(), "make the file writable") || runs != 2 {
		t.Fatalf("%d nodes have run, and the error is %v", runs, err)
	}
	t.Log(err)
	db = must(sqlite.Open(t.Context(), path, &sqlite.Options{ReadOnly: true}))
	if n := must(open(b, db).State(t.Context())).Values.Log.Len(); n != 2 {
		t.Fatalf("the log has %d entries, want 2", n)
	}
	must(0, db.Close())
	if string(before) != string(must(os.ReadFile(path))) {
		t.Fatal("the file was changed")
	}
}
