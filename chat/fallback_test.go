package chat_test

import (
	"context"
	"errors"
	"slices"
	"testing"
	"time"

	"github.com/heddle/heddle"
	"github.com/heddle/heddle/chat"
	"github.com/heddle/heddle/heddletest"
	"github.com/heddle/heddle/internal/calltrace"
)

func TestWhenAFallbackGoesOn(t *testing.T) {
	req := chat.Request{Messages: []chat.Message{chat.User("hi")}}
	for kind, goesOn := range map[error]bool{
		chat.ErrUnavailable: true, chat.ErrRateLimited: true, chat.ErrBadRequest: true, chat.ErrTooLong: true,
		chat.ErrRefused: false, chat.ErrCutOff: false, heddle.ErrPaused: false,
	} {
		model := chat.Fallback(heddletest.NewModel(heddletest.Fail(&chat.Error{Kind: kind})), heddletest.NewModel(heddletest.Say("ok")))
		reply, err := model.Generate(t.Context(), req)
		if (reply.Text() == "ok") != goesOn || errors.Is(err, kind) == goesOn {
			t.Errorf("after %q: %q, %v", kind, reply.Text(), err)
		}
	}

	ctx, cancel := context.WithCancel(t.Context())
	stopped := heddletest.NewModel(func(context.Context, chat.Request) (chat.Message, error) {
		cancel()
		return chat.Assistant("half"), ctx.Err()
	})
	if reply, err := chat.Fallback(stopped, heddletest.NewModel()).Generate(ctx, req); reply.Text() != "half" || !errors.Is(err, context.Canceled) {
		t.Errorf("after a cancel: %q, %v", reply.Text(), err)
	}
	if _, err := chat.Fallback(stopped, nil).Generate(t.Context(), req); !errors.Is(err, chat.ErrBadRequest) {
		t.Errorf("with a nil model: %v", err)
	}
}

func TestAFallbackIsRetriedIfAnyModelMightPass(t *testing.T) {
	rejected := &chat.Error{Kind: chat.ErrBadRequest}
	limited := func(wait time.Duration) error { return &chat.Error{Kind: chat.ErrRateLimited, Wait: wait} }
	for _, c := range []struct {
		first, second error
		permanent     bool
		wait          time.Duration
	}{
		{rejected, rejected, true, 0},
		{rejected, limited(time.Hour), false, time.Hour},
		{limited(time.Hour), limited(time.Second), false, time.Second},
		{limited(time.Hour), errors.New("broken"), false, 0},
	} {
		model := chat.Fallback(heddletest.NewModel(heddletest.Fail(c.first)), heddletest.NewModel(heddletest.Fail(c.second)))
		_, err := model.Generate(t.Context(), chat.Request{Messages: []chat.Message{chat.User("hi")}})
		var policy interface {
			Permanent() bool
			RetryAfter() time.Duration
		}
		if !errors.As(err, &policy) || policy.Permanent() != c.permanent || policy.RetryAfter() != c.wait {
			t.Errorf("%v: want permanent %v, and a wait of %v", err, c.permanent, c.wait)
		}
	}
}

func TestOnlyOneLayerRetries(t *testing.T) {
	for attempts, want := range map[int][]bool{1: {true, false}, 2: {true, true, true, true}} {
		var retried []bool
		down := heddletest.NewModelFunc(func(ctx context.Context, _ chat.Request) (chat.Message, error) {
			retried = append(retried, calltrace.Retried(ctx))
			return chat.Message{}, &chat.Error{Kind: chat.ErrUnavailable}
		})
		b := heddle.New[State]("g")
		b.Node("answer", answerWith(chat.Fallback(down, down)), heddle.Attempts(attempts), heddle.Backoff(0, 0))
		b.Edge(heddle.Start, "answer")
		graph, err := b.Compile(heddle.Config{})
		if err != nil {
			t.Fatal(err)
		}
		_, err = graph.Thread("t").Run(t.Context(), adding(chat.User("hi")))
		if !errors.Is(err, chat.ErrUnavailable) || !slices.Equal(retried, want) {
			t.Errorf("with %d attempts: %v, %v", attempts, retried, err)
		}
	}
}
