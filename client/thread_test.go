package client_test

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"os/exec"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/google/uuid"

	"github.com/heddle/heddle"
	"github.com/heddle/heddle/chat"
	"github.com/heddle/heddle/client"
)

func TestThreadsAreCreatedFoundAndDeleted(t *testing.T) {
	checkThreads(t, serverURL, "approve")
}

// checkThreads takes a graph that asks a question.
func checkThreads(t *testing.T, url, graph string) {
	ctx := begin(t)
	g := connect[Logged](t, url, graph)
	tag := map[string]any{"tag": uuid.NewString()}
	found := func(status heddle.Status) (ids []string) {
		for _, info := range collect(t, g.Threads(ctx, client.ThreadQuery{Status: status, Metadata: tag})) {
			ids = append(ids, info.ID)
		}
		slices.Sort(ids)
		return ids
	}
	idle, asking := g.Thread(uuid.NewString()), g.Thread(uuid.NewString())
	must(t, idle.Create(ctx, tag))
	must(t, idle.Create(ctx, map[string]any{"tag": "ignored"}))
	must(t, asking.Create(ctx, tag))
	must(t, newThread[Logged](t, url, "echo").Create(ctx, tag))
	_, err := asking.Run(ctx, item("desk"))
	must(t, err)

	info, err := idle.Info(ctx)
	must(t, err)
	equal(t, "the info", fmt.Sprint(info.ID, " ", info.Graph, " ", info.Status, " ", info.Created.IsZero()), idle.ID()+" "+graph+" idle false")
	empty, err := idle.State(ctx)
	must(t, err)
	equal(t, "the checkpoint before any run", empty.ID, "")
	equal(t, "the checkpoints before any run", len(collect(t, idle.History(ctx, heddle.HistoryQuery{}))), 0)
	equal(t, "the graph's threads", len(found("")), 2)
	equal(t, "the interrupted threads", strings.Join(found(heddle.StatusInterrupted), " "), asking.ID())

	must(t, idle.Delete(ctx))
	must(t, idle.Delete(ctx))
	equal(t, "the threads left", strings.Join(found(""), " "), asking.ID())
	_, err = idle.Info(ctx)
	wantError(t, err, heddle.ErrNotFound, "404")
	_, err = idle.State(ctx)
	wantError(t, err, heddle.ErrNotFound, "404")
	wantError(t, lastError(idle.History(ctx, heddle.HistoryQuery{})), heddle.ErrNotFound, "404")
}

func TestThreadsGoPastOnePage(t *testing.T) {
	ctx := begin(t)
	g := connect[Logged](t, serverURL, "steps")
	tag := map[string]any{"tag": uuid.NewString()}
	want := map[string]bool{}
	for range 101 {
		id := uuid.NewString()
		must(t, g.Thread(id).Create(ctx, tag))
		want[id] = true
	}
	for _, info := range collect(t, g.Threads(ctx, client.ThreadQuery{Metadata: tag})) {
		equal(t, "whether the thread was still to come", want[info.ID], true)
		delete(want, info.ID)
	}
	equal(t, "the threads that were missed", len(want), 0)
}

func TestHistoryGoesPastOnePage(t *testing.T) {
	ctx := begin(t)
	thread := newThread[Logged](t, serverURL, "steps")
	var res heddle.Result[Logged]
	for range 5 {
		var err error
		res, err = thread.Run(ctx, nil)
		must(t, err)
	}
	history := collect(t, thread.History(ctx, heddle.HistoryQuery{}))
	wantChain(t, history, 25)
	some := collect(t, thread.History(ctx, heddle.HistoryQuery{Before: history[1].ID, Limit: 21}))
	equal(t, "the checkpoints of a query", len(some), 21)
	equal(t, "its first", some[0].ID, history[2].ID)
	equal(t, "its last", some[20].ID, history[22].ID)
	equal(t, "the newest checkpoint", history[0].ID, res.Checkpoint)
	equal(t, "its run", history[0].Run, res.Run)
	equal(t, "its log", history[0].Values.Log.Len(), 15)
	wantJSON(t, "the writes of the last task", history[1].Tasks[0].Result.Ops, `[{"field":"log","verb":"append","value":["three"]}]`)
}

// wantChain checks the history of a thread without forks.
func wantChain[S any](t *testing.T, history []heddle.Snapshot[S], length int) {
	t.Helper()
	equal(t, "the number of checkpoints", len(history), length)
	parent := ""
	for i, s := range slices.Backward(history) {
		equal(t, "the step", s.Step, length-i-2)
		equal(t, "the parent", s.Parent, parent)
		parent = s.ID
	}
	equal(t, "the first source", history[length-1].Source, heddle.SourceInput)
}

