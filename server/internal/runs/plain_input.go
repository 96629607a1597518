package runs

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"reflect"
	"slices"

	"github.com/tidwall/gjson"

	"github.com/heddle/heddle/chat"
	"github.com/heddle/heddle/internal/rawjson"
	"github.com/heddle/heddle/internal/state"
	"github.com/heddle/heddle/server/internal/access"
	"github.com/heddle/heddle/server/internal/wire"
)

// keepToPlainInput holds the input of a caller who may not change a thread to what a user can say.
func (s *Scheduler) keepToPlainInput(ctx context.Context, graph *wire.Graph, o *Order) error {
	var input wire.Object
	if o.Kwargs.Input == nil {
		return nil
	}
	if err := json.Unmarshal(o.Kwargs.Input, &input); err != nil {
		return err
	}
	var values wire.JSON
	if o.thread != nil {
		_, now, err := s.State(ctx, o.thread, wire.Checkpoint{})
		if err != nil {
			return err
		}
		values = now.Values
	}
	// Which of a team's agents speaks is for the agents to decide. Front ends send it back with their copy of the state.
	if graph.Runtime.Graph.Schema.Field("agent_loops") != nil {
		delete(input, "active_agent")
	}
	for name, value := range input {
		// Steering input is written between two steps, such as an approval and the payment that it allows.
		if o.Strategy == wire.Steer && !holdsMessages(graph.Runtime.Graph.Schema.Field(name)) {
			return wire.Refuse(http.StatusForbidden, "a %s may steer only with messages, and not with %q; send that as a run of its own (%s)", o.Role, name, access.ChangeThreads)
		}
		var err error
		input[name], err = plainValue(graph.Runtime.Graph.Schema, name, value, values)
		if errors.Is(err, errUnreadable) {
			return wire.Invalid("input: field %q: %v", name, err)
		}
		if err != nil {
			return wire.Refuse(http.StatusForbidden, "a %s may not %v, in %q (%s)", o.Role, err, name, access.ChangeThreads)
		}
	}
	var err error
	o.Kwargs.Input, err = rawjson.Marshal(input)
	return err
}

var errUnreadable = errors.New("its messages cannot be read")

func holdsMessages(f *state.Field) bool {
	return f.Elem == reflect.TypeFor[chat.Message]() || f.Elem == reflect.TypeFor[[]chat.Message]()
}

// plainValue returns what is to be written to one field, given the thread's values. Its error completes "may not".
func plainValue(schema *state.Schema, name string, value, values wire.JSON) (wire.JSON, error) {
	f := schema.Field(name)
	if verb, _ := schema.OpOf(name, value); verb == state.Replace {
		return nil, errors.New("overwrite a field")
	}
	if !holdsMessages(f) || wire.IsNull(value) {
		return value, nil
	}
	var before chat.Messages
	if stored := gjson.GetBytes(values, gjson.Escape(name)); f.Kind == state.Keyed && stored.IsArray() {
		if err := json.Unmarshal([]byte(stored.Raw), &before); err != nil {
			return nil, fmt.Errorf("%w: %w", errUnreadable, err)
		}
	}
	// Only by applying them is it known what they are, since a user's message may hold a result as a block.
	after := before
	if err := after.ApplyJSON(value); err != nil {
		return nil, fmt.Errorf("%w: %w", errUnreadable, err)
	}
	added, err := addedMessages(before.Slice(), after.Slice(), frontEndCalls(before.Slice(), values))
	if err != nil || f.Kind != state.Keyed {
		return value, err
	}
	return rawjson.Marshal(added)
}

// addedMessages returns the new messages, if those are a user's, or results of some calls. The old ones may be sent again, unchanged.
func addedMessages(before, after []chat.Message, calls []string) ([]chat.Message, error) {
	same := func(a, b chat.Message) bool { return a.ID == b.ID && a.Role == b.Role && a.Text() == b.Text() }
	if len(after) < len(before) || !slices.EqualFunc(before, after[:len(before)], same) {
		return nil, errors.New("change or remove a message")
	}
	added := append([]chat.Message{}, after[len(before):]...)
	for _, m := range added {
		switch {
		case m.Role != chat.RoleAssistant && len(m.ToolCalls) > 0:
			return nil, errors.New("write a tool call")
		case m.Role == chat.RoleUser:
		case m.Role == chat.RoleTool && slices.Contains(calls, m.ToolCallID):
		case m.Role == chat.RoleTool:
			return nil, errors.New("give the result of a tool that is not the front end's own")
		default:
			return nil, fmt.Errorf("write a message of the type %q", m.Role)
		}
	}
	return added, nil
}

// frontEndCalls returns the ids of the last reply's calls that an agent has left to its caller, and that have no result.
func frontEndCalls(conversation []chat.Message, values wire.JSON) (ids []string) {
	var names, answered []string
	for _, loop := range gjson.GetBytes(values, "agent_loops").Map() {
		for _, name := range loop.Get("front_end").Array() {
			names = append(names, name.Str)
		}
	}
	for _, m := range slices.Backward(conversation) {
		answered = append(answered, m.ToolCallID)
		for _, call := range m.ToolCalls {
			if slices.Contains(names, call.Name) && !slices.Contains(answered, call.ID) {
				ids = append(ids, call.ID)
			}
		}
		if m.Role == chat.RoleAssistant {
			break
		}
	}
	return ids
}
