package api

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"
	"time"

	"github.com/coder/websocket"

	"github.com/heddle/heddle/internal/rawjson"
	"github.com/heddle/heddle/server/internal/events"
	"github.com/heddle/heddle/server/internal/wire"
)

const (
	maxSubscriptions = 100
	// The JS SDK subscribes to values only once it has heard that its run has started,
	// and gives up on them if the run's end comes first. So events wait this long for it.
	valuesGrace = 250 * time.Millisecond
)

// socket is the thread protocol on one WebSocket. One goroutine does all but read frames.
type socket struct {
	*call
	conn          *websocket.Conn
	thread        string
	subscriptions map[string]*subscription
	reader        *events.Reader
	// sent is the seq of the last event that the subscriptions have been offered.
	sent int64
	// held is set while events wait for a subscription to values.
	held <-chan time.Time
}

func (c *call) webSocket() (any, error) {
	s := &socket{call: c, thread: c.r.PathValue("thread_id"), subscriptions: map[string]*subscription{}}
	if err := checkText(s.thread); err != nil {
		return nil, err
	}
	release, err := c.openStream()
	if err != nil {
		return nil, err
	}
	defer release()
	// The access rules have checked the origin.
	s.conn, err = websocket.Accept(c.w, c.r, &websocket.AcceptOptions{InsecureSkipVerify: true})
	if err != nil {
		return nil, errAnswered
	}
	s.conn.SetReadLimit(int64(c.cfg.BodyBytes))
	s.reader = s.open(0)
	defer s.reader.Close()

	var background sync.WaitGroup
	ctx, cancel := context.WithCancel(c.ctx)
	c.ctx = ctx
	frames := make(chan []byte)
	background.Go(func() { defer cancel(); s.readFrames(frames) })
	background.Go(func() { defer cancel(); s.ping() })
	if err := s.serve(frames); err != nil && !errors.Is(err, errLeft) && !errors.Is(err, events.ErrGone) {
		c.report(err)
	}
	_ = s.conn.Close(websocket.StatusGoingAway, "reconnect") // it may be closed already
	cancel()
	background.Wait()
	return nil, errAnswered
}

func (s *socket) open(after int64) *events.Reader {
	return s.Log.Open(events.Query{Thread: s.thread, Owner: s.owner, Audience: events.ThreadProtocol, After: after})
}

func (s *socket) readFrames(frames chan<- []byte) {
	for {
		_, frame, err := s.conn.Read(s.ctx)
		if err != nil {
			return
		}
		select {
		case frames <- frame:
		case <-s.ctx.Done():
			return
		}
	}
}

// ping returns once the client has stopped answering, or has lost its credentials.
func (s *socket) ping() {
	for err := error(nil); err == nil && !s.pass.Withdrawn(); {
		select {
		case <-s.ctx.Done():
			return
		case <-time.After(patience / 2):
		}
		ctx, cancel := context.WithTimeout(s.ctx, patience)
		err = s.conn.Ping(ctx)
		cancel()
	}
}

func (s *socket) serve(frames <-chan []byte) error {
	offer := s.onlyIfSeen(s.thread, s.offer)
	for {
		for more := len(s.subscriptions) > 0 && s.held == nil; more; {
			var err error
			more, err = s.reader.Read(s.ctx, offer)
			if err != nil {
				return err
			}
		}
		select {
		case <-s.reader.Wake:
		case <-s.held:
			s.held = nil
		case frame := <-frames:
			if s.pass.Withdrawn() {
				return nil
			}
			if err := s.handle(frame); err != nil {
				return err
			}
		case <-s.ctx.Done():
			return nil
		case <-s.closing.Done():
			return nil
		}
	}
}

func (s *socket) offer(e *events.Event) error {
	s.sent = e.Seq
	for _, sub := range s.subscriptions {
		if e.Seq > sub.Since && sub.wants(e) {
			return s.send(envelope(e))
		}
	}
	return nil
}

func (s *socket) send(frame []byte, err error) error {
	if err != nil {
		return err
	}
	ctx, cancel := context.WithTimeout(s.ctx, patience)
	defer cancel()
	return left(s.conn.Write(ctx, websocket.MessageText, frame))
}

func (s *socket) handle(frame []byte) error {
	in := new(command)
	if err := decode(frame, in); err != nil {
		return s.send(rawjson.Marshal(s.replyTo(in, nil, err)))
	}
	switch in.Method {
	case "subscription.subscribe":
		return s.subscribe(in)
	case "subscription.unsubscribe":
		var params struct {
			ID string `json:"subscription_id"`
		}
		err := decode(in.Params, &params)
		if err == nil && s.subscriptions[params.ID] == nil {
			err = &coded{"no_such_subscription", "this connection has no such subscription"}
		}
		delete(s.subscriptions, params.ID)
		return s.send(rawjson.Marshal(s.replyTo(in, wire.Fields{}, err)))
	}
	err := s.send(rawjson.Marshal(s.obey(in)))
	if in.Method == "run.start" && !s.wantsValues() {
		s.held = time.After(valuesGrace)
	}
	return err
}

func (s *socket) wantsValues() bool {
	for _, sub := range s.subscriptions {
		if slices.Contains(sub.Channels, "values") {
			return true
		}
	}
	return false
}

// subscribe adds a subscription, and replays what it has missed.
func (s *socket) subscribe(in *command) error {
	id := wire.NewID()
	sub := new(subscription)
	err := decode(in.Params, sub)
	err = cmp.Or(err, sub.check())
	if err == nil && len(s.subscriptions) >= maxSubscriptions {
		err = &coded{"invalid_argument", fmt.Sprintf("a connection's limit on subscriptions is %d", maxSubscriptions)}
	}
	if sent := s.send(rawjson.Marshal(s.replyTo(in, wire.Fields{"subscription_id": id}, err))); sent != nil || err != nil {
		return sent
	}
	s.subscriptions[id] = sub
	if s.wantsValues() {
		s.held = nil
	}
	replay := s.open(max(sub.Since, 0))
	defer replay.Close()
	resend := s.onlyIfSeen(s.thread, func(e *events.Event) error { return s.send(envelope(e)) })
	for more := true; more && err == nil; {
		more, err = replay.Read(s.ctx, func(e *events.Event) error {
			if e.Seq > s.sent {
				return errEnded
			}
			if !sub.wants(e) {
				return nil
			}
			return resend(e)
		})
	}
	if errors.Is(err, errEnded) {
		return nil
	}
	return err
}
