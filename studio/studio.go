// Package studio is Heddle's web interface: graphs, threads, timelines, traces,
// approvals, the Store and crons. It is embedded in the program and loads nothing
// from elsewhere.
//
// The handler only reads. Beside a server, its pages start runs, answer questions
// and fork threads through that server's own routes.
package studio

import (
	"crypto/sha256"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"net/http"
	"path"
	"strings"
	"time"

	"github.com/heddle/heddle"
	"github.com/heddle/heddle/store"
)

// Config says what Studio shows.
type Config struct {
	// Storage holds the threads. It is required.
	Storage *heddle.Storage
	// Graphs are those of a server whose routes are one level above Studio's, as
	// /threads is above /studio/. Studio then offers to run them, hides their private
	// fields, and opens no thread of any other graph. Without Graphs it is
	// read-only, shows every field, and infers each graph from its threads.
	Graphs []*heddle.Untyped
	// Scope says what a request may see. By default that is every thread and no Store.
	Scope func(*http.Request) Scope
}

// Scope is the part of a database that one caller may see.
type Scope struct {
	// Metadata selects the threads, as in a [heddle.ThreadQuery]. Nil selects all.
	Metadata map[string]any
	// Store may be nil.
	Store *store.Store
	// Subject and Role say who calls, if that is known. The pages then offer only
	// the questions that this caller may answer, and show a guest no recorded prompt.
	Subject string
	Role    heddle.Role
}

//go:embed web
var web embed.FS

const contentPolicy = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; connect-src 'self'; " +
	"base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'"

// New returns Studio, to be mounted with [http.StripPrefix] under any path.
//
// It checks no credentials and no Host, so put it behind your access rules.
// The Studio field of server.Config does that for a server.
func New(cfg Config) (http.Handler, error) {
	if cfg.Storage == nil {
		return nil, errors.New("studio: Config.Storage is nil; make one with heddle.NewStorage")
	}
	graphs := map[string]*servedGraph{}
	for _, g := range cfg.Graphs {
		served, err := serveGraph(g)
		if err != nil {
			return nil, fmt.Errorf("studio: %w", err)
		}
		graphs[g.Name()] = served
	}
	mux := http.NewServeMux()
	mux.HandleFunc("GET /", serveFile)
	askers := new(askerCache)
	handlerOf := func(handle endpoint) http.HandlerFunc {
		return func(w http.ResponseWriter, r *http.Request) {
			req := &request{query: r.URL.Query(), body: r.Body, storage: cfg.Storage, graphs: graphs, askers: askers}
			if cfg.Scope != nil {
				req.scope = cfg.Scope(r)
			}
			req.serve(r.Context(), w, handle)
		}
	}
	for name, handle := range endpoints() {
		mux.HandleFunc("GET /api/"+name, handlerOf(handle))
	}
	// It changes nothing, but its texts are too long for a URL.
	mux.HandleFunc("POST /api/markdown", handlerOf((*request).markdown))
	// It runs nodes, so no link or prefetch may start it.
	mux.HandleFunc("POST /api/replay", handlerOf((*request).replay))
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Security-Policy", contentPolicy)
		w.Header().Set("X-Content-Type-Options", "nosniff")
		w.Header().Set("Referrer-Policy", "same-origin")
		mux.ServeHTTP(w, r)
	}), nil
}

func serveFile(w http.ResponseWriter, r *http.Request) {
	name := strings.TrimPrefix(r.URL.Path, "/")
	if name == "" {
		name = "index.html"
	}
	data, err := fs.ReadFile(web, "web/"+name)
	if err != nil {
		http.NotFound(w, r)
		return
	}
	// Some systems map .js to a type that browsers refuse for a module.
	if path.Ext(name) == ".js" {
		w.Header().Set("Content-Type", "text/javascript; charset=utf-8")
	}
	w.Header().Set("Cache-Control", "no-cache")
	w.Header().Set("ETag", fmt.Sprintf(`"%x"`, sha256.Sum256(data)))
	http.ServeContent(w, r, name, time.Time{}, strings.NewReader(string(data)))
}
