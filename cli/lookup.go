package cli

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/heddle/heddle"
	"github.com/heddle/heddle/checkpoint"
	"github.com/heddle/heddle/internal/suggest"
)

type (
	thread   = heddle.Thread[heddle.JSON]
	snapshot = heddle.Snapshot[heddle.JSON]
	command  = heddle.Command[heddle.JSON]
	event    = heddle.Event[heddle.JSON]
)

// threadsSearched bounds the search for the thread that a typo meant.
const threadsSearched = 1000

func (e *Env) graphNames() []string {
	names := make([]string, len(e.app.Graphs))
	for i, g := range e.app.Graphs {
		names[i] = g.Name()
	}
	return names
}

func (e *Env) definition(name string) (heddle.Definition, error) {
	for _, g := range e.app.Graphs {
		if g.Name() == name {
			return g, nil
		}
	}
	return nil, usagef("there is no graph %q; %s", name, suggest.Hint(name, e.graphNames()))
}

// topology describes a graph without touching the database.
func (e *Env) topology(name string) (heddle.Topology, error) {
	def, err := e.definition(name)
	if err != nil {
		return heddle.Topology{}, err
	}
	graph, err := heddle.Compile(def, heddle.Config{})
	if err != nil {
		return heddle.Topology{}, err
	}
	return graph.Topology(), nil
}

// database is the open database, with what the commands look up in it.
type database struct {
	*heddle.Storage
	env *Env
	cfg heddle.Config
}

func (e *Env) database(ctx context.Context, access Access) (*database, error) {
	cfg, err := e.Open(ctx, access)
	if err != nil {
		return nil, err
	}
	storage, err := heddle.NewStorage(cfg)
	return &database{storage, e, cfg}, err
}

func (db *database) compile(name string) (*heddle.Untyped, error) {
	def, err := db.env.definition(name)
	if err != nil {
		return nil, err
	}
	return heddle.Compile(def, db.cfg)
}

// find returns a thread's row, or an error that names the nearest thread.
func (db *database) find(ctx context.Context, id string) (heddle.ThreadInfo, error) {
	info, err := db.Thread(id).Info(ctx)
	if !errors.Is(err, heddle.ErrNotFound) {
		return info, err
	}
	var recent, longer []string
	for info, err := range db.Threads(ctx, heddle.ThreadQuery{Order: checkpoint.ByUpdated, Desc: true, Limit: threadsSearched}) {
		if err != nil {
			return info, err
		}
		recent = append(recent, info.ID)
		if strings.HasPrefix(info.ID, id) {
			longer = append(longer, info.ID)
		}
	}
	near, ok := suggest.Nearest(id, recent)
	if !ok && len(longer) == 1 {
		near = longer[0]
		ok = true
	}
	if ok {
		return info, fmt.Errorf("thread %q was not found; did you mean %q?", id, near)
	}
	return info, fmt.Errorf("thread %q was not found; list the threads with: %s", id, db.env.commandLine("threads", nil))
}

// storedThread opens a thread that exists, without its graph.
func (e *Env) storedThread(ctx context.Context, access Access, id string) (*thread, heddle.ThreadInfo, error) {
	db, err := e.database(ctx, access)
	if err != nil {
		return nil, heddle.ThreadInfo{}, err
	}
	info, err := db.find(ctx, id)
	return db.Thread(id), info, err
}

// graphOf opens the graph of a thread that exists.
func (e *Env) graphOf(ctx context.Context, id string) (*heddle.Untyped, error) {
	db, err := e.database(ctx, Write)
	if err != nil {
		return nil, err
	}
	return db.graphOf(ctx, id)
}

func (db *database) graphOf(ctx context.Context, id string) (*heddle.Untyped, error) {
	info, err := db.find(ctx, id)
	if err != nil {
		return nil, err
	}
	if _, err := db.env.definition(info.Graph); err != nil {
		return nil, fmt.Errorf("thread %q belongs to the graph %q, which this program does not have; use the program that started it", id, info.Graph)
	}
	return db.compile(info.Graph)
}

// place is the checkpoint and subgraph call that a command works on.
type place struct{ at, in string }

const (
	atUsage = "work at the checkpoint with this `id`, from history"
	inUsage = "work inside the subgraph call with this `namespace`, from state"
)

func (p place) of(t *thread) *thread {
	if p.in != "" {
		t = t.In(p.in)
	}
	if p.at != "" {
		t = t.At(p.at)
	}
	return t
}
