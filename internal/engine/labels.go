package engine

import (
	"bytes"
	"encoding/json"
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/heddle/heddle/checkpoint"
	"github.com/heddle/heddle/internal/state"
)

// A thread's labels, by prefix or name. These are stored.
const (
	MetadataPrefix = "meta."
	IndexPrefix    = "state."

	// A request to cancel names the claim's owner, who polls for it, and the run.
	cancelOwnerLabel = "heddle.cancel"
	cancelRunLabel   = "heddle.cancel.run"
)

func noCancelLabels() map[string]string {
	return map[string]string{cancelOwnerLabel: "", cancelRunLabel: ""}
}

// Canonical returns a value's JSON with sorted keys and no spaces, so that
// equal values are equal text.
func Canonical(value any) (string, error) {
	data, err := state.Marshal(value)
	if err != nil {
		return "", err
	}
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.UseNumber()
	var decoded any
	if err := decoder.Decode(&decoded); err != nil {
		return "", err
	}
	data, err = state.Marshal(decoded)
	return string(data), err
}

func quote(text string) string {
	data, _ := state.Marshal(text) // a string always encodes
	return string(data)
}

func withPrefix(labels map[string]string, prefix string) map[string]string {
	var found map[string]string
	for name, value := range labels {
		if strings.HasPrefix(name, prefix) {
			if found == nil {
				found = map[string]string{}
			}
			found[name] = value
		}
	}
	return found
}

// labelChanges returns what to merge into from to get to.
func labelChanges(from, to map[string]string) map[string]string {
	changes := map[string]string{}
	for name := range from {
		if to[name] == "" {
			changes[name] = ""
		}
	}
	for name, value := range to {
		if from[name] != value {
			changes[name] = value
		}
	}
	return changes
}

// CheckID refuses text that a back end could not keep as an id.
func CheckID(what, id string, limit int) error {
	switch {
	case id == "":
		return fmt.Errorf("the %s is empty", what)
	case len(id) > limit:
		return fmt.Errorf("the %s has %d bytes, and the limit is %d", what, len(id), limit)
	case !utf8.ValidString(id) || strings.ContainsRune(id, 0):
		return fmt.Errorf("the %s %q must be UTF-8 without NUL", what, id)
	}
	return nil
}

func checkThreadID(id string) error {
	if err := CheckID("thread id", id, checkpoint.MaxIDBytes); err != nil {
		return invalid("%w", err)
	}
	return nil
}
