package langgraph

import (
	"encoding/json"

	"github.com/heddle/heddle/internal/apiclient"
)

// record is one line of an export. One of its fields is set.
type record struct {
	// Version is in the first line, and Complete in the last.
	Version  int  `json:"langgraph_export"`
	Complete bool `json:"complete"`

	Thread     *apiclient.Thread `json:"thread"`
	Checkpoint *snapshot         `json:"checkpoint"`
	End        *threadEnd        `json:"end"`
	Item       *apiclient.Item   `json:"item"`
}

// threadEnd follows a thread's last checkpoint.
type threadEnd struct {
	// Problem is why the source could not give the whole thread.
	Problem string `json:"problem"`
	// answered says that a server's thread has had an answer since its last checkpoint.
	answered bool
}

// snapshot is a checkpoint as LangGraph's server gives it, with what only the exporter can add.
type snapshot struct {
	apiclient.State
	Tasks []task `json:"tasks"`
	// Held names the nodes that are due and have no task, such as deferred ones.
	Held []string `json:"held"`
	// Joins are those at which a node has arrived. It is nil from a server.
	Joins []join `json:"joins"`
	// Diverted says that a run's input has added tasks with a goto. They are not among Tasks.
	Diverted bool `json:"diverted"`
}

type join struct {
	From    []string `json:"from"`
	To      string   `json:"to"`
	Arrived []string `json:"arrived"`
}

type task struct {
	apiclient.Task
	// Subgraph has the checkpoints of its subgraph call, oldest first.
	Subgraph []*snapshot `json:"subgraph"`
	// Stored is nil from a server, which does not tell these things.
	Stored *storedTask `json:"stored"`
}

// storedTask is what LangGraph's database has of a task.
type storedTask struct {
	// Arg is what was sent to it.
	Arg  json.RawMessage `json:"arg"`
	Done bool            `json:"done"`
	// Answers are those that it has had, in their order.
	Answers []json.RawMessage `json:"answers"`
	// Goto and Sends are what it has chosen.
	Goto  []string `json:"goto"`
	Sends []struct {
		Node string          `json:"node"`
		Arg  json.RawMessage `json:"arg"`
	} `json:"sends"`
}

func (t *task) wasSent() bool { return len(t.Path) > 0 && t.Path[0] == apiclient.SentPath }
