package engine

import "testing"

func TestWhenAPageOfHistoryIsFull(t *testing.T) {
	const mib = 1 << 20
	for name, c := range map[string]struct {
		load       pageLoad
		stateBytes int
		want       bool
	}{
		"small changes":                  {pageLoad{changeBytes: 3 * mib}, mib, false},
		"large changes":                  {pageLoad{changeBytes: 4 * mib}, mib, true},
		"changes smaller than the state": {pageLoad{changeBytes: 9 * mib}, 10 * mib, false},
		"many small states":              {pageLoad{states: 500}, 1000, false},
		"a few large states":             {pageLoad{states: 7}, mib, false},
		"many large states":              {pageLoad{states: 8}, mib, true},
	} {
		if got := c.load.full(c.stateBytes); got != c.want {
			t.Errorf("%s: got %t", name, got)
		}
	}
}
