package api

import (
	"cmp"
	"context"
	"errors"
	"net/http"
	"time"

	"github.com/tidwall/gjson"

	"github.com/heddle/heddle"
	"github.com/heddle/heddle/internal/journal"
	"github.com/heddle/heddle/internal/listing"
	"github.com/heddle/heddle/internal/rawjson"
	"github.com/heddle/heddle/server/internal/catalog"
	"github.com/heddle/heddle/server/internal/tables"
	"github.com/heddle/heddle/server/internal/wire"
)

type stateRequest struct {
	Checkpoint wire.Checkpoint `json:"checkpoint,omitzero"`
	Subgraphs  bool            `json:"subgraphs,omitempty"`
}

func (c *call) getState() (any, error) {
	return c.stateAt(&stateRequest{wire.Checkpoint{ID: c.r.PathValue("checkpoint_id")}, c.flag("subgraphs")})
}

func (c *call) stateAt(in *stateRequest) (any, error) {
	t, err := c.thread()
	if err != nil {
		return nil, err
	}
	return c.state(t, in.Checkpoint, in.Subgraphs || c.flag("subgraphs"))
}

func (c *call) state(t *catalog.Thread, at wire.Checkpoint, subgraphs bool) (*wire.State, error) {
	g, s, err := c.State(c.ctx, t, at)
	if err != nil {
		return nil, err
	}
	state := g.State(t.ID, s)
	c.addRefusals(state.Interrupts, s)
	for i, task := range state.Tasks {
		c.addRefusals(task.Interrupts, s)
		if !subgraphs || task.Checkpoint == nil {
			continue
		}
		switch inner, err := c.state(t, *task.Checkpoint, true); {
		case err == nil:
			state.Tasks[i].State = inner
		case !errors.Is(err, heddle.ErrNotFound): // or else it has yet to start
			return nil, err
		}
	}
	return state, nil
}

type historyRequest struct {
	Limit      int             `json:"limit,omitempty"`
	Metadata   wire.Object     `json:"metadata,omitempty"`
	Checkpoint wire.Checkpoint `json:"checkpoint,omitzero"`
	// Before is an id, a checkpoint, or a config that holds one.
	Before wire.JSON `json:"before,omitempty"`
}

func (c *call) getHistory() (any, error) {
	limit, err := c.number("limit")
	if err != nil {
		return nil, err
	}
	return c.history(&historyRequest{Limit: limit, Before: wire.Quote(c.query("before"))})
}

func (c *call) history(in *historyRequest) (any, error) {
	t, err := c.thread()
	if err != nil {
		return nil, err
	}
	return listing.Array(func(add listing.Add) error {
		return c.eachCheckpoint(t, in, heddle.HistoryQuery{}, func(g *wire.Graph, s *heddle.Snapshot[wire.JSON]) error {
			return add(g.State(t.ID, s))
		})
	}), nil
}

func (c *call) eachCheckpoint(t *catalog.Thread, in *historyRequest, q heddle.HistoryQuery, each func(*wire.Graph, *heddle.Snapshot[wire.JSON]) error) error {
	page, err := paging{Limit: in.Limit}.page(nil)
	if err != nil {
		return err
	}
	g, err := c.GraphOf(t)
	if g == nil {
		return err
	}
	before := gjson.ParseBytes(in.Before)
	q.Before = cmp.Or(before.Str, before.Get("checkpoint_id").Str, before.Get("configurable.checkpoint_id").Str)
	q.Limit = page.Limit
	// The protocol keeps these three fields of a checkpoint among its metadata.
	q.Metadata = map[string]any{}
	for key, raw := range in.Metadata {
		switch value := gjson.ParseBytes(raw); {
		case key == "source" && value.Str != "":
			q.Source = heddle.Source(value.Str)
		case key == "run_id" && value.Str != "":
			q.Run = value.Str
		case key == "step" && value.Type == gjson.Number && value.Num == float64(value.Int()):
			q.Step = new(int(value.Int()))
		default:
			q.Metadata[key] = raw
		}
	}
	for s, err := range catalog.Handle(g, t.ID, in.Checkpoint).History(c.ctx, q) {
		if err == nil {
			err = each(g, &s)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

type stateUpdate struct {
	Values       wire.JSON       `json:"values,omitempty"`
	As           string          `json:"as_node,omitempty"`
	Checkpoint   wire.Checkpoint `json:"checkpoint,omitzero"`
	CheckpointID string          `json:"checkpoint_id,omitempty"`
}

type updated struct {
	Checkpoint wire.Checkpoint `json:"checkpoint"`
	// Configurable repeats it where the JS SDK's types look for it.
	Configurable wire.Checkpoint `json:"configurable"`
	CheckpointID string          `json:"checkpoint_id"`
}

func (c *call) edit(g *wire.Graph, namespace, as string, values wire.JSON) (heddle.Edit[wire.JSON], error) {
	if as == "__input__" {
		as = heddle.Start
	}
	kept, err := c.Writes(g, namespace, "values", values)
	return heddle.Edit[wire.JSON]{As: as, Write: heddle.FromJSON(kept)}, err
}

func (c *call) updateState(in *stateUpdate) (any, error) {
	t, err := c.thread()
	if err != nil {
		return nil, err
	}
	g, err := c.GraphOf(t)
	if g == nil {
		return nil, cmp.Or(err, wire.Invalid("thread %q has no graph yet; run one on it, or set its metadata.graph_id", t.ID))
	}
	if next, err := c.DB.NextInTurn(c.ctx, t.ID); err != nil || next != nil && (next.Status == wire.Running || time.Until(next.Due) <= 0) {
		return nil, cmp.Or(err, wire.Refuse(http.StatusConflict, "thread %q is busy with a run; wait for it, or cancel it", t.ID))
	}
	at := wire.Checkpoint{Thread: t.ID, Namespace: in.Checkpoint.Namespace, ID: cmp.Or(in.Checkpoint.ID, in.CheckpointID)}
	edit, err := c.edit(g, at.Namespace, in.As, in.Values)
	if err != nil {
		return nil, err
	}
	result, err := catalog.Handle(g, t.ID, at).UpdateAs(c.ctx, []heddle.Edit[wire.JSON]{edit}, c.by()...)
	if err != nil {
		return nil, err
	}
	at.ID = result.Checkpoint
	if at.Namespace != "" {
		inner, err := g.Thread(t.ID).In(at.Namespace).State(c.ctx)
		if err != nil {
			return nil, err
		}
		at.ID = inner.ID
	}
	// The update has happened, so the client must not be told to repeat it.
	if err := c.announce(t, g, result.Checkpoint, at); err != nil {
		c.Logger.Warn("heddle: an update was left out of its thread's stream", "thread", t.ID, "err", err)
	}
	return updated{at, at, at.ID}, nil
}

// announce tells the thread's stream of an update at a checkpoint, which has left the thread at head.
func (c *call) announce(t *catalog.Thread, g *wire.Graph, head string, at wire.Checkpoint) (err error) {
	e := journal.Event{Kind: journal.Updated, Fields: g.Runtime.Graph.Shown(""), First: true}
	e.Checkpoint, _ = journal.ParseID(head) // the engine has just made it
	e.Data, err = rawjson.Marshal(at)
	if err != nil {
		return err
	}
	return c.DB.OnThread(c.ctx, t.ID, func(ctx context.Context, tx *tables.Tx) error {
		batch, err := tx.AddEvent(ctx, t.ID, wire.NewID(), t.Owner, e)
		tx.Then(func() { c.Log.Publish(t.ID, batch) })
		return err
	})
}
