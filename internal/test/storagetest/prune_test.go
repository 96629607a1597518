package storagetest

import (
	"bytes"
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"math/rand/v2"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/heddle/heddle"
	"github.com/heddle/heddle/internal/test/backendtest"
)

func prune(t *testing.T, e env, opts heddle.PruneOptions) heddle.PruneResult {
	t.Helper()
	result, err := e.storage().Prune(t.Context(), opts)
	noError(t, err)
	return result
}

type memo struct {
	Log   heddle.List[string] `json:"log"`
	Text  string              `json:"text"`
	Calls heddle.Sum[int]     `json:"calls"`
}

// tangle runs a plain node, a subgraph with one inside it, and a subgraph that
// remembers, side by side. Its text says which of them ask.
func tangle(ran *tally) *heddle.Builder[notes] {
	work := func(ctx context.Context, name, text string, log *heddle.List[string]) (err error) {
		if strings.Contains(text, name) {
			name, err = heddle.Interrupt[string](ctx, "q", name)
		}
		log.Append(name)
		if err == nil {
			ran.add(name)
		}
		return err
	}
	node := func(name string) func(context.Context, *notes) error {
		return func(ctx context.Context, s *notes) error { return work(ctx, name, s.Text, &s.Log) }
	}
	deep := heddle.New[notes]("deep")
	first(deep, "d1", node("d1"))
	deep.Node("d2", node("d2"))
	deep.Edge("d1", "d2")

	call := heddle.New[notes]("call")
	first(call, "c1", node("c1"))
	call.Node("c2", node("c2"))
	call.Edge("c1", "c2")
	heddle.Subgraph(call, "deep", deep)
	call.Edge("c1", "deep")

	keeper := heddle.New[memo]("keeper")
	first(keeper, "k1", func(ctx context.Context, s *memo) error {
		s.Calls.Add(1)
		s.Log.Append(fmt.Sprint("call", s.Calls.Get()))
		return nil
	})
	keeper.Node("k2", func(ctx context.Context, s *memo) error { return work(ctx, "k2", s.Text, &s.Log) })
	keeper.Edge("k1", "k2")

	b := heddle.New[notes]("g")
	first(b, "plain", node("p1"))
	heddle.Subgraph(b, "call", call)
	heddle.Subgraph(b, "keeper", keeper, heddle.PerThread())
	b.Edge(heddle.Start, "call")
	b.Edge(heddle.Start, "keeper")
	b.Node("last", node("p2"))
	b.Join([]string{"plain", "call", "keeper"}, "last")
	return b
}

func TestPruneWhilePausedInASubgraph(t *testing.T) {
	backendtest.Each(t, backendtest.All(), func(t *testing.T, b backendtest.Backend) {
		e, ran, ctx := envOn(b.Open(t)).keyed(1), new(tally), t.Context()
		thread := open(e, tangle(ran), "t")
		talk(t, thread, "1", "2", "3", "4")
		must(thread.Run(ctx, func(s *notes) { s.Text = "d2" }))
		before, size := must(thread.State(ctx)), e.size(t, "t")

		dry := prune(t, e, heddle.PruneOptions{KeepLast: 1, DryRun: true})
		wantEqual(t, e.size(t, "t"), size)
		wantEqual(t, prune(t, e, heddle.PruneOptions{KeepLast: 1}), dry)
		if now := e.size(t, "t"); now > size/2 || int64(size-now) != dry.Bytes {
			t.Fatalf("it went from %d to %d bytes, and reported %+v", size, now, dry)
		}
		wantEqual(t, prune(t, e, heddle.PruneOptions{KeepLast: 1}), heddle.PruneResult{})
		wantEqual(t, len(history(t, thread)), 1)
		wantEqual(t, jsonOf(must(thread.State(ctx))), jsonOf(before))
		e.wantSound(t, "t")

		ran = new(tally)
		end := must(open(e, tangle(ran), "t").Resume(ctx, "yes"))
		wantEqual(t, ran.String(), "p2 yes")
		wantEqual(t, strings.Join(end.Values.Log.Slice()[36:], " "), "c1 c2 d1 yes call5 k2 p1 p2")
	})
}

// reading returns what each top-level checkpoint shows, newest first, together
// with the subgraphs that the thread would go on in.
func reading(t *testing.T, thread *heddle.Thread[notes], n int) (all []string) {
	snapshots := history(t, thread)
	for _, s := range snapshots[:min(n, len(snapshots))] {
		all = append(all, jsonOf(s), jsonOf(must(thread.At(s.ID).State(t.Context()))))
	}
	for _, q := range snapshots[0].Interrupts {
		all = append(all, jsonOf(must(thread.In(q.Namespace).State(t.Context()))))
	}
	keeper, err := thread.In("keeper").State(t.Context())
	return append(all, jsonOf(keeper), fmt.Sprint(err))
}

