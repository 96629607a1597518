package backendtest_test

import (
	"errors"
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/heddle/heddle/checkpoint"
	"github.com/heddle/heddle/internal/test/backendtest"
)

// The SQL back ends list in other ways once a label has a thousand threads.
func TestListingsByCommonLabels(t *testing.T) {
	backends := []backendtest.Backend{backendtest.SQLite, backendtest.Postgres, backendtest.MySQL}
	backendtest.Each(t, backends, func(t *testing.T, b backendtest.Backend) {
		db, model := b.Open(t), backendtest.Memory.Open(t)
		inParallel(t, 1100, func(_, i int) error {
			c := step(fmt.Sprintf("t%04d", i), 1)
			c.Status, c.Labels = &checkpoint.Status{Graph: "g", Phase: "idle"}, map[string]string{"old": "1"}
			c.Created, c.Updated = time.UnixMicro(int64(i+1)), time.UnixMicro(int64(i/3+1))
			if i >= 1050 {
				c.Labels = nil
			}
			if i%100 == 0 {
				c.Status.Phase = "error"
			}
			return errors.Join(model.Commit(t.Context(), c), db.Commit(t.Context(), c))
		})
		for _, q := range []checkpoint.Query{
			{Limit: 20},
			{Limit: 20, Offset: 5, Graph: "g", Phase: "idle"},
			{Limit: 20, Offset: 940},
			{Limit: 20, Offset: 1040},
			{Limit: 20, Phase: "error"},
			{Limit: 20, After: &checkpoint.Thread{ID: "t0010", Updated: time.UnixMicro(4)}},
			{Graph: "g"},
		} {
			q.Labels, q.Order, q.Desc = map[string]string{"old": "1"}, checkpoint.ByUpdated, true
			got, gotCount := listed(t, db, q)
			want, wantCount := listed(t, model, q)
			if !slices.Equal(got, want) || gotCount != wantCount {
				t.Errorf("%+v: listed %v of %d, want %v of %d", q, got, gotCount, want, wantCount)
			}
		}
	})
}

func listed(t *testing.T, db backendtest.DB, q checkpoint.Query) (ids []string, count int) {
	threads, err := db.List(t.Context(), q)
	must(t, err)
	for _, thread := range threads {
		ids = append(ids, thread.ID)
	}
	count, err = db.Count(t.Context(), q)
	must(t, err)
	return ids, count
}
