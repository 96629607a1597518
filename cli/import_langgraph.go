package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/spf13/pflag"

	"github.com/heddle/heddle"
	"github.com/heddle/heddle/backend/memory"
	"github.com/heddle/heddle/client"
	"github.com/heddle/heddle/langgraph"
	"github.com/heddle/heddle/store"
)

// langGraphImport has the flags of import --from langgraph.
type langGraphImport struct {
	langgraph.ImportOptions
	from          string
	printExporter bool
}

func (im *langGraphImport) addTo(flags *pflag.FlagSet) {
	flags.StringVar(&im.from, "from", "", "the `program` whose threads these are, if not this one: langgraph")
	flags.BoolVar(&im.printExporter, "exporter", false, "with --from, only print the program that exports its database")
	flags.BoolVar(&im.DryRun, "dry-run", false, "with --from, store nothing, and name what does not fit")
	flags.StringToStringVar(&im.Graphs, "rename-graph", nil, "with --from, a graph's name there and here, as `old=new`")
	flags.StringToStringVar(&im.Nodes, "rename-node", nil, "with --from, a node's name there and here, as `old=new`")
	flags.StringToStringVar(&im.Fields, "rename-field", nil, "with --from, a field's name there and here, as `old=new`; old= leaves it out")
	flags.BoolVar(&im.Replan, "replan", false, "with --from, drop an unfinished step that does not fit, and plan it anew")
	flags.StringVar(&im.OwnerKey, "owner-key", "", "with --from, the `key` of a thread's metadata that names its owner")
}

func (im *langGraphImport) check(flags *pflag.FlagSet, common heddle.ImportOptions) error {
	if im.from == "" {
		for _, name := range []string{"exporter", "dry-run", "rename-graph", "rename-node", "rename-field", "replan", "owner-key"} {
			if flags.Changed(name) {
				return usagef("--%s goes with --from langgraph", name)
			}
		}
		return nil
	}
	if im.from != "langgraph" {
		return usagef("--from takes only langgraph; leave it out for an archive")
	}
	if common.SkipExisting {
		return usagef("an import from LangGraph leaves alone what is up to date; leave out --skip-existing")
	}
	return nil
}

func (im *langGraphImport) writeExporter(e *Env) error {
	_, err := io.WriteString(e.stdout.w, langgraph.Exporter())
	return err
}

func (im *langGraphImport) run(ctx context.Context, e *Env, place string, common heddle.ImportOptions) error {
	source := langgraph.Server(client.Config{URL: place, APIKey: os.Getenv("LANGGRAPH_API_KEY")})
	if !strings.HasPrefix(place, "http://") && !strings.HasPrefix(place, "https://") {
		if urlScheme.MatchString(place) {
			return usagef("a database is read by the exporter; print that with: %s", e.commandLine("import", []string{"--from", "langgraph", "--exporter"}))
		}
		file, err := e.openInput(place)
		if err != nil {
			return err
		}
		defer func() { _ = file.Close() }() // it was only read
		source = langgraph.Lines(file)
	}
	graphs, err := im.compile(ctx, e)
	if err != nil {
		return err
	}
	im.IDs = common.IDs
	im.Replace = common.Replace
	im.Report = e.showImportProblem
	result, err := langgraph.Import(ctx, graphs, source, im.ImportOptions)
	did := "Imported"
	if im.DryRun {
		did = "Would import"
	}
	e.summary(result, "%s %s with %s, and %s. Up to date already: %d.", did,
		count(result.Threads, "thread"), count(result.Checkpoints, "checkpoint"), count(result.Items, "Store item"), result.Unchanged)
	if errors.Is(err, heddle.ErrMismatch) {
		return fmt.Errorf("%d left out; see --rename-graph, --rename-node, --rename-field, --replan and --replace in the help", result.LeftOut)
	}
	return err
}

// compile opens the database. A dry run makes none.
func (im *langGraphImport) compile(ctx context.Context, e *Env) ([]heddle.AnyGraph, error) {
	access := Create
	if im.DryRun {
		access = Read
	}
	cfg, err := e.Open(ctx, access)
	if errors.Is(err, errNoDatabase) {
		empty := memory.New()
		cfg.Saver = empty
		cfg.Store, err = store.New(empty.Store(), store.Config{})
	}
	if err != nil {
		return nil, err
	}
	return e.compileAll(cfg)
}

func (e *Env) compileAll(cfg heddle.Config) (graphs []heddle.AnyGraph, _ error) {
	for _, def := range e.app.Graphs {
		g, err := heddle.Compile(def, cfg)
		if err != nil {
			return nil, err
		}
		graphs = append(graphs, g)
	}
	return graphs, nil
}

func (e *Env) showImportProblem(p langgraph.Problem) {
	switch {
	case e.json:
		e.stdout.object(p)
	case p.Replanned:
		e.stdout.printf("Replanned thread %s: %s\n", oneLine(p.Thread), oneLine(p.Text))
	case p.Thread != "":
		e.stdout.printf("Left out thread %s: %s\n", oneLine(p.Thread), oneLine(p.Text))
	default:
		e.stdout.printf("Left out: %s\n", oneLine(p.Text))
	}
}
