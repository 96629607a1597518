package heddle_test

import (
	"context"
	"fmt"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/heddle/heddle"
	"github.com/heddle/heddle/backend/memory"
	"github.com/heddle/heddle/internal/calltrace"
)

var begin = heddle.Command[trail]{Input: says("in")}

func TestStreamOrder(t *testing.T) {
	thread := fresh(around(chain(func(ctx context.Context, s *trail) error {
		heddle.Emit(ctx, "hello")
		ctx, end := calltrace.Start(ctx, calltrace.Span{Kind: calltrace.Model, Name: "m"})
		calltrace.Token(ctx, "tok")
		end(calltrace.Result{OutputTokens: 1})
		return logs("a")(ctx, s)
	}, asks("q"))))
	names := map[heddle.EventKind]string{heddle.EventValues: "values", heddle.EventUpdate: "update", heddle.EventTaskStart: "start",
		heddle.EventTaskEnd: "end", heddle.EventCheckpoint: "checkpoint", heddle.EventCustom: "custom", heddle.EventInterrupt: "interrupt",
		heddle.EventToken: "token", heddle.EventCallStart: "call", heddle.EventCallEnd: "called", heddle.EventDone: "done"}
	var got []string
	for e, err := range thread.Stream(t.Context(), begin, heddle.AllEvents) {
		noError(t, err)
		path, _, _ := strings.Cut(e.Namespace, ":")
		got = append(got, fmt.Sprintf("%s/%s%d", path, names[e.Kind], e.Step))
		if e.Kind == heddle.EventValues && e.Step == 1 {
			wantJSON(t, must(e.Snapshot.JSON()), `{"log":["in","a"]}`)
			wantEqual(t, "stored tokens", e.Snapshot.Writes[0].Calls[0].OutputTokens, 1)
		}
		if e.Kind == heddle.EventTaskStart && e.Task.Node == "a" {
			wantJSON(t, must(e.Input()), `{"log":["in"]}`)
		}
	}
	wantEqual(t, "events", strings.Join(got, " "), "/checkpoint-1 /checkpoint0 /values0 /start1 sub/checkpoint-1 sub/checkpoint0 sub/values0 "+
		"sub/start1 sub/custom1 sub/call1 sub/token1 sub/called1 sub/update1 sub/end1 sub/checkpoint1 sub/values1 sub/start2 sub/end2 /end1 /interrupt1 /done0")
}

func TestAReportedTaskIsSaved(t *testing.T) {
	release := make(chan struct{})
	b, db := beside(logs("a"), func(context.Context, *trail) error { <-release; return nil }), memory.New()
	for e, err := range open(b, db).Stream(t.Context(), begin, heddle.EventUpdate) {
		noError(t, err)
		if e.Kind == heddle.EventUpdate && e.Task.Node == "a" {
			close(release)
			wantLog(t, must(open(b, db).State(t.Context())).Values, "in a")
		}
	}
}

func chatters(ctx context.Context, s *trail) error {
	for i := 0; i < 1000 && ctx.Err() == nil; i++ {
		heddle.Emit(ctx, i)
	}
	s.Log.Append("done")
	return ctx.Err()
}

func TestASlowReaderLosesNothing(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		next := map[string]int{}
		for e, err := range fresh(beside(chatters, chatters)).Stream(t.Context(), begin, heddle.EventCustom) {
			noError(t, err)
			if e.Kind == heddle.EventCustom {
				wantEqual(t, "event", e.Data.(int), next[e.Task.Node])
				next[e.Task.Node]++
				time.Sleep(50 * time.Millisecond)
			}
		}
		wantJSON(t, next, `{"a":1000,"b":1000}`)
	})
}

func TestAReaderThatLeavesStopsTheRun(t *testing.T) {
	synctest.Test(t, func(t *testing.T) { // which fails if a goroutine is left
		thread := fresh(around(beside(chatters, chatters)))
		for _, err := range thread.Stream(t.Context(), begin, heddle.EventCustom) {
			noError(t, err)
			break
		}
		wantEqual(t, "status", must(thread.State(t.Context())).Status, heddle.StatusInterrupted)
		wantLog(t, must(thread.Continue(t.Context())).Values, "in done done")
	})
}

func TestCancellingFreesTheThreadOfAStalledReader(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		thread := fresh(chain(chatters))
		ctx, cancel := context.WithCancel(t.Context())
		defer cancel()
		var last error
		for e, err := range thread.Stream(ctx, begin, heddle.EventCustom) {
			last = err
			if e.Data == 0 {
				cancel()
				synctest.Wait()
				wantLog(t, must(thread.Continue(t.Context())).Values, "in done")
			}
		}
		wantError(t, last, context.Canceled)
	})
}
