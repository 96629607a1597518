package store

import (
	"context"
	"iter"
	"slices"
)

// namespacePage is small because the rest of a crowded namespace is jumped over.
const namespacePage = 64

// NamespaceQuery selects namespaces. The zero value selects all of them.
type NamespaceQuery struct {
	// Prefix and Suffix are the labels with which a namespace must start and end.
	Prefix, Suffix []string
	// Wildcards lets the label "*" in those two stand for any one label.
	Wildcards bool
	// MaxDepth, unless zero, cuts the matching namespaces to so many labels.
	MaxDepth int
	// Offset skips namespaces. Limit bounds the page; zero means no bound.
	Offset, Limit int
}

const wildcard = "*"

// fixedPrefix returns the labels with which every match starts.
func (q NamespaceQuery) fixedPrefix() []string {
	if i := slices.Index(q.Prefix, wildcard); i >= 0 && q.Wildcards {
		return q.Prefix[:i]
	}
	return q.Prefix
}

func (q NamespaceQuery) matches(namespace []string) bool {
	fits := func(label, wanted string) bool { return label == wanted || q.Wildcards && wanted == wildcard }
	start := namespace[:min(len(namespace), len(q.Prefix))]
	end := namespace[max(0, len(namespace)-len(q.Suffix)):]
	return slices.EqualFunc(start, q.Prefix, fits) && slices.EqualFunc(end, q.Suffix, fits)
}

// Namespaces returns the distinct namespaces that hold an item, in order.
// If it would have to examine more namespaces than Config.ScanLimit, it fails
// with ErrScanLimit.
func (s *Store) Namespaces(ctx context.Context, q NamespaceQuery) ([][]string, error) {
	if q.MaxDepth < 0 || q.Offset < 0 || q.Limit < 0 {
		return nil, prefixError("list namespaces", q.Prefix, invalid("the depth, the offset and the limit cannot be negative"))
	}
	list := [][]string{}
	for namespace, err := range s.namespaces(ctx, q) {
		if err != nil {
			return nil, prefixError("list namespaces", q.Prefix, err)
		}
		if q.Offset > 0 {
			q.Offset--
			continue
		}
		list = append(list, namespace)
		if len(list) == q.Limit {
			break
		}
	}
	return list, nil
}

// namespaces yields what q selects, without paging. An error ends it.
func (s *Store) namespaces(ctx context.Context, q NamespaceQuery) iter.Seq2[[]string, error] {
	return func(yield func([]string, error) bool) {
		span, err := s.span(q.fixedPrefix())
		if err != nil {
			yield(nil, err)
			return
		}
		for examined := 0; span.From < span.To; {
			rows, next, err := s.backendFor(ctx).Scan(ctx, span, PathOnly, namespacePage)
			if err != nil {
				yield(nil, err)
				return
			}
			for _, row := range rows {
				if row.Path < span.From {
					continue
				}
				namespace, _, err := s.name(row.Path)
				examined++
				if err == nil && examined > s.config.ScanLimit {
					err = s.scanLimitError("namespaces")
				}
				if err != nil {
					yield(nil, err)
					return
				}
				namespace, span.From = s.visit(namespace, q)
				if namespace != nil && !yield(namespace, nil) {
					return
				}
			}
			if next == "" {
				return
			}
			span.From = max(span.From, next)
		}
	}
}

// visit returns what a namespace adds to a listing, if anything, and the first
// path that can add something else.
func (s *Store) visit(namespace []string, q NamespaceQuery) (listed []string, next string) {
	matches := q.matches(namespace)
	if matches && q.MaxDepth > 0 && len(namespace) >= q.MaxDepth {
		listed = slices.Clip(namespace[:q.MaxDepth])
		return listed, encodeLabels(slices.Concat(s.root, listed)) + endByte
	}
	if matches {
		listed = namespace
	}
	return listed, encodeLabels(slices.Concat(s.root, namespace)) + separator + endByte
}
