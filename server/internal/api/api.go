// Package api is the protocol's HTTP routes.
package api

import (
	"context"
	"errors"
	"net/http"
	"sync"
	"time"

	"github.com/heddle/heddle"
	"github.com/heddle/heddle/internal/listing"
	"github.com/heddle/heddle/internal/rawjson"
	"github.com/heddle/heddle/server/internal/access"
	"github.com/heddle/heddle/server/internal/runs"
	"github.com/heddle/heddle/server/internal/wire"
	"github.com/heddle/heddle/store"
)

// Config sets up the routes. It has no defaults.
type Config struct {
	Policy access.Policy
	Store  *store.Store
	// Pruner is a Storage whose pruning also covers the server's tables.
	Pruner             *heddle.Storage
	ThreadTTL          heddle.TTL
	BodyBytes, Streams int
	Version            string
}

// API serves the routes.
type API struct {
	*runs.Scheduler
	cfg Config
	mux *http.ServeMux
	// closing ends when the streams must close, for their clients to rejoin elsewhere.
	closing context.Context
	close   context.CancelFunc

	mu       sync.Mutex
	streams  int
	byOwner  map[string]int
	byCaller map[access.Caller]int
}

// New adds the routes to mux.
func New(s *runs.Scheduler, cfg Config, mux *http.ServeMux) *API {
	a := &API{Scheduler: s, cfg: cfg, mux: mux, byOwner: map[string]int{}, byCaller: map[access.Caller]int{}}
	a.closing, a.close = context.WithCancel(context.Background())
	unmatched := http.NewServeMux()
	mux.Handle("/", unmatched)
	for _, r := range a.routes() {
		to := mux
		if r.lastResort {
			to = unmatched
		}
		for _, pattern := range append(r.aliases, r.pattern) {
			to.Handle(pattern, a.handler(r))
		}
	}
	unmatched.HandleFunc("/", func(w http.ResponseWriter, _ *http.Request) {
		(&wire.Problem{Status: http.StatusNotFound, Detail: "no route has this method and path; see /openapi.json"}).Send(w)
	})
	return a
}

// CloseStreams breaks off every stream and wait, and all later ones. Their runs go on.
func (a *API) CloseStreams() { a.close() }

// errAnswered is what a handler returns when it has written the response itself.
var errAnswered = errors.New("answered")

func (a *API) handler(route route) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		pass := a.cfg.Policy.For(r)
		c := &call{API: a, w: w, r: r, ctx: r.Context(), pass: pass, owner: pass.Owner, status: http.StatusOK}
		defer func(began time.Time) {
			a.Logger.DebugContext(c.ctx, "heddle: request", "route", route.pattern, "status", c.status, "owner", c.owner, "took", time.Since(began))
		}(time.Now())
		w.Header().Set("X-Content-Type-Options", "nosniff")
		if r.ContentLength != 0 { // net/http also waits for a body that the route does not read
			_ = http.NewResponseController(w).SetReadDeadline(time.Now().Add(bodyTimeout)) // not every writer has deadlines
		}
		result, err := c.serve(route)
		if errors.Is(err, errAnswered) {
			return
		}
		var body []byte
		if err == nil && result != nil {
			w.Header().Set("Content-Type", "application/json")
			body, err = listing.Encode(result, rawjson.Marshal, c.write)
		}
		switch {
		case errors.Is(err, listing.ErrCutShort):
			if c.ctx.Err() == nil {
				c.report(err)
			}
			panic(http.ErrAbortHandler)
		case err != nil:
			problem := c.problem(err)
			c.status = problem.Status
			if c.status == http.StatusTooManyRequests || c.status == http.StatusServiceUnavailable {
				w.Header().Set("Retry-After", "1")
			}
			problem.Send(w)
		case result == nil:
			if c.status == http.StatusOK {
				c.status = http.StatusNoContent
			}
			w.WriteHeader(c.status)
		default:
			_ = c.write(body) // nobody is left to tell
		}
	})
}

func (c *call) serve(route route) (any, error) {
	if route.takesJSON {
		var err error
		c.pass.Body, err = c.readBody()
		if err != nil {
			return nil, err
		}
	}
	if err := c.pass.Allow(route.action); err != nil {
		return nil, err
	}
	return route.serve(c)
}

