package chat

import (
	"net/url"
	"regexp"
	"strings"
)

// Dialect says what a model and its server take, where that differs among those
// that speak one API. Packages chat/openai and chat/anthropic fit each request to
// it, and leave the stored conversation as it is. Start from [DialectOf]: the zero
// value takes no image, and no file but text.
type Dialect struct {
	// ImageTypes and FileTypes are the media types that the model takes. Any other
	// attachment becomes a note that says so. A file of text is always taken.
	ImageTypes, FileTypes []string
	// MaxImageBytes and MaxImageSide, in pixels, limit each image. Zero means no limit.
	MaxImageBytes, MaxImageSide int
	// MaxImages and MaxAttachmentBytes limit a whole request, in which the newest
	// attachments are kept. Zero means no limit.
	MaxImages, MaxAttachmentBytes int

	// OneSystem moves later system messages into the system prompt.
	OneSystem bool
	// NoPrefill puts a user's message after a reply that has none, even at the end.
	NoPrefill bool
	// Alternate makes the user and the model take turns, the user first. It implies
	// OneSystem and NoPrefill.
	Alternate bool
	// NoNames leaves out the names of speakers.
	NoNames bool
	// CallIDs, if set, is what the id of a tool call must match. Any other is
	// replaced by nine letters and digits.
	CallIDs *regexp.Regexp

	// PlainSchemas rewrites schemas in OpenAPI's subset: no $ref and no list of types.
	PlainSchemas bool
	// JSONMode puts the schema of a reply into the prompt, not into the request.
	JSONMode bool
	// NoForcedTool asks for a [Request.ToolChoice] in the prompt. The model may then
	// answer without a call.
	NoForcedTool bool

	// NoReasoning sends no reasoning back, nor the record of the provider's own tools.
	NoReasoning bool
	// ReasoningField, if set, is the field of Chat Completions that each earlier reply
	// must have while tools are on offer, such as "reasoning_content".
	ReasoningField string
	// SignCalls gives another model's calls the signature that Gemini takes for none.
	SignCalls bool
	// BoundThinking has Anthropic drop, and not refuse, the thinking that was written
	// before a change to the prompt, the tools or an earlier message.
	BoundThinking bool
	// NoCache keeps the adapter from marking a request for Anthropic's prompt cache.
	NoCache bool

	// These choose OpenAI's Responses API: for every request, for one with tools, and
	// for one with OpenAI's own tools, whose names other makers use too.
	ResponsesOnly, ResponsesForTools, ResponsesForHostedTools bool
	// MaxCompletionTokens sends the limit of a reply under that name, not as max_tokens.
	MaxCompletionTokens bool
	// NoStreamOptions is for a server that refuses stream_options.
	NoStreamOptions bool
}

// DialectOf returns what is known of a model at a server. Either may be empty. For
// a model under another name, as behind a gateway, give its real one.
func DialectOf(baseURL, model string) Dialect {
	var host string
	if u, err := url.Parse(baseURL); err == nil {
		host = strings.ToLower(u.Host)
	}
	d := Dialect{
		ImageTypes: []string{"image/png", "image/jpeg", "image/gif", "image/webp"},
		FileTypes:  []string{"application/pdf"},
	}
	for _, row := range dialects {
		byModel := row.model != nil && row.model.MatchString(strings.ToLower(model))
		byHost := row.host != nil && row.host.MatchString(host)
		if byModel || byHost {
			row.set(&d)
		}
	}
	return d
}
