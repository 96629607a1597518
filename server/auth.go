package server

import (
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"net/http"
	"strings"
	"time"

	"github.com/coreos/go-oidc/v3/oidc"

	"github.com/heddle/heddle/internal/hook"
	"github.com/heddle/heddle/server/internal/access"
	"github.com/heddle/heddle/server/internal/catalog"
	"github.com/heddle/heddle/server/internal/runs"
)

// Authenticator returns the owner that a request acts as: 1 to 255 bytes of
// text. Each thread, run, cron, assistant and Store item has one owner, and to any
// other it does not exist. An error refuses the request with 401, and is neither
// sent nor logged. It is called concurrently.
type Authenticator func(r *http.Request) (owner string, err error)

// OwnerKey is the key of a thread's metadata under which [heddle.Storage] finds
// its owner. Set it to give an owner a thread that was made outside the server.
// An owner's Store items are under its name as their first label.
const OwnerKey = catalog.OwnerKey

// Owner returns the owner of the request or run that ctx belongs to. It is ""
// on a server without authentication, whose callers see everything.
func Owner(ctx context.Context) string { return cmp.Or(hook.StoreLabel(ctx), access.Owner(ctx)) }

// Secret returns a credential that came in the config, context or metadata of
// the run that ctx belongs to, by its key or its dotted path, such as
// "openai_api_key". Such values are kept out of the run's settings.
//
// With a Cipher they are stored, encrypted, until the run ends. Without one they
// stay in the memory of the replica that accepted the run, and no other has them.
func Secret(ctx context.Context, path string) (value string, ok bool) {
	value, ok = runs.SecretsOf(ctx)[path]
	return value, ok
}

// credential returns what a request sends as a bearer token or a Basic password.
func credential(r *http.Request) string {
	if _, password, ok := r.BasicAuth(); ok {
		return password
	}
	if scheme, token, _ := strings.Cut(r.Header.Get("Authorization"), " "); strings.EqualFold(scheme, "Bearer") {
		return strings.TrimSpace(token)
	}
	return ""
}

// APIKey is a secret with which a request acts as an owner. An owner may have several.
type APIKey struct {
	Owner string
	Key   string

	_ [0]func() // its fields must be named, so that they cannot be swapped
}

// APIKeys accepts these keys, sent as x-api-key, as a bearer token or, from a
// browser, as a password. An empty key is never accepted.
func APIKeys(keys ...APIKey) Authenticator {
	// Looking up hashes keeps the time taken from telling anything of a key.
	hashed := map[[sha256.Size]byte]string{}
	for _, k := range keys {
		hashed[sha256.Sum256([]byte(k.Key))] = k.Owner
	}
	return func(r *http.Request) (string, error) {
		for _, key := range []string{r.Header.Get("X-Api-Key"), credential(r)} {
			if owner, ok := hashed[sha256.Sum256([]byte(key))]; ok && key != "" {
				return owner, nil
			}
		}
		return "", errors.New("no known API key")
	}
}

// OIDC accepts the JWTs that an OpenID Connect issuer signed for an audience,
// sent as bearer tokens. The owner is the token's subject. It reads the issuer's
// configuration now, and its keys whenever a token has a new one.
func OIDC(ctx context.Context, issuer, audience string) (Authenticator, error) {
	if audience == "" {
		return nil, errors.New("server: OIDC needs an audience, or any token of the issuer's would do")
	}
	provider, err := oidc.NewProvider(oidc.ClientContext(ctx, &http.Client{Timeout: 10 * time.Second}), issuer)
	if err != nil {
		return nil, fmt.Errorf("server: read the OIDC issuer's configuration: %w", err)
	}
	verifier := provider.Verifier(&oidc.Config{ClientID: audience})
	return func(r *http.Request) (string, error) {
		token, err := verifier.Verify(r.Context(), cmp.Or(credential(r), r.Header.Get("X-Api-Key")))
		if err != nil {
			return "", err
		}
		return token.Subject, nil
	}, nil
}
