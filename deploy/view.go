package deploy

import (
	"bytes"
	"encoding/json"
	"slices"
	"strings"

	"github.com/heddle/heddle/chat"
	"github.com/heddle/heddle/internal/engine"
	"github.com/heddle/heddle/internal/journal"
	"github.com/heddle/heddle/internal/rawjson"
)

// view writes values as text that is fit for a diff, without what is to be ignored.
type view ReplayOptions

// ignored takes the place of what IgnoreText matches.
const ignored = "…"

func (v view) text(s string) string {
	for _, pattern := range v.IgnoreText {
		s = pattern.ReplaceAllLiteralString(s, ignored)
	}
	return s
}

// json returns indented JSON with sorted keys, in which a string goes on in a new line after each of its own.
func (v view) json(value any) string {
	data, err := json.Marshal(value)
	if err != nil {
		return "it cannot be written as JSON: " + err.Error()
	}
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	if err := encoder.Encode(v.filtered(rawjson.Decode(data))); err != nil {
		return "it cannot be written as JSON: " + err.Error()
	}
	return lineBreaks.Replace(strings.TrimSpace(out.String()))
}

var lineBreaks = strings.NewReplacer(`\\`, `\\`, `\n`, "\\n\n")

// filtered changes decoded JSON in place, and returns it.
func (v view) filtered(value any) any {
	switch value := value.(type) {
	case string:
		return v.text(value)
	case []any:
		for i, item := range value {
			value[i] = v.filtered(item)
		}
	case map[string]any:
		for key, member := range value {
			if slices.Contains(v.Ignore, key) {
				delete(value, key)
			} else {
				value[key] = v.filtered(member)
			}
		}
	}
	return value
}

// prompt shows what a model is told. That does not include the ids of messages.
func (v view) prompt(req chat.Request) string {
	type tool struct {
		Name        string          `json:"name"`
		Description string          `json:"description,omitempty"`
		Schema      json.RawMessage `json:"schema,omitempty"`
	}
	shown := struct {
		System      string          `json:"system,omitempty"`
		Messages    []chat.Message  `json:"messages,omitempty"`
		Tools       []tool          `json:"tools,omitempty"`
		ToolChoice  string          `json:"tool_choice,omitempty"`
		Schema      json.RawMessage `json:"schema,omitempty"`
		MaxTokens   int             `json:"max_tokens,omitempty"`
		Temperature *float64        `json:"temperature,omitempty"`
	}{System: req.System, ToolChoice: req.ToolChoice, Schema: req.Schema, MaxTokens: req.MaxTokens, Temperature: req.Temperature}
	for _, m := range req.Messages {
		m.ID = ""
		shown.Messages = append(shown.Messages, m)
	}
	for _, t := range req.Tools {
		shown.Tools = append(shown.Tools, tool(t))
	}
	// A key such as "name" or "content" is ignored in the user's values, and not in a request.
	return view{IgnoreText: v.IgnoreText}.json(shown)
}

func (v view) questionList(questions []journal.Question) string {
	var lines []string
	for _, q := range questions {
		lines = append(lines, "question "+q.Name+": "+v.json(json.RawMessage(q.Value)))
		lines = append(lines, "  for: "+engine.DescribeAnswerers(q.Answerers))
		if len(q.Schema) > 0 {
			lines = append(lines, "  answer: "+view{}.json(json.RawMessage(q.Schema)))
		}
	}
	return strings.Join(lines, "\n")
}
