package server_test

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"fmt"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"runtime"
	"runtime/metrics"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/google/uuid"

	"github.com/heddle/heddle"
	"github.com/heddle/heddle/cli"
	"github.com/heddle/heddle/internal/test/backendtest"
	"github.com/heddle/heddle/server"
	"github.com/heddle/heddle/store"
)

// BenchmarkListing reports by how much the heap grows while 100 entries of 1 MB are listed.
func BenchmarkListing(b *testing.B) {
	const entries, size = 100, 1_000_000
	thread := uuid.NewString()
	addThreads := func(s *largeServer) {
		for range entries {
			s.run(uuid.NewString(), "keep", object{"text": noise(size)})
		}
	}
	addItems := func(s *largeServer) {
		for i := range entries {
			s.send("PUT /store/items", object{"namespace": []string{"n"}, "key": fmt.Sprint(i), "value": object{"text": noise(size)}})
		}
	}
	addSteps := func(graph string) func(*largeServer) {
		return func(s *largeServer) { s.run(thread, graph, object{"text": noise(size), "count": entries}) }
	}
	addRuns := func(s *largeServer) {
		for range entries {
			s.run(thread, "keep", object{"text": noise(size)})
		}
	}
	addAssistants := func(s *largeServer) {
		for range entries {
			s.send("POST /assistants", object{"graph_id": "keep", "context": object{"text": noise(size)}})
		}
	}
	for _, c := range []struct {
		name, route string
		fill        func(*largeServer)
	}{
		{"history", "POST /threads/" + thread + "/history", addSteps("keep")},
		{"history of rewrites", "POST /threads/" + thread + "/history", addSteps("rewrite")},
		{"threads", "POST /threads/search", addThreads},
		{"runs", "GET /threads/" + thread + "/runs?limit=100", addRuns},
		{"assistants", "POST /assistants/search", addAssistants},
		{"items", "POST /store/items/search", addItems},
		{"Studio's timeline", "GET /studio/api/history?thread=" + thread, addSteps("rewrite")},
		{"Studio's trace", "GET /studio/api/trace?thread=" + thread, addSteps("rewrite")},
		{"Studio's items", "GET /studio/api/items?text=text", addItems},
	} {
		b.Run(c.name, func(b *testing.B) {
			s := newLargeServer(b)
			c.fill(s)
			var peak uint64
			var sent int
			for b.Loop() {
				growth := heapGrowth(func() { sent = s.send(c.route, object{"limit": entries}) })
				peak = max(peak, growth)
			}
			b.ReportMetric(float64(peak)/1e6, "peak-MB")
			b.ReportMetric(float64(sent)/1e6, "body-MB")
		})
	}
}

// heapGrowth returns the most that the heap held during work, garbage included, above what it held before.
func heapGrowth(work func()) uint64 {
	heap := func() uint64 {
		sample := []metrics.Sample{{Name: "/memory/classes/heap/objects:bytes"}}
		metrics.Read(sample)
		return sample[0].Value.Uint64()
	}
	// The second collection frees what the first took out of pools.
	runtime.GC()
	runtime.GC()
	before := heap()
	peak := before
	done := make(chan struct{})
	var sampler sync.WaitGroup
	sampler.Go(func() {
		ticks := time.Tick(time.Millisecond)
		for {
			select {
			case <-ticks:
				peak = max(peak, heap())
			case <-done:
				return
			}
		}
	})
	work()
	close(done)
	sampler.Wait()
	return max(peak, heap()) - before
}

// noise returns text that compression does not make small.
func noise(size int) string {
	var text strings.Builder
	for text.Len() < size {
		text.WriteString(rand.Text())
	}
	return text.String()[:size]
}

// countdown returns a graph that takes as many steps as its input counts.
func countdown(name string, step func(*probe)) heddle.Definition {
	b := heddle.New[probe](name)
	b.Node("step", func(_ context.Context, s *probe) error {
		s.Count--
		step(s)
		return nil
	})
	b.Edge(heddle.Start, "step")
	b.Route("step", func(_ context.Context, s *probe) (string, error) {
		if s.Count > 0 {
			return "step", nil
		}
		return heddle.End, nil
	}, "step", heddle.End)
	return b
}

// largeServer is called without a network, and keeps no answer, so that the heap is the server's own.
type largeServer struct {
	*server.Server
	b *testing.B
}

func newLargeServer(b *testing.B) *largeServer {
	db := backendtest.SQLite.Open(b).(cli.Database)
	items, err := store.New(db.Store(), store.Config{})
	if err != nil {
		b.Fatal(err)
	}
	srv, err := server.New(b.Context(), server.Config{
		Graphs: []heddle.Definition{
			countdown("keep", func(*probe) {}),
			countdown("rewrite", func(s *probe) { s.Text = noise(len(s.Text)) }),
		},
		Runtime: heddle.Config{Saver: db, Store: items, Logger: slog.New(slog.DiscardHandler)},
		Studio:  true, OpenAccess: true, Hosts: []string{"*"},
	})
	if err != nil {
		b.Fatal(err)
	}
	b.Cleanup(func() { _ = srv.Shutdown(b.Context()) }) // that context has ended, so nodes are cut off
	return &largeServer{srv, b}
}

func (s *largeServer) run(thread, graph string, input object) {
	s.send("POST /threads/"+thread+"/runs/wait", runOf(graph, input, "if_not_exists", "create", "config", object{"recursion_limit": 1000}))
}

// send returns the size of the answer.
func (s *largeServer) send(route string, body object) int {
	data, err := json.Marshal(body)
	if err != nil {
		s.b.Fatal(err)
	}
	method, path, _ := strings.Cut(route, " ")
	answer := &countedAnswer{ResponseRecorder: httptest.NewRecorder()}
	s.ServeHTTP(answer, httptest.NewRequestWithContext(s.b.Context(), method, path, strings.NewReader(string(data))))
	if answer.Code >= http.StatusBadRequest {
		s.b.Fatalf("%s: status %d", route, answer.Code)
	}
	return answer.size
}

type countedAnswer struct {
	*httptest.ResponseRecorder
	size int
}

func (a *countedAnswer) Write(data []byte) (int, error) {
	a.size += len(data)
	return len(data), nil
}
