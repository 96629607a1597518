package server

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"log/slog"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"golang.org/x/text/encoding/unicode"
)

func callerWith(identify Identifier, key string) string {
	r := httptest.NewRequest("GET", "/", nil)
	r.Header.Set("X-Api-Key", key)
	caller, err := identify(r)
	if err != nil {
		return "refused"
	}
	return fmt.Sprint(caller)
}

func TestKeyFileIsReadAnew(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		path := filepath.Join(t.TempDir(), "keys.json")
		save := func(text string) {
			if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
				t.Fatal(err)
			}
			time.Sleep(time.Second)
		}
		hash := fmt.Sprintf("sha256:%x", sha256.Sum256([]byte("k2")))
		save(`[{"key":"k1","owner":"acme"},{"key":"` + hash + `","subject":"ann","owner":"acme","role":"guest"},{"key":"k3","subject":"root","role":"admin"}]`)
		var log bytes.Buffer
		identify, err := KeyFile(path, slog.New(slog.NewTextHandler(&log, nil)))
		if err != nil {
			t.Fatal(err)
		}
		expect := func(key, want string) {
			t.Helper()
			if got := callerWith(identify, key); got != want {
				t.Errorf("key %q: got %s, want %s", key, got, want)
			}
		}
		expect("k1", "{acme acme member}")
		expect("k2", "{ann acme guest}")
		expect("k3", "{root  admin}")
		expect(hash, "refused")
		expect("", "refused")

		save(`[{"key":"new-secret","owner":"acme"`)
		expect("k1", "{acme acme member}")
		time.Sleep(time.Second)
		expect("k1", "{acme acme member}")
		if text := log.String(); strings.Count(text, "stay as they were") != 1 || strings.Contains(text, "new-secret") {
			t.Errorf("the log has: %s", text)
		}
		wide, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String("[\r\n" + `{"key":"k4","owner":"åsa"}]`)
		save(wide)
		expect("k1", "refused")
		expect("k4", "{åsa åsa member}")
	})
}

func TestFaultyKeyFilesAreNamed(t *testing.T) {
	for text, want := range map[string]string{
		``:                                "line 1 is not JSON",
		`null`:                            "not a list",
		`{"key":"secret"}`:                "not a list",
		"[\n" + `{"key":"secret",}]`:      "line 2 is not JSON",
		`[{"key":"secret"}]`:              "entry 1: an owner must",
		`[{"owner":"a"}]`:                 "it has no key",
		`[{"key":"secret ","owner":"a"}]`: "its key is empty, or",
		`[{"key":"secret","owner":" a"}]`: "its owner is empty, or",
		`[{"key":"secret","owner":"a","role":null}]`:                  "its role is empty",
		`[{"key":"sha256:secret","owner":"a"}]`:                       "64 hex digits",
		`[{"key":"secret","owner":"a","rol":"guest"}]`:                "a field other than",
		`[{"key":"secret","owner":"a","role":"Guest"}]`:               "is not one of",
		`[{"key":"secret","owner":"a","role":"guest"}]`:               "a guest needs a subject",
		`[{"key":"secret","owner":"a"},{"key":"secret","owner":"b"}]`: "entry 2: an earlier entry",
	} {
		_, err := parseKeyFile([]byte(text))
		if err == nil || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), "secret") {
			t.Errorf("%s: got %v, want %q", text, err, want)
		}
	}
}

func TestClaimsNameTheCaller(t *testing.T) {
	mapped := OIDCConfig{OwnerClaim: "https://app.example/org", RoleClaim: "access.roles"}
	for _, c := range []struct {
		cfg          OIDCConfig
		claims, want string
	}{
		{OIDCConfig{}, `{"sub":"u","role":"admin"}`, "{u u member}"},
		{OIDCConfig{SubjectClaim: "email", OwnerClaim: "org"}, `{"sub":"u","email":"e","org":7}`, "{e 7 member}"},
		{mapped, `{"sub":"u","https://app.example/org":"acme","access":{"roles":["x","reviewer","guest"]}}`, "{u acme reviewer}"},
		{mapped, `{"sub":"u","https://app.example/org":"acme","access":{"roles":"member"}}`, "{u acme member}"},
		{mapped, `{"sub":"u","https://app.example/org":"acme","access":{"roles":["superuser"]}}`, "{u acme guest}"},
		{mapped, `{"sub":"u","https://app.example/org":"acme"}`, "{u acme guest}"},
		{mapped, `{"sub":"u","access":{"roles":["admin"]}}`, "{u  admin}"},
		{mapped, `{"sub":"u","access":{"roles":["member"]}}`, "refused"},
		{mapped, `{"sub":"u","https://app.example/org":["acme"]}`, "refused"},
	} {
		caller, err := c.cfg.callerOf([]byte(c.claims))
		got := fmt.Sprint(caller)
		if err != nil {
			got = "refused"
		}
		if got != c.want {
			t.Errorf("%s: got %s, want %s", c.claims, got, c.want)
		}
	}
}
