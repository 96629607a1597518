package provider

import (
	"cmp"
	"slices"
	"strings"

	"github.com/heddle/heddle/chat"
)

// finishReasons are those of OpenAI's two APIs, Anthropic, Gemini, Mistral, DeepSeek
// and vLLM, with the kind of error that each is.
var finishReasons = []struct {
	kind    error
	detail  string
	reasons []string
}{
	{nil, "", []string{"stop", "tool_calls", "function_call", "completed", "end_turn", "stop_sequence", "tool_use", "pause_turn", "eos"}},
	{chat.ErrCutOff, "", []string{"length", "max_tokens", "max_output_tokens", "max_messages", "incomplete"}},
	{chat.ErrTooLong, "the reply filled the context window", []string{"model_context_window_exceeded", "model_length"}},
	{chat.ErrRefused, "stopped by the content filter", []string{
		"content_filter", "refusal", "safety", "recitation", "language", "blocklist", "prohibited_content", "spii", "image_safety", "sensitive",
	}},
	{chat.ErrBadOutput, "the model wrote a call or an answer that the provider could not use", []string{
		"function_call_filter", "malformed_function_call", "malformed_response", "unexpected_tool_call", "too_many_tool_calls", "repetition",
	}},
	{chat.ErrUnavailable, "the provider gave up", []string{
		"error", "abort", "aborted", "cancelled", "failed", "insufficient_system_resource", "network_error", "other",
	}},
}

// Finish returns the error, if any, of a reply that ended for this reason. One that
// is not known is a success only if the reply has something in it.
func Finish(reason, explanation string, empty bool) error {
	// Gemini writes "content_filter: RECITATION".
	name, _, _ := strings.Cut(strings.ToLower(reason), ":")
	for _, row := range finishReasons {
		switch {
		case !slices.Contains(row.reasons, name):
		case row.kind == nil:
			return nil
		case row.detail == "":
			return &chat.Error{Kind: row.kind, Detail: explanation}
		default:
			return &chat.Error{Kind: row.kind, Detail: cmp.Or(explanation, row.detail+" ("+reason+")")}
		}
	}
	if empty && reason != "" {
		return &chat.Error{Kind: chat.ErrUnavailable, Detail: "the reply is empty, and ended with " + reason}
	}
	return nil
}
