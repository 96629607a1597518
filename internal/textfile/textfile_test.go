package textfile

import (
	"errors"
	"io"
	"strings"
	"testing"
	"testing/iotest"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/simplifiedchinese"
	"golang.org/x/text/encoding/unicode"
)

func read(t *testing.T, name, data string) (text string, misfit bool) {
	t.Helper()
	e, err := Named(name)
	if err != nil {
		t.Fatal(err)
	}
	r, err := e.NewReader(iotest.OneByteReader(strings.NewReader(data)))
	if err != nil {
		t.Fatalf("%s: %v", name, err)
	}
	all, err := io.ReadAll(r)
	if err != nil {
		t.Fatal(err)
	}
	return string(all), r.Misfit()
}

func TestEveryWayOfSavingReadsTheSame(t *testing.T) {
	const anything = "“Café” costs €3, 茶 🍵"
	for i, c := range []struct {
		saved       encoding.Encoding
		named, line string
	}{
		{unicode.UTF8, "", anything + " \ufffd"},
		{unicode.UTF8BOM, "", anything},
		{unicode.UTF8BOM, "gbk", anything},
		{unicode.UTF16(unicode.LittleEndian, unicode.UseBOM), "", anything},
		{unicode.UTF16(unicode.BigEndian, unicode.UseBOM), "windows-1252", anything},
		{unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM), "utf-16le", anything},
		{unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM), "UTF-16BE", anything},
		{charmap.Windows1252, "latin1", "“Café” costs €3"},
		{simplifiedchinese.GBK, "gbk", "猫喜欢吃鱼。"},
	} {
		want := strings.Repeat(c.line+"\n\n", 700) // past the head
		for _, end := range []string{"\n", "\r\n", "\r"} {
			data, err := c.saved.NewEncoder().String(strings.ReplaceAll(want, "\n", end))
			if err != nil {
				t.Fatal(err)
			}
			if got, misfit := read(t, c.named, data); got != want || misfit {
				t.Errorf("case %d with %q reads as %.60q, misfit %t", i, end, got, misfit)
			}
		}
	}
}

func TestBytesThatDoNotFitAreTold(t *testing.T) {
	for _, c := range []struct{ named, data, want string }{
		{"", "caf\xe9 au lait", "caf\ufffd au lait"},
		{"utf-8", "\ufeffcut \xe2\x82", "cut \ufffd\ufffd"},
		{"gbk", "a\xffb", "a\ufffdb"},
	} {
		if got, misfit := read(t, c.named, c.data); got != c.want || !misfit {
			t.Errorf("%q reads as %q, misfit %t", c.data, got, misfit)
		}
	}
}

func TestAnUnknownEncodingIsRefused(t *testing.T) {
	for _, name := range []string{"klingon", "iso-2022-kr"} {
		if _, err := Named(name); err == nil || !strings.Contains(err.Error(), "gbk") {
			t.Errorf("%s: %v", name, err)
		}
	}
}

func TestBinariesAreRefused(t *testing.T) {
	for _, data := range []string{"SQLite format 3\x00", "\x89PNG\r\n\x1a\n\x00\x00\x00\rIHDR", "%PDF-1.7\nwords", "h\x00i\x00", strings.Repeat("ab\x01\x02", 50)} {
		if _, err := (Encoding{}).NewReader(strings.NewReader(data)); !errors.Is(err, ErrBinary) {
			t.Errorf("%.20q: got %v, want ErrBinary", data, err)
		}
	}
}
