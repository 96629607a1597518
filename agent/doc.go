// Package agent builds durable tool-calling agents, and teams of them.
//
// An agent asks a model, runs the tools that the reply calls, and asks again,
// until a reply calls none:
//
//	weather := agent.Func("weather", "Gives the forecast for a city.", forecast)
//	graph, err := agent.New(agent.Config[agent.State]{
//		Model: model,
//		Tools: []agent.Tool{weather, refund.WithApproval()},
//	}).Compile(heddle.Config{Saver: db})
//
//	res, err := graph.Thread("ann").Run(ctx, func(s *agent.State) {
//		s.Messages.Append(chat.User("Will it rain in Oslo?"))
//	})
//	fmt.Println(res.Values.Answer())
//
// It is an ordinary graph. Each model call and each tool call is a task of its
// own, so after a pause or a crash only the unfinished ones run.
//
// [Supervisor] puts an agent over specialists, [AsTool] and [Delegate] make one
// agent the tool of another, and [Team] lets peers hand a conversation on. [Memory]
// gives tools that remember across threads, and package agent/mcp those of an
// MCP server. [FinalAnswer] asks for a typed answer. [Config] has the budgets, and
// the size at which a long conversation is compacted.
package agent
