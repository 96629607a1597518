package api

import (
	"reflect"
	"regexp"
	"strings"

	"github.com/google/jsonschema-go/jsonschema"

	"github.com/heddle/heddle/server/internal/wire"
)

var (
	pathParameter = regexp.MustCompile(`\{(\w+)\}`)
	notWord       = regexp.MustCompile(`\W+`)
)

// openAPI describes the routes from the types that they read and write.
func (c *call) openAPI() (any, error) {
	d := &document{special: map[reflect.Type]*jsonschema.Schema{
		reflect.TypeFor[wire.JSON]():    {Description: "Any JSON value."},
		reflect.TypeFor[wire.Object]():  {Types: []string{"null", "object"}},
		reflect.TypeFor[wire.Strings](): {Types: []string{"null", "string", "array"}, Items: &jsonschema.Schema{Type: "string"}},
	}}
	paths := map[string]wire.Fields{}
	for _, r := range c.routes() {
		method, path, _ := strings.Cut(r.pattern, " ")
		if paths[path] == nil {
			paths[path] = wire.Fields{}
		}
		paths[path][strings.ToLower(method)] = d.operation(r, path)
	}
	for path, summary := range map[string]string{"/ok": "Check that the process is alive", "/ready": "Check that it can take runs"} {
		paths[path] = wire.Fields{"get": wire.Fields{"operationId": "get_" + path[1:], "summary": summary, "security": []any{},
			"responses": wire.Fields{"200": wire.Fields{"description": "It is."}}}}
	}
	return wire.Fields{
		"openapi": "3.1.0", "info": wire.Fields{"title": "Heddle", "version": c.cfg.Version}, "paths": paths,
		"security": []wire.Fields{{"key": []any{}}, {"token": []any{}}, {}},
		"components": wire.Fields{"securitySchemes": wire.Fields{
			"key":   wire.Fields{"type": "apiKey", "in": "header", "name": "x-api-key"},
			"token": wire.Fields{"type": "http", "scheme": "bearer"},
		}},
	}, d.err
}

type document struct {
	special map[reflect.Type]*jsonschema.Schema
	err     error
}

func (d *document) operation(r route, path string) wire.Fields {
	parameters, text := []wire.Fields{}, wire.Fields{"type": "string"}
	for _, match := range pathParameter.FindAllStringSubmatch(path, -1) {
		parameters = append(parameters, wire.Fields{"name": match[1], "in": "path", "required": true, "schema": text})
	}
	for _, name := range r.query {
		parameters = append(parameters, wire.Fields{"name": name, "in": "query", "schema": text})
	}
	responses := wire.Fields{"4XX": wire.Fields{"description": "A refusal.", "content": d.content(reflect.TypeFor[wire.Problem]())}}
	switch r.answer {
	case reflect.TypeFor[none]():
		responses["2XX"] = wire.Fields{"description": "Done."}
	case reflect.TypeFor[eventStream]():
		responses["200"] = wire.Fields{"description": "Server-sent events.", "content": wire.Fields{"text/event-stream": wire.Fields{"schema": text}}}
	default:
		responses["200"] = wire.Fields{"description": "The result.", "content": d.content(r.answer)}
	}
	group, _, _ := strings.Cut(path[1:], "/")
	op := wire.Fields{"operationId": strings.Trim(notWord.ReplaceAllString(strings.ToLower(r.pattern), "_"), "_"),
		"summary": r.summary, "tags": []string{group}, "parameters": parameters, "responses": responses}
	if r.body != nil {
		op["requestBody"] = wire.Fields{"content": d.content(r.body)}
	}
	return op
}

func (d *document) content(t reflect.Type) wire.Fields {
	if t == reflect.TypeFor[rawBytes]() {
		return wire.Fields{"application/octet-stream": wire.Fields{}}
	}
	schema, err := jsonschema.ForType(t, &jsonschema.ForOptions{TypeSchemas: d.special})
	d.err = wire.First(d.err, err)
	allowUnknown(schema)
	return wire.Fields{"application/json": wire.Fields{"schema": schema}}
}

// allowUnknown lets structs have other fields, which the server ignores and may add.
func allowUnknown(s *jsonschema.Schema) {
	if s == nil {
		return
	}
	if s.Properties != nil {
		s.AdditionalProperties = nil
	}
	for _, property := range s.Properties {
		allowUnknown(property)
	}
	allowUnknown(s.Items)
	allowUnknown(s.AdditionalProperties)
}
