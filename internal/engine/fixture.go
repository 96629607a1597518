package engine

import (
	"bytes"
	"cmp"
	"context"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/google/uuid"

	"github.com/heddle/heddle/checkpoint"
	"github.com/heddle/heddle/internal/journal"
	"github.com/heddle/heddle/internal/recording"
	"github.com/heddle/heddle/internal/state"
	"github.com/heddle/heddle/internal/vault"
)

// A fixture is a copy of one thread for a test to replay, with its blobs and its
// recorded model calls. The user's redaction is applied to its texts on the way,
// except for the ids by which a replay finds calls, questions and memos.

// On returns a runtime of the same graph for the threads, blobs and recordings of another.
// Its nodes keep their own Store, if they have one.
func (rt *Runtime) On(storage *Runtime) *Runtime {
	cfg := rt.Config
	cfg.Saver = storage.Saver
	cfg.Mailbox = storage.Mailbox
	cfg.Cipher = storage.Cipher
	cfg.Store = cmp.Or(cfg.Store, storage.Store)
	cfg.VaultStore = storage.Store
	return New(rt.Graph, cfg)
}

// CopyForReplay gives another runtime what a replay needs of a thread. redact may be nil.
func (rt *Runtime) CopyForReplay(ctx context.Context, thread string, to *Runtime, redact func(string) string) error {
	row, entries, err := rt.readWhole(ctx, thread, false)
	if err != nil {
		return err
	}
	calls, err := rt.Log(thread).Calls(entries)
	if err != nil {
		return err
	}
	redact = sparingIDs(calls, redact)
	c := &fixtureCopy{
		ctx:    recording.WithCache(ctx),
		thread: thread,
		from:   rt.Vault(),
		to:     to.Vault(),
		redact: redact,
		blobs:  map[vault.Ref]vault.Ref{},
	}
	if err := c.copyRecordings(calls); err != nil {
		return err
	}
	entries, err = rt.Log(thread).Redacted(entries, c)
	if err != nil {
		return err
	}
	log := to.Log(thread)
	commit, err := log.Replacement(entries)
	if err != nil {
		return fmt.Errorf("the redaction has changed more than the thread's data: %w", err)
	}
	commit.Seq = row.Seq
	commit.Status = &checkpoint.Status{Graph: row.Graph, Phase: row.Phase}
	if owner := OwnerOf(row.Labels); owner != "" { // it decides which part of the Store the nodes see
		commit.Labels = map[string]string{MetadataPrefix + OwnerKey: quote(redact(owner))}
	}
	return log.Commit(ctx, commit)
}

// sparingIDs returns a redaction that leaves the random ids of calls alone. A replay finds
// model calls and children by them, and a redaction of digits, say, would change them.
func sparingIDs(calls []journal.Call, redact func(string) string) func(string) string {
	spared := map[string]bool{}
	for _, call := range calls {
		spared[call.ID] = uuid.Validate(call.ID) == nil
	}
	return func(text string) string {
		if redact == nil || spared[text] {
			return text
		}
		return redact(text)
	}
}

// fixtureCopy is a journal.Redactor that copies each blob which it finds mentioned.
type fixtureCopy struct {
	ctx      context.Context
	thread   string
	from, to vault.Vault
	redact   func(string) string
	// blobs has the copy of each, whose id and size follow from its new content.
	blobs map[vault.Ref]vault.Ref
}

// Text implements journal.Redactor.
func (c *fixtureCopy) Text(text string) string { return c.redact(text) }

// jsonToken matches the mention of a blob, or else a string.
var jsonToken = regexp.MustCompile(`\{"heddle_blob":"[0-9a-f]{32}","size":\d{1,10}\}|"(?:[^"\\]|\\.)*"`)

