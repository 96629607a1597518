package api

import (
	"cmp"
	"context"
	"errors"
	"net/http"
	"slices"
	"strconv"
	"strings"

	"github.com/heddle/heddle/internal/rawjson"
	"github.com/heddle/heddle/server/internal/access"
	"github.com/heddle/heddle/server/internal/events"
	"github.com/heddle/heddle/server/internal/tables"
	"github.com/heddle/heddle/server/internal/wire"
)

var threadDeleted = wire.Failure{Kind: "NotFound", Message: "the run's thread was deleted"}

// attend creates a run or finds the path's, and stays with it for as long as serve does.
// The query gives the reader's audience, and the id that a client has had.
// If the client leaves first, it cancels the run when asked to.
func (c *call) attend(in *wire.RunRequest, q events.Query, serve func(reader *events.Reader, rejoin string) (flow, error)) (any, error) {
	release, err := c.openStream()
	if err != nil {
		return nil, err
	}
	defer release()
	cancel := c.flag("cancel_on_disconnect")
	if in != nil {
		cancel = in.OnDisconnect == "cancel"
	}
	// Front ends ask for it by default, so one who may not cancel is not refused.
	cancel = cancel && c.pass.May(access.CancelRuns)
	reader, err := c.openRun(in, q)
	if err != nil {
		return nil, err
	}
	defer reader.Close()
	if in != nil {
		*in = wire.RunRequest{} // it is not kept for the life of the stream
	}
	out, err := serve(reader, "cancel_on_disconnect="+strconv.FormatBool(cancel))
	if cancel && errors.Is(err, errLeft) && c.closing.Err() == nil {
		if err := c.cancel(context.WithoutCancel(c.ctx), reader.Thread, wire.Interrupt, reader.Run.ID); err != nil {
			c.report(err)
		}
	}
	return nil, out.finish(err)
}

// openRun returns a reader of a new run, or without a request of the one that the path names.
func (c *call) openRun(in *wire.RunRequest, q events.Query) (*events.Reader, error) {
	open := func(whole *tables.Run) *events.Reader {
		run := *whole
		run.Kwargs.Input = nil
		run.Kwargs.Command = nil
		run.Kwargs.Context = nil
		run.Kwargs.Config.Configurable = nil
		q.Thread = run.Thread
		q.Run = &run
		q.After = max(q.After, run.FirstSeq)
		if q.Audience == events.Waiters {
			q.After = run.BeforeLastEvent()
		}
		return c.Log.Open(q)
	}
	if in == nil {
		run, err := c.run()
		if err != nil {
			return nil, err
		}
		return open(run), nil
	}
	req, err := c.request(in)
	if err != nil {
		return nil, err
	}
	var reader *events.Reader
	repeated, err := c.Once(c.ctx, req.Key, func() error {
		order, err := c.Prepare(c.ctx, req)
		if err != nil {
			return err
		}
		reader = open(order.Run) // first, so that it is handed all that a run here stores
		if err := c.Accept(c.ctx, order); err != nil {
			reader.Close()
			return err
		}
		reader.Run.Joins = order.Joins
		return nil
	})
	if err != nil {
		return nil, err
	}
	if repeated != nil {
		reader = open(repeated)
	}
	c.w.Header().Set("Content-Location", pathOf(reader.Run))
	return reader, nil
}

func (c *call) joinRun() (any, error) { return c.waitForRun(nil) }

func (c *call) waitForRun(in *wire.RunRequest) (any, error) {
	return c.attend(in, events.Query{Audience: events.Waiters}, func(reader *events.Reader, rejoin string) (flow, error) {
		c.w.Header().Set("Location", pathOf(reader.Run)+"/join?"+rejoin)
		out := c.begin("application/json", "\n")
		values, err := c.result(reader, out)
		if err == nil {
			err = left(c.write(values))
		}
		return out, err
	})
}

// result waits for the end of a reader's run, and returns its values or its error.
func (c *call) result(reader *events.Reader, out outlet) (values wire.JSON, err error) {
	err = c.followRun(reader, out, func(e *events.Event) (err error) {
		if e.Name == events.Result {
			values, err = e.Data()
		}
		return err
	})
	if err != nil && !errors.Is(err, errNoEvents) && !errors.Is(err, events.ErrGone) || !wire.IsNull(values) {
		return values, err
	}
	if failure := reader.Run.Error; failure != nil {
		return rawjson.Marshal(wire.Fields{"__error__": failure})
	}
	switch thread, err := c.viewByID(reader.Thread); {
	case wire.Is(err, http.StatusNotFound):
		return rawjson.Marshal(wire.Fields{"__error__": threadDeleted})
	case err != nil:
		return nil, err
	case thread.Values != nil:
		return thread.Values, nil
	}
	return wire.JSON("{}"), nil
}

func (c *call) streamRun(in *wire.RunRequest) (any, error) {
	return c.attend(in, events.Query{}, func(reader *events.Reader, rejoin string) (flow, error) { return c.sendRun(reader, 0, nil, rejoin) })
}

func (c *call) joinStream() (any, error) {
	modes := c.list("stream_mode")
	after, given, err := c.lastEventID()
	err = cmp.Or(err, wire.CheckModes(modes))
	if err != nil {
		return nil, err
	}
	if !given {
		run, err := c.run()
		if err != nil {
			return nil, err
		}
		after, err = c.lastStoredID(run.Thread)
		if err != nil {
			return nil, err
		}
	}
	return c.attend(nil, events.Query{After: after}, func(reader *events.Reader, rejoin string) (flow, error) {
		for _, mode := range modes {
			rejoin += "&stream_mode=" + mode
		}
		return c.sendRun(reader, after, modes, rejoin)
	})
}

