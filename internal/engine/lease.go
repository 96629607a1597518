package engine

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/heddle/heddle/checkpoint"
	"github.com/heddle/heddle/internal/journal"
)

const (
	// renewalsPerLease lets several renewals fail before a lease runs out.
	renewalsPerLease = 5
	renewalBatch     = 1000

	// LongOverdue is how old a lease must be for nobody to wait for its holder.
	LongOverdue = 24 * time.Hour
)

func (all *liveRuns) renewalInterval() time.Duration { return all.Lease / renewalsPerLease }

// answerTime is how soon a healthy database answers. Even with a short lease it needs time to connect.
func (all *liveRuns) answerTime() time.Duration { return max(all.renewalInterval(), time.Second) }

// graceForHolder is how long a live holder needs to renew once the database is back: one try may be under way, and lost.
func (all *liveRuns) graceForHolder() time.Duration { return 2 * all.renewalInterval() }

// keepLeases renews the leases of the live runs until ctx ends.
//
// After a failure it renews more often, for as long as other processes would wait for this one.
// One success is not enough to slow down again: those processes write the rows to test the
// database, and a renewal skips any row that is locked at that moment.
func (all *liveRuns) keepLeases(ctx context.Context) {
	var failed time.Time
	troubled := func() bool { return time.Since(failed) < all.graceForHolder() }
	for pause := all.renewalInterval(); wait(ctx, pause); {
		err := all.renewAll(ctx)
		if err != nil && !troubled() && ctx.Err() == nil {
			all.Logger.Warn("heddle: renewing leases failed and will be tried again", "err", err)
		}
		if err != nil {
			failed = time.Now()
		}
		pause = all.renewalInterval()
		if troubled() {
			pause /= 8
		}
	}
}

func (all *liveRuns) renewAll(ctx context.Context) error {
	all.mu.Lock()
	runs := slices.Collect(maps.Values(all.byThread))
	all.mu.Unlock()
	runs = slices.DeleteFunc(runs, func(live *liveRun) bool { return !live.claimed.Load() })
	// Runs that began together lie together in the database. A fixed order also gives each run the same gap between renewals.
	slices.SortFunc(runs, func(a, b *liveRun) int { return cmp.Compare(a.order, b.order) })
	for batch := range slices.Chunk(runs, renewalBatch) {
		if err := all.renew(ctx, batch); err != nil {
			return fmt.Errorf("renew the lease: %w", err)
		}
	}
	return nil
}

func (all *liveRuns) renew(ctx context.Context, runs []*liveRun) error {
	ids := make([]string, len(runs))
	for i, live := range runs {
		ids[i] = live.thread
	}
	gone, err := all.sendRenewal(ctx, ids)
	if err != nil {
		return err
	}
	for _, live := range runs {
		if slices.Contains(gone, live.thread) {
			live.cancel(lost(live.thread))
		}
	}
	return nil
}

// sendRenewal is the Saver's Renew. A slow database cannot be told from a silent connection,
// so a try that takes long is not given up. Another is started beside it, and the first success counts.
func (all *liveRuns) sendRenewal(ctx context.Context, ids []string) (gone []string, _ error) {
	type answer struct {
		gone []string
		err  error
	}
	ctx, cancel := context.WithTimeout(ctx, renewalsPerLease*all.answerTime())
	answers := make(chan answer)
	underWay := 0
	defer func() {
		cancel()
		for range underWay {
			<-answers
		}
	}()
	try := func() {
		underWay++
		go func() {
			gone, err := all.Saver.Renew(ctx, all.holder, ids, all.Lease)
			answers <- answer{gone, err}
		}()
	}
	late := time.NewTicker(all.answerTime())
	defer late.Stop()
	try()
	for {
		select {
		case a := <-answers:
			underWay--
			if a.err == nil || underWay == 0 {
				return a.gone, a.err
			}
		case <-late.C:
			if ctx.Err() == nil {
				try()
			}
		}
	}
}

// heldElsewhere reports whether a live run in another runtime has the thread.
// A claim of this runtime's own that no run holds is left from a failed save.
func (all *liveRuns) heldElsewhere(row checkpoint.Thread) bool {
	return row.Owner != "" && row.Owner != all.holder && row.DueIn >= 0
}

// mayBeAlive reports whether the holder of an expired lease may only have been kept from renewing it.
// If that holder has had its chance, then silentSince is when the chance began.
func (all *liveRuns) mayBeAlive(row checkpoint.Thread, silentSince, now time.Time) bool {
	if row.Owner == "" || row.Owner == all.holder || row.DueIn >= 0 || row.DueIn <= -LongOverdue {
		return false
	}
	// One chance serves for all of a holder's leases that had run out when it began, unless it is so
	// old that another outage may have come since.
	age := now.Sub(silentSince)
	return age > all.graceForHolder()+all.Lease || -row.DueIn < age
}

// awaitHolder returns the row of a thread whose holder, if it has one, may be
// fenced off. The row must not be held elsewhere. It fails with ErrBusy if the holder comes back.
//
// A lease also runs out while the database is away, read-only or has the row
// locked. So the holder is given time in which the row can be written.
func (rt *Runtime) awaitHolder(ctx context.Context, row checkpoint.Thread) (checkpoint.Thread, error) {
	all := rt.live
	if row.Owner == "" || !all.mayBeAlive(row, all.silentSince(row.Owner), time.Now()) {
		return row, nil
	}
	asked := time.Now()
	if err := rt.touch(ctx, row.ID); err != nil {
		return row, err
	}
	began := time.Now()
	if !wait(ctx, all.graceForHolder()) {
		return row, ctx.Err()
	}
	// If this write fails or is much slower than the first, the database has gone again meanwhile.
	quickly, cancel := context.WithTimeout(ctx, all.answerTime()+4*min(began.Sub(asked), all.answerTime()))
	defer cancel()
	if err := rt.touch(quickly, row.ID); err != nil {
		return row, err
	}
	now, err := rt.Row(quickly, row.ID)
	if err != nil {
		return row, err
	}
	if !journal.SameRev(now.Rev, row.Rev) || now.DueIn >= 0 {
		return row, busy(row.ID)
	}
	all.noteSilence(row.Owner, began)
	return now, nil
}

// touch writes a thread's row, and changes nothing in it but its time.
func (rt *Runtime) touch(ctx context.Context, thread string) error {
	if err := rt.Saver.Label(ctx, thread, nil); err != nil {
		return fmt.Errorf("thread %q: %w", thread, err)
	}
	return nil
}

func (all *liveRuns) silentSince(holder string) time.Time {
	all.mu.Lock()
	defer all.mu.Unlock()
	return all.silent[holder]
}

func (all *liveRuns) noteSilence(holder string, since time.Time) {
	all.mu.Lock()
	defer all.mu.Unlock()
	maps.DeleteFunc(all.silent, func(_ string, at time.Time) bool { return time.Since(at) > all.graceForHolder()+all.Lease })
	all.silent[holder] = since
}
