package engine

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"iter"
	"slices"

	"github.com/heddle/heddle/checkpoint"
	"github.com/heddle/heddle/internal/journal"
	"github.com/heddle/heddle/internal/state"
)

// HistoryQuery selects checkpoints.
type HistoryQuery struct {
	Before     string
	Limit      int
	Match      func(*Snapshot) bool // sees no values; nil matches all
	SkipValues bool
}

// The checkpoints of a page share one replay of what came before them. Pages
// grow, so that a whole history needs few replays.
const (
	historyPage    = 512
	maxHistoryPage = 1 << 16
)

const (
	// A page ends early once it takes about historyPageBytes of memory.
	historyPageBytes = 4 << 20
	// Each page costs a replay, so it may hold this many whole states however large they are.
	historyPageStates = 8
	// The first read is short, since nothing tells yet how large the checkpoints are.
	firstHistoryRead = 16
)

// pageLoad is what makes a page take memory.
type pageLoad struct {
	// changeBytes is the size of its checkpoints' changes.
	changeBytes int
	// states counts its checkpoints whose values may share nothing with the others'.
	states int
}

// full reports whether the page must end, given the size of one state.
func (p pageLoad) full(stateBytes int) bool {
	manyChanges := p.changeBytes >= max(historyPageBytes, stateBytes)
	manyStates := p.states >= historyPageStates && p.states*stateBytes >= historyPageBytes
	return manyChanges || manyStates
}

// History yields checkpoints of all branches, newest first.
func (rt *Runtime) History(ctx context.Context, target Target, q HistoryQuery) iter.Seq2[*Snapshot, error] {
	return func(yield func(*Snapshot, error) bool) {
		h, err := rt.openHistory(ctx, target, q)
		if err != nil {
			yield(nil, err)
			return
		}
		size := historyPage
		for sent := 0; h.upTo > 0; {
			if q.Limit > 0 && q.Match == nil {
				size = min(size, q.Limit-sent)
			}
			before := *h
			var page []*Snapshot
			readErr := rt.reread(ctx, h.row, func(checkpoint.Thread) (err error) {
				*h = before
				page, err = h.nextPage(ctx, size)
				return err
			})
			for _, s := range page {
				s, err := h.forCaller(s)
				sent++
				if !yield(s, err) || err != nil || sent == q.Limit {
					return
				}
			}
			if readErr != nil {
				yield(nil, readErr)
				return
			}
			if !q.SkipValues {
				size = min(4*size, maxHistoryPage)
			}
		}
	}
}

type history struct {
	HistoryQuery
	runtime   *Runtime
	log       journal.Log
	graph     *Graph
	lane      journal.Lane
	namespace string
	row       checkpoint.Thread
	upTo      uint64
	// newer is the checkpoint after the next one to read.
	newer *journal.Checkpoint
	// readSize is how many records to ask for at first, and stateBytes the size of the last state seen.
	readSize, stateBytes int
}

func (rt *Runtime) openHistory(ctx context.Context, target Target, q HistoryQuery) (*history, error) {
	row, err := rt.Row(ctx, target.Thread)
	if err != nil {
		return nil, err
	}
	if err := rt.checkGraph(row); err != nil {
		return nil, err
	}
	h := &history{HistoryQuery: q, runtime: rt, log: rt.Log(row.ID), namespace: target.Namespace, row: row, upTo: row.Seq}
	h.readSize = firstHistoryRead
	h.stateBytes = historyPageBytes // large, until one has been seen
	at, err := rt.locate(ctx, row, target)
	if err != nil {
		return nil, err
	}
	h.graph = at.graph
	h.lane = at.lane
	if target.Checkpoint != "" {
		h.upTo = at.checkpoint.Seq()
	}
	if q.Before != "" {
		seq, err := h.seqOf(ctx, q.Before)
		if err != nil {
			return nil, err
		}
		h.upTo = min(h.upTo, max(seq, 1)-1)
	}
	if h.upTo < row.Seq {
		// Only for the results of the first checkpoint's tasks, which damage after it must not hide.
		h.newer, err = h.log.After(ctx, h.lane, h.upTo)
		if errors.Is(err, journal.ErrDamaged) {
			err = nil
		}
	}
	return h, err
}

// seqOf returns the seq of a checkpoint, which need not exist unless it is named by its id in LangGraph.
func (h *history) seqOf(ctx context.Context, checkpointID string) (uint64, error) {
	id, ok := journal.ParseID(checkpointID)
	if !ok {
		return 0, invalid("%q is not a checkpoint's id", checkpointID)
	}
	if !id.IsForeign() {
		return id.Seq(), nil
	}
	cp, err := h.log.Find(ctx, h.lane, id)
	if cp == nil {
		return 0, cmp.Or(err, fmt.Errorf("checkpoint %q: %w", checkpointID, checkpoint.ErrNotFound))
	}
	return cp.Seq(), nil
}

