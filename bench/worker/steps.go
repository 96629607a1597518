package main

import (
	"context"
	"crypto/rand"
	"errors"
	"net"
	"sync/atomic"
	"time"

	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/heddle/heddle"
	"github.com/heddle/heddle/backend/postgres"
	"github.com/heddle/heddle/bench/internal/job"
)

type counter struct {
	Count int `json:"count"`
	Until int `json:"until"`
}

// looping is one node that adds one to a count, until that is high enough.
func looping[S any](field func(*S) *counter) *heddle.Builder[S] {
	b := heddle.New[S]("loop")
	b.Node("step", func(_ context.Context, s *S) error {
		field(s).Count++
		return nil
	})
	b.Edge(heddle.Start, "step")
	b.Route("step", func(_ context.Context, s *S) (string, error) {
		if c := field(s); c.Count < c.Until {
			return "step", nil
		}
		return heddle.End, nil
	}, "step")
	return b
}

func counting(db database) (*heddle.Graph[counter], error) {
	return compile(looping(func(c *counter) *counter { return c }), db)
}

func countTo(ctx context.Context, graph *heddle.Graph[counter], steps int) error {
	res, err := graph.Thread(rand.Text()).Run(ctx, func(s *counter) { s.Until = steps })
	if err != nil {
		return err
	}
	return expect("the count", res.Values.Count, steps)
}

func loop(ctx context.Context, j job.Job, db database) (job.Figures, error) {
	graph, err := counting(db)
	if err != nil {
		return nil, err
	}
	return measure(j, func(steps int) error { return countTo(ctx, graph, steps) })
}

func threads(ctx context.Context, j job.Job, db database) (job.Figures, error) {
	graph, err := counting(db)
	if err != nil {
		return nil, err
	}
	return measure(j, func(n int) error {
		return job.Each(ctx, n, n, func(ctx context.Context, _ int) error { return countTo(ctx, graph, job.ThreadSteps) })
	})
}

type gathered struct {
	Width int              `json:"width"`
	Items heddle.List[int] `json:"items"`
}

func fanOut(ctx context.Context, j job.Job, db database) (job.Figures, error) {
	b := heddle.New[gathered]("fan-out")
	work := heddle.Worker(b, "work", func(_ context.Context, s *gathered, n int) error {
		s.Items.Append(n)
		return nil
	})
	b.Route(heddle.Start, func(ctx context.Context, s *gathered) (_ string, err error) {
		for n := 0; n < s.Width && err == nil; n++ {
			err = work.Send(ctx, n)
		}
		return "", err
	}, work.Name())
	graph, err := compile(b, db)
	if err != nil {
		return nil, err
	}
	return measure(j, func(width int) error {
		res, err := graph.Thread(rand.Text()).Run(ctx, func(s *gathered) { s.Width = width })
		if err != nil {
			return err
		}
		for i, item := range res.Values.Items.All() {
			if err := expect("an item", item, i); err != nil {
				return err
			}
		}
		return expect("the number of items", res.Values.Items.Len(), width)
	})
}

// countingConn counts the requests that a client sends.
type countingConn struct {
	net.Conn
	writes *atomic.Int64
}

func (c countingConn) Write(data []byte) (int, error) {
	c.writes.Add(1)
	return c.Conn.Write(data)
}

// roundTrips counts all that a run sends to Postgres, its start and end included.
func roundTrips(ctx context.Context, j job.Job) (_ job.Figures, err error) {
	config, err := pgxpool.ParseConfig(j.Target)
	if err != nil {
		return nil, err
	}
	var writes atomic.Int64
	dial := config.ConnConfig.DialFunc
	config.ConnConfig.DialFunc = func(ctx context.Context, network, address string) (net.Conn, error) {
		conn, err := dial(ctx, network, address)
		if err != nil {
			return nil, err
		}
		return countingConn{conn, &writes}, nil
	}
	pool, err := pgxpool.NewWithConfig(ctx, config)
	if err != nil {
		return nil, err
	}
	defer pool.Close()
	db, err := postgres.New(ctx, pool, postgres.Config{})
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, db.Close()) }()
	graph, err := counting(db)
	if err != nil {
		return nil, err
	}
	if err := countTo(ctx, graph, job.ThreadSteps); err != nil {
		return nil, err
	}
	writes.Store(0)
	err = countTo(ctx, graph, j.Size)
	return job.Figures{"trips": float64(writes.Load())}, err
}

type laden struct {
	counter
	Load heddle.List[string] `json:"load"`
}

const (
	loadItemBytes = 1000
	// loadPerWrite items stay below the default limit on one write.
	loadPerWrite = 10_000
)

// largeState takes turns between a state of one item and one of Size items.
// It gives mean times, so that any snapshot counts.
func largeState(ctx context.Context, j job.Job, db database) (job.Figures, error) {
	const rounds = 10
	graph, err := compile(looping(func(s *laden) *counter { return &s.counter }), db)
	if err != nil {
		return nil, err
	}
	sizes := map[string]int{"small": 1, "large": j.Size}
	for name, size := range sizes {
		for ; size > 0; size -= loadPerWrite {
			items := make([]string, min(size, loadPerWrite))
			for i := range items {
				items[i] = job.Noise(loadItemBytes)
			}
			if _, err := graph.Thread(name).Run(ctx, func(s *laden) { s.Load.Append(items...) }); err != nil {
				return nil, err
			}
		}
	}
	figures := job.Figures{}
	for range rounds {
		for name, size := range sizes {
			began := time.Now()
			res, err := graph.Thread(name).Run(ctx, func(s *laden) { s.counter = counter{Until: j.Count} })
			figures[name] += time.Since(began).Seconds() / float64(rounds*j.Count)
			err = errors.Join(err, expect("the count", res.Values.Count, j.Count), expect("the load", res.Values.Load.Len(), size))
			if err != nil {
				return nil, err
			}
		}
	}
	return figures, nil
}
