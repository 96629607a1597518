package server_test

import (
	"errors"
	"fmt"
	"net/http"
	"sync/atomic"
	"testing"

	"github.com/coder/websocket"
	"github.com/google/uuid"
	"github.com/tidwall/gjson"

	"github.com/heddle/heddle/internal/test/backendtest"
	"github.com/heddle/heddle/server"
)

// Steering input is written between two steps, so it would change what a reviewer has just approved.
func TestAGuestSteersOnlyWithMessages(t *testing.T) {
	r := withRoles(t, server.Config{})
	ann := r.as("acme/guest/ann")
	thread := ann.thread()
	ann.do("POST "+thread+"/runs/wait", runOf("desk", object{"ask": "reviewers"}))
	ann.refuses("POST "+thread+"/runs", runOf("desk", object{"ask": "more"}, "multitask_strategy", "steer"), http.StatusForbidden, "steer")
	end := r.as("acme/reviewer/rita").do("POST "+thread+"/runs/wait", answeringGraph("desk", true))
	equal(t, "what was approved", end.Get("ask").Str, "reviewers")

	said := ann.do("POST "+ann.thread()+"/runs/wait", runOf("clerk", object{"messages": "hi"}, "multitask_strategy", "steer"))
	equal(t, "the reply to a message that steers", said.Get("messages.1.content").Str, "said hi")
}

// A call in a user's message would pass for the front end's, and so let the guest give any result under its id.
func TestAGuestWritesNoToolCall(t *testing.T) {
	ann := withRoles(t, server.Config{}).as("acme/guest/ann")
	calling := object{"role": "user", "content": "hi", "tool_calls": []object{{"id": "call-1", "name": "locate", "args": object{}}}}
	ann.refuses("POST "+ann.thread()+"/runs", runOf("clerk", object{"messages": []object{calling}}), http.StatusForbidden, "may not write a tool call")
}

func TestAGuestChoosesNoModel(t *testing.T) {
	ann := withRoles(t, server.Config{}).as("acme/guest/ann")
	ann.refuses("POST /runs", runOf("desk", object{}, "metadata", object{"heddle_model": "openai:dearest"}), http.StatusForbidden, "runs.configure")
}

func TestAReviewerCreatesNoThread(t *testing.T) {
	r := withRoles(t, server.Config{})
	rita, creating := r.as("acme/reviewer/rita"), answeringGraph("desk", true, "if_not_exists", "create")
	rita.refuses("POST /threads/"+uuid.NewString()+"/runs", creating, http.StatusForbidden, "threads.create")
	rita.refuses("POST /runs", answeringGraph("desk", true, "on_completion", "keep"), http.StatusForbidden, "runs.input")
	equal(t, "the threads", rita.do("POST /threads/count", nil).Raw, "0")

	// Clients ask for it whether or not the thread exists.
	ann := r.as("acme/guest/ann")
	thread := ann.thread()
	ann.do("POST "+thread+"/runs/wait", runOf("desk", object{}))
	equal(t, "an answer on a thread that exists", rita.do("POST "+thread+"/runs/wait", creating).Get("seen.#").Raw, "1")
}

func TestASocketReplaysNothingOfAThreadThatWasGivenAway(t *testing.T) {
	r := withRoles(t, server.Config{})
	ann := r.as("acme/guest/ann")
	thread := ann.thread()
	ann.do("POST "+thread+"/runs/wait", runOf("desk", object{}))
	socket, _, err := websocket.Dial(t.Context(), r.url+thread+"/stream/events", &websocket.DialOptions{HTTPHeader: ann.header}) //nolint:bodyclose // the socket has it
	must(t, err)
	defer func() { must(t, socket.CloseNow()) }()
	send := func(command string) { must(t, socket.Write(t.Context(), websocket.MessageText, []byte(command))) }
	next := func() gjson.Result {
		_, frame, err := socket.Read(t.Context())
		must(t, err)
		return gjson.ParseBytes(frame)
	}
	send(`{"id":1,"method":"subscription.subscribe","params":{"channels":["input"]}}`)
	equal(t, "the first reply", next().Get("type").Str, "success")
	equal(t, "her own question", next().Get("method").Str, "input.requested")

	r.as("acme/member/max").do("PATCH "+thread, object{"metadata": object{server.SubjectKey: "bob"}})
	send(`{"id":2,"method":"subscription.subscribe","params":{"channels":["values"]}}`)
	equal(t, "the second reply", next().Get("type").Str, "success")
	send(`{"id":3,"method":"state.get"}`)
	equal(t, "the next frame", next().Get("[id,type]").Raw, `[3,"error"]`)
}

func TestASocketClosesOnceItsKeyIsWithdrawn(t *testing.T) {
	t.Parallel()
	var withdrawn atomic.Bool
	r := start(t, backendtest.SQLite.URL(t), server.Config{Identify: func(r *http.Request) (server.Caller, error) {
		if withdrawn.Load() {
			return server.Caller{}, errors.New("no such key")
		}
		return byName(r)
	}})
	ann := r.as("acme/guest/ann")
	socket, _, err := websocket.Dial(t.Context(), r.url+ann.thread()+"/stream/events", &websocket.DialOptions{HTTPHeader: ann.header}) //nolint:bodyclose // the socket has it
	must(t, err)
	ask := func() error {
		must(t, socket.Write(t.Context(), websocket.MessageText, []byte(`{"id":1,"method":"state.get"}`)))
		_, _, err := socket.Read(t.Context())
		return err
	}
	must(t, ask())
	withdrawn.Store(true)
	equal(t, "how it closes", websocket.CloseStatus(ask()), websocket.StatusGoingAway)
}

// With a plain API key or OIDC's defaults the subject is the owner, and their threads name no subject.
func TestErasingASubjectWhoIsAnOwner(t *testing.T) {
	r := withRoles(t, server.Config{})
	own, colleague, root := r.as("ann/member/ann"), r.as("ann/member/max"), r.as("/admin/root")
	kept := colleague.thread()
	for _, whose := range []object{{"subject": "ann"}, {"subject": "ann", "owner": "ann"}} {
		thread := own.thread()
		equal(t, "the threads in another owner", root.do("POST /erase", object{"subject": "ann", "owner": "acme"}).Get("threads").Raw, "0")
		equal(t, fmt.Sprint("the threads of ", whose), root.do("POST /erase", whose).Get("threads").Raw, "1")
		own.refuses("GET "+thread, nil, http.StatusNotFound, "not found")
	}
	colleague.do("GET "+kept, nil)
}

// A cron's run takes the same way as one that the program enqueues.
func TestErasingTheThreadsOfRunsWithoutARequest(t *testing.T) {
	r := withRoles(t, server.Config{})
	for _, thread := range []string{"", uuid.NewString()} {
		run, err := r.Enqueue(t.Context(), server.RunRequest{Assistant: "desk", Thread: thread, Owner: "acme", Subject: "max", Input: object{}})
		must(t, err)
		must(t, r.Wait(t.Context(), run))
	}
	equal(t, "the subject's threads", r.as("acme/member/mia").do("POST /erase", object{"subject": "max"}).Get("threads").Raw, "2")
}
