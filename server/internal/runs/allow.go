package runs

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"net/http"
	"slices"

	"github.com/heddle/heddle"
	"github.com/heddle/heddle/internal/engine"
	"github.com/heddle/heddle/internal/journal"
	"github.com/heddle/heddle/server/internal/access"
	"github.com/heddle/heddle/server/internal/catalog"
	"github.com/heddle/heddle/server/internal/tables"
	"github.com/heddle/heddle/server/internal/wire"
)

// userSetting names the user in a run's settings. A guest's is their subject.
const userSetting = "user_id"

// modelMetadata is the key of a run's metadata from which package cli takes the model, unless --model is given.
const modelMetadata = "heddle_model"

// ownSettings are set or taken out by the server. Clients send them back, which is not choosing a setting.
var ownSettings = []string{"thread_id", "run_id", "assistant_id", "graph_id", "checkpoint_id", "checkpoint_ns"}

// actionsOf returns what a caller must be allowed for a request. freeSettings are those that anyone may choose.
func actionsOf(req *wire.RunRequest, stateless bool, freeSettings []string) []access.Action {
	c := cmp.Or(req.Command, new(wire.Command))
	answers := !wire.IsNull(c.Resume) || len(c.Responses) > 0
	// A stateless run makes a thread, even if it has only a command.
	input := stateless || c.IsEmpty() && !wire.IsNull(req.Input)
	amends := !wire.IsNull(c.Update) || !wire.IsNull(c.Goto)
	namespace, checkpoint := forkOf(req)
	breaks := len(req.InterruptBefore)+len(req.InterruptAfter) > 0
	settings := slices.Collect(maps.Keys(wire.Merge(req.Config.Configurable, req.Context)))
	chosen := slices.ContainsFunc(settings, func(key string) bool {
		return !slices.Contains(ownSettings, key) && !slices.Contains(freeSettings, key)
	})
	model := req.Metadata[modelMetadata] != nil
	limits := req.Config.RecursionLimit != 0 || req.Config.MaxConcurrency != 0
	timing := req.AfterSeconds != 0 || req.Priority != 0 || req.Durability != "" || req.CheckpointDuring != nil

	actions := []access.Action{access.StartRuns}
	add := func(action access.Action, needed bool) {
		if needed {
			actions = append(actions, action)
		}
	}
	add(access.SendInput, input)
	add(access.Answer, answers)
	// With neither input nor answers a run continues, which also passes a breakpoint.
	add(access.ChangeThreads, !input && !answers || amends || breaks || namespace != "" || checkpoint != "" || req.Strategy == wire.Rollback)
	add(access.ConfigureRuns, chosen || model || limits || timing || req.Webhook != "")
	add(access.CancelRuns, req.Strategy == wire.Interrupt)
	return actions
}

// forkOf returns the namespace and the id of the checkpoint that a request names.
func forkOf(req *wire.RunRequest) (namespace, id string) {
	if req.Checkpoint != nil {
		return req.Checkpoint.Namespace, req.Checkpoint.ID
	}
	return "", cmp.Or(req.CheckpointID, req.Config.Configurable.Text("checkpoint_id"))
}

// admitRequest refuses what a request's caller may not do, and fills in what the thread's last run had.
func (s *Scheduler) admitRequest(ctx context.Context, req Request) (Request, error) {
	pass := req.Pass
	if pass == nil {
		return req, nil
	}
	req.By = pass.Actor()
	req.plainInput = !pass.May(access.ChangeThreads)
	goesOn := req.Thread != "" && (!req.Command.IsEmpty() || wire.IsNull(req.Input))
	if req.plainInput {
		if err := s.dropHeadCheckpoint(ctx, &req); err != nil {
			return req, err
		}
	}
	for _, action := range actionsOf(&req.RunRequest, req.Thread == "", pass.Guests.Settings) {
		if err := pass.Allow(action); err != nil {
			return req, err
		}
	}
	if err := s.allowNewThread(ctx, req); err != nil {
		return req, err
	}
	if !pass.May(access.ConfigureRuns) && !goesOn {
		req.Context = wire.Merge(req.Context, wire.Object{userSetting: wire.Quote(pass.Subject)})
	}
	if !goesOn {
		return req, nil
	}
	t, err := s.Thread(ctx, req.scope(), req.Thread)
	if wire.Is(err, http.StatusNotFound) && !req.AsLastRun {
		return req, nil // it is created or refused later
	}
	if err != nil {
		return req, err
	}
	req.thread = t
	if err := s.checkAnswerer(ctx, req); err != nil {
		return req, err
	}
	return req, s.inherit(ctx, &req)
}

