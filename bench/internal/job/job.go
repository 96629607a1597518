// Package job is how the driver talks to a contender: one Job a line on its
// standard input, and one Figures a line back. A contender that gets a wrong
// result says so on standard error and exits.
package job

import (
	"context"
	"crypto/rand"
	"fmt"
	"os"
	"slices"
	"strconv"
	"strings"
	"sync/atomic"

	"golang.org/x/sync/errgroup"
)

// Job is one turn of one contender.
type Job struct {
	Task  string `json:"task"`
	Store string `json:"store"`
	// Target is the store's path or URL.
	Target string `json:"target"`
	// Size is the task's steps, branches, threads or items.
	Size int `json:"size"`
	// Seconds is the least time to warm up for, and then to measure for.
	Seconds float64 `json:"seconds"`
	// From and Count select part of Size.
	From  int `json:"from"`
	Count int `json:"count"`
	// Script is the path of a JSON array of the chat's Turns.
	Script string `json:"script"`
}

// Figures are a job's measurements. Times are in seconds.
type Figures map[string]float64

// Turn is one exchange of a chat.
type Turn struct {
	Question Message `json:"question"`
	Answer   Message `json:"answer"`
}

// Message is half of a Turn.
type Message struct {
	ID   string `json:"id"`
	Text string `json:"text"`
}

// TokenBytes is the length of each token of a scripted reply.
const TokenBytes = 4

// Answers joins all the answers of a script, which makes the text of a long reply.
func Answers(script []Turn) string {
	var text strings.Builder
	for _, turn := range script {
		text.WriteString(turn.Answer.Text)
	}
	return text.String()
}

// Counters are what the benchmark's server says of itself, at /bench/counters.
type Counters struct {
	// Allocated is the bytes that its process has allocated so far.
	Allocated uint64 `json:"allocated"`
	// Stamps is how often the node of the graph "stamp" has begun.
	Stamps int64 `json:"stamps"`
}

// ThreadSteps is the length of each run when many threads run at once.
const ThreadSteps = 20

// Noise returns text that hardly compresses.
func Noise(size int) string {
	var text []byte
	for len(text) < size {
		text = append(text, rand.Text()...)
	}
	return string(text[:size])
}

// Median returns the middle of values, which must not be empty.
func Median(values []float64) float64 {
	sorted := slices.Sorted(slices.Values(values))
	return (sorted[(len(sorted)-1)/2] + sorted[len(sorted)/2]) / 2
}

// Each calls f with every number below n, from width goroutines, up to the first error.
func Each(ctx context.Context, n, width int, f func(ctx context.Context, i int) error) error {
	group, running := errgroup.WithContext(ctx)
	var taken atomic.Int64
	for range min(n, width) {
		group.Go(func() error {
			for i := int(taken.Add(1)) - 1; i < n && running.Err() == nil; i = int(taken.Add(1)) - 1 {
				if err := f(ctx, i); err != nil {
					return err
				}
			}
			return ctx.Err()
		})
	}
	return group.Wait()
}

// PeakMemory returns the most bytes that a process has had resident. It needs Linux.
func PeakMemory(pid int) (float64, error) {
	value, err := ProcField(fmt.Sprintf("/proc/%d/status", pid), "VmHWM")
	if err != nil {
		return 0, err
	}
	kib, err := strconv.ParseFloat(strings.TrimSuffix(value, " kB"), 64)
	return kib * 1024, err
}

// ProcField returns the value of the first line "name: value" in a file.
func ProcField(path, name string) (string, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return "", err
	}
	for line := range strings.Lines(string(data)) {
		if key, value, _ := strings.Cut(line, ":"); strings.TrimSpace(key) == name {
			return strings.TrimSpace(value), nil
		}
	}
	return "", fmt.Errorf("%s has no %s", path, name)
}
