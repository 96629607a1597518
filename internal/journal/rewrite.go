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

// untracked returns the record of a tracked run as that of a run of the library's, and any other as it is.
func (l Log) untracked(e Entry) (Entry, error) {
	if kind(e.Key[0]) != kindRun {
		return e, nil
	}
	l.rewriting = true
	run := new(Run)
	err := l.unmarshal(e.Key, e.Body, run)
	if err != nil || !run.IsTracked() {
		return e, err
	}
	run.Tracked, run.Options.Managed = false, false
	e.Body, err = encoding.Marshal(run)
	return e, err
}

// Replacement returns a commit that makes entries the whole log, with no run
// tracked. It refuses any that a reader would.
func (l Log) Replacement(entries []Entry) (c checkpoint.Commit, err error) {
	c.Next, c.Drop = NewRev(), []checkpoint.Span{wholeLog}
	for _, e := range entries {
		if _, err := l.parse(e); err != nil {
			return c, err
		}
		if e, err = l.untracked(e); err != nil {
			return c, err
		}
		if c.Put, err = l.seal(c.Put, e.Key, e.Body); err != nil {
			return c, err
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
	case kindStep:
		record = new(Step)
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
	for rest, rev := wholeLog, row.Rev; ; {
		records, err := l.resealed(ctx, rest)
		if len(records) == 0 {
			return err
		}
		done := checkpoint.Span{From: records[0].Key, To: withPart(records[len(records)-1].Key, lastPart)}
		c := checkpoint.Commit{If: rev, Next: NewRev(), Seq: row.Seq, Drop: []checkpoint.Span{done}, Put: records}
		if err := l.Commit(ctx, c); err != nil {
			return err
		}
		if rev = c.Next; !advance(&rest, done.To, false) {
			return nil
		}
	}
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
		if records, err = l.seal(records, r.Key, body); err != nil {
			return nil, fmt.Errorf("thread %q: %w", l.Thread, err)
		}
		if size += len(r.Data); size >= resealBatch {
			break
		}
	}
	return records, nil
}
