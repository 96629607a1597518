//go:build unix

package chaos

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"strings"
	"sync/atomic"

	"github.com/google/uuid"
)

type object = map[string]any

// client sends each request to the next replica, as a load balancer would.
type client struct {
	replicas []*replica
	turn     atomic.Uint64
}

func (c *client) next() string { return c.replicas[c.turn.Add(1)%uint64(len(c.replicas))].address() }

// refusal is an answer that is not a success.
type refusal struct {
	status int
	text   string
}

func (r *refusal) Error() string { return fmt.Sprintf("%d %s", r.status, r.text) }

// open sends a request such as "GET /info", to the next replica unless it has a whole URL.
func (c *client) open(ctx context.Context, request string, in any) (io.ReadCloser, error) {
	method, url, _ := strings.Cut(request, " ")
	if strings.HasPrefix(url, "/") {
		url = c.next() + url
	}
	var body bytes.Buffer
	if in != nil {
		if err := json.NewEncoder(&body).Encode(in); err != nil {
			return nil, err
		}
	}
	req, err := http.NewRequestWithContext(ctx, method, url, &body)
	if err != nil {
		return nil, err
	}
	if key, ok := ctx.Value(idempotencyKey{}).(string); ok {
		req.Header.Set("Idempotency-Key", key)
	}
	resp, err := http.DefaultClient.Do(req)
	if err != nil {
		return nil, err
	}
	if resp.StatusCode/100 != 2 {
		text, err := io.ReadAll(resp.Body)
		return nil, errors.Join(&refusal{resp.StatusCode, request + ": " + string(text)}, err, resp.Body.Close())
	}
	return resp.Body, nil
}

// call is open for a JSON answer. out may be nil.
func (c *client) call(ctx context.Context, request string, in, out any) error {
	body, err := c.open(ctx, request, in)
	if err != nil {
		return err
	}
	data, err := io.ReadAll(body)
	err = errors.Join(err, body.Close())
	if err != nil || out == nil {
		return err
	}
	return json.Unmarshal(data, out)
}

type event struct{ id, name, data string }

// stream passes whole events to more until that returns false. A stream that ends sooner is an error.
func (c *client) stream(ctx context.Context, request string, in any, more func(event) bool) error {
	body, err := c.open(ctx, request, in)
	if err != nil {
		return err
	}
	defer func() { _ = body.Close() }()
	lines := bufio.NewReader(body)
	for e := (event{}); ; {
		line, err := lines.ReadString('\n')
		if err != nil {
			return fmt.Errorf("%s: %w", request, err)
		}
		switch field, value, _ := strings.Cut(strings.TrimRight(line, "\r\n"), ": "); {
		case field == "id":
			e.id = value
		case field == "event":
			e.name = value
		case field == "data":
			e.data = value
		case field == "" && e.data != "":
			if !more(e) {
				return nil
			}
			e = event{}
		}
	}
}

// run is a run as the server shows it.
type run struct {
	ID       string `json:"run_id"`
	Status   string `json:"status"`
	Updated  string `json:"updated_at"`
	Metadata struct{ Label string }
	Error    struct{ Error, Message string }
}

func threadPath(kind string, n int) string {
	return "/threads/" + uuid.NewSHA1(uuid.Nil, fmt.Append(nil, kind, n)).String()
}
