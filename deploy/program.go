package deploy

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"slices"

	"github.com/heddle/heddle"
	"github.com/heddle/heddle/crypt"
	"github.com/heddle/heddle/internal/engine"
)

// program is the graphs that are about to be deployed, on storage that they cannot change.
type program struct {
	runtimes map[string]*engine.Runtime
	storage  *heddle.Storage
}

func newProgram(graphs []heddle.AnyGraph) (*program, error) {
	if len(graphs) == 0 {
		return nil, fmt.Errorf("%w: there are no graphs; give those that the program runs", heddle.ErrInvalid)
	}
	p := &program{runtimes: map[string]*engine.Runtime{}}
	for _, graph := range graphs {
		rt, err := runtimeOf(graph)
		if err != nil {
			return nil, err
		}
		if p.runtimes[rt.Graph.Name] != nil {
			return nil, fmt.Errorf("%w: two graphs are named %q; give each once", heddle.ErrInvalid, rt.Graph.Name)
		}
		p.runtimes[rt.Graph.Name] = rt
	}
	var err error
	p.storage, err = heddle.NewStorage(heddle.Config{Saver: p.runtimes[graphs[0].Untyped().Name()].Saver})
	return p, err
}

// runtimeOf returns a runtime of the graph that only reads.
func runtimeOf(graph heddle.AnyGraph) (*engine.Runtime, error) {
	if graph == nil || graph.Untyped() == nil {
		return nil, errNilGraph
	}
	return engine.RuntimeOf(graph.Untyped()).ReadOnly()
}

var errNilGraph = fmt.Errorf("%w: a graph is nil; compile it first", heddle.ErrInvalid)

// threads yields those that a query selects. It fails first if the query names one that does not exist.
func (p *program) threads(ctx context.Context, q heddle.ThreadQuery) iter.Seq2[heddle.ThreadInfo, error] {
	return func(yield func(heddle.ThreadInfo, error) bool) {
		for _, id := range q.IDs {
			if _, err := p.storage.Thread(id).Info(ctx); err != nil {
				yield(heddle.ThreadInfo{}, err)
				return
			}
		}
		p.storage.Threads(ctx, q)(yield)
	}
}

func lacksGraph(name string) string {
	if name == "" {
		return "no graph has run on it"
	}
	return fmt.Sprintf("this program has no graph %q", name)
}

// isThreadsOwn reports whether an error concerns one thread, so that work on many can go on.
func isThreadsOwn(err error) bool {
	own := []error{heddle.ErrDamaged, heddle.ErrNotFound, crypt.ErrKey}
	return slices.ContainsFunc(own, func(kind error) bool { return errors.Is(err, kind) })
}