// nextPage returns the matches among the next checkpoints. With an error it
// still returns those that it could read before it.
func (h *history) nextPage(ctx context.Context, size int) ([]*Snapshot, error) {
	checkpoints, full, readErr := h.readCheckpoints(ctx, size)
	h.upTo = 0
	if len(checkpoints) == 0 {
		return nil, readErr
	}
	oldest := checkpoints[len(checkpoints)-1].Seq()
	if full {
		h.upTo = oldest - 1
	}
	h.readSize = len(checkpoints)
	if len(checkpoints) == size { // they are small
		h.readSize = maxHistoryPage
	}
	notes, err := h.log.Notes(ctx, oldest, checkpoints[0].Seq())
	if err != nil {
		return nil, err
	}
	var page []*Snapshot
	known := runRecords{}
	for _, cp := range checkpoints {
		s := &Snapshot{
			Graph:      h.graph,
			Namespace:  h.namespace,
			Checkpoint: cp,
			Phase:      h.row.Phase,
			Progress:   journal.Fold(notes[cp.Seq()], journal.MaxSeq),
		}
		if h.newer != nil && h.newer.Follows(cp) {
			s.Successor = h.newer
		}
		h.newer = cp
		if err := known.attach(ctx, h.log, s); err != nil {
			return nil, err
		}
		if h.Match == nil || h.Match(s) {
			page = append(page, s)
		}
	}
	if !h.SkipValues && len(page) > 0 {
		if err := h.addValues(ctx, checkpoints, page); err != nil {
			return nil, errors.Join(readErr, err)
		}
	}
	return page, readErr
}

// readCheckpoints returns the next checkpoints, up to size, and whether they fill a page.
func (h *history) readCheckpoints(ctx context.Context, size int) (checkpoints []*journal.Checkpoint, full bool, err error) {
	var taken pageLoad
	for cp, err := range h.log.Checkpoints(ctx, h.lane, h.upTo, min(size, h.readSize)) {
		if err != nil {
			return checkpoints, false, err
		}
		taken.changeBytes += cp.Cost() + state.Size(cp.Input)
		otherBranch := len(checkpoints) > 0 && checkpoints[len(checkpoints)-1].Parent != cp.ID
		if !h.SkipValues && (otherBranch || !h.buildsOnParent(cp) || len(cp.Inherit) > 0) {
			taken.states++
		}
		checkpoints = append(checkpoints, cp)
		if len(checkpoints) == size || taken.full(h.stateBytes) {
			return checkpoints, true, nil
		}
	}
	return checkpoints, false, nil
}

// buildsOnParent reports whether a checkpoint's values are its parent's with its changes applied.
func (h *history) buildsOnParent(cp *journal.Checkpoint) bool {
	current := h.graph == nil || cp.Version == h.graph.Version()
	return current && cp.Depth > 0
}

// addValues replays the steps forwards, so that each costs only what it changed.
func (h *history) addValues(ctx context.Context, checkpoints []*journal.Checkpoint, page []*Snapshot) error {
	values := map[journal.ID]state.Values{}
	from := page[len(page)-1].Checkpoint.Seq()
	to := page[0].Checkpoint.Seq()
	for _, cp := range slices.Backward(checkpoints) {
		if cp.Seq() < from || cp.Seq() > to {
			continue
		}
		parent, ok := values[cp.Parent]
		var err error
		if ok && h.buildsOnParent(cp) {
			values[cp.ID], err = h.log.Advance(ctx, parent, cp, schemaOf(h.graph))
		} else {
			var p position
			p, err = load(ctx, h.log, h.graph, h.lane, cp, 0)
			values[cp.ID] = p.values
		}
		if err != nil {
			return err
		}
	}
	for _, s := range page {
		s.Values = values[s.Checkpoint.ID]
	}
	h.stateBytes = page[len(page)-1].Values.Size()
	return nil
}

// forCaller finishes a copy of a snapshot. In strict mode that clones the values, which the page must not keep.
func (h *history) forCaller(s *Snapshot) (*Snapshot, error) {
	if h.SkipValues {
		return s, nil
	}
	finished := *s
	if err := finished.setValues(s.Values, false, h.runtime.Strict); err != nil {
		return nil, err
	}
	return &finished, nil
}
