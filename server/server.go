// Package server serves graphs over the LangGraph Server protocol, so that the
// LangGraph SDKs, React hooks and RemoteGraph work against them unchanged.
//
//	srv, err := server.New(ctx, server.Config{
//		Graphs:  []heddle.Definition{mailer()},
//		Runtime: heddle.Config{Saver: db},
//	})
//	http.Handle("/agents/", http.StripPrefix("/agents", srv))
//	...
//	err = srv.Shutdown(ctx)
//
// It needs nothing but its database. On Postgres any number of replicas share
// the work: each can stream, rejoin or cancel any run, and goes on with the runs
// of one that dies.
//
// A node reads a run's context and config.configurable, laid into one object
// with the run's thread_id, run_id, assistant_id and graph_id, through
// [heddle.SettingsOf]. [Owner] and [Secret] tell it more of its caller.
package server

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/heddle/heddle"
	"github.com/heddle/heddle/internal/engine"
	"github.com/heddle/heddle/internal/version"
	"github.com/heddle/heddle/internal/webhook"
	"github.com/heddle/heddle/server/internal/access"
	"github.com/heddle/heddle/server/internal/api"
	"github.com/heddle/heddle/server/internal/catalog"
	"github.com/heddle/heddle/server/internal/runs"
	"github.com/heddle/heddle/server/internal/tables"
	"github.com/heddle/heddle/server/internal/wire"
)

// Server is one replica: an [http.Handler], and the workers behind it. Serve it
// without a WriteTimeout or ReadTimeout, which would end its streams; it sets its own.
type Server struct {
	_ [0]func() // not comparable, so that it can gain any field

	api     *api.API
	mux     *http.ServeMux
	guarded http.Handler
	policy  access.Policy

	stopping atomic.Bool
	stopOnce sync.Once
	stopErr  error
}

// New migrates the server's tables, compiles the graphs and starts to work on
// runs. ctx bounds only that: the server goes on until [Server.Shutdown].
func New(ctx context.Context, cfg Config) (*Server, error) {
	s, err := start(ctx, cfg.withDefaults())
	if err != nil {
		return nil, fmt.Errorf("server: %w", err)
	}
	return s, nil
}

func start(ctx context.Context, cfg Config) (*Server, error) {
	rules := &access.Rules{
		Identify: cfg.identifier(),
		Open:     cfg.OpenAccess,
		Hosts:    cfg.Hosts,
		Origins:  cfg.Origins,
		Logger:   cfg.Runtime.Logger,
	}
	webhooks, err := webhook.New(cfg.WebhookNetworks, cfg.WebhookSecret)
	err = errors.Join(cfg.validate(), rules.Check(), err)
	if err != nil {
		return nil, err
	}
	db, err := tables.Open(cfg.Runtime)
	if err != nil {
		return nil, err
	}
	if err := migrate(ctx, db, cfg.Runtime); err != nil {
		return nil, err
	}
	served, err := catalog.New(ctx, db, cfg.Runtime, cfg.Graphs)
	if err != nil {
		return nil, err
	}
	pruner, err := newPruner(cfg.Runtime, db, served.Storage)
	if err != nil {
		return nil, err
	}
	scheduler, err := runs.Start(ctx, served, runs.Config{
		Workers:       cfg.Workers,
		QueuedRuns:    cfg.MaxQueuedRuns,
		RunningRuns:   cfg.MaxRunningRuns,
		Lease:         cfg.Runtime.Lease,
		EventTTL:      cfg.EventTTL,
		Sweeper:       pruner,
		SweepInterval: cfg.SweepInterval,
		ThreadTTL:     cfg.ThreadTTL,
		Webhooks:      webhooks,
	})
	if err != nil {
		return nil, err
	}
	s := &Server{mux: http.NewServeMux(), policy: cfg.policy()}
	s.guarded = rules.Guard(s.mux)
	s.api = api.New(scheduler, api.Config{
		Policy:    s.policy,
		Store:     cfg.Runtime.Store,
		Pruner:    pruner,
		ThreadTTL: cfg.ThreadTTL,
		BodyBytes: cfg.MaxBodyBytes,
		Streams:   cfg.MaxStreams,
		Version:   version.Of(version.Build()),
	}, s.mux)
	if cfg.Studio {
		if err := s.mountStudio(cfg.Runtime, rules); err != nil {
			return nil, errors.Join(err, s.Shutdown(ctx))
		}
	}
	return s, nil
}

