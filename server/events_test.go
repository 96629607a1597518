package server_test

import (
	"context"
	"crypto/rand"
	"fmt"
	"net/http"
	"strings"
	"testing"

	"github.com/heddle/heddle"
	"github.com/heddle/heddle/chat"
	"github.com/heddle/heddle/internal/test/backendtest"
	"github.com/heddle/heddle/server"
)

func only(graph heddle.Definition) server.Config {
	return server.Config{Graphs: []heddle.Definition{graph}}
}

// single returns the graph "single", which has one node.
func single[S any](work func(context.Context, *S) error) *heddle.Builder[S] {
	b := heddle.New[S]("single")
	b.Node("work", work)
	b.Edge(heddle.Start, "work")
	return b
}

var allModes = []string{"values", "updates", "messages", "messages-tuple", "custom", "tasks", "checkpoints", "debug", "tools", "lifecycle", "events"}

func TestPrivateFieldSharedWithASubgraph(t *testing.T) {
	t.Parallel()
	type parent struct {
		Pin  string `json:"pin" heddle:"private"`
		Done bool   `json:"done"`
	}
	type inner struct {
		Pin  string `json:"pin"`
		Done bool   `json:"done"`
	}
	deepest := single(func(ctx context.Context, s *inner) (err error) {
		s.Pin += "-changed"
		s.Done, err = heddle.Interrupt[bool](ctx, "q", "?")
		return err
	})
	child, b := heddle.New[inner]("child"), heddle.New[parent]("g")
	heddle.Subgraph(child, "deepest", deepest)
	child.Edge(heddle.Start, "deepest")
	b.Node("load", func(_ context.Context, s *parent) error { s.Pin = "pin-4711"; return nil })
	heddle.Subgraph(b, "child", child)
	b.Edge(heddle.Start, "load")
	b.Edge("load", "child")

	db := backendtest.SQLite.URL(t)
	r := start(t, db, only(b))
	thread := r.thread()
	var sent strings.Builder
	stream := func(more ...any) {
		resp := r.open("POST "+thread+"/runs/stream", runOf("g", nil, append(more, "stream_mode", allModes, "stream_subgraphs", true)...))
		fmt.Fprint(&sent, frames(resp, nil))
		fmt.Fprint(&sent, start(t, db, only(burst())).replay(resp.Header.Get("Content-Location"), "-1"))
	}
	stream("input", object{})
	state := r.do("GET "+thread+"/state?subgraphs=true", nil)
	inside := object{"checkpoint_ns": state.Get("tasks.0.state.tasks.0.checkpoint.checkpoint_ns").Str}
	sent.WriteString(state.Raw)
	stream("command", object{"resume": true, "update": object{"pin": "forged"}}, "checkpoint", inside)
	sent.WriteString(r.do("POST "+thread+"/history", object{"checkpoint": inside}).Raw)
	ends := 0
	fmt.Fprint(&sent, frames(r.open("POST "+thread+"/stream/events", object{"channels": []string{"values", "updates", "tasks", "lifecycle"}}), func(f frame) bool {
		if f.data.Get("params.namespace.#").Int() == 0 && f.event == "lifecycle" && f.data.Get("params.data.event").Str != "running" {
			ends++
		}
		return ends == 2
	}))
	equal(t, "the run ended", strings.Contains(sent.String(), `"done":true`), true)
	equal(t, "times that clients saw the private field", strings.Count(sent.String(), `"pin"`), 0)
	stored, err := r.Graphs()[0].Thread(strings.TrimPrefix(thread, "/threads/")).State(t.Context())
	must(t, err)
	equal(t, "the state", string(stored.Values), `{"pin":"pin-4711-changed","done":true}`)
}

type longest string

func (l longest) Reduce(other longest) longest {
	if len(other) > len(l) {
		return other
	}
	return l
}

