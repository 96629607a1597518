package store_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/heddle/heddle/backend/memory"
	"github.com/heddle/heddle/store"
)

func TestWildcardStandsForOneLabel(t *testing.T) {
	s := open(t, memory.New().Store(), store.Config{})
	for _, namespace := range []string{"u", "u * x", "u a x", "u a y", "u b x z", "v a x"} {
		must(t, store.Put(t.Context(), s, strings.Fields(namespace), "k", struct{}{}))
	}
	for _, c := range []struct {
		prefix, suffix string
		depth          int
		literal        bool
		want           string
	}{
		{prefix: "u * x", want: "[[u * x] [u a x] [u b x z]]"},
		{prefix: "u * x", literal: true, want: "[[u * x]]"},
		{prefix: "* a", want: "[[u a x] [u a y] [v a x]]"},
		{prefix: "u *", depth: 2, want: "[[u *] [u a] [u b]]"},
		{prefix: "* * y", depth: 1, want: "[[u]]"},
		{suffix: "x *", want: "[[u b x z]]"},
		{suffix: "* x", literal: true, want: "[[u * x]]"},
		{prefix: "* * * * *", want: "[]"},
	} {
		query := store.NamespaceQuery{Prefix: strings.Fields(c.prefix), Suffix: strings.Fields(c.suffix), MaxDepth: c.depth, Wildcards: !c.literal}
		found, err := s.Namespaces(t.Context(), query)
		must(t, err)
		if got := fmt.Sprint(found); got != c.want {
			t.Errorf("%+v: got %s", c, got)
		}
	}
}
