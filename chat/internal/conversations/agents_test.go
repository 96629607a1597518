package conversations

import (
	"context"
	"crypto/sha256"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	"github.com/heddle/heddle"
	"github.com/heddle/heddle/agent"
	"github.com/heddle/heddle/backend/memory"
	"github.com/heddle/heddle/chat"
	fake "github.com/heddle/heddle/chat/internal/providertest"
	"github.com/heddle/heddle/heddletest"
)

func questions(n int) []chat.Message { return slices.Repeat([]chat.Message{chat.User("And now?")}, n) }

// strict fails the test for a request that breaks the rules.
func strict(t *testing.T, rules []checker, answer standIn) standIn {
	return func(r fake.Request, n int) http.HandlerFunc {
		if broken := check(r.Body, rules...); broken != "" {
			t.Errorf("request %d: %s", n, broken)
		}
		return answer(r, n)
	}
}

func always(r fake.Request, _ int) http.HandlerFunc { return fine(r) }

func TestAHandoffFromAnotherProviderWithADefaultConfig(t *testing.T) {
	tag := agent.Func("tag", "", func(context.Context, struct {
		Tags  []string
		Value any
	}) (string, error) {
		return "", nil
	})
	for name, rules := range map[string][]checker{
		"gpt-5.6-terra":        {responsesRules, lacks(`"messages"`)},
		"gemini-3.8-flash":     {completionsRules, geminiSchemas, callersHave("tool_calls.0.extra_content.google.thought_signature")},
		"deepseek-v4-pro":      {completionsRules, callersHave("reasoning_content")},
		"mistral-large-latest": {completionsRules, alternating, mistralLimits, callIDsMatch(`[a-zA-Z0-9]{9}`)},
	} {
		t.Run(name, func(t *testing.T) {
			team := agent.Team("desk",
				config{Name: "triage", Model: heddletest.NewModel(heddletest.Call("transfer_to_billing", "{}")), Tools: []agent.Tool{agent.Handoff("billing")}},
				config{Name: "billing", Model: compatible(t, name, strict(t, rules, always)), Tools: []agent.Tool{tag}})
			talk(t, team.Builder, memory.New(), questions(2)...)
		})
	}
}

// seal covers the system prompt, the tools and the first n messages, thinking aside.
func seal(body gjson.Result, n int) string {
	prefix := body.Get("[system.#.text,tools]").Raw
	for _, m := range body.Get("messages").Array()[:n] {
		prefix += m.Get(`content.#(type!="thinking")#.[text,id,tool_use_id]`).Raw
	}
	return fmt.Sprintf("%x", sha256.Sum256([]byte(prefix)))
}

// bindsThinking refuses thinking that was written after another prefix, unless it is
// asked to drop that. It counts its refusals.
func bindsThinking(refusals *int, first object) standIn {
	return func(r fake.Request, n int) http.HandlerFunc {
		drop := r.Body.Get("thinking.block_binding.prefix_mismatch_behavior").Str == "drop_block" &&
			slices.Contains(r.Header.Values("anthropic-beta"), "thinking-binding-controls-2026-08-01")
		messages := r.Body.Get("messages").Array()
		for i, m := range messages {
			if signed := m.Get(`content.#(type=="thinking").signature`); signed.Exists() && signed.Str != seal(r.Body, i) && !drop {
				*refusals++
				return refusal("Invalid `signature` in `thinking` block. The block is bound to a different conversation.")
			}
		}
		reply := text(strings.Repeat("word ", 40))
		if n == 1 && first != nil {
			reply = first
		}
		return claudeReply(object{"type": "thinking", "signature": seal(r.Body, len(messages))}, reply)
	}
}

