package chat

import (
	"regexp"
	"slices"
)

// dialects is the one table of what differs. A row applies if the model's name or
// the server's host matches, and later rows overrule earlier ones. Each names its
// source: none was checked against the live service.
var dialects = []struct {
	model, host *regexp.Regexp
	set         func(*Dialect)
}{
	// OpenAI and Azure. The SDK's ChatCompletionNewParams says that reasoning models
	// refuse max_tokens.
	{
		model: regexp.MustCompile(`^(gpt-[5-9]|o[134](-|$))`),
		host:  regexp.MustCompile(`\.(openai|azure)\.com(:\d+)?$`),
		set: func(d *Dialect) {
			d.MaxCompletionTokens = true
			d.CallIDs = regexp.MustCompile(`^[[:ascii:]]{1,40}$`)
		},
	},
	// The SDK has hosted tools only among the tools of the Responses API.
	{
		model: regexp.MustCompile(`^(gpt-[4-9]|o[134](-|$))`),
		host:  regexp.MustCompile(`\.(openai|azure)\.com(:\d+)?$`),
		set:   func(d *Dialect) { d.ResponsesForHostedTools = true },
	},
	// These do not reason, and the Responses API refuses to be asked for their reasoning.
	{
		model: regexp.MustCompile(`^(gpt-[34]|chatgpt-)`),
		set:   func(d *Dialect) { d.NoReasoning = true },
	},
	// From GPT-5.6 on, Chat Completions takes tools only with reasoning turned off.
	// https://github.com/BerriAI/litellm/pull/34569
	{
		model: regexp.MustCompile(`^gpt-(5\.[6-9]|[6-9])`),
		set:   func(d *Dialect) { d.ResponsesForTools = true },
	},
	// The SDK's ResponsesModel lists the models that Chat Completions lacks.
	{
		model: regexp.MustCompile(`^(gpt-|o\d)(.*-)?(pro|codex|deep-research|cyber|daybreak|rosalind|law)(-|$)|^(codex|computer-use)-`),
		set:   func(d *Dialect) { d.ResponsesOnly = true },
	},

	// Claude. In base64 the sizes are 5 MiB an image, and under the 32 MB of a request.
	// https://platform.claude.com/docs/en/build-with-claude/vision
	{
		model: regexp.MustCompile(`claude`),
		host:  regexp.MustCompile(`^api\.anthropic\.com$`),
		set: func(d *Dialect) {
			d.MaxImageBytes = 5 << 20 / 4 * 3
			d.MaxImageSide = 8000
			d.MaxImages = 100
			d.MaxAttachmentBytes = 21 << 20
		},
	},
	// From Claude 4.6 on. https://platform.claude.com/docs/en/api/errors#prefill-not-supported
	{
		model: regexp.MustCompile(`claude-(mythos|[a-z]+-(4[-.][6-9]|[5-9]))`),
		set:   func(d *Dialect) { d.NoPrefill = true },
	},
	// From Opus 5.5, Sonnet 5.5 and Fable 5.1 on.
	// https://platform.claude.com/docs/en/models/opus-5-5/whats-new-opus-5-5
	// https://platform.claude.com/docs/en/models/sonnet-5-5/whats-new-sonnet-5-5
	{
		model: regexp.MustCompile(`claude-((fable|mythos)-5[-.][1-9]\b|(opus|sonnet)-5[-.][5-9]\b|[a-z]+-[6-9])`),
		set: func(d *Dialect) {
			d.BoundThinking = true
			d.NoForcedTool = true
		},
	},

	// Gemini. A call must follow a user's turn or a result.
	// https://ai.google.dev/gemini-api/docs/thought-signatures
	// https://github.com/aoci-spec/aoci-code/issues/61
	{
		model: regexp.MustCompile(`gemini`),
		set: func(d *Dialect) {
			d.SignCalls = true
			d.PlainSchemas = true
			d.Alternate = true
			d.ImageTypes = []string{"image/png", "image/jpeg", "image/webp", "image/heic", "image/heif"}
		},
	},
	// Google's own server has no "file" part. https://github.com/BerriAI/litellm/issues/11529
	{
		host: regexp.MustCompile(`^generativelanguage\.googleapis\.com$`),
		set:  func(d *Dialect) { d.FileTypes = nil },
	},

	// Mistral's models, wherever they run: validator.py in mistralai/mistral-common.
	// https://github.com/BerriAI/litellm/pull/6701
	{
		model: regexp.MustCompile(`(mi[sx]|magis|minis|devs|codes|pix|vox)tral`),
		host:  regexp.MustCompile(`\.mistral\.ai$`),
		set: func(d *Dialect) {
			d.Alternate = true
			d.NoNames = true
			d.NoReasoning = true
			d.CallIDs = regexp.MustCompile(`^[a-zA-Z0-9]{9}$`)
		},
	},
	// Mistral's own server, by the errors that it is reported to give.
	{
		host: regexp.MustCompile(`\.mistral\.ai$`),
		set: func(d *Dialect) {
			d.NoStreamOptions = true
			d.MaxImages = 8
			d.FileTypes = nil
		},
	},

	// https://api-docs.deepseek.com/guides/thinking_mode
	{
		model: regexp.MustCompile(`deepseek`),
		host:  regexp.MustCompile(`^api\.deepseek\.com$`),
		set: func(d *Dialect) {
			d.ReasoningField = "reasoning_content"
			d.NoPrefill = true
			d.FileTypes = nil
		},
	},
	// DeepSeek's models of text alone. https://github.com/can1357/oh-my-pi/pull/9169
	{
		model: regexp.MustCompile(`deepseek-(chat|reasoner|r1|v3|v4-pro)`),
		set:   func(d *Dialect) { d.ImageTypes = nil },
	},
	// DeepSeek's own server has no json_schema. https://api-docs.deepseek.com/guides/json_mode
	{
		host: regexp.MustCompile(`^api\.deepseek\.com$`),
		set:  func(d *Dialect) { d.JSONMode = true },
	},

	// Qwen's chat template, as in vLLM. https://github.com/vllm-project/vllm/issues/41114
	{
		model: regexp.MustCompile(`qwen|qwq`),
		set: func(d *Dialect) {
			d.OneSystem = true
			d.FileTypes = nil
		},
	},
	// Gemma's chat template raises an error unless the roles alternate.
	{
		model: regexp.MustCompile(`gemma`),
		set: func(d *Dialect) {
			d.Alternate = true
			d.FileTypes = nil
		},
	},

	// Groq and Cerebras refuse a field that they do not know.
	// https://github.com/janhq/jan/issues/8136, https://github.com/Kilo-Org/kilocode/issues/10375
	{
		host: regexp.MustCompile(`^api\.(groq\.com|cerebras\.ai)$`),
		set: func(d *Dialect) {
			d.NoReasoning = true
			d.ReasoningField = ""
			d.FileTypes = nil
		},
	},
	// Ollama, by its port: openai/openai.go in ollama/ollama.
	{
		host: regexp.MustCompile(`:11434$|^ollama\.com$`),
		set: func(d *Dialect) {
			d.ImageTypes = intersect(d.ImageTypes, "image/png", "image/jpeg", "image/webp")
			d.FileTypes = nil
			d.ReasoningField = ""
		},
	},
	// OpenRouter reads a PDF for any model, and carries signatures in reasoning_details.
	// https://openrouter.ai/docs/guides/best-practices/reasoning-tokens
	{
		host: regexp.MustCompile(`(^|\.)openrouter\.ai$`),
		set: func(d *Dialect) {
			d.FileTypes = []string{"application/pdf"}
			d.SignCalls = false
			d.ResponsesOnly = false
			d.ResponsesForTools = false
			d.ResponsesForHostedTools = false
		},
	},
}

func intersect(types []string, allowed ...string) []string {
	return slices.DeleteFunc(types, func(t string) bool { return !slices.Contains(allowed, t) })
}
