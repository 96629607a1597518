package heddle_test

import (
	"context"
	"fmt"
	"testing"

	"github.com/heddle/heddle"
	"github.com/heddle/heddle/backend/memory"
)

// sendable returns a graph that runs a node, and has a worker "work" that asks if its argument is 0.
func sendable(first node) *heddle.Builder[trail] {
	b := heddle.New[trail]("test")
	b.Node("a", first, heddle.MayGoto("work"))
	b.Edge(heddle.Start, "a")
	heddle.Worker(b, "work", func(ctx context.Context, s *trail, n int) error {
		s.Log.Append(fmt.Sprint(s.Text, n))
		if n == 0 {
			return asks("zero")(ctx, s)
		}
		return nil
	})
	return b
}

func sending(args ...any) heddle.Command[trail] {
	var cmd heddle.Command[trail]
	for _, arg := range args {
		cmd.Sends = append(cmd.Sends, heddle.Send{Worker: "work", Arg: arg})
	}
	return cmd
}

func TestSendsRunInOrderAndSeeTheUpdate(t *testing.T) {
	thread := fresh(sendable(logs("a")))
	must(thread.Run(t.Context(), nil))
	cmd := sending(2, 1, 2)
	cmd.Goto = []string{"a"}
	cmd.Update = func(s *trail) { s.Text = "n" }
	wantLog(t, must(thread.Do(t.Context(), cmd)).Values, "a a n2 n1 n2")
}

func TestSendsJoinATaskThatIsAnswered(t *testing.T) {
	thread := fresh(sendable(asks("q")))
	cmd := sending(1)
	cmd.Answers = heddle.Answers{must(thread.Run(t.Context(), nil)).Interrupts[0].ID: "yes"}
	wantLog(t, must(thread.Do(t.Context(), cmd)).Values, "q=yes 1")
}

func TestSentArgumentSurvivesARestart(t *testing.T) {
	b, db := sendable(logs("a")), memory.New()
	must(open(b, db).Run(t.Context(), nil))
	must(open(b, db).Do(t.Context(), sending(0, 1)))
	wantLog(t, must(open(b, db).Resume(t.Context(), "ok")).Values, "a 0 zero=ok 1")
}

func TestBadSendChangesNothing(t *testing.T) {
	thread := fresh(sendable(logs("a")))
	must(thread.Run(t.Context(), nil))
	before := len(checkpoints(t, thread))
	withInput := sending(1)
	withInput.Input = says("input")
	for saying, cmd := range map[string]heddle.Command[trail]{
		"its argument is a":   sending(1, "two"),
		"is not JSON":         sending(func() {}),
		"not a worker":        {Sends: []heddle.Send{{Worker: "a", Arg: 1}}},
		`did you mean "work"`: {Sends: []heddle.Send{{Worker: "worq", Arg: 1}}},
		`"__end__"`:           {Sends: []heddle.Send{{Worker: heddle.End, Arg: 1}}},
		"new input":           withInput,
	} {
		wantError(t, errOf(thread.Do(t.Context(), cmd)), heddle.ErrInvalid, saying)
	}
	wantEqual(t, "the number of checkpoints", len(checkpoints(t, thread)), before)
}
