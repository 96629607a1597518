package engine

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math/bits"
	"slices"
	"strconv"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/heddle/heddle/checkpoint"
	"github.com/heddle/heddle/internal/journal"
	"github.com/heddle/heddle/internal/track"
)

// The labels of a thread's lifetime. They are stored.
const (
	ttlLabel = "heddle.ttl"
	// Labels are found only by equality, so a TTL is also filed under its class:
	// the number of bits in its seconds. A sweep lists each class's old threads.
	ttlClassLabel = "heddle.ttl.class"
	// sweptLabel is the thread's seq when a sweep last cut it to its latest checkpoint.
	sweptLabel = "heddle.swept"
)

const (
	sweepPage    = 500
	sweepWorkers = 8
)

// TTL is a lifetime, which ends only if After is positive.
type TTL struct {
	After      time.Duration `json:"after_ns"`
	KeepLatest bool          `json:"keep_latest,omitempty"`
}

// Labels returns the changes that give a thread this TTL, or none for the zero TTL.
func (t TTL) Labels() (labels map[string]string, err error) {
	labels = map[string]string{ttlLabel: "", ttlClassLabel: ""}
	if t.After > 0 {
		labels[ttlClassLabel] = strconv.Itoa(bits.Len64(uint64(t.After / time.Second)))
	}
	if t.After != 0 {
		labels[ttlLabel], err = Canonical(t)
	}
	return labels, err
}

// TTLOf returns a thread's own TTL, which is zero if it has none.
func TTLOf(row checkpoint.Thread) (ttl TTL, _ error) {
	if stored := row.Labels[ttlLabel]; stored != "" {
		if err := json.Unmarshal([]byte(stored), &ttl); err != nil {
			return TTL{}, fmt.Errorf("%w %q: its TTL: %w", journal.ErrDamaged, row.ID, err)
		}
	}
	return ttl, nil
}

// Sweep is one pass over the threads whose lifetime has ended.
type Sweep struct {
	Runtime *Runtime
	// TTL is that of threads without their own.
	TTL TTL
	// Since, unless zero, is when an earlier pass began. What had expired by then is not listed again.
	Since time.Time
	// Report hears of each deleted thread, one at a time.
	Report func(checkpoint.Thread) error

	// Finished says that the pass reached its end, even if it skipped some threads.
	Finished bool

	mu                     sync.Mutex
	Deleted, Pruned, Items int
	skips                  Skips
}

// Run makes the pass.
func (s *Sweep) Run(ctx context.Context) error {
	err := s.sweepThreads(ctx)
	if err == nil && s.Runtime.Store != nil {
		err = s.sweepStore(ctx)
	}
	s.Finished = err == nil
	return s.skips.With(err)
}

func (s *Sweep) sweepThreads(ctx context.Context) error {
	now := time.Now()
	if s.TTL.After > 0 {
		if err := s.list(ctx, nil, now, s.TTL.After, s.TTL.After); err != nil {
			return err
		}
	}

	// Each class has TTLs up to twice as long as the last. They end where no thread can be old enough.
	var shortest time.Duration
	for class := 0; now.Add(-shortest).Unix() > 0; class++ {
		longest := time.Second << class
		inClass := map[string]string{ttlClassLabel: strconv.Itoa(class)}
		if err := s.list(ctx, inClass, now, shortest, longest); err != nil {
			return err
		}
		shortest = longest
	}
	return nil
}

func (s *Sweep) sweepStore(ctx context.Context) (err error) {
	s.Items, err = s.Runtime.Store.Sweep(ctx)
	if err != nil || !s.Since.IsZero() {
		return err
	}
	return s.dropStrayBlobs(ctx)
}

// list visits the threads that may have expired, given bounds on their TTL.
func (s *Sweep) list(ctx context.Context, labels map[string]string, now time.Time, least, most time.Duration) error {
	query := checkpoint.Query{Labels: labels, UpdatedBefore: now.Add(-least), Order: checkpoint.ByUpdated, Limit: sweepPage}
	if from := s.Since.Add(-most); !s.Since.IsZero() && from.Unix() > 0 {
		query.After = &checkpoint.Thread{ID: " ", Updated: from.Add(-time.Millisecond)}
	}
	for rows, err := range Pages(ctx, s.Runtime.Saver.List, query) {
		if err != nil {
			return fmt.Errorf("list the expired threads: %w", err)
		}
		var group errgroup.Group
		group.SetLimit(sweepWorkers)
		for _, row := range rows {
			group.Go(func() error { return s.skip(s.visit(ctx, row)) })
		}
		if err := group.Wait(); err != nil {
			return err
		}
	}
	return nil
}

func (s *Sweep) skip(err error) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.skips.Add(err)
}

