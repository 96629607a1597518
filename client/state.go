package client

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"reflect"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/heddle/heddle"
	"github.com/heddle/heddle/chat"
	"github.com/heddle/heddle/internal/apiclient"
	"github.com/heddle/heddle/internal/engine"
	"github.com/heddle/heddle/internal/state"
)

// stateCodec turns a server's values into an S, and writes to an S into an update.
type stateCodec[S any] struct {
	// schema is nil if S is JSON.
	schema *state.Schema
}

func newStateCodec[S any]() (stateCodec[S], error) {
	if _, untyped := any(new(S)).(*heddle.JSON); untyped {
		return stateCodec[S]{}, nil
	}
	// Compiling is what checks a state type.
	b := heddle.New[S]("remote")
	b.Node("node", func(context.Context, *S) error { return nil })
	b.Edge(heddle.Start, "node")
	g, err := b.Compile(heddle.Config{})
	if err != nil {
		return stateCodec[S]{}, err
	}
	return stateCodec[S]{engine.RuntimeOf(g).Graph.Schema}, nil
}

func (c stateCodec[S]) decode(fields apiclient.Object) (view S, err error) {
	if raw, untyped := any(&view).(*heddle.JSON); untyped {
		*raw, err = apiclient.ObjectJSON(fields)
		return view, err
	}
	values, err := c.values(fields)
	if err != nil {
		return view, err
	}
	return *values.Struct().(*S), nil
}

func (c stateCodec[S]) values(fields apiclient.Object) (state.Values, error) {
	known := maps.Clone(fields)
	maps.DeleteFunc(known, func(name string, value json.RawMessage) bool {
		return c.schema.Field(name) == nil || string(value) == "null"
	})
	values, err := c.schema.FromDocument(known)
	if err != nil {
		return values, fmt.Errorf("the server's state does not fit a %T: %w", *new(S), err)
	}
	return values, nil
}

// update returns the JSON of what a function writes over a server's values.
func (c stateCodec[S]) update(fields apiclient.Object, write func(*S)) (heddle.JSON, error) {
	if c.schema == nil {
		object := heddle.JSON("{}")
		write(any(&object).(*S))
		// A server takes a run without input to continue the thread.
		text := string(bytes.TrimSpace(object))
		if text == "" || text == "null" {
			return heddle.JSON("{}"), nil
		}
		return object, nil
	}
	before, err := c.values(fields)
	if err != nil {
		return nil, err
	}
	var draft state.Draft
	if err := draft.Open(before, false); err != nil {
		return nil, err
	}
	write(draft.State.(*S))
	update, err := draft.AsUpdate()
	if err != nil {
		return nil, invalid("%w", err)
	}
	for name, write := range update {
		verb, operand := c.schema.OpOf(name, write)
		if verb == state.Replace && c.schema.Field(name).Type == reflect.TypeFor[chat.Messages]() {
			update[name] = replaceMessages(operand)
		}
	}
	return apiclient.ObjectJSON(update)
}

// replaceMessages returns the update that makes a list the whole conversation. An
// overwrite would skip LangGraph's reducer, which is what makes messages of JSON objects.
func replaceMessages(list heddle.JSON) heddle.JSON {
	items := []string{`{"type":"remove","id":"__remove_all__","content":""}`}
	for _, message := range gjson.ParseBytes(list).Array() {
		items = append(items, message.Raw)
	}
	return heddle.JSON("[" + strings.Join(items, ",") + "]")
}

// sendable returns the JSON of those fields of a node's state that another server may have.
func (c stateCodec[S]) sendable(draft *state.Draft) (heddle.JSON, error) {
	values, err := draft.Values()
	if err != nil {
		return nil, err
	}
	fields, err := values.AsInput()
	if err != nil {
		return nil, err
	}
	return apiclient.ObjectJSON(c.shared(fields))
}

// shared removes the fields that stay in this program.
func (c stateCodec[S]) shared(fields apiclient.Object) apiclient.Object {
	maps.DeleteFunc(fields, func(name string, _ json.RawMessage) bool {
		f := c.schema.Field(name)
		return f == nil || f.Private || f.Transient
	})
	return fields
}
