package api

import (
	"cmp"
	"context"
	"encoding/json"
	"net/http"
	"time"

	"github.com/heddle/heddle/internal/listing"
	"github.com/heddle/heddle/internal/rawjson"
	"github.com/heddle/heddle/server/internal/access"
	"github.com/heddle/heddle/server/internal/runs"
	"github.com/heddle/heddle/server/internal/tables"
	"github.com/heddle/heddle/server/internal/wire"
)

type cronRequest struct {
	wire.RunRequest
	Schedule       string     `json:"schedule"`
	Timezone       string     `json:"timezone,omitempty"`
	End            *time.Time `json:"end_time,omitempty"`
	Enabled        *bool      `json:"enabled,omitempty"`
	OnRunCompleted string     `json:"on_run_completed,omitempty"`
}

// apply sets a cron from a request, if it could fire as asked.
func (c *call) apply(cron *tables.Cron, in *cronRequest) error {
	if filter := c.pass.Filter(); filter != nil {
		in.Metadata = wire.Merge(in.Metadata, filter)
	}
	cron.Schedule = in.Schedule
	cron.Timezone = cmp.Or(in.Timezone, "UTC")
	cron.End = in.End
	cron.Enabled = in.Enabled == nil || *in.Enabled
	cron.OnRunCompleted = cmp.Or(in.OnRunCompleted, "delete")
	cron.Payload = in.RunRequest
	cron.Metadata = in.Metadata
	cron.Updated = tables.Now()
	cron.Subject = c.pass.Subject
	err := cmp.Or(wire.OneOf("on_run_completed", in.OnRunCompleted, "delete", "keep"), runs.Schedule(&cron.Cron, time.Now()),
		wire.RefuseSecrets("a cron", in.Config.Configurable, in.Context, in.Metadata))
	if err != nil {
		return err
	}
	if in.Strategy == wire.Steer {
		return wire.Invalid("a cron cannot steer; choose another multitask_strategy")
	}
	// A cron's runs are checked only now, so it takes all that any run could need.
	for _, action := range []access.Action{access.SendInput, access.ConfigureRuns, access.ChangeThreads} {
		if err := c.pass.Allow(action); err != nil {
			return err
		}
	}
	order, err := c.Prepare(c.ctx, runs.CronRequest(&cron.Cron))
	if err == nil {
		cron.Assistant = order.Assistant
		cron.Payload.Assistant = order.Assistant
	}
	return err
}

func (c *call) createCron(in *cronRequest) (any, error) {
	const mostCrons = 10_000
	if n, err := c.DB.CountCrons(c.ctx, c.owner); err != nil || n >= mostCrons {
		return nil, cmp.Or(err, wire.Refuse(http.StatusTooManyRequests, "you are at the limit of %d crons; delete some", mostCrons))
	}
	cron := &tables.Cron{Cron: wire.Cron{ID: wire.NewID(), Owner: c.owner, Created: tables.Now()}}
	if c.r.PathValue("thread_id") != "" {
		t, err := c.thread()
		if err != nil {
			return nil, err
		}
		cron.Thread = &t.ID
	}
	if err := c.apply(cron, in); err != nil {
		return nil, err
	}
	add := func(ctx context.Context, tx *tables.Tx) error { return tx.AddCron(ctx, cron) }
	if cron.Thread != nil {
		return cron, c.DB.OnThread(c.ctx, *cron.Thread, add)
	}
	return cron, c.DB.Write(c.ctx, add)
}

func (c *call) cron() (*tables.Cron, error) {
	id := c.r.PathValue("cron_id")
	if !wire.IsUUID(id) {
		return nil, wire.NotFound("cron", id)
	}
	cron, err := c.DB.Cron(c.ctx, c.owner, id)
	if err == nil && (cron == nil || !wire.Contains(cron.Metadata, c.pass.Filter())) {
		err = wire.NotFound("cron", id)
	}
	return cron, err
}

func (c *call) getCron() (any, error) { return c.cron() }

func (c *call) patchCron(patch *wire.Object) (any, error) {
	const tries = 5 // it loses to each firing that comes in between
	for range tries {
		cron, err := c.cron()
		if err != nil {
			return nil, err
		}
		in, err := patched(cron, *patch)
		if err != nil {
			return nil, err
		}
		if err := c.apply(cron, in); err != nil {
			return nil, err
		}
		var saved []string
		err = c.DB.Write(c.ctx, func(ctx context.Context, tx *tables.Tx) (err error) {
			saved, err = tx.SaveCrons(ctx, cron)
			return err
		})
		if len(saved) > 0 || err != nil {
			return cron, err
		}
	}
	return nil, wire.Refuse(http.StatusConflict, "the cron keeps being changed by others; try again")
}

// patched returns the request that made a cron, with each field of the patch in
// place of its own. Metadata is merged, and the assistant stays.
func patched(cron *tables.Cron, patch wire.Object) (*cronRequest, error) {
	var fields wire.Object
	data, err := rawjson.Marshal(cronRequest{cron.Payload, cron.Schedule, cron.Timezone, cron.End, &cron.Enabled, cron.OnRunCompleted})
	err = cmp.Or(err, json.Unmarshal(data, &fields))
	if err != nil {
		return nil, err
	}
	in := new(cronRequest)
	data, err = rawjson.Marshal(wire.Merge(fields, patch))
	err = cmp.Or(err, decode(data, in))
	in.Assistant = cron.Assistant
	in.Metadata = wire.Merge(cron.Metadata, in.Metadata)
	return in, err
}

func (c *call) deleteCron() (any, error) {
	cron, err := c.cron()
	if err != nil {
		return nil, err
	}
	return nil, c.DB.Write(c.ctx, func(ctx context.Context, tx *tables.Tx) error { return tx.DeleteCron(ctx, cron.ID) })
}

type cronSearch struct {
	paging
	Assistant string      `json:"assistant_id,omitempty"`
	Thread    string      `json:"thread_id,omitempty"`
	Enabled   *bool       `json:"enabled,omitempty"`
	Metadata  wire.Object `json:"metadata,omitempty"`
}

func (c *call) findCrons(in *cronSearch, page tables.Page) (*listing.Page[tables.Cron], int, error) {
	if err := checkText(in.Assistant, in.Thread); err != nil {
		return nil, 0, err
	}
	return c.DB.Crons(c.ctx, c.owner, c.AssistantID(in.Assistant), in.Thread, func(cron *tables.Cron) bool {
		return (in.Enabled == nil || *in.Enabled == cron.Enabled) &&
			wire.Contains(cron.Metadata, in.Metadata) && wire.Contains(cron.Metadata, c.pass.Filter())
	}, page)
}

func (c *call) searchCrons(in *cronSearch) (any, error) {
	page, err := in.page(map[string]string{
		"cron_id":       "id",
		"assistant_id":  "assistant",
		"thread_id":     "thread",
		"next_run_date": "next",
		"end_time":      "until",
		"created_at":    "created",
		"updated_at":    "updated",
	})
	if err != nil {
		return nil, err
	}
	found, _, err := c.findCrons(in, page)
	if err != nil {
		return nil, err
	}
	return pageOf(c, found, page, in.Select), nil
}

func (c *call) countCrons(in *cronSearch) (any, error) {
	_, n, err := c.findCrons(in, tables.Page{Sort: "id"})
	return n, err
}
