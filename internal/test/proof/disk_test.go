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

const aloneVariable = "HEDDLE_PROOF_ALONE"

// alone runs the test in a process of its own, and reports whether this is that process.
func alone(t *testing.T, attributes *syscall.SysProcAttr) bool {
	if os.Getenv(aloneVariable) != "" {
		return true
	}
	t.Parallel()
	cmd := exec.CommandContext(t.Context(), must(os.Executable()), "-test.v", "-test.run=^"+t.Name()+"$")
	cmd.Env, cmd.SysProcAttr = append(os.Environ(), aloneVariable+"=1"), attributes
	switch out, err := cmd.CombinedOutput(); {
	case attributes != nil && cmd.Process == nil:
		t.Skipf("this system gives a process no namespace of its own: %v", err)
	case err == nil && strings.Contains(string(out), "--- SKIP"):
		t.Skipf("%s", out)
	case err != nil || !strings.Contains(string(out), "--- PASS"):
		t.Fatalf("%v\n%s", err, out)
	default:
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

// TestFileSizeLimit has the kernel refuse to let SQLite's files grow.
func TestFileSizeLimit(t *testing.T) {
	if !alone(t, nil) {
		return
	}
	path := filepath.Join(t.TempDir(), "heddle.db")
	runOutOfRoom(t, path, "disk I/O error", func(left int64) func() {
		var room syscall.Rlimit
		must(0, syscall.Getrlimit(syscall.RLIMIT_FSIZE, &room))
		full := room
		full.Cur = uint64(must(os.Stat(path+"-wal")).Size() + left)
		must(0, syscall.Setrlimit(syscall.RLIMIT_FSIZE, &full))
		return func() { must(0, syscall.Setrlimit(syscall.RLIMIT_FSIZE, &room)) }
	})
}

// runOutOfRoom leaves a run too little room, and then gives it more.
func runOutOfRoom(t *testing.T, path, saying string, fill func(left int64) (free func())) {
	const steps = 40
	runs := make([]int, steps)
	db, b := must(sqlite.Open(t.Context(), path, sqlite.Config{})), counter(steps, func(i int) { runs[i]++ })
	free, th := fill(200<<10), open(b, db)
	_, err := th.Run(t.Context(), nil)
	saved := must(th.State(t.Context())).Values.Log.Len()
	free()
	if err == nil || !strings.Contains(err.Error(), saying) || saved == 0 || saved >= steps-1 {
		t.Fatalf("%d steps were saved, and the error is %v", saved, err)
	}
	if runs[saved] != 1 || runs[saved+1] != 0 {
		t.Fatalf("%d steps were saved, but the runs of each are %v", saved, runs)
	}
	t.Log(err)

	must(th.Continue(t.Context()))
	must(0, db.Close())
	db = must(sqlite.Open(t.Context(), path, sqlite.Config{}))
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
	if !alone(t, nil) {
		return
	}
	if os.Getuid() == 0 { // permissions do not bind root
		const nobody = 65534
		must(0, syscall.Setuid(nobody))
		t.Setenv("TMPDIR", "/tmp")
	}
	path, runs := filepath.Join(t.TempDir(), "heddle.db"), 0
	db, b := must(sqlite.Open(t.Context(), path, sqlite.Config{})), counter(2, func(int) { runs++ })
	must(open(b, db).Run(t.Context(), nil))
	must(0, db.Close())
	before := must(os.ReadFile(path))
	must(0, os.Chmod(path, 0o400))

	_, err := sqlite.Open(t.Context(), path, sqlite.Config{})
	if err == nil || !strings.Contains(err.Error(), "make the file writable") || runs != 2 {
		t.Fatalf("%d nodes have run, and the error is %v", runs, err)
	}
	t.Log(err)
	db = must(sqlite.Open(t.Context(), path, sqlite.Config{ReadOnly: true}))
	if n := must(open(b, db).State(t.Context())).Values.Log.Len(); n != 2 {
		t.Fatalf("the log has %d entries, want 2", n)
	}
	must(0, db.Close())
	if string(before) != string(must(os.ReadFile(path))) {
		t.Fatal("the file was changed")
	}
}
