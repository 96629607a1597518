package api

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"net/http"
	"slices"
	"strings"
	"time"

	"github.com/heddle/heddle"
	"github.com/heddle/heddle/internal/engine"
	"github.com/heddle/heddle/server/internal/access"
	"github.com/heddle/heddle/server/internal/catalog"
	"github.com/heddle/heddle/server/internal/wire"
)

type threadPatch struct {
	Metadata wire.Object `json:"metadata,omitempty"`
	// TTL is minutes, or {ttl: minutes, strategy}.
	TTL wire.JSON `json:"ttl,omitempty"`
}

// check returns the TTL that the patch sets, or nil.
func (p *threadPatch) check() (*heddle.TTL, error) {
	if err := catalog.CheckMetadata(p.Metadata); err != nil || wire.IsNull(p.TTL) {
		return nil, err
	}
	var in struct {
		Minutes  float64 `json:"ttl"`
		Strategy string  `json:"strategy"`
	}
	if json.Unmarshal(p.TTL, &in.Minutes) != nil && json.Unmarshal(p.TTL, &in) != nil {
		return nil, wire.Invalid(`ttl must be {"ttl": minutes, "strategy": "delete" or "keep_latest"}`)
	}
	after, err := minutes(in.Minutes)
	err = cmp.Or(err, wire.OneOf("ttl.strategy", in.Strategy, "delete", "keep_latest"))
	return &heddle.TTL{After: after, Strategy: heddle.TTLStrategy(in.Strategy)}, err
}

func minutes(n float64) (time.Duration, error) {
	const most = 100 * 365 * 24 * 60
	if n < 0 || n > most {
		return 0, wire.Invalid("ttl must be from 0 to %d minutes", most)
	}
	return time.Duration(n * float64(time.Minute)), nil
}

type newThread struct {
	threadPatch
	ID         string      `json:"thread_id,omitempty"`
	IfExists   string      `json:"if_exists,omitempty"`
	Supersteps []superstep `json:"supersteps,omitempty"`
}

type superstep struct {
	Updates []struct {
		Values  wire.JSON     `json:"values,omitempty"`
		Command *wire.Command `json:"command,omitempty"`
		As      string        `json:"as_node"`
	} `json:"updates"`
}

func (c *call) createThread(in *newThread) (any, error) {
	ttl, err := in.check()
	err = cmp.Or(err, wire.OneOf("if_exists", in.IfExists, "raise", "do_nothing"))
	if err != nil {
		return nil, err
	}
	if ttl != nil || len(in.Supersteps) > 0 {
		if err := c.pass.Allow(access.ChangeThreads); err != nil {
			return nil, err
		}
	}
	id := cmp.Or(in.ID, wire.NewID())
	ctx := context.WithoutCancel(c.ctx)
	t, err := c.CreateThread(ctx, c.owner, id, c.pass.Stamp(in.Metadata))
	switch {
	// An imported thread may have an id that no new one could.
	case in.IfExists == "do_nothing" && (wire.Is(err, http.StatusConflict) || !wire.IsUUID(id)):
		if view, unseen := c.viewByID(id); !wire.Is(unseen, http.StatusNotFound) {
			return view, unseen
		}
		return nil, err
	case err != nil:
		return nil, err
	case ttl == nil && len(in.Supersteps) == 0 && len(c.list("include")) == 0:
		return summary(t, string(heddle.StatusIdle)), nil
	}
	if ttl != nil {
		err = c.Storage.Thread(id).SetTTL(ctx, *ttl)
	}
	if err == nil && len(in.Supersteps) > 0 {
		err = c.seed(ctx, id, in)
	}
	if err != nil {
		return nil, errors.Join(err, c.DeleteThread(ctx, id))
	}
	return c.viewByID(id)
}

// seed applies a new thread's supersteps.
func (c *call) seed(ctx context.Context, id string, in *newThread) error {
	name := in.Metadata.Text("graph_id")
	if name == "" || len(in.Supersteps) > maxPage {
		return wire.Invalid("supersteps need metadata.graph_id, and the limit on them is %d", maxPage)
	}
	g, err := c.Graph(name)
	if err != nil {
		return err
	}
	for _, step := range in.Supersteps {
		var edits []heddle.Edit[wire.JSON]
		for _, update := range step.Updates {
			if cmd := update.Command; cmd != nil {
				update.Values = cmd.Update
				if !wire.IsNull(cmd.Goto) || !wire.IsNull(cmd.Resume) {
					return wire.Invalid("a superstep's command may only update; choose what follows with as_node")
				}
			}
			edit, err := c.edit(g, "", update.As, update.Values)
			if err != nil {
				return err
			}
			edits = append(edits, edit)
		}
		if _, err := g.Thread(id).UpdateAs(ctx, edits, c.by()...); err != nil {
			return err
		}
	}
	return nil
}

// viewByID returns one of the caller's threads.
func (c *call) viewByID(id string) (*wire.Thread, error) {
	t, err := c.Thread(c.ctx, c.pass.Scope(), id)
	if err != nil {
		return nil, err
	}
	status, err := c.DB.Status(c.ctx, id)
	if err != nil {
		return nil, err
	}
	view := summary(t, status)
	if err := c.addState(view, t); err != nil {
		return nil, err
	}
	if slices.Contains(c.list("include"), "ttl") {
		err = c.addTTL(view, t)
	}
	return view, err
}

