//go:build unix

package chaos

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/heddle/heddle"
)

// batch is the state of a parent that waits for a signal with the number of its children, and of each child.
type batch struct {
	Label string `json:"label"`
	// Receipts has a child's own, and in the parent each child's in their order.
	Receipts heddle.List[string] `json:"receipts"`
	// Notes has the input that steered.
	Notes heddle.List[string] `json:"notes"`
}

func batchGraphs(l ledger) []heddle.Definition {
	child := heddle.New[batch]("item")
	child.Node("work", func(ctx context.Context, s *batch) error {
		receipt, err := l.once(ctx, s.Label, 0)
		s.Receipts.Append(s.Label + " " + receipt)
		return err
	})
	child.Edge(heddle.Start, "work")

	parent := heddle.New[batch]("batch")
	parent.Node("fan", fanOut)
	parent.Node("close", func(context.Context, *batch) error { return nil })
	// Steering that misses the first run starts one that has nothing to do.
	parent.Route(heddle.Start, func(_ context.Context, s *batch) (string, error) {
		if s.Notes.Len() > 0 {
			return heddle.End, nil
		}
		return "fan", nil
	}, "fan", heddle.End)
	parent.Edge("fan", "close")
	return []heddle.Definition{parent, child}
}

func fanOut(ctx context.Context, s *batch) error {
	count, err := heddle.Receive[int](ctx, "count")
	if err != nil {
		return err
	}
	children := make([]string, count)
	for i := range children {
		children[i], err = heddle.StartChild(ctx, "item", heddle.Child{Graph: "item", Input: object{"label": fmt.Sprint(s.Label, ":", i)}})
		if err != nil {
			return err
		}
	}
	results, err := heddle.WaitAll[batch](ctx, children...)
	for _, result := range results {
		s.Receipts.Append(result.Values.Receipts.Slice()...)
		err = errors.Join(err, result.Err)
	}
	return err
}

type idempotencyKey struct{}

// playBatch starts a batch, steers it and signals it. It repeats each request until it has an answer.
func (r *round) playBatch(ctx context.Context, number, children int) error {
	label, thread := fmt.Sprint("b", number), threadPath("batch", number)
	send := func(path string, body object, out any) error {
		keyed := context.WithValue(ctx, idempotencyKey{}, fmt.Sprint(label, body))
		return persist(keyed, func(ctx context.Context) error { return r.call(ctx, "POST "+thread+path, body, out) })
	}
	var first, steering run
	err := errors.Join(
		send("/runs", object{"assistant_id": "batch", "input": object{"label": label}, "if_not_exists": "create"}, &first),
		send("/runs", object{"assistant_id": "batch", "input": object{"notes": []string{"late"}}, "multitask_strategy": "steer"}, &steering),
		send("/signals", object{"name": "count", "value": children, "key": "k"}, nil))
	if err != nil {
		return err
	}
	s := &session{round: r, thread: thread}
	for _, made := range []*run{&first, &steering} {
		for made.Status == "pending" || made.Status == "running" {
			if err := s.get(ctx, thread+"/runs/"+made.ID, made); err != nil {
				return fmt.Errorf("its run never ended: %w", err)
			}
			pause(ctx, 200*time.Millisecond)
		}
		if strings.Contains(made.Error.Message, "the run has lost its") {
			r.count(capped, 1)
			return nil
		}
		if made.Status != "success" {
			return fmt.Errorf("its run ended as %+v", made)
		}
	}
	return s.verifyBatch(ctx, label, children)
}

func (s *session) verifyBatch(ctx context.Context, label string, children int) error {
	var state struct {
		Values struct{ Receipts, Notes []string }
	}
	var runs []run
	var threads int
	ofParent := object{"metadata": object{"parent_thread_id": strings.TrimPrefix(s.thread, "/threads/")}}
	err := errors.Join(s.get(ctx, s.thread+"/state", &state), s.get(ctx, s.thread+"/runs", &runs),
		persist(ctx, func(ctx context.Context) error { return s.call(ctx, "POST /threads/count", ofParent, &threads) }))
	got := state.Values
	if err != nil || len(runs) != 2 || threads != children || len(got.Receipts) != children || !slices.Equal(got.Notes, []string{"late"}) {
		return fmt.Errorf("it has %d runs, %d children, %d results and the notes %q (error: %w)", len(runs), threads, len(got.Receipts), got.Notes, err)
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	for i, result := range got.Receipts {
		name, receipt, _ := strings.Cut(result, " ")
		if name != fmt.Sprint(label, ":", i) {
			return fmt.Errorf("result %d is that of %s", i, name)
		}
		s.results[name] = receipt
	}
	return nil
}

// verifyResults checks that each result which a parent has counted is the one that its child recorded.
func (r *round) verifyResults(recorded map[string]string) {
	for name, receipt := range r.results {
		if recorded[name] != "" && recorded[name] != receipt {
			r.t.Errorf("child %s recorded %s, and its parent has %s", name, recorded[name], receipt)
		}
	}
	r.count("results of children, each counted once", len(r.results))
}

// TestChildren has one thread wait for 10,000 children, while a replica is killed every few seconds.
func TestChildren(t *testing.T) {
	if *services == "" {
		t.Skip("run scripts/chaos children")
	}
	const children = 10_000
	r := startRound(t, form{kills: 1, lease: 10 * time.Second, life: 6 * time.Second})
	ctx, stop := context.WithTimeout(t.Context(), 20*time.Minute)
	var killer sync.WaitGroup
	killer.Go(func() {
		for rng := rand.New(rand.NewPCG(*seed, 0)); ctx.Err() == nil; {
			if err := r.harmProcess(r.replicas[rng.IntN(len(r.replicas))], rng); err != nil {
				t.Error(err)
				return
			}
		}
	})
	began := time.Now()
	err := r.playBatch(ctx, 0, children)
	t.Logf("seed %d: it took %s", *seed, time.Since(began).Round(time.Second))
	stop()
	killer.Wait()
	must(t, err)
	r.verifyResults(r.verifyLedger())
	r.logCounts()
	if len(r.results) != children {
		t.Errorf("%d results were counted", len(r.results))
	}
}
