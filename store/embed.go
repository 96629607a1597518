package store

import (
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/heddle/heddle/internal/storeshield"
)

const (
	maxDims    = 8192
	maxVectors = 64
)

// Embedder turns texts into vectors, so that similar texts get similar ones.
type Embedder interface {
	// Embed returns one vector for each text, in order. All have the same
	// length, of at most 8,192. It is called concurrently.
	Embed(ctx context.Context, texts []string) ([][]float32, error)
}

// vectorsFor embeds an entry's fields, unless old has vectors of the same texts.
func (s *Store) vectorsFor(ctx context.Context, path string, e Entry, old *Entry) ([][]float32, error) {
	lends := old != nil && len(old.Vectors) > 0
	if isReserved(path) || s.config.Embedder == nil && !lends || storeshield.Of(ctx) != nil {
		return nil, nil
	}
	texts, err := s.texts(e)
	if err != nil || len(texts) == 0 {
		return nil, err
	}
	if lends {
		if before, err := s.texts(*old); err == nil && slices.Equal(before, texts) {
			return old.Vectors, nil
		}
	}
	return s.embed(ctx, texts)
}

func (s *Store) embed(ctx context.Context, texts []string) ([][]float32, error) {
	if s.config.Embedder == nil {
		return nil, ErrNoEmbedder
	}
	if shield := storeshield.Of(ctx); shield != nil {
		if err := shield.MayEmbed(); err != nil {
			return nil, err
		}
	}
	vectors, err := s.config.Embedder.Embed(ctx, texts)
	if err != nil {
		return nil, fmt.Errorf("embedding: %w", err)
	}
	if len(vectors) != len(texts) {
		return nil, fmt.Errorf("the Embedder returned %d vectors for %d texts", len(vectors), len(texts))
	}
	vectors, err = unitVectors(vectors)
	if err != nil {
		return nil, fmt.Errorf("the Embedder returned %w", err)
	}
	return vectors, nil
}

// unitVectors checks vectors and returns copies of length one, whose dot
// product is their cosine. A zero vector stays zero, and so scores zero.
func unitVectors(vectors [][]float32) ([][]float32, error) {
	units := make([][]float32, len(vectors))
	for i, vector := range vectors {
		if len(vector) == 0 || len(vector) > maxDims {
			return nil, fmt.Errorf("a vector of %d dimensions; it must have 1 to %d", len(vector), maxDims)
		}
		if len(vector) != len(vectors[0]) {
			return nil, fmt.Errorf("vectors of both %d and %d dimensions", len(vectors[0]), len(vector))
		}
		norm := math.Sqrt(dot(vector, vector))
		if math.IsNaN(norm) || math.IsInf(norm, 0) {
			return nil, fmt.Errorf("a vector of length %v; its numbers must be finite", norm)
		}
		units[i] = slices.Clone(vector)
		// Scaling what is a unit vector already would only add rounding.
		if norm == 0 || math.Abs(norm-1) < 1e-6 {
			continue
		}
		for j, x := range vector {
			units[i][j] = float32(float64(x) / norm)
		}
	}
	return units, nil
}

func dot(a, b []float32) (sum float64) {
	b = b[:len(a)]
	for i, x := range a {
		sum += float64(x) * float64(b[i])
	}
	return sum
}