func TestUpdatesStreamHasEveryWrite(t *testing.T) {
	t.Parallel()
	type state struct {
		Cost    heddle.Sum[int]         `json:"cost"`
		Reset   heddle.Sum[int]         `json:"reset"`
		Longest heddle.Reduced[longest] `json:"longest"`
		Log     heddle.List[string]     `json:"log"`
		Stock   heddle.Map[int]         `json:"stock"`
		Profile heddle.Object           `json:"profile"`
	}
	db := backendtest.SQLite.URL(t)
	r := start(t, db, only(single(func(_ context.Context, s *state) error {
		s.Cost.Add(2)
		s.Cost.Add(3)
		s.Cost.Add(4)
		s.Reset.Replace(10)
		s.Reset.Add(1)
		s.Longest.Add("longer")
		s.Longest.Add("short")
		s.Log.Append("a")
		s.Log.Append("b")
		s.Stock.Put("lamp", 1)
		s.Stock.Put("desk", 1)
		s.Stock.Put("lamp", 2)
		s.Stock.Delete("desk")
		s.Profile.Merge(object{"address": object{"city": "Oslo"}})
		s.Profile.Merge(object{"address": object{"zip": 150}})
		return nil
	})))
	const want = `{"cost":9,"log":["a","b"],"longest":"longer","profile":{"address":{"city":"Oslo","zip":150}},"reset":11,"stock":{"lamp":2}}`
	thread := r.thread()
	resp := r.open("POST "+thread+"/runs/stream", runOf("single", object{"cost": 100}, "stream_mode", "updates"))
	equal(t, "the update", frames(resp, nil)[1].data.Get("work").Raw, want)
	replay := start(t, db, only(burst())).replay(resp.Header.Get("Content-Location"), "-1")
	equal(t, "its replay without the graph", replay[1].data.Get("work").Raw, want)
	equal(t, "the task's result in history", r.do("POST "+thread+"/history", nil).Get("1.tasks.0.result").Raw, want)
}

func TestRejoinAtEachEventEqualsTheReplayOnAReplicaWithoutTheGraph(t *testing.T) {
	onEach(t, func(t *testing.T, db string) {
		r, other := start(t, db, server.Config{}), start(t, db, only(burst()))
		for graph, input := range map[string]object{"calc": {"messages": []string{"add"}}, "nested": {"ask": true}, "fail": {}} {
			for _, durability := range []string{"sync", "async", "exit"} {
				resp := r.open("POST "+r.thread()+"/runs/stream", runOf(graph, input, "stream_mode", allModes, "stream_subgraphs", true, "durability", durability))
				live, run := frames(resp, nil), resp.Header.Get("Content-Location")
				equal(t, graph+": the replay", fmt.Sprint(other.replay(run, "-1")), fmt.Sprint(live))
				for i := 0; i < len(live)-1 && durability == "sync"; i++ {
					equal(t, graph+": a rejoin", fmt.Sprint(other.replay(run, live[i].id)), fmt.Sprint(live[i+1:]))
				}
			}
		}
	})
}

func TestEventsDoNotGrowWithTheStateOrTheReply(t *testing.T) {
	onEach(t, func(t *testing.T, db string) {
		type state struct {
			Large    string        `json:"large"`
			Tokens   int           `json:"tokens"`
			Messages chat.Messages `json:"messages"`
		}
		r, count := start(t, db, only(single(func(ctx context.Context, s *state) error {
			reply, err := chat.NewModel("test", "words", func(_ context.Context, _ chat.Request, emit func(chat.Chunk)) (chat.Message, error) {
				var text string
				for range s.Tokens {
					word := rand.Text()
					text += word
					emit(chat.Chunk{Text: word})
				}
				return chat.Assistant(text), nil
			}).Generate(ctx, chat.Request{Messages: []chat.Message{chat.User("hi")}})
			s.Messages.Append(reply)
			return err
		}))), counter(t, db)
		thread := r.thread()
		stored := func(input object) int {
			const size = "SELECT coalesce(sum(length(data)), 0) FROM {p}server_events"
			before := count(size)
			all := frames(r.open("POST "+thread+"/runs/stream", runOf("single", input, "stream_mode", []string{"values", "messages", "debug"})), nil)
			equal(t, "status", all[len(all)-1].data.Get("status").Str, "success")
			return count(size) - before
		}
		small, tenfold := stored(object{"tokens": 30}), stored(object{"tokens": 300})
		var large strings.Builder
		for range 4000 {
			large.WriteString(rand.Text())
		}
		if onLarge := stored(object{"tokens": 30, "large": large.String()}); onLarge > 2*small || tenfold > 12*small {
			t.Errorf("a run's events take %d bytes, on a large state %d, and with ten times the tokens %d", small, onLarge, tenfold)
		}
	})
}

