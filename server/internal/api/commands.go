package api

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/heddle/heddle"
	"github.com/heddle/heddle/server/internal/catalog"
	"github.com/heddle/heddle/server/internal/runs"
	"github.com/heddle/heddle/server/internal/tables"
	"github.com/heddle/heddle/server/internal/wire"
)

type response struct {
	ID    string    `json:"interrupt_id"`
	Value wire.JSON `json:"response"`
}

type respondParams struct {
	response
	Responses []response  `json:"responses"`
	Update    wire.JSON   `json:"update"`
	Goto      wire.JSON   `json:"goto"`
	Config    wire.Config `json:"config"`
	Context   wire.Object `json:"context"`
	Metadata  wire.Object `json:"metadata"`
}

func (c *call) inputRespond(t *catalog.Thread, in *respondParams) (any, error) {
	key, err := c.key(in)
	if err != nil {
		return nil, err
	}
	// A repeat finds its question answered.
	run, err := c.Repeated(c.ctx, key)
	if run == nil && err == nil {
		run, err = c.respond(t, in, key)
	}
	if err != nil {
		return nil, err
	}
	return wire.Fields{"run_id": run.ID}, nil
}

func (c *call) respond(t *catalog.Thread, in *respondParams, key runs.Key) (*tables.Run, error) {
	_, s, err := c.State(c.ctx, t, wire.Checkpoint{})
	if err != nil {
		return nil, err
	}
	if len(in.Responses) == 0 {
		in.Responses = []response{in.response}
	}
	answers := wire.Object{}
	for _, r := range in.Responses {
		if !slices.ContainsFunc(s.Interrupts, func(q heddle.Question) bool { return q.ID == r.ID }) {
			return nil, &coded{"no_such_interrupt", fmt.Sprintf("no interrupt with id %.80q is waiting; it may have been answered already", r.ID)}
		}
		answers[r.ID] = r.Value
		if r.Value == nil {
			answers[r.ID] = wire.JSON("null")
		}
	}
	req := runs.Request{Owner: t.Owner, Thread: t.ID, AsLastRun: true}
	req.Command = &wire.Command{Responses: answers, Update: in.Update, Goto: in.Goto}
	req.Config = wire.Config{Configurable: in.Config.Configurable, RecursionLimit: in.Config.RecursionLimit}
	req.Context = in.Context
	req.Metadata = in.Metadata
	req.StrictResume = true // of two answers that race, the second must not apply its update
	req.Pass = c.pass
	req.Key = key
	req.Trace = c.trace()
	return c.Submit(c.ctx, req)
}

type stateParams struct {
	Namespace []string `json:"namespace"`
	Keys      []string `json:"keys"`
	Limit     int      `json:"limit"`
	Before    string   `json:"before"`
}

func (p *stateParams) at() wire.Checkpoint {
	return wire.Checkpoint{Namespace: strings.Join(p.Namespace, "|")}
}

func (c *call) stateGet(t *catalog.Thread, in *stateParams) (any, error) {
	state, err := c.state(t, in.at(), false)
	if errors.Is(err, heddle.ErrNotFound) {
		return nil, &coded{"no_such_namespace", err.Error()}
	}
	if err != nil {
		return nil, err
	}
	var values wire.Object
	if err := json.Unmarshal(state.Values, &values); err != nil {
		return nil, err
	}
	maps.DeleteFunc(values, func(key string, _ wire.JSON) bool { return in.Keys != nil && !slices.Contains(in.Keys, key) })
	result := wire.Fields{"values": values}
	if at := state.Checkpoint; at.ID != "" {
		result["checkpoint"] = wire.Fields{"id": at.ID, "ns": at.Namespace}
	}
	return result, nil
}

func (c *call) listCheckpoints(t *catalog.Thread, in *stateParams) (any, error) {
	found := []wire.Fields{}
	request := &historyRequest{Limit: in.Limit, Checkpoint: in.at(), Before: wire.Quote(in.Before)}
	err := c.eachCheckpoint(t, request, heddle.HistoryQuery{WithoutValues: true}, func(_ *wire.Graph, s *heddle.Snapshot[wire.JSON]) error {
		found = append(found, wire.Fields{"id": s.ID, "timestamp": s.Created.UTC(), "step": s.Step,
			"node_name": strings.Join(s.Writers, ","), "metadata": wire.Object(s.Metadata)})
		return nil
	})
	return wire.Fields{"checkpoints": found}, err
}

var agentStatuses = map[string]string{"idle": "completed", "busy": "running", "interrupted": "interrupted", "error": "failed"}

// agentTree describes the thread, and the subgraph calls of its open step.
func (c *call) agentTree(t *catalog.Thread, _ *struct{}) (any, error) {
	status, err := c.DB.Status(c.ctx, t.ID)
	if err != nil {
		return nil, err
	}
	state, err := c.state(t, wire.Checkpoint{}, true)
	if err != nil {
		return nil, err
	}
	return wire.Fields{"tree": treeOf(state, t.Graph, agentStatuses[status])}, nil
}

func treeOf(state *wire.State, name, status string) wire.Fields {
	children := []wire.Fields{}
	for _, task := range state.Tasks {
		if inner, ok := task.State.(*wire.State); ok && task.Result != nil {
			children = append(children, treeOf(inner, task.Name, "completed"))
		} else if ok {
			children = append(children, treeOf(inner, task.Name, status))
		}
	}
	return wire.Fields{"namespace": wire.Segments(state.Checkpoint.Namespace), "graph_name": name, "status": status, "children": children}
}
