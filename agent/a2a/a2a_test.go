package a2a_test

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/tidwall/gjson"

	"github.com/heddle/heddle"
	"github.com/heddle/heddle/agent"
	"github.com/heddle/heddle/agent/a2a"
	"github.com/heddle/heddle/backend/memory"
	"github.com/heddle/heddle/backend/sqlite"
	"github.com/heddle/heddle/chat"
	"github.com/heddle/heddle/heddletest"
	"github.com/heddle/heddle/server"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func contains(t *testing.T, got any, want string) {
	t.Helper()
	if !strings.Contains(fmt.Sprint(got), want) {
		t.Fatalf("got %v, want it to contain %q", got, want)
	}
}

const key = "a-long-random-key"

var withKey = http.Header{"X-Api-Key": {key}}

// serve starts a server with the graph "billing", whose one node replies to a message. It returns the agent's URL.
func serve(reply func(ctx context.Context, said string) (string, error)) (url string, stop func()) {
	type conversation struct {
		Messages chat.Messages `json:"messages"`
	}
	b := heddle.New[conversation]("billing")
	b.Describe("Gives refunds.")
	b.Node("reply", func(ctx context.Context, s *conversation) error {
		text, err := reply(ctx, s.Messages.At(0).Text())
		s.Messages.Append(chat.Assistant(text))
		return err
	})
	b.Edge(heddle.Start, "reply")

	ctx, dir := context.Background(), must(os.MkdirTemp("", "heddle"))
	db := must(sqlite.Open(ctx, filepath.Join(dir, "heddle.db"), sqlite.Config{}))
	srv := must(server.New(ctx, server.Config{Graphs: []heddle.Definition{b}, Runtime: heddle.Config{Saver: db, Logger: slog.New(slog.DiscardHandler)},
		Authenticate: server.APIKeys(server.APIKey{Owner: "shop", Key: key})}))
	web := httptest.NewServer(srv)
	return web.URL + "/a2a/billing", func() {
		err := srv.Shutdown(ctx)
		web.Close()
		must(0, errors.Join(err, db.Close(), os.RemoveAll(dir)))
	}
}

// remoteTool is serve for a test.
func remoteTool(t *testing.T, reply func(ctx context.Context, said string) (string, error)) agent.Tool {
	t.Parallel()
	url, stop := serve(reply)
	t.Cleanup(stop)
	return must(a2a.Tool(t.Context(), a2a.Config{URL: url, Header: withKey}))
}

// relay is a model that gives the user's message to billing, and repeats the result.
func relay() chat.Model {
	return heddletest.NewModelFunc(func(_ context.Context, req chat.Request) (chat.Message, error) {
		last := req.Messages[len(req.Messages)-1]
		if last.Role == chat.RoleTool {
			return chat.Assistant(last.Text()), nil
		}
		return chat.Assistant("", heddletest.ToolCall("billing", map[string]string{"task": last.Text()})), nil
	})
}

func using(tool agent.Tool) *agent.Agent[agent.State] {
	return agent.New(agent.Config[agent.State]{Model: relay(), Tools: []agent.Tool{tool}})
}

func newThread(a *agent.Agent[agent.State]) *heddle.Thread[agent.State] {
	return must(a.Compile(heddle.Config{Saver: memory.New(), Logger: slog.New(slog.DiscardHandler)})).Thread("t")
}

func askForRefund(s *agent.State) { s.Messages.Append(chat.User("Refund order 7")) }

func lastText(s agent.State) string {
	last, _ := s.Messages.Last()
	return last.Text()
}

func refund(ctx context.Context, said string) (string, error) {
	cents, err := heddle.Interrupt[int](ctx, "cents", "How many cents?")
	return fmt.Sprintf("%s: %d cents.", said, cents), err
}

func TestQuestionsArePassedUpInTurn(t *testing.T) {
	type address struct {
		Street string `json:"street"`
	}
	thread := newThread(using(remoteTool(t, func(ctx context.Context, said string) (string, error) {
		to, err := heddle.Interrupt[address](ctx, "to", "Where to?")
		if err != nil {
			return "", err
		}
		return refund(ctx, to.Street)
	})))
	contains(t, string(must(thread.Run(t.Context(), askForRefund)).Interrupts[0].Value), `"agent":"billing","text":"Where to?"`)
	contains(t, string(must(thread.Resume(t.Context(), address{"Elm"})).Interrupts[0].Value), `"text":"How many cents?"`)
	contains(t, string(must(thread.Resume(t.Context(), "lots")).Interrupts[0].Value), `\nHow many cents?"`)
	contains(t, lastText(must(thread.Resume(t.Context(), "12")).Values), "Elm: 12 cents.")
}

