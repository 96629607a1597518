package langgraph

import (
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/heddle/heddle/internal/apiclient"
	"github.com/heddle/heddle/internal/engine"
	"github.com/heddle/heddle/internal/suggest"
)

// thread is one that is being read.
type thread struct {
	*apiclient.Thread
	runtime    *engine.Runtime
	converter  *converter
	transcript *engine.Transcript

	checkpoints int
	newest      *snapshot
	// problem is the first reason to leave it out.
	problem error
}

// begin returns nil for a thread that is not wanted.
func (im *importer) begin(header *apiclient.Thread) *thread {
	if im.IDs != nil {
		if !slices.Contains(im.IDs, header.ID) {
			return nil
		}
		im.seen[header.ID] = true
	}
	t := &thread{Thread: header}
	name := renamed(im.Graphs, apiclient.Text(header.Metadata, "graph_id"))
	t.runtime = im.runtimes[name]
	if name == "" { // no run has given it a graph
		t.runtime = engine.New(nil, im.first.Config)
	}
	if t.runtime == nil {
		t.problem = fmt.Errorf("this program has no graph %q (%s); add it, or map it to another", name, suggest.Hint(name, slices.Sorted(maps.Keys(im.runtimes))))
		return t
	}
	t.converter = newConverter(&im.ImportOptions, t.runtime.Graph)
	t.transcript, t.problem = t.runtime.NewTranscript(header.ID)
	return t
}

func (t *thread) add(c *snapshot) {
	if t.problem != nil {
		return
	}
	if t.runtime.Graph == nil {
		t.problem = errors.New("it has checkpoints, and no graph_id in its metadata; set that")
		return
	}
	converted, err := t.converter.convert(c)
	if err == nil {
		err = t.transcript.Add(converted)
	}
	if err != nil {
		t.problem = fmt.Errorf("at step %s: %w", c.Metadata["step"], err)
	}
	t.checkpoints++
	t.newest = c
}

// finish ends the transcript. If the last step has been replanned, it says why.
func (t *thread) finish(ctx context.Context, answered, replan bool) (replanned, err error) {
	if t.newest == nil {
		return nil, nil
	}
	unfit := t.open(answered)
	switch {
	case unfit == nil:
		return nil, nil
	case !replan:
		return nil, fmt.Errorf("%w; to drop its unfinished step, ask to replan", unfit)
	case t.converter.afterGap:
		return nil, fmt.Errorf("%w; and it cannot be replanned, since LangGraph has not kept the step before", unfit)
	}
	if err := t.transcript.Replan(ctx); err != nil {
		return nil, fmt.Errorf("%w; and it cannot be replanned: %w", unfit, err)
	}
	return unfit, nil
}

// open ends the transcript with its unfinished step, or says why that does not fit.
func (t *thread) open(answered bool) error {
	if t.newest.Diverted {
		return errors.New("it has stopped in a step that began with Command(goto=…) as input, whose tasks LangGraph does not show")
	}
	if t.converter.arrivalsUntold && len(t.newest.Tasks) > 0 {
		return errors.New("LangGraph's server does not tell which joins and deferred nodes wait after steps that were not kept, which the exporter does")
	}
	if err := t.converter.checkTold(t.runtime.Graph, t.newest, answered); err != nil {
		return err
	}
	return t.transcript.Open()
}

// checkTold fails if an unfinished step needs something that a server does not tell.
func (c *converter) checkTold(g *engine.Graph, newest *snapshot, answered bool) error {
	for _, t := range newest.Tasks {
		n := g.Nodes[renamed(c.Nodes, t.Name)]
		if t.Stored != nil || n == nil {
			continue
		}
		var untold string
		switch {
		case t.wasSent():
			untold = "what was sent to"
		case t.isDone() && len(n.Routes)+len(n.MayGoto) > 0:
			untold = "what was chosen to follow"
		case t.isDone():
		case len(t.Subgraph) > 0 && n.Subgraph != nil:
			if err := c.checkTold(n.Subgraph.Graph, t.Subgraph[len(t.Subgraph)-1], answered); err != nil {
				return err
			}
		case answered || t.Result != nil: // it may have had an answer, and then asked again or failed
			untold = "the earlier answers of"
		}
		if untold != "" {
			return fmt.Errorf("LangGraph's server does not tell %s node %q, which the exporter does", untold, t.Name)
		}
	}
	return nil
}

// labels returns those of the thread's metadata.
func (t *thread) labels(ownerKey string) (map[string]string, error) {
	metadata := map[string]any{}
	for key, value := range t.Metadata {
		metadata[key] = value
	}
	if t.runtime.Graph != nil {
		metadata["graph_id"] = t.runtime.Graph.Name
	}
	delete(metadata, engine.OwnerKey) // LangGraph's clients could write it
	if ownerKey != "" {
		owner := apiclient.Text(t.Metadata, ownerKey)
		if owner == "" {
			return nil, fmt.Errorf("its metadata has no text under %q to name its owner", ownerKey)
		}
		metadata[engine.OwnerKey] = owner
	}
	return engine.LabelsOf(engine.MetadataPrefix, metadata)
}

// version stands for how far the thread had come in LangGraph, and for what was made of its metadata.
func (t *thread) version(labels map[string]string) (string, error) {
	data, err := json.Marshal(append(progressOf(t.newest), labels))
	return fmt.Sprintf("%.16x", sha256.Sum256(data)), err
}

// progressOf returns how far a checkpoint's tasks have come, also inside their subgraphs.
// It has only what both sources tell alike, so that one may follow the other.
func progressOf(c *snapshot) []any {
	if c == nil {
		return nil
	}
	parts := []any{c.Checkpoint.ID}
	for _, t := range c.Tasks {
		parts = append(parts, t.isDone(), t.Error, t.Interrupts)
		if len(t.Subgraph) > 0 {
			parts = append(parts, progressOf(t.Subgraph[len(t.Subgraph)-1]))
		}
	}
	return parts
}
