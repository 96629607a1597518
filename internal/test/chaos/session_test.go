//go:build unix

package chaos

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math/rand/v2"
	"net/http"
	"net/http/httptest"
	"sync"
	"syscall"
	"testing"
	"time"
)

// session is one client with one thread. It sends nothing more after a request
// whose fate it does not know, so the order of the thread's runs is certain.
type session struct {
	*round
	number int
	thread string
	sent   []*submission
}

// submission is a request for a run, and what its client heard of it.
type submission struct {
	label       string
	asks        bool
	resumes     bool
	id          string // empty unless it was accepted
	interrupted bool
	rolledBack  bool

	events []event
	// ended is the run as it was when its stream had ended.
	ended run
}

func (s *session) act(ctx context.Context, rng *rand.Rand) {
	var followers sync.WaitGroup
	defer followers.Wait()
	send := func(sub *submission, request object) bool {
		sub.label = fmt.Sprintf("s%d-%d", s.number, len(s.sent))
		s.sent = append(s.sent, sub)
		s.submit(ctx, sub, request)
		if sub.id != "" {
			followers.Go(func() { s.follow(ctx, sub) })
		}
		return sub.id != ""
	}
	for range 1 + rng.IntN(3) {
		sub, kind := new(submission), rng.IntN(10)
		input := object{"label": fmt.Sprintf("s%d-%d", s.number, len(s.sent)), "work": upTo(rng, s.work), "nap": 0}
		switch {
		case kind < 2:
			sub.asks = true
		case kind == 2 && s.patient:
			input["nap"] = 3*time.Second + upTo(rng, 5*time.Second)
		case kind == 2:
			input["nap"] = 2500 * time.Millisecond // just too long to wait in place
		}
		input["ask"] = sub.asks
		if !send(sub, object{"input": input, "durability": []string{"sync", "sync", "async", "exit"}[rng.IntN(4)]}) ||
			sub.asks && !send(&submission{resumes: true}, object{"command": object{"resume": true}}) {
			return
		}
		if kind == 3 || kind == 4 {
			pause(ctx, upTo(rng, 2*time.Second))
			s.cancel(ctx, sub, kind == 4)
		}
	}
}

func statusOf(err error) int {
	if r, ok := errors.AsType[*refusal](err); ok {
		return r.status
	}
	return 0
}

// persist tries until the server has answered, with a success or a 4xx.
func persist(ctx context.Context, try func(context.Context) error) error {
	for {
		limited, cancel := context.WithTimeout(ctx, 8*time.Second) // the replica may be frozen
		err := try(limited)
		cancel()
		if err == nil || statusOf(err)/100 == 4 || !pause(ctx, 100*time.Millisecond) {
			return err
		}
	}
}

func (s *session) get(ctx context.Context, path string, out any) error {
	return persist(ctx, func(ctx context.Context) error { return s.call(ctx, "GET "+path, nil, out) })
}

func (s *session) submit(ctx context.Context, sub *submission, request object) {
	request["assistant_id"], request["if_not_exists"] = "order", "create"
	request["metadata"], request["stream_mode"] = object{"label": sub.label}, []string{"updates", "custom"}
	request["stream_subgraphs"] = true
	if s.patient {
		request["webhook"] = s.hooks.url
	}
	var made run
	err := persist(ctx, func(ctx context.Context) error {
		if err := s.call(ctx, "POST "+s.thread+"/runs", request, &made); errors.Is(err, syscall.ECONNREFUSED) || statusOf(err)/100 == 4 {
			return err
		}
		return nil
	})
	sub.id = made.ID
	if err != nil {
		s.t.Errorf("%s: %v", sub.label, err)
	}
}

func (s *session) cancel(ctx context.Context, sub *submission, rollBack bool) {
	request := "POST " + s.thread + "/runs/" + sub.id + "/cancel"
	if rollBack {
		request += "?action=rollback"
	}
	switch err := persist(ctx, func(ctx context.Context) error { return s.call(ctx, request, nil, nil) }); {
	case err == nil, rollBack && statusOf(err) == http.StatusNotFound: // an earlier try had done it
		sub.interrupted, sub.rolledBack = !rollBack, rollBack
	case !rollBack || statusOf(err) != http.StatusConflict: // or else the run had ended
		s.t.Errorf("%s: %v", sub.label, err)
	}
}

// read adds to events the rest of a run's stream, and rejoins as often as it takes.
func (s *session) read(ctx context.Context, id string, events *[]event) error {
	return persist(ctx, func(ctx context.Context) error {
		after := "-1"
		if n := len(*events); n > 0 {
			after = (*events)[n-1].id
			s.count("streams rejoined", 1)
		}
		return s.stream(ctx, "GET "+s.thread+"/runs/"+id+"/stream?last_event_id="+after, nil, func(e event) bool {
			*events = append(*events, e)
			return e.name != "end"
		})
	})
}

func (s *session) follow(ctx context.Context, sub *submission) {
	err := s.read(ctx, sub.id, &sub.events)
	if err == nil {
		err = s.get(ctx, s.thread+"/runs/"+sub.id, &sub.ended)
	}
	if err != nil && statusOf(err) != http.StatusNotFound { // verify knows whether it may be missing
		s.t.Errorf("%s: run %s never ended: %v", sub.label, sub.id, err)
	}
}

// webhooks receives them.
type webhooks struct {
	url string

	mu       sync.Mutex
	statuses map[string][]string
}

func startWebhooks(t *testing.T) *webhooks {
	w := &webhooks{statuses: map[string][]string{}}
	receiver := httptest.NewServer(http.HandlerFunc(func(reply http.ResponseWriter, req *http.Request) {
		var ended run
		if err := json.NewDecoder(req.Body).Decode(&ended); err != nil {
			http.Error(reply, err.Error(), http.StatusBadRequest)
			return
		}
		w.mu.Lock()
		defer w.mu.Unlock()
		w.statuses[ended.ID] = append(w.statuses[ended.ID], ended.Status)
	}))
	t.Cleanup(receiver.Close)
	w.url = receiver.URL
	return w
}

// await returns the statuses that a run's webhook has told, once there is one.
func (w *webhooks) await(ctx context.Context, id string) []string {
	for {
		w.mu.Lock()
		told := w.statuses[id]
		w.mu.Unlock()
		if len(told) > 0 || !pause(ctx, 100*time.Millisecond) {
			return told
		}
	}
}
