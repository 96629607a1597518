package server_test

import (
	"bytes"
	"context"
	"database/sql"
	"encoding/base64"
	"fmt"
	"net/http"
	"strings"
	"testing"

	"github.com/heddle/heddle"
	"github.com/heddle/heddle/backend/memory"
	"github.com/heddle/heddle/crypt"
	"github.com/heddle/heddle/internal/sqlshare"
	"github.com/heddle/heddle/internal/test/backendtest"
	"github.com/heddle/heddle/server"
	"github.com/heddle/heddle/store"
)

// dump returns all that the named tables hold.
func dump(t *testing.T, db string, tables ...string) string {
	share := sqlshare.Of(backendtest.Connect(t, db))
	var out bytes.Buffer
	for _, table := range tables {
		rows, err := share.Reader.QueryContext(t.Context(), share.SQL("SELECT * FROM {p}"+table))
		must(t, err)
		columns, err := rows.Columns()
		must(t, err)
		into := make([]any, len(columns))
		for i := range into {
			into[i] = new(sql.RawBytes)
		}
		for rows.Next() {
			must(t, rows.Scan(into...))
			for _, value := range into {
				out.Write(*value.(*sql.RawBytes))
			}
		}
		must(t, rows.Err())
	}
	return out.String()
}

var (
	ofThreads  = []string{"server_threads", "server_runs", "server_events", "server_crons"}
	everything = append([]string{"threads", "records", "labels", "server_versions"}, ofThreads...)
)

func cipherOf(t *testing.T, letter string) (crypt.Cipher, string) {
	key := bytes.Repeat([]byte(letter), 32)
	cipher, err := crypt.AESGCM(key)
	must(t, err)
	return cipher, base64.StdEncoding.EncodeToString(key)
}

func TestCredentialsReachNodesAndNothingElse(t *testing.T) {
	onEach(t, func(t *testing.T, db string) {
		r := start(t, db, server.Config{Authenticate: keys})
		a := r.with("X-Api-Key", "key-of-a").with("X-Upstream-Token", "SECRET-header")
		config := object{"configurable": object{"openai_api_key": "SECRET-key", "max_tokens": 5, "stop_token": "kept-stop", "eos_token": "kept-eos",
			"db": "postgres://u:SECRET@db/x", "pairs": [][]string{{"a", "Bearer SECRET-0123456789"}}, "api_tokens": []string{"SECRET"}, "headers": object{"Authorization": "SECRET-bearer", "Accept": "visible"}}}
		thread := a.thread()
		equal(t, "what the node saw", a.do("POST "+thread+"/runs/wait", runOf("caller", object{}, "config", config)).Get("text").Str, "a 10 13 10")
		failure := a.do("POST "+thread+"/runs/wait", runOf("caller", object{"text": "fail"}, "config", config)).Get("__error__.message").Str
		equal(t, failure, strings.Contains(failure, "the key [hidden] was refused"), true)
		a.run(thread, runOf("caller", object{}, "config", config, "after_seconds", 3600))
		a.refuses("POST /assistants", object{"graph_id": "caller", "config": config}, http.StatusUnprocessableEntity, "credential")
		a.refuses("POST /runs/crons", runOf("caller", nil, "config", config, "schedule", "@daily"), http.StatusUnprocessableEntity, "credential")
		all := dump(t, db, everything...) + r.log.Log() + a.do("GET "+thread+"/runs", nil).Raw + a.do("POST "+thread+"/history", nil).Raw
		for text, want := range map[string]bool{"SECRET": false, "key-of-a": false, "visible": true, "kept-stop": true, "kept-eos": true, "max_tokens": true} {
			equal(t, text+" is kept", strings.Contains(all, text), want)
		}
	})
}

