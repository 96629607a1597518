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

	// LongOverdue is how old a lease must be for nobody to wait for its owner.
	LongOverdue = 24 * time.Hour
)

func (k *keeper) renewalInterval() time.Duration { return k.Lease / renewalsPerLease }

// answerTime is how soon a healthy database answers. Even with a short lease it needs time to connect.
func (k *keeper) answerTime() time.Duration { return max(k.renewalInterval(), time.Second) }

// graceForOwner is how long a live owner needs to renew once the database is back: one try may be under way, and lost.
func (k *keeper) graceForOwner() time.Duration { return 2 * k.renewalInterval() }

// keepLeases renews the leases of the live runs until ctx ends. After a failure it tries again sooner, and goes on
// so for as long as others wait for it: they lock the rows that they write, and a renewal skips those.
func (k *keeper) keepLeases(ctx context.Context) {
	var failed time.Time
	troubled := func() bool { return time.Since(failed) < k.graceForOwner() }
	for pause := k.renewalInterval(); wait(ctx, pause); {
		err := k.renewAll(ctx)
		if err != nil && !troubled() && ctx.Err() == nil {
			k.Logger.Warn("heddle: renewing leases failed and will be tried again", "err", err)
		}
		if err != nil {
			failed = time.Now()
		}
		pause = k.renewalInterval()
		if troubled() {
			pause /= 8
		}
	}
}

func (k *keeper) renewAll(ctx context.Context) error {
	k.mu.Lock()
	holds := slices.Collect(maps.Values(k.threads))
	k.mu.Unlock()
	holds = slices.DeleteFunc(holds, func(h *hold) bool { return !h.claimed.Load() })
	// Runs that began together are stored together, and each waits one round at most.
	slices.SortFunc(holds, func(a, b *hold) int { return cmp.Compare(a.order, b.order) })
	for batch := range slices.Chunk(holds, renewalBatch) {
		if err := k.renew(ctx, batch); err != nil {
			return fmt.Errorf("renew the lease: %w", err)
		}
	}
	return nil
}

func (k *keeper) renew(ctx context.Context, holds []*hold) error {
	ids := make([]string, len(holds))
	for i, h := range holds {
		ids[i] = h.thread
	}
	gone, err := k.sendRenewal(ctx, ids)
	if err != nil {
		return err
	}
	for _, h := range holds {
		if slices.Contains(gone, h.thread) {
			h.cancel(lost(h.thread))
		}
	}
	return nil
}

// sendRenewal is the Saver's Renew. A slow database cannot be told from a silent connection,
// so a try that takes long is not given up. Another is started beside it, and the first success counts.
func (k *keeper) sendRenewal(ctx context.Context, ids []string) (gone []string, _ error) {
	type answer struct {
		gone []string
		err  error
	}
	ctx, cancel := context.WithTimeout(ctx, renewalsPerLease*k.answerTime())
	answers, underWay := make(chan answer), 0
	defer func() {
		cancel()
		for range underWay {
			<-answers
		}
	}()
	try := func() {
		underWay++
		go func() {
			gone, err := k.Saver.Renew(ctx, k.owner, ids, k.Lease)
			answers <- answer{gone, err}
		}()
	}
	late := time.NewTicker(k.answerTime())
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
func (k *keeper) heldElsewhere(row checkpoint.Thread) bool {
	return row.Owner != "" && row.Owner != k.owner && row.DueIn >= 0
}

// mayBeAlive reports whether the owner of an expired lease may only have been kept from renewing it.
// If that owner has had its chance, then silentSince is when the chance began.
func (k *keeper) mayBeAlive(row checkpoint.Thread, silentSince, now time.Time) bool {
	if row.Owner == "" || row.Owner == k.owner || row.DueIn >= 0 || row.DueIn <= -LongOverdue {
		return false
	}
	// One chance serves for all the leases that had run out by then.
	age := now.Sub(silentSince)
	return age > k.graceForOwner()+k.Lease || -row.DueIn < age
}

// awaitOwner returns the row of a thread whose owner, if it has one, may be
// fenced off. The row must not be held elsewhere. It fails with ErrBusy if the owner comes back.
//
// A lease also runs out while the database is away, read-only or has the row
// locked. So the owner is given time in which the row can be written.
func (rt *Runtime) awaitOwner(ctx context.Context, row checkpoint.Thread) (checkpoint.Thread, error) {
	k := rt.keeper
	if row.Owner == "" || !k.mayBeAlive(row, k.silentSince(row.Owner), time.Now()) {
		return row, nil
	}
	asked := time.Now()
	if err := rt.touch(ctx, row.ID); err != nil {
		return row, err
	}
	began := time.Now()
	if !wait(ctx, k.graceForOwner()) {
		return row, ctx.Err()
	}
	// If this write fails or is much slower than the first, the database has gone again meanwhile.
	quickly, cancel := context.WithTimeout(ctx, k.answerTime()+4*min(began.Sub(asked), k.answerTime()))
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
	k.noteSilence(row.Owner, began)
	return now, nil
}

// touch writes a thread's row, and changes nothing in it but its time.
func (rt *Runtime) touch(ctx context.Context, thread string) error {
	if err := rt.Saver.Label(ctx, thread, nil); err != nil {
		return fmt.Errorf("thread %q: %w", thread, err)
	}
	return nil
}

func (k *keeper) silentSince(owner string) time.Time {
	k.mu.Lock()
	defer k.mu.Unlock()
	return k.silent[owner]
}

func (k *keeper) noteSilence(owner string, since time.Time) {
	k.mu.Lock()
	defer k.mu.Unlock()
	maps.DeleteFunc(k.silent, func(_ string, at time.Time) bool { return time.Since(at) > k.graceForOwner()+k.Lease })
	k.silent[owner] = since
}
