package heddle_test

import (
	"context"
	"encoding/json"
	"errors"
	"log/slog"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"go.uber.org/goleak"

	"github.com/heddle/heddle"
	"github.com/heddle/heddle/backend/memory"
	"github.com/heddle/heddle/checkpoint"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

// trail is the state of most test graphs.
type trail struct {
	Log  heddle.List[string] `json:"log"`
	Text string              `json:"text"`
	N    int                 `json:"n"`
}

type node = func(context.Context, *trail) error

func logs(entry string) node {
	return func(_ context.Context, s *trail) error { s.Log.Append(entry); return nil }
}

func asks(name string) node {
	return func(ctx context.Context, s *trail) error {
		answer, err := heddle.Interrupt[string](ctx, name, name+"?")
		s.Log.Append(name + "=" + answer)
		return err
	}
}

func says(entry string) func(*trail) { return func(s *trail) { s.Log.Append(entry) } }

// chain returns a graph that runs the nodes in turn, named a, b, c and so on.
func chain(nodes ...node) *heddle.Builder[trail] {
	b, previous := heddle.New[trail]("test"), heddle.Start
	for i, fn := range nodes {
		name := string(rune('a' + i))
		b.Node(name, fn)
		b.Edge(previous, name)
		previous = name
	}
	return b
}

// beside returns a graph that runs the nodes in one step, named as by chain.
func beside(nodes ...node) *heddle.Builder[trail] {
	b := heddle.New[trail]("test")
	for i, fn := range nodes {
		b.Node(string(rune('a'+i)), fn)
		b.Edge(heddle.Start, string(rune('a'+i)))
	}
	return b
}

// around returns a graph whose only node, sub, is the child.
func around(child *heddle.Builder[trail], opts ...heddle.NodeOption) *heddle.Builder[trail] {
	b := heddle.New[trail]("test")
	heddle.Subgraph(b, "sub", child, opts...)
	b.Edge(heddle.Start, "sub")
	return b
}

// must returns a value, and fails the test through a panic if there is an error.
func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// open compiles a graph as a new process would, and returns its thread "t".
func open[S any](b *heddle.Builder[S], db checkpoint.Saver) *heddle.Thread[S] {
	return must(b.Compile(config(db))).Thread("t")
}

func config(db checkpoint.Saver) heddle.Config {
	return heddle.Config{Saver: db, Logger: slog.New(slog.DiscardHandler)}
}

func fresh[S any](b *heddle.Builder[S]) *heddle.Thread[S] { return open(b, memory.New()) }

func wantLog(t *testing.T, s trail, want string) {
	t.Helper()
	if got := strings.Join(s.Log.Slice(), " "); got != want {
		t.Fatalf("the log is %q, want %q", got, want)
	}
}

func wantEqual[T comparable](t *testing.T, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Fatalf("%s is %v, want %v", what, got, want)
	}
}

func wantJSON(t *testing.T, got any, want string) {
	t.Helper()
	wantEqual(t, "the JSON", string(must(json.Marshal(got))), want)
}

// wantError checks that err is target, unless that is nil, and says each phrase.
func wantError(t *testing.T, err, target error, phrases ...string) {
	t.Helper()
	if err == nil || target != nil && !errors.Is(err, target) {
		t.Fatalf("the error is %v, want %v %q", err, target, phrases)
	}
	for _, phrase := range phrases {
		if !strings.Contains(err.Error(), phrase) {
			t.Fatalf("the error lacks %q: %v", phrase, err)
		}
	}
}

