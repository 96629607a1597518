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
	"sync/atomic"
	"time"

	"github.com/heddle/heddle/checkpoint"
	"github.com/heddle/heddle/internal/state"
)

// Writer appends to a log. Records queue up until a flush, which commits all
// that are waiting, so concurrent tasks share commits. Once it has given a
// commit up, every flush fails. Without a Saver it only hands out sequence numbers.
type Writer struct {
	log Log

	mu     sync.Mutex
	seq    uint64
	millis int64 // of the latest checkpoint id
	batch  batch

	// tracking is set if the commits concern a tracked run.
	tracking *Tracking
	// groups is then read-locked from BeginGroup to EndGroup, and write-locked while a flush
	// takes the batch. So a record and its events never go into different commits.
	groups sync.RWMutex

	// flushing is the lock for the fields below. It is a channel because whoever has it
	// may sleep, and testing/synctest does not move its clock past a wait for a mutex.
	flushing chan struct{}
	// rev and savedSeq are those of the last commit.
	rev      checkpoint.Rev
	savedSeq uint64
	// err is why a commit was given up.
	err error
	// marks counts the commits that have met the mark of a post. It is read without the lock.
	marks atomic.Int64
	// unsent is the commit that is under way, or that a flush has left behind.
	unsent *unsent
	// claim is the last status that was committed. claimedAt is when that commit was
	// first sent, so its lease began no earlier.
	claim     checkpoint.Status
	claimedAt time.Time
}

type unsent struct {
	sending
	tracked trackedBatch
	taken   *atomic.Bool
}

// batch is what the next commit will hold.
type batch struct {
	records []queued
	drop    []checkpoint.Span
	labels  map[string]string
	status  *checkpoint.Status
	// taken is set with a status that claims the thread.
	taken *atomic.Bool
	// rest is set with a status that lets go of the thread.
	rest    *Rest
	tracked trackedBatch
}

// isEmpty reports whether the batch is no reason for a commit. Drops alone are none.
func (b *batch) isEmpty() bool {
	return len(b.records) == 0 && len(b.labels) == 0 && b.status == nil && len(b.tracked.events) == 0
}

type queued struct {
	key    checkpoint.Key
	record any
}

// NewWriter continues the log of a thread whose newest top-level checkpoint is head.
func NewWriter(log Log, thread checkpoint.Thread, head ID) *Writer {
	return &Writer{
		log:      log,
		seq:      thread.Seq,
		millis:   head.Time().UnixMilli(),
		flushing: make(chan struct{}, 1),
		rev:      thread.Rev,
		savedSeq: thread.Seq,
	}
}

func (w *Writer) lock()   { w.flushing <- struct{}{} }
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

// AddCheckpoint appends a checkpoint and sets its ID. One with a parent and no Depth
// comes with the ops of its snapshot.
func (w *Writer) AddCheckpoint(lane Lane, cp *Checkpoint, snapshotOps []state.Op, now time.Time) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.seq++
	cp.ID = newID(now, w.millis, w.seq)
	w.millis = max(w.millis, now.UnixMilli())
	w.queue(key(kindCheckpoint, lane, w.seq), cp)
	if cp.Depth == 0 && cp.Parent != (ID{}) {
		w.queue(key(kindSnapshot, Root, w.seq), &snapshot{snapshotOps})
	}
}

// AddNote appends a note to a checkpoint and sets its Seq.
func (w *Writer) AddNote(cp *Checkpoint, note *Note, interim bool) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.seq++
	note.Seq = w.seq
	w.queue(key(kindNote, noteLane(cp.Seq(), interim), note.Seq), note)
	w.deliver(note)
}

// DropInterim removes a checkpoint's interim notes from a seq on. Call it after
// adding the checkpoint that makes them redundant.
func (w *Writer) DropInterim(cp *Checkpoint, from uint64) {
	w.mu.Lock()
	defer w.mu.Unlock()
	s := span(kindNote, noteLane(cp.Seq(), true), from, MaxSeq)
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

// Claim makes the next commit take the thread, with a status that names its holder.
// It sets taken as soon as that commit is applied, even if the flush then fails at another.
func (w *Writer) Claim(status checkpoint.Status, taken *atomic.Bool) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.batch.taken = taken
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
	w.lock()
	defer w.unlock()
	return w.rev
}

// Flush returns once all that was added before it is durable.
func (w *Writer) Flush(ctx context.Context) error { return w.flush(ctx, true) }

// Finish is a Flush that ignores Patience.Leave. Call it after ErrUnsaved, to go on with the commit that was left.
func (w *Writer) Finish(ctx context.Context) error { return w.flush(ctx, false) }

func (w *Writer) flush(ctx context.Context, mayLeave bool) error {
	w.lock()
	defer w.unlock()
	if w.unsent != nil && mayLeave {
		return w.unsent.unsaved()
	}
	// First the commit that an earlier flush has left behind, if any. Then what is waiting.
	if err := w.send(ctx, mayLeave); err != nil {
		return err
	}
	w.prepare()
	if err := w.send(ctx, mayLeave); err != nil {
		return err
	}
	// In an outage that may have taken so long that the lease has run out. Then claim the thread again.
	if !w.claimIsOld() {
		return nil
	}
	w.prepare()
	return w.send(ctx, mayLeave)
}

