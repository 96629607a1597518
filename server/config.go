package server

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net/netip"
	"slices"
	"time"

	"github.com/heddle/heddle"
	"github.com/heddle/heddle/server/internal/runs"
)

// Config sets up a [Server]. Only Graphs and Runtime.Saver are needed.
type Config struct {
	// Graphs are served under their names, each with a default assistant.
	Graphs []heddle.Definition
	// Runtime is what they run on. Its Saver must be the DB of package sqlite or
	// postgres, or embed one, and the server adds its own tables there. Its Cipher
	// encrypts those too, its Store is served, and its Logger hears of requests and runs.
	Runtime heddle.Config
	// Studio serves the web interface at /studio/, and leads browsers there from /. Its data is behind the access rules.
	Studio bool

	// Authenticate and Identify tell who a request is from, and are tried in that order. Without
	// either, anyone who reaches the server sees and changes everything, so it answers only
	// on a loopback address, and only to a Host that is an address or localhost.
	Authenticate Authenticator
	Identify     Identifier
	// Authorize, if set, decides each action in place of the caller's role. It cannot show one
	// owner another's data. Its error's text is sent with a 403. It is called concurrently, and
	// also to learn what a caller might do, so it must have no effects.
	Authorize func(ctx context.Context, a *Access) error
	Guests    Guests
	// OpenAccess lets a server without authentication answer on any address, and
	// Hosts are the further host names that it answers to; "*" is any.
	OpenAccess bool
	Hosts      []string
	// Origins are the sites whose pages may call the server, such as
	// "https://app.example.com", or "*" for any. Its own and localhost always may.
	Origins []string

	// WebhookNetworks are the private networks that webhooks may go to. By
	// default they go only to public addresses.
	WebhookNetworks []netip.Prefix
	// WebhookSecret, in base64, signs webhooks as Standard Webhooks lays down.
	WebhookSecret string

	// Workers is how many runs of each graph this replica works on at once, up to
	// 10,000. The default is 100.
	Workers int
	// EnqueueOnly makes a replica that accepts runs and leaves all work to others. It ignores Workers.
	EnqueueOnly bool
	// MaxRunningRuns bounds one owner's runs at work, across all graphs and replicas.
	// Those that sleep or wait do not count. By default there is no limit.
	MaxRunningRuns int
	// MaxBodyBytes bounds a request's body. The default is 16 MiB.
	MaxBodyBytes int
	// MaxQueuedRuns bounds one owner's unfinished runs. The default is 10,000.
	MaxQueuedRuns int
	// MaxStreams bounds this replica's open streams, waits and WebSockets. Under
	// Authenticate one owner may have half of them. The default is 20,000.
	MaxStreams int

	// ThreadTTL is the lifetime of a thread without one of its own. By default it is for ever.
	ThreadTTL heddle.TTL
	// EventTTL is how long after its end a run can be replayed. The default is an hour.
	EventTTL time.Duration
	// SweepInterval is how often what has expired is removed. The default is a minute.
	SweepInterval time.Duration
}

func (c Config) withDefaults() Config {
	c.Runtime.Logger = cmp.Or(c.Runtime.Logger, slog.Default())
	c.Runtime.Lease = cmp.Or(c.Runtime.Lease, 10*time.Second)
	c.Runtime.Middleware = append([]heddle.Middleware{runs.HideSecrets}, c.Runtime.Middleware...)
	c.Workers = cmp.Or(c.Workers, 100)
	if c.EnqueueOnly {
		c.Workers = 0
	}
	c.MaxBodyBytes = cmp.Or(c.MaxBodyBytes, 16<<20)
	c.MaxQueuedRuns = cmp.Or(c.MaxQueuedRuns, 10_000)
	c.MaxStreams = cmp.Or(c.MaxStreams, 20_000)
	c.EventTTL = cmp.Or(c.EventTTL, time.Hour)
	c.SweepInterval = cmp.Or(c.SweepInterval, time.Minute)
	return c
}

func (c Config) validate() error {
	switch strategy := c.ThreadTTL.Strategy; {
	case len(c.Graphs) == 0:
		return errors.New("there are no graphs to serve")
	case c.Workers < 0 || c.Workers > 10_000:
		return errors.New("the number of workers must be from 1 to 10,000")
	case min(c.MaxBodyBytes, c.MaxQueuedRuns, c.MaxRunningRuns, c.MaxStreams) < 0 || min(c.EventTTL, c.SweepInterval, c.ThreadTTL.After) < 0:
		return errors.New("a limit, TTL or interval is negative; leave it zero for its default")
	case strategy != "" && strategy != heddle.TTLDelete && strategy != heddle.TTLKeepLatest:
		return errors.New(`the strategy of the threads' TTL must be "delete" or "keep_latest"`)
	}
	for _, name := range c.Guests.Graphs {
		if !slices.ContainsFunc(c.Graphs, func(g heddle.Definition) bool { return g != nil && g.Name() == name }) {
			return fmt.Errorf("the guests' graph %q is not served; name one that is", name)
		}
	}
	return nil
}
