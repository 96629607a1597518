package journal

import (
	"context"
	"fmt"
	"iter"
	"slices"

	"github.com/heddle/heddle/internal/state"
)

// The cost of a replay is counted in bytes of writes. Work that is not bytes, such as reading
// a record or jumping to another branch, counts as the bytes that would take as long to load.
const (
	checkpointCost = 96
	taskCost       = 24
	jumpCost       = 4 << 10

	snapshotFloor = 32 << 10
)

// Cost estimates what a checkpoint adds to a replay.
func (s *Checkpoint) Cost() int {
	cost := checkpointCost + state.Size(s.Results)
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
func (l Log) Ancestors(ctx context.Context, lane Lane, cp *Checkpoint) iter.Seq2[*Checkpoint, error] {
	return l.ancestors(ctx, lane, cp, 0)
}

// ancestors is Ancestors for a caller that may stop at a seq. It reads no further ahead than that.
func (l Log) ancestors(ctx context.Context, lane Lane, cp *Checkpoint, stopAt uint64) iter.Seq2[*Checkpoint, error] {
	return func(yield func(*Checkpoint, error) bool) {
		if !yield(cp, nil) {
			return
		}
		// Each round reads down the lane from the parent of the last checkpoint that was yielded.
		for cp.Parent != (ID{}) {
			page := max(cp.Depth, 1)
			if cp.Seq() > stopAt {
				page = int(min(uint64(page), cp.Seq()-stopAt))
			}
			roundStart := cp
			skipped := 0
			for r, err := range l.scan(ctx, span(kindCheckpoint, lane, 0, cp.Parent.Seq()), true, page) {
				if err != nil {
					yield(cp, err)
					return
				}
				if seqOf(r.Key) > cp.Parent.Seq() {
					// It is on another branch. After a page of those, a new round reaches the parent sooner.
					skipped++
					if skipped >= min(page, maxPage) {
						break
					}
					continue
				}
				if seqOf(r.Key) < cp.Parent.Seq() {
					return // the parent is not stored
				}
				skipped = 0
				cp, err = l.borrowCheckpoint(r)
				if !yield(cp, err) || err != nil || cp.Parent == (ID{}) {
					return
				}
			}
			if cp == roundStart {
				return // nothing older is stored
			}
		}
	}
}

// Values rebuilds a checkpoint's values, and returns what that cost.
func (l Log) Values(ctx context.Context, lane Lane, cp *Checkpoint, schema *state.Schema) (state.Values, int, error) {
	return l.valuesSince(ctx, lane, cp, schema, 0, schema.Empty())
}

// valuesSince is Values for a caller that has the values of an earlier checkpoint, at knownSeq.
// If that is an ancestor, only the checkpoints since then are replayed.
func (l Log) valuesSince(ctx context.Context, lane Lane, cp *Checkpoint, schema *state.Schema, knownSeq uint64, known state.Values) (state.Values, int, error) {
	chain, followsKnown, err := l.chainTo(ctx, lane, cp, schema, knownSeq)
	if err != nil {
		return state.Values{}, 0, err
	}
	edit := schema.Empty().Edit()
	cost := 0
	if followsKnown {
		edit = known.Edit()
	} else {
		snap, err := l.snapshotAt(ctx, lane, chain[0])
		if err != nil {
			return state.Values{}, 0, err
		}
		if snap != nil {
			if err := edit.Replay(snap.Ops); err != nil {
				return state.Values{}, 0, l.atCheckpoint(chain[0], err)
			}
			chain = chain[1:] // the snapshot includes its checkpoint's writes
			cost = state.Size(snap.Ops)
		}
	}
	// Each call of a subgraph takes the shared fields from its caller anew. So an earlier
	// call's need not be read, unless it shared other fields than the last call does.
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

// chainTo returns the checkpoints to replay for a checkpoint's values, oldest first. It goes back
// to one of depth 0, or to the child of the one at knownSeq, which it reports, or as far as is stored.
func (l Log) chainTo(ctx context.Context, lane Lane, cp *Checkpoint, schema *state.Schema, knownSeq uint64) (chain []*Checkpoint, followsKnown bool, _ error) {
	for s, err := range l.ancestors(ctx, lane, cp, knownSeq) {
		if err != nil {
			return nil, false, err
		}
		chain = append(chain, s)
		if s.Depth == 0 {
			break
		}
		if s != cp { // prepare changes a checkpoint, and that one is the caller's
			s.prepare(schema)
		}
		followsKnown = knownSeq != 0 && s.Parent.Seq() == knownSeq
		if followsKnown {
			break
		}
	}
	slices.Reverse(chain)
	return chain, followsKnown, nil
}

// snapshotAt returns the snapshot of a chain's oldest checkpoint, or nil if that is the first of its lane and has none.
func (l Log) snapshotAt(ctx context.Context, lane Lane, oldest *Checkpoint) (*snapshot, error) {
	hasParent := oldest.Parent != (ID{})
	// The first checkpoint of a subgraph has a snapshot if its caller was pruned.
	if !hasParent && oldest.Caller == nil {
		return nil, nil
	}
	snap, err := first[snapshot](ctx, l, span(kindSnapshot, Root, oldest.Seq(), oldest.Seq()), false)
	if err != nil || snap != nil || !hasParent {
		return snap, err
	}
	if oldest.Depth == 0 {
		return nil, l.damaged(key(kindSnapshot, Root, oldest.Seq()), "is missing")
	}
	return nil, l.damaged(key(kindCheckpoint, lane, oldest.Parent.Seq()), "is missing")
}

// prepare decodes a checkpoint's values while its ancestors are still being read.
func (s *Checkpoint) prepare(schema *state.Schema) {
	for i := range s.Writes {
		schema.Prepare(s.Writes[i].Ops)
	}
	schema.Prepare(s.Results)
}

// Advance returns a checkpoint's values, given those of its parent.
func (l Log) Advance(ctx context.Context, parent state.Values, cp *Checkpoint, schema *state.Schema) (state.Values, error) {
	edit := parent.Edit()
	err := l.replay(ctx, &edit, cp, schema, len(cp.Inherit) > 0)
	return edit.Done(), err
}

func (l Log) replay(ctx context.Context, edit *state.Editor, s *Checkpoint, schema *state.Schema, inherit bool) error {
	if inherit {
		shared, err := l.shared(ctx, s, schema)
		if err != nil {
			return err
		}
		*edit = edit.Done().Inherit(shared, s.Inherit).Edit()
	}
	for i := range s.Writes {
		if err := edit.Replay(s.Writes[i].Ops); err != nil {
			return l.atCheckpoint(s, err)
		}
	}
	return l.atCheckpoint(s, edit.Replay(s.Results))
}

func (l Log) atCheckpoint(s *Checkpoint, err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("thread %q, checkpoint %s: %w", l.Thread, s.ID, err)
}
