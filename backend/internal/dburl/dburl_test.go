package dburl

import (
	"strings"
	"testing"
)

func TestParse(t *testing.T) {
	for raw, want := range map[string]URL{
		"db://host":                              {Driver: "db://host/"},
		"DB://u@a:1,b:2/name?x=a%20b+c":          {Driver: "db://u@a:1,b:2/name?x=a%20b+c"},
		"db://u:p@ss w%2Frd@host/name":           {Driver: "db://u:p%40ss%20w%2Frd@host/name"},
		"db:///name?user=me@corp&password=a@b":   {Driver: "db:///name?user=me@corp&password=a@b"},
		"db://h/n?scope=a%3A&x=1&check_only=1":   {Driver: "db://h/n?x=1", Scope: "a:", CheckOnly: true},
		"db://h/n?scope=me@corp&check_only=true": {Driver: "db://h/n", Scope: "me@corp", CheckOnly: true},
	} {
		if got, err := Parse(raw, "scope", "db"); got != want || err != nil {
			t.Errorf("Parse(%q) = %+v, %v; want %+v", raw, got, err, want)
		}
	}
}

func TestParseRefuses(t *testing.T) {
	for raw, want := range map[string]string{
		"":                           "must start with db://",
		"u:secret@tcp(host)/name":    "must start with db://",
		"db://u:123/secret@host":     "malformed",
		"db://u:123?secret@host":     "malformed",
		"db://u:123?a=secret@host":   "malformed",
		"db://u:123#secret@host":     "malformed",
		"db://u:%secret@host":        "malformed",
		"db://host?check_only=maybe": "true or false",
	} {
		_, err := Parse(raw, "scope", "db")
		if err == nil || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), "secret") {
			t.Errorf("Parse(%q): got error %v, want %q", raw, err, want)
		}
	}
}
