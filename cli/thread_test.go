package cli_test

import (
	"crypto/rand"
	"database/sql"
	"encoding/base64"
	"errors"
	"os/exec"
	"regexp"
	"strings"
	"testing"

	"github.com/heddle/heddle"
	"github.com/heddle/heddle/internal/test/clitest"
)

// ordered returns a shell whose database has the finished thread "order-1".
func ordered(t *testing.T, env ...string) clitest.Shell {
	sh := shell(t).With(env...)
	sh.Run("run", "orders", "oolong", "--thread", "order-1")
	sh.Run("resume", "order-1", "3")
	return sh
}

func TestForksAreDrawnAsATree(t *testing.T) {
	sh := ordered(t)
	at := before(sh, "order-1", "confirm")
	sh.Run("fork", "order-1", "--at", at, "--input", `{"item":"mate"}`).Says("How many of mate?")
	sh.Run("resume", "order-1", "5")

	reader := sh.With("WITHOUT_GRAPHS=1")
	equal(t, "the old item", clitest.JSON[order](reader, "state", "order-1", "--at", at).Values.Item, "oolong")
	drawn := reader.Run("history", "order-1", "--diff").Says("count = 5", "count = 3", `log += ["picked oolong"]`, "was told 3").Stdout
	shape := regexp.MustCompile(`(?m)^([│ ]*●[│ ]*?) [0-9a-f]{8}-|^(├.*)`).FindAllStringSubmatch(drawn, -1)
	var margins []string
	for _, match := range shape {
		margins = append(margins, match[1]+match[2])
	}
	equal(t, "the tree", strings.Join(margins, ";"), "●;●;│ ●;├─╯;●;●;●")
	equal(t, "the checkpoints", len(clitest.Lines[checkpoint](reader.Run("history", "order-1", "--json", "--limit", "2"))), 2)
	reader.Exit(1, "resume", "order-1").Says(`graph "orders", which this program does not have`)
}

func TestUpdateCopyAndDelete(t *testing.T) {
	sh := ordered(t)
	sh.Run("fork", "order-1", "--thread", "copy").Says("Copied")
	sh.Exit(1, "fork", "order-1", "--thread", "copy").Says("exists")
	sh.Run("update", "copy", `{"item":"mate","log":["swapped"]}`, "--as", "pick").Says("Next is confirm")
	sh.Exit(2, "update", "copy", `{}`, "--as", "pikc").Says(`did you mean "pick"?`)
	sh.Run("resume", "copy").Says("How many of mate?")
	sh.Run("state", "copy").Says(`["picked oolong","swapped"]`)
	equal(t, "the original's item", clitest.JSON[order](sh, "state", "order-1").Values.Item, "oolong")

	sh.Run("threads", "--status", "interrupted").Says("copy").Omits("order-1")
	sh.Exit(1, "delete", "copy", "ordre-1").Says(`did you mean "order-1"?`)
	sh.Run("delete", "copy")
	left := clitest.Lines[heddle.ThreadInfo](sh.Run("threads", "--json"))
	if len(left) != 1 || left[0].ID != "order-1" {
		t.Errorf("the threads are %v, want order-1", left)
	}
}

func TestPruneArchivesWhatItDrops(t *testing.T) {
	sh := ordered(t).With("WITHOUT_GRAPHS=1")
	whole := sh.Run("history", "order-1", "--json").Stdout
	sh.Run("prune", "--keep-days", "1").Says("Dropped 0 checkpoints")
	sh.Run("prune", "--keep-last", "1", "--dry-run").Says("Would drop 3 checkpoints from 1 thread")
	sh.Run("prune", "--keep-last", "1", "--archive", "old").Says("Dropped 3 checkpoints")
	equal(t, "the checkpoints", len(clitest.Lines[checkpoint](sh.Run("history", "order-1", "--json"))), 1)
	sh.Exit(1, "prune", "--keep-last", "1", "--archive", "old").Says("already exists")
	sh.Exit(1, "import", "old").Says("--replace")
	sh.Run("import", "old", "--replace").Says("Imported 1 thread")
	equal(t, "the history", sh.Run("history", "order-1", "--json").Stdout, whole)
}

