package telemetry_test

import (
	"context"
	"errors"
	"os/exec"
	"strings"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"go.opentelemetry.io/otel/attribute"
	"go.opentelemetry.io/otel/codes"
	sdkmetric "go.opentelemetry.io/otel/sdk/metric"
	sdktrace "go.opentelemetry.io/otel/sdk/trace"
	"go.opentelemetry.io/otel/trace"
	"go.opentelemetry.io/otel/trace/noop"

	"github.com/heddle/heddle"
	"github.com/heddle/heddle/backend/memory"
	"github.com/heddle/heddle/checkpoint"
	"github.com/heddle/heddle/telemetry"
)

func succeeds(context.Context) error { return nil }

func hangs(ctx context.Context) error { <-ctx.Done(); return ctx.Err() }

func asks(ctx context.Context) error {
	_, err := heddle.Interrupt[bool](ctx, "ok", "Go on?")
	return err
}

func TestSubgraphsRetriesAndANodesOwnSpansNest(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p, b := newProcess(t, false), heddle.New[state]("outer")
		heddle.Subgraph(b, "sub", single(func(ctx context.Context) error {
			if heddle.Info(ctx).Attempt == 1 {
				return errors.New("not \xff yet")
			}
			_, own := trace.SpanFromContext(ctx).TracerProvider().Tracer("mine").Start(ctx, "own")
			defer own.End()
			time.Sleep(2 * time.Second)
			return nil
		}, heddle.Attempts(2)))
		b.Edge(heddle.Start, "sub")
		must(p.thread(b).Run(t.Context(), nil, heddle.RequestKey("r1")))

		p.wantTree(`
invoke_workflow outer ok
  step
    node sub ok
      step
        node sub/a error _OTHER
        node sub/a ok
          own`)
		p.wantAttributes(p.named("invoke_workflow outer")[0], map[attribute.Key]string{
			"gen_ai.operation.name": `"invoke_workflow"`, "gen_ai.agent.name": `"outer"`, "gen_ai.conversation.id": `"t"`, "heddle.run.id": `"r1"`})
		attempts := p.named("node sub/a")
		p.wantAttributes(attempts[1], map[attribute.Key]string{"heddle.node.name": `"sub/a"`, "heddle.node.attempt": "2"})
		if got := attempts[0].Status(); got.Code != codes.Error || got.Description != "not \uFFFD yet" {
			t.Errorf("the failed attempt has status %v", got)
		}
		p.wantSeries(map[string]float64{
			"heddle.runs{graph=outer,status=ok}":                         1,
			"heddle.recoveries{graph=outer}":                             0,
			"heddle.node.retries{graph=outer,node=sub/a}":                1,
			"heddle.node.duration{graph=outer,node=sub/a,status=error}":  1,
			"heddle.node.duration{graph=outer,node=sub/a,status=ok} sum": 2,
		})
	})
}

func TestHowARunEnds(t *testing.T) {
	loop := single(func(ctx context.Context) error { return heddle.Goto(ctx, "a") }, heddle.MayGoto("a"))
	for name, c := range map[string]struct {
		graph           *heddle.Builder[state]
		cause           error // cancels the run after a minute
		run, step, node string
	}{
		"failure":    {single(func(context.Context) error { return errors.New("no") }), nil, "error _OTHER", " error _OTHER", "error _OTHER"},
		"panic":      {single(func(context.Context) error { panic("no") }), nil, "error _OTHER", " error _OTHER", "error _OTHER"},
		"timeout":    {single(hangs, heddle.Timeout(time.Second)), nil, "error timeout", " error timeout", "error timeout"},
		"step limit": {loop, nil, "error step_limit", "", "ok"},
		"question":   {single(asks), nil, "paused", "", "paused"},
		"sleep":      {single(func(ctx context.Context) error { return heddle.Sleep(ctx, "s", time.Hour) }), nil, "sleeping", "", "paused"},
		"cancel":     {single(hangs), context.Canceled, "cancelled", "", "cancelled"},
		"shutdown":   {single(hangs), heddle.ErrShutdown, "handed_over", "", "cancelled"},
	} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				p := newProcess(t, false)
				ctx, cancel := context.WithCancelCause(t.Context())
				defer time.AfterFunc(time.Minute, func() {
					p.wantSeries(map[string]float64{"heddle.runs.active{graph=g}": 1})
					cancel(c.cause)
				}).Stop()
				_, err := p.thread(c.graph).Run(ctx, nil, heddle.StepLimit(1))
				p.wantTree("\ninvoke_workflow g " + c.run + "\n  step" + c.step + "\n    node a " + c.node)
				status, _, _ := strings.Cut(c.run, " ")
				p.wantSeries(map[string]float64{"heddle.runs{graph=g,status=" + status + "}": 1, "heddle.runs.active{graph=g}": 0})
				if got := p.named("invoke_workflow g")[0].Status(); (got.Code == codes.Error) != (status == "error") {
					t.Errorf("the run ended with %v, and its span has status %v", err, got)
				}
			})
		})
	}
}

