package provider

import (
	"errors"
	"net/http"
	"testing"
	"time"

	"github.com/heddle/heddle/chat"
)

func TestRetryAfter(t *testing.T) {
	now := time.Date(2026, 1, 1, 12, 0, 0, 0, time.UTC)
	for value, want := range map[string]time.Duration{
		"2": 2 * time.Second, "0.5": time.Second / 2, "1e30": 24 * time.Hour,
		"": 0, "-1": 0, "NaN": 0, "soon": 0,
		"Thu, 01 Jan 2026 12:02:00 GMT": 2 * time.Minute,
		"Thu, 01 Jan 2026 11:00:00 GMT": 0,
	} {
		if got := retryAfter(http.Header{"Retry-After": {value}}, now); got != want {
			t.Errorf("%q gave %v, want %v", value, got, want)
		}
	}
	if got := retryAfter(http.Header{"Retry-After": {"1"}, "Retry-After-Ms": {"250"}}, now); got != 250*time.Millisecond {
		t.Errorf("milliseconds gave %v", got)
	}
}

func TestADelayStatedInTheBody(t *testing.T) {
	for body, want := range map[string]time.Duration{
		`[{"error":{"message":"Please retry in 53.5s.","details":[{"retryDelay":"53s"}]}}]`: 53500 * time.Millisecond,
		`{"error":{"message":"Please try again in 1m2.5s. Need more?"}}`:                    62500 * time.Millisecond,
		`{"error":{"message":"Please try again in 20ms."}}`:                                 20 * time.Millisecond,
		`{"error":{"message":"Please try again in 9999h"}}`:                                 24 * time.Hour,
		`{"error":{"message":"Please try again in a while."}}`:                              0,
	} {
		if got := classify(http.StatusTooManyRequests, body).Wait; got != want {
			t.Errorf("%s gave %v, want %v", body, got, want)
		}
	}
}

func TestFinish(t *testing.T) {
	for _, c := range []struct {
		reason string
		empty  bool
		want   error
	}{
		{"STOP", true, nil},
		{"max_output_tokens", false, chat.ErrCutOff},
		{"model_length", false, chat.ErrTooLong},
		{"content_filter: PROHIBITED_CONTENT", false, chat.ErrRefused},
		{"RECITATION", false, chat.ErrRefused},
		{"function_call_filter: MALFORMED_FUNCTION_CALL", true, chat.ErrBadOutput},
		{"insufficient_system_resource", false, chat.ErrUnavailable},
		{"a_new_reason", false, nil},
		{"a_new_reason", true, chat.ErrUnavailable},
	} {
		if got := Finish(c.reason, "", c.empty); !errors.Is(got, c.want) {
			t.Errorf("%s gave %v, want %v", c.reason, got, c.want)
		}
	}
}
