package cli_test

import (
	"encoding/json"
	"maps"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/heddle/heddle"
	"github.com/heddle/heddle/internal/test/clitest"
)

func TestRunPausesAndResumes(t *testing.T) {
	sh := shell(t)
	sh.Run("run", "orders", "tea", "--thread", "t").Says("How many of tea?", " resume t ANSWER\n").Omits("--db")
	sh.Exit(1, "resume", "t", "several").Says("answer refused")
	sh.Run("resume", "t", "3").Says("count: 3", `log: ["picked tea"]`, "Thread t has finished")
	sh.Exit(1, "resume", "t", "4").Says("no question waiting")

	state := clitest.Lines[map[string]json.RawMessage](sh.Run("state", "t", "--json"))[0]
	equal(t, "keys", strings.Join(slices.Sorted(maps.Keys(state)), " "), "interrupts status thread values")
	equal(t, "interrupts", string(state["interrupts"]), "[]")
	equal(t, "status", string(state["status"]), `"idle"`)
	equal(t, "values", string(state["values"]), `{"count":3,"item":"tea","log":["picked tea"]}`)
}

func TestAFailedRunIsContinued(t *testing.T) {
	sh := shell(t)
	sh.Write("fail", "")
	failed := sh.Exit(1, "run", "orders", "tea", "--json").Says("out of stock", " resume orders-")
	thread := clitest.Lines[clitest.Thread[order]](failed)[0]
	equal(t, "status", thread.Status, heddle.StatusError)
	sh.Run("state", thread.Thread).Says("The last run failed", "out of stock")
	remove(sh, "fail")
	equal(t, "status", clitest.JSON[order](sh, "resume", thread.Thread).Status, heddle.StatusInterrupted)
}

func TestBreakpointsAndSleep(t *testing.T) {
	sh := shell(t)
	sh.Run("run", "orders", "tea", "--thread", "t", "--break-before", "pick").Says("Stopped before pick", " resume t\n")
	sh.Run("resume", "t", "--update", `{"item":"wine"}`).Says("sleeps until", " recover\n")
	equal(t, "status", clitest.JSON[order](sh, "state", "t").Status, heddle.StatusSleeping)
	sh.Run("cancel", "t").Says("Cancelled")
	sh.Run("cancel", "t").Says("was not running")
}

func TestAnswersByID(t *testing.T) {
	sh := shell(t)
	ids := map[string]string{}
	for _, q := range clitest.JSON[form](sh, "run", "survey", "--thread", "t").Interrupts {
		ids[q.Name] = q.ID
	}
	sh.Exit(1, "resume", "t", "true").Says("--interrupt", ids["name"], ids["agree"])
	sh.Run("state", "t").Says("resume t true --interrupt "+ids["agree"], "subgraph    page:")
	sh.Run("resume", "t", "42", "--interrupt", ids["name"]).Says("Do you agree?")
	equal(t, "the form", clitest.JSON[form](sh, "resume", "t", "Yes").Values, form{Name: "42", Agree: true})
}

func TestThePrintedCommandRunsInAShell(t *testing.T) {
	bash, err := exec.LookPath("bash")
	if err != nil {
		t.Skip("needs bash")
	}
	sh, elsewhere := shell(t), clitest.New(t)
	for _, id := range []string{"it's $(touch x) 中", "-dash", "two\nlines\x1b[2J"} {
		printed := sh.Run("run", "orders", "tea", "--db", "my data.db", "--thread="+id).Omits("\x1b").Stdout
		line := printed[strings.LastIndex(printed, "\n  "):]
		cmd := elsewhere.Command()
		cmd.Path, cmd.Args = bash, []string{bash, "-c", strings.Replace(line, "ANSWER", "7", 1)}
		elsewhere.Finish(0, cmd).Says("count: 7")
	}
}

