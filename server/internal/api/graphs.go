package api

import (
	"math"
	"net/http"
	"strconv"
	"strings"

	"github.com/heddle/heddle"
	"github.com/heddle/heddle/server/internal/wire"
)

func (c *call) layout() (*heddle.Topology, error) {
	a, err := c.assistant()
	if err != nil {
		return nil, err
	}
	g, err := c.Graph(a.Graph)
	if err != nil {
		return nil, err
	}
	return &g.Layout, nil
}

type drawing struct {
	Nodes []drawnNode `json:"nodes"`
	Edges []drawnEdge `json:"edges"`
}

type drawnNode struct {
	ID   string      `json:"id"`
	Type string      `json:"type"`
	Data wire.Fields `json:"data"`
}

type drawnEdge struct {
	Source      string `json:"source"`
	Target      string `json:"target"`
	Conditional bool   `json:"conditional"`
}

func (c *call) drawGraph() (any, error) {
	t, err := c.layout()
	if err != nil {
		return nil, err
	}
	depth, err := strconv.Atoi(c.query("xray"))
	if err != nil && c.flag("xray") {
		depth = math.MaxInt
	}
	d := &drawing{Edges: []drawnEdge{}}
	d.add(t, "", depth)
	return d, nil
}

// add draws a graph with its nodes' names after a prefix, and returns the nodes at
// which it is entered and left. An inlined subgraph shows its own start and end
// only where it has more than one plain edge there.
func (d *drawing) add(t *heddle.Topology, prefix string, depth int) (entry, exit string) {
	into := map[string]string{}
	from := map[string]string{}
	for _, node := range t.Nodes {
		id := prefix + node.Name
		into[node.Name] = id
		from[node.Name] = id
		if node.Subgraph != nil && depth > 0 {
			into[node.Name], from[node.Name] = d.add(node.Subgraph, id+":", depth-1)
		} else {
			d.Nodes = append(d.Nodes, drawnNode{id, "runnable", wire.Fields{"name": node.Name}})
		}
	}
	only := func(at func(heddle.TopologyEdge) bool) (edge heddle.TopologyEdge, ok bool) {
		n := 0
		for _, e := range t.Edges {
			if at(e) {
				edge = e
				n++
			}
		}
		return edge, prefix != "" && n == 1 && edge.Kind == heddle.EdgeAlways && (edge.From != heddle.Start || edge.To != heddle.End)
	}
	end := func(name string) string {
		into[name] = prefix + name
		from[name] = prefix + name
		d.Nodes = append(d.Nodes, drawnNode{prefix + name, "schema", wire.Fields{"name": name}})
		return prefix + name
	}
	if edge, ok := only(func(e heddle.TopologyEdge) bool { return e.From == heddle.Start }); ok {
		entry = into[edge.To]
	} else {
		entry = end(heddle.Start)
	}
	if edge, ok := only(func(e heddle.TopologyEdge) bool { return e.To == heddle.End }); ok {
		exit = from[edge.From]
	} else {
		exit = end(heddle.End)
	}
	for _, e := range t.Edges {
		if from[e.From] != "" && into[e.To] != "" {
			d.Edges = append(d.Edges, drawnEdge{from[e.From], into[e.To], e.Kind != heddle.EdgeAlways && e.Kind != heddle.EdgeJoin})
		}
	}
	return entry, exit
}

type schemas struct {
	Graph   string    `json:"graph_id"`
	Input   wire.JSON `json:"input_schema"`
	Output  wire.JSON `json:"output_schema"`
	State   wire.JSON `json:"state_schema"`
	Config  wire.JSON `json:"config_schema"`
	Context wire.JSON `json:"context_schema"`
}

// schemasOf gives the output's schema for the state too, since clients never see private fields.
func schemasOf(t *heddle.Topology) schemas {
	s := t.Schemas
	return schemas{t.Name, s.Input, s.Output, s.Output, s.Settings, s.Settings}
}

func (c *call) getSchemas() (any, error) {
	t, err := c.layout()
	if err != nil {
		return nil, err
	}
	return schemasOf(t), nil
}

func (c *call) getSubgraphs() (any, error) {
	t, err := c.layout()
	if err != nil {
		return nil, err
	}
	found := map[string]schemas{}
	wanted := c.r.PathValue("namespace")
	recurse := c.flag("recurse")
	var walk func(t *heddle.Topology, prefix string)
	walk = func(t *heddle.Topology, prefix string) {
		for _, node := range t.Nodes {
			if node.Subgraph == nil {
				continue
			}
			name := prefix + node.Name
			if wanted == "" || name == wanted || strings.HasPrefix(name, wanted+"|") {
				found[name] = schemasOf(node.Subgraph)
			}
			if recurse || strings.HasPrefix(wanted, name+"|") {
				walk(node.Subgraph, name+"|")
			}
		}
	}
	walk(t, "")
	if wanted != "" && len(found) == 0 {
		return nil, wire.Refuse(http.StatusNotFound, "graph %q has no subgraph %.255q", t.Name, wanted)
	}
	return found, nil
}
