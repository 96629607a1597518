package server_test

import (
	"context"
	"encoding/json"
	"net/http"
	"strings"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/tidwall/gjson"

	"github.com/heddle/heddle"
	"github.com/heddle/heddle/internal/test/backendtest"
	"github.com/heddle/heddle/internal/test/fixtures"
	"github.com/heddle/heddle/server"
)

// forAgents serves the test's graphs and the fixtures' agent, and returns a client of the owner "a".
func forAgents(t *testing.T, more ...heddle.Definition) (replica, client) {
	t.Parallel()
	r := start(t, backendtest.SQLite.URL(t), server.Config{Graphs: append(append(graphs(), fixtures.Agent()), more...), Authenticate: keys})
	return r, r.with("X-Api-Key", "key-of-a")
}

// RoundTrip lets an SDK send its requests with the client's headers.
func (c client) RoundTrip(r *http.Request) (*http.Response, error) {
	r = r.Clone(r.Context())
	for name, values := range c.header {
		r.Header[name] = values
	}
	return http.DefaultTransport.RoundTrip(r)
}

type mcpClient struct {
	*mcp.ClientSession
	t *testing.T
}

func (c client) mcp(options *mcp.ClientOptions) mcpClient {
	c.t.Helper()
	transport := &mcp.StreamableClientTransport{Endpoint: c.url + "/mcp", HTTPClient: &http.Client{Transport: c}}
	session, err := mcp.NewClient(&mcp.Implementation{Name: "test"}, options).Connect(c.t.Context(), transport, nil)
	must(c.t, err)
	c.t.Cleanup(func() { must(c.t, session.Close()) })
	return mcpClient{session, c.t}
}

func asJSON(t *testing.T, value any) gjson.Result {
	t.Helper()
	data, err := json.Marshal(value)
	must(t, err)
	return gjson.ParseBytes(data)
}

func contains(t *testing.T, what, got, want string) {
	t.Helper()
	if !strings.Contains(got, want) {
		t.Fatalf("%s: got %q, want it to contain %q", what, got, want)
	}
}

// call returns a result's first text and its values.
func (m mcpClient) call(tool string, args object) (string, gjson.Result) {
	m.t.Helper()
	result, err := m.CallTool(m.t.Context(), &mcp.CallToolParams{Name: tool, Arguments: args})
	must(m.t, err)
	text := result.Content[0].(*mcp.TextContent).Text
	if result.IsError {
		text = "error: " + text
	}
	return text, asJSON(m.t, result.StructuredContent)
}

func filling(action string, content object) *mcp.ClientOptions {
	return &mcp.ClientOptions{ElicitationHandler: func(context.Context, *mcp.ElicitRequest) (*mcp.ElicitResult, error) {
		return &mcp.ElicitResult{Action: action, Content: content}, nil
	}}
}

func TestMCPListsGraphsAsTools(t *testing.T) {
	_, c := forAgents(t, around("odd name", nil), around("odd_name", nil))
	listed, err := c.mcp(nil).ListTools(t.Context(), nil)
	must(t, err)
	tool := func(name, path string) string {
		return asJSON(t, listed.Tools).Get(`#(name=="` + name + `").` + path).Raw
	}
	equal(t, "the agent", tool("agent", "[description,inputSchema.properties.messages.type]"), `["Reads and writes files.","string"]`)
	equal(t, "the arguments", tool("gate", "inputSchema.properties.@keys"), `["_answers","_thread_id","count","dir","log","text"]`)
	equal(t, "the results", tool("gate", "outputSchema.properties.@keys"), `["_questions","_thread_id","count","dir","log","text"]`)
	equal(t, "the names that clash", tool("odd_name", "title")+tool("odd_name_2", "title"), `"odd name""odd_name"`)
}

func TestMCPCarriesOnAConversation(t *testing.T) {
	_, c := forAgents(t)
	m := c.mcp(nil)
	reply, values := m.call("agent", object{"messages": "read"})
	equal(t, "the reply", reply, "Tool said: hello notes")
	reply, values = m.call("agent", object{"messages": "hi", "_thread_id": values.Get("_thread_id").Str})
	equal(t, "the next reply", reply, "You said: hi")
	equal(t, "the messages", values.Get("messages.#").Int(), 6)
}

func TestMCPRunsAGraphWithoutMessages(t *testing.T) {
	_, c := forAgents(t)
	m := c.mcp(nil)
	text, values := m.call("caller", object{"count": 2})
	equal(t, "the values", values.Get("[count,text,log,hidden]").Raw, `[2,"a 0 0 10",`+threeSteps+`]`)
	equal(t, "the text", gjson.Get(text, "log").Raw, threeSteps)
	_, again := m.call("caller", object{"_thread_id": values.Get("_thread_id").Str})
	equal(t, "what the thread's id alone gives", again.Raw, values.Raw)
}

func TestMCPGivesFaultsAsResults(t *testing.T) {
	_, c := forAgents(t)
	m := c.mcp(nil)
	_, other := m.call("steps", nil)
	for _, bad := range []struct {
		tool string
		args object
		want string
	}{
		{"fail", nil, "fixture exploded"},
		{"steps", object{"topik": "t"}, `did you mean "topic"`},
		{"steps", object{"topic": 1}, "topic"},
		{"gate", object{"hidden": "x"}, `no argument "hidden"`},
		{"steps", object{"_answers": object{"q": 1}}, "needs the _thread_id"},
		{"steps", object{"_thread_id": 7, "topic": "t"}, "_thread_id must be a string"},
		{"steps", object{"_thread_id": other.Get("_thread_id").Str, "_answers": "yes"}, "_answers must be an object"},
		{"steps", object{"_thread_id": "mine", "topic": "t"}, "mine"},
		{"echo", object{"_thread_id": other.Get("_thread_id").Str, "messages": "hi"}, "belongs to graph"},
		{"echo", object{"_thread_id": other.Get("_thread_id").Str}, "belongs to graph"},
	} {
		text, _ := m.call(bad.tool, bad.args)
		if !strings.HasPrefix(text, "error: ") || !strings.Contains(text, bad.want) {
			t.Errorf("%s %v: got %q, want an error saying %q", bad.tool, bad.args, text, bad.want)
		}
	}
}