var seeds = flag.Uint64("seeds", 10, "how many random threads to prune")

// A pruned thread and its twin get the same random commands, and must agree.
func TestPrunedThreadsReadAndRunAsBefore(t *testing.T) {
	for seed := range *seeds {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			e, rng := inMemory(), rand.New(rand.NewPCG(seed, 1))
			e.CacheBytes = -1
			thread, twin := open(e, tangle(new(tally)), "t"), open(e, tangle(new(tally)), "twin")
			talk(t, thread, "start")
			talk(t, twin, "start")
			for range 20 {
				command := randomCommand(t, rng, len(history(t, thread)))
				got, gotErr := command(thread)
				want, wantErr := command(twin)
				if (gotErr == nil) != (wantErr == nil) || errors.Is(gotErr, heddle.ErrDamaged) {
					t.Fatalf("the pruned thread gave %v, and its twin %v", gotErr, wantErr)
				}
				wantEqual(t, jsonOf([]any{got.Values, got.Next, got.Status}), jsonOf([]any{want.Values, want.Next, want.Status}))
				if rng.IntN(3) > 0 {
					continue
				}
				keep := 1 + rng.IntN(8)
				before := reading(t, thread, keep)
				prune(t, e, heddle.PruneOptions{KeepLast: keep, Threads: heddle.ThreadQuery{IDs: []string{"t"}}})
				for i, after := range reading(t, thread, 1000) {
					wantEqual(t, after, before[i])
				}
				e.wantSound(t, "t")
			}
			e.wantSound(t, "twin")
		})
	}
}

func randomCommand(t *testing.T, rng *rand.Rand, checkpoints int) func(*heddle.Thread[notes]) (heddle.Result[notes], error) {
	ctx, verb, back, fork := t.Context(), rng.IntN(9), rng.IntN(checkpoints), rng.IntN(3) == 0
	text := []string{"", "d2", "k2", "c2 d1", "p1", "p2", "k2 d2"}[rng.IntN(7)]
	return func(thread *heddle.Thread[notes]) (heddle.Result[notes], error) {
		at := thread
		if fork {
			at = thread.At(history(t, thread)[back].ID)
		}
		questions := must(at.State(ctx)).Interrupts
		edit := heddle.FromJSON([]byte(`{"log":["edit"]}`))
		switch {
		case verb < 3 && len(questions) > 0:
			return at.Resume(ctx, heddle.Answers{questions[0].ID: "yes"})
		case verb == 3:
			return at.Continue(ctx)
		case verb == 4:
			return at.Do(ctx, heddle.Command[notes]{Update: says("amend")})
		case verb == 5:
			return heddle.Result[notes]{}, errOf(thread.In("keeper").Update(ctx, heddle.FromJSON([]byte(`{"calls":100}`))))
		case verb == 6 && len(questions) > 0 && !fork:
			return heddle.Result[notes]{}, errOf(thread.In(questions[0].Namespace).Do(ctx, heddle.Command[heddle.JSON]{Update: edit}))
		}
		return at.Run(ctx, func(s *notes) { s.Text = text })
	}
}

func TestPruneByAge(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		e := inMemory()
		thread := open(e, echo(), "t")
		for _, turn := range []string{"a", "b", "c"} {
			talk(t, thread, turn)
			time.Sleep(24 * time.Hour)
		}
		prune(t, e, heddle.PruneOptions{KeepFor: 50 * time.Hour, KeepLast: 2})
		wantEqual(t, len(history(t, thread)), 6)
		prune(t, e, heddle.PruneOptions{KeepFor: time.Hour, KeepLast: 2})
		wantEqual(t, len(history(t, thread)), 2)
		prune(t, e, heddle.PruneOptions{KeepFor: time.Hour})
		wantEqual(t, logOf(history(t, thread)[0].Values), "a ok b ok c ok")
		wantError(t, errOf(e.storage().Prune(t.Context(), heddle.PruneOptions{})), heddle.ErrInvalid, "KeepLast")
		wantError(t, errOf(e.storage().Prune(t.Context(), heddle.PruneOptions{KeepLast: 1, Threads: heddle.ThreadQuery{IDs: []string{"typo"}}})),
			heddle.ErrNotFound, "typo")
	})
}

