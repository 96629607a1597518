package main

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"time"

	"github.com/heddle/heddle/bench/internal/job"
)

// loopState is the state of the server's graph "loop", or an update of it.
type loopState struct {
	Count int
	Items []string
}

// servedLargeState is W10.
func (b *bench) servedLargeState(ctx context.Context, store string) error {
	server, s, err := b.heddleOnNew(ctx, store, serverConfig{})
	if err != nil {
		return err
	}
	small, err := storedByStep(ctx, server, s, 10)
	if err != nil {
		return err
	}
	large, err := storedByStep(ctx, server, s, b.size(3000, 20))
	if err != nil {
		return err
	}
	return b.record(row{
		Measure: "stored by a step on a 3 MB state",
		Unit:    "KB",
		Heddle:  large / 1e3,
		Against: "10-KB",
		Other:   small / 1e3,
		Within:  1.5,
	})
}

// storedByStep fills a thread with items of 1 KB, and gives the mean bytes of a step that changes one number beside them.
func storedByStep(ctx context.Context, server *client, s scratch, size int) (float64, error) {
	const (
		steps     = 20
		itemBytes = 1000
	)
	thread, err := server.newThread(ctx)
	if err != nil {
		return 0, err
	}
	items := make([]string, size)
	for i := range items {
		items[i] = job.Noise(itemBytes)
	}
	run := func(input object, count int) error {
		var state loopState
		err := server.streamLast(ctx, thread, runRequest{
			Graph: "loop",
			Input: input,
			Modes: []string{"values", "updates"},
		}, "values", &state)
		if err == nil && (state.Count != count || !slices.Equal(state.Items, items)) {
			return fmt.Errorf("wrong result: the last state has a count of %d and %d items", state.Count, len(state.Items))
		}
		return err
	}
	if err := run(object{"items": items, "until": 1}, 1); err != nil {
		return 0, err
	}
	stored, err := s.storedBy(ctx, func() error { return run(object{"until": 1 + steps}, 1+steps) })
	return stored / steps, err
}

// servedAppends is W12. In a round ten short loops do as many steps as one long loop.
func (b *bench) servedAppends(ctx context.Context, store string) error {
	const (
		rounds = 3
		share  = 40 * time.Second
	)
	server, _, err := b.heddleOnNew(ctx, store, serverConfig{})
	if err != nil {
		return err
	}
	steps := b.size(10_000, 100)
	if _, _, err := appendLoops(ctx, server, 1, steps/10); err != nil { // to warm up
		return err
	}
	times := b.current.Series
	allocations := map[string][]float64{}
	began := time.Now()
	for round := 0; round < rounds && time.Since(began) < share; round++ {
		for _, part := range []struct {
			name  string
			loops int
		}{{"short", 10}, {"long", 1}} {
			seconds, allocated, err := appendLoops(ctx, server, part.loops, steps/part.loops)
			if err != nil {
				return err
			}
			times[part.name] = append(times[part.name], seconds)
			allocations[part.name] = append(allocations[part.name], allocated)
		}
	}
	return b.record(
		row{
			Measure: "10,000 appends",
			Unit:    "ms",
			Heddle:  1e3 * job.Median(times["long"]),
			Against: "tenth",
			Other:   1e3 * job.Median(times["short"]),
			Within:  12,
		},
		row{
			Measure: "allocated by 10,000 appends",
			Unit:    "MB",
			Heddle:  job.Median(allocations["long"]) / 1e6,
			Against: "tenth",
			Other:   job.Median(allocations["short"]) / 1e6,
			Within:  12,
		},
	)
}

// appendLoops streams loops on new threads. It gives the mean time of one, and the mean bytes that the server allocated.
func appendLoops(ctx context.Context, server *client, loops, steps int) (seconds, allocated float64, err error) {
	const itemBytes = 32
	threads, err := server.newThreads(ctx, loops)
	if err != nil {
		return 0, 0, err
	}
	var before, after job.Counters
	if err := server.get(ctx, "/bench/counters", &before); err != nil {
		return 0, 0, err
	}
	item := job.Noise(itemBytes)
	began := time.Now()
	for _, thread := range threads {
		if err := appendLoop(ctx, server, thread, item, steps); err != nil {
			return 0, 0, err
		}
	}
	spent := time.Since(began)
	if err := server.get(ctx, "/bench/counters", &after); err != nil {
		return 0, 0, err
	}
	for _, thread := range threads {
		var state loopState
		if err := server.state(ctx, thread, &state); err != nil {
			return 0, 0, err
		}
		if !slices.Equal(state.Items, slices.Repeat([]string{item}, steps)) {
			return 0, 0, fmt.Errorf("wrong result: the list is not its item %d times", steps)
		}
	}
	return spent.Seconds() / float64(loops), float64(after.Allocated-before.Allocated) / float64(loops), nil
}

func appendLoop(ctx context.Context, server *client, thread, item string, steps int) error {
	run := runRequest{
		Graph:  "loop",
		Input:  object{"item": item, "until": steps},
		Modes:  []string{"updates"},
		Config: object{"recursion_limit": 2 * steps},
	}
	updates := 0
	err := server.stream(ctx, thread, run, "updates", func(data []byte) error {
		updates++
		var update struct{ Step loopState }
		if err := json.Unmarshal(data, &update); err != nil {
			return err
		}
		if update.Step.Count != updates || !slices.Equal(update.Step.Items, []string{item}) {
			return fmt.Errorf("wrong result: update %d is %.200s", updates, data)
		}
		return nil
	})
	if err == nil && updates != steps {
		return fmt.Errorf("wrong result: %d updates, not %d", updates, steps)
	}
	return err
}
