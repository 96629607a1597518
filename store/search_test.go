package store_test

import (
	"errors"
	"fmt"
	"reflect"
	"strings"
	"testing"

	"github.com/heddle/heddle/backend/memory"
	"github.com/heddle/heddle/store"
)

// withLargeItems returns a Store with the keys 0 to 7, of which a search can keep three values.
func withLargeItems(t *testing.T, config store.Config) *store.Store {
	config.Fields = []string{"title"}
	config.Embedder = embedFunc(func(texts []string) (vectors [][]float32, _ error) {
		for _, text := range texts {
			vectors = append(vectors, []float32{1, float32(len(text))})
		}
		return vectors, nil
	})
	s := open(t, memory.New().Store(), config)
	for n := range 8 {
		value := map[string]any{"title": strings.Repeat("t", 8-n), "stars": 1, "body": strings.Repeat("x", 1<<20)}
		must(t, store.Put(t.Context(), s, home, fmt.Sprint(n), value))
	}
	return s
}

func TestSearchSeqYieldsWhatSearchReturns(t *testing.T) {
	s := withLargeItems(t, store.Config{})
	for _, q := range []store.Query{{}, {Offset: 1, Limit: 6}, {Text: "t", Offset: 1, Limit: 6}} {
		want, err := s.Search(t.Context(), q)
		must(t, err)
		var got []store.Item
		for item, err := range s.SearchSeq(t.Context(), q) {
			must(t, err)
			got = append(got, item)
		}
		if len(got) < 6 || !reflect.DeepEqual(got, want) {
			t.Errorf("%+v: its %d items differ from the %d of Search", q, len(got), len(want))
		}
	}
}

func TestSearchSeqReadsLargeValuesInTheirTurn(t *testing.T) {
	s := withLargeItems(t, store.Config{})
	var got []string
	for item, err := range s.SearchSeq(t.Context(), store.Query{Filter: store.Filter{"stars": 1}}) {
		must(t, err)
		got = append(got, item.Key)
		if item.Key == "0" {
			must(t, s.Delete(t.Context(), home, "5"))
			must(t, store.Put(t.Context(), s, home, "6", Note{Stars: 2}))
		}
	}
	if keys := strings.Join(got, " "); keys != "0 1 2 3 4 7" {
		t.Errorf("got %s", keys)
	}
}

func TestSearchSeqMeetsTheScanLimitBeforeItsFirstItem(t *testing.T) {
	var errs []error
	for _, err := range withLargeItems(t, store.Config{ScanLimit: 7}).SearchSeq(t.Context(), store.Query{}) {
		errs = append(errs, err)
	}
	if len(errs) != 1 || !errors.Is(errs[0], store.ErrScanLimit) {
		t.Errorf("it yielded %v", errs)
	}
}
