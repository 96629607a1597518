//go:build unix

package chaos

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"
	"golang.org/x/sync/errgroup"
)

const (
	succeeded  = "runs that succeeded"
	capped     = "runs that failed at the cap on takeovers"
	takeovers  = "takeovers"
	triedAgain = "effects tried again before a record"
	late       = "effects tried late by a worker that had lost its run"
)

// verifyJobs waits until no job is left that River would never clean up. Its leader
// takes over a minute to finish those that were dropped, so only the long form waits for that.
func (r *round) verifyJobs(ctx context.Context, db *pgx.Conn) {
	query := "SELECT count(*) FROM river_job WHERE finalized_at IS NULL"
	if !r.patient {
		query += " AND metadata ->> 'cancel_attempted_at' IS NULL"
	}
	for left := 1; left > 0; {
		must(r.t, db.QueryRow(r.t.Context(), query).Scan(&left))
		if left > 0 && !pause(ctx, 200*time.Millisecond) {
			r.t.Errorf("%d jobs are left over", left)
			return
		}
	}
}

func (r *round) verify(ctx context.Context, sessions []*session) {
	receipts := r.verifyLedger()
	r.verifyResults(receipts)
	var group errgroup.Group
	group.SetLimit(8)
	for _, s := range sessions {
		group.Go(func() error {
			if err := s.verify(ctx, receipts); err != nil {
				r.t.Errorf("session %d, %s: %v", s.number, s.thread, err)
			}
			return nil
		})
	}
	must(r.t, group.Wait())
	log, err := os.ReadFile(r.replicas[0].log.Name())
	must(r.t, err)
	r.count(takeovers, strings.Count(string(log), "a run lost its worker and is taken over"))
	if r.counts[succeeded] == 0 || r.patient && r.counts[takeovers] < r.kills {
		r.t.Error("too little happened for the round to prove anything")
	}
}

// verifyLedger returns the receipt that was recorded for each effect. An effect
// may happen again before its record is saved, or in a worker that had frozen
// just before it. But Once must return one receipt only, and each try must have the same key.
func (r *round) verifyLedger() (recorded map[string]string) {
	text, err := os.ReadFile(string(r.ledger))
	must(r.t, err)
	recorded, keys := map[string]string{}, map[string]string{}
	for line := range strings.Lines(string(text)) {
		var what, name, receipt, key string
		_, err := fmt.Sscan(line, &what, &name, &receipt, &key)
		must(r.t, err)
		switch {
		case what == "recorded" && recorded[name] == "":
			recorded[name] = receipt
		case what == "recorded" && recorded[name] == receipt:
			r.count("effects replayed from their record", 1)
		case what == "recorded":
			r.t.Errorf("effect %s was repeated after its record: its receipts are %s and %s", name, recorded[name], receipt)
		case keys[name] == "":
			keys[name] = key
			r.count("effects", 1)
		case keys[name] != key:
			r.t.Errorf("effect %s had the keys %s and %s", name, keys[name], key)
		case recorded[name] == "":
			r.count(triedAgain, 1)
		default:
			r.count(late, 1)
		}
	}
	return recorded
}

type threadState struct {
	Values struct {
		Log      []string
		Receipts map[string]string
	}
}

// atRest returns the thread's runs by label and its state, once all have ended.
// A request that was never answered may yet have made one.
func (s *session) atRest(ctx context.Context) (map[string]run, threadState, error) {
	for {
		var before, after []run
		var state threadState
		err := errors.Join(s.get(ctx, s.thread+"/runs", &before), s.get(ctx, s.thread+"/state", &state), s.get(ctx, s.thread+"/runs", &after))
		if statusOf(err) == http.StatusNotFound {
			return nil, threadState{}, nil
		}
		if err != nil {
			return nil, state, err
		}
		if slices.Equal(before, after) && !slices.ContainsFunc(after, func(r run) bool { return r.Status == "pending" || r.Status == "running" }) {
			runs := map[string]run{}
			for _, r := range after {
				runs[r.Metadata.Label] = r
			}
			if len(runs) < len(after) {
				return nil, state, fmt.Errorf("one request made two runs: %v", after)
			}
			return runs, state, nil
		}
		if !pause(ctx, 200*time.Millisecond) {
			return nil, state, fmt.Errorf("its runs never ended: %v", after)
		}
	}
}

