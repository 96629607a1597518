package cli

import (
	"context"
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/heddle/heddle"
)

func (e *Env) importCommand() *cobra.Command {
	var opts heddle.ImportOptions
	var foreign langGraphImport
	cmd := &cobra.Command{
		Use:   "import FILE [THREAD...]",
		Short: "Load threads from an archive, or from LangGraph",
		Long: "Load the named threads, or everything, from an archive of export or prune; - is stdin.\n\n" +
			"With --from langgraph, FILE is the URL of a LangGraph server, whose key is read from\n" +
			"LANGGRAPH_API_KEY, or the output of the Python program that --exporter prints.",
		Args: func(cmd *cobra.Command, args []string) error {
			if foreign.printExporter {
				return takes(0)(cmd, args)
			}
			return fileThenThreads(cmd, args)
		},
		RunE: func(cmd *cobra.Command, args []string) error {
			if err := foreign.check(cmd.Flags(), opts); err != nil {
				return err
			}
			if foreign.printExporter {
				return foreign.writeExporter(e)
			}
			opts.IDs = append(opts.IDs, args[1:]...)
			if foreign.from != "" {
				return foreign.run(cmd.Context(), e, args[0], opts)
			}
			return e.importArchive(cmd.Context(), args[0], opts)
		},
	}
	cmd.Flags().BoolVar(&opts.SkipExisting, "skip-existing", false, "leave alone what the database has already")
	cmd.Flags().BoolVar(&opts.Replace, "replace", false, "overwrite what the database has already")
	foreign.addTo(cmd.Flags())
	return cmd
}

func (e *Env) importArchive(ctx context.Context, path string, opts heddle.ImportOptions) error {
	if opts.SkipExisting && opts.Replace {
		return usagef("give either --skip-existing or --replace")
	}
	archive, err := e.openInput(path)
	if err != nil {
		return err
	}
	defer func() { _ = archive.Close() }() // it was only read
	db, err := e.database(ctx, Create)
	if err != nil {
		return err
	}
	result, err := db.Import(ctx, archive, opts)
	e.summary(result, "Imported %s.", moved(result))
	if result.Skipped > 0 {
		e.stderr.printf("Left alone: %d that the database has already.\n", result.Skipped)
	}
	if errors.Is(err, heddle.ErrExists) {
		return fmt.Errorf("%w\nSay what to do about those with --skip-existing or --replace", err)
	}
	return err
}
