package api

import (
	"cmp"
	"reflect"
	"regexp"
	"strings"

	"github.com/heddle/heddle/server/internal/wire"
)

var (
	pathParameter = regexp.MustCompile(`\{(\w+)\}`)
	notWord       = regexp.MustCompile(`\W+`)
)

// openAPI describes the routes from the types that they read and write.
func (c *call) openAPI() (any, error) {
	d := newDocument()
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
		"components": wire.Fields{"schemas": d.schemas, "securitySchemes": wire.Fields{
			"key":   wire.Fields{"type": "apiKey", "in": "header", "name": "x-api-key"},
			"token": wire.Fields{"type": "http", "scheme": "bearer"},
		}},
	}, d.err
}

// queryTypes has the parameters that are not strings.
var queryTypes = map[string]string{
	"limit":                "integer",
	"offset":               "integer",
	"size":                 "integer",
	"delete_threads":       "boolean",
	"recurse":              "boolean",
	"subgraphs":            "boolean",
	"cancel_on_disconnect": "boolean",
	"wait":                 "boolean",
	"refresh_ttl":          "boolean",
}

// looseBodies has the shapes of the bodies that their routes first read as any object.
var looseBodies = map[string]reflect.Type{
	"POST /runs/batch":            reflect.TypeFor[[]wire.RunRequest](),
	"PATCH /runs/crons/{cron_id}": reflect.TypeFor[cronPatch](),
}

// headerOf returns the header that a client may add to a route's request, or "".
func headerOf(r route) string {
	switch {
	case r.body == reflect.TypeFor[wire.RunRequest]() || r.pattern == "POST /runs/batch":
		return "Idempotency-Key"
	case r.answer == reflect.TypeFor[eventStream]() && r.body == nil:
		return "Last-Event-ID"
	}
	return ""
}

func (d *document) operation(r route, path string) wire.Fields {
	parameters := []wire.Fields{}
	text := wire.Fields{"type": "string"}
	for _, match := range pathParameter.FindAllStringSubmatch(path, -1) {
		parameters = append(parameters, wire.Fields{"name": match[1], "in": "path", "required": true, "schema": text})
	}
	for _, name := range r.query {
		parameters = append(parameters, wire.Fields{"name": name, "in": "query", "schema": wire.Fields{"type": cmp.Or(queryTypes[name], "string")}})
	}
	if header := headerOf(r); header != "" {
		parameters = append(parameters, wire.Fields{"name": header, "in": "header", "schema": text})
	}
	problem := d.content(reflect.TypeFor[wire.Problem]())
	responses := wire.Fields{
		"4XX": wire.Fields{"description": "A refusal.", "content": problem},
		"5XX": wire.Fields{"description": "A failure of the server or its database.", "content": problem},
	}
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
		"summary": r.summary, "x-action": r.action, "tags": []string{group}, "parameters": parameters, "responses": responses}
	if r.body != nil {
		op["requestBody"] = wire.Fields{"content": d.content(cmp.Or(looseBodies[r.pattern], r.body))}
	}
	return op
}

func (d *document) content(t reflect.Type) wire.Fields {
	if t == reflect.TypeFor[rawBytes]() {
		return wire.Fields{"application/octet-stream": wire.Fields{"schema": wire.Fields{"type": "string", "format": "binary"}}}
	}
	return wire.Fields{"application/json": wire.Fields{"schema": d.schemaOf(t)}}
}
