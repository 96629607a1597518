package main

import (
	"reflect"
	"testing"
)

func TestVerdicts(t *testing.T) {
	for _, c := range []struct {
		row    row
		ratio  float64
		missed bool
	}{
		{row{Heddle: 10, Against: "peer", Other: 44, Ahead: 4}, 4.4, false},
		{row{Heddle: 10, Against: "peer", Other: 39.999, Ahead: 4}, 4, true},
		{row{Heddle: 14, Against: "floor", Other: 10, Within: 1.5}, 0.714, false},
		{row{Heddle: 16, Against: "floor", Other: 10, Within: 1.5}, 0.625, true},
		{row{Unit: "runs/s", Heddle: 90, Against: "peer", Other: 10, Ahead: 10}, 9, true},
		{row{Heddle: 0, AtMost: new(0.0)}, 0, false},
		{row{Heddle: 1, AtMost: new(0.0)}, 0, true},
	} {
		if got := c.row.judged(); got.Ratio != c.ratio || got.Missed != c.missed {
			t.Errorf("got %+v, want ratio %v and missed %v", got, c.ratio, c.missed)
		}
	}
}

func TestQuickLine(t *testing.T) {
	b := &bench{options: options{quick: true, json: true}, current: &result{Workload: "W1", Store: "sqlite"}}
	got, err := b.line(row{Heddle: 10, Against: "langgraph", Other: 44}.judged())
	if want := `{"workload":"W1","store":"sqlite","against":"langgraph","ratio":4.4}`; got != want || err != nil {
		t.Errorf("got %s, %v, want %s", got, err, want)
	}
}

func TestChoose(t *testing.T) {
	for o, want := range map[options]map[string][]string{
		{scale: 1, quick: true}:                    {"W1": {"none", "memory", "sqlite"}, "W2": {"none", "sqlite"}, "W4": {"sqlite"}},
		{scale: 1, only: "w5,W6", stores: "redis"}: {"W5": {"redis"}},
		{scale: 1, only: "W99"}:                    {},
		{scale: 1, only: "W3", quick: true}:        {},
		{scale: 0.5, publish: true}:                {},
	} {
		chosen, err := o.choose(nil)
		got := map[string][]string{}
		for _, w := range chosen {
			got[w.name] = w.stores
		}
		if !reflect.DeepEqual(got, want) || (err != nil) != (len(want) == 0) {
			t.Errorf("%+v: got %v, %v, want %v", o, got, err, want)
		}
	}
}
