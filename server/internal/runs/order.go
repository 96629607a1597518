package runs

import (
	"bytes"
	"cmp"
	"context"
	"maps"
	"net/http"
	"slices"
	"sync"
	"time"

	"github.com/tidwall/gjson"
	"golang.org/x/sync/errgroup"

	"github.com/heddle/heddle/agent"
	"github.com/heddle/heddle/internal/engine"
	"github.com/heddle/heddle/internal/journal"
	"github.com/heddle/heddle/server/internal/access"
	"github.com/heddle/heddle/server/internal/catalog"
	"github.com/heddle/heddle/server/internal/tables"
	"github.com/heddle/heddle/server/internal/wire"
)

// Order is a run that has been checked, and is yet to be accepted.
type Order struct {
	*tables.Run
	pass *access.Pass
	// thread is as the request found it, or nil if it must be created.
	thread    *catalog.Thread
	stateless bool
	// expires is set if the thread is not kept.
	expires time.Time
	// answersAtRest says that it is an answer, and found none of its thread's runs under way.
	answersAtRest bool
	// refusal is why it was left out of a transaction that stored others.
	refusal error
}

// Request is a request for a run. Without a thread the run is stateless.
type Request struct {
	// Pass is nil for a run that the server or its program asks for. By is then whose it is, if anyone's.
	Pass          *access.Pass
	By            journal.Actor
	Owner, Thread string
	wire.RunRequest
	// AsLastRun takes the assistant, and all that the request does not say, from the thread's last run.
	AsLastRun bool
	Key       Key
	// Trace is the caller's traceparent, if any.
	Trace string
	// thread, if set, is the one named, as the run must find it.
	thread *catalog.Thread
	// plainInput says that its caller may not change a thread, so its input may only add to that.
	plainInput bool
}

// graceOfTemporary is how long a stateless run's thread stays for its client to rejoin.
const graceOfTemporary = 2 * time.Minute

// Prepare checks a request, and takes what it leaves open from its assistant. It stores nothing.
func (s *Scheduler) Prepare(ctx context.Context, req Request) (*Order, error) {
	req, err := s.admitRequest(ctx, req)
	if err != nil {
		return nil, err
	}
	return s.prepare(ctx, req, func() (*tables.Assistant, error) { return s.assistantOf(ctx, req) })
}

func (s *Scheduler) assistantOf(ctx context.Context, req Request) (*tables.Assistant, error) {
	return s.Assistant(ctx, catalog.Scope{Owner: req.Owner, Metadata: req.Pass.Filter()}, req.Assistant)
}

// scope returns the threads that the request may use.
func (req *Request) scope() catalog.Scope {
	if req.Pass == nil {
		return catalog.Scope{Owner: req.Owner}
	}
	return req.Pass.Scope()
}

// PrepareAll is Prepare for many requests, which share their lookups.
func (s *Scheduler) PrepareAll(ctx context.Context, requests []Request) ([]*Order, []error) {
	orders := make([]*Order, len(requests))
	errs := make([]error, len(requests))
	assistants := map[[2]string]func() (*tables.Assistant, error){}
	var group errgroup.Group
	group.SetLimit(64)
	// The requests may share a Pass, which Allow changes. So admit them one by one, before the parallel part.
	admitted := make([]Request, len(requests))
	for i, req := range requests {
		admitted[i], errs[i] = s.admitRequest(ctx, req)
	}
	for i, req := range admitted {
		if errs[i] != nil {
			continue
		}
		key := [2]string{req.Owner, req.Assistant}
		if assistants[key] == nil {
			assistants[key] = sync.OnceValues(func() (*tables.Assistant, error) { return s.assistantOf(ctx, req) })
		}
		assistant := assistants[key]
		group.Go(func() error {
			orders[i], errs[i] = s.prepare(ctx, req, assistant)
			return nil
		})
	}
	_ = group.Wait() // the errors are in errs
	return orders, errs
}

