// Package apiclient speaks the LangGraph Server protocol as a client, to Heddle's server
// or to LangGraph's. It knows no state types: package client adds those.
package apiclient

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"crypto/tls"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"github.com/heddle/heddle"
	"github.com/heddle/heddle/internal/state"
)

// MaxReplyBytes bounds one reply, and one event of a stream.
const MaxReplyBytes = 1 << 30

// Conn is the way to one server.
type Conn struct {
	// URL has no slash at its end.
	URL    string
	Header http.Header
	HTTP   *http.Client
	// RetryTimeout is how long a request is repeated while the server is away or busy.
	RetryTimeout time.Duration
}

// New returns a connection. It sends nothing.
func New(address, apiKey string, header http.Header, client *http.Client, timeout time.Duration) (*Conn, error) {
	u, err := url.Parse(address)
	if err != nil || u.Host == "" || u.Scheme != "http" && u.Scheme != "https" || strings.ContainsAny(address, "?#") {
		return nil, errors.New("the server's URL must be like https://agents.example.com, with an optional path and no query")
	}
	if timeout < 0 {
		return nil, errors.New("RetryTimeout is negative; leave it zero for its default")
	}
	c := &Conn{URL: strings.TrimRight(address, "/"), Header: http.Header{}, HTTP: client, RetryTimeout: cmp.Or(timeout, time.Minute)}
	if header != nil {
		c.Header = header.Clone()
	}
	if apiKey != "" {
		c.Header.Set("X-Api-Key", apiKey)
	}
	if client == nil {
		// A redirect would take the key to another host.
		c.HTTP = &http.Client{CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }}
	}
	if err := checkHeader(c.Header); err != nil {
		return nil, err
	}
	return c, nil
}

// checkHeader finds the usual mistakes, which net/http would report as it does a failed connection.
func checkHeader(header http.Header) error {
	for name, values := range header {
		if name == "" || strings.ContainsAny(name, ": \t\r\n") {
			return fmt.Errorf("%q is not a header's name; leave out colons and spaces", name)
		}
		if strings.ContainsAny(strings.Join(values, ""), "\r\n\x00") {
			return fmt.Errorf("the header %s has a line break or a NUL in its value; trim it", name)
		}
	}
	return nil
}

// Refusal is a reply with a status other than 2xx.
type Refusal struct {
	Status int
	Detail string
}

func (r *Refusal) Error() string {
	return fmt.Sprintf("the server answered %d %s: %s", r.Status, http.StatusText(r.Status), r.Detail)
}

// Unwrap returns the library's error for the status, if it has one. A 503 is not ErrShutdown,
// which from a remote node would look like the shutdown of the process that calls it.
func (r *Refusal) Unwrap() error {
	switch r.Status {
	case http.StatusForbidden:
		return heddle.ErrForbidden
	case http.StatusNotFound:
		return heddle.ErrNotFound
	case http.StatusConflict:
		return heddle.ErrBusy
	case http.StatusBadRequest, http.StatusUnprocessableEntity, http.StatusRequestEntityTooLarge:
		return heddle.ErrInvalid
	case http.StatusTooManyRequests:
		return heddle.ErrBacklog
	}
	return nil
}

// errBroken marks a request that got no whole reply, and so may or may not have had its effect.
var errBroken = errors.New("the connection to the server failed")

func broken(err error) error { return fmt.Errorf("%w: %w", errBroken, err) }

// mayPass reports whether the same request might succeed later.
func mayPass(err error) bool {
	_, untrusted := errors.AsType[*tls.CertificateVerificationError](err)
	if untrusted || errors.Is(err, http.ErrSchemeMismatch) || errors.Is(err, bufio.ErrTooLong) {
		return false
	}
	refusal, refused := errors.AsType[*Refusal](err)
	if !refused {
		return errors.Is(err, errBroken)
	}
	switch refusal.Status {
	case http.StatusTooManyRequests, http.StatusBadGateway, http.StatusServiceUnavailable, http.StatusGatewayTimeout:
		return true
	}
	return false
}

const idempotencyHeader = "Idempotency-Key"

// request is one call of a route.
type request struct {
	method, path string
	// body is written as JSON, unless it is nil.
	body   any
	header http.Header
}

