package store

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"
)

// A path is each label followed by a NUL, then one more NUL and the key. Labels
// escape their own NULs, so paths sort by namespace, label by label, and then by
// key, and everything under a prefix is one span. UTF-8 never uses reservedByte or
// endByte. Reserved is written as the first, so it sorts after all other labels.
const (
	separator    = "\x00"
	reservedByte = "\xfe"
	endByte      = "\xff"
)

var (
	escapeLabel   = strings.NewReplacer("\x00", "\x01\x01", "\x01", "\x01\x02")
	unescapeLabel = strings.NewReplacer("\x01\x01", "\x00", "\x01\x02", "\x01")
)

func encodeLabels(labels []string) string {
	var b strings.Builder
	for i, label := range labels {
		if i == 0 && label == Reserved {
			b.WriteString(reservedByte)
		} else {
			b.WriteString(escapeLabel.Replace(label))
		}
		b.WriteString(separator)
	}
	return b.String()
}

func isReserved(path string) bool { return strings.HasPrefix(path, reservedByte) }

// name returns the namespace, as this Store sees it, and the key of a path.
func (s *Store) name(path string) (namespace []string, key string, err error) {
	encoded, key, found := strings.Cut(path, separator+separator)
	labels := strings.Split(encoded, separator)
	if !found || len(labels) <= len(s.root) {
		return nil, "", fmt.Errorf("%w: its path %q is malformed", ErrDamaged, path)
	}
	for i, label := range labels {
		labels[i] = unescapeLabel.Replace(label)
	}
	if isReserved(path) {
		labels[0] = Reserved
	}
	return labels[len(s.root):], key, nil
}

func (s *Store) path(namespace []string, key string) (string, error) {
	if len(namespace) == 0 {
		return "", invalid("the namespace needs at least one label")
	}
	if key == "" || !utf8.ValidString(key) {
		return "", invalid("the key must be non-empty UTF-8 text")
	}
	encoded, err := s.encodeNamespace(namespace, len(key))
	if err != nil {
		return "", err
	}
	return encoded + separator + key, nil
}

// span covers the items under a prefix. An empty one leaves out Reserved.
func (s *Store) span(prefix []string) (Span, error) {
	encoded, err := s.encodeNamespace(prefix, 0)
	switch {
	case err != nil:
		return Span{}, err
	case len(prefix) == 0:
		return Span{From: encoded + "\x01", To: encoded + reservedByte}, nil
	}
	return Span{From: encoded, To: encoded + endByte}, nil
}

// wholeSpan is span with Reserved included.
func (s *Store) wholeSpan(prefix []string) (Span, error) {
	span, err := s.span(prefix)
	if len(prefix) == 0 && len(s.root) == 0 {
		span.To = endByte
	}
	return span, err
}

// encodeNamespace checks labels and encodes them beneath the Store's root.
func (s *Store) encodeNamespace(labels []string, keyBytes int) (string, error) {
	if len(s.root) > 0 && len(labels) > 0 && labels[0] == Reserved {
		return "", invalid("the label %s is reserved; choose another", Reserved)
	}
	labels = slices.Concat(s.root, labels)
	if len(labels) > MaxLabels {
		return "", invalid("the namespace has %d labels; the limit is %d", len(labels), MaxLabels)
	}
	size := keyBytes
	for _, label := range labels {
		if label == "" || !utf8.ValidString(label) {
			return "", invalid("each label of a namespace must be non-empty UTF-8 text")
		}
		size += len(label)
	}
	if size > MaxNameBytes {
		return "", invalid("the namespace and key take %d bytes; the limit is %d", size, MaxNameBytes)
	}
	return encodeLabels(labels), nil
}
