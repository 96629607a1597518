package agent

import (
	"context"
	"fmt"
	"slices"

	"github.com/heddle/heddle"
	"github.com/heddle/heddle/chat"
	"github.com/heddle/heddle/internal/engine"
)

// Agent is the graph of an agent or a team, ready to compile. It is a
// [heddle.Definition], and its Builder can be a subgraph of your own graph.
type Agent[S any] struct {
	*heddle.Builder[S]
	description string
}

// New returns an agent with the nodes "model", "tools" and, if that hook is set,
// "after_model". Compile reports any mistake in cfg or its tools.
func New[S any, P embedsState[S]](cfg Config[S]) *Agent[S] {
	cfg = cfg.withDefaults()
	b := heddle.New[S](cfg.Name)
	b.Describe(cfg.Description)
	m := &member[S]{Config: cfg, graph: cfg.Name, modelNode: "model", afterTools: "model"}
	m.build(b, nil)
	b.Edge(heddle.Start, m.modelNode)
	return &Agent[S]{b, cfg.Description}
}

// member is one agent's part of a graph.
type member[S any] struct {
	Config[S]
	graph string
	// prefix goes before the names of its nodes other than modelNode.
	prefix, modelNode, afterTools string

	specs       []chat.Tool
	tools       map[string]Tool
	runner      heddle.Sender[job]
	specialists map[string]heddle.Sender[job]
	// reader is offered once a message has been shortened. It may be nil.
	reader *Tool
}

// withinTurn is the option of the nodes between a reply and its results. Steering input waits until they are done.
func withinTurn() heddle.NodeOption { return engine.DefersInput[heddle.NodeOption]() }

// build adds the member's nodes. peers maps the names in its team to their Description.
func (m *member[S]) build(b *heddle.Builder[S], peers map[string]string) {
	for _, err := range append(m.mistakes(), m.linkHandoffs(peers)...) {
		b.Reject(fmt.Errorf("agent %.80q: %w", m.Name, err))
	}
	m.tools = map[string]Tool{}
	m.specialists = map[string]heddle.Sender[job]{}
	var specialists []string
	for _, t := range m.Tools {
		if _, taken := m.tools[t.Name()]; taken || toolMistake[S](t) != nil {
			continue
		}
		m.specs = append(m.specs, t.spec)
		m.tools[t.Name()] = t
		if t.attach != nil {
			node := m.prefix + t.Name()
			m.specialists[t.Name()] = t.attach(b, node, m)
			specialists = append(specialists, node)
			b.Edge(node, m.afterTools)
		}
	}
	// The model of an agent without tools may not take any.
	if _, taken := m.tools[readerName]; !taken && len(m.specs) > 0 {
		m.reader = new(m.newReader())
		m.tools[readerName] = *m.reader
	}
	m.runner = heddle.Worker(b, m.prefix+"tools", m.runTool, heddle.KeepFinished(), m.chargeOnDrop(), withinTurn(), heddle.MayGoto(specialists...))
	b.Edge(m.runner.Name(), m.afterTools)

	// Deferred, since one reply's calls can end in different steps: after an update,
	// or when a specialist needed approval.
	opts := []heddle.NodeOption{heddle.Attempts(3), heddle.Defer(), m.chargeOnDrop()}
	b.Node(m.modelNode, m.askModel, append(opts, m.ModelOptions...)...)

	targets := append([]string{m.runner.Name(), m.afterTools, heddle.End}, specialists...)
	if m.AfterModel == nil {
		b.Route(m.modelNode, m.dispatch, targets...)
		return
	}
	review := m.prefix + "after_model"
	b.Node(review, m.review, m.chargeOnDrop(), withinTurn())
	b.Route(m.modelNode, func(_ context.Context, s *S) (string, error) {
		if m.loop(stateOf(s)).Reply == nil {
			return heddle.End, nil
		}
		return review, nil
	}, review, heddle.End)
	b.Route(review, m.dispatch, targets...)
}

func (m *member[S]) loop(s *State) loop {
	l, _ := s.AgentLoops.Get(m.graph)
	return l
}

// dispatch starts a task for each open call of the last reply. It is a route, so
// that it also follows an update of the conversation.
func (m *member[S]) dispatch(ctx context.Context, state *S) (string, error) {
	s := stateOf(state)
	l := m.loop(s)
	if l.Stopped != "" {
		return heddle.End, nil
	}
	calls := openCalls(s.Messages)
	if last, ok := s.Messages.Last(); len(calls) == 0 && ok && (last.Role != chat.RoleAssistant || m.owesAnswer(l) || endsInPartial(s, l)) {
		return m.afterTools, nil
	}
	specialists := 0
	for _, call := range calls {
		if m.tools[call.Name].attach != nil {
			specialists++
		}
	}
	handedOff := false
	answered := false
	for _, call := range calls {
		j := job{Call: call}
		to := m.runner
		switch t := m.tools[call.Name]; {
		case slices.Contains(l.FrontEnd, call.Name):
			continue // the caller runs it
		case slices.Contains(l.Withheld, call.Name):
			j.Refusal = fmt.Sprintf("The tool %q is not available now.", call.Name)
		case t.peer != "" && handedOff:
			j.Refusal = "Only the first transfer in a reply is made, and this one was not."
		case t.peer != "":
			handedOff = true
		case t.required && answered:
			j.Refusal = "Only the first answer in a reply counts, and this one did not."
		case t.required:
			answered = true
		case t.attach != nil:
			j.MaxTokens = shareOf(m.tokensLeft(s, l), specialists)
			j.MaxCost = shareOf(m.costLeft(s, l), specialists)
			j.Prices = m.prices(s)
			if t.needsApproval == nil && t.checkCall(call) == nil {
				to = m.specialists[call.Name]
			}
		}
		if err := to.Send(ctx, j); err != nil {
			return "", err
		}
	}
	return "", nil
}
