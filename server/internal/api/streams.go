package api

import (
	"context"
	"errors"
	"net/http"
	"slices"
	"strconv"
	"strings"

	"github.com/heddle/heddle/server/internal/events"
	"github.com/heddle/heddle/server/internal/tables"
	"github.com/heddle/heddle/server/internal/wire"
)

var threadDeleted = wire.Failure{Kind: "NotFound", Message: "the run's thread was deleted"}

// attend finds or creates a run, and stays with it for as long as serve does.
// If the client leaves first, it cancels the run when asked to.
func (c *call) attend(in *wire.RunRequest, serve func(run *tables.Run, rejoin string) (flow, error)) (any, error) {
	release, err := c.openStream()
	if err != nil {
		return nil, err
	}
	defer release()
	var run *tables.Run
	cancel := c.flag("cancel_on_disconnect")
	if in != nil {
		run, err = c.submit(in)
		cancel = in.OnDisconnect == "cancel"
	} else {
		run, err = c.run()
	}
	if err != nil {
		return nil, err
	}
	// Nothing of the request is kept for the life of the stream.
	if run.Kwargs, run.Metadata = (wire.Kwargs{}), nil; in != nil {
		*in = wire.RunRequest{}
	}
	out, err := serve(run, "cancel_on_disconnect="+strconv.FormatBool(cancel))
	if cancel && errors.Is(err, errLeft) && c.closing.Err() == nil {
		if err := c.Cancel(context.WithoutCancel(c.ctx), run.Thread, wire.Interrupt, run.ID); err != nil {
			c.report(err)
		}
	}
	return nil, out.finish(err)
}

func (c *call) joinRun() (any, error) { return c.waitForRun(nil) }

func (c *call) waitForRun(in *wire.RunRequest) (any, error) {
	return c.attend(in, func(run *tables.Run, rejoin string) (flow, error) {
		c.w.Header().Set("Location", pathOf(run)+"/join?"+rejoin)
		out := c.begin("application/json", "\n")
		values, err := c.result(run, out)
		if err == nil {
			err = left(c.write(values))
		}
		return out, err
	})
}

// result waits for a run's end, and returns its values or its error.
func (c *call) result(run *tables.Run, out outlet) (values wire.JSON, err error) {
	const lastTwo = 2
	err = c.followRun(run, max(run.FirstSeq, run.LastSeq-lastTwo), out, func(e *events.Event) error {
		if e.Audience == events.Waiters {
			values = e.Data
		}
		return nil
	})
	if err != nil && !errors.Is(err, errNoEvents) && !errors.Is(err, events.ErrGone) || !wire.IsNull(values) {
		return values, err
	}
	if run.Error != nil {
		return wire.Marshal(wire.Fields{"__error__": run.Error})
	}
	switch thread, err := c.viewByID(run.Thread); {
	case wire.Is(err, http.StatusNotFound):
		return wire.Marshal(wire.Fields{"__error__": threadDeleted})
	case err != nil:
		return nil, err
	case thread.Values != nil:
		return thread.Values, nil
	}
	return wire.JSON("{}"), nil
}

func (c *call) streamRun(in *wire.RunRequest) (any, error) {
	return c.attend(in, func(run *tables.Run, rejoin string) (flow, error) {
		return c.sendRun(run, run.FirstSeq, nil, rejoin)
	})
}

func (c *call) joinStream() (any, error) {
	modes := c.list("stream_mode")
	after, given, err := c.lastEventID()
	if err = wire.First(err, wire.CheckModes(modes)); err != nil {
		return nil, err
	}
	if !given {
		run, err := c.run()
		if err != nil {
			return nil, err
		}
		if after, err = c.head(run.Thread); err != nil {
			return nil, err
		}
	}
	return c.attend(nil, func(run *tables.Run, rejoin string) (flow, error) {
		for _, mode := range modes {
			rejoin += "&stream_mode=" + mode
		}
		return c.sendRun(run, max(after, run.FirstSeq), modes, rejoin)
	})
}

func (c *call) head(thread string) (int64, error) {
	t, err := c.DB.Thread(c.ctx, thread)
	return t.Seq, err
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
	if after, err = strconv.ParseInt(id, 10, 64); err != nil {
		return 0, true, wire.Invalid("Last-Event-ID must be the id of one of this server's events, or -1 for the start")
	}
	return max(after, 0), true, nil
}

func (c *call) sendRun(run *tables.Run, after int64, modes []string, rejoin string) (flow, error) {
	// A client that is cut off before its first event comes back without an id.
	c.w.Header().Set("Location", pathOf(run)+"/stream?last_event_id="+strconv.FormatInt(after, 10)+"&"+rejoin)
	out := c.beginEvents()
	err := c.followRun(run, after, out, func(e *events.Event) error {
		if e.Audience != events.RunStream || !inModes(e.Name, modes) {
			return nil
		}
		return out.event(nameOf(e), e.Seq, e.Data)
	})
	tell := func(name string, data any) error {
		text, err := wire.Marshal(data)
		return wire.First(err, out.event(name, 0, text))
	}
	switch {
	case errors.Is(err, events.ErrGone):
		run.Status, err = wire.Failed, tell("error", threadDeleted)
	case !errors.Is(err, errNoEvents):
		return out, err
	case after < run.LastSeq:
		if err = tell("gap", wire.Fields{"reason": "expired"}); err == nil && run.Error != nil {
			err = tell("error", run.Error)
		}
	default:
		err = nil
	}
	return out, wire.First(err, tell("end", wire.Fields{"run_id": run.ID, "status": run.Status}))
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
	case "metadata", "error", "end":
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
		err = wire.First(err, wire.OneOf("stream_mode", mode, "run_modes", "lifecycle", "state_update"))
	}
	if err != nil {
		return nil, err
	}
	t, err := c.thread()
	if err == nil && !given {
		after, err = c.head(t.ID)
	}
	if err != nil {
		return nil, err
	}
	release, err := c.openStream()
	if err != nil {
		return nil, err
	}
	defer release()
	reader := c.Log.Open(t.ID, c.owner, "", after)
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
		if e.Audience != events.RunStream || !wanted {
			return nil
		}
		if e.Name == "end" { // clients take "end" for that of the whole stream
			done, err := wire.Marshal(wire.Fields{"run_id": e.Run, "status": "run_done"})
			return wire.First(err, out.event("metadata", e.Seq, done))
		}
		return out.event(nameOf(e), e.Seq, e.Data)
	}, nil))
}
