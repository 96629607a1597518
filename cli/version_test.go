package cli_test

import (
	"database/sql"
	"errors"
	"runtime"
	"strings"
	"testing"

	"github.com/spf13/cobra"

	"github.com/heddle/heddle/cli"
	"github.com/heddle/heddle/internal/test/clitest"
)

func TestVersionNamesTheFormatThatIsWritten(t *testing.T) {
	sh := ordered(t)
	db, err := sql.Open("sqlite", sh.Path("heddle.db"))
	if err != nil {
		t.Fatal(err)
	}
	var record []byte
	if err := errors.Join(db.QueryRow(`SELECT data FROM heddle_records LIMIT 1`).Scan(&record), db.Close()); err != nil {
		t.Fatal(err)
	}
	sh.Run("version").Says("go        " + runtime.Version())
	equal(t, "the format", clitest.Lines[struct{ Format byte }](sh.Run("version", "--json"))[0].Format, record[0])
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
