package studio

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/heddle/heddle"
	"github.com/heddle/heddle/checkpoint"
)

// maxReadings bounds the queries that one filter takes.
const maxReadings = 16

// readingsOf returns the metadata that a filter such as `plan=pro, order=17` may mean.
// A person cannot see whether 17 was stored as a number or a string, so it means either.
func readingsOf(filter string) ([]map[string]any, error) {
	readings := []map[string]any{{}}
	for rest := strings.TrimSpace(filter); rest != ""; {
		key, after, ok := strings.Cut(rest, "=")
		key = strings.TrimSpace(key)
		if !ok || key == "" {
			return nil, invalid("Write metadata as key=value, such as plan=pro, with commas between several.")
		}
		var values []any
		values, rest = cutValue(strings.TrimSpace(after))
		if len(readings)*len(values) > maxReadings {
			return nil, invalid(`A filter can have four numbers or booleans. Put those that are text in quotes, such as order="17".`)
		}
		var longer []map[string]any
		for _, reading := range readings {
			for _, value := range values {
				with := maps.Clone(reading)
				with[key] = value
				longer = append(longer, with)
			}
		}
		readings = longer
	}
	return readings, nil
}

// cutValue returns what the value at the start of text may mean, and the pairs after it.
func cutValue(text string) (values []any, rest string) {
	var value heddle.JSON
	if json.NewDecoder(strings.NewReader(text)).Decode(&value) == nil {
		rest, more := strings.CutPrefix(strings.TrimSpace(text[len(value):]), ",")
		rest = strings.TrimSpace(rest)
		if rest == "" || more && strings.Contains(rest, "=") {
			if strings.ContainsRune(`"[{`, rune(value[0])) {
				return []any{value}, rest
			}
			return []any{value, string(value)}, rest
		}
	}
	// Words may have commas, so they end at the last one before the next key.
	beforeNext, _, hasNext := strings.Cut(text, "=")
	if end := strings.LastIndex(beforeNext, ","); hasNext && end >= 0 {
		return []any{strings.TrimSpace(text[:end])}, strings.TrimSpace(text[end+1:])
	}
	return []any{text}, ""
}

// listLabelled is list within the request's filter on metadata. q has a limit, and is by id or the latest first.
func (r *request) listLabelled(ctx context.Context, q heddle.ThreadQuery) ([]heddle.ThreadInfo, error) {
	readings, err := readingsOf(r.query.Get("metadata"))
	if err != nil {
		return nil, err
	}
	for key := range r.scope.Metadata {
		if _, named := readings[0][key]; named {
			return nil, invalid(fmt.Sprintf("All your threads have the same %.80q, so leave it out of the filter.", key))
		}
	}
	var all []heddle.ThreadInfo
	for _, reading := range readings { // no thread fits two
		q.Metadata = reading
		found, err := r.list(ctx, q)
		if err != nil {
			return nil, err
		}
		all = append(all, found...)
	}
	slices.SortStableFunc(all, func(a, b heddle.ThreadInfo) int {
		if q.Order == checkpoint.ByID {
			return cmp.Compare(a.ID, b.ID)
		}
		return cmp.Or(b.Updated.Compare(a.Updated), cmp.Compare(b.ID, a.ID))
	})
	return all[:min(len(all), q.Limit)], nil
}
