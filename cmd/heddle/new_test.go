package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime/debug"
	"strings"
	"testing"

	"github.com/heddle/heddle/internal/test/clitest"
	"github.com/heddle/heddle/internal/version"
)

func checkout(t *testing.T) string {
	root, err := filepath.Abs("../..")
	if err != nil {
		t.Fatal(err)
	}
	return root
}

// generated is a module that heddle new has written.
type generated struct{ clitest.Shell }

// generate runs heddle new with the name log, and returns the module and what was printed.
func generate(t *testing.T, flags ...string) (generated, clitest.Result) {
	sh, root := clitest.New(t), clitest.Shell{T: t, Dir: checkout(t)}
	printed := sh.Run(append([]string{"new", "log", "--replace", root.Dir}, flags...)...)
	sh.Dir = sh.Path("log")

	// Tidying takes the network, so the module gets Heddle's own requirements.
	required := regexp.MustCompile(`(?ms)^require \(.*?^\)\n`).FindAllString(root.Read("go.mod"), -1)
	sh.Write("go.mod", sh.Read("go.mod")+strings.Join(required, ""))
	sh.Write("go.sum", root.Read("go.sum"))
	return generated{sh.With("GOPROXY=off", "GOWORK=off", "OTEL_SDK_DISABLED=true")}, printed
}

func (m generated) goCommand(args ...string) *exec.Cmd {
	cmd := exec.CommandContext(m.T.Context(), "go", args...)
	cmd.Dir, cmd.Env = m.Dir, m.Command().Env
	return cmd
}

func (m generated) runGo(args ...string) clitest.Result {
	m.T.Helper()
	return m.Finish(0, m.goCommand(args...))
}

func TestANewModulePassesItsTestsAndRuns(t *testing.T) {
	t.Parallel()
	m, printed := generate(t)
	printed.Says("example.com/log", "cd log\n  go mod tidy\n  go test ./...\n  go run . run refund 1042\n  go run . serve --watch\n")
	m.runGo("test", "-v", "./...").Says("--- PASS: TestOnlyAnApprovedRefundIsPaid", "--- PASS: TestNoCrashPaysTwice")
	m.runGo("run", ".", "run", "refund", "1042", "--thread", "first").Says("Refund order 1042?", "go run . resume first true").Omits("Paying")
	m.runGo("run", ".", "resume", "first", "true").Says("Paying", "Order 1042 was refunded")
	m.runGo("run", ".", "version", "--json").Says(`"module":"example.com/log"`, `"heddle":"(devel)"`)
	m.runGo("list", "-deps", "-test").Says("modernc.org/sqlite").Omits("backend/postgres", "redis", "mysql", "openai", "anthropic")
}

// The agent's own tests run with those of this module, in internal/starter/agent.
func TestANewAgentRunsWithNoKeyAndWithAModel(t *testing.T) {
	t.Parallel()
	m, printed := generate(t, "--template", "agent")
	printed.Says(`go run . run support "Please refund order 1042"`)
	m.runGo("run", ".", "run", "support", "Please refund order 1042", "--thread", "first").Says("refund_order", "go run . resume first true").Omits("Paying")
	m.runGo("run", ".", "resume", "first", "true").Says("Paying", "Order 1042 was refunded")
	m.Shell = m.With(modelServer(t)...)
	for _, provider := range []string{"openai", "anthropic"} {
		m.runGo("run", ".", "run", "support", "Hello", "--model", provider+":m").Says("From " + provider)
	}
}

func TestNewRefusesWithoutWriting(t *testing.T) {
	t.Parallel()
	sh, replace := clitest.New(t), "--replace="+checkout(t)
	sh.Write("taken/notes.txt", "mine")
	sh.Write("file", "mine")
	sh.Write("other/go.mod", "module other\n")
	sh.Exit(1, "new", "taken", replace).Says("taken is not empty")
	sh.Exit(1, "new", "file", replace).Says("choose another name")
	sh.Exit(2, "new", "app", "--template", "bot", replace).Says(`no template "bot"`, "workflow or agent")
	sh.Exit(2, "new", replace).Says("give one NAME")
	sh.Exit(2, "new", "my app", replace).Says(`"my app" cannot name a module`)
	sh.Exit(2, "new", "app", "--replace", "other").Says(`holds the module "other"`)
	sh.Exit(2, "new", "app", "--replace", "nowhere").Says("clone of Heddle")
	sh.Exit(2, "new", "app").Says("--replace DIR", "go install") // a test binary has no version
	if files, _ := filepath.Glob(sh.Path("*/*")); len(files) != 2 || sh.Read("file") != "mine" {
		t.Errorf("the refusals left %q", files)
	}

	if err := os.Mkdir(sh.Path("empty"), 0o777); err != nil {
		t.Fatal(err)
	}
	sh.Write("a clone/go.mod", "module "+version.Module+"\n")
	sh.Run("new", "github.com/acme/empty", "--replace", "a clone", "--json").Says(`{"dir":"empty","module":"github.com/acme/empty"`)
	if got := sh.Read("empty/go.mod"); !strings.HasSuffix(got, `a clone"`+"\n") {
		t.Errorf("the path of the clone is not quoted:\n%s", got)
	}
}

func TestNames(t *testing.T) {
	for name, want := range map[string]string{"refunds": "refunds example.com/refunds", "My-app_2": "My-app_2 example.com/My-app_2", "acme.io/pay/v2": "pay acme.io/pay/v2"} {
		if dir, path, err := parseName(name); dir+" "+path != want {
			t.Errorf("%s is %s %s (%v), want %s", name, dir, path, err, want)
		}
	}
	for _, name := range []string{"", ".", "..", "../up", "./here", "/tmp/app", "apps/pay", "acme.io/pay/", "acme.io/../pay", `a\b`, "-x", "9lives",
		"café", "a\nb", "con", "v1", "v2", "a.go", strings.Repeat("a", 65), version.Module, version.Module + "/agent"} {
		if dir, path, err := parseName(name); err == nil {
			t.Errorf("%q was taken as the folder %q and the module %q", name, dir, path)
		}
	}
}

func TestTheVersionToRequire(t *testing.T) {
	const commit = "v0.0.0-20260102030405-0123456789ab"
	for _, c := range []struct {
		built           debug.Module
		refused, unsure bool
	}{
		{built: debug.Module{Version: "v0.1.0"}},
		{built: debug.Module{Version: commit, Sum: "h1:fetched"}},
		{built: debug.Module{Version: commit}, unsure: true},
		{built: debug.Module{Version: "v0.1.0+dirty"}, refused: true},
		{built: debug.Module{Version: "(devel)"}, refused: true},
		{refused: true},
	} {
		version, caveat, err := versionToRequire(c.built)
		if (err != nil) != c.refused || (caveat != "") != c.unsure || err == nil && version != c.built.Version {
			t.Errorf("%+v gives %q, %q, %v", c.built, version, caveat, err)
		}
	}
}
