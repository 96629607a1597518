package server

import (
	"cmp"
	"context"
	"net/http"
	"strings"

	"github.com/heddle/heddle"
	"github.com/heddle/heddle/server/internal/access"
	"github.com/heddle/heddle/server/internal/wire"
	"github.com/heddle/heddle/store"
	"github.com/heddle/heddle/studio"
)

// studioActions has the action of each of Studio's endpoints. One that is not listed is for members.
var studioActions = map[string]access.Action{
	"info": access.ReadThreads, "threads": access.ReadThreads, "thread": access.ReadThreads, "inbox": access.ReadThreads,
	"history": access.ReadThreads, "step": access.ReadThreads, "state": access.ReadThreads, "trace": access.ReadThreads,
	"graph": access.ReadThreads, "insights": access.ReadThreads, "waiting": access.ReadThreads,
	"prompt": access.ReadThreads, "image": access.ReadThreads, "markdown": access.ReadThreads,
	"replay": access.ChangeThreads, "namespaces": access.ReadStore, "items": access.ReadStore,
}

type studioScopeKey struct{}

// mountStudio shows each caller the threads and Store items that the protocol would.
func (s *Server) mountStudio(runtime heddle.Config, rules *access.Rules) error {
	storage, err := heddle.NewStorage(runtime)
	if err != nil {
		return err
	}
	handler, err := studio.New(studio.Config{Storage: storage, Graphs: s.Graphs(), Scope: func(r *http.Request) studio.Scope {
		return r.Context().Value(studioScopeKey{}).(studio.Scope)
	}})
	if err != nil {
		return err
	}
	s.mux.Handle("/studio/", http.StripPrefix("/studio", http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		pass := s.policy.For(r)
		action := cmp.Or(studioActions[strings.TrimPrefix(r.URL.Path, "/api/")], access.ChangeThreads)
		if err := pass.Allow(action); err != nil {
			(&wire.Problem{Status: http.StatusForbidden, Detail: err.Error()}).Send(w)
			return
		}
		handler.ServeHTTP(w, r.WithContext(context.WithValue(r.Context(), studioScopeKey{}, studioScope(pass, runtime.Store))))
	})))
	files := http.StripPrefix("/studio", handler)
	rules.Public = func(r *http.Request) http.Handler { return s.studioPage(r, files) }
	return nil
}

// studioPage returns the handler of a request for Studio's own files, or nil. They hold
// no data, and a browser must have them before it can sign in.
func (s *Server) studioPage(r *http.Request, files http.Handler) http.Handler {
	if r.Method != http.MethodGet && r.Method != http.MethodHead {
		return nil
	}
	switch path := r.URL.Path; {
	case path == "/studio", path == "/" && s.leadsToStudio(r):
		return http.HandlerFunc(redirectToStudio)
	case strings.HasPrefix(path, "/studio/") && !strings.HasPrefix(path, "/studio/api/"):
		return files
	}
	return nil
}

// leadsToStudio reports whether a request for the root is a browser's, and the program has no handler of its own there.
func (s *Server) leadsToStudio(r *http.Request) bool {
	_, pattern := s.mux.Handler(r)
	return pattern == "/" && strings.Contains(r.Header.Get("Accept"), "text/html")
}

// redirectToStudio stands in for http.Redirect, which would lose the prefix under which the server is mounted.
func redirectToStudio(w http.ResponseWriter, _ *http.Request) {
	w.Header().Set("Location", "studio/")
	w.WriteHeader(http.StatusTemporaryRedirect)
}

func studioScope(pass *access.Pass, items *store.Store) studio.Scope {
	seen := pass.Scope()
	scope := studio.Scope{Metadata: seen.Metadata.Any(), Subject: pass.Subject, Role: pass.Role}
	if seen.Owner != "" {
		scope.Metadata[OwnerKey] = seen.Owner
	}
	if items == nil || !pass.May(access.ReadStore) {
		return scope
	}
	scope.Store = items
	if seen.Owner != "" {
		scope.Store = items.Sub(seen.Owner)
	}
	return scope
}
