package engine

import "github.com/heddle/heddle/internal/journal"

// In a run without a Saver or a listener, nobody reads a checkpoint's record once the level
// has moved past it. Such a level uses two records in turn, and leaves their writes out.
// Without that the benchmark W1 (a loop of 1,000 steps, no store) takes about a fifth longer.

// recordsAreRead reports whether a record is needed for more than the tasks that it plans.
func (l *level) recordsAreRead() bool {
	// A breakpoint after a node is found from the record's writes.
	return l.run.recordsTimes() || l.run.encoding.needed || len(l.options.After) > 0
}

// newRecord returns an empty record for the level's next checkpoint.
func (l *level) newRecord() *journal.Checkpoint {
	if l.recordsAreRead() {
		return &journal.Checkpoint{Caller: l.from}
	}
	if l.reused == nil {
		l.reused = new([2]journal.Checkpoint)
	}
	record := &l.reused[0]
	if record == l.pos.checkpoint {
		record = &l.reused[1]
	}
	clear(record.Next) // or the arguments of an old fan-out would stay in memory
	*record = journal.Checkpoint{Caller: l.from, Next: record.Next[:0]}
	return record
}
