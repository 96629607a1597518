package wire

import (
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/heddle/heddle/internal/rawjson"
)

// Secrets are the credentials taken out of a request, by their dotted paths.
type Secrets map[string]string

// Take returns o without its credentials, which it adds to s.
func (s Secrets) Take(o Object) Object {
	out := make(Object, len(o))
	for key, value := range o {
		if kept, ok := s.take(key, value); ok {
			out[key] = kept
		}
	}
	return out
}

// take returns what may be stored of one entry of an object.
func (s Secrets) take(key string, data JSON) (JSON, bool) {
	before := len(s)
	value, ok := s.walk(key, rawjson.Decode(data), isCredential(key))
	if !ok || len(s) == before && !s.holds(key) {
		return data, ok
	}
	kept, _ := rawjson.Marshal(value) // it was just decoded
	return kept, true
}

// holds reports whether a secret was found beneath key, in this object or an earlier one.
func (s Secrets) holds(key string) bool {
	for path := range s {
		if strings.HasPrefix(path, key+".") {
			return true
		}
	}
	return false
}

// walk removes each string that is under a credential's name, at any depth.
func (s Secrets) walk(path string, value any, secret bool) (kept any, ok bool) {
	switch value := value.(type) {
	case string:
		if secret && value != "" || credentialValue.MatchString(value) {
			s[path] = value
			return nil, false
		}
	case map[string]any:
		for key, inner := range value {
			value[key], ok = s.walk(path+"."+key, inner, secret || isCredential(key))
			if !ok {
				delete(value, key)
			}
		}
	case []any:
		for i, inner := range value {

			value[i], _ = s.walk(path+"."+strconv.Itoa(i), inner, secret)
		}
	}
	return value, true
}

var (
	credentialKey = regexp.MustCompile(`apikey|apitoken|accesskey|secretkey|privatekey|password|passwd|passphrase|` +
		`(secrets?|token|jwt|^auth|authorization|cookie|credentials?|(openai|anthropic)key)$`)
	harmlessKey = regexp.MustCompile(`(page|next|stop|eos|bos|pad|unk)token$`)
	// credentialValue is an Authorization header, a model provider's key, or a URL with a password.
	credentialValue = regexp.MustCompile(`^((Bearer|Basic) [\w.~+/=-]{16,}$|sk-[\w-]{20,}$|[a-z][a-z0-9+.-]*://[^/@:\s]*:[^/@\s]+@)`)
)

func isCredential(key string) bool {
	letters := strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, key)
	return credentialKey.MatchString(letters) && !harmlessKey.MatchString(letters)
}

// RefuseSecrets refuses credentials in the objects of something that is kept for good.
func RefuseSecrets(what string, objects ...Object) error {
	found := Secrets{}
	for _, o := range objects {
		found.Take(o)
	}
	if len(found) == 0 {
		return nil
	}
	return Invalid("%.80q looks like a credential, and %s never stores one; pass it with each run, or rename it",
		slices.Min(slices.Collect(maps.Keys(found))), what)
}

// Hide returns text with each secret blanked, for an error that may quote one.
func (s Secrets) Hide(text string) string {
	const shortest = 6 // anything shorter would match by chance
	// The longest go first, since one may hold another.
	for _, secret := range slices.SortedFunc(maps.Values(s), func(a, b string) int { return len(b) - len(a) }) {
		if len(secret) >= shortest {
			text = strings.ReplaceAll(text, secret, "[hidden]")
		}
	}
	return text
}
