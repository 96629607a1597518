// Package servecmd is the serve command, for a [cli.App]:
//
//	cli.App{Graphs: graphs, Commands: []cli.Command{servecmd.New(servecmd.Config{})}}.Main()
package servecmd

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"os"
	"time"

	"github.com/spf13/cobra"

	"github.com/heddle/heddle"
	"github.com/heddle/heddle/cli"
	"github.com/heddle/heddle/server"
	"github.com/heddle/heddle/server/servecmd/internal/otelenv"
)

// Config sets up the command. Its zero value works.
type Config struct {
	// Server is what the flags and the environment add to. Its Graphs and Runtime
	// are the program's, Studio is always on, and its Authenticate is tried before API
	// keys and OIDC.
	Server server.Config
	// Mount, if set, adds handlers with [server.Server.Handle] before the first request.
	Mount func(srv *server.Server, runtime heddle.Config) error
}

// options are the flags that are not fields of the server's Config.
type options struct {
	addr, keyFile string
	oidc          server.OIDCConfig
	networks      []string
	dev, watch    bool
	grace         time.Duration
}

// New returns the command, for [cli.App].Commands. It also makes migrate, prune,
// rekey, sweep and erase cover the server's tables.
func New(cfg Config) cli.Command { return cfg.command }

func (c Config) command(env *cli.Env) *cobra.Command {
	var o options
	cfg := &c.Server
	env.Maintenance = cli.Maintenance{
		Migrate: server.Migrate,
		Prune:   server.Prune,
		Rekey:   server.Rekey,
		Sweep:   server.Sweep,
		Erase:   server.Erase,
	}
	cmd := &cobra.Command{
		Use:   "serve",
		Short: "Serve the graphs to the LangGraph SDKs",
		Long: `Serve the graphs over the LangGraph Server protocol, on SQLite or, with any number of replicas, on Postgres.

HEDDLE_API_KEYS turns on authentication, as owner:key pairs with commas between them.
Those are members. --keys and --oidc-role-claim also give guests, reviewers and admins.
HEDDLE_WEBHOOK_SECRET, in base64, signs webhooks.
The OTEL_* variables export spans and metrics; Prometheus can read /metrics.`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			if o.watch {
				return c.runWatched(cmd, env, o)
			}
			return c.run(cmd.Context(), cmd, env, o)
		},
	}
	f := cmd.Flags()
	f.StringVar(&o.addr, "addr", cmp.Or(os.Getenv("HEDDLE_ADDR"), "127.0.0.1:2024"), "the `host:port` to listen on, or $HEDDLE_ADDR")
	f.BoolVar(&o.dev, "dev", false, "check nodes strictly, and log each request, as text")
	f.BoolVar(&o.watch, "watch", false, "rebuild this program and restart the server whenever its source is saved")
	f.StringVar(&o.oidc.Issuer, "oidc-issuer", "", "accept the JWTs of this OpenID Connect issuer's `URL`")
	f.StringVar(&o.oidc.Audience, "oidc-audience", "", "the `audience` that those must name")
	f.StringVar(&o.oidc.SubjectClaim, "oidc-subject-claim", "", "the `claim` that names the caller (default sub)")
	f.StringVar(&o.oidc.OwnerClaim, "oidc-owner-claim", "", "the `claim` that names their owner (default the subject)")
	f.StringVar(&o.oidc.RoleClaim, "oidc-role-claim", "", "the `claim` that has their role; a token without one is then a guest's")
	f.StringVar(&o.keyFile, "keys", "", "accept the keys in this JSON `file`, each with a subject, an owner and a role; it may be changed at any time")
	f.StringSliceVar(&cfg.Guests.Graphs, "guest-graph", cfg.Guests.Graphs, "a `graph` that guests may run (default all)")
	f.StringSliceVar(&cfg.Guests.Settings, "guest-setting", cfg.Guests.Settings, "a `key` of a run's context that guests may choose")
	f.BoolVar(&cfg.OpenAccess, "open-access", cfg.OpenAccess, "serve beyond loopback without authentication")
	f.StringSliceVar(&cfg.Hosts, "allow-host", cfg.Hosts, "a host `name` to answer to without authentication")
	f.StringSliceVar(&cfg.Origins, "allow-origin", cfg.Origins, "an `origin` whose pages may call the server, besides localhost")
	f.StringSliceVar(&o.networks, "allow-webhook-net", nil, "a private `network` that webhooks may go to, such as 10.0.0.0/8")
	f.IntVar(&cfg.Workers, "workers", cfg.Workers, "runs of each graph to work on at once (default 100)")
	f.IntVar(&cfg.MaxBodyBytes, "max-body-bytes", cfg.MaxBodyBytes, "the limit on a request's body (default 16 MiB)")
	f.IntVar(&cfg.MaxQueuedRuns, "max-queued-runs", cfg.MaxQueuedRuns, "the limit on one owner's unfinished runs (default 10000)")
	f.IntVar(&cfg.MaxRunningRuns, "max-running-runs", cfg.MaxRunningRuns, "the limit on one owner's runs at work, across replicas (default none)")
	f.BoolVar(&cfg.EnqueueOnly, "enqueue-only", cfg.EnqueueOnly, "accept runs, and leave all work to other replicas")
	f.IntVar(&cfg.MaxStreams, "max-streams", cfg.MaxStreams, "the limit on open streams (default 20000)")
	f.DurationVar(&cfg.ThreadTTL.After, "thread-ttl", cfg.ThreadTTL.After, "delete threads that go unused for this long")
	f.DurationVar(&cfg.EventTTL, "event-ttl", cfg.EventTTL, "how long after its end a run can be replayed (default 1h)")
	f.DurationVar(&o.grace, "grace", 25*time.Second, "how long a shutdown may take; nodes get all but the last 2s to finish their step")
	return cmd
}

