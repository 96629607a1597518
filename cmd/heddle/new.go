package main

import (
	"cmp"
	"embed"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"runtime/debug"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"golang.org/x/mod/modfile"
	"golang.org/x/mod/module"

	"github.com/heddle/heddle/cli"
	"github.com/heddle/heddle/internal/version"
)

const goVersion = "1.26.5"

// Each template is a package of this module, so it is compiled, linted and tested with the rest.
//
//go:embed internal/starter/*/*.go internal/starter/*/README.md
var starter embed.FS

// firstRuns has the arguments of a first run, for each template.
var firstRuns = map[string]string{
	"workflow": "run refund 1042",
	"agent":    `run support "Please refund order 1042"`,
}

const nextSteps = `Created the module %s. Try it with:
  cd %s
  go mod tidy
  go test ./...
  go run . %s
  go run . serve --watch
`

var folderName = regexp.MustCompile(`^[A-Za-z][A-Za-z0-9_-]{0,63}$`)

// scaffold is a module to be made, as --json prints it.
type scaffold struct {
	Dir      string `json:"dir"`
	Module   string `json:"module"`
	Template string `json:"template"`
	Heddle   string `json:"heddle"`
	Replace  string `json:"replace,omitempty"`
}

func newCommand(env *cli.Env) *cobra.Command {
	var s scaffold
	var checkout, caveat string
	cmd := &cobra.Command{
		Use:   "new NAME",
		Short: "Start a Go module with a workflow or an agent, its tests and its server",
		Long: "Start a Go module in a new or empty folder. It has a workflow or an agent, tests, and a\n" +
			"command of its own that runs the graph and serves it with Studio. Neither needs a key.\n\n" +
			"NAME is the folder, such as refunds, or a module path that ends in it, such as\n" +
			"github.com/acme/refunds. The module requires the Heddle that this program was built from.",
		ValidArgsFunction: cobra.NoFileCompletions,
		Args: func(cmd *cobra.Command, args []string) error {
			if len(args) != 1 {
				return fmt.Errorf("give one NAME; the usage is: %s", cmd.UseLine())
			}
			return nil
		},
		PreRunE: func(cmd *cobra.Command, args []string) (err error) { // its errors are wrong usage
			if firstRuns[s.Template] == "" {
				return fmt.Errorf("there is no template %q; choose workflow or agent", s.Template)
			}
			s.Dir, s.Module, err = parseName(args[0])
			if err != nil {
				return err
			}
			if cmd.Flags().Changed("replace") {
				s.Heddle = "v0.0.0"
				s.Replace, err = findCheckout(checkout)
				return err
			}
			info, _ := debug.ReadBuildInfo()
			s.Heddle, caveat, err = versionToRequire(cmp.Or(info, &debug.BuildInfo{}).Main)
			return err
		},
		RunE: func(cmd *cobra.Command, _ []string) error {
			if err := s.write(); err != nil {
				return err
			}
			if _, err := fmt.Fprint(cmd.ErrOrStderr(), caveat); err != nil {
				return err
			}
			if env.JSON() {
				return json.NewEncoder(cmd.OutOrStdout()).Encode(s)
			}
			_, err := fmt.Fprintf(cmd.OutOrStdout(), nextSteps, s.Module, s.Dir, firstRuns[s.Template])
			return err
		},
	}
	cmd.Flags().StringVar(&checkout, "replace", "", "build against the clone of Heddle in this `folder`")
	_ = cmd.MarkFlagDirname("replace") // the flag exists
	cmd.Flags().StringVar(&s.Template, "template", "workflow", "the `kind` of graph to start from: workflow or agent")
	templates := cobra.FixedCompletions(slices.Sorted(maps.Keys(firstRuns)), cobra.ShellCompDirectiveNoFileComp)
	_ = cmd.RegisterFlagCompletionFunc("template", templates) // the flag exists
	return cmd
}

// parseName returns the folder and the module path that NAME stands for.
func parseName(name string) (dir, modulePath string, err error) {
	modulePath = name
	if !strings.Contains(name, "/") {
		modulePath = "example.com/" + name // alone, a name such as log would clash with the standard library
	}
	unversioned, _, _ := module.SplitPathVersion(modulePath)
	dir = path.Base(unversioned)
	if invalid, ok := errors.AsType[*module.InvalidPathError](module.CheckPath(modulePath)); !folderName.MatchString(dir) {
		err = errors.New("a folder's name is a letter and then up to 63 letters, digits, - or _")
	} else if ok {
		err = invalid.Err
	} else if strings.HasPrefix(modulePath+"/", version.Module+"/") {
		err = errors.New("that path is Heddle's own")
	}
	if err != nil {
		return "", "", fmt.Errorf("%q cannot name a module: %w; give a name such as refunds or github.com/acme/refunds", name, err)
	}
	return dir, modulePath, nil
}

// findCheckout returns the absolute path of a folder that holds Heddle.
func findCheckout(dir string) (string, error) {
	text, err := os.ReadFile(filepath.Join(dir, "go.mod"))
	if err != nil {
		return "", fmt.Errorf("--replace must be the top folder of a clone of Heddle: %w", err)
	}
	if found := modfile.ModulePath(text); found != version.Module {
		return "", fmt.Errorf("--replace must be the top folder of a clone of Heddle, but %q holds the module %q", dir, found)
	}
	return filepath.Abs(dir)
}

// versionToRequire returns the version of this program, with a caveat if Go may be unable to fetch it.
func versionToRequire(built debug.Module) (required, caveat string, err error) {
	if module.Check(version.Module, built.Version) != nil || strings.HasSuffix(built.Version, "+dirty") {
		return "", "", fmt.Errorf("this program was built from a folder, as %s, and no module can require that.\n"+
			"Add --replace DIR to build against a clone of Heddle, or install a published version:\n  go install %s/cmd/heddle@latest",
			cmp.Or(built.Version, "(devel)"), version.Module)
	}
	if module.IsPseudoVersion(built.Version) && built.Sum == "" { // a sum shows that it was fetched
		caveat = fmt.Sprintf("Heddle %s is a commit, not a release. If go mod tidy cannot find it, use a clone:\n  go mod edit -replace %s=DIR\n", built.Version, version.Module)
	}
	return built.Version, caveat, nil
}

func (s scaffold) goMod() string {
	text := fmt.Sprintf("module %s\n\ngo %s\n\nrequire %s %s\n", s.Module, goVersion, version.Module, s.Heddle)
	if s.Replace != "" {
		text += fmt.Sprintf("\nreplace %s => %s\n", version.Module, modfile.AutoQuote(s.Replace))
	}
	return text
}

func (s scaffold) write() error {
	entries, err := os.ReadDir(s.Dir)
	if len(entries) > 0 {
		return fmt.Errorf("the folder %s is not empty; choose another name", s.Dir)
	}
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("%w; choose another name", err)
	}
	files, err := fs.Sub(starter, "internal/starter/"+s.Template)
	if err != nil {
		return err
	}
	if err := os.CopyFS(s.Dir, files); err != nil {
		return err
	}
	return errors.Join(
		os.WriteFile(filepath.Join(s.Dir, "go.mod"), []byte(s.goMod()), 0o666),
		os.WriteFile(filepath.Join(s.Dir, ".gitignore"), []byte("/"+s.Dir+"\n/"+s.Dir+".exe\n*.db\n*.db-*\n"), 0o666),
	)
}