func TestFailedTaskIsAnErrorForTheModel(t *testing.T) {
	thread := newThread(using(remoteTool(t, func(context.Context, string) (string, error) { return "", errors.New("the till is empty") })))
	result := must(thread.Run(t.Context(), askForRefund)).Values.Messages.At(2)
	contains(t, result.IsError, "true")
	contains(t, result.Text(), "the till is empty")
}

func TestCancellingTheRunCancelsTheTask(t *testing.T) {
	started, stopped := make(chan struct{}), make(chan struct{})
	t.Parallel()
	url, stop := serve(func(ctx context.Context, _ string) (string, error) {
		<-ctx.Done()
		close(stopped)
		return "", ctx.Err()
	})
	t.Cleanup(stop)
	// The card and the message come first, so a third request is a poll, and the task has been recorded.
	requests := 0
	web := &http.Client{Transport: roundTripFunc(func(r *http.Request) (*http.Response, error) {
		requests++
		if requests == 3 {
			close(started)
		}
		return http.DefaultTransport.RoundTrip(r)
	})}
	thread := newThread(using(must(a2a.Tool(t.Context(), a2a.Config{URL: url, Header: withKey, HTTPClient: web}))))
	var running sync.WaitGroup
	var err error
	running.Go(func() { _, err = thread.Run(t.Context(), askForRefund) })
	<-started
	must(0, thread.Cancel(t.Context()))
	running.Wait()
	contains(t, errors.Is(err, heddle.ErrCancelled), "true")
	<-stopped
}

type roundTripFunc func(*http.Request) (*http.Response, error)

func (f roundTripFunc) RoundTrip(r *http.Request) (*http.Response, error) { return f(r) }

func TestCrashMakesNoSecondTask(t *testing.T) {
	t.Parallel()
	url, stop := serve(refund)
	t.Cleanup(stop)
	// Each task that the server tells of is an effect, and the scenario must have as many after any crash.
	web := &http.Client{Transport: roundTripFunc(func(r *http.Request) (*http.Response, error) {
		resp, err := http.DefaultTransport.RoundTrip(r)
		if err != nil {
			return nil, err
		}
		body, err := io.ReadAll(resp.Body)
		if task := gjson.GetBytes(body, "result.task.id"); task.Exists() {
			heddletest.Effect(r.Context(), "task", task.Str)
		}
		err = errors.Join(err, resp.Body.Close())
		resp.Body = io.NopCloser(bytes.NewReader(body))
		return resp, err
	})}
	err := heddletest.CrashAtEveryWrite(t.Context(), heddletest.Scenario[agent.State]{
		Graph:  using(must(a2a.Tool(t.Context(), a2a.Config{URL: url, Header: withKey, HTTPClient: web}))).Builder,
		Input:  askForRefund,
		Answer: func(heddle.Question) any { return 450 },
		View: func(s agent.State) any {
			contains(t, lastText(s), "450 cents")
			return lastText(s)
		},
	})
	if err != nil {
		t.Fatal(err)
	}
}

func TestToolSaysWhyItCannotConnect(t *testing.T) {
	t.Parallel()
	url, stop := serve(refund)
	t.Cleanup(stop)
	for want, cfg := range map[string]a2a.Config{
		"the URL must be like": {URL: "billing"},
		"401":                  {URL: url},
		"404":                  {URL: url + "s", Header: withKey},
	} {
		_, err := a2a.Tool(t.Context(), cfg)
		contains(t, err, want)
	}
}

func TestHeaderGoesOnlyToTheCardsHost(t *testing.T) {
	t.Parallel()
	url, stop := serve(refund)
	t.Cleanup(stop)
	elsewhere := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		contains(t, r.Header.Get("X-Api-Key"), key)
		_, err := fmt.Fprintf(w, `{"name":"billing","description":"Refunds.","protocolVersion":"0.3.0","preferredTransport":"JSONRPC","url":%q}`, url)
		must(0, err)
	}))
	t.Cleanup(elsewhere.Close)
	tool := must(a2a.Tool(t.Context(), a2a.Config{URL: elsewhere.URL + "/card.json", Header: withKey}))
	_, err := newThread(using(tool)).Run(t.Context(), askForRefund)
	contains(t, err, "401")
}