// JSON implements journal.Redactor. It leaves the bytes of all that does not change.
func (c *fixtureCopy) JSON(value []byte) ([]byte, error) {
	var failure error
	value = jsonToken.ReplaceAllFunc(value, func(token []byte) []byte {
		replace := c.redactString
		if token[0] == '{' {
			replace = c.copyMention
		}
		replaced, err := replace(token)
		failure = cmp.Or(failure, err)
		return replaced
	})
	return value, failure
}

func (c *fixtureCopy) redactString(token []byte) ([]byte, error) {
	var text string
	if err := json.Unmarshal(token, &text); err != nil {
		return nil, err
	}
	redacted := c.redact(c.redactInBase64(text))
	if redacted == text {
		return token, nil
	}
	return state.Marshal(redacted)
}

// redactInBase64 redacts the text that a string encodes, if it does. JSON holds a []byte that way, and a message its files.
func (c *fixtureCopy) redactInBase64(encoded string) string {
	const shortest = 12 // some ordinary words decode to text
	if len(encoded) < shortest {
		return encoded
	}
	data, err := base64.StdEncoding.DecodeString(encoded)
	if err != nil {
		return encoded
	}
	text := string(data)
	isControl := func(r rune) bool { return unicode.IsControl(r) && !unicode.IsSpace(r) }
	if !utf8.ValidString(text) || strings.ContainsFunc(text, isControl) {
		return encoded
	}
	redacted := c.redact(text)
	if redacted == text {
		return encoded
	}
	return base64.StdEncoding.EncodeToString([]byte(redacted))
}

// copyMention copies the blob that a token mentions, and returns the mention of the copy.
func (c *fixtureCopy) copyMention(token []byte) ([]byte, error) {
	ref := vault.Mentions(token)[0]
	copied, known := c.blobs[ref]
	if !known {
		var err error
		copied, err = c.copyBlob(ref)
		if err != nil {
			return nil, err
		}
		c.blobs[ref] = copied
	}
	return fmt.Appendf(nil, `{"heddle_blob":%q,"size":%d}`, copied.ID, copied.Size), nil
}

func (c *fixtureCopy) copyBlob(ref vault.Ref) (vault.Ref, error) {
	data, err := c.from.Blob(c.ctx, c.thread, ref)
	if errors.Is(err, checkpoint.ErrNotFound) { // it is another thread's
		return ref, nil
	}
	if err != nil {
		return ref, err
	}
	// A blob that is only a number may be a text, such as an account's number, and so is redacted as one.
	if json.Valid(data) && !startsAsNumber(data) {
		data, err = c.JSON(data)
	} else {
		data = []byte(c.redact(string(data)))
	}
	if err != nil {
		return ref, err
	}
	return c.to.PutBlob(c.ctx, c.thread, data)
}

func startsAsNumber(validJSON []byte) bool {
	return bytes.ContainsAny(bytes.TrimSpace(validJSON)[:1], "-0123456789")
}

// copyRecordings copies the recording of each model call.
func (c *fixtureCopy) copyRecordings(calls []journal.Call) error {
	if c.from.Store == nil {
		return nil
	}
	// In the order of their starts each is stored as what it adds to the one before.
	slices.SortStableFunc(calls, func(a, b journal.Call) int { return cmp.Compare(a.Start, b.Start) })
	from := recording.Calls{Vault: c.from, Thread: c.thread}
	to := recording.Calls{Vault: c.to, Thread: c.thread}
	copied := map[string]bool{}
	for _, call := range calls {
		if !isModelCall(call) || copied[call.ID] {
			continue
		}
		copied[call.ID] = true
		origin, err := from.OriginOf(c.ctx, call.ID)
		if errors.Is(err, checkpoint.ErrNotFound) {
			continue
		}
		if err != nil {
			return err
		}
		parts, err := from.Get(c.ctx, call.ID)
		if err != nil {
			return err
		}
		for i := range parts {
			parts[i], err = c.JSON(parts[i])
			if err != nil {
				return err
			}
		}
		if err := to.Put(c.ctx, call.ID, origin, parts); err != nil {
			return err
		}
	}
	return nil
}
