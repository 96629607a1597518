package engine

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"strings"
	"unicode/utf8"

	"github.com/tidwall/gjson"

	"github.com/heddle/heddle/checkpoint"
	"github.com/heddle/heddle/internal/state"
	"github.com/heddle/heddle/internal/track"
)

// A thread's labels, by prefix or name. These are stored.
const (
	MetadataPrefix = "meta."
	IndexPrefix    = "state."
)

// OwnerKey is the key of a thread's metadata that names its owner on a server.
const OwnerKey = "__owner__"

// SubjectKey is the key of a thread's metadata that names whose it is, within its owner.
const SubjectKey = "__subject__"

// ParentSubjectKey is the key of a child thread's metadata that names the subject of its nearest ancestor that has one.
// It lets an erasure find a child that has outlived its parent, and shows the child to no guest.
const ParentSubjectKey = "__parent_subject__"

// subjectOf returns the subject whose data a thread holds, if its labels say.
func subjectOf(labels map[string]string) string {
	return unquote(cmp.Or(labels[MetadataPrefix+SubjectKey], labels[MetadataPrefix+ParentSubjectKey]))
}

// OwnerOf returns the owner that a thread's labels name, or "".
func OwnerOf(labels map[string]string) string { return unquote(labels[MetadataPrefix+OwnerKey]) }

// noCancelLabels returns the changes that remove a request to cancel.
func noCancelLabels() map[string]string {
	return map[string]string{
		track.CancelHolderLabel: "",
		track.CancelRunLabel:    "",
		track.CancelOpenLabel:   "",
		track.RollbackLabel:     "",
		cancellerLabel:          "",
	}
}

// withoutCancel returns a thread's labels as an archive has them.
func withoutCancel(labels map[string]string) map[string]string {
	return without(labels, noCancelLabels())
}

func without(labels, names map[string]string) map[string]string {
	labels = maps.Clone(labels)
	for name := range names {
		delete(labels, name)
	}
	return labels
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

// unquote returns the string that a label holds, or "".
func unquote(label string) string { return gjson.Parse(label).Str }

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

const maxKeyBytes = 200

// LabelsOf returns the labels that stand for some values. That of a nil value is empty, which removes it.
func LabelsOf(prefix string, values map[string]any) (map[string]string, error) {
	labels := map[string]string{}
	for key, value := range values {
		err := CheckID("key", key, maxKeyBytes)
		labels[prefix+key] = ""
		if err == nil && value != nil {
			labels[prefix+key], err = Canonical(value)
		}
		if size := len(labels[prefix+key]); size > checkpoint.MaxLabelBytes {
			err = fmt.Errorf("its value has %d bytes, and the limit is %d", size, checkpoint.MaxLabelBytes)
		}
		if err != nil {
			return nil, invalid("metadata %.200q: %w", key, err)
		}
	}
	return labels, nil
}
