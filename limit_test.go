package heddle_test

import (
	"context"
	"fmt"
	"slices"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/heddle/heddle"
	"github.com/heddle/heddle/backend/memory"
	"github.com/heddle/heddle/store"
)

// provider notes when calls begin, and how many overlap.
type provider struct {
	mu         sync.Mutex
	began      []time.Time
	open, most int
}

func (p *provider) call(context.Context, *trail) error {
	p.mu.Lock()
	p.began = append(p.began, time.Now())
	p.open++
	p.most = max(p.most, p.open)
	p.mu.Unlock()
	time.Sleep(time.Second)
	p.mu.Lock()
	defer p.mu.Unlock()
	p.open--
	return nil
}

func limitedGraph(fn node, limit heddle.Limit) *heddle.Builder[trail] {
	b := heddle.New[trail]("test")
	b.Node("call", fn, heddle.Limited(limit))
	b.Edge(heddle.Start, "call")
	return b
}

func withStore(db *memory.DB) heddle.Config {
	cfg := config(db)
	cfg.Store = must(store.New(db.Store(), store.Config{}))
	return cfg
}

// crowd runs some threads at once in three processes. It returns how many of them parked.
func crowd(t *testing.T, b *heddle.Builder[trail], threads int) (parked int) {
	db := memory.New()
	processes := []*heddle.Graph[trail]{recovering(t, withStore(db), b), recovering(t, withStore(db), b), recovering(t, withStore(db), b)}
	var callers sync.WaitGroup
	var statuses tally
	for i := range threads {
		callers.Go(func() { statuses.add(string(must(processes[i%3].Thread(fmt.Sprint(i)).Run(t.Context(), nil)).Status)) })
	}
	callers.Wait()
	time.Sleep(3 * time.Minute)
	wantEqual(t, "threads that have finished", must(must(heddle.NewStorage(config(db))).Count(t.Context(), heddle.ThreadQuery{Status: heddle.StatusIdle})), threads)
	return statuses.counts[string(heddle.StatusSleeping)]
}

func TestRateHoldsAcrossProcesses(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var p provider
		parked := crowd(t, limitedGraph(p.call, heddle.Limit{Name: "api", Rate: 60, Per: time.Minute, Burst: 5}), 60)
		wantEqual(t, "calls", len(p.began), 60)
		wantEqual(t, "threads that parked", parked, 60-5-2)
		slices.SortFunc(p.began, time.Time.Compare)
		for i, from := range p.began {
			for j, to := range p.began[i:] {
				if allowed := 5 + int(to.Sub(from)/time.Second); j+1 > allowed {
					t.Fatalf("%d calls began within %v", j+1, to.Sub(from))
				}
			}
		}
		if took := p.began[59].Sub(p.began[0]); took > time.Minute {
			t.Errorf("the calls were spread over %v, which wastes the rate", took)
		}
	})
}

func TestConcurrencyHoldsAcrossProcesses(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var p provider
		parked := crowd(t, limitedGraph(p.call, heddle.Limit{Name: "api", Concurrent: 4}), 40)
		wantEqual(t, "calls", len(p.began), 40)
		wantEqual(t, "the most at once", p.most, 4)
		wantEqual(t, "whether some parked", parked > 0, true)
	})
}

func TestLongCallKeepsItsPlace(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var runs tally
		graph := recovering(t, withStore(memory.New()), limitedGraph(runs.node("call", takes(time.Minute, "a")), heddle.Limit{Name: "api", Concurrent: 1}))
		starts(t, graph.Thread("first"), "in")
		starts(t, graph.Thread("second"), "in")
		time.Sleep(59 * time.Second)
		runs.want(t, `{"call":1}`)
		time.Sleep(2 * time.Minute)
		wantState(t, graph.Thread("second"), heddle.StatusIdle, "in a")
	})
}

func TestOnlyAnAttemptsFirstLimitParks(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var runs tally
		limit := heddle.Limit{Name: "api", Rate: 1, Per: time.Minute}
		call := func(ctx context.Context, _ *trail) error {
			return limit.Do(ctx, func(context.Context) error { runs.add("call"); return nil })
		}
		began := time.Now()
		end := must(must(chain(inTurn(call, call, call)).Compile(withStore(memory.New()))).Thread("t").Run(t.Context(), nil))
		wantEqual(t, "the status", end.Status, heddle.StatusIdle)
		wantEqual(t, "the time taken", time.Since(began), 2*time.Minute)
		runs.want(t, `{"call":3}`)
	})
}

func TestLimitThatCannotBeKeptIsRefused(t *testing.T) {
	for phrase, limit := range map[string]heddle.Limit{
		"name": {Concurrent: 1}, "limits nothing": {Name: "a"}, "both Rate and Per": {Name: "a", Rate: 1}, "10,000": {Name: "a", Concurrent: -1},
	} {
		wantError(t, errOf(limitedGraph(logs("a"), limit).Compile(heddle.Config{})), nil, `"call"`, phrase)
	}
	wantError(t, errOf(fresh(limitedGraph(logs("a"), heddle.Limit{Name: "a", Concurrent: 1})).Run(t.Context(), nil)), nil, "Store")
}

func TestLimitDoesNotRenewANodesAttempts(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var runs tally
		b := heddle.New[trail]("test")
		b.Node("call", runs.node("call", func(context.Context, *trail) error { return errBoom }),
			heddle.Limited(heddle.Limit{Name: "api", Rate: 1, Per: time.Minute}), heddle.Attempts(3))
		b.Edge(heddle.Start, "call")
		thread := recovering(t, withStore(memory.New()), b).Thread("t")
		starts(t, thread, "in")
		time.Sleep(time.Hour)
		wantState(t, thread, heddle.StatusError, "in")
		runs.want(t, `{"call":3}`)
	})
}
