// Package rawjson looks into JSON text for which there is no Go type, and writes JSON without changing such text.
package rawjson

import (
	"encoding/json"
	"regexp"
	"strconv"
	"strings"

	"github.com/tidwall/gjson"
)

// DeeperThan reports whether objects and arrays nest more than limit levels deep.
func DeeperThan(data []byte, limit int) bool {
	depth := 0
	inString := false
	for i := 0; i < len(data); i++ {
		switch b := data[i]; {
		case inString && b == '\\':
			i++
		case b == '"':
			inString = !inString
		case inString:
		case b == '{' || b == '[':
			depth++
			if depth > limit {
				return true
			}
		case b == '}' || b == ']':
			depth--
		}
	}
	return false
}

var pathStep = regexp.MustCompile(`[^.\[\]]+|\[-?\d+\]`)

// At returns what a path, such as values.messages[-1].content, finds in data, or null.
func At(data []byte, path string) json.RawMessage {
	at := gjson.ParseBytes(data)
	for _, step := range pathStep.FindAllString(path, -1) {
		at = stepInto(at, step)
	}
	if !at.Exists() {
		return json.RawMessage("null")
	}
	return json.RawMessage(at.Raw)
}

func stepInto(at gjson.Result, step string) gjson.Result {
	if step[0] != '[' {
		return at.Map()[step]
	}
	list := at.Array()
	i, err := strconv.Atoi(strings.Trim(step, "[]"))
	if i < 0 {
		i += len(list)
	}
	if err != nil || !at.IsArray() || i < 0 || i >= len(list) {
		return gjson.Result{}
	}
	return list[i]
}
