package main

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/heddle/heddle/bench/internal/job"
)

// crons is W16.
func (b *bench) crons(ctx context.Context, store string) error {
	server, _, err := b.heddleOnNew(ctx, store, serverConfig{})
	if err != nil {
		return err
	}
	crons := b.size(5000, 20)
	lead := time.Duration(b.size(20, 3)) * time.Second
	due := time.Now().Add(lead).Truncate(time.Second).UTC()
	if err := createCrons(ctx, server, crons, due); err != nil {
		return err
	}
	if time.Now().After(due) {
		return errors.New("the crons were due before all had been created")
	}
	if err := awaitStamps(ctx, server, crons, due.Add(5*time.Minute)); err != nil {
		return err
	}
	created, began, err := lastCronRun(ctx, server, crons, due)
	if err != nil {
		return err
	}
	return b.record(
		row{Measure: "last of 5,000 crons, run created", Unit: "s", Heddle: created.Seconds(), AtMost: new(10.0)},
		row{Measure: "last of 5,000 crons, node begun", Unit: "s", Heddle: began.Seconds(), AtMost: new(10.0)},
	)
}

// createCrons makes numbered crons that are due once a day. Each keeps the thread that its run makes.
func createCrons(ctx context.Context, server *client, crons int, due time.Time) error {
	schedule := fmt.Sprintf("%d %d %d * * *", due.Second(), due.Minute(), due.Hour())
	return job.Each(ctx, crons, 16, func(ctx context.Context, n int) error {
		cron := runRequest{Graph: "stamp", Input: object{"number": n}, Schedule: schedule, Completed: "keep"}
		return server.post(ctx, "/runs/crons", cron, nil)
	})
}

// awaitStamps watches a counter in the server's memory, so that it puts no load on the database.
func awaitStamps(ctx context.Context, server *client, want int, deadline time.Time) error {
	var counters job.Counters
	for counters.Stamps < int64(want) {
		if time.Now().After(deadline) {
			return fmt.Errorf("wrong result: only %d of %d crons have run", counters.Stamps, want)
		}
		time.Sleep(250 * time.Millisecond)
		if err := server.get(ctx, "/bench/counters", &counters); err != nil {
			return err
		}
	}
	return nil
}

// stampThread is a thread of the server's graph "stamp".
type stampThread struct {
	ID     string `json:"thread_id"`
	Values struct {
		Number int
		Began  time.Time
	}
}

// lastCronRun checks that each cron has run once and not early. It gives how late the last run was created, and the last node began.
func lastCronRun(ctx context.Context, server *client, crons int, due time.Time) (created, began time.Duration, err error) {
	time.Sleep(2 * time.Second) // for the last runs to end
	threads, err := stampThreads(ctx, server)
	if err != nil {
		return 0, 0, err
	}
	numbers := map[int]bool{}
	for _, thread := range threads {
		var runs []runRecord
		if err := server.get(ctx, "/threads/"+thread.ID+"/runs", &runs); err != nil {
			return 0, 0, err
		}
		if len(runs) != 1 || runs[0].Status != "success" || thread.Values.Began.Before(due) {
			return 0, 0, fmt.Errorf("wrong result: a cron that was due at %v began at %v, with the runs %+v", due, thread.Values.Began, runs)
		}
		numbers[thread.Values.Number] = true
		created = max(created, runs[0].Created.Sub(due))
		began = max(began, thread.Values.Began.Sub(due))
	}
	if len(threads) != crons || len(numbers) != crons {
		return 0, 0, fmt.Errorf("wrong result: %d of %d crons have made %d runs", len(numbers), crons, len(threads))
	}
	return created, began, nil
}

func stampThreads(ctx context.Context, server *client) ([]stampThread, error) {
	const pageSize = 1000
	var threads []stampThread
	for {
		search := object{"metadata": object{"graph_id": "stamp"}, "sort_by": "thread_id", "limit": pageSize, "offset": len(threads)}
		var page []stampThread
		if err := server.post(ctx, "/threads/search", search, &page); err != nil {
			return nil, err
		}
		threads = append(threads, page...)
		if len(page) < pageSize {
			return threads, nil
		}
	}
}
