package agent_test

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/big"
	"strings"
	"testing"
	"time"

	"github.com/heddle/heddle"
	"github.com/heddle/heddle/agent"
	"github.com/heddle/heddle/chat"
	ht "github.com/heddle/heddle/heddletest"
)

// resultOf returns what the model sees after making one call.
func resultOf(t *testing.T, cfg config, call chat.ToolCall) chat.Message {
	t.Helper()
	model := ht.NewModel(calls(call), ht.Say("done"))
	cfg.Model = model
	equal(t, must(newThread(t, agent.New(cfg)).Run(t.Context(), say("go"))).Values.Answer(), "done")
	return lastSeen(model)
}

func returning[R any](value R, err error) agent.Tool {
	return agent.Func("f", "", func(context.Context, struct{}) (R, error) { return value, err })
}

func TestABadCallGetsAnErrorAndAnotherTurn(t *testing.T) {
	var ran journal
	count := agent.Func("count", "", func(context.Context, struct{ N int32 }) (int, error) { ran.add("count"); return 0, nil })
	ratio := agent.Func("ratio", "", func(context.Context, struct{ N int }) (int, error) { ran.add("ratio"); return 0, nil })
	cfg := config{Tools: tools{ran.echo().WithApproval(), count, ratio}}
	for _, c := range []struct{ tool, args, want string }{
		{"echo", `{"word": "a`, `not a valid JSON object: {"word": "a`},
		{"echo", `["a"]`, "not a valid JSON object"},
		{"echo", `{}`, `missing properties: ["word"]`},
		{"echo", `{"word":1}`, "/properties/word"},
		{"echo", `{"word":"a","Word":"b"}`, "additional properties"},
		{"count", `{"N":1e12}`, "maximum"},
		{"ratio", `{"N":1e30}`, "cannot unmarshal"},
		{"ecko", `{}`, `"echo"`},
	} {
		result := resultOf(t, cfg, ht.ToolCall(c.tool, c.args))
		equal(t, result.IsError, true)
		contains(t, result.Text(), c.want)
	}
	equal(t, ran.String(), "")
	contains(t, resultOf(t, config{}, echo("a")).Text(), "no tools")
}

func TestResults(t *testing.T) {
	slow := agent.Func("f", "", func(ctx context.Context, _ struct{}) (int, error) { <-ctx.Done(); return 0, ctx.Err() })
	for _, c := range []struct {
		tool   agent.Tool
		failed bool
		want   string
	}{
		{returning(1<<53+1, nil), false, "9007199254740993"},
		{returning(map[string]big.Int{"total": *big.NewInt(1250)}, nil), false, `{"total":1250}`},
		{returning("a\xffb\x00", nil), false, "a\uFFFDb\x00"},
		{returning("a"+strings.Repeat("é", 100), nil), false, "a" + strings.Repeat("é", 49) + "\n[The result was cut off after 100 bytes.]"},
		{returning(chat.Message{Content: "a", Blocks: []chat.Block{chat.Text(strings.Repeat("b", 200)), chat.Text("lost")}}, nil), false, "b\n[The result was cut"},
		{returning(chat.Message{Content: "no", IsError: true}, nil), true, "no"},
		{returning(0, errors.New("out of stock")), true, "Error: out of stock"},
		{returning(0, context.Canceled), true, "context canceled"},
		{returning(math.NaN(), nil), true, "cannot be written as JSON"},
		{returning(chat.Message{Artifact: []byte("{")}, nil), true, "artifact is not JSON"},
		{returning(chat.Message{Blocks: []chat.Block{chat.Image("image/png", nil)}}, nil), true, "empty image"},
		{returning(chat.Message{Blocks: []chat.Block{chat.Image("image/png", make([]byte, 9<<20))}}, nil), true, "limit is 8388608"},
		{slow.WithTimeout(time.Millisecond), true, "stopped after 1ms"},
	} {
		result := resultOf(t, config{Tools: tools{c.tool}, MaxResultBytes: 100}, ht.ToolCall("f", "{}"))
		contains(t, result.Text(), c.want)
		equal(t, result.IsError, c.failed)
		equal(t, strings.Contains(result.Text(), "lost"), false)
	}
}

