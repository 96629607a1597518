package apiclient

import (
	"strings"
	"testing"
)

func TestPosition(t *testing.T) {
	// Each connection has the id that it must ask for, the ids that it gets, and those that are new.
	for name, connections := range map[string][][3]string{
		"ids of their own": {{"-1", "8 9", "8 9"}, {"9", "10 10", "10 10"}, {"10", "", ""}},
		"Redis ids":        {{"-1", "5-0 5-1", "5-0 5-1"}, {"5-1", "6-0", "6-0"}, {"5-1", "6-0 7-0", "7-0"}},
		"shared ids": {{"-1", "5-0", "5-0"}, {"-1", "5-0 5-0 6-0 6-0", "5-0 6-0 6-0"}, {"5-0", "6-0", ""},
			{"5-0", "6-0 6-0 6-0 7-0 7-0", "6-0 7-0 7-0"}},
		"replayed and then live": {{"-1", "5-0 6-0 7-0 6-0 8-0", "5-0 6-0 7-0 8-0"}},
	} {
		var p position
		for i, want := range connections {
			after, isNew := p.rejoinAfter(), p.newConnection()
			var taken []string
			for id := range strings.FieldsSeq(want[1]) {
				if isNew(id) {
					taken = append(taken, id)
				}
			}
			got := [3]string{after, want[1], strings.Join(taken, " ")}
			if got != want {
				t.Errorf("%s, connection %d: got %q, want %q", name, i, got, want)
			}
		}
	}
}
