package runs

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"maps"
	"net/http"
	"slices"
	"time"

	"github.com/heddle/heddle"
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

// Accept stores orders in one transaction. If given, guard runs in it once their
// threads are locked, and may refuse them.
func (s *Scheduler) Accept(ctx context.Context, guard func(context.Context, *tables.Tx) error, orders ...*Order) (err error) {
	ctx = context.WithoutCancel(ctx) // a client that leaves must not leave half a run
	if err := s.checkRoom(ctx, orders); err != nil {
		return err
	}
	var made []string
	defer func() {
		if err == nil {
			for _, o := range orders {
				s.stamp(ctx, o)
			}
			return
		}
		for _, thread := range made {
			if undone := s.Storage.Thread(thread).Delete(ctx); undone != nil && !errors.Is(undone, heddle.ErrNotFound) {
				s.Logger.Warn("heddle: the empty thread of a refused run was left behind", "thread", thread, "err", undone)
			}
		}
	}()
	for _, o := range orders {
		if err := s.ensureThread(ctx, o); err != nil {
			return err
		}
		if o.stateless {
			made = append(made, o.Thread)
		}
		if o.Secrets != nil && !s.DB.Encrypted() {
			s.mu.Lock()
			s.secrets[o.ID] = o.Secrets
			s.mu.Unlock()
		}
	}
	return s.DB.Write(ctx, func(ctx context.Context, tx *tables.Tx) error {
		for _, o := range orders {
			if err := s.insert(ctx, tx, o); err != nil {
				return err
			}
		}
		if guard != nil {
			return guard(ctx, tx)
		}
		return nil
	})
}

func (s *Scheduler) checkRoom(ctx context.Context, orders []*Order) error {
	if len(orders) == 0 {
		return nil
	}
	n, err := s.DB.CountUnfinished(ctx, orders[0].Owner)
	if err == nil && n+len(orders) > s.cfg.QueuedRuns {
		err = wire.Refuse(http.StatusTooManyRequests, "you have %d unfinished runs, and the limit on queued runs is %d; wait for some, or cancel them", n, s.cfg.QueuedRuns)
	}
	return err
}

// ensureThread makes the order's thread exist.
func (s *Scheduler) ensureThread(ctx context.Context, o *Order) (err error) {
	if o.thread != nil {
		return nil
	}
	if err := s.CreateThread(ctx, o.Owner, o.Thread, o.stamps()); !wire.Is(err, http.StatusConflict) {
		return err
	}
	if o.thread, err = s.Thread(ctx, o.Owner, o.Thread); err != nil {
		return err
	}
	return o.fitThread()
}

// stamp notes an accepted run's graph and assistant in its thread's metadata.
func (s *Scheduler) stamp(ctx context.Context, o *Order) {
	stamps := o.stamps()
	maps.DeleteFunc(stamps, func(key string, value wire.JSON) bool {
		return o.thread == nil || bytes.Equal(o.thread.Metadata[key], value)
	})
	if len(stamps) == 0 {
		return
	}
	if err := s.Storage.Thread(o.Thread).SetMetadata(ctx, stamps.Any()); err != nil && !errors.Is(err, heddle.ErrNotFound) {
		s.Logger.Warn("heddle: a thread's metadata lacks its run's assistant", "thread", o.Thread, "err", err)
	}
}

func (s *Scheduler) insert(ctx context.Context, tx *tables.Tx, o *Order) error {
	t, err := tx.Lock(ctx, o.Thread)
	if err != nil {
		return err
	}
	if t.Expires.Equal(tables.Doomed) {
		return wire.NotFound("thread", t.ID)
	}
	if o.temporary {
		t.Temporary = true
		if err := tx.SaveThread(ctx, t); err != nil {
			return err
		}
	}
	ahead, err := tx.NextInTurn(ctx, t.ID)
	if err != nil {
		return err
	}
	o.Job, o.FirstSeq = 0, t.Seq
	if ahead == nil {
		if err := s.addJob(ctx, tx, o.Run); err != nil {
			return err
		}
		return tx.AddRun(ctx, o.Run)
	}
	if ahead.Graph != o.Graph {
		return wire.Refuse(http.StatusConflict, "thread %q belongs to graph %q, not %q; use a new thread", t.ID, ahead.Graph, o.Graph)
	}
	if err := s.makeWay(ctx, tx, t, o.Strategy); err != nil {
		return err
	}
	o.FirstSeq = t.Seq
	if err := tx.AddRun(ctx, o.Run); err != nil {
		return err
	}
	return s.advance(ctx, tx, t.ID)
}

// makeWay applies a new run's strategy to a busy thread.
func (s *Scheduler) makeWay(ctx context.Context, tx *tables.Tx, t *tables.Thread, strategy string) error {
	switch strategy {
	case wire.Enqueue:
		return nil
	case wire.Reject:
		return wire.Refuse(http.StatusConflict, "thread %q is busy with another run; wait for it, or choose another multitask_strategy", t.ID)
	}
	earlier, err := tx.Unfinished(ctx, t.ID)
	for _, run := range earlier {
		if err == nil {
			err = s.cancel(ctx, tx, t, run, strategy)
		}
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
