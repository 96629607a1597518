package state

import (
	"bytes"
	"encoding/json"
	"fmt"
	"slices"
)

// declaredField is a name that no field can have. Under it the log keeps the
// names of the fields that its writer had, to tell a rename from an addition.
const declaredField = ""

func (v Values) declared() json.RawMessage {
	slot, _ := v.others.Get(declaredField)
	names, _ := slot.value.(json.RawMessage)
	return names
}

// Declare notes the schema's field names in the values. If that changes them
// it also returns the op for the log.
func (v Values) Declare() (Values, []Op) {
	names := v.schema.declared
	if bytes.Equal(v.declared(), names) {
		return v, nil
	}
	ops := []Op{{Field: declaredField, Items: []Item{{JSON: names, Value: names}}}}
	var slot Slot
	slot.apply(&ops[0], nil, nil)
	v.others = v.others.Put(nil, declaredField, slot)
	return v, ops
}

// CheckRenames fails if, since the values were written, a field with data went
// and another came: going on would quietly lose a renamed field's data.
func (v Values) CheckRenames() error {
	stored := v.declared()
	if stored == nil || bytes.Equal(stored, v.schema.declared) {
		return nil
	}
	var names []string
	if err := json.Unmarshal(stored, &names); err != nil {
		return fmt.Errorf("the stored field names: %w", err)
	}
	added := slices.DeleteFunc(v.schema.Names(), func(name string) bool { return slices.Contains(names, name) })
	gone := slices.DeleteFunc(names, func(name string) bool {
		_, kept := v.others.Get(name)
		return !kept
	})
	if len(added) == 0 || len(gone) == 0 {
		return nil
	}
	return fmt.Errorf("%w: its fields %q are gone and %q are new; declare a migration that renames them, or an empty one if they are unrelated",
		ErrMismatch, gone, added)
}
