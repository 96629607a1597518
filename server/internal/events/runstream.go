package events

import (
	"slices"
	"time"

	"github.com/tidwall/gjson"

	"github.com/heddle/heddle"
	"github.com/heddle/heddle/chat"
	"github.com/heddle/heddle/internal/engine"
	"github.com/heddle/heddle/internal/journal"
	"github.com/heddle/heddle/server/internal/wire"
)

// forRunStream projects an event, of a task if t is set, into the modes that its run was created with.
func (p *projection) forRunStream(e *journal.Event, t *task) {
	switch e.Kind {
	case journal.Began:
		p.send("metadata", "", "", wire.Fields{"run_id": p.run.ID, "thread_id": p.run.Thread, "attempt": p.attempt})
	case journal.Resumed:
		p.streamCheckpoint(e)
		p.inMode("values", "", p.values(e))
	case journal.Saved:
		p.streamCheckpoint(e)
		if e.Wrote {
			p.inMode("values", e.Namespace, p.values(e))
		}
	case journal.TaskStarted:
		p.streamTaskStart(e, t)
	case journal.TaskEnded:
		p.streamTaskEnd(e, t)
	case journal.Custom:
		p.streamCustom(e, t)
	case journal.Token:
		p.streamToken(e, t)
	case journal.ToolStarted, journal.ToolEnded:
		p.streamTool(e, t)
	case journal.Ended:
		p.streamEnd(e)
	case journal.Updated:
		p.send("state_update", "", "", later(func() (any, error) {
			values, err := p.valuesOf(e)
			return wire.Fields{"values": values, "checkpoint": wire.JSON(e.Data)}, err
		}))
	}
}

// wants reports whether the run's stream has any of some modes, for a namespace.
func (p *projection) wants(namespace string, modes ...string) bool {
	asked := func(mode string) bool { return slices.Contains(p.run.Kwargs.StreamMode, mode) }
	return slices.ContainsFunc(modes, asked) && (namespace == "" || p.run.Kwargs.StreamSubgraphs)
}

// inMode sends an event that has its mode's name, if that mode is wanted.
func (p *projection) inMode(mode, namespace string, data any) {
	if p.wants(namespace, mode) {
		p.send(mode, namespace, "", data)
	}
}

func (p *projection) debug(kind, namespace string, step int, payload later) {
	p.inMode("debug", namespace, later(func() (any, error) {
		data, err := payload()
		return wire.Fields{"type": kind, "step": step, "timestamp": time.UnixMilli(p.event.Millis).UTC(), "payload": data}, err
	}))
}

// callback sends one of LangChain's callback events, which have no namespace.
func (p *projection) callback(t *task, event, name, id, key string, value later) {
	p.inMode("events", "", later(func() (any, error) {
		data, err := value()
		return wire.Fields{"event": event, "name": name, "run_id": id, "tags": []string{}, "metadata": p.origin(t), "data": wire.Fields{key: data}}, err
	}))
}

// customName returns the channel of a custom event, which is the "name" in its data, or "".
func customName(data []byte) string { return gjson.GetBytes(data, "name").Str }

func (p *projection) streamCustom(e *journal.Event, t *task) {
	p.inMode("custom", t.namespace, wire.JSON(e.Data))
	if name := customName(e.Data); name != "" && p.wants("", "events") {
		p.send("events", "", "", wire.Fields{"event": "on_custom_event", "name": name, "run_id": t.ID.String(),
			"tags": []string{}, "metadata": p.origin(t), "data": wire.JSON(e.Data)})
	}
}

func known(value any) later { return func() (any, error) { return value, nil } }

// origin says where in the graph an event comes from, and has its run's metadata.
func (p *projection) origin(t *task) wire.Fields {
	scope := t.scope()
	origin := wire.Fields{"langgraph_node": t.Node, "langgraph_step": t.Step, "langgraph_checkpoint_ns": scope, "checkpoint_ns": scope,
		"run_id": p.run.ID, "thread_id": p.run.Thread, "graph_id": p.run.Graph, "assistant_id": p.run.Assistant,
		"tags": append([]string{}, p.run.Kwargs.Config.Tags...)}
	for key, value := range p.run.Metadata {
		if origin[key] == nil {
			origin[key] = value
		}
	}
	return origin
}

