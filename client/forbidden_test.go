package client_test

import (
	"context"
	"testing"

	"github.com/heddle/heddle"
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
