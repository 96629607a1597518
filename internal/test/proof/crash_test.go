package proof

import (
	"context"
	"errors"
	"fmt"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/heddle/heddle"
	"github.com/heddle/heddle/backend/memory"
	"github.com/heddle/heddle/checkpoint"
	"github.com/heddle/heddle/internal/fault"
)

// TestCrashAtEveryWrite makes each move of a script with every fault at every
// call, and compares the thread with one that never met a fault. The next move
// starts from one of the recovered copies, so any harm would add up.
func TestCrashAtEveryWrite(t *testing.T) {
	moves := scaled(5, 8)
	var faults atomic.Int64
	t.Cleanup(func() { t.Logf("%d faults", faults.Load()) })
	for seed := uint64(1); seed <= scaled[uint64](4, 40); seed++ {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			t.Parallel()
			c := crashes{randomGraph: recipe{seed: seed, timed: true, churn: seed%4 == 1}.graph(), observer: newObserver(),
				mode: []heddle.DurabilityMode{heddle.Sync, heddle.Sync, heddle.Sync, heddle.Async, heddle.Sync, heddle.Exit}[seed%6]}
			var calm, shaken world
			for _, m := range c.script(moves, allVerbs) {
				want := c.try(t, calm, m, fault.Point{})
				survivors := c.tryEveryFault(t, shaken, m, want)
				calm, shaken = want.world, survivors[m.pick%len(survivors)]
				faults.Add(int64(len(survivors)))
			}
		})
	}
}

// world is a thread at rest, and the fake time.
type world struct {
	now     time.Time
	row     checkpoint.Thread
	records []checkpoint.Record
}

func worldOf(ctx context.Context, db checkpoint.Saver) world {
	row, err := db.Get(ctx, "t")
	if errors.Is(err, checkpoint.ErrNotFound) {
		err = nil
	}
	return world{time.Now(), must(row, err), must(db.Read(ctx, "t", wholeLog, false, 0))}
}

func (w world) restore(t *testing.T) *memory.DB {
	time.Sleep(time.Until(w.now))
	db, row := memory.New(), w.row
	if row.ID != "" {
		c := checkpoint.Commit{Thread: row.ID, Next: row.Rev, Seq: row.Seq, Put: w.records, Status: &row.Status, Labels: row.Labels}
		if err := db.Commit(t.Context(), c); err != nil {
			t.Fatal(err)
		}
	}
	return db
}

type crashes struct {
	*randomGraph
	observer
	mode heddle.DurabilityMode
}

// trial is how one move went.
type trial struct {
	world
	*ledger
	lines  []string
	struck bool
	// Work that ended between these two times could not be saved.
	down, up time.Time
}

func (c crashes) tryEveryFault(t *testing.T, from world, m move, want trial) (survivors []world) {
	for kind := fault.Fail; kind <= fault.StopAfter; kind++ {
		for point := (fault.Point{Kind: kind, Call: 1}); ; point.Call++ {
			got := c.try(t, from, m, point)
			c.compare(t, fmt.Sprintf("%s (%s) with %s", m.key, m.verb, point), got, want)
			if !got.struck {
				break
			}
			survivors = append(survivors, got.world)
		}
	}
	return survivors
}

func (c crashes) compare(t *testing.T, what string, got, want trial) {
	wantLines(t, what, got.lines, want.lines)
	kinds := []string{"effect", "task"}
	if c.mode != heddle.Sync {
		kinds = kinds[:1] // the other modes may repeat steps
	}
	for _, kind := range kinds {
		if again := got.repeated(kind, func(at time.Time) bool { return !at.Before(got.down) && !at.After(got.up) }); again != "" {
			t.Fatalf("%s: %s was done at %v, but only from %v to %v could it not be saved", what, again, got.times[again], got.down, got.up)
		}
		if got.count(kind) != want.count(kind) {
			t.Fatalf("%s: there were %d distinct %ss, want %d", what, got.count(kind), kind, want.count(kind))
		}
	}
}

// try makes a move as a careful client would: after a fault it repeats the
// call, with or without a recovery in between.
func (c crashes) try(t *testing.T, from world, m move, point fault.Point) (result trial) {
	synctest.Test(t, func(t *testing.T) {
		db := from.restore(t)
		ctx, ledger := withLedger(t.Context())
		reader, link := open(c.Builder, db), fault.At(db, point)
		call := m.aim(ctx, reader, heddle.Durability(c.mode))
		graph, storage := must(c.Compile(config(link))), must(heddle.NewStorage(config(link)))
		err := call(ctx, graph.Thread("t"), storage)

		down, struck := link.Struck()
		if struck && err != nil && point.Kind != fault.Hiccup { // that excuses no repeat
			result.down, result.up = down, time.Now()
		}
		link.Mend()
		if !struck || point.Kind.Stops() {
			graph, storage = must(c.Compile(config(db))), must(heddle.NewStorage(config(db)))
		}
		if struck {
			time.Sleep(11 * time.Second) // the lease ends
			if point.Call%2 == 0 {
				recoverAll(ctx, t, graph)
			}
			err = call(ctx, graph.Thread("t"), storage)
		}
		outcome(t, err)
		time.Sleep(time.Second) // a rollback can bring back a timer that is due at once
		recoverAll(ctx, t, graph)
		for now := worldOf(ctx, db); now.row.Phase == string(heddle.StatusSleeping); now = worldOf(ctx, db) {
			time.Sleep(2 * time.Hour)
			recoverAll(ctx, t, graph)
		}
		wantSound(t, config(db))
		result.world, result.ledger, result.lines, result.struck = worldOf(ctx, db), ledger, c.observe(ctx, reader), struck
	})
	return result
}

func recoverAll(ctx context.Context, t *testing.T, graph heddle.AnyGraph) {
	for _, err := range heddle.RecoverOnce(ctx, graph) {
		outcome(t, err)
	}
}
