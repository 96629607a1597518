package store

import (
	"cmp"
	"encoding/json"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/heddle/heddle/internal/userjson"
)

const (
	maxFilterBytes = 64 << 10
	maxFilterDepth = 32
)

// Filter selects items by their value. It maps field names, taken literally, to
// conditions, all of which must hold. It is read as the JSON that it encodes to:
//
//	store.Filter{
//		"kind":   "note",                             // equal
//		"stars":  store.Filter{"$gte": 3, "$lt": 5},  // operators
//		"author": store.Filter{"name": "Ann"},        // a nested field
//	}
//
// $eq and $ne compare whole values, and a missing field equals nothing, not even
// null. $gt, $gte, $lt and $lte compare a number with numbers, exactly at any
// size, or a string with strings, bytewise; a field of another type does not match.
type Filter map[string]any

// UnmarshalJSON reads a filter without rounding its numbers.
func (f *Filter) UnmarshalJSON(data []byte) error {
	value, err := decodeExact(data)
	if err != nil {
		return err
	}
	object, ok := value.(map[string]any)
	if !ok && value != nil {
		return invalid("a filter must be a JSON object")
	}
	*f = object
	return nil
}

// condition tests a decoded JSON value, or missing.
type condition func(value any) bool

type missing struct{}

// compile returns nil for a filter that selects everything.
func (f Filter) compile() (condition, error) {
	if len(f) == 0 {
		return nil, nil
	}
	data, err := userjson.Marshal(f)
	if err != nil {
		return nil, invalid("the filter cannot be written as JSON: %v", err)
	}
	if len(data) > maxFilterBytes {
		return nil, invalid("the filter takes %d bytes; the limit is %d", len(data), maxFilterBytes)
	}
	tree, err := decodeExact(data)
	if err != nil {
		return nil, invalid("the filter cannot be read as JSON: %v", err)
	}
	return compileCondition(tree, 0)
}

func compileCondition(want any, depth int) (condition, error) {
	object, ok := want.(map[string]any)
	if !ok {
		return compileOperator("$eq", want)
	}
	if depth >= maxFilterDepth {
		return nil, invalid("the filter nests deeper than %d levels", maxFilterDepth)
	}
	if len(object) == 0 {
		return func(value any) bool { _, ok := value.(map[string]any); return ok }, nil
	}
	var all []condition
	for _, name := range slices.Sorted(maps.Keys(object)) {
		c, err := compileMember(name, object[name], depth)
		if err != nil {
			return nil, err
		}
		all = append(all, c)
	}
	return func(value any) bool {
		return !slices.ContainsFunc(all, func(c condition) bool { return !c(value) })
	}, nil
}

func compileMember(name string, want any, depth int) (condition, error) {
	if strings.HasPrefix(name, "$") {
		return compileOperator(name, want)
	}
	inner, err := compileCondition(want, depth+1)
	if err != nil {
		return nil, err
	}
	return func(value any) bool {
		object, _ := value.(map[string]any)
		if field, ok := object[name]; ok {
			return inner(field)
		}
		return inner(missing{})
	}, nil
}

func compileOperator(name string, want any) (condition, error) {
	var accepted []int
	switch name {
	case "$eq", "$ne":
		return func(value any) bool { return equal(value, want) == (name == "$eq") }, nil
	case "$gt":
		accepted = []int{1}
	case "$gte":
		accepted = []int{0, 1}
	case "$lt":
		accepted = []int{-1}
	case "$lte":
		accepted = []int{-1, 0}
	default:
		return nil, invalid("the filter's operator %.100q is unknown; use $eq, $ne, $gt, $gte, $lt or $lte", name)
	}
	if _, ok := compare(want, want); !ok {
		return nil, invalid("the filter's %s needs a number or a string", name)
	}
	return func(value any) bool {
		order, ok := compare(value, want)
		return ok && slices.Contains(accepted, order)
	}, nil
}

func equal(a, b any) bool {
	switch a := a.(type) {
	case map[string]any:
		b, ok := b.(map[string]any)
		return ok && maps.EqualFunc(a, b, equal)
	case []any:
		b, ok := b.([]any)
		return ok && slices.EqualFunc(a, b, equal)
	case json.Number:
		order, ok := compare(a, b)
		return ok && order == 0
	}
	return a == b
}

// compare orders two numbers or two strings.
func compare(a, b any) (order int, ok bool) {
	switch a := a.(type) {
	case string:
		b, ok := b.(string)
		return strings.Compare(a, b), ok
	case json.Number:
		if b, ok := b.(json.Number); ok {
			return parseDecimal(a).compare(parseDecimal(b)), true
		}
	}
	return 0, false
}

// decimal is sign × 0.digits × 10^exponent. Unlike a big.Rat it stays small for
// a number such as 1e999999999.
type decimal struct {
	sign     int
	digits   string // no zero at either end
	exponent int64
}

func parseDecimal(n json.Number) decimal {
	text, negative := strings.CutPrefix(string(n), "-")
	var exponent int64
	if i := strings.IndexAny(text, "eE"); i >= 0 {
		// Out of range, ParseInt returns the nearest value that fits.
		exponent, _ = strconv.ParseInt(text[i+1:], 10, 62)
		text = text[:i]
	}
	whole, fraction, _ := strings.Cut(text, ".")
	digits := strings.TrimLeft(whole+fraction, "0")
	if digits == "" {
		return decimal{}
	}
	d := decimal{sign: 1, digits: strings.TrimRight(digits, "0"), exponent: exponent + int64(len(digits)-len(fraction))}
	if negative {
		d.sign = -1
	}
	return d
}

func (a decimal) compare(b decimal) int {
	if a.sign != b.sign {
		return cmp.Compare(a.sign, b.sign)
	}
	return a.sign * cmp.Or(cmp.Compare(a.exponent, b.exponent), strings.Compare(a.digits, b.digits))
}
