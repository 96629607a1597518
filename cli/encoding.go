package cli

import (
	"errors"
	"fmt"
	"io"

	"github.com/heddle/heddle/internal/textfile"
)

// encodingField is the field of a graph's input that is given --encoding.
const encodingField = "encoding"

// encodingFlag is the value of --encoding.
type encodingFlag struct {
	textfile.Encoding
	given bool
}

func (f *encodingFlag) Type() string { return "string" }

func (f *encodingFlag) Set(name string) (err error) {
	f.Encoding, err = textfile.Named(name)
	f.given = true
	return err
}

func (f *encodingFlag) misfit() error {
	return fmt.Errorf("some of its bytes are not %s; name its encoding with --encoding", f)
}

// readText returns all of a source's text. Its error wraps [textfile.ErrBinary] if it has none.
func (f *encodingFlag) readText(source io.Reader) ([]byte, error) {
	text, err := f.NewReader(source)
	if errors.Is(err, textfile.ErrBinary) {
		return nil, fmt.Errorf("%w in %s; if it is text, name its encoding with --encoding", err, f)
	}
	if err != nil {
		return nil, err
	}
	data, err := io.ReadAll(io.LimitReader(text, maxInputBytes+1))
	switch {
	case err != nil:
		return nil, err
	case len(data) > maxInputBytes:
		return nil, fmt.Errorf("it is larger than the limit of %d MiB", maxInputBytes>>20)
	case text.Misfit():
		return nil, f.misfit()
	}
	return data, nil
}
