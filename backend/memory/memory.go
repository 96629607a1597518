// Package memory keeps threads in the memory of one process. It suits tests
// and runs that need not outlive the program.
package memory

import (
	"bytes"
	"context"
	"maps"
	"slices"
	"sync"
	"time"

	"github.com/tidwall/btree"

	"github.com/heddle/heddle/backend/internal/contract"
	"github.com/heddle/heddle/checkpoint"
)

// DB is a [checkpoint.Saver] in memory. It is safe for concurrent use.
type DB struct {
	mu      sync.RWMutex
	threads threadSet
	due     threadSet           // the threads that have a due time
	labeled map[label]threadSet // the threads that have each label

	// parts holds the state of the other components, such as the Store, by name.
	parts sync.Map
}

var _ checkpoint.Saver = (*DB)(nil)

type threadSet map[string]*thread

type label struct{ name, value string }

type thread struct {
	row     checkpoint.Thread // Labels is replaced, never changed, since callers hold it
	due     time.Time
	records *btree.BTreeG[checkpoint.Record]
}

// New returns an empty database.
func New() *DB {
	return &DB{threads: threadSet{}, due: threadSet{}, labeled: map[label]threadSet{}}
}

// Close does nothing. It gives DB the same shape as the other back ends.
func (db *DB) Close() error { return nil }

func keyLess(a, b checkpoint.Record) bool { return bytes.Compare(a.Key[:], b.Key[:]) < 0 }

func (t *thread) at(now time.Time) checkpoint.Thread {
	row := t.row
	if !t.due.IsZero() {
		row.DueIn = contract.DueIn(t.due.Sub(now).Microseconds())
	}
	return row
}

// stamp returns given, or else the present, to the microsecond.
func stamp(given time.Time) time.Time {
	if given.IsZero() {
		given = time.Now()
	}
	return time.UnixMicro(given.UnixMicro()).UTC()
}

// Get implements [checkpoint.Saver].
func (db *DB) Get(ctx context.Context, id string) (checkpoint.Thread, error) {
	if err := ctx.Err(); err != nil {
		return checkpoint.Thread{}, err
	}
	db.mu.RLock()
	defer db.mu.RUnlock()
	t := db.threads[id]
	if t == nil {
		return checkpoint.Thread{}, checkpoint.ErrNotFound
	}
	return t.at(time.Now()), nil
}

// Read implements [checkpoint.Saver].
func (db *DB) Read(ctx context.Context, id string, s checkpoint.Span, desc bool, limit int) ([]checkpoint.Record, error) {
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	db.mu.RLock()
	defer db.mu.RUnlock()
	t := db.threads[id]
	if t == nil {
		return nil, nil
	}
	return t.read(s, desc, limit), nil
}

func (t *thread) read(s checkpoint.Span, desc bool, limit int) []checkpoint.Record {
	var found []checkpoint.Record
	from := checkpoint.Record{Key: s.From}
	to := checkpoint.Record{Key: s.To}
	visit := func(r checkpoint.Record) bool {
		if keyLess(r, from) || keyLess(to, r) {
			return false
		}
		found = append(found, r)
		return len(found) != limit
	}
	if desc {
		t.records.Descend(to, visit)
	} else {
		t.records.Ascend(from, visit)
	}
	return found
}

// Commit implements [checkpoint.Saver].
func (db *DB) Commit(ctx context.Context, c checkpoint.Commit) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	if err := contract.CheckCommit(&c); err != nil {
		return contract.Wrap("memory: commit", err)
	}
	db.mu.Lock()
	defer db.mu.Unlock()
	t := db.threads[c.Thread]
	var stored checkpoint.Rev
	if t != nil {
		stored = t.row.Rev
	}
	if apply, err := contract.Decide(stored, &c); !apply {
		return err
	}
	switch {
	case c.Next == checkpoint.Rev{}:
		db.remove(t)
		return nil
	case t == nil:
		t = db.create(&c)
	case c.Status != nil:
		t.row.Updated = stamp(c.Updated)
	}
	t.row.Rev = c.Next
	t.row.Seq = c.Seq
	if c.Status != nil {
		t.row.Status = *c.Status
		db.setDue(t, c.Status.DueIn)
	}
	for _, s := range c.Drop {
		for _, r := range t.read(s, false, 0) {
			t.records.Delete(r)
		}
	}
	for _, r := range c.Put {
		t.records.Set(r)
	}
	db.mergeLabels(t, c.Labels)
	return nil
}

