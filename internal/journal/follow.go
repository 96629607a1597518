package journal

import (
	"context"
	"errors"

	"github.com/heddle/heddle/internal/state"
)

// ErrExpired means that the checkpoint of an event has been pruned or rolled back.
var ErrExpired = errors.New("the event's checkpoint is no longer stored")

const (
	// readAhead is how many checkpoints a Follower reads at once, and readAheadBytes how much of them it keeps.
	readAhead      = 32
	readAheadBytes = 1 << 20
	// mostFollowed bounds the lanes that it remembers.
	mostFollowed = 256
)

// Follower looks up what one run's events refer to, in their order. It needs no
// graph, and applies each step to the values that it already has.
type Follower struct {
	log   Log
	lanes map[Lane]*followedLane
}

type followedLane struct {
	// ahead holds the checkpoints of the last read.
	ahead map[ID]*Checkpoint
	// values are those of the checkpoint with this seq.
	seq    uint64
	values state.Values
}

// Follow returns a Follower of the log.
func (l Log) Follow() *Follower {
	l.Callers = new(Callers)
	return &Follower{log: l, lanes: map[Lane]*followedLane{}}
}

func (f *Follower) lane(id Lane) *followedLane {
	if lane := f.lanes[id]; lane != nil {
		return lane
	}
	if len(f.lanes) == mostFollowed {
		clear(f.lanes)
	}
	lane := &followedLane{values: state.Raw.Empty()}
	f.lanes[id] = lane
	return lane
}

// Checkpoint returns an event's checkpoint, or ErrExpired.
func (f *Follower) Checkpoint(ctx context.Context, e *Event) (*Checkpoint, error) {
	if e.Loaded != nil {
		return e.Loaded.Checkpoint, nil
	}
	lane := f.lane(e.Lane)
	if cp := lane.ahead[e.Checkpoint]; cp != nil {
		return cp, nil
	}
	lane.ahead = map[ID]*Checkpoint{}
	size := 0
	for r, err := range f.log.scan(ctx, span(kindCheckpoint, e.Lane, e.Checkpoint.Seq(), MaxSeq), false, readAhead) {
		if err != nil {
			return nil, err
		}
		cp := new(Checkpoint)
		if err := f.log.decode(r, cp); err != nil {
			if len(lane.ahead) > 0 {
				break // it fails the event that needs it
			}
			return nil, err
		}
		lane.ahead[cp.ID] = cp
		size += cp.Cost()
		if len(lane.ahead) == readAhead || size >= readAheadBytes {
			break
		}
	}
	if cp := lane.ahead[e.Checkpoint]; cp != nil {
		return cp, nil
	}
	return nil, ErrExpired
}

// Values returns the values at an event's checkpoint with its pending writes, or ErrExpired.
func (f *Follower) Values(ctx context.Context, e *Event) (state.Values, error) {
	values, err := f.committedValues(ctx, e)
	if err != nil {
		return values, err
	}
	edit := values.Edit()
	err = edit.Replay(e.Pending)
	return edit.Done(), err
}

func (f *Follower) committedValues(ctx context.Context, e *Event) (state.Values, error) {
	if e.Loaded != nil {
		return e.Loaded.Values, nil
	}
	if e.Checkpoint == (ID{}) {
		return state.Raw.Empty(), nil
	}
	cp, err := f.Checkpoint(ctx, e)
	if err != nil {
		return state.Values{}, err
	}
	lane := f.lane(e.Lane)
	if lane.seq == cp.Seq() {
		return lane.values, nil
	}
	values, _, err := f.log.valuesSince(ctx, e.Lane, cp, state.Raw, lane.seq, lane.values)
	if errors.Is(err, ErrDamaged) {
		// What it builds on may have been pruned since the checkpoint was read.
		lane.ahead = nil
		cp, err = f.Checkpoint(ctx, e)
		if err == nil {
			values, _, err = f.log.Values(ctx, e.Lane, cp, state.Raw)
		}
	}
	if err != nil {
		return state.Values{}, err
	}
	lane.seq = cp.Seq()
	lane.values = values
	return values, nil
}
