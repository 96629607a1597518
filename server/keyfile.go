package server

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"maps"
	"net/http"
	"os"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/heddle/heddle"
	"github.com/heddle/heddle/internal/textfile"
	"github.com/heddle/heddle/server/internal/access"
)

// KeyFile accepts the keys in a file, sent as for [APIKeys]. The file is a JSON list of
// {"key", "subject", "owner", "role"}, of which the last three are a [Caller]. A key
// that is written as "sha256:" and 64 hex digits is that hash of the key.
//
// A change of the file counts within a second. If it is then missing or faulty, the keys stay
// as they were, and logger, which may be nil, hears of it. A stream that is open stays so.
func KeyFile(path string, logger *slog.Logger) (Identifier, error) {
	f := &keyFile{path: path, logger: cmp.Or(logger, slog.Default())}
	if err := f.reload(); err != nil {
		return nil, fmt.Errorf("server: %w", err)
	}
	return func(r *http.Request) (Caller, error) { return f.current().identify(r) }, nil
}

type keyFile struct {
	path   string
	logger *slog.Logger

	mu   sync.Mutex
	keys keyring
	// content is the file as it was at checked, whether or not it could be used.
	content []byte
	checked time.Time
	failure string
}

func (f *keyFile) current() keyring {
	f.mu.Lock()
	defer f.mu.Unlock()
	if time.Since(f.checked) < time.Second {
		return f.keys
	}
	err := f.reload()
	if err != nil && err.Error() != f.failure {
		f.failure = err.Error()
		f.logger.Error("heddle: the keys stay as they were", "err", err)
	}
	return f.keys
}

// reload compares the content, since a time of change can be kept, or be too coarse.
func (f *keyFile) reload() error {
	f.checked = time.Now()
	content, err := os.ReadFile(f.path)
	if err != nil {
		return fmt.Errorf("read the keys: %w", err)
	}
	if f.keys != nil && bytes.Equal(content, f.content) {
		return nil
	}
	f.content = content
	keys, err := parseKeyFile(content)
	if err != nil {
		return fmt.Errorf("the keys in %s: %w", f.path, err)
	}
	if f.keys != nil {
		f.logger.Info("heddle: the keys have been read anew", "keys", len(keys))
	}
	f.keys = keys
	f.failure = ""
	return nil
}

// parseKeyFile never quotes the file in an error, which might show a key.
func parseKeyFile(content []byte) (keyring, error) {
	const form = `write a JSON list such as [{"key": "…", "subject": "ann", "owner": "acme", "role": "guest"}]`
	text, err := textfile.Encoding{}.NewReader(bytes.NewReader(content))
	if err != nil {
		return nil, fmt.Errorf("%w in UTF-8; %s", err, form)
	}
	data, err := io.ReadAll(text)
	if err != nil {
		return nil, err
	}
	if text.Misfit() {
		return nil, errors.New("some of its bytes are not UTF-8; save it as that")
	}
	var entries []map[string]string
	err = json.Unmarshal(data, &entries)
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		return nil, fmt.Errorf("line %d is not JSON; %s", 1+bytes.Count(data[:syntax.Offset], []byte("\n")), form)
	}
	if err != nil || entries == nil {
		return nil, errors.New("it is not a list of objects that hold strings; " + form)
	}
	keys := keyring{}
	for i, entry := range entries {
		if err := keys.add(entry); err != nil {
			return nil, fmt.Errorf("entry %d: %w", i+1, err)
		}
	}
	return keys, nil
}

func (k keyring) add(entry map[string]string) error {
	for _, name := range slices.Sorted(maps.Keys(entry)) {
		// A misspelt role would otherwise make a member.
		if name != "key" && name != "subject" && name != "owner" && name != "role" {
			return errors.New("it has a field other than key, subject, owner and role")
		}
		// So would an empty one, and a stray space would make another owner.
		if value := entry[name]; value == "" || value != strings.TrimSpace(value) {
			return fmt.Errorf("its %s is empty, or starts or ends with a space", name)
		}
	}
	caller, err := access.Complete(access.Caller{Subject: entry["subject"], Owner: entry["owner"], Role: heddle.Role(entry["role"])})
	if err != nil {
		return err
	}
	hash, err := hashOf(entry["key"])
	if err != nil {
		return err
	}
	if _, taken := k[hash]; taken {
		return errors.New("an earlier entry has the same key")
	}
	k[hash] = Caller(caller)
	return nil
}

func hashOf(key string) (hash [sha256.Size]byte, _ error) {
	digits, hashed := strings.CutPrefix(key, "sha256:")
	if key == "" {
		return hash, errors.New("it has no key")
	}
	if !hashed {
		return sha256.Sum256([]byte(key)), nil
	}
	decoded, err := hex.DecodeString(digits)
	if err != nil || len(decoded) != sha256.Size {
		return hash, errors.New("its hash must be 64 hex digits, as from: printf %s \"$KEY\" | sha256sum")
	}
	return [sha256.Size]byte(decoded), nil
}