// checkIDs refuses an id that would lead to another route. An id follows the name of its kind, as in /threads/ID.
func checkIDs(path string) error {
	route, _, _ := strings.Cut(path, "?")
	parts := strings.Split(route, "/")
	for i := 1; i < len(parts); i++ {
		if id := parts[i]; id == "" || id == "." || id == ".." {
			kind := strings.TrimSuffix(parts[i-1], "s")
			return fmt.Errorf("%w: the %s id is %q; give the id of a %[2]s", heddle.ErrInvalid, kind, id)
		}
	}
	return nil
}

// open sends a request, and returns the body of a 2xx.
func (c *Conn) open(ctx context.Context, r request) (io.ReadCloser, error) {
	if err := checkIDs(r.path); err != nil {
		return nil, err
	}
	var body []byte
	if r.body != nil {
		var err error
		body, err = state.Marshal(r.body)
		if err != nil {
			return nil, fmt.Errorf("%w: %w", heddle.ErrInvalid, err)
		}
	}
	req, err := http.NewRequestWithContext(ctx, r.method, c.URL+r.path, bytes.NewReader(body))
	if err != nil {
		return nil, err
	}
	req.Header.Set("Content-Type", "application/json")
	for _, header := range []http.Header{c.Header, r.header} {
		for name, values := range header {
			req.Header[http.CanonicalHeaderKey(name)] = values
		}
	}
	// Otherwise net/http would repeat it by itself, and LangGraph's server ignores the key.
	if req.Header.Get(idempotencyHeader) != "" {
		req.GetBody = nil
	}
	resp, err := c.HTTP.Do(req)
	if err != nil {
		return nil, broken(err)
	}
	if resp.StatusCode/100 != 2 {
		return nil, refusalOf(resp)
	}
	return resp.Body, nil
}

func refusalOf(resp *http.Response) *Refusal {
	const mostShown = 4 << 10
	defer func() { _ = resp.Body.Close() }()                    // it was only read
	text, _ := io.ReadAll(io.LimitReader(resp.Body, mostShown)) // the status says enough without it
	detail := cmp.Or(gjson.GetBytes(text, "detail").String(), resp.Header.Get("Location"), fmt.Sprintf("%.200q", text))
	return &Refusal{Status: resp.StatusCode, Detail: detail}
}

// send makes a request once, and decodes the reply into reply unless that is nil.
func (c *Conn) send(ctx context.Context, r request, reply any) error {
	body, err := c.open(ctx, r)
	if err != nil {
		return err
	}
	defer func() { _ = body.Close() }() // it was only read
	data, err := io.ReadAll(io.LimitReader(body, MaxReplyBytes+1))
	switch {
	case err != nil:
		return broken(err)
	case len(data) > MaxReplyBytes:
		return fmt.Errorf("the server's reply is over the limit of %d bytes", MaxReplyBytes)
	case reply == nil:
		return nil
	}
	if err := json.Unmarshal(data, reply); err != nil {
		return fmt.Errorf("the reply to %s %s is not that of a Heddle or LangGraph server; check the URL: %w", r.method, r.path, err)
	}
	return nil
}

// sendPatiently is send for a request that is safe to repeat.
func (c *Conn) sendPatiently(ctx context.Context, r request, reply any) error {
	retry := c.newRetry()
	for {
		err := c.send(ctx, r, reply)
		if err == nil {
			return nil
		}
		if err := retry.after(ctx, err); err != nil {
			return err
		}
	}
}

// retry spaces the tries of one request.
type retry struct {
	timeout time.Duration
	// since is when the present series of failures began, and pause the last wait in it.
	since time.Time
	pause time.Duration
}

func (c *Conn) newRetry() *retry { return &retry{timeout: c.RetryTimeout} }

// after waits for the next try. It returns an error if there must be none.
func (r *retry) after(ctx context.Context, failure error) error {
	const (
		shortest = 50 * time.Millisecond
		longest  = 2 * time.Second
	)
	if ctx.Err() != nil {
		return ctx.Err()
	}
	if r.since.IsZero() {
		r.since = time.Now()
	}
	if !mayPass(failure) || time.Since(r.since) >= r.timeout {
		return failure
	}
	r.pause = min(max(2*r.pause, shortest), longest)
	select {
	case <-time.After(r.pause):
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}

// reset ends a series of failures.
func (r *retry) reset() { *r = retry{timeout: r.timeout} }
