package server_test

import (
	"context"
	"fmt"
	"io"
	"net/http"
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	"github.com/heddle/heddle"
	"github.com/heddle/heddle/internal/test/backendtest"
	"github.com/heddle/heddle/server"
)

type scan struct {
	In  heddle.Blob[[]byte] `json:"in"`
	Out heddle.Blob[string] `json:"out"`
}

func measuring() []heddle.Definition {
	b := heddle.New[scan]("measure")
	b.Node("measure", func(ctx context.Context, s *scan) error {
		data, err := s.In.Get(ctx)
		if err != nil {
			return err
		}
		s.Out, err = heddle.NewBlob(ctx, fmt.Sprintf("<p>%d bytes</p>", len(data)))
		return err
	})
	b.Edge(heddle.Start, "measure")
	return []heddle.Definition{b}
}

func download(thread string, ref gjson.Result) string {
	return fmt.Sprintf("GET %s/blobs/%s?size=%d", thread, ref.Get("heddle_blob").Str, ref.Get("size").Int())
}

func TestBlobsGoUpAndComeDown(t *testing.T) {
	onEach(t, func(t *testing.T, db string) {
		a := start(t, db, server.Config{Graphs: measuring(), Authenticate: keys}).with("X-Api-Key", "key-of-a")
		fetch := func(thread string, ref gjson.Result) string {
			resp := a.open(download(thread, ref), nil)
			data, err := io.ReadAll(resp.Body)
			must(t, err)
			must(t, resp.Body.Close())
			equal(t, "the type", resp.Header.Get("Content-Type"), "application/octet-stream")
			return string(data)
		}
		thread, file := a.thread(), strings.Repeat("\x00\xff\r\n", 300_000)
		ref := a.do("POST "+thread+"/blobs", file)
		equal(t, "the same file again", a.do("POST "+thread+"/blobs", file).Raw, ref.Raw)
		equal(t, "the file came back", fetch(thread, ref) == file, true)
		equal(t, "an empty file", fetch(thread, a.do("POST "+thread+"/blobs", "")), "")

		made := a.do("POST "+thread+"/runs/wait", runOf("measure", object{"in": ref.Value()})).Get("out")
		equal(t, "the node's blob", fetch(thread, made), "<p>1200000 bytes</p>")
		copied := "/threads/" + a.do("POST "+thread+"/copy", nil).Get("thread_id").Str
		equal(t, "in a copy", fetch(copied, made), "<p>1200000 bytes</p>")
		a.refuses(download(a.thread(), ref), nil, http.StatusNotFound, "only in the thread")

		a.do("DELETE "+thread, nil)
		a.do("POST /threads", object{"thread_id": strings.TrimPrefix(thread, "/threads/")})
		a.refuses(download(thread, ref), nil, http.StatusNotFound, "only in the thread")
	})
}

func TestBlobRoutesSayWhatIsWrong(t *testing.T) {
	t.Parallel()
	r := start(t, backendtest.SQLite.URL(t), server.Config{Graphs: measuring(), MaxBodyBytes: 100})
	blobs := r.thread() + "/blobs"
	r.refuses("POST "+blobs, strings.Repeat("x", 101), http.StatusRequestEntityTooLarge, "100 bytes")
	r.with("Content-Type", "multipart/form-data; boundary=x").refuses("POST "+blobs, "--x", http.StatusUnsupportedMediaType, "the file itself")
	id := r.do("POST "+blobs, "abc").Get("heddle_blob").Str
	r.refuses("GET "+blobs+"/"+id, nil, http.StatusUnprocessableEntity, "size")
	r.refuses("GET "+blobs+"/"+id+"?size=4", nil, http.StatusNotFound, "not found")
	r.refuses("GET "+blobs+"/nonsense?size=-1", nil, http.StatusNotFound, "not found")
}
