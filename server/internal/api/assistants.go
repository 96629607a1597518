package api

import (
	"cmp"
	"context"
	"net/http"
	"strings"

	"github.com/heddle/heddle/internal/rawjson"
	"github.com/heddle/heddle/server/internal/catalog"
	"github.com/heddle/heddle/server/internal/tables"
	"github.com/heddle/heddle/server/internal/wire"
)

type assistantFields struct {
	Graph       string       `json:"graph_id,omitempty"`
	Name        string       `json:"name,omitempty"`
	Description *string      `json:"description,omitempty"`
	Config      *wire.Config `json:"config,omitempty"`
	Context     wire.Object  `json:"context,omitempty"`
	Metadata    wire.Object  `json:"metadata,omitempty"`
}

func (c *call) checkAssistant(f *assistantFields) error {
	if filter := c.pass.Filter(); filter != nil {
		f.Metadata = wire.Merge(f.Metadata, filter)
	}
	config := *cmp.Or(f.Config, &wire.Config{})
	err := cmp.Or(checkText(f.Name), config.Check(), wire.RefuseSecrets("an assistant", config.Configurable, f.Context, f.Metadata))
	if err == nil && f.Graph != "" {
		_, err = c.Graph(f.Graph)
	}
	return err
}

func (f *assistantFields) apply(a *wire.Assistant) {
	a.Graph = cmp.Or(f.Graph, a.Graph)
	a.Name = cmp.Or(f.Name, a.Name)
	a.Description = cmp.Or(f.Description, a.Description)
	a.Config = *cmp.Or(f.Config, &a.Config)
	a.Metadata = wire.Merge(a.Metadata, f.Metadata)
	if f.Context != nil {
		a.Context = f.Context
	}
}

type newAssistant struct {
	assistantFields
	ID       string `json:"assistant_id,omitempty"`
	IfExists string `json:"if_exists,omitempty"`
}

func (c *call) createAssistant(in *newAssistant) (any, error) {
	a := &tables.Assistant{Owner: c.owner, Assistant: wire.Assistant{
		ID:      cmp.Or(in.ID, wire.NewID()),
		Name:    "Untitled",
		Subject: c.pass.Subject,
	}}
	if in.Graph == "" || !wire.IsUUID(a.ID) {
		return nil, wire.Invalid("an assistant needs a graph_id, and its assistant_id must be a UUID")
	}
	if err := cmp.Or(wire.OneOf("if_exists", in.IfExists, "raise", "do_nothing"), c.checkAssistant(&in.assistantFields)); err != nil {
		return nil, err
	}
	in.apply(&a.Assistant)
	var added bool
	err := c.DB.Write(c.ctx, func(ctx context.Context, tx *tables.Tx) (err error) {
		added, err = tx.AddAssistant(ctx, a)
		return err
	})
	if added || err != nil {
		return a, err
	}
	if in.IfExists == "do_nothing" {
		existing, err := c.Assistant(c.ctx, c.assistantScope(), a.ID)
		if !wire.Is(err, http.StatusNotFound) {
			return existing, err
		}
	}
	return nil, wire.Refuse(http.StatusConflict, "the assistant id %q is taken; choose another", a.ID)
}

func (c *call) assistantScope() catalog.Scope {
	return catalog.Scope{Owner: c.owner, Metadata: c.pass.Filter()}
}

func (c *call) assistant() (*tables.Assistant, error) {
	return c.Assistant(c.ctx, c.assistantScope(), c.r.PathValue("assistant_id"))
}

// ownAssistant is assistant for a change, which no one owner may make to what all share.
func (c *call) ownAssistant() (*tables.Assistant, error) {
	a, err := c.assistant()
	if err == nil && a.Shared && c.owner != "" {
		err = wire.Refuse(http.StatusForbidden, "a graph's default assistant is shared by all owners; create your own")
	}
	return a, err
}

func (c *call) getAssistant() (any, error) { return c.assistant() }

