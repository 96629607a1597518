package proof

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	mathrand "math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/heddle/heddle"
	"github.com/heddle/heddle/backend/memory"
	"github.com/heddle/heddle/checkpoint"
	"github.com/heddle/heddle/internal/fault"
	"github.com/heddle/heddle/internal/test/backendtest"
)

// TestMailSurvivesCrashes runs random graphs that receive signals, are steered and have
// children, in processes that each meet a fault within a few writes. Each must end as it does without faults.
func TestMailSurvivesCrashes(t *testing.T) {
	t.Parallel()
	backendtest.Each(t, backendtest.All(), func(t *testing.T, b backendtest.Backend) {
		t.Parallel()
		db := b.Open(t)
		first, seeds := uint64(100*slices.Index(backendtest.All(), b)), scaled[uint64](2, 10)
		if b == backendtest.Memory {
			seeds *= 2
		}
		var did mailCounts
		for seed := first; seed < first+seeds; seed++ {
			want := playMail(t, memory.New(), seed, false, new(mailCounts))
			wantLines(t, fmt.Sprint("seed ", seed), playMail(t, db, seed, true, &did), want)
		}
		t.Logf("%+v", did)
		if min(did.faults, did.signals, did.inputs, did.children) == 0 {
			t.Error("too little happened for the test to prove anything")
		}
	})
}

type mailCounts struct{ faults, signals, inputs, children int }

// receive tells a top-level node which signal it got. Workers, and calls of one subgraph, compete for theirs.
func (h habits) receive(ctx context.Context) (string, error) {
	value, err := heddle.Receive[string](ctx, h.path)
	if h.path != h.node || h.isWorker {
		value = " got"
	}
	return value, err
}

func (h habits) awaitChildren(ctx context.Context) (heard string, _ error) {
	var ids []string
	for _, topic := range []string{"works", "fails"} {
		id, err := heddle.StartChild(ctx, "kid", heddle.Child{Graph: "kid", Input: map[string]string{"topic": topic}})
		if err != nil {
			return "", err
		}
		ids = append(ids, id)
	}
	if _, err := heddle.WaitAny[sheet](ctx, ids...); err != nil {
		return "", err
	}
	results, err := heddle.WaitAll[sheet](ctx, ids...)
	for _, result := range results {
		heard += fmt.Sprint(" ", result.Values.Log.Slice(), result.Err != nil)
		if result.Err != nil && !strings.Contains(result.Err.Error(), "planned failure") {
			heard += result.Err.Error()
		}
	}
	return heard, err
}

func kidGraph() *heddle.Builder[sheet] {
	b := heddle.New[sheet]("kid")
	b.Node("work", func(ctx context.Context, s *sheet) error {
		return habits{path: "kid", node: "work", once: true, doomed: s.Topic == "fails"}.run(ctx, s, 0)
	})
	b.Edge(heddle.Start, "work")
	return b
}

type steererKey struct{}

// getSteered has another process steer the thread while the node is at work, once for each node.
func (h habits) getSteered(ctx context.Context) error {
	th, ok := ctx.Value(steererKey{}).(*heddle.Thread[sheet])
	if !ok { // in a replay
		return nil
	}
	return steer(ctx, th, h.path)
}

func steer(ctx context.Context, th *heddle.Thread[sheet], key string) error {
	return errOf(th.Start(ctx, heddle.Command[sheet]{Input: func(s *sheet) { s.Late.Append(key) }},
		heddle.Steer(), heddle.RequestKey(key), heddle.Metadata(map[string]any{"late": true})))
}

// isLate reports whether steering has started the run. Such a run writes nothing, so
// that the outcome is the same when a crash makes steering too late for the run before.
func isLate(ctx context.Context) bool { return heddle.Info(ctx).Metadata["late"] != nil }

// mailClient is a careful client of one thread. It makes each call in one process after another, until one lives to reply.
type mailClient struct {
	*testing.T
	ctx    context.Context
	db     checkpoint.Saver
	graph  *heddle.Builder[sheet]
	reader *heddle.Thread[sheet]
	// rng chooses the faults. Without it there are none.
	rng *mathrand.Rand

	link        *fault.Saver
	parent, kid *heddle.Graph[sheet]
	faults      int
	// unsaved has the times at which work could not be saved.
	unsaved [][2]time.Time
}

func (c *mailClient) startProcess(withFault bool) {
	var point fault.Point
	if withFault && c.rng != nil {
		point = fault.Point{Kind: fault.Kind(c.rng.IntN(int(fault.StopAfter) + 1)), Call: 1 + c.rng.IntN(16)}
		if point.Kind == fault.Fail {
			point.Call *= 3 // it counts reads too
		}
	}
	c.link = fault.At(c.db, point)
	cfg := config(c.link)
	c.parent, c.kid = must(c.graph.Compile(cfg)), must(kidGraph().Compile(cfg))
}

