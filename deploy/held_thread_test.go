package deploy_test

import (
	"context"
	"testing"

	"github.com/heddle/heddle"
	"github.com/heddle/heddle/deploy"
)

func TestReplayChangesNoThreadThatANodeHolds(t *testing.T) {
	type change = func(context.Context, *heddle.Thread[heddle.JSON]) error
	w := newWorld(t)
	w.start(line(write("")), "t", `{}`)
	held := w.guarded(line(write(""))).Thread("t")
	replay := func(verdict deploy.Verdict, do change) {
		t.Helper()
		w.wantReplay(line(func(ctx context.Context, _ *note) error { return do(ctx, held) }), verdict)
	}
	replay(deploy.Same, func(ctx context.Context, th *heddle.Thread[heddle.JSON]) error {
		return th.SetMetadata(ctx, map[string]any{"title": "new"})
	})
	replay(deploy.NotReplayable, func(ctx context.Context, th *heddle.Thread[heddle.JSON]) error { return th.Delete(ctx) })
	replay(deploy.NotReplayable, func(ctx context.Context, th *heddle.Thread[heddle.JSON]) error { return th.Create(ctx, nil) })
	replay(deploy.NotReplayable, func(ctx context.Context, th *heddle.Thread[heddle.JSON]) error { return th.CancelBy(ctx, "ann") })
}
