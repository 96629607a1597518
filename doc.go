// Package heddle runs stateful agent graphs, durably.
//
// A graph is a set of nodes over one state struct. It runs in steps: all tasks
// of a step run in parallel on their own copies of the state, their writes are
// merged in a fixed order, and a checkpoint saves what changed. A thread is the
// log of those checkpoints. It can pause for a person, outlive its process, and
// be read, forked or replayed at any step.
//
//	type State struct {
//		Draft string              `json:"draft"`
//		Notes heddle.List[string] `json:"notes"`
//	}
//
//	b := heddle.New[State]("mailer")
//	b.Node("write", write, heddle.Attempts(3))
//	b.Node("review", review, heddle.MayGoto("write"))
//	b.Edge(heddle.Start, "write")
//	b.Edge("write", "review")
//	graph, err := b.Compile(heddle.Config{Saver: db})
//
//	t := graph.Thread("user-1")
//	res, err := t.Run(ctx, func(s *State) { s.Notes.Append("Ask for a refund") })
//	res, err = t.Resume(ctx, true) // later, in any process
//
// # State
//
// A field is either plain or a cell. A plain field is a bool, a number, a string,
// a [time.Time], or an array or struct of those; assigning it a new value is a
// write, and two tasks that write it in one step conflict. A cell says how writes
// merge: [Value], [List], [Keyed], [Map], [Object], [Sum] or [Reduced]. Embedded
// structs are flattened, and fields are stored under their JSON names.
//
// Struct tags add to that:
//
//	heddle:"transient"  never stored, so it lasts for one call and may hold any type
//	heddle:"index"      searchable with [Storage.Threads], and stored in clear
//	heddle:"private"    left out of a server's input and output
//	heddle:"output"     left out of a server's input only
//	default:"3"         the value of a single-valued field until it is written
//	jsonschema:"..."    the field's description in [Schemas]
//
// # Inside a node
//
// A node is a func(ctx, *State) error, and all else comes through ctx. [Goto] and
// [Sender.Send] choose what runs next. [Interrupt] asks a person, [Sleep] waits,
// and [Once] keeps a side effect from being repeated. [Emit] reports progress.
// [Receive] waits for a signal, [StartChild] starts another thread, and a [Limit]
// is shared with other processes.
//
// # In a service
//
// Compile once, and run [Recover] beside your handlers: it finishes the runs of
// any process that dies. Call [Graph.Shutdown] before exiting.
package heddle
