package engine

import (
	"context"
	"errors"
	"fmt"
)

// Start commits a request and returns its run's id. The run goes on in the
// background, until it stops or Shutdown leaves it to recovery.
func (rt *Runtime) Start(ctx context.Context, req *Request) (string, error) {
	if rt.Saver == nil {
		return "", fmt.Errorf("Start: %w", errNoSaver)
	}
	if req.Steer {
		return rt.startSteering(ctx, req)
	}
	return rt.start(ctx, req)
}

func (rt *Runtime) start(ctx context.Context, req *Request) (string, error) {
	r, err := rt.newRun(context.WithoutCancel(ctx), req)
	if err != nil {
		return rt.notStarted(ctx, req, err)
	}
	earlierResult, err := r.begin(ctx, req)
	if earlierResult != nil {
		r.live.remove()
		return req.Key, nil
	}
	if err != nil {
		r.live.remove()
		return rt.notStarted(ctx, req, err)
	}

	// Once Start has returned, a crash must not lose the request.
	runCtx, observeEnd := r.observe(req)
	if err := r.commit(runCtx); err != nil {
		observeEnd(nil, err)
		r.live.remove()
		return rt.notStarted(ctx, req, err)
	}

	go func() {
		defer r.live.remove()
		end, err := r.execute(runCtx)
		observeEnd(end, err)
		// A node's failure is on the thread for all to read. A failure to commit is not.
		if end == nil {
			rt.Logger.Error("heddle: background run stopped", "graph", rt.Graph.Name, "thread", req.Thread, "err", err)
		}
	}()
	return r.record.ID, nil
}

// notStarted answers a Start that was refused. That is no error if the thread is busy with this very request.
func (rt *Runtime) notStarted(ctx context.Context, req *Request, refusal error) (string, error) {
	if req.Key == "" || !errors.Is(refusal, ErrBusy) {
		return "", refusal
	}
	log := rt.Log(req.Thread)
	seq, err := log.Request(ctx, req.Key)
	if err != nil || seq == 0 {
		return "", refusal
	}
	if err := req.checkRepeats(ctx, log, seq); err != nil {
		return "", err
	}
	return req.Key, nil
}