// FlushBehind waits for the flush before it and starts another without waiting
// for that. The next flush reports how it went.
func (w *Writer) FlushBehind(ctx context.Context) error {
	w.lock()
	if w.unsent != nil {
		defer w.unlock()
		return w.unsent.unsaved()
	}
	w.prepare()
	if w.unsent == nil {
		defer w.unlock()
		return w.err
	}
	go func() {
		defer w.unlock()
		_ = w.send(ctx, true) // it leaves its error in w
	}()
	return nil
}

// claimIsOld reports whether half of the lease has passed since a commit last claimed the thread.
// The next commit then claims it again, for two reasons. It proves that the run still has the
// thread, which it must know before a side effect. And the usual renewal of leases skips a locked
// row, so it may keep missing a run that commits all the time.
func (w *Writer) claimIsOld() bool {
	return w.claim.Owner != "" && time.Since(w.claimedAt) > w.claim.DueIn/2
}

// prepare turns all that is waiting into the unsent commit, if anything is waiting.
func (w *Writer) prepare() {
	b, seq := w.take()
	if b.status == nil && w.claimIsOld() {
		b.status = new(w.claim)
	}
	if w.err != nil || w.log.Saver == nil || b.isEmpty() {
		return
	}
	c, err := w.encode(b, seq)
	if err != nil {
		w.err = fmt.Errorf("save thread %q: %w", w.log.Thread, err)
		return
	}
	w.unsent = &unsent{sending{commit: c, began: time.Now()}, b.tracked, b.taken}
	w.planForMarks(&w.unsent.sending, b.rest)
}

func (w *Writer) take() (b batch, seq uint64) {
	if w.tracking != nil {
		w.groups.Lock()
		defer w.groups.Unlock()
	}
	w.mu.Lock()
	defer w.mu.Unlock()
	b = w.batch
	w.batch = batch{}
	return b, w.seq
}

func (w *Writer) encode(b batch, seq uint64) (c checkpoint.Commit, err error) {
	c = checkpoint.Commit{If: w.rev, Next: NewRev(), Seq: seq, Drop: b.drop, Status: b.status, Labels: b.labels}
	c.Put = make([]checkpoint.Record, 0, len(b.records))
	for i, q := range b.records {
		body, err := b.encodeRecord(i)
		if err != nil {
			return c, err
		}
		c.Put, err = w.log.seal(c.Put, q.key, body)
		if err != nil {
			return c, err
		}
	}
	c.Attached, err = w.attachment(b.tracked)
	return c, err
}

// encodeRecord returns the CBOR of a record of the batch. A run's input would be stored twice, in its own
// checkpoint and as the write of the next. If both are in the batch, it is left out of the first.
func (b *batch) encodeRecord(i int) ([]byte, error) {
	record := b.records[i].record
	cp, isCheckpoint := record.(*Checkpoint)
	if !isCheckpoint || len(cp.Input) == 0 || i+1 == len(b.records) {
		return encoding.Marshal(record)
	}
	next, isCheckpoint := b.records[i+1].record.(*Checkpoint)
	if isCheckpoint && next.Follows(cp) && next.Seq() == cp.Seq()+1 && len(next.Writes) == 1 {
		lean := *cp
		lean.Input = nil
		lean.InputInNext = true
		record = &lean
	}
	return encoding.Marshal(record)
}

// TakeEntries returns the records that are waiting, and the last seq, in place of committing them.
func (w *Writer) TakeEntries() (entries []Entry, seq uint64, _ error) {
	b, seq := w.take()
	for i, q := range b.records {
		body, err := b.encodeRecord(i)
		if err != nil {
			return nil, 0, err
		}
		entries = append(entries, Entry{Key: q.key, Body: body})
	}
	return entries, seq, nil
}

// send applies the unsent commit, if there is one, and returns the Writer's error.
func (w *Writer) send(ctx context.Context, mayLeave bool) error {
	u := w.unsent
	if u == nil {
		return w.err
	}
	err := w.log.send(ctx, &u.sending, mayLeave)
	if errors.Is(err, ErrUnsaved) {
		return err
	}
	w.unsent = nil
	w.err = err
	if err != nil {
		return err
	}
	w.committed(u.commit)
	if u.taken != nil {
		u.taken.Store(true)
	}
	if u.commit.Status != nil {
		w.claim = *u.commit.Status
		w.claimedAt = u.began
	}
	w.reportStored(u)
	return nil
}

// committed notes a commit that has been applied.
func (w *Writer) committed(c checkpoint.Commit) {
	w.rev = c.Next
	w.savedSeq = c.Seq
	if IsMarked(c.If) {
		w.marks.Add(1)
	}
}

// NewRev returns a revision that no thread has had, and that is not marked.
func NewRev() checkpoint.Rev {
	var rev checkpoint.Rev
	_, _ = rand.Read(rev[:]) // documented never to fail
	rev[len(rev)-1] &= 0x7f  // a mark has this bit set
	return rev
}
