// Package engine runs graphs. It knows none of the user's types: the root package
// gives it a [Graph] of closures, and turns what it returns into the public API.
//
// # Where to start
//
// A call on a thread is a [Request], and [Runtime.Do] in run.go takes it from its
// beginning to its end. step.go shows one whole step. Both do I/O, and leave the
// main decisions to functions that do none and are tested by tables:
//
//	admit.go   whether a call starts a run, goes on with one, or is refused
//	apply.go   what the writes of a step's tasks make of the state
//	plan.go    which tasks come next
//	stop.go    whether a run stops, and what that leaves on its thread
//	retry.go   whether a task gets another attempt, and when
//
// A call is made of these, each of which has the file of its name:
//
//	run        one call's part of a run; it has the thread's journal.Writer
//	level      one graph at work in the run: the top graph, or one call of a subgraph
//	task       one node's part in one step of a level
//	attempt    one try at a task; it is also the context that the node gets
//	position   a checkpoint that is loaded: its record, its state and its notes
//
// ARCHITECTURE.md defines the other words, and lists the other files.
//
// # The order of writes
//
// The engine changes a thread in two moves. To queue a record is to give it to the
// Writer, which changes nothing yet. To commit is to send all that is queued to the
// database as one atomic write. A commit names the revision of the thread that it
// expects, and sets a new one. If two processes believe that they have one thread,
// the first to commit goes on and the other fails. No clock is needed for that.
//
// A run commits in this order:
//
//  1. The claim, before any node runs. It gives this process the thread's lease, and
//     comes with the run's record and whatever the call brought: input, answers or
//     an update. New input and the routes from Start have run by then, so that their
//     checkpoints share this commit. A call that is refused has committed nothing. From
//     here on the thread is busy, so if the process dies, recovery finds it.
//
//  2. Notes, while a step is open. An interim note records tasks that have finished
//     before the others. Other notes have the result of a [Once], or the end of a [Sleep].
//     After a crash the step starts again, but skips what its notes record. Once
//     also commits before its effect, so that the checkpoint from which the effect's
//     key derives outlives a crash, and so that a run which has lost its thread
//     stops before it acts. [StartChild] commits first for the same reasons.
//
//  3. The step's checkpoint, before the next step starts. One record has both the
//     writes and the next tasks, so a crash cannot keep one without the other. The
//     same commit removes the interim notes, which the record replaces.
//     A subgraph's last checkpoint is committed before its task goes on.
//
//  4. The release, which sets the thread's status and the time at which it is due
//     again. It shares a commit with the last checkpoint, or with the note that says
//     why the run stopped. So no thread is at rest without its result, and no timer
//     exists apart from its thread. A commit covers only one thread, so a parent is
//     told, and children are cancelled, before the release. After a crash between
//     the two, recovery does both again.
//
// A listener hears of a finished task or a checkpoint only after its commit. The
// events of a served run are stored by that very commit. Either way nobody sees a
// result that a crash could take back.
//
// A run may choose a weaker durability. Then the commits of 3, and of interim
// notes, are sent in the background or wait for the release. The order stays the
// same, so a crash loses the newest steps and never leaves a gap. But a listener
// may have heard of the steps that are lost.
package engine
