package rawjson_test

import (
	"testing"

	"github.com/heddle/heddle/internal/rawjson"
)

func TestDeeperThan(t *testing.T) {
	for text, want := range map[string]bool{
		`[{"a":1},[2]]`:  false,
		`[{"a":[]}]`:     true,
		`[["\"[[[{{{"]]`: false,
		`[["\\",[]]]`:    true,
	} {
		if got := rawjson.DeeperThan([]byte(text), 2); got != want {
			t.Errorf("%s: got %t", text, got)
		}
	}
}

func TestAt(t *testing.T) {
	data := []byte(`{"list":[{"n":1},{"n":2}],"text":"a"}`)
	for path, want := range map[string]string{
		"list[0]":    `{"n":1}`,
		"list[-1].n": `2`,
		"list[2]":    `null`,
		"list[-3]":   `null`,
		"text[0]":    `null`,
		"missing.n":  `null`,
	} {
		if got := string(rawjson.At(data, path)); got != want {
			t.Errorf("%s: got %s, want %s", path, got, want)
		}
	}
}
