package server_test

import (
	"crypto/rand"
	"crypto/rsa"
	"encoding/base64"
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"github.com/coreos/go-oidc/v3/oidc"
	"github.com/coreos/go-oidc/v3/oidc/oidctest"
	"github.com/google/uuid"

	"github.com/heddle/heddle/internal/test/backendtest"
	"github.com/heddle/heddle/server"
)

var keys = server.APIKeys(server.APIKey{Owner: "a", Key: "key-of-a"}, server.APIKey{Owner: "b", Key: "key-of-b"})

func TestSomeoneElsesLooksLikeNothing(t *testing.T) {
	onEach(t, func(t *testing.T, db string) {
		r := start(t, db, server.Config{Authenticate: keys})
		a, b := r.with("X-Api-Key", "key-of-a"), r.with("Authorization", "Bearer key-of-b")
		thread := b.thread()
		run := b.run(thread, runOf("approve", object{"item": "b's"}))
		question := b.do("GET "+run+"/join", nil).Get("__interrupt__.0.id").Str
		assistant := "/assistants/" + b.do("POST /assistants", object{"graph_id": "steps"}).Get("assistant_id").Str
		cron := "/runs/crons/" + b.do("POST "+thread+"/runs/crons", runOf("approve", object{}, "schedule", "0 0 1 1 *")).Get("cron_id").Str
		b.do("POST /runs/wait", runOf("memory", object{"user": "u", "remember": "b's"}))
		blob := b.do("POST "+thread+"/blobs", "b's")
		item := "GET /store/items?namespace=memories.u&key=note"
		equal(t, "the item that b's graph stored", b.do(item, nil).Get("value.text").Str, "b's")
		view := func() string {
			return b.do("GET "+thread, nil).Raw + b.do("GET "+thread+"/runs", nil).Raw + b.do("GET "+assistant, nil).Raw +
				b.do("POST /runs/crons/search", nil).Raw + b.do(item, nil).Raw
		}
		before := view()

		last := func(path string) string { return path[strings.LastIndexByte(path, '/')+1:] }
		missing := strings.NewReplacer(last(thread), uuid.NewString(), last(run), uuid.NewString(), last(assistant), uuid.NewString(), last(cron), uuid.NewString())
		body := fmt.Sprintf(`{"assistant_id": "approve", "schedule": "@daily", "thread_id": %q, "run_ids": [%q], "thread_ids": [%[1]q], "ids": [%[1]q],
			"name": "n", "version": 1, "id": 1, "method": "input.respond", "params": {"interrupt_id": %[3]q, "response": 1}}`, last(thread), last(run), question)
		places := strings.NewReplacer("{thread_id}", last(thread), "{run_id}", last(run), "{assistant_id}", last(assistant), "{cron_id}", last(cron), "{checkpoint_id}", "x",
			"{blob_id}", blob.Get("heddle_blob").Str+"?size=3", "{namespace}", "x")
		routes := []string{"POST /runs/cancel", "POST /threads/prune", "POST /threads/search", "POST /threads/count"}
		for path, methods := range a.do("GET /openapi.json", nil).Get("paths").Map() {
			for method := range methods.Map() {
				if strings.Contains(path, "{") && !strings.HasSuffix(path, "/stream/events") {
					routes = append(routes, strings.ToUpper(method)+" "+places.Replace(path))
				}
			}
		}
		for _, route := range routes {
			status, got := a.try(route, body)
			wantStatus, want := a.try(missing.Replace(route), missing.Replace(body))
			equal(t, route, fmt.Sprint(status, missing.Replace(got.Raw)), fmt.Sprint(wantStatus, want.Raw))
			r.refuses(route, body, http.StatusUnauthorized, "credentials")
		}
		a.refuses("POST /runs/wait", runOf(last(assistant), object{}), http.StatusNotFound, "not found")
		a.refuses("POST "+thread+"/runs", runOf("approve", object{}, "if_not_exists", "create"), http.StatusNotFound, "not found")
		a.refuses("POST /threads", object{"thread_id": last(thread), "if_exists": "do_nothing"}, http.StatusConflict, "taken")
		a.refuses("POST /assistants", object{"assistant_id": last(assistant), "graph_id": "steps", "if_exists": "do_nothing"}, http.StatusConflict, "taken")
		a.refuses("PATCH /assistants/steps", object{"name": "mine"}, http.StatusForbidden, "shared")
		for _, route := range []string{"POST /threads", "PATCH " + a.thread(), "POST /threads/search"} {
			a.refuses(route, object{"metadata": object{server.OwnerKey: "b"}}, http.StatusUnprocessableEntity, "server's own")
		}
		equal(t, "run.start", a.do("POST "+thread+"/commands", object{"id": 1, "method": "run.start", "params": runOf("approve", object{})}).Get("type").Str, "error")
		equal(t, "a's counts", a.do("POST /threads/count", nil).Raw+a.do("POST /runs/crons/count", nil).Raw+a.do("POST /assistants/count", object{"graph_id": "steps"}).Raw, "101")
		equal(t, "a's Store", a.do(item, nil).Raw+a.do("POST /store/items/search", nil).Raw+a.do("POST /store/namespaces", nil).Raw, `null{"items":[]}{"namespaces":[]}`)
		equal(t, "what a's graph recalls", a.do("POST /runs/wait", runOf("memory", object{"user": "u", "remember": "a's"})).Get("recalled").Raw, "null")
		a.do("DELETE /store/items", object{"namespace": []string{"memories", "u"}, "key": "note"})
		a.do("POST /runs/cancel", object{"status": "all"})
		equal(t, "b's data", view(), before)
		equal(t, "b's copy", b.do("GET /threads/"+b.do("POST "+thread+"/copy", nil).Get("thread_id").Str, nil).Get("values.item").Str, "b's")
	})
}

