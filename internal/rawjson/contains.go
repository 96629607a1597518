package rawjson

import (
	"bytes"
	"encoding/json"
	"math/big"
	"slices"
)

// Contains reports whether one valid JSON value includes another, as Postgres's @> does.
func Contains(have, want []byte) bool { return contains(Decode(have), Decode(want)) }

// Decode returns valid JSON as maps and slices, with numbers as json.Number.
func Decode(data []byte) (value any) {
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.UseNumber()
	_ = decoder.Decode(&value) // it is valid
	return value
}

func contains(have, want any) bool {
	switch want := want.(type) {
	case map[string]any:
		object, ok := have.(map[string]any)
		for key, wanted := range want {
			if value, present := object[key]; !present || !contains(value, wanted) {
				return false
			}
		}
		return ok
	case []any:
		list, ok := have.([]any)
		for _, wanted := range want {
			if !slices.ContainsFunc(list, func(item any) bool { return contains(item, wanted) }) {
				return false
			}
		}
		return ok
	case json.Number:
		number, ok := have.(json.Number)
		return ok && (number == want || sameNumber(number, want))
	}
	return have == want
}

func sameNumber(a, b json.Number) bool {
	const bits = 256
	x, _, errX := big.ParseFloat(string(a), 10, bits, big.ToNearestEven)
	y, _, errY := big.ParseFloat(string(b), 10, bits, big.ToNearestEven)
	return errX == nil && errY == nil && x.Cmp(y) == 0
}