func (db *DB) create(c *checkpoint.Commit) *thread {
	now := stamp(time.Time{})
	t := &thread{
		row:     checkpoint.Thread{ID: c.Thread, Created: now, Updated: now},
		records: btree.NewBTreeGOptions(keyLess, btree.Options{NoLocks: true}),
	}
	if c.Status != nil && !c.Created.IsZero() {
		t.row.Created = stamp(c.Created)
	}
	if c.Status != nil && !c.Updated.IsZero() {
		t.row.Updated = stamp(c.Updated)
	}
	db.threads[c.Thread] = t
	return t
}

func (db *DB) remove(t *thread) {
	for name, value := range t.row.Labels {
		db.unindex(t, label{name, value})
	}
	delete(db.due, t.row.ID)
	delete(db.threads, t.row.ID)
}

func (db *DB) setDue(t *thread, in time.Duration) {
	t.row.DueIn = 0
	if in == 0 {
		t.due = time.Time{}
		delete(db.due, t.row.ID)
		return
	}
	t.due = time.Now().Add(in)
	db.due[t.row.ID] = t
}

func (db *DB) mergeLabels(t *thread, changes map[string]string) {
	if len(changes) == 0 {
		return
	}
	merged := make(map[string]string, len(t.row.Labels)+len(changes))
	maps.Copy(merged, t.row.Labels)
	for name, value := range changes {
		db.unindex(t, label{name, merged[name]})
		if value == "" {
			delete(merged, name)
			continue
		}
		merged[name] = value
		l := label{name, value}
		if db.labeled[l] == nil {
			db.labeled[l] = threadSet{}
		}
		db.labeled[l][t.row.ID] = t
	}
	if len(merged) == 0 {
		merged = nil
	}
	t.row.Labels = merged
}

func (db *DB) unindex(t *thread, l label) {
	delete(db.labeled[l], t.row.ID)
	if len(db.labeled[l]) == 0 {
		delete(db.labeled, l)
	}
}

// Renew implements [checkpoint.Saver].
func (db *DB) Renew(ctx context.Context, holder string, ids []string, ttl time.Duration) (lost []string, err error) {
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	db.mu.Lock()
	defer db.mu.Unlock()
	for _, id := range ids {
		if t := db.threads[id]; t != nil && t.row.Owner == holder {
			db.setDue(t, ttl)
		} else {
			lost = append(lost, id)
		}
	}
	return lost, nil
}

// Label implements [checkpoint.Saver].
func (db *DB) Label(ctx context.Context, id string, labels map[string]string) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	if err := contract.CheckLabels(labels); err != nil {
		return contract.Wrap("memory: label", err)
	}
	db.mu.Lock()
	defer db.mu.Unlock()
	t := db.threads[id]
	if t == nil {
		return checkpoint.ErrNotFound
	}
	db.mergeLabels(t, labels)
	t.row.Updated = stamp(time.Time{})
	return nil
}

var _ checkpoint.Mailbox = (*DB)(nil)

// Post implements [checkpoint.Mailbox].
func (db *DB) Post(ctx context.Context, p checkpoint.Post) (woke bool, _ error) {
	if err := ctx.Err(); err != nil {
		return false, err
	}
	if err := contract.CheckPost(&p); err != nil {
		return false, contract.Wrap("memory: post", err)
	}
	db.mu.Lock()
	defer db.mu.Unlock()
	t := db.threads[p.Thread]
	if t == nil {
		return false, checkpoint.ErrNotFound
	}
	for _, r := range p.Put {
		if _, taken := t.records.Get(r); taken {
			return false, checkpoint.ErrConflict
		}
	}
	for _, r := range p.Put {
		t.records.Set(r)
	}
	t.row.Rev = t.row.Rev.Marked()
	t.row.Updated = stamp(time.Time{})
	woke = t.row.Owner == "" && slices.ContainsFunc(p.Wake, func(name string) bool { return t.row.Labels[name] != "" })
	if woke {
		db.setDue(t, -1)
	}
	return woke, nil
}
