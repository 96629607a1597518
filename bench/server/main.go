// Command server serves the benchmark's graphs, with Heddle's default settings,
// until it is killed. Its argument is the address; BENCH_STORE and BENCH_TARGET
// name the database.
package main

import (
	"context"
	"encoding/json"
	"flag"
	"log"
	"log/slog"
	"net/http"
	"os"
	"runtime"
	"runtime/pprof"
	"sync/atomic"
	"time"

	"github.com/heddle/heddle"
	"github.com/heddle/heddle/backend/postgres"
	"github.com/heddle/heddle/backend/sqlite"
	"github.com/heddle/heddle/bench/internal/job"
	"github.com/heddle/heddle/server"
)

type options struct {
	workers         int
	script, profile string
}

func main() {
	var o options
	flag.IntVar(&o.workers, "workers", 0, "work on this many runs of each graph at once, in place of the default")
	flag.StringVar(&o.script, "script", "", "the `file` with the chat that the models play")
	flag.StringVar(&o.profile, "cpuprofile", "", "write a CPU profile to this `file`, until POST /bench/end-profile")
	flag.Parse()
	if flag.NArg() != 1 {
		log.Fatal("usage: server [options] HOST:PORT")
	}
	log.Fatal(serve(context.Background(), flag.Arg(0), o))
}

func serve(ctx context.Context, address string, o options) error {
	script, err := readScript(o.script)
	if err != nil {
		return err
	}
	// The peers log no requests either.
	cfg := heddle.Config{Logger: slog.New(slog.NewTextHandler(os.Stderr, &slog.HandlerOptions{Level: slog.LevelWarn}))}
	if target := os.Getenv("BENCH_TARGET"); os.Getenv("BENCH_STORE") == "postgres" {
		cfg.Saver, err = postgres.Open(ctx, target, postgres.Config{})
	} else {
		cfg.Saver, err = sqlite.Open(ctx, target, sqlite.Config{})
	}
	if err != nil {
		return err
	}
	var stamps atomic.Int64
	graphs := []heddle.Definition{
		chain("steps", 0), chain("waits", 2*time.Second), chain("endless", time.Hour),
		loop(), stamp(&stamps), scriptedChat(script), scriptedReply(script), clockReply(),
	}
	handler, err := server.New(ctx, server.Config{Graphs: graphs, Runtime: cfg, Workers: o.workers})
	if err != nil {
		return err
	}
	mux := http.NewServeMux()
	mux.Handle("/", handler)
	mux.HandleFunc("GET /bench/counters", func(w http.ResponseWriter, _ *http.Request) {
		var memory runtime.MemStats
		runtime.ReadMemStats(&memory)
		if err := json.NewEncoder(w).Encode(job.Counters{Allocated: memory.TotalAlloc, Stamps: stamps.Load()}); err != nil {
			log.Print(err)
		}
	})
	if o.profile != "" {
		if err := startProfile(o.profile, mux); err != nil {
			return err
		}
	}
	return http.ListenAndServe(address, mux)
}

func startProfile(path string, mux *http.ServeMux) error {
	file, err := os.Create(path)
	if err != nil {
		return err
	}
	mux.HandleFunc("POST /bench/end-profile", func(w http.ResponseWriter, _ *http.Request) {
		pprof.StopCPUProfile()
		if err := file.Close(); err != nil {
			http.Error(w, err.Error(), http.StatusInternalServerError)
		}
	})
	return pprof.StartCPUProfile(file)
}
