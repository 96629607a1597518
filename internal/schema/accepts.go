package schema

import (
	"bytes"
	"encoding/json"
	"reflect"
	"slices"
)

// Accepts reports whether a type with the schema now takes every value that fits the schema then,
// and loses none of it. It knows widened types, enums and objects. Any other change counts as one that does not.
func Accepts(now, then json.RawMessage) bool {
	if bytes.Equal(now, then) {
		return true
	}
	var wide, narrow any
	if json.Unmarshal(now, &wide) != nil || json.Unmarshal(then, &narrow) != nil {
		return false
	}
	return accepts(wide, narrow)
}

func accepts(now, then any) bool {
	wide, isObject := now.(map[string]any)
	if !isObject {
		return now == true || reflect.DeepEqual(now, then)
	}
	narrow, _ := then.(map[string]any)
	for keyword, rule := range wide {
		if !keeps(keyword, rule, narrow[keyword]) {
			return false
		}
	}
	return true
}

// keeps reports whether one rule of today's schema holds for all that met the earlier rule, which may be nil.
func keeps(keyword string, now, then any) bool {
	switch keyword {
	case "title", "description", "examples", "default":
		return true
	case "type":
		types := listOf(now)
		if slices.Contains(types, "number") {
			types = append(types, "integer")
		}
		return then != nil && isSubset(listOf(then), types)
	case "enum":
		return then != nil && isSubset(listOf(then), listOf(now))
	case "required":
		return isSubset(listOf(now), listOf(then))
	case "items", "additionalProperties":
		return then == false || accepts(now, then)
	case "properties":
		wide, _ := now.(map[string]any)
		narrow, _ := then.(map[string]any)
		for name, property := range narrow {
			if wide[name] == nil || !accepts(wide[name], property) {
				return false
			}
		}
		return true
	}
	return reflect.DeepEqual(now, then)
}

func listOf(value any) []any {
	if list, ok := value.([]any); ok || value == nil {
		return list
	}
	return []any{value}
}

func isSubset(some, all []any) bool {
	for _, value := range some {
		if !slices.ContainsFunc(all, func(other any) bool { return reflect.DeepEqual(value, other) }) {
			return false
		}
	}
	return true
}
