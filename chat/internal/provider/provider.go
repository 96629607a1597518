// Package provider holds what the model adapters share: how a request is sent, how
// failures are told apart, and which of them the SDKs may retry on the spot.
package provider

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"github.com/heddle/heddle/chat"
	"github.com/heddle/heddle/internal/calltrace"
)

// MaxWait is the longest Retry-After that a call waits out by itself. A longer one
// is returned, for the node's retry policy to honour.
const MaxWait = time.Minute

// maxErrorBody bounds what is read of a failed response.
const maxErrorBody = 64 << 10

// ErrBrokeOff is the cause when a stream ends before the reply does.
var ErrBrokeOff = errors.New("the stream ended before the reply was complete")

// Call follows the HTTP attempts of one model call.
type Call struct {
	// Of the latest attempt.
	sent    http.Header
	failure *chat.Error
	// unsent is why it got no response.
	unsent error
}

// Watch is SDK middleware. It reads a failed response itself, because compatible
// servers and proxies answer in shapes that the SDKs drop.
func (c *Call) Watch(req *http.Request, next func(*http.Request) (*http.Response, error)) (*http.Response, error) {
	if c.failure != nil {
		calltrace.NoteResend(req.Context(), c.failure)
	} else if c.unsent != nil {
		calltrace.NoteResend(req.Context(), c.unsent)
	}
	c.sent = req.Header
	c.failure = nil
	res, err := next(req)
	c.unsent = err
	if err != nil || res.StatusCode < 400 {
		return res, err
	}
	// The status says enough if the body cannot be read.
	body, _ := io.ReadAll(io.LimitReader(res.Body, maxErrorBody))
	_ = res.Body.Close()
	text := withoutKey(string(body), req.Header)
	res.Body = io.NopCloser(strings.NewReader(text))

	c.failure = classify(res.StatusCode, text)
	if !c.failure.Permanent() {
		c.failure.Wait = max(c.failure.Wait, retryAfter(res.Header, time.Now()))
	}
	if c.failure.Wait > 0 {
		// The SDKs look for a delay only in the headers.
		res.Header.Set("Retry-After-Ms", strconv.FormatInt(c.failure.Wait.Milliseconds()+1, 10))
	}
	// Sleeping past the deadline would turn this failure into a bare timeout.
	deadline, limited := req.Context().Deadline()
	if c.failure.Permanent() || c.failure.Wait > MaxWait || limited && c.failure.Wait > time.Until(deadline) {
		res.Header.Set("X-Should-Retry", "false")
	}
	return res, nil
}

// Fail turns an SDK's error into the one that the caller gets.
func (c *Call) Fail(ctx context.Context, err error) error {
	switch {
	case ctx.Err() != nil:
		return ctx.Err()
	case c.failure != nil:
		c.failure.Err = err
		return c.failure
	case errors.Is(err, io.ErrUnexpectedEOF):
		err = fmt.Errorf("%w: %w", ErrBrokeOff, err)
	}
	return &chat.Error{Kind: chat.ErrUnavailable, Err: err}
}

// InStream reads an error that came inside a successful response.
func (c *Call) InStream(body string, cause error) error {
	failure := classify(0, withoutKey(body, c.sent))
	failure.Err = cause
	return failure
}

// withoutKey removes the API key from a server's text, which may echo it.
func withoutKey(text string, sent http.Header) string {
	for _, key := range []string{strings.TrimPrefix(sent.Get("Authorization"), "Bearer "), sent.Get("X-Api-Key"), sent.Get("Api-Key")} {
		// A short key is a placeholder for a local server, and may be a plain word.
		if len(key) >= 12 {
			text = strings.ReplaceAll(text, key, "[key]")
		}
	}
	return text
}

// The words by which OpenAI, Anthropic and compatible servers name a failure
// that the status alone does not tell apart.
var (
	tooLong = []string{
		"context_length_exceeded", "exceed_context_size", "request_too_large", "context length", "context window",
		"context size", "context limit", "prompt is too long", "input is too long", "too large to process", "range of input length",
		"exceeds the maximum number of tokens",
	}
	// OpenAI says this with a 429, of a request that alone exceeds the limit for a minute.
	neverFits   = []string{"request too large for"}
	refused     = []string{"content_filter", "content_policy", "data_inspection_failed", "bio_policy", "policy_violation"}
	noCredit    = []string{"insufficient_quota", "spend_limit_reached", "billing_error"}
	rateLimited = []string{"rate_limit"}
	rejected    = []string{
		"invalid_request_error", "authentication_error", "permission_error", "not_found_error",
		"invalid_prompt", "invalid_image", "invalid_base64_image", "image_too_", "image_parse_error", "image_file_",
		"unsupported_image", "empty_image_file", "failed_to_download_image", "data_residency_mismatch",
	}
	// Ollama and llama.cpp say these with a 500, though another try would fail too.
	neverTaken = []string{"required for image input", "image input is not supported", "system message must be", "roles must alternate"}
	// Groq says these with a 400, of the model's own slip, which another try may mend.
	slipped = []string{"tool_use_failed", "json_validate_failed", "output_parse_failed"}
)

