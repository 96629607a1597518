// Package memcap runs tests in a process that the kernel stops if it takes too
// much memory. Only Linux has such a cap; elsewhere the tests run without one.
package memcap

import (
	"os"
	"os/exec"
	"runtime"
	"strconv"
	"strings"
	"testing"
)

const variable = "HEDDLE_TEST_MEMORY_CAP"

// The cap is set before any test or TestMain runs.
func init() {
	if bytes, err := strconv.ParseInt(os.Getenv(variable), 10, 64); err == nil {
		if err := impose(bytes); err != nil {
			panic(err)
		}
	}
}

// Enter runs a top-level test again under a cap of so many bytes, and reports
// whether this is that run. If not, the test has passed or failed and should return.
func Enter(t *testing.T, bytes int64) bool {
	t.Helper()
	if os.Getenv(variable) != "" {
		return true
	}
	Run(t, bytes, "^"+t.Name()+"$")
	return false
}

// Run runs the package's tests that match a pattern under a cap of so many bytes.
func Run(t *testing.T, bytes int64, pattern string) {
	t.Helper()
	out, err := run(t, bytes, pattern)
	if err != nil || !strings.Contains(out, "--- PASS") {
		t.Fatalf("under a cap of %d MiB: %v\n%.20000s", bytes>>20, err, out)
	}
	t.Logf("under a cap of %d MiB:\n%s", bytes>>20, out)
}

func run(t *testing.T, bytes int64, pattern string) (string, error) {
	program, err := os.Executable()
	if err != nil {
		return "", err
	}
	cmd := exec.CommandContext(t.Context(), program, "-test.v", "-test.run="+pattern)
	// The collector is told too, so that what counts is live memory, and not how late it runs.
	cmd.Env = append(os.Environ(), variable+"="+strconv.FormatInt(bytes, 10), "GOMEMLIMIT="+strconv.FormatInt(bytes/2, 10),
		"GOMAXPROCS=2", "GORACE=atexit_sleep_ms=0")
	out, err := cmd.CombinedOutput()
	return string(out), err
}

// Allocated returns the bytes that the whole process allocates while do runs.
func Allocated(do func()) uint64 {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	do()
	runtime.ReadMemStats(&after)
	return after.TotalAlloc - before.TotalAlloc
}
