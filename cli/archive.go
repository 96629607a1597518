package cli

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"

	"github.com/spf13/cobra"

	"github.com/heddle/heddle"
)

// createArchive makes a file that only its owner can read. It never replaces
// one, which might be the only copy of what was pruned before.
func createArchive(path string) (*os.File, error) {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if errors.Is(err, fs.ErrExist) {
		return nil, fmt.Errorf("%s already exists; name a new file for the archive", path)
	}
	return file, err
}

func fileThenThreads(cmd *cobra.Command, args []string) error {
	return takes(len(args), "FILE")(cmd, args)
}

func (e *Env) exportCommand() *cobra.Command {
	var threads selection
	var opts heddle.ExportOptions
	cmd := &cobra.Command{
		Use:   "export FILE [THREAD...]",
		Short: "Save threads, with their history, to an archive",
		Long: "Save threads, with their history, to a new archive; - is stdout. Without a choice\n" +
			"of threads it takes them all, and the Store's items too.",
		Args: fileThenThreads,
		RunE: func(cmd *cobra.Command, args []string) error {
			if args[0] == "-" && terminalWidth(e.stdout.w) > 0 {
				return usagef("an archive is not for a terminal; name a file, or use a pipe")
			}
			db, err := threads.open(cmd.Context(), e, Read, args[1:])
			if err != nil {
				return err
			}
			opts.Threads = threads.ThreadQuery
			opts.Items = threads.all()
			return db.export(cmd.Context(), args[0], opts)
		},
	}
	cmd.Flags().BoolVar(&opts.Decrypt, "decrypt", false, "write the archive in clear, although HEDDLE_KEY is set")
	threads.addTo(cmd)
	return cmd
}

func (db *database) export(ctx context.Context, path string, opts heddle.ExportOptions) error {
	if path == "-" {
		result, err := db.Export(ctx, db.env.stdout.w, opts)
		db.env.stderr.printf("Exported %s.\n", moved(result))
		return err
	}
	file, err := createArchive(path)
	if err != nil {
		return err
	}
	result, err := db.Export(ctx, file, opts)
	err = errors.Join(err, file.Sync(), file.Close())
	if err != nil && (result == heddle.ArchiveResult{} || ctx.Err() != nil) {
		return errors.Join(err, os.Remove(path))
	}
	db.env.summary(result, "Exported %s to %s.", moved(result), path)
	return err
}

func moved(result heddle.ArchiveResult) string {
	return count(result.Threads, "thread") + " and " + count(result.Items, "Store item")
}
