package state

import (
	"fmt"
	"testing"

	"github.com/heddle/heddle/internal/rawjson"
)

func TestFindRename(t *testing.T) {
	for _, c := range []struct{ name, then, now, want string }{
		{"unchanged", `{"a":1}`, `{"a":1}`, "[] []"},
		{"renamed", `{"a":1,"c":2}`, `{"b":0,"c":2}`, "[a] [b]"},
		{"only removed", `{"a":1,"c":2}`, `{"c":2}`, "[] []"},
		{"only added", `{"c":2}`, `{"b":0,"c":2}`, "[] []"},
		{"the old key had no data", `{"a":""}`, `{"b":""}`, "[] []"},
		{"the new key got the data, as when only its case differs", `{"A":1}`, `{"a":1}`, "[] []"},
		{"in a later item of a list", `[{"a":false},{"a":true}]`, `[{"b":false},{"b":false}]`, "[a] [b]"},
		{"deep inside", `{"k":{"l":[{"a":"x"}]}}`, `{"k":{"l":[{"b":""}]}}`, "[a] [b]"},
		{"in two objects", `{"k":{"a":1},"l":{}}`, `{"k":{},"l":{"b":0}}`, "[] []"},
		{"a time", `{"a":"2026-01-02T03:04:05Z"}`, `{"b":"0001-01-01T00:00:00Z"}`, "[a] [b]"},
		{"a struct", `{"a":{"n":[1]}}`, `{"b":{"n":null}}`, "[a] [b]"},
		{"another kind of value", `{"a":1}`, `[0]`, "[] []"},
	} {
		gone, added := findRename(rawjson.Decode([]byte(c.then)), rawjson.Decode([]byte(c.now)))
		if got := fmt.Sprint(gone, added); got != c.want {
			t.Errorf("%s: got %s, want %s", c.name, got, c.want)
		}
	}
}
