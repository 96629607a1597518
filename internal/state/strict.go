package state

import (
	"bytes"
	"errors"
	"fmt"
	"reflect"
	"runtime"
	"strings"
	"unicode/utf8"
)

// survives reports whether a value equals its copy that went through JSON, or
// the path at which it does not. Inside an interface, a number, list or map may
// change its Go type, but a struct or raw bytes would come back as something else.
func survives(was, is reflect.Value, loose bool) (path string, same bool) {
	if !was.IsValid() {
		return "", !is.IsValid()
	}
	if loose {
		return "", isJSONShaped(was)
	}
	if t := was.Type(); t.Kind() != reflect.Pointer && decodesItself(t) && encodesItself(t) {
		return "", true // the type decides what it keeps
	}
	switch was.Kind() {
	case reflect.Interface:
		return survives(was.Elem(), is.Elem(), true)
	case reflect.Pointer:
		if was.IsNil() || is.IsNil() {
			return "", was.IsNil() == is.IsNil()
		}
		return survives(was.Elem(), is.Elem(), false)
	case reflect.Slice, reflect.Array:
		for i := range min(was.Len(), is.Len()) {
			if path, same := survives(was.Index(i), is.Index(i), false); !same {
				return fmt.Sprintf("[%d]%s", i, path), false
			}
		}
		return "", was.Len() == is.Len()
	case reflect.Map:
		for key, item := range was.Seq2() {
			back := is.MapIndex(key)
			if !back.IsValid() {
				return "[key]", false
			}
			if path, same := survives(item, back, false); !same {
				return "[key]" + path, false
			}
		}
		return "", true
	case reflect.Struct:
		for i := range was.NumField() {
			if path, same := survives(was.Field(i), is.Field(i), false); !same {
				return "." + was.Type().Field(i).Name + path, false
			}
		}
		return "", true
	case reflect.Func:
		return "", was.IsNil()
	}
	return "", was.Equal(is)
}

func isJSONShaped(v reflect.Value) bool {
	switch v.Kind() {
	case reflect.Interface, reflect.Pointer:
		return v.IsNil() || isJSONShaped(v.Elem())
	case reflect.Struct:
		return false
	case reflect.String:
		return utf8.ValidString(v.String())
	case reflect.Slice, reflect.Array, reflect.Map:
		if v.Type().Elem().Kind() == reflect.Uint8 && v.Kind() == reflect.Slice {
			return encodesItself(v.Type())
		}
		for _, item := range v.Seq2() {
			if !isJSONShaped(item) {
				return false
			}
		}
	}
	return true
}

// Clone returns values that share no stored data with v.
func (v Values) Clone() (Values, error) {
	ops, err := v.Snapshot()
	if err != nil {
		return v, err
	}
	edit := v.Edit()
	if err := edit.Replay(ops); err != nil {
		return v, err
	}
	return edit.Done(), nil
}

// checkUntouched fails if a task changed its private copy of the values in place.
func checkUntouched(original, lent Values) error {
	for i, f := range original.schema.fields {
		if f.Transient {
			continue
		}
		was, errWas := original.slots[i].op(f.Name, f.codec)
		is, errIs := lent.slots[i].op(f.Name, f.codec)
		if errWas != nil || errIs != nil || !bytes.Equal(was.Operand(), is.Operand()) {
			return fmt.Errorf("field %q was changed in place; copy what you read from a cell before changing it, then write the copy back", f.Name)
		}
	}
	return nil
}

var errWriteInOnce = errors.New("a cell was written inside Once, and a rerun would skip that write; return the value from Once and write it afterwards")

// WithoutWrites calls fn. In a strict draft, a cell written by fn fails the task.
//
//go:noinline
func (d *Draft) WithoutWrites(fn func()) { fn() }

// insideWithoutWrites looks at the stack, since a write carries no context and
// the task's other goroutines may write freely meanwhile.
func insideWithoutWrites() bool {
	var stack [64]uintptr
	frames := runtime.CallersFrames(stack[:runtime.Callers(1, stack[:])])
	for {
		frame, more := frames.Next()
		if strings.HasSuffix(frame.Function, "state.(*Draft).WithoutWrites") {
			return true
		}
		if !more {
			return false
		}
	}
}
