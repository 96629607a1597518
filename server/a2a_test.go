package server_test

import (
	"errors"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"

	"github.com/a2aproject/a2a-go/v2/a2a"
	"github.com/a2aproject/a2a-go/v2/a2aclient"
	"github.com/a2aproject/a2a-go/v2/a2aclient/agentcard"
	"github.com/a2aproject/a2a-go/v2/a2acompat/a2av0"
)

type a2aClient struct {
	*a2aclient.Client
	t *testing.T
}

// a2a connects to an assistant through its card, in one version of the protocol.
func (c client) a2a(version a2a.ProtocolVersion, assistant string) a2aClient {
	c.t.Helper()
	web := &http.Client{Transport: c}
	card, err := (&agentcard.Resolver{Client: web}).Resolve(c.t.Context(), c.url+"/a2a/"+assistant+"/.well-known/agent-card.json")
	must(c.t, err)
	card.SupportedInterfaces = slices.DeleteFunc(card.SupportedInterfaces, func(i *a2a.AgentInterface) bool { return i.ProtocolVersion != version })
	connected, err := a2aclient.NewFromCard(c.t.Context(), card, a2aclient.WithJSONRPCTransport(web),
		a2av0.WithJSONRPCTransport(a2av0.JSONRPCTransportConfig{Client: web}))
	must(c.t, err)
	return a2aClient{connected, c.t}
}

// inEachVersion runs a test with a function that connects to an assistant as the owner "a".
func inEachVersion(t *testing.T, test func(t *testing.T, c client, connect func(assistant string) a2aClient)) {
	_, c := forAgents(t)
	for _, version := range []a2a.ProtocolVersion{a2a.Version, a2av0.Version} {
		t.Run(string(version), func(t *testing.T) {
			c := client{t, c.url, c.header}
			test(t, c, func(assistant string) a2aClient { return c.a2a(version, assistant) })
		})
	}
}

// message has a text part for each string, and a data part for each other value.
func message(about a2a.TaskInfoProvider, parts ...any) *a2a.Message {
	m := a2a.NewMessageForTask(a2a.MessageRoleUser, about)
	for _, part := range parts {
		switch part := part.(type) {
		case string:
			m.Parts = append(m.Parts, a2a.NewTextPart(part))
		case *a2a.Part:
			m.Parts = append(m.Parts, part)
		default:
			m.Parts = append(m.Parts, a2a.NewDataPart(part))
		}
	}
	return m
}

var newTask = a2a.TaskInfo{}

func (c a2aClient) send(m *a2a.Message) *a2a.Task {
	c.t.Helper()
	result, err := c.SendMessage(c.t.Context(), &a2a.SendMessageRequest{Message: m})
	must(c.t, err)
	return result.(*a2a.Task)
}

func (c a2aClient) refuses(m *a2a.Message, want error) {
	c.t.Helper()
	_, err := c.SendMessage(c.t.Context(), &a2a.SendMessageRequest{Message: m})
	wantError(c.t, err, want)
}

func (c a2aClient) get(task *a2a.Task) *a2a.Task {
	c.t.Helper()
	task, err := c.GetTask(c.t.Context(), &a2a.GetTaskRequest{ID: task.ID})
	must(c.t, err)
	return task
}

func wantError(t *testing.T, got, want error) {
	t.Helper()
	if !errors.Is(got, want) {
		t.Fatalf("got the error %v, want %v", got, want)
	}
}

// outcome returns a task's state, and the first part of its result or else of its status.
func outcome(t *testing.T, task *a2a.Task) string {
	state := strings.ToLower(strings.TrimPrefix(string(task.Status.State), "TASK_STATE_"))
	var part *a2a.Part
	switch {
	case len(task.Artifacts) > 0:
		part = task.Artifacts[0].Parts[0]
	case task.Status.Message != nil:
		part = task.Status.Message.Parts[0]
	default:
		return state
	}
	if part.Data() != nil {
		return state + ": " + asJSON(t, part.Data()).Raw
	}
	return state + ": " + part.Text()
}

