package journal

import (
	"bytes"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"maps"
	"slices"
	"sync"
	"time"

	"github.com/heddle/heddle/checkpoint"
	"github.com/heddle/heddle/internal/state"
	"github.com/heddle/heddle/internal/track"
)

// Writer appends to a log. Records queue up until a flush, which commits all
// that are waiting, so concurrent tasks share commits. After one failure every
// flush fails. Without a Saver it only hands out sequence numbers.
type Writer struct {
	log Log

	mu     sync.Mutex
	seq    uint64
	millis int64 // of the latest checkpoint id
	batch  batch

	// tracking is set if the commits concern a tracked run. Then a flush locks
	// groups, and so waits for each group of additions to be whole.
	tracking *Tracking
	groups   sync.RWMutex

	// flushing is a lock. It is a channel because its holder may sleep, and
	// testing/synctest does not move its clock past a wait for a mutex.
	flushing chan struct{}
	rev      checkpoint.Rev
	err      error
}

// batch is what the next commit will hold.
type batch struct {
	records []queued
	drop    []checkpoint.Span
	labels  map[string]string
	status  *checkpoint.Status
	tracked trackedBatch
}

type queued struct {
	key    checkpoint.Key
	record any
}

// NewWriter continues the log of a thread whose newest top-level checkpoint is head.
func NewWriter(log Log, thread checkpoint.Thread, head ID) *Writer {
	return &Writer{log: log, seq: thread.Seq, rev: thread.Rev, millis: head.Time().UnixMilli(), flushing: make(chan struct{}, 1)}
}

func (w *Writer) unlock() { <-w.flushing }

func (w *Writer) queue(k checkpoint.Key, record any) {
	if w.log.Saver != nil {
		w.batch.records = append(w.batch.records, queued{k, record})
	}
}

// AddRun appends a run's record and sets its Seq.
func (w *Writer) AddRun(run *Run) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.seq++
	run.Seq = w.seq
	w.queue(key(kindRun, Root, run.Seq), run)
	if run.Keyed {
		w.queue(key(kindRequest, hashLane(run.ID), 0), &request{run.Seq})
	}
}

// AddStep appends a checkpoint and sets its ID. One with a parent and no Depth
// comes with the ops of its snapshot.
func (w *Writer) AddStep(lane Lane, step *Step, snapshotOps []state.Op, now time.Time) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.seq++
	step.ID = newID(now, w.millis, w.seq)
	w.millis = max(w.millis, now.UnixMilli())
	w.queue(key(kindStep, lane, w.seq), step)
	if step.Depth == 0 && step.Parent != (ID{}) {
		w.queue(key(kindSnapshot, Root, w.seq), &snapshot{snapshotOps})
	}
}

// AddNote appends a note to a checkpoint and sets its Seq.
func (w *Writer) AddNote(step *Step, note *Note, interim bool) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.seq++
	note.Seq = w.seq
	w.queue(key(kindNote, noteLane(step.Seq(), interim), note.Seq), note)
}

// DropInterim removes a checkpoint's interim notes from a seq on. Call it after
// adding the checkpoint that makes them redundant.
func (w *Writer) DropInterim(step *Step, from uint64) {
	w.mu.Lock()
	defer w.mu.Unlock()
	s := span(kindNote, noteLane(step.Seq(), true), from, MaxSeq)
	w.batch.drop = append(w.batch.drop, s)
	w.batch.records = slices.DeleteFunc(w.batch.records, func(q queued) bool {
		return bytes.Compare(q.key[:], s.From[:]) >= 0 && bytes.Compare(q.key[:], s.To[:]) <= 0
	})
}

// AddEffect records the result of a thread-scoped Once.
func (w *Writer) AddEffect(name string, value []byte) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.queue(key(kindEffect, hashLane(name), 0), &effect{value})
}

// SetStatus makes the next commit change the thread's status.
func (w *Writer) SetStatus(status checkpoint.Status) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.batch.status = &status
}

// SetLabels makes the next commit merge labels into the thread's.
func (w *Writer) SetLabels(labels map[string]string) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.batch.labels == nil {
		w.batch.labels = map[string]string{}
	}
	maps.Copy(w.batch.labels, labels)
}

