// Package textfile reads text as people save it: UTF-8 or UTF-16, with or without
// a byte order mark, and with any kind of line end.
package textfile

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/encoding/unicode/utf32"
	"golang.org/x/text/transform"
)

// sniffed is how many bytes at its start decide what a file is.
const sniffed = 8 << 10

// ErrBinary means that a file is not text.
var ErrBinary = errors.New("it is not a text file")

// NewReader returns r's text as UTF-8 with "\n" line ends, or [ErrBinary]. Bytes
// that are not UTF-8 are read as Windows-1252.
func NewReader(r io.Reader) (io.Reader, error) {
	buffered := bufio.NewReaderSize(r, sniffed)
	head, err := buffered.Peek(sniffed)
	if err != nil && err != io.EOF {
		return nil, err
	}
	var text io.Reader = buffered
	if wide := wideEncoding(head); wide != nil {
		text = transform.NewReader(text, wide.NewDecoder())
	} else if isBinary(head) {
		return nil, ErrBinary
	} else if mark := "\ufeff"; bytes.HasPrefix(head, []byte(mark)) {
		_, _ = buffered.Discard(len(mark)) // they have been peeked
	}
	return transform.NewReader(text, tidy{}), nil
}

func wideEncoding(head []byte) encoding.Encoding {
	switch {
	case bytes.HasPrefix(head, []byte("\xff\xfe\x00\x00")), bytes.HasPrefix(head, []byte("\x00\x00\xfe\xff")):
		return utf32.UTF32(utf32.LittleEndian, utf32.UseBOM)
	case bytes.HasPrefix(head, []byte("\xff\xfe")), bytes.HasPrefix(head, []byte("\xfe\xff")):
		return unicode.UTF16(unicode.LittleEndian, unicode.UseBOM)
	case mostlyASCII16(head, 0):
		return unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM)
	case mostlyASCII16(head, 1):
		return unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM)
	}
	return nil
}

// mostlyASCII16 recognises UTF-16 without a mark, whose low bytes are at this offset.
func mostlyASCII16(head []byte, low int) bool {
	ascii := 0
	for i := 0; i+1 < len(head); i += 2 {
		if head[i+1-low] == 0 {
			if isControl(head[i+low]) {
				return false
			}
			ascii++
		}
	}
	return ascii > len(head)/4
}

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

// tidy turns each line end into "\n", and each stray byte into its Windows-1252 character.
type tidy struct{ transform.NopResetter }

func (tidy) Transform(dst, src []byte, atEOF bool) (written, read int, err error) {
	for read < len(src) {
		if len(dst)-written < utf8.UTFMax {
			return written, read, transform.ErrShortDst
		}
		r, size := rune(src[read]), 1
		switch rest := src[read:]; {
		case !atEOF && (r == '\r' && len(rest) == 1 || r >= utf8.RuneSelf && !utf8.FullRune(rest)):
			return written, read, transform.ErrShortSrc
		case r == '\r':
			r = '\n'
			if len(rest) > 1 && rest[1] == '\n' {
				size = 2
			}
		case r >= utf8.RuneSelf:
			r, size = utf8.DecodeRune(rest)
			if size == 1 {
				r = charmap.Windows1252.DecodeByte(rest[0])
			}
		}
		written, read = written+utf8.EncodeRune(dst[written:], r), read+size
	}
	return written, read, nil
}
