package conversations

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/heddle/heddle/chat"
	"github.com/heddle/heddle/chat/anthropic"
	fake "github.com/heddle/heddle/chat/internal/providertest"
	"github.com/heddle/heddle/chat/openai"
)

const filePart = `"type":"file"`

var noReasoning = lacks(`"reasoning_content"`, `"reasoning"`, `"reasoning_details"`, `"extra_content"`)

// providers has a server for each row of the table of dialects. The URL only chooses
// the dialect: every request goes to a stand-in.
var providers = []struct {
	url, model string
	rules      []checker
}{
	{"http://localhost:8000/v1", "llama-4", []checker{completionsRules}},
	{"https://api.openai.com/v1", "gpt-4.1", []checker{completionsRules, callIDsMatch(`.{1,40}`)}},
	{"https://x.openai.azure.com/openai/v1", "prod", []checker{completionsRules, callIDsMatch(`.{1,40}`)}},
	{"https://api.openai.com/v1", "gpt-6-astra", []checker{responsesRules, lacks(`"messages"`)}},
	{"https://api.openai.com/v1", "gpt-5-pro", []checker{responsesRules, lacks(`"messages"`)}},
	{"https://api.anthropic.com", "claude-haiku-4-5", []checker{anthropicRules}},
	{"https://api.anthropic.com", "claude-opus-5-5", []checker{anthropicRules, rolesMatch(`.*u`)}},
	{"https://generativelanguage.googleapis.com/v1beta/openai", "gemini-3.8-flash", []checker{
		completionsRules, alternating, geminiSchemas, callersHave("tool_calls.0.extra_content.google.thought_signature"), lacks(filePart),
	}},
	{"https://api.mistral.ai/v1", "mistral-large-latest", []checker{
		completionsRules, alternating, mistralLimits, noReasoning, callIDsMatch(`[a-zA-Z0-9]{9}`), lacks(`"stream_options"`),
	}},
	{"https://api.deepseek.com", "deepseek-v4-pro", []checker{completionsRules, callersHave("reasoning_content"), rolesMatch(`.*[^a]`), lacks(`"image_url"`, filePart)}},
	{"https://api.groq.com/openai/v1", "openai/gpt-oss-120b", []checker{completionsRules, noReasoning, lacks(filePart)}},
	{"http://localhost:8000/v1", "Qwen/Qwen3.6", []checker{completionsRules, rolesMatch(`s?[^s]+`), lacks(filePart)}},
	{"http://localhost:11434/v1", "gemma3", []checker{completionsRules, alternating, lacks(filePart)}},
	{"https://openrouter.ai/api/v1", "google/gemini-3-pro", []checker{completionsRules, alternating, geminiSchemas}},
}

