package chat_test

import (
	"reflect"
	"strings"
	"testing"

	"github.com/heddle/heddle/chat"
)

// switches names the rules of a dialect that are true.
func switches(d chat.Dialect) string {
	var names []string
	for field, value := range reflect.ValueOf(d).Fields() {
		if value.Kind() == reflect.Bool && value.Bool() {
			names = append(names, field.Name)
		}
	}
	return strings.Join(names, " ")
}

func TestDialectsAreChosenByServerAndName(t *testing.T) {
	const openAI = "ResponsesForHostedTools MaxCompletionTokens"
	const bound = "NoPrefill NoForcedTool BoundThinking"
	for _, c := range []struct{ url, model, want string }{
		{"http://localhost:8000/v1", "llama-4", ""},
		{"://", "", ""},
		{"", "gpt-4.1", "NoReasoning ResponsesForHostedTools"},
		{"", "gpt-5.5", openAI},
		{"", "gpt-5.6-terra", "ResponsesForTools " + openAI},
		{"", "gpt-6.2-astra", "ResponsesForTools " + openAI},
		{"", "gpt-5-pro", "ResponsesOnly " + openAI},
		{"", "gpt-5.1-codex-max", "ResponsesOnly " + openAI},
		{"", "o3-pro-2025-06-10", "ResponsesOnly " + openAI},
		{"", "gpt-oss:20b", ""},
		{"https://x.openai.azure.com/openai/v1", "prod", openAI},
		{"https://openai.com.example.com/v1", "m", ""},
		{"https://openrouter.ai/api/v1", "openai/gpt-6-sol", ""},
		{"https://openrouter.ai/api/v1", "google/gemini-3-pro", "Alternate PlainSchemas"},
		{"", "models/Gemini-3.8-flash", "Alternate PlainSchemas SignCalls"},
		{"", "claude-3-5-sonnet-20241022", ""},
		{"", "claude-sonnet-4-20250514", ""},
		{"", "claude-haiku-4-5-20251001", ""},
		{"", "claude-opus-4-6", "NoPrefill"},
		{"", "claude-opus-5", "NoPrefill"},
		{"", "claude-fable-5-20260601", "NoPrefill"},
		{"", "claude-fable-5-1", bound},
		{"", "global.anthropic.claude-sonnet-5-5", bound},
		{"", "anthropic/claude-opus-5.5", bound},
		{"", "Devstral-Small", "Alternate NoNames NoReasoning"},
		{"https://api.mistral.ai/v1", "ft:mine", "Alternate NoNames NoReasoning NoStreamOptions"},
		{"https://api.deepseek.com", "deepseek-v4-pro", "NoPrefill JSONMode"},
		{"http://localhost:11434/v1", "deepseek-r1", "NoPrefill"},
		{"https://api.groq.com/openai/v1", "qwen/qwen3-32b", "OneSystem NoReasoning"},
	} {
		if got := switches(chat.DialectOf(c.url, c.model)); got != c.want {
			t.Errorf("%s at %q has %q, want %q", c.model, c.url, got, c.want)
		}
	}
}