func (c *call) lastStoredID(thread string) (int64, error) {
	lastIDs, err := c.DB.LastEventIDs(c.ctx, thread)
	return lastIDs[thread], err
}

// lastEventID returns the seq after which a client asks to go on. It is zero for "-" and "-1".
func (c *call) lastEventID() (after int64, given bool, err error) {
	id := c.r.Header.Get("Last-Event-ID")
	if id == "" {
		id = c.query("last_event_id")
	}
	if id == "" || id == "-" {
		return 0, id != "", nil
	}
	after, err = strconv.ParseInt(id, 10, 64)
	if err != nil {
		return 0, true, wire.Invalid("Last-Event-ID must be the id of one of this server's events, or -1 for the start")
	}
	return max(after, 0), true, nil
}

// sendRun sends the events of a reader's run that come after an id.
func (c *call) sendRun(reader *events.Reader, after int64, modes []string, rejoin string) (flow, error) {
	run := reader.Run
	if run.Joins == nil {
		after = reader.After
	}
	// A client that is cut off before its first event comes back without an id.
	c.w.Header().Set("Location", pathOf(run)+"/stream?last_event_id="+strconv.FormatInt(after, 10)+"&"+rejoin)
	out := c.beginEvents()
	send := func(e *events.Event) error {
		if !inModes(e.Name, modes) {
			return nil
		}
		return out.send(nameOf(e), e)
	}
	if run.Joins != nil {
		if err := c.sendSteered(run, after, out, send); err != nil {
			return out, err
		}
	}
	err := c.followRun(reader, out, send)
	switch {
	case errors.Is(err, events.ErrGone):
		run.Status = wire.Failed
		err = out.tell("error", threadDeleted)
	case !errors.Is(err, errNoEvents):
		return out, err
	case after < run.LastSeq:
		err = out.tell("gap", wire.Fields{"reason": "expired"})
		if err == nil && run.Error != nil {
			err = out.tell("error", run.Error)
		}
	case run.Error != nil: // a run may fail before its client has joined
		err = out.tell("error", run.Error)
	default:
		err = nil
	}
	return out, cmp.Or(err, out.tell("end", wire.Fields{"run_id": run.ID, "status": run.Status}))
}

// sendSteered sends, in the modes of a run that steers, the events of the run that it found at work.
func (c *call) sendSteered(run *tables.Run, after int64, out flow, send func(*events.Event) error) error {
	if after == 0 {
		if err := out.tell("metadata", wire.Fields{"run_id": run.ID, "thread_id": run.Thread, "attempt": 1}); err != nil {
			return err
		}
	}
	steered, err := c.DB.RunOutline(c.ctx, run.Joins.Run)
	if err != nil || steered == nil {
		return err
	}
	steered.Assistant = run.Assistant
	steered.Metadata = run.Metadata
	steered.Kwargs = run.Kwargs
	reader := c.Log.Open(events.Query{Thread: run.Thread, Run: steered, After: max(after, run.Joins.After)})
	defer reader.Close()
	err = c.followRun(reader, untilEnded{out, run.ID}, func(e *events.Event) error {
		if e.Name == "metadata" || e.Name == "error" || e.Name == "end" { // the run that steers has its own
			return nil
		}
		return send(e)
	})
	if errors.Is(err, errNoEvents) || errors.Is(err, events.ErrGone) {
		return nil
	}
	return err
}

// untilEnded is a flow that stops at its first heartbeat after a run has ended.
type untilEnded struct {
	flow
	run string
}

func (u untilEnded) beat() error {
	outline, err := u.DB.RunOutline(u.ctx, u.run)
	if err != nil {
		return err
	}
	if outline == nil || outline.Ended() {
		return errEnded
	}
	return u.flow.beat()
}

func nameOf(e *events.Event) string {
	if e.Namespace == "" {
		return e.Name
	}
	return e.Name + "|" + e.Namespace
}

// inModes reports whether a run stream's event passes a filter of modes.
func inModes(name string, modes []string) bool {
	switch name {
	case "metadata", "gap", "error", "end":
		return true
	case "messages":
		name = "messages-tuple"
	}
	mode, _, _ := strings.Cut(name, "/")
	return len(modes) == 0 || slices.Contains(modes, mode)
}

// streamThread sends the streams of all of a thread's runs, and its updates, without end.
func (c *call) streamThread() (any, error) {
	modes := append(c.list("stream_mode"), c.list("stream_modes")...)
	after, given, err := c.lastEventID()
	for _, mode := range modes {
		err = cmp.Or(err, wire.OneOf("stream_mode", mode, "run_modes", "lifecycle", "state_update"))
	}
	if err != nil {
		return nil, err
	}
	t, err := c.thread()
	if err == nil && !given {
		after, err = c.lastStoredID(t.ID)
	}
	if err != nil {
		return nil, err
	}
	release, err := c.openStream()
	if err != nil {
		return nil, err
	}
	defer release()
	reader := c.Log.Open(events.Query{Thread: t.ID, Owner: c.owner, After: after})
	defer reader.Close()
	ofRuns := len(modes) == 0 || slices.Contains(modes, "run_modes")
	out := c.beginEvents()
	return nil, out.finish(c.follow(reader, out, func(e *events.Event) error {
		wanted := ofRuns
		switch e.Name {
		case "state_update":
			wanted = slices.Contains(modes, "state_update")
		case "metadata", "end":
			wanted = ofRuns || slices.Contains(modes, "lifecycle")
		}
		if !wanted {
			return nil
		}
		if e.Name == "end" { // clients take "end" for that of the whole stream
			done, err := rawjson.Marshal(wire.Fields{"run_id": e.Run, "status": "run_done"})
			return cmp.Or(err, out.event("metadata", e.Seq, done))
		}
		return out.send(nameOf(e), e)
	}, nil))
}
