// Package dburl reads database URLs without ever quoting their passwords.
package dburl

import (
	"errors"
	"fmt"
	"net/url"
	"slices"
	"strconv"
	"strings"
)

var errMalformed = errors.New("the URL is malformed: in a password or parameter, write / ? # % & @ as %2F %3F %23 %25 %26 %40")

// URL is a database URL, less the parameters that are Heddle's own.
type URL struct {
	// Driver is what the database's driver should parse. It holds the password.
	Driver string
	// Scope is the schema or prefix.
	Scope     string
	CheckOnly bool
}

// Parse takes check_only and the parameter named scope out of a URL. It
// refuses one whose password may have spilled into another part, where a
// driver's errors would show it.
func Parse(raw, scope string, schemes ...string) (URL, error) {
	scheme, rest, _ := strings.Cut(raw, "://")
	scheme = strings.ToLower(scheme)
	if !slices.Contains(schemes, scheme) {
		return URL{}, fmt.Errorf("the URL must start with %s://", strings.Join(schemes, ":// or "))
	}
	rest, query, _ := strings.Cut(rest, "?")
	host, path, _ := strings.Cut(rest, "/")
	if strings.Contains(raw, "#") || strings.Contains(path, "@") {
		return URL{}, errMalformed
	}
	u := URL{Driver: scheme + "://"}
	if at := strings.LastIndexByte(host, '@'); at >= 0 {
		user, err := userinfo(host[:at])
		if err != nil {
			return URL{}, err
		}
		u.Driver += user.String() + "@"
		host = host[at+1:]
	}
	kept, err := u.takeParams(query, scope)
	if err != nil {
		return URL{}, err
	}
	u.Driver += host + "/" + path
	if len(kept) > 0 {
		u.Driver += "?" + strings.Join(kept, "&")
	}
	return u, nil
}

func userinfo(raw string) (*url.Userinfo, error) {
	name, password, hasPassword := strings.Cut(raw, ":")
	name, nameErr := url.PathUnescape(name)
	password, passwordErr := url.PathUnescape(password)
	switch {
	case nameErr != nil || passwordErr != nil:
		return nil, errMalformed
	case hasPassword:
		return url.UserPassword(name, password), nil
	}
	return url.User(name), nil
}

// takeParams returns the driver's parameters as they were written.
func (u *URL) takeParams(query, scope string) (kept []string, err error) {
	for param := range strings.SplitSeq(query, "&") {
		if param == "" {
			continue
		}
		name, value, ok := strings.Cut(param, "=")
		spilled := strings.Contains(param, "@") && !slices.Contains([]string{"user", "password", scope}, name)
		value, err = url.PathUnescape(value)
		if err != nil || !ok || spilled {
			return nil, errMalformed
		}
		switch name {
		case scope:
			u.Scope = value
		case "check_only":
			u.CheckOnly, err = strconv.ParseBool(value)
			if err != nil {
				return nil, errors.New("check_only must be true or false")
			}
		default:
			kept = append(kept, param)
		}
	}
	return kept, nil
}

// Hide drops the URL that package url quotes in its errors.
func Hide(err error) error {
	if e, ok := errors.AsType[*url.Error](err); ok {
		return fmt.Errorf("the URL is malformed: %w", e.Err)
	}
	return err
}
