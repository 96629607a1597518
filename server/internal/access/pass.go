package access

import (
	"errors"
	"maps"
	"net/http"
	"slices"

	"github.com/heddle/heddle"
	"github.com/heddle/heddle/internal/state"
	"github.com/heddle/heddle/server/internal/catalog"
	"github.com/heddle/heddle/server/internal/wire"
)

// Question is what a program's hook decides.
type Question struct {
	Caller  Caller
	Action  Action
	Request *http.Request
	Body    wire.JSON
	// Refusal is the role's answer.
	Refusal error
}

// Hook returns the error that refuses an action, or else metadata that narrows what the request sees.
type Hook func(Question) (filter map[string]any, err error)

// Guests are the limits that a program sets for its guests.
type Guests struct {
	Graphs, Settings []string
}

// Policy is what a server decides by, once it knows who is calling.
type Policy struct {
	// Hook may be nil.
	Hook   Hook
	Guests Guests
	// Identify, if set, is asked again while a connection lasts.
	Identify func(*http.Request) (Caller, error)
}

// Pass decides for one request. A nil Pass is the server's own, and allows everything.
type Pass struct {
	Caller
	Guests   Guests
	hook     Hook
	identify func(*http.Request) (Caller, error)

	request *http.Request
	// Body is the request's, or that of the command that a connection is at.
	Body   wire.JSON
	filter wire.Object
}

// For returns the pass of a request that has been let in.
func (p Policy) For(r *http.Request) *Pass {
	return &Pass{Caller: CallerOf(r.Context()), Guests: p.Guests, hook: p.Hook, identify: p.Identify, request: r}
}

// Withdrawn reports whether the request's credentials have stopped naming its caller.
func (p *Pass) Withdrawn() bool {
	if p == nil || p.identify == nil {
		return false
	}
	caller, err := identifyCaller(p.identify, p.request)
	return err != nil || caller != p.Caller
}

// Allow returns nil or a 403.
func (p *Pass) Allow(action Action) error {
	filter, err := p.decide(action)
	if err != nil || len(filter) == 0 {
		return err
	}
	narrowed := wire.Merge(p.filter)
	for key, value := range filter {
		narrowed[key], err = state.Marshal(value)
		if err != nil {
			return err
		}
	}
	p.filter = narrowed
	return nil
}

// May reports whether Allow would, and narrows nothing.
func (p *Pass) May(action Action) bool {
	_, err := p.decide(action)
	return err == nil
}

func (p *Pass) decide(action Action) (filter map[string]any, _ error) {
	if p == nil {
		return nil, nil
	}
	refusal := refusalOf(p.Role, action)
	if p.hook == nil {
		return nil, refusal
	}
	filter, err := p.hook(Question{Caller: p.Caller, Action: action, Request: p.request, Body: p.Body, Refusal: refusal})
	if _, isRefusal := errors.AsType[*wire.Problem](err); err != nil && !isRefusal {
		err = wire.Refuse(http.StatusForbidden, "%v (%s)", err, action)
	}
	return filter, err
}

// AllowGraph returns nil unless the caller is a guest, and the graph is not for guests.
func (p *Pass) AllowGraph(name string) error {
	if p == nil || p.Role != heddle.RoleGuest || len(p.Guests.Graphs) == 0 || slices.Contains(p.Guests.Graphs, name) {
		return nil
	}
	return wire.Refuse(http.StatusForbidden, "a guest may not run the graph %q (%s)", name, StartRuns)
}

// Filter returns the metadata that the hook has asked for. What lacks it is not seen, and what is made gets it.
func (p *Pass) Filter() wire.Object {
	if p == nil {
		return nil
	}
	return p.filter
}

// Scope returns the threads that the request sees.
func (p *Pass) Scope() catalog.Scope {
	scope := catalog.Scope{Owner: p.Owner, Metadata: p.filter}
	if p.Role == heddle.RoleGuest {
		scope.Metadata = wire.Merge(p.filter, wire.Object{catalog.SubjectKey: wire.Quote(p.Subject)})
	}
	return scope
}

// Stamp returns the metadata of a thread that the request makes, given what it asks for.
// A member may make a thread for a guest by naming them.
func (p *Pass) Stamp(asked wire.Object) wire.Object {
	if p == nil {
		return asked
	}
	metadata := wire.Object{}
	// A key that is only an owner's name leaves threads as they have always been.
	if p.Subject != p.Owner {
		metadata[catalog.SubjectKey] = wire.Quote(p.Subject)
	}
	maps.Copy(metadata, asked)
	maps.Copy(metadata, p.Scope().Metadata)
	return metadata
}

// Protect returns a handler that only callers who may do an action reach.
func (p Policy) Protect(action Action, next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if err := p.For(r).Allow(action); err != nil {
			(&wire.Problem{Status: http.StatusForbidden, Detail: err.Error()}).Send(w)
			return
		}
		next.ServeHTTP(w, r)
	})
}
