package cli

import (
	"context"

	"github.com/spf13/cobra"

	"github.com/heddle/heddle"
)

func (e *Env) eraseCommand() *cobra.Command {
	var opts heddle.EraseOptions
	cmd := &cobra.Command{
		Use:   "erase",
		Short: "Remove all that belongs to an owner or a subject",
		Long: "Remove the threads, runs, events, crons, assistants, Store items, blobs, mail and cached\n" +
			"results of an owner or a subject, for good. Take away their keys first.",
		Args: takes(0),
		RunE: func(cmd *cobra.Command, _ []string) error {
			if opts.Owner == "" && opts.Subject == "" {
				return usagef("say whose data to erase, with --owner, --subject or both")
			}
			db, err := e.database(cmd.Context(), Write)
			if err != nil {
				return err
			}
			result, err := db.erase(cmd.Context(), opts)
			did := "Erased"
			if opts.DryRun {
				did = "Would erase"
			}
			e.summary(result, "%s %s, %s, %s, %s and %s.", did, count(result.Threads, "thread"), count(result.Items, "Store item"),
				count(result.Cached, "cached result"), count(result.Crons, "cron"), count(result.Assistants, "assistant"))
			return err
		},
	}
	cmd.Flags().StringVar(&opts.Owner, "owner", "", "the owner's `name`")
	cmd.Flags().StringVar(&opts.Subject, "subject", "", "the subject's `name`; without --owner, in every owner")
	cmd.Flags().BoolVar(&opts.DryRun, "dry-run", false, "only count what would be erased")
	return cmd
}

func (db *database) erase(ctx context.Context, opts heddle.EraseOptions) (heddle.EraseResult, error) {
	if withServer := db.env.Maintenance.Erase; withServer != nil {
		return withServer(ctx, db.cfg, opts)
	}
	return db.Erase(ctx, opts)
}
