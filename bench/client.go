package main

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"slices"
	"time"
)

// client speaks the LangGraph Server protocol, to Heddle and the peers alike.
type client struct {
	url  string
	pid  int
	http *http.Client
}

// object is a JSON object in a request.
type object = map[string]any

// runRequest asks for a run of a graph.
type runRequest struct {
	Graph     string   `json:"assistant_id"`
	Input     object   `json:"input"`
	Modes     []string `json:"stream_mode,omitempty"`
	Config    object   `json:"config,omitempty"`
	Schedule  string   `json:"schedule,omitempty"`
	Completed string   `json:"on_run_completed,omitempty"`
}

// runRecord is what the server says of a run.
type runRecord struct {
	ID      string    `json:"run_id"`
	Thread  string    `json:"thread_id"`
	Status  string    `json:"status"`
	Created time.Time `json:"created_at"`
}

// send returns the body of a successful answer.
func (c *client) send(ctx context.Context, method, path string, body []byte) (io.ReadCloser, error) {
	req, err := http.NewRequestWithContext(ctx, method, c.url+path, bytes.NewReader(body))
	if err != nil {
		return nil, err
	}
	req.Header.Set("Content-Type", "application/json")
	res, err := c.http.Do(req)
	if err != nil {
		return nil, err
	}
	if res.StatusCode != http.StatusOK {
		text, err := io.ReadAll(io.LimitReader(res.Body, 1000))
		return nil, errors.Join(fmt.Errorf("%s %s: %s: %s", method, path, res.Status, text), err, res.Body.Close())
	}
	return res.Body, nil
}

// call decodes the answer into out, unless that is nil.
func (c *client) call(ctx context.Context, method, path string, body []byte, out any) error {
	answer, err := c.send(ctx, method, path, body)
	if err != nil {
		return err
	}
	data, err := io.ReadAll(answer)
	err = errors.Join(err, answer.Close())
	if err != nil || out == nil {
		return err
	}
	return json.Unmarshal(data, out)
}

func (c *client) get(ctx context.Context, path string, out any) error {
	return c.call(ctx, http.MethodGet, path, nil, out)
}

func (c *client) post(ctx context.Context, path string, in, out any) error {
	body, err := json.Marshal(in)
	if err != nil {
		return err
	}
	return c.call(ctx, http.MethodPost, path, body, out)
}

func (c *client) newThread(ctx context.Context) (string, error) {
	var thread struct {
		ID string `json:"thread_id"`
	}
	err := c.post(ctx, "/threads", object{}, &thread)
	return thread.ID, err
}

func (c *client) newThreads(ctx context.Context, n int) ([]string, error) {
	var threads []string
	for range n {
		thread, err := c.newThread(ctx)
		if err != nil {
			return nil, err
		}
		threads = append(threads, thread)
	}
	return threads, nil
}

// state decodes a thread's values into out.
func (c *client) state(ctx context.Context, thread string, out any) error {
	return c.get(ctx, "/threads/"+thread+"/state", &struct{ Values any }{out})
}

func (c *client) openStream(ctx context.Context, thread string, run runRequest) (io.ReadCloser, error) {
	body, err := json.Marshal(run)
	if err != nil {
		return nil, err
	}
	return c.send(ctx, http.MethodPost, "/threads/"+thread+"/runs/stream", body)
}

// stream reads a run to its end, and calls each with the data of every event of one name.
// The data is only valid during the call.
func (c *client) stream(ctx context.Context, thread string, run runRequest, name string, each func(data []byte) error) (err error) {
	const longestLine = 64 << 20
	body, err := c.openStream(ctx, thread, run)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, body.Close()) }()
	lines := bufio.NewScanner(body)
	lines.Buffer(nil, longestLine)
	var event string
	for lines.Scan() {
		field, value, _ := bytes.Cut(lines.Bytes(), []byte(":"))
		value = bytes.TrimSpace(value)
		switch {
		case string(field) == "event":
			event = string(value)
		case string(field) == "data" && event == "error":
			return fmt.Errorf("the run failed: %s", value)
		case string(field) == "data" && event == name:
			if err := each(value); err != nil {
				return err
			}
		}
	}
	return lines.Err()
}

// streamLast reads a run to its end, and decodes the last event of one name into out.
func (c *client) streamLast(ctx context.Context, thread string, run runRequest, name string, out any) error {
	var last []byte
	err := c.stream(ctx, thread, run, name, func(data []byte) error {
		last = append(last[:0], data...)
		return nil
	})
	if err != nil {
		return err
	}
	if last == nil {
		return fmt.Errorf("wrong result: the stream has no %s event", name)
	}
	return json.Unmarshal(last, out)
}

// threeSteps asks for a run of one of the graphs of three nodes.
func threeSteps(graph string) runRequest {
	return runRequest{Graph: graph, Input: object{"log": []string{"in"}}, Modes: []string{"values"}}
}

// checkThreeSteps checks the last state of such a run.
func checkThreeSteps(last []byte) error {
	var state struct{ Log []string }
	if json.Unmarshal(last, &state) != nil || !slices.Equal(state.Log, []string{"in", "one", "two", "three"}) {
		return fmt.Errorf("wrong result: the last state is %q", last)
	}
	return nil
}

// run is runOn with a new thread.
func (c *client) run(ctx context.Context, graph string) (first time.Duration, err error) {
	thread, err := c.newThread(ctx)
	if err != nil {
		return 0, err
	}
	return c.runOn(ctx, thread, graph)
}

// runOn streams a run of three nodes on an empty thread, and checks the last
// state. It returns the time from asking for the run to its first state.
func (c *client) runOn(ctx context.Context, thread, graph string) (first time.Duration, err error) {
	var last []byte
	began := time.Now()
	err = c.stream(ctx, thread, threeSteps(graph), "values", func(data []byte) error {
		if first == 0 {
			first = time.Since(began)
		}
		last = append(last[:0], data...)
		return nil
	})
	if err != nil {
		return 0, err
	}
	return first, checkThreeSteps(last)
}

// runSteps is one unit of W7's work.
func (c *client) runSteps(ctx context.Context) error {
	_, err := c.run(ctx, "steps")
	return err
}

// runWorkflow is the same unit for Temporal, which does not speak the protocol.
func (c *client) runWorkflow(ctx context.Context) error {
	var result json.RawMessage
	if err := c.post(ctx, "/run", object{}, &result); err != nil {
		return err
	}
	return checkThreeSteps(result)
}
