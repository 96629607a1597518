package journal

import (
	"context"
	"fmt"

	"github.com/heddle/heddle/checkpoint"
)

// Entry is a record out of its envelope, and so free of its thread and cipher.
type Entry struct {
	_    struct{} `cbor:",toarray"`
	Key  checkpoint.Key
	Body []byte
}

// Entries returns all records, for a copy of the thread. No server tracks a copy's runs.
func (l Log) Entries(ctx context.Context) ([]Entry, error) {
	var entries []Entry
	for r, err := range l.scan(ctx, wholeLog, false, maxPage) {
		if err != nil {
			return nil, err
		}
		body, err := l.open(r)
		if err != nil {
			return nil, err
		}
		entry, err := l.untracked(Entry{Key: r.Key, Body: body})
		if err != nil {
			return nil, err
		}
		entries = append(entries, entry)
	}
	return entries, nil
}

// untracked returns the record of a tracked run, or of input for one, as if no server had been
// involved. It returns any other entry as it is.
func (l Log) untracked(e Entry) (Entry, error) {
	l.rewriting = true
	var record any
	switch kind(e.Key[0]) {
	case kindRun:
		run := new(Run)
		if err := l.unmarshal(e.Key, e.Body, run); err != nil || !run.IsTracked() {
			return e, err
		}
		run.Tracked = false
		run.Options.Managed = false
		record = run
	case kindLetter:
		letter := new(Letter)
		if err := l.unmarshal(e.Key, e.Body, letter); err != nil || !letter.Tracked {
			return e, err
		}
		letter.Tracked = false
		record = letter
	default:
		return e, nil
	}
	body, err := encoding.Marshal(record)
	return Entry{Key: e.Key, Body: body}, err
}

// Replacement returns a commit that makes entries the whole log, with no run
// tracked. It refuses an entry that a reader would find damaged.
func (l Log) Replacement(entries []Entry) (c checkpoint.Commit, err error) {
	c.Next = NewRev()
	c.Drop = []checkpoint.Span{wholeLog}
	for _, e := range entries {
		if _, err := l.parse(e); err != nil {
			return c, err
		}
		e, err = l.untracked(e)
		if err != nil {
			return c, err
		}
		c.Put, err = l.seal(c.Put, e.Key, e.Body)
		if err != nil {
			return c, err
		}
		if kind(e.Key[0]) == kindLetter {
			c.Next = c.Next.Marked() // so that the next run reads the mailbox
		}
	}
	return c, nil
}

// parse decodes a record of any kind.
func (l Log) parse(e Entry) (any, error) {
	var record any
	switch kind(e.Key[0]) {
	case kindRun:
		record = new(Run)
	case kindRequest:
		record = new(request)
	case kindEffect:
		record = new(effect)
	case kindSnapshot:
		record = new(snapshot)
	case kindNote:
		record = new(Note)
	case kindCheckpoint:
		record = new(Checkpoint)
	case kindLetterKey, kindLetterNumber:
		record = new(receipt)
	case kindLetter:
		record = new(Letter)
	case kindChildEnd:
		record = new(ChildEnd)
	default:
		return nil, l.damaged(e.Key, "is of an unknown kind; upgrade Heddle if a newer one wrote it")
	}
	err := decoding.Unmarshal(e.Body, record)
	if checked, ok := record.(interface{ check(checkpoint.Key) error }); ok && err == nil {
		err = checked.check(e.Key)
	}
	if err != nil {
		return nil, l.damaged(e.Key, "is malformed: %v", err)
	}
	return record, nil
}

// resealBatch bounds the bytes of one commit of Reseal.
const resealBatch = 2 << 20

// Reseal seals every record anew, in as many commits as that takes. It fails
// with ErrConflict unless the thread stays at the revision of its row.
func (l Log) Reseal(ctx context.Context, row checkpoint.Thread) error {
	rest := wholeLog
	rev := row.Rev
	for more := true; more; {
		records, err := l.resealed(ctx, rest)
		if len(records) == 0 {
			return err
		}
		c := checkpoint.Commit{If: rev, Next: NewRev(), Seq: row.Seq, Drop: spansOver(records), Put: records}
		if err := l.Commit(ctx, c); err != nil {
			return err
		}
		rev = c.Next
		rest, more = beyond(rest, c.Drop[len(c.Drop)-1].To, false)
	}
	return nil
}

// spansOver returns spans that cover consecutive records. Each record of the mailbox gets its own,
// since a new post could land between two of them, and must not be dropped.
func spansOver(records []checkpoint.Record) (spans []checkpoint.Span) {
	for _, r := range records {
		if len(spans) == 0 || inMailbox(r.Key) && partOf(r.Key) == 0 {
			spans = append(spans, checkpoint.Span{From: r.Key})
		}
		spans[len(spans)-1].To = withPart(r.Key, lastPart)
	}
	return spans
}

// resealed returns the first batch of a span's records, sealed anew.
func (l Log) resealed(ctx context.Context, s checkpoint.Span) (records []checkpoint.Record, _ error) {
	size := 0
	for r, err := range l.scan(ctx, s, false, 16) {
		if err != nil {
			return nil, err
		}
		body, err := l.open(r)
		if err != nil {
			return nil, err
		}
		records, err = l.seal(records, r.Key, body)
		if err != nil {
			return nil, fmt.Errorf("thread %q: %w", l.Thread, err)
		}
		size += len(r.Data)
		if size >= resealBatch {
			break
		}
	}
	return records, nil
}
