package tables

import (
	"context"
	"slices"
	"strconv"
)

// Turn says whose waiting runs come next. Owners take turns in the order of their
// names, and each one's runs go by priority and then by time.
type Turn struct {
	Graph string
	// After is the owner who had the last turn.
	After string
	// MostRunning, unless zero, passes over an owner who has that many runs at work.
	MostRunning int
	// Except lists runs to pass over.
	Except []string
}

// atWork is the condition that a process is working on the run r. It takes the clock.
const atWork = "r.status = 'running' AND EXISTS (SELECT 1 FROM {p}threads c WHERE c.id = r.thread AND c.owner <> '' AND c.due > {now})"

// woken is the condition that the run r waits for recovery to go on with it. It takes a graph and the clock.
const woken = "r.status = 'running' AND r.graph = ? AND EXISTS (SELECT 1 FROM {p}threads c WHERE c.id = r.thread AND c.due > 0 AND c.due <= {now})"

// withStartJob is the condition that a run waits with a start job, as the index of turns has it. It takes a graph.
var withStartJob = "ring <> 0 AND ended = 0 AND rung = " + strconv.Itoa(JobAdded) + " AND graph = ?"

// TakeTurns notes that the caller will start up to n of a graph's runs that have a start
// job, and returns their outlines. It moves the turn on, and reports whether a cap held any back.
func (db *DB) TakeTurns(ctx context.Context, turn *Turn, n int) (taken []*Run, held bool, _ error) {
	after := turn.After
	err := db.Write(ctx, func(ctx context.Context, tx *Tx) error {
		taken = nil
		held = false
		turn.After = after
		if turn.MostRunning > 0 {
			if err := tx.lockTurns(ctx); err != nil {
				return err
			}
		}
		for len(taken) < n {
			// Each run that is taken counts against the cap on the next.
			most := n - len(taken)
			if turn.MostRunning > 0 {
				most = 1
			}
			runs, err := tx.takeTurn(ctx, turn, most)
			if err != nil {
				return err
			}
			taken = append(taken, runs...)
			if len(runs) < most {
				break
			}
		}
		if len(taken) == n || turn.MostRunning == 0 {
			return nil
		}
		found, err := tx.number(ctx, "SELECT 1 FROM {p}server_runs WHERE "+withStartJob+" LIMIT 1", turn.Graph)
		held = found > 0
		return err
	})
	return taken, held, err
}

// lockTurns makes replicas count against a cap one after another. SQLite has only one writer anyway.
func (tx *Tx) lockTurns(ctx context.Context) error {
	lock := tx.share.OnPostgres("SELECT 1 FROM pg_advisory_xact_lock(hashtext('{p}server_runs'))")
	if lock == "" {
		return nil
	}
	_, err := tx.number(ctx, lock)
	return err
}

// takeTurn takes runs of the owners after the last one, and then of those from the first on.
func (tx *Tx) takeTurn(ctx context.Context, turn *Turn, most int) (taken []*Run, _ error) {
	after := turn.After
	for _, owners := range []string{"owner > ?", "owner <= ?"} {
		var f filter
		f.add(withStartJob, turn.Graph)
		f.add(owners, after)
		if len(turn.Except) > 0 {
			listed, arg := tx.share.In("id", turn.Except)
			f.add("NOT "+listed, arg)
		}
		if turn.MostRunning > 0 {
			// A run that has woken keeps a place, or it would wait for its owner's whole backlog.
			f.add("owner NOT IN (SELECT owner FROM {p}server_runs r WHERE ended = 0 AND (ring <> 0 AND rung = ? OR "+atWork+" OR "+woken+") GROUP BY owner HAVING count(*) >= ?)",
				JobTaken, tx.share.Clock(), turn.Graph, tx.share.Clock(), turn.MostRunning)
		}
		runs, err := list(ctx, tx.Queries, tx.scanRun, "UPDATE {p}server_runs SET rung = ?, ring = ? WHERE id IN (SELECT id FROM {p}server_runs"+f.where()+
			" ORDER BY owner, priority, due LIMIT ?"+tx.share.OnPostgres(" FOR NO KEY UPDATE SKIP LOCKED")+") RETURNING "+runColumns+", NULL, NULL",
			slices.Concat([]any{JobTaken, micros(Now())}, f.args, []any{most - len(taken)})...)
		if err != nil {
			return nil, err
		}
		if len(runs) > 0 {
			turn.After = ""
		}
		for _, run := range runs {
			turn.After = max(turn.After, run.Owner)
		}
		taken = append(taken, runs...)
		if len(taken) == most {
			break
		}
	}
	return taken, nil
}

// CountRunning counts an owner's runs that some process is working on.
func (q Queries) CountRunning(ctx context.Context, owner string) (int, error) {
	return q.number(ctx, "SELECT count(*) FROM {p}server_runs r WHERE owner = ? AND ended = 0 AND "+atWork, owner, q.share.Clock())
}
