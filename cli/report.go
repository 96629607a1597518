package cli

import (
	"bytes"
	"encoding/json"
	"fmt"
	"strings"

	"github.com/heddle/heddle"
	"github.com/heddle/heddle/chat"
	"github.com/heddle/heddle/internal/plaintext"
)

const (
	answerField = "answer"
	// lineWidth is the longest value that is shown beside its name.
	lineWidth = 100
)

// report is a thread as --json prints it.
type report struct {
	Thread     string            `json:"thread"`
	Status     heddle.Status     `json:"status"`
	Values     heddle.JSON       `json:"values"`
	Interrupts []heddle.Question `json:"interrupts"`
	Waits      []heddle.Wait     `json:"waits,omitempty"`
	Signals    []heddle.Signal   `json:"signals,omitempty"`

	next []string
}

func reportOfResult(end heddle.Result[heddle.JSON]) report {
	return reportOf(end.Thread, snapshot{
		Status:     end.Status,
		Values:     end.Values,
		Interrupts: end.Interrupts,
		Waits:      end.Waits,
		Next:       end.Next,
	})
}

func reportOf(id string, state snapshot) report {
	r := report{
		Thread:     id,
		Status:     state.Status,
		Values:     state.Values,
		Interrupts: state.Interrupts,
		Waits:      state.Waits,
		Signals:    state.Signals,
		next:       state.Next,
	}
	if r.Values == nil {
		r.Values = heddle.JSON("{}")
	}
	if r.Interrupts == nil {
		r.Interrupts = []heddle.Question{}
	}
	return r
}

// showOutput prints what a call produced: its answer or last message if the graph
// has such a thing, and otherwise the state.
func (r *runner) showOutput(result report, watch *progress) {
	values := fieldsOf(result.Values)
	paused := result.Status != heddle.StatusIdle
	if !r.replies {
		if !paused {
			r.showValues(values)
		}
		return
	}
	answer, _ := asText(values.get(answerField))
	reply := lastReply(values)
	wroteReply := watch.written[messagesField] && reply.Role == chat.RoleAssistant
	wroteAnswer := watch.written[answerField] && answer != ""
	if wroteReply && !wroteAnswer {
		if text := reply.Text(); text != "" && !watch.streamed[reply.ID] {
			r.stdout.printf("%s\n", strings.TrimRight(text, "\n"))
		}
		return
	}
	if answer != "" && (watch.written[answerField] || paused) {
		r.stdout.printf("%s\n", strings.TrimRight(answer, "\n"))
		return
	}
	for _, f := range values {
		if !paused && watch.written[f.name] && string(f.value) != `""` {
			r.showValues(fields{f})
		}
	}
}

// lastReply returns the last message of a state. It is zero if the field holds anything else.
func lastReply(values fields) chat.Message {
	var messages []heddle.JSON
	err := json.Unmarshal(values.get(messagesField), &messages)
	if err != nil || len(messages) == 0 {
		return chat.Message{}
	}
	var last chat.Message
	if err := json.Unmarshal(messages[len(messages)-1], &last); err != nil {
		return chat.Message{}
	}
	return last
}

func (e *Env) showValues(values fields) {
	for _, f := range values {
		if text := plain(f.value); strings.Contains(text, "\n") {
			e.stdout.printf("%s:\n%s\n", oneLine(f.name), indent(text, "  "))
		} else {
			e.stdout.printf("%s: %s\n", oneLine(f.name), text)
		}
	}
}

// plain shows a string as its text, and any other value as JSON, indented if it is long.
func plain(value heddle.JSON) string {
	if text, ok := asText(value); ok && text != "" {
		return text
	}
	var indented bytes.Buffer
	if len(value) <= lineWidth || json.Indent(&indented, value, "", "  ") != nil {
		return string(value)
	}
	return indented.String()
}

func (e *Env) showQuestion(q heddle.Question) {
	if members := fieldsOf(q.Value); members != nil {
		e.stdout.printf("\n%s asks %q:\n", q.Node, q.Name)
		e.showMembers(members, "  ")
	} else {
		e.stdout.printf("\n%s\n", strings.TrimRight(plain(q.Value), "\n"))
	}
	if q.Problem != "" {
		e.stdout.printf("The last answer could not be used: %s\n", q.Problem)
	}
	if !q.Deadline.IsZero() {
		e.stdout.printf("At %s the answer becomes %s.\n", localTime(q.Deadline), q.Default)
	}
}

// showMembers prints an object in full, with its text as text, since a person
// must be able to read what they approve.
func (e *Env) showMembers(members fields, margin string) {
	for _, f := range members {
		inner := fieldsOf(f.value)
		text := plain(f.value)
		switch {
		case inner != nil:
			e.stdout.printf("%s%s:\n", margin, oneLine(f.name))
			e.showMembers(inner, margin+"  ")
		case strings.Contains(text, "\n"):
			e.stdout.printf("%s%s:\n%s\n", margin, oneLine(f.name), indent(text, margin+"  | "))
		default:
			e.stdout.printf("%s%s: %s\n", margin, oneLine(f.name), text)
		}
	}
}

func promptFor(q heddle.Question) string {
	if plaintext.TakesBool(q.Schema) {
		return fmt.Sprintf("%s [y/n]> ", q.Name)
	}
	return q.Name + "> "
}

// showResume prints the command that answers each question.
func (e *Env) showResume(id string, questions []heddle.Question) {
	e.stdout.printf("Thread %s is paused. Answer with:\n", oneLine(id))
	for _, q := range questions {
		answer := "ANSWER"
		comment := ""
		if plaintext.TakesBool(q.Schema) {
			answer = "true"
		}
		var flags []string
		if len(questions) > 1 {
			flags = []string{"--interrupt", q.ID}
			comment = "  # " + clip(plain(q.Value), 40)
		}
		e.stdout.printf("  %s%s\n", e.commandLine("resume", flags, id, answer), comment)
	}
}
