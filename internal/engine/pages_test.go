package engine

import (
	"context"
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/heddle/heddle/checkpoint"
)

func TestPages(t *testing.T) {
	tests := []struct {
		name string
		// threads has a letter for each id. A page that would hold "!" fails, and the loop ends at one with ".".
		threads string
		offset  int
		want    []string
	}{
		{name: "no threads"},
		{name: "a short page is the last", threads: "abc", want: []string{"ab", "c"}},
		{name: "an empty page is left out", threads: "abcd", want: []string{"ab", "cd"}},
		{name: "the caller leaves early", threads: "ab.def", want: []string{"ab", ".d"}},
		{name: "an offset counts once", threads: "abcdef", offset: 1, want: []string{"bc", "de", "f"}},
		{name: "an error is the end", threads: "ab!de", want: []string{"ab", "broken"}},
	}
	for _, tt := range tests {
		t.Run(tt.name, func(t *testing.T) {
			list := func(_ context.Context, q checkpoint.Query) (rows []checkpoint.Thread, _ error) {
				rest := tt.threads
				if q.After != nil {
					_, rest, _ = strings.Cut(rest, q.After.ID)
				}
				rest = rest[q.Offset:]
				for _, id := range rest[:min(len(rest), q.Limit)] {
					if id == '!' {
						return nil, errors.New("broken")
					}
					rows = append(rows, checkpoint.Thread{ID: string(id)})
				}
				return rows, nil
			}

			var got []string
			for rows, err := range Pages(t.Context(), list, checkpoint.Query{Offset: tt.offset, Limit: 2}) {
				page := ""
				for _, row := range rows {
					page += row.ID
				}
				if err != nil {
					page += err.Error()
				}
				got = append(got, page)
				if strings.Contains(page, ".") {
					break
				}
			}
			if !slices.Equal(got, tt.want) {
				t.Errorf("got %q, want %q", got, tt.want)
			}
		})
	}
}
