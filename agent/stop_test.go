package agent_test

import (
	"context"
	"errors"
	"fmt"
	"testing"

	"github.com/heddle/heddle"
	"github.com/heddle/heddle/agent"
	"github.com/heddle/heddle/chat"
	ht "github.com/heddle/heddle/heddletest"
)

// stalling is a reply of 10 tokens that has text and half a call when its run is cancelled.
func stalling(started chan<- struct{}) ht.Turn {
	return func(ctx context.Context, _ chat.Request) (chat.Message, error) {
		close(started)
		<-ctx.Done()
		reply := chat.Assistant("half", ht.ToolCall("echo", `{"wo`))
		reply.Usage.OutputTokens = 10
		return reply, ctx.Err()
	}
}

// stopped runs a thread until started is closed.
func stopped(t *testing.T, thread *heddle.Thread[state], started <-chan struct{}) {
	t.Helper()
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	go func() {
		<-started
		cancel()
	}()
	_, err := thread.Run(ctx, say("go"))
	equal(t, errors.Is(err, context.Canceled), true)
}

func TestAStoppedReply(t *testing.T) {
	shapes := map[string]func(config) *agent.Agent[state]{
		"alone":     agent.New[state],
		"in a team": func(cfg config) *agent.Agent[state] { return agent.Team("team", cfg) },
	}
	for name, shape := range shapes {
		for want, input := range map[string]func(*state){"go | half | next | whole": say("next"), "go | whole": nil} {
			t.Run(name+": "+want, func(t *testing.T) {
				started := make(chan struct{})
				model := ht.NewModel(stalling(started), ht.Say("whole"))
				restart := restarter(t, shape(config{Model: model, MaxTurns: 1}).Builder)
				stopped(t, restart(), started)
				values := must(restart().State(t.Context())).Values
				equal(t, transcript(values.Messages.Slice()), "go | half")
				equal(t, values.Answer(), "")
				equal(t, spent(values), 10)

				if input == nil {
					must(restart().Continue(t.Context()))
				} else {
					must(restart().Run(t.Context(), input))
				}
				equal(t, transcript(must(restart().State(t.Context())).Values.Messages.Slice()), want)
				equal(t, transcript(lastRequest(model).Messages)+" | whole", want)
			})
		}
	}
}

func TestAStoppedReplyDoesNotGetPastAfterModel(t *testing.T) {
	started := make(chan struct{})
	review := func(context.Context, *state, *chat.Message) error { return nil }
	thread := newThread(t, agent.New(config{Model: ht.NewModel(stalling(started), costing(1)), AfterModel: review}))
	stopped(t, thread, started)
	values := must(thread.Run(t.Context(), say("next"))).Values
	equal(t, transcript(values.Messages.Slice()), "go | next | ")
	equal(t, spent(values), 11)
}

func TestASpecialistsFinishedCallsSurviveANewMessage(t *testing.T) {
	type desk struct {
		agent.State
		Paid heddle.List[string] `json:"paid"`
	}
	pay := agent.StateFunc("echo", "", func(_ context.Context, s *desk, w word) (string, error) {
		s.Paid.Append(w.Word)
		return "paid " + w.Word, nil
	})
	wait := agent.Func("wait", "", func(context.Context, struct{}) (string, error) { return "", nil }).WithApproval()
	for depth := 1; depth <= 2; depth++ {
		t.Run(fmt.Sprint("at depth ", depth), func(t *testing.T) {
			a := agent.New(agent.Config[desk]{Name: "ann", Tools: tools{pay, wait},
				Model: ht.NewModel(costing(100, echo("a")), costing(100, echo("b"), ht.ToolCall("wait", "{}")))})
			var model *ht.Model
			for level := range depth {
				model = ht.NewModel(costing(10, task(a.Name(), "x")), costing(1), costing(1))
				a = agent.Supervisor(agent.Config[desk]{Name: fmt.Sprint("boss", level), Model: model}, a)
			}
			restart := restarter(t, a.Builder)
			input := func(s *desk) { say("go")(&s.State) }
			equal(t, len(must(restart().Run(t.Context(), input)).Interrupts), 1)
			must(restart().Run(t.Context(), input))
			seen := lastRequest(model).Messages
			equal(t, transcript(seen[2:]), "ERR | go")
			contains(t, seen[2].Text(), `- echo {"word":"a"}: paid a`, `- echo {"word":"b"}: paid b`, "- wait {}: This call was cancelled")

			values := must(restart().Run(t.Context(), input)).Values
			equal(t, fmt.Sprint(values.Paid.Slice()), "[a b]")
			equal(t, spent(values.State), 202+10*depth)
		})
	}
}
