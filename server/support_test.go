package server_test

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"io"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/tidwall/gjson"

	"github.com/heddle/heddle"
	"github.com/heddle/heddle/cli"
	"github.com/heddle/heddle/internal/test/backendtest"
	"github.com/heddle/heddle/internal/test/servertest"
	"github.com/heddle/heddle/server"
	"github.com/heddle/heddle/server/servecmd"
	"github.com/heddle/heddle/store"
)

type object = map[string]any

const patience = 90 * time.Second

func app(lease time.Duration) cli.App {
	open := func(ctx context.Context, target cli.Target) (cli.Database, error) {
		db, err := backendtest.OpenURL(ctx, target.URL)
		if err != nil {
			return nil, err
		}
		return db.(cli.Database), nil
	}
	return cli.App{Name: "heddle", Graphs: graphs(), Config: heddle.Config{Lease: lease},
		Backends: map[string]cli.Backend{"postgres": open, "mysql": open},
		Commands: []cli.Command{servecmd.New(servecmd.Config{})}}
}

// TestMain is also the program of the servers that tests kill.
func TestMain(m *testing.M) {
	if lease, err := time.ParseDuration(os.Getenv("HEDDLE_TEST_CHILD_LEASE")); err == nil {
		app(lease).Main()
	}
	os.Exit(m.Run())
}

// command runs one of the program's other commands, and returns its exit code and output.
func command(t *testing.T, args ...string) (int, string) {
	var out bytes.Buffer
	code := app(0).Run(t.Context(), args, strings.NewReader(""), &out, &out)
	return code, out.String()
}

// onEach runs a test with a new database of each kind that can be served.
func onEach(t *testing.T, test func(t *testing.T, db string)) {
	t.Parallel()
	backendtest.Each(t, []backendtest.Backend{backendtest.SQLite, backendtest.Postgres}, func(t *testing.T, b backendtest.Backend) {
		t.Parallel()
		test(t, b.URL(t))
	})
}

// onOne is onEach for a long test. Only a full run tries it on the other kind too.
func onOne(t *testing.T, usual backendtest.Backend, test func(t *testing.T, db string)) {
	if os.Getenv("HEDDLE_TEST_FULL") == "1" {
		onEach(t, test)
		return
	}
	t.Parallel()
	test(t, usual.URL(t))
}

type process struct {
	*servertest.Process
	client
}

func serveCommand(db string, lease time.Duration, args ...string) *exec.Cmd {
	cmd := exec.Command(os.Args[0], append([]string{"serve", "--addr", "127.0.0.1:0", "--db", db}, args...)...)
	cmd.Env = append(os.Environ(), "HEDDLE_TEST_CHILD_LEASE="+lease.String())
	return cmd
}

func spawn(t *testing.T, db string, lease time.Duration, args ...string) process {
	p := servertest.Start(t, serveCommand(db, lease, args...))
	return process{p, client{t: t, url: p.URL}}
}

type replica struct {
	*server.Server
	client
	log *servertest.Process
}

// start serves the test's graphs in this process.
func start(t *testing.T, db string, cfg server.Config, storeCfg ...store.Config) replica {
	t.Helper()
	saver, log := backendtest.Connect(t, db).(cli.Database), new(servertest.Process)
	items, err := store.New(saver.Store(), append(storeCfg, store.Config{})[0])
	must(t, err)
	if cfg.Graphs == nil {
		cfg.Graphs = graphs()
	}
	cfg.Runtime.Store = items
	if cfg.Runtime.Saver == nil {
		cfg.Runtime.Saver = saver
	}
	cfg.Runtime.Logger = slog.New(slog.NewTextHandler(log, &slog.HandlerOptions{Level: slog.LevelDebug}))
	srv, err := server.New(t.Context(), cfg)
	must(t, err)
	web := httptest.NewServer(srv)
	t.Cleanup(func() {
		_ = srv.Shutdown(t.Context()) // that context has ended, so nodes are cut off
		web.Close()
		if t.Failed() {
			t.Log(log.Log())
		}
	})
	return replica{srv, client{t: t, url: web.URL}, log}
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func equal[T comparable](t *testing.T, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Fatalf("%s: got %v, want %v", what, got, want)
	}
}

func until(t *testing.T, what string, done func() bool) {
	t.Helper()
	for deadline := time.Now().Add(patience); !done(); time.Sleep(25 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("timed out waiting for %s", what)
		}
	}
}

type client struct {
	t      *testing.T
	url    string
	header http.Header
}

