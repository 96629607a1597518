package chat

import (
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/heddle/heddle/internal/toolcall"
)

// Request is what a [Model] is asked.
type Request struct {
	// System is the instructions that go before Messages.
	System   string
	Messages []Message

	Tools []Tool
	// ToolChoice is empty to let the model decide, [AnyTool], [NoTool], or the
	// name of the tool that it must call.
	ToolChoice string
	// Schema, a JSON Schema of an object, asks for a reply in JSON. [Structured]
	// sets it from a Go type and checks the reply.
	Schema json.RawMessage

	// MaxTokens limits the reply. Zero means the model's configured limit.
	MaxTokens int
	// Temperature, if set, overrides the model's configured temperature.
	Temperature *float64

	// Quiet keeps the reply out of the run's stream, for a call that users should
	// not watch. The call is still traced.
	Quiet bool
	// OnChunk, if set, is called with each piece of the reply, in or outside a run.
	OnChunk func(Chunk) `json:"-"`
}

// Values of [Request.ToolChoice]. No tool can have these names.
const (
	AnyTool = "<any>"
	NoTool  = "<none>"
)

// prepared checks the request and returns it as a [GenerateFunc] gets it.
func (r Request) prepared() (Request, error) {
	r.Messages = withDistinctCalls(unfolded(r.Messages))
	for i, m := range r.Messages {
		if err := m.check(); err != nil {
			return r, fmt.Errorf("message %d: %w", i, err)
		}
		if m.Role != RoleAssistant {
			r.Messages[i].ToolCalls = nil // input can have them anywhere, and no provider takes that
		}
	}
	r.Messages = PairResults(r.Messages)
	for i, m := range r.Messages {
		m = m.canonical()
		if len(m.Blocks) > 0 {
			m.Blocks = m.Parts()
		}
		for j, b := range m.Blocks {
			m.Blocks[j] = b.prepared()
		}
		r.Messages[i] = m
	}
	switch {
	case len(r.Messages) == 0:
		return r, errors.New("it has no messages")
	case r.MaxTokens < 0:
		return r, errors.New("MaxTokens is negative")
	case r.Schema != nil && !isObject(r.Schema):
		return r, errors.New("its Schema is not a JSON object")
	}
	return r, r.checkTools()
}

func (b Block) prepared() Block {
	if b.Type != BlockImage && b.Type != BlockFile {
		return b
	}
	// An error would come again on every later turn, since the block is stored.
	if len(b.Data) == 0 && b.URL == "" && b.FileID == "" {
		return Text(fmt.Sprintf("[The %s is not shown: it has no valid base64 data, URL or file id.]", b.Type))
	}
	if len(b.Data) > 0 && b.MIMEType == "" {
		b.MIMEType, _, _ = strings.Cut(http.DetectContentType(b.Data), ";")
	}
	return b
}

func (r Request) checkTools() error {
	offered := map[string]bool{}
	for _, t := range r.Tools {
		switch {
		case !toolcall.ValidName(t.Name):
			return fmt.Errorf("tool name %.80q must be 1 to 64 letters, digits, _ or -", t.Name)
		case offered[t.Name]:
			return fmt.Errorf("two tools are named %q", t.Name)
		case t.Schema != nil && !isObject(t.Schema):
			return fmt.Errorf("the Schema of tool %q is not a JSON object", t.Name)
		}
		offered[t.Name] = true
		offered[AnyTool] = true
	}
	if r.ToolChoice != "" && r.ToolChoice != NoTool && !offered[r.ToolChoice] {
		return fmt.Errorf("ToolChoice is %.80q, but Tools has no such tool", r.ToolChoice)
	}
	return nil
}

func isObject(data json.RawMessage) bool {
	return json.Valid(data) && gjson.ParseBytes(data).IsObject()
}
