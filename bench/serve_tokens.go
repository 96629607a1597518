package main

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/tidwall/gjson"
	"golang.org/x/sync/errgroup"

	"github.com/heddle/heddle/bench/internal/job"
)

const (
	tokenGap = time.Second / 50
	readGap  = time.Second / 50
)

// tokenDelay is W15.
func (b *bench) tokenDelay(ctx context.Context, store string) error {
	cfg := serverConfig{workers: b.size(200, 10)}
	near, _, err := b.heddleOnNew(ctx, store, cfg)
	if err != nil {
		return err
	}
	if err := b.tokenRounds(ctx, near, cfg.workers, ""); err != nil {
		return err
	}
	far, _, err := b.heddleBehindProxy(ctx, 5*time.Millisecond, cfg)
	if err != nil {
		return err
	}
	return b.tokenRounds(ctx, far, cfg.workers, ", database 5 ms away")
}

// tokenRounds warms a server up with short replies, and then records the median of three rounds.
func (b *bench) tokenRounds(ctx context.Context, server *client, runs int, where string) error {
	const rounds = 3
	if _, _, err := streamTogether(ctx, server, runs, 50); err != nil {
		return err
	}
	series := b.current.Series
	token := "a token's delay, p99" + where
	read := "reading a thread, p99" + where
	for range rounds {
		replies, reads, err := streamTogether(ctx, server, runs, b.size(500, 100))
		if err != nil {
			return err
		}
		delays, err := delaysOf(replies)
		if err != nil {
			return err
		}
		series[token] = append(series[token], p99(delays))
		series[read] = append(series[read], p99(reads))
	}
	return b.record(
		row{Measure: token, Unit: "ms", Heddle: 1e3 * job.Median(series[token]), AtMost: new(150.0)},
		row{Measure: read, Unit: "ms", Heddle: 1e3 * job.Median(series[read]), AtMost: new(100.0)},
	)
}

// timedReply is when a reply's first and last tokens were due, and each token's delay in seconds.
type timedReply struct {
	first, last time.Time
	delays      []float64
}

// delaysOf joins the delays of replies, and checks that the server had all of them going at once.
func delaysOf(replies []timedReply) ([]float64, error) {
	firstToEnd := slices.MinFunc(replies, func(a, b timedReply) int { return a.last.Compare(b.last) })
	var delays []float64
	for _, reply := range replies {
		if reply.first.After(firstToEnd.last) {
			return nil, errors.New("wrong result: one reply ended before another began")
		}
		delays = append(delays, reply.delays...)
	}
	return delays, nil
}

// streamTogether starts all the runs at once, and reads their threads until they have ended.
func streamTogether(ctx context.Context, server *client, runs, tokens int) (replies []timedReply, reads []float64, err error) {
	threads, err := server.newThreads(ctx, runs)
	if err != nil {
		return nil, nil, err
	}
	replies = make([]timedReply, runs)
	ended := make(chan struct{})
	var streams errgroup.Group
	streams.Go(func() error {
		defer close(ended)
		return job.Each(ctx, runs, runs, func(ctx context.Context, i int) (err error) {
			replies[i], err = timeReply(ctx, server, threads[i], tokens)
			return err
		})
	})
	reads, err = timeReads(ctx, server, threads, ended)
	err = errors.Join(err, streams.Wait())
	return replies, reads, err
}

// timeReply streams a reply whose tokens say when they were due, and checks that each came once and in order.
func timeReply(ctx context.Context, server *client, thread string, tokens int) (timedReply, error) {
	var reply timedReply
	err := server.stream(ctx, thread, pacedReply("clock", tokens, tokenGap, "messages-tuple"), "messages", func(data []byte) error {
		arrived := time.Now()
		// Only the text is decoded, since the client shares its cores with the server.
		for token := range strings.FieldsSeq(gjson.GetBytes(data, "0.content").Str) {
			micros, err := strconv.ParseInt(token, 10, 64)
			if err != nil {
				return fmt.Errorf("wrong result: %w", err)
			}
			due := time.UnixMicro(micros)
			if reply.delays == nil {
				reply.first = due
			} else if due.Sub(reply.last) != tokenGap {
				return fmt.Errorf("wrong result: token %d does not follow the one before", len(reply.delays))
			}
			reply.last = due
			reply.delays = append(reply.delays, arrived.Sub(due).Seconds())
		}
		return nil
	})
	if err == nil && len(reply.delays) != tokens {
		return reply, fmt.Errorf("wrong result: %d tokens, not %d", len(reply.delays), tokens)
	}
	return reply, err
}

// timeReads gets one thread after another at an even pace. A read does not wait
// for the one before, or a stall would be counted only once.
func timeReads(ctx context.Context, server *client, threads []string, ended <-chan struct{}) ([]float64, error) {
	var (
		reads errgroup.Group
		mu    sync.Mutex
		times []float64
	)
	read := func(thread string, due time.Time) error {
		var got struct {
			ID string `json:"thread_id"`
		}
		if err := server.get(ctx, "/threads/"+thread, &got); err != nil {
			return err
		}
		if got.ID != thread {
			return fmt.Errorf("wrong result: got thread %q, not %q", got.ID, thread)
		}
		mu.Lock()
		defer mu.Unlock()
		times = append(times, time.Since(due).Seconds())
		return nil
	}
	began := time.Now()
	for n := 0; ; n++ {
		due := began.Add(time.Duration(n) * readGap)
		select {
		case <-time.After(time.Until(due)):
			reads.Go(func() error { return read(threads[n%len(threads)], due) })
		case <-ended:
			err := reads.Wait()
			return times, err
		}
	}
}

// p99 returns the least of values that 99% of them do not exceed.
func p99(values []float64) float64 {
	sorted := slices.Sorted(slices.Values(values))
	return sorted[int(math.Ceil(0.99*float64(len(sorted))))-1]
}
