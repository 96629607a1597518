package fit

import (
	"errors"
	"net/http"
	"reflect"
	"regexp"
	"slices"
	"strings"

	"github.com/heddle/heddle/chat"
)

// complaints holds the words in which servers refuse what a conversation holds, and
// the rule that avoids it. No table of dialects can know a model under an alias, a
// link that has died, or a signature made for another account.
var complaints = []struct {
	words []string
	avoid func(*Target)
}{
	{[]string{"cache_control"}, func(t *Target) { t.NoCache = true }},
	{[]string{"stream_options"}, func(t *Target) { t.NoStreamOptions = true }},
	{[]string{"missing a thought_signature"}, func(t *Target) { t.SignCalls = true }},
	{[]string{"must be passed back", "reasoning_content is missing"}, func(t *Target) { t.ReasoningField = "reasoning_content" }},
	{[]string{"function_declarations"}, func(t *Target) { t.PlainSchemas = true }},
	{[]string{"response_format type", "schema is too complex", "grammar is too large", "recursive schema"}, func(t *Target) { t.JSONMode = true }},
	{[]string{"tool call id", "tool_call_id", "].id'"}, func(t *Target) { t.CallIDs = shortCallID }},
	{[]string{`"name"]`, "'name' is unsupported"}, func(t *Target) { t.NoNames = true }},
	{[]string{"system message must be"}, func(t *Target) { t.OneSystem = true }},
	{[]string{"prefill", "expected last role"}, func(t *Target) { t.NoPrefill = true }},
	{[]string{"must alternate", "unexpected role", "function call turn", "no user query"}, func(t *Target) { t.Alternate = true }},
	{aboutReasoning, func(t *Target) { t.NoReasoning = true }},
	{aboutAttachments, func(t *Target) { t.noEarlierAttachments = true }},
	{aboutAttachments, func(t *Target) { t.noAttachments = true }},
}

var (
	shortCallID = regexp.MustCompile(`^[a-zA-Z0-9]{9}$`)

	aboutReasoning = []string{
		"signature", "thinking", "reasoning", "encrypted", "extra_content", "anthropic-beta", "citation",
		"_tool_use", "_tool_result", "item with id", "duplicate item", "without its required",
	}
	aboutAttachments = []string{
		"image", "pdf", "file", "document", "media", "multimodal", "vision", "download", "url",
		"content must be a string", "invalid message format", "content[].type", "search_result",
	}
)

// Stricter returns a target for which req avoids what the server refused it for, if
// there is one. That request differs from the refused one.
func Stricter(req chat.Request, t Target, refusal error) (_ Target, ok bool) {
	e, ok := errors.AsType[*chat.Error](refusal)
	if !ok {
		return t, false
	}
	if e.Status == http.StatusRequestEntityTooLarge {
		stricter := t
		stricter.noEarlierAttachments = true
		return stricter, differs(req, t, stricter)
	}
	aboutAccess := e.Status == http.StatusUnauthorized || e.Status == http.StatusPaymentRequired || e.Status == http.StatusTooManyRequests
	if !errors.Is(e.Kind, chat.ErrBadRequest) || aboutAccess {
		return t, false
	}
	detail := strings.ToLower(e.Detail)
	for _, c := range complaints {
		if !slices.ContainsFunc(c.words, func(word string) bool { return strings.Contains(detail, word) }) {
			continue
		}
		stricter := t
		c.avoid(&stricter)
		if differs(req, t, stricter) {
			return stricter, true
		}
	}
	return t, false
}

// differs reports whether the two targets are sent different requests.
func differs(req chat.Request, a, b Target) bool {
	// The adapters read these rules themselves.
	if a.NoCache != b.NoCache || a.NoStreamOptions != b.NoStreamOptions || a.API == Responses && a.NoReasoning != b.NoReasoning {
		return true
	}
	req.OnChunk = nil // functions are never equal
	return !reflect.DeepEqual(Request(req, a), Request(req, b))
}
