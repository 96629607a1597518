package backendtest_test

import (
	"context"
	"testing"

	"github.com/heddle/heddle/checkpoint"
	"github.com/heddle/heddle/checkpoint/checkpointtest"
	"github.com/heddle/heddle/internal/sqlshare"
	"github.com/heddle/heddle/internal/test/backendtest"
	"github.com/heddle/heddle/internal/track"
)

// attaching gives every commit a change that concerns no run.
type attaching struct{ checkpoint.Saver }

func (a attaching) Commit(ctx context.Context, c checkpoint.Commit) error {
	c.Attached = track.Attach(&track.Change{Replaces: true})
	return a.Saver.Commit(ctx, c)
}

// Such a commit takes another way through the back end.
func TestCommitWithAnAttachedChangeKeepsTheContract(t *testing.T) {
	backendtest.Each(t, []backendtest.Backend{backendtest.SQLite, backendtest.Postgres}, func(t *testing.T, b backendtest.Backend) {
		checkpointtest.Run(t, func(t *testing.T) checkpoint.Saver {
			db := b.Open(t)
			if err := sqlshare.Of(db).Migrate(t.Context()); err != nil {
				t.Fatal(err)
			}
			return attaching{db}
		})
	})
}
