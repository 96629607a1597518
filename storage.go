package heddle

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"maps"
	"strconv"
	"time"

	"github.com/heddle/heddle/checkpoint"
	"github.com/heddle/heddle/internal/engine"
)

// Storage works on the threads in a Saver without their graphs' code.
//
// Its methods that work on many threads go on past one that is damaged, busy or
// sealed with a missing key. Their error then names those, up to 20, and their
// result counts what was done all the same.
type Storage struct {
	_ [0]func() // not comparable, so that it can gain any field

	runtimeHandle
	runtime *engine.Runtime
}

// NewStorage returns the storage of cfg, which needs a Saver. Give it the
// graphs' Cipher, and their Store, which holds the threads' blobs.
func NewStorage(cfg Config) (*Storage, error) {
	if cfg.Saver == nil {
		return nil, errors.New("NewStorage needs Config.Saver")
	}
	env, err := cfg.resolve()
	if err != nil {
		return nil, err
	}
	runtime := engine.New(nil, env)
	return &Storage{runtimeHandle: engine.HandleOf(runtime), runtime: runtime}, nil
}

// Thread returns a thread that can be read, cancelled, copied, rolled back and
// deleted, but not run or updated. Its values are as they were stored, without
// migrations or defaults, and an unfinished step's additions to a [Sum] or
// [Reduced] show only in its tasks.
func (s *Storage) Thread(id string) *Thread[JSON] {
	return &Thread[JSON]{runtime: s.runtime, target: engine.Target{Thread: id}}
}

// ThreadQuery selects threads. A zero field selects all; the others must all hold.
type ThreadQuery struct {
	// IDs, unless nil, lists the only threads to select. An empty list selects none.
	IDs []string
	// Prefix matches the start of the id.
	Prefix string
	Graph  string
	Status Status
	// Pause selects the interrupted threads that are so for one reason.
	Pause Pause
	// Metadata and Index must each have these values, compared as whole JSON.
	Metadata, Index map[string]any
	UpdatedBefore   time.Time

	// Order is by id unless set, and Desc reverses it.
	Order checkpoint.Order
	Desc  bool
	// After starts behind a thread from an earlier page, which is quicker than an Offset.
	After *ThreadInfo
	// Limit bounds the listing; zero means all.
	Offset, Limit int
}

func (q ThreadQuery) selectsNone() bool { return q.IDs != nil && len(q.IDs) == 0 }

func (q ThreadQuery) resolve() (checkpoint.Query, error) {
	labels, err := engine.LabelsOf(engine.MetadataPrefix, q.Metadata)
	if err != nil {
		return checkpoint.Query{}, err
	}
	index, err := engine.LabelsOf(engine.IndexPrefix, q.Index)
	if err != nil {
		return checkpoint.Query{}, err
	}
	maps.Copy(labels, index)
	for name, value := range labels {
		if value == "" {
			labels[name] = "null"
		}
	}
	for _, text := range append([]string{q.Prefix, q.Graph, string(q.Status)}, q.IDs...) {
		if err := engine.CheckID("id, prefix, graph or status", text, checkpoint.MaxIDBytes); text != "" && err != nil {
			return checkpoint.Query{}, invalid("%w", err)
		}
	}
	if q.Offset < 0 || q.Limit < 0 || q.Order < checkpoint.ByID || q.Order > checkpoint.ByUpdated {
		return checkpoint.Query{}, invalid("the query has a negative offset or limit, or an unknown order")
	}
	query := checkpoint.Query{
		IDs:           q.IDs,
		Prefix:        q.Prefix,
		Graph:         q.Graph,
		Phase:         string(q.Status),
		Labels:        labels,
		UpdatedBefore: q.UpdatedBefore,
		Order:         q.Order,
		Desc:          q.Desc,
		Offset:        q.Offset,
	}
	if q.Pause != "" {
		if q.Pause != PauseQuestion && q.Pause != PauseStopped || q.Status != "" && q.Status != StatusInterrupted {
			return checkpoint.Query{}, invalid("the query's pause must be %q or %q, and goes with no status but %q", PauseQuestion, PauseStopped, StatusInterrupted)
		}
		query.Phase = engine.PhaseInterrupted
		labels[engine.PauseLabel] = strconv.Quote(string(q.Pause))
	}
	if q.After != nil {
		if err := engine.CheckID("id in After", q.After.ID, checkpoint.MaxIDBytes); q.After.ID != "" && err != nil {
			return checkpoint.Query{}, invalid("%w", err)
		}
		query.After = &checkpoint.Thread{ID: q.After.ID, Created: q.After.Created, Updated: q.After.Updated}
	}
	return query, nil
}

// prepare returns the Saver's form of a query, once that finds all that it should.
func (s *Storage) prepare(ctx context.Context, q ThreadQuery) (checkpoint.Query, error) {
	query, err := q.resolve()
	if err == nil && q.Pause != "" {
		err = s.runtime.LabelPauses(ctx)
	}
	return query, err
}

// Threads yields the threads that q selects, reading them a page at a time.
func (s *Storage) Threads(ctx context.Context, q ThreadQuery) iter.Seq2[ThreadInfo, error] {
	const pageSize = 500
	return func(yield func(ThreadInfo, error) bool) {
		query, err := s.prepare(ctx, q)
		if err != nil {
			yield(ThreadInfo{}, fmt.Errorf("list threads: %w", err))
			return
		}
		if q.selectsNone() {
			return
		}
		query.Limit = pageSize
		if q.Limit > 0 {
			// Share the limit evenly among its pages, so that the last reads few rows beyond it.
			pages := (q.Limit-1)/pageSize + 1
			query.Limit = (q.Limit-1)/pages + 1
		}
		sent := 0
		for rows, err := range engine.Pages(ctx, s.runtime.Saver.List, query) {
			if err != nil {
				yield(ThreadInfo{}, fmt.Errorf("list threads: %w", err))
				return
			}
			for _, row := range rows {
				sent++
				if !yield(infoOf(row), nil) || sent == q.Limit {
					return
				}
			}
		}
	}
}

// Count returns the number of threads that q selects, ignoring its paging.
func (s *Storage) Count(ctx context.Context, q ThreadQuery) (int, error) {
	query, err := s.prepare(ctx, q)
	if err != nil || q.selectsNone() {
		return 0, err
	}
	return s.runtime.Saver.Count(ctx, query)
}

// ids yields the threads that q selects, and then [ErrNotFound] for each id in q that has none.
func (s *Storage) ids(ctx context.Context, q ThreadQuery) iter.Seq2[string, error] {
	return func(yield func(string, error) bool) {
		listed := map[string]bool{}
		for info, err := range s.Threads(ctx, q) {
			if !yield(info.ID, err) || err != nil {
				return
			}
			if len(q.IDs) > 0 {
				listed[info.ID] = true
			}
		}
		for _, id := range q.IDs {
			if listed[id] {
				continue
			}
			if _, err := s.runtime.Row(ctx, id); err != nil && !yield(id, err) {
				return
			}
		}
	}
}

// each works on the threads that q selects. One that is deleted meanwhile is no failure.
func (s *Storage) each(ctx context.Context, q ThreadQuery, skips *engine.Skips, work func(thread string) error) error {
	for thread, err := range s.ids(ctx, q) {
		if err == nil {
			err = work(thread)
			if errors.Is(err, ErrNotFound) {
				continue
			}
		}
		if err := skips.Add(err); err != nil {
			return err
		}
	}
	return nil
}
