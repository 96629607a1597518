package deploy

import (
	"cmp"
	"context"
	"errors"
	"iter"
	"runtime"
	"slices"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/heddle/heddle"
	"github.com/heddle/heddle/internal/engine"
)

// CheckOptions say which threads [Check] tries.
type CheckOptions struct {
	// Threads narrows them down. Unless it has IDs or a Status, or Idle is set, only unfinished ones count.
	Threads heddle.ThreadQuery
	// Idle adds the threads that have finished, such as conversations that may get more input.
	Idle bool
}

// CheckResult is what [Check] has found.
type CheckResult struct {
	// Threads counts those that were tried, and Broken those that have any of the Problems.
	Threads int `json:"threads"`
	Broken  int `json:"broken"`
	// Problems keep threads from going on. The one with the most threads comes first.
	Problems []Problem `json:"problems"`
	// Unchecked are the waiting tasks that could not be run as far as their questions. All else about their threads was checked.
	Unchecked []Problem `json:"unchecked,omitempty"`
}

// Cause is a kind of [Problem].
type Cause string

// The causes.
const (
	// MissingGraph means that none of the graphs has the thread's name.
	MissingGraph Cause = "graph"
	// ChangedNode is one that is gone, is of another kind, or fails before it asks its question again.
	ChangedNode Cause = "node"
	// ChangedField is one that was renamed or retyped without a migration.
	ChangedField Cause = "field"
	// ChangedAnswer is a question that is gone or wants another answer, or a stored answer, signal,
	// result of Once or worker's argument that no longer fits its type.
	ChangedAnswer Cause = "answer"
	// BadMigration is one that fails, or that the thread has had and the graph lacks.
	BadMigration Cause = "migration"
	// Unreadable means that the thread is damaged, or sealed with a key that is missing.
	Unreadable Cause = "unreadable"
)

// Problem is one cause, with the threads that have it.
type Problem struct {
	// Cause is empty in [CheckResult].Unchecked.
	Cause Cause  `json:"cause,omitempty"`
	Graph string `json:"graph"`
	// Node is the path of the node or subgraph that it concerns, if any.
	Node string `json:"node,omitempty"`
	// Text explains it for the first of the Threads.
	Text string `json:"text"`
	// Count is the number of threads. Threads names the first 20, in the order of their ids.
	Count   int      `json:"count"`
	Threads []string `json:"threads"`
}

// Check tries every unfinished thread against the graphs, which must share a Saver. It loads and
// migrates each in memory, with its open subgraphs, and runs the tasks that wait until they wait again.
//
// It works on a few threads at a time, and its memory does not grow with their number.
// The error is for storage that cannot be read, and never for a [Problem].
func Check(ctx context.Context, graphs []heddle.AnyGraph, opts CheckOptions) (CheckResult, error) {
	p, err := newProgram(graphs)
	if err != nil {
		return CheckResult{}, err
	}
	var (
		mu    sync.Mutex
		found findings
	)
	workers, workCtx := errgroup.WithContext(ctx)
	workers.SetLimit(2 * runtime.GOMAXPROCS(0)) // about half of them wait for the database
	var listErr error
	for info, err := range p.unfinished(workCtx, opts) {
		listErr = cmp.Or(err, workCtx.Err())
		if listErr != nil {
			break
		}
		workers.Go(func() error {
			misfits, err := p.misfits(workCtx, info)
			if errors.Is(err, heddle.ErrNotFound) { // it was deleted meanwhile
				return nil
			}
			if err != nil {
				return err
			}
			mu.Lock()
			defer mu.Unlock()
			found.add(info, misfits)
			return nil
		})
	}
	if err := cmp.Or(workers.Wait(), listErr); err != nil {
		return CheckResult{}, err
	}
	return found.report(), nil
}

