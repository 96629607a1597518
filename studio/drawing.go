package studio

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"math"
	"slices"
	"unicode/utf8"

	"github.com/d2lang/dagro"

	"github.com/heddle/heddle"
)

// A drawing's limits count open subgraphs too.
const (
	maxDrawnNodes = 300
	maxDrawnEdges = 600
)

// Sizes in pixels, which web/ui/diagram.js relies on.
const (
	nodeHeight  = 40
	charWidth   = 8
	maxLabel    = 28
	frameHeader = 34
	frameMargin = 16
	loopWidth   = 30
)

// drawing is a graph laid out. Positions are centres.
type drawing struct {
	Width  float64     `json:"width"`
	Height float64     `json:"height"`
	Nodes  []drawnNode `json:"nodes"`
	Edges  []drawnEdge `json:"edges"`
}

type drawnNode struct {
	Name string `json:"name"`
	Path string `json:"path"`
	// Kind is start, end, node, worker or subgraph.
	Kind   string  `json:"kind"`
	X      float64 `json:"x"`
	Y      float64 `json:"y"`
	Width  float64 `json:"width"`
	Height float64 `json:"height"`
	// Inner is set for an open subgraph.
	Inner *drawing `json:"inner,omitempty"`
}

type point [2]float64

// port is where an edge meets the node's top or bottom, on its way to a point.
func (n *drawnNode) port(towards point) point {
	reach := n.Width/2 - 16
	return point{n.X + max(-reach, min(reach, (towards[0]-n.X)/3)), n.Y + math.Copysign(n.Height/2, towards[1]-n.Y)}
}

type drawnEdge struct {
	From   string          `json:"from"`
	To     string          `json:"to"`
	Kind   heddle.EdgeKind `json:"kind"`
	Taken  int             `json:"taken"`
	Points []point         `json:"points"`
}

func (r *request) graph(ctx context.Context) (any, error) {
	d := draughtsman{}
	if err := r.decode("open", &d.open); err != nil {
		return nil, err
	}
	u, sample, err := r.measure(ctx)
	if err != nil {
		return nil, err
	}
	answer := map[string]any{"sample": sample}
	if u.topology != nil {
		answer["input"] = u.topology.Schemas.Input
		answer["settings"] = u.topology.Schemas.Settings
	}
	// A graph that cannot be drawn can still be run.
	answer["drawing"], err = d.draw(u, "")
	if err != nil {
		answer["problem"] = err.Error()
	}
	return answer, nil
}

type draughtsman struct {
	open         []string
	nodes, edges int
}

func (d *draughtsman) draw(u *usage, prefix string) (*drawing, error) {
	out := &drawing{Edges: u.edges(), Nodes: []drawnNode{
		{Name: heddle.Start, Path: prefix + heddle.Start, Kind: "start", Width: 60, Height: 24},
		{Name: heddle.End, Path: prefix + heddle.End, Kind: "end", Width: 60, Height: 24},
	}}
	if !slices.ContainsFunc(out.Edges, func(e drawnEdge) bool { return e.To == heddle.End }) {
		out.Nodes = out.Nodes[:1]
	}
	d.nodes += len(u.nodes)
	d.edges += len(out.Edges)
	if d.nodes > maxDrawnNodes || d.edges > maxDrawnEdges {
		return nil, fmt.Errorf("a drawing has at most %d nodes and %d edges, those of open subgraphs included", maxDrawnNodes, maxDrawnEdges)
	}
	for _, name := range slices.Sorted(maps.Keys(u.nodes)) {
		n := drawnNode{
			Name:   name,
			Path:   prefix + name,
			Kind:   "node",
			Height: nodeHeight,
			Width:  float64(max(104, min(utf8.RuneCountInString(name), maxLabel)*charWidth+52)),
		}
		if u.nodes[name].worker {
			n.Kind = "worker"
		}
		if inner := u.nodes[name].subgraph; inner != nil {
			n.Kind = "subgraph"
			if slices.Contains(d.open, n.Path) {
				var err error
				n.Inner, err = d.draw(inner, n.Path+"/")
				if err != nil {
					return nil, err
				}
				n.Width = max(n.Width, n.Inner.Width+2*frameMargin)
				n.Height = n.Inner.Height + frameHeader + frameMargin
			}
		}
		out.Nodes = append(out.Nodes, n)
	}
	return out, out.layOut()
}

