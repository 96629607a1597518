// Package access decides who a request is from, whether it may come in, and what it may do.
package access

import (
	"context"
	"errors"
	"log/slog"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"slices"
	"strings"

	"github.com/rs/cors"

	"github.com/heddle/heddle/server/internal/wire"
)

// Rules are a server's access rules.
type Rules struct {
	// Identify is nil for a server without authentication.
	Identify func(*http.Request) (Caller, error)
	// Open lets such a server answer on addresses other than loopback.
	Open           bool
	Hosts, Origins []string
	Logger         *slog.Logger
	// Public, if set, returns the handler of a request that needs no credentials, or nil.
	Public func(*http.Request) http.Handler
}

// Check refuses origins that no browser would send.
func (rules *Rules) Check() error {
	for _, origin := range rules.Origins {
		if u, err := url.Parse(origin); origin != "*" && (err != nil || u.Host == "" || origin != u.Scheme+"://"+u.Host) {
			return errors.New("the origin " + origin + " must be a scheme and a host with no path, such as https://app.example.com")
		}
	}
	return nil
}

// Guard returns next behind the rules.
func (rules *Rules) Guard(next http.Handler) http.Handler {
	crossOrigin := cors.New(cors.Options{
		AllowOriginFunc: func(string) bool { return true }, // admit has checked it
		AllowedMethods:  []string{http.MethodGet, http.MethodPost, http.MethodPut, http.MethodPatch, http.MethodDelete},
		AllowedHeaders:  []string{"*"},
		ExposedHeaders:  []string{"Content-Location", "Location", "X-Pagination-Next", "Retry-After"},
		MaxAge:          600,
		// Cookies go only to origins that were named.
		AllowCredentials: !slices.Contains(rules.Origins, "*"),
	}).Handler(rules.authenticated(next))
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if detail := rules.admit(r); detail != "" {
			(&wire.Problem{Status: http.StatusForbidden, Detail: detail}).Send(w)
			return
		}
		rules.publicOr(crossOrigin, r).ServeHTTP(w, r)
	})
}

func (rules *Rules) publicOr(guarded http.Handler, r *http.Request) http.Handler {
	if rules.Public == nil {
		return guarded
	}
	if public := rules.Public(r); public != nil {
		return public
	}
	return guarded
}

// challengeFor returns the scheme to ask a request for. Basic makes a browser prompt, which Studio's own sign-in page does not want.
func challengeFor(r *http.Request) string {
	fromBrowser := r.Header.Get("Sec-Fetch-Site") == "same-origin" || strings.Contains(r.Header.Get("Accept"), "text/html")
	if fromBrowser && r.Header.Get("X-Requested-With") != "Studio" {
		return `Basic realm="Heddle: give an API key as the password"`
	}
	return "Bearer"
}

// admit returns why a request may not come from where it does, or "".
func (rules *Rules) admit(r *http.Request) string {
	if rules.Identify == nil {
		if local, ok := r.Context().Value(http.LocalAddrContextKey).(*net.TCPAddr); ok && !local.IP.IsLoopback() && !rules.Open {
			return "this server has no authentication, so it answers only on a loopback address; set API keys, or allow open access"
		}
		// A page can point its own name at this machine, but not an address.
		host := (&url.URL{Host: r.Host}).Hostname()
		if _, err := netip.ParseAddr(host); err != nil && !isLocalhost(host) && !listed(rules.Hosts, host) {
			return "this server has no authentication, and does not know the request's Host; allow that host name"
		}
	}
	origin := r.Header.Get("Origin")
	if origin == "" {
		if r.Header.Get("Sec-Fetch-Site") == "cross-site" && r.Header.Get("Sec-Fetch-Dest") != "document" {
			return "another site's page may not embed this server"
		}
		return ""
	}
	if u, err := url.Parse(origin); listed(rules.Origins, origin) || err == nil && u.Host != "" && (u.Host == r.Host || isLocalhost(u.Hostname())) {
		return ""
	}
	return "pages on the request's Origin may not use this server; allow that origin"
}

func listed(list []string, name string) bool {
	return slices.ContainsFunc(list, func(item string) bool { return item == "*" || strings.EqualFold(item, name) })
}

func isLocalhost(host string) bool {
	host = strings.ToLower(host)
	addr, err := netip.ParseAddr(host)
	return host == "localhost" || strings.HasSuffix(host, ".localhost") || err == nil && addr.IsLoopback()
}

func (rules *Rules) authenticated(next http.Handler) http.Handler {
	if rules.Identify == nil {
		return next
	}
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		caller, err := identifyCaller(rules.Identify, r)
		if _, invalid := errors.AsType[invalidCallerError](err); invalid {
			rules.Logger.Error("heddle: a request was refused, since its caller is not valid", "err", err)
		}
		if err == nil {
			next.ServeHTTP(w, r.WithContext(context.WithValue(r.Context(), callerKey{}, caller)))
			return
		}
		// The error is left out, since it may quote the credential.
		w.Header().Set("WWW-Authenticate", challengeFor(r))
		(&wire.Problem{
			Status: http.StatusUnauthorized,
			Detail: "the credentials are missing, wrong or expired; send a key as x-api-key, or a token as Authorization: Bearer",
		}).Send(w)
	})
}
