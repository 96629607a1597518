package main

import (
	"context"
	"errors"
	"runtime"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/heddle/heddle"
	"github.com/heddle/heddle/bench/internal/job"
	"github.com/heddle/heddle/checkpoint"
)

// parkedFor is how long a thread is left waiting before its signal. The peer gets as long.
const parkedFor = 20 * time.Millisecond

// waiter is a graph that waits for one signal, and tells when its node has it.
type waiter struct {
	graph *heddle.Graph[counter]
	woken chan time.Time
}

func newWaiter(db checkpoint.Saver) (w waiter, err error) {
	w.woken = make(chan time.Time, 1)
	b := heddle.New[counter]("waiter")
	b.Node("wait", func(ctx context.Context, s *counter) (err error) {
		s.Count, err = heddle.Receive[int](ctx, "go")
		if err == nil {
			w.woken <- time.Now()
		}
		return err
	})
	b.Edge(heddle.Start, "wait")
	w.graph, err = b.Compile(heddle.Config{Saver: db})
	return w, err
}

func (w waiter) park(ctx context.Context, thread string) error {
	result, err := w.graph.Thread(thread).Run(ctx, nil)
	return errors.Join(err, expect("the status", result.Status, heddle.StatusSleeping))
}

// wake returns the seconds from sending a signal until the node has it.
func (w waiter) wake(ctx context.Context, thread string) (float64, error) {
	sent := time.Now()
	if err := w.graph.Thread(thread).Signal(ctx, "go", 7); err != nil {
		return 0, err
	}
	took := (<-w.woken).Sub(sent)
	end, err := w.graph.Thread(thread).Wait(ctx)
	return took.Seconds(), errors.Join(err, expect("the signal", end.Values.Count, 7))
}

// recovering runs Recover for as long as work takes.
func (w waiter) recovering(ctx context.Context, work func() error) error {
	ctx, stop := context.WithCancel(ctx)
	var loop errgroup.Group
	loop.Go(func() error { return heddle.Recover(ctx, w.graph) })
	err := work()
	stop()
	return errors.Join(err, loop.Wait())
}

// wakeBySignal gives the median time from a signal to its node, for Size threads in turn.
func wakeBySignal(ctx context.Context, j job.Job, db database) (job.Figures, error) {
	w, err := newWaiter(db)
	if err != nil {
		return nil, err
	}
	times := make([]float64, j.Size)
	err = w.recovering(ctx, func() (err error) {
		for i := range times {
			thread := storedThread(int(time.Now().UnixNano()))
			if err := w.park(ctx, thread); err != nil {
				return err
			}
			time.Sleep(parkedFor)
			times[i], err = w.wake(ctx, thread)
			if err != nil {
				return err
			}
		}
		return nil
	})
	return job.Figures{"seconds": job.Median(times)}, err
}

// parkThreads leaves Size threads waiting for a signal.
func parkThreads(ctx context.Context, j job.Job, db database) (job.Figures, error) {
	w, err := newWaiter(db)
	if err != nil {
		return nil, err
	}
	return job.Figures{}, job.Each(ctx, j.Size, width, func(ctx context.Context, i int) error { return w.park(ctx, storedThread(i)) })
}

// watched counts the reads of a Saver, and the time that they take.
type watched struct {
	checkpoint.Saver
	checkpoint.Mailbox
	reads, spent atomic.Int64
}

func (w *watched) count(began time.Time) {
	w.reads.Add(1)
	w.spent.Add(int64(time.Since(began)))
}

func (w *watched) List(ctx context.Context, q checkpoint.Query) ([]checkpoint.Thread, error) {
	defer w.count(time.Now())
	return w.Saver.List(ctx, q)
}

func (w *watched) Get(ctx context.Context, id string) (checkpoint.Thread, error) {
	defer w.count(time.Now())
	return w.Saver.Get(ctx, id)
}

func (w *watched) Read(ctx context.Context, id string, s checkpoint.Span, desc bool, limit int) ([]checkpoint.Record, error) {
	defer w.count(time.Now())
	return w.Saver.Read(ctx, id, s, desc, limit)
}

// tendParked runs Recover for Seconds beside Size parked threads, and then wakes Count of them.
func tendParked(ctx context.Context, j job.Job, db database) (job.Figures, error) {
	saver := &watched{Saver: db, Mailbox: db.(checkpoint.Mailbox)}
	w, err := newWaiter(saver)
	if err != nil {
		return nil, err
	}
	figures := job.Figures{}
	return figures, w.recovering(ctx, func() (err error) {
		time.Sleep(time.Duration(j.Seconds * float64(time.Second)))
		reads := float64(saver.reads.Load())
		figures["reads"] = reads / j.Seconds
		figures["read"] = time.Duration(saver.spent.Load()).Seconds() / reads
		runtime.GC()
		var memory runtime.MemStats
		runtime.ReadMemStats(&memory)
		figures["heap"] = float64(memory.HeapAlloc)

		times := make([]float64, j.Count)
		for i := 0; i < j.Count && err == nil; i++ {
			times[i], err = w.wake(ctx, scattered(i, j.Size))
		}
		figures["wake"] = job.Median(times)
		return err
	})
}
