package agent

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"

	"github.com/heddle/heddle"
	"github.com/heddle/heddle/chat"
	"github.com/heddle/heddle/internal/engine"
)

// ApprovalName is the Name of the [heddle.Question] whose Value is an [Approval].
const ApprovalName = engine.ApprovalName

// Approval asks whether a tool call may run. The answer is true to approve, false
// or a string with the reason to reject, or an [Edit]. A form can send the object
// {"approve": bool, "reason": string, "args": object}, which the question's Schema
// describes.
type Approval struct {
	Agent  string          `json:"agent"`
	Tool   string          `json:"tool"`
	CallID string          `json:"call_id"`
	Args   json.RawMessage `json:"args"`
	// Problem says why the last answer's arguments could not be used.
	Problem string `json:"problem,omitempty"`
}

// Edit is the answer that approves a call with other arguments. The model is told
// of the change.
type Edit struct {
	// Args take the place of all the call's arguments.
	Args any `json:"args"`
}

// WithApproval returns the tool with a pause before each call, until a person
// answers its [Approval]. Each call has its own question, and the graph needs a Saver.
func (t Tool) WithApproval() Tool {
	t.needsApproval = func(context.Context, chat.ToolCall) (bool, error) { return true, nil }
	return t
}

// WithApprovalIf is [Tool.WithApproval] for the calls that needed picks. It gets
// arguments that fit the schema, and its error fails the run.
func (t Tool) WithApprovalIf(needed func(ctx context.Context, call chat.ToolCall) (bool, error)) Tool {
	if needed == nil {
		t.mistake = errors.New("WithApprovalIf has a nil function; give it one, or use WithApproval")
	}
	// Saved, or a change of mind during the pause would run a call that was rejected.
	t.needsApproval = func(ctx context.Context, call chat.ToolCall) (bool, error) {
		return heddle.Once(ctx, ApprovalName, func(ctx context.Context, _ string) (bool, error) { return needed(ctx, call) })
	}
	return t
}

// WithApprovers returns the tool with only some people able to approve its calls. By default
// that is anyone but a guest. Alone, it also makes every call need approval.
func (t Tool) WithApprovers(who heddle.Answerers) Tool {
	if t.needsApproval == nil {
		t = t.WithApproval()
	}
	t.approvers = who
	return t
}

// approve asks about a job if it must, and writes the answer into it.
func (t Tool) approve(ctx context.Context, agent string, j *job) error {
	needed, err := t.needsApproval(ctx, j.Call)
	if err != nil {
		return fmt.Errorf("deciding whether tool %q needs approval: %w", t.Name(), err)
	}
	q := question{Approval{Agent: agent, Tool: t.Name(), CallID: j.Call.ID, Args: j.Call.Args}, t}
	for needed {
		d, err := heddle.Interrupt[decision](ctx, ApprovalName, t.approvers.Ask(q))
		if err != nil {
			return err
		}
		if !d.Approve {
			j.Refusal = "The user rejected this call, so it did not run."
			if d.Reason != "" {
				j.Refusal += " Their reason: " + d.Reason
			}
			return nil
		}
		if d.Args == nil {
			return nil
		}
		edited := j.Call
		edited.Args = d.Args
		edited = chat.Assistant("", edited).ToolCalls[0]
		if err := t.checkCall(edited); err != nil {
			q.Problem = err.Error()
			continue
		}
		j.Edited = !bytes.Equal(edited.Args, j.Call.Args)
		j.Call = edited
		needed = false
	}
	return nil
}

type question struct {
	Approval
	tool Tool
}

// AnswerSchema has the tool's own schema for edited arguments, where that can
// stand inside another.
func (q question) AnswerSchema() json.RawMessage {
	nested := answerSchema(q.tool.spec.Schema)
	if q.tool.fitsSchema == nil || bytes.Contains(nested, []byte(`"$ref"`)) || checkerFor(nested) == nil {
		return decision{}.JSONSchema()
	}
	return nested
}

func answerSchema(args json.RawMessage) json.RawMessage {
	return fmt.Appendf(nil, `{"type":["object","boolean","string"],`+
		`"description":"true approves; false, or a text with the reason, rejects","properties":{`+
		`"approve":{"type":"boolean","description":"Whether the call may run"},`+
		`"reason":{"type":"string","description":"Why not, for the model"},`+
		`"args":%s},"minProperties":1,"additionalProperties":false}`, args)
}

// decision is any answer to an Approval.
type decision struct {
	Approve bool            `json:"approve"`
	Reason  string          `json:"reason,omitempty"`
	Args    json.RawMessage `json:"args,omitempty"`
}

func (decision) JSONSchema() json.RawMessage {
	return answerSchema(json.RawMessage(`{"type":"object"}`))
}

func (d *decision) UnmarshalJSON(data []byte) error {
	*d = decision{}
	data = bytes.TrimSpace(data)
	switch {
	case bytes.HasPrefix(data, []byte(`"`)):
		return json.Unmarshal(data, &d.Reason)
	case !bytes.HasPrefix(data, []byte(`{`)):
		return json.Unmarshal(data, &d.Approve)
	}
	var form struct {
		Approve *bool
		Reason  string
		Args    json.RawMessage
	}
	if err := json.Unmarshal(data, &form); err != nil {
		return err
	}
	*d = decision{Approve: form.Args != nil && form.Reason == "", Reason: form.Reason, Args: form.Args}
	if form.Approve != nil {
		d.Approve = *form.Approve
	}
	return nil
}
