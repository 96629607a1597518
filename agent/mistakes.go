package agent

import (
	"github.com/heddle/heddle"
)

// reject makes Compile report err.
func reject[S any](b *heddle.Builder[S], err error) { b.Defaults(failing(heddle.Managed(), err)) }

func failing[F ~func(T) error, T any](_ F, err error) F { return func(T) error { return err } }
