package chat

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"github.com/google/uuid"
	"github.com/tidwall/gjson"

	"github.com/heddle/heddle"
)

// Messages is a state field that holds a conversation, merged by message ID: a
// new ID is appended, and a known one is replaced where it stands. A step stores
// only the messages that it wrote.
type Messages struct{ heddle.Keyed[Message] }

// Append adds or replaces messages. One without an ID gets a fresh one.
func (m *Messages) Append(messages ...Message) { m.Keyed.Append(withIDs(messages)...) }

// Replace makes these messages the whole conversation. One without an ID gets a
// fresh one.
func (m *Messages) Replace(messages ...Message) { m.Keyed.Replace(withIDs(messages)...) }

func withIDs(messages []Message) []Message {
	out := make([]Message, len(messages))
	for i, m := range messages {
		out[i] = m.canonical()
		if m.ID == "" {
			out[i].ID = uuid.NewString()
		}
	}
	return out
}

// removeAll is the ID by which LangGraph's clients clear a conversation.
const removeAll = "__remove_all__"

// ApplyJSON merges JSON input: one message, in any form that [Message] reads, or a
// list of them. {"type":"remove","id":ID} deletes a message, which must exist, and
// the ID "__remove_all__" deletes them all. After an error nothing has changed.
//
// Calls and results in Anthropic's form, as blocks of the content, become ToolCalls
// and messages of their own. A call without an id of its own gets one.
func (m *Messages) ApplyJSON(data []byte) error {
	// Unlike gjson, encoding/json limits nesting, and says where a mistake is.
	if err := json.Unmarshal(data, new(json.RawMessage)); err != nil {
		return fmt.Errorf("messages: %w", err)
	}
	edits, err := decodeInput(gjson.ParseBytes(data).Array())
	if err != nil {
		return err
	}
	if err := m.checkRemovals(edits); err != nil {
		return err
	}
	m.apply(edits)
	return nil
}

func decodeInput(items []gjson.Result) (edits []Message, _ error) {
	for i, item := range items {
		edit, err := decodeMessage(item)
		switch {
		case err != nil, edit.Role == roleRemove, edit.Role == RoleTool: // a result is checked once it has its call
		case item.Get("parts").Exists() && !item.Get("content").Exists():
			err = errors.New(`it has "parts" and no "content": put its text or blocks in "content"`)
		default:
			err = edit.check()
		}
		if err != nil {
			return nil, fmt.Errorf("message %d: %w", i, err)
		}
		edits = append(edits, edit)
	}
	if slices.ContainsFunc(items, isWrapped) || slices.ContainsFunc(edits, isFolded) {
		edits = withDistinctIDs(edits)
	}
	edits = withDistinctCalls(unfolded(edits))
	for i, edit := range edits {
		if err := edit.check(); err != nil && edit.Role == RoleTool {
			return nil, fmt.Errorf("message %d: %w", i, err)
		}
	}
	return edits, nil
}

func (m *Messages) checkRemovals(edits []Message) error {
	added := map[string]bool{removeAll: true}
	for _, edit := range edits {
		switch _, stored := m.Get(edit.ID); {
		case edit.Role != roleRemove:
			added[edit.ID] = true
		case edit.ID == "":
			return errors.New(`a "remove" message needs the "id" of the message to delete`)
		case !stored && !added[edit.ID]:
			return fmt.Errorf("there is no message with the id %.80q to remove", edit.ID)
		}
	}
	return nil
}

// apply writes each run of additions at once.
func (m *Messages) apply(edits []Message) {
	from := 0
	for i, edit := range edits {
		if edit.Role != roleRemove {
			continue
		}
		if from < i {
			m.Append(edits[from:i]...)
		}
		from = i + 1
		if edit.ID == removeAll {
			m.Replace()
		} else {
			m.Remove(edit.ID)
		}
	}
	if from < len(edits) {
		m.Append(edits[from:]...)
	}
}