var (
	dot = fake.Base64(fake.PNG(1, 1))

	attachments = []string{
		`{"type":"text","text":" "}`,
		`{"type":"text","text":"marked","cache_control":{"type":"ephemeral"}}`,
		`{"type":"image","mime_type":"image/jpeg","base64":"` + dot + `"}`,
		`{"type":"image","base64":"` + fake.Base64(fake.PNG(1, 9000)) + `"}`,
		`{"type":"image","base64":"` + fake.Base64(fake.PNG(2500, 1)) + `"}`,
		strings.Repeat(`{"type":"image","base64":"`+dot+`"},`, 10) + `"ten"`,
		`{"type":"image","mime_type":"image/png","base64":"AAAA"}`,
		`{"type":"image","data":"!"}`,
		`{"type":"image","file_id":"file_1"}`,
		`{"type":"image_url","image_url":{"url":"https://example.com/a.png"}}`,
		`{"type":"image_url","image_url":"data:image/png,nonsense"}`,
		`{"type":"file","mime_type":"application/zip","base64":"UEsFBg=="}`,
		`{"type":"file","mime_type":"application/pdf","base64":"AAAA"}`,
		`{"type":"file","mime_type":"text/csv","base64":"//5hAA=="}`,
		`{"type":"file","url":"https://example.com/a.pdf"}`,
		`{"type":"document","source":{"type":"base64","media_type":"application/pdf","data":"JVBERi0="}}`,
		`{"type":"audio","mime_type":"audio/wav","base64":"AAAA"}`,
		`{"type":"thinking","thinking":"not a reply's","signature":"forged"}`,
	}
	// replyBlocks holds what each provider's replies have, in which %d is unique.
	replyBlocks = map[string][]string{
		"anthropic": {
			`{"type":"reasoning","reasoning":"hm %d","signature":"by-anthropic"}`,
			`{"type":"reasoning","reasoning":"cut off %d"}`,
			`{"type":"redacted_thinking","data":"%d"}`,
			`{"type":"server_tool_use","id":"s%d","name":"web_search","input":{}}`,
			`{"type":"server_tool_use","id":"s%[1]d","name":"web_search","input":{}},{"type":"web_search_tool_result","tool_use_id":"s%[1]d"}`,
		},
		"openai": {
			`{"type":"reasoning","id":"rs_%d","signature":"by-openai","source":"responses"}`,
			`{"type":"reasoning","id":"rs_%d","source":"responses"}`,
			`{"type":"web_search_call","id":"ws_%d","source":"responses"}`,
			`{"type":"reasoning","reasoning":"hm %d","source":"reasoning_content"}`,
			`{"type":"reasoning","reasoning":"hm %d","source":"reasoning","reasoning_details":[{"type":"reasoning.text"}]}`,
		},
		"other": {`{"type":"reasoning","reasoning":"%d","signature":"by-other"}`, `{"type":"widget","n":%d}`, `{"type":"image","url":"https://example.com/%d"}`},
	}
	strays = []string{
		`{"type":"tool","data":{"tool_call_id":"gone","content":"no call"}}`,
		`{"type":"tool","tool_call_id":"0","content":"","tool_calls":[{"id":"1","name":"f"}]}`,
		`{"type":"human","content":"","tool_calls":[{"id":"0","name":"f"}]}`,
	}
	callIDs   = []string{"", "0", "0", "functions.f:0", "D681PevKs", "é", strings.Repeat("x", 70)}
	callNames = []string{"f", "f", "", "multi_tool_use.parallel", strings.Repeat("n", 70)}
	schemas   = []string{
		`{}`,
		`{"type":"object","properties":{"a":true,"b":{"type":["null","array"]}},"additionalProperties":false}`,
		`{"type":"object","oneOf":[{"$ref":"#/$defs/a"},{"properties":{"k":{"const":2}}}],"$defs":{"a":{"properties":{"k":{"$ref":"#/$defs/a"}}}}}`,
	}
)

// historyWriter makes a conversation of all that users, tools and models get wrong.
type historyWriter struct {
	*rand.Rand
	count int
	// said is the words of the users and the system, which must all reach the model.
	said []string
}

func (w *historyWriter) pick(from ...string) string { return from[w.IntN(len(from))] }

func (w *historyWriter) unique(format string) string {
	w.count++
	return fmt.Sprintf(format, w.count)
}

func (w *historyWriter) some(most int, one func() string) (made []string) {
	for range w.IntN(most + 1) {
		made = append(made, one())
	}
	return made
}

func list(items []string) string { return "[" + strings.Join(items, ",") + "]" }

func (w *historyWriter) attachments() []string {
	return w.some(3, func() string { return w.pick(attachments...) })
}

func (w *historyWriter) input(role string) string {
	blocks := w.attachments()
	if w.IntN(4) > 0 {
		w.said = append(w.said, w.unique("said-%d."))
		blocks = append(blocks, encode(w.said[len(w.said)-1]))
	}
	return fmt.Sprintf(`{"role":%q,"name":%q,"content":%s}`, role, w.pick("", "ann", "Ann Lee"), list(blocks))
}

