package serve

import (
	"net/http"

	"github.com/heddle/heddle"
	"github.com/heddle/heddle/server"
	"github.com/heddle/heddle/studio"
)

// MountStudio serves Studio at /studio/ behind the server's access rules, as the
// serve command does. Each owner sees their own threads and Store items. runtime
// is the server's [server.Config].Runtime.
func MountStudio(srv *server.Server, runtime heddle.Config) error {
	storage, err := heddle.NewStorage(runtime)
	if err != nil {
		return err
	}
	handler, err := studio.New(studio.Config{Storage: storage, Graphs: srv.Graphs(), Scope: func(r *http.Request) studio.Scope {
		scope := studio.Scope{Store: runtime.Store}
		if owner := server.Owner(r.Context()); owner != "" {
			if scope.Metadata = map[string]any{server.OwnerKey: owner}; scope.Store != nil {
				scope.Store = scope.Store.Sub(owner)
			}
		}
		return scope
	}})
	if err != nil {
		return err
	}
	srv.Handle("/studio/", http.StripPrefix("/studio", handler))
	return nil
}