func TestRequestKeysAndEffectsOutlivePruning(t *testing.T) {
	for keep := 1; keep <= 9; keep++ {
		e, ran, ctx := inMemory(), new(tally), t.Context()
		b := heddle.New[notes]("g")
		first(b, "charge", func(ctx context.Context, _ *notes) error {
			return errOf(heddle.OncePerThread(ctx, "order", func(context.Context, string) (int, error) { ran.add("charge"); return 1, nil }))
		})
		thread := open(e, b, "t")
		talk(t, thread, "a", "b", "c")
		prune(t, e, heddle.PruneOptions{KeepLast: keep})
		for i, want := range []string{"a", "a b", "a b c"} {
			result, err := thread.Run(ctx, says("again"), heddle.RequestKey(want[len(want)-1:]))
			if keep <= 3*(2-i) {
				wantError(t, err, heddle.ErrPruned)
			} else {
				wantEqual(t, logOf(must(result, err).Values), want)
			}
		}
		if err := thread.Rollback(ctx, "c"); keep <= 3 {
			wantError(t, err, heddle.ErrPruned)
		} else {
			wantEqual(t, logOf(must(thread.State(ctx)).Values), "a b")
		}
		e.wantSound(t, "t")
		talk(t, thread, "d")
		wantEqual(t, ran.String(), "charge")
	}
}

// hang starts a run on a thread, and returns once its node runs.
func hang(t *testing.T, e env, id string) (finish func()) {
	entered, release, b := make(chan struct{}), make(chan struct{}), heddle.New[notes]("g")
	first(b, "reply", func(context.Context, *notes) error { close(entered); <-release; return nil })
	thread := open(e, b, id)
	must(thread.Start(t.Context(), heddle.Command[notes]{Input: says("slow")}))
	<-entered
	return func() {
		close(release)
		wantEqual(t, must(thread.Wait(t.Context())).Status, heddle.StatusIdle)
	}
}

type fullDisk struct{ bytes.Buffer }

func (*fullDisk) Sync() error { return errors.New("the disk is full") }

func TestPruneArchivesFirstAndSkipsBusyThreads(t *testing.T) {
	e, ctx := inMemory().keyed(1), t.Context()
	thread := open(e, echo(), "t")
	talk(t, thread, "a", "b")
	before := jsonOf(history(t, thread))
	defer hang(t, e, "busy")()

	wantError(t, errOf(e.storage().Prune(ctx, heddle.PruneOptions{KeepLast: 1, Archive: new(fullDisk)})), nil, "disk is full")
	wantEqual(t, jsonOf(history(t, thread)), before)

	var file bytes.Buffer
	result := prune(t, e, heddle.PruneOptions{KeepLast: 1, Archive: &file})
	wantEqual(t, [3]int{result.Threads, result.Checkpoints, result.Busy}, [3]int{1, 5, 1})
	must(e.storage().Import(ctx, &file, heddle.ImportOptions{Replace: true}))
	wantEqual(t, jsonOf(history(t, thread)), before)
	e.wantSound(t, "t")
}

func TestMaintenanceBesideRuns(t *testing.T) {
	e, turns := inMemory().keyed(1), 10
	e.CacheBytes = -1
	thread, storage := open(e, tangle(new(tally)), "t"), e.storage()
	talk(t, thread, "first")
	ctx, stop := context.WithCancel(t.Context())
	var chores sync.WaitGroup
	for _, chore := range []func() error{
		func() error { return errOf(storage.Prune(ctx, heddle.PruneOptions{KeepLast: 2, Archive: io.Discard})) },
		func() error {
			return errOf(storage.Sweep(ctx, heddle.SweepOptions{TTL: heddle.TTL{After: 1, Strategy: heddle.TTLKeepLatest}}))
		},
		func() error { return errOf(storage.Rekey(ctx)) },
		func() error { return errOf(thread.State(ctx)) },
		func() error {
			for verdict, err := range storage.Verify(ctx, heddle.ThreadQuery{}) {
				if err != nil || len(verdict.Damage) > 0 {
					return fmt.Errorf("%q: %w", verdict.Damage, err)
				}
			}
			return nil
		},
	} {
		chores.Go(func() {
			for ; ctx.Err() == nil; time.Sleep(rand.N(8 * time.Millisecond)) {
				if err := chore(); err != nil && ctx.Err() == nil && !errors.Is(err, heddle.ErrBusy) {
					t.Error(err)
				}
			}
		})
	}
	for done := 0; done < turns && !t.Failed(); time.Sleep(rand.N(2 * time.Millisecond)) {
		if _, err := thread.Run(ctx, says("turn")); err == nil {
			done++
		} else if !errors.Is(err, heddle.ErrBusy) {
			t.Error(err)
		}
	}
	stop()
	chores.Wait()
	wantEqual(t, must(thread.State(t.Context())).Values.Log.Len(), 9*(turns+1))
}