func (s *Scheduler) prepare(ctx context.Context, req Request, findAssistant func() (*tables.Assistant, error)) (*Order, error) {
	if err := req.Check(); err != nil {
		return nil, err
	}
	if err := s.cfg.Webhooks.Check(req.Webhook); err != nil {
		return nil, wire.Invalid("%v", err)
	}
	assistant, err := findAssistant()
	if err != nil {
		return nil, err
	}
	graph, err := s.Graph(assistant.Graph)
	err = cmp.Or(err, req.Pass.AllowGraph(assistant.Graph))
	if err != nil {
		return nil, err
	}
	now := tables.Now()
	o := &Order{pass: req.Pass, Run: &tables.Run{
		Owner:       req.Owner,
		Graph:       assistant.Graph,
		Fingerprint: graph.Fingerprint,
		Digest:      req.Key.digest,
		Trace:       req.Trace,
		Due:         now.Add(time.Duration(req.AfterSeconds * float64(time.Second))),
		Run: wire.Run{
			ID:        cmp.Or(req.Key.id, wire.NewID()),
			Thread:    req.Thread,
			Assistant: assistant.ID,
			Status:    wire.Pending,
			Strategy:  cmp.Or(req.Strategy, wire.Enqueue),
			Created:   now,
			Updated:   now,
		},
	}}
	o.Subject = req.By.Subject
	o.Role = req.By.Role
	if err := s.findThread(ctx, o, req); err != nil {
		return nil, err
	}
	if err := s.checkKeyUnused(ctx, o, req.Key); err != nil {
		return nil, err
	}
	o.mergeSettings(&assistant.Assistant, req.RunRequest)
	if err := s.checkSecrets(o); err != nil {
		return nil, err
	}
	if o.Strategy == wire.Steer && (targetOf(o.Run).ID != "" || targetOf(o.Run).Namespace != "") {
		return nil, wire.Invalid("a run that steers joins the thread as it is now, and takes no checkpoint")
	}
	if err := s.checkWrites(graph, o); err != nil {
		return nil, err
	}
	if req.plainInput {
		return o, s.keepToPlainInput(ctx, graph, o)
	}
	return o, nil
}

func (s *Scheduler) findThread(ctx context.Context, o *Order, req Request) (err error) {
	if req.Thread == "" {
		o.Thread = wire.NewID()
		o.stateless = true
		grace := graceOfTemporary
		if req.Key.id != "" {
			o.Thread = derivedID("thread", req.Key.id)
			grace = graceOfKeyed
		}
		if req.OnCompletion != "keep" {
			o.expires = o.Due.Add(grace)
		}
		return nil
	}
	if req.thread != nil {
		o.thread = req.thread
		return o.fitThread()
	}
	o.thread, err = s.Thread(ctx, req.scope(), req.Thread)
	if req.IfNotExists == "create" && wire.Is(err, http.StatusNotFound) {
		return catalog.CheckThreadID(req.Thread)
	}
	if err != nil {
		return err
	}
	return o.fitThread()
}

func (o *Order) fitThread() error {
	o.Owner = o.thread.Owner
	return o.fitGraph(cmp.Or(o.thread.Graph, o.Graph))
}

func (o *Order) fitGraph(graph string) error {
	if graph != o.Graph {
		return wire.Refuse(http.StatusConflict, "thread %q belongs to graph %q, not %q; use a new thread. "+
			"A RemoteGraph node takes its parent's thread id, so call each from a node of your own, with a thread_id of its own in config.configurable, "+
			"such as uuid5(UUID(parent_thread_id), %[3]q)", o.Thread, graph, o.Graph)
	}
	return nil
}

// labels returns the labels that the order's thread lacks: its graph and assistant and, if it is new, whose it is.
func (o *Order) labels() map[string]string {
	metadata := o.graphMetadata()
	if o.thread == nil {
		metadata = o.newThreadMetadata()
	}
	if o.thread == nil && o.Owner != "" {
		metadata[catalog.OwnerKey] = wire.Quote(o.Owner)
	}
	labels := map[string]string{}
	for key, value := range metadata {
		if o.thread == nil || !bytes.Equal(o.thread.Metadata[key], value) {
			labels[engine.MetadataPrefix+key], _ = engine.Canonical(value) // it is JSON already
		}
	}
	return labels
}