// allowNewThread refuses a run that would create its thread, if the caller may not do that.
func (s *Scheduler) allowNewThread(ctx context.Context, req Request) error {
	if req.Thread == "" || req.IfNotExists != "create" || req.Pass.May(access.CreateThreads) {
		return nil
	}
	_, err := s.Thread(ctx, req.scope(), req.Thread)
	if wire.Is(err, http.StatusNotFound) {
		return req.Pass.Allow(access.CreateThreads)
	}
	return err
}

// dropHeadCheckpoint takes out a checkpoint that is the thread's newest. Front ends name it with every message, and that is no fork.
func (s *Scheduler) dropHeadCheckpoint(ctx context.Context, req *Request) error {
	namespace, id := forkOf(&req.RunRequest)
	if req.Thread == "" || namespace != "" || id == "" {
		return nil
	}
	t, err := s.Thread(ctx, req.scope(), req.Thread)
	if err != nil {
		return err
	}
	head, err := s.Runtime(t.Graph).Log(t.ID).Newest(ctx, journal.Root, t.Row.Seq)
	if head == nil || head.ID.String() != id {
		return err
	}
	req.Checkpoint = nil
	req.CheckpointID = ""
	req.Config.Configurable = wire.Merge(req.Config.Configurable) // a copy, since the map is the caller's
	delete(req.Config.Configurable, "checkpoint_id")
	return nil
}

// checkAnswerer refuses an answer to a waiting question that is not the caller's. The engine checks
// that too, and also for a question that is asked later, but can only fail the run, not the request.
func (s *Scheduler) checkAnswerer(ctx context.Context, req Request) error {
	answers := answersOf(&tables.Run{Run: wire.Run{Kwargs: req.Kwargs}})
	if namespace, id := forkOf(&req.RunRequest); len(answers) == 0 || req.By.Subject == "" || namespace != "" || id != "" {
		return nil
	}
	_, waiting, err := s.Runtime(req.thread.Graph).Asking(ctx, req.Thread)
	if err != nil && !errors.Is(err, heddle.ErrDamaged) { // the run itself reports damage
		return err
	}
	for _, q := range waiting {
		if answers[""] == nil && answers[q.ID] == nil {
			continue
		}
		if err := engine.MayAnswer(req.By, q); err != nil {
			return err
		}
	}
	return nil
}

// inherit gives a run without input the settings of the thread's last run, unless it has its own, so that
// an answer does not lose a setting such as the user. If the caller may not choose settings, or asks for
// AsLastRun, the run also gets that run's assistant, limits, durability, webhook and priority.
func (s *Scheduler) inherit(ctx context.Context, req *Request) error {
	mayChoose := req.Pass.May(access.ConfigureRuns)
	own := wire.Merge(req.Config.Configurable, req.Context)
	maps.DeleteFunc(own, func(key string, _ wire.JSON) bool { return slices.Contains(ownSettings, key) })
	if mayChoose && !req.AsLastRun && len(own) > 0 {
		return nil
	}
	last, err := s.Sequel(ctx, req.thread)
	if err != nil {
		return err
	}
	if mayChoose && !req.AsLastRun && !s.sameAssistant(req.Assistant, last.Assistant, req.thread) {
		return nil // the other assistant's settings are what it asks for
	}
	if !mayChoose {
		delete(req.Context, userSetting)
		delete(req.Config.Configurable, userSetting)
	}
	req.Config.Configurable = wire.Merge(last.Config.Configurable, req.Config.Configurable)
	req.Context = wire.Merge(last.Context, req.Context)
	if mayChoose && !req.AsLastRun {
		return nil
	}
	req.Assistant = last.Assistant
	req.Config.RecursionLimit = cmp.Or(req.Config.RecursionLimit, last.Config.RecursionLimit)
	req.Config.MaxConcurrency = last.Config.MaxConcurrency
	req.Config.Tags = last.Config.Tags
	req.Durability = last.Durability
	req.Webhook = last.Webhook
	req.Priority = last.Priority
	if req.plainInput {
		req.InterruptBefore = last.InterruptBefore
		req.InterruptAfter = last.InterruptAfter
	}
	if req.AsLastRun {
		req.StreamMode = last.StreamMode
		req.StreamSubgraphs = last.StreamSubgraphs
	}
	return nil
}

// sameAssistant reports whether a request names the assistant of a thread's last run, or only the thread's graph.
func (s *Scheduler) sameAssistant(asked, last string, t *catalog.Thread) bool {
	return asked == t.Graph || s.AssistantID(asked) == s.AssistantID(last)
}