// classify reads an error body. The status is zero for an error inside a stream.
func classify(status int, body string) *chat.Error {
	e := &chat.Error{Kind: chat.ErrUnavailable, Status: status, Detail: strings.TrimSpace(body)}
	if gjson.Valid(body) {
		for _, path := range []string{"error.message", "0.error.message", "error", "message", "detail"} {
			if text := gjson.Get(body, path).Str; text != "" {
				e.Detail = text
				break
			}
		}
	}
	// OpenRouter has the words of the provider behind it here.
	if raw := gjson.Get(body, "error.metadata.raw").Str; raw != "" {
		e.Detail += ": " + raw
	}
	lower := strings.ToLower(body)
	says := func(words []string) bool {
		return slices.ContainsFunc(words, func(w string) bool { return strings.Contains(lower, w) })
	}
	// Inside a stream, compatible servers give the status as the error's code.
	if code := int(gjson.Get(body, "error.code").Int()); status == 0 && code >= 400 && code < 600 {
		status = code
	}
	switch {
	// First, as the body then quotes the model, who may have written any of the other words.
	case says(slipped):
		e.Kind = chat.ErrBadOutput
	case says(noCredit), says(neverTaken):
		e.Kind = chat.ErrBadRequest
	case says(neverFits):
		e.Kind = chat.ErrTooLong
	case status == http.StatusTooManyRequests, status == 0 && says(rateLimited):
		e.Kind = chat.ErrRateLimited
	case status == http.StatusRequestEntityTooLarge, says(tooLong):
		e.Kind = chat.ErrTooLong
	case says(refused):
		e.Kind = chat.ErrRefused
	case status == http.StatusRequestTimeout, status == http.StatusConflict:
	case status >= 400 && status < 500, status == 0 && says(rejected):
		e.Kind = chat.ErrBadRequest
	}
	e.Detail = cmp.Or(e.Detail, http.StatusText(status))
	if !e.Permanent() {
		e.Wait = statedDelay(lower)
	}
	return e
}

// longestDelay bounds the wait that a server can ask for.
const longestDelay = 24 * time.Hour

// delayInText matches OpenAI's and Groq's sentence, and Gemini's with its RetryInfo.
var delayInText = regexp.MustCompile(`(?:try again in |retry in |"retrydelay":\s*")((?:[\d.]+(?:ms|h|m|s))+)`)

// statedDelay returns the longest wait that an error's body, in lower case, asks for.
func statedDelay(body string) (longest time.Duration) {
	for _, match := range delayInText.FindAllStringSubmatch(body, -1) {
		if delay, err := time.ParseDuration(match[1]); err == nil {
			longest = max(longest, min(delay, longestDelay))
		}
	}
	return longest
}

// retryAfter reads the wait in milliseconds, in seconds, or as a date.
func retryAfter(h http.Header, now time.Time) time.Duration {
	scaled := func(header string, unit time.Duration) time.Duration {
		if n, err := strconv.ParseFloat(h.Get(header), 64); err == nil && n > 0 {
			return time.Duration(min(n*float64(unit), float64(longestDelay)))
		}
		return 0
	}
	var until time.Duration
	if at, err := http.ParseTime(h.Get("Retry-After")); err == nil {
		until = min(max(0, at.Sub(now)), longestDelay)
	}
	return cmp.Or(scaled("Retry-After-Ms", time.Millisecond), scaled("Retry-After", time.Second), until)
}

// CheckSetup reports a model name or base URL that cannot work.
func CheckSetup(model, baseURL string) error {
	if model == "" {
		return Reject(errors.New("the model's name is empty"))
	}
	if u, err := url.Parse(baseURL); baseURL != "" && (err != nil || u.Host == "" || u.Scheme != "http" && u.Scheme != "https") {
		return Reject(errors.New("the base URL must start with http:// or https:// and name a host"))
	}
	return nil
}

// Reject marks a request that is refused before it is sent.
func Reject(err error) error { return &chat.Error{Kind: chat.ErrBadRequest, Err: err} }
