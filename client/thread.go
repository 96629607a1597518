package client

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"iter"
	"maps"
	"math"

	"github.com/heddle/heddle"
	"github.com/heddle/heddle/internal/apiclient"
	"github.com/heddle/heddle/internal/engine"
	"github.com/heddle/heddle/internal/state"
)

// Thread is a handle on one thread of a server. It holds nothing, and is safe for
// concurrent use. Its methods are those of [heddle.Thread], except as they say.
//
// A function that writes the state is given the server's values, which costs a request.
type Thread[S any] struct {
	_ [0]func() // not comparable, so that it can gain any field

	graph          *Graph[S]
	id, checkpoint string
}

// ID returns the thread's id.
func (t *Thread[S]) ID() string { return t.id }

// At returns the thread as of a checkpoint, from which a run or an update starts a branch.
func (t *Thread[S]) At(checkpointID string) *Thread[S] {
	return &Thread[S]{graph: t.graph, id: t.id, checkpoint: checkpointID}
}

// Create makes the thread ahead of its first run. It leaves alone one that is there already.
func (t *Thread[S]) Create(ctx context.Context, metadata map[string]any) error {
	if t.id == "" { // a server would choose one
		return invalid("the thread's id is empty; give it a UUID")
	}
	stamped := map[string]any{t.graph.threadKey(): t.graph.assistant}
	maps.Copy(stamped, metadata)
	return t.graph.conn.CreateThread(ctx, t.id, stamped)
}

// Info returns the thread's status, metadata and times.
func (t *Thread[S]) Info(ctx context.Context) (heddle.ThreadInfo, error) {
	found, err := t.graph.conn.Thread(ctx, t.id)
	return infoOf(found), err
}

// Delete removes the thread, if it is there.
func (t *Thread[S]) Delete(ctx context.Context) error { return t.graph.conn.DeleteThread(ctx, t.id) }

// State returns the thread's values, tasks and questions. It has no Status; see [Thread.Info].
func (t *Thread[S]) State(ctx context.Context) (heddle.Snapshot[S], error) {
	found, err := t.graph.conn.State(ctx, t.id, t.checkpoint)
	if err != nil {
		return heddle.Snapshot[S]{}, err
	}
	return t.graph.codec.snapshotOf(found)
}

// History yields the checkpoints of all branches that q selects, newest first.
// A server cannot select by Writer, nor start at the checkpoint of [Thread.At].
func (t *Thread[S]) History(ctx context.Context, q heddle.HistoryQuery) iter.Seq2[heddle.Snapshot[S], error] {
	const pageSize = 20 // each has a whole state
	return func(yield func(heddle.Snapshot[S], error) bool) {
		filter, err := t.historyFilter(q)
		if err != nil {
			yield(heddle.Snapshot[S]{}, err)
			return
		}
		before := q.Before
		left := q.Limit
		if left == 0 {
			left = math.MaxInt
		}
		for left > 0 {
			size := min(pageSize, left)
			page, err := t.graph.conn.History(ctx, t.id, apiclient.HistoryQuery{Before: before, Limit: size, Metadata: filter})
			if err != nil {
				yield(heddle.Snapshot[S]{}, err)
				return
			}
			for _, found := range page {
				s, err := t.graph.codec.snapshotOf(found)
				if q.WithoutValues {
					s.Values = *new(S)
				}
				if !yield(s, err) || err != nil {
					return
				}
				before = s.ID
			}
			if len(page) < size {
				return
			}
			left -= size
		}
	}
}

// historyFilter returns the metadata by which a server selects what q does.
func (t *Thread[S]) historyFilter(q heddle.HistoryQuery) (map[string]any, error) {
	switch {
	case q.Limit < 0:
		return nil, invalid("HistoryQuery.Limit is %d; use zero for all checkpoints", q.Limit)
	case q.Writer != "":
		return nil, invalid("a server cannot select checkpoints by their writer; leave out HistoryQuery.Writer")
	case t.checkpoint != "":
		return nil, invalid("a server cannot start a history at a checkpoint; use HistoryQuery.Before in place of At")
	}
	filter := map[string]any{}
	maps.Copy(filter, q.Metadata)
	if q.Source != "" {
		filter["source"] = q.Source
	}
	if q.Run != "" {
		filter["run_id"] = q.Run
	}
	if q.Step != nil {
		filter["step"] = *q.Step
	}
	return filter, nil
}

// Update saves a checkpoint as if the node that ran last had made these writes. It has the limits of [Thread.UpdateAs].
func (t *Thread[S]) Update(ctx context.Context, write func(*S), opts ...heddle.RunOption) (heddle.Result[S], error) {
	return t.UpdateAs(ctx, []heddle.Edit[S]{{Write: write}}, opts...)
}

// UpdateAs saves a checkpoint as if a node had made an edit. A server takes one edit and no options,
// and the Result has no Run. It is not repeated after a broken connection, so its error then
// leaves open whether it was saved.
func (t *Thread[S]) UpdateAs(ctx context.Context, edits []heddle.Edit[S], opts ...heddle.RunOption) (heddle.Result[S], error) {
	if len(edits) != 1 || len(opts) > 0 {
		return heddle.Result[S]{}, invalid("a server's update takes one edit and no options")
	}
	values, err := t.updateOf(ctx, edits[0].Write)
	if err != nil {
		return heddle.Result[S]{}, err
	}
	err = t.graph.conn.Update(ctx, t.id, apiclient.StateUpdate{Values: values, As: edits[0].As, Checkpoint: t.at()})
	if err != nil {
		return heddle.Result[S]{}, err
	}
	result, err := t.result(ctx, "", nil)
	if err != nil {
		return result, fmt.Errorf("the update was saved, but the thread could not be read: %w", err)
	}
	return result, nil
}

// Signal sends a value for [heddle.Receive], on Heddle's server. Its only option is
// [heddle.RequestKey]: the thread drops any later signal with the same name and key.
func (t *Thread[S]) Signal(ctx context.Context, name string, value any, opts ...heddle.RunOption) error {
	o, err := engine.ApplyRunOptions(opts)
	if err != nil {
		return err
	}
	key, err := o.SignalKey()
	if err != nil {
		return err
	}
	data, err := state.Marshal(value)
	if err != nil {
		return invalid("the signal is not JSON: %w", err)
	}
	// A key of its own makes the request safe to repeat.
	return t.graph.conn.Signal(ctx, t.id, name, cmp.Or(key, rand.Text()), data)
}

// Cancel stops the thread's unfinished runs, and returns once they have stopped.
func (t *Thread[S]) Cancel(ctx context.Context) error {
	// The newest goes first, so that none starts in the place of another.
	for run, err := range t.graph.conn.Runs(ctx, t.id) {
		if err == nil && !run.Ended() {
			err = t.graph.conn.Cancel(ctx, t.id, run.ID)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (t *Thread[S]) at() *apiclient.Checkpoint {
	if t.checkpoint == "" {
		return nil
	}
	return &apiclient.Checkpoint{ID: t.checkpoint}
}

// updateOf returns the JSON of what a function, which may be nil, writes over the thread's values.
func (t *Thread[S]) updateOf(ctx context.Context, write func(*S)) (heddle.JSON, error) {
	if write == nil {
		return heddle.JSON("{}"), nil
	}
	codec := t.graph.codec
	if codec.schema == nil {
		return codec.update(nil, write)
	}
	now, err := t.graph.conn.State(ctx, t.id, t.checkpoint)
	isNew := errors.Is(err, heddle.ErrNotFound) && t.checkpoint == ""
	if err != nil && !isNew {
		return nil, err
	}
	return codec.update(now.Values, write)
}
