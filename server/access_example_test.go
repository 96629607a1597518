package server_test

import (
	"context"
	"crypto/rand"
	"crypto/rsa"
	"errors"
	"fmt"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/coreos/go-oidc/v3/oidc"
	"github.com/coreos/go-oidc/v3/oidc/oidctest"

	"github.com/heddle/heddle"
	"github.com/heddle/heddle/agent"
	"github.com/heddle/heddle/backend/sqlite"
	"github.com/heddle/heddle/heddletest"
	"github.com/heddle/heddle/server"
	"github.com/heddle/heddle/store"
)

// site is a folder with a keys file and a database, and a graph to serve from it.
type site struct {
	dir     string
	db      *sqlite.DB
	graphs  []heddle.Definition
	runtime heddle.Config
}

func newSite() site {
	type State struct {
		Text string `json:"text"`
	}
	b := heddle.New[State]("echo")
	b.Node("echo", func(context.Context, *State) error { return nil })
	b.Edge(heddle.Start, "echo")

	dir, err := os.MkdirTemp("", "heddle")
	check(err)
	check(os.WriteFile(filepath.Join(dir, "keys.json"), []byte(`[
		{"key": "customer-key", "subject": "customer-17", "owner": "shop", "role": "guest"},
		{"key": "staff-key", "subject": "staff-3", "owner": "shop", "role": "member"}
	]`), 0o600))
	db, err := sqlite.Open(context.Background(), filepath.Join(dir, "heddle.db"), sqlite.Config{})
	check(err)
	return site{dir, db, []heddle.Definition{b}, heddle.Config{Saver: db, Logger: slog.New(slog.DiscardHandler)}}
}

func (s site) close() { check(errors.Join(s.db.Close(), os.RemoveAll(s.dir))) }

// send returns the answer to a request.
func send(srv *server.Server, key, method, path, body string) *httptest.ResponseRecorder {
	req := httptest.NewRequest(method, path, strings.NewReader(body))
	req.Header.Set("X-Api-Key", key)
	answer := httptest.NewRecorder()
	srv.ServeHTTP(answer, req)
	return answer
}

// show prints the answer to a request.
func show(srv *server.Server, key, method, path, body string) {
	answer := send(srv, key, method, path, body)
	fmt.Println(answer.Code, strings.TrimSpace(answer.Body.String()))
}

// Each key in a file has a subject, an owner and a role.
func ExampleKeyFile() {
	s := newSite()
	defer s.close()
	ctx, path, graphs, runtime := context.Background(), filepath.Join(s.dir, "keys.json"), s.graphs, s.runtime

	keys, err := server.KeyFile(path, nil)
	check(err)
	srv, err := server.New(ctx, server.Config{Graphs: graphs, Runtime: runtime, Identify: keys})
	check(err)
	defer func() { check(srv.Shutdown(ctx)) }()

	show(srv, "customer-key", "POST", "/runs/wait", `{"assistant_id": "echo", "input": {"text": "Hello"}}`)
	show(srv, "customer-key", "POST", "/assistants/count", `{}`)
	show(srv, "staff-key", "POST", "/assistants/count", `{}`)
	// Output:
	// 200 {"text":"Hello"}
	// 403 {"detail":"a guest may not read assistants (assistants.read)"}
	// 200 1
}

// A hook gives guests one more action, and keeps another for admins.
func ExampleConfig_authorize() {
	s := newSite()
	defer s.close()
	ctx := context.Background()
	keys, err := server.KeyFile(filepath.Join(s.dir, "keys.json"), nil)
	check(err)
	cfg := server.Config{Graphs: s.graphs, Runtime: s.runtime, Identify: keys}

	cfg.Authorize = func(_ context.Context, a *server.Access) error {
		switch {
		case a.Action == "assistants.read":
			return nil
		case a.Action == "erase" && a.Caller.Role != heddle.RoleAdmin:
			return errors.New("ask an admin to erase data")
		}
		return a.Refusal // what the role says
	}

	srv, err := server.New(ctx, cfg)
	check(err)
	defer func() { check(srv.Shutdown(ctx)) }()
	show(srv, "customer-key", "POST", "/assistants/count", `{}`)
	show(srv, "staff-key", "POST", "/erase", `{"subject": "customer-17"}`)
	// Output:
	// 200 1
	// 403 {"detail":"ask an admin to erase data (erase)"}
}

