package events

import (
	"slices"
	"strings"

	"github.com/heddle/heddle"
	"github.com/heddle/heddle/server/internal/wire"
)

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
