package limit

import (
	"testing"
	"time"
)

func TestAdmit(t *testing.T) {
	type ask struct {
		at     time.Duration
		caller Caller
		want   Verdict
		until  time.Duration
	}
	const s = time.Second
	parks, back := Caller{MayPark: true}, Caller{MayPark: true, Back: true}
	holder := func(id string) Caller { return Caller{ID: id, Lease: 10 * s} }
	everySecond, everyTen := Rule{Rate: 1, Per: s}, Rule{Rate: 1, Per: 10 * s}
	for name, c := range map[string]struct {
		rule Rule
		asks []ask
	}{
		"calls are spread evenly":        {everySecond, []ask{{0, parks, Go, 0}, {0, parks, Go, s}, {0, parks, Go, 2 * s}, {0, parks, Park, 3 * s}}},
		"a quiet time earns no burst":    {everySecond, []ask{{0, parks, Go, 0}, {60 * s, parks, Go, 60 * s}, {60 * s, parks, Go, 61 * s}}},
		"a burst goes at once":           {Rule{Rate: 3, Per: 3 * s, Burst: 2}, []ask{{0, parks, Go, 0}, {0, parks, Go, 0}, {0, parks, Go, s}}},
		"one who cannot park waits":      {everyTen, []ask{{0, parks, Go, 0}, {0, Caller{}, Go, 10 * s}}},
		"those who park get their turns": {everyTen, []ask{{0, parks, Go, 0}, {0, parks, Park, 10 * s}, {0, parks, Park, 20 * s}, {10 * s, back, Go, 10 * s}}},
		"a newcomer goes behind them":    {everyTen, []ask{{0, parks, Go, 0}, {0, parks, Park, 10 * s}, {10 * s, parks, Park, 20 * s}}},
		"unless they never come back":    {everyTen, []ask{{0, parks, Go, 0}, {0, parks, Park, 10 * s}, {0, parks, Park, 20 * s}, {15 * s, parks, Go, 15 * s}}},
		"late ones keep to the rate":     {everyTen, []ask{{0, parks, Go, 0}, {50 * s, back, Go, 50 * s}, {50 * s, back, Park, 60 * s}}},
		"leases fill up, and run out":    {Rule{Concurrent: 2}, []ask{{0, holder("a"), Go, 0}, {s, holder("b"), Go, s}, {9 * s, holder("c"), Full, 0}, {10 * s, holder("c"), Go, 10 * s}}},
	} {
		t.Run(name, func(t *testing.T) {
			start := time.Unix(1e9, 0)
			var state State
			for i, a := range c.asks {
				got, at := state.Admit(c.rule, a.caller, start.Add(a.at))
				if got != a.want || got != Full && at.Sub(start) != a.until {
					t.Fatalf("call %d: got verdict %d at %v, want %d at %v", i, got, at.Sub(start), a.want, a.until)
				}
			}
		})
	}
}
