//go:build unix

package cli_test

import (
	"bufio"
	"io"
	"os"
	"os/exec"
	"strings"
	"syscall"
	"testing"

	"github.com/creack/pty"

	"github.com/heddle/heddle"
	"github.com/heddle/heddle/internal/test/clitest"
)

// terminal is the program on a pseudo-terminal.
type terminal struct {
	t      *testing.T
	cmd    *exec.Cmd
	keys   *os.File
	screen *bufio.Reader
}

func onTerminal(sh clitest.Shell, args ...string) *terminal {
	cmd := sh.Command(args...)
	file, err := pty.Start(cmd)
	if err != nil {
		sh.T.Fatal(err)
	}
	sh.T.Cleanup(func() { _ = file.Close() })
	return &terminal{sh.T, cmd, file, bufio.NewReader(file)}
}

// expect reads until a text shows, and then types.
func (term *terminal) expect(text, keys string) {
	term.t.Helper()
	for shown := ""; !strings.HasSuffix(shown, text); {
		r, _, err := term.screen.ReadRune()
		if err != nil {
			term.t.Fatalf("%v before %q:\n%s", err, text, shown)
		}
		shown += string(r)
	}
	if _, err := term.keys.WriteString(keys); keys != "" && err != nil {
		term.t.Fatal(err)
	}
}

func (term *terminal) exits(code int) {
	term.t.Helper()
	rest, _ := io.ReadAll(term.screen) // it ends with an error when the program does
	if err := term.cmd.Wait(); term.cmd.ProcessState.ExitCode() != code {
		term.t.Fatalf("%v, want exit code %d:\n%s", err, code, rest)
	}
}

func TestQuestionsAreAskedInPlace(t *testing.T) {
	sh := shell(t)
	term := onTerminal(sh, "run", "orders", "tea", "--thread", "t")
	term.expect("✓ pick", "")
	term.expect("count> ", "lots\n")
	term.expect("answer refused", "")
	term.expect("count> ", "\x04")
	term.expect("resume t ANSWER", "")
	term.exits(0)

	term = onTerminal(sh, "resume", "t")
	term.expect("count> ", "2\n")
	term.expect("count: 2", "")
	term.exits(0)
}

func TestCtrlCLeavesTheThreadResumable(t *testing.T) {
	sh := shell(t)
	sh.Write("hang", "")
	term := onTerminal(sh, "run", "orders", "tea", "--thread", "t")
	term.expect("still looking", "\x03")
	term.expect("resume t\r\n", "")
	term.exits(130)
	equal(t, "status", clitest.JSON[order](sh, "state", "t").Status, heddle.StatusInterrupted)

	remove(sh, "hang")
	term = onTerminal(sh, "resume", "t")
	term.expect("count> ", "\x03")
	term.expect("resume t ANSWER", "")
	term.exits(130)
	sh.Run("resume", "t", "1").Says(`["picked tea"]`)
}

func TestChatOnATerminal(t *testing.T) {
	sh := shell(t)
	term := onTerminal(sh, "chat", "talker", "--thread", "t")
	term.expect("> ", "hello\n")
	term.expect("needs a model", "")
	term.expect("\n> ", "\x03")
	term.expect("chat talker --thread t", "")
	term.exits(130)

	term = onTerminal(sh, "chat", "talker", "--thread", "t", "--model", "echo:m")
	term.expect("> hello", "")
	term.expect("m heard 1: hello", "")
	term.expect("\n> ", "\x04")
	term.exits(0)
}

func TestTypingDuringARunSteersIt(t *testing.T) {
	sh := shell(t)
	term := onTerminal(sh, "chat", "talker", "--thread", "t", "--model", "echo:m")
	term.expect("> ", "think\n")
	term.expect("thinking", "and this\n")
	term.expect("joins the run", "")
	sh.Write("done", "")
	term.expect("m heard 4: and this", "")
	term.expect("\n> ", "\x04")
	term.exits(0)

	runs := map[string]bool{}
	for _, s := range clitest.Lines[checkpoint](sh.Run("history", "t", "--json")) {
		runs[s.Run] = true
	}
	equal(t, "runs", len(runs), 1)
}

func TestARunIsStoppedFromOutside(t *testing.T) {
	for name, c := range map[string]struct {
		signal syscall.Signal
		code   int
	}{"kill": {syscall.SIGKILL, -1}, "terminate": {syscall.SIGTERM, 143}, "cancel": {0, 1}} {
		t.Run(name, func(t *testing.T) {
			sh := shell(t)
			sh.Write("hang", "")
			term := onTerminal(sh, "run", "orders", "tea", "--thread", "t")
			term.expect("hanging", "")
			remove(sh, "hang")
			sh.Exit(1, "run", "orders", "--thread", "t").Says("busy")
			sh.Run("recover").Says("Nothing to recover", "1 run whose process is alive")

			if c.signal == 0 {
				sh.Run("cancel", "t")
				term.exits(c.code)
				sh.Run("resume", "t").Says("How many of tea?")
				return
			}
			if err := term.cmd.Process.Signal(c.signal); err != nil {
				t.Fatal(err)
			}
			term.exits(c.code)
			sh.With("WITHOUT_GRAPHS=1").Run("recover").Says("does not have: orders")
			equal(t, "status", clitest.JSON[order](sh, "recover").Status, heddle.StatusInterrupted)
		})
	}
}
