package cli

import (
	"bytes"
	"encoding/json"
	"io"
	"os"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/heddle/heddle"
	"github.com/heddle/heddle/internal/plaintext"
	"github.com/heddle/heddle/internal/test/proof/memcap"
)

// fromStdin keeps the fuzzer from naming a file.
func fromStdin(r io.Reader) (heddle.JSON, error) {
	return (&Env{stdin: newLineReader(r, &encodingFlag{})}).readObject("--input", "@-")
}

// FuzzInput reads any bytes as an input file, and as a typed answer.
func FuzzInput(f *testing.F) {
	for _, seed := range []string{"", "\ufeff{\r\n\"a\": \"\xe9\"}", "\xff\xfe{\x00}\x00", "\xfe\xff\x00", `{"a":1,"\u0061":2}`, "{\"é\":\n}", " null", "yes", "1e999999999"} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		object, err := fromStdin(bytes.NewReader(data))
		if err != nil && !strings.HasPrefix(err.Error(), "--input @-") {
			t.Fatalf("the error does not name the argument: %v", err)
		}
		if err == nil {
			var before, after map[string]heddle.JSON
			merged, err := withField(object, "\x00added", heddle.JSON("1"))
			if err != nil || !utf8.Valid(object) || json.Unmarshal(object, &before) != nil || json.Unmarshal(merged, &after) != nil || len(after) < len(before) {
				t.Fatalf("%s became %s, %v", object, merged, err)
			}
		}
		for _, schema := range []string{`true`, `{"type":"string"}`, `{"type":["boolean","string"]}`, `{"type":"integer","maximum":9}`, `{"type":"object","required":["a"]}`} {
			if answer := plaintext.Answer(heddle.JSON(schema), string(data)); !json.Valid(answer) {
				t.Fatalf("for %s the answer is %s", schema, answer)
			}
		}
	})
}

type spaces struct{}

func (spaces) Read(p []byte) (int, error) {
	return copy(p, strings.Repeat(" ", min(len(p), 4096))), nil
}

func TestLimitOnInputFromBothSides(t *testing.T) {
	if os.Getenv("HEDDLE_TEST_FULL") != "1" {
		t.Skip("set HEDDLE_TEST_FULL=1 to read 64 MiB")
	}
	if !memcap.Enter(t, 512<<20) {
		return
	}
	for _, size := range []int64{64 << 20, 64<<20 + 1, 1 << 50} {
		_, err := fromStdin(io.LimitReader(io.MultiReader(strings.NewReader("{}"), spaces{}), size))
		if (err == nil) != (size == 64<<20) || err != nil && !strings.Contains(err.Error(), "the limit of 64 MiB") {
			t.Errorf("for %d bytes, the error is %v", size, err)
		}
	}
}
