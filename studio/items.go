package studio

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/tidwall/gjson"
	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"

	"github.com/heddle/heddle"
	"github.com/heddle/heddle/internal/listing"
	"github.com/heddle/heddle/store"
)

const (
	namespacePage = 200
	// A page of items ends after so many matches, or so many read.
	itemPage = 25
	itemScan = 10_000
)

func (r *request) openStore() (s *store.Store, prefix []string, err error) {
	if r.scope.Store == nil {
		return nil, nil, fmt.Errorf("the Store: %w", heddle.ErrNotFound)
	}
	if err := r.decode("prefix", &prefix); err != nil {
		return nil, nil, err
	}
	// Blobs and cached results belong to threads, and may hold private fields.
	if len(prefix) > 0 && prefix[0] == store.Reserved {
		return nil, nil, fmt.Errorf("%w: the label %q is reserved", store.ErrInvalid, store.Reserved)
	}
	// Looking at an item must not extend its life.
	return r.scope.Store.Refreshing(false), prefix, nil
}

// namespaces lists the labels directly beneath a prefix.
func (r *request) namespaces(ctx context.Context) (any, error) {
	s, prefix, err := r.openStore()
	offset := 0
	err = cmp.Or(err, r.decode("after", &offset))
	if err != nil {
		return nil, err
	}
	found, err := s.Namespaces(ctx, store.NamespaceQuery{
		Prefix:   prefix,
		MaxDepth: len(prefix) + 1,
		Offset:   offset,
		Limit:    namespacePage + 1,
	})
	labels := []string{}
	next := 0
	if len(found) > namespacePage {
		found = found[:namespacePage]
		next = offset + namespacePage
	}
	for _, namespace := range found {
		if len(namespace) > len(prefix) {
			labels = append(labels, namespace[len(prefix)])
		}
	}
	return map[string]any{"items": labels, "next": next}, err
}

// items searches by meaning if asked, and otherwise for the text in keys and values.
func (r *request) items(ctx context.Context) (any, error) {
	s, prefix, err := r.openStore()
	q := store.Query{Prefix: prefix, Limit: itemPage}
	err = cmp.Or(err, r.decode("after", &q.After))
	if err != nil {
		return nil, err
	}
	if r.decode("filter", &q.Filter) != nil {
		return nil, invalid(`A filter is a JSON object, such as {"plan": "pro"} or {"stars": {"$gte": 3}}. To look for words, choose “By text”.`)
	}
	text := r.query.Get("text")
	if r.query.Has("meaning") && text != "" {
		q.Text = text
		return listing.Items(func(add listing.Add) (any, error) { return nil, itemsByMeaning(ctx, s, q, add) }), nil
	}
	if text != "" {
		q.Limit = 200
	}
	return listing.Items(func(add listing.Add) (any, error) { return itemsByText(ctx, s, q, strings.Fields(folded(text)), add) }), nil
}

func itemsByMeaning(ctx context.Context, s *store.Store, q store.Query, add listing.Add) error {
	for item, err := range s.SearchSeq(ctx, q) {
		if errors.Is(err, store.ErrNoEmbedder) {
			return fmt.Errorf("%w: this Store has no embedder, so search it by text", store.ErrInvalid)
		}
		if err != nil {
			return err
		}
		if err := add(item); err != nil {
			return err
		}
	}
	return nil
}

// itemsByText takes folded words, and returns where the next page starts.
func itemsByText(ctx context.Context, s *store.Store, q store.Query, words []string, add listing.Add) (next any, err error) {
	added := 0
	read := 0
	for {
		readBefore := read
		for item, err := range s.SearchSeq(ctx, q) {
			if err != nil {
				return nil, err
			}
			if added == itemPage || read == itemScan {
				return map[string]any{"namespace": q.After.Namespace, "key": q.After.Key}, nil
			}
			if hasWords(item.Key, item.Value, words) {
				if err := add(item); err != nil {
					return nil, err
				}
				added++
			}
			q.After = &item
			read++
		}
		// A short batch is not the end, since an item that is deleted meanwhile is left out.
		if read == readBefore {
			return nil, nil
		}
	}
}

// folded returns text without the differences of case and encoding that a reader does not mind.
func folded(text string) string { return cases.Fold().String(norm.NFKC.String(text)) }

// hasWords reports whether each word is somewhere in an item, as the page shows it.
func hasWords(key string, value heddle.JSON, words []string) bool {
	if len(words) == 0 {
		return true
	}
	var shown strings.Builder
	shown.WriteString(key)
	writeTexts(&shown, gjson.ParseBytes(value))
	text := folded(shown.String())
	for _, word := range words {
		if !strings.Contains(text, word) {
			return false
		}
	}
	return true
}

// writeTexts writes a value's keys and leaves, each on its own line and without JSON's escapes.
func writeTexts(into *strings.Builder, value gjson.Result) {
	switch {
	case value.Type == gjson.String:
		into.WriteString("\n" + value.Str)
	case value.Type != gjson.JSON:
		into.WriteString("\n" + value.Raw)
	default:
		for key, inner := range value.ForEach {
			into.WriteString("\n" + key.Str)
			writeTexts(into, inner)
		}
	}
}
