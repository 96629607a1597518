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
	"graph": access.ReadThreads, "insights": access.ReadThreads,
	"namespaces": access.ReadStore, "items": access.ReadStore,
}

// studioAction returns the action of a path below /studio.
func studioAction(path string) access.Action {
	endpoint, isData := strings.CutPrefix(path, "/api/")
	if !isData {
		return access.Connect
	}
	return cmp.Or(studioActions[endpoint], access.ChangeThreads)
}

type studioScopeKey struct{}

// mountStudio shows each caller the threads and Store items that the protocol would.
func (s *Server) mountStudio(runtime heddle.Config) error {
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
		if err := pass.Allow(studioAction(r.URL.Path)); err != nil {
			(&wire.Problem{Status: http.StatusForbidden, Detail: err.Error()}).Send(w)
			return
		}
		handler.ServeHTTP(w, r.WithContext(context.WithValue(r.Context(), studioScopeKey{}, studioScope(pass, runtime.Store))))
	})))
	// The mux's own redirect would lose the prefix under which the server is mounted.
	s.mux.HandleFunc("/studio", func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Location", "studio/")
		w.WriteHeader(http.StatusTemporaryRedirect)
	})
	return nil
}

func studioScope(pass *access.Pass, items *store.Store) studio.Scope {
	seen := pass.Scope()
	scope := studio.Scope{Metadata: seen.Metadata.Any()}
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
