package server_test

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/heddle/heddle"
	"github.com/heddle/heddle/backend/sqlite"
	"github.com/heddle/heddle/checkpoint"
	"github.com/heddle/heddle/internal/test/backendtest"
	"github.com/heddle/heddle/server"
)

// freezing is the Saver of a replica that renews no lease. Once armed, it holds
// its next commit back for the test to apply, and never hears that it was saved.
type freezing struct {
	*sqlite.DB
	test  context.Context
	armed atomic.Bool
	held  chan func()
}

func (*freezing) Renew(context.Context, string, []string, time.Duration) ([]string, error) {
	return nil, nil
}

func (f *freezing) Commit(ctx context.Context, c checkpoint.Commit) error {
	if !f.armed.CompareAndSwap(true, false) {
		return f.DB.Commit(ctx, c)
	}
	f.held <- func() { _ = f.DB.Commit(f.test, c) } // it is refused once the thread is another's
	<-f.test.Done()
	return f.test.Err()
}

// frozenInWork starts a run, and returns once its replica has frozen as it saves the node "work".
func frozenInWork(t *testing.T, db string, graph func(work node) heddle.Definition) (run string, save func()) {
	saver := &freezing{DB: backendtest.Connect(t, db).(*sqlite.DB), test: t.Context(), held: make(chan func(), 1)}
	arm := func(context.Context, *probe) error { saver.armed.Store(true); return nil }
	frozen := start(t, db, server.Config{Graphs: []heddle.Definition{graph(arm)}, Workers: 1, Runtime: heddle.Config{Saver: saver, Lease: 2 * time.Second}})
	run = frozen.run(frozen.thread(), runOf("relay", object{}, "stream_mode", "updates"))
	return run, <-saver.held
}

// watched calls a function before each look at a thread.
type watched struct {
	*sqlite.DB
	looking func()
}

func (w watched) Get(ctx context.Context, id string) (checkpoint.Thread, error) {
	w.looking()
	return w.DB.Get(ctx, id)
}

func updatesOf(c client, run string) (nodes []string) {
	for _, f := range c.replay(run, "-1") {
		if f.event == "updates" {
			nodes = append(nodes, f.data.Get("@keys.0").Str)
		}
	}
	return nodes
}

func relay(work node) heddle.Definition { return around("relay", work) }

// The old worker can save a step between any two of the new one's reads.
func TestStepSavedDuringATakeoverIsStreamed(t *testing.T) {
	t.Parallel()
	for _, look := range []int64{1, 2, 3, 4} {
		t.Run(fmt.Sprint("before look ", look), func(t *testing.T) {
			t.Parallel()
			db := backendtest.SQLite.URL(t)
			run, save := frozenInWork(t, db, relay)
			var looks atomic.Int64
			saver := watched{backendtest.Connect(t, db).(*sqlite.DB), func() {
				if looks.Add(1) == look {
					save()
				}
			}}
			other := start(t, db, server.Config{Graphs: []heddle.Definition{relay(nil)}, Runtime: heddle.Config{Saver: saver}})
			equal(t, "updates", strings.Join(updatesOf(other.client, run), " "), "first work last")
		})
	}
}

func TestStepSavedBeforeACancelIsStreamed(t *testing.T) {
	t.Parallel()
	db := backendtest.SQLite.URL(t)
	run, save := frozenInWork(t, db, relay)
	save()
	start(t, db, server.Config{Graphs: []heddle.Definition{burst()}}).do("POST "+run+"/cancel", nil)
	other := start(t, db, server.Config{Graphs: []heddle.Definition{relay(nil)}})
	equal(t, "updates", strings.Join(updatesOf(other.client, run), " "), "first work")
}

func TestBranchSavedBeforeATakeoverIsStreamed(t *testing.T) {
	t.Parallel()
	forked := func(work, beside node) heddle.Definition {
		b := around("relay", work)
		b.Node("beside", traced("beside", beside))
		b.Edge("first", "beside")
		return b
	}
	db := backendtest.SQLite.URL(t)
	run, save := frozenInWork(t, db, func(work node) heddle.Definition {
		return forked(work, func(context.Context, *probe) error { <-t.Context().Done(); return t.Context().Err() })
	})
	save()
	other := start(t, db, server.Config{Graphs: []heddle.Definition{forked(nil, nil)}})
	equal(t, "updates", fmt.Sprint(slices.Sorted(slices.Values(updatesOf(other.client, run)))), "[beside first last work]")
}
