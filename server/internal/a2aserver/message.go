package a2aserver

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"strings"

	"github.com/a2aproject/a2a-go/v2/a2a"
	"github.com/google/uuid"
	"github.com/tidwall/gjson"

	"github.com/heddle/heddle/internal/apiclient"
	"github.com/heddle/heddle/internal/plaintext"
	"github.com/heddle/heddle/internal/rawjson"
	"github.com/heddle/heddle/internal/state"
)

func badMessage(format string, args ...any) error {
	return a2a.NewError(a2a.ErrInvalidParams, fmt.Sprintf(format, args...))
}

// send starts the run that a message asks for, and returns its task. The same message makes one run, however often it comes.
func (h handler) send(ctx context.Context, m *a2a.Message) (task, error) {
	if m == nil || m.ID == "" {
		return task{}, badMessage("give a message with a messageId")
	}
	said, err := contentOf(m.Parts)
	if err != nil {
		return task{}, err
	}
	whole, err := json.Marshal(m)
	if err != nil {
		return task{}, err
	}
	key := apiclient.DerivedID(h.Caller, h.Assistant, string(whole))
	body := apiclient.RunRequest{Assistant: h.Assistant, Modes: []string{apiclient.TokenMode}}
	if m.TaskID != "" {
		return h.answer(ctx, m.TaskID, key, said, body)
	}
	body.Input, err = h.inputOf(said)
	if err != nil {
		return task{}, err
	}
	thread := cmp.Or(m.ContextID, key)
	if len(thread) != len(key) || uuid.Validate(thread) != nil {
		thread = apiclient.DerivedID(h.Caller, h.Assistant, m.ContextID)
		quoted, _ := state.Marshal(m.ContextID) // a string always encodes
		body.Metadata = apiclient.Object{contextField: quoted}
	}
	run, err := h.Conn.Start(ctx, thread, key, body)
	return task{runs: []apiclient.Run{run}}, err
}

func (h handler) answer(ctx context.Context, id a2a.TaskID, key string, said content, body apiclient.RunRequest) (task, error) {
	t, err := h.find(ctx, id)
	if err != nil {
		return t, err
	}
	for _, run := range t.runs {
		if apiclient.Text(run.Metadata, apiclient.KeyField) == key {
			return t, nil
		}
	}
	now, err := h.describe(ctx, t)
	if err != nil {
		return t, err
	}
	if now.Status.State != a2a.TaskStateInputRequired {
		return t, a2a.NewError(a2a.ErrUnsupportedOperation, "the task waits for no input; to start another, send the message without a taskId")
	}
	s, err := h.Conn.State(ctx, t.thread(), "")
	if err != nil {
		return t, err
	}
	if questions := s.Waiting(); len(questions) > 0 {
		resume, err := state.Marshal(answersIn(said, questions))
		if err != nil {
			return t, err
		}
		body.Command = &apiclient.Command{Resume: resume}
	}
	run, err := h.Conn.Start(ctx, t.thread(), key, body)
	t.runs = append(t.runs, run)
	return t, err
}

// content is a message's parts, by kind.
type content struct {
	text string
	// data has each data part, and files each file as a block of a chat message.
	data  []json.RawMessage
	files []map[string]any
}

func contentOf(parts a2a.ContentParts) (content, error) {
	var c content
	var texts []string
	for _, part := range parts {
		if part == nil {
			return c, badMessage("a part is null")
		}
		switch part.Content.(type) {
		case a2a.Text:
			texts = append(texts, part.Text())
		case a2a.Data:
			data, err := state.Marshal(part.Data())
			if err != nil {
				return c, err
			}
			c.data = append(c.data, data)
		default:
			c.files = append(c.files, blockOf(part))
		}
	}
	if len(parts) == 0 {
		return c, badMessage("the message has no parts")
	}
	c.text = strings.Join(texts, "\n")
	return c, nil
}

func blockOf(file *a2a.Part) map[string]any {
	block := map[string]any{"type": "file", "mime_type": file.MediaType, "filename": file.Filename}
	if strings.HasPrefix(file.MediaType, "image/") {
		block["type"] = "image"
	}
	if file.URL() != "" {
		block["url"] = file.URL()
	} else {
		block["base64"] = file.Raw()
	}
	return block
}

// inputOf takes data as the state's fields, and text and files as a user's message.
func (h handler) inputOf(said content) (json.RawMessage, error) {
	input := map[string]any{}
	for _, data := range said.data {
		fields, isObject := rawjson.Decode(data).(map[string]any)
		if !isObject {
			return nil, badMessage("a data part must be an object of the graph's input fields")
		}
		maps.Copy(input, fields)
	}
	field, value := plaintext.Input(h.Graph.Schemas.Input, said.text)
	switch {
	case len(said.files) > 0 && field != plaintext.MessagesField:
		return nil, a2a.NewError(a2a.ErrUnsupportedContentType, "this graph has no messages, so it takes no files")
	case len(said.files) > 0:
		blocks := said.files
		if said.text != "" {
			blocks = append([]map[string]any{{"type": "text", "text": said.text}}, blocks...)
		}
		input[field] = []any{map[string]any{"type": "human", "content": blocks}}
	case said.text == "":
	case field == "":
		return nil, badMessage("this graph takes no text; send a data part that fits %s", h.Graph.Schemas.Input)
	case input[field] != nil:
		return nil, badMessage("both the text and a data part set %q; give only one", field)
	default:
		input[field] = value
	}
	return state.Marshal(input)
}

// answersIn returns a message's answers by id. Unless it has ids, it answers the first question.
func answersIn(said content, questions []apiclient.Question) apiclient.Object {
	first := questions[0]
	if len(said.data) == 0 {
		return apiclient.Object{first.ID: plaintext.Answer(first.AnswerSchema(), said.text)}
	}
	answer := gjson.ParseBytes(said.data[0])
	// A data part of 0.3 must be an object, and this is how LangGraph wraps any other answer.
	if wrapped := answer.Get("resume"); wrapped.Exists() && len(answer.Map()) == 1 {
		answer = wrapped
	}
	byID := apiclient.Object{}
	for _, q := range questions {
		if given := answer.Get(q.ID); given.Exists() {
			byID[q.ID] = json.RawMessage(given.Raw)
		}
	}
	if len(byID) == 0 {
		byID[first.ID] = json.RawMessage(answer.Raw)
	}
	return byID
}

// questionParts has the first question in words, and all of them as data.
func questionParts(questions []apiclient.Question, refusal *apiclient.Failure) []*a2a.Part {
	text := questions[0].InWords()
	if refusal != nil {
		text = refusal.Message + "\n" + text
	}
	return []*a2a.Part{a2a.NewTextPart(text), dataPart(map[string]any{"questions": questions})}
}

// resultPart is a conversation's last reply, or any other state as data.
func resultPart(values apiclient.Object) *a2a.Part {
	if reply, replied := apiclient.LastReply(values); replied {
		return a2a.NewTextPart(reply.Text())
	}
	return dataPart(values)
}

// dataPart holds plain maps, since the SDK converts only those to 0.3 as they are.
func dataPart(value any) *a2a.Part {
	data, _ := state.Marshal(value) // it has just been read as JSON
	return a2a.NewDataPart(rawjson.Decode(data))
}
