package events

import (
	"log/slog"
	"slices"
	"strings"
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
	if e.Data, err = wire.Marshal(data); err != nil {
		n.logger.Warn("heddle: an event is not JSON, and was left out of the stream", "run", n.run.ID, "event", e.Name, "err", err)
		return
	}
	e.Millis = time.Now().UnixMilli()
	n.out = append(n.out, e)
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
		n.checkpoint(e.Snapshot)
	case heddle.EventTaskStart:
		n.taskStarted(e)
	case heddle.EventUpdate:
		written := n.graph.At(e.Namespace).Written(e.Task.Result)
		n.wroteMessages(e, written)
		n.inMode("updates", e.Namespace, wire.Fields{e.Task.Node: written})
		n.channel("updates", e.Namespace, e.Task.Node, written)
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

func (n *Narrator) taskStarted(e heddle.Event[wire.JSON]) {
	task := wire.Fields{"id": e.Task.ID, "name": e.Task.Node, "triggers": []string{"branch:to:" + e.Task.Node}, "interrupts": []any{}}
	n.channel("tasks", e.Namespace, e.Task.Node, task)
	if n.wants("tasks", e.Namespace) || n.wants("debug", e.Namespace) || n.wants("events", e.Namespace) {
		input, err := e.Input()
		if err != nil {
			n.logger.Warn("heddle: a task's input is not JSON", "run", n.run.ID, "err", err)
		}
		if task["input"] = e.Task.Arg; e.Task.Arg == nil {
			task["input"] = n.graph.At(e.Namespace).Values(input)
		}
		n.inMode("tasks", e.Namespace, task)
		n.debug("task", e.Namespace, e.Step, task)
		n.callback(e, "on_chain_start", e.Task.Node, e.Task.ID, wire.Fields{"input": task["input"]})
	}
	if child := e.Task.Namespace; child != "" {
		n.enter(child)
		n.subgraph(child, "started", "")
	}
}

func (n *Narrator) taskEnded(e heddle.Event[wire.JSON]) {
	ending, failure := "interrupted", wire.ErrorText(e.Task.Error)
	task := wire.Fields{"id": e.Task.ID, "name": e.Task.Node, "result": wire.Object{}, "interrupts": wire.Questions(e.Task.Interrupts), "error": nil}
	switch {
	case failure != "":
		ending, task["error"] = "failed", failure
	case e.Task.Done:
		ending, task["result"] = "completed", n.graph.At(e.Namespace).Written(e.Task.Result)
		n.callback(e, "on_chain_end", e.Task.Node, e.Task.ID, wire.Fields{"output": task["result"]})
	}
	n.inMode("tasks", e.Namespace, task)
	n.debug("task_result", e.Namespace, e.Step, task)
	n.channel("tasks", e.Namespace, e.Task.Node, task)
	if e.Namespace != "" && len(e.Task.Interrupts) > 0 {
		n.inMode("updates", e.Namespace, wire.Fields{interruptKey: task["interrupts"]})
	}
	n.leave(scopeOf(e), ending, failure)
	if child := e.Task.Namespace; child != "" {
		n.leave(child, ending, failure)
		n.subgraph(child, ending, failure)
	}
}

// scopeOf returns the namespace of an event's task, under which its messages and tools are told.
func scopeOf(e heddle.Event[wire.JSON]) string {
	return strings.TrimPrefix(e.Namespace+"|"+e.Task.Node+":"+e.Task.ID, "|")
}

func (n *Narrator) enter(namespace string) {
	if !slices.Contains(n.open, namespace) {
		n.open = append(n.open, namespace)
		n.lifecycle(namespace, "started", "")
	}
}

func (n *Narrator) leave(namespace, ending, failure string) {
	if i := slices.Index(n.open, namespace); i >= 0 {
		n.open = slices.Delete(n.open, i, i+1)
		n.lifecycle(namespace, ending, failure)
	}
}

func (n *Narrator) lifecycle(namespace, event, failure string) {
	data := wire.Fields{"event": event, "graph_name": n.run.Graph}
	if namespace != "" {
		data["graph_name"] = wire.NodeOf(namespace[strings.LastIndexByte(namespace, '|')+1:])
	}
	if failure != "" {
		data["error"] = failure
	}
	n.channel("lifecycle", namespace, "", data)
}

func (n *Narrator) subgraph(namespace, event, failure string) {
	if !n.wants("lifecycle", "") {
		return
	}
	data := wire.Fields{"event": event, "namespace": wire.Segments(namespace)}
	if failure != "" {
		data["error"] = wire.Failure{Kind: "NodeError", Message: failure}
	}
	n.stream("lifecycle", namespace, data)
}

func (n *Narrator) tool(e heddle.Event[wire.JSON]) {
	call, scope := e.Call, scopeOf(e)
	old := wire.Fields{"toolCallId": call.ID, "name": call.Name}
	data := wire.Fields{"tool_call_id": call.ID}
	switch {
	case e.Kind == heddle.EventCallStart:
		old["event"], old["input"] = "on_tool_start", e.Data
		data["event"], data["tool_name"], data["input"] = "tool-started", call.Name, e.Data
		n.callback(e, "on_tool_start", call.Name, call.ID, wire.Fields{"input": e.Data})
	case call.Error != "":
		old["event"], old["error"] = "on_tool_error", wire.ErrorText(call.Error)
		data["event"], data["message"] = "tool-error", old["error"]
	default:
		old["event"], old["output"] = "on_tool_end", e.Data
		data["event"], data["output"] = "tool-finished", e.Data
		n.callback(e, "on_tool_end", call.Name, call.ID, wire.Fields{"output": e.Data})
	}
	n.inMode("tools", e.Namespace, old)
	n.enter(scope)
	n.channel("tools", scope, e.Task.Node, data)
}

// callback streams one of LangChain's callback events, which have no namespace.
func (n *Narrator) callback(e heddle.Event[wire.JSON], event, name, id string, data wire.Fields) {
	if n.wants("events", "") {
		n.stream("events", "", wire.Fields{"event": event, "name": name, "run_id": id, "tags": []string{}, "metadata": n.origin(e), "data": data})
	}
}

// origin says where in the graph an event comes from.
func (n *Narrator) origin(e heddle.Event[wire.JSON]) wire.Fields {
	scope := scopeOf(e)
	return wire.Fields{"langgraph_node": e.Task.Node, "langgraph_step": e.Step, "langgraph_checkpoint_ns": scope, "checkpoint_ns": scope,
		"run_id": n.run.ID, "thread_id": n.run.Thread, "graph_id": n.run.Graph, "assistant_id": n.run.Assistant,
		"tags": append([]string{}, n.run.Kwargs.Config.Tags...)}
}

const interruptKey = "__interrupt__"

// Ending is how a run ended.
type Ending struct {
	Status  string
	Failure *wire.Failure
	// Values are the state that it left, without private fields, or nil if unknown.
	Values wire.JSON
	// Paused says that it stopped at Questions or, without any, at a breakpoint.
	Paused    bool
	Questions []heddle.Question
}

// Ended tells of the run's end. Its last event is the run stream's "end", and
// the one before that the result.
func (n *Narrator) Ended(end Ending) {
	ending, failure, result := "completed", "", end.Values
	switch {
	case end.Failure != nil:
		ending, failure = "failed", end.Failure.Message
	case end.Paused || end.Status == wire.Interrupted:
		ending = "interrupted"
	}
	for len(n.open) > 0 {
		n.leave(n.open[len(n.open)-1], ending, failure)
	}
	if end.Values != nil && !slices.Equal(end.Values, n.values) {
		n.channel("values", "", "", end.Values)
		if !end.Paused && end.Status == wire.Success {
			n.inMode("values", "", end.Values)
		}
	}
	if end.Paused {
		result = n.paused(end)
	}
	if end.Failure != nil {
		n.stream("error", "", end.Failure)
	}
	n.lifecycle("", ending, failure)
	if end.Failure != nil {
		n.add(Event{Audience: Waiters}, wire.Fields{"__error__": end.Failure})
	} else {
		n.add(Event{Audience: Waiters}, result)
	}
	n.stream("end", "", wire.Fields{"run_id": n.run.ID, "status": end.Status})
}

// paused tells of the waiting questions, and returns the values with them.
func (n *Narrator) paused(end Ending) wire.JSON {
	questions := wire.Questions(end.Questions)
	n.inMode("updates", "", wire.Fields{interruptKey: questions})
	if len(questions) == 0 {
		return end.Values
	}
	list, _ := wire.Marshal(questions) // they were stored as JSON
	values := wire.With(end.Values, interruptKey, list)
	n.inMode("values", "", values)
	for _, q := range end.Questions {
		// The JS SDK reads payload, and the Python SDK value.
		n.channel("input.requested", "", "", wire.Fields{"interrupt_id": q.ID, "payload": q.Value, "value": q.Value})
	}
	return values
}
