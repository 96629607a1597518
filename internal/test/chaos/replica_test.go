//go:build unix

package chaos

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"net"
	"net/http"
	"net/netip"
	"os"
	"os/exec"
	"runtime"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/heddle/heddle"
	"github.com/heddle/heddle/backend/postgres"
	"github.com/heddle/heddle/internal/test/fixtures"
	"github.com/heddle/heddle/server"
	"github.com/heddle/heddle/store"
)

const replicaVariable = "HEDDLE_CHAOS_REPLICA"

// settings are what a replica is started with. A zero field is the server's default.
type settings struct {
	DB string
	// Ledger is the file where the order graph notes its effects. Without one the fixtures are served.
	Ledger                            string
	Lease, EventTTL, ThreadTTL, Sweep time.Duration
	CacheBytes                        int
}

func TestMain(m *testing.M) {
	encoded := os.Getenv(replicaVariable)
	if encoded == "" {
		os.Exit(m.Run())
	}
	go func() { // however the test ends, its replicas end with it
		_, _ = io.Copy(io.Discard, os.Stdin)
		os.Exit(1)
	}()
	fmt.Fprintln(os.Stderr, "the replica stopped:", serve(context.Background(), encoded))
	os.Exit(1)
}

func serve(ctx context.Context, encoded string) error {
	var s settings
	if err := json.Unmarshal([]byte(encoded), &s); err != nil {
		return err
	}
	db, err := postgres.Open(ctx, s.DB, postgres.Config{})
	if err != nil {
		return err
	}
	graphs := fixtures.Graphs()
	if s.Ledger != "" {
		graphs = append(batchGraphs(ledger(s.Ledger)), orders(ledger(s.Ledger)))
	}
	items, err := store.New(db.Store(), store.Config{})
	if err != nil {
		return err
	}
	logger := slog.New(slog.NewTextHandler(os.Stderr, &slog.HandlerOptions{Level: slog.LevelWarn})).With("pid", os.Getpid())
	srv, err := server.New(ctx, server.Config{
		Graphs:   graphs,
		Runtime:  heddle.Config{Saver: db, Store: items, Lease: s.Lease, CacheBytes: s.CacheBytes, Logger: logger},
		EventTTL: s.EventTTL, ThreadTTL: heddle.TTL{After: s.ThreadTTL}, SweepInterval: s.Sweep,
		WebhookNetworks: []netip.Prefix{netip.MustParsePrefix("127.0.0.1/32")},
	})
	if err != nil {
		return err
	}
	srv.Handle("GET /vitals", http.HandlerFunc(vitals))
	srv.Handle("POST /leak", leak(s.DB))
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return err
	}
	fmt.Printf("http://%s\n", listener.Addr())
	return http.Serve(listener, srv)
}

func vitals(w http.ResponseWriter, _ *http.Request) {
	runtime.GC()
	runtime.GC() // the first only sets pooled buffers aside
	var memory runtime.MemStats
	runtime.ReadMemStats(&memory)
	files, err := os.ReadDir("/dev/fd")
	if err != nil {
		http.Error(w, err.Error(), http.StatusInternalServerError)
		return
	}
	_ = json.NewEncoder(w).Encode(sample{heap: int(memory.HeapAlloc >> 10), goroutines: runtime.NumGoroutine(), sockets: len(files)})
}

// replica is a place for one server process after another.
type replica struct {
	settings settings
	log      *os.File

	mu      sync.Mutex
	url     string
	process *os.Process
	exited  chan struct{}
}

// start returns once a new process serves. It fails if the database does not answer.
func (r *replica) start() error {
	encoded, err := json.Marshal(r.settings)
	self, unknown := os.Executable()
	cmd := exec.Command(self)
	cmd.Env, cmd.Stderr = append(os.Environ(), replicaVariable+"="+string(encoded)), r.log
	_, noInput := cmd.StdinPipe()
	stdout, noOutput := cmd.StdoutPipe()
	if err := errors.Join(err, unknown, noInput, noOutput); err != nil {
		return err
	}
	if err := cmd.Start(); err != nil {
		return err
	}
	line, err := bufio.NewReader(stdout).ReadString('\n')
	if err != nil {
		return fmt.Errorf("a replica did not start: %w", errors.Join(err, cmd.Wait()))
	}
	exited := make(chan struct{})
	go func() {
		_ = cmd.Wait() // it is killed; its log shows any other end
		close(exited)
	}()
	r.mu.Lock()
	defer r.mu.Unlock()
	r.url, r.process, r.exited = strings.TrimSpace(line), cmd.Process, exited
	return nil
}

func (r *replica) address() string {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.url
}

func (r *replica) signal(signal os.Signal) error {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.process.Signal(signal)
}

// kill fails if the process had ended by itself.
func (r *replica) kill() error {
	r.mu.Lock()
	defer r.mu.Unlock()
	err := r.process.Kill()
	<-r.exited
	return err
}

// startReplicas starts a replica for each of the settings, until the test ends.
func startReplicas(t *testing.T, all ...settings) (replicas []*replica) {
	t.Helper()
	path := t.ArtifactDir() + "/replicas.log"
	log, err := os.OpenFile(path, os.O_CREATE|os.O_WRONLY|os.O_APPEND, 0o600)
	must(t, err)
	t.Cleanup(func() {
		text, err := os.ReadFile(path)
		must(t, errors.Join(err, log.Close()))
		for _, sign := range []string{"DATA RACE", "panic", "fatal error"} {
			if _, after, found := strings.Cut(string(text), sign); found {
				t.Errorf("a replica logged: %s%.4000s", sign, after)
			}
		}
		if t.Failed() {
			t.Logf("the end of the replicas' log:\n%s", text[max(0, len(text)-4000):])
		}
	})
	for _, s := range all {
		r := &replica{settings: s, log: log}
		must(t, r.start())
		t.Cleanup(func() {
			if err := r.kill(); err != nil {
				t.Errorf("a replica ended by itself: %v", err)
			}
		})
		replicas = append(replicas, r)
	}
	return replicas
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// pause waits for d, and reports whether ctx is still alive.
func pause(ctx context.Context, d time.Duration) bool {
	select {
	case <-ctx.Done():
	case <-time.After(d):
	}
	return ctx.Err() == nil
}
