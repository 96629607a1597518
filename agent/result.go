package agent

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/google/uuid"

	"github.com/heddle/heddle/chat"
	"github.com/heddle/heddle/internal/userjson"
)

// maxAttachmentBytes keeps a result, in base64, within a task's default write limit.
const maxAttachmentBytes = 8 << 20

func resultOf(value any) (chat.Message, error) {
	switch v := value.(type) {
	case string:
		return chat.Message{Content: v}, nil
	case chat.Message:
		return v, nil
	}
	data, err := userjson.Marshal(value)
	if err != nil {
		return chat.Message{}, fmt.Errorf("the tool ran, but its result cannot be written as JSON: %w", err)
	}
	return chat.Message{Content: string(data)}, nil
}

// record adds the outcome of a job to the conversation, and returns that message.
func (m *member[S]) record(s *State, j job, result chat.Message, err error) chat.Message {
	if err == nil {
		err = checkAttachments(result)
	}
	if err != nil {
		result = chat.ToolError(j.Call, "Error: "+err.Error())
	}
	out := chat.ToolResult(j.Call, result.Content)
	out.ID = uuid.NewString()
	out.IsError = result.IsError
	out.Artifact = result.Artifact
	out.Extra = result.Extra
	out.Blocks = slices.Clone(result.Blocks)
	if m.tools[j.Call.Name].final && !out.IsError {
		l := m.loop(s)
		l.Final = new(strings.ToValidUTF8(out.Text(), "\uFFFD"))
		s.AgentLoops.Put(m.graph, l)
	}
	cutText(&out, m.MaxResultBytes)
	if j.Edited {
		out.Content = fmt.Sprintf("[The user changed the arguments to %s]\n%s", j.Call.Args, out.Content)
	}
	s.Messages.Append(out)
	return out
}

// checkAttachments catches what would fail the task after the tool has had its
// effect, or fail every later request of the thread.
func checkAttachments(result chat.Message) error {
	if result.Artifact != nil && !json.Valid(result.Artifact) {
		return errors.New("the tool ran, but its artifact is not JSON")
	}
	size := len(result.Artifact)
	for _, b := range result.Parts() {
		size += len(b.Data)
		if (b.Type == chat.BlockImage || b.Type == chat.BlockFile) && len(b.Data) == 0 && b.URL == "" && b.FileID == "" && b.Blob().ID == "" {
			return fmt.Errorf("the tool ran, but returned an empty %s", b.Type)
		}
	}
	if size > maxAttachmentBytes {
		return fmt.Errorf("the tool ran, but its attachments take %d bytes and the limit is %d", size, maxAttachmentBytes)
	}
	return nil
}

// cutText makes a message's text valid UTF-8 of at most limit bytes, plus a note.
func cutText(m *chat.Message, limit int) {
	texts := []*string{&m.Content}
	for i := range m.Blocks {
		texts = append(texts, &m.Blocks[i].Text)
	}
	left := limit
	for _, text := range texts {
		*text = strings.ToValidUTF8(*text, "\uFFFD")
		size := len(*text)
		switch {
		case left < 0:
			*text = ""
		case size > left:
			*text = strings.ToValidUTF8((*text)[:left], "") + fmt.Sprintf("\n[The result was cut off after %d bytes.]", limit)
		}
		left -= size
	}
	m.Blocks = slices.DeleteFunc(m.Blocks, func(b chat.Block) bool { return b.Type == chat.BlockText && b.Text == "" })
}
