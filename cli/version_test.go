package cli_test

import (
	"os"
	"runtime"
	"strings"
	"testing"

	"github.com/spf13/cobra"

	"github.com/heddle/heddle/cli"
	"github.com/heddle/heddle/internal/test/clitest"
)

// Each format has fixtures, in a folder named after it.
func TestVersionNamesTheNewestFormat(t *testing.T) {
	formats, err := os.ReadDir("../internal/test/compat/formats/testdata")
	if err != nil {
		t.Fatal(err)
	}
	sh := ordered(t)
	sh.Run("version").Says("go        " + runtime.Version())
	equal(t, "the format", clitest.Lines[struct{ Format int }](sh.Run("version", "--json"))[0].Format, len(formats))
}

func TestAProgramsOwnCommandReplacesABuiltInOne(t *testing.T) {
	for _, name := range []string{"version", "sweep", "completion"} {
		ran := false
		app := cli.App{Commands: []cli.Command{func(*cli.Env) *cobra.Command {
			return &cobra.Command{Use: name, RunE: func(*cobra.Command, []string) error { ran = true; return nil }}
		}}}
		app.Run(t.Context(), []string{name}, strings.NewReader(""), t.Output(), t.Output())
		equal(t, "whether the program's "+name+" ran", ran, true)
	}
}