func noError(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func errOf[T any](_ T, err error) error { return err }

// checkpoints returns the history, oldest first.
func checkpoints[S any](t *testing.T, thread *heddle.Thread[S]) []heddle.Snapshot[S] {
	t.Helper()
	return selected(t, thread, heddle.HistoryQuery{})
}

func selected[S any](t *testing.T, thread *heddle.Thread[S], q heddle.HistoryQuery) []heddle.Snapshot[S] {
	t.Helper()
	var all []heddle.Snapshot[S]
	for s, err := range thread.History(t.Context(), q) {
		noError(t, err)
		all = append(all, s)
	}
	slices.Reverse(all)
	return all
}

func records(t *testing.T, db checkpoint.Saver) []checkpoint.Record {
	return must(db.Read(t.Context(), "t", checkpoint.Span{To: checkpoint.Key{0xff}}, false, 0))
}

// tally counts runs by name.
type tally struct {
	mu     sync.Mutex
	counts map[string]int
}

func (c *tally) add(name string) int {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.counts == nil {
		c.counts = map[string]int{}
	}
	c.counts[name]++
	return c.counts[name]
}

func (c *tally) node(name string, fn node) node {
	return func(ctx context.Context, s *trail) error { c.add(name); return fn(ctx, s) }
}

func (c *tally) want(t *testing.T, want string) {
	t.Helper()
	c.mu.Lock()
	defer c.mu.Unlock()
	wantJSON(t, c.counts, want)
}

var (
	errBoom = errors.New("boom")
	errDown = errors.New("the database is down")
)

// link is one process's connection to a database, which goes down when the process dies.
type link struct {
	checkpoint.Saver
	down    atomic.Bool
	commits atomic.Int64
	reads   atomic.Int64
	// loseReply fails the next commit after it has been applied.
	loseReply atomic.Bool
	// beforeCommit, if set, is called first.
	beforeCommit func(checkpoint.Commit)
}

func (l *link) Commit(ctx context.Context, c checkpoint.Commit) error {
	if l.down.Load() {
		return heddle.Permanent(errDown) // a dead process does not keep trying
	}
	l.commits.Add(1)
	if l.beforeCommit != nil {
		l.beforeCommit(c)
	}
	if err := l.Saver.Commit(ctx, c); err != nil || !l.loseReply.Swap(false) {
		return err
	}
	return errDown
}

func (l *link) Post(ctx context.Context, p checkpoint.Post) (bool, error) {
	if l.down.Load() {
		return false, heddle.Permanent(errDown)
	}
	woke, err := l.Saver.(checkpoint.Mailbox).Post(ctx, p)
	if err == nil && l.loseReply.Swap(false) {
		return false, errDown
	}
	return woke, err
}

func (l *link) Read(ctx context.Context, id string, s checkpoint.Span, desc bool, limit int) ([]checkpoint.Record, error) {
	rows, err := l.Saver.Read(ctx, id, s, desc, limit)
	l.reads.Add(int64(len(rows)))
	return rows, err
}

func (l *link) Renew(ctx context.Context, owner string, ids []string, ttl time.Duration) ([]string, error) {
	if l.down.Load() {
		return nil, errDown
	}
	return l.Saver.Renew(ctx, owner, ids, ttl)
}

// recoverAll lets leases end, under synctest, and makes one pass as a new process.
func recoverAll(t *testing.T, b *heddle.Builder[trail], db checkpoint.Saver) (runs int, err error) {
	time.Sleep(11 * time.Second)
	for _, failure := range heddle.RecoverOnce(t.Context(), must(b.Compile(config(db)))) {
		runs, err = runs+1, errors.Join(err, failure)
	}
	return runs, err
}

// recovering compiles graphs as one process that runs Recover until the test ends. It returns the first.
func recovering(t *testing.T, cfg heddle.Config, builders ...*heddle.Builder[trail]) *heddle.Graph[trail] {
	var graphs []heddle.AnyGraph
	for _, b := range builders {
		graphs = append(graphs, must(b.Compile(cfg)))
	}
	var loop sync.WaitGroup
	loop.Go(func() {
		if err := heddle.Recover(t.Context(), graphs...); err != nil {
			t.Error(err)
		}
	})
	t.Cleanup(loop.Wait)
	synctest.Wait()
	return graphs[0].(*heddle.Graph[trail])
}

// wantState checks a thread, under synctest, once nothing more happens without time passing.
func wantState(t *testing.T, thread *heddle.Thread[trail], status heddle.Status, log string) heddle.Snapshot[trail] {
	t.Helper()
	synctest.Wait()
	state := must(thread.State(t.Context()))
	wantEqual(t, "the status, with the error "+state.Error+",", state.Status, status)
	wantLog(t, state.Values, log)
	return state
}

// inBubble runs a subtest under synctest.
func inBubble(t *testing.T, name string, test func(t *testing.T)) {
	t.Run(name, func(t *testing.T) { synctest.Test(t, test) })
}