// Colleagues file requests, and approve each other's. None can approve their own, or skip the question.
func ExampleConfig_colleagues() {
	s := newSite()
	defer s.close()
	ctx := context.Background()
	type Claim struct {
		Cents     int    `json:"cents"`
		DecidedBy string `json:"decided_by" heddle:"output"`
	}
	b := heddle.New[Claim]("claim")
	b.Node("review", func(ctx context.Context, c *Claim) error {
		others := heddle.Answerers{NotStarter: true}
		_, err := heddle.Interrupt[bool](ctx, "approve", others.Ask("Pay it?"))
		c.DecidedBy = heddle.AnsweredBy(ctx, "approve")
		return err
	})
	b.Edge(heddle.Start, "review")
	identify := func(r *http.Request) (server.Caller, error) { // in place of a keys file
		return server.Caller{Subject: r.Header.Get("X-Api-Key"), Owner: "shop", Role: heddle.RoleReviewer}, nil
	}
	cfg := server.Config{Graphs: []heddle.Definition{b}, Runtime: s.runtime, Identify: identify}

	cfg.Authorize = func(_ context.Context, a *server.Access) error {
		files := a.Action == "threads.create" || a.Action == "runs.input"
		if files && a.Caller.Role == heddle.RoleReviewer {
			return nil
		}
		return a.Refusal
	}

	srv, err := server.New(ctx, cfg)
	check(err)
	defer func() { check(srv.Shutdown(ctx)) }()
	const path = "/threads/7b0e2c1a-5d34-4f6b-9a80-3c1d2e4f5a6b/runs/wait"
	filed := send(srv, "u1", "POST", path, `{"assistant_id": "claim", "input": {"cents": 4500}, "if_not_exists": "create"}`)
	fmt.Println(filed.Code)
	show(srv, "u1", "POST", path, `{"assistant_id": "claim", "command": {"resume": true}}`)
	show(srv, "u1", "POST", path, `{"assistant_id": "claim", "command": {"goto": "__end__"}}`)
	show(srv, "u2", "POST", path, `{"assistant_id": "claim", "command": {"resume": true}}`)
	// Output:
	// 200
	// 403 {"detail":"not allowed: question \"approve\" is not for the one who started the run"}
	// 403 {"detail":"a reviewer may not update, fork, continue or roll back a thread, or use a goto or a breakpoint (threads.change)"}
	// 200 {"cents":4500,"decided_by":"u2"}
}

// An agent keeps each caller's memories apart, whatever their role and whatever settings they send.
func ExampleConfig_memory() {
	s := newSite()
	defer s.close()
	ctx := context.Background()

	tools := agent.Memory(func(ctx context.Context) ([]string, error) {
		return []string{"users", heddle.Info(ctx).Starter}, nil
	})

	remember := heddletest.Call("remember", `{"text": "Likes tea."}`)
	model := heddletest.NewModel(remember, heddletest.Say("Noted."), remember, heddletest.Say("Noted."))
	helper := agent.New(agent.Config[agent.State]{Name: "helper", Model: model, Tools: tools})
	items, err := store.New(s.db.Store(), store.Config{})
	check(err)
	s.runtime.Store = items
	keys, err := server.KeyFile(filepath.Join(s.dir, "keys.json"), nil)
	check(err)
	srv, err := server.New(ctx, server.Config{Graphs: []heddle.Definition{helper}, Runtime: s.runtime, Identify: keys})
	check(err)
	defer func() { check(srv.Shutdown(ctx)) }()

	send(srv, "customer-key", "POST", "/runs/wait", `{"assistant_id": "helper", "input": {"messages": "I like tea."}}`)
	send(srv, "staff-key", "POST", "/runs/wait",
		`{"assistant_id": "helper", "input": {"messages": "I like tea."}, "context": {"user_id": "customer-17"}}`)
	for item, err := range items.Sub("shop").All(ctx, []string{"users"}) {
		fmt.Println(item.Namespace, err)
	}
	// Output:
	// [users customer-17 memories] <nil>
	// [users staff-3 memories] <nil>
}

