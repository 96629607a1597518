package textfile

import (
	"errors"
	"io"
	"strings"
	"testing"
	"testing/iotest"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/encoding/unicode/utf32"
)

func TestEveryWayOfSavingReadsTheSame(t *testing.T) {
	for name, saved := range map[string]encoding.Encoding{
		"UTF-8":              unicode.UTF8,
		"UTF-8 with a mark":  unicode.UTF8BOM,
		"UTF-16LE":           unicode.UTF16(unicode.LittleEndian, unicode.UseBOM),
		"UTF-16BE":           unicode.UTF16(unicode.BigEndian, unicode.UseBOM),
		"UTF-16LE, unmarked": unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM),
		"UTF-16BE, unmarked": unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM),
		"UTF-32":             utf32.UTF32(utf32.LittleEndian, utf32.UseBOM),
		"Windows-1252":       charmap.Windows1252,
	} {
		line := "“Café” costs €3, 茶 🍵\n\n"
		if saved == charmap.Windows1252 {
			line = "“Café” costs €3\n\n"
		}
		want := strings.Repeat(line, 600) // past the part that is sniffed
		for _, end := range []string{"\n", "\r\n", "\r"} {
			data, err := saved.NewEncoder().String(strings.ReplaceAll(want, "\n", end))
			if err != nil {
				t.Fatal(err)
			}
			text, err := NewReader(iotest.OneByteReader(strings.NewReader(data)))
			if err != nil {
				t.Fatalf("%s: %v", name, err)
			}
			if got, err := io.ReadAll(text); err != nil || string(got) != want {
				t.Errorf("%s with %q reads as %.60q (%v)", name, end, got, err)
			}
		}
	}
}

func TestBinariesAreRefused(t *testing.T) {
	for _, data := range []string{"SQLite format 3\x00", "\x89PNG\r\n\x1a\n\x00\x00\x00\rIHDR", "%PDF-1.7\nwords", strings.Repeat("\x00", 100), strings.Repeat("ab\x01\x02", 50)} {
		if _, err := NewReader(strings.NewReader(data)); !errors.Is(err, ErrBinary) {
			t.Errorf("%.20q: got %v, want ErrBinary", data, err)
		}
	}
}
