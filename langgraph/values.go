package langgraph

import (
	"bytes"

	"github.com/heddle/heddle/internal/state"
)

// sharedValues are a checkpoint's fields, as JSON that shares its start with the parent's.
// LangGraph gives a whole state for each checkpoint, so holding them as they come would take
// memory by the square of a conversation's length.
type sharedValues map[string]*sharedText

// sharedText is the first keep bytes of its base, and then its own.
type sharedText struct {
	base *sharedText
	keep int
	own  []byte
}

// with returns the values of a child checkpoint.
func (v sharedValues) with(values state.Document) sharedValues {
	next := sharedValues{}
	for name, text := range values {
		before := v[name].bytes()
		keep := 0
		for keep < min(len(before), len(text)) && before[keep] == text[keep] {
			keep++
		}
		if keep == len(before) && keep == len(text) {
			next[name] = v[name]
		} else {
			next[name] = &sharedText{base: v[name], keep: keep, own: bytes.Clone(text[keep:])}
		}
	}
	return next
}

func (v sharedValues) document() state.Document {
	values := state.Document{}
	for name, text := range v {
		values[name] = text.bytes()
	}
	return values
}

func (t *sharedText) bytes() []byte {
	if t == nil {
		return nil
	}
	whole := make([]byte, t.keep+len(t.own))
	// It is filled from its end, and missing is the length of what is left.
	for missing := len(whole); missing > 0; t = t.base {
		if t.keep < missing {
			copy(whole[t.keep:missing], t.own)
			missing = t.keep
		}
	}
	return whole
}