func TestControlCharactersAreEscaped(t *testing.T) {
	sh := shell(t)
	const text = "a\x1b]0;title\a\r\u009b\u202e\x7fz"
	raw := []string{"\x1b", "\a", "\r", "\u009b", "\u202e", "\x7f"}
	sh.Run("run", "orders", text, "--thread", text).Omits(raw...).Says(`a\u001b]0;title\u0007`)
	for _, args := range [][]string{{"threads"}, {"state", text}, {"state", text, "--json"}, {"history", text, "--diff"}} {
		sh.Run(args...).Omits(raw...)
	}
	equal(t, "the item in JSON", clitest.JSON[order](sh, "state", text).Values.Item, text)
}

func TestInputFiles(t *testing.T) {
	sh := shell(t)
	const input = "{\r\n  \"item\": \"thé 茶\"\r\n}\r\n"
	little, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(input)
	for _, saved := range []string{"\ufeff" + input, little} {
		sh.Write("input.json", saved)
		equal(t, "item", clitest.JSON[order](sh, "run", "orders", "--input", "@input.json").Values.Item, "thé 茶")
	}
	sh.Write("input.json", "{\"item\": \"\xb2\xe8\"}")
	sh.Exit(2, "run", "orders", "--input", "@input.json").Says("not UTF-8", "--encoding")
	sh.Exit(2, "run", "orders", "--input", "@input.json", "--encoding", "klingon").Says("not known")
	equal(t, "item", clitest.JSON[order](sh, "run", "orders", "--input", "@input.json", "--encoding", "gbk").Values.Item, "茶")
	sh.Write("empty.json", "\r\n")
	sh.Exit(2, "run", "orders", "--input", "@empty.json").Says("@empty.json is empty")
	sh.Stdin = input
	equal(t, "item", clitest.JSON[order](sh, "run", "orders", "--input", "@-").Values.Item, "thé 茶")
	sh.Exit(2, "run", "orders", "--input", "input.json").Says("write @input.json")
	sh.Exit(2, "run", "orders", "--input", `{"iten":"tea"}`).Says(`did you mean "item"?`)
}

func TestWrongUsageCreatesNothing(t *testing.T) {
	sh := shell(t)
	for line, want := range map[string]string{
		``:                                     "name a command",
		`resmue`:                               `did you mean "resume"?`,
		`run`:                                  "GRAPH is missing",
		`run ordres`:                           `did you mean "orders"?`,
		`run orders green tea`:                 "in quotes",
		`run orders --thraed t`:                `did you mean "--thread"?`,
		`run orders -json`:                     `did you mean "--json"?`,
		`run orders --input {"item":}`:         "line 1, column 9",
		`run orders --input []`:                "must be a JSON object",
		`run orders --input {"a":1,"a":2}`:     `"a" twice`,
		`run orders --input @missing`:          "missing",
		`run orders a --input {"item":"b"}`:    "both",
		`run orders --db pg://u:secret@host/d`: "no back end for pg://",
		`run orders --db u:secret@tcp(host)/d`: "as a URL",
		`run talker hi --model ehco:x`:         `did you mean "echo"?`,
		`run talker hi --model x`:              "PROVIDER:NAME",
		`resume t --interrupt 1`:               "needs an ANSWER",
		`threads --status bussy`:               `did you mean "busy"?`,
		`chat orders`:                          `no field "messages"`,
		`prune`:                                "say what to keep",
	} {
		sh.Exit(2, strings.Fields(line)...).Says(want).Omits("secret")
	}
	sh.With("HEDDLE_KEY=secret").Exit(2, "run", "orders").Says("32 bytes").Omits("secret")
	for _, line := range []string{"state t", "history t", "resume t", "verify", "export out", "delete t", "migrate --check", "threads --db typo.db"} {
		sh.Exit(1, strings.Fields(line)...).Says("there is no database")
	}
	equal(t, "the threads", sh.Run("threads", "--json").Stdout, "")
	sh.Run("recover").Says("Nothing to recover")
	sh.Run("graph", "orders").Says("flowchart", `"confirm"`)
	sh.Run("graph", "orders", "--dot").Says("digraph")
	if files, err := os.ReadDir(sh.Dir); err != nil || len(files) > 0 {
		t.Errorf("the folder holds %v (%v), want nothing", files, err)
	}
}