// It sets the environment, so it cannot run in parallel.
func TestCommandsCoverTheServersTables(t *testing.T) {
	backendtest.Each(t, []backendtest.Backend{backendtest.SQLite, backendtest.Postgres}, func(t *testing.T, b backendtest.Backend) {
		db := b.URL(t)
		run := func(args ...string) {
			t.Helper()
			if code, out := command(t, append(args, "--db", db)...); code != 0 {
				t.Fatalf("%v: %s", args, out)
			}
		}
		run("migrate")
		equal(t, "the new tables", dump(t, db, ofThreads...), "")
		run("migrate", "--check")

		plain := start(t, db, server.Config{})
		thread, marked, emitted := plain.thread(), object{"topic": "MARKED"}, object{"text": "MARKED", "count": 1}
		id := strings.TrimPrefix(thread, "/threads/")
		old, recent := plain.run(thread, runOf("burst", emitted, "stream_mode", "custom")), plain.run(thread, runOf("burst", emitted, "stream_mode", "custom"))
		plain.reaches(recent, "success")
		failing := plain.thread()
		failed := plain.run(failing, runOf("caller", object{"text": "panic"}))
		plain.reaches(failed, "error")
		assistant := "/assistants/" + plain.do("POST /assistants", object{"graph_id": "steps", "context": marked}).Get("assistant_id").Str
		plain.do("POST "+thread+"/runs/crons", runOf("burst", emitted, "schedule", "0 0 1 1 *"))
		must(t, plain.Shutdown(t.Context()))
		view := func(c client) string {
			return c.do("GET "+thread+"/runs", nil).Raw + c.do("GET "+failed, nil).Raw + c.do("GET "+assistant, nil).Raw + c.do("POST /runs/crons/search", nil).Raw + fmt.Sprint(c.replay(recent, "-1"))
		}
		before := view(plain.client)
		for _, table := range []string{"server_runs", "server_events", "server_versions", "server_crons"} {
			equal(t, table+" in clear", strings.Contains(dump(t, db, table), "MARKED"), true)
		}

		_, firstKey := cipherOf(t, "1")
		second, secondKey := cipherOf(t, "2")
		t.Setenv("HEDDLE_KEY", firstKey)
		run("rekey", "--allow-plain")
		t.Setenv("HEDDLE_KEY", secondKey+","+firstKey)
		run("rekey")
		t.Setenv("HEDDLE_KEY", secondKey)
		cfg := server.Config{Runtime: heddle.Config{Cipher: second}}
		sealed := start(t, db, cfg)
		equal(t, "what the new key alone opens", view(sealed.client), before)

		// Under a cipher, another replica has a run's credentials too.
		must(t, sealed.Shutdown(t.Context()))
		other := sealed.thread()
		secret := sealed.run(other, runOf("caller", object{}, "context", object{"openai_api_key": "MARKED"}))
		equal(t, "text in clear", strings.Contains(dump(t, db, everything...), "MARKED"), false)
		equal(t, "what the node saw", start(t, db, cfg).do("GET "+secret+"/join", nil).Get("text").Str, " 6 0 10")

		run("prune", "--keep-last", "1")
		sealed.refuses("GET "+old, nil, http.StatusNotFound, "not found")
		equal(t, "the last run", sealed.status(recent), "success")
		run("delete", id, strings.TrimPrefix(failing, "/threads/"))
		run("delete", strings.TrimPrefix(other, "/threads/"))
		equal(t, "what deleted threads leave", dump(t, db, ofThreads...), "")
	})
}

func TestOtherSaversAreRefused(t *testing.T) {
	t.Parallel()
	_, err := server.New(t.Context(), server.Config{Graphs: graphs(), Runtime: heddle.Config{Saver: memory.New()}})
	equal(t, "error", strings.Contains(fmt.Sprint(err), "needs SQLite or Postgres"), true)
}

func TestThreadSearch(t *testing.T) {
	onEach(t, func(t *testing.T, db string) {
		r := start(t, db, server.Config{})
		for i, graph := range []string{"steps", "approve", "fail"} {
			metadata := object{"n": i, "deep": object{"odd": i%2 == 1, "tags": []any{"x", i}}}
			id := r.do("POST /threads", object{"metadata": metadata}).Get("thread_id").Str
			r.do("POST /threads/"+id+"/runs/wait", runOf(graph, object{}))
		}
		r.do("POST /runs/wait", runOf("steps", object{}))
		for query, want := range map[string]string{
			`{}`: "[2,1,0]", `{"sort_by": "status", "sort_order": "asc"}`: "[2,0,1]", `{"status": "error"}`: "[2]", `{"metadata": {"n": 1}}`: "[1]",
			`{"metadata": {"deep": {"odd": false}}, "offset": 1}`: "[0]", `{"metadata": {"deep": {"tags": [1.0]}}}`: "[1]", `{"values": {"log": ["two"]}}`: "[0]",
		} {
			equal(t, query, r.do("POST /threads/search", query).Get("#.metadata.n").Raw, want)
		}
		query := object{"status": "idle", "select": []string{"status"}, "extract": object{"last": "values.log[-1]", "none": "values.log[9].x"}}
		equal(t, "extracted", r.do("POST /threads/search", query).Raw, `[{"extracted":{"last":"three","none":null},"status":"idle"}]`)
	})
}

// letters embeds a text as how often it has each letter.
type letters struct{}

func (letters) Embed(_ context.Context, texts []string) (vectors [][]float32, _ error) {
	for _, text := range texts {
		vector := make([]float32, 26)
		for _, letter := range text {
			vector[letter%26]++
		}
		vectors = append(vectors, vector)
	}
	return vectors, nil
}

func TestStoreSearchesByMeaningAndExpires(t *testing.T) {
	t.Parallel()
	r := start(t, backendtest.SQLite.URL(t), server.Config{}, store.Config{Embedder: letters{}})
	put := func(key string, index any, ttl any) {
		r.do("PUT /store/items", object{"namespace": []string{"n"}, "key": key, "value": object{"text": key}, "index": index, "ttl": ttl})
	}
	put("coffee", []string{"text"}, nil)
	put("tea", []string{"text"}, nil)
	put("teas", false, nil)
	put("brief", false, 0.001)
	found := r.do("POST /store/items/search", object{"query": "teas"})
	equal(t, "keys", found.Get("items.#.key").Raw, `["tea","coffee"]`)
	equal(t, "scores fall", found.Get("items.0.score").Num > found.Get("items.1.score").Num, true)
	until(t, "the item to expire", func() bool { return r.do("GET /store/items?namespace=n&key=brief", nil).Raw == "null" })
}
