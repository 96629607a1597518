package heddle

import (
	"context"
	"errors"
	"iter"
	"sync"

	"github.com/heddle/heddle/internal/engine"
)

// Recover keeps the graphs' threads going until ctx ends. It finishes runs whose
// process died or shut down, wakes sleepers, starts children, and applies the defaults of
// questions past their deadline, up to 256 at a time for each graph. Run it in any number
// of processes. A run that loses its process 5 times without progress fails.
//
// It acts at once on the signals and children of the graphs that it was given, and
// within a second on those of other processes.
//
// Failures go to [Config].Logger. When ctx ends it cancels its runs' nodes, hands
// the runs back for another Recover, and returns nil. To let them finish their
// steps, call [Graph.Shutdown] before you end ctx.
func Recover(ctx context.Context, graphs ...AnyGraph) error {
	var all []*engine.Recoverer
	for _, g := range graphs {
		rt := g.Untyped().runtime
		all = append(all, &engine.Recoverer{Runtime: rt, Report: func(thread string, _ *engine.Snapshot, err error) {
			if err != nil && !errors.Is(err, ErrShutdown) && !errors.Is(err, ErrCancelled) {
				rt.Logger.Error("heddle: a recovered run failed", "graph", rt.Graph.Name, "thread", thread, "err", err)
			}
		}})
	}
	return engine.RecoverAll(ctx, all...)
}

// RecoverOnce is one pass of [Recover], over the threads that are due now. It
// yields each run's result as that ends, with its error if it failed; the
// Result's Thread is set even then.
func RecoverOnce(ctx context.Context, graphs ...AnyGraph) iter.Seq2[Result[JSON], error] {
	type ending struct {
		result Result[JSON]
		err    error
	}
	return func(yield func(Result[JSON], error) bool) {
		ctx, cancel := context.WithCancel(ctx)
		endings := make(chan ending)
		var passes sync.WaitGroup
		for _, g := range graphs {
			recoverer := &engine.Recoverer{Runtime: g.Untyped().runtime, Report: func(thread string, end *engine.Snapshot, err error) {
				result, err := resultOf[JSON](thread, end, err)
				result.Thread = thread
				endings <- ending{result, err}
			}}
			passes.Go(func() {
				defer recoverer.Wait()
				if err := recoverer.Pass(ctx); err != nil {
					endings <- ending{err: err}
				}
			})
		}
		go func() {
			passes.Wait()
			close(endings)
		}()
		defer func() {
			cancel()
			for range endings { // the runs must stop before this returns
			}
		}()
		for e := range endings {
			if !yield(e.result, e.err) {
				return
			}
		}
	}
}
