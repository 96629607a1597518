package chat

import (
	"cmp"
	"context"
	"errors"

	"github.com/google/uuid"

	"github.com/heddle/heddle/internal/calltrace"
	"github.com/heddle/heddle/internal/engine"
	"github.com/heddle/heddle/internal/toolcall"
)

// Model is a language model. It is safe for concurrent use.
//
// Implement it directly to wrap other models, as for a fallback or a cache. To
// reach a new service, use [NewModel], which adds streaming and tracing.
type Model interface {
	// Generate returns the model's reply. With an error, usually an [*Error], it
	// returns as much of the reply as had arrived.
	Generate(ctx context.Context, req Request) (Message, error)
}

// GenerateFunc asks a service for a reply, for [NewModel]. It passes each piece
// to emit as it arrives, one call at a time, and returns the whole reply. If it
// emits nothing, the reply is streamed in one go.
//
// The request has been checked, its blocks are in their standard form, and each
// tool call in it is followed by its result. A tool call in the reply may have any
// text as its Args.
type GenerateFunc func(ctx context.Context, req Request, emit func(Chunk)) (Message, error)

// NewModel returns a Model that calls generate. Inside a run, its replies stream
// as token events and its calls are traced under the provider and name. It gives
// each reply and its chunks one fresh ID.
func NewModel(provider, name string, generate GenerateFunc) Model {
	return &model{provider, name, generate}
}

type model struct {
	provider, name string
	generate       GenerateFunc
}

func (m *model) Generate(ctx context.Context, req Request) (Message, error) {
	shield := engine.ShieldOf(ctx)
	switch {
	case shield != nil && shield.Live:
		return m.evaluate(ctx, shield, req)
	case shield != nil:
		return m.replay(ctx, shield, req)
	}
	recorder, err := newRecorder(ctx, req)
	if err != nil {
		return Message{}, err
	}
	return m.call(ctx, req, recorder)
}

// prepare returns a request as a GenerateFunc gets it.
func (m *model) prepare(ctx context.Context, req Request) (_ Request, err error) {
	req.Messages, err = withBlobs(ctx, req.Messages)
	if err != nil {
		return req, err
	}
	req, err = req.prepared()
	if err != nil {
		return req, m.named(&Error{Kind: ErrBadRequest, Err: err})
	}
	return req, nil
}

func (m *model) call(ctx context.Context, req Request, recorder recorder) (reply Message, err error) {
	req, err = m.prepare(ctx, req)
	if err != nil {
		return Message{}, err
	}
	if err := ctx.Err(); err != nil {
		return Message{}, err
	}
	out := replyStream{ctx: ctx, id: uuid.NewString(), toRun: !req.Quiet, onChunk: req.OnChunk}
	ctx, end := calltrace.Start(ctx, calltrace.Span{Kind: calltrace.Model, Name: m.name, Provider: m.provider, ID: out.id, Input: req})
	// Deferred, so that a panic in generate still closes the stream and the span.
	err = errors.New("the model panicked")
	defer func() {
		out.send(Chunk{Last: true, Failed: err != nil, Usage: reply.Usage})
		end(calltrace.Result{
			InputTokens:      reply.Usage.InputTokens,
			OutputTokens:     reply.Usage.OutputTokens,
			CacheReadTokens:  reply.Usage.CacheReadTokens,
			CacheWriteTokens: reply.Usage.CacheWriteTokens,
			Output:           reply,
			Err:              err,
		})
	}()

	reply, err = m.generate(ctx, req, out.emit)
	reply = reply.canonical()
	reply.ID = out.id
	reply.Role = RoleAssistant
	reply.Provider = cmp.Or(reply.Provider, m.provider)
	reply.Model = cmp.Or(reply.Model, m.name)
	var ids toolcall.IDs
	for i, call := range reply.ToolCalls {
		reply.ToolCalls[i].ID = ids.Take(call.ID, toolcall.RandomID)
	}
	if err == nil && !out.started {
		out.emitWhole(reply)
	}
	return reply, recorder.keep(ctx, reply, m.named(err))
}

// named says which model an *Error came from.
func (m *model) named(err error) error {
	e, ok := err.(*Error) //nolint:errorlint // a wrapped error has its text already
	if !ok || e.Provider != "" {
		return err
	}
	named := *e
	named.Provider = m.provider
	named.Model = m.name
	return &named
}

// replyStream hands the chunks of one reply to those who watch it.
type replyStream struct {
	ctx     context.Context
	id      string
	toRun   bool
	onChunk func(Chunk)
	started bool
}

// emit splits what a GenerateFunc gives it, so that a chunk holds one thing.
func (s *replyStream) emit(c Chunk) {
	if c.Reasoning != "" {
		s.send(Chunk{Reasoning: c.Reasoning})
	}
	if c.Text != "" {
		s.send(Chunk{Text: c.Text})
	}
	if c.Call != nil {
		s.send(Chunk{Call: new(*c.Call)})
	}
}

func (s *replyStream) emitWhole(reply Message) {
	for _, b := range reply.Parts() {
		switch b.Type {
		case BlockText:
			s.emit(Chunk{Text: b.Text})
		case BlockReasoning:
			s.emit(Chunk{Reasoning: b.Text})
		}
	}
	for i, c := range reply.ToolCalls {
		s.emit(Chunk{Call: &CallChunk{Index: i, ID: c.ID, Name: c.Name, Args: string(c.Args) + c.BadArgs}})
	}
}

func (s *replyStream) send(c Chunk) {
	s.started = true
	c.MessageID = s.id
	if s.onChunk != nil {
		s.onChunk(c)
	}
	if s.toRun && calltrace.Streaming(s.ctx) {
		calltrace.Token(s.ctx, c)
	}
}