func TestMCPAsksInAResult(t *testing.T) {
	_, c := forAgents(t)
	for _, m := range []mcpClient{c.mcp(nil), c.mcp(filling("cancel", nil))} {
		text, asked := m.call("pair", nil)
		contains(t, "the text", text, "call this tool again")
		answer := func(index, text string) object {
			return object{"_thread_id": asked.Get("_thread_id").Str, "_answers": object{asked.Get("_questions." + index + ".id").Str: text}}
		}
		_, values := m.call("pair", answer("1", "r"))
		equal(t, "what still waits", values.Get("_questions.#.value.side").Raw, `["left"]`)
		_, values = m.call("pair", answer("0", "l"))
		equal(t, "the end", values.Get("[log,_questions]").Raw, `[["left:l","right:r"]]`)
	}
}

func TestMCPElicitsAnswers(t *testing.T) {
	type address struct {
		Street string `json:"street"`
		Floor  int    `json:"floor"`
	}
	flat := around("flat", func(ctx context.Context, s *probe) error {
		to, err := heddle.Interrupt[address](ctx, "to", "Where?")
		s.Text, s.Count = to.Street, to.Floor
		return err
	})
	list := around("list", func(ctx context.Context, s *probe) error {
		names, err := heddle.Interrupt[[]string](ctx, "names", "Who?")
		s.Text = strings.Join(names, "+")
		return err
	})
	_, c := forAgents(t, flat, list)
	for _, q := range []struct {
		tool       string
		form       object
		path, want string
	}{
		{"pair", object{"answer": "x"}, "log", `["left:x","right:x"]`},
		{"flat", object{"street": "Elm", "floor": 2}, "[text,count]", `["Elm",2]`},
		{"list", object{"answer": `["a","b"]`}, "text", `"a+b"`},
		{"approve", object{"answer": "fine"}, "answer", `"fine"`},
	} {
		_, values := c.mcp(filling("accept", q.form)).call(q.tool, nil)
		equal(t, q.tool, values.Get(q.path).Raw, q.want)
	}
}

func TestMCPElicitsApproval(t *testing.T) {
	_, c := forAgents(t)
	for want, options := range map[string]*mcp.ClientOptions{
		"Tool said: wrote out.md": filling("accept", object{"approve": true}),
		"Their reason: Later.":    filling("accept", object{"approve": false, "reason": "Later."}),
		"The user rejected":       filling("decline", nil),
		`May the tool "write_file" run with {"path":"out.md","content":"hi"}?`: filling("cancel", nil),
	} {
		text, _ := c.mcp(options).call("agent", object{"messages": "write"})
		contains(t, "the result", text, want)
	}
}

func TestMCPReportsProgressAndCancels(t *testing.T) {
	_, c := forAgents(t)
	g := newGate(t)
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	m := c.mcp(&mcp.ClientOptions{ProgressNotificationHandler: func(_ context.Context, req *mcp.ProgressNotificationClientRequest) {
		if req.Params.Message == "first" {
			cancel()
		}
	}})
	params := &mcp.CallToolParams{Name: "gate", Arguments: object{"dir": g}}
	params.SetProgressToken("token")
	_, err := m.CallTool(ctx, params)
	equal(t, "whether the call failed", err != nil, true)
	c.reaches("/runs/"+c.do("POST /runs/search", nil).Get("0.run_id").Str, "interrupted")
}

func TestMCPKeepsOwnersApart(t *testing.T) {
	r, c := forAgents(t)
	_, asked := c.mcp(nil).call("approve", object{"item": "secret"})
	thread := asked.Get("_thread_id").Str
	other := r.with("X-Api-Key", "key-of-b").mcp(nil)
	for _, args := range []object{
		{"_thread_id": thread},
		{"_thread_id": thread, "item": "mine"},
		{"_thread_id": thread, "_answers": object{asked.Get("_questions.0.id").Str: "yes"}},
	} {
		text, _ := other.call("approve", args)
		contains(t, "another owner's call", text, "was not found")
	}
	equal(t, "the thread", c.do("GET /threads/"+thread, nil).Get("[status,values.item]").Raw, `["interrupted","secret"]`)
	status, _ := r.try("POST /mcp", `{"jsonrpc":"2.0","id":1,"method":"tools/list"}`)
	equal(t, "the status without a key", status, http.StatusUnauthorized)
}

func TestMCPTakesPlainJSON(t *testing.T) {
	_, c := forAgents(t)
	c = c.with("Accept", "application/json").with("Content-Type", "application/json")
	reply := c.do("POST /mcp", `{"jsonrpc":"2.0","id":1,"method":"tools/call","params":{"name":"echo","arguments":{"messages":[{"role":"user","content":"hi"}]}}}`)
	equal(t, "the reply", reply.Get("result.content.0.text").Str, "You said: hi")
	status, _ := c.try("GET /mcp", nil)
	equal(t, "the status of a GET", status, http.StatusMethodNotAllowed)
}
