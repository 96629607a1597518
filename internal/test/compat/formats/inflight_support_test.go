package formats

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"net/netip"
	"slices"
	"strconv"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/tidwall/gjson"

	"github.com/heddle/heddle"
	"github.com/heddle/heddle/chat"
	"github.com/heddle/heddle/internal/test/backendtest"
	"github.com/heddle/heddle/server"
	"github.com/heddle/heddle/store"
)

const (
	// soon outlasts the making of a fixture, so that nothing in it falls due until it is opened.
	soon     = 10 * time.Second
	patience = 90 * time.Second
	// decade is the longest delay that a run may ask for.
	decade = century / 10
	// credential is in the config of one queued run.
	credential = "the-key-of-a-model"
)

type object = map[string]any

// manifest is what the server that made a fixture told its clients.
type manifest struct {
	// Receiver is the address in the URL of the webhook that is owed.
	Receiver string `json:"receiver"`
	// DecadeEnds is when the run with the longest delay falls due.
	DecadeEnds time.Time `json:"decade_ends"`
	// Runs and Crons are by the name in their input.
	Runs  map[string]storedRun `json:"runs"`
	Crons map[string]storedRun `json:"crons"`
}

type storedRun struct {
	ID           string  `json:"id"`
	Thread       string  `json:"thread,omitempty"`
	Owner        string  `json:"owner"`
	RunEvents    []event `json:"run_events,omitempty"`
	ThreadEvents []event `json:"thread_events,omitempty"`
}

func (r storedRun) threadPath() string { return "/threads/" + r.Thread }
func (r storedRun) path() string       { return r.threadPath() + "/runs/" + r.ID }

// manifestFile names the manifest that goes with a back end's dump.
func manifestFile(f form) string {
	backend, _, _ := strings.Cut(f.file, ".")
	return backend + ".json"
}

// errand is the state of the graph first, work, last.
type errand struct {
	// Name tells a run from the others, and Mode says what its node "work" does.
	Name     string              `json:"name"`
	Mode     string              `json:"mode"`
	Owner    string              `json:"owner"`
	Log      heddle.List[string] `json:"log"`
	Messages chat.Messages       `json:"messages"`
}

// errands is that graph, and a record of the work that it does.
type errands struct {
	// release, if set, holds up the runs in the mode "hold" until it is closed.
	release chan struct{}

	mu   sync.Mutex
	work map[string][]string
}

func (g *errands) did(name, what string) {
	g.mu.Lock()
	defer g.mu.Unlock()
	if g.work == nil {
		g.work = map[string][]string{}
	}
	g.work[name] = append(g.work[name], what)
}

// workOf returns the nodes that began and the effects that happened under a name.
func (g *errands) workOf(name string) string {
	g.mu.Lock()
	defer g.mu.Unlock()
	return strings.Join(g.work[name], " ")
}

func (g *errands) graph() *heddle.Builder[errand] {
	b := heddle.New[errand]("errand")
	b.Node("first", func(ctx context.Context, e *errand) error {
		e.Log.Append(e.Name)
		e.Messages.Append(chat.Assistant("On my way."))
		return g.begin(ctx, e)
	})
	b.Node("work", g.doWork)
	b.Node("last", func(ctx context.Context, e *errand) error {
		e.Log.Append("done")
		return g.begin(ctx, e)
	})
	b.Edge(heddle.Start, "first")
	b.Edge("first", "work")
	b.Edge("work", "last")
	return b
}

// begin records a node, and fails it unless it sees its owner's Store.
func (g *errands) begin(ctx context.Context, e *errand) error {
	g.did(e.Name, heddle.Info(ctx).Node)
	items, err := heddle.StoreOf(ctx)
	if err != nil {
		return err
	}
	profile, err := store.Get[map[string]string](ctx, items, []string{"profile"}, "me")
	if err != nil {
		return err
	}
	e.Owner = server.Owner(ctx)
	if profile["name"] != e.Owner {
		return fmt.Errorf("a run of %q sees the Store of %q", e.Owner, profile["name"])
	}
	return nil
}

func (g *errands) doWork(ctx context.Context, e *errand) error {
	err := g.begin(ctx, e)
	if err != nil {
		return err
	}
	result, err := heddle.Once(ctx, "pay", func(context.Context, string) (string, error) {
		g.did(e.Name, "pay")
		return "paid", nil
	})
	if err != nil {
		return err
	}
	heddle.Emit(ctx, object{"paid_for": e.Name})
	switch e.Mode {
	case "secret":
		result, _ = server.Secret(ctx, "model_api_key")
	case "sleep":
		err = heddle.Sleep(ctx, "rest", soon)
	case "sleep long":
		err = heddle.Sleep(ctx, "rest", century)
	case "ask":
		result, err = heddle.Interrupt[string](ctx, "approve", "Go on?")
	case "ask within":
		result, err = heddle.InterruptWithin(ctx, "approve", "Go on?", soon, "too late")
	case "hold":
		if g.release != nil {
			<-g.release
		}
	}
	e.Log.Append(result)
	return err
}

// serveErrands serves the graph on a free port until the test ends.
func serveErrands(t *testing.T, dbURL string, g *errands) (srv *server.Server, url string) {
	db := backendtest.Connect(t, dbURL).(database)
	srv = must(server.New(t.Context(), server.Config{
		Graphs:          []heddle.Definition{g.graph()},
		Runtime:         configOn(db, "sealed"),
		Authenticate:    server.APIKeys(server.APIKey{Owner: "ann", Key: "key-of-ann"}, server.APIKey{Owner: "bob", Key: "key-of-bob"}),
		WebhookNetworks: []netip.Prefix{netip.MustParsePrefix(receiverHost + "/32")},
		EventTTL:        century,
		// Sweeps are frequent so that one that removes too much is noticed.
		SweepInterval: 200 * time.Millisecond,
	}))
	web := httptest.NewServer(srv)
	t.Cleanup(func() {
		_ = srv.Shutdown(t.Context()) // that context has ended, so nodes are cut off
		web.Close()
	})
	return srv, web.URL
}