// unfinished yields the threads that opts select.
func (p *program) unfinished(ctx context.Context, opts CheckOptions) iter.Seq2[heddle.ThreadInfo, error] {
	q := opts.Threads
	if opts.Idle || q.IDs != nil || q.Status != "" || q.Pause != "" {
		return p.threads(ctx, q)
	}
	// One listing of all threads misses none that changes its status meanwhile, as one for each status would.
	limit := q.Limit
	q.Limit = 0
	return func(yield func(heddle.ThreadInfo, error) bool) {
		sent := 0
		for info, err := range p.threads(ctx, q) {
			// An idle thread that is due has input waiting, as a new child does.
			if err == nil && info.Status == heddle.StatusIdle && info.Due.IsZero() {
				continue
			}
			sent++
			if !yield(info, err) || sent == limit {
				return
			}
		}
	}
}

func (p *program) misfits(ctx context.Context, info heddle.ThreadInfo) ([]engine.Misfit, error) {
	rt := p.runtimes[info.Graph]
	switch {
	case info.Graph == "": // any graph may take it
		return nil, nil
	case rt == nil:
		text := lacksGraph(info.Graph) + "; keep it until its threads have finished, or check only the graphs of this program"
		return []engine.Misfit{{Kind: engine.MisfitKind(MissingGraph), Text: text}}, nil
	}
	misfits, err := rt.Misfits(ctx, info.ID)
	if isThreadsOwn(err) && !errors.Is(err, heddle.ErrNotFound) {
		return append(misfits, engine.Misfit{Kind: engine.MisfitKind(Unreadable), Text: err.Error()}), nil
	}
	return misfits, err
}

const (
	// mostNamed bounds the threads that a problem names.
	mostNamed = 20
	// mostProblems bounds the problems that are told apart by more than their cause, graph and node.
	mostProblems = 1000
)

// findings groups the misfits of threads by their cause.
type findings struct {
	threads, broken int
	problems        map[problemKey]*Problem
}

type problemKey struct {
	kind                 engine.MisfitKind
	graph, node, subject string
}

func (f *findings) add(info heddle.ThreadInfo, misfits []engine.Misfit) {
	f.threads++
	if slices.ContainsFunc(misfits, func(m engine.Misfit) bool { return m.Kind != engine.Unchecked }) {
		f.broken++
	}
	if f.problems == nil {
		f.problems = map[problemKey]*Problem{}
	}
	counted := map[problemKey]bool{}
	for _, m := range misfits {
		key := problemKey{m.Kind, info.Graph, m.Node, m.Subject}
		if f.problems[key] == nil && len(f.problems) >= mostProblems {
			key.subject = ""
		}
		if counted[key] {
			continue
		}
		counted[key] = true
		if f.problems[key] == nil {
			f.problems[key] = &Problem{Cause: Cause(m.Kind), Graph: info.Graph, Node: m.Node}
		}
		f.problems[key].add(info.ID, m.Text)
	}
}

// add counts a thread. The outcome does not depend on the order in which threads come.
func (p *Problem) add(thread, text string) {
	p.Count++
	place, _ := slices.BinarySearch(p.Threads, thread)
	if place == 0 {
		p.Text = text
	}
	p.Threads = slices.Insert(p.Threads, place, thread)
	p.Threads = p.Threads[:min(len(p.Threads), mostNamed)]
}

func (f *findings) report() CheckResult {
	report := CheckResult{Threads: f.threads, Broken: f.broken, Problems: []Problem{}}
	for key, p := range f.problems {
		if key.kind == engine.Unchecked {
			p.Cause = ""
			report.Unchecked = append(report.Unchecked, *p)
		} else {
			report.Problems = append(report.Problems, *p)
		}
	}
	order := func(a, b Problem) int {
		return cmp.Or(cmp.Compare(b.Count, a.Count), cmp.Compare(a.Graph, b.Graph), cmp.Compare(a.Node, b.Node), cmp.Compare(a.Text, b.Text))
	}
	slices.SortFunc(report.Problems, order)
	slices.SortFunc(report.Unchecked, order)
	return report
}
