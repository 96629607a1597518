package server_test

import (
	"net/http"
	"net/http/httptest"
	"testing"

	"github.com/heddle/heddle"
	"github.com/heddle/heddle/internal/test/backendtest"
	"github.com/heddle/heddle/server"
)

func TestStudioIsFoundUnderAPrefix(t *testing.T) {
	srv, err := server.New(t.Context(), server.Config{Graphs: graphs(), Runtime: heddle.Config{Saver: backendtest.SQLite.Open(t)}, Studio: true})
	must(t, err)
	defer func() { must(t, srv.Shutdown(t.Context())) }()
	web := httptest.NewServer(http.StripPrefix("/agents", srv))
	defer web.Close()
	answer, err := web.Client().Get(web.URL + "/agents/studio")
	must(t, err)
	must(t, answer.Body.Close())
	equal(t, "the page", answer.Status+" "+answer.Request.URL.Path, "200 OK /agents/studio/")
}

func TestOnlyStudiosFilesNeedNoCredentials(t *testing.T) {
	keys := server.APIKeys(server.APIKey{Owner: "ann", Key: "key-of-ann"})
	srv, err := server.New(t.Context(), server.Config{Graphs: graphs(), Runtime: heddle.Config{Saver: backendtest.SQLite.Open(t)}, Studio: true, Authenticate: keys})
	must(t, err)
	defer func() { must(t, srv.Shutdown(t.Context())) }()
	for _, c := range []struct {
		method, path, accept string
		status               int
	}{
		{"GET", "/", "text/html", http.StatusTemporaryRedirect},
		{"GET", "/", "application/json", http.StatusUnauthorized},
		{"GET", "/studio/", "text/html", http.StatusOK},
		{"GET", "/studio/main.js", "*/*", http.StatusOK},
		{"GET", "/studio/api/threads", "text/html", http.StatusUnauthorized},
		{"GET", "/studio/%61pi/threads", "*/*", http.StatusUnauthorized},
		{"GET", "/studio/css/../api/threads", "*/*", http.StatusTemporaryRedirect},
		{"POST", "/studio/api/markdown", "*/*", http.StatusUnauthorized},
	} {
		w, r := httptest.NewRecorder(), httptest.NewRequestWithContext(t.Context(), c.method, c.path, nil)
		r.Header.Set("Accept", c.accept)
		srv.ServeHTTP(w, r)
		equal(t, c.method+" "+c.path+" for "+c.accept, w.Code, c.status)
	}
}
