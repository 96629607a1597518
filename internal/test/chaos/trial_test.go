//go:build unix

package chaos

import (
	"bytes"
	"context"
	"encoding/hex"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/google/uuid"

	"github.com/heddle/heddle"
	"github.com/heddle/heddle/internal/test/backendtest"
)

const (
	// defaultLease is that of heddle.Config. A shorter one would also shorten the deadline of a renewal, which a busy machine then misses.
	defaultLease = 10 * time.Second
	// patience is how long a trial waits for what must happen. It costs nothing unless the trial fails.
	patience = time.Minute
)

// trial is one fault, on one database, with an owner and a standby.
type trial struct {
	t       *testing.T
	backend backendtest.Backend
	// db is the database's own path or URL, and redis its server if that is private.
	db    string
	redis *privateRedis
	// proxies are the owner's and the standby's. SQLite has none.
	proxies []*proxy

	effects *effects
	monitor *monitor
	pair    pair
	threads []string
}

func newTrial(t *testing.T, backend backendtest.Backend) *trial {
	tr := &trial{t: t, backend: backend, effects: newEffects(), monitor: newMonitor(t)}
	if backend == backendtest.Redis {
		backend.Server(t) // so that it is skipped with the other tests of Redis
		tr.redis = startRedis(t)
		tr.db = tr.redis.url
	} else {
		tr.db = backend.URL(t)
	}
	return tr
}

// connect opens the database for one more process, through a proxy of its own.
func (tr *trial) connect(process string) heddle.Config {
	address := tr.db
	if tr.backend != backendtest.SQLite {
		var p *proxy
		p, address = startProxy(tr.t, tr.db)
		tr.proxies = append(tr.proxies, p)
	}
	return heddle.Config{
		Saver:    backendtest.Connect(tr.t, address),
		Logger:   tr.monitor.logger(process),
		Observer: tr.monitor.observer,
	}
}

func (tr *trial) ownersProxy() *proxy { return tr.proxies[0] }

// startRuns returns when each of n new threads is inside its charge. The threads are in the order of their ids.
func (tr *trial) startRuns(on pair, n int) {
	tr.pair = on
	for _, p := range tr.proxies {
		tr.t.Cleanup(p.cutSilent) // before the pair shuts down, so that it waits for no silent connection
	}
	for range n {
		tr.threads = append(tr.threads, uuid.NewString())
	}
	slices.Sort(tr.threads)
	for _, thread := range tr.threads {
		tr.pair.start(thread)
	}
	for _, thread := range tr.threads {
		tr.await(tr.effects.of(thread, charge).entered, "the charge of "+thread)
	}
}

func (tr *trial) await(event <-chan struct{}, what string) {
	tr.t.Helper()
	select {
	case <-event:
	case <-time.After(patience):
		tr.t.Fatalf("waited in vain for %s", what)
	}
}

// nextRenewal returns the connection of the owner's next renewal, and calls before just before that is passed on.
// While all runs are inside their charges, no other request names both the first thread and the last.
func (tr *trial) nextRenewal(before func(*link)) *link {
	tr.t.Helper()
	first := tr.threads[0]
	last := tr.threads[len(tr.threads)-1]
	isRenewal := func(request []byte) bool { return names(request, first) && names(request, last) }
	renewal, err := tr.ownersProxy().nextRequest(isRenewal, before)
	must(tr.t, err)
	return renewal
}

// names reports whether a request holds a thread's id, which MySQL gets in hexadecimal.
func names(request []byte, thread string) bool {
	id := []byte(thread)
	return bytes.Contains(request, id) || bytes.Contains(request, hex.AppendEncode(nil, id))
}

// connections returns, halfway between two renewals, the owner's connection that made
// the first of them, and its other connections.
func (tr *trial) connections() (renewal *link, others []*link) {
	tr.t.Helper()
	renewal = tr.nextRenewal(func(*link) {})
	time.Sleep(renewalInterval / 2)
	others = slices.DeleteFunc(tr.ownersProxy().open(), func(l *link) bool { return l == renewal })
	if len(others) == 0 {
		tr.t.Fatal("the owner has only one connection")
	}
	return renewal, others
}

// wantSuccess waits for the threads' runs to end, and wants each to have made both steps once.
func (tr *trial) wantSuccess(threads []string) {
	tr.t.Helper()
	began := time.Now()
	ctx, cancel := context.WithTimeout(tr.t.Context(), patience)
	defer cancel()
	outcomes := make([]outcome, len(threads))
	var asking sync.WaitGroup
	for i, thread := range threads {
		asking.Go(func() { outcomes[i] = tr.awaitOutcome(ctx, thread) })
	}
	asking.Wait()
	took := time.Since(began).Round(100 * time.Millisecond)
	wrong := slices.DeleteFunc(outcomes, func(got outcome) bool {
		return got.succeeded && slices.Equal(got.steps, []string{charge, confirm})
	})
	if len(wrong) > 0 {
		tr.t.Errorf("after %s, %d of %d runs have not succeeded; the first is %s, with the steps %v",
			took, len(wrong), len(threads), wrong[0].status, wrong[0].steps)
		return
	}
	tr.t.Logf("%d runs ended within %s", len(threads), took)
}

// awaitOutcome returns the last that it heard when the run has ended, or ctx has.
func (tr *trial) awaitOutcome(ctx context.Context, thread string) outcome {
	select {
	case <-tr.effects.of(thread, confirm).entered:
	case <-ctx.Done():
		return outcome{status: "not at its second step"}
	}
	var last outcome
	for !last.ended && pause(ctx, 250*time.Millisecond) {
		got, err := tr.pair.outcome(ctx, thread)
		if err == nil {
			last = got
		} else if ctx.Err() == nil {
			last = outcome{status: "unknown: " + err.Error()}
		}
	}
	return last
}

// wantNoRepeat counts an effect as repeated if its function was entered twice.
func (tr *trial) wantNoRepeat() {
	tr.t.Helper()
	for _, name := range []string{charge, confirm} {
		if n := tr.effects.count(tr.threads, name, 2); n > 0 {
			tr.t.Errorf("%d of %d runs repeated the effect %q", n, len(tr.threads), name)
		}
	}
}
