package engine

import (
	"context"
	"sync/atomic"

	"github.com/heddle/heddle/internal/journal"
)

// taskRunner runs a step's tasks at once, on as few goroutines as keep them all going.
// A goroutine takes one task after another. A task may block, so before it takes one it
// makes sure that another goroutine is on its way.
//
// An errgroup would be simpler, but it starts a goroutine for each task and grows each
// one's stack. With it the benchmark W2 (1,000 quick tasks, no store) takes twice as long.
type taskRunner struct {
	ctx   context.Context
	tasks []*task
	// limit bounds the goroutines. It is 0 for no bound.
	limit int64
	ended chan *task

	// taken counts the tasks that goroutines have taken, and started the goroutines.
	taken, started atomic.Int64
	// starting says that a goroutine has been started, and has yet to look for a task.
	starting atomic.Bool
}

// startTasks runs tasks in the background, at most limit at once unless that is 0.
// Each is sent on the returned channel when it has ended.
func startTasks(ctx context.Context, tasks []*task, limit int) <-chan *task {
	r := &taskRunner{ctx: ctx, tasks: tasks, limit: int64(limit), ended: make(chan *task, len(tasks))}
	r.addGoroutine()
	return r.ended
}

// addGoroutine starts one if a task is left for it, and none is on its way.
func (r *taskRunner) addGoroutine() {
	if r.taken.Load() >= int64(len(r.tasks)) {
		return
	}
	if !r.starting.CompareAndSwap(false, true) {
		return
	}
	started := r.started.Add(1)
	if r.limit != 0 && started > r.limit {
		return // starting stays set, so nobody tries again
	}
	go func() {
		r.starting.Store(false)
		r.work()
	}()
}

// work runs tasks until none is left.
func (r *taskRunner) work() {
	var running *task
	// A node may end its goroutine with runtime.Goexit, as t.Fatal does. That fails its task, and another goroutine goes on.
	defer func() {
		if running == nil {
			return
		}
		running.err = ErrGoexit
		running.Reason = journal.Failed
		running.Write.Error = ErrGoexit.Error()
		r.ended <- running
		go r.work()
	}()

	for {
		next := r.taken.Add(1) - 1
		if next >= int64(len(r.tasks)) {
			return
		}
		r.addGoroutine()
		running = r.tasks[next]
		running.run(r.ctx)
		r.ended <- running
		running = nil
	}
}
