package access

import (
	"cmp"
	"context"
	"errors"
	"net/http"

	"github.com/heddle/heddle"
	"github.com/heddle/heddle/internal/engine"
	"github.com/heddle/heddle/internal/journal"
	"github.com/heddle/heddle/server/internal/catalog"
	"github.com/heddle/heddle/store"
)

// Caller is who a request is from. It is zero on a server without authentication.
type Caller struct {
	Subject string
	// Owner is empty for an admin who acts across owners.
	Owner string
	Role  heddle.Role
}

// Actor returns the caller as history records them.
func (c Caller) Actor() journal.Actor { return journal.Actor{Subject: c.Subject, Role: string(c.Role)} }

// OwnerHeader lets an admin act within one owner.
const OwnerHeader = "X-Heddle-Owner"

// invalidCallerError says that credentials were accepted, but name a caller who cannot be served.
// Unlike the error of wrong credentials it quotes no secret, and may be logged.
type invalidCallerError struct{ error }

// identifyCaller returns who a request is from: the caller that identify names, with
// their defaults, and with the owner that they act for.
func identifyCaller(identify func(*http.Request) (Caller, error), r *http.Request) (Caller, error) {
	caller, err := identify(r)
	if err != nil {
		return Caller{}, err
	}
	caller, err = Complete(caller)
	if err == nil {
		caller, err = actingFor(caller, r)
	}
	if err != nil {
		return Caller{}, invalidCallerError{err}
	}
	return caller, nil
}

// Complete fills in a caller's defaults, and refuses one that cannot be stored or told from others.
func Complete(c Caller) (Caller, error) {
	c.Role = cmp.Or(c.Role, heddle.RoleMember)
	if c.Subject == "" && c.Role == heddle.RoleGuest {
		return c, errors.New("a guest needs a subject, which keeps their threads apart from other guests'")
	}
	c.Subject = cmp.Or(c.Subject, c.Owner)
	acrossOwners := c.Role == heddle.RoleAdmin && c.Owner == ""
	if !acrossOwners && (!catalog.Storable(c.Owner) || c.Owner == store.Reserved) {
		return c, errors.New("an owner must be 1 to 255 bytes of UTF-8 without NUL")
	}
	if !catalog.Storable(c.Subject) {
		return c, errors.New("a subject must be 1 to 255 bytes of UTF-8 without NUL")
	}
	return c, engine.CheckRole(string(c.Role))
}

// actingFor returns an admin with the owner that their request names, or none. It leaves any other caller alone.
func actingFor(c Caller, r *http.Request) (Caller, error) {
	if c.Role != heddle.RoleAdmin {
		return c, nil
	}
	c.Owner = r.Header.Get(OwnerHeader)
	return Complete(c)
}

type callerKey struct{}

// CallerOf returns who a request's context was let in as.
func CallerOf(ctx context.Context) Caller {
	caller, _ := ctx.Value(callerKey{}).(Caller)
	return caller
}

// Carry returns a context that is let in as another was.
func Carry(from, to context.Context) context.Context {
	return context.WithValue(to, callerKey{}, CallerOf(from))
}
