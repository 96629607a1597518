package engine

import (
	"maps"
	"slices"
	"testing"

	"github.com/heddle/heddle/internal/journal"
)

func TestUsableAnswers(t *testing.T) {
	asking := journal.Progress{Outcomes: map[int]journal.Outcome{0: {Questions: []journal.Question{{ID: "a"}, {ID: "b"}}}}}
	atBreakpoint := journal.Progress{Stop: &journal.Stop{Reason: journal.Breakpoint}}
	for _, c := range []struct {
		name        string
		progress    journal.Progress
		given, want []string
	}{
		{"all are awaited", asking, []string{"a", "b"}, []string{"a", "b"}},
		{"a stale one is left out", asking, []string{"a", "stale"}, []string{"a"}},
		{"all are stale, and stay to be refused", asking, []string{"stale"}, []string{"stale"}},
		{"one without an id stays to be matched", asking, []string{""}, []string{""}},
		{"one without an id goes on from a breakpoint", atBreakpoint, []string{""}, nil},
		{"one with an id does not", atBreakpoint, []string{"stale"}, []string{"stale"}},
		{"one for a thread at rest stays to be refused", journal.Progress{}, []string{""}, []string{""}},
	} {
		answers := map[string][]byte{}
		for _, id := range c.given {
			answers[id] = []byte("true")
		}
		got := slices.Sorted(maps.Keys(usableAnswers(answers, c.progress)))
		if !slices.Equal(got, c.want) {
			t.Errorf("%s: got %q, want %q", c.name, got, c.want)
		}
	}
}
