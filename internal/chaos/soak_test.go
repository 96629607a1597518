//go:build unix

package chaos

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"maps"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/coder/websocket"
	"github.com/jackc/pgx/v5"

	"github.com/heddle/heddle/internal/backendtest"
)

var soakFor = flag.Duration("soak", 0, "run the soak for this long; under 30 minutes the job table has not levelled off")

// sample is one reading of each measure.
type sample map[string]int

const (
	heap        = "heap, KiB"
	goroutines  = "goroutines"
	sockets     = "open files and sockets"
	connections = "database connections"
)

func TestSoak(t *testing.T) {
	if *soakFor == 0 {
		t.Skip("scripts/chaos soak runs this")
	}
	// The defaults would keep all that the run makes: threads for ever, events for an hour, 128 MiB in the cache.
	s := settings{DB: backendtest.Postgres.URL(t), ThreadTTL: 4 * time.Minute, EventTTL: 2 * time.Minute, CacheBytes: 256 << 10}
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
			for _, name := range slices.Sorted(maps.Keys(samples[0])) {
				earlier, later, flat := levels(samples, name)
				if t.Logf("%-34s %6d, then %6d", name, earlier, later); !flat {
					t.Errorf("not flat: %s", name)
				}
			}
			return
		}
	}
}

// inspect connects to the schema of a test's database.
func inspect(t *testing.T, url string) *pgx.Conn {
	db, err := pgx.Connect(t.Context(), strings.Replace(url, "schema=", "search_path=", 1))
	must(t, err)
	t.Cleanup(func() { must(t, db.Close(context.Background())) })
	return db
}

func takeSample(t *testing.T, c *client, db *pgx.Conn) sample {
	total := sample{}
	for _, r := range c.replicas {
		var own sample
		must(t, c.call(t.Context(), "GET "+r.address()+"/vitals", nil, &own))
		for name, n := range own {
			total[name] += n
		}
	}
	queries := map[string]string{connections: "SELECT count(*) - 1 FROM pg_stat_activity WHERE backend_type = 'client backend'"}
	for _, table := range []string{"river_job", "heddle_server_events", "heddle_server_runs", "heddle_threads", "heddle_records"} {
		queries[table+", rows"] = "SELECT count(*) FROM " + table
		queries[table+", KiB"] = "SELECT pg_total_relation_size('" + table + "') / 1024"
	}
	for name, query := range queries {
		var n int
		must(t, db.QueryRow(t.Context(), query).Scan(&n))
		total[name] = n
	}
	return total
}

// levels compares a measure's medians over the last two of three stretches. The
// first, two fifths of the run, is for the longest retention to pass. Steady
// growth from zero would make the later median 55% higher.
func levels(samples []sample, name string) (earlier, later int, flat bool) {
	median := func(from, to int) int {
		var values []int
		for _, s := range samples[len(samples)*from/10 : len(samples)*to/10] {
			values = append(values, s[name])
		}
		slices.Sort(values)
		return values[len(values)/2]
	}
	earlier, later = median(4, 7), median(7, 10)
	allowed := earlier + earlier/10 + 4
	if strings.Contains(name, "_") && strings.HasSuffix(name, "KiB") { // a table's space comes back only with a vacuum
		allowed = earlier + earlier/4
	}
	return earlier, later, later <= allowed
}

func TestLevelsTellALeakFromAPlateau(t *testing.T) {
	var samples []sample
	for i := range 180 {
		samples = append(samples, sample{"plateau": min(i, 60)*10 + i%6*20, "leak": 200 + i, "a_table, KiB": 10 * i})
	}
	for name, want := range map[string]bool{"plateau": true, "leak": false, "a_table, KiB": false} {
		if earlier, later, flat := levels(samples, name); flat != want {
			t.Errorf("%s: %d, then %d; flat = %v", name, earlier, later, flat)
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