func TestAThreadKeepsItsModel(t *testing.T) {
	sh := shell(t)
	sh.Exit(1, "run", "talker", "hi", "--thread", "t").Says("needs a model")
	equal(t, "the reply", sh.Run("resume", "t", "--model", "echo:first").Stdout, "first heard 1: hi\n")
	equal(t, "the reply", sh.Run("run", "talker", "again", "--thread", "t").Stdout, "first heard 3: again\n")
	sh.With("HEDDLE_MODEL=echo:second").Run("run", "talker", "launch", "--thread", "t").Says("tool: launch")
	equal(t, "the reply", sh.Run("resume", "t", "true").Stdout, "second heard 7: lift-off\n")
}

func TestAListOfModelsFallsBack(t *testing.T) {
	sh := shell(t)
	equal(t, "the reply", sh.Run("run", "talker", "hi", "--thread", "t", "--model", "echo:down, echo:a,b:c").Stdout, "a,b:c heard 1: hi\n")
	equal(t, "the reply", sh.Run("run", "talker", "again", "--thread", "t").Stdout, "a,b:c heard 3: again\n")
	sh.Exit(2, "run", "talker", "hi", "--model", strings.Repeat("echo:m,", 9)).Says("the limit is 8")
}

func TestAttachedFilesAreStoredApartAndReachTheModel(t *testing.T) {
	sh := shell(t).With("HEDDLE_MODEL=echo:m")
	sh.Write("a, b.txt", "\xff\xfeh\x00\xe9\x00")
	sh.Write("scan", "%PDF-\r\n")
	sh.Write("dot.gif", "GIF89a")
	sh.Write("empty", "")
	sh.Run("run", "talker", "look", "--thread", "t", "--attach", "a, b.txt", "--attach", "scan", "--attach", "dot.gif").
		Says(`look [file a, b.txt text/plain "hé"] [file scan application/pdf "%PDF-\r\n"] [image  image/gif "GIF89a"]`)
	sh.Run("run", "talker", "again", "--thread", "t", "--json").Says("heddle_blob", "GIF89a").Omits("base64")
	sh.Exit(2, "run", "talker", "--attach", "empty").Says("--attach empty: it is empty")
	sh.Exit(2, "run", "talker", "--attach", "missing").Says("--attach missing")
	sh.Exit(2, "run", "orders", "--attach", "scan").Says(`needs a graph with the field "messages"`)
}

func TestARecordedPromptIsShown(t *testing.T) {
	sh := shell(t).With("HEDDLE_MODEL=echo:m")
	type talk struct{ Messages []struct{ ID string } }
	clitest.JSON[talk](sh, "run", "talker", "one", "--thread", "t")
	messages := clitest.JSON[talk](sh, "run", "talker", "two", "--thread", "t", "--record").Values.Messages
	equal(t, "the call", sh.Run("prompt", "t", messages[3].ID).Stdout,
		"tools:\n  launch\nhuman:\n  one\nai:\n  m heard 1: one\nhuman:\n  two\nreply:\n  m heard 3: two\n")
	sh.Run("prompt", "t", messages[3].ID, "--json").Says(`"reply"`, "m heard 3: two")
	sh.Exit(1, "prompt", "t", messages[1].ID).Says("only a run with --record")
	sh.Exit(1, "prompt", "t", "nonsense").Says("give the id of a reply")
	sh.Run("history", "t", "--json", "--diff").Says(`"kind":"model","name":"m","id":"` + messages[3].ID)
	sh.Run("verify")
}

func TestChatIsLeftAndPickedUp(t *testing.T) {
	sh := shell(t).With("HEDDLE_MODEL=echo:m")
	sh.Stdin = "hello\r\n\nlaunch\n"
	first := sh.Run("chat", "talker", "--thread", "t").Says("m heard 1: hello\n", "tool: launch", "chat talker --thread t")
	equal(t, "the replies", strings.Count(first.Stdout, "heard"), 1)
	sh.Stdin = "y\nbye\nlaunch\nnot now\n/exit\nunheard\n"
	sh.Run("chat", "talker", "--thread", "t").Says("m heard 5: lift-off\nm heard 7: bye\n", "✗ launch: The user rejected").Omits("unheard")
}