func summary(t *catalog.Thread, status string) *wire.Thread {
	return &wire.Thread{
		ID:           t.ID,
		Created:      t.Row.Created.UTC(),
		Updated:      t.Row.Updated.UTC(),
		StateUpdated: t.Row.Created.UTC(),
		Metadata:     t.Metadata,
		Status:       status,
		Pause:        engine.PauseOf(t.Row),
		Interrupts:   map[string][]wire.Question{},
	}
}

// addState fills in a thread's values, unless it has none or its graph is not served.
func (c *call) addState(view *wire.Thread, t *catalog.Thread) error {
	if c.Graphs[t.Graph] == nil {
		return nil
	}
	g, s, err := c.State(c.ctx, t, wire.Checkpoint{})
	if err != nil || s.ID == "" {
		return err
	}
	view.Values = g.Values(s.Values)
	view.StateUpdated = s.Created.UTC()
	if view.Status == string(heddle.StatusError) {
		view.Error = wire.FailureAt(s)
	}
	for _, task := range s.Tasks {
		if len(task.Interrupts) > 0 {
			view.Interrupts[task.ID] = wire.Questions(task.Interrupts)
			c.addRefusals(view.Interrupts[task.ID], s)
		}
	}
	return nil
}

func (c *call) addTTL(view *wire.Thread, t *catalog.Thread) error {
	ttl, err := c.Storage.Thread(t.ID).TTL(c.ctx)
	ttl = cmp.Or(ttl, c.cfg.ThreadTTL)
	if ttl.After > 0 {
		from := t.Row.Updated
		if due := time.Now().Add(t.Row.DueIn); t.Row.DueIn != 0 && due.After(from) {
			from = due
		}
		view.TTL = &wire.TTL{
			Strategy: string(cmp.Or(ttl.Strategy, heddle.TTLDelete)),
			Minutes:  ttl.After.Minutes(),
			Expires:  new(from.Add(ttl.After).UTC()),
		}
	}
	return err
}

func (c *call) getThread() (any, error) { return c.viewByID(c.r.PathValue("thread_id")) }

func (c *call) patchThread(in *threadPatch) (any, error) {
	ttl, err := in.check()
	if err != nil {
		return nil, err
	}
	t, err := c.thread()
	if err != nil {
		return nil, err
	}
	if len(in.Metadata) > 0 { // a change must not take the thread out of its caller's scope
		in.Metadata = wire.Merge(in.Metadata, c.pass.Scope().Metadata)
	}
	err = catalog.CheckMetadata(wire.Merge(t.Metadata, in.Metadata))
	if err == nil && len(in.Metadata) > 0 {
		err = c.Storage.Thread(t.ID).SetMetadata(c.ctx, in.Metadata.Any())
	}
	if err == nil && ttl != nil {
		err = c.Storage.Thread(t.ID).SetTTL(c.ctx, *ttl)
	}
	if err != nil || strings.Contains(c.r.Header.Get("Prefer"), "return=minimal") {
		return nil, err
	}
	return c.viewByID(t.ID)
}

func (c *call) deleteThread() (any, error) {
	t, err := c.thread()
	if err != nil {
		return nil, err
	}
	return nil, c.DeleteThread(c.ctx, t.ID)
}

func (c *call) copyThread() (any, error) {
	t, err := c.thread()
	if err != nil {
		return nil, err
	}
	id := wire.NewID()
	if err := c.Storage.Thread(t.ID).Copy(c.ctx, id); err != nil {
		return nil, err
	}
	if t.Row.Phase == engine.PhaseSleeping { // the original goes on alone, whoever started its run
		if err := c.Storage.Thread(id).Cancel(c.ctx); err != nil {
			return nil, err
		}
	}
	return c.viewByID(id)
}

type pruneRequest struct {
	IDs      []string `json:"thread_ids"`
	Strategy string   `json:"strategy,omitempty"`
}

type pruned struct {
	Count int `json:"pruned_count"`
}

func (c *call) pruneThreads(in *pruneRequest) (any, error) {
	if err := cmp.Or(checkIDs(in.IDs), wire.OneOf("strategy", in.Strategy, "delete", "keep_latest")); err != nil {
		return nil, err
	}
	var out pruned
	for _, id := range in.IDs {
		_, err := c.Thread(c.ctx, c.pass.Scope(), id)
		var result heddle.PruneResult
		switch {
		case wire.Is(err, http.StatusNotFound):
			continue
		case err != nil:
		case in.Strategy == "keep_latest":
			result, err = c.cfg.Pruner.Prune(c.ctx, heddle.PruneOptions{Threads: heddle.ThreadQuery{IDs: []string{id}}, KeepLast: 1})
		default:
			err = c.DeleteThread(c.ctx, id)
		}
		if err != nil {
			return nil, err
		}
		out.Count += 1 - result.Busy
	}
	return out, nil
}

func checkIDs(ids []string) error {
	if len(ids) > maxPage {
		return wire.Invalid("there are %d ids, and the limit on page size is %d", len(ids), maxPage)
	}
	return checkText(ids...)
}
