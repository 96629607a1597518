package api

import (
	"bytes"
	"cmp"
	"io"
	"net/url"
	"strings"

	"github.com/heddle/heddle"
	"github.com/heddle/heddle/internal/rawjson"
	"github.com/heddle/heddle/server/internal/a2aserver"
	"github.com/heddle/heddle/server/internal/mcpserver"
	"github.com/heddle/heddle/server/internal/wire"
)

// checkBody applies the limits of every route to a body that a protocol's SDK will read.
func (c *call) checkBody() ([]byte, error) {
	data, err := c.readBody()
	if err != nil {
		return nil, err
	}
	if rawjson.DeeperThan(data, maxDepth) {
		return nil, errTooDeep
	}
	c.r.Body = io.NopCloser(bytes.NewReader(data))
	return data, nil
}

func (c *call) serveMCP() (any, error) {
	if _, err := c.checkBody(); err != nil {
		return nil, err
	}
	var graphs []heddle.Topology
	for _, name := range c.Names() {
		if c.pass.AllowGraph(name) == nil {
			graphs = append(graphs, c.Graphs[name].Layout)
		}
	}
	server := mcpserver.Server{Conn: c.asClient(), Graphs: graphs, Version: c.cfg.Version}
	server.ServeHTTP(c.w, c.r)
	return nil, errAnswered
}

// a2aAgent returns the assistant that a request names. Without a name it is the only graph's.
func (c *call) a2aAgent() (*a2aserver.Agent, error) {
	name := cmp.Or(c.r.PathValue("assistant_id"), c.query("assistant_id"))
	if names := c.Names(); name == "" && len(names) == 1 {
		name = names[0]
	}
	if name == "" {
		return nil, wire.Invalid("this server has several graphs; ask for /a2a/GRAPH/.well-known/agent-card.json")
	}
	a, err := c.Assistant(c.ctx, c.assistantScope(), name)
	if err != nil {
		return nil, err
	}
	g, err := c.Graph(a.Graph)
	err = cmp.Or(err, c.pass.AllowGraph(a.Graph))
	if err != nil {
		return nil, err
	}
	described := *cmp.Or(a.Description, new(string))
	return &a2aserver.Agent{
		Conn:        c.asClient(),
		Caller:      c.owner + "\x00" + c.pass.Subject,
		Assistant:   a.ID,
		Name:        a.Name,
		Description: cmp.Or(described, g.Layout.Description),
		Graph:       g.Layout,
		URL:         c.baseURL() + "/a2a/" + url.PathEscape(name),
		Version:     c.cfg.Version,
	}, nil
}

// baseURL returns the server's address as the caller has it, with any prefix under which it is mounted.
// A proxy's headers can be trusted for that, since only the caller who sent them gets the answer.
func (c *call) baseURL() string {
	forwarded := func(name string) string {
		first, _, _ := strings.Cut(c.r.Header.Get("X-Forwarded-"+name), ",")
		return strings.TrimSpace(first)
	}
	scheme := "http"
	if c.r.TLS != nil || forwarded("Proto") == "https" {
		scheme = "https"
	}
	var prefix string
	if asked, err := url.ParseRequestURI(c.r.RequestURI); err == nil {
		prefix = strings.TrimSuffix(asked.EscapedPath(), c.r.URL.EscapedPath())
	}
	return scheme + "://" + cmp.Or(forwarded("Host"), c.r.Host) + strings.TrimSuffix(forwarded("Prefix"), "/") + prefix
}

func (c *call) agentCard() (any, error) {
	agent, err := c.a2aAgent()
	if err != nil {
		return nil, err
	}
	return agent.Card(c.ctx)
}

func (c *call) serveA2A() (any, error) {
	body, err := c.checkBody()
	if err != nil {
		return nil, err
	}
	agent, err := c.a2aAgent()
	if err != nil {
		return nil, err
	}
	agent.Handler(body).ServeHTTP(c.w, c.r)
	return nil, errAnswered
}
