// Package clitest runs a test binary as the command that it tests, in a process
// of its own.
package clitest

import (
	"bytes"
	"encoding/json"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/heddle/heddle"
)

const childVariable = "CLITEST_CHILD"

// Main runs the tests or, in a process that a [Shell] started, the program.
func Main(m *testing.M, program func()) {
	if os.Getenv(childVariable) != "" {
		program()
		return
	}
	m.Run()
}

// Shell starts the program in a folder.
type Shell struct {
	T     *testing.T
	Dir   string
	Env   []string
	Stdin string
}

// New returns a shell in an empty folder.
func New(t *testing.T) Shell {
	dir, err := filepath.EvalSymlinks(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	return Shell{T: t, Dir: dir}
}

// With returns the shell with more variables, each NAME=value.
func (s Shell) With(env ...string) Shell {
	s.Env = slices.Concat(s.Env, env)
	return s
}

// Path returns the path of a file in the folder.
func (s Shell) Path(name string) string { return filepath.Join(s.Dir, name) }

// Write creates a file in the folder.
func (s Shell) Write(name, text string) {
	s.T.Helper()
	if err := errors.Join(os.MkdirAll(filepath.Dir(s.Path(name)), 0o777), os.WriteFile(s.Path(name), []byte(text), 0o666)); err != nil {
		s.T.Fatal(err)
	}
}

// Read returns the text of a file in the folder, or "" if there is none.
func (s Shell) Read(name string) string {
	s.T.Helper()
	data, err := os.ReadFile(s.Path(name))
	if err != nil && !os.IsNotExist(err) {
		s.T.Fatal(err)
	}
	return string(data)
}

// Command returns the program, not yet started. None of the tester's own
// databases, keys or models reach it.
func (s Shell) Command(args ...string) *exec.Cmd {
	program, err := os.Executable()
	if err != nil {
		s.T.Fatal(err)
	}
	cmd := exec.CommandContext(s.T.Context(), program, args...)
	cmd.Dir = s.Dir
	cmd.Env = slices.DeleteFunc(cmd.Environ(), func(v string) bool {
		return strings.HasPrefix(v, "HEDDLE_") || strings.HasPrefix(v, "OPENAI_") || strings.HasPrefix(v, "ANTHROPIC_")
	})
	cmd.Env = slices.Concat(cmd.Env, []string{childVariable + "=1", "GORACE=atexit_sleep_ms=0", "TERM=xterm"}, s.Env)
	return cmd
}

// Result is what the program printed.
type Result struct {
	t              *testing.T
	Stdout, Stderr string
}

// Exit runs the program, which must exit with this code.
func (s Shell) Exit(code int, args ...string) Result {
	s.T.Helper()
	return s.Finish(code, s.Command(args...))
}

// Finish is Exit for a command that has been prepared.
func (s Shell) Finish(code int, cmd *exec.Cmd) Result {
	s.T.Helper()
	var stdout, stderr bytes.Buffer
	cmd.Stdin = strings.NewReader(s.Stdin)
	cmd.Stdout = &stdout
	cmd.Stderr = &stderr
	if err := cmd.Run(); cmd.ProcessState.ExitCode() != code {
		s.T.Fatalf("%q: %v, want exit code %d\n%s%s", cmd.Args[1:], err, code, &stdout, &stderr)
	}
	return Result{s.T, stdout.String(), stderr.String()}
}

// Run runs the program, which must succeed.
func (s Shell) Run(args ...string) Result {
	s.T.Helper()
	return s.Exit(0, args...)
}

// Says checks that each text was printed.
func (r Result) Says(texts ...string) Result {
	r.t.Helper()
	for _, text := range texts {
		if !strings.Contains(r.Stdout+r.Stderr, text) {
			r.t.Errorf("the output lacks %q:\n%s%s", text, r.Stdout, r.Stderr)
		}
	}
	return r
}

// Omits checks that no such text was printed.
func (r Result) Omits(texts ...string) Result {
	r.t.Helper()
	for _, text := range texts {
		if strings.Contains(r.Stdout+r.Stderr, text) {
			r.t.Errorf("the output has %q:\n%s%s", text, r.Stdout, r.Stderr)
		}
	}
	return r
}

// Thread is what --json prints for a thread with the state S.
type Thread[S any] struct {
	Thread     string
	Status     heddle.Status
	Values     S
	Interrupts []heddle.Question
}

// JSON runs the program with --json, and decodes the one thread that it prints.
func JSON[S any](s Shell, args ...string) Thread[S] {
	s.T.Helper()
	threads := Lines[Thread[S]](s.Run(append([]string{"--json"}, args...)...))
	if len(threads) != 1 {
		s.T.Fatalf("%q printed %d objects, want 1", args, len(threads))
	}
	return threads[0]
}

// Lines decodes each line of stdout.
func Lines[T any](r Result) (all []T) {
	r.t.Helper()
	for line := range strings.Lines(r.Stdout) {
		var value T
		if err := json.Unmarshal([]byte(line), &value); err != nil {
			r.t.Fatalf("%v in %s", err, line)
		}
		all = append(all, value)
	}
	return all
}
