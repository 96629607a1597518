package proof

import (
	"encoding/json"

	"github.com/heddle/heddle"
)

// graphRequest is an action that runs or updates the graph, in the form of each way to make it.
type graphRequest struct {
	action
	durability string
	// bare leaves out all options, for the ways that cannot give them.
	bare bool
	// inTurn runs one task at a time, so that both databases reach the same node first.
	inTurn bool
}

var (
	durabilities    = []string{"sync", "sync", "async", "exit"}
	durabilityModes = map[string]heddle.DurabilityMode{"sync": heddle.Sync, "async": heddle.Async, "exit": heddle.Exit}
)

// values is an input or an update. JSON cannot trim the log as a move's own write does.
func (r graphRequest) values() object { return object{"topic": r.key, "log": []string{r.key}} }

func (r graphRequest) writeValues(s *sheet) {
	s.Topic = r.key
	s.Log.Append(r.key)
}

func (r graphRequest) tasksAtOnce() int {
	if r.inTurn {
		return 1
	}
	return r.concurrency()
}

// throughLibrary makes the request on a thread.
func (r graphRequest) throughLibrary(d *database, thread string) error {
	var opts []heddle.RunOption
	if !r.bare {
		opts = append(r.options(), heddle.Concurrency(r.tasksAtOnce()), heddle.Durability(durabilityModes[r.durability]))
	}
	return r.call(d.t.Context(), d.library.Thread(thread), d.storage, r.writeValues, opts)
}

// runBody is the body that creates the request's run.
func (r graphRequest) runBody(graph, strategy string) object {
	body := object{
		"assistant_id":       graph,
		"if_not_exists":      "create",
		"multitask_strategy": strategy,
		"durability":         r.durability,
		"config":             object{"max_concurrency": r.tasksAtOnce()},
		"stream_mode":        []string{"values", "updates", "tasks", "checkpoints", "lifecycle"},
		"stream_subgraphs":   true,
	}
	switch {
	case r.verb == input:
		body["input"] = r.values()
	case r.verb == amend:
		body["command"] = object{"update": r.values(), "responses": r.given}
	case len(r.given) > 0:
		body["command"] = object{"resume": r.given}
	}
	if r.at != "" {
		body["checkpoint"] = object{"checkpoint_ns": r.namespace, "checkpoint_id": r.at}
	}
	if r.rough {
		body["metadata"] = object{"rough": true}
	}
	if r.breakpoint != "" {
		body["interrupt_before"] = []string{r.breakpoint}
	}
	return body
}

// updateBody is the body of an update of the thread's state.
func (r graphRequest) updateBody() object {
	return object{"values": r.values(), "as_node": r.node, "checkpoint_id": r.at}
}

// fitsCommand reports whether one command can make the request.
func (r graphRequest) fitsCommand() bool {
	forksWithInput := r.verb == input && r.at != ""
	return !r.inTurn && !forksWithInput && len(r.given) <= 1
}

// commandLine returns the arguments of a request that fits the command.
func (r graphRequest) commandLine(graph, thread string) []string {
	values := string(must(json.Marshal(r.values())))
	switch r.verb {
	case input:
		return []string{"run", graph, "--thread", thread, "--input", values}
	case update:
		return []string{"update", thread, values, "--as", r.node, "--at", r.at}
	}
	args := []string{"resume", thread, "--at", r.at, "--in", r.namespace}
	if r.verb == amend {
		args = append(args, "--update", values)
	}
	for id, answer := range r.given {
		args = append(args, "--interrupt", id, string(must(json.Marshal(answer))))
	}
	return args
}