// edges returns the declared edges, or without a topology those that were taken.
func (u *usage) edges() []drawnEdge {
	edges := []drawnEdge{}
	for e, kind := range u.declared {
		edges = append(edges, drawnEdge{From: e.From, To: e.To, Kind: kind, Taken: cmp.Or(u.taken[e], new(edgeUsage)).times})
	}
	if u.topology == nil {
		known := func(name string) bool { return u.nodes[name] != nil || name == heddle.Start || name == heddle.End }
		for e, taken := range u.taken {
			if known(e.From) && known(e.To) {
				edges = append(edges, drawnEdge{From: e.From, To: e.To, Kind: taken.kind, Taken: taken.times})
			}
		}
	}
	slices.SortFunc(edges, func(a, b drawnEdge) int { return cmp.Or(cmp.Compare(a.From, b.From), cmp.Compare(a.To, b.To)) })
	return edges
}

func (d *drawing) layOut() error {
	whole := dagro.Attrs{"rankdir": "TB", "nodesep": 36, "edgesep": 22, "ranksep": 44}
	g := dagro.NewGraph(dagro.GraphOptions{Compound: true, Multigraph: true}).SetGraph(whole)
	// Numbers, because the library keeps some names for itself.
	ids := map[string]string{}
	for i, n := range d.Nodes {
		// The library routes an edge from a node to itself badly, so that only gets room.
		if slices.ContainsFunc(d.Edges, func(e drawnEdge) bool { return e.From == n.Name && e.To == n.Name }) {
			n.Width += 2 * loopWidth
		}
		ids[n.Name] = fmt.Sprint("n", i)
		g.SetNode(ids[n.Name], dagro.Attrs{"width": n.Width, "height": n.Height})
	}
	for _, e := range d.Edges {
		if e.From != e.To {
			g.SetEdge(ids[e.From], ids[e.To], dagro.Attrs{"width": 32, "height": 16, "labelpos": "c"})
		}
	}
	if err := dagro.Layout(g); err != nil {
		return fmt.Errorf("lay out the graph: %w", err)
	}
	number := func(label any, name string) float64 {
		attrs, _ := label.(dagro.Attrs)
		value, _ := attrs[name].(float64)
		return value
	}
	d.Width = number(g.Graph(), "width")
	d.Height = number(g.Graph(), "height")
	placed := map[string]*drawnNode{}
	for i := range d.Nodes {
		n := &d.Nodes[i]
		placed[n.Name] = n
		n.X = number(g.Node(ids[n.Name]), "x")
		n.Y = number(g.Node(ids[n.Name]), "y")
	}
	for i := range d.Edges {
		e := &d.Edges[i]
		from := placed[e.From]
		to := placed[e.To]
		if from == to {
			x := from.X + from.Width/2
			y := from.Y
			e.Points = []point{{x, y - 10}, {x + loopWidth, y - 22}, {x + loopWidth, y}, {x + loopWidth, y + 22}, {x, y + 10}}
			continue
		}
		label, _ := g.EdgeByArgs(ids[e.From], ids[e.To]).(dagro.Attrs)
		points, _ := label["points"].([]dagro.Point)
		for _, p := range points {
			e.Points = append(e.Points, point{p.X, p.Y})
		}
		if last := len(e.Points) - 1; last > 0 {
			start := from.port(e.Points[1])
			end := to.port(e.Points[last-1])
			e.Points[0] = start
			e.Points[last] = end
		}
	}
	return nil
}
