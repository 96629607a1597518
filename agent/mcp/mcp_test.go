package mcp_test

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"sync/atomic"
	"syscall"
	"testing"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/heddle/heddle"
	"github.com/heddle/heddle/agent"
	"github.com/heddle/heddle/agent/mcp"
	"github.com/heddle/heddle/backend/memory"
	"github.com/heddle/heddle/chat"
	ht "github.com/heddle/heddle/heddletest"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func expect(t *testing.T, got any, want string) {
	t.Helper()
	if !strings.Contains(fmt.Sprint(got), want) {
		t.Fatalf("%q is not in:\n%v", want, got)
	}
}

func stdio() mcp.Config { return mcp.Config{Command: []string{must(os.Executable()), serveFlag}} }

func handler(server *sdk.Server, stateless bool) http.Handler {
	return sdk.NewStreamableHTTPHandler(func(*http.Request) *sdk.Server { return server }, &sdk.StreamableHTTPOptions{Stateless: stateless})
}

func serve(t *testing.T, h http.Handler) mcp.Config {
	server := httptest.NewServer(h)
	t.Cleanup(server.Close)
	return mcp.Config{URL: server.URL}
}

func connect(t *testing.T, cfg mcp.Config) *mcp.Client {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel() // the connection outlives it
	client := must(mcp.Connect(ctx, cfg))
	t.Cleanup(func() {
		if err := client.Close(); err != nil {
			t.Error(err)
		}
	})
	return client
}

// caller returns the thread of an agent that makes these calls in one reply.
func caller(client *mcp.Client, calls ...chat.ToolCall) *heddle.Thread[agent.State] {
	model := ht.NewModel(ht.Reply(chat.Assistant("", calls...)), ht.Say("done"))
	a := agent.New(agent.Config[agent.State]{Model: model, Tools: client.Tools()})
	return must(a.Compile(heddle.Config{Saver: memory.New(), Strict: true})).Thread("t")
}

func begin(s *agent.State) { s.Messages.Append(chat.User("go")) }

func call(t *testing.T, client *mcp.Client, tool string, args any) chat.Message {
	return must(caller(client, ht.ToolCall(tool, args)).Run(t.Context(), begin)).Values.Messages.At(2)
}

func outcome(m chat.Message) string { return fmt.Sprint(m.IsError, " ", m.Text()) }

func TestToolsOverEachTransport(t *testing.T) {
	for name, cfg := range map[string]mcp.Config{
		"stdio":          stdio(),
		"http":           serve(t, handler(newServer(nil), false)),
		"stateless http": serve(t, handler(newServer(nil), true)),
	} {
		t.Run(name, func(t *testing.T) {
			client := connect(t, cfg)
			got := must(caller(client,
				ht.ToolCall("add", pair{2, 3}), ht.ToolCall("add", `{"a":"two","b":3}`), ht.ToolCall("fail", "{}"),
				ht.ToolCall("break", "{}"), ht.ToolCall("files_read", `{"n":9007199254740993}`), ht.ToolCall("media", "{}"),
			).Run(t.Context(), begin)).Values.Messages.Slice()[2:]

			expect(t, outcome(got[0])+string(got[0].Artifact), `false {"sum":5}{"sum":5}`)
			expect(t, outcome(got[1]), "true The tool did not run")
			expect(t, outcome(got[2]), "true out of stock")
			expect(t, outcome(got[3]), "true Error: MCP server")
			expect(t, outcome(got[3]), `: calling "tools/call": protocol trouble`)
			expect(t, strings.Contains(got[3].Text(), "may or may not"), "false")
			expect(t, outcome(got[4]), `false files.read{"n":9007199254740993}`)
			expect(t, outcome(got[5]), "false [0 bytes of image/png, not shown]\n[4194310 bytes of image/gif, not shown]\n"+
				"[3 bytes of audio/wav, not shown]\n[map](file:///map)\nfile:///a:\nalpha")
			parts := got[5].Parts()
			expect(t, fmt.Sprintf("%s %s %s %s", parts[1].MIMEType, parts[1].Data, parts[2].Type, parts[2].Data), "image/gif GIF89a file %PDF-")
		})
	}
}

func TestNamesSuitModelsAndStayApart(t *testing.T) {
	cfg := serve(t, handler(newServer(nil), false))
	cfg.Prefix, cfg.Only = "x_", []string{"say.name", "say_name", strings.Repeat("n", 100)}
	client := connect(t, cfg)
	var seen []string
	for _, tool := range client.Tools() {
		seen = append(seen, tool.Name()+"="+call(t, client, tool.Name(), "{}").Text())
	}
	expect(t, len(seen), "3")
	expect(t, seen[0], "="+strings.Repeat("n", 100)+"{}")
	expect(t, seen[1:], "[x_say_name_c6c8731c=say.name{} x_say_name=say_name{}]")
}

