// Package catalog finds the graphs, assistants and threads that an owner may use.
package catalog

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"maps"
	"net/http"
	"slices"
	"strings"

	"github.com/google/uuid"

	"github.com/heddle/heddle"
	"github.com/heddle/heddle/checkpoint"
	"github.com/heddle/heddle/internal/engine"
	"github.com/heddle/heddle/internal/suggest"
	"github.com/heddle/heddle/server/internal/tables"
	"github.com/heddle/heddle/server/internal/wire"
)

// OwnerKey is the key of a thread's metadata that names its owner. Being
// metadata, it is created, copied and exported with the thread.
const OwnerKey = engine.OwnerKey

// SubjectKey is that which names the subject whose thread it is.
const SubjectKey = engine.SubjectKey

// Scope selects the threads that a caller sees. The zero Scope has all.
type Scope struct {
	Owner string
	// Metadata must have these values.
	Metadata wire.Object
}

// Has reports whether a thread is in the scope.
func (s Scope) Has(t *Thread) bool {
	return (s.Owner == "" || t.Owner == s.Owner) && wire.Contains(t.Metadata, s.Metadata)
}

// HasAssistant reports whether one of the owner's assistants, or a shared one, is in the scope.
func (s Scope) HasAssistant(a *tables.Assistant) bool {
	return a.Shared || wire.Contains(a.Metadata, s.Metadata)
}

// Catalog is what a server serves.
type Catalog struct {
	DB      *tables.DB
	Storage *heddle.Storage
	Graphs  map[string]*wire.Graph
	Logger  *slog.Logger
}

// New compiles the graphs, and gives each its default assistant.
func New(ctx context.Context, db *tables.DB, cfg heddle.Config, graphs []heddle.Definition) (*Catalog, error) {
	storage, err := heddle.NewStorage(cfg)
	if err != nil {
		return nil, err
	}
	c := &Catalog{DB: db, Storage: storage, Graphs: map[string]*wire.Graph{}, Logger: cfg.Logger}
	for _, definition := range graphs {
		if definition == nil || c.Graphs[definition.Name()] != nil {
			return nil, errors.New("a graph is nil or has another's name; give each its own")
		}
		compiled, err := heddle.Compile(definition, cfg)
		if err != nil {
			return nil, err
		}
		c.Graphs[compiled.Name()] = wire.NewGraph(compiled)
	}
	return c, db.Write(ctx, func(ctx context.Context, tx *tables.Tx) error {
		for _, name := range c.Names() {
			a := wire.Assistant{ID: defaultAssistant(name), Graph: name, Name: name, Metadata: wire.Object{"created_by": wire.Quote("system")}}
			if _, err := tx.AddAssistant(ctx, &tables.Assistant{Assistant: a, Shared: true}); err != nil {
				return fmt.Errorf("add the default assistant of graph %q: %w", name, err)
			}
		}
		return nil
	})
}

// defaultAssistant derives the id as LangGraph Server does, so that one kept in a client still works.
func defaultAssistant(graph string) string {
	return uuid.NewSHA1(uuid.MustParse("6ba7b821-9dad-11d1-80b4-00c04fd430c8"), []byte(graph)).String()
}

// Names returns the graphs' names in order.
func (c *Catalog) Names() []string { return slices.Sorted(maps.Keys(c.Graphs)) }

// Graph returns a graph by its name.
func (c *Catalog) Graph(name string) (*wire.Graph, error) {
	if g := c.Graphs[name]; g != nil {
		return g, nil
	}
	return nil, wire.Refuse(http.StatusNotFound, "graph %.255q is not served; %s", name, suggest.Hint(fmt.Sprintf("%.255s", name), c.Names()))
}

// Runtime returns that of a graph or, if it is not served here, one that does all that needs no graph.
func (c *Catalog) Runtime(graph string) *engine.Runtime {
	if g := c.Graphs[graph]; g != nil {
		return g.Runtime
	}
	return engine.RuntimeOf(c.Storage)
}

// Storable reports whether text could be an id in the database.
func Storable(text string) bool { return engine.CheckID("id", text, checkpoint.MaxIDBytes) == nil }

// AssistantID returns the id that an id or a graph's name stands for.
func (c *Catalog) AssistantID(idOrGraph string) string {
	if c.Graphs[idOrGraph] != nil {
		return defaultAssistant(idOrGraph)
	}
	return idOrGraph
}

// Assistant returns an assistant by its id, or a graph's default one by the graph's name.
func (c *Catalog) Assistant(ctx context.Context, scope Scope, idOrGraph string) (*tables.Assistant, error) {
	id := c.AssistantID(idOrGraph)
	if !wire.IsUUID(id) {
		_, err := c.Graph(id)
		return nil, err
	}
	a, err := c.DB.Assistant(ctx, scope.Owner, id)
	if err == nil && (a == nil || !scope.HasAssistant(a)) {
		err = wire.NotFound("assistant", idOrGraph)
	}
	return a, err
}

// Thread is a thread that its caller may use.
type Thread struct {
	ID, Graph, Owner string
	// Metadata leaves out the owner.
	Metadata wire.Object
	Row      checkpoint.Thread
}

