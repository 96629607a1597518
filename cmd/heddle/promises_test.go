package main

import (
	"bufio"
	"flag"
	"net/http"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/heddle/heddle/cli"
	"github.com/heddle/heddle/internal/test/clitest"
	"github.com/heddle/heddle/internal/test/compat"
)

var update = flag.Bool("update", false, "record additions in the listings of internal/test/compat")

// commands returns the program's tree of commands, as a command of its own finds it.
func commands(t *testing.T) *cobra.Command {
	t.Setenv("HEDDLE_ADDR", "") // it is a flag's default
	program, probe := app(), &cobra.Command{Use: "probe", RunE: func(*cobra.Command, []string) error { return nil }}
	program.Name, program.Commands = "heddle", append(program.Commands, func(*cli.Env) *cobra.Command { return probe })
	if program.Run(t.Context(), []string{"probe"}, strings.NewReader(""), t.Output(), t.Output()) != 0 {
		t.FailNow()
	}
	root := probe.Root()
	root.RemoveCommand(probe)
	root.InitDefaultHelpFlag()
	root.InitDefaultVersionFlag()
	return root
}

func TestTheCommandsAreKept(t *testing.T) {
	if err := compat.Check("../../internal/test/compat/commands.txt", compat.Commands(commands(t)), *update); err != nil {
		t.Error(err)
	}
}

func TestTheRoutesAreKept(t *testing.T) {
	t.Parallel()
	serve := clitest.New(t).Command("serve", "--addr", "127.0.0.1:0")
	serve.Stderr = t.Output()
	stdout, err := serve.StdoutPipe()
	if err != nil {
		t.Fatal(err)
	}
	if err := serve.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = serve.Wait() }) // the test's end has killed it
	line, err := bufio.NewReader(stdout).ReadString('\n')
	if err != nil {
		t.Fatal("the server did not start")
	}
	get := func(path string) *http.Response {
		res, err := http.Get(strings.TrimSpace(strings.TrimPrefix(line, "Serving on ")) + path)
		if err != nil {
			t.Fatal(err)
		}
		t.Cleanup(func() { _ = res.Body.Close() })
		return res
	}

	lines, err := compat.Routes(get("/openapi.json").Body)
	if err != nil {
		t.Fatal(err)
	}
	for _, path := range []string{"/metrics", "/studio/", "/ok", "/ready"} { // these are not in the table of routes
		lines = slices.DeleteFunc(lines, func(line string) bool { return line == path+" GET" })
		if get(path).StatusCode == http.StatusOK {
			lines = append(lines, path+" GET")
		}
	}
	if err := compat.Check("../../internal/test/compat/routes.txt", lines, *update); err != nil {
		t.Error(err)
	}
}

// The reference gives a flag in a table's row for its command, in an item of the
// form "- `a` and `b` take `--flag`", or, for every command, in a row of its own.
func TestTheReferenceHasEveryCommandAndFlag(t *testing.T) {
	text, err := os.ReadFile("../../docs/cli.md")
	if err != nil {
		t.Fatal(err)
	}
	section := func(title string) string {
		_, rest, _ := strings.Cut(string(text), "\n## "+title)
		body, _, _ := strings.Cut(rest, "\n## ")
		return body
	}
	flagsIn, commandsIn := regexp.MustCompile(`--[a-z][a-z-]*`), regexp.MustCompile("`([a-z]+)")
	var documented []string
	note := func(command, text string) {
		documented = append(documented, command)
		for _, name := range flagsIn.FindAllString(text, -1) {
			documented = append(documented, command+" "+name)
		}
	}
	for _, row := range regexp.MustCompile("(?m)^\\| `([a-z]+)([^`]*)`").FindAllStringSubmatch(section("Commands"), -1) {
		note(row[1], row[2])
	}
	for _, item := range regexp.MustCompile("(?m)^- (.*?) take (`--.*)").FindAllStringSubmatch(section("Commands"), -1) {
		for _, command := range commandsIn.FindAllStringSubmatch(item[1], -1) {
			note(command[1], item[2])
		}
	}
	for title, command := range map[string]string{"Settings": "heddle", "Flags of `serve`": "serve"} {
		for _, row := range regexp.MustCompile("(?m)^\\| `--[^|]*").FindAllString(section(title), -1) {
			note(command, row)
		}
	}

	var actual []string
	root := commands(t)
	for _, cmd := range append(root.Commands(), root) {
		actual = append(actual, cmd.Name())
		cmd.LocalFlags().VisitAll(func(f *pflag.Flag) { actual = append(actual, cmd.Name()+" --"+f.Name) })
	}
	for _, name := range slices.Concat(actual, documented) {
		if exists := slices.Contains(actual, name); exists != slices.Contains(documented, name) {
			t.Errorf("%q: in the program %t, in docs/cli.md %t", name, exists, !exists)
		}
	}
}