func (s *session) verify(ctx context.Context, recorded map[string]string) error {
	runs, state, err := s.atRest(ctx)
	if err != nil {
		return err
	}
	log := state.Values.Log
	for i, sub := range s.sent {
		made, exists := runs[sub.label]
		if err := s.verifyRun(ctx, sub, made, exists); err != nil {
			return fmt.Errorf("%s, run %s: %w", sub.label, sub.id, err)
		}
		if sub.resumes || !exists {
			continue
		}
		want, whole := wholeOrder, made.Status == "success"
		if sub.asks {
			var resumed run
			if i+1 < len(s.sent) {
				resumed = runs[s.sent[i+1].label]
			}
			if resumed.ID == "" {
				want = want[:slices.Index(want, "charge")]
			}
			whole = whole && resumed.Status != "error"
		}
		for _, step := range want {
			if len(log) > 0 && log[0] == sub.label+":"+step {
				log = log[1:]
			} else if whole {
				return fmt.Errorf("%s lacks %s, or has it out of place: %v", sub.label, step, state.Values.Log)
			}
		}
	}
	if len(log) > 0 {
		return fmt.Errorf("%s should not be in the log, or not there: %v", log[0], state.Values.Log)
	}
	for name, receipt := range state.Values.Receipts {
		if first := recorded[name]; first != "" && receipt != first {
			return fmt.Errorf("effect %s has the receipt %s in the state, but %s was recorded", name, receipt, first)
		}
	}
	return nil
}

func (s *session) verifyRun(ctx context.Context, sub *submission, made run, exists bool) error {
	switch {
	case sub.id == "" && !exists:
		s.count("requests that failed and made no run", 1)
		return nil
	case sub.id == "":
		s.count("requests that failed and made a run", 1)
	case exists && sub.rolledBack:
		return fmt.Errorf("it was rolled back, but is %s", made.Status)
	case sub.rolledBack:
		s.count("runs that were rolled back", 1)
		return nil
	case !exists:
		return errors.New("it was accepted, and is lost")
	case made != sub.ended:
		return fmt.Errorf("it ended as %v, and is now %v", sub.ended, made)
	default:
		var replay []event
		if err := s.read(ctx, sub.id, &replay); err != nil {
			return err
		}
		if !slices.Equal(replay, sub.events) || !strings.Contains(replay[len(replay)-1].data, `"`+made.Status+`"`) {
			return fmt.Errorf("it is %s, and its client got\n%v\nbut its replay is\n%v", made.Status, sub.events, replay)
		}
		if node := untold(replay); node != "" && made.Status == "success" && !sub.asks && !sub.resumes {
			return fmt.Errorf("its stream has no update of %s: %v", node, replay)
		}
	}
	switch {
	case made.Status == "success":
		s.count(succeeded, 1)
	case made.Status == "interrupted" && sub.interrupted:
		s.count("runs that were cancelled", 1)
	case made.Status == "error" && strings.Contains(made.Error.Message, "the run has lost its"):
		s.count(capped, 1)
	default:
		return fmt.Errorf("it ended as %s: %v", made.Status, made.Error)
	}
	if !s.patient {
		return nil
	}
	told := s.hooks.await(ctx, made.ID)
	if len(told) == 0 || slices.ContainsFunc(told, func(status string) bool { return status != made.Status }) {
		return fmt.Errorf("it is %s, and its webhook said %v", made.Status, told)
	}
	s.count("webhooks repeated", len(told)-1)
	return nil
}

// untold returns a top-level node of a whole order whose update is missing from its events.
func untold(events []event) string {
	for _, node := range []string{"begin", "pack", "charge", "shipping"} {
		if !slices.ContainsFunc(events, func(e event) bool { return e.name == "updates" && strings.HasPrefix(e.data, `{"`+node+`"`) }) {
			return node
		}
	}
	return ""
}