func TestEventsOfSomeoneElsesThreadNeverArrive(t *testing.T) {
	t.Parallel()
	r := start(t, backendtest.SQLite.URL(t), server.Config{Authenticate: keys})
	a, b := r.with("X-Api-Key", "key-of-a"), r.with("X-Api-Key", "key-of-b")
	thread, values := "/threads/"+uuid.NewString(), object{"channels": []string{"values"}}
	early := a.open("POST "+thread+"/stream/events", values)
	b.do("POST "+thread+"/runs/wait", runOf("steps", object{}, "if_not_exists", "create"))
	late := a.open("POST "+thread+"/stream/events", values)
	equal(t, "b's events", len(frames(b.open("POST "+thread+"/stream/events", values), func(frame) bool { return true })), 1)
	must(t, r.Shutdown(t.Context()))
	equal(t, "a's events", len(frames(early, nil))+len(frames(late, nil)), 0)
}

func TestPagesCannotDriveALocalServer(t *testing.T) {
	t.Parallel()
	r := start(t, backendtest.SQLite.URL(t), server.Config{Origins: []string{"https://app.example"}, Hosts: []string{"agents.example"}})
	for _, c := range []struct {
		header, value string
		status        int
	}{
		{"Origin", "http://localhost:3000", 200}, {"Origin", "http://127.0.0.1:5173", 200}, {"Origin", "https://app.example", 200},
		{"Origin", "https://other.example", 403}, {"Origin", "null", 403}, {"Origin", "http://localhost.other.example", 403}, {"Origin", "http://app.example", 403},
		{"Host", "localhost:2024", 200}, {"Host", "[::1]:2024", 200}, {"Host", "agents.example", 200}, {"Host", "rebound.example:2024", 403},
		{"Sec-Fetch-Site", "cross-site", 403},
	} {
		status, _ := r.with(c.header, c.value).try("POST /threads", nil)
		equal(t, c.header+": "+c.value, status, c.status)
	}
	r.with("Origin", "https://other.example").with("Upgrade", "websocket").refuses("GET "+r.thread()+"/stream/events", nil, http.StatusForbidden, "Origin")
	equal(t, "threads made", r.do("POST /threads/count", nil).Int(), 7)

	code, out := command(t, "serve", "--addr", "0.0.0.0:0", "--db", backendtest.SQLite.URL(t))
	equal(t, "serve beyond loopback: "+out, code == 1 && strings.Contains(out, "HEDDLE_API_KEYS"), true)
}

func TestOIDCTokensNameTheOwner(t *testing.T) {
	t.Parallel()
	key, err := rsa.GenerateKey(rand.Reader, 2048)
	must(t, err)
	stranger, err := rsa.GenerateKey(rand.Reader, 2048)
	must(t, err)
	provider := &oidctest.Server{PublicKeys: []oidctest.PublicKey{{PublicKey: key.Public(), KeyID: "k", Algorithm: oidc.RS256}}}
	issuer := httptest.NewServer(provider)
	defer issuer.Close()
	provider.SetIssuer(issuer.URL)
	auth, err := server.OIDC(t.Context(), issuer.URL, "heddle")
	must(t, err)
	r := start(t, backendtest.SQLite.URL(t), server.Config{Authenticate: auth})
	claims := func(iss, aud, sub string, life time.Duration) string {
		return fmt.Sprintf(`{"iss": %q, "aud": %q, "sub": %q, "exp": %d}`, iss, aud, sub, time.Now().Add(life).Unix())
	}
	sign := func(key *rsa.PrivateKey, claims string) string {
		return oidctest.SignIDToken(key, "k", oidc.RS256, claims)
	}
	good, encode := claims(issuer.URL, "heddle", "user-1", time.Hour), base64.RawURLEncoding.EncodeToString
	equal(t, "the node's owner", r.with("Authorization", "Bearer "+sign(key, good)).do("POST /runs/wait", runOf("caller", object{})).Get("text").Str, "user-1 0 0 10")
	for _, token := range []string{
		sign(stranger, good), encode([]byte(`{"alg":"none"}`)) + "." + encode([]byte(good)) + ".", "",
		sign(key, claims(issuer.URL, "other", "user-1", time.Hour)), sign(key, claims(issuer.URL+"/other", "heddle", "user-1", time.Hour)),
		sign(key, claims(issuer.URL, "heddle", "user-1", -time.Hour)), sign(key, claims(issuer.URL, "heddle", "", time.Hour)),
	} {
		r.with("Authorization", "Bearer "+token).refuses("GET /info", nil, http.StatusUnauthorized, "credentials")
	}
	r.do("GET /ready", nil)
}

