package batch

import (
	"context"
	"fmt"
	"sync"
	"testing"
	"testing/synctest"
)

func TestLookupSharesOnlyAReadThatBeginsLater(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var reads [][]string
		turn := make(chan struct{})
		lookup := NewLookup(1, func(_ context.Context, keys []string) (map[string]int, error) {
			reads = append(reads, keys)
			<-turn
			return map[string]int{"a": len(reads)}, nil
		})
		keys := []string{"a", "b", "a", "a"}
		got := make([]int, len(keys))
		var askers sync.WaitGroup
		for i, key := range keys {
			askers.Go(func() {
				value, err := lookup.Get(t.Context(), key)
				if err != nil {
					t.Error(err)
				}
				got[i] = value
			})
			synctest.Wait()
		}
		close(turn)
		askers.Wait()
		if text := fmt.Sprint(reads, got); text != "[[a] [a b]] [1 0 2 2]" {
			t.Errorf("the reads and the values are %s", text)
		}
	})
}
