package heddle

import (
	"reflect"

	"github.com/heddle/heddle/internal/state"
)

// cell is a state field that records its writes. A type in another package
// becomes one by embedding a cell and nothing else.
type cell interface{ spec() state.Spec }

func cellSpec(t reflect.Type) (state.Spec, bool) {
	if c, ok := reflect.New(t).Interface().(cell); ok {
		return c.spec(), true
	}
	return state.Spec{}, false
}

// as converts a stored value, which is nil if it was never written.
func as[T any](value any) T {
	typed, _ := value.(T)
	return typed
}

func single(verb state.Verb, value any) state.Op {
	return state.Op{Verb: verb, Items: []state.Item{{Value: value}}}
}

// Value is a state field that holds any value that JSON can. Two tasks that set
// it in one step conflict. Unlike assigning a plain field, setting the value that
// it already has counts as a write.
//
// What goes into or comes out of any cell must not be changed afterwards;
// [Config].Strict checks that. A number inside an interface comes back as a
// [encoding/json.Number]. Outside a run a cell is an ordinary container, so a
// node can be tested by calling it.
type Value[T any] struct{ cell state.Cell }

func (*Value[T]) spec() state.Spec { return state.Spec{Elem: reflect.TypeFor[T]()} }

// Get returns the value.
func (v Value[T]) Get() T { return as[T](v.cell.Read().Value()) }

// Set writes the value.
func (v *Value[T]) Set(value T) { v.cell.Write(single(state.Set, value), nil) }

// MarshalJSON encodes the value.
func (v Value[T]) MarshalJSON() ([]byte, error) { return v.cell.Marshal(v.spec()) }

// UnmarshalJSON sets the value.
func (v *Value[T]) UnmarshalJSON(data []byte) error { return v.cell.Unmarshal(v.spec(), data) }

// Number is what a [Sum] can add.
type Number interface {
	~int | ~int8 | ~int16 | ~int32 | ~int64 | ~uint | ~uint8 | ~uint16 | ~uint32 | ~uint64 | ~float32 | ~float64
}

// Sum is a state field that adds up what tasks add to it.
type Sum[N Number] struct{ cell state.Cell }

func add[N Number](current, added any) any { return as[N](current) + as[N](added) }

func subtract[N Number](to, from any) any { return as[N](to) - as[N](from) }

func (*Sum[N]) spec() state.Spec {
	return state.Spec{Elem: reflect.TypeFor[N](), Reduce: add[N], Subtract: subtract[N]}
}

// Get returns the sum.
func (s Sum[N]) Get() N { return as[N](s.cell.Read().Value()) }

// Add adds n.
func (s *Sum[N]) Add(n N) { s.cell.Write(single(state.Add, n), add[N]) }

// Replace sets the sum, overruling what other tasks add in this step.
func (s *Sum[N]) Replace(n N) { s.cell.Write(single(state.Replace, n), nil) }

// MarshalJSON encodes the sum.
func (s Sum[N]) MarshalJSON() ([]byte, error) { return s.cell.Marshal(s.spec()) }

// UnmarshalJSON replaces the sum.
func (s *Sum[N]) UnmarshalJSON(data []byte) error { return s.cell.Unmarshal(s.spec(), data) }

// Reduced is a state field with a reducer of your own: the field's value is
// current.Reduce(added), starting from the zero T, in task order. Reduce must
// return a new value and change neither of its own.
//
// The log holds each step's result, so a value that keeps growing is stored
// whole every time; use [List] or [Map] for that.
type Reduced[T interface{ Reduce(T) T }] struct{ cell state.Cell }

func reduce[T interface{ Reduce(T) T }](current, added any) any {
	return as[T](current).Reduce(as[T](added))
}

func (*Reduced[T]) spec() state.Spec {
	return state.Spec{Elem: reflect.TypeFor[T](), Reduce: reduce[T]}
}

// Get returns the value.
func (r Reduced[T]) Get() T { return as[T](r.cell.Read().Value()) }

// Add reduces value into the field.
func (r *Reduced[T]) Add(value T) { r.cell.Write(single(state.Add, value), reduce[T]) }

// Replace sets the value, overruling what other tasks add in this step.
func (r *Reduced[T]) Replace(value T) { r.cell.Write(single(state.Replace, value), nil) }

// MarshalJSON encodes the value.
func (r Reduced[T]) MarshalJSON() ([]byte, error) { return r.cell.Marshal(r.spec()) }

// UnmarshalJSON replaces the value.
func (r *Reduced[T]) UnmarshalJSON(data []byte) error { return r.cell.Unmarshal(r.spec(), data) }
