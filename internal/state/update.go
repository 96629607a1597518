package state

import (
	"bytes"
	"encoding/json"
	"errors"
	"maps"
	"slices"
)

// Document is a state, or an update of one, with each field as JSON.
type Document = map[string]json.RawMessage

var jsonNull = json.RawMessage("null")

// Update returns the input for [Draft.WriteJSON] that turns one state into another, for
// states that were written elsewhere. It leaves out the fields that the schema does not store.
//
// It compares text, so both must come from the same encoder. A list that has only grown is
// appended to, a map that has lost no key is put to, an object is patched, and a sum is added to,
// so that these merge with other tasks' writes. Whatever else has changed is replaced.
func (s *Schema) Update(before, after Document) Document {
	update := Document{}
	for i := range s.fields {
		f := &s.fields[i]
		from := before[f.Name]
		to := after[f.Name]
		if f.Transient || bytes.Equal(from, to) {
			continue
		}
		if write := f.update(from, to); write != nil {
			update[f.Name] = write
		}
	}
	return update
}

// update returns nil if there is nothing to write.
func (f *Field) update(from, to json.RawMessage) json.RawMessage {
	switch {
	case f.Kind == List || f.Kind == Keyed:
		return listUpdate(orEmpty(from, "[]"), orEmpty(to, "[]"))
	case f.Kind == Map:
		return mapUpdate(orEmpty(from, "{}"), orEmpty(to, "{}"))
	case f.Kind == Object:
		return objectUpdate(orEmpty(from, "{}"), orEmpty(to, "{}"))
	case f.Subtract != nil:
		return f.sumUpdate(from, orEmpty(to, "0"))
	case f.Reduce != nil:
		return overwrite(orEmpty(to, "null"))
	}
	return orEmpty(to, "null")
}

func orEmpty(value json.RawMessage, empty string) json.RawMessage {
	if len(value) == 0 || bytes.Equal(value, jsonNull) {
		return json.RawMessage(empty)
	}
	return value
}

func overwrite(value json.RawMessage) json.RawMessage {
	return slices.Concat([]byte(`{"`+overwriteKey+`":`), value, []byte("}"))
}

func listUpdate(from, to json.RawMessage) json.RawMessage {
	if bytes.Equal(from, to) {
		return nil
	}
	if string(from) == "[]" {
		return to
	}
	unclosed := from[:len(from)-1]
	rest, grown := bytes.CutPrefix(to, unclosed)
	if !grown || from[0] != '[' || !bytes.HasPrefix(rest, []byte(",")) {
		return overwrite(to)
	}
	return slices.Concat([]byte("["), rest[1:])
}

func mapUpdate(from, to json.RawMessage) json.RawMessage {
	var old, now Document
	if json.Unmarshal(from, &old) != nil || json.Unmarshal(to, &now) != nil {
		return overwrite(to) // writing it says what is wrong
	}
	for key := range old {
		if now[key] == nil {
			return overwrite(to)
		}
	}
	maps.DeleteFunc(now, func(key string, value json.RawMessage) bool { return bytes.Equal(old[key], value) })
	return changesOr(now, to)
}

// changesOr returns the JSON of some keys' changes or, if input cannot say that, what replaces the whole.
func changesOr(changes Document, whole json.RawMessage) json.RawMessage {
	if len(changes) == 0 {
		return nil
	}
	data, err := Marshal(changes)
	if err != nil || changes[overwriteKey] != nil {
		return overwrite(whole)
	}
	return data
}

func objectUpdate(from, to json.RawMessage) json.RawMessage {
	patch, ok := mergePatch(from, to)
	if !ok {
		return overwrite(to)
	}
	return changesOr(patch, to)
}

