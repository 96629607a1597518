package provider

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"github.com/tidwall/gjson"

	"github.com/heddle/heddle/chat"
	"github.com/heddle/heddle/chat/internal/fit"
	"github.com/heddle/heddle/internal/userjson"
)

// maxRefits bounds how often one call is sent again in another form.
const maxRefits = 4

// Sender sends a request that has been fitted to the target.
type Sender func(req chat.Request, t fit.Target, emit func(chat.Chunk)) (chat.Message, error)

// Send fits a request to its target and sends it. If the server refuses something
// in the conversation, it is sent again without: the same would fail on every later turn.
func Send(req chat.Request, t fit.Target, emit func(chat.Chunk), send Sender) (chat.Message, error) {
	begun := false
	watched := func(c chat.Chunk) {
		begun = begun || c.Text != "" || c.Reasoning != "" || c.Call != nil
		emit(c)
	}
	for refits := 0; ; refits++ {
		reply, err := send(fit.Request(req, t), t, watched)
		if err == nil || begun || refits == maxRefits {
			return reply, err
		}
		stricter, ok := fit.Stricter(req, t, err)
		if !ok {
			return reply, err
		}
		t = stricter
	}
}

// Extra is the Extra of a Config, as JSON.
type Extra map[string]json.RawMessage

// ReadExtra writes each of the user's values as JSON.
func ReadExtra(given map[string]any) (Extra, error) {
	extra := Extra{}
	for key, value := range given {
		data, err := userjson.Marshal(value)
		if err != nil {
			return nil, Reject(fmt.Errorf("%q in Extra cannot be written as JSON: %w", key, err))
		}
		extra[key] = data
	}
	if tools := extra.Get("tools"); tools.Type != gjson.Null && !tools.IsArray() {
		return nil, Reject(errors.New(`"tools" in Extra must be a list`))
	}
	return extra, nil
}

// Get returns a field, which may not exist.
func (e Extra) Get(key string) gjson.Result { return gjson.ParseBytes(e[key]) }

// Tools returns the request's tools, as spell writes them, and then those of Extra.
// Of two with one name, Extra's is sent.
func (e Extra) Tools(own []chat.Tool, spell func(chat.Tool) any) (tools []any) {
	more := e.Get("tools").Array()
	for _, t := range own {
		replaced := slices.ContainsFunc(more, func(other gjson.Result) bool {
			return other.Get("name").Str == t.Name || other.Get("function.name").Str == t.Name
		})
		if !replaced {
			tools = append(tools, spell(t))
		}
	}
	for _, t := range more {
		tools = append(tools, json.RawMessage(t.Raw))
	}
	return tools
}
