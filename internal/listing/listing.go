// Package listing writes long JSON answers while their entries are read, so
// that memory follows one entry and not the page.
package listing

import (
	"errors"
	"fmt"
)

// sendBytes is how much of an answer collects before it is sent. A shorter
// answer goes out whole or not at all, so its errors keep their status.
const sendBytes = 1 << 20

// ErrCutShort marks an error that came after part of the answer was sent. The
// caller must break the connection, so that the client sees a failure.
var ErrCutShort = errors.New("the listing was cut short")

// Add writes one entry. A listing stops at its first error and returns it.
type Add func(entry any) error

// Array is an answer that is a JSON array.
type Array func(add Add) error

// Items is an answer of the form {"items":[…],"next":…}. A nil next is left out.
type Items func(add Add) (next any, err error)

// Encode returns what is left to send of an answer's JSON. That is all of it,
// unless the answer is a long [Array] or [Items], whose start has gone to send.
func Encode(answer any, marshal func(any) ([]byte, error), send func([]byte) error) (rest []byte, err error) {
	e := &encoder{marshal: marshal, send: send}
	switch answer := answer.(type) {
	case Array:
		err = e.array(answer)
	case Items:
		err = e.items(answer)
	default:
		return marshal(answer)
	}
	switch {
	case err == nil:
		return e.unsent, nil
	case e.begun:
		return nil, fmt.Errorf("%w: %w", ErrCutShort, err)
	}
	return nil, err
}

type encoder struct {
	marshal func(any) ([]byte, error)
	send    func([]byte) error
	unsent  []byte
	begun   bool
}

func (e *encoder) text(text string) { e.unsent = append(e.unsent, text...) }

func (e *encoder) value(value any) error {
	data, err := e.marshal(value)
	if err != nil {
		return err
	}
	e.unsent = append(e.unsent, data...)
	if len(e.unsent) < sendBytes {
		return nil
	}
	e.begun = true
	err = e.send(e.unsent)
	e.unsent = e.unsent[:0]
	return err
}

func (e *encoder) array(entries Array) error {
	e.text("[")
	separator := ""
	err := entries(func(entry any) error {
		e.text(separator)
		separator = ","
		return e.value(entry)
	})
	e.text("]")
	return err
}

func (e *encoder) items(entries Items) error {
	e.text(`{"items":`)
	var next any
	err := e.array(func(add Add) (err error) {
		next, err = entries(add)
		return err
	})
	if err == nil && next != nil {
		e.text(`,"next":`)
		err = e.value(next)
	}
	e.text("}")
	return err
}
