package agent

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/heddle/heddle"
	"github.com/heddle/heddle/internal/suggest"
)

// Team returns a graph of peers that share one conversation, and pass it on with
// [Handoff] tools. The first peer has it at the start, and whoever has it keeps it
// for the next input: see [State].ActiveAgent.
//
// A peer's nodes are NAME, "NAME.tools" and so on, and the node "handoff" picks who
// speaks after the tools. Turns and tokens are counted across the team, against
// the limits of the peer that is about to speak.
func Team[S any, P embedsState[S]](name string, peers ...Config[S]) *Agent[S] {
	b := heddle.New[S](name)
	descriptions := map[string]string{}
	var members []*member[S]
	var names, skills []string
	for _, cfg := range peers {
		cfg = cfg.withDefaults()
		if slices.Contains(names, cfg.Name) {
			b.Reject(fmt.Errorf("two peers are named %.80q; give each its own Name", cfg.Name))
			continue
		}
		descriptions[cfg.Name] = cfg.Description
		names = append(names, cfg.Name)
		skills = append(skills, cfg.Description)
		members = append(members, &member[S]{Config: cfg, graph: name, prefix: cfg.Name + ".", modelNode: cfg.Name, afterTools: "handoff"})
	}
	if len(members) == 0 {
		b.Reject(errors.New("the team has no peers; give it some"))
		return &Agent[S]{Builder: b}
	}
	for _, m := range members {
		m.build(b, descriptions)
	}
	// A name that is no longer in the team must not strand its threads.
	active := func(_ context.Context, s *S) (string, error) {
		return names[max(0, slices.Index(names, P(s).agent().ActiveAgent))], nil
	}
	// A tool's own route would not see a handoff that ran beside it.
	b.Node("handoff", func(context.Context, *S) error { return nil }, heddle.Defer())
	b.Route("handoff", active, names...)
	b.Route(heddle.Start, active, names...)
	description := strings.TrimSpace(strings.Join(skills, " "))
	b.Describe(description)
	return &Agent[S]{b, description}
}

// Handoff returns the tool "transfer_to_PEER", which gives the conversation to
// another peer of the [Team]. The reply's other calls finish first. Of several
// handoffs in one reply only the first counts.
func Handoff(peer string) Tool {
	t := typedTool[struct {
		Reason string `json:"reason,omitempty" jsonschema:"Why, and what they should know"`
	}]("transfer_to_"+peer, "Hands the conversation over to "+peer+".")
	t.peer = peer
	if peer == "" {
		t.mistake = errors.New("Handoff needs the name of a peer")
	}
	return t
}

// linkHandoffs adds each peer's Description to the tools that lead to it.
func (m *member[S]) linkHandoffs(peers map[string]string) (mistakes []error) {
	for i, t := range m.Tools {
		description, known := peers[t.peer]
		switch {
		case t.peer == "":
		case peers == nil:
			mistakes = append(mistakes, fmt.Errorf("it hands off to %q but has no peers; use Team", t.peer))
		case t.peer == m.Name:
			mistakes = append(mistakes, errors.New("it hands off to itself; name another peer"))
		case !known:
			mistakes = append(mistakes, fmt.Errorf("it hands off to unknown peer %q; %s", t.peer, suggest.Hint(t.peer, slices.Sorted(maps.Keys(peers)))))
		default:
			m.Tools[i].spec.Description = strings.TrimSpace(t.spec.Description + " " + description)
		}
	}
	return mistakes
}
