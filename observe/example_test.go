package observe_test

import (
	"context"
	"fmt"
	"log"
	"log/slog"
	"os"

	"github.com/heddle/heddle"
	"github.com/heddle/heddle/agent"
	"github.com/heddle/heddle/chat"
	"github.com/heddle/heddle/heddletest"
	"github.com/heddle/heddle/observe"
	"github.com/heddle/heddle/telemetry"
)

// Log each attempt of a node and each call, with slog.
func Example() {
	logger := slog.New(slog.NewTextHandler(os.Stdout, &slog.HandlerOptions{ReplaceAttr: withoutTime}))

	logs := heddle.NewObserver(observe.Hooks{
		Attempt: func(ctx context.Context, a observe.Attempt) (context.Context, func(observe.End)) {
			return ctx, func(end observe.End) {
				logger.InfoContext(ctx, "attempt", "thread", a.Thread, "node", a.Node, "outcome", end.Outcome, "err", end.Err)
			}
		},
		Call: func(ctx context.Context, c observe.Call) (context.Context, func(observe.CallEnd)) {
			return ctx, func(end observe.CallEnd) {
				logger.InfoContext(ctx, "call", "thread", c.Thread, "kind", c.Kind, "name", c.Name, "outcome", end.Outcome)
			}
		},
	})
	graph, err := greeter().Compile(heddle.Config{Observer: logs})
	if err != nil {
		log.Fatal(err)
	}
	if _, err := graph.Thread("ann").Run(context.Background(), sayHi); err != nil {
		log.Fatal(err)
	}
	// Output:
	// level=INFO msg=call thread=ann kind=model name=scripted outcome=ok
	// level=INFO msg=attempt thread=ann node=model outcome=ok err=<nil>
}

// Use hooks of your own beside OpenTelemetry. They come second, so their context has the span.
func Example_withTelemetry() {
	logs := heddle.NewObserver(observe.Hooks{
		Run: func(ctx context.Context, run observe.Run) (context.Context, func(observe.End)) {
			return ctx, func(end observe.End) { fmt.Println(run.Graph, run.Thread, end.Outcome) }
		},
	})
	both := heddle.JoinObservers(telemetry.New(telemetry.Config{}), logs)
	graph, err := greeter().Compile(heddle.Config{Observer: both})
	if err != nil {
		log.Fatal(err)
	}
	if _, err := graph.Thread("ann").Run(context.Background(), sayHi); err != nil {
		log.Fatal(err)
	}
	// Output: greeter ann ok
}

func greeter() *agent.Agent[agent.State] {
	return agent.New(agent.Config[agent.State]{Name: "greeter", Model: heddletest.NewModel(heddletest.Say("Hello."))})
}

func sayHi(s *agent.State) { s.Messages.Append(chat.User("Hi")) }

func withoutTime(_ []string, a slog.Attr) slog.Attr {
	if a.Key == slog.TimeKey {
		return slog.Attr{}
	}
	return a
}
