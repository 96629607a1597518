package main

import (
	"cmp"
	"context"
	"math"
	"math/rand/v2"
	"slices"
	"strconv"
	"time"

	"github.com/heddle/heddle/bench/internal/job"
	"github.com/heddle/heddle/store"
)

const (
	dimensions = 128
	topics     = 1000
	nearest    = 10
)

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
	for i := range vector {
		vector[i] = float32(topic.NormFloat64() + own.NormFloat64())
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

// search stores Size items and asks Count questions, comparing the answers with the exact ones.
func search(ctx context.Context, j job.Job, db database) (job.Figures, error) {
	s, err := store.New(db.Store(), store.Config{Embedder: scatter{}, Fields: []string{"text"}})
	if err != nil {
		return nil, err
	}
	namespace := []string{"notes"}
	vectors := make([][]float32, j.Size)
	began := time.Now()
	err = job.Each(ctx, j.Size, 64, func(ctx context.Context, n int) error {
		vectors[n] = vectorOf(n)
		return store.Put(ctx, s, namespace, strconv.Itoa(n), map[string]string{"text": strconv.Itoa(n)})
	})
	if err != nil {
		return nil, err
	}
	figures := job.Figures{"fill": time.Since(began).Seconds()}
	var times []float64
	for n := j.Size; n < j.Size+j.Count; n++ {
		began := time.Now()
		items, err := s.Search(ctx, store.Query{Prefix: namespace, Text: strconv.Itoa(n), Limit: nearest})
		times = append(times, time.Since(began).Seconds())
		if err != nil {
			return nil, err
		}
		exact := closest(vectors, vectorOf(n))
		for _, item := range items {
			if exact[item.Key] {
				figures["recall"]++
			}
		}
	}
	figures["recall"] /= float64(nearest * j.Count)
	figures["seconds"] = job.Median(times)
	return figures, nil
}

func closest(vectors [][]float32, query []float32) map[string]bool {
	scores, order := make([]float32, len(vectors)), make([]int, len(vectors))
	for n, vector := range vectors {
		scores[n], order[n] = dot(vector, query), n
	}
	slices.SortFunc(order, func(a, b int) int { return cmp.Compare(scores[b], scores[a]) })
	keys := map[string]bool{}
	for _, n := range order[:min(nearest, len(order))] {
		keys[strconv.Itoa(n)] = true
	}
	return keys
}
