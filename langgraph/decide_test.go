package langgraph

import (
	"encoding/json"
	"math/rand/v2"
	"reflect"
	"testing"

	"github.com/heddle/heddle/checkpoint"
	"github.com/heddle/heddle/internal/state"
)

func TestJudge(t *testing.T) {
	imported := func(seq uint64) checkpoint.Thread {
		return checkpoint.Thread{ID: "t", Seq: seq, Labels: map[string]string{importedLabel: `{"seq":5,"version":"a"}`}}
	}
	for name, c := range map[string]struct {
		here    checkpoint.Thread
		version string
		replace bool
		want    verdict
	}{
		"new":                  {checkpoint.Thread{}, "a", false, storeIt},
		"the same":             {imported(5), "a", false, unchanged},
		"gone on there":        {imported(5), "b", false, storeIt},
		"gone on here":         {imported(6), "a", false, unchanged},
		"gone on in both":      {imported(6), "b", false, conflicting},
		"made here":            {checkpoint.Thread{ID: "t"}, "a", false, conflicting},
		"in both, and replace": {imported(6), "b", true, storeIt},
	} {
		if got := judge(c.here, c.version, c.replace); got != c.want {
			t.Errorf("%s: verdict %d, want %d", name, got, c.want)
		}
	}
}

func TestShareOut(t *testing.T) {
	for name, c := range map[string]struct {
		written []string
		value   string
		want    map[int]string
	}{
		"lists that add up":    {[]string{`["a"]`, "", `["b","c"]`}, `["a","b","c"]`, map[int]string{0: `["a"]`, 2: `["b","c"]`}},
		"lists that do not":    {[]string{`["a"]`, `["a"]`}, `["a"]`, map[int]string{1: `["a"]`}},
		"numbers":              {[]string{"1", "2", ""}, "3", map[int]string{1: "3"}},
		"what nobody has told": {[]string{"", ""}, "3", map[int]string{0: "3"}},
	} {
		results := make([]taskResult, len(c.written))
		for i, text := range c.written {
			if text != "" {
				results[i].update = state.Document{"f": json.RawMessage(text)}
			}
		}
		got := map[int]string{}
		for i, share := range shareOut("f", json.RawMessage(c.value), results) {
			got[i] = string(share)
		}
		if !reflect.DeepEqual(got, c.want) {
			t.Errorf("%s: %v, want %v", name, got, c.want)
		}
	}
}

func TestSharedValuesGiveBackEveryVersion(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	texts, versions := []string{""}, []sharedValues{nil}
	for range 500 {
		parent := random.IntN(len(texts))
		text := texts[parent][:random.IntN(len(texts[parent])+1)] + "abab"[random.IntN(4):]
		texts = append(texts, text)
		versions = append(versions, versions[parent].with(state.Document{"f": []byte(text)}))
	}
	for i, version := range versions {
		if got := string(version.document()["f"]); got != texts[i] {
			t.Fatalf("version %d is %q, want %q", i, got, texts[i])
		}
	}
}