// ThreadOf reads a thread's row.
func ThreadOf(row checkpoint.Thread) *Thread {
	t := &Thread{ID: row.ID, Graph: row.Graph, Owner: engine.OwnerOf(row.Labels), Metadata: wire.Object{}, Row: row}
	for label, value := range row.Labels {
		if key, ok := strings.CutPrefix(label, engine.MetadataPrefix); ok && key != OwnerKey {
			t.Metadata[key] = wire.JSON(value)
		}
	}
	return t
}

// Thread returns a thread that is in a scope.
func (c *Catalog) Thread(ctx context.Context, scope Scope, id string) (*Thread, error) {
	if !Storable(id) {
		return nil, wire.NotFound("thread", id)
	}
	row, err := c.Runtime("").Row(ctx, id)
	if err != nil && !errors.Is(err, heddle.ErrNotFound) {
		return nil, err
	}
	if t := ThreadOf(row); err == nil && scope.Has(t) {
		return t, nil
	}
	return nil, wire.NotFound("thread", id)
}

// CheckMetadata refuses thread metadata that a client may not set or search by.
func CheckMetadata(metadata wire.Object) error {
	const mostKeys = 256
	if _, set := metadata[OwnerKey]; set {
		return wire.Invalid("the metadata key %q is the server's own", OwnerKey)
	}
	if len(metadata) > mostKeys {
		return wire.Invalid("the metadata has %d keys, and the limit is %d", len(metadata), mostKeys)
	}
	for key := range metadata {
		if strings.ContainsRune(key, 0) {
			return wire.Invalid("a metadata key holds NUL")
		}
	}
	return nil
}

// CheckThreadID refuses an id that a client may not give to a new thread.
func CheckThreadID(id string) error {
	if !wire.IsUUID(id) {
		return wire.Invalid("the thread id %.80q is not a UUID", id)
	}
	return nil
}

// CreateThread makes a thread, or refuses with 409 if its id is taken.
func (c *Catalog) CreateThread(ctx context.Context, owner, id string, metadata wire.Object) (*Thread, error) {
	values := metadata.Any()
	if owner != "" {
		values[OwnerKey] = owner
	}
	labels, err := engine.LabelsOf(engine.MetadataPrefix, values)
	err = cmp.Or(CheckThreadID(id), err)
	if err != nil {
		return nil, err
	}
	row, err := c.Runtime("").CreateNow(ctx, id, labels)
	if errors.Is(err, heddle.ErrExists) {
		return nil, wire.Refuse(http.StatusConflict, "the thread id %q is taken; choose another", id)
	}
	return ThreadOf(row), err
}

// EnsureThread makes a thread unless a scope has it already.
func (c *Catalog) EnsureThread(ctx context.Context, scope Scope, id string, metadata wire.Object) (*Thread, error) {
	t, err := c.CreateThread(ctx, scope.Owner, id, metadata)
	if wire.Is(err, http.StatusConflict) {
		return c.Thread(ctx, scope, id)
	}
	return t, err
}

// GraphOf returns the graph that a thread belongs to, or nil if it has none yet.
func (c *Catalog) GraphOf(t *Thread) (*wire.Graph, error) {
	name := cmp.Or(t.Graph, t.Metadata.Text("graph_id"))
	if g := c.Graphs[name]; g != nil || t.Graph == "" {
		return g, nil
	}
	return nil, wire.Refuse(http.StatusConflict, "thread %q belongs to graph %q, which is not served here", t.ID, t.Graph)
}

// State returns a thread's state at a checkpoint, by default its latest. That of
// a thread that has never run is empty.
func (c *Catalog) State(ctx context.Context, t *Thread, at wire.Checkpoint) (*wire.Graph, *heddle.Snapshot[wire.JSON], error) {
	g, err := c.GraphOf(t)
	if err != nil {
		return nil, nil, err
	}
	if g == nil {
		if at.ID != "" {
			err = wire.NotFound("checkpoint", at.ID)
		}
		return nil, new(heddle.Snapshot[wire.JSON]), err
	}
	s, err := Handle(g, t.ID, at).State(ctx)
	return g, &s, err
}

// Handle returns a graph's thread at a checkpoint.
func Handle(g *wire.Graph, thread string, at wire.Checkpoint) *heddle.Thread[wire.JSON] {
	t := g.Thread(thread)
	if at.Namespace != "" {
		t = t.In(at.Namespace)
	}
	return t.At(at.ID)
}

// Writes returns a client's writes to a graph, less the keys that it may not
// write. Those are logged and not refused, since RemoteGraph sends its parent's whole state.
func (c *Catalog) Writes(g *wire.Graph, namespace, field string, data wire.JSON) (wire.JSON, error) {
	const mostLogged = 20
	shape := g.At(namespace)
	if shape == nil {
		return nil, wire.NotFound("subgraph", namespace)
	}
	kept, dropped, err := shape.Input(field, data)
	if len(dropped) > 0 {
		c.Logger.Warn("heddle: dropped keys that are not the graph's input", "graph", g.Name(),
			"keys", fmt.Sprintf("%.80q", dropped[:min(len(dropped), mostLogged)]))
	}
	return kept, err
}