func wantLink(t *testing.T, from, to span, reason string) {
	t.Helper()
	links := from.Links()
	if len(links) != 1 || !links[0].SpanContext.Equal(to.SpanContext().WithRemote(true)) || links[0].Attributes[0].Value.AsString() != reason {
		t.Errorf("the links are %v, want one that %s %v", links, reason, to.SpanContext().SpanID())
	}
}

func TestAnAnswerInAnotherProcessLinksToThePause(t *testing.T) {
	db := memory.New()
	first, second := processOn(t, db), processOn(t, db)
	must(first.thread(single(asks)).Run(t.Context(), nil))
	must(second.thread(single(asks)).Resume(t.Context(), true))
	must(second.thread(single(asks)).Run(t.Context(), nil))

	runs := second.named("invoke_workflow g")
	wantLink(t, runs[0], first.named("invoke_workflow g")[0], "continues")
	if links := runs[1].Links(); len(links) != 0 {
		t.Errorf("a run with new input has the links %v", links)
	}
}

func TestAnUpdateIsLinkedButIsNoRun(t *testing.T) {
	p := newProcess(t, false)
	thread := p.thread(single(succeeds))
	must(thread.Run(t.Context(), nil, heddle.BreakBefore("a")))
	must(thread.Update(t.Context(), func(s *state) { s.N = 7 }))
	must(thread.Continue(t.Context()))

	runs, update := p.named("invoke_workflow g"), p.named("update g")[0]
	wantLink(t, update, runs[0], "continues")
	wantLink(t, runs[1], update, "continues")
	p.wantSeries(map[string]float64{"heddle.runs{graph=g,status=paused}": 1, "heddle.runs{graph=g,status=ok}": 1})
}

func TestAPauseWithoutTracingLeavesNoLink(t *testing.T) {
	db := memory.New()
	untraced := heddle.Config{Saver: db, Observer: telemetry.New(telemetry.Config{TracerProvider: noop.NewTracerProvider()})}
	must(must(single(asks).Compile(untraced)).Thread("t").Run(t.Context(), nil))
	p := processOn(t, db)
	must(p.thread(single(asks)).Resume(t.Context(), true))
	if links := p.named("invoke_workflow g")[0].Links(); len(links) != 0 {
		t.Errorf("the links are %v", links)
	}
}

// cable counts what it carries to a database, until it is cut.
type cable struct {
	checkpoint.Saver
	cut            atomic.Bool
	commits, bytes float64
}

func (c *cable) Commit(ctx context.Context, commit checkpoint.Commit) error {
	if c.cut.Load() {
		return errors.New("the cable is cut")
	}
	c.commits++
	for _, r := range commit.Put {
		c.bytes += float64(len(r.Data))
	}
	time.Sleep(time.Second)
	return c.Saver.Commit(ctx, commit)
}

