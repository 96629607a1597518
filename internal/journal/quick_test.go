package journal

import (
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"github.com/heddle/heddle/internal/state"
)

// usualStep has every field that quickStep reads.
func usualStep() *Checkpoint {
	ops := []state.Op{{Field: "f", Kind: state.Keyed, Verb: state.Append, Items: []state.Item{{Key: "k", JSON: []byte("1")}, {JSON: make([]byte, 30)}}}}
	return &Checkpoint{ID: ID{1}, Parent: ID{2}, Number: 300, Source: Input, Run: 70_000, Version: 2, Depth: 24, Results: ops, InputInNext: true,
		Next:   []Task{{Node: "a"}, {Node: "b"}},
		Edges:  map[string][]string{"n": {"a"}},
		Writes: []Write{{Node: "n", Ops: ops, Goto: []string{"g"}, Routes: []string{"r"}, Start: 1 << 50, Took: 2, Calls: []Call{{Kind: "model"}}}}}
}

func TestQuickStepAgreesWithTheLibrary(t *testing.T) {
	usual := must(encoding.Marshal(usualStep()))
	if got := quickCheckpoint(usual); !reflect.DeepEqual(got, usualStep()) {
		t.Fatalf("it reads as %+v", got)
	}
	if got := quickCheckpoint(must(encoding.Marshal(samples()["step"].record))); got != nil {
		t.Fatalf("it read fields that it does not know: %+v", got)
	}
	quick := 0
	for seed := range uint64(20_000) {
		random := rand.New(rand.NewPCG(seed, 0))
		at := random.IntN(len(usual))
		body := slices.Concat(usual[:at], []byte{byte(random.Uint32())}, usual[min(at+random.IntN(3), len(usual)):])
		got, want := quickCheckpoint(body), new(Checkpoint)
		if got == nil {
			continue
		}
		quick++
		if err := decoding.Unmarshal(body, want); err != nil || !reflect.DeepEqual(got, want) {
			t.Fatalf("seed %d: %x reads as %+v, and by the library as %+v (%v)", seed, body, got, want, err)
		}
	}
	if quick < 2000 {
		t.Errorf("only %d cases took the fast path", quick)
	}
}

func BenchmarkDecodeStep(b *testing.B) {
	cp := usualStep()
	cp.Writes[0].Calls = nil
	body := must(encoding.Marshal(cp))
	for name, decode := range map[string]func(){
		"quick":   func() { quickCheckpoint(body) },
		"library": func() { must(0, decoding.Unmarshal(body, new(Checkpoint))) },
	} {
		b.Run(name, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				decode()
			}
		})
	}
}
