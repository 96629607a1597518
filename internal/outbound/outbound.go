// Package outbound keeps the credentials of outgoing HTTP requests from going astray.
package outbound

import (
	"errors"
	"net/http"
	"net/url"
)

// WithHeader returns a transport that adds a header to the requests for one origin.
// A redirect to any other origin does not get it.
func WithHeader(next http.RoundTripper, origin *url.URL, header http.Header) http.RoundTripper {
	return withHeader{next, origin, header}
}

type withHeader struct {
	next   http.RoundTripper
	origin *url.URL
	header http.Header
}

func (t withHeader) RoundTrip(req *http.Request) (*http.Response, error) {
	if len(t.header) > 0 && req.URL.Scheme == t.origin.Scheme && req.URL.Host == t.origin.Host {
		req = req.Clone(req.Context())
		for name, values := range t.header {
			req.Header[http.CanonicalHeaderKey(name)] = values
		}
	}
	return t.next.RoundTrip(req)
}

// WithoutURL drops the URL from a request's error, since it often holds a token.
func WithoutURL(err error) error {
	if failure, ok := errors.AsType[*url.Error](err); ok {
		return failure.Err
	}
	return err
}
