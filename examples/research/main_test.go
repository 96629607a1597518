package main

import (
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/heddle/heddle/internal/test/clitest"
)

func TestMain(m *testing.M) { clitest.Main(m, main) }

func TestTheFirstCommandFindsTheDocs(t *testing.T) {
	t.Parallel()
	sh := clitest.New(t)
	sh = sh.With("HEDDLE_DB=" + sh.Path("heddle.db"))
	sh.Dir = "../../docs"
	found := clitest.JSON[struct{ Answer string }](sh, "run", "research", "How does a killed run recover?").Values
	if !strings.Contains(found.Answer, "continues each from its last checkpoint") {
		t.Errorf("the answer misses the explanation:\n%s", found.Answer)
	}
}

func TestItAsksBeforeItWrites(t *testing.T) {
	t.Parallel()
	sh := clitest.New(t)
	sh.Write("otters.md", "Otters hold hands.")
	sh.Run("run", "research", "What do otters hold?", "--thread", "t").Says("> Otters hold hands.", "Publish this answer")
	sh.Run("recover")
	before := sh.Read("answer.md")
	sh.Run("resume", "t", "yes").Says("published to")
	if after := sh.Read("answer.md"); before != "" || !strings.Contains(after, "Otters hold hands.") {
		t.Errorf("answer.md held %q before the approval, and %q after", before, after)
	}
}

// allowedModules are all that this program may link. It is the README's first command, so a
// newcomer waits while each of them compiles. Time a cold build before you add one.
var allowedModules = strings.Fields(`
	github.com/agnivade/levenshtein
	github.com/aymanbagabas/go-udiff
	github.com/clipperhouse/uax29/v2
	github.com/dustin/go-humanize
	github.com/fxamacker/cbor/v2
	github.com/go-json-experiment/json
	github.com/gofrs/flock
	github.com/google/jsonschema-go
	github.com/google/uuid
	github.com/klauspost/compress
	github.com/kljensen/snowball
	github.com/mattn/go-runewidth
	github.com/remyoudompheng/bigfft
	github.com/spf13/cobra
	github.com/spf13/pflag
	github.com/tidwall/btree
	github.com/tidwall/gjson
	github.com/tidwall/match
	github.com/tidwall/pretty
	github.com/tmaxmax/go-sse
	github.com/x448/float16
	golang.org/x/sync
	golang.org/x/sys
	golang.org/x/term
	golang.org/x/text
	golang.org/x/time
	modernc.org/libc
	modernc.org/mathutil
	modernc.org/memory
	modernc.org/sqlite
`)

func TestItLinksNothingHeavy(t *testing.T) {
	t.Parallel()
	list := exec.CommandContext(t.Context(), "go", "list", "-deps", "-f", "{{with .Module}}{{if not .Main}}{{.Path}}{{end}}{{end}}")
	list.Env = append(list.Environ(), "GOOS=linux") // SQLite needs other modules on other systems
	out, err := list.CombinedOutput()
	linked := slices.Compact(slices.Sorted(strings.FieldsSeq(string(out))))
	if err != nil || !slices.Contains(linked, "modernc.org/sqlite") {
		t.Fatalf("go list: %v\n%s", err, out)
	}
	for _, module := range linked {
		if !slices.Contains(allowedModules, module) {
			t.Errorf("the first command now links %s; see why with: go mod why -m %[1]s", module)
		}
	}
}