func TestReplayAfterPruningTellsOfTheGap(t *testing.T) {
	onEach(t, func(t *testing.T, db string) {
		r := start(t, db, server.Config{})
		thread := r.thread()
		run := r.run(thread, runOf("steps", object{}, "stream_mode", []string{"values", "updates"}))
		r.reaches(run, "success")
		r.do("POST /threads/prune", object{"thread_ids": []string{strings.TrimPrefix(thread, "/threads/")}, "strategy": "keep_latest"})
		got := r.replay(run, "-1")
		equal(t, "events", names(got), "metadata gap updates values end")
		equal(t, "the last values", got[3].data.Get("log.#").Int(), 3)
	})
}

func TestRunThatCannotBeRolledBackSaysSo(t *testing.T) {
	onEach(t, func(t *testing.T, db string) {
		r := start(t, db, server.Config{})
		thread := r.thread()
		r.do("POST "+thread+"/runs/wait", runOf("nap", object{}))
		run := r.run(thread, runOf("nap", object{"count": 3600}))
		prune := object{"thread_ids": []string{strings.TrimPrefix(thread, "/threads/")}, "strategy": "keep_latest"}
		until(t, "the sleeping thread to be pruned", func() bool { return r.do("POST /threads/prune", prune).Get("pruned_count").Int() == 1 })
		r.do("POST "+run+"/cancel?action=rollback&wait=1", nil)
		failed := r.do("GET "+run, nil)
		equal(t, failed.Raw, failed.Get("status").Str == "error" && strings.Contains(failed.Get("error.message").Str, "cannot be rolled back"), true)
	})
}

// The request comes through another replica, and the run ends before it has heard of it.
func TestRollbackThatWasAcceptedIsNotLostToTheRunsEnd(t *testing.T) {
	onEach(t, func(t *testing.T, db string) {
		r, g := start(t, db, server.Config{}), newGate(t)
		other, thread := start(t, db, only(burst())), r.thread()
		run := r.run(thread, g.run())
		g.reaches(t, "first work")
		other.do("POST "+run+"/cancel?action=rollback", nil)
		g.open(t)
		r.reaches(thread, "idle")
		r.refuses("GET "+run, nil, http.StatusNotFound, "not found")
		equal(t, "checkpoints", r.do("POST "+thread+"/history", nil).Get("#").Int(), 0)
	})
}

func TestServedRunWithACommitOfOver16MiB(t *testing.T) {
	t.Parallel()
	noise := make([]byte, 11<<20)
	_, _ = rand.Read(noise)
	type state struct {
		Parts heddle.List[[]byte] `json:"parts"`
	}
	b := single(func(_ context.Context, s *state) error { s.Parts.Append(noise); return nil })
	b.Node("beside", func(_ context.Context, s *state) error { s.Parts.Append(noise[1:]); return nil })
	b.Edge(heddle.Start, "beside")
	r := start(t, backendtest.Postgres.URL(t), only(b))
	resp := r.open("POST /runs/stream", runOf("single", object{}, "stream_mode", "custom"))
	equal(t, "events", names(frames(resp, nil)), "metadata end")
	equal(t, "status", r.status(resp.Header.Get("Content-Location")), "success")
}

func TestLastValuesOfAStreamAreTheThreads(t *testing.T) {
	t.Parallel()
	child, b := around("child", nil), heddle.New[probe]("g")
	heddle.Subgraph(b, "child", child)
	b.Node("sibling", traced("sibling", nil))
	b.Edge(heddle.Start, "child")
	b.Edge(heddle.Start, "sibling")
	r := start(t, backendtest.SQLite.URL(t), only(b))
	thread := r.thread()
	for _, run := range []object{
		runOf("g", object{}, "interrupt_before", []string{"child/work"}),
		runOf("g", nil),
		runOf("g", nil, "command", object{"update": object{"text": "new"}}),
	} {
		var last string
		for _, f := range frames(r.open("POST "+thread+"/runs/stream", run), nil) {
			if f.event == "values" {
				last = f.data.Raw
			}
		}
		equal(t, fmt.Sprint("the last values of ", run), last, r.do("GET "+thread+"/state", nil).Get("values").Raw)
	}
}

func TestRefusedRunStreamsItsIDBeforeItsError(t *testing.T) {
	t.Parallel()
	r := start(t, backendtest.SQLite.URL(t), server.Config{})
	run := r.run(r.thread(), runOf("steps", object{}, "interrupt_before", "nowhere"))
	equal(t, "the stream", names(r.replay(run, "-1")), "metadata error end")
}
