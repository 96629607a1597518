package proof

import (
	"bytes"
	"log/slog"
	"os"
	"strings"
	"testing"

	"github.com/heddle/heddle"
	"github.com/heddle/heddle/checkpoint"
	"github.com/heddle/heddle/crypt"
)

// scaled chooses between the usual size of a test and that of a full run.
func scaled[T any](usual, full T) T {
	if os.Getenv("HEDDLE_TEST_FULL") == "1" {
		return full
	}
	return usual
}

// must returns a value, and fails the test through a panic if there is an error.
func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func errOf[T any](_ T, err error) error { return err }

func config(db checkpoint.Saver) heddle.Config {
	return heddle.Config{Saver: db, Logger: slog.New(slog.DiscardHandler)}
}

func cipher() crypt.Cipher { return must(crypt.AESGCM(bytes.Repeat([]byte{7}, 32))) }

// open compiles a graph as a new process would, and returns its thread "t".
func open[S any](b *heddle.Builder[S], db checkpoint.Saver) *heddle.Thread[S] {
	return must(b.Compile(config(db))).Thread("t")
}

var wholeLog = checkpoint.Span{To: checkpoint.Key{0xff}}

func wantSound(t *testing.T, cfg heddle.Config, ids ...string) {
	t.Helper()
	for verdict, err := range must(heddle.NewStorage(cfg)).Verify(t.Context(), heddle.ThreadQuery{IDs: ids}) {
		if err != nil || len(verdict.Damage) > 0 {
			t.Fatalf("thread %q is not sound: %v %v", verdict.Thread, verdict.Damage, err)
		}
	}
}

// wantLines fails at the first line that differs.
func wantLines(t *testing.T, what string, got, want []string) {
	t.Helper()
	for i := range max(len(got), len(want)) {
		if i >= len(got) || i >= len(want) || got[i] != want[i] {
			from := func(lines []string) string { return strings.Join(lines[i:min(i+2, len(lines))], "\n     ") }
			t.Fatalf("%s: line %d differs\n got %s\nwant %s", what, i, from(got), from(want))
		}
	}
}