func TestAResultKeepsItsImageAndArtifact(t *testing.T) {
	tool := returning(chat.Message{Content: "chart", Blocks: []chat.Block{chat.Image("image/png", []byte("png"))}, Artifact: []byte(`{"rows":3}`)}, nil)
	result := resultOf(t, config{Tools: tools{tool}}, ht.ToolCall("f", "{}"))
	equal(t, fmt.Sprintf("%s %s %s", result.Text(), result.Parts()[1].Data, result.Artifact), `chart png {"rows":3}`)
}

func TestNewToolChecksWhatItCan(t *testing.T) {
	run := func(_ context.Context, call chat.ToolCall) (chat.Message, error) {
		return chat.ToolResult(call, "ran"), nil
	}
	for schema, want := range map[string]string{
		`{"type":"object","properties":{"a":{"pattern":"^b"}}}`:                                     "does not match",
		`{"type":"object","properties":{"a":{"$ref":"#/$defs/n"}},"$defs":{"n":{"type":"number"}}}`: `want "number"`,
		`{"type":"object","properties":{"a":{"pattern":"^(?!b)"}}}`:                                 "ran",
		`{"type":"object","$schema":"http://json-schema.org/draft-04/schema#"}`:                     "ran",
	} {
		tool := agent.NewTool(chat.Tool{Name: "f", Schema: []byte(schema)}, run)
		contains(t, resultOf(t, config{Tools: tools{tool}}, ht.ToolCall("f", `{"a":"a"}`)).Text(), want)
	}
}

func TestAFatalErrorOrAPanicFailsOnlyItsCall(t *testing.T) {
	errDown := errors.New("database down")
	var ran journal
	tries := 0
	flaky := agent.Func("flaky", "", func(context.Context, struct{}) (string, error) {
		switch tries++; tries {
		case 1:
			return "", fmt.Errorf("query: %w", agent.Fatal(errDown))
		case 2:
			panic("bug")
		}
		return "up", agent.Fatal(nil)
	})
	model := ht.NewModel(calls(ht.ToolCall("flaky", "{}"), echo("a")), ht.Say("done"))
	restart := restarter(t, agent.New(config{Model: model, Tools: tools{flaky, ran.echo()}}).Builder)
	_, err := restart().Run(t.Context(), say("go"))
	equal(t, errors.Is(err, errDown), true)
	_, err = restart().Continue(t.Context())
	contains(t, err, "bug")
	equal(t, transcript(must(restart().Continue(t.Context())).Values.Messages.Slice()), "go | <flaky><echo> | up | a! | done")
	equal(t, ran.String(), "a")
}

func TestStateFuncWritesTheUsersState(t *testing.T) {
	type shop struct {
		agent.State
		Cart heddle.List[string] `json:"cart"`
	}
	add := agent.StateFunc("echo", "", func(_ context.Context, s *shop, w word) (int, error) {
		s.Cart.Append(w.Word)
		return s.Cart.Len(), nil
	})
	first := agent.StateFunc("first", "", func(_ context.Context, s *agent.State, _ struct{}) (string, error) {
		return s.Messages.At(0).Text(), nil
	})
	model := ht.NewModel(calls(echo("tea"), echo("jam"), ht.ToolCall("first", "{}")), ht.Say("done"))
	res := must(newThread(t, agent.New(agent.Config[shop]{Model: model, Tools: tools{add, first}})).Run(t.Context(), func(s *shop) { say("go")(&s.State) }))
	equal(t, fmt.Sprint(res.Values.Cart.Slice()), "[tea jam]")
	equal(t, transcript(res.Values.Messages.Slice()[2:]), "1 | 1 | go | done")
}

func TestWrappersNest(t *testing.T) {
	tag := func(name string) agent.Wrapper {
		return func(ctx context.Context, call chat.ToolCall, next agent.Handler) (chat.Message, error) {
			result, err := next(ctx, call)
			result.Content = name + "(" + result.Content + ")"
			return result, err
		}
	}
	inner := new(journal).echo().WithWrapper(tag("inner"))
	outer := inner.WithWrapper(tag("outer"))
	equal(t, resultOf(t, config{Tools: tools{outer}, WrapTools: tag("all")}, echo("a")).Text(), "all(outer(inner(a!)))")
	equal(t, resultOf(t, config{Tools: tools{inner}}, echo("a")).Text(), "inner(a!)")
}
