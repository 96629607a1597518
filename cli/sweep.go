package cli

import (
	"slices"

	"github.com/spf13/cobra"

	"github.com/heddle/heddle"
	"github.com/heddle/heddle/internal/suggest"
)

var strategies = []string{string(heddle.TTLDelete), string(heddle.TTLKeepLatest)}

func (e *Env) sweepCommand() *cobra.Command {
	var opts heddle.SweepOptions
	var strategy string
	cmd := &cobra.Command{
		Use:   "sweep",
		Short: "Remove the threads and Store items that have expired",
		Long: "Delete or prune the threads whose lifetime has passed, and free the Store's expired\n" +
			"items. It makes one pass, and exits. A program with the serve command spares the\n" +
			"threads that have a run in a server's queue.",
		Args: takes(0),
		RunE: func(cmd *cobra.Command, _ []string) error {
			ctx := cmd.Context()
			opts.TTL.Strategy = heddle.TTLStrategy(strategy)
			switch {
			case !slices.Contains(strategies, strategy):
				return usagef("there is no strategy %q; %s", strategy, suggest.Hint(strategy, strategies))
			case opts.TTL.After < 0:
				return usagef("--thread-ttl must not be negative")
			case opts.TTL.After == 0 && cmd.Flags().Changed("strategy"):
				return usagef("--strategy needs --thread-ttl; a thread with a lifetime of its own has its own strategy")
			}
			db, err := e.database(ctx, Write)
			if err != nil {
				return err
			}
			var result heddle.SweepResult
			if sweep := e.Maintenance.Sweep; sweep != nil {
				result, err = sweep(ctx, db.cfg, opts)
			} else {
				result, err = db.Sweep(ctx, opts)
			}
			e.summary(result, "Deleted %s, pruned %d and freed %s.", count(result.Deleted, "thread"), result.Pruned, count(result.Items, "Store item"))
			return err
		},
	}
	cmd.Flags().DurationVar(&opts.TTL.After, "thread-ttl", 0, "the lifetime of unused threads that have none of their own, such as 720h")
	cmd.Flags().StringVar(&strategy, "strategy", strategies[0], "the `name` of what then happens to those: delete or keep_latest")
	return cmd
}
