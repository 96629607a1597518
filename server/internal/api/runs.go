package api

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"net/http"
	"net/url"
	"regexp"
	"strings"

	"github.com/heddle/heddle/server/internal/access"
	"github.com/heddle/heddle/server/internal/catalog"
	"github.com/heddle/heddle/server/internal/events"
	"github.com/heddle/heddle/server/internal/runs"
	"github.com/heddle/heddle/server/internal/tables"
	"github.com/heddle/heddle/server/internal/wire"
)

func pathOf(run *tables.Run) string {
	return "/threads/" + url.PathEscape(run.Thread) + "/runs/" + run.ID
}

const idempotencyHeader = "Idempotency-Key"

// key returns the request's idempotency key, given its body. The commands of a WebSocket have none.
func (c *call) key(body any) (runs.Key, error) {
	if c.r.Method != http.MethodPost {
		return runs.Key{}, nil
	}
	scope := c.owner
	if len(c.pass.Scope().Metadata) > 0 { // a repeat must not return a run that the caller cannot see
		scope += "\x00" + c.pass.Subject
	}
	return runs.KeyOf(scope, c.r.Header.Get(idempotencyHeader), c.r.PathValue("thread_id"), body)
}

// trace returns the caller's traceparent, unless that is too long to be one.
func (c *call) trace() string {
	if reference := c.r.Header.Get("Traceparent"); catalog.Storable(reference) {
		return reference
	}
	return ""
}

// request returns the caller's request for a run, on the thread that the path names.
func (c *call) request(in *wire.RunRequest) (runs.Request, error) {
	key, err := c.key(in)
	return runs.Request{
		Pass:       c.pass,
		Owner:      c.owner,
		Thread:     c.r.PathValue("thread_id"),
		RunRequest: *in,
		Key:        key,
		Trace:      c.trace(),
	}, err
}

func (c *call) createRun(in *wire.RunRequest) (any, error) {
	req, err := c.request(in)
	if err != nil {
		return nil, err
	}
	run, err := c.Submit(c.ctx, req)
	if err != nil {
		return nil, err
	}
	c.w.Header().Set("Content-Location", pathOf(run))
	return run.Run, nil
}

var capital = regexp.MustCompile(`[A-Z]`)

func (c *call) createBatch(in *[]wire.Object) (any, error) {
	if len(*in) > maxPage {
		return nil, wire.Invalid("the batch has %d runs, and the limit is %d", len(*in), maxPage)
	}
	key, err := c.key(in)
	if err != nil {
		return nil, err
	}
	var made []wire.Run
	repeated, err := c.Once(c.ctx, key, func() (err error) {
		made, err = c.acceptBatch(*in, key)
		return err
	})
	if repeated == nil {
		return made, err
	}
	made = nil
	for i := range *in {
		run, err := c.Repeated(c.ctx, key.Nth(i))
		if err != nil {
			return nil, err
		}
		if run != nil { // or else it has been deleted
			made = append(made, run.Run)
		}
	}
	return made, nil
}

func (c *call) acceptBatch(entries []wire.Object, key runs.Key) ([]wire.Run, error) {
	refuse := func(i int, err error) error {
		problem := c.problem(err)
		return wire.Refuse(problem.Status, "run %d of the batch: %s", i, problem.Detail)
	}
	requests := make([]runs.Request, len(entries))
	for i, entry := range entries {
		renamed := wire.Object{} // the JS SDK leaves its options in camelCase here
		for name, value := range entry {
			renamed[strings.ToLower(capital.ReplaceAllString(name, "_$0"))] = value
		}
		requests[i] = runs.Request{Pass: c.pass, Owner: c.owner, Key: key.Nth(i), Trace: c.trace()}
		data, err := json.Marshal(renamed)
		err = cmp.Or(err, decode(data, &requests[i].RunRequest))
		if err != nil {
			return nil, refuse(i, err)
		}
	}
	orders, errs := c.PrepareAll(c.ctx, requests)
	made := make([]wire.Run, len(orders))
	for i, order := range orders {
		if errs[i] != nil {
			return nil, refuse(i, errs[i])
		}
		made[i] = order.Run.Run
	}
	return made, c.AcceptBatch(c.ctx, c.owner, orders)
}

// run returns the caller's run that the path names.
func (c *call) run() (*tables.Run, error) {
	id := c.r.PathValue("run_id")
	thread := c.r.PathValue("thread_id")
	if !wire.IsUUID(id) {
		return nil, wire.NotFound("run", id)
	}
	run, err := c.DB.Run(c.ctx, id)
	if err != nil {
		return nil, err
	}
	if run == nil || thread != "" && run.Thread != thread {
		return nil, wire.NotFound("run", id)
	}
	seen, err := c.sees(run)
	if err == nil && !seen {
		err = wire.NotFound("run", id)
	}
	return run, err
}

