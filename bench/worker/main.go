// Command worker runs the workloads on Heddle, through its public API and with
// its default settings, and on the bare databases.
package main

import (
	"context"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"io"
	"log"
	"os"
	"runtime/pprof"
	"time"

	"github.com/heddle/heddle"
	"github.com/heddle/heddle/backend/memory"
	"github.com/heddle/heddle/backend/postgres"
	"github.com/heddle/heddle/backend/redis"
	"github.com/heddle/heddle/backend/sqlite"
	"github.com/heddle/heddle/bench/internal/job"
	"github.com/heddle/heddle/checkpoint"
	"github.com/heddle/heddle/store"
)

type task func(ctx context.Context, j job.Job) (job.Figures, error)

var tasks = map[string]task{
	"loop":          onStore(loop),
	"loop-floor":    loopFloor,
	"round-trips":   roundTrips,
	"fan-out":       onStore(fanOut),
	"chat":          longChat,
	"threads":       onStore(threads),
	"threads-floor": threadsFloor,
	"fill":          onStore(fill),
	"visit":         onStore(visit),
	"crowd":         onStore(crowd),
	"in-flight":     onStore(inFlight),
	"large-state":   onStore(largeState),
	"signal":        onStore(wakeBySignal),
	"park":          onStore(parkThreads),
	"tend":          onStore(tendParked),
	"search":        onStore(search),
}

func main() {
	profile := flag.String("cpuprofile", "", "write a CPU profile to this `file`")
	flag.Parse()
	if err := serveJobs(*profile); err != nil {
		log.Fatal(err)
	}
}

func serveJobs(profile string) (err error) {
	if profile != "" {
		file, err := os.Create(profile)
		if err != nil {
			return err
		}
		if err := pprof.StartCPUProfile(file); err != nil {
			return err
		}
		defer pprof.StopCPUProfile()
	}
	in := json.NewDecoder(os.Stdin)
	out := json.NewEncoder(os.Stdout)
	for {
		var j job.Job
		if err := in.Decode(&j); errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
		if tasks[j.Task] == nil {
			return fmt.Errorf("there is no task %q", j.Task)
		}
		figures, err := tasks[j.Task](context.Background(), j)
		if err != nil {
			return fmt.Errorf("%s on %s: %w", j.Task, j.Store, err)
		}
		if err := out.Encode(figures); err != nil {
			return err
		}
	}
}

// database is a back end, or nil for the store "none".
type database interface {
	checkpoint.Saver
	Store() store.Backend
}

func open(ctx context.Context, j job.Job) (database, error) {
	switch j.Store {
	case "none":
		return nil, nil
	case "memory":
		return memory.New(), nil
	case "sqlite":
		return sqlite.Open(ctx, j.Target, sqlite.Config{})
	case "postgres":
		return postgres.Open(ctx, j.Target, postgres.Config{})
	case "redis":
		return redis.Open(ctx, j.Target, redis.Config{})
	}
	return nil, fmt.Errorf("there is no store %q", j.Store)
}

// onStore opens the job's store for f, and closes it afterwards.
func onStore(f func(ctx context.Context, j job.Job, db database) (job.Figures, error)) task {
	return func(ctx context.Context, j job.Job) (figures job.Figures, err error) {
		db, err := open(ctx, j)
		if err != nil {
			return nil, err
		}
		if closer, ok := db.(io.Closer); ok {
			defer func() { err = errors.Join(err, closer.Close()) }()
		}
		return f(ctx, j, db)
	}
}

func compile[S any](b *heddle.Builder[S], db database) (*heddle.Graph[S], error) {
	return b.Compile(heddle.Config{Saver: db})
}

// measure warms up at a tenth of the size, and then gives the mean time of a
// run, so that garbage collection counts. Every peer does the same.
func measure(j job.Job, run func(size int) error) (job.Figures, error) {
	var mean float64
	for _, size := range []int{max(j.Size/10, 1), j.Size} {
		began := time.Now()
		for runs := 1.0; ; runs++ {
			if err := run(size); err != nil {
				return nil, err
			}
			if spent := time.Since(began).Seconds(); spent >= j.Seconds {
				mean = spent / runs
				break
			}
		}
	}
	return job.Figures{"seconds": mean}, nil
}

func expect[T comparable](what string, got, want T) error {
	if got != want {
		return fmt.Errorf("wrong result: %s is %v, not %v", what, got, want)
	}
	return nil
}
