package server

import (
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"net/http"
	"strings"

	"github.com/heddle/heddle"
	"github.com/heddle/heddle/internal/runowner"
	"github.com/heddle/heddle/server/internal/access"
	"github.com/heddle/heddle/server/internal/catalog"
	"github.com/heddle/heddle/server/internal/runs"
)

// Authenticator returns the owner that a request acts as, as a member: 1 to 255 bytes of
// text. Each thread, run, cron, assistant and Store item has one owner, and to any
// other it does not exist. An error refuses the request with 401, and is neither
// sent nor logged. It is called concurrently.
type Authenticator func(r *http.Request) (owner string, err error)

// OwnerKey is the key of a thread's metadata under which [heddle.Storage] finds
// its owner. Set it to give an owner a thread that was made outside the server.
// An owner's Store items are under its name as their first label.
const OwnerKey = catalog.OwnerKey

// SubjectKey is the key of a thread's metadata that names whose it is, within its owner.
// It is the caller who made the thread, unless that is a member who has named a guest here.
const SubjectKey = catalog.SubjectKey

// Caller is who a request is from.
type Caller struct {
	// Subject is the person or program, whom history names. By default it is the Owner, but a guest needs their own.
	Subject string `json:"subject"`
	// Owner is the tenant. An admin needs none, and acts across owners unless the header X-Heddle-Owner names one.
	Owner string `json:"owner"`
	// Role is [heddle.RoleMember] by default.
	Role heddle.Role `json:"role"`
}

// Identifier is an [Authenticator] that also knows subjects and roles.
type Identifier func(r *http.Request) (Caller, error)

// CallerOf returns who the request that ctx belongs to is from, for a handler of your own. It is zero
// without authentication. A node has [Owner], [heddle.AnsweredBy] and the Starter of [heddle.Info].
func CallerOf(ctx context.Context) Caller { return Caller(access.CallerOf(ctx)) }

// Owner returns the owner of the request or run that ctx belongs to. It is "" for a caller
// who sees everything: an admin, or anyone on a server without authentication.
func Owner(ctx context.Context) string {
	return cmp.Or(runowner.Of(ctx), access.CallerOf(ctx).Owner)
}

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
	known := keyring{}
	for _, k := range keys {
		known[sha256.Sum256([]byte(k.Key))] = Caller{Owner: k.Owner}
	}
	return Identifier(known.identify).owner
}

// owner makes an Identifier an Authenticator.
func (identify Identifier) owner(r *http.Request) (string, error) {
	caller, err := identify(r)
	return caller.Owner, err
}

// keyring has the caller of each key. Looking up hashes keeps the time taken from telling anything of a key.
type keyring map[[sha256.Size]byte]Caller

func (k keyring) identify(r *http.Request) (Caller, error) {
	for _, key := range []string{r.Header.Get("X-Api-Key"), credential(r)} {
		if caller, ok := k[sha256.Sum256([]byte(key))]; ok && key != "" {
			return caller, nil
		}
	}
	return Caller{}, errors.New("no known API key")
}
