package cli

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"os"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/heddle/heddle"
	"github.com/heddle/heddle/internal/plaintext"
)

const (
	maxInputBytes = 64 << 20
	messagesField = "messages"
	workDirField  = "work_dir"
)

// field is one member of a JSON object.
type field struct {
	name  string
	value heddle.JSON
}

// fields are the members of a JSON object, in their order.
type fields []field

// fieldsOf splits a JSON object. Any other value has no fields.
func fieldsOf(object heddle.JSON) (all fields) {
	decoder := json.NewDecoder(bytes.NewReader(object))
	if open, _ := decoder.Token(); open != json.Delim('{') {
		return nil
	}
	for decoder.More() {
		var value heddle.JSON
		name, err := decoder.Token()
		if err != nil || decoder.Decode(&value) != nil {
			return nil
		}
		all = append(all, field{name.(string), value})
	}
	return all
}

func (all fields) get(name string) heddle.JSON {
	if i := slices.IndexFunc(all, func(f field) bool { return f.name == name }); i >= 0 {
		return all[i].value
	}
	return nil
}

// readObject reads an argument that is a JSON object, @FILE, or @- for stdin.
// what names the argument in errors. An empty argument gives nil.
func (e *Env) readObject(what, arg string) (heddle.JSON, error) {
	if arg == "" {
		return nil, nil
	}
	data := []byte(arg)
	if path, ok := strings.CutPrefix(arg, "@"); ok {
		var err error
		what += " " + arg
		data, err = e.readText(path)
		if err != nil {
			return nil, usagef("%s: %w", what, err)
		}
	} else if info, err := os.Stat(arg); err == nil && !info.IsDir() && !json.Valid(data) {
		return nil, usagef("%s takes JSON; to read the file, write @%s", what, arg)
	}
	if len(bytes.TrimSpace(data)) == 0 {
		return nil, usagef(`%s is empty; it must be a JSON object, such as {"name": "value"}`, what)
	}
	object, err := parseJSON(what, data)
	if err != nil {
		return nil, err
	}
	if object[0] != '{' {
		return nil, usagef(`%s must be a JSON object, such as {"name": "value"}`, what)
	}
	seen := map[string]bool{}
	for _, f := range fieldsOf(object) {
		if seen[f.name] {
			return nil, usagef("%s has the key %q twice; keep one", what, f.name)
		}
		seen[f.name] = true
	}
	return object, nil
}

func parseJSON(what string, data []byte) (value heddle.JSON, _ error) {
	err := json.Unmarshal(data, &value)
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		before := data[:max(syntax.Offset-1, 0)]
		column := 1 + utf8.RuneCount(before[bytes.LastIndexByte(before, '\n')+1:])
		return nil, usagef("%s is not valid JSON at line %d, column %d: %w", what, 1+bytes.Count(before, []byte("\n")), column, err)
	}
	return value, err
}

// openInput opens a file, or stdin for "-".
func (e *Env) openInput(path string) (io.ReadCloser, error) {
	if path == "-" {
		return io.NopCloser(e.stdin.source), nil
	}
	return os.Open(path)
}

func (e *Env) readText(path string) ([]byte, error) {
	source, err := e.openInput(path)
	if err != nil {
		return nil, err
	}
	defer func() { _ = source.Close() }() // it was only read
	return e.encoding.readText(source)
}

func inputFields(graph heddle.Topology) fields {
	return fieldsOf(fieldsOf(graph.Schemas.Input).get("properties"))
}

func stateFields(graph heddle.Topology) fields {
	return fieldsOf(fieldsOf(graph.Schemas.State).get("properties"))
}

// withText adds text to an input: as a user's message if the graph has messages,
// and otherwise as its first string field.
func withText(graph heddle.Topology, input heddle.JSON, text string) (heddle.JSON, error) {
	name, value := plaintext.Input(graph.Schemas.Input, text)
	if name == "" {
		return nil, usagef("graph %q has no messages and no string field for the text; give its input with --input", graph.Name)
	}
	if fieldsOf(input).get(name) != nil {
		return nil, usagef("both the text and --input set %q; give only one", name)
	}
	return withField(input, name, value)
}

// start is the command that runs a graph from its entry. A graph that has the field
// work_dir is told the current folder, in the same commit as the rest of its input,
// so that its relative paths hold wherever the run is resumed or recovered. One whose input has
// the field encoding is told --encoding.
func (e *Env) start(graph heddle.Topology, input heddle.JSON) (command, error) {
	if e.encoding.given && inputFields(graph).get(encodingField) != nil {
		var err error
		input, err = withField(input, encodingField, quoteJSON(e.encoding.String()))
		if err != nil {
			return command{}, err
		}
	}
	if stateFields(graph).get(workDirField) != nil && fieldsOf(input).get(workDirField) == nil {
		dir, err := os.Getwd()
		if err != nil {
			return command{}, err
		}
		input, err = withField(input, workDirField, quoteJSON(dir))
		if err != nil {
			return command{}, err
		}
	}
	return command{Input: heddle.FromJSON(input)}, nil
}

func withField(object heddle.JSON, name string, value heddle.JSON) (heddle.JSON, error) {
	merged := map[string]heddle.JSON{name: value}
	for _, f := range fieldsOf(object) {
		merged[f.name] = f.value
	}
	return json.Marshal(merged)
}

func quoteJSON(text string) heddle.JSON {
	data, _ := json.Marshal(text) // a string always encodes
	return data
}
