package server

import (
	"net/http"

	"github.com/heddle/heddle"
	"github.com/heddle/heddle/server/internal/access"
)

// Access is an action that a caller asks for, for [Config].Authorize to decide.
type Access struct {
	_ [0]func() // not comparable, so that it can gain any field

	Caller Caller
	// Action is a name such as "runs.input" or "store.read". The manual lists them.
	Action string
	// Request names the resource, by its Pattern, its query and path values such as "thread_id".
	// Under MCP and A2A it is the request that the server makes to itself for the caller.
	Request *http.Request
	// Body is the request's JSON, or the params of a command of the thread protocol. It may be empty.
	Body heddle.JSON
	// Refusal is nil if the caller's role allows the action. Return it to keep to the role.
	Refusal error

	// Filter may be set to metadata. The request then sees only the threads, runs, assistants and
	// crons that have it, besides default assistants, and what it makes is given it. Use plain values.
	Filter map[string]any
}

// Guests narrows what callers with [heddle.RoleGuest] may do.
type Guests struct {
	// Graphs are those that they may run. By default that is all.
	Graphs []string
	// Settings are the keys of a run's context that they may choose. Their user_id is always their subject.
	Settings []string
}

func (c Config) policy() access.Policy {
	policy := access.Policy{Guests: access.Guests(c.Guests)}
	// An Authenticate function has always been asked once for a connection, and may take tickets that are used up.
	if c.Identify != nil {
		policy.Identify = c.identifier()
	}
	if c.Authorize == nil {
		return policy
	}
	policy.Hook = func(q access.Question) (map[string]any, error) {
		a := &Access{Caller: Caller(q.Caller), Action: string(q.Action), Request: q.Request, Body: q.Body, Refusal: q.Refusal}
		err := c.Authorize(q.Request.Context(), a)
		return a.Filter, err
	}
	return policy
}

// identifier returns nil for a server without authentication.
func (c Config) identifier() func(*http.Request) (access.Caller, error) {
	if c.Authenticate == nil && c.Identify == nil {
		return nil
	}
	return func(r *http.Request) (access.Caller, error) {
		if c.Authenticate != nil {
			owner, err := c.Authenticate(r)
			if err == nil || c.Identify == nil {
				return access.Caller{Owner: owner}, err
			}
		}
		caller, err := c.Identify(r)
		return access.Caller(caller), err
	}
}
