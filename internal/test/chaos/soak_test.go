//go:build unix

package chaos

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/coder/websocket"
)

var soakFor = flag.Duration("soak", 0, "run the soak for this long; under 30 minutes the job table has not levelled off")

func TestSoak(t *testing.T) {
	if *soakFor == 0 {
		t.Skip("scripts/chaos soak runs this")
	}
	// The defaults would keep all that the run makes: threads for ever, events for an hour, 128 MiB in the cache.
	s := settings{DB: namedDatabase(t), ThreadTTL: 4 * time.Minute, EventTTL: 2 * time.Minute, CacheBytes: 256 << 10}
	c := &client{replicas: startReplicas(t, s, s)}
	db := inspect(t, s.DB)
	var delivered, visits atomic.Int64
	receiver := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { delivered.Add(1) }))
	defer receiver.Close()
	must(t, c.call(t.Context(), "POST /runs/crons", object{"assistant_id": "steps", "schedule": "*/10 * * * * *"}, nil))

	var samples []sample
	var visitors sync.WaitGroup
	defer visitors.Wait()
	mix := visitor{c, receiver.URL}.mix()
	visit, measure, end := time.Tick(time.Second/2), time.Tick(10*time.Second), time.After(*soakFor)
	for {
		select {
		case <-visit:
			n := int(visits.Add(1))
			visitors.Go(func() {
				ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
				defer cancel()
				if err := mix[n%len(mix)](ctx, n/len(mix)); err != nil {
					t.Errorf("visit %d: %v", n, err)
				}
			})
		case <-measure:
			samples = append(samples, takeSample(t, c, db))
			t.Log(samples[len(samples)-1])
		case <-end:
			t.Logf("%d visits, %d webhooks", visits.Load(), delivered.Load())
			if delivered.Load() == 0 {
				t.Error("no webhook arrived")
			}
			if rising := notFlat(t, samples); len(rising) > 0 {
				t.Errorf("not flat: %q", rising)
			}
			return
		}
	}
}

// visitor does what the server's clients do. Each visit is given the number of its round.
type visitor struct {
	*client
	webhook string
}

func (v visitor) mix() []func(context.Context, int) error {
	return []func(context.Context, int) error{v.chat, v.stateless, v.approve, v.cancel, v.leave, v.fail, v.delay, v.remember, v.listen}
}

func runOf(graph string, input object) object {
	return object{"assistant_id": graph, "input": input, "if_not_exists": "create"}
}

func (v visitor) streamTo(ctx context.Context, status, request string, in any) error {
	var last event
	err := v.stream(ctx, request, in, func(e event) bool { last = e; return e.name != "end" })
	if err == nil && !strings.Contains(last.data, `"`+status+`"`) {
		return fmt.Errorf("%s ended with %s, want %s", request, last.data, status)
	}
	return err
}

func (v visitor) chat(ctx context.Context, round int) error {
	thread := threadPath("chat", round/10)
	in := runOf("echo", object{"messages": []object{{"role": "user", "content": strings.Repeat("word ", 30)}}})
	in["stream_mode"] = []string{"messages-tuple", "values"}
	return errors.Join(v.streamTo(ctx, "success", "POST "+thread+"/runs/stream", in),
		v.call(ctx, "POST "+thread+"/history", object{"limit": 5}, nil), v.call(ctx, "POST /threads/search", object{}, nil))
}

func (v visitor) stateless(ctx context.Context, _ int) error {
	in := runOf("nested", object{"path": ""})
	in["webhook"] = v.webhook
	return v.streamTo(ctx, "success", "POST /runs/stream", in)
}

func (v visitor) approve(ctx context.Context, round int) error {
	runs := "POST " + threadPath("approve", round) + "/runs"
	return errors.Join(v.call(ctx, runs+"/wait", runOf("approve", object{"item": "refund"}), nil),
		v.streamTo(ctx, "success", runs+"/stream", object{"assistant_id": "approve", "command": object{"resume": true}}))
}

func (v visitor) cancel(ctx context.Context, round int) error {
	runs := "POST " + threadPath("cancel", round) + "/runs"
	var made run
	if err := v.call(ctx, runs, runOf("slow", object{"ticks": 1000}), &made); err != nil {
		return err
	}
	pause(ctx, 200*time.Millisecond)
	return v.call(ctx, runs+"/"+made.ID+"/cancel?wait=1&action="+[]string{"interrupt", "rollback"}[round%2], nil, nil)
}

// leave hangs up in the middle of a run.
func (v visitor) leave(ctx context.Context, round int) error {
	in := runOf("slow", object{"ticks": 4})
	in["stream_mode"], in["on_disconnect"] = "custom", []string{"continue", "cancel"}[round%2]
	return v.stream(ctx, "POST /runs/stream", in, func(e event) bool { return e.name != "custom" })
}

func (v visitor) fail(ctx context.Context, round int) error {
	thread := threadPath("fail", round)
	return errors.Join(v.streamTo(ctx, "error", "POST "+thread+"/runs/stream", runOf("fail", object{})), v.call(ctx, "DELETE "+thread, nil, nil))
}

func (v visitor) delay(ctx context.Context, round int) error {
	in := runOf("steps", object{})
	in["after_seconds"] = []int{1, 7}[round%2]
	return v.streamTo(ctx, "success", "POST /runs/stream", in)
}

func (v visitor) remember(ctx context.Context, round int) error {
	in := runOf("memory", object{"user": fmt.Sprint(round % 20), "remember": fmt.Sprint(round)})
	return errors.Join(v.streamTo(ctx, "success", "POST /runs/stream", in),
		v.call(ctx, "POST /store/items/search", object{"namespace_prefix": []string{"memories"}}, nil))
}

// listen starts a run over a WebSocket, and vanishes at its first event.
func (v visitor) listen(ctx context.Context, round int) error {
	socket, _, err := websocket.Dial(ctx, v.next()+threadPath("socket", round)+"/stream/events", nil)
	if err != nil {
		return err
	}
	defer func() { _ = socket.CloseNow() }()
	for _, command := range []string{
		`{"id":1,"method":"subscription.subscribe","params":{"channels":["values"]}}`,
		`{"id":2,"method":"run.start","params":{"assistant_id":"steps","input":{}}}`,
	} {
		if err := socket.Write(ctx, websocket.MessageText, []byte(command)); err != nil {
			return err
		}
	}
	for {
		if _, data, err := socket.Read(ctx); err != nil || strings.Contains(string(data), `"type":"event"`) {
			return err
		}
	}
}
