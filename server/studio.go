package server

import (
	"net/http"

	"github.com/heddle/heddle"
	"github.com/heddle/heddle/studio"
)

// mountStudio shows each owner their own threads and Store items.
func (s *Server) mountStudio(runtime heddle.Config) error {
	storage, err := heddle.NewStorage(runtime)
	if err != nil {
		return err
	}
	handler, err := studio.New(studio.Config{Storage: storage, Graphs: s.Graphs(), Scope: func(r *http.Request) studio.Scope {
		scope := studio.Scope{Store: runtime.Store}
		if owner := Owner(r.Context()); owner != "" {
			if scope.Metadata = map[string]any{OwnerKey: owner}; scope.Store != nil {
				scope.Store = scope.Store.Sub(owner)
			}
		}
		return scope
	}})
	if err != nil {
		return err
	}
	s.Handle("/studio/", http.StripPrefix("/studio", handler))
	// The mux's own redirect would lose the prefix under which the server is mounted.
	s.Handle("/studio", http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Location", "studio/")
		w.WriteHeader(http.StatusTemporaryRedirect)
	}))
	return nil
}
