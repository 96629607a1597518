package tree

import (
	"maps"
	"math/rand/v2"
	"slices"
	"testing"
)

func TestEveryVersionMatchesItsMap(t *testing.T) {
	const seed = 1
	rng := rand.New(rand.NewPCG(seed, 0))
	var tree Tree[int, int]
	model := map[int]int{}
	var trees []Tree[int, int]
	var models []map[int]int
	for round := range 300 {
		var batch *Batch
		if round%2 == 0 {
			batch = new(Batch)
		}
		for range rng.IntN(20) {
			if key := rng.IntN(200); rng.IntN(3) == 0 {
				tree = tree.Delete(batch, key)
				delete(model, key)
			} else {
				tree = tree.Put(batch, key, round)
				model[key] = round
			}
		}
		trees, models = append(trees, tree), append(models, maps.Clone(model))
	}
	for i, tree := range trees {
		if got := maps.Collect(tree.All()); !maps.Equal(got, models[i]) || tree.Len() != len(got) {
			t.Fatalf("seed %d, version %d: got %v, want %v", seed, i, got, models[i])
		}
		for rank, key := range slices.Sorted(maps.Keys(models[i])) {
			k, v := tree.At(rank)
			if got, ok := tree.Get(key); k != key || v != models[i][key] || !ok || got != v {
				t.Fatalf("seed %d, version %d: rank %d holds %d=%d", seed, i, rank, k, v)
			}
		}
		checkBalance(t, tree.root)
	}
}

func checkBalance(t *testing.T, n *node[int, int]) {
	if n == nil {
		return
	}
	if l, r := n.left.len()+1, n.right.len()+1; l > delta*r || r > delta*l {
		t.Fatalf("weights %d and %d at key %d", l, r, n.key)
	}
	checkBalance(t, n.left)
	checkBalance(t, n.right)
}

func BenchmarkAppend(b *testing.B) {
	b.ReportAllocs()
	var tree Tree[int, int]
	for i := 0; b.Loop(); i++ {
		tree = tree.Put(nil, i, i)
	}
}
