package openai

import (
	"errors"
	"net/http"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/heddle/heddle/chat"
	"github.com/heddle/heddle/chat/internal/provider"
)

// API is one of OpenAI's two APIs for a conversation.
type API string

// The values of [Config.API].
const (
	Completions API = "completions"
	Responses   API = "responses"
)

// hostedTools are the types of OpenAI's own tools, by how they start. Chat
// Completions has none of them.
var hostedTools = []string{"web_search", "file_search", "code_interpreter", "image_generation", "mcp", "shell", "tool_search"}

// chooseAPI picks Responses only where Chat Completions cannot serve, since Extra
// and Options may be written for the latter.
func chooseAPI(d chat.Dialect, withTools bool, extra provider.Extra) API {
	more := extra.Get("tools").Array()
	hosted := d.ResponsesForHostedTools && slices.ContainsFunc(more, func(tool gjson.Result) bool {
		return slices.ContainsFunc(hostedTools, func(kind string) bool { return strings.HasPrefix(tool.Get("type").Str, kind) })
	})
	reasons := extra.Get("reasoning_effort").Str != "none"
	if d.ResponsesOnly || hosted || d.ResponsesForTools && withTools && reasons {
		return Responses
	}
	return Completions
}

// otherAPI returns the API that may serve a request which this one has refused: a
// name says nothing of an Azure deployment, and a gateway may lack Responses.
func otherAPI(api API, refusal error) (other API, ok bool) {
	e, ok := errors.AsType[*chat.Error](refusal)
	if !ok || e.Status == 0 {
		return "", false
	}
	if api == Completions {
		return Responses, errors.Is(e.Kind, chat.ErrBadRequest) && strings.Contains(e.Detail, "v1/responses")
	}
	detail := strings.ToLower(e.Detail)
	missing := e.Status == http.StatusNotFound || e.Status == http.StatusMethodNotAllowed || e.Status == http.StatusNotImplemented
	return Completions, missing || strings.Contains(detail, "unknown parameter") || strings.Contains(detail, "in the responses api")
}

// refusedByBoth gives both reasons, as either may be the one to act on.
func refusedByBoth(first, second error) error {
	a, okA := errors.AsType[*chat.Error](first)
	b, okB := errors.AsType[*chat.Error](second)
	if !okA || !okB || a.Detail == b.Detail {
		return second
	}
	both := *b
	both.Detail += " The other API said: " + a.Detail
	return &both
}
