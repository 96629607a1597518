package server

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"time"

	"github.com/heddle/heddle"
	"github.com/heddle/heddle/internal/journal"
	"github.com/heddle/heddle/internal/state"
	"github.com/heddle/heddle/server/internal/catalog"
	"github.com/heddle/heddle/server/internal/runs"
	"github.com/heddle/heddle/server/internal/wire"
)

// RunRequest is a run for [Server.Enqueue].
type RunRequest struct {
	// Assistant is the name of a served graph, or an assistant's id.
	Assistant string
	// Thread is a UUID, and is made if it is missing. Without one the run gets a new thread, which is kept.
	Thread string
	// Owner is whose the run is. It may be empty.
	Owner string
	// Subject, if set, is the member whom history names for its input, and whose a new thread is.
	Subject string
	// Input is any value whose JSON is an object, as in a request's "input".
	Input any
	// Priority orders its owner's waiting runs of one graph, the lower first.
	Priority int
	// Key is its Idempotency-Key: a repeat returns the first run, and another request under it is [heddle.ErrInvalid].
	Key string

	_ [0]func() // not comparable, so that it can gain any field
}

// Run names a run that has been accepted.
type Run struct {
	ID, Thread string
}

// Enqueue accepts a run as POST /threads/{id}/runs does, for a program that need not serve
// HTTP at all. Once it returns, some replica will end the run, whatever becomes of this one.
//
// A refusal wraps [heddle.ErrNotFound], [heddle.ErrBacklog] or [heddle.ErrInvalid].
func (s *Server) Enqueue(ctx context.Context, in RunRequest) (Run, error) {
	req, err := in.request()
	if err != nil {
		return Run{}, fmt.Errorf("server: %w: %w", heddle.ErrInvalid, err)
	}
	run, err := s.api.Submit(ctx, req)
	if err != nil {
		return Run{}, libraryError(err)
	}
	return Run{ID: run.ID, Thread: run.Thread}, nil
}

func (in RunRequest) request() (req runs.Request, err error) {
	req = runs.Request{Owner: in.Owner, Thread: in.Thread}
	req.Assistant = in.Assistant
	req.Priority = in.Priority
	req.IfNotExists = "create"
	req.OnCompletion = "keep"
	req.Input = wire.JSON("{}")
	if in.Input != nil {
		req.Input, err = state.Marshal(in.Input)
	}
	if err != nil {
		return req, err
	}
	if in.Owner != "" && !catalog.Storable(in.Owner) {
		return req, errors.New("an owner has at most 255 bytes of UTF-8, without NUL")
	}
	if in.Subject != "" {
		req.By = journal.Actor{Subject: in.Subject, Role: string(heddle.RoleMember)}
		if !catalog.Storable(in.Subject) {
			return req, errors.New("a subject has at most 255 bytes of UTF-8, without NUL")
		}
	}
	req.Key, err = runs.KeyOf(in.Owner, in.Key, in.Thread, req.RunRequest)
	return req, err
}

// Wait returns once a run has ended, on any replica. One that pauses at a question has ended. It
// returns the run's failure, [heddle.ErrCancelled], or [heddle.ErrNotFound] if the run is gone.
func (s *Server) Wait(ctx context.Context, run Run) error {
	const slowest = 250 * time.Millisecond
	for pause := 5 * time.Millisecond; ; pause = min(2*pause, slowest) {
		now, err := s.api.DB.Run(ctx, run.ID)
		switch {
		case err != nil:
			return fmt.Errorf("server: %w", err)
		case now == nil:
			return fmt.Errorf("server: run %q: %w", run.ID, heddle.ErrNotFound)
		case now.Error != nil:
			return fmt.Errorf("server: run %q failed: %s", run.ID, cmp.Or(now.Error.Detail, now.Error.Message))
		case now.Status == wire.Interrupted:
			return fmt.Errorf("server: run %q: %w", run.ID, heddle.ErrCancelled)
		case now.Ended():
			return nil
		}
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-time.After(pause):
		}
	}
}

// libraryError gives a refusal with an HTTP status the library's kind of error.
func libraryError(err error) error {
	problem, refused := errors.AsType[*wire.Problem](err)
	if !refused {
		return fmt.Errorf("server: %w", err)
	}
	kind := heddle.ErrInvalid
	switch problem.Status {
	case http.StatusNotFound:
		kind = heddle.ErrNotFound
	case http.StatusTooManyRequests:
		kind = heddle.ErrBacklog
	}
	return fmt.Errorf("server: %w: %w", kind, err)
}
