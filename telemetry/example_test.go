package telemetry_test

import (
	"context"
	"fmt"
	"log"

	sdktrace "go.opentelemetry.io/otel/sdk/trace"
	"go.opentelemetry.io/otel/sdk/trace/tracetest"

	"github.com/heddle/heddle"
	"github.com/heddle/heddle/agent"
	"github.com/heddle/heddle/chat"
	"github.com/heddle/heddle/heddletest"
	"github.com/heddle/heddle/telemetry"
)

func ExampleNew() {
	// A real program gives the provider an exporter, such as otlptracehttp's.
	recorder := tracetest.NewSpanRecorder()
	provider := sdktrace.NewTracerProvider(sdktrace.WithSpanProcessor(recorder))

	greeter := agent.New(agent.Config[agent.State]{Name: "greeter", Model: heddletest.NewModel(heddletest.Say("Hello."))})
	observer := telemetry.New(telemetry.Config{TracerProvider: provider})
	graph, err := greeter.Compile(heddle.Config{Observer: observer})
	if err != nil {
		log.Fatal(err)
	}
	if _, err := graph.Thread("ann").Run(context.Background(), func(s *agent.State) { s.Messages.Append(chat.User("Hi")) }); err != nil {
		log.Fatal(err)
	}
	for _, span := range recorder.Started() {
		fmt.Println(span.Name())
	}
	// Output:
	// invoke_workflow greeter
	// step
	// node model
	// chat scripted
}
