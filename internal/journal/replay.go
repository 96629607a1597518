package journal

import (
	"context"
	"fmt"
	"iter"
	"slices"

	"github.com/heddle/heddle/internal/state"
)

// Replay costs are in bytes. A record's fixed part and a jump between branches
// are given the price of the bytes that take as long to load.
const (
	stepCost = 96
	taskCost = 24
	jumpCost = 4 << 10

	snapshotFloor = 32 << 10
)

// Cost estimates what a checkpoint adds to a replay.
func (s *Step) Cost() int {
	cost := stepCost + state.Size(s.Results)
	for i := range s.Writes {
		cost += taskCost + state.Size(s.Writes[i].Ops)
	}
	for i := range s.Next {
		if arg := s.Next[i].Arg; arg != nil {
			cost += taskCost + len(arg.JSON)
		}
	}
	if s.Source == Fork {
		cost += jumpCost
	}
	return cost
}

// NeedsSnapshot reports whether a replay has come to cost too much for the state
// it yields. A state that only grows never needs one, and for any other the
// snapshots add at most half to the bytes of the changes.
func NeedsSnapshot(cost int, values state.Values) bool {
	return cost > snapshotFloor && cost > 3*values.Size()+snapshotFloor
}

// Ancestors yields a checkpoint and then its ancestors, as far as they are stored.
func (l Log) Ancestors(ctx context.Context, lane Lane, step *Step) iter.Seq2[*Step, error] {
	return l.ancestors(ctx, lane, step, 0)
}

// ancestors reads no further ahead than a seq at which the caller may stop.
func (l Log) ancestors(ctx context.Context, lane Lane, step *Step, stopAt uint64) iter.Seq2[*Step, error] {
	return func(yield func(*Step, error) bool) {
		if !yield(step, nil) {
			return
		}
		for step.Parent != (ID{}) {
			page, skipped, before := max(step.Depth, 1), 0, step
			if step.Seq() > stopAt {
				page = int(min(uint64(page), step.Seq()-stopAt))
			}
			for r, err := range l.scan(ctx, span(kindStep, lane, 0, step.Parent.Seq()), true, page) {
				if err == nil && seqOf(r.Key) > step.Parent.Seq() { // on another branch
					skipped++
					if skipped < min(page, maxPage) {
						continue
					}
					break // a new read gets there sooner
				}
				if err == nil && seqOf(r.Key) < step.Parent.Seq() {
					return
				}
				skipped = 0
				if err == nil {
					step, err = l.borrowStep(r)
				}
				if !yield(step, err) || err != nil || step.Parent == (ID{}) {
					return
				}
			}
			if step == before {
				return
			}
		}
	}
}

// Values rebuilds a checkpoint's values, and returns what that cost.
func (l Log) Values(ctx context.Context, lane Lane, step *Step, schema *state.Schema) (state.Values, int, error) {
	return l.valuesSince(ctx, lane, step, schema, 0, schema.Empty())
}

// valuesSince is Values, given those of a checkpoint that may be an ancestor.
func (l Log) valuesSince(ctx context.Context, lane Lane, step *Step, schema *state.Schema, knownSeq uint64, known state.Values) (state.Values, int, error) {
	var chain []*Step
	reached := false
	for s, err := range l.ancestors(ctx, lane, step, knownSeq) {
		if err != nil {
			return state.Values{}, 0, err
		}
		chain = append(chain, s)
		if s.Depth == 0 {
			break
		}
		if s != step { // the caller's stays as it is
			s.prepare(schema)
		}
		reached = knownSeq != 0 && s.Parent.Seq() == knownSeq
		if reached {
			break
		}
	}
	slices.Reverse(chain)
	edit, cost := schema.Empty().Edit(), 0
	// Pruning leaves a snapshot wherever it takes a checkpoint's parent or caller.
	if oldest := chain[0]; reached {
		edit = known.Edit()
	} else if oldest.Parent != (ID{}) || oldest.Caller != nil {
		snap, err := first[snapshot](ctx, l, span(kindSnapshot, Root, oldest.Seq(), oldest.Seq()), false)
		switch {
		case err != nil:
			return state.Values{}, 0, err
		case snap != nil:
			if err := edit.Replay(snap.Ops); err != nil {
				return state.Values{}, 0, l.atStep(oldest, err)
			}
			chain, cost = chain[1:], state.Size(snap.Ops)
		case oldest.Parent != (ID{}) && oldest.Depth == 0:
			return state.Values{}, 0, l.damaged(key(kindSnapshot, Root, oldest.Seq()), "is missing")
		case oldest.Parent != (ID{}):
			return state.Values{}, 0, l.damaged(key(kindStep, lane, oldest.Parent.Seq()), "is missing")
		}
	}
	// Each call of a subgraph takes its shared fields anew, so only the last matters.
	lastCall := -1
	for i, s := range chain {
		if len(s.Inherit) > 0 {
			lastCall = i
		}
	}
	for i, s := range chain {
		inherit := i == lastCall || len(s.Inherit) > 0 && !slices.Equal(s.Inherit, chain[lastCall].Inherit)
		if err := l.replay(ctx, &edit, s, schema, inherit); err != nil {
			return state.Values{}, 0, err
		}
		cost += s.Cost()
	}
	return edit.Done(), cost, nil
}

// prepare decodes a checkpoint's values while its ancestors are still being read.
func (s *Step) prepare(schema *state.Schema) {
	for i := range s.Writes {
		schema.Prepare(s.Writes[i].Ops)
	}
	schema.Prepare(s.Results)
}

// Advance returns a checkpoint's values, given those of its parent.
func (l Log) Advance(ctx context.Context, parent state.Values, step *Step, schema *state.Schema) (state.Values, error) {
	edit := parent.Edit()
	err := l.replay(ctx, &edit, step, schema, len(step.Inherit) > 0)
	return edit.Done(), err
}

func (l Log) replay(ctx context.Context, edit *state.Editor, s *Step, schema *state.Schema, inherit bool) error {
	if inherit {
		shared, err := l.shared(ctx, s, schema)
		if err != nil {
			return err
		}
		*edit = edit.Done().Inherit(shared, s.Inherit).Edit()
	}
	for i := range s.Writes {
		if err := edit.Replay(s.Writes[i].Ops); err != nil {
			return l.atStep(s, err)
		}
	}
	return l.atStep(s, edit.Replay(s.Results))
}

func (l Log) atStep(s *Step, err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("thread %q, checkpoint %s: %w", l.Thread, s.ID, err)
}
