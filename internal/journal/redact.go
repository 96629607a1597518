package journal

import "encoding/json"

// Redactor changes what a log holds of its users' data.
type Redactor interface {
	Text(text string) string
	JSON(value []byte) ([]byte, error)
}

// sparing is a Redactor that leaves some ids alone.
type sparing struct {
	Redactor
	ids map[string]bool
}

// Text implements Redactor.
func (s sparing) Text(text string) string {
	if s.ids[text] {
		return text
	}
	return s.Redactor.Text(text)
}

// lookupIDs returns the ids by which a task finds its questions, answers and memos.
// Their form cannot tell them from a user's token, which must be redacted.
func (l Log) lookupIDs(entries []Entry) (map[string]bool, error) {
	ids := map[string]bool{}
	for _, e := range entries {
		record, err := l.parse(e)
		if err != nil {
			return nil, err
		}
		note, isNote := record.(*Note)
		if !isNote {
			continue
		}
		for _, answer := range note.Answers {
			ids[answer.ID] = true
		}
		for _, memo := range note.Memos {
			ids[memo.ID] = true
		}
		for _, delivery := range note.Deliveries {
			ids[delivery.Memo] = true
		}
		for _, o := range note.Outcomes {
			for _, q := range o.Questions {
				ids[q.ID] = true
			}
		}
	}
	return ids, nil
}

// Redacted returns the entries that a replay reads, with every text and JSON value passed through
// r. It walks their CBOR and not their types, so that it cannot overlook a field.
func (l Log) Redacted(entries []Entry, r Redactor) ([]Entry, error) {
	ids, err := l.lookupIDs(entries)
	if err != nil {
		return nil, err
	}
	r = sparing{r, ids}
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
		return r.Text(value), nil
	case []byte:
		if !json.Valid(value) { // an id or a lane
			return value, nil
		}
		return r.JSON(value)
	case []any:
		for i := range value {
			value[i], err = redact(value[i], r)
			if err != nil {
				return nil, err
			}
		}
	case map[any]any:
		redacted := make(map[any]any, len(value))
		for key, member := range value {
			if name, isText := key.(string); isText {
				key = r.Text(name)
			}
			redacted[key], err = redact(member, r)
			if err != nil {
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
		case *Checkpoint:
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
