package events

import (
	"fmt"
	"log/slog"
	"slices"
	"time"

	"github.com/heddle/heddle"
	"github.com/heddle/heddle/chat"
	"github.com/heddle/heddle/server/internal/tables"
	"github.com/heddle/heddle/server/internal/wire"
)

// Narrator turns what happens in one attempt of a run into both protocols'
// events: the run stream's modes that were asked for, and every channel of the
// thread protocol. It is not safe for concurrent use.
type Narrator struct {
	run    *tables.Run
	graph  *wire.Graph
	logger *slog.Logger
	out    []Event

	// open holds the namespaces whose lifecycle has started, in order.
	open    []string
	replies map[string]*reply
	told    map[mention]bool
	// values is the top-level state as the thread protocol last had it.
	values wire.JSON
	// updated counts each node's updates in the step that an earlier attempt left
	// unfinished. That attempt may have saved a task without telling of it.
	updated map[string]int
}

// NewNarrator returns a narrator. Without a graph it can tell only of the run's end.
func NewNarrator(run *tables.Run, graph *wire.Graph, logger *slog.Logger) *Narrator {
	return &Narrator{run: run, graph: graph, logger: logger, replies: map[string]*reply{}, told: map[mention]bool{}}
}

// Take returns the events since it was last called.
func (n *Narrator) Take() []Event {
	out := n.out
	n.out = nil
	return out
}

func (n *Narrator) add(e Event, data any) {
	var err error
	if e.Data, err = marshal(data); err != nil {
		n.logger.Warn("heddle: an event is not JSON, and was left out of the stream", "run", n.run.ID, "event", e.Name, "err", err)
		return
	}
	e.Millis = time.Now().UnixMilli()
	n.out = append(n.out, e)
}

// marshal survives the MarshalJSON of what a node has emitted, which runs outside that node.
func marshal(data any) (text []byte, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("panic: %v", cause)
		}
	}()
	return wire.Marshal(data)
}

// wants reports whether the run's stream has a mode, for a namespace.
func (n *Narrator) wants(mode, namespace string) bool {
	return slices.Contains(n.run.Kwargs.StreamMode, mode) && (namespace == "" || n.run.Kwargs.StreamSubgraphs)
}

func (n *Narrator) stream(name, namespace string, data any) {
	n.add(Event{Audience: RunStream, Name: name, Namespace: namespace}, data)
}

// inMode streams an event that has its mode's name, if that mode is wanted.
func (n *Narrator) inMode(mode, namespace string, data any) {
	if n.wants(mode, namespace) {
		n.stream(mode, namespace, data)
	}
}

func (n *Narrator) channel(method, namespace, node string, data any) {
	n.add(Event{Audience: ThreadProtocol, Name: method, Namespace: namespace, Node: node}, data)
}

// Began tells that a worker has taken the run.
func (n *Narrator) Began() {
	n.stream("metadata", "", wire.Fields{"run_id": n.run.ID, "thread_id": n.run.Thread, "attempt": n.run.Attempt})
	if n.run.Attempt == 1 {
		n.channel("lifecycle", "", "", wire.Fields{"event": "running", "graph_name": n.run.Graph})
	}
}

// Resumed tells of the state that the run goes on from.
func (n *Narrator) Resumed(s *heddle.Snapshot[wire.JSON]) {
	n.values = n.graph.Values(s.Values)
	n.inMode("values", "", n.values)
	n.channel("values", "", "", n.values)
}

// Answered tells that questions have got their answers.
func (n *Narrator) Answered(ids []string) {
	n.channel("input.answered", "", "", wire.Fields{"interrupt_ids": ids})
}

// Tell tells of one of the runtime's events.
func (n *Narrator) Tell(e heddle.Event[wire.JSON]) {
	switch e.Kind {
	case heddle.EventValues:
		n.inMode("values", e.Namespace, n.graph.At(e.Namespace).Values(e.Snapshot.Values))
	case heddle.EventCheckpoint:
		if n.updated != nil && e.Namespace == "" {
			n.missedUpdates(e.Snapshot)
			n.updated = nil
		}
		n.checkpoint(e.Snapshot)
	case heddle.EventTaskStart:
		n.taskStarted(e)
	case heddle.EventUpdate:
		if n.updated != nil && e.Namespace == "" {
			n.updated[e.Task.Node]++
		}
		n.update(e)
	case heddle.EventTaskEnd:
		n.taskEnded(e)
	case heddle.EventCustom:
		n.inMode("custom", e.Namespace, e.Data)
		n.channel("custom", e.Namespace, e.Task.Node, wire.Fields{"payload": e.Data})
	case heddle.EventToken:
		if chunk, ok := e.Data.(chat.Chunk); ok {
			n.token(e, chunk)
		}
	case heddle.EventCallStart, heddle.EventCallEnd:
		if e.Call.Kind == "tool" {
			n.tool(e)
		}
	}
}

// Kinds returns the kinds of event that Tell needs.
func (n *Narrator) Kinds() heddle.EventKind {
	kinds := heddle.AllEvents &^ heddle.EventInterrupt
	if !n.wants("values", "") {
		kinds &^= heddle.EventValues
	}
	return kinds
}

func (n *Narrator) update(e heddle.Event[wire.JSON]) {
	written := n.graph.At(e.Namespace).Written(e.Task.Result)
	n.wroteMessages(e, written)
	n.inMode("updates", e.Namespace, wire.Fields{e.Task.Node: written})
	n.channel("updates", e.Namespace, e.Task.Node, written)
}

func (n *Narrator) checkpoint(s *heddle.Snapshot[wire.JSON]) {
	if n.wants("checkpoints", s.Namespace) || n.wants("debug", s.Namespace) {
		state := n.graph.State(n.run.Thread, s)
		payload := struct {
			*wire.State
			Config       wire.Fields `json:"config"`
			ParentConfig wire.Fields `json:"parent_config"`
		}{State: state, Config: wire.Fields{"configurable": state.Checkpoint}}
		if state.Parent != nil {
			payload.ParentConfig = wire.Fields{"configurable": state.Parent}
		}
		n.inMode("checkpoints", s.Namespace, payload)
		n.debug("checkpoint", s.Namespace, s.Step, payload)
	}
	if s.Source == heddle.SourceInput {
		return
	}
	summary := wire.Fields{"id": s.ID, "step": s.Step, "source": s.Source}
	if s.Parent != "" {
		summary["parent_id"] = s.Parent
	}
	values := n.graph.At(s.Namespace).Values(s.Values)
	n.channel("checkpoints", s.Namespace, "", summary)
	n.channel("values", s.Namespace, "", values)
	if s.Namespace == "" {
		n.values = values
	}
}

func (n *Narrator) debug(kind, namespace string, step int, payload any) {
	n.inMode("debug", namespace, wire.Fields{"type": kind, "step": step, "timestamp": time.Now().UTC(), "payload": payload})
}
