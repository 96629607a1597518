package textfile

import (
	"bytes"
	"errors"
	"io"
	"testing"
	"testing/iotest"
	"unicode/utf8"
)

// FuzzReader wants any bytes to be refused, or to become UTF-8 with "\n" line ends however they arrive.
func FuzzReader(f *testing.F) {
	for _, seed := range []string{"\ufeffa\r\nb\r", "\xff\xfea\x00\r\x00\x00\xd8", "\x00\x00\xfe\xff\xff\xff\xff\xff", "caf\xe9 \xe2\x82", "\x00a\x00b", "%PDF-"} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		read := func(source io.Reader) []byte {
			text, err := Encoding{}.NewReader(source)
			if errors.Is(err, ErrBinary) {
				return nil
			}
			all, unread := io.ReadAll(text)
			if errors.Join(err, unread) != nil || !utf8.Valid(all) || bytes.ContainsRune(all, '\r') {
				t.Fatalf("got %q, %v, %v", all, err, unread)
			}
			return all
		}
		read(bytes.NewReader(data))
		// Past the head, the bytes reach the decoder one at a time.
		data = append(bytes.Repeat([]byte{' '}, headBytes), data...)
		if whole, split := read(bytes.NewReader(data)), read(iotest.OneByteReader(bytes.NewReader(data))); !bytes.Equal(whole, split) {
			t.Fatalf("it is %q at once, and %q byte by byte", whole[headBytes:], split[headBytes:])
		}
	})
}
