package main

import (
	"bufio"
	"io"
	"net/http"
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/heddle/heddle/internal/test/clitest"
)

func TestMain(m *testing.M) { clitest.Main(m, main) }

var (
	consoleBlock = regexp.MustCompile("(?s)```console(\n.*?)```")
	curlCommand  = regexp.MustCompile(`^curl 127\.0\.0\.1:2024(/\S+) \\\n +-d '(.*)'$`)
	// varying matches the keys, checkpoint ids, times and ports that differ from run to run.
	varying = regexp.MustCompile(`[0-9a-f-]{32,36}|\d{4}-\d\d-\d\d \d\d:\d\d:\d\d|127\.0\.0\.1:\d+`)
)

// Each command in a console block of the tutorial must print what the page shows.
func TestTheTutorialsTranscript(t *testing.T) {
	page, err := os.ReadFile("../../docs/tutorial.md")
	if err != nil {
		t.Fatal(err)
	}
	blocks := consoleBlock.FindAllStringSubmatch(strings.ReplaceAll(string(page), "\r\n", "\n"), -1)
	if len(blocks) == 0 {
		t.Fatal("the page has no console block")
	}
	mask := func(text string) string {
		text = strings.ReplaceAll(text, must(os.Executable()), "./refunds")
		return varying.ReplaceAllString(strings.TrimSpace(text), "…")
	}
	term := terminal{Shell: clitest.New(t).With("HEDDLE_ADDR=127.0.0.1:0", "OTEL_SDK_DISABLED=true")}
	for _, block := range blocks {
		for _, entry := range strings.Split(block[1], "\n$ ")[1:] {
			command, want, _ := strings.Cut(entry, "\n")
			if strings.HasSuffix(command, `\`) {
				rest, output, _ := strings.Cut(want, "\n")
				command, want = command+"\n"+rest, output
			}
			if got := term.enter(command); mask(got) != mask(want) {
				t.Fatalf("$ %s\nprints:\n%s\nbut the tutorial shows:\n%s", command, got, want)
			}
		}
	}
}

// terminal knows the few forms of command that the tutorial uses.
type terminal struct {
	clitest.Shell
	serverURL string
}

func (term *terminal) enter(command string) string {
	if request := curlCommand.FindStringSubmatch(command); request != nil {
		reply := must(http.Post(term.serverURL+request[1], "application/json", strings.NewReader(request[2])))
		defer func() { _ = reply.Body.Close() }()
		return string(must(io.ReadAll(reply.Body)))
	}
	if variable, ok := strings.CutPrefix(command, "export "); ok {
		term.Shell = term.With(variable)
		return ""
	}
	variables, args, ok := strings.Cut(command, "./refunds ")
	if !ok {
		term.T.Fatalf("cannot play %q", command)
	}
	if args == "serve &" {
		return term.serve()
	}
	output, err := term.With(strings.Fields(variables)...).Command(strings.Fields(args)...).CombinedOutput()
	if err != nil && variables == "CRASH=1 " {
		return string(output) + "Killed" // the shell's word
	}
	if err != nil {
		return string(output) + err.Error()
	}
	return string(output)
}

// serve starts the server on a free port until the test ends, and returns its greeting.
func (term *terminal) serve() string {
	cmd := term.Command("serve")
	cmd.Stderr = term.T.Output()
	stdout := bufio.NewReader(must(cmd.StdoutPipe()))
	if err := cmd.Start(); err != nil {
		term.T.Fatal(err)
	}
	term.T.Cleanup(func() { _ = cmd.Wait() }) // the test's context has killed it
	first := must(stdout.ReadString('\n'))
	term.serverURL = strings.TrimSpace(strings.TrimPrefix(first, "Serving on "))
	return first + must(stdout.ReadString('\n'))
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}
