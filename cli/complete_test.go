package cli_test

import (
	"strings"
	"testing"

	"github.com/heddle/heddle/internal/test/clitest"
)

// offered returns what a shell gets at the end of a line, with "files" if it may add those.
func offered(sh clitest.Shell, line string) string {
	var words []string
	for choice := range strings.Lines(sh.Run(strings.Split("__completeNoDesc "+line, " ")...).Stdout) {
		if choice == ":0\n" {
			words = append(words, "files")
		} else if choice[0] != ':' {
			words = append(words, strings.TrimSpace(choice))
		}
	}
	return strings.Join(words, " ")
}

func TestCompletion(t *testing.T) {
	sh := shell(t)
	equal(t, "the choice without a database", offered(sh, "state "), "")
	equal(t, "the database that completing made", sh.Read("heddle.db"), "")

	for _, id := range []string{"order-1", "user:café", "$(date)", "two words", "semi;colon"} {
		sh.Run("run", "orders", "tea", "--thread", id)
	}
	question := clitest.JSON[order](sh, "state", "order-1").Interrupts[0].ID
	sh.Run("run", "orders", "tea", "--thread", "other", "--db", "other.db")
	for line, want := range map[string]string{
		"run ":                        "orders survey talker",
		"run orders ":                 "",
		"chat t":                      "talker",
		"state ":                      "user:café order-1",
		"state --db other.db ":        "other",
		"resume or":                   "order-1",
		"delete order-1 ":             "user:café",
		"export ":                     "files",
		"export archive o":            "order-1",
		"import archive ":             "",
		"threads --status i":          "idle interrupted",
		"threads --limit ":            "",
		"prune --graph s":             "survey",
		"sweep --strategy ":           "delete keep_latest",
		"run --model ":                "echo:",
		"run --db ":                   "files",
		"run orders --break-before ":  "confirm pick",
		"update order-1 --as c":       "confirm",
		"update missing --as ":        "",
		"resume order-1 --interrupt ": question,
		"completion ":                 "bash fish powershell zsh",
	} {
		equal(t, "the choice after "+line, offered(sh, line), want)
	}
	equal(t, "the newest checkpoint", strings.Fields(offered(sh, "fork order-1 --at "))[0], before(sh, "order-1", "confirm"))
}

func TestCompletionScripts(t *testing.T) {
	sh := shell(t)
	for _, name := range []string{"bash", "zsh", "fish", "powershell"} {
		sh.Run("completion", name).Says(name+" completion", "__complete")
	}
	equal(t, "the script for no shell", sh.Exit(2, "completion").Says("name a shell").Stdout, "")
	equal(t, "the script for a typo", sh.Exit(2, "completion", "bsah").Says(`"bash"`).Stdout, "")
}