func TestATakeoverLinksToTheRunThatDied(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		db := &cable{Saver: memory.New()}
		dying, heir := processOn(t, db), processOn(t, db.Saver)
		if _, err := dying.thread(single(func(context.Context) error { db.cut.Store(true); return nil })).Run(t.Context(), nil); err == nil {
			t.Fatal("the run outlived its database")
		}
		time.Sleep(time.Minute)
		for result, err := range heddle.RecoverOnce(t.Context(), must(single(succeeds).Compile(heir.config))) {
			must(result, err)
		}

		before, after := dying.named("invoke_workflow g")[0], heir.named("invoke_workflow g")[0]
		wantLink(t, after, before, "recovers")
		if a, b := value(before, "heddle.run.id"), value(after, "heddle.run.id"); a != b {
			t.Errorf("run %v was recovered as %v", a, b)
		}
		heir.wantSeries(map[string]float64{"heddle.recoveries{graph=g}": 1, "heddle.runs{graph=g,status=ok}": 1})
		if dying.series()["heddle.commit.duration{status=error}"] == 0 {
			t.Error("no failed commit was counted")
		}
	})
}

func TestCommitsAreMeasured(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		db := &cable{Saver: memory.New()}
		p := processOn(t, db)
		must(p.thread(single(succeeds)).Run(t.Context(), nil))
		p.wantSeries(map[string]float64{
			"heddle.commit.duration{status=ok}": db.commits, "heddle.commit.duration{status=ok} sum": db.commits,
			"heddle.commit.size{} sum": db.bytes, "heddle.run.duration{graph=g,status=ok} sum": db.commits})
	})
}

func TestOnlyTheAPIIsLinked(t *testing.T) {
	for pkg, banned := range map[string][]string{
		".":  {"go.opentelemetry.io/otel/sdk", "go.opentelemetry.io/otel/exporters", "google.golang.org/", "github.com/prometheus/"},
		"..": {"go.opentelemetry.io/"},
	} {
		deps := string(must(exec.Command("go", "list", "-deps", pkg).Output()))
		for _, prefix := range banned {
			if strings.Contains(deps, "\n"+prefix) {
				t.Errorf("package %s links %s", pkg, prefix)
			}
		}
	}
}

// BenchmarkRun runs a graph of 100 steps with one empty node each, without a database.
func BenchmarkRun(b *testing.B) {
	meters := sdkmetric.NewMeterProvider(sdkmetric.WithReader(sdkmetric.NewManualReader()))
	loop := heddle.New[state]("g")
	loop.Node("a", func(ctx context.Context, s *state) error {
		s.N++
		if s.N == 100 {
			return nil
		}
		return heddle.Goto(ctx, "a")
	}, heddle.MayGoto("a"))
	loop.Edge(heddle.Start, "a")
	for _, c := range []struct {
		name     string
		observer heddle.Observer
	}{
		{"off", heddle.Observer{}},
		{"metrics", telemetry.New(telemetry.Config{MeterProvider: meters})},
		{"metrics and spans", telemetry.New(telemetry.Config{MeterProvider: meters, TracerProvider: sdktrace.NewTracerProvider()})},
	} {
		b.Run(c.name, func(b *testing.B) {
			b.ReportAllocs()
			thread := must(loop.Compile(heddle.Config{Observer: c.observer})).Thread("t")
			for b.Loop() {
				must(thread.Run(b.Context(), nil, heddle.StepLimit(100)))
			}
		})
	}
}

func TestAChildLinksToItsParent(t *testing.T) {
	p := newProcess(t, false)
	must(p.thread(single(func(ctx context.Context) error {
		_, err := heddle.StartChild(ctx, "kid", heddle.Child{Graph: "g"})
		return err
	})).Run(t.Context(), nil))
	for _, err := range heddle.RecoverOnce(t.Context(), must(single(succeeds).Compile(p.config))) {
		must(0, err)
	}
	runs := p.named("invoke_workflow g")
	wantLink(t, runs[1], runs[0], "caller")
}