func (c *call) patchAssistant(in *assistantFields) (any, error) {
	a, err := c.ownAssistant()
	err = cmp.Or(err, c.checkAssistant(in))
	if err != nil {
		return nil, err
	}
	if a.Shared && in.Graph != "" && in.Graph != a.Graph {
		return nil, wire.Invalid("a graph's default assistant keeps its graph_id; create another")
	}
	id := a.ID
	err = c.DB.Write(c.ctx, func(ctx context.Context, tx *tables.Tx) (err error) {
		a, err = tx.ReviseAssistant(ctx, id, in.apply)
		return err
	})
	return a, err
}

func (c *call) deleteAssistant() (any, error) {
	a, err := c.ownAssistant()
	if err != nil {
		return nil, err
	}
	if a.Shared && c.Graphs[a.Graph] != nil {
		return nil, wire.Refuse(http.StatusConflict, "a graph's default assistant stays for as long as the graph is served")
	}
	query := c.ownThreads(tables.ThreadQuery{Metadata: wire.Object{"assistant_id": wire.Quote(a.ID)}, Temporary: true})
	for more := c.flag("delete_threads"); more; {
		threads, err := c.DB.Threads(c.ctx, query, tables.Page{Sort: "id", Limit: maxPage})
		for _, t := range threads {
			err = cmp.Or(err, c.DeleteThread(c.ctx, t.ID))
		}
		if err != nil {
			return nil, err
		}
		more = len(threads) == maxPage
	}
	return nil, c.DB.Write(c.ctx, func(ctx context.Context, tx *tables.Tx) error { return tx.DeleteAssistant(ctx, a.ID) })
}

type assistantSearch struct {
	paging
	Graph    string      `json:"graph_id,omitempty"`
	Name     string      `json:"name,omitempty"`
	Metadata wire.Object `json:"metadata,omitempty"`
}

func (s *assistantSearch) keep(a *tables.Assistant) bool {
	return strings.Contains(strings.ToLower(a.Name), strings.ToLower(s.Name)) && wire.Contains(a.Metadata, s.Metadata)
}

// keeper returns what selects the assistants that a search asks for, among those that the caller sees.
func (c *call) keeper(s *assistantSearch) func(*tables.Assistant) bool {
	return func(a *tables.Assistant) bool { return s.keep(a) && c.assistantScope().HasAssistant(a) }
}

func (c *call) searchAssistants(in *assistantSearch) (any, error) {
	page, err := in.page(map[string]string{
		"assistant_id": "id",
		"graph_id":     "graph",
		"name":         "name",
		"created_at":   "created",
		"updated_at":   "updated",
	})
	err = cmp.Or(err, checkText(in.Graph))
	if err != nil {
		return nil, err
	}
	found, _, err := c.DB.Assistants(c.ctx, c.owner, in.Graph, c.keeper(in), page)
	if err != nil {
		return nil, err
	}
	return pageOf(c, found, page, in.Select), nil
}

func (c *call) countAssistants(in *assistantSearch) (any, error) {
	if err := checkText(in.Graph); err != nil {
		return nil, err
	}
	_, n, err := c.DB.Assistants(c.ctx, c.owner, in.Graph, c.keeper(in), tables.Page{Sort: "id"})
	return n, err
}

func (c *call) assistantVersions(in *assistantSearch) (any, error) {
	page, err := in.page(nil)
	if err != nil {
		return nil, err
	}
	a, err := c.assistant()
	if err != nil {
		return nil, err
	}
	found, err := c.DB.Versions(c.ctx, a.ID, in.keep, page)
	return found.Array(rawjson.Marshal), err
}

type versionChoice struct {
	Version int `json:"version"`
}

func (c *call) setLatest(in *versionChoice) (any, error) {
	a, err := c.ownAssistant()
	if err != nil {
		return nil, err
	}
	id := a.ID
	err = c.DB.Write(c.ctx, func(ctx context.Context, tx *tables.Tx) (err error) {
		a, err = tx.SetLatest(ctx, id, in.Version)
		if err == nil && a == nil {
			err = wire.Refuse(http.StatusNotFound, "assistant %q has no version %d", id, in.Version)
		}
		return err
	})
	return a, err
}