// expired reports whether a thread's TTL calls for work. A lease or a timer
// counts as use until it is due.
func (s *Sweep) expired(row checkpoint.Thread) (TTL, bool, error) {
	ttl, err := TTLOf(row)
	if err != nil {
		return TTL{}, false, err
	}
	if ttl.After == 0 {
		ttl = s.TTL
	}
	unused := ttl.After > 0 && time.Since(row.Updated) >= ttl.After
	longPastDue := row.DueIn == 0 || -row.DueIn >= ttl.After
	alreadyPruned := ttl.KeepLatest && row.Labels[sweptLabel] == strconv.FormatUint(row.Seq, 10)
	return ttl, unused && longPastDue && !alreadyPruned, nil
}

func (s *Sweep) visit(ctx context.Context, listed checkpoint.Thread) error {
	if _, expired, err := s.expired(listed); !expired {
		return err
	}
	// The row is read again: a change of labels leaves the revision alone.
	err := s.Runtime.changeAtRest(ctx, listed.ID, func(row checkpoint.Thread) error {
		ttl, expired, err := s.expired(row)
		if !expired {
			return err
		}
		if ttl.KeepLatest {
			return s.prune(ctx, row)
		}
		return s.delete(ctx, row)
	})
	if errors.Is(err, ErrBusy) || errors.Is(err, checkpoint.ErrNotFound) {
		return nil // it is in use again, or another sweep was first
	}
	return err
}

func (s *Sweep) prune(ctx context.Context, row checkpoint.Thread) error {
	log := s.Runtime.Log(row.ID)
	p, err := log.Prune(ctx, journal.Keep{Last: 1})
	if err != nil {
		return err
	}
	err = log.Commit(ctx, checkpoint.Commit{
		If:     row.Rev,
		Next:   journal.NewRev(),
		Seq:    row.Seq,
		Drop:   p.Drop,
		Put:    p.Put,
		Labels: map[string]string{sweptLabel: strconv.FormatUint(row.Seq, 10)},
	})
	if err == nil && p.Checkpoints > 0 {
		s.mu.Lock()
		defer s.mu.Unlock()
		s.Pruned++
	}
	return err
}

func (s *Sweep) delete(ctx context.Context, row checkpoint.Thread) error {
	rt := s.Runtime
	if parentOf(row) != "" {
		// The parent must not hear of a deletion that a server's run would prevent.
		next := journal.NewRev()
		if journal.IsMarked(row.Rev) {
			next = next.Marked()
		}
		if err := s.commitIfUnused(ctx, row, next); err != nil {
			return err
		}
		row.Rev = next
		if err := rt.tellParent(ctx, row, journal.ChildEnd{Cancelled: true}); err != nil {
			return err
		}
	}
	if err := s.commitIfUnused(ctx, row, checkpoint.Rev{}); err != nil {
		return err
	}
	// Children go last, since their ends would change the thread, and so look like a use of it.
	err := errors.Join(rt.cancelChildrenOf(ctx, row), rt.dropBlobs(ctx, row.ID))
	s.mu.Lock()
	defer s.mu.Unlock()
	s.Deleted++
	if reportErr := s.Report(row); reportErr != nil {
		s.skips.keep(fmt.Errorf("after deleting thread %q: %w", row.ID, reportErr))
	}
	return err
}

// commitIfUnused gives a thread a revision, or deletes it, unless it has changed or a server has a run for it.
func (s *Sweep) commitIfUnused(ctx context.Context, row checkpoint.Thread, next checkpoint.Rev) error {
	unused := track.Attach(&track.Change{UnlessInUse: true})
	return s.Runtime.Log(row.ID).Commit(ctx, checkpoint.Commit{If: row.Rev, Next: next, Seq: row.Seq, Attached: unused})
}

// dropStrayBlobs removes the blobs of threads that were never made, or whose
// deletion was cut off.
func (s *Sweep) dropStrayBlobs(ctx context.Context) error {
	var threads []string
	for thread, err := range s.Runtime.Vault().ThreadsWithOldBlobs(ctx) {
		if err == nil {
			threads = append(threads, thread)
			if len(threads) == sweepPage {
				err = s.dropBlobsOfDeleted(ctx, threads)
				threads = nil
			}
		}
		if err := s.skip(err); err != nil {
			return err
		}
	}
	return s.dropBlobsOfDeleted(ctx, threads)
}

func (s *Sweep) dropBlobsOfDeleted(ctx context.Context, threads []string) error {
	if len(threads) == 0 {
		return nil
	}
	rows, err := s.Runtime.Saver.List(ctx, checkpoint.Query{IDs: threads})
	if err != nil {
		return err
	}
	for _, thread := range threads {
		if slices.ContainsFunc(rows, func(row checkpoint.Thread) bool { return row.ID == thread }) {
			continue
		}
		if err := s.Runtime.dropBlobs(ctx, thread); err != nil {
			return err
		}
	}
	return nil
}
