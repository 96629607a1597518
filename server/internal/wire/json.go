// Package wire holds the JSON shapes of the LangGraph Server protocol, and the
// checks on them that need no database.
package wire

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"net/http"
	"slices"
	"strings"

	"github.com/google/uuid"

	"github.com/heddle/heddle/internal/rawjson"
)

// JSON is a value that is passed on as it came.
type JSON = json.RawMessage

// Object is a JSON object whose values are passed on as they came.
type Object map[string]JSON

// MarshalJSON writes a nil Object as {}.
func (o Object) MarshalJSON() ([]byte, error) {
	if o == nil {
		return []byte("{}"), nil
	}
	return rawjson.Marshal(map[string]JSON(o))
}

// Text returns the string under a key, or "".
func (o Object) Text(key string) string {
	var text string
	if json.Unmarshal(o[key], &text) != nil {
		return ""
	}
	return text
}

// Any returns the object in the form that the runtime takes.
func (o Object) Any() map[string]any {
	out := make(map[string]any, len(o))
	for key, value := range o {
		out[key] = value
	}
	return out
}

// Merge lays each object over those before it, in a new one.
func Merge(objects ...Object) Object {
	out := Object{}
	for _, o := range objects {
		maps.Copy(out, o)
	}
	return out
}

// Fields is an object under construction.
type Fields = map[string]any

// Strings is a list that may also be written as one string.
type Strings []string

// UnmarshalJSON reads a string or a list of them.
func (s *Strings) UnmarshalJSON(data []byte) error {
	if IsNull(data) {
		return nil
	}
	if one := ""; json.Unmarshal(data, &one) == nil {
		*s = Strings{one}
		return nil
	}
	return json.Unmarshal(data, (*[]string)(s))
}

// Quote returns a string's JSON.
func Quote(text string) JSON {
	data, _ := rawjson.Marshal(text) // a string always encodes
	return data
}

// IsNull reports whether a value is absent or null.
func IsNull(value JSON) bool { return len(value) == 0 || string(value) == "null" }

// IsUUID reports whether id is a UUID in its usual form.
func IsUUID(id string) bool { return len(id) == 36 && uuid.Validate(id) == nil }

// NewID returns a UUID that sorts by time.
func NewID() string { return uuid.Must(uuid.NewV7()).String() }

// Contains reports whether have includes want, as Postgres's @> does.
func Contains(have, want Object) bool {
	for key, wanted := range want {
		if value, ok := have[key]; !ok || !rawjson.Contains(value, wanted) {
			return false
		}
	}
	return true
}

// Problem is a refusal, which the client gets with its HTTP status.
type Problem struct {
	Status int    `json:"-"`
	Detail string `json:"detail"`
}

func (p *Problem) Error() string { return p.Detail }

// Refuse returns a Problem.
func Refuse(status int, format string, args ...any) error {
	return &Problem{status, fmt.Sprintf(format, args...)}
}

// Invalid refuses a request that cannot succeed as it is.
func Invalid(format string, args ...any) error {
	return Refuse(http.StatusUnprocessableEntity, format, args...)
}

// NotFound refuses a request for what does not exist, or is someone else's.
func NotFound(what, id string) error {
	return Refuse(http.StatusNotFound, "%s %.255q was not found", what, id)
}

// Is reports whether err is a Problem with a status.
func Is(err error, status int) bool {
	p, ok := errors.AsType[*Problem](err)
	return ok && p.Status == status
}

// Send answers with the problem.
func (p *Problem) Send(w http.ResponseWriter) {
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(p.Status)
	_ = json.NewEncoder(w).Encode(p) // nobody is left to tell
}

// OneOf refuses a value that is neither empty nor among the choices.
func OneOf(field, value string, choices ...string) error {
	if value == "" || slices.Contains(choices, value) {
		return nil
	}
	return Invalid("%s is %.80q; it must be one of %s", field, value, strings.Join(choices, ", "))
}