func TestA2ACarriesOnAConversation(t *testing.T) {
	inEachVersion(t, func(t *testing.T, c client, connect func(string) a2aClient) {
		agent := connect("agent")
		first := agent.send(message(newTask, "read"))
		equal(t, "the first task", outcome(t, first), "completed: Tool said: hello notes")
		second := agent.send(message(a2a.TaskInfo{ContextID: first.ContextID}, "hi"))
		equal(t, "the second task", outcome(t, second), "completed: You said: hi")
		equal(t, "the thread's messages", c.do("GET /threads/"+first.ContextID, nil).Get("values.messages.#").Int(), 6)
		equal(t, "the first task afterwards", outcome(t, agent.get(first)), outcome(t, first))
		agent.refuses(message(first, "more"), a2a.ErrUnsupportedOperation)
	})
}

func TestA2ATakesAnyContextID(t *testing.T) {
	inEachVersion(t, func(t *testing.T, _ client, connect func(string) a2aClient) {
		steps, named := connect("steps"), a2a.TaskInfo{ContextID: t.Name()}
		equal(t, "the context", steps.send(message(named, "one")).ContextID, t.Name())
		equal(t, "the second task", outcome(t, steps.send(message(named, "two"))), `completed: {"log":["one","two","three","one","two","three"],"topic":"two"}`)
	})
}

func TestA2ATakesDataAndFiles(t *testing.T) {
	inEachVersion(t, func(t *testing.T, _ client, connect func(string) a2aClient) {
		steps, agent := connect("steps"), connect("agent")
		equal(t, "data", outcome(t, steps.send(message(newTask, object{"topic": "t"}))), `completed: {"log":["one","two","three"],"topic":"t"}`)
		file := a2a.NewRawPart([]byte("%PDF-1.4"))
		file.MediaType, file.Filename = "application/pdf", "a.pdf"
		equal(t, "a file", outcome(t, agent.send(message(newTask, "see", file))), "completed: You said: see<file>")
		equal(t, "a failure", outcome(t, connect("fail").send(message(newTask, object{"fixed": false}))), "failed: fixture exploded")
		contains(t, "data that does not fit", outcome(t, steps.send(message(newTask, object{"topic": 1}))), `failed: invalid request: the input: field "topic"`)

		steps.refuses(message(newTask, file), a2a.ErrUnsupportedContentType)
		steps.refuses(message(newTask, "t", object{"topic": "t"}), a2a.ErrInvalidParams)
		steps.refuses(message(newTask), a2a.ErrInvalidParams)
		connect("pair").refuses(message(newTask, "text"), a2a.ErrInvalidParams)
	})
}

func TestA2AQuestionIsRequiredInput(t *testing.T) {
	inEachVersion(t, func(t *testing.T, _ client, connect func(string) a2aClient) {
		pair := connect("pair")
		task := pair.send(message(newTask, object{"log": []any{}}))
		equal(t, "the task", outcome(t, task), `input_required: {"side":"left"}`)
		right := asJSON(t, task.Status.Message.Parts[1].Data()).Get("questions.1.id").Str
		equal(t, "after an answer by id", outcome(t, pair.send(message(task, object{right: "r"}))), `input_required: {"side":"left"}`)
		contains(t, "after an unfit answer", outcome(t, pair.send(message(task, object{"resume": 1}))), "input_required: ")
		done := pair.send(message(task, "l"))
		equal(t, "after an answer in words", outcome(t, done), `completed: {"log":["left:l","right:r"]}`)
		equal(t, "the task's id", done.ID, task.ID)
	})
}

