package langgraph

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/heddle/heddle/internal/apiclient"
	"github.com/heddle/heddle/internal/engine"
	"github.com/heddle/heddle/internal/journal"
	"github.com/heddle/heddle/internal/state"
	"github.com/heddle/heddle/internal/suggest"
)

// converter turns the whole states of one graph or subgraph call into what each step changed.
type converter struct {
	*ImportOptions
	graph *engine.Graph
	// known has each checkpoint so far by its id, since any may be the parent of a fork.
	known map[string]*converted
	// afterGap says that LangGraph has not kept the step before the newest checkpoint.
	afterGap bool
	// arrivalsUntold says that the last run has such a gap, and that the source has not told which nodes waited after it.
	arrivalsUntold bool
}

// converted is what is kept of a checkpoint.
type converted struct {
	step   int
	values sharedValues
	// results has the name and the update of each of its tasks.
	results []taskResult
}

type taskResult struct {
	node   string
	update state.Document
}

func newConverter(opts *ImportOptions, g *engine.Graph) *converter {
	return &converter{ImportOptions: opts, graph: g, known: map[string]*converted{}}
}

var sources = map[string]journal.Source{"input": journal.Input, "loop": journal.Loop, "update": journal.Update, "fork": journal.Fork}

func (c *converter) convert(in *snapshot) (*engine.Foreign, error) {
	out := &engine.Foreign{
		ID:       in.Checkpoint.ID,
		Parent:   in.Parent.ID,
		Created:  in.Created,
		Held:     c.nodes(in.Held),
		Source:   sources[apiclient.Text(in.Metadata, "source")],
		Run:      apiclient.Text(in.Metadata, "run_id"),
		Metadata: runMetadata(in.Metadata),
	}
	var err error
	out.Step, err = strconv.Atoi(string(in.Metadata["step"]))
	if err != nil || out.ID == "" || in.Created.Unix() <= 0 {
		return nil, errors.New("a checkpoint lacks its id, its step or its time")
	}
	values, err := c.fields(in.Values)
	if err != nil {
		return nil, err
	}
	if err := c.noteGap(in, out); err != nil {
		return nil, err
	}
	parent := c.known[out.Parent]
	if parent == nil {
		parent = new(converted)
	}
	update := c.graph.Schema.Update(parent.values.document(), values)
	out.Writes, err = writesOf(out.Source, parent.results, update)
	if err != nil {
		return nil, err
	}
	kept := &converted{step: out.Step, values: parent.values.with(values)}
	for i := range in.Tasks {
		t, result, err := c.task(&in.Tasks[i], values)
		if err != nil {
			return nil, fmt.Errorf("node %q: %w", in.Tasks[i].Name, err)
		}
		out.Tasks = append(out.Tasks, t)
		kept.results = append(kept.results, result)
	}
	c.known[out.ID] = kept
	return out, nil
}

var errRemembers = errors.New("the memory of a subgraph that remembers between calls cannot be imported; move it into the parent's state")

func remembers(n *engine.Node) bool {
	return n != nil && n.Subgraph != nil && n.Subgraph.Memory == journal.PerThread
}

// noteGap deals with steps that are missing before a checkpoint, because they were pruned
// or ran with durability="exit". What ran in them cannot be worked out.
func (c *converter) noteGap(in *snapshot, out *engine.Foreign) error {
	parent := c.known[out.Parent]
	c.afterGap = out.Source == journal.Loop && (parent == nil || parent.step+1 != out.Step)
	if out.Source == journal.Input {
		c.arrivalsUntold = false
	}
	if !c.afterGap {
		return nil
	}
	mayWait := len(c.graph.Joins) > 0
	for _, name := range slices.Sorted(maps.Keys(c.graph.Nodes)) {
		n := c.graph.Nodes[name]
		if remembers(n) {
			return fmt.Errorf("node %q: %w", name, errRemembers)
		}
		mayWait = mayWait || n.Defer
	}
	c.arrivalsUntold = mayWait && in.Joins == nil
	out.AfterGap = true
	for _, j := range in.Joins {
		out.Joins = append(out.Joins, journal.Join{From: c.nodes(j.From), To: renamed(c.Nodes, j.To), Arrived: c.nodes(j.Arrived)})
	}
	return nil
}