func TestUpdateAndFork(t *testing.T) {
	ctx := begin(t)
	thread := newThread[Logged](t, serverURL, "steps")
	first, err := thread.Run(ctx, nil)
	must(t, err)
	afterOne := thread.At(collect(t, thread.History(ctx, heddle.HistoryQuery{}))[2].ID)

	res, err := afterOne.Do(ctx, heddle.Command[Logged]{})
	must(t, err)
	wantLog(t, res, heddle.StatusIdle, "one two three")
	if res.Checkpoint == first.Checkpoint {
		t.Fatal("the replay has made no branch")
	}

	_, err = afterOne.UpdateAs(ctx, []heddle.Edit[Logged]{{As: "two", Write: func(s *Logged) { s.Log.Append(fmt.Sprint("after", s.Log.Len())) }}})
	must(t, err)
	res, err = thread.Do(ctx, heddle.Command[Logged]{})
	must(t, err)
	wantLog(t, res, heddle.StatusIdle, "one after1 three")

	old, err := thread.At(first.Checkpoint).State(ctx)
	must(t, err)
	wantJSON(t, "the old branch", old.Values.Log, `["one","two","three"]`)
	_, err = thread.UpdateAs(ctx, []heddle.Edit[Logged]{{As: "four"}})
	wantError(t, err, heddle.ErrInvalid, "four")
	_, err = thread.At(uuid.NewString()).State(ctx)
	wantError(t, err, heddle.ErrNotFound, "")
}

func TestWritesDoWhatTheyDoInTheLibrary(t *testing.T) {
	ctx := begin(t)
	remote := newThread[Cells](t, serverURL, "still")
	here := local(t, still().(*heddle.Builder[Cells]))
	for i, write := range []func(*Cells){
		func(*Cells) {},
		func(s *Cells) {
			s.Plain, s.Tries = "a", 0
			s.Value.Set([]int{1})
			s.List.Append("a", "b")
			s.Map.Put("a", 1)
			s.Object.Merge(map[string]any{"a": 1, "b": 2})
			s.Sum.Add(2)
			s.Most.Add(5)
		},
		func(s *Cells) {
			s.Plain += "b"
			s.List.Append("c")
			s.List.KeepLast(2)
			s.Map.Put("b", 2)
			s.Object.Merge(map[string]any{"a": nil})
			s.Sum.Add(1)
			s.Sum.Add(1)
			s.Most.Add(3)
		},
		func(s *Cells) {
			s.Plain = ""
			s.Value.Set(nil)
			s.List.Replace()
			s.Map.Delete("a")
			s.Object.Replace(nil)
			s.Sum.Replace(0)
			s.Most.Replace(1)
		},
	} {
		got, err := remote.Run(ctx, write)
		must(t, err)
		want, err := here.Run(ctx, write)
		must(t, err)
		wantJSON(t, fmt.Sprint("the state after write ", i), got.Values, asJSON(t, want.Values))
	}
}

func TestMessagesMergeByID(t *testing.T) {
	checkMessages(t, serverURL)
}

func checkMessages(t *testing.T, url string) {
	ctx := begin(t)
	thread := newThread[Chat](t, url, "echo")
	_, err := thread.Run(ctx, say("a"))
	must(t, err)
	res, err := thread.Run(ctx, func(s *Chat) {
		edited := chat.User("A")
		edited.ID = s.Messages.At(0).ID
		s.Messages.Append(edited, chat.User("b"))
	})
	must(t, err)
	equal(t, "after an edit", transcript(res.Values.Messages), "A|You said: a|b|You said: b")
	res, err = thread.Run(ctx, func(s *Chat) {
		s.Messages.Remove(s.Messages.At(0).ID, s.Messages.At(1).ID)
		s.Messages.Append(chat.User("c"))
	})
	must(t, err)
	equal(t, "after a removal", transcript(res.Values.Messages), "b|You said: b|c|You said: c")
}

func TestStateAsJSON(t *testing.T) {
	ctx := begin(t)
	thread := newThread[heddle.JSON](t, serverURL, "steps")
	res, err := thread.Run(ctx, heddle.FromJSON([]byte(`{"topic":"a","log":["in"]}`)))
	must(t, err)
	equal(t, "the values", string(res.Values), `{"log":["in","one","two","three"],"topic":"a"}`)
	_, err = thread.Run(ctx, heddle.FromJSON([]byte(`{"topic":`)))
	wantError(t, err, heddle.ErrInvalid, "JSON")

	res, err = thread.Run(ctx, heddle.FromJSON(nil))
	must(t, err)
	equal(t, "the steps after empty input", strings.Count(string(res.Values), "three"), 2)
}

func TestStateOfAnotherType(t *testing.T) {
	ctx := begin(t)
	type wrong struct {
		Log int `json:"log"`
	}
	_, err := newThread[wrong](t, serverURL, "steps").Run(ctx, nil)
	wantError(t, err, nil, "does not fit a client_test.wrong")
}

