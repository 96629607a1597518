package studio

import (
	"context"
	"strings"

	"github.com/heddle/heddle/deploy"
)

// replay runs a thread's tasks again on the served code, and returns the first difference.
func (r *request) replay(ctx context.Context) (any, error) {
	thread, err := r.open(ctx)
	if err != nil {
		return nil, err
	}
	served := r.graphs[thread.info.Graph]
	if served == nil {
		return nil, invalid("A replay needs the graph's code, and a thread that has run. Open Studio through the serve command.")
	}
	// A diff would show private fields, so they are not compared.
	private := served.fields.private()
	ignored := strings.FieldsFunc(r.query.Get("ignore"), func(c rune) bool { return c == ',' || c == ' ' })
	result, err := deploy.Replay(ctx, served.graph, thread.info.ID, deploy.ReplayOptions{Ignore: append(ignored, private...)})
	return map[string]any{"result": result, "has_private": len(private) > 0}, err
}

// private names the fields that are hidden, in the graph or any subgraph.
func (f *fields) private() (names []string) {
	for name, public := range f.public {
		if !public {
			names = append(names, name)
		}
	}
	for _, subgraph := range f.subgraphs {
		names = append(names, subgraph.private()...)
	}
	return names
}
