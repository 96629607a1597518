package chat

import (
	"errors"
	"fmt"
	"strings"
	"time"
)

// The ways in which a model call fails. Test for them with errors.Is.
var (
	// ErrCutOff means that the reply reached its token limit.
	ErrCutOff = errors.New("the reply was cut off at its token limit")
	// ErrRefused means that the model, or the provider's filter, declined to answer.
	ErrRefused = errors.New("the model refused to answer")
	// ErrTooLong means that the request does not fit the context window or budget.
	ErrTooLong = errors.New("the request is too long")
	// ErrBadRequest means that the request cannot succeed as it is: a wrong key or
	// model name, no credit left, or content that the provider does not take.
	ErrBadRequest = errors.New("the request was rejected")
	// ErrRateLimited means that the provider asks for fewer requests.
	ErrRateLimited = errors.New("rate limited")
	// ErrUnavailable means that the provider was out of reach, overloaded or
	// faulty, or that its stream broke off.
	ErrUnavailable = errors.New("the provider is unavailable")
	// ErrBadOutput means that a [Structured] reply did not fit its type.
	ErrBadOutput = errors.New("the reply does not fit the schema")
)

// Error is a failed model call. Returned from a node, it tells the node's retry
// policy whether and when to try again.
type Error struct {
	_ [0]func() // not comparable, so that it can gain any field

	// Kind is one of this package's Err values.
	Kind            error
	Provider, Model string
	// Status is the HTTP status, or zero.
	Status int
	// Detail is the provider's own explanation.
	Detail string
	// Wait is how long the provider asked to be left alone, or zero.
	Wait time.Duration
	// Err is the cause, if any, such as the SDK's error.
	Err error
}

// Error names the model, the cause and, where there is one, the fix.
func (e *Error) Error() string {
	var s strings.Builder
	if source := strings.TrimSpace(e.Provider + " " + e.Model); source != "" {
		s.WriteString(source + ": ")
	}
	if e.Kind != nil {
		s.WriteString(e.Kind.Error())
	} else {
		s.WriteString("the call failed")
	}
	if e.Status != 0 {
		fmt.Fprintf(&s, " (HTTP %d)", e.Status)
	}
	if e.Detail != "" {
		// Quoted and cut short, because the text is a stranger's.
		fmt.Fprintf(&s, ": %.500q", e.Detail)
	} else if e.Err != nil {
		s.WriteString(": " + e.Err.Error())
	}
	if advice := e.advice(); advice != "" {
		s.WriteString("; " + advice)
	}
	return s.String()
}

func (e *Error) advice() string {
	switch {
	case e.Wait > 0:
		return "try again in " + e.Wait.Round(time.Millisecond).String()
	case errors.Is(e.Kind, ErrCutOff):
		return "raise MaxTokens or ask for less"
	case errors.Is(e.Kind, ErrTooLong):
		return "send less (chat.Trim and chat.Summarizer shorten a conversation)"
	case e.Status == 401:
		return "check the API key"
	case e.Status == 404:
		return "check the model's name and the base URL"
	}
	return ""
}

// Unwrap returns the kind and the cause.
func (e *Error) Unwrap() []error {
	var errs []error
	for _, err := range []error{e.Kind, e.Err} {
		if err != nil {
			errs = append(errs, err)
		}
	}
	return errs
}

// Permanent reports whether the same request is bound to fail again.
func (e *Error) Permanent() bool {
	return errors.Is(e.Kind, ErrCutOff) || errors.Is(e.Kind, ErrRefused) ||
		errors.Is(e.Kind, ErrTooLong) || errors.Is(e.Kind, ErrBadRequest)
}

// RetryAfter returns Wait.
func (e *Error) RetryAfter() time.Duration { return e.Wait }
