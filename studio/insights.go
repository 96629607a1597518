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
	Error string `json:"error,omitempty"`
}

type branch struct {
	From  string         `json:"from"`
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
	nodes, branches := []timing{}, u.branches("")
	calls := map[string][]heddle.Call{}
	u.walk("", func(path string, n *nodeUsage) {
		if len(n.durations) > 0 {
			t := timingOf(path, n.durations)
			t.Failed, t.Retries = n.failed, n.retries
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
	return map[string]any{"sample": sample, "nodes": nodes, "branches": branches, "tools": callTimings(calls["tool"]),
		"models": callTimings(calls["model"]), "tokens": buckets, "bucket_ns": width}, nil
}

// timingOf gives percentiles by nearest rank, of at least one duration.
func timingOf(name string, durations []time.Duration) timing {
	slices.Sort(durations)
	rank := func(percent int) time.Duration { return durations[(len(durations)*percent+99)/100-1] }
	return timing{Name: name, Count: len(durations), Median: rank(50), P95: rank(95)}
}

func byStart(a, b heddle.Call) int { return a.Started.Compare(b.Started) }

// callTimings puts first those that fail most often.
func callTimings(calls []heddle.Call) []timing {
	durations, errors := map[string][]time.Duration{}, map[string][]string{}
	for _, call := range slices.SortedFunc(slices.Values(calls), byStart) {
		durations[call.Name] = append(durations[call.Name], call.Duration)
		if call.Error != "" {
			errors[call.Name] = append(errors[call.Name], call.Error)
		}
	}
	timings := []timing{}
	for _, name := range slices.Sorted(maps.Keys(durations)) {
		t := timingOf(name, durations[name])
		if t.Failed = len(errors[name]); t.Failed > 0 {
			t.Error = errors[name][t.Failed-1]
		}
		timings = append(timings, t)
	}
	slices.SortStableFunc(timings, func(a, b timing) int { return cmp.Compare(b.Failed*a.Count, a.Failed*b.Count) })
	return timings
}

// branches returns the nodes with a choice of ways on, if any has been taken.
func (u *usage) branches(prefix string) []branch {
	ways, total, chooses := map[string]map[string]int{}, map[string]int{}, map[string]bool{}
	for _, e := range u.edges() {
		if ways[e.From] == nil {
			ways[e.From] = map[string]int{}
		}
		ways[e.From][e.To] = e.Taken
		total[e.From] += e.Taken
		chooses[e.From] = chooses[e.From] || u.topology == nil || e.Kind != heddle.EdgeAlways && e.Kind != heddle.EdgeJoin
	}
	branches := []branch{}
	for _, from := range slices.Sorted(maps.Keys(ways)) {
		if len(ways[from]) > 1 && total[from] > 0 && chooses[from] {
			branches = append(branches, branch{prefix + from, ways[from]})
		}
	}
	return branches
}

// tokensOverTime uses the narrowest round width that needs no more than 60 buckets.
func tokensOverTime(calls []heddle.Call) ([]tokenBucket, time.Duration) {
	if len(calls) == 0 {
		return []tokenBucket{}, 0
	}
	const day = 24 * time.Hour
	first, last := slices.MinFunc(calls, byStart).Started, slices.MaxFunc(calls, byStart).Started
	var width time.Duration
	for _, width = range []time.Duration{time.Minute, 5 * time.Minute, 15 * time.Minute, time.Hour, 3 * time.Hour, 6 * time.Hour, day, 7 * day, 30 * day, 365 * day} {
		if last.Sub(first.Truncate(width))/width < 60 {
			break
		}
	}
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