// reply returns a reply, and results for some of its calls.
func (w *historyWriter) reply() []string {
	provider := w.pick("anthropic", "openai", "other")
	blocks := w.some(3, func() string { return w.unique(w.pick(replyBlocks[provider]...)) })
	blocks = append(blocks, w.some(1, func() string { return w.pick(`"Well."`, `""`, `"\n"`) })...)
	asBlocks := w.IntN(3) == 0
	var calls, results []string
	for range w.IntN(3) {
		id, name, content := w.pick(callIDs...), w.pick(callNames...), list(w.attachments())
		if asBlocks {
			blocks = append(blocks, fmt.Sprintf(`{"type":"tool_use","id":%q,"name":%q,"input":{}}`, id, name))
			results = append(results, fmt.Sprintf(`{"role":"user","content":[{"type":"tool_result","tool_use_id":%q,"content":%s}]}`, id, content))
			continue
		}
		extras := w.pick(`null`, `{"extra_content":{"google":{"thought_signature":"s"}}}`)
		calls = append(calls, fmt.Sprintf(`{"id":%q,"name":%q,"args":%s,"extras":%s}`, id, name, w.pick(`{}`, `"{n: 1"`), extras))
		results = append(results, fmt.Sprintf(`{"type":"tool","tool_call_id":%q,"status":%q,"content":%s}`, id, w.pick("success", "error"), content))
	}
	w.Shuffle(len(results), func(i, j int) { results[i], results[j] = results[j], results[i] })
	reply := fmt.Sprintf(`{"type":"ai","content":%s,"tool_calls":%s,"response_metadata":{"model_provider":%q,"finish_reason":%q}}`,
		list(blocks), list(calls), provider, w.pick("stop", "length"))
	return append([]string{reply}, results[:len(results)-min(len(results), w.IntN(4)/3)]...)
}

func (w *historyWriter) history() string {
	var messages []string
	for range 1 + w.IntN(8) {
		switch w.IntN(7) {
		case 0:
			messages = append(messages, w.input("system"))
		case 1:
			messages = append(messages, w.pick(strays...), w.input("user"))
		case 2, 3:
			messages = append(messages, w.input("user"))
		default:
			messages = append(messages, w.reply()...)
		}
	}
	return list(messages)
}

func TestHostileHistoriesSuitEveryProvider(t *testing.T) {
	const seeds = 100
	for _, p := range providers {
		t.Run(p.model, func(t *testing.T) {
			t.Parallel()
			server := serve(t, func(r fake.Request, _ int) http.HandlerFunc { return fine(r) })
			dialect := chat.DialectOf(p.url, p.model)
			model := openai.New(p.model, openai.Config{BaseURL: server.URL + "/v1", Dialect: &dialect})
			if strings.HasPrefix(p.model, "claude") {
				model = anthropic.New(p.model, anthropic.Config{BaseURL: server.URL, APIKey: "test", Dialect: &dialect})
			}
			for seed := range uint64(seeds) {
				w := historyWriter{Rand: rand.New(rand.NewPCG(seed, 0))}
				var conversation chat.Messages
				if err := conversation.ApplyJSON([]byte(w.history())); err != nil {
					t.Fatalf("seed %d: %v", seed, err)
				}
				req := chat.Request{Messages: conversation.Slice(), Tools: []chat.Tool{{Name: "f", Schema: json.RawMessage(w.pick(schemas...))}}}
				before := encode(req)
				if _, err := model.Generate(t.Context(), req); err != nil {
					t.Fatalf("seed %d: %v", seed, err)
				}
				sent := server.Requests()[seed].Body
				if broken := check(sent, p.rules...); broken != "" {
					t.Fatalf("seed %d: %s in\n%.3000s", seed, broken, sent.Raw)
				}
				if lost := slices.DeleteFunc(w.said, func(s string) bool { return strings.Contains(sent.Raw, s) }); len(lost) > 0 {
					t.Fatalf("seed %d: the model never got %q", seed, lost)
				}
				if encode(req) != before {
					t.Fatalf("seed %d: the stored conversation was changed", seed)
				}
			}
		})
	}
}
