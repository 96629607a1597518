package sqlite

import (
	"context"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/heddle/heddle/backend/internal/sqlsaver"
	"github.com/heddle/heddle/checkpoint"
)

// crowded has 3,000 threads. One is of graph "rare", one is in phase "error", and
// half are "sleeping". All have the label "all", the oldest 1,500 "old", and one "one".
func crowded(t *testing.T) *DB {
	db := mustOpen(t, tempPath(t), Config{})
	_, err := db.writer.ExecContext(t.Context(), `
		WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i+1 FROM n WHERE i < 3000)
		INSERT INTO heddle_threads (ref, id, rev, seq, graph, phase, owner, created, updated)
		SELECT i, printf('t%04d', i), x'01', 0, iif(i = 7, 'rare', 'common'),
			CASE WHEN i = 9 THEN 'error' WHEN i % 2 THEN 'sleeping' ELSE 'idle' END, '', i, i FROM n`)
	must(t, err)
	for name, n := range map[string]int{"all": 3000, "old": 1500, "one": 1} {
		_, err := db.writer.ExecContext(t.Context(), "INSERT INTO heddle_labels SELECT ref, ?, ?, '1' FROM heddle_threads WHERE ref <= ?",
			name, sqlsaver.LabelHash(name, "1"), n)
		must(t, err)
	}
	return db
}

func TestListingsStartFromTheRightIndex(t *testing.T) {
	db := crowded(t)
	run := sqlsaver.On(db.readers)
	var plan string // of the last statement, which fetches the page
	reader := sqlsaver.NewReader("sqlite", db.dialect, func(ctx context.Context, query string, args []any, each func(sqlsaver.Rows) error) error {
		plan = ""
		must(t, run(ctx, "EXPLAIN QUERY PLAN "+query, args, func(rows sqlsaver.Rows) error {
			var n int
			var line string
			err := rows.Scan(&n, &n, &n, &line)
			plan += line + "\n"
			return err
		}))
		return run(ctx, query, args, each)
	})
	type query = checkpoint.Query
	labels := func(names ...string) map[string]string {
		m := map[string]string{}
		for _, name := range names {
			m[name] = "1"
		}
		return m
	}
	newest := func(q query) query {
		q.Order, q.Desc = checkpoint.ByUpdated, true
		return q
	}
	const byGraph, byPhase, byLabel, byID = "threads_graph (graph=?", "threads_phase (phase=?", "labels_hash (hash=?", "autoindex_heddle_threads_1"
	after := &checkpoint.Thread{ID: "t2000", Updated: time.UnixMicro(2000)}
	for _, c := range []struct {
		q     query
		index string
		sorts bool
		found int
	}{
		{newest(query{Graph: "rare"}), byGraph, false, 1},
		{newest(query{Graph: "common", Phase: "idle", After: after}), byGraph, false, 20},
		{newest(query{Phase: "error"}), byPhase, false, 1},
		{newest(query{Phase: "error", Graph: "common"}), byPhase, false, 1},
		{newest(query{Phase: "sleeping", Graph: "rare"}), byGraph, false, 1},
		{newest(query{Phase: "idle"}), "threads_updated", false, 20},
		{query{Phase: "error", Order: checkpoint.ByCreated}, byPhase, true, 1},
		{query{Graph: "rare", Prefix: "t"}, byGraph, true, 1},
		{query{Graph: "common", Order: checkpoint.ByCreated}, "threads_created", false, 20},
		{query{Graph: "common", Prefix: "t001"}, byID, false, 10},
		{newest(query{Graph: "common", Prefix: "t001"}), byID, true, 10},
		{newest(query{Graph: "common", IDs: []string{"t0001"}, Labels: labels("all")}), byID, true, 1},
		{query{Graph: "common", Overdue: true}, "threads_due", true, 0},
		{newest(query{Labels: labels("all")}), "threads_updated", true, 20},
		{newest(query{Labels: labels("all"), Phase: "error"}), byPhase, false, 1},
		{newest(query{Labels: labels("all", "one"), Graph: "common", After: after}), byLabel, true, 1},
		{newest(query{Labels: labels("old")}), byLabel, true, 20},
	} {
		c.q.Limit = 20
		threads, err := reader.List(t.Context(), c.q)
		must(t, err)
		var faults []string
		if len(threads) != c.found {
			faults = append(faults, fmt.Sprintf("found %d threads, want %d", len(threads), c.found))
		}
		for _, index := range []string{c.index, byGraph, byPhase, byLabel} {
			if want := index == c.index; strings.Contains(plan, index) != want {
				faults = append(faults, fmt.Sprintf("use of %q should be %v", index, want))
			}
		}
		if strings.Contains(plan, "SCAN heddle_threads\n") || c.index == byLabel && strings.Contains(plan, "threads_updated") {
			faults = append(faults, "it reads every thread")
		}
		if !c.sorts && strings.Contains(plan, "TEMP B-TREE") {
			faults = append(faults, "it sorts")
		}
		if len(faults) > 0 {
			t.Errorf("%+v: %s\n%s", c.q, strings.Join(faults, "; "), plan)
		}
	}
}

func TestStepChangesNoIndexedColumn(t *testing.T) {
	db := mustOpen(t, tempPath(t), Config{})
	columns, err := sqlsaver.IDs(t.Context(), sqlsaver.On(db.readers),
		"SELECT DISTINCT c.name FROM pragma_index_list('heddle_threads') i, pragma_index_info(i.name) c")
	must(t, err)
	_, err = db.writer.ExecContext(t.Context(), "CREATE TRIGGER indexed BEFORE UPDATE OF "+strings.Join(columns, ", ")+
		" ON heddle_threads BEGIN SELECT RAISE(ABORT, 'an indexed column'); END")
	must(t, err)
	must(t, db.Commit(t.Context(), creation("a")))
	must(t, db.Commit(t.Context(), checkpoint.Commit{Thread: "a", If: checkpoint.Rev{1}, Next: checkpoint.Rev{2}}))
	err = db.Commit(t.Context(), checkpoint.Commit{Thread: "a", If: checkpoint.Rev{2}, Next: checkpoint.Rev{3}, Status: &checkpoint.Status{}})
	wantError(t, err, "an indexed column")
}
