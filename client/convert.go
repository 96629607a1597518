package client

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/heddle/heddle"
	"github.com/heddle/heddle/chat"
	"github.com/heddle/heddle/internal/apiclient"
)

func infoOf(t apiclient.Thread) heddle.ThreadInfo {
	return heddle.ThreadInfo{
		ID:       t.ID,
		Graph:    apiclient.Text(t.Metadata, "graph_id"),
		Status:   heddle.Status(t.Status),
		Metadata: t.Metadata,
		Created:  t.Created,
		Updated:  t.Updated,
	}
}

func (c stateCodec[S]) snapshotOf(in apiclient.State) (heddle.Snapshot[S], error) {
	s := heddle.Snapshot[S]{
		ID:        in.Checkpoint.ID,
		Parent:    in.Parent.ID,
		Namespace: in.Checkpoint.Namespace,
		Created:   in.Created,
		Source:    heddle.Source(apiclient.Text(in.Metadata, "source")),
		Run:       apiclient.Text(in.Metadata, "run_id"),
		Metadata:  in.Metadata,
		Next:      in.Next,
		Waits:     in.Waits,
		Signals:   in.Signals,
	}
	s.Step, _ = strconv.Atoi(string(in.Metadata["step"])) // a thread that has not run has none
	for _, task := range in.Tasks {
		t := c.taskOf(task)
		s.Tasks = append(s.Tasks, t)
		s.Interrupts = append(s.Interrupts, t.Interrupts...)
		if !t.Done {
			s.Error = cmp.Or(s.Error, t.Error)
		}
	}
	var err error
	s.Values, err = c.decode(in.Values)
	return s, err
}

func (c stateCodec[S]) taskOf(in apiclient.Task) heddle.Task {
	t := heddle.Task{ID: in.ID, Node: in.Name, Namespace: in.Checkpoint.Namespace, Error: in.Error}
	for _, q := range in.Waiting() {
		t.Interrupts = append(t.Interrupts, heddle.Question{
			ID:       q.ID,
			Name:     q.Name,
			Node:     in.Name,
			Value:    q.Value,
			Schema:   q.AnswerSchema(),
			Deadline: q.Deadline,
		})
	}
	t.Done = in.Result != nil && len(t.Interrupts) == 0
	if t.Done {
		t.Result = c.writeOf(in.Name, in.Result)
	}
	return t
}

func (c stateCodec[S]) writeOf(node string, update apiclient.Object) *heddle.Write {
	w := &heddle.Write{Node: node}
	for _, field := range slices.Sorted(maps.Keys(update)) {
		verb, operand := c.schema.OpOf(field, update[field])
		w.Ops = append(w.Ops, heddle.Op{Field: field, Verb: verb.String(), Value: operand})
	}
	return w
}

// statusOf returns the status of a thread after a run. One that failed beside a waiting question has only refused an answer.
func statusOf[S any](s heddle.Snapshot[S], failed bool) heddle.Status {
	switch {
	case failed && (s.Error != "" || len(s.Interrupts) == 0):
		return heddle.StatusError
	case len(s.Next) > 0 || len(s.Interrupts) > 0:
		return heddle.StatusInterrupted
	}
	return heddle.StatusIdle
}

// eventsOf returns the library's events for one of the protocol's.
func (c stateCodec[S]) eventsOf(in apiclient.Event, replies *apiclient.Replies) ([]heddle.Event[S], error) {
	var events []heddle.Event[S]
	switch in.Name {
	case "custom":
		events = append(events, heddle.Event[S]{Kind: heddle.EventCustom, Data: in.Data})
	case apiclient.TokenEvent:
		events = tokenEvents[S](gjson.GetBytes(in.Data, "1.langgraph_node").Str, replies.Read(in.Data))
	case "updates":
		events = c.updateEvents(in.Data)
	case "values":
		if in.Namespace == "" {
			return c.valueEvents(in.Data)
		}
	}
	for i := range events {
		events[i].Namespace = in.Namespace
	}
	return events, nil
}

func tokenEvents[S any](node string, chunks []chat.Chunk) (events []heddle.Event[S]) {
	for _, chunk := range chunks {
		events = append(events, heddle.Event[S]{Kind: heddle.EventToken, Task: &heddle.Task{Node: node}, Data: chunk})
	}
	return events
}

const interruptKey = "__interrupt__"

func (c stateCodec[S]) updateEvents(data []byte) (events []heddle.Event[S]) {
	for node, written := range gjson.ParseBytes(data).ForEach {
		if strings.HasPrefix(node.Str, "__") { // questions, and LangGraph's notes
			continue
		}
		update := apiclient.Object{}
		for field, value := range written.Map() {
			update[field] = heddle.JSON(value.Raw)
		}
		task := &heddle.Task{Node: node.Str, Done: true, Result: c.writeOf(node.Str, update)}
		events = append(events, heddle.Event[S]{Kind: heddle.EventUpdate, Task: task})
	}
	return events
}

func (c stateCodec[S]) valueEvents(data []byte) ([]heddle.Event[S], error) {
	var fields apiclient.Object
	if err := json.Unmarshal(data, &fields); err != nil {
		return nil, fmt.Errorf("the server's values are not an object: %w", err)
	}
	if fields[interruptKey] != nil { // it repeats the last values
		return nil, nil
	}
	values, err := c.decode(fields)
	return []heddle.Event[S]{{Kind: heddle.EventValues, Snapshot: &heddle.Snapshot[S]{Values: values}}}, err
}
