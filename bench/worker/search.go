package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strconv"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/heddle/heddle/bench/internal/job"
	"github.com/heddle/heddle/store"
)

const (
	dimensions = 384
	// A model's vectors vary in far fewer directions than they have dimensions.
	directions = 24
	topics     = 1000
	nearest    = 10
)

var axes = func() (axes [directions][dimensions]float32) {
	random := rand.New(rand.NewPCG(0, 0))
	for i := range directions * dimensions {
		axes[i/dimensions][i%dimensions] = float32(random.NormFloat64())
	}
	return axes
}()

// scatter embeds a number as a random unit vector near one of the topics.
type scatter struct{}

func (scatter) Embed(_ context.Context, texts []string) ([][]float32, error) {
	vectors := make([][]float32, len(texts))
	for i, text := range texts {
		n, err := strconv.Atoi(text)
		if err != nil {
			return nil, err
		}
		vectors[i] = vectorOf(n)
	}
	return vectors, nil
}

func vectorOf(n int) []float32 {
	own := rand.New(rand.NewPCG(1, uint64(n)))
	topic := rand.New(rand.NewPCG(2, own.Uint64N(topics)))
	vector := make([]float32, dimensions)
	for axis := range axes {
		weight := float32(topic.NormFloat64() + own.NormFloat64())
		for i := range vector {
			vector[i] += weight * axes[axis][i]
		}
	}
	length := float32(math.Sqrt(float64(dot(vector, vector))))
	for i := range vector {
		vector[i] /= length
	}
	return vector
}

func dot(a, b []float32) (sum float32) {
	for i := range a {
		sum += a[i] * b[i]
	}
	return sum
}

// search stores Size items and asks one question and then Count more, comparing the answers with the exact ones.
func search(ctx context.Context, j job.Job, db database) (job.Figures, error) {
	s, err := store.New(db.Store(), store.Config{Embedder: scatter{}, Fields: []string{"text"}})
	if err != nil {
		return nil, err
	}
	namespace := []string{"notes"}
	vectors := make([][]float32, j.Size)
	put := func(from, to int) error {
		return job.Each(ctx, to-from, 64, func(ctx context.Context, i int) error {
			n := from + i
			vectors[n] = vectorOf(n)
			return store.Put(ctx, s, namespace, strconv.Itoa(n), map[string]string{"text": strconv.Itoa(n)})
		})
	}
	timed := j.Size / 100
	if err := put(0, 1); err != nil { // makes the index
		return nil, err
	}
	if err := withoutIndex(ctx, j, func() error { return put(1, j.Size-timed) }); err != nil {
		return nil, err
	}
	began := time.Now()
	if err := put(j.Size-timed, j.Size); err != nil {
		return nil, err
	}
	figures := job.Figures{"put": time.Since(began).Seconds() / float64(timed)}
	ask := func(n int) (seconds float64, right int, err error) {
		began := time.Now()
		items, err := s.Search(ctx, store.Query{Prefix: namespace, Text: strconv.Itoa(n), Limit: nearest})
		seconds = time.Since(began).Seconds()
		exact := closest(vectors, vectorOf(n))
		for _, item := range items {
			if exact[item.Key] {
				right++
			}
		}
		return seconds, right, err
	}
	// On SQLite the first search fills the Store's cache.
	figures["first"], _, err = ask(j.Size + j.Count)
	if err != nil {
		return nil, err
	}
	var times []float64
	for n := j.Size; n < j.Size+j.Count; n++ {
		seconds, right, err := ask(n)
		if err != nil {
			return nil, err
		}
		times = append(times, seconds)
		figures["recall"] += float64(right)
	}
	figures["recall"] /= float64(nearest * j.Count)
	figures["seconds"] = job.Median(times)
	return figures, nil
}

// withoutIndex drops pgvector's index during fill, and builds the same one
// afterwards, which takes a fraction of the time.
func withoutIndex(ctx context.Context, j job.Job, fill func() error) (err error) {
	if j.Store != "postgres" {
		return fill()
	}
	conn, err := pgx.Connect(ctx, j.Target)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, conn.Close(ctx)) }()
	index := "heddle_item_vectors_" + strconv.Itoa(dimensions)
	create := ""
	if err := conn.QueryRow(ctx, "SELECT indexdef FROM pg_indexes WHERE indexname = $1", index).Scan(&create); err != nil {
		return fmt.Errorf("find the index, which needs pgvector 0.8: %w", err)
	}
	if _, err := conn.Exec(ctx, "DROP INDEX "+index); err != nil {
		return err
	}
	if err := fill(); err != nil {
		return err
	}
	_, err = conn.Exec(ctx, "SET maintenance_work_mem = '256MB'; "+create+"; ANALYZE")
	return err
}

func closest(vectors [][]float32, query []float32) map[string]bool {
	scores := make([]float32, len(vectors))
	order := make([]int, len(vectors))
	for n, vector := range vectors {
		scores[n] = dot(vector, query)
		order[n] = n
	}
	slices.SortFunc(order, func(a, b int) int { return cmp.Compare(scores[b], scores[a]) })
	keys := map[string]bool{}
	for _, n := range order[:min(nearest, len(order))] {
		keys[strconv.Itoa(n)] = true
	}
	return keys
}