func (c client) with(name, value string) client {
	c.header = c.header.Clone()
	if c.header == nil {
		c.header = http.Header{}
	}
	c.header.Set(name, value)
	return c
}

// open sends a request such as "POST /threads". A body that is a string goes as it is.
func (c client) open(route string, body any) *http.Response {
	c.t.Helper()
	data, err := json.Marshal(body)
	must(c.t, err)
	if text, ok := body.(string); ok || body == nil {
		data = []byte(text)
	}
	method, path, _ := strings.Cut(route, " ")
	ctx, cancel := context.WithTimeout(c.t.Context(), patience)
	c.t.Cleanup(cancel)
	req, err := http.NewRequestWithContext(ctx, method, c.url+path, bytes.NewReader(data))
	must(c.t, err)
	if c.header != nil {
		req.Header, req.Host = c.header.Clone(), cmp.Or(c.header.Get("Host"), req.Host)
	}
	resp, err := http.DefaultClient.Do(req)
	must(c.t, err)
	return resp
}

func (c client) try(route string, body any) (int, gjson.Result) {
	c.t.Helper()
	resp := c.open(route, body)
	data, err := io.ReadAll(resp.Body)
	must(c.t, cmp.Or(err, resp.Body.Close()))
	return resp.StatusCode, gjson.ParseBytes(data)
}

func (c client) do(route string, body any) gjson.Result {
	c.t.Helper()
	status, answer := c.try(route, body)
	if status/100 != 2 {
		c.t.Fatalf("%s: status %d: %s", route, status, answer.Raw)
	}
	return answer
}

func (c client) refuses(route string, body any, status int, saying string) {
	c.t.Helper()
	if got, answer := c.try(route, body); got != status || !strings.Contains(answer.Get("detail").Str, saying) {
		c.t.Errorf("%s: got %d %.300s, want %d saying %q", route, got, answer.Raw, status, saying)
	}
}

// thread returns the path of a new thread.
func (c client) thread() string {
	c.t.Helper()
	return "/threads/" + c.do("POST /threads", nil).Get("thread_id").Str
}

func runOf(graph string, input object, more ...any) object {
	body := object{"assistant_id": graph, "input": input}
	for i := 0; i < len(more); i += 2 {
		body[more[i].(string)] = more[i+1]
	}
	return body
}

// run returns the path of a new background run.
func (c client) run(thread string, body object) string {
	c.t.Helper()
	return thread + "/runs/" + c.do("POST "+thread+"/runs", body).Get("run_id").Str
}

func (c client) status(path string) string { return c.do("GET "+path, nil).Get("status").Str }

func (c client) reaches(path, status string) {
	c.t.Helper()
	until(c.t, path+" to be "+status, func() bool { return c.status(path) == status })
}

type frame struct {
	id, event string
	data      gjson.Result
}

// frames reads a stream until it ends, breaks or has a frame that stop accepts.
func frames(resp *http.Response, stop func(frame) bool) (all []frame) {
	defer func() { _ = resp.Body.Close() }()
	lines, f := bufio.NewReader(resp.Body), frame{}
	for {
		line, err := lines.ReadString('\n')
		if err != nil {
			return all
		}
		switch name, value, _ := strings.Cut(strings.TrimSuffix(line, "\n"), ": "); {
		case name == "id":
			f.id = value
		case name == "event":
			f.event = value
		case name == "data":
			f.data = gjson.Parse(value)
		case f.event != "":
			all = append(all, f)
			if stop != nil && stop(f) {
				return all
			}
			f = frame{}
		}
	}
}

func (c client) replay(run, after string) []frame {
	c.t.Helper()
	return frames(c.with("Last-Event-ID", after).open("GET "+run+"/stream", nil), nil)
}

func names(all []frame) string {
	var out []string
	for _, f := range all {
		out = append(out, f.event)
	}
	return strings.Join(out, " ")
}

// gate is the folder of a run of the graph "gate".
type gate string

func newGate(t *testing.T) gate { return gate(t.TempDir()) }

func (g gate) run(more ...any) object { return runOf("gate", object{"dir": g}, more...) }

func (g gate) trace() string {
	data, _ := os.ReadFile(filepath.Join(string(g), "trace"))
	return strings.Join(strings.Fields(string(data)), " ")
}

func (g gate) reaches(t *testing.T, trace string) {
	t.Helper()
	until(t, "the trace "+trace, func() bool { return g.trace() == trace })
}

func (g gate) open(t *testing.T) { must(t, os.WriteFile(filepath.Join(string(g), "open"), nil, 0o600)) }

const threeSteps = `["first","work","last"]`
