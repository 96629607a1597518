// Package textfile turns bytes into text. A byte order mark decides, and without one
// the encoding is the one that the user has named, or UTF-8. Nothing is guessed.
package textfile

import (
	"bufio"
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// headBytes is how much of a file's start tells whether it is text.
const headBytes = 8 << 10

// ErrBinary means that a file is not text, at least not in its encoding.
var ErrBinary = errors.New("it is not a text file")

// Encoding is that of text without a byte order mark. The zero value is UTF-8.
type Encoding struct {
	name string
	// named is nil for UTF-8, which needs no decoding.
	named encoding.Encoding
}

// Named returns the encoding with a name that browsers know. The empty name is UTF-8.
func Named(name string) (Encoding, error) {
	named, err := htmlindex.Get(cmp.Or(name, "utf-8"))
	if err != nil || named == encoding.Replacement {
		return Encoding{}, fmt.Errorf("the encoding %.40q is not known; use a name such as utf-8, utf-16le, windows-1252, gbk, big5 or shift_jis", name)
	}
	if named == unicode.UTF8 {
		return Encoding{}, nil
	}
	return Encoding{name, named}, nil
}

// String returns the encoding's name.
func (e Encoding) String() string { return cmp.Or(e.name, "UTF-8") }

// Decoder returns the encoding's own decoder, which looks for no byte order mark.
func (e Encoding) Decoder() transform.Transformer {
	if e.named == nil {
		return transform.Nop
	}
	return e.named.NewDecoder()
}

// Fits reports whether text that [Encoding.Decoder] gave came from bytes that all fit the encoding.
func (e Encoding) Fits(text []byte) bool {
	if e.named == nil {
		return utf8.Valid(text)
	}
	return !bytes.ContainsRune(text, utf8.RuneError)
}

// Reader gives a file's text as UTF-8 with "\n" line ends.
type Reader struct {
	io.Reader
	tidy *tidy
}

// NewReader returns the text of r, or [ErrBinary].
func (e Encoding) NewReader(r io.Reader) (*Reader, error) {
	decoded := bufio.NewReaderSize(transform.NewReader(r, unicode.BOMOverride(e.Decoder())), headBytes)
	head, err := decoded.Peek(headBytes)
	if err != nil && !errors.Is(err, io.EOF) {
		return nil, err
	}
	if isBinary(head) {
		return nil, ErrBinary
	}
	t := &tidy{decoded: e.named != nil}
	return &Reader{transform.NewReader(decoded, t), t}, nil
}

// Misfit reports whether any bytes so far did not fit the encoding. They were read as U+FFFD.
func (r *Reader) Misfit() bool { return r.tidy.misfit }

func isBinary(head []byte) bool {
	controls := 0
	for _, b := range head {
		if b == 0 {
			return true
		}
		if isControl(b) {
			controls++
		}
	}
	return controls > 2+len(head)/20 || bytes.HasPrefix(head, []byte("%PDF-"))
}

// isControl leaves out white space, and the escape that colours a log.
func isControl(b byte) bool { return b < ' ' && (b < '\t' || b > '\r') && b != 0x1b }

// tidy turns each line end into "\n", and notes what did not fit.
type tidy struct {
	transform.NopResetter
	// decoded says that a decoder has already put U+FFFD for such bytes.
	decoded bool
	misfit  bool
}

func (t *tidy) Transform(dst, src []byte, atEOF bool) (written, read int, err error) {
	for read < len(src) {
		if len(dst)-written < utf8.UTFMax {
			return written, read, transform.ErrShortDst
		}
		rest := src[read:]
		r, size := utf8.DecodeRune(rest)
		switch {
		case !atEOF && (r == '\r' && len(rest) == 1 || r == utf8.RuneError && !utf8.FullRune(rest)):
			return written, read, transform.ErrShortSrc
		case r == '\r':
			r = '\n'
			if len(rest) > 1 && rest[1] == '\n' {
				size = 2
			}
		case r == utf8.RuneError && (size == 1 || t.decoded):
			t.misfit = true
		}
		written += utf8.EncodeRune(dst[written:], r)
		read += size
	}
	return written, read, nil
}
