package deploy

import (
	"bytes"
	"reflect"
	"slices"
	"strings"

	"github.com/google/uuid"

	"github.com/heddle/heddle/chat"
	"github.com/heddle/heddle/internal/engine"
	"github.com/heddle/heddle/internal/state"
)

// takeRecordedIDs gives the messages that a task adds today the random ids of those that it added
// then, in order, wherever today's conduct mentions them.
func takeRecordedIDs(trial *engine.Trial) error {
	recorded := messageIDs(trial.Schema, trial.Recorded.Ops)
	now := messageIDs(trial.Schema, trial.Now.Ops)
	if slices.Equal(recorded, now) {
		return nil
	}
	before, err := trial.Before.JSON()
	if err != nil {
		return err
	}
	// To write over another message than before is a difference.
	isOld := func(id string) bool { return bytes.Contains(before, []byte(`"`+id+`"`)) }
	// A recorded id need not be a UUID, since a redaction may have changed it.
	gone := onlyIn(recorded, now)
	added := onlyIn(now, recorded)
	recorded = slices.DeleteFunc(gone, isOld)
	now = slices.DeleteFunc(added, func(id string) bool { return isOld(id) || uuid.Validate(id) != nil })
	var pairs []string
	for i := range min(len(recorded), len(now)) {
		pairs = append(pairs, now[i], recorded[i])
	}
	rename := strings.NewReplacer(pairs...)
	renamed := func(item state.Item) state.Item {
		return state.Item{Key: rename.Replace(item.Key), JSON: []byte(rename.Replace(string(item.JSON)))}
	}

	conduct := &trial.Now
	conduct.Ops = slices.Clone(conduct.Ops)
	conduct.Sends = slices.Clone(conduct.Sends)
	conduct.Questions = slices.Clone(conduct.Questions)
	for i, op := range conduct.Ops {
		conduct.Ops[i] = state.Op{Field: op.Field, Kind: op.Kind, Verb: op.Verb, Count: op.Count}
		for _, item := range op.Items {
			conduct.Ops[i].Items = append(conduct.Ops[i].Items, renamed(item))
		}
	}
	for i, sent := range conduct.Sends {
		if sent.Arg != nil {
			conduct.Sends[i].Arg = new(renamed(*sent.Arg))
		}
	}
	for i, q := range conduct.Questions {
		conduct.Questions[i].Value = []byte(rename.Replace(string(q.Value)))
	}
	return nil
}

func onlyIn(some, others []string) []string {
	return slices.DeleteFunc(slices.Clone(some), func(id string) bool { return slices.Contains(others, id) })
}

// messageIDs returns, each once, the ids of the messages that some ops write.
func messageIDs(schema *state.Schema, ops []state.Op) []string {
	var ids []string
	seen := map[string]bool{}
	for _, op := range ops {
		field := schema.Field(op.Field)
		if field == nil || field.Type != reflect.TypeFor[chat.Messages]() {
			continue
		}
		for _, item := range op.Items {
			if !seen[item.Key] {
				ids = append(ids, item.Key)
			}
			seen[item.Key] = true
		}
	}
	return ids
}