// runMetadata leaves out what Heddle keeps elsewhere, and what describes LangGraph's own workings.
func runMetadata(all apiclient.Object) map[string]any {
	elsewhere := []string{"source", "step", "parents", "writes", "thread_id", "run_id", "run_attempt", "checkpoint_id", "checkpoint_ns", "counters_since_delta_snapshot"}
	kept := map[string]any{}
	for key, value := range all {
		internal := strings.HasPrefix(key, "langgraph_") && key != "langgraph_auth_user_id"
		if !internal && !slices.Contains(elsewhere, key) && string(value) != `""` {
			kept[key] = value
		}
	}
	return kept
}

func renamed(names map[string]string, name string) string {
	if other, listed := names[name]; listed {
		return other
	}
	return name
}

func (c *converter) nodes(names []string) (inGo []string) {
	for _, name := range names {
		inGo = append(inGo, renamed(c.Nodes, name))
	}
	return inGo
}

// fields gives values the names that they have in Go. It fails if one that is not empty has no field there.
func (c *converter) fields(values apiclient.Object) (state.Document, error) {
	inGo := state.Document{}
	var missing []error
	for _, name := range slices.Sorted(maps.Keys(values)) {
		field := renamed(c.Fields, name)
		switch {
		case field != "" && c.graph.Schema.Field(field) != nil:
			inGo[field] = values[name]
		case field != "" && !isEmpty(values[name]):
			missing = append(missing, fmt.Errorf("graph %q has no field %q (%s); add it, map it to another, or map it to nothing to leave it out",
				c.graph.Name, field, suggest.Hint(field, c.graph.Schema.Names())))
		}
	}
	return inGo, errors.Join(missing...)
}

func isEmpty(value json.RawMessage) bool {
	return slices.Contains([]string{"null", "[]", "{}"}, string(value))
}

// update returns what a task has written, as input for the graph. With an error, it returns the part that fits.
func (c *converter) update(result apiclient.Object) (state.Document, error) {
	update, err := c.fields(result)
	for _, field := range slices.Sorted(maps.Keys(update)) {
		written := gjson.ParseBytes(update[field])
		switch {
		case !written.IsObject():
		case written.Get("$writes").Exists():
			err = errors.Join(err, fmt.Errorf("it has written to field %q more than once", field))
		case written.Get("type").Str == "__overwrite__":
			update[field] = json.RawMessage(`{"__overwrite__":` + cmp.Or(written.Get("value").Raw, "null") + "}")
		}
	}
	return update, err
}

// task converts a task that has started from some values.
func (c *converter) task(in *task, values state.Document) (engine.ForeignTask, taskResult, error) {
	out := engine.ForeignTask{Node: renamed(c.Nodes, in.Name), Error: in.Error, Done: in.isDone()}
	update, unfit := c.update(in.Result)
	out.Unfit = unfit
	if in.Result != nil {
		var err error
		out.Update, err = state.Marshal(update)
		if err != nil {
			return out, taskResult{}, err
		}
	}
	if in.wasSent() {
		out.Arg = []byte("null")
	}
	if in.Stored != nil {
		c.addStored(&out, in.Stored)
	}
	for _, q := range in.Interrupts {
		out.Questions = append(out.Questions, journal.Question{ID: q.ID, Value: q.Value, Schema: q.AnswerSchema()})
	}
	err := c.addSubgraph(&out, in.Subgraph, values)
	return out, taskResult{out.Node, update}, err
}

func (t *task) isDone() bool {
	if t.Stored != nil {
		return t.Stored.Done
	}
	return t.Result != nil && len(t.Waiting()) == 0 && t.Error == ""
}

func (c *converter) addStored(out *engine.ForeignTask, stored *storedTask) {
	if out.Arg != nil && stored.Arg != nil {
		out.Arg = stored.Arg
	}
	for _, answer := range stored.Answers {
		out.Answers = append(out.Answers, answer)
	}
	out.Goto = c.nodes(stored.Goto)
	for _, send := range stored.Sends {
		out.Sends = append(out.Sends, engine.SendTo{Worker: renamed(c.Nodes, send.Node), Arg: send.Arg})
	}
}

