package servecmd

import (
	"context"

	"github.com/heddle/heddle"
	"github.com/heddle/heddle/server"
	"github.com/heddle/heddle/server/servecmd/internal/otelenv"
)

// withTelemetry adds the command's spans and metrics to the program's observer,
// unless that traces runs itself. Each would then be measured twice.
func withTelemetry(own heddle.Observer, sdk *otelenv.SDK) heddle.Observer {
	if heddle.IsTracer(own) {
		return own
	}
	return heddle.JoinObservers(sdk.Observer, own)
}

// mountMetrics serves /metrics behind the access rules, with the server's queues.
func mountMetrics(srv *server.Server, sdk *otelenv.SDK) error {
	srv.Handle("GET /metrics", sdk.Metrics)
	return sdk.WatchQueue(func(ctx context.Context) ([]otelenv.Queue, error) {
		depths, err := srv.QueueDepths(ctx)
		queues := make([]otelenv.Queue, len(depths))
		for i, depth := range depths {
			queues[i] = otelenv.Queue(depth)
		}
		return queues, err
	})
}
