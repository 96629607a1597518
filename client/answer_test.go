package client_test

import (
	"context"
	"errors"
	"testing"

	"github.com/heddle/heddle"
	"github.com/heddle/heddle/client"
)

func TestAnAnswerFromTheWrongCallerIsForbidden(t *testing.T) {
	ctx := begin(t)
	guarded, err := serve(t.TempDir(), oneNode("guarded", func(ctx context.Context, _ *Logged) error {
		_, err := heddle.Interrupt[bool](ctx, "approve", heddle.Answerers{Subjects: []string{"the-boss"}}.Ask("Pay?"))
		return err
	}))
	must(t, err)
	defer func() { must(t, guarded.stop()) }()
	thread := newThread[Logged](t, guarded.web.URL, "guarded")
	_, err = thread.Run(ctx, nil)
	must(t, err)
	_, err = thread.Resume(ctx, true)
	wantError(t, err, heddle.ErrForbidden, "403")
}

func TestALateAnswerLeavesTheThreadIdle(t *testing.T) {
	ctx := begin(t)
	asking, err := serve(t.TempDir(), oneNode("asking", func(ctx context.Context, _ *Logged) error {
		_, err := heddle.Interrupt[bool](ctx, "approve", "Pay?")
		return err
	}))
	must(t, err)
	defer func() { must(t, asking.stop()) }()
	thread := newThread[Logged](t, asking.web.URL, "asking")
	_, err = thread.Run(ctx, nil)
	must(t, err)
	_, err = thread.Resume(ctx, true)
	must(t, err)

	result, err := thread.Resume(ctx, true)
	if _, failed := errors.AsType[*client.RunError](err); !failed || result.Status != heddle.StatusIdle {
		t.Errorf("a second answer gave the status %q and the error %v", result.Status, err)
	}
}