func TestA2AApproval(t *testing.T) {
	inEachVersion(t, func(t *testing.T, c client, connect func(string) a2aClient) {
		agent := connect("agent")
		for _, answer := range []struct {
			part any
			want string
		}{
			{"yes", "completed: Tool said: wrote out.md"},
			{"no", "completed: Tool said: The user rejected"},
			{"Not today.", "Their reason: Not today."},
			{object{"decisions": []any{object{"type": "approve"}}}, "completed: Tool said: wrote out.md"},
		} {
			task := agent.send(message(newTask, "write"))
			contains(t, "the question", outcome(t, task), `input_required: May the tool "write_file" run`)
			contains(t, "the task", outcome(t, agent.send(message(task, answer.part))), answer.want)
		}
		task := agent.send(message(newTask, "write"))
		c.do("POST /threads/"+task.ContextID+"/runs/wait", object{"assistant_id": "agent", "command": object{"resume": true}})
		equal(t, "a task that was answered elsewhere", outcome(t, agent.get(task)), "completed: Tool said: wrote out.md")
	})
}

func TestA2AStreamsTokens(t *testing.T) {
	inEachVersion(t, func(t *testing.T, _ client, connect func(string) a2aClient) {
		var seen []string
		for event, err := range connect("agent").SendStreamingMessage(t.Context(), &a2a.SendMessageRequest{Message: message(newTask, "hi")}) {
			must(t, err)
			switch e := event.(type) {
			case *a2a.Task:
				seen = append(seen, outcome(t, e))
			case *a2a.TaskArtifactUpdateEvent:
				seen = append(seen, asJSON(t, []any{e.Artifact.Parts[0].Text(), e.Append, e.LastChunk}).Raw)
			case *a2a.TaskStatusUpdateEvent:
				seen = append(seen, outcome(t, &a2a.Task{Status: e.Status}))
			}
		}
		equal(t, "the events", strings.Join(seen, " "),
			`working ["You ",false,false] ["said: ",true,false] ["hi",true,false] ["You said: hi",false,true] completed`)
	})
}

func TestA2ACancels(t *testing.T) {
	inEachVersion(t, func(t *testing.T, c client, connect func(string) a2aClient) {
		gated, agent, g := connect("gate"), connect("agent"), newGate(t)
		started, err := gated.SendMessage(t.Context(), &a2a.SendMessageRequest{Message: message(newTask, object{"dir": g}),
			Config: &a2a.SendMessageConfig{ReturnImmediately: true}})
		must(t, err)
		working := started.(*a2a.Task)
		g.reaches(t, "first work")
		equal(t, "the task at work", outcome(t, gated.get(working)), "working")

		var last a2a.Event
		for event, err := range gated.SubscribeToTask(t.Context(), &a2a.SubscribeToTaskRequest{ID: working.ID}) {
			must(t, err)
			last = event
			cancelled, err := gated.CancelTask(t.Context(), &a2a.CancelTaskRequest{ID: working.ID})
			must(t, err)
			equal(t, "the cancelled task", outcome(t, cancelled), "canceled")
		}
		equal(t, "what a subscriber last hears", last.(*a2a.TaskStatusUpdateEvent).Status.State, a2a.TaskStateCanceled)

		asking := agent.send(message(newTask, "write"))
		cancelled, err := agent.CancelTask(t.Context(), &a2a.CancelTaskRequest{ID: asking.ID})
		must(t, err)
		equal(t, "a task cancelled at its question", outcome(t, cancelled), "canceled")
		equal(t, "its thread", c.status("/threads/"+asking.ContextID), "idle")

		_, err = agent.CancelTask(t.Context(), &a2a.CancelTaskRequest{ID: agent.send(message(newTask, "hi")).ID})
		wantError(t, err, a2a.ErrTaskNotCancelable)
	})
}

