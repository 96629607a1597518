package servecmd

import (
	"context"
	"errors"
	"os"
	"runtime/debug"
	"time"

	"github.com/spf13/cobra"

	"github.com/heddle/heddle/cli"
	"github.com/heddle/heddle/server/servecmd/internal/watch"
)

// watchGrace is the default of --grace with --watch, where a person waits for each restart.
const watchGrace = 4 * time.Second

// runWatched is serve --watch, which takes two processes. The one that the user started builds the
// program and starts it with the same arguments. That child comes here too, and serves.
func (c Config) runWatched(cmd *cobra.Command, env *cli.Env, o options) error {
	if !cmd.Flags().Changed("grace") {
		o.grace = watchGrace
	}
	if watch.IsChild() {
		ctx, stop := context.WithCancel(cmd.Context())
		defer stop()
		watch.OnStop(stop)
		return c.run(ctx, cmd, env, o)
	}
	built, ok := debug.ReadBuildInfo()
	if !ok {
		return errors.New("--watch needs a program that was built from a Go module")
	}
	return watch.Run(cmd.Context(), watch.Config{
		Name:      cmd.Root().Name(),
		Built:     built,
		Args:      os.Args[1:],
		KillAfter: o.grace + 5*time.Second,
		Stdout:    cmd.OutOrStdout(),
		Stderr:    cmd.ErrOrStderr(),
	})
}