// ServeHTTP serves the protocol. /ok and /ready need no credentials: the first
// says that the process is alive, and the second that it can take runs, which
// it cannot while it shuts down, cannot write, or its background work has stalled.
func (s *Server) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	if path := r.URL.Path; path != "/ok" && path != "/ready" {
		s.guarded.ServeHTTP(w, r)
		return
	}
	w.Header().Set("Access-Control-Allow-Origin", "*")
	if r.URL.Path == "/ready" || r.URL.Query().Get("check_db") == "1" {
		if reason := s.whyNotReady(r.Context()); reason != "" {
			(&wire.Problem{Status: http.StatusServiceUnavailable, Detail: reason}).Send(w)
			return
		}
	}
	w.Header().Set("Content-Type", "application/json")
	_, _ = w.Write([]byte(`{"ok":true}`)) // nobody is left to tell
}

// whyNotReady returns "" if the replica can take runs. Anyone may ask, so the database's own words go only to the log.
func (s *Server) whyNotReady(ctx context.Context) string {
	if s.stopping.Load() {
		return "the server is shutting down"
	}
	ctx, cancel := context.WithTimeout(ctx, 5*time.Second)
	defer cancel()
	if err := s.api.DB.CheckWritable(ctx); err != nil {
		s.api.Logger.Warn("heddle: not ready, since the database takes no write", "err", err)
		return "the server cannot write to its database"
	}
	if s.api.Stalled() {
		return "the server's background work has stalled"
	}
	return ""
}

// Handle serves a handler of your own to members and admins, under a pattern of
// [http.ServeMux], such as "/admin/". What a caller may see is up to the handler:
// compare [Owner] with the [OwnerKey] of a thread's metadata before you show it.
func (s *Server) Handle(pattern string, handler http.Handler) {
	s.mux.Handle(pattern, s.policy.Protect(access.UseHandlers, handler))
}

// Graphs returns the compiled graphs in the order of their names, for reading threads.
func (s *Server) Graphs() []*heddle.Untyped {
	var graphs []*heddle.Untyped
	for _, name := range s.api.Names() {
		graphs = append(graphs, s.api.Graphs[name].Untyped)
	}
	return graphs
}

// QueueDepth counts one graph's unfinished runs, across all replicas.
type QueueDepth struct {
	Graph string
	// Ready runs wait for a worker, so they are what to scale on. Running ones have
	// one. Delayed ones wait for their time, a sleep's end or their turn on a thread.
	Ready, Running, Delayed int
}

// QueueDepths returns the depth of each served graph's queue, in the order of their names.
func (s *Server) QueueDepths(ctx context.Context) ([]QueueDepth, error) {
	counted, err := s.api.DB.Depths(ctx)
	if err != nil {
		return nil, fmt.Errorf("server: count the runs: %w", err)
	}
	var depths []QueueDepth
	for _, name := range s.api.Names() {
		depth := QueueDepth{Graph: name}
		if i := slices.IndexFunc(counted, func(d tables.Depth) bool { return d.Graph == name }); i >= 0 {
			depth = QueueDepth(counted[i])
		}
		depths = append(depths, depth)
	}
	return depths, nil
}

// Shutdown stops each of this replica's runs at its next step, for another
// replica or the next start to go on with. It then breaks off the open streams,
// whose clients rejoin. If ctx ends first it cancels the nodes that still run,
// which will run again, and returns the context's error within a second, even if a node ignores that.
//
// Call it before [http.Server.Shutdown], which would wait for the streams, and
// close the database last. Until then requests are still served, and runs accepted.
func (s *Server) Shutdown(ctx context.Context) error {
	s.stopOnce.Do(func() {
		s.stopping.Store(true)
		s.stopErr = s.stopRuns(ctx)
		s.api.CloseStreams()
	})
	return s.stopErr
}

// stopRuns does not wait for a node that ignores its context, or for a database that is away.
func (s *Server) stopRuns(ctx context.Context) error {
	stopped := make(chan error, 1)
	go func() { stopped <- s.api.Shutdown(ctx) }()
	select {
	case err := <-stopped:
		return err
	case <-ctx.Done():
	}
	select {
	case err := <-stopped:
		return err
	case <-time.After(engine.HandoverTime):
		return ctx.Err()
	}
}
