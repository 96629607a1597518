package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/heddle/heddle"
	"github.com/heddle/heddle/bench/internal/job"
	"github.com/heddle/heddle/checkpoint"
	"github.com/heddle/heddle/internal/journal"
)

// width is how many callers fill or visit a store at once.
const width = 256

func storedThread(n int) string { return fmt.Sprintf("thread-%029d", n) } // as long as a UUID

// scattered returns the nth of size threads, in an order that jumps about and never repeats.
func scattered(n, size int) string {
	const prime = 2_654_435_761
	return storedThread(n * prime % size)
}

// fill stores Size threads of one turn each. It runs the first, and stores
// what Thread.Copy would for the others, without reading it again each time.
// This is preparation, which is not timed, so it may reach below the public API.
func fill(ctx context.Context, j job.Job, db database) (job.Figures, error) {
	c, err := newChatter(j, db)
	if err != nil {
		return nil, err
	}
	if _, err := c.turn(ctx, storedThread(0), 0); err != nil {
		return nil, err
	}
	first, err := db.Get(ctx, storedThread(0))
	if err != nil {
		return nil, err
	}
	entries, err := journal.Log{Saver: db, Thread: first.ID}.Entries(ctx)
	if err != nil {
		return nil, err
	}
	err = job.Each(ctx, j.Size-1, 4*width, func(ctx context.Context, i int) error {
		id := storedThread(i + 1)
		c, err := journal.Log{Saver: db, Thread: id}.Replacement(entries)
		if err != nil {
			return err
		}
		c.Thread = id
		c.Next = first.Rev
		c.Seq = first.Seq
		c.Status = &first.Status
		c.Labels = first.Labels
		return db.Commit(ctx, c)
	})
	if err != nil {
		return nil, err
	}
	stored, err := db.Count(ctx, checkpoint.Query{})
	return job.Figures{}, errors.Join(err, expect("the number of threads", stored, j.Size))
}

// visit gives Count filled threads their second turn, one after another. None is in the cache.
func visit(ctx context.Context, j job.Job, db database) (job.Figures, error) {
	c, err := newChatter(j, db)
	times := make([]float64, j.Count)
	for i := 0; i < j.Count && err == nil; i++ {
		times[i], err = c.turn(ctx, scattered(j.From+i, j.Size), 1)
	}
	return job.Figures{"seconds": job.Median(times)}, err
}

// crowd is visit from many callers at once.
func crowd(ctx context.Context, j job.Job, db database) (job.Figures, error) {
	c, err := newChatter(j, db)
	if err != nil {
		return nil, err
	}
	began := time.Now()
	err = job.Each(ctx, j.Count, width, func(ctx context.Context, i int) error {
		_, err := c.turn(ctx, scattered(j.From+i, j.Size), 1)
		return err
	})
	if err != nil {
		return nil, err
	}
	spent := time.Since(began).Seconds()
	memory, err := job.PeakMemory(os.Getpid())
	return job.Figures{"seconds": spent, "memory": memory}, err
}

// inFlight holds Size runs inside a node for Seconds, and then ends them all at once.
func inFlight(ctx context.Context, j job.Job, db database) (job.Figures, error) {
	var (
		starting = make(chan struct{}, width)
		release  = make(chan struct{})
		runs     sync.WaitGroup
	)
	b := heddle.New[counter]("wait")
	b.Node("wait", func(ctx context.Context, s *counter) error {
		<-starting
		select {
		case <-release:
			s.Count++
			return nil
		case <-ctx.Done():
			return context.Cause(ctx)
		}
	})
	b.Edge(heddle.Start, "wait")
	graph, err := compile(b, db)
	if err != nil {
		return nil, err
	}
	ctx, fail := context.WithCancelCause(ctx)
	defer fail(nil)
	figures := job.Figures{}
	stop := make(chan struct{})
	var watcher errgroup.Group
	watcher.Go(func() (err error) {
		figures["overdue"], err = mostOverdue(ctx, db, stop)
		return err
	})
	admit := func() bool {
		select {
		case starting <- struct{}{}:
			return true
		case <-ctx.Done():
			return false
		}
	}
	for i := 0; i < j.Size && admit(); i++ {
		runs.Go(func() {
			res, err := graph.Thread(storedThread(i)).Run(ctx, nil)
			err = errors.Join(err, expect("the count", res.Values.Count, 1))
			if err != nil {
				fail(err)
			}
		})
	}
	for i := 0; i < width && admit(); i++ { // full again once every run is inside
	}
	time.Sleep(time.Duration(j.Seconds * float64(time.Second)))
	memory, memoryErr := job.PeakMemory(os.Getpid())
	close(release)
	runs.Wait()
	close(stop)
	err = errors.Join(context.Cause(ctx), watcher.Wait(), memoryErr)
	figures["memory"] = memory
	return figures, err
}

// mostOverdue polls for leases that have run out, which another process could take.
func mostOverdue(ctx context.Context, db database, stop <-chan struct{}) (float64, error) {
	most := 0
	for tick := time.Tick(100 * time.Millisecond); ; {
		select {
		case <-stop:
			return float64(most), nil
		case <-tick:
			n, err := db.Count(ctx, checkpoint.Query{Overdue: true})
			if err != nil {
				return 0, err
			}
			most = max(most, n)
		}
	}
}
