// Command go runs the workloads on Eino and DBOS. It takes jobs as the
// benchmark's package job describes.
package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"log"
	"os"
	"time"
)

type job struct {
	Task, Store, Target string
	Size                int
	Seconds             float64
}

func (j job) sizes() []int { return []int{max(j.Size/10, 1), j.Size} }

// Eino has no checkpoint for each step, and DBOS no run without a database.
var tasks = map[string]func(context.Context, job) (seconds float64, err error){
	"loop on none":        einoLoop,
	"fan-out on none":     einoFanOut,
	"loop on postgres":    dbosLoop,
	"threads on postgres": dbosThreads,
	"signal on postgres":  dbosSignal,
}

func main() {
	in := json.NewDecoder(os.Stdin)
	out := json.NewEncoder(os.Stdout)
	for {
		var j job
		if err := in.Decode(&j); errors.Is(err, io.EOF) {
			return
		} else if err != nil {
			log.Fatal(err)
		}
		name := j.Task + " on " + j.Store
		if tasks[name] == nil {
			log.Fatalf("there is no task %q", name)
		}
		seconds, err := tasks[name](context.Background(), j)
		if err == nil {
			err = out.Encode(map[string]float64{"seconds": seconds})
		}
		if err != nil {
			log.Fatalf("%s: %v", name, err)
		}
	}
}

// measure warms up at a tenth of the size, and then gives the mean time of a run.
func measure(j job, run func(size int) error) (mean float64, err error) {
	for _, size := range j.sizes() {
		began := time.Now()
		runs := 0.0
		for runs == 0 || time.Since(began).Seconds() < j.Seconds {
			if err := run(size); err != nil {
				return 0, err
			}
			runs++
		}
		mean = time.Since(began).Seconds() / runs
	}
	return mean, nil
}

func check(got, want int, err error) error {
	if err == nil && got != want {
		return fmt.Errorf("wrong result: %d, not %d", got, want)
	}
	return err
}