func (c Config) run(ctx context.Context, cmd *cobra.Command, env *cli.Env, o options) error {
	handler := slog.Handler(slog.NewJSONHandler(cmd.ErrOrStderr(), nil))
	if o.dev {
		handler = slog.NewTextHandler(cmd.ErrOrStderr(), &slog.HandlerOptions{Level: slog.LevelDebug})
	}
	logger := slog.New(handler)
	cfg, err := o.addTo(ctx, c.Server, logger)
	if err != nil {
		return err
	}
	address, err := net.ResolveTCPAddr("tcp", o.addr)
	if err != nil {
		return fmt.Errorf("--addr must be a host and a port: %w", err)
	}
	if cfg.Authenticate == nil && cfg.Identify == nil && !cfg.OpenAccess && !address.IP.IsLoopback() {
		return fmt.Errorf("anyone who reaches %s could run and read everything; set HEDDLE_API_KEYS, --keys or --oidc-issuer, or pass --open-access", o.addr)
	}
	listener, err := net.ListenTCP("tcp", address)
	if err != nil {
		return fmt.Errorf("%w; choose another --addr", err)
	}
	defer func() { _ = listener.Close() }() // the HTTP server may have closed it
	cfg.Runtime, err = env.Open(ctx, cli.Create)
	if err != nil {
		return err
	}
	cfg.Runtime.Strict = cfg.Runtime.Strict || o.dev
	cfg.Graphs = env.Graphs()
	cfg.Studio = true
	cfg.Runtime.Logger = cmp.Or(cfg.Runtime.Logger, logger)
	sdk, err := otelenv.Start(ctx, cfg.Runtime.Logger)
	if err != nil {
		return err
	}
	defer sdk.Close()
	cfg.Runtime.Observer = withTelemetry(cfg.Runtime.Observer, sdk)
	srv, err := server.New(ctx, cfg)
	if err != nil {
		return err
	}
	if err := mountMetrics(srv, sdk); err != nil {
		return errors.Join(err, srv.Shutdown(ctx))
	}
	if c.Mount != nil {
		if err := c.Mount(srv, cfg.Runtime); err != nil {
			return errors.Join(err, srv.Shutdown(ctx))
		}
	}
	if _, err := fmt.Fprintf(cmd.OutOrStdout(), "Serving on http://%s\nStudio is at http://%[1]s/studio/\n", listener.Addr()); err != nil {
		cfg.Runtime.Logger.Warn("heddle: the address could not be printed", "addr", listener.Addr().String(), "err", err)
	}
	return serve(ctx, listener, srv, cfg.Runtime.Logger, o.grace)
}

func serve(ctx context.Context, listener net.Listener, srv *server.Server, logger *slog.Logger, grace time.Duration) (err error) {
	web := &http.Server{
		Handler:           srv,
		ReadHeaderTimeout: 10 * time.Second,
		IdleTimeout:       2 * time.Minute,
		MaxHeaderBytes:    64 << 10,
		ErrorLog:          slog.NewLogLogger(logger.Handler(), slog.LevelWarn),
	}
	failed := make(chan error, 1)
	go func() { failed <- web.Serve(listener) }()
	select {
	case err = <-failed:
	case <-ctx.Done():
	}
	logger.Info("heddle: shutting down, and handing runs over at their next step", "grace", grace.String())
	ctx = context.WithoutCancel(ctx)
	ctx, cancel := context.WithTimeout(ctx, grace)
	defer cancel()
	// The end of the grace is for handing over the runs whose nodes had to be cancelled.
	steps, cancel := context.WithTimeout(ctx, grace-min(grace/2, 2*time.Second))
	defer cancel()
	if late := srv.Shutdown(steps); late != nil {
		logger.Warn("heddle: some nodes were cut off, and will run again", "err", late)
	}
	requests, cancel := context.WithTimeout(ctx, 3*time.Second)
	defer cancel()
	if web.Shutdown(requests) != nil {
		err = errors.Join(err, web.Close())
	}
	return err
}
