package agent

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/heddle/heddle"
	"github.com/heddle/heddle/store"
)

const (
	maxMemoryBytes = 4096
	maxRecalled    = 10
)

// Memory returns the tools "remember", "recall" and "forget", which keep short
// texts across threads in the graph's Store. namespace says whose they are, such as
// {"users", id} with the id from [heddle.SettingsOf]; the model has no say in that.
// They are stored as {"text": ...} in that namespace plus the label "memories".
//
// Recall returns the 10 best matches: by meaning if the Store has an Embedder, and
// otherwise by shared words, then newest first. A failure of namespace or of the Store
// fails the run.
func Memory(namespace func(ctx context.Context) ([]string, error)) []Tool {
	m := memories{namespace}
	tools := []Tool{
		Func("remember", "Saves one fact for later conversations.", m.remember),
		Func("recall", "Looks up facts saved in earlier conversations.", m.recall),
		Func("forget", "Deletes a saved fact that is wrong or out of date.", m.forget),
	}
	if namespace == nil {
		tools[0].mistake = errors.New("Memory has a nil namespace function; give it one")
	}
	return tools
}

type memories struct {
	namespace func(ctx context.Context) ([]string, error)
}

type fact struct {
	Text string `json:"text" jsonschema:"The fact, as a sentence that makes sense on its own"`
}

type factQuery struct {
	Query string `json:"query,omitempty" jsonschema:"What to look for; leave it out for the newest facts"`
}

type factID struct {
	ID string `json:"id" jsonschema:"The fact's id, from recall"`
}

type recalled struct {
	factID
	fact
}

func (m memories) open(ctx context.Context) (*store.Store, []string, error) {
	s, err := heddle.StoreOf(ctx)
	if err != nil {
		return nil, nil, Fatal(err)
	}
	namespace, err := m.namespace(ctx)
	if err == nil && (len(namespace) == 0 || slices.Contains(namespace, "")) {
		err = errors.New("it is empty or has an empty label; does the run lack its Settings?")
	}
	if err != nil {
		return nil, nil, Fatal(fmt.Errorf("the namespace of the memories: %w", err))
	}
	return s, append(slices.Clip(namespace), "memories"), nil
}

func (m memories) remember(ctx context.Context, f fact) (factID, error) {
	f.Text = strings.TrimSpace(f.Text)
	if f.Text == "" || len(f.Text) > maxMemoryBytes {
		return factID{}, fmt.Errorf("a fact must have 1 to %d bytes of text", maxMemoryBytes)
	}
	s, namespace, err := m.open(ctx)
	if err != nil {
		return factID{}, err
	}
	// An id from the text makes a repeat, by the model or after a crash, harmless.
	sum := sha256.Sum256([]byte(f.Text))
	id := hex.EncodeToString(sum[:8])
	err = store.Put(ctx, s, namespace, id, f, store.Embed("text"))
	if errors.Is(err, store.ErrNoEmbedder) {
		err = store.Put(ctx, s, namespace, id, f)
	}
	return factID{id}, Fatal(err)
}

func (m memories) recall(ctx context.Context, q factQuery) ([]recalled, error) {
	q.Query = strings.TrimSpace(q.Query)
	if len(q.Query) > maxMemoryBytes {
		return nil, fmt.Errorf("a query may have %d bytes", maxMemoryBytes)
	}
	s, namespace, err := m.open(ctx)
	if err != nil {
		return nil, err
	}
	var items []store.Typed[fact]
	if q.Query != "" {
		items, err = store.Search[fact](ctx, s, store.Query{Prefix: namespace, Text: q.Query, Limit: maxRecalled})
	}
	if q.Query == "" || errors.Is(err, store.ErrNoEmbedder) {
		// Reading them all is no reason to prolong their lives.
		items, err = store.Search[fact](ctx, s.Refreshing(false), store.Query{Prefix: namespace})
		rankByWords(items, q.Query)
	}
	found := []recalled{}
	for _, item := range items {
		// A longer namespace is another user's.
		if len(item.Namespace) == len(namespace) && len(found) < maxRecalled {
			found = append(found, recalled{factID{item.Key}, item.Value})
		}
	}
	return found, Fatal(err)
}

func rankByWords(items []store.Typed[fact], query string) {
	words := strings.FieldsFunc(strings.ToLower(query), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsNumber(r) })
	for i := range items {
		text := strings.ToLower(items[i].Value.Text)
		for _, word := range words {
			if strings.Contains(text, word) {
				items[i].Score += float64(len(word)) // long words say more
			}
		}
	}
	slices.SortStableFunc(items, func(a, b store.Typed[fact]) int {
		return cmp.Or(cmp.Compare(b.Score, a.Score), b.Updated.Compare(a.Updated))
	})
}

func (m memories) forget(ctx context.Context, f factID) (string, error) {
	s, namespace, err := m.open(ctx)
	if err != nil {
		return "", err
	}
	_, err = s.Get(ctx, namespace, f.ID)
	switch {
	case errors.Is(err, store.ErrNotFound), errors.Is(err, store.ErrInvalid):
		return "", fmt.Errorf("no fact has the id %.80q; recall gives the ids", f.ID)
	case err != nil:
		return "", Fatal(err)
	}
	return "Forgotten.", Fatal(s.Delete(ctx, namespace, f.ID))
}
