// Command temporal runs Temporal's server on Postgres, and a worker for a
// workflow of three activities, until it is killed. On the address in its
// argument, POST /run runs one workflow and answers with the result.
//
// BENCH_TARGET and BENCH_VISIBILITY are the URLs of two empty databases.
package main

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"log"
	"log/slog"
	"net/http"
	"os"
	"time"

	"go.temporal.io/sdk/client"
	sdklog "go.temporal.io/sdk/log"
	"go.temporal.io/sdk/worker"
	"go.temporal.io/sdk/workflow"
)

const (
	namespace = "bench"
	taskQueue = "bench"
	// The default of two pollers is meant for few callers.
	pollers = 16
)

// steps is the work of the other servers' graph: three steps that each add their name to a list.
func steps(ctx workflow.Context, list []string) ([]string, error) {
	ctx = workflow.WithStartToCloseTimeout(ctx, time.Minute)
	for _, name := range []string{"one", "two", "three"} {
		var added string
		if err := workflow.ExecuteActivity(ctx, note, name).Get(ctx, &added); err != nil {
			return nil, err
		}
		list = append(list, added)
	}
	return list, nil
}

func note(_ context.Context, name string) (string, error) { return name, nil }

func main() {
	if len(os.Args) != 2 {
		log.Fatal("usage: temporal HOST:PORT")
	}
	log.Fatal(serve(context.Background(), os.Args[1]))
}

func serve(ctx context.Context, address string) error {
	frontend, err := startServer(os.Getenv("BENCH_TARGET"), os.Getenv("BENCH_VISIBILITY"))
	if err != nil {
		return err
	}
	logger := slog.New(slog.NewTextHandler(os.Stderr, &slog.HandlerOptions{Level: slog.LevelError}))
	temporal, err := client.DialContext(ctx, client.Options{
		HostPort:  frontend,
		Namespace: namespace,
		Logger:    sdklog.NewStructuredLogger(logger),
	})
	if err != nil {
		return err
	}
	defer temporal.Close()
	if err := registerNamespace(ctx, temporal); err != nil {
		return err
	}
	w := worker.New(temporal, taskQueue, worker.Options{
		MaxConcurrentWorkflowTaskPollers: pollers,
		MaxConcurrentActivityTaskPollers: pollers,
	})
	w.RegisterWorkflow(steps)
	w.RegisterActivity(note)
	if err := w.Start(); err != nil {
		return err
	}
	defer w.Stop()
	mux := http.NewServeMux()
	mux.HandleFunc("POST /run", func(w http.ResponseWriter, r *http.Request) {
		list, err := runWorkflow(r.Context(), temporal)
		if err != nil {
			http.Error(w, err.Error(), http.StatusInternalServerError)
			return
		}
		if err := json.NewEncoder(w).Encode(map[string][]string{"log": list}); err != nil {
			log.Print(err)
		}
	})
	return http.ListenAndServe(address, mux)
}

// runWorkflow starts the workflow eagerly, which is Temporal's fastest way. It
// needs the caller and the worker to share a client.
func runWorkflow(ctx context.Context, temporal client.Client) ([]string, error) {
	options := client.StartWorkflowOptions{ID: rand.Text(), TaskQueue: taskQueue, EnableEagerStart: true}
	run, err := temporal.ExecuteWorkflow(ctx, options, steps, []string{"in"})
	if err != nil {
		return nil, err
	}
	var list []string
	err = run.Get(ctx, &list)
	return list, err
}
