// Package toolcall has the rules that providers set for the ids and names of tool calls.
package toolcall

import (
	"crypto/rand"
	"regexp"
)

var validName = regexp.MustCompile(`^[a-zA-Z0-9_-]{1,64}$`)

// ValidName reports whether both OpenAI and Anthropic take a name for a tool or a speaker.
func ValidName(name string) bool { return validName.MatchString(name) }

// RandomID returns an id that no call has had.
func RandomID() string { return "call_" + rand.Text() }

// IDs keeps the ids of one message's calls apart. A result names its call by id, but
// some models leave ids out or repeat them. The zero value is ready for use.
type IDs struct {
	taken map[string]bool
}

// Take returns the id for the message's next call. That is the given one or, if
// that is empty or an earlier call has it, one from replacement.
func (ids *IDs) Take(given string, replacement func() string) string {
	id := given
	if id == "" || ids.taken[id] {
		id = replacement()
	}
	if ids.taken == nil {
		ids.taken = map[string]bool{}
	}
	ids.taken[id] = true
	return id
}
