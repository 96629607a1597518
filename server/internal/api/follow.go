package api

import (
	"cmp"
	"errors"
	"fmt"
	"net/http"
	"time"

	"github.com/heddle/heddle"
	"github.com/heddle/heddle/internal/rawjson"
	"github.com/heddle/heddle/server/internal/events"
	"github.com/heddle/heddle/server/internal/wire"
)

// heartbeat is how often a quiet stream shows that it is alive.
const heartbeat = 5 * time.Second

var (
	errEnded = errors.New("the run has ended")
	// errNoEvents means that the run has ended, and the rest of its events are not in the log.
	errNoEvents = errors.New("the run's events have expired")
	errLeft     = errors.New("the client has left")
)

// outlet is a response that stays open.
type outlet interface {
	flush() error
	beat() error
}

// silence is the outlet of a response that has yet to begin.
type silence struct{}

func (silence) flush() error { return nil }
func (silence) beat() error  { return nil }

// flow is the outlet of a response that has begun.
type flow struct {
	*call
	filler string
}

func (c *call) begin(contentType, filler string) flow {
	header := c.w.Header()
	header.Set("Content-Type", contentType)
	header.Set("Cache-Control", "no-store, no-transform")
	header.Set("X-Accel-Buffering", "no")
	c.w.WriteHeader(http.StatusOK)
	return flow{c, filler}
}

func (c *call) beginEvents() flow { return c.begin("text/event-stream", ": heartbeat\n\n") }

func (f flow) flush() error { return left(http.NewResponseController(f.w).Flush()) }
func (f flow) beat() error  { return left(f.write([]byte(f.filler))) }

// event sends one frame. A seq of zero leaves the client's last id as it is.
func (f flow) event(name string, seq int64, data []byte) error {
	tail := []byte("\n\n")
	if seq > 0 {
		tail = fmt.Appendf(nil, "\nid: %d\n\n", seq)
	}
	return left(cmp.Or(f.write([]byte("event: "+name+"\ndata: ")), f.write(data), f.write(tail)))
}

// tell sends a frame that is not in the log.
func (f flow) tell(name string, data any) error {
	text, err := rawjson.Marshal(data)
	if err != nil {
		return err
	}
	return f.event(name, 0, text)
}

// send is event for a reader's event.
func (f flow) send(name string, e *events.Event) error {
	data, err := e.Data()
	if err != nil {
		return err
	}
	return f.event(name, e.Seq, data)
}

func left(err error) error {
	if err != nil {
		return errLeft
	}
	return nil
}

// finish ends a response that has begun. Unless it is complete it breaks the
// connection, which is what makes every client reconnect.
func (f flow) finish(err error) error {
	if err == nil || errors.Is(err, errLeft) {
		return errAnswered
	}
	if !errors.Is(err, events.ErrGone) {
		f.report(err)
	}
	panic(http.ErrAbortHandler)
}

// follow passes a reader's events to each, until that or quiet returns an error.
// quiet is called when there are none, at first and then at each heartbeat.
func (c *call) follow(reader *events.Reader, out outlet, each func(*events.Event) error, quiet func() error) error {
	ticker := time.NewTicker(heartbeat)
	defer ticker.Stop()
	for ask := true; ; {
		more, err := reader.Read(c.ctx, each)
		if err == nil && !more && ask && quiet != nil {
			ask = false
			err = quiet()
		}
		if err == nil && !more {
			err = out.flush()
		}
		if c.ctx.Err() != nil && !errors.Is(err, errEnded) {
			return errLeft
		}
		if err != nil {
			return err
		}
		if more {
			continue
		}
		select {
		case <-reader.Wake:
		case <-ticker.C:
			ask = true
			err = out.beat()
			if err != nil {
				return err
			}
		case <-c.ctx.Done():
			return errLeft
		case <-c.closing.Done():
			return heddle.ErrShutdown
		}
	}
}

// followRun passes the events of a reader's run to each, through to its end.
// Without that event it returns errNoEvents, having brought the run's Status up to date.
func (c *call) followRun(reader *events.Reader, out outlet, each func(*events.Event) error) error {
	run := reader.Run
	pass := func(e *events.Event) error {
		if err := each(e); err != nil || e.Name != "end" {
			return err
		}
		return errEnded
	}
	// One who follows a run from its start hears of its end, so need seldom ask.
	var pause time.Duration
	if !run.Ended() && reader.After == run.FirstSeq {
		pause = 6 * heartbeat
	}
	asked := time.Now()
	err := c.follow(reader, out, pass, func() error {
		if time.Since(asked) < pause {
			return nil
		}
		asked = time.Now()
		outline, err := c.DB.RunOutline(c.ctx, run.ID)
		if err != nil || outline != nil && !outline.Ended() {
			return err
		}
		run.Status = wire.Interrupted
		if outline != nil {
			run.Status = outline.Status
			run.LastSeq = outline.LastSeq
		}
		reader.Recheck() // it may have ended since the last read
		for more := true; more && err == nil; {
			more, err = reader.Read(c.ctx, pass)
		}
		return cmp.Or(err, errNoEvents)
	})
	if errors.Is(err, errEnded) {
		return nil
	}
	return err
}
