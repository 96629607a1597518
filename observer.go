package heddle

import (
	"context"
	"log/slog"
	"runtime/debug"
	"slices"

	"github.com/heddle/heddle/checkpoint"
	"github.com/heddle/heddle/internal/engine"
	"github.com/heddle/heddle/observe"
)

// Observer watches runs. [NewObserver] makes one from hooks of your own, and package
// telemetry one for OpenTelemetry. The zero Observer does nothing.
type Observer = observer

// observer holds its list by a pointer, so that Observers can be compared.
type observer struct{ list *[]observe.Hooks }

// NewObserver returns an Observer that calls hooks. Any number of graphs can share it.
func NewObserver(hooks observe.Hooks) Observer {
	return observer{list: &[]observe.Hooks{hooks}}
}

// JoinObservers returns an Observer that does what all of these do. As work starts they are
// called in order, each with the context that the one before returned, and as it ends in
// the reverse order. The first that gives a traceparent decides which one is stored.
func JoinObservers(observers ...Observer) Observer {
	var list []observe.Hooks
	for _, o := range observers {
		if o.list != nil {
			list = append(list, *o.list...)
		}
	}
	if list == nil {
		return observer{}
	}
	return observer{list: &list}
}

// IsTracer reports whether an Observer makes traces: whether any of its hooks have a TraceParent,
// as those of package telemetry do. A run should be traced by only one.
func IsTracer(o Observer) bool {
	hasTraceParent := func(h observe.Hooks) bool { return h.TraceParent != nil }
	return o.list != nil && slices.ContainsFunc(*o.list, hasTraceParent)
}

// hooks returns the observer as one set of hooks, as the engine needs it: none of them panics or
// returns nil. One that nobody has set is nil, except that any observer has a TraceParent.
func (o observer) hooks(logger *slog.Logger) observe.Hooks {
	var all observe.Hooks
	if o.list == nil {
		return all
	}
	for _, h := range *o.list {
		all.Run = joinHooks(all.Run, guardHook(logger, "Run", h.Run))
		all.Step = joinHooks(all.Step, guardHook(logger, "Step", h.Step))
		all.Attempt = joinHooks(all.Attempt, guardHook(logger, "Attempt", h.Attempt))
		all.Call = joinHooks(all.Call, guardHook(logger, "Call", h.Call))
		all.Commit = joinHooks(all.Commit, guardHook(logger, "Commit", h.Commit))
	}
	all.TraceParent = func(ctx context.Context) string {
		defer logHookPanic(logger, "TraceParent")
		for _, h := range *o.list {
			if h.TraceParent == nil {
				continue
			}
			if parent := h.TraceParent(ctx); parent != "" {
				return parent
			}
		}
		return ""
	}
	return all
}

// hook is the shape of the hooks that are told of a start S, and then of its end E.
type hook[S, E any] = func(context.Context, S) (context.Context, func(E))

// joinHooks returns the hook that nests inner in outer. Either may be nil.
func joinHooks[S, E any](outer, inner hook[S, E]) hook[S, E] {
	if outer == nil {
		return inner
	}
	if inner == nil {
		return outer
	}
	return func(ctx context.Context, start S) (context.Context, func(E)) {
		ctx, endOuter := outer(ctx, start)
		ctx, endInner := inner(ctx, start)
		return ctx, func(end E) {
			endInner(end)
			endOuter(end)
		}
	}
}

// guardHook keeps the faults of a user's hook away from the run. A panic there could
// otherwise end the process, or leave a thread claimed.
func guardHook[S, E any](logger *slog.Logger, name string, h hook[S, E]) hook[S, E] {
	if h == nil {
		return nil
	}
	try := func(ctx context.Context, start S) (context.Context, func(E)) {
		defer logHookPanic(logger, name)
		return h(ctx, start)
	}
	return func(ctx context.Context, start S) (context.Context, func(E)) {
		hookCtx, ended := try(ctx, start)
		if hookCtx == nil {
			hookCtx = ctx
		}
		return hookCtx, func(end E) {
			defer logHookPanic(logger, name)
			if ended != nil {
				ended(end)
			}
		}
	}
}

// logHookPanic must be deferred.
func logHookPanic(logger *slog.Logger, name string) {
	if p := recover(); p != nil {
		logger.Error("heddle: an observer's hook panicked", "hook", name, "panic", p, "stack", string(debug.Stack()))
	}
}

// observedSaver tells a hook of each commit.
type observedSaver struct {
	checkpoint.Saver
	hook hook[observe.Commit, observe.End]
}

// Commit implements checkpoint.Saver.
func (s observedSaver) Commit(ctx context.Context, c checkpoint.Commit) error {
	size := 0
	for _, record := range c.Put {
		size += len(record.Data)
	}
	ctx, ended := s.hook(ctx, observe.Commit{Thread: c.Thread, Bytes: size})
	err := s.Saver.Commit(ctx, c)
	ended(engine.EndOf(ctx, err))
	return err
}