// addSubgraph converts a task's subgraph call. If the node is no subgraph in Go, only the fact that there was a call is kept.
func (c *converter) addSubgraph(out *engine.ForeignTask, checkpoints []*snapshot, values state.Document) error {
	n := c.graph.Nodes[out.Node]
	if remembers(n) { // LangGraph keeps its checkpoints apart from the task, which then shows none
		return errRemembers
	}
	if len(checkpoints) == 0 {
		return nil
	}
	if n == nil || n.Subgraph == nil {
		out.Subgraph = []*engine.Foreign{{}}
		return nil
	}
	inner := newConverter(c.ImportOptions, n.Subgraph.Graph)
	for _, checkpoint := range checkpoints {
		if checkpoint == nil {
			return errors.New("a checkpoint of its subgraph is null")
		}
		if inner.known[checkpoint.Parent.ID] == nil && apiclient.Text(checkpoint.Metadata, "source") != "input" {
			start, err := inner.startOfCall(checkpoint, values, n.Subgraph.Shared)
			if err != nil {
				return err
			}
			out.Subgraph = append(out.Subgraph, start)
		}
		converted, err := inner.convert(checkpoint)
		if err != nil {
			return err
		}
		out.Subgraph = append(out.Subgraph, converted)
	}
	return nil
}

// startOfCall stands in for the input of a subgraph call, as the parent of a checkpoint that has lost its own.
// A subgraph passes up what it has written since its input, so it cannot go on without one.
func (c *converter) startOfCall(orphan *snapshot, callerValues state.Document, shared []string) (*engine.Foreign, error) {
	values := state.Document{}
	for _, field := range shared {
		if value := callerValues[field]; value != nil {
			values[field] = value
		}
	}
	const inputStep = -1
	start := &engine.Foreign{ID: orphan.Parent.ID, Step: inputStep, Source: journal.Input, Created: orphan.Created}
	c.known[start.ID] = &converted{step: inputStep, values: sharedValues{}.with(values)}
	var err error
	start.Writes, err = writesOf(journal.Input, nil, c.graph.Schema.Update(nil, values))
	return start, err
}

// unknownWriter stands for the node of an update, which LangGraph does not keep. So a later update must name its own.
const unknownWriter = "__update__"

// writesOf shares out what changed among the tasks of the checkpoint before.
func writesOf(source journal.Source, results []taskResult, update state.Document) ([]engine.ForeignWrite, error) {
	if source != journal.Loop || len(results) == 0 {
		if source != journal.Update && source != journal.Loop && len(update) == 0 {
			return nil, nil
		}
		results = []taskResult{{node: unknownWriter}}
	}
	shares := make([]state.Document, len(results))
	for i := range shares {
		shares[i] = state.Document{}
	}
	for field, value := range update {
		for i, share := range shareOut(field, value, results) {
			shares[i][field] = share
		}
	}
	writes := make([]engine.ForeignWrite, len(results))
	for i, result := range results {
		data, err := state.Marshal(shares[i])
		if err != nil {
			return nil, err
		}
		writes[i] = engine.ForeignWrite{Node: result.node, Update: data}
	}
	return writes, nil
}

// shareOut returns each task's part of a field's update, by the task's index. What was appended
// is split if the tasks' own lists add up to it. Otherwise all goes to the last that wrote the field.
func shareOut(field string, value json.RawMessage, results []taskResult) map[int]json.RawMessage {
	var writers, lengths []int
	total := 0
	for i, result := range results {
		if written := result.update[field]; written != nil {
			writers = append(writers, i)
			lengths = append(lengths, len(gjson.ParseBytes(written).Array()))
			total += lengths[len(lengths)-1]
		}
	}
	if len(writers) == 0 {
		return map[int]json.RawMessage{0: value}
	}
	appended := gjson.ParseBytes(value)
	if len(writers) == 1 || !appended.IsArray() || len(appended.Array()) != total {
		return map[int]json.RawMessage{writers[len(writers)-1]: value}
	}
	shares := map[int]json.RawMessage{}
	items := appended.Array()
	for i, writer := range writers {
		var own []string
		for _, item := range items[:lengths[i]] {
			own = append(own, item.Raw)
		}
		items = items[lengths[i]:]
		shares[writer] = json.RawMessage("[" + strings.Join(own, ",") + "]")
	}
	return shares
}
