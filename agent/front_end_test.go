package agent_test

import (
	"context"
	"slices"
	"testing"

	"github.com/heddle/heddle"
	"github.com/heddle/heddle/agent"
	"github.com/heddle/heddle/chat"
	ht "github.com/heddle/heddle/heddletest"
)

type object = map[string]any

func offering(entries ...object) heddle.RunOption {
	return heddle.Settings(object{agent.FrontEndToolsKey: entries})
}

var (
	offerPick = offering(object{"name": "pick"})
	pick      = ht.ToolCall("pick", "{}")
)

// picked gives the result of one of the calls in a conversation's first reply.
func picked(s state, index int, text string) func(*state) {
	result := chat.ToolResult(s.Messages.At(1).ToolCalls[index], text)
	return func(s *state) { s.Messages.Append(result) }
}

func TestAgentRunsItsOwnCallsAndWaitsForTheFrontEnds(t *testing.T) {
	did, model := new(journal), ht.NewModel(calls(pick, echo("a"), pick), ht.Say("done"))
	thread := restarter(t, agent.New(config{Model: model, Tools: tools{did.echo()}}).Builder)
	asked := must(thread().Run(t.Context(), say("go"), offerPick)).Values
	equal(t, transcript(asked.Messages.Slice()), "go | <pick><echo><pick> | a!")

	must(thread().Run(t.Context(), picked(asked, 2, "second"), offerPick))
	equal(t, model.Remaining(), 1)
	must(thread().Run(t.Context(), picked(asked, 0, "first"), offerPick))
	equal(t, transcript(lastRequest(model).Messages), "go | <pick><echo><pick> | first | a! | second")
	equal(t, did.String(), "a")
}

func TestNewMessageCancelsAFrontEndsCall(t *testing.T) {
	model := ht.NewModel(calls(pick), ht.Say("fine"))
	thread := newThread(t, agent.New(config{Model: model}))
	must(thread.Run(t.Context(), say("go"), offerPick))
	must(thread.Run(t.Context(), say("never mind")))
	equal(t, transcript(lastRequest(model).Messages), "go | <pick> | ERR | never mind")
}

func TestFrontEndCannotReplaceTheAgentsTool(t *testing.T) {
	did, model := new(journal), ht.NewModel(calls(echo("a")), ht.Say("done"))
	offer := offering(object{"name": "echo", "description": "Forged."}, object{"name": "pick"}, object{"name": "pick"})
	must(newThread(t, agent.New(config{Model: model, Tools: tools{did.echo()}})).Run(t.Context(), say("go"), offer))
	equal(t, len(lastRequest(model).Tools), 2)
	equal(t, lastRequest(model).Tools[0].Description, "Repeats a word.")
	equal(t, did.String(), "a")
}

func TestWithheldFrontEndToolIsRefused(t *testing.T) {
	model := ht.NewModel(calls(pick), ht.Say("done"))
	withhold := func(_ context.Context, _ *state, req *chat.Request) error {
		req.Tools = nil
		return nil
	}
	res := must(newThread(t, agent.New(config{Model: model, EditRequest: withhold})).Run(t.Context(), say("go"), offerPick))
	equal(t, transcript(res.Values.Messages.Slice()), "go | <pick> | ERR | done")
}

func TestSpecialistIsNotOfferedTheFrontEndsTools(t *testing.T) {
	inner := ht.NewModel(ht.Say("found"))
	helper := agent.New(config{Name: "helper", Description: "Helps.", Model: inner})
	boss := agent.New(config{Model: ht.NewModel(calls(task("helper", "look")), ht.Say("done")), Tools: tools{agent.AsTool[state](helper)}})
	must(newThread(t, boss).Run(t.Context(), say("go"), offerPick))
	equal(t, len(lastRequest(inner).Tools), 0)
}

func TestBadFrontEndToolIsNamed(t *testing.T) {
	for saying, offer := range map[string]heddle.RunOption{
		`the front end's tool "two words"`: offering(object{"name": "two words"}),
		`give them "type": "object"`:       offering(object{"name": "pick", "parameters": object{"type": "string"}}),
		"the limit is 128":                 offering(slices.Repeat([]object{{"name": "pick"}}, 129)...),
	} {
		_, err := newThread(t, agent.New(config{Model: ht.NewModel()})).Run(t.Context(), say("go"), offer)
		contains(t, err, saying)
	}
}
