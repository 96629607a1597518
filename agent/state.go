package agent

import (
	"github.com/heddle/heddle"
	"github.com/heddle/heddle/chat"
	fields "github.com/heddle/heddle/internal/state"
)

// State is what an agent works on. Use it as it is, or embed it in your own state.
// It also holds AgentLoops, AgentCaller and AgentCompactions, which are exported
// only to be stored: leave them alone.
type State struct {
	Messages chat.Messages `json:"messages"`
	// InputTokens and OutputTokens add up the thread's model calls, those of hooks,
	// tools and specialists included. A server's clients cannot write them.
	InputTokens  heddle.Sum[int] `json:"input_tokens"`
	OutputTokens heddle.Sum[int] `json:"output_tokens"`
	// AgentCost is what those calls cost, by [Config].Prices.
	AgentCost heddle.Sum[float64] `json:"agent_cost,omitzero" heddle:"output"`
	// ActiveAgent is the peer of a [Team] that has the conversation. Empty means
	// the first.
	ActiveAgent string `json:"active_agent,omitempty"`

	bookkeeping
}

// stateFields are the JSON names of State's fields.
var stateFields = []string{
	"messages", "input_tokens", "output_tokens", "agent_cost", "active_agent", "agent_loops", "agent_caller", "agent_compactions",
}

// Answer returns the text of the last message if that is the model's final reply,
// and otherwise "".
func (s State) Answer() string {
	if last, _ := s.Messages.Last(); last.Role == chat.RoleAssistant && len(last.ToolCalls) == 0 && last.StopReason != StopCancelled {
		return last.Text()
	}
	return ""
}

func (s *State) agent() *State { return s }

func (s *State) tokens() int { return s.InputTokens.Get() + s.OutputTokens.Get() }

func (s *State) spend(input, output int, cost float64) {
	if input != 0 || output != 0 {
		s.InputTokens.Add(input)
		s.OutputTokens.Add(output)
	}
	if cost != 0 {
		s.AgentCost.Add(cost)
	}
}

// embedsState is met by a pointer to State, or to a struct that embeds it.
type embedsState[S any] interface {
	*S
	agent() *State
}

// stateOf takes what embedsState has vouched for.
func stateOf(s any) *State { return s.(interface{ agent() *State }).agent() }

type bookkeeping struct {
	// The tags of these two fields are promised, so they are marked here.
	_ fields.OutputOnly `fields:"input_tokens,output_tokens"`

	// AgentLoops is by graph name, so that agents that run side by side as
	// subgraphs do not conflict.
	AgentLoops heddle.Map[loop] `json:"agent_loops,omitzero" heddle:"private"`
	// AgentCaller is set in a graph that runs as a tool.
	AgentCaller heddle.Value[*job] `json:"agent_caller,omitzero" heddle:"private"`
	// AgentCompactions is by graph name too. It is apart from the loops, which are
	// written on every turn.
	AgentCompactions heddle.Map[compaction] `json:"agent_compactions,omitzero" heddle:"private"`
}

// loop is how far an agent has come with the latest input.
type loop struct {
	Turns int `json:"turns"`
	// TokensBefore and CostBefore are what the thread had used when that input came.
	TokensBefore int     `json:"tokens_before,omitempty"`
	CostBefore   float64 `json:"cost_before,omitempty"`
	// Withheld names the tools that the last request left out.
	Withheld []string `json:"withheld,omitempty"`
	// FrontEnd names the caller's tools that the last reply calls.
	FrontEnd []string `json:"front_end,omitempty"`
	// Reply waits for the AfterModel hook.
	Reply *chat.Message `json:"reply,omitempty"`
	// Stopped is the limit at which a specialist gave up.
	Stopped string `json:"stopped,omitempty"`
	// Partial is the ID of a reply that a cancel cut off. If the run is continued,
	// a whole one takes its place.
	Partial string `json:"partial,omitempty"`
	// Final is a tool's result that waits to become the final reply, and Closed says
	// that one has.
	Final  *string `json:"final,omitempty"`
	Closed bool    `json:"closed,omitempty"`
}

// job is a tool call on its way to the task that answers it.
type job struct {
	Call chat.ToolCall `json:"call"`
	// Refusal, if set, is the answer, and the tool does not run.
	Refusal string `json:"refusal,omitempty"`
	// Edited says that a person changed the call's arguments.
	Edited bool `json:"edited,omitempty"`
	// MaxTokens and MaxCost are a specialist's share of what its caller has left, if
	// that has a limit.
	MaxTokens *int     `json:"max_tokens,omitempty"`
	MaxCost   *float64 `json:"max_cost,omitempty"`
	// Prices are the caller's, for a specialist.
	Prices map[string]Price `json:"prices,omitempty"`
}
