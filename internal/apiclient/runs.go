package apiclient

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"maps"
	"net/http"
	"net/url"

	"github.com/heddle/heddle"
	"github.com/heddle/heddle/internal/state"
)

// KeyField is the key of a run's metadata that holds the key under which it was started.
const KeyField = "request_key"

func runPath(thread, run string) string { return threadPath(thread) + "/runs/" + url.PathEscape(run) }

// Runs yields a thread's runs, newest first.
func (c *Conn) Runs(ctx context.Context, thread string) iter.Seq2[Run, error] {
	return pages(func(offset int) (page []Run, err error) {
		path := fmt.Sprintf("%s/runs?limit=%d&offset=%d", threadPath(thread), PageSize, offset)
		err = c.sendPatiently(ctx, request{method: http.MethodGet, path: path}, &page)
		return page, err
	})
}

// Run returns a run. Only Heddle's server finds one without its thread.
func (c *Conn) Run(ctx context.Context, thread, id string) (run Run, err error) {
	path := "/runs/" + url.PathEscape(id)
	if thread != "" {
		path = runPath(thread, id)
	}
	err = c.sendPatiently(ctx, request{method: http.MethodGet, path: path}, &run)
	return run, err
}

// RunWithKey returns the run that was started under a key, or nil.
func (c *Conn) RunWithKey(ctx context.Context, thread, key string) (*Run, error) {
	for run, err := range c.Runs(ctx, thread) {
		if errors.Is(err, heddle.ErrNotFound) {
			return nil, nil
		}
		if err != nil {
			return nil, err
		}
		if Text(run.Metadata, KeyField) == key {
			return &run, nil
		}
	}
	return nil, nil
}

// Start creates a run in the background, and for one with input its thread. Heddle's server
// makes one run for each key. LangGraph's does not, so before a request is sent again the
// thread's runs are searched for the key.
func (c *Conn) Start(ctx context.Context, thread, key string, body RunRequest) (Run, error) {
	r, err := startRequest(thread, key, body)
	if err != nil {
		return Run{}, err
	}
	retry := c.newRetry()
	for {
		var run Run
		failure := c.send(ctx, r, &run)
		if failure == nil {
			return run, nil
		}
		// An earlier try, or another caller with the key, may be why the server refuses: its run
		// makes the thread busy, and its body may have had other ids for the same messages.
		mayBeTaken := errors.Is(failure, heddle.ErrBusy) || errors.Is(failure, heddle.ErrInvalid)
		giveUp := retry.after(ctx, failure)
		if giveUp != nil && !mayBeTaken {
			return Run{}, giveUp
		}
		started, err := c.RunWithKey(ctx, thread, key)
		switch {
		case started != nil:
			return *started, nil
		case giveUp != nil:
			return Run{}, giveUp
		case err != nil:
			return Run{}, err
		}
	}
}

func startRequest(thread, key string, body RunRequest) (request, error) {
	quoted, err := state.Marshal(key)
	if err != nil {
		return request{}, err
	}
	metadata := Object{}
	maps.Copy(metadata, body.Metadata)
	metadata[KeyField] = quoted
	body.Metadata = metadata
	body.Resumable = true
	if body.Input != nil {
		body.IfNotExists = "create"
	}
	// A header cannot hold every text, and a key is the owner's and not the thread's.
	header := http.Header{idempotencyHeader: {DerivedID(thread, key)}}
	return request{method: http.MethodPost, path: threadPath(thread) + "/runs", body: body, header: header}, nil
}

// Wait returns once a run has ended. Its error is a *Failure if the run failed, and
// [heddle.ErrCancelled] if it was cancelled.
func (c *Conn) Wait(ctx context.Context, thread, id string) error {
	// A run that has no such events still tells of its end.
	for _, err := range c.Events(ctx, thread, id, []string{"custom"}) {
		if err != nil {
			return err
		}
	}
	return nil
}

// Cancel stops a run, and waits for that. One that has ended is no error.
func (c *Conn) Cancel(ctx context.Context, thread, id string) error {
	err := c.sendPatiently(ctx, request{method: http.MethodPost, path: runPath(thread, id) + "/cancel?wait=true"}, nil)
	if !errors.Is(err, heddle.ErrNotFound) && !errors.Is(err, heddle.ErrBusy) {
		return err
	}
	run, readErr := c.Run(ctx, thread, id)
	if readErr == nil && run.Ended() {
		return nil
	}
	return err
}