// forgetBody keeps a long stream from holding its request, unless a hook may yet ask for that.
func (c *call) forgetBody() {
	if c.cfg.Policy.Hook == nil {
		c.pass.Body = nil
	}
}

var statuses = []struct {
	status int
	causes []error
}{
	{http.StatusForbidden, []error{heddle.ErrForbidden}},
	{http.StatusNotFound, []error{heddle.ErrNotFound, heddle.ErrPruned}},
	{http.StatusConflict, []error{heddle.ErrBusy, heddle.ErrExists, heddle.ErrMismatch, heddle.ErrLost, store.ErrConflict}},
	{http.StatusUnprocessableEntity, []error{heddle.ErrInvalid, heddle.ErrUnknownNode, heddle.ErrAmbiguous, heddle.ErrAnswer,
		heddle.ErrWriteConflict, store.ErrInvalid, store.ErrScanLimit, store.ErrNoEmbedder}},
	{http.StatusTooManyRequests, []error{heddle.ErrBacklog}},
	{http.StatusServiceUnavailable, []error{heddle.ErrShutdown}},
}

// problem returns what the client hears of an error. One that is not the client's goes to the log.
func (c *call) problem(err error) *wire.Problem {
	if p, ok := errors.AsType[*wire.Problem](err); ok {
		return p
	}
	for _, s := range statuses {
		for _, cause := range s.causes {
			if errors.Is(err, cause) {
				return &wire.Problem{Status: s.status, Detail: wire.ErrorText(err.Error())}
			}
		}
	}
	if _, ok := errors.AsType[*heddle.NodeError](err); ok { // a route that ran for an update
		return &wire.Problem{Status: http.StatusUnprocessableEntity, Detail: wire.ErrorText(err.Error())}
	}
	if c.ctx.Err() == nil && c.DB.Unavailable(err) {
		c.Logger.Warn("heddle: a request failed for want of the database", "route", c.r.Pattern, "err", err)
		return &wire.Problem{Status: http.StatusServiceUnavailable, Detail: "the server's database is unavailable; try again"}
	}
	id := wire.NewID()
	if c.ctx.Err() == nil {
		c.Logger.Error("heddle: a request failed", "route", c.r.Pattern, "incident", id, "err", err)
	}
	return &wire.Problem{Status: http.StatusInternalServerError, Detail: "the server failed; its log has the cause under incident " + id}
}

// report logs an error that the client can no longer be told of, unless it is routine.
func (c *call) report(err error) {
	if !errors.Is(err, heddle.ErrShutdown) && !wire.Is(err, http.StatusNotFound) {
		c.Logger.Error("heddle: a stream failed", "route", c.r.Pattern, "err", err)
	}
}

// guestStreams keeps one guest from using up the streams of all the others.
const guestStreams = 32

// openStream counts a stream against the limit, of which one owner among many may have half.
func (c *call) openStream() (release func(), err error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	limit := c.cfg.Streams
	if c.streams >= limit {
		return nil, wire.Refuse(http.StatusTooManyRequests, "this replica is at its limit of %d open streams; try again", limit)
	}
	if c.pass.Role == heddle.RoleGuest && c.byCaller[c.pass.Caller] >= guestStreams {
		return nil, wire.Refuse(http.StatusTooManyRequests, "you are at a guest's limit of %d open streams on this replica; close some", guestStreams)
	}
	if share := (limit + 1) / 2; c.owner != "" && c.byOwner[c.owner] >= share {
		return nil, wire.Refuse(http.StatusTooManyRequests, "you are at your limit of %d open streams on this replica; close some", share)
	}
	c.streams++
	c.byOwner[c.owner]++
	c.byCaller[c.pass.Caller]++
	return func() {
		c.mu.Lock()
		defer c.mu.Unlock()
		c.streams--
		countDown(c.byOwner, c.owner)
		countDown(c.byCaller, c.pass.Caller)
	}, nil
}

func countDown[K comparable](counts map[K]int, key K) {
	counts[key]--
	if counts[key] == 0 {
		delete(counts, key)
	}
}
