package userjson

import (
	"encoding/json"
	"fmt"
	"math/big"
	"math/rand/v2"
	"reflect"
	"strconv"
	"time"
)

// These types come in pairs that write the same JSON. encoding/json misses the
// marshaler of the first in some places, and finds that of the second in all.

type jsonOnPointer struct{ n int }
type jsonOnValue struct{ n int }

func (j *jsonOnPointer) MarshalJSON() ([]byte, error) { return jsonOnValue(*j).MarshalJSON() }
func (j jsonOnValue) MarshalJSON() ([]byte, error) {
	return fmt.Appendf(nil, `{ "z": "<\u00e9>", "n": %d.0 }`, j.n), nil
}

type textOnPointer int
type textOnValue int

func (t *textOnPointer) MarshalText() ([]byte, error) { return textOnValue(*t).MarshalText() }
func (t *textOnPointer) UnmarshalText([]byte) error   { return nil }
func (t textOnValue) MarshalText() ([]byte, error)    { return fmt.Appendf(nil, `<"%d">`, t), nil }

type textOnString string

func (t textOnString) MarshalText() ([]byte, error) { return []byte(`<"` + t + `">`), nil }
func (t *textOnString) UnmarshalText([]byte) error  { return nil }

type byteOnPointer byte
type byteOnValue byte

func (b *byteOnPointer) MarshalText() ([]byte, error) { return byteOnValue(*b).MarshalText() }
func (b byteOnValue) MarshalText() ([]byte, error)    { return fmt.Appendf(nil, "byte %d", b), nil }

// MarshalJSON comes before MarshalText, whatever their receivers.
type bothMarshalers struct{ n int }

func (b *bothMarshalers) MarshalJSON() ([]byte, error) { return jsonOnValue(*b).MarshalJSON() }
func (b bothMarshalers) MarshalText() ([]byte, error)  { return []byte("text"), nil }

type inner[T any] struct{ Inner T }

type embedding[T any] struct {
	inner[T]
	Skipped T `json:"-"`
	hidden  T
}

// These keys stay numbers, since nothing could read back what their marshalers write.

type keyWithJSON int

func (keyWithJSON) MarshalJSON() ([]byte, error) { return []byte(`"json"`), nil }

type keyWithoutReader int

func (*keyWithoutReader) MarshalText() ([]byte, error) { return []byte("text"), nil }

// twins makes pairs of values of two types. Marshal must write the first as
// encoding/json writes the second.
type twins struct {
	types [2]reflect.Type
	next  func() [2]reflect.Value
}

func twinsOf[A, B any](r *rand.Rand, build func(n int) (A, B)) twins {
	return twins{
		types: [2]reflect.Type{reflect.TypeFor[A](), reflect.TypeFor[B]()},
		next: func() [2]reflect.Value {
			a, b := build(r.IntN(12))
			return [2]reflect.Value{reflect.ValueOf(a), reflect.ValueOf(b)}
		},
	}
}

func same[T any](r *rand.Rand, build func(n int) T) twins {
	return twinsOf(r, func(n int) (T, T) { return build(n), build(n) })
}

func pick[T any](r *rand.Rand, choices ...T) T { return choices[r.IntN(len(choices))] }

func randomKey(r *rand.Rand) twins {
	return pick(r,
		same(r, strconv.Itoa),
		same(r, func(n int) json.Number { return json.Number(strconv.Itoa(n)) }),
		same(r, func(n int) int { return n }),
		same(r, func(n int) keyWithJSON { return keyWithJSON(n) }),
		same(r, func(n int) keyWithoutReader { return keyWithoutReader(n) }),
		same(r, func(n int) textOnValue { return textOnValue(n) }),
		twinsOf(r, func(n int) (textOnPointer, textOnValue) { return textOnPointer(n), textOnValue(n) }),
		twinsOf(r, func(n int) (textOnString, textOnValue) { return textOnString(strconv.Itoa(n)), textOnValue(n) }),
	)
}

func randomLeaf(r *rand.Rand) twins {
	return pick(r,
		twinsOf(r, func(n int) (jsonOnPointer, jsonOnValue) { return jsonOnPointer{n}, jsonOnValue{n} }),
		twinsOf(r, func(n int) (textOnPointer, textOnValue) { return textOnPointer(n), textOnValue(n) }),
		twinsOf(r, func(n int) (byteOnPointer, byteOnValue) { return byteOnPointer(n), byteOnValue(n) }),
		twinsOf(r, func(n int) (bothMarshalers, jsonOnValue) { return bothMarshalers{n}, jsonOnValue{n} }),
		twinsOf(r, func(n int) (big.Int, *big.Int) { return *big.NewInt(int64(n + 1)), big.NewInt(int64(n + 1)) }),
		twinsOf(r, func(n int) (embedding[jsonOnPointer], embedding[jsonOnValue]) {
			return embed(jsonOnPointer{n}), embed(jsonOnValue{n})
		}),
		same(r, func(n int) int { return n }),
		same(r, func(n int) byte { return byte(n) }),
		same(r, func(n int) bool { return n > 5 }),
		same(r, func(n int) float64 { return float64(n) * 3e20 }),
		same(r, func(n int) string { return []string{"", "<é>&", "\u2028\n\x00\""}[n%3] }),
		same(r, func(n int) json.Number { return json.Number(fmt.Sprintf("%d.50", n)) }),
		same(r, func(n int) json.RawMessage { return fmt.Appendf(nil, `{"b": 1, "a": %d, "a": "<"}`, n) }),
		same(r, func(n int) time.Duration { return time.Duration(n) }),
		same(r, func(n int) time.Time { return time.Unix(int64(n), 0).UTC() }),
	)
}

