package engine

import (
	"container/list"
	"slices"
	"sync"

	"github.com/heddle/heddle/checkpoint"
	"github.com/heddle/heddle/internal/journal"
	"github.com/heddle/heddle/internal/state"
)

// cache keeps the heads of recently used threads decoded. An entry counts only
// for the revision it was made at.
type cache struct {
	mu      sync.Mutex
	room    int // bytes left
	entries map[string]*list.Element
	recent  list.List // of cached, newest first
}

type cached struct {
	thread string
	rev    checkpoint.Rev
	pos    position
	run    *journal.Run
	size   int
}

// leastEntryBytes is the least that a thread counts as. A small one loads in a
// few reads, so a crowd of them would fill the heap for little gain.
const leastEntryBytes = 16 << 10

func newCache(bytes int) *cache { return &cache{room: bytes, entries: map[string]*list.Element{}} }

func (c *cache) get(thread string, rev checkpoint.Rev) (cached, bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	element := c.entries[thread]
	if element == nil || !journal.SameRev(element.Value.(cached).rev, rev) {
		return cached{}, false
	}
	c.recent.MoveToFront(element)
	return element.Value.(cached), true
}

func (c *cache) put(thread string, rev checkpoint.Rev, p position, run *journal.Run) {
	if rev == (checkpoint.Rev{}) { // the thread is not stored
		return
	}
	// An entry must equal what a load would give, so it has no transient fields.
	p.values = p.values.Stored()
	// Clip makes an append copy the notes, so two runs never write to one array.
	p.notes = slices.Clip(p.notes)
	entry := cached{thread: thread, rev: rev, pos: p, run: run, size: max(p.footprint(), leastEntryBytes)}

	c.mu.Lock()
	defer c.mu.Unlock()
	c.remove(c.entries[thread])
	c.entries[thread] = c.recent.PushFront(entry)
	c.room -= entry.size
	for c.room < 0 && c.recent.Len() > 0 {
		c.remove(c.recent.Back())
	}
}

func (c *cache) forget(thread string) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.remove(c.entries[thread])
}

func (c *cache) remove(element *list.Element) {
	if element != nil {
		entry := c.recent.Remove(element).(cached)
		delete(c.entries, entry.thread)
		c.room += entry.size
	}
}

// footprint estimates the heap that a position keeps alive.
func (p *position) footprint() int {
	const (
		fixed   = 2 << 10
		perTask = 256
	)
	size := fixed + p.values.Footprint() + state.Footprint(p.checkpoint.Results) + state.Footprint(p.checkpoint.Input)
	for i := range p.checkpoint.Writes {
		size += perTask + state.Footprint(p.checkpoint.Writes[i].Ops)
	}
	for _, t := range p.checkpoint.Next {
		size += perTask
		if t.Arg != nil {
			size += 2 * len(t.Arg.JSON) // and its value
		}
	}
	for _, note := range p.notes {
		for _, o := range note.Outcomes {
			size += 2 * (perTask + state.Footprint(o.Write.Ops))
			for _, q := range o.Questions {
				size += perTask + len(q.Value) + len(q.Schema)
			}
		}
		for _, d := range note.Deliveries {
			size += perTask + len(d.Letter.Value)
		}
		if note.Stop != nil {
			size += perTask * len(note.Stop.Waits)
		}
		for _, memo := range note.Memos {
			size += perTask + len(memo.Value)
		}
	}
	for _, inner := range p.subgraphs {
		size += inner.footprint()
	}
	return size
}