// newThreadMetadata also names the subject of a cron's or the program's run, so that their erasure finds its thread.
func (o *Order) newThreadMetadata() wire.Object {
	metadata := o.graphMetadata()
	if o.Subject != "" && o.Subject != o.Owner {
		metadata[catalog.SubjectKey] = wire.Quote(o.Subject)
	}
	return o.pass.Stamp(metadata)
}

func (o *Order) graphMetadata() wire.Object {
	return wire.Object{"graph_id": wire.Quote(o.Graph), "assistant_id": wire.Quote(o.Assistant)}
}

// mergeSettings sets the order's settings and metadata to the assistant's, overridden by the
// request's. It moves the request's credentials out of them, into Secrets.
func (o *Order) mergeSettings(a *wire.Assistant, req wire.RunRequest) {
	k := req.Kwargs
	secrets := wire.Secrets{}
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
	// A setting can be in configurable or in context. The request's wins, even if the assistant has it in the other.
	inherited := maps.Clone(a.Context)
	maps.DeleteFunc(inherited, func(key string, _ wire.JSON) bool { return asked[key] != nil })
	k.Context = wire.Merge(inherited, secrets.Take(k.Context))
	if len(k.StreamMode) == 0 {
		k.StreamMode = wire.Strings{"values"}
	}
	if during := req.CheckpointDuring; k.Durability == "" && during != nil && !*during {
		k.Durability = "exit"
	}
	o.Kwargs = k
	o.Metadata = wire.Merge(a.Metadata, secrets.Take(req.Metadata), o.pass.Filter(), o.graphMetadata())
	if len(secrets) > 0 {
		o.Secrets = secrets
	}
}

func (s *Scheduler) checkWrites(graph *wire.Graph, o *Order) (err error) {
	k := &o.Kwargs
	moveFrontEndTools(graph, k)
	// Front ends send their copy of the state with an answer, and LangGraph ignores it.
	if wire.IsNull(k.Input) || !k.Command.IsEmpty() {
		k.Input = nil
	}
	if k.Input != nil {
		k.Command = nil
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

// moveFrontEndTools takes the tools that AG-UI puts in a run's input to where an agent
// looks for them. A graph that has a field of that name gets them there.
func moveFrontEndTools(graph *wire.Graph, k *wire.Kwargs) {
	const key = "tools"
	tools := gjson.GetBytes(k.Input, key)
	named := tools.Get("0.name").Exists() || tools.Get("0.function.name").Exists()
	if !tools.IsArray() || !named || graph.Runtime.Graph.Schema.Field(key) != nil {
		return
	}
	k.Context = wire.Merge(k.Context, wire.Object{agent.FrontEndToolsKey: wire.JSON(tools.Raw)})
}

// Sequel returns a request that goes on with a thread as its last run was set up.
func (s *Scheduler) Sequel(ctx context.Context, t *catalog.Thread) (Request, error) {
	req := Request{Owner: t.Owner, Thread: t.ID}
	last, err := s.DB.LastStarted(ctx, t.ID)
	if err != nil || last == nil {
		req.Assistant = cmp.Or(t.Metadata.Text("assistant_id"), t.Graph)
		return req, err
	}
	k := last.Kwargs
	req.Assistant = last.Assistant
	req.Metadata = last.Metadata
	req.Kwargs = wire.Kwargs{
		Config:          k.Config,
		Context:         k.Context,
		Durability:      k.Durability,
		Webhook:         k.Webhook,
		StreamMode:      k.StreamMode,
		StreamSubgraphs: k.StreamSubgraphs,
		InterruptBefore: k.InterruptBefore,
		InterruptAfter:  k.InterruptAfter,
		Priority:        k.Priority,
	}
	_, err = s.Assistant(ctx, catalog.Scope{Owner: t.Owner}, last.Assistant)
	if wire.Is(err, http.StatusNotFound) {
		req.Assistant = last.Graph
		err = nil
	}
	return req, err
}
