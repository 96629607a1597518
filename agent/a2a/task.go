package a2a

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"time"

	sdk "github.com/a2aproject/a2a-go/v2/a2a"
	"github.com/a2aproject/a2a-go/v2/a2aclient"

	"github.com/heddle/heddle"
	"github.com/heddle/heddle/agent"
	"github.com/heddle/heddle/internal/engine"
	"github.com/heddle/heddle/internal/plaintext"
)

// QuestionName is the Name of the [heddle.Question] whose Value is a [Question].
const QuestionName = "a2a_input"

// Question is what a remote agent asks. An answer that is an object goes to it as data, and any other as text.
type Question struct {
	// Agent is the tool's name.
	Agent string `json:"agent"`
	Text  string `json:"text"`
	// Data has the data parts of the agent's message.
	Data []json.RawMessage `json:"data,omitempty"`
}

// progress is what is recorded of a task.
type progress struct {
	Task    sdk.TaskID    `json:"task,omitempty"`
	Context string        `json:"context,omitempty"`
	State   sdk.TaskState `json:"state"`
	// Text and Data are its result, or else what its status says.
	Text string            `json:"text,omitempty"`
	Data []json.RawMessage `json:"data,omitempty"`
}

type remote struct {
	client *a2aclient.Client
	name   string
}

func (r remote) do(ctx context.Context, assignment string) (string, error) {
	message := sdk.NewMessage(sdk.MessageRoleUser, sdk.NewTextPart(assignment))
	for {
		p, err := r.turn(ctx, message)
		if err != nil {
			// The task may be under way, so the model must not be left to start another.
			return "", agent.Fatal(err)
		}
		switch p.State {
		case sdk.TaskStateCompleted:
			return p.inWords(), nil
		case sdk.TaskStateInputRequired:
		default:
			return "", fmt.Errorf("the agent's task is in the state %s: %s", p.State, p.inWords())
		}
		answer, err := heddle.Interrupt[json.RawMessage](ctx, QuestionName, Question{Agent: r.name, Text: p.Text, Data: p.Data})
		if err != nil {
			return "", agent.Fatal(err)
		}
		message = sdk.NewMessageForTask(sdk.MessageRoleUser, sdk.TaskInfo{TaskID: p.Task, ContextID: p.Context}, partOf(answer))
	}
}

// turn sends a message, and waits until its task has ended or needs input.
func (r remote) turn(ctx context.Context, message *sdk.Message) (progress, error) {
	sent, err := heddle.Once(ctx, "a2a send", func(ctx context.Context, key string) (progress, error) {
		message.ID = key
		result, err := r.client.SendMessage(ctx, &sdk.SendMessageRequest{Message: message, Config: &sdk.SendMessageConfig{ReturnImmediately: true}})
		if err != nil {
			return progress{}, err
		}
		return progressOf(result)
	})
	// An agent may return a task as it was before the message, so one that needs input is read once more.
	if err != nil || sent.State.Terminal() {
		return sent, err
	}
	return heddle.Once(ctx, "a2a wait", func(ctx context.Context, _ string) (progress, error) {
		p, err := r.wait(ctx, sent.Task)
		if ctx.Err() != nil && !engine.GoesOnElsewhere(ctx) {
			err = errors.Join(err, r.cancel(ctx, sent.Task))
		}
		return p, err
	})
}

// wait polls, since that is what every agent supports.
func (r remote) wait(ctx context.Context, id sdk.TaskID) (progress, error) {
	const (
		slowest  = 2 * time.Second
		patience = time.Minute
	)
	answered := time.Now()
	for pause := 25 * time.Millisecond; ; pause = min(pause*3/2, slowest) {
		select {
		case <-ctx.Done():
			return progress{}, ctx.Err()
		case <-time.After(pause):
		}
		task, err := r.client.GetTask(ctx, &sdk.GetTaskRequest{ID: id})
		if errors.Is(err, sdk.ErrTaskNotFound) || err != nil && time.Since(answered) > patience {
			return progress{}, err
		}
		if err != nil {
			continue
		}
		answered = time.Now()
		if state := task.Status.State; state != sdk.TaskStateSubmitted && state != sdk.TaskStateWorking {
			return progressOf(task)
		}
	}
}

func (r remote) cancel(ctx context.Context, id sdk.TaskID) error {
	ctx, stop := context.WithTimeout(context.WithoutCancel(ctx), 5*time.Second)
	defer stop()
	_, err := r.client.CancelTask(ctx, &sdk.CancelTaskRequest{ID: id})
	return err
}

func progressOf(result sdk.SendMessageResult) (progress, error) {
	p := progress{State: sdk.TaskStateCompleted}
	var parts sdk.ContentParts
	switch result := result.(type) {
	case *sdk.Message:
		parts = result.Parts
	case *sdk.Task:
		p = progress{Task: result.ID, Context: result.ContextID, State: result.Status.State}
		parts = partsOf(result)
	}
	var text strings.Builder
	for _, part := range parts {
		if part == nil {
			continue
		}
		switch part.Content.(type) {
		case sdk.Text:
			text.WriteString(part.Text())
		case sdk.Data:
			data, err := json.Marshal(part.Data())
			if err != nil {
				return p, err
			}
			p.Data = append(p.Data, data)
		default:
			fmt.Fprintf(&text, "\n[A file that is not shown: %s %s %s]\n", part.Filename, part.MediaType, part.URL())
		}
	}
	p.Text = strings.TrimSpace(text.String())
	return p, nil
}

// partsOf returns a completed task's artifacts or, without those, its status's message.
func partsOf(task *sdk.Task) (parts sdk.ContentParts) {
	for _, artifact := range task.Artifacts {
		if artifact != nil && task.Status.State == sdk.TaskStateCompleted {
			parts = append(parts, artifact.Parts...)
			parts = append(parts, sdk.NewTextPart("\n"))
		}
	}
	if parts == nil && task.Status.Message != nil {
		return task.Status.Message.Parts
	}
	return parts
}

func (p progress) inWords() string {
	lines := []string{p.Text}
	for _, data := range p.Data {
		lines = append(lines, string(data))
	}
	return strings.TrimSpace(strings.Join(lines, "\n"))
}

func partOf(answer json.RawMessage) *sdk.Part {
	var object map[string]any
	if json.Unmarshal(answer, &object) == nil && object != nil {
		return sdk.NewDataPart(object)
	}
	return sdk.NewTextPart(plaintext.Show(answer))
}
