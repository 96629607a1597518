package servecmd

import (
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"log/slog"
	"net/http"
	"net/netip"
	"os"
	"reflect"
	"strings"

	"github.com/heddle/heddle/server"
)

// addTo returns cfg with what the options and the environment say of access.
func (o options) addTo(ctx context.Context, cfg server.Config, logger *slog.Logger) (server.Config, error) {
	cfg.WebhookSecret = cmp.Or(os.Getenv("HEDDLE_WEBHOOK_SECRET"), cfg.WebhookSecret)
	for _, text := range o.networks {
		network, err := netip.ParsePrefix(text)
		if err != nil {
			return cfg, fmt.Errorf("--allow-webhook-net %q must be a network such as 10.0.0.0/8", text)
		}
		cfg.WebhookNetworks = append(cfg.WebhookNetworks, network)
	}
	if list := os.Getenv("HEDDLE_API_KEYS"); list != "" {
		keys, err := parseKeys(list)
		if err != nil {
			return cfg, fmt.Errorf("HEDDLE_API_KEYS: %w", err)
		}
		cfg.Authenticate = either(cfg.Authenticate, server.APIKeys(keys...))
	}
	if o.keyFile != "" {
		keys, err := server.KeyFile(o.keyFile, logger)
		if err != nil {
			return cfg, fmt.Errorf("--keys: %w", err)
		}
		cfg.Identify = either(cfg.Identify, keys)
	}
	if reflect.ValueOf(o.oidc).IsZero() {
		return cfg, nil
	}
	if o.oidc.Issuer == "" || o.oidc.Audience == "" {
		return cfg, errors.New("--oidc-issuer and --oidc-audience go together")
	}
	tokens, err := server.OIDCCallers(ctx, o.oidc)
	cfg.Identify = either(cfg.Identify, tokens)
	return cfg, err
}

// either tries one way to tell who is calling, which may be nil, and then another.
func either[F ~func(*http.Request) (Who, error), Who any](first, second F) F {
	if first == nil {
		return second
	}
	return func(r *http.Request) (Who, error) {
		if who, err := first(r); err == nil {
			return who, nil
		}
		return second(r)
	}
}

// parseKeys reads owner:key pairs. A bare key is an owner of its own. Its errors never quote a key.
func parseKeys(list string) (keys []server.APIKey, _ error) {
	seen := map[string]bool{}
	for i, entry := range strings.Split(list, ",") {
		owner, key, named := strings.Cut(strings.TrimSpace(entry), ":")
		if !named {
			key = owner
			owner = fmt.Sprintf("key-%.8x", sha256.Sum256([]byte(key)))
		}
		if seen[key] || owner == "" || key == "" {
			return nil, fmt.Errorf("entry %d is empty or repeats a key; write owner:key pairs with commas between them", i+1)
		}
		keys = append(keys, server.APIKey{Owner: owner, Key: key})
		seen[key] = true
	}
	return keys, nil
}
