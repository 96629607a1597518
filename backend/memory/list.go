package memory

import (
	"context"
	"time"

	"github.com/heddle/heddle/backend/internal/contract"
	"github.com/heddle/heddle/checkpoint"
)

// List implements [checkpoint.Saver].
func (db *DB) List(ctx context.Context, q checkpoint.Query) ([]checkpoint.Thread, error) {
	var found []checkpoint.Thread
	if err := db.each(ctx, &q, func(t checkpoint.Thread) { found = append(found, t) }); err != nil {
		return nil, contract.Wrap("memory: list", err)
	}
	return contract.Page(&q, found), nil
}

// Count implements [checkpoint.Saver].
func (db *DB) Count(ctx context.Context, q checkpoint.Query) (int, error) {
	q = contract.Unpaged(q)
	n := 0
	err := db.each(ctx, &q, func(checkpoint.Thread) { n++ })
	return n, contract.Wrap("memory: count", err)
}

func (db *DB) each(ctx context.Context, q *checkpoint.Query, visit func(checkpoint.Thread)) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	if possible, err := contract.CheckQuery(q); !possible {
		return err
	}
	db.mu.RLock()
	defer db.mu.RUnlock()
	now := time.Now()
	for _, t := range db.candidates(q) {
		if row := t.at(now); contract.Match(q, &row) {
			visit(row)
		}
	}
	return nil
}

// candidates returns a small set that holds every match of q.
func (db *DB) candidates(q *checkpoint.Query) threadSet {
	if len(q.IDs) > 0 {
		listed := threadSet{}
		for _, id := range q.IDs {
			if t := db.threads[id]; t != nil {
				listed[id] = t
			}
		}
		return listed
	}
	smallest := db.threads
	if q.Overdue {
		smallest = db.due
	}
	for name, value := range q.Labels {
		if set := db.labeled[label{name, value}]; len(set) < len(smallest) {
			smallest = set
		}
	}
	return smallest
}