// streamCheckpoint tells of a new checkpoint or, as LangGraph does too, of the one that a run goes on from.
func (p *projection) streamCheckpoint(e *journal.Event) {
	if !p.wants(e.Namespace, "checkpoints", "debug") {
		return
	}
	cp, err := p.follower.Checkpoint(p.ctx, e)
	if err != nil {
		p.err = err
		return
	}
	payload := later(func() (any, error) { return p.checkpointOf(e, cp) })
	p.inMode("checkpoints", e.Namespace, payload)
	p.debug("checkpoint", e.Namespace, cp.Number, payload)
}

// checkpointOf describes a checkpoint, with its tasks as they were planned.
func (p *projection) checkpointOf(e *journal.Event, cp *journal.Checkpoint) (any, error) {
	values, err := p.valuesOf(e)
	if err != nil {
		return nil, err
	}
	s := &heddle.Snapshot[wire.JSON]{
		ID:        cp.ID.String(),
		Parent:    cp.Parent.String(),
		Namespace: e.Namespace,
		Step:      cp.Number,
		Source:    heddle.Source(cp.Source.Name()),
		Created:   cp.ID.Time(),
		Run:       p.run.ID,
		Metadata:  p.run.Metadata,
		Values:    values,
	}
	for i, planned := range cp.Next {
		t := heddle.Task{ID: cp.TaskID(i).String(), Node: planned.Node, Namespace: engine.TaskNamespace(e.Namespace, cp, i)}
		if planned.Arg != nil {
			t.Arg = planned.Arg.JSON
		}
		s.Next = append(s.Next, t.Node)
		s.Tasks = append(s.Tasks, t)
	}
	payload := struct {
		*wire.State
		Config       wire.Fields `json:"config"`
		ParentConfig wire.Fields `json:"parent_config"`
	}{State: wire.StateOf(p.run.Thread, s, wire.StoredShape(p.fields[pathOf(e.Namespace)], nil))}
	payload.Config = wire.Fields{"configurable": payload.Checkpoint}
	if payload.Parent != nil {
		payload.ParentConfig = wire.Fields{"configurable": payload.Parent}
	}
	return payload, nil
}

func (p *projection) streamTaskStart(e *journal.Event, t *task) {
	input := later(func() (any, error) {
		cp, err := p.follower.Checkpoint(p.ctx, e)
		if err != nil {
			return nil, err
		}
		if arg := cp.Next[t.Index].Arg; arg != nil {
			return wire.JSON(arg.JSON), nil
		}
		return p.valuesOf(e)
	})
	payload := later(func() (_ any, err error) {
		described := t.started()
		described["input"], err = input()
		return described, err
	})
	p.inMode("tasks", t.namespace, payload)
	p.debug("task", t.namespace, t.Step, payload)
	if p.wants(t.namespace, "tasks", "debug", "events") {
		p.callback(t, "on_chain_start", t.Node, t.ID.String(), "input", input)
	}
	p.streamSubgraph(t, "started", "")
}

func (p *projection) streamTaskEnd(e *journal.Event, t *task) {
	if !p.wants("", "events", "lifecycle") && !p.wants(t.namespace, "updates", "messages", "messages-tuple", "tasks", "debug") {
		return
	}
	r := p.resultOf(e, t)
	if r == nil {
		return
	}
	if r.done {
		p.streamWrittenMessages(t, r)
		p.inMode("updates", t.namespace, wire.Fields{t.Node: r.written})
	}
	if r.ending() == "completed" {
		p.callback(t, "on_chain_end", t.Node, t.ID.String(), "output", known(r.written))
	}
	p.inMode("tasks", t.namespace, t.ended(r))
	p.debug("task_result", t.namespace, t.Step, known(t.ended(r)))
	if t.namespace != "" && len(r.questions) > 0 {
		p.inMode("updates", t.namespace, wire.Fields{interruptKey: r.questions})
	}
	p.streamSubgraph(t, r.ending(), r.failure)
}

func (p *projection) streamSubgraph(t *task, event, failure string) {
	if t.SubgraphNamespace == "" || !p.wants("", "lifecycle") {
		return
	}
	data := wire.Fields{"event": event, "namespace": wire.Segments(t.SubgraphNamespace)}
	if failure != "" {
		data["error"] = wire.Failure{Kind: "NodeError", Message: failure}
	}
	p.send("lifecycle", t.SubgraphNamespace, "", data)
}

