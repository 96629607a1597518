package journal

import (
	"time"

	"github.com/heddle/heddle/checkpoint"
	"github.com/heddle/heddle/internal/track"
)

// Tracking names the tracked run that a Writer's commits concern.
type Tracking struct {
	Run, Owner string
	// Start, if set, goes with the first commit.
	Start *track.Start
	// Stored may be nil.
	Stored StoredFunc
}

// StoredFunc hears of each commit that has events, in turn. The batch has no Last
// if they were not stored, or if the commit's first reply was lost.
type StoredFunc func(batch *EventBatch, receipt track.Receipt)

// trackedBatch is the tracked run's part of the next commit.
type trackedBatch struct {
	start  *track.Start
	remove bool
	events []Event
	// size is that of the events, and since is when the first of them was added.
	size  int
	since time.Time
	end   *track.End
}

// Track attaches a tracked run's changes to each commit. Call it before the first flush.
func (w *Writer) Track(t Tracking) {
	w.tracking = &t
	w.batch.tracked.start = t.Start
}

// BeginGroup keeps what is added from now until EndGroup in one commit. Groups
// may overlap but not nest, and nothing in one may flush.
func (w *Writer) BeginGroup() {
	if w.tracking != nil {
		w.groups.RLock()
	}
}

// EndGroup ends what BeginGroup began.
func (w *Writer) EndGroup() {
	if w.tracking != nil {
		w.groups.RUnlock()
	}
}

// AddEvents appends events of the tracked run.
func (w *Writer) AddEvents(events ...Event) {
	now := time.Now()
	w.mu.Lock()
	defer w.mu.Unlock()
	b := &w.batch.tracked
	if len(b.events) == 0 {
		b.since = now
	}
	for _, e := range events {
		e.Millis = now.UnixMilli()
		b.size += e.size()
		b.events = append(b.events, e)
	}
}

// WaitingEvents returns the size of the events that no flush has taken yet, and when the first was added.
func (w *Writer) WaitingEvents() (size int, since time.Time) {
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.batch.tracked.size, w.batch.tracked.since
}

// EndRun makes the next commit end the tracked run, with ended as its last event.
// With remove that commit also deletes the run.
func (w *Writer) EndRun(ended Event, end track.End, remove bool) {
	w.AddEvents(ended)
	w.mu.Lock()
	defer w.mu.Unlock()
	w.batch.tracked.end = &end
	w.batch.tracked.remove = remove
}

// attachment returns what a commit changes of the tracked run, or nil.
func (w *Writer) attachment(b trackedBatch) (checkpoint.Attachment, error) {
	if len(b.events) == 0 { // a start and an end each come with an event
		return nil, nil
	}
	change, err := w.log.change(w.tracking, b)
	return track.Attach(change), err
}

func (w *Writer) reportStored(u *unsent) {
	t := w.tracking
	change := track.Of(u.commit.Attached)
	if change != nil && t.Stored != nil {
		stored := &EventBatch{Run: t.Run, Owner: t.Owner, Last: change.Receipt.LastID, Events: u.tracked.events, Size: u.tracked.size}
		t.Stored(stored, change.Receipt)
	}
}

// change returns what a batch changes in the server's tables, with its events and its failure sealed.
func (l Log) change(t *Tracking, b trackedBatch) (*track.Change, error) {
	change := &track.Change{Run: t.Run, Owner: t.Owner, Start: b.start, Remove: b.remove, End: b.end}
	var err error
	change.IDs = int64(len(b.events)) * IDsPerEvent
	change.Events, err = SealEvents(l.Sealer(), l.Thread, t.Run, b.events)
	if err != nil || b.end == nil {
		return change, err
	}
	ended := b.events[len(b.events)-1].End
	b.end.Status = ended.Status
	b.end.Failure, err = SealFailure(l.Sealer(), t.Run, ended.Failure)
	return change, err
}