func TestKeysFromTheEnvironment(t *testing.T) {
	t.Setenv("HEDDLE_API_KEYS", "team:old-key, team:new-key,bare-key")
	p := spawn(t, backendtest.SQLite.URL(t), 0)
	thread := p.with("X-Api-Key", "old-key").thread()
	p.with("Authorization", "Basic "+base64.StdEncoding.EncodeToString([]byte("anyone:new-key"))).do("GET "+thread, nil)
	p.with("X-Api-Key", "bare-key").refuses("GET "+thread, nil, http.StatusNotFound, "not found")
	p.with("X-Api-Key", "team").refuses("GET "+thread, nil, http.StatusUnauthorized, "credentials")
}

func TestLimitsAndBadInputAreNamed(t *testing.T) {
	onEach(t, func(t *testing.T, db string) {
		r := start(t, db, server.Config{MaxBodyBytes: 4096, MaxQueuedRuns: 2, MaxStreams: 1})
		thread, bad := r.thread(), http.StatusUnprocessableEntity
		r.do("POST "+thread+"/runs/wait", runOf("steps", object{}))
		r.refuses("POST /threads", object{"metadata": object{"a": strings.Repeat("x", 5000)}}, http.StatusRequestEntityTooLarge, "body size")
		r.refuses("POST /threads", strings.Repeat("[", 200), bad, "JSON depth")
		r.refuses("POST /threads", "{\"metadata\":{\"a\":\"\xff\"}}", bad, "UTF-8")
		for _, route := range []string{"/threads/search", "/assistants/search", "/runs/crons/search", "/store/items/search", "/store/namespaces", thread + "/history"} {
			r.refuses("POST "+route, object{"limit": 1001}, bad, "page size")
			r.refuses("POST "+route, object{"limit": "all"}, bad, "limit must be a whole number")
		}
		r.refuses("POST /threads/search", object{"sort_by": "id; DROP TABLE"}, bad, "sort_by")
		r.refuses("POST /threads/search", object{"ids": []string{"\x00"}}, bad, "NUL")
		r.refuses("POST /assistants", object{"graph_id": "steps", "name": "\x00"}, bad, "NUL")
		r.refuses("GET /threads/%00", nil, http.StatusNotFound, "not found")
		r.refuses("POST /runs", runOf("stpes", object{}), http.StatusNotFound, `"steps"`)
		r.refuses("POST /runs", object{"assistant_id": "steps", "input": "hi"}, bad, "object")
		r.refuses("POST "+thread+"/runs", runOf("echo", object{}), http.StatusConflict, "belongs to graph")
		r.refuses("POST /runs/batch", []object{runOf("steps", object{}), runOf("steps", object{}, "streamMode", "x")}, bad, "run 1 of the batch")
		r.refuses("POST /runs/crons", runOf("steps", nil, "schedule", "often"), bad, "cron expression")
		r.refuses("POST /runs/crons", runOf("steps", nil, "schedule", "0 0 30 2 *"), bad, "no time")
		r.refuses("POST /runs/crons", runOf("steps", nil, "schedule", "@daily", "timezone", "Mars/Base"), bad, "timezone")
		r.refuses("PUT /store/items", object{"namespace": []string{"a.b"}, "key": "k", "value": object{}}, bad, "dot")
		r.refuses("PUT /store/items", object{"namespace": []string{"a"}, "key": "k", "value": 1}, bad, "object")
		r.refuses("POST /store/items/search", object{"namespace_prefix": []string{"__heddle__"}}, bad, "Heddle's own")
		equal(t, "input of the wrong type", r.do("POST "+thread+"/runs/wait", runOf("steps", object{"topic": 1})).Get("__error__.error").Str, "ValueError")

		later := runOf("steps", object{}, "after_seconds", 3600)
		r.run(thread, later)
		stream := r.open("GET "+r.run(thread, later)+"/stream", nil)
		equal(t, "the first stream", stream.StatusCode, http.StatusOK)
		r.refuses("POST /runs", later, http.StatusTooManyRequests, "queued runs")
		r.refuses("GET "+thread+"/stream", nil, http.StatusTooManyRequests, "open streams")
		must(t, stream.Body.Close())
		until(t, "room for a stream", func() bool {
			resp := r.open("GET "+thread+"/stream", nil)
			return resp.Body.Close() == nil && resp.StatusCode == http.StatusOK
		})
		equal(t, "threads left by refusals", r.do("POST /threads/count", nil).Int(), 1)
	})
}
