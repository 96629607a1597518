package journal

import (
	"encoding/json"
	"regexp"
)

// Redactor changes what a log holds of its users' data.
type Redactor interface {
	Text(text string) string
	JSON(value []byte) ([]byte, error)
}

// digestText matches the ids of questions and memos, which a redaction must leave alone.
var digestText = regexp.MustCompile(`^[0-9a-f]{32}$`)

// Redacted returns the entries that a replay reads, with every text and JSON value passed through
// r. It walks their CBOR and not their types, so that it cannot overlook a field.
func (l Log) Redacted(entries []Entry, r Redactor) ([]Entry, error) {
	var kept []Entry
	for _, e := range entries {
		switch kind(e.Key[0]) {
		case kindRequest, kindLetterKey, kindLetterNumber, kindLetter:
			continue
		}
		var record any
		if err := decoding.Unmarshal(e.Body, &record); err != nil {
			return nil, l.damaged(e.Key, "is malformed: %v", err)
		}
		record, err := redact(record, r)
		if err != nil {
			return nil, err
		}
		body, err := encoding.Marshal(record)
		if err != nil {
			return nil, err
		}
		kept = append(kept, Entry{Key: e.Key, Body: body})
	}
	return kept, nil
}

func redact(value any, r Redactor) (_ any, err error) {
	switch value := value.(type) {
	case string:
		if digestText.MatchString(value) {
			return value, nil
		}
		return r.Text(value), nil
	case []byte:
		if !json.Valid(value) { // an id or a lane
			return value, nil
		}
		return r.JSON(value)
	case []any:
		for i := range value {
			if value[i], err = redact(value[i], r); err != nil {
				return nil, err
			}
		}
	case map[any]any:
		redacted := make(map[any]any, len(value))
		for key, member := range value {
			if name, isText := key.(string); isText {
				key = r.Text(name)
			}
			if redacted[key], err = redact(member, r); err != nil {
				return nil, err
			}
		}
		return redacted, nil
	}
	return value, nil
}

// Calls returns the calls in the traces of some entries, in the order of the entries. One may come twice.
func (l Log) Calls(entries []Entry) ([]Call, error) {
	var calls []Call
	for _, e := range entries {
		record, err := l.parse(e)
		if err != nil {
			return nil, err
		}
		switch record := record.(type) {
		case *Step:
			for _, w := range record.Writes {
				calls = append(calls, w.Calls...)
			}
		case *Note:
			for _, o := range record.Outcomes {
				calls = append(calls, o.Write.Calls...)
			}
		}
	}
	return calls, nil
}
