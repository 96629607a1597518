package api

import (
	"cmp"
	"fmt"
	"reflect"
	"strings"
	"time"

	"github.com/google/jsonschema-go/jsonschema"

	"github.com/heddle/heddle/server/internal/wire"
)

// document collects a named schema for each struct, so that a generated client has a type for it.
type document struct {
	schemas map[string]*jsonschema.Schema
	// known has what stands for a type wherever it is used: a reference, or a schema of its own.
	known map[reflect.Type]*jsonschema.Schema
	err   error
}

func newDocument() *document {
	return &document{schemas: map[string]*jsonschema.Schema{}, known: map[reflect.Type]*jsonschema.Schema{
		reflect.TypeFor[time.Time]():    {Type: "string", Format: "date-time"},
		reflect.TypeFor[wire.JSON]():    {Description: "Any JSON value."},
		reflect.TypeFor[wire.Object]():  {Type: "object", AdditionalProperties: &jsonschema.Schema{Description: "Any JSON value."}},
		reflect.TypeFor[wire.Strings](): {OneOf: []*jsonschema.Schema{{Type: "string"}, {Type: "array", Items: &jsonschema.Schema{Type: "string"}}}},
	}}
}

// schemaNames has those that differ from their Go type's.
var schemaNames = map[reflect.Type]string{
	reflect.TypeFor[blob]():            "Blob",
	reflect.TypeFor[wire.Command]():    "Command",
	reflect.TypeFor[command]():         "ProtocolCommand",
	reflect.TypeFor[reply]():           "ProtocolReply",
	reflect.TypeFor[wire.Kwargs]():     "RunArguments",
	reflect.TypeFor[wire.Question]():   "Interrupt",
	reflect.TypeFor[wire.State]():      "ThreadState",
	reflect.TypeFor[updated]():         "StateUpdated",
	reflect.TypeFor[pruned]():          "PruneResult",
	reflect.TypeFor[schemas]():         "GraphSchemas",
	reflect.TypeFor[assistantFields](): "AssistantPatch",
}

func (d *document) schemaOf(t reflect.Type) *jsonschema.Schema {
	if known := d.known[t]; known != nil {
		return known
	}
	switch t.Kind() {
	case reflect.Pointer:
		return &jsonschema.Schema{AnyOf: []*jsonschema.Schema{d.schemaOf(t.Elem()), {Type: "null"}}}
	case reflect.Slice:
		return &jsonschema.Schema{Type: "array", Items: d.schemaOf(t.Elem())}
	case reflect.Map:
		return &jsonschema.Schema{Type: "object", AdditionalProperties: d.schemaOf(t.Elem())}
	case reflect.Interface:
		return d.known[reflect.TypeFor[wire.JSON]()]
	case reflect.Struct:
		return d.named(t)
	}
	schema, err := jsonschema.ForType(t, nil)
	d.err = cmp.Or(d.err, err)
	return schema
}

// named returns a reference to a struct's schema. That allows other fields, which the server ignores and may add.
func (d *document) named(t reflect.Type) *jsonschema.Schema {
	schema := &jsonschema.Schema{Type: "object", Properties: map[string]*jsonschema.Schema{}}
	stands := schema
	if t.Name() != "" {
		name := cmp.Or(schemaNames[t], strings.ToUpper(t.Name()[:1])+t.Name()[1:])
		if d.schemas[name] != nil {
			d.err = cmp.Or(d.err, fmt.Errorf("two schemas are named %s", name))
		}
		stands = &jsonschema.Schema{Ref: "#/components/schemas/" + name}
		d.schemas[name] = schema
		d.known[t] = stands
	}
	for _, f := range reflect.VisibleFields(t) {
		name, options, _ := strings.Cut(f.Tag.Get("json"), ",")
		if name == "" || name == "-" {
			continue
		}
		schema.Properties[name] = d.schemaOf(f.Type)
		if allowed := choicesOf(t, name); allowed != nil {
			schema.Properties[name] = allowed
		}
		if !strings.Contains(options, "omit") {
			schema.Required = append(schema.Required, name)
		}
	}
	if required, differs := requiredFields[t]; differs {
		schema.Required = required
	}
	return stands
}

// requiredFields has the types whose tags do not tell what a request must give.
var requiredFields = map[reflect.Type][]string{
	reflect.TypeFor[wire.Checkpoint](): nil,
	reflect.TypeFor[newAssistant]():    {"graph_id"},
	reflect.TypeFor[cronPatch]():       nil,
}

// cronPatch describes the body that changes a cron.
type cronPatch struct{ cronRequest }

// choicesOf returns the schema of a field that is one of a few words, or nil.
func choicesOf(t reflect.Type, field string) *jsonschema.Schema {
	oneOf := func(words ...any) *jsonschema.Schema { return &jsonschema.Schema{Type: "string", Enum: words} }
	switch {
	case field == "status" && (t == reflect.TypeFor[wire.Thread]() || t == reflect.TypeFor[threadSearch]()):
		return oneOf("idle", "busy", "interrupted", "error")
	case field == "status" && (t == reflect.TypeFor[wire.Run]() || t == reflect.TypeFor[runSearch]()):
		return oneOf(wire.Pending, wire.Running, wire.Success, wire.Failed, wire.Interrupted)
	case field == "multitask_strategy":
		return oneOf(wire.Enqueue, wire.Reject, wire.Steer, wire.Interrupt, wire.Rollback)
	case field == "if_exists":
		return oneOf("raise", "do_nothing")
	case field == "if_not_exists":
		return oneOf("reject", "create")
	case field == "on_disconnect":
		return oneOf("continue", "cancel")
	case field == "on_completion":
		return oneOf("delete", "keep")
	case field == "durability":
		return oneOf("sync", "async", "exit")
	case field == "sort_order":
		return oneOf("asc", "desc")
	}
	return nil
}
