package server_test

import (
	"context"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"github.com/coder/websocket"
	"github.com/tidwall/gjson"

	"github.com/heddle/heddle/internal/test/proof/memcap"
)

const subscribeToAll = `{"id":1,"method":"subscription.subscribe","params":{"channels":["values","updates","messages","tools","lifecycle","input","checkpoints","tasks","custom:a"],"namespaces":[[],["child"]],"depth":2,"since":0}}`

// FuzzSocket sends each line as a frame. Each must get one reply, in JSON, and
// leave the connection fit for the next command.
func FuzzSocket(f *testing.F) {
	targets, chosen := newTargets(f), sampled(37)
	commands := []string{subscribeToAll, `{"id":1,"method":"subscription.unsubscribe","params":{"subscription_id":"x"}}`,
		`{"id":1,"method":"agent.getTree","params":{}}`, `{"id":1,"method":"state.fork"}`}
	for _, good := range goodBodies {
		if strings.HasSuffix(good[0], "/commands") {
			commands = append(commands, good[1])
		}
	}
	f.Add(false, strings.Join(commands, "\n"))
	f.Add(true, "\n\xff\n{\n"+strings.Repeat("[", 200))
	for _, command := range commands {
		for _, odd := range oddValues {
			for _, frame := range spoiled(gjson.Parse(command), command, odd) {
				if chosen() {
					f.Add(false, subscribeToAll+"\n"+frame)
				}
			}
		}
	}
	urls := map[*target]string{}
	for _, s := range targets {
		web := httptest.NewServer(s)
		f.Cleanup(web.Close)
		urls[s] = web.URL
	}
	f.Fuzz(func(t *testing.T, binary bool, lines string) {
		frames := strings.SplitN(lines, "\n", 10)
		for _, frame := range frames {
			if namesWebhook(frame) {
				t.Skip()
			}
		}
		for s, url := range urls {
			path := url + "/threads/" + s.copyPaused(t) + "/stream/events"
			if spent := memcap.Allocated(func() { s.converse(t, path, binary, frames) }); spent > mostAllocated(lines) {
				t.Errorf("it allocated %d MiB", spent>>20)
			}
		}
	})
}

func (s *target) converse(t *testing.T, url string, binary bool, frames []string) {
	ctx, cancel := context.WithTimeout(t.Context(), 20*time.Second)
	defer cancel()
	socket, _, err := websocket.Dial(ctx, url, nil)
	must(t, err)
	defer func() { _ = socket.CloseNow() }()
	socket.SetReadLimit(-1)
	kind := websocket.MessageText
	if binary {
		kind = websocket.MessageBinary
	}
	ask := func(frame string) gjson.Result {
		must(t, socket.Write(ctx, kind, []byte(strings.ReplaceAll(frame, "{interrupt_id}", s.interrupt))))
		for {
			_, reply, err := socket.Read(ctx)
			if err != nil || !gjson.ValidBytes(reply) || strings.Contains(string(reply), "under incident") {
				t.Fatalf("%.600s: got %.300s, %v", frame, reply, err)
			}
			if gjson.GetBytes(reply, "type").Str != "event" {
				return gjson.ParseBytes(reply)
			}
		}
	}
	for _, frame := range frames {
		ask(frame)
	}
	equal(t, "the last reply", ask(`{"id":424242,"method":"agent.getTree"}`).Get("[id,type]").Raw, `[424242,"success"]`)
}
