package agent

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"time"

	"github.com/heddle/heddle"
	"github.com/heddle/heddle/chat"
	"github.com/heddle/heddle/internal/schema"
	"github.com/heddle/heddle/internal/toolcall"
)

// Tool is something that a model may call. It is immutable: its With methods
// return a changed copy, and one Tool can serve many agents.
type Tool struct {
	spec chat.Tool
	// mistake is reported by Compile.
	mistake error
	// state is the type of state that it needs, if any.
	state reflect.Type
	// fitsSchema is nil if the schema is beyond the checker.
	fitsSchema, decodes func(args json.RawMessage) error

	// One of these is set: for a function, a specialist or a handoff.
	run    func(ctx context.Context, state any, call chat.ToolCall) (chat.Message, error)
	attach func(builder any, node string, by supervisor) heddle.Sender[job]
	peer   string

	// final says that its result ends the run, and required that nothing else does.
	final, required bool

	needsApproval func(ctx context.Context, call chat.ToolCall) (bool, error)
	approvers     heddle.Answerers
	wrappers      []Wrapper
}

// Handler runs a tool call. Of the message that it returns only Content, Blocks,
// Artifact, Extra and IsError count.
type Handler func(ctx context.Context, call chat.ToolCall) (chat.Message, error)

// Wrapper surrounds a tool, to log, guard, cache or retry it. It gets a call that
// has been checked and approved, and may call next any number of times. Once next
// has returned [heddle.ErrPaused] it does only that, and the run pauses whatever the
// wrapper returns.
type Wrapper func(ctx context.Context, call chat.ToolCall, next Handler) (chat.Message, error)

// Func makes a tool of a function. The schema of the arguments comes from the
// struct A: its json tags give the names, `jsonschema:"..."` tags describe them, and
// a field is required unless it is omitempty or omitzero. fn runs only with
// arguments that fit.
//
// A string result goes to the model as it is, a [chat.Message] as from a [Handler],
// and anything else as JSON. An error goes to the model too, unless it is [Fatal].
//
// A call that has finished never runs again. One that pauses or is cut off by a
// crash runs again from the top, so put effects that must not repeat in [heddle.Once].
func Func[A, R any](name, description string, fn func(ctx context.Context, args A) (R, error)) Tool {
	return funcTool(name, description, fn != nil, func(ctx context.Context, _ any, args A) (R, error) { return fn(ctx, args) })
}

// StateFunc is [Func] for a function that reads or writes the agent's state. S is
// that state's type, or [State] to suit any agent. The writes are saved together
// with the result, even if that is an error. The calls of one reply run in
// parallel, so write to cells that merge.
func StateFunc[S, A, R any](name, description string, fn func(ctx context.Context, s *S, args A) (R, error)) Tool {
	t := funcTool(name, description, fn != nil, func(ctx context.Context, state any, args A) (R, error) {
		s, ok := state.(*S)
		if !ok {
			s = any(stateOf(state)).(*S)
		}
		return fn(ctx, s, args)
	})
	if _, general := any((*S)(nil)).(*State); !general {
		t.state = reflect.TypeFor[S]()
	}
	return t
}

var errNilFunc = errors.New("its function is nil; give it one")

func funcTool[A, R any](name, description string, complete bool, fn func(context.Context, any, A) (R, error)) Tool {
	t := typedTool[A](name, description)
	if !complete {
		t.mistake = errNilFunc
	}
	t.run = func(ctx context.Context, state any, call chat.ToolCall) (chat.Message, error) {
		args, err := decode[A](call.Args)
		if err != nil {
			return chat.Message{}, err
		}
		value, err := fn(ctx, state, args)
		if err != nil {
			return chat.Message{}, err
		}
		return resultOf(value)
	}
	return t
}

