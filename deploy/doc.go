// Package deploy tries stored threads against the code that is about to be deployed.
//
//   - [Check] finds the unfinished threads that the code could not go on with.
//   - [Replay] runs what a thread has done through the code, and shows the first node that does something else.
//   - [SaveFixture] keeps a thread in a file, for [ReplayFixture] in a test.
//   - [Evaluate] is a replay with a live model, which compares the old and new replies by a score.
//
// All of them only read. They run nodes behind a shield, which gives each the answers, signals,
// results of [heddle.Once], children's results, tools' results and model replies that its
// task had. Sleeps and limits do not wait, and writes to any Store are dropped.
//
// The shield cannot stop code that reaches the world in another way: whatever a node, a
// route, a hook or a middleware does outside Once, a tool, or a model made by [chat.NewModel].
// That code runs again.
package deploy
