package heddle

import (
	"context"
	"reflect"

	"github.com/heddle/heddle/internal/engine"
)

type childDef struct {
	def *definition
	in  func(ctx context.Context, parent, arg, child any) error
	out func(ctx context.Context, child, parent any) error
}

// Subgraph adds a node that runs another graph, with checkpoints of its own. The
// two share the fields whose JSON name and type match: the child starts with the
// parent's values, and its writes to them become the node's when it ends.
// Subgraphs nest up to 64 deep.
func Subgraph[S, C any](b *Builder[S], name string, child *Builder[C], opts ...NodeOption) {
	addSubgraph[S, C](b, &nodeDef{Node: engine.Node{Name: name}}, child, nil, nil, opts)
}

// SubgraphFunc is [Subgraph] with the state mapped by hand. in reads the parent
// and writes the child's input, and out reads the child's last state and writes
// the parent. Either may be nil; without out, fields are shared as by Subgraph.
func SubgraphFunc[S, C any](b *Builder[S], name string, child *Builder[C],
	in func(ctx context.Context, parent *S, child *C) error,
	out func(ctx context.Context, child *C, parent *S) error, opts ...NodeOption,
) {
	var untyped func(ctx context.Context, parent, arg, child any) error
	if in != nil {
		untyped = func(ctx context.Context, parent, _, child any) error { return in(ctx, parent.(*S), child.(*C)) }
	}
	addSubgraph(b, &nodeDef{Node: engine.Node{Name: name}}, child, untyped, out, opts)
}

// SubgraphWorker is [SubgraphFunc] as a [Worker]: each argument sent to it gets
// its own call of the subgraph.
func SubgraphWorker[S, C, A any](b *Builder[S], name string, child *Builder[C],
	in func(ctx context.Context, parent *S, arg A, child *C) error,
	out func(ctx context.Context, child *C, parent *S) error, opts ...NodeOption,
) Sender[A] {
	if in == nil {
		b.def.problem("worker %q has a nil in function; give it one that passes its argument on", name)
	}
	untyped := func(ctx context.Context, parent, arg, child any) error {
		return in(ctx, parent.(*S), as[A](arg), child.(*C))
	}
	addSubgraph(b, &nodeDef{Node: engine.Node{Name: name}, arg: reflect.TypeFor[A]()}, child, untyped, out, opts)
	return Sender[A]{b.def, name}
}

func addSubgraph[S, C any](b *Builder[S], n *nodeDef, child *Builder[C],
	in func(ctx context.Context, parent, arg, child any) error,
	out func(ctx context.Context, child *C, parent *S) error, opts []NodeOption,
) {
	if child != nil {
		n.child = &childDef{def: child.def, in: in}
		if out != nil {
			n.child.out = func(ctx context.Context, child, parent any) error { return out(ctx, child.(*C), parent.(*S)) }
		}
	}
	b.def.add(n, child != nil, opts)
}