func (p *projection) streamToken(e *journal.Event, t *task) {
	var chunk chat.Chunk
	if !p.wants("", "events", "messages", "messages-tuple") || chunk.UnmarshalJSON(e.Data) != nil {
		return
	}
	r, isNew := p.replyTo(chunk)
	if p.wants("", "events", "messages") { // only these show more than the chunk
		r.add(chunk)
	}
	data := r.withFinishReason(chunk, e.Data)
	p.streamModelCallbacks(t, r, isNew, chunk, data)
	if !p.wants(t.namespace, "messages", "messages-tuple") {
		return
	}
	first := p.firstMention(chunk.MessageID)
	if p.wants(t.namespace, "messages-tuple") {
		p.send("messages", t.namespace, "", []any{data, p.origin(t)})
	}
	if !p.wants(t.namespace, "messages") {
		return
	}
	soFar := later(func() (any, error) { return []any{r.soFar(chunk.MessageID)}, nil })
	if first {
		p.send("messages/metadata", t.namespace, "", wire.Fields{chunk.MessageID: wire.Fields{"metadata": p.origin(t)}})
	}
	if !chunk.Last {
		p.send("messages/partial", t.namespace, "", soFar)
	} else if !chunk.Failed {
		p.send("messages/complete", t.namespace, "", soFar)
	}
}

// streamModelCallbacks tells of a chunk, whose JSON is data, as LangChain does. The model's prompt is not stored.
func (p *projection) streamModelCallbacks(t *task, r *reply, isNew bool, chunk chat.Chunk, data wire.JSON) {
	if !p.wants("", "events") {
		return
	}
	if isNew {
		p.callback(t, "on_chat_model_start", "model", chunk.MessageID, "input", known(wire.Fields{}))
	}
	if !chunk.Last {
		data = wire.With(data, "response_metadata", wire.JSON("{}"))
	}
	p.callback(t, "on_chat_model_stream", "model", chunk.MessageID, "chunk", known(data))
	if chunk.Last {
		whole := r.soFar(chunk.MessageID)
		whole.Usage = chunk.Usage
		p.callback(t, "on_chat_model_end", "model", chunk.MessageID, "output", known(whole))
	}
}

// streamWrittenMessages sends the messages that a task wrote without streaming them.
func (p *projection) streamWrittenMessages(t *task, r *result) {
	if !p.wants(t.namespace, "messages", "messages-tuple") {
		return
	}
	for _, m := range r.newMessages() {
		if !p.firstMention(m.id) {
			continue
		}
		if p.wants(t.namespace, "messages-tuple") {
			p.send("messages", t.namespace, "", []any{m.json, p.origin(t)})
		}
		if p.wants(t.namespace, "messages") {
			p.send("messages/metadata", t.namespace, "", wire.Fields{m.id: wire.Fields{"metadata": p.origin(t)}})
			p.send("messages/complete", t.namespace, "", []any{m.json})
		}
	}
}

func (p *projection) streamTool(e *journal.Event, t *task) {
	call := e.Call
	value := wire.JSON(e.Data)
	data := wire.Fields{"toolCallId": call.ID, "name": call.Name}
	switch {
	case e.Kind == journal.ToolStarted:
		data["event"] = "on_tool_start"
		data["input"] = value
		p.callback(t, "on_tool_start", call.Name, call.ID, "input", known(value))
	case call.Error != "":
		data["event"] = "on_tool_error"
		data["error"] = wire.ErrorText(call.Error)
		p.callback(t, "on_tool_error", call.Name, call.ID, "error", known(data["error"]))
	default:
		data["event"] = "on_tool_end"
		data["output"] = value
		p.callback(t, "on_tool_end", call.Name, call.ID, "output", known(value))
	}
	p.inMode("tools", t.namespace, data)
}

func (p *projection) streamEnd(e *journal.Event) {
	end := e.End
	if end.Failure != nil && p.attempt == 0 { // a refused run has only its end, and clients take its id from this
		p.send("metadata", "", "", wire.Fields{"run_id": p.run.ID, "thread_id": p.run.Thread, "attempt": 1})
	}
	if end.Paused {
		p.inMode("updates", "", wire.Fields{interruptKey: questionsOf(end.Questions)})
	}
	switch {
	case end.Failure != nil:
		p.send("error", "", "", wire.FailureOf(end.Failure))
	case len(end.Questions) > 0:
		p.inMode("values", "", p.valuesWithQuestions(e))
	case end.Status == wire.Success && p.hasNewValues(e):
		p.inMode("values", "", p.values(e))
	}
	p.sendEnd(end.Status)
}
