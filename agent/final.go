package agent

import (
	"context"
	"errors"
	"slices"

	"github.com/heddle/heddle/chat"
)

const (
	answerName = "final_answer"
	reminder   = "That is not an answer yet. Call the tool " + answerName + " with your answer."
)

// WithFinalResult returns the tool as one that ends the run. Once the reply's other
// calls have finished, the text of its result becomes the agent's final reply, and
// the model is not asked again. An error goes to the model as usual. Of several
// such results to one reply, the last counts.
func (t Tool) WithFinalResult() Tool {
	if t.peer != "" {
		t.mistake = errors.New("a handoff cannot end the run; remove WithFinalResult")
	}
	t.final = true
	return t
}

// FinalAnswer returns the tool "final_answer", by which an agent must answer with
// a T, a struct as for [Func]. accept gets an answer that fits the schema, and
// writes it to the state. Its error goes to the model, which tries again, and so
// does a reminder if the model replies in text. MaxTurns bounds those tries.
//
// An accepted answer ends the run, and its JSON is the agent's final reply.
func FinalAnswer[S, T any](accept func(ctx context.Context, s *S, answer T) error) Tool {
	const description = "Gives your final answer, and ends your turn. You must answer with this tool, once you have all that you need."
	t := StateFunc(answerName, description, func(ctx context.Context, s *S, answer T) (T, error) {
		return answer, accept(ctx, s, answer)
	})
	if accept == nil {
		t.mistake = errNilFunc
	}
	t.required = true
	return t.WithFinalResult()
}

// owesAnswer reports whether a reply in text leaves the member's work unfinished.
func (m *member[S]) owesAnswer(l loop) bool {
	return m.tools[answerName].required && !l.Closed && !slices.Contains(l.Withheld, answerName)
}

// withReminders follows each reply in text that did not end a run with the reason.
// They are made anew for each request, so that no client shows one as the user's.
func withReminders(messages []chat.Message) []chat.Message {
	out := make([]chat.Message, 0, len(messages)+1)
	for i, m := range messages {
		out = append(out, m)
		unanswered := i == len(messages)-1 || messages[i+1].Role == chat.RoleAssistant
		if m.Role == chat.RoleAssistant && unanswered {
			out = append(out, chat.User(reminder))
		}
	}
	return out
}

// close ends the run with a tool's result. It is written as a reply, because that
// is where people, clients and supervisors look for the answer.
func (m *member[S]) close(s *State, l loop) {
	reply := chat.Assistant(*l.Final)
	reply.Name = m.Name
	s.Messages.Append(reply)
	l.Final = nil
	l.Closed = true
	s.AgentLoops.Put(m.graph, l)
}
