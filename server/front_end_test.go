package server_test

import (
	"context"
	"net/http"
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	"github.com/heddle/heddle"
	"github.com/heddle/heddle/agent"
	"github.com/heddle/heddle/chat"
	"github.com/heddle/heddle/heddletest"
	"github.com/heddle/heddle/internal/test/backendtest"
	"github.com/heddle/heddle/server"
)

// sender serves an agent that calls a tool for each word of a message. Each call needs approval.
func sender(t *testing.T) replica {
	t.Parallel()
	type letter struct {
		To string `json:"to"`
	}
	send := agent.Func("send", "Sends.", func(_ context.Context, l letter) (string, error) { return "sent to " + l.To, nil })
	model := heddletest.NewModelFunc(func(_ context.Context, req chat.Request) (chat.Message, error) {
		last := req.Messages[len(req.Messages)-1]
		if last.Role != chat.RoleUser {
			return chat.Assistant("all done"), nil
		}
		var calls []chat.ToolCall
		for to := range strings.FieldsSeq(last.Text()) {
			calls = append(calls, heddletest.ToolCall("send", letter{to}))
		}
		return chat.Assistant("", calls...), nil
	})
	a := agent.New(agent.Config[agent.State]{Name: "sender", Model: model, Tools: []agent.Tool{send.WithApproval()}})
	return start(t, backendtest.SQLite.URL(t), server.Config{Graphs: []heddle.Definition{a}})
}

func saying(text string, more ...any) object {
	return runOf("sender", object{"messages": []object{{"role": "user", "content": text}}}, more...)
}

func resuming(answer string) string {
	return `{"assistant_id":"sender","command":{"resume":` + answer + `}}`
}

func TestApprovalHasLangChainsForm(t *testing.T) {
	r := sender(t)
	thread := r.thread()
	asked := r.do("POST "+thread+"/runs/wait", saying("ann")).Get("__interrupt__.0.value")
	equal(t, "the requests", asked.Get("action_requests").Raw, `[{"args":{"to":"ann"},"name":"send"}]`)
	equal(t, "the review", asked.Get("review_configs.0.[action_name,allowed_decisions,args_schema.required]").Raw, `["send",["approve","edit","reject"],["to"]]`)
	equal(t, "the agent's own form", asked.Get("[tool,args.to]").Raw, `["send","ann"]`)
	equal(t, "the state's", r.do("GET "+thread+"/state", nil).Get("interrupts.0.value").Raw, asked.Raw)
}

func TestDecisionsAnswerApprovals(t *testing.T) {
	r := sender(t)
	const rejected = "The user rejected this call, so it did not run."
	for _, c := range []struct{ words, answer, want string }{
		{"ann", `{"decisions":[{"type":"approve"}]}`, "sent to ann"},
		{"ann", `{"decisions":[{"type":"reject"}]}`, rejected},
		{"ann", `{"decisions":[{"type":"edit","edited_action":{"name":"send","args":{"to":"bob"}}}]}`, "sent to bob"},
		{"ann bob", `{"decisions":[{"type":"reject","message":"No."},{"type":"approve"}]}`, rejected + " Their reason: No.|sent to bob"},
		{"ann", `{"FIRST":{"decisions":[{"type":"approve"}]}}`, "sent to ann"},
		{"ann", `[{"type":"accept","args":null}]`, "sent to ann"},
		{"ann", `[{"type":"ignore","args":null}]`, rejected},
		{"ann", `[{"type":"response","args":"Later."}]`, rejected + " Their reason: Later."},
		{"ann", `[{"type":"edit","args":{"action":"send","args":{"to":"bob"}}}]`, "sent to bob"},
		{"ann", `true`, "sent to ann"},

		{"ann bob", `{"decisions":[{"type":"approve"}]}`, "1 decisions for 2 tool calls"},
		{"ann", `{"decisions":[]}`, "0 decisions for 1 tool calls"},
		{"ann", `{"decisions":[{"type":"aprove"}]}`, "give approve, edit or reject"},
		{"ann", `{"decisions":[{"type":"edit"}]}`, "needs \"edited_action\""},
		{"ann", `{"decisions":[{"type":"edit","edited_action":{"name":"burn","args":{}}}]}`, "cannot turn a call"},
	} {
		thread := r.thread()
		first := r.do("POST "+thread+"/runs/wait", saying(c.words)).Get("__interrupt__.0.id").Str
		end := r.do("POST "+thread+"/runs/wait", resuming(strings.ReplaceAll(c.answer, "FIRST", first)))
		got := []string{end.Get("__error__.message").Str}
		for _, result := range end.Get(`messages.#(type=="tool")#.content`).Array() {
			got = append(got, result.String())
		}
		if text := strings.Join(got, "|"); !strings.Contains(text, c.want) {
			t.Errorf("%s: got %q, want %q", c.answer, text, c.want)
		}
		equal(t, "whether the questions still wait after "+c.answer, r.status(thread) == "interrupted", got[0] != "")
	}
}

