// Package studiocmd is the studio command, which shows any Heddle database in a
// browser, read-only and without the graphs' code. Add it to a program with
//
//	cli.App{Commands: []cli.Command{studiocmd.New()}}.Main()
package studiocmd

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/heddle/heddle"
	"github.com/heddle/heddle/cli"
	"github.com/heddle/heddle/studio"
)

// New returns the command, for [cli.App].Commands.
func New() cli.Command { return command }

func command(env *cli.Env) *cobra.Command {
	var port uint16
	cmd := &cobra.Command{
		Use:   "studio",
		Short: "Look through a database in your browser, read-only",
		Long: "Look through a database in your browser: graphs, threads, timelines, traces and the Store.\n" +
			"It changes nothing, needs no graph's code, and listens on this machine only.",
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			handler, err := open(cmd.Context(), env)
			if err != nil {
				return err
			}
			listener, err := net.Listen("tcp", net.JoinHostPort("127.0.0.1", strconv.Itoa(int(port))))
			if err != nil {
				return fmt.Errorf("%w; choose another port with --port, or any free one with --port 0", err)
			}
			format := "Studio is at http://%s/ (read-only). Ctrl-C stops it.\n"
			if env.JSON() {
				format = `{"url":"http://%s/"}` + "\n"
			}
			if _, err := fmt.Fprintf(cmd.OutOrStdout(), format, listener.Addr()); err != nil {
				return errors.Join(err, listener.Close())
			}
			return serve(cmd.Context(), listener, localOnly(handler))
		},
	}
	cmd.Flags().Uint16Var(&port, "port", 2025, "the `port` on 127.0.0.1, or 0 for any free one")
	return cmd
}

func open(ctx context.Context, env *cli.Env) (http.Handler, error) {
	cfg, err := env.Open(ctx, cli.Read)
	if err != nil {
		return nil, err
	}
	storage, err := heddle.NewStorage(cfg)
	if err != nil {
		return nil, err
	}
	// The program's own graphs are left out: a database's may only share their names.
	return studio.New(studio.Config{Storage: storage, Scope: func(*http.Request) studio.Scope { return studio.Scope{Store: cfg.Store} }})
}

func serve(ctx context.Context, listener net.Listener, handler http.Handler) error {
	server := &http.Server{
		Handler:           handler,
		ReadHeaderTimeout: 10 * time.Second,
		BaseContext:       func(net.Listener) context.Context { return ctx },
	}
	ended := make(chan error, 1)
	go func() { ended <- server.Serve(listener) }()
	select {
	case err := <-ended:
		return err
	case <-ctx.Done():
		err := server.Close()
		if served := <-ended; !errors.Is(served, http.ErrServerClosed) {
			return errors.Join(err, served)
		}
		return err
	}
}

// localOnly refuses other names for this machine, since a web page can point its
// own name here and then read what it gets.
func localOnly(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		host := (&url.URL{Host: r.Host}).Hostname()
		if addr, err := netip.ParseAddr(host); !strings.EqualFold(host, "localhost") && (err != nil || !addr.IsLoopback()) {
			http.Error(w, "Studio answers only as localhost or 127.0.0.1.", http.StatusForbidden)
			return
		}
		next.ServeHTTP(w, r)
	})
}
