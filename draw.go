package heddle

import (
	"fmt"
	"strings"
	"unicode"
)

// notation is a language for drawings. Each function returns one line.
type notation struct {
	node  func(id, label string, shape shape) string
	open  func(id, label string) string
	close string
	edge  func(from, to string, kind EdgeKind) string
}

type shape int

const (
	shapeNode shape = iota
	shapeEnd
	shapeWorker
)

// Mermaid draws the graph and its subgraphs as a Mermaid flowchart.
func (t Topology) Mermaid() string {
	text := func(label string) string {
		var out strings.Builder
		for _, r := range label {
			if unicode.IsLetter(r) || unicode.IsDigit(r) || strings.ContainsRune(" _-.", r) {
				out.WriteRune(r)
			} else {
				fmt.Fprintf(&out, "#%d;", r)
			}
		}
		return `"` + out.String() + `"`
	}
	arrows := map[EdgeKind]string{
		EdgeAlways: "-->",
		EdgeJoin:   "==>|join|",
		EdgeRoute:  "-.->",
		EdgeGoto:   "-.->",
		EdgeSend:   "-.->|send|",
		EdgeError:  "-.->|error|",
	}
	return "flowchart TD\n" + t.draw(notation{
		node: func(id, label string, s shape) string {
			return id + fmt.Sprintf([]string{shapeNode: "[%s]", shapeEnd: "([%s])", shapeWorker: "[[%s]]"}[s], text(label))
		},
		open:  func(id, label string) string { return fmt.Sprintf("subgraph %s[%s]", id, text(label)) },
		close: "end",
		edge:  func(from, to string, kind EdgeKind) string { return from + " " + arrows[kind] + " " + to },
	})
}

// DOT draws the graph and its subgraphs for Graphviz.
func (t Topology) DOT() string {
	text := func(label string) string {
		return `"` + strings.NewReplacer(`\`, `\\`, `"`, `\"`, "&", "&amp;").Replace(label) + `"`
	}
	styles := map[EdgeKind]string{
		EdgeJoin:  ` [style=bold, label="join"]`,
		EdgeRoute: " [style=dashed]",
		EdgeGoto:  " [style=dashed]",
		EdgeSend:  ` [style=dashed, label="send"]`,
		EdgeError: ` [style=dotted, label="error"]`,
	}
	return "digraph " + text(t.Name) + " {\n" + t.draw(notation{
		node: func(id, label string, s shape) string {
			return fmt.Sprintf("%s [label=%s, shape=%s];", id, text(label), []string{shapeNode: "box", shapeEnd: "oval", shapeWorker: "box3d"}[s])
		},
		open:  func(id, label string) string { return fmt.Sprintf("subgraph cluster_%s { label=%s;", id, text(label)) },
		close: "}",
		edge:  func(from, to string, kind EdgeKind) string { return from + " -> " + to + styles[kind] + ";" },
	}) + "}\n"
}

func (t Topology) draw(n notation) string {
	d := drawing{notation: n}
	d.graph(t, "  ")
	return d.out.String()
}

// drawing numbers its nodes, so that any name can be a label.
type drawing struct {
	notation
	out strings.Builder
	ids int
}

func (d *drawing) id() string {
	d.ids++
	return fmt.Sprintf("n%d", d.ids)
}

// graph draws one graph, and returns the ids of its start and its end.
func (d *drawing) graph(t Topology, indent string) (start, end string) {
	line := func(text string) { d.out.WriteString(indent + text + "\n") }
	entry := map[string]string{}
	exit := map[string]string{}
	node := func(name, label string, s shape) {
		entry[name] = d.id()
		exit[name] = entry[name]
		line(d.node(entry[name], label, s))
	}
	node(Start, "start", shapeEnd)
	for _, n := range t.Nodes {
		switch {
		case n.Subgraph != nil:
			line(d.open(d.id(), n.Name))
			entry[n.Name], exit[n.Name] = d.graph(*n.Subgraph, indent+"  ")
			line(d.close)
		case n.Arg != nil:
			node(n.Name, n.Name, shapeWorker)
		default:
			node(n.Name, n.Name, shapeNode)
		}
	}
	node(End, "end", shapeEnd)
	for _, edge := range t.Edges {
		line(d.edge(exit[edge.From], entry[edge.To], edge.Kind))
	}
	return entry[Start], exit[End]
}