func TestApprovalAfterTheSessionHasExpired(t *testing.T) {
	server := newServer(nil)
	cfg := serve(t, handler(server, false))
	cfg.NeedsApproval = func(_ string, readOnly bool) bool { return !readOnly }
	thread := caller(connect(t, cfg), ht.ToolCall("add", pair{1, 1}), ht.ToolCall("say_name", "{}"))
	res := must(thread.Run(t.Context(), begin))
	expect(t, fmt.Sprint(len(res.Interrupts), outcome(res.Values.Messages.At(2))), `1false {"sum":2}`)
	closed := 0
	for session := range server.Sessions() {
		expect(t, session.Close(), "<nil>")
		closed++
	}
	expect(t, closed > 0, "true")
	expect(t, outcome(must(thread.Resume(t.Context(), true)).Values.Messages.At(3)), "false say_name{}")
}

func TestAProcessThatExitsIsStartedAgainAndCloseEndsIt(t *testing.T) {
	cfg := stdio()
	cfg.Env = []string{"GREETING=hello"}
	client := connect(t, cfg)
	before := call(t, client, "process", "{}").Text()
	expect(t, call(t, client, "exit", "{}").Text(), "may or may not have taken effect")
	after := call(t, client, "process", "{}").Text()
	expect(t, fmt.Sprint(after, before != after), " hellotrue")

	process := must(os.FindProcess(must(strconv.Atoi(strings.Fields(after)[0]))))
	expect(t, client.Close(), "<nil>")
	expect(t, process.Signal(syscall.Signal(0)), os.ErrProcessDone.Error())
	_, err := caller(client, ht.ToolCall("process", "{}")).Run(t.Context(), begin)
	expect(t, err, "the client is closed")
}

func TestCancellingARunCancelsItsCall(t *testing.T) {
	waiting := make(chan string, 2)
	client := connect(t, serve(t, handler(newServer(waiting), false)))
	ctx, cancel := context.WithCancel(t.Context())
	go func() { <-waiting; cancel() }()
	_, err := caller(client, ht.ToolCall("wait", "{}")).Run(ctx, begin)
	expect(t, errors.Is(err, context.Canceled), "true")
	expect(t, <-waiting, "cancelled")
	expect(t, outcome(call(t, client, "add", pair{1, 2})), `false {"sum":3}`)
}

func TestHeadersStayWithTheirHost(t *testing.T) {
	var leaked atomic.Bool
	target := handler(newServer(nil), false)
	elsewhere := serve(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		leaked.CompareAndSwap(false, r.Header.Get("X-Key") != "")
		target.ServeHTTP(w, r)
	}))
	cfg := serve(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.Header.Get("X-Key") != "open" {
			w.WriteHeader(http.StatusUnauthorized)
			return
		}
		http.Redirect(w, r, elsewhere.URL, http.StatusTemporaryRedirect)
	}))
	_, err := mcp.Connect(t.Context(), cfg)
	expect(t, err, "Unauthorized")
	cfg.Header = http.Header{"x-key": {"open"}}
	expect(t, outcome(call(t, connect(t, cfg), "add", pair{1, 2})), `false {"sum":3}`)
	expect(t, leaked.Load(), "false")
}

func TestAnOutageGoesToTheModelWithoutTheURLAndPasses(t *testing.T) {
	for _, stateless := range []bool{false, true} {
		var down atomic.Bool
		up := handler(newServer(nil), stateless)
		cfg := serve(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			if down.Load() {
				panic(http.ErrAbortHandler)
			}
			up.ServeHTTP(w, r)
		}))
		cfg.URL += "/?key=hush"
		client := connect(t, cfg)
		down.Store(true)
		failed := call(t, client, "add", pair{1, 2})
		_, err := mcp.Connect(t.Context(), cfg)
		expect(t, outcome(failed), "true Error: MCP server 127.0.0.1")
		expect(t, strings.Contains(failed.Text()+err.Error(), "hush"), "false")
		down.Store(false)
		expect(t, outcome(call(t, client, "add", pair{1, 2})), `false {"sum":3}`)
	}
}

func TestConnectNamesMistakes(t *testing.T) {
	typo := stdio()
	typo.Only = []string{"ad"}
	for want, cfg := range map[string]mcp.Config{
		"either Command or URL": {},
		"set either":            {Command: []string{"x"}, URL: "x"},
		"must be http":          {URL: "mcp"},
		"server absent":         {Command: []string{filepath.Join(t.TempDir(), "absent")}},
		"Not Found":             serve(t, http.NotFoundHandler()),
		`no tool "ad"`:          typo,
	} {
		_, err := mcp.Connect(t.Context(), cfg)
		expect(t, err, want)
	}
}
