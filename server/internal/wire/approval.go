package wire

import (
	"fmt"

	"github.com/tidwall/gjson"

	"github.com/heddle/heddle"
	"github.com/heddle/heddle/agent"
	"github.com/heddle/heddle/internal/journal"
	"github.com/heddle/heddle/internal/rawjson"
)

// Front ends know an approval of a tool call in the forms of LangChain's middleware and of the
// agent inbox. Those are made and read here, so the log holds only the agent's own.

// withReview returns a question's value with LangChain's description of it added, if it is an approval.
func withReview(q heddle.Question) JSON {
	tool := gjson.GetBytes(q.Value, "tool")
	described := gjson.GetBytes(q.Value, "action_requests").Exists() // as one is that a remote node has passed up
	if q.Name != agent.ApprovalName || tool.Type != gjson.String || described {
		return q.Value
	}
	request := Fields{"name": tool.Str, "args": JSON("{}")}
	if args := gjson.GetBytes(q.Value, "args"); args.IsObject() {
		request["args"] = JSON(args.Raw)
	}
	if problem := gjson.GetBytes(q.Value, "problem").Str; problem != "" {
		request["description"] = problem
	}
	review := Fields{"action_name": tool.Str, "allowed_decisions": []string{"approve", "edit", "reject"}}
	if schema := gjson.GetBytes(q.Schema, "properties.args"); schema.IsObject() {
		review["args_schema"] = JSON(schema.Raw)
	}
	requests, _ := rawjson.Marshal([]Fields{request}) // these hold only text and JSON
	reviews, _ := rawjson.Marshal([]Fields{review})
	return With(With(q.Value, "action_requests", requests), "review_configs", reviews)
}

// TranslateDecisions returns answers, by id, with each list of decisions about approvals in the agent's form.
// A list without an id is for all the questions that wait, in their order. Other answers stay as they are.
func TranslateDecisions(answers map[string][]byte, waiting []journal.Question) (map[string][]byte, error) {
	translated := map[string][]byte{}
	for id, answer := range answers {
		decisions := decisionsIn(answer)
		questions := approvalsFor(id, waiting)
		if decisions == nil || questions == nil {
			translated[id] = answer
			continue
		}
		if len(decisions) != len(questions) {
			return nil, fmt.Errorf("it has %d decisions for %d tool calls; give one for each, in their order, or answer by id", len(decisions), len(questions))
		}
		for i, q := range questions {
			var err error
			translated[q.ID], err = answerOf(decisions[i], gjson.GetBytes(q.Value, "tool").Str)
			if err != nil {
				return nil, fmt.Errorf("decision %d: %w", i, err)
			}
		}
	}
	return translated, nil
}

// decisionsIn returns those of {"decisions": […]}, or of the inbox's bare list. It returns nil for any other answer.
func decisionsIn(answer []byte) []gjson.Result {
	list := gjson.ParseBytes(answer)
	if list.IsObject() {
		list = list.Get("decisions")
	}
	if !list.IsArray() {
		return nil
	}
	return append([]gjson.Result{}, list.Array()...)
}

// approvalsFor returns the questions that an id stands for, or nil unless all are approvals.
func approvalsFor(id string, waiting []journal.Question) (approvals []journal.Question) {
	for _, q := range waiting {
		if id != "" && id != q.ID {
			continue
		}
		if q.Name != agent.ApprovalName {
			return nil
		}
		approvals = append(approvals, q)
	}
	return approvals
}

// answerOf takes a decision of the middleware's, or one of the inbox's, whose words come second here.
func answerOf(decision gjson.Result, tool string) ([]byte, error) {
	switch kind := decision.Get("type").Str; kind {
	case "approve", "accept":
		return JSON("true"), nil
	case "reject", "ignore":
		return rawjson.Marshal(Fields{"approve": false, "reason": decision.Get("message").Str})
	case "response":
		return rawjson.Marshal(Fields{"approve": false, "reason": decision.Get("args").Str})
	case "edit":
		return editOf(decision, tool)
	default:
		return nil, fmt.Errorf("its type is %.40q; give approve, edit or reject", kind)
	}
}

func editOf(decision gjson.Result, tool string) ([]byte, error) {
	name := decision.Get("edited_action.name")
	args := decision.Get("edited_action.args")
	if !decision.Get("edited_action").Exists() {
		name = decision.Get("args.action")
		args = decision.Get("args.args")
	}
	if !args.IsObject() {
		return nil, fmt.Errorf(`an edit needs "edited_action": {"name": %q, "args": {…}}`, tool)
	}
	if name.Exists() && name.Str != tool {
		return nil, fmt.Errorf("an edit cannot turn a call of %q into one of %.80q; reject it, with a message that says what to call", tool, name.Str)
	}
	return rawjson.Marshal(Fields{"args": JSON(args.Raw)})
}