func TestThinkingThatIsBoundToItsConversation(t *testing.T) {
	trim := func(_ context.Context, _ *agent.State, req *chat.Request) (err error) {
		req.Messages, err = chat.Trim(req.Messages, 200, nil)
		return err
	}
	for change, c := range map[string]struct {
		first object
		run   func(*testing.T, chat.Model)
	}{
		"a handoff": {use("transfer_to_billing"), func(t *testing.T, m chat.Model) {
			team := agent.Team("desk", config{Name: "triage", Model: m, Tools: []agent.Tool{agent.Handoff("billing")}}, config{Name: "billing", Model: m})
			talk(t, team.Builder, memory.New(), questions(2)...)
		}},
		"a new prompt": {nil, func(t *testing.T, m chat.Model) {
			db := memory.New()
			for _, prompt := range []string{"Be brief.", "Be kind."} {
				talk(t, agent.New(config{Model: m, Prompt: prompt}).Builder, db, questions(2)...)
			}
		}},
		"a trim": {nil, func(t *testing.T, m chat.Model) {
			talk(t, agent.New(config{Model: m, EditRequest: trim}).Builder, memory.New(), questions(6)...)
		}},
		"a summary": {nil, func(t *testing.T, m chat.Model) {
			summarize := chat.Summarizer(m, func(s *agent.State) *chat.Messages { return &s.Messages }, chat.SummaryConfig{MaxTokens: 400, KeepTokens: 100})
			talk(t, agent.New(config{Model: m, BeforeModel: summarize}).Builder, memory.New(), questions(10)...)
		}},
	} {
		// Under an alias the model is refused first, and then asked without its thinking.
		for name, known := range map[string]bool{"claude-opus-5-5": true, "an-alias": false} {
			t.Run(change+" on "+name, func(t *testing.T) {
				refusals := 0
				c.run(t, claude(t, name, bindsThinking(&refusals, c.first)))
				if known != (refusals == 0) {
					t.Errorf("%d requests were refused", refusals)
				}
			})
		}
	}
}

func TestAReplyAfterAReplyIsNotPrefill(t *testing.T) {
	model := claude(t, "claude-sonnet-5", strict(t, []checker{anthropicRules, rolesMatch(`.*u`)}, always))
	b := heddle.New[agent.State]("chain")
	heddle.Subgraph(b, "first", agent.New(config{Name: "writer", Model: model}).Builder)
	heddle.Subgraph(b, "second", agent.New(config{Name: "critic", Model: model}).Builder)
	b.Edge(heddle.Start, "first")
	b.Edge("first", "second")
	talk(t, b, memory.New(), questions(2)...)
}

func returning(b chat.Block) []agent.Tool {
	return []agent.Tool{agent.Func("fetch", "", func(context.Context, struct{}) (chat.Message, error) {
		return chat.Message{Blocks: []chat.Block{b}}, nil
	})}
}

func TestAResultThatTheModelCannotTakeLeavesTheThreadWorking(t *testing.T) {
	for _, b := range []chat.Block{chat.File("logs.zip", "application/zip", []byte("PK\x05\x06")), chat.Image("image/png", fake.PNG(1, 9000))} {
		model := claude(t, "claude-sonnet-5", strict(t, []checker{anthropicRules}, func(r fake.Request, n int) http.HandlerFunc {
			if n == 1 {
				return claudeReply(use("fetch"))
			}
			if !strings.Contains(r.Body.Raw, "is not shown") {
				t.Errorf("request %d has no note", n)
			}
			return fine(r)
		}))
		talk(t, agent.New(config{Model: model, Tools: returning(b)}).Builder, memory.New(), questions(3)...)
	}
}

func TestALinkThatHasDiedCostsOnlyEarlierAttachments(t *testing.T) {
	var last string
	model := compatible(t, "m", func(r fake.Request, n int) http.HandlerFunc {
		if n > 1 && strings.Contains(r.Body.Get("messages.0.content.#.image_url").Raw, "expiring") {
			return refusal("Error while downloading https://example.com/expiring.png.")
		}
		last = r.Body.Get("messages.2.content.1.image_url.url").Str
		return fine(r)
	})
	talk(t, agent.New(config{Model: model}).Builder, memory.New(),
		chat.User("See.", chat.ImageURL("https://example.com/expiring.png")), chat.User("And this.", chat.ImageURL("https://example.com/new.png")))
	if last != "https://example.com/new.png" {
		t.Errorf("the new image was sent as %q", last)
	}
}

func TestAnUnknownModelOfTextAlone(t *testing.T) {
	model := compatible(t, "m", func(r fake.Request, n int) http.HandlerFunc {
		if strings.Contains(r.Body.Raw, `"image_url"`) {
			return fake.Status(http.StatusInternalServerError, `{"error":{"message":"image input is not supported"}}`)
		} else if n == 1 {
			return completionCall("fetch")
		}
		return fine(r)
	})
	talk(t, agent.New(config{Model: model, Tools: returning(chat.Image("image/png", fake.PNG(1, 1)))}).Builder, memory.New(), questions(2)...)
}

func TestTheModelsOwnSlipIsTriedAgain(t *testing.T) {
	model := compatible(t, "openai/gpt-oss-120b", func(r fake.Request, n int) http.HandlerFunc {
		if n == 1 {
			return fake.Events(`{"error":{"message":"Tool call validation failed","type":"invalid_request_error","code":"tool_use_failed"}}`)
		}
		return fine(r)
	})
	talk(t, agent.New(config{Model: model, Tools: []agent.Tool{clock}}).Builder, memory.New(), questions(1)...)
}
