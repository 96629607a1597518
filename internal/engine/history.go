package engine

import (
	"context"
	"errors"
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

// History yields checkpoints of all branches, newest first.
func (rt *Runtime) History(ctx context.Context, target Target, q HistoryQuery) iter.Seq2[*Snapshot, error] {
	return func(yield func(*Snapshot, error) bool) {
		h, err := rt.openHistory(ctx, target, q)
		if err != nil {
			yield(nil, err)
			return
		}
		size := historyPage
		if q.Limit > 0 && q.Match == nil {
			size = min(size, q.Limit)
		}
		for sent := 0; h.upTo > 0; {
			before := *h
			var page []*Snapshot
			readErr := rt.reread(ctx, h.row, func(checkpoint.Thread) (err error) {
				*h = before
				page, err = h.nextPage(ctx, size)
				return err
			})
			for _, s := range page {
				if sent++; !yield(s, nil) || sent == q.Limit {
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
	newer *journal.Step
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
	at, err := rt.locate(ctx, row, target)
	if err != nil {
		return nil, err
	}
	if h.graph, h.lane = at.graph, at.lane; target.Checkpoint != "" {
		h.upTo = at.step.Seq()
	}
	if q.Before != "" {
		id, ok := journal.ParseID(q.Before)
		if !ok {
			return nil, invalid("%q is not a checkpoint's id", q.Before)
		}
		h.upTo = min(h.upTo, max(id.Seq(), 1)-1)
	}
	if h.upTo < row.Seq {
		// Only for the results of the first checkpoint's tasks, which damage after it must not hide.
		if h.newer, err = h.log.After(ctx, h.lane, h.upTo); errors.Is(err, journal.ErrDamaged) {
			err = nil
		}
	}
	return h, err
}

// nextPage returns the matches among the next checkpoints. With an error it
// still returns those that it could read before it.
func (h *history) nextPage(ctx context.Context, size int) ([]*Snapshot, error) {
	var steps []*journal.Step
	var readErr error
	for step, err := range h.log.Steps(ctx, h.lane, h.upTo, size) {
		if readErr = err; err != nil {
			break
		}
		if steps = append(steps, step); len(steps) == size {
			break
		}
	}
	if h.upTo = 0; len(steps) == 0 {
		return nil, readErr
	}
	oldest := steps[len(steps)-1].Seq()
	if len(steps) == size {
		h.upTo = oldest - 1
	}
	notes, err := h.log.Notes(ctx, oldest, steps[0].Seq())
	if err != nil {
		return nil, err
	}
	var page []*Snapshot
	known := runs{}
	for _, step := range steps {
		s := &Snapshot{Graph: h.graph, Namespace: h.namespace, Step: step, Phase: h.row.Phase, Progress: journal.Fold(notes[step.Seq()], journal.MaxSeq)}
		if h.newer != nil && h.newer.Follows(step) {
			s.Successor = h.newer
		}
		h.newer = step
		if err := known.attach(ctx, h.log, s); err != nil {
			return nil, err
		}
		if h.Match == nil || h.Match(s) {
			page = append(page, s)
		}
	}
	if !h.SkipValues && len(page) > 0 {
		if err := h.addValues(ctx, steps, page); err != nil {
			return nil, errors.Join(readErr, err)
		}
	}
	return page, readErr
}

// addValues replays the steps forwards, so that each costs only what it changed.
func (h *history) addValues(ctx context.Context, steps []*journal.Step, page []*Snapshot) error {
	values := map[journal.ID]state.Values{}
	from, to := page[len(page)-1].Step.Seq(), page[0].Step.Seq()
	for _, step := range slices.Backward(steps) {
		if step.Seq() < from || step.Seq() > to {
			continue
		}
		current := h.graph == nil || step.Version == h.graph.Version()
		parent, ok := values[step.Parent]
		var err error
		if ok && current && step.Depth > 0 {
			values[step.ID], err = h.log.Advance(ctx, parent, step, schemaOf(h.graph))
		} else {
			var p position
			p, err = load(ctx, h.log, h.graph, h.lane, step, 0)
			values[step.ID] = p.values
		}
		if err != nil {
			return err
		}
	}
	for _, s := range page {
		if err := s.setValues(values[s.Step.ID], false, h.runtime.Strict); err != nil {
			return err
		}
	}
	return nil
}
