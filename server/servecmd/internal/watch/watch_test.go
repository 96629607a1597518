//go:build unix

package watch

import (
	"context"
	"fmt"
	"log"
	"os"
	"os/signal"
	"path/filepath"
	"runtime/debug"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/heddle/heddle/internal/test/clitest"
)

// These tests watch a program that builds in a moment. Those of heddle new watch a real server.

func TestMain(m *testing.M) { clitest.Main(m, watcher) }

// watcher watches the package that its first argument names, and kills it after the second.
func watcher() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	killAfter, err := time.ParseDuration(os.Args[2])
	if err == nil {
		err = Run(ctx, Config{Name: "app", Built: &debug.BuildInfo{Path: os.Args[1]}, KillAfter: killAfter, Stdout: os.Stdout, Stderr: os.Stderr})
	}
	stop()
	if err != nil {
		log.Fatal(err)
	}
}

// program says that it runs, writes to its database, and exits when it is asked to.
func program(declarations, word string) string {
	return fmt.Sprintf(`package main
import "os"
%s
func main() {
	os.WriteFile("heddle.db-wal", []byte(%s), 0o666)
	println("running", %[2]s)
	os.Stdin.Read(make([]byte, 1))
	println("exiting", %[2]s)
}`, declarations, word)
}

func newModule(t *testing.T, source string) clitest.Shell {
	sh := clitest.New(t).With("GOWORK=off", "GOPROXY=off", "TMPDIR="+t.TempDir())
	sh.Write("go.mod", "module example.com/app\n\ngo 1.26\n")
	sh.Write("main.go", source)
	return sh
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestEachKindOfSaveRestartsTheProgram(t *testing.T) {
	t.Parallel()
	sh := newModule(t, program("", `"first"`))
	watching := sh.Start(sh.Command("example.com/app", "1m"))
	watching.Until("running first")

	// A mistake is shown, and the program stays.
	sh.Write("main.go", program("", "mistake"))
	watching.Until("keeps running").Says("undefined: mistake").Omits("exiting")

	// Many editors save by renaming.
	sh.Write(".main.go.tmp", program("", `"renamed"`))
	check(t, os.Rename(sh.Path(".main.go.tmp"), sh.Path("main.go")))
	watching.Until("running renamed").Says("exiting first")

	// A package is imported before it exists, and later changed in its new folder.
	sh.Write("main.go", program(`import "example.com/app/new/words"`, "words.Word"))
	watching.Until("keeps running")
	sh.Write("new/words/words.go", "package words\nimport _ \"embed\"\n//go:embed word.txt\nvar Word string")
	sh.Write("new/words/word.txt", "embedded")
	watching.Until("running embedded")
	sh.Write("new/words/word.txt", "edited")
	watching.Until("running edited")

	// A program that fails is started again at the next save.
	sh.Write("main.go", "package main\nfunc main() { panic(1) }")
	watching.Until("has stopped (exit status 2)")
	sh.Write("main.go", program("", `"mended"`))
	watching.Until("running mended")

	check(t, watching.Process.Signal(os.Interrupt))
	watching.Rest().Says("exiting mended").Omits("cleanly")
	check(t, watching.Wait())
	temporary := strings.TrimPrefix(sh.Env[len(sh.Env)-1], "TMPDIR=")
	if left, _ := filepath.Glob(filepath.Join(temporary, "heddle-watch-*")); len(left) > 0 {
		t.Errorf("the binaries were left in %q", left)
	}
}

func TestOtherFilesAreNoChange(t *testing.T) {
	sh := newModule(t, "package main")
	files, err := newSources(sh.Dir)
	check(t, err)
	defer func() { check(t, files.close()) }()
	_, err = files.scan()
	check(t, err)
	for _, c := range []struct {
		name    string
		changed bool
	}{
		{"heddle.db", false}, {"heddle.db-wal", false}, {"data/threads.db", false}, {".git/a.go", false}, {"web/node_modules/a/a.go", false},
		{"tools/pay.go", true}, {"answer.md", false},
	} {
		sh.Write(c.name, "text")
		if changed, err := files.scan(); changed != c.changed || err != nil {
			t.Errorf("writing %s is a change: %t (%v), want %t", c.name, changed, err, c.changed)
		}
	}
}

func TestAKilledWatcherLeavesNoChild(t *testing.T) {
	t.Parallel()
	sh := newModule(t, program("", `"first"`))
	watching := sh.Start(sh.Command("example.com/app", "1m"))
	watching.Until("running first")
	check(t, watching.Process.Signal(syscall.SIGKILL))
	watching.Rest().Says("exiting first")
}

func TestOnlyAKilledWatchersBinariesAreRemoved(t *testing.T) {
	t.Parallel()
	sh := newModule(t, program("", `"first"`))
	folders := func() []string {
		temporary := strings.TrimPrefix(sh.Env[len(sh.Env)-1], "TMPDIR=")
		found, err := filepath.Glob(filepath.Join(temporary, "heddle-watch-*"))
		check(t, err)
		return found
	}
	killed := sh.Start(sh.Command("example.com/app", "1m"))
	killed.Until("running first")
	abandoned := folders()[0]
	check(t, killed.Process.Signal(syscall.SIGKILL))
	killed.Rest()

	for range 2 {
		sh.Start(sh.Command("example.com/app", "1m")).Until("running first")
	}
	if left := folders(); len(left) != 2 || slices.Contains(left, abandoned) {
		t.Errorf("the folders are %q, want those of the two live watchers, and not %s", left, abandoned)
	}
}

func TestAChildThatDoesNotExitIsKilled(t *testing.T) {
	t.Parallel()
	sh := newModule(t, "package main\nimport \"time\"\nfunc main() { println(\"running\"); time.Sleep(time.Hour) }")
	watching := sh.Start(sh.Command("example.com/app", "1ms"))
	watching.Until("running")
	check(t, watching.Process.Signal(os.Interrupt))
	watching.Rest().Says("did not shut down cleanly (signal: killed)")
	check(t, watching.Wait())
}

func TestItNeedsTheProgramsSource(t *testing.T) {
	t.Parallel()
	sh := newModule(t, "package main")
	sh.Exit(1, "example.com/other", "1m").Says("example.com/other is not in the current folder's module", "go run . serve --watch")
	sh.Exit(1, "command-line-arguments", "1m").Says("built from a list of files", "go run . serve --watch")
	sh.Dir = t.TempDir()
	sh.Exit(1, "example.com/app", "1m").Says("go run . serve --watch")
}
