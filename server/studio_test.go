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
