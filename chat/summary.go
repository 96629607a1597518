package chat

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"
)

// SummaryConfig sets up a [Summarizer]. The zero value works.
type SummaryConfig struct {
	// MaxTokens is the size above which the conversation is summarised. Zero means
	// 8,000.
	MaxTokens int
	// KeepTokens is how much of it stays word for word, as chosen by [Trim]. Zero
	// means a quarter of MaxTokens.
	KeepTokens int
	// Count measures a message. Nil means [EstimateTokens].
	Count func(Message) int
	// Prompt replaces the instructions for writing the summary.
	Prompt string
}

const (
	summaryName    = "summary"
	summaryHeading = "Summary of the conversation so far:\n"
	summaryPrompt  = "Summarise this conversation for an assistant who will carry it on without seeing it. " +
		"Keep the user's goals and preferences, facts, names, numbers, decisions, what tools found or did, " +
		"and what is still open. Be brief, and write only the summary."
)

// minPartBytes is the size at which a transcript is not split further.
const minPartBytes = 1024

// Summarizer returns a node that does nothing until the conversation in field
// outgrows its limit, and then replaces the old turns with the model's summary of
// them: a system message named "summary", which the next summary takes in. Other
// system messages stay. The old turns remain in the thread's history. If they are
// too long for the model, it summarises them in parts.
func Summarizer[S any](model Model, field func(*S) *Messages, cfg SummaryConfig) func(context.Context, *S) error {
	cfg.MaxTokens = cmp.Or(cfg.MaxTokens, 8000)
	cfg.KeepTokens = cmp.Or(cfg.KeepTokens, cfg.MaxTokens/4)
	cfg.Prompt = cmp.Or(cfg.Prompt, summaryPrompt)
	if cfg.Count == nil {
		cfg.Count = EstimateTokens
	}
	return func(ctx context.Context, s *S) error { return cfg.summarize(ctx, model, field(s)) }
}

func (cfg SummaryConfig) summarize(ctx context.Context, model Model, conversation *Messages) error {
	if cfg.KeepTokens < 0 || cfg.KeepTokens >= cfg.MaxTokens {
		return &Error{Kind: ErrBadRequest, Err: errors.New("a SummaryConfig needs 0 <= KeepTokens < MaxTokens")}
	}
	messages := conversation.Slice()
	tokens := 0
	for _, m := range messages {
		tokens += cfg.Count(m)
	}
	if tokens <= cfg.MaxTokens {
		return nil
	}
	keep, _ := newest(messages, cfg.KeepTokens, cfg.Count)
	if !slices.Contains(keep, false) {
		return nil
	}
	var transcript strings.Builder
	var moved []string
	var recent []Message
	for i, m := range messages {
		if m.Role == RoleSystem && m.Name != summaryName {
			continue
		}
		moved = append(moved, m.ID)
		if keep[i] && m.Role != RoleSystem {
			recent = append(recent, m)
		}
		// The user's last message stays, but the calls made for it need it to make sense.
		if !keep[i] || m.Role == RoleSystem || slices.Contains(keep[i:], false) {
			describe(&transcript, m)
		}
	}
	summary, err := cfg.write(ctx, model, transcript.String())
	if err != nil {
		return err
	}
	// Not Replace, which would discard what a parallel node appends in this step.
	conversation.Remove(moved...)
	conversation.Append(summary)
	conversation.Append(recent...)
	return nil
}

// write returns the summary of a transcript. One that is too long for the model
// goes to it in parts, each after the summary of those before.
func (cfg SummaryConfig) write(ctx context.Context, model Model, transcript string) (Message, error) {
	summary := Message{Role: RoleSystem, Name: summaryName}
	for size := len(transcript); transcript != ""; {
		end := min(size, len(transcript))
		for end < len(transcript) && !utf8.RuneStart(transcript[end]) {
			end++
		}
		var part strings.Builder
		if summary.Content != "" {
			describe(&part, summary)
		}
		part.WriteString(transcript[:end])
		reply, err := model.Generate(ctx, Request{System: cfg.Prompt, Messages: []Message{User(part.String())}, Quiet: true})
		if errors.Is(err, ErrTooLong) && min(size, end) > minPartBytes {
			size = (min(size, end) + 1) / 2
			continue
		}
		if err != nil {
			return summary, fmt.Errorf("summarising the conversation: %w", err)
		}
		text := strings.TrimSpace(reply.Text())
		if text == "" {
			return summary, &Error{Kind: ErrBadOutput, Provider: reply.Provider, Model: reply.Model, Err: errors.New("the summary is empty")}
		}
		summary.Content = summaryHeading + text
		summary.Usage = summary.Usage.Add(reply.Usage)
		transcript = transcript[end:]
	}
	return summary, nil
}

// describe writes a message as plain text, which any model takes without tools.
func describe(out *strings.Builder, m Message) {
	out.WriteString(strings.TrimSpace(string(m.Role) + " " + m.Name))
	if m.IsError {
		out.WriteString(" (failed)")
	}
	out.WriteString(": " + m.Text())
	for _, b := range m.Parts() {
		if b.Type == BlockImage || b.Type == BlockFile {
			fmt.Fprintf(out, " [%s]", strings.TrimSpace(string(b.Type)+" "+b.Filename))
		}
	}
	for _, c := range m.ToolCalls {
		fmt.Fprintf(out, " [calls %s with %s]", c.Name, c.Args)
	}
	out.WriteString("\n")
}
