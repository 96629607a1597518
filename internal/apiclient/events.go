package apiclient

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"iter"
	"net/http"
	"net/url"
	"strings"
	"time"

	"github.com/tmaxmax/go-sse"

	"github.com/heddle/heddle"
)

// longestSilence is when a connection counts as dead. Both servers send a heartbeat every 5 s.
const longestSilence = 45 * time.Second

// Event is one event of a run's stream.
type Event struct {
	// Name is that of its mode, and Namespace that of its subgraph call.
	Name, Namespace string
	Data            json.RawMessage
}

// Events yields a run's events from its first, in some of the modes that it was created with.
// When the connection breaks it rejoins after the last one. It ends as [Conn.Wait] returns.
func (c *Conn) Events(ctx context.Context, thread, id string, modes []string) iter.Seq2[Event, error] {
	return func(yield func(Event, error) bool) {
		f := &follower{conn: c, thread: thread, run: id, modes: modes, retry: c.newRetry(), yield: yield}
		if err := f.follow(ctx); err != nil && !errors.Is(err, errEnough) {
			yield(Event{}, err)
		}
	}
}

var (
	errEnough = errors.New("the reader wants no more events")
	errEarly  = broken(errors.New("the stream ended before its run"))
)

// follower reads one run's events over any number of connections.
type follower struct {
	conn        *Conn
	thread, run string
	modes       []string
	retry       *retry
	yield       func(Event, error) bool

	read    position
	failure *Failure
	// status is set once the run is known to have ended.
	status string
	// sawEnd says that the stream itself has told of that, which only Heddle's does.
	sawEnd bool
}

func (f *follower) follow(ctx context.Context) error {
	for {
		endedBefore := f.status != ""
		readBefore := f.read
		err := f.readConnection(ctx)
		if errors.Is(err, errEnough) {
			return err
		}
		// A proxy may close a stream in good order at any point. So without an event for the
		// end, all have come only when a connection made after the end brings no more.
		if f.sawEnd || err == nil && endedBefore && f.read == readBefore {
			return f.outcome(ctx)
		}
		if err == nil && !endedBefore {
			err = f.readStatus(ctx)
		}
		if err == nil {
			continue
		}
		if err := f.retry.after(ctx, err); err != nil {
			return err
		}
	}
}

// readStatus returns errEarly unless the run has ended.
func (f *follower) readStatus(ctx context.Context) error {
	run, err := f.conn.Run(ctx, f.thread, f.run)
	if err != nil {
		return err
	}
	if !run.Ended() {
		return errEarly
	}
	f.status = run.Status
	return nil
}

func (f *follower) readConnection(ctx context.Context) error {
	ctx, hangUp := context.WithCancel(ctx)
	defer hangUp()
	silence := time.AfterFunc(longestSilence, hangUp)
	defer silence.Stop()
	modes, err := json.Marshal(f.modes)
	if err != nil {
		return err
	}
	path := runPath(f.thread, f.run) + "/stream?stream_mode=" + url.QueryEscape(string(modes))
	body, err := f.conn.open(ctx, request{
		method: http.MethodGet,
		path:   path,
		header: http.Header{"Last-Event-Id": {f.read.rejoinAfter()}},
	})
	if err != nil {
		return err
	}
	defer func() { _ = body.Close() }() // it was only read

	reader := &watchedReader{Reader: body, silence: silence, retry: f.retry}
	isNew := f.read.newConnection()
	for frame, err := range sse.Read(reader, &sse.ReadConfig{MaxEventSize: MaxReplyBytes}) {
		if err != nil {
			return broken(err)
		}
		if !isNew(frame.LastEventID) {
			continue
		}
		if err := f.take(frame); err != nil {
			return err
		}
	}
	if reader.inEvent() {
		return broken(io.ErrUnexpectedEOF)
	}
	return nil
}

// watchedReader runs a timer while it waits for bytes, so a slow reader of events does not count as silence.
type watchedReader struct {
	io.Reader
	silence *time.Timer
	retry   *retry
	// tail holds the last few bytes.
	tail string
}

func (r *watchedReader) Read(p []byte) (int, error) {
	r.silence.Reset(longestSilence)
	n, err := r.Reader.Read(p)
	r.silence.Stop()
	if n > 0 {
		r.retry.reset()
	}
	const kept = len("\n\r\n")
	r.tail += string(p[max(0, n-kept):n])
	r.tail = r.tail[max(0, len(r.tail)-kept):]
	return n, err
}

// inEvent reports whether anything has come since the last empty line.
func (r *watchedReader) inEvent() bool {
	return r.tail != "" && r.tail != "\n\r\n" && !strings.HasSuffix(r.tail, "\n\n")
}

func (f *follower) take(frame sse.Event) error {
	name, namespace, _ := strings.Cut(frame.Type, "|")
	switch name {
	case "", "metadata":
		return nil
	case "error":
		f.failure = &Failure{Kind: "Error", Message: frame.Data}
		_ = json.Unmarshal([]byte(frame.Data), f.failure) // any other shape stays as text
		return nil
	case "end":
		var end struct{ Status string }
		_ = json.Unmarshal([]byte(frame.Data), &end) // without a status, the run is asked for it
		f.status = cmp.Or(end.Status, f.status)
		f.sawEnd = end.Status != ""
		return nil
	}
	if !f.yield(Event{Name: name, Namespace: namespace, Data: json.RawMessage(frame.Data)}, nil) {
		return errEnough
	}
	return nil
}

// outcome returns the error of a run that has ended.
func (f *follower) outcome(ctx context.Context) error {
	switch {
	case f.status == Success:
		return nil
	case f.status == Cancelled:
		return heddle.ErrCancelled
	case f.failure != nil:
		return f.failure
	}
	return f.storedFailure(ctx)
}

// storedFailure is for a run whose error was not among its events: Heddle's
// server drops them in time, and LangGraph's hides it behind the filter of modes.
func (f *follower) storedFailure(ctx context.Context) error {
	run, err := f.conn.Run(ctx, f.thread, f.run)
	if run.Failure != nil {
		return run.Failure
	}
	var thread struct {
		Failure *Failure `json:"error"`
	}
	if err == nil {
		err = f.conn.sendPatiently(ctx, request{method: http.MethodGet, path: threadPath(f.thread)}, &thread)
	}
	unknown := &Failure{Kind: "Error", Message: fmt.Sprintf("its status is %q", f.status)}
	return errors.Join(cmp.Or(thread.Failure, unknown), err)
}
