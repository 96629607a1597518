// Package acceptance_test runs the suite in this folder, which drives the server
// through the official JS SDK. scripts/protocol installs that and runs it.
package acceptance_test

import (
	"flag"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/heddle/heddle/internal/test/backendtest"
	"github.com/heddle/heddle/internal/test/servertest"
)

var enabled = flag.Bool("suite", false, "run the JS suite, whose packages must be installed")

func TestSuite(t *testing.T) {
	if !*enabled {
		t.Skip("scripts/protocol runs this")
	}
	fixtures := filepath.Join(t.TempDir(), "fixtures")
	if out, err := exec.Command("go", "build", "-o", fixtures, "../../internal/test/fixtures/serve").CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	backends := []backendtest.Backend{backendtest.SQLite, backendtest.Postgres, backendtest.PgBouncer}
	backendtest.Each(t, backends, func(t *testing.T, b backendtest.Backend) {
		db := b.URL(t)
		start := func() *servertest.Process {
			return servertest.Start(t, exec.Command(fixtures, "--addr", "127.0.0.1:0", "--db", db))
		}
		replicas := []*servertest.Process{start()}
		url := replicas[0].URL
		if b != backendtest.SQLite {
			replicas = append(replicas, start())
			url = servertest.RoundRobin(t, replicas[0].URL, replicas[1].URL)
		}
		suite := exec.Command("npm", "test")
		suite.Env = append(os.Environ(), "SERVER_URL="+url, "DEV_SERVER=", "NO_COLOR=1")
		out, err := suite.CombinedOutput()
		_, totals, _ := strings.Cut(string(out), "ℹ tests ")
		if err != nil || !strings.Contains(totals, "ℹ skipped 0") {
			t.Fatalf("%v\n%s", err, out)
		}
		t.Log("tests", strings.Join(strings.Fields(strings.ReplaceAll(totals, "ℹ", "")), " "))
		for i, replica := range replicas {
			if log := replica.Log(); !strings.Contains(log, "run ended") || strings.Contains(log, "a request failed") || strings.Contains(log, "a stream failed") {
				t.Errorf("replica %d worked on no run, or failed a request", i+1)
			}
		}
	})
}