// mergePatch returns the patch (RFC 7386) that turns a value into an object. None can set a key to null.
func mergePatch(from, to json.RawMessage) (patch Document, ok bool) {
	var old, now Document
	if json.Unmarshal(to, &now) != nil || isObject(from) && json.Unmarshal(from, &old) != nil {
		return nil, false
	}
	patch = Document{}
	for key := range old {
		if now[key] == nil {
			patch[key] = jsonNull
		}
	}
	for key, value := range now {
		if bytes.Equal(old[key], value) {
			continue
		}
		patch[key], ok = keyPatch(old[key], value)
		if !ok {
			return nil, false
		}
	}
	return patch, true
}

func keyPatch(from, to json.RawMessage) (json.RawMessage, bool) {
	if !isObject(to) {
		return to, !bytes.Equal(to, jsonNull)
	}
	patch, ok := mergePatch(from, to)
	data, err := Marshal(patch)
	return data, ok && err == nil
}

func isObject(value json.RawMessage) bool { return bytes.HasPrefix(value, []byte("{")) }

// sumUpdate adds the difference, unless rounding would then give another sum.
func (f *Field) sumUpdate(from, to json.RawMessage) json.RawMessage {
	old := f.initial.value
	errOld := error(nil)
	if from != nil {
		old, errOld = f.codec.Decode(from)
	}
	now, errNow := f.codec.Decode(to)
	if errOld != nil || errNow != nil {
		return overwrite(to)
	}
	difference := f.Subtract(now, old)
	added, err := f.codec.Encode(difference)
	if err != nil || f.Reduce(old, difference) != now {
		return overwrite(to)
	}
	return added
}

// Values returns the state with the draft's writes so far.
func (d *Draft) Values() (Values, error) {
	ops, err := d.Collect()
	if err != nil {
		return Values{}, err
	}
	edit := d.base.Edit()
	err = edit.Apply(ops)
	return edit.Done(), err
}

// AsInput returns the input that gives a new thread these values.
func (v Values) AsInput() (Document, error) {
	data, err := v.JSON()
	if err != nil {
		return nil, err
	}
	var fields Document
	if err := json.Unmarshal(data, &fields); err != nil {
		return nil, err
	}
	for name, value := range fields {
		f := v.schema.Field(name)
		// The value would be added to the default. Others go bare, for a graph without that reducer.
		if f.Reduce != nil && f.initial.value != nil {
			fields[name] = overwrite(value)
		}
	}
	return fields, nil
}

// AsUpdate closes a draft, and returns the input for [Draft.WriteJSON] that has the effect of its writes.
func (d *Draft) AsUpdate() (Document, error) {
	ops, err := d.Collect()
	if err != nil {
		return nil, err
	}
	if err := errors.Join(d.Close(), d.EncodeOps(ops, true)); err != nil {
		return nil, err
	}
	after, err := d.Values()
	if err != nil {
		return nil, err
	}
	byField := map[string][]Op{}
	for _, op := range ops {
		byField[op.Field] = append(byField[op.Field], op)
	}
	update := Document{}
	for name, ops := range byField {
		update[name], err = after.updateOf(name, ops)
		if err != nil {
			return nil, err
		}
	}
	return update, nil
}

// updateOf returns the input for one field, given its ops and the values that they led to.
func (v Values) updateOf(name string, ops []Op) (json.RawMessage, error) {
	i := v.schema.byName[name]
	f := &v.schema.fields[i]
	verb := f.usualVerb()
	usual := !f.Transient && !slices.ContainsFunc(ops, func(op Op) bool { return op.Verb != verb })
	if usual && (len(ops) == 1 || f.Kind.hasItems()) {
		joined := Op{Kind: f.Kind, Verb: verb}
		for _, op := range ops {
			joined.Items = append(joined.Items, op.Items...)
		}
		return joined.Operand(), nil
	}
	whole, err := v.slots[i].op(name, f.codec)
	if err != nil {
		return nil, err
	}
	if verb == Set {
		return whole.Operand(), nil
	}
	return overwrite(whole.Operand()), nil
}