func TestExportPipesIntoImport(t *testing.T) {
	sh := ordered(t)
	target := sh.With("HEDDLE_DB=sqlite://other.db")
	target.Run("migrate")
	target.Run("migrate", "--check")
	target.Stdin = sh.Run("export", "-").Stdout
	target.Run("import", "-").Says("Imported 1 thread")
	equal(t, "the history", target.Run("history", "order-1", "--json").Stdout, sh.Run("history", "order-1", "--json", "--db", "heddle.db").Stdout)
	sh.Exit(1, "export", "heddle.db").Says("already exists")
}

func newKey() string { return base64.StdEncoding.EncodeToString([]byte(rand.Text() + "padded")) }

func TestKeysRotate(t *testing.T) {
	sh, old, next := ordered(t), "HEDDLE_KEY="+newKey(), newKey()
	sh.Exit(2, "rekey").Says("HEDDLE_KEY")
	sh.With(old).Exit(1, "rekey").Says("--allow-plain")
	sh.With(old).Run("rekey", "--allow-plain").Says("Resealed 1 thread")
	sh.Exit(1, "state", "order-1").Says("HEDDLE_KEY").Omits("oolong")
	sh.Exit(1, "verify").Says("could not be checked")

	sh.With(strings.Replace(old, "=", "="+next+", ", 1)).Run("rekey")
	sh.With(old).Exit(1, "state", "order-1").Says("key")
	sh = sh.With("HEDDLE_KEY=" + next)
	sh.Run("state", "order-1").Says("oolong")
	sh.Run("export", "sealed")
	sh.With("HEDDLE_KEY=").Exit(1, "import", "sealed", "--db", "other.db").Says("key")
	sh.Run("export", "clear", "--decrypt")
	sh.With("HEDDLE_KEY=").Run("import", "clear", "--db", "other.db").Says("Imported 1 thread")
}

func TestVerifyNamesDamageAndTheWayOut(t *testing.T) {
	sh := ordered(t)
	sh.Run("update", "order-1", `{"count":271828}`)
	sh.Run("verify").Says("No damage")
	db, err := sql.Open("sqlite", sh.Path("heddle.db"))
	if err != nil {
		t.Fatal(err)
	}
	_, err = db.Exec(`UPDATE heddle_records SET data = substr(data, 1, length(data) - 3) WHERE instr(data, '271828') > 0`)
	if err := errors.Join(err, db.Close()); err != nil {
		t.Fatal(err)
	}
	sh.Exit(1, "state", "order-1").Says("damaged")
	printed := sh.Exit(1, "verify").Says("Thread order-1 is damaged", "1 of 1 thread", " fork ").Stdout
	sh.Run(strings.Fields(printed[strings.LastIndex(printed, "\n  "):])[1:]...)
	equal(t, "the count", clitest.JSON[order](sh, "state", "order-1").Values.Count, 3)
}

func TestTheCoreLinksNothingHeavy(t *testing.T) {
	t.Parallel()
	out, err := exec.Command("go", "list", "-deps", "..", "../backend/sqlite", ".").Output()
	if err != nil || !strings.Contains(string(out), "modernc.org/sqlite\n") {
		t.Fatalf("go list: %v\n%s", err, out)
	}
	heavy := regexp.MustCompile(`(?m)^.*(jackc/|go-sql-driver/|redis/|riverqueue/|openai|anthropic|modelcontextprotocol/|opentelemetry).*$`)
	if linked := heavy.FindAllString(string(out), -1); linked != nil {
		t.Errorf("the core links %q", linked)
	}
}

func TestAKeyFromAWindowsFileAndAMisspeltGraph(t *testing.T) {
	sh := ordered(t, "HEDDLE_KEY=\ufeff"+base64.StdEncoding.EncodeToString(make([]byte, 32))+"\r")
	sh.Run("threads", "--graph", "ordres").Says(`did you mean the graph "orders"?`)
	sh.Run("threads", "--graph", "survey").Says("No threads.")
}