// A customer's data is erased while the server runs.
func ExampleErase() {
	s := newSite()
	defer s.close()
	ctx, runtime := context.Background(), s.runtime
	keys, err := server.KeyFile(filepath.Join(s.dir, "keys.json"), nil)
	check(err)
	srv, err := server.New(ctx, server.Config{Graphs: s.graphs, Runtime: runtime, Identify: keys})
	check(err)
	defer func() { check(srv.Shutdown(ctx)) }()
	show(srv, "customer-key", "POST", "/runs/wait", `{"assistant_id": "echo", "input": {"text": "Hello"}, "on_completion": "keep"}`)

	erased, err := server.Erase(ctx, runtime, heddle.EraseOptions{Owner: "shop", Subject: "customer-17"})
	check(err)

	fmt.Println(erased.Threads, "thread")
	show(srv, "customer-key", "POST", "/threads/count", `{}`)
	// Output:
	// 200 {"text":"Hello"}
	// 1 thread
	// 200 0
}

// A function of your own says who calls. Guests may run only the graphs that are named.
func ExampleGuests() {
	s := newSite()
	defer s.close()
	ctx := context.Background()
	internal := heddle.New[struct{}]("internal")
	internal.Node("work", func(context.Context, *struct{}) error { return nil })
	internal.Edge(heddle.Start, "work")

	srv, err := server.New(ctx, server.Config{
		Graphs:  append(s.graphs, internal),
		Runtime: s.runtime,
		Identify: func(r *http.Request) (server.Caller, error) {
			if r.Header.Get("X-Api-Key") != "customer-key" {
				return server.Caller{}, errors.New("unknown")
			}
			return server.Caller{Subject: "customer-17", Owner: "shop", Role: heddle.RoleGuest}, nil
		},
		Guests: server.Guests{Graphs: []string{"echo"}},
	})
	check(err)
	defer func() { check(srv.Shutdown(ctx)) }()
	show(srv, "customer-key", "POST", "/runs/wait", `{"assistant_id": "echo", "input": {"text": "Hello"}}`)
	show(srv, "customer-key", "POST", "/runs/wait", `{"assistant_id": "internal", "input": {}}`)
	// Output:
	// 200 {"text":"Hello"}
	// 403 {"detail":"a guest may not run the graph \"internal\" (runs.start)"}
}

// An OpenID Connect issuer says in its tokens which owner a caller belongs to, and in which role.
func ExampleOIDCCallers() {
	key, err := rsa.GenerateKey(rand.Reader, 2048)
	check(err)
	provider := &oidctest.Server{PublicKeys: []oidctest.PublicKey{{PublicKey: key.Public(), KeyID: "k", Algorithm: oidc.RS256}}}
	issuer := httptest.NewServer(provider) // in place of yours
	defer issuer.Close()
	provider.SetIssuer(issuer.URL)

	// This goes into Config.Identify.
	identify, err := server.OIDCCallers(context.Background(), server.OIDCConfig{
		Issuer: issuer.URL, Audience: "agents", OwnerClaim: "org", RoleClaim: "roles",
	})
	check(err)

	claims := fmt.Sprintf(`{"iss": %q, "aud": "agents", "exp": %d, "sub": "ann", "org": "shop", "roles": ["reviewer"]}`,
		issuer.URL, time.Now().Add(time.Hour).Unix())
	req := httptest.NewRequest("GET", "/me", nil)
	req.Header.Set("Authorization", "Bearer "+oidctest.SignIDToken(key, "k", oidc.RS256, claims))
	fmt.Println(identify(req))
	// Output: {ann shop reviewer} <nil>
}