// sees reports whether a run's thread is in the caller's scope.
func (c *call) sees(run *tables.Run) (bool, error) {
	scope := c.pass.Scope()
	if scope.Owner != "" && run.Owner != scope.Owner {
		return false, nil
	}
	if len(scope.Metadata) == 0 {
		return true, nil
	}
	_, err := c.Thread(c.ctx, scope, run.Thread)
	if wire.Is(err, http.StatusNotFound) {
		return false, nil
	}
	return err == nil, err
}

// cancel stops some of a thread's runs, in the caller's name.
func (c *call) cancel(ctx context.Context, thread, how string, ids ...string) error {
	return c.Cancel(ctx, thread, runs.Cancelling{How: how, By: c.pass.Subject}, ids...)
}

func (c *call) getRun() (any, error) {
	run, err := c.run()
	if err != nil {
		return nil, err
	}
	return run.Run, nil
}

func (c *call) listRuns() (any, error) {
	limit, badLimit := c.number("limit")
	offset, badOffset := c.number("offset")
	page, err := paging{Limit: limit, Offset: offset}.page(nil)
	status := c.query("status")
	err = cmp.Or(badLimit, badOffset, err, checkRunStatus(status))
	if err != nil {
		return nil, err
	}
	t, err := c.thread()
	if err != nil {
		return nil, err
	}
	found, err := c.DB.Runs(c.ctx, t.ID, status, page)
	if err != nil {
		return nil, err
	}
	return pageOf(c, found, page, c.list("select")), nil
}

func (c *call) deleteRun() (any, error) {
	run, err := c.run()
	if err != nil {
		return nil, err
	}
	return nil, c.Delete(c.ctx, run.Thread, run.ID)
}

func (c *call) action() (string, error) {
	action := cmp.Or(c.query("action"), wire.Interrupt)
	if action == wire.Rollback {
		return action, c.pass.Allow(access.ChangeThreads)
	}
	return action, wire.OneOf("action", action, wire.Interrupt, wire.Rollback)
}

func (c *call) cancelRun() (any, error) {
	action, err := c.action()
	if err != nil {
		return nil, err
	}
	run, err := c.run()
	if err != nil {
		return nil, err
	}
	if !c.flag("wait") {
		c.status = http.StatusAccepted
		return nil, c.cancel(c.ctx, run.Thread, action, run.ID)
	}
	release, err := c.openStream()
	if err != nil {
		return nil, err
	}
	defer release()
	if err := c.cancel(c.ctx, run.Thread, action, run.ID); err != nil {
		return nil, err
	}
	reader := c.Log.Open(events.Query{Thread: run.Thread, Run: run, Audience: events.Waiters, After: run.BeforeLastEvent()})
	defer reader.Close()
	err = c.followRun(reader, silence{}, func(*events.Event) error { return nil })
	if errors.Is(err, errNoEvents) || errors.Is(err, events.ErrGone) {
		return nil, nil
	}
	return nil, err
}

type cancelRequest struct {
	Thread string   `json:"thread_id,omitempty"`
	IDs    []string `json:"run_ids,omitempty"`
	Status string   `json:"status,omitempty"`
}

func (c *call) cancelMany(in *cancelRequest) (any, error) {
	action, err := c.action()
	err = cmp.Or(err, checkIDs(in.IDs), wire.OneOf("status", in.Status, wire.Pending, wire.Running, "all"))
	if err != nil {
		return nil, err
	}
	if byID := in.Thread != "" && len(in.IDs) > 0; byID == (in.Status != "") || !byID && (in.Thread != "" || len(in.IDs) > 0) {
		return nil, wire.Invalid("give either thread_id and run_ids, or a status")
	}
	if in.Status == "" {
		if _, err := c.Thread(c.ctx, c.pass.Scope(), in.Thread); err != nil {
			return nil, err
		}
		return nil, c.cancel(c.ctx, in.Thread, action, in.IDs...)
	}
	found, err := c.DB.UnfinishedOf(c.ctx, c.owner, strings.TrimPrefix(in.Status, "all"))
	for _, run := range found {
		seen, err := c.sees(run)
		if seen {
			err = c.cancel(c.ctx, run.Thread, action, run.ID)
		}
		if err != nil && !wire.Is(err, http.StatusNotFound) && !wire.Is(err, http.StatusConflict) { // or else it has ended meanwhile
			return nil, err
		}
	}
	return nil, err
}
