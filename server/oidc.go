package server

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"time"

	"github.com/coreos/go-oidc/v3/oidc"
	"github.com/tidwall/gjson"

	"github.com/heddle/heddle"
	"github.com/heddle/heddle/internal/engine"
)

// OIDC accepts the JWTs that an OpenID Connect issuer signed for an audience,
// sent as bearer tokens. The owner is the token's subject. It reads the issuer's
// configuration now, and its keys whenever a token has a new one.
func OIDC(ctx context.Context, issuer, audience string) (Authenticator, error) {
	identify, err := OIDCCallers(ctx, OIDCConfig{Issuer: issuer, Audience: audience})
	if err != nil {
		return nil, err
	}
	return identify.owner, nil
}

// OIDCConfig says which tokens [OIDCCallers] accepts, and how it reads them. A claim is
// named as the token has it or, if it is nested, by a path such as "realm_access.roles".
type OIDCConfig struct {
	Issuer, Audience string
	// SubjectClaim is "sub" by default, and OwnerClaim is then the subject's. A token that lacks either is refused.
	SubjectClaim, OwnerClaim string
	// RoleClaim holds a role's name, or a list of which the highest role counts. A token
	// that has no role there is a guest's. Without a RoleClaim every token is a member's.
	RoleClaim string

	_ [0]func() // not comparable, so that it can gain any field
}

// OIDCCallers is [OIDC] with a subject, an owner and a role from the token's claims.
func OIDCCallers(ctx context.Context, cfg OIDCConfig) (Identifier, error) {
	if cfg.Audience == "" {
		return nil, errors.New("server: OIDC needs an audience, or any token of the issuer's would do")
	}
	provider, err := oidc.NewProvider(oidc.ClientContext(ctx, &http.Client{Timeout: 10 * time.Second}), cfg.Issuer)
	if err != nil {
		return nil, fmt.Errorf("server: read the OIDC issuer's configuration: %w", err)
	}
	verifier := provider.Verifier(&oidc.Config{ClientID: cfg.Audience})
	return func(r *http.Request) (Caller, error) {
		token, err := verifier.Verify(r.Context(), cmp.Or(credential(r), r.Header.Get("X-Api-Key")))
		if err != nil {
			return Caller{}, err
		}
		var claims json.RawMessage
		if err := token.Claims(&claims); err != nil {
			return Caller{}, err
		}
		return cfg.callerOf(claims)
	}, nil
}

func (cfg OIDCConfig) callerOf(claims []byte) (Caller, error) {
	claim := func(name string) gjson.Result {
		if whole := gjson.GetBytes(claims, gjson.Escape(name)); whole.Exists() { // its name may be a URL
			return whole
		}
		return gjson.GetBytes(claims, name)
	}
	text := func(name string) string {
		if value := claim(name); value.Type == gjson.String || value.Type == gjson.Number {
			return value.String()
		}
		return ""
	}
	subjectClaim := cmp.Or(cfg.SubjectClaim, "sub")
	caller := Caller{Subject: text(subjectClaim), Owner: text(cmp.Or(cfg.OwnerClaim, subjectClaim)), Role: heddle.RoleMember}
	if cfg.RoleClaim != "" {
		highest := 0
		for _, role := range claim(cfg.RoleClaim).Array() {
			highest = max(highest, slices.Index(engine.Roles(), role.Str))
		}
		caller.Role = heddle.Role(engine.Roles()[highest])
	}
	if caller.Subject == "" || caller.Owner == "" && caller.Role != heddle.RoleAdmin {
		return caller, errors.New("the token names no subject or no owner")
	}
	return caller, nil
}
