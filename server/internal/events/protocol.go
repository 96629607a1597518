package events

import (
	"cmp"
	"encoding/json"
	"slices"
	"strings"

	"github.com/heddle/heddle/chat"
	"github.com/heddle/heddle/internal/journal"
	"github.com/heddle/heddle/server/internal/wire"
)

// forThreadProtocol projects an event, of a task if t is set, into all the thread protocol's channels.
func (p *projection) forThreadProtocol(e *journal.Event, t *task) {
	switch e.Kind {
	case journal.Began:
		if p.attempt == 1 {
			p.lifecycle("", "running", "")
		}
	case journal.Answered:
		p.send("input.answered", "", "", wire.Fields{"interrupt_ids": e.Answers})
	case journal.Resumed:
		p.send("values", "", "", p.values(e))
	case journal.Saved:
		p.tellCheckpoint(e)
	case journal.TaskStarted:
		p.send("tasks", t.namespace, t.Node, t.started())
		p.enter(t.SubgraphNamespace)
	case journal.TaskEnded:
		p.tellTaskEnd(e, t)
	case journal.Custom:
		p.tellCustom(e, t)
	case journal.Token:
		var chunk chat.Chunk
		if err := chunk.UnmarshalJSON(e.Data); err == nil {
			p.tellChunk(t, chunk)
		}
	case journal.ToolStarted, journal.ToolEnded:
		p.tellTool(e, t)
	case journal.Ended:
		// Clients would take the end of a run that never started for that of the one under way.
		if !e.End.Aside {
			p.tellEnd(e)
		}
	}
}

func (p *projection) tellCustom(e *journal.Event, t *task) {
	data := wire.Fields{"payload": wire.JSON(e.Data)}
	if name := customName(e.Data); name != "" {
		data["name"] = name
	}
	p.send("custom", t.namespace, t.Node, data)
}

// enter starts the lifecycle of a subgraph, unless it has started.
func (p *projection) enter(namespace string) {
	if namespace != "" && !slices.Contains(p.open, namespace) {
		p.open = append(p.open, namespace)
		p.lifecycle(namespace, "started", "")
	}
}

func (p *projection) leave(namespace, ending, failure string) {
	if i := slices.Index(p.open, namespace); i >= 0 {
		p.open = slices.Delete(p.open, i, i+1)
		p.lifecycle(namespace, ending, failure)
	}
}

func (p *projection) lifecycle(namespace, event, failure string) {
	data := wire.Fields{"event": event, "graph_name": p.event.Graph}
	if namespace != "" {
		data["graph_name"] = wire.NodeOf(namespace[strings.LastIndexByte(namespace, '|')+1:])
	}
	if failure != "" {
		data["error"] = failure
	}
	p.send("lifecycle", namespace, "", data)
}

func (p *projection) tellCheckpoint(e *journal.Event) {
	if e.Input {
		return
	}
	p.send("checkpoints", e.Namespace, "", later(func() (any, error) {
		cp, err := p.follower.Checkpoint(p.ctx, e)
		if err != nil {
			return nil, err
		}
		summary := wire.Fields{"id": cp.ID.String(), "step": cp.Number, "source": cp.Source.Name()}
		if parent := cp.Parent.String(); parent != "" {
			summary["parent_id"] = parent
		}
		return summary, nil
	}))
	p.send("values", e.Namespace, "", p.values(e))
}

func (p *projection) tellTaskEnd(e *journal.Event, t *task) {
	r := p.resultOf(e, t)
	if r == nil {
		return
	}
	if r.done {
		for _, m := range r.newMessages() {
			p.tellWrittenMessage(t, m)
		}
		p.send("updates", t.namespace, t.Node, r.written)
	}
	p.send("tasks", t.namespace, t.Node, t.ended(r))
	p.leave(t.SubgraphNamespace, r.ending(), r.failure)
}

// tellWrittenMessage tells of a model's message that a task wrote without streaming it.
func (p *projection) tellWrittenMessage(t *task, written message) {
	var m chat.Message
	if written.role != chat.RoleAssistant || !p.firstMention(written.id) || json.Unmarshal(written.json, &m) != nil {
		return
	}
	p.tellChunk(t, chat.Chunk{MessageID: m.ID, Text: m.Text()})
	for i, call := range m.ToolCalls {
		p.tellChunk(t, chat.Chunk{MessageID: m.ID, Call: &chat.CallChunk{
			Index: i,
			ID:    call.ID,
			Name:  call.Name,
			Args:  cmp.Or(call.BadArgs, string(call.Args)),
		}})
	}
	p.tellChunk(t, chat.Chunk{MessageID: m.ID, Last: true, Usage: m.Usage})
}

func (p *projection) tellChunk(t *task, chunk chat.Chunk) {
	tell := func(event string, data wire.Fields) {
		data["event"] = event
		// To tell apart the replies that stream at once, the JS SDK reads the first and the Python SDK the second.
		data["run_id"] = chunk.MessageID
		data["message_id"] = chunk.MessageID
		p.send("messages", t.namespace, t.Node, data)
	}
	r, isNew := p.replyTo(chunk)
	if isNew {
		p.firstMention(chunk.MessageID)
		tell("message-start", wire.Fields{"id": chunk.MessageID, "role": "ai", "metadata": wire.Fields{"langgraph_node": t.Node}})
	}
	blocks := len(r.blocks)
	index, piece := r.add(chunk)
	if len(r.blocks) > blocks {
		tell("content-block-start", wire.Fields{"index": index, "content": r.blocks[index].with("")})
	}
	switch {
	case piece != "":
		tell("content-block-delta", wire.Fields{"index": index, "delta": r.blocks[index].delta(piece)})
	case chunk.Failed:
		tell("error", wire.Fields{"message": "the model's reply broke off"})
	case chunk.Last:
		for index, b := range r.blocks {
			tell("content-block-finish", wire.Fields{"index": index, "content": b.finished()})
		}
		finish := wire.Fields{}
		if chunk.Usage != (chat.Usage{}) {
			finish["usage"] = chunk.Usage
		}
		tell("message-finish", finish)
	}
}

func (p *projection) tellTool(e *journal.Event, t *task) {
	data := wire.Fields{"tool_call_id": e.Call.ID}
	switch {
	case e.Kind == journal.ToolStarted:
		data["event"] = "tool-started"
		data["tool_name"] = e.Call.Name
		data["input"] = wire.JSON(e.Data)
	case e.Call.Error != "":
		data["event"] = "tool-error"
		data["message"] = wire.ErrorText(e.Call.Error)
	default:
		data["event"] = "tool-finished"
		data["output"] = wire.JSON(e.Data)
	}
	p.send("tools", t.namespace, t.Node, data)
}

func (p *projection) tellEnd(e *journal.Event) {
	if e.End.Failure != nil && p.attempt == 0 { // a refused run has only its end
		p.lifecycle("", "running", "")
	}
	ending := "completed"
	failure := ""
	switch end := e.End; {
	case end.Failure != nil:
		ending = "failed"
		failure = wire.FailureOf(end.Failure).Message
	case end.Paused || end.Status == wire.Interrupted:
		ending = "interrupted"
	}
	for len(p.open) > 0 {
		p.leave(p.open[len(p.open)-1], ending, failure)
	}
	if p.hasNewValues(e) {
		p.send("values", "", "", p.values(e))
	}
	for _, q := range questionsOf(e.End.Questions) {
		// The JS SDK reads payload, and the Python SDK value.
		p.send("input.requested", "", "", wire.Fields{"interrupt_id": q.ID, "payload": q.Value, "value": q.Value})
	}
	p.lifecycle("", ending, failure)
}