// AddDrop makes the next commit remove records, which leaves the thread at a seq.
func (w *Writer) AddDrop(spans []checkpoint.Span, seq uint64) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.batch.drop = append(w.batch.drop, spans...)
	w.seq = seq
}

// Rev returns the revision of the last commit.
func (w *Writer) Rev() checkpoint.Rev {
	w.flushing <- struct{}{}
	defer w.unlock()
	return w.rev
}

// Flush returns once all that was added before it is durable.
func (w *Writer) Flush(ctx context.Context) error {
	w.flushing <- struct{}{}
	defer w.unlock()
	if b, seq, ok := w.take(); ok {
		w.err = w.commit(ctx, b, seq)
	}
	return w.err
}

// FlushBehind waits for the flush before it and starts another without waiting
// for that. The next flush reports how it went.
func (w *Writer) FlushBehind(ctx context.Context) error {
	w.flushing <- struct{}{}
	b, seq, ok := w.take()
	if !ok {
		defer w.unlock()
		return w.err
	}
	go func() {
		defer w.unlock()
		w.err = w.commit(ctx, b, seq)
	}()
	return nil
}

func (w *Writer) take() (b batch, seq uint64, ok bool) {
	if w.tracking != nil {
		w.groups.Lock()
		defer w.groups.Unlock()
	}
	w.mu.Lock()
	defer w.mu.Unlock()
	b, w.batch = w.batch, batch{}
	return b, w.seq, w.err == nil && w.log.Saver != nil && (len(b.records) > 0 || b.status != nil || len(b.tracked.events) > 0)
}

func (w *Writer) commit(ctx context.Context, b batch, seq uint64) error {
	c := checkpoint.Commit{If: w.rev, Next: NewRev(), Seq: seq, Drop: b.drop, Status: b.status, Labels: b.labels}
	c.Put = make([]checkpoint.Record, 0, len(b.records))
	for i, q := range b.records {
		if step, ok := q.record.(*Step); ok && len(step.Input) > 0 && i+1 < len(b.records) {
			if next, ok := b.records[i+1].record.(*Step); ok && next.Follows(step) && next.Seq() == step.Seq()+1 && len(next.Writes) == 1 {
				lean := *step
				lean.Input, lean.InputInNext = nil, true
				q.record = &lean
			}
		}
		body, err := encoding.Marshal(q.record)
		if err == nil {
			c.Put, err = w.log.seal(c.Put, q.key, body)
		}
		if err != nil {
			return fmt.Errorf("save thread %q: %w", w.log.Thread, err)
		}
	}
	var err error
	if w.tracking == nil {
		err = w.log.Commit(ctx, c)
	} else {
		err = w.commitTracked(ctx, c, b.tracked)
	}
	if err == nil {
		w.rev = c.Next
	}
	return err
}

// NewRev returns a revision that no thread has had.
func NewRev() checkpoint.Rev {
	var rev checkpoint.Rev
	_, _ = rand.Read(rev[:]) // documented never to fail
	return rev
}

// A commit is sent up to commitTries times, over about 2.5 seconds.
const (
	commitTries   = 5
	commitBackoff = 30 * time.Millisecond
	commitTimeout = 2 * time.Minute
)

// Commit applies c to the log's thread. Cancelling ctx does not abandon it, and
// a failure is tried again, which also settles a commit whose reply was lost.
func (l Log) Commit(ctx context.Context, c checkpoint.Commit) error {
	c.Thread = l.Thread
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), commitTimeout)
	defer cancel()
	var failure error
	for try, wait := 1, commitBackoff; ; try, wait = try+1, wait*4 {
		err := l.Saver.Commit(ctx, c)
		conflict := errors.Is(err, checkpoint.ErrConflict)
		if err == nil || conflict && try == 1 || errors.Is(err, track.ErrRollbackAsked) {
			return err
		}
		// After a failure, a conflict is no refusal: the other writer may have come after this commit.
		if !conflict {
			failure = err
		}
		if conflict || try == commitTries || ctx.Err() != nil {
			return fmt.Errorf("save thread %q (the last change may or may not be stored): %w", l.Thread, failure)
		}
		time.Sleep(wait)
	}
}