func embed[T any](value T) embedding[T] {
	return embedding[T]{inner: inner[T]{value}, Skipped: value, hidden: value}
}

// randomTwins nests a leaf in up to depth containers.
func randomTwins(r *rand.Rand, depth int) twins {
	if depth == 0 {
		return randomLeaf(r)
	}
	item := randomTwins(r, depth-1)
	switch r.IntN(6) {
	case 0:
		return pointerTo(r, item)
	case 1:
		return sliceOf(r, item)
	case 2:
		return arrayOf(item)
	case 3:
		return mapOf(r, randomKey(r), item)
	case 4:
		return interfaceOf(r, item)
	}
	return structOf(r, item, randomTwins(r, r.IntN(depth)))
}

// containers makes twins whose values start as zero and are then filled.
func containers(typeOf func(side int) reflect.Type, fill func(values [2]reflect.Value)) twins {
	types := [2]reflect.Type{typeOf(0), typeOf(1)}
	next := func() [2]reflect.Value {
		values := [2]reflect.Value{reflect.New(types[0]).Elem(), reflect.New(types[1]).Elem()}
		fill(values)
		return values
	}
	return twins{types, next}
}

func sometimes(r *rand.Rand) bool { return r.IntN(8) == 0 }

func pointerTo(r *rand.Rand, item twins) twins {
	typeOf := func(side int) reflect.Type { return reflect.PointerTo(item.types[side]) }
	return containers(typeOf, func(pointers [2]reflect.Value) {
		if sometimes(r) {
			return
		}
		for side, value := range item.next() {
			pointers[side].Set(reflect.New(item.types[side]))
			pointers[side].Elem().Set(value)
		}
	})
}

func sliceOf(r *rand.Rand, item twins) twins {
	typeOf := func(side int) reflect.Type { return reflect.SliceOf(item.types[side]) }
	return containers(typeOf, func(lists [2]reflect.Value) {
		for range r.IntN(3) {
			for side, value := range item.next() {
				lists[side].Set(reflect.Append(lists[side], value))
			}
		}
	})
}

func arrayOf(item twins) twins {
	const length = 2
	typeOf := func(side int) reflect.Type { return reflect.ArrayOf(length, item.types[side]) }
	return containers(typeOf, func(arrays [2]reflect.Value) {
		for i := range length {
			for side, value := range item.next() {
				arrays[side].Index(i).Set(value)
			}
		}
	})
}

func mapOf(r *rand.Rand, key, item twins) twins {
	typeOf := func(side int) reflect.Type { return reflect.MapOf(key.types[side], item.types[side]) }
	return containers(typeOf, func(objects [2]reflect.Value) {
		if sometimes(r) {
			return
		}
		for _, object := range objects {
			object.Set(reflect.MakeMap(object.Type()))
		}
		for range r.IntN(4) {
			keys := key.next()
			for side, value := range item.next() {
				objects[side].SetMapIndex(keys[side], value)
			}
		}
	})
}

func interfaceOf(r *rand.Rand, item twins) twins {
	typeOf := func(int) reflect.Type { return reflect.TypeFor[any]() }
	return containers(typeOf, func(interfaces [2]reflect.Value) {
		if sometimes(r) {
			return
		}
		for side, value := range item.next() {
			interfaces[side].Set(value)
		}
	})
}

func structOf(r *rand.Rand, fields ...twins) twins {
	tags := make([]reflect.StructTag, len(fields))
	for i := range tags {
		name := pick(r, "", "name", "<b>")
		option := pick(r, "", ",omitempty", ",omitzero", ",string", ",inline")
		tags[i] = reflect.StructTag(fmt.Sprintf(`json:"%s%s"`, name, option))
	}
	typeOf := func(side int) reflect.Type {
		var declared []reflect.StructField
		for i, field := range fields {
			declared = append(declared, reflect.StructField{Name: fmt.Sprint("F", i), Type: field.types[side], Tag: tags[i]})
		}
		return reflect.StructOf(declared)
	}
	return containers(typeOf, func(structs [2]reflect.Value) {
		for i, field := range fields {
			for side, value := range field.next() {
				structs[side].Field(i).Set(value)
			}
		}
	})
}