func TestNewSaysWhatIsWrong(t *testing.T) {
	for _, c := range []struct {
		graph  string
		cfg    client.Config
		saying string
	}{
		{"", client.Config{URL: serverURL}, "a graph's name"},
		{"a", client.Config{}, "URL must be like"},
		{"a", client.Config{URL: "agents.example.com"}, "URL must be like"},
		{"a", client.Config{URL: "ftp://agents.example.com"}, "URL must be like"},
		{"a", client.Config{URL: serverURL + "?a=b"}, "URL must be like"},
		{"a", client.Config{URL: serverURL + "?"}, "URL must be like"},
		{"a", client.Config{URL: serverURL + "/#/threads"}, "URL must be like"},
		{"a", client.Config{URL: serverURL, APIKey: "from-a-file\n"}, "X-Api-Key"},
		{"a", client.Config{URL: serverURL, Header: http.Header{"X-Team:": {"a"}}}, "X-Team:"},
		{"a", client.Config{URL: serverURL, RetryTimeout: -1}, "negative"},
	} {
		_, err := client.New[Logged](c.graph, c.cfg)
		wantError(t, err, nil, c.saying)
	}
	_, err := client.New[struct{ Log []string }]("a", client.Config{URL: serverURL})
	wantError(t, err, nil, "Log")
}

func TestRefusals(t *testing.T) {
	ctx := begin(t)
	_, err := newThread[Logged](t, serverURL, "missing").Run(ctx, nil)
	wantError(t, err, heddle.ErrNotFound, "missing")

	g := connect[Logged](t, serverURL, "steps")
	_, err = g.Thread("ann").Run(ctx, nil)
	wantError(t, err, heddle.ErrInvalid, "UUID")
	_, err = g.Thread(uuid.NewString()).Resume(ctx, true)
	wantError(t, err, heddle.ErrNotFound, "")
	_, err = g.Thread(uuid.NewString()).WaitRun(ctx, uuid.NewString())
	wantError(t, err, heddle.ErrNotFound, "")

	// Each of these would lead to another route.
	for _, id := range []string{"", ".", ".."} {
		wantError(t, g.Thread(id).Delete(ctx), heddle.ErrInvalid, "the thread id is")
		wantError(t, g.Thread(id).Create(ctx, nil), heddle.ErrInvalid, "")
		_, err = g.Thread(uuid.NewString()).WaitRun(ctx, id)
		wantError(t, err, heddle.ErrInvalid, "the run id is")
	}

	stranger, err := client.New[Logged]("steps", client.Config{URL: serverURL, APIKey: "not-the-key"})
	must(t, err)
	_, err = stranger.Thread(uuid.NewString()).Run(ctx, nil)
	wantError(t, err, nil, "401")
}

func TestServersThatAreNotOne(t *testing.T) {
	ctx := begin(t)
	var redirected, tries atomic.Int32
	mux := http.NewServeMux()
	mux.HandleFunc("/page/", func(w http.ResponseWriter, _ *http.Request) { _, _ = fmt.Fprint(w, "<html>") })
	mux.Handle("/moved/", http.RedirectHandler("/elsewhere", http.StatusTemporaryRedirect))
	mux.HandleFunc("/elsewhere", func(http.ResponseWriter, *http.Request) { redirected.Add(1) })
	mux.HandleFunc("/away/", func(w http.ResponseWriter, _ *http.Request) {
		tries.Add(1)
		w.WriteHeader(http.StatusServiceUnavailable)
	})
	web := httptest.NewServer(mux)
	defer web.Close()

	_, err := newThread[Logged](t, web.URL+"/page", "a").Run(ctx, nil)
	wantError(t, err, nil, "check the URL")
	_, err = newThread[Logged](t, web.URL+"/moved", "a").Run(ctx, nil)
	wantError(t, err, nil, "/elsewhere")
	equal(t, "the requests that took the key elsewhere", redirected.Load(), 0)

	impatient, err := client.New[Logged]("a", client.Config{URL: web.URL + "/away", RetryTimeout: time.Millisecond})
	must(t, err)
	_, err = impatient.Thread("a").Info(ctx)
	wantError(t, err, nil, "503")
	tries.Store(0)
	_, unsent := newThread[heddle.JSON](t, web.URL+"/away", "a").Update(ctx, nil)
	wantError(t, unsent, nil, "503")
	equal(t, "the tries of an update", tries.Load(), 1)
}

func TestAnUntrustedCertificateIsNotTriedAgain(t *testing.T) {
	ctx := begin(t)
	web := httptest.NewUnstartedServer(http.NotFoundHandler())
	web.Config.ErrorLog = quietLog()
	web.StartTLS()
	defer web.Close()
	g, err := client.New[Logged]("a", client.Config{URL: web.URL, RetryTimeout: time.Hour})
	must(t, err)
	_, err = g.Thread("a").Info(ctx)
	wantError(t, err, nil, "certificate")
}

func TestLinksNoServerOrDriver(t *testing.T) {
	t.Parallel()
	out, err := exec.Command("go", "list", "-deps", ".").Output()
	must(t, err)
	if !strings.Contains(string(out), "heddle/internal/apiclient") {
		t.Fatalf("this is not the client's listing: %s", out)
	}
	for _, part := range []string{"heddle/server", "heddle/backend/", "sqlite", "pgx", "mysql", "redis", "riverqueue", "openai", "anthropic"} {
		if strings.Contains(string(out), part) {
			t.Errorf("the client links %s", part)
		}
	}
}