func TestCommandWinsOverInput(t *testing.T) {
	r := sender(t)
	thread := r.thread()
	r.do("POST "+thread+"/runs/wait", saying("ann"))
	end := r.do("POST "+thread+"/runs/wait", saying("ann", "command", object{"resume": true}))
	equal(t, "the messages", end.Get("messages.#.type").Raw, `["human","ai","tool","ai"]`)
}

func TestUpdateAsEndDismissesAQuestion(t *testing.T) {
	r := sender(t)
	thread := r.thread()
	r.do("POST "+thread+"/runs/wait", saying("ann"))
	asking := r.do("GET "+thread+"/state", nil).Get("checkpoint")

	r.do("POST "+thread+"/state", object{"values": nil, "as_node": "__end__"})
	equal(t, "the status", r.status(thread), "idle")
	equal(t, "the next message's question", r.do("POST "+thread+"/runs/wait", saying("bob")).Get("__interrupt__.0.value.args.to").Str, "bob")

	r.do("POST "+thread+"/state", object{"as_node": "__copy__", "checkpoint": asking.Value()})
	equal(t, "the copy", r.do("GET "+thread+"/state", nil).Get("[metadata.source,next,parent_checkpoint.checkpoint_id]").Raw,
		`["fork",["tools"],"`+asking.Get("checkpoint_id").Str+`"]`)
	equal(t, "its question", r.do("POST "+thread+"/runs/wait", runOf("sender", nil)).Get("__interrupt__.0.value.args.to").Str, "ann")
	r.refuses("POST "+thread+"/state", object{"as_node": "__copy__", "values": saying("x")["input"]}, http.StatusUnprocessableEntity, "writes nothing")
}

func TestEventsModeHasAModelsStartAndEnd(t *testing.T) {
	r := sender(t)
	var kinds []string
	var last gjson.Result
	for _, f := range frames(r.open("POST /runs/stream", saying("ann", "stream_mode", "events")), nil) {
		kind, ofModel := strings.CutPrefix(f.data.Get("event").Str, "on_chat_model_")
		if !ofModel {
			continue
		}
		if kind == "stream" && !f.data.Get("data.chunk.response_metadata").IsObject() {
			t.Errorf("a chunk has no response_metadata: %s", f.data.Raw)
		}
		if len(kinds) == 0 || kinds[len(kinds)-1] != kind {
			kinds = append(kinds, kind)
		}
		last = f.data
	}
	equal(t, "the events", strings.Join(kinds, " "), "start stream end")
	equal(t, "the reply", last.Get("data.output.tool_calls.0.args").Raw, `{"to":"ann"}`)
}

func TestLastChunkSaysWhyTheReplyEnded(t *testing.T) {
	r := sender(t)
	thread := r.thread()
	var reasons []string
	for _, body := range []object{saying("ann"), runOf("sender", nil, "command", object{"resume": true})} {
		body["stream_mode"] = "messages-tuple"
		for _, f := range frames(r.open("POST "+thread+"/runs/stream", body), nil) {
			if reason := f.data.Get("0.response_metadata.finish_reason"); reason.Exists() {
				reasons = append(reasons, reason.Str)
			}
		}
	}
	equal(t, "the reasons", strings.Join(reasons, " "), "tool_calls stop")
}
