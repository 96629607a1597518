package agent

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/heddle/heddle"
	"github.com/heddle/heddle/chat"
)

const (
	// minContextTokens is the size below which a conversation is not compacted
	// further. A request that is still too long has its bulk elsewhere.
	minContextTokens = 256
	// summaryName is the Name that chat.Summarizer gives a summary.
	summaryName = "summary"
)

// compaction is how a conversation is shortened for requests. It holds the
// outcome and not a size, so that requests keep their prefix for a prompt cache.
type compaction struct {
	// Summary stands for the first Covered messages, other than those with an ID
	// in Kept. Digest tells whether they are still the same.
	Summary string   `json:"summary,omitempty"`
	Covered int      `json:"covered,omitempty"`
	Kept    []string `json:"kept,omitempty"`
	Digest  string   `json:"digest,omitempty"`
	// Shortened has, by ID, the tokens that are sent of each long message.
	Shortened map[string]int `json:"shortened,omitempty"`
}

// compactor makes the messages of one request from a conversation.
type compactor struct {
	compaction
	model        chat.Model
	conversation []chat.Message
	// canRead says that the model is offered the tool that reads a long message.
	canRead bool
	changed bool
}

func (m *member[S]) newCompactor(s *State) *compactor {
	c := &compactor{model: tracedModel{m.Model}, conversation: s.Messages.Slice(), canRead: m.reader != nil}
	if m.ContextTokens < 0 {
		return c
	}
	c.compaction, _ = s.AgentCompactions.Get(m.graph)
	// A summary must not bring back what was edited or removed since.
	if c.Covered > len(c.conversation) || c.Covered > 0 && c.Digest != digestOf(c.conversation[:c.Covered]) {
		c.compaction = compaction{Shortened: c.Shortened}
		c.changed = true
	}
	return c
}

func digestOf(messages []chat.Message) string {
	hash := sha256.New()
	for _, m := range messages {
		hash.Write([]byte(m.ID + "\x00" + m.Text() + "\x00"))
	}
	return fmt.Sprintf("%x", hash.Sum(nil))
}

// messages returns the conversation as the model is to see it.
func (c *compactor) messages() []chat.Message {
	var instructions, rest []chat.Message
	for i, m := range c.conversation {
		covered := i < c.Covered
		if covered && !slices.Contains(c.Kept, m.ID) {
			continue
		}
		if tokens, ok := c.Shortened[m.ID]; ok {
			m = shortened(m, tokens, c.canRead)
		}
		if covered && m.Role == chat.RoleSystem {
			instructions = append(instructions, m)
		} else {
			rest = append(rest, m)
		}
	}
	if c.Summary != "" {
		instructions = append(instructions, chat.Message{Role: chat.RoleSystem, Name: summaryName, Content: c.Summary})
	}
	return append(instructions, rest...)
}

func tokensIn(messages []chat.Message) (tokens int) {
	for _, m := range messages {
		tokens += chat.EstimateTokens(m)
	}
	return tokens
}

// fit compacts the messages if they have more tokens than limit. It leaves room
// to grow, so that the next turn does not pay for another summary.
func (c *compactor) fit(ctx context.Context, limit int) error {
	if tokensIn(c.messages()) <= limit {
		return nil
	}
	c.changed = true
	long := longMessages(c.messages(), limit)
	c.Shortened = maps.Clone(c.Shortened)
	if c.Shortened == nil {
		c.Shortened = map[string]int{}
	}
	maps.Copy(c.Shortened, long)
	return c.summarize(ctx, limit)
}

// shrink compacts messages that the model has refused as too long, whatever the
// estimate says. It reports whether they are now shorter.
func (c *compactor) shrink(ctx context.Context) (bool, error) {
	before := tokensIn(c.messages())
	for limit := before / 2; limit >= minContextTokens; limit /= 2 {
		if err := c.fit(ctx, limit); err != nil {
			return false, err
		}
		if tokensIn(c.messages()) < before {
			return true, nil
		}
	}
	return false, nil
}

// summarize covers the old turns with a summary, if the messages fill most of limit.
func (c *compactor) summarize(ctx context.Context, limit int) error {
	var scratch chat.Messages
	scratch.Append(c.messages()...)
	before := scratch.Slice()
	itself := func(m *chat.Messages) *chat.Messages { return m }
	cfg := chat.SummaryConfig{MaxTokens: limit / 4 * 3, KeepTokens: limit / 4}
	if err := chat.Summarizer(summaryModel{c.model}, itself, cfg)(ctx, &scratch); err != nil {
		return err
	}
	after := scratch.Slice()
	if slices.EqualFunc(before, after, sameID) {
		return nil
	}
	at := slices.IndexFunc(after, func(m chat.Message) bool { return m.Role == chat.RoleSystem && m.Name == summaryName })
	c.Summary = prefixWithin(after[at].Text(), limit/4)
	isKept := func(m chat.Message) bool {
		_, kept := scratch.Get(m.ID)
		return kept
	}
	for i, m := range c.conversation {
		if !isKept(m) {
			c.Covered = max(c.Covered, i+1)
		}
	}
	c.Kept = nil
	for _, m := range c.conversation[:c.Covered] {
		if isKept(m) {
			c.Kept = append(c.Kept, m.ID)
		}
	}
	c.Digest = digestOf(c.conversation[:c.Covered])
	return nil
}

// summaryModel asks for each summary once in a thread. The task that needed it
// may fail, die or be dropped for a new message, and the next still finds it.
type summaryModel struct{ model chat.Model }

func (s summaryModel) Generate(ctx context.Context, req chat.Request) (chat.Message, error) {
	name := fmt.Sprintf("agent summary %x", sha256.Sum256([]byte(req.Messages[0].Text())))
	text, err := heddle.OncePerThread(ctx, name, func(ctx context.Context, _ string) (string, error) {
		reply, err := s.model.Generate(ctx, req)
		return usableSummary(reply.Text(), err)
	})
	return chat.Assistant(text), err
}

// usableSummary makes do with what a model gave, where asking again would give
// no more. An error there would fail every later turn.
func usableSummary(text string, err error) (string, error) {
	const missing = "The earlier messages could not be summarised, and are left out."
	switch {
	case errors.Is(err, chat.ErrRefused):
		return missing, nil
	case err != nil && !errors.Is(err, chat.ErrCutOff):
		return "", err
	case strings.TrimSpace(text) == "":
		return missing, nil
	}
	return text, nil
}