func TestA2AMessageSentAgainMakesNoRun(t *testing.T) {
	inEachVersion(t, func(t *testing.T, c client, connect func(string) a2aClient) {
		agent, first := connect("agent"), message(newTask, "write")
		task := agent.send(first)
		equal(t, "the task of the repeat", agent.send(first).ID, task.ID)
		answer := message(task, "yes")
		for _, m := range []*a2a.Message{answer, answer, first} {
			equal(t, "the task", outcome(t, agent.send(m)), "completed: Tool said: wrote out.md")
		}
		equal(t, "the runs", c.do("GET /threads/"+task.ContextID+"/runs", nil).Get("#").Int(), 2)
	})
}

func TestA2AKeepsOwnersApart(t *testing.T) {
	r, c := forAgents(t)
	mine, theirs := c.a2a(a2a.Version, "agent"), r.with("X-Api-Key", "key-of-b").a2a(a2a.Version, "agent")
	sent := message(newTask, "write")
	task := mine.send(sent)

	_, err := theirs.GetTask(t.Context(), &a2a.GetTaskRequest{ID: task.ID})
	wantError(t, err, a2a.ErrTaskNotFound)
	_, err = theirs.CancelTask(t.Context(), &a2a.CancelTaskRequest{ID: task.ID})
	wantError(t, err, a2a.ErrTaskNotFound)
	theirs.refuses(message(task, "yes"), a2a.ErrTaskNotFound)
	theirs.refuses(message(a2a.TaskInfo{ContextID: task.ContextID}, "hi"), a2a.ErrTaskNotFound)
	equal(t, "whether their copy of the message has the same context", theirs.send(sent).ContextID == task.ContextID, false)
	_, err = c.a2a(a2a.Version, "echo").GetTask(t.Context(), &a2a.GetTaskRequest{ID: task.ID})
	wantError(t, err, a2a.ErrTaskNotFound)
	equal(t, "the task", mine.get(task).Status.State, a2a.TaskStateInputRequired)

	status, _ := r.try("GET /a2a/agent/.well-known/agent-card.json", nil)
	equal(t, "the card's status without a key", status, http.StatusUnauthorized)
}

func TestA2ACardIsAtLangGraphsPaths(t *testing.T) {
	_, c := forAgents(t)
	for _, path := range []string{"/a2a/agent/.well-known/agent-card.json", "/a2a/agent/.well-known/agent.json", "/.well-known/agent-card.json?assistant_id=agent"} {
		equal(t, path, c.do("GET "+path, nil).Get("[name,description,url]").Raw, `["agent","Reads and writes files.","`+c.url+`/a2a/agent"]`)
	}
	c.refuses("GET /.well-known/agent-card.json", nil, http.StatusUnprocessableEntity, "several graphs")
	c.refuses("GET /a2a/agnet/.well-known/agent-card.json", nil, http.StatusNotFound, `"agent"`)

	proxied := c.with("X-Forwarded-Proto", "https").with("X-Forwarded-Host", "agents.example").with("X-Forwarded-Prefix", "/v1/")
	equal(t, "the URL behind a proxy", proxied.do("GET /a2a/agent/.well-known/agent-card.json", nil).Get("url").Str, "https://agents.example/v1/a2a/agent")

	id := c.do("POST /assistants", object{"graph_id": "whoami", "name": "Acme", "context": object{"tenant": "acme"}}).Get("assistant_id").Str
	contains(t, "an assistant's task", outcome(t, c.a2a(a2a.Version, id).send(message(newTask, object{}))), `"tenant":"acme"`)
}

func TestMCPAndA2AWorkUnderAPrefix(t *testing.T) {
	r, c := forAgents(t)
	mux := http.NewServeMux()
	mux.Handle("/agents/", http.StripPrefix("/agents", r.Server))
	web := httptest.NewServer(mux)
	t.Cleanup(web.Close)
	c.url = web.URL + "/agents"

	equal(t, "the task", outcome(t, c.a2a(a2a.Version, "echo").send(message(newTask, "hi"))), "completed: You said: hi")
	reply, _ := c.mcp(nil).call("echo", object{"messages": "hi"})
	equal(t, "the tool's reply", reply, "You said: hi")
}