func typedTool[A any](name, description string) Tool {
	t := Tool{spec: chat.Tool{Name: name, Description: description, Schema: schema.For(reflect.TypeFor[A]())}}
	t.fitsSchema = checkerFor(t.spec.Schema)
	if t.fitsSchema == nil || !describesObject(t.spec.Schema) {
		t.mistake = fmt.Errorf("its arguments are a %s; make them a struct whose fields JSON can hold", reflect.TypeFor[A]())
	}
	t.decodes = func(args json.RawMessage) error {
		_, err := decode[A](args)
		return err
	}
	return t
}

// NewTool makes a tool whose schema is known only at run time. Arguments are
// checked against it first, unless it needs a remote reference, a draft other than
// 7 and 2020-12, or a pattern that package regexp lacks; then run must check them.
func NewTool(spec chat.Tool, run Handler) Tool {
	spec.Schema = slices.Clone(spec.Schema)
	if spec.Schema == nil {
		spec.Schema = json.RawMessage(`{"type":"object","properties":{}}`)
	}
	t := Tool{spec: spec, fitsSchema: checkerFor(spec.Schema)}
	t.run = func(ctx context.Context, _ any, call chat.ToolCall) (chat.Message, error) { return run(ctx, call) }
	if run == nil {
		t.mistake = errNilFunc
	} else if !describesObject(spec.Schema) {
		t.mistake = errors.New(`its Schema must be JSON with "type": "object"`)
	}
	return t
}

// Name returns the name by which a model calls the tool.
func (t Tool) Name() string { return t.spec.Name }

// WithWrapper returns the tool inside w, which goes around any earlier wrappers.
func (t Tool) WithWrapper(w Wrapper) Tool {
	if w == nil {
		t.mistake = errors.New("a wrapper is nil; give it a function")
	}
	t.wrappers = append(slices.Clip(t.wrappers), w)
	return t
}

// WithLimit returns the tool under a limit that all processes share. A long wait pauses the run.
func (t Tool) WithLimit(limit heddle.Limit) Tool {
	return t.WithWrapper(func(ctx context.Context, call chat.ToolCall, next Handler) (result chat.Message, err error) {
		ran := false
		err = limit.Do(ctx, func(ctx context.Context) (err error) {
			ran = true
			result, err = next(ctx, call)
			return err
		})
		if !ran && !errors.Is(err, heddle.ErrPaused) {
			return result, Fatal(err) // the model can do nothing about the limit itself
		}
		return result, err
	})
}

// WithTimeout returns the tool with a context that ends after d. If it then
// fails, the model is told that it took too long. Waiting for approval does not count.
func (t Tool) WithTimeout(d time.Duration) Tool {
	if d <= 0 {
		t.mistake = errors.New("its timeout must be positive")
	}
	return t.WithWrapper(func(ctx context.Context, call chat.ToolCall, next Handler) (chat.Message, error) {
		limited, cancel := context.WithTimeout(ctx, d)
		defer cancel()
		result, err := next(limited, call)
		if err != nil && limited.Err() != nil && ctx.Err() == nil {
			err = fmt.Errorf("the tool was stopped after %v, and may or may not have taken effect: %w", d, err)
		}
		return result, err
	})
}

func toolMistake[S any](t Tool) error {
	switch {
	case t.run == nil && t.attach == nil && t.peer == "" && t.mistake == nil:
		return errors.New("it is empty; make it with Func, StateFunc or NewTool")
	case t.mistake != nil:
		return t.mistake
	case !toolcall.ValidName(t.Name()):
		return errName
	case t.state != nil && t.state != reflect.TypeFor[S]():
		return fmt.Errorf("it was made for the state %s, but this agent's is %s", t.state, reflect.TypeFor[S]())
	case t.run == nil && len(t.wrappers) > 0:
		return errors.New("a specialist or a handoff takes no wrapper or timeout; put them on the tools of the agent behind it")
	}
	return nil
}

// Fatal marks a tool's error as not for the model: it fails the run instead, and
// continuing the thread runs that call again. So does a panic. Fatal(nil) is nil.
func Fatal(err error) error {
	if err == nil {
		return nil
	}
	return fatalError{err}
}

type fatalError struct{ error }

func (e fatalError) Unwrap() error { return e.error }
