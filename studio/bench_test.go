package studio_test

import (
	"database/sql"
	"fmt"
	"path/filepath"
	"testing"

	"github.com/heddle/heddle"
	"github.com/heddle/heddle/backend/sqlite"
	"github.com/heddle/heddle/studio"
)

// BenchmarkLargeDatabase times each view's request on SQLite, with a million idle
// threads that have a row and a label, 200 that have run, and one of 10,000 steps.
func BenchmarkLargeDatabase(b *testing.B) {
	path := filepath.Join(b.TempDir(), "large.db")
	db := must(sqlite.Open(b.Context(), path, sqlite.Config{}))
	defer func() { check(db.Close()) }()
	cfg := heddle.Config{Saver: db}
	support := must(demo{1000}.support().Compile(cfg))
	check(support.Thread("first").Create(b.Context(), map[string]any{"plan": "pro"}))

	raw := must(sql.Open("sqlite", path))
	must(raw.ExecContext(b.Context(), `
		WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i+1 FROM n WHERE i < 1000000)
		INSERT INTO heddle_threads (id, rev, seq, graph, phase, owner, created, updated)
		SELECT printf('old-%07d', i), rev, 0, 'support', 'idle', '', created-i, updated-i FROM n, heddle_threads;
		INSERT INTO heddle_labels SELECT ref, name, hash, value FROM heddle_threads, heddle_labels WHERE id <> 'first'`))
	check(raw.Close())
	for n := range 200 {
		text := "Will it shrink?"
		if n%20 == 0 {
			text = doubleCharge
		}
		check(support.Thread(fmt.Sprint("new-", n)).Create(b.Context(), map[string]any{"user": n}))
		must(support.Thread(fmt.Sprint("new-", n)).Run(b.Context(), says(text)))
	}
	must(must(counter(10_000).Compile(cfg)).Thread("long").Run(b.Context(), nil, heddle.Durability(heddle.Exit), heddle.StepLimit(20_000)))

	h := handlerFor(cfg, nil, studio.Scope{})
	middle := get(b, h, "history", "thread", "long", "step", "5000").Get("items.0.id").Str
	for _, request := range [][]string{
		{"first page", "threads"},
		{"middle page", "threads", "after", get(b, h, "threads", "prefix", "old-05").Get("next").Raw},
		{"id prefix", "threads", "prefix", "old-05"},
		{"rare metadata", "threads", "metadata", "user=7"},
		{"common metadata", "threads", "metadata", "plan=pro"},
		{"rare graph", "threads", "graph", "counter"},
		{"rare status", "threads", "status", "interrupted"},
		{"inbox", "inbox"},
		{"inbox count", "waiting"},
		{"insights", "insights", "graph", "support"},
		{"timeline", "history", "thread", "long"},
		{"go to step", "history", "thread", "long", "step", "1"},
		{"diff", "step", "thread", "long", "checkpoint", middle},
		{"trace", "trace", "thread", "long"},
	} {
		b.Run(request[0], func(b *testing.B) {
			for b.Loop() {
				get(b, h, request[1], request[2:]...)
			}
		})
	}
}
