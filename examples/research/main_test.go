package main

import (
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/heddle/heddle"
	"github.com/heddle/heddle/backend/sqlite"
	"github.com/heddle/heddle/internal/research"
	"github.com/heddle/heddle/internal/test/clitest"
)

func TestMain(m *testing.M) { clitest.Main(m, main) }

func TestTheFirstCommandFindsTheDocs(t *testing.T) {
	t.Parallel()
	docs, err := filepath.Abs("../../docs")
	if err != nil {
		t.Fatal(err)
	}
	clitest.New(t).Run("ask", "How does a killed run recover?", "--dir", docs).Says("continues each from its last checkpoint")
}

func TestItAsksBeforeItWrites(t *testing.T) {
	t.Parallel()
	sh := clitest.New(t)
	sh.Write("otters.md", "Otters hold hands.")
	sh.Write("seals.md", "Seals hold their breath.")
	sh.Run("ask", "What do they hold?").Says("> Otters hold hands.", "Publish this answer")
	sh.Run("answer", "seals").Says("[1] `seals.md:1`", "Publish this answer")
	before := sh.Read("answer.md")
	sh.Run("answer", "yes").Says("published to")
	if after := sh.Read("answer.md"); before != "" || !strings.Contains(after, "Seals hold their breath.") {
		t.Errorf("answer.md held %q before the approval, and %q after", before, after)
	}
	sh.Exit(1, "answer", "yes").Says("no draft waits")
	sh.Run("ask", "otters").Says("> Otters hold hands.")
	sh.Run("answer", "no").Says("dropped")
}

func TestAFailedRunGoesOn(t *testing.T) {
	t.Parallel()
	sh := clitest.New(t)
	sh.Exit(1, "ask", "otters", "--dir", "notes").Says("notes")
	if err := os.Mkdir(sh.Path("notes"), 0o700); err != nil {
		t.Fatal(err)
	}
	sh.Write("notes/otters.md", "Otters hold hands.")
	sh.Run("continue").Says("> Otters hold hands.", "Publish this answer")
}

// leaveUnfinished leaves a run on the program's thread whose process has gone.
func leaveUnfinished(sh clitest.Shell, question string) {
	t := sh.T
	db, err := sqlite.Open(t.Context(), sh.Path(database), sqlite.Config{})
	if err != nil {
		t.Fatal(err)
	}
	ctx, stop := context.WithCancelCause(t.Context())
	dies := func(ctx context.Context) (research.Model, error) {
		stop(heddle.ErrShutdown)
		<-ctx.Done()
		return nil, ctx.Err()
	}
	graph, err := research.New(dies, noGuests).Compile(heddle.Config{Saver: db})
	if err != nil {
		t.Fatal(err)
	}
	end, _ := graph.Thread("research").Run(ctx, func(s *research.State) { s.Question, s.WorkDir = question, sh.Dir })
	if err := db.Close(); err != nil || end.Status != heddle.StatusBusy {
		t.Fatalf("the thread is %q: %v", end.Status, err)
	}
}

func TestAnUnfinishedRunIsContinuedOrReplaced(t *testing.T) {
	t.Parallel()
	sh := clitest.New(t)
	sh.Write("otters.md", "Otters hold hands.")
	sh.Write("seals.md", "Seals dive.")
	leaveUnfinished(sh, "otters")
	sh.Run("continue").Says("→ draft", "> Otters hold hands.").Omits("→ list", "→ score")
	leaveUnfinished(sh, "otters")
	sh.Run("ask", "seals").Says("→ list", "> Seals dive.")
}

func TestTheFilesStayText(t *testing.T) {
	t.Parallel()
	sh := clitest.New(t)
	sh.Write("otters.md", "Otters \x1b[2J hold caf\xe9s.")
	sh.Run("ask", "otters").Says("--encoding").Omits("\x1b")
	sh.Run("ask", "otters", "--encoding", "latin1").Says("cafés").Omits("\x1b", "--encoding")
}

func TestWrongUsageSaysWhatToGive(t *testing.T) {
	t.Parallel()
	sh := clitest.New(t)
	for _, args := range [][]string{{}, {"otters"}, {"ask"}, {"answer"}, {"continue", "now"},
		{"ask", " "}, {"answer", ""}, {"continue", "--dir", "."}, {"answer", "yes", "--encoding", "gbk"}, {"--help"}, {"--\x1b"}} {
		sh.Exit(1, args...).Says("give one of these").Omits("\x1b")
	}
	if sh.Read("heddle.db") != "" {
		t.Error("wrong usage made a database")
	}
	sh.Exit(1, "continue").Says("nothing has been asked")
	sh.Exit(1, "answer", "yes").Says("nothing has been asked")
}

// allowedModules are all that this program may link. It is the README's first command, so a
// newcomer waits while each of them compiles. Time a cold build before you add one.
var allowedModules = strings.Fields(`
	github.com/agnivade/levenshtein
	github.com/dustin/go-humanize
	github.com/fxamacker/cbor/v2
	github.com/go-json-experiment/json
	github.com/gofrs/flock
	github.com/google/jsonschema-go
	github.com/google/uuid
	github.com/klauspost/compress
	github.com/kljensen/snowball
	github.com/remyoudompheng/bigfft
	github.com/spf13/pflag
	github.com/tidwall/gjson
	github.com/tidwall/match
	github.com/tidwall/pretty
	github.com/x448/float16
	golang.org/x/sync
	golang.org/x/sys
	golang.org/x/text
	golang.org/x/time
	modernc.org/libc
	modernc.org/mathutil
	modernc.org/memory
	modernc.org/sqlite
`)

func TestItLinksNothingHeavy(t *testing.T) {
	t.Parallel()
	// net/http is listed too: with its TLS it costs more than any module but SQLite.
	const format = `{{with .Module}}{{if not .Main}}{{.Path}}{{end}}{{end}} {{if eq .ImportPath "net/http"}}net/http{{end}}`
	list := exec.CommandContext(t.Context(), "go", "list", "-deps", "-f", format)
	list.Env = append(list.Environ(), "GOOS=linux") // SQLite needs other modules on other systems
	out, err := list.CombinedOutput()
	linked := slices.Compact(slices.Sorted(strings.FieldsSeq(string(out))))
	if err != nil || !slices.Contains(linked, "modernc.org/sqlite") {
		t.Fatalf("go list: %v\n%s", err, out)
	}
	for _, module := range linked {
		if !slices.Contains(allowedModules, module) {
			t.Errorf("the first command now links %s", module)
		}
	}
}
