package deploy_test

import (
	"context"
	"errors"
	"fmt"
	"testing"
	"time"

	"github.com/heddle/heddle"
	"github.com/heddle/heddle/deploy"
)

func awaitPayment(ctx context.Context, _ *note) error {
	_, err := heddle.Receive[bool](ctx, "paid")
	return err
}

func nap(ctx context.Context, _ *note) error { return heddle.Sleep(ctx, "nap", time.Hour) }

func crash(context.Context, *note) error { return errors.New("no such order") }

func (w world) check(graph heddle.Definition) deploy.CheckResult {
	return must(deploy.Check(w.Context(), []heddle.AnyGraph{w.guarded(graph)}, deploy.CheckOptions{}))
}

func TestFailureBeforeAWait(t *testing.T) {
	for name, wait := range map[string]func(context.Context, *note) error{"signal": awaitPayment, "sleep": nap} {
		t.Run(name, func(t *testing.T) {
			w := newWorld(t)
			w.start(line(wait), "t", `{}`)
			if got := w.check(line(wait)); len(got.Problems)+len(got.Unchecked) > 0 {
				t.Errorf("got %+v for the same code", got)
			}
			w.wantReplay(line(wait), deploy.Same)

			wantTexts(t, fmt.Sprint(w.check(line(crash)).Problems), "node", "no such order")
			w.wantReplay(line(crash), deploy.Differs, "+it fails: no such order")
		})
	}
}

func TestSignalThatIsNoLongerAwaited(t *testing.T) {
	w := newWorld(t)
	w.start(line(awaitPayment), "t", `{}`)
	wantTexts(t, fmt.Sprint(w.check(line(write("shipped"))).Problems), "answer", `"paid"`)
	ship := func(ctx context.Context, _ *note) error {
		_, err := heddle.Once(ctx, "ship", func(context.Context, string) (bool, error) { return false, refuse(t, "the effect") })
		return err
	}
	wantTexts(t, fmt.Sprint(w.check(line(ship)).Problems), `"paid"`, `perform the effect "ship"`)
}