func (c *mailClient) do(call func(*heddle.Thread[sheet]) error) {
	// A run that lost more processes in a row would fail for want of progress.
	const mostFaults = 3
	for faults := 0; ; faults++ {
		err := call(c.parent.Thread(c.reader.ID()))
		down, struck := c.link.Struck()
		if !struck {
			outcome(c.T, err)
			if faults == mostFaults {
				c.startProcess(true)
			}
			return
		}
		c.faults++
		_ = c.parent.Shutdown(c.ctx) // a run that was started in the background ends with its process
		c.unsaved = append(c.unsaved, [2]time.Time{down, time.Now()})
		c.endLeases()
		c.startProcess(faults+1 < mostFaults)
	}
}

func (c *mailClient) endLeases() {
	for _, row := range must(c.db.List(c.ctx, checkpoint.Query{Phase: string(heddle.StatusBusy)})) {
		for row.Owner != "" && row.DueIn >= 0 {
			must(c.db.Renew(c.ctx, row.Owner, []string{row.ID}, -time.Second))
			row = must(c.db.Get(c.ctx, row.ID))
		}
	}
}

// settle recovers the thread and its children until none is due.
func (c *mailClient) settle() heddle.Snapshot[sheet] {
	for len(must(c.db.List(c.ctx, checkpoint.Query{Overdue: true}))) > 0 {
		c.do(func(*heddle.Thread[sheet]) (failures error) {
			for _, err := range heddle.RecoverOnce(c.ctx, c.parent, c.kid) {
				if err != nil && !strings.Contains(err.Error(), "planned failure") {
					failures = errors.Join(failures, err)
				}
			}
			return failures
		})
	}
	return must(c.reader.State(c.ctx))
}

// takeTurn gives the thread input, and then all that it waits for. sent counts the signals by name.
func (c *mailClient) takeTurn(turn string, sent map[string]int) {
	c.do(func(th *heddle.Thread[sheet]) error {
		return errOf(th.Run(c.ctx, func(s *sheet) { s.Topic = turn }, heddle.RequestKey(turn)))
	})
	for state := c.settle(); len(state.Next) > 0; state = c.settle() {
		c.do(func(th *heddle.Thread[sheet]) error { return steer(c.ctx, th, "during "+turn) })
		for _, w := range state.Waits {
			sent[w.Signal]++
			value := fmt.Sprint(" ", sent[w.Signal])
			c.do(func(th *heddle.Thread[sheet]) error {
				return th.Signal(c.ctx, w.Signal, value, heddle.RequestKey(value))
			})
		}
		if len(state.Waits) > 0 {
			continue
		}
		if len(state.Interrupts) == 0 {
			c.Fatalf("the thread is stuck: it is %s before %v, with the error %q", state.Status, state.Next, state.Error)
		}
		answer, key := heddle.Command[sheet]{Answers: heddle.Answers{state.Interrupts[0].ID: " yes"}}, heddle.RequestKey(rand.Text())
		c.do(func(th *heddle.Thread[sheet]) error { return errOf(th.Do(c.ctx, answer, key)) })
	}
}

// playMail takes two turns on a new thread, and describes what came of them.
func playMail(t *testing.T, db checkpoint.Saver, seed uint64, withFaults bool, counts *mailCounts) (lines []string) {
	id := rand.Text()
	inThePast(t, db, func(t *testing.T, db checkpoint.Saver) {
		c := &mailClient{T: t, db: db, graph: recipe{seed: seed, timed: true, mail: true}.graph().Builder}
		c.reader = must(c.graph.Compile(config(db))).Thread(id)
		ctx, ledger := withLedger(t.Context())
		c.ctx = context.WithValue(ctx, steererKey{}, c.reader)
		if withFaults {
			c.rng = mathrand.New(mathrand.NewPCG(seed, 4))
		}
		c.startProcess(true)
		sent := map[string]int{}
		c.takeTurn("one", sent)
		c.takeTurn("two", sent)

		again := ledger.repeated("effect", func(at time.Time) bool {
			return slices.ContainsFunc(c.unsaved, func(span [2]time.Time) bool { return !at.Before(span[0]) && !at.After(span[1]) })
		})
		if again != "" {
			t.Errorf("seed %d: %s was repeated, though it could be saved", seed, again)
		}
		wantSound(t, config(db), id)
		end := must(c.reader.State(ctx)).Values
		children := len(must(db.List(ctx, checkpoint.Query{Graph: "kid", Labels: map[string]string{"meta.parent_thread_id": `"` + id + `"`}})))
		lines = append(end.Log.Slice(), fmt.Sprint("steered by ", slices.Sorted(slices.Values(end.Late.Slice()))),
			fmt.Sprint("signals ", sent), fmt.Sprint(children, " children, ", ledger.count("effect"), " effects"))
		*counts = mailCounts{counts.faults + c.faults, counts.signals + len(sent), counts.inputs + end.Late.Len(), counts.children + children}
	})
	return lines
}