// A webhook's URL is sealed into the fixture, so its receiver needs a fixed address.
// This one is on the loopback network, and little else uses it.
const receiverHost = "127.77.0.1"

// receiveWebhooks answers with a status until the test ends, and passes on the first body.
// Call it before serving, so that no webhook goes to a port that is someone else's.
func receiveWebhooks(t *testing.T, address string, status int) <-chan gjson.Result {
	// Another run of these tests may have the address for a few seconds.
	deadline := time.Now().Add(patience)
	listener, err := net.Listen("tcp", address)
	for errors.Is(err, syscall.EADDRINUSE) && time.Now().Before(deadline) {
		time.Sleep(100 * time.Millisecond)
		listener, err = net.Listen("tcp", address)
	}
	if err != nil {
		t.Fatalf("the fixture's webhook goes to %s; free that port or, on macOS, run: sudo ifconfig lo0 alias %s: %v", address, receiverHost, err)
	}
	bodies := make(chan gjson.Result, 1)
	receiver := &httptest.Server{Listener: listener, Config: &http.Server{Handler: http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		select {
		case bodies <- gjson.ParseBytes(must(io.ReadAll(r.Body))):
		default:
		}
		w.WriteHeader(status)
	})}}
	receiver.Start()
	t.Cleanup(receiver.Close)
	return bodies
}

func awaitWebhook(t *testing.T, bodies <-chan gjson.Result) (body gjson.Result) {
	t.Helper()
	select {
	case body = <-bodies:
	case <-time.After(patience):
		t.Fatal("timed out waiting for the webhook")
	}
	return body
}

func until(t *testing.T, what string, done func() bool) {
	t.Helper()
	deadline := time.Now().Add(patience)
	for !done() {
		if time.Now().After(deadline) {
			t.Fatalf("timed out waiting for %s", what)
		}
		time.Sleep(25 * time.Millisecond)
	}
}

// caller makes an owner's requests.
type caller struct {
	t          *testing.T
	url, owner string
}

// open sends a request such as "POST /threads".
func (c caller) open(route string, body object, lastEventID string) *http.Response {
	var data []byte
	if body != nil {
		data = must(json.Marshal(body))
	}
	method, path, _ := strings.Cut(route, " ")
	ctx, cancel := context.WithTimeout(c.t.Context(), patience)
	c.t.Cleanup(cancel)
	request := must(http.NewRequestWithContext(ctx, method, c.url+path, bytes.NewReader(data)))
	request.Header.Set("X-Api-Key", "key-of-"+c.owner)
	if lastEventID != "" {
		request.Header.Set("Last-Event-ID", lastEventID)
	}
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		c.t.Fatal(err)
	}
	return response
}

func (c caller) try(route string, body object) (status int, answer gjson.Result) {
	response := c.open(route, body, "")
	data, err := io.ReadAll(response.Body)
	err = errors.Join(err, response.Body.Close())
	if err != nil {
		c.t.Fatalf("%s: %v", route, err)
	}
	return response.StatusCode, gjson.ParseBytes(data)
}

func (c caller) do(route string, body object) gjson.Result {
	c.t.Helper()
	status, answer := c.try(route, body)
	if status/100 != 2 {
		c.t.Fatalf("%s: %d %s", route, status, answer.Raw)
	}
	return answer
}

func (c caller) status(path string) string {
	c.t.Helper()
	return c.do("GET "+path, nil).Get("status").Str
}

func errandRequest(name, mode string) object {
	return object{
		"assistant_id": "errand",
		"input":        object{"name": name, "mode": mode},
		"stream_mode":  []string{"values", "updates", "messages-tuple", "custom"},
	}
}

type event struct {
	ID   string          `json:"id"`
	Name string          `json:"name"`
	Data json.RawMessage `json:"data"`
}

// fromStart is the Last-Event-ID that asks for every event.
const fromStart = "-1"

// runEvents reads a run's stream after an id, until it ends, breaks or has enough.
func (c caller) runEvents(run storedRun, after string, enough func([]event) bool) []event {
	return readEvents(c.open("GET "+run.path()+"/stream", nil, after), enough)
}

// threadEvents is runEvents for every channel of the thread protocol.
func (c caller) threadEvents(run storedRun, after string, enough func([]event) bool) []event {
	channels := []string{"values", "updates", "messages", "tools", "lifecycle", "input", "checkpoints", "tasks", "custom"}
	return readEvents(c.open("POST "+run.threadPath()+"/stream/events", object{"channels": channels}, after), enough)
}

func readEvents(response *http.Response, enough func([]event) bool) []event {
	defer func() { _ = response.Body.Close() }() // the stream may have been broken off
	var events []event
	var next event
	lines := bufio.NewScanner(response.Body)
	for !enough(events) && lines.Scan() {
		field, value, _ := strings.Cut(lines.Text(), ": ")
		switch {
		case field == "id":
			next.ID = value
		case field == "event":
			next.Name = value
		case field == "data":
			next.Data = json.RawMessage(value)
		case next.Name != "":
			events = append(events, next)
			next = event{}
		}
	}
	return events
}

func never([]event) bool { return false }

// paidFor reports whether events show that the run with a name has got past its effect.
func paidFor(name string) func([]event) bool {
	return func(events []event) bool {
		return slices.ContainsFunc(events, func(e event) bool {
			return e.Name == "custom" && bytes.Contains(e.Data, []byte(strconv.Quote(name)))
		})
	}
}
