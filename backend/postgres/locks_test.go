package postgres_test

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/heddle/heddle/backend/postgres"
	"github.com/heddle/heddle/checkpoint"
	"github.com/heddle/heddle/internal/test/backendtest"
)

// There are more locked threads than connections and lanes, so each must let go of both.
func TestLockedThreadsHoldUpNoOther(t *testing.T) {
	t.Parallel()
	const threads = 6
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	defer cancel()
	db, _ := overPool(t, backendtest.Postgres, func(c *pgxpool.Config) { c.MaxConns = 3 })
	var locked, free []string
	for i := range threads {
		locked, free = append(locked, fmt.Sprint(i, " locked")), append(free, fmt.Sprint(i, " free"))
	}
	all := append(locked, free...)
	for _, id := range all {
		must(t, db.Commit(ctx, checkpoint.Commit{Thread: id, Next: checkpoint.Rev{1}, Status: &checkpoint.Status{Owner: "me", DueIn: -time.Hour}}))
	}
	other, err := pgx.Connect(ctx, backendtest.Postgres.Server(t))
	must(t, err)
	defer func() { must(t, other.Close(ctx)) }()
	_, err = other.Exec(ctx, "BEGIN; SELECT FROM "+postgres.Prefix(db)+"threads WHERE id LIKE '% locked' FOR UPDATE")
	must(t, err)

	commitAll := func(ids []string) *sync.WaitGroup {
		var commits sync.WaitGroup
		for _, id := range ids {
			commits.Go(func() {
				if err := db.Commit(ctx, nth(id, 2)); err != nil {
					t.Errorf("%s: %v", id, err)
				}
			})
		}
		return &commits
	}
	waiting := commitAll(locked)
	commitAll(free).Wait()

	// A commit of a locked thread holds no other row, so all of the free ones are renewed.
	lost, err := db.Renew(ctx, "me", all, time.Hour)
	must(t, err)
	overdue, err := db.Count(ctx, checkpoint.Query{Overdue: true})
	must(t, err)
	if len(lost) > 0 || overdue != threads {
		t.Errorf("the renewal lost %v and left %d overdue, want none and %d", lost, overdue, threads)
	}

	_, err = other.Exec(ctx, "ROLLBACK")
	must(t, err)
	waiting.Wait()
}

func TestCommitToAClosedDatabaseIsNotWorthAnotherTry(t *testing.T) {
	db, pool := overPool(t, backendtest.Postgres, oneConnection)
	for _, end := range []func(){pool.Close, func() { must(t, db.Close()) }} {
		end()
		err := db.Commit(t.Context(), nth("a", 1))
		var marked interface{ Permanent() bool }
		if !errors.As(err, &marked) || !strings.Contains(err.Error(), "closed") {
			t.Errorf("got %v, want a permanent error", err)
		}
	}
}
