package mcpserver

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/tidwall/gjson"

	"github.com/heddle/heddle"
	"github.com/heddle/heddle/internal/apiclient"
	"github.com/heddle/heddle/internal/plaintext"
	"github.com/heddle/heddle/internal/state"
	"github.com/heddle/heddle/internal/suggest"
)

// These stand beside the state's fields in a tool's arguments and results.
const (
	threadArg    = "_thread_id"
	answersArg   = "_answers"
	questionsKey = "_questions"
)

var notInName = regexp.MustCompile(`[^a-zA-Z0-9_-]`)

// toolOf describes a graph, under a name that models take and that is not taken yet.
func toolOf(graph heddle.Topology, taken map[string]bool) *sdk.Tool {
	base := fmt.Sprintf("%.60s", notInName.ReplaceAllString(graph.Name, "_"))
	name := base
	for n := 2; taken[name]; n++ {
		name = fmt.Sprintf("%s_%d", base, n)
	}
	taken[name] = true

	input := propertiesOf(graph.Schemas.Input)
	if plaintext.TakesMessages(graph.Schemas.Input) {
		input[plaintext.MessagesField] = json.RawMessage(`{"type":"string","description":"The user's message."}`)
	}
	input[threadArg] = json.RawMessage(`{"type":"string","description":"Goes on with the thread of an earlier result. Leave it out to start anew."}`)
	input[answersArg] = json.RawMessage(`{"type":"object","description":"Answers that thread's questions, by their ids."}`)
	output := propertiesOf(graph.Schemas.Output)
	output[threadArg] = json.RawMessage(`{"type":"string"}`)
	output[questionsKey] = json.RawMessage(`{"type":"array","items":{"type":"object"},"description":"The questions that wait for answers."}`)

	return &sdk.Tool{
		Name:         name,
		Title:        graph.Name,
		Description:  cmp.Or(graph.Description, "Runs the graph "+graph.Name+"."),
		InputSchema:  map[string]any{"type": "object", "properties": input},
		OutputSchema: map[string]any{"type": "object", "properties": output, "required": []string{threadArg}},
	}
}

func propertiesOf(schema json.RawMessage) apiclient.Object {
	properties := apiclient.Object{}
	for name, property := range gjson.GetBytes(schema, "properties").ForEach {
		properties[name.Str] = json.RawMessage(property.Raw)
	}
	return properties
}

// checkOwnArgs refuses what would otherwise start a new thread, or leave the questions unanswered, without a word.
func checkOwnArgs(args apiclient.Object) error {
	thread := gjson.ParseBytes(args[threadArg])
	answers := gjson.ParseBytes(args[answersArg])
	if thread.Type != gjson.Null && thread.Type != gjson.String {
		return fmt.Errorf("%s must be a string, as an earlier result gave it", threadArg)
	}
	if answers.Type != gjson.Null && !answers.IsObject() {
		return fmt.Errorf("%s must be an object with each answer under its question's id", answersArg)
	}
	return nil
}

// checkNames refuses an argument that the protocol's own route would drop, since a model can correct it.
func checkNames(args apiclient.Object, graph heddle.Topology) error {
	fields := propertiesOf(graph.Schemas.Input)
	for _, name := range slices.Sorted(maps.Keys(args)) {
		if fields[name] == nil {
			return fmt.Errorf("the tool has no argument %.80q; %s", name, suggest.Hint(fmt.Sprintf("%.80s", name), slices.Sorted(maps.Keys(fields))))
		}
	}
	return nil
}

// resultOf gives a thread's values, and in words its reply or how to answer its questions.
func (c *call) resultOf(s apiclient.State) (*sdk.CallToolResult, error) {
	structured := map[string]any{threadArg: c.thread}
	for name, value := range s.Values {
		structured[name] = value
	}
	questions := s.Waiting()
	if len(questions) > 0 {
		structured[questionsKey] = questions
	}
	data, err := state.Marshal(structured)
	if err != nil {
		return nil, err
	}
	texts := []string{string(data)}
	reply, replied := apiclient.LastReply(s.Values)
	switch {
	case len(questions) > 0:
		texts = []string{howToAnswer(c.thread, questions)}
	case len(s.Next) > 0:
		texts = []string{fmt.Sprintf("The run has not finished: it has stopped before %q.", s.Next), string(data)}
	case replied:
		texts = []string{reply.Text(), fmt.Sprintf("To go on with this conversation, pass %q: %q.", threadArg, c.thread)}
	}
	result := &sdk.CallToolResult{StructuredContent: json.RawMessage(data)}
	for _, text := range texts {
		result.Content = append(result.Content, &sdk.TextContent{Text: text})
	}
	return result, nil
}

func howToAnswer(thread string, questions []apiclient.Question) string {
	var text strings.Builder
	text.WriteString("The run has not finished: it waits for the user to answer.\n")
	for _, q := range questions {
		fmt.Fprintf(&text, "Question %s: %s\nThe JSON Schema of its answer: %s\n", q.ID, q.InWords(), q.AnswerSchema())
	}
	fmt.Fprintf(&text, `Ask the user, and then call this tool again with {%q: %q, %q: {%q: ANSWER}}.`, threadArg, thread, answersArg, questions[0].ID)
	return text.String()
}
