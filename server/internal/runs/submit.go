package runs

import (
	"cmp"
	"context"
	"maps"
	"net/http"
	"slices"
	"time"

	"github.com/heddle/heddle/server/internal/catalog"
	"github.com/heddle/heddle/server/internal/tables"
	"github.com/heddle/heddle/server/internal/wire"
)

// Order is a run that has been checked, and is yet to be accepted.
type Order struct {
	*tables.Run
	// thread is nil if it must be created.
	thread    *catalog.Thread
	stateless bool
	temporary bool
	// reserved says that a worker is kept for it, and begun is the run as that worker gets it.
	reserved bool
	begun    *tables.Run
}

// Submit accepts one run: once it returns, the run will end whatever becomes of
// this process. Without a thread the run is stateless.
func (s *Scheduler) Submit(ctx context.Context, owner, thread string, req wire.RunRequest) (*tables.Run, error) {
	order, err := s.Prepare(ctx, owner, thread, req)
	if err != nil {
		return nil, err
	}
	return order.Run, s.Accept(ctx, nil, order)
}

// Prepare checks a request and lays it over its assistant. It changes nothing.
func (s *Scheduler) Prepare(ctx context.Context, owner, thread string, req wire.RunRequest) (*Order, error) {
	if err := wire.First(req.Check(), s.cfg.Webhooks.Check(req.Webhook)); err != nil {
		return nil, err
	}
	assistant, err := s.Assistant(ctx, owner, req.Assistant)
	if err != nil {
		return nil, err
	}
	graph, err := s.Graph(assistant.Graph)
	if err != nil {
		return nil, err
	}
	now := tables.Now()
	o := &Order{Run: &tables.Run{Owner: owner, Graph: assistant.Graph, Due: now.Add(time.Duration(req.AfterSeconds * float64(time.Second))),
		Run: wire.Run{ID: wire.NewID(), Thread: thread, Assistant: assistant.ID, Status: wire.Pending,
			Strategy: cmp.Or(req.Strategy, wire.Enqueue), Created: now, Updated: now}}}
	if thread == "" {
		o.Thread, o.stateless, o.temporary = wire.NewID(), true, req.OnCompletion != "keep"
	} else if o.thread, err = s.Thread(ctx, owner, thread); err != nil && (req.IfNotExists != "create" || !wire.Is(err, http.StatusNotFound)) {
		return nil, err
	}
	if err := o.fitThread(); err != nil {
		return nil, err
	}
	o.layOver(&assistant.Assistant, req)
	return o, s.checkWrites(graph, o)
}

func (o *Order) fitThread() error {
	if o.thread == nil {
		return nil
	}
	if o.Owner = o.thread.Owner; o.thread.Graph != "" && o.thread.Graph != o.Graph {
		return wire.Refuse(http.StatusConflict, "thread %q belongs to graph %q, not %q; use a new thread", o.Thread, o.thread.Graph, o.Graph)
	}
	return nil
}

func (o *Order) stamps() wire.Object {
	return wire.Object{"graph_id": wire.Quote(o.Graph), "assistant_id": wire.Quote(o.Assistant)}
}

func (o *Order) layOver(a *wire.Assistant, req wire.RunRequest) {
	k, secrets := req.Kwargs, wire.Secrets{}
	asked := k.Config.Configurable
	if id := cmp.Or(req.CheckpointID, asked.Text("checkpoint_id")); k.Checkpoint == nil && id != "" {
		k.Checkpoint = &wire.Checkpoint{ID: id}
	}
	if k.Checkpoint != nil {
		k.Checkpoint = &wire.Checkpoint{ID: k.Checkpoint.ID, Namespace: k.Checkpoint.Namespace}
	}
	k.Config = wire.Config{
		Configurable:   wire.Merge(a.Config.Configurable, secrets.Take(asked)),
		RecursionLimit: cmp.Or(k.Config.RecursionLimit, a.Config.RecursionLimit),
		MaxConcurrency: cmp.Or(k.Config.MaxConcurrency, a.Config.MaxConcurrency),
		Tags:           slices.Compact(slices.Sorted(slices.Values(slices.Concat(a.Config.Tags, k.Config.Tags)))),
	}
	maps.DeleteFunc(k.Config.Configurable, func(key string, _ wire.JSON) bool { return key == "checkpoint_id" || key == "checkpoint_ns" })
	// What the run says in either place beats what its assistant says in the other.
	inherited := maps.Clone(a.Context)
	maps.DeleteFunc(inherited, func(key string, _ wire.JSON) bool { return asked[key] != nil })
	k.Context = wire.Merge(inherited, secrets.Take(k.Context))
	if len(k.StreamMode) == 0 {
		k.StreamMode = wire.Strings{"values"}
	}
	if during := req.CheckpointDuring; k.Durability == "" && during != nil && !*during {
		k.Durability = "exit"
	}
	o.Kwargs, o.Metadata = k, wire.Merge(a.Metadata, secrets.Take(req.Metadata), o.stamps())
	if len(secrets) > 0 {
		o.Secrets = secrets
	}
}

func (s *Scheduler) checkWrites(graph *wire.Graph, o *Order) (err error) {
	k := &o.Kwargs
	if wire.IsNull(k.Input) {
		k.Input = nil
	}
	if k.Input != nil || o.stateless && k.Command == nil {
		k.Input, err = s.Writes(graph, "", "input", k.Input)
	}
	if k.Command != nil && !wire.IsNull(k.Command.Update) {
		k.Command = new(*k.Command)
		k.Command.Update, err = s.Writes(graph, targetOf(o.Run).Namespace, "command.update", k.Command.Update)
	}
	return err
}

// Sequel returns a request that goes on with a thread as its last run was set up.
func (s *Scheduler) Sequel(ctx context.Context, t *catalog.Thread) (wire.RunRequest, error) {
	last, err := s.DB.LastStarted(ctx, t.ID)
	if err != nil || last == nil {
		return wire.RunRequest{Assistant: cmp.Or(wire.Object(t.Metadata).Text("assistant_id"), t.Graph)}, err
	}
	k := last.Kwargs
	req := wire.RunRequest{Assistant: last.Assistant, Kwargs: wire.Kwargs{Config: k.Config, Context: k.Context, Durability: k.Durability,
		StreamMode: k.StreamMode, StreamSubgraphs: k.StreamSubgraphs, Webhook: k.Webhook}}
	if _, err = s.Assistant(ctx, t.Owner, last.Assistant); wire.Is(err, http.StatusNotFound) {
		req.Assistant, err = last.Graph, nil
	}
	return req, err
}
