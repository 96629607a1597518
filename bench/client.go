package main

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"slices"
	"strings"
	"time"
)

// client speaks the LangGraph Server protocol, to Heddle and the peer alike.
type client struct {
	url  string
	pid  int
	http *http.Client
}

func (c *client) post(ctx context.Context, path, body string) (io.ReadCloser, error) {
	req, err := http.NewRequestWithContext(ctx, http.MethodPost, c.url+path, strings.NewReader(body))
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
		return nil, errors.Join(fmt.Errorf("POST %s: %s: %s", path, res.Status, text), err, res.Body.Close())
	}
	return res.Body, nil
}

func (c *client) newThread(ctx context.Context) (string, error) {
	body, err := c.post(ctx, "/threads", "{}")
	if err != nil {
		return "", err
	}
	var thread struct {
		ID string `json:"thread_id"`
	}
	data, err := io.ReadAll(body)
	if err = errors.Join(err, body.Close()); err == nil {
		err = json.Unmarshal(data, &thread)
	}
	return thread.ID, err
}

func (c *client) stream(ctx context.Context, thread, graph string) (io.ReadCloser, error) {
	return c.post(ctx, "/threads/"+thread+"/runs/stream", `{"assistant_id":"`+graph+`","input":{"log":["in"]},"stream_mode":["values"]}`)
}

// run streams a run on a new thread to its end, and checks the last state. It
// returns the time from asking for the run to its first state.
func (c *client) run(ctx context.Context, graph string) (first time.Duration, err error) {
	thread, err := c.newThread(ctx)
	if err != nil {
		return 0, err
	}
	began := time.Now()
	body, err := c.stream(ctx, thread, graph)
	if err != nil {
		return 0, err
	}
	defer func() { err = errors.Join(err, body.Close()) }()
	var event, last string
	lines := bufio.NewScanner(body)
	for lines.Scan() {
		field, value, _ := strings.Cut(lines.Text(), ":")
		switch value = strings.TrimSpace(value); {
		case field == "event":
			event = value
		case field == "data" && event == "error":
			return 0, fmt.Errorf("the run failed: %s", value)
		case field == "data" && event == "values":
			if last = value; first == 0 {
				first = time.Since(began)
			}
		}
	}
	if err := lines.Err(); err != nil {
		return 0, err
	}
	var state struct{ Log []string }
	if json.Unmarshal([]byte(last), &state) != nil || !slices.Equal(state.Log, []string{"in", "one", "two", "three"}) {
		return 0, fmt.Errorf("wrong result: the last state is %q", last)
	}
	return first, nil
}
