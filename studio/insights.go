package studio

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"time"

	"github.com/heddle/heddle"
)

// timing sums up the runs of a node, tool or model.
type timing struct {
	Name    string        `json:"name"`
	Count   int           `json:"count"`
	Failed  int           `json:"failed"`
	Retries int           `json:"retries"`
	Median  time.Duration `json:"median_ns"`
	P95     time.Duration `json:"p95_ns"`
	// Error is the latest of a tool or model.
	Error string  `json:"error,omitempty"`
	Cost  float64 `json:"cost,omitempty"`
}

// branch says how many of a node's Runs took each way. One run may take several.
type branch struct {
	From  string         `json:"from"`
	Runs  int            `json:"runs"`
	Taken map[string]int `json:"taken"`
}

type tokenBucket struct {
	Start  time.Time `json:"start"`
	Input  int       `json:"input"`
	Output int       `json:"output"`
}

func (r *request) insights(ctx context.Context) (any, error) {
	u, sample, err := r.measure(ctx)
	if err != nil {
		return nil, err
	}
	nodes := []timing{}
	branches := u.branches("")
	calls := map[string][]heddle.Call{}
	u.walk("", func(path string, n *nodeUsage) {
		if len(n.durations) > 0 {
			t := timingOf(path, n.durations)
			t.Failed = n.failed
			t.Retries = n.retries
			nodes = append(nodes, t)
		}
		if n.subgraph != nil {
			branches = append(branches, n.subgraph.branches(path+"/")...)
		}
		for _, call := range n.calls {
			calls[call.Kind] = append(calls[call.Kind], call)
		}
	})
	slices.SortStableFunc(nodes, func(a, b timing) int { return cmp.Compare(b.P95, a.P95) })
	buckets, width := tokensOverTime(calls["model"])
	return map[string]any{
		"sample":    sample,
		"nodes":     nodes,
		"branches":  branches,
		"tools":     callTimings(calls["tool"]),
		"models":    callTimings(calls["model"]),
		"tokens":    buckets,
		"bucket_ns": width,
	}, nil
}

// timingOf takes at least one duration. The 95th percentile is by nearest rank.
func timingOf(name string, durations []time.Duration) timing {
	slices.Sort(durations)
	n := len(durations)
	median := (durations[(n-1)/2] + durations[n/2]) / 2
	return timing{Name: name, Count: n, Median: median, P95: durations[(n*95+99)/100-1]}
}

func byStart(a, b heddle.Call) int { return a.Started.Compare(b.Started) }

// callTimings puts first those that fail most often.
func callTimings(calls []heddle.Call) []timing {
	byName := map[string][]heddle.Call{}
	for _, call := range slices.SortedFunc(slices.Values(calls), byStart) {
		byName[call.Name] = append(byName[call.Name], call)
	}
	timings := []timing{}
	for _, name := range slices.Sorted(maps.Keys(byName)) {
		timings = append(timings, timingOfCalls(name, byName[name]))
	}
	slices.SortStableFunc(timings, func(a, b timing) int { return cmp.Compare(b.Failed*a.Count, a.Failed*b.Count) })
	return timings
}

// timingOfCalls takes the calls of one model or tool, oldest first.
func timingOfCalls(name string, calls []heddle.Call) timing {
	var durations []time.Duration
	for _, call := range calls {
		durations = append(durations, call.Duration)
	}
	t := timingOf(name, durations)
	for _, call := range calls {
		t.Retries += len(call.Retried)
		t.Cost += call.Cost
		if call.Error != "" {
			t.Failed++
			t.Error = call.Error
		}
	}
	return t
}

// branches returns the nodes with a choice of ways on, if any has been taken.
func (u *usage) branches(prefix string) []branch {
	ways := map[string]map[string]int{}
	for _, e := range u.edges() {
		tasks := cmp.Or(u.taken[edge{e.From, e.To}], new(edgeUsage)).tasks
		isFixed := e.Kind == heddle.EdgeAlways || e.Kind == heddle.EdgeJoin
		if u.left[e.From] == 0 || isFixed && tasks == u.left[e.From] {
			continue
		}
		if ways[e.From] == nil {
			ways[e.From] = map[string]int{}
		}
		ways[e.From][e.To] = tasks
	}
	branches := []branch{}
	for _, from := range slices.Sorted(maps.Keys(ways)) {
		if len(ways[from]) > 1 {
			branches = append(branches, branch{From: prefix + from, Runs: u.left[from], Taken: ways[from]})
		}
	}
	return branches
}

// tokensOverTime uses the narrowest round width that needs no more than 60 buckets.
func tokensOverTime(calls []heddle.Call) ([]tokenBucket, time.Duration) {
	if len(calls) == 0 {
		return []tokenBucket{}, 0
	}
	first := slices.MinFunc(calls, byStart).Started
	last := slices.MaxFunc(calls, byStart).Started
	width := bucketWidth(first, last)
	first = first.Truncate(width)
	buckets := make([]tokenBucket, last.Sub(first)/width+1)
	for i := range buckets {
		buckets[i].Start = first.Add(time.Duration(i) * width)
	}
	for _, call := range calls {
		bucket := &buckets[call.Started.Sub(first)/width]
		bucket.Input += call.InputTokens
		bucket.Output += call.OutputTokens
	}
	return buckets, width
}

// bucketWidth returns the narrowest round width that covers a span with at most 60 buckets, or else a year.
func bucketWidth(first, last time.Time) time.Duration {
	const day = 24 * time.Hour
	widths := []time.Duration{time.Minute, 5 * time.Minute, 15 * time.Minute, time.Hour, 3 * time.Hour, 6 * time.Hour, day, 7 * day, 30 * day}
	for _, width := range widths {
		if last.Sub(first.Truncate(width))/width < 60 {
			return width
		}
	}
	return 365 * day
}
