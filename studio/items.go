package studio

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/heddle/heddle"
	"github.com/heddle/heddle/store"
)

const (
	namespacePage = 200
	// A page of items ends after so many matches, or so many read.
	itemPage, itemScan = 25, 10_000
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
	if err = cmp.Or(err, r.decode("after", &offset)); err != nil {
		return nil, err
	}
	found, err := s.Namespaces(ctx, store.NamespaceQuery{Prefix: prefix, MaxDepth: len(prefix) + 1, Offset: offset, Limit: namespacePage + 1})
	labels, next := []string{}, 0
	if len(found) > namespacePage {
		found, next = found[:namespacePage], offset+namespacePage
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
	if err = cmp.Or(err, r.decode("after", &q.After), r.decode("filter", &q.Filter)); err != nil {
		return nil, err
	}
	text := r.query.Get("text")
	if r.query.Has("meaning") && text != "" {
		q.Text = text
		found, err := s.Search(ctx, q)
		if errors.Is(err, store.ErrNoEmbedder) {
			err = fmt.Errorf("%w: this Store has no embedder, so search it by text", store.ErrInvalid)
		}
		return map[string]any{"items": append([]store.Item{}, found...)}, err
	}
	if text = strings.ToLower(text); text != "" {
		q.Limit = 200
	}
	items := []store.Item{}
	for read := 0; ; {
		found, err := s.Search(ctx, q)
		if err != nil {
			return nil, err
		}
		for _, item := range found {
			if len(items) == itemPage || read == itemScan {
				return map[string]any{"items": items, "next": map[string]any{"namespace": q.After.Namespace, "key": q.After.Key}}, nil
			}
			if strings.Contains(strings.ToLower(item.Key+"\n"+string(item.Value)), text) {
				items = append(items, item)
			}
			q.After, read = &item, read+1
		}
		if len(found) < q.Limit {
			return map[string]any{"items": items}, nil
		}
	}
}
