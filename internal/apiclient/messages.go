package apiclient

import (
	"slices"

	"github.com/tidwall/gjson"

	"github.com/heddle/heddle/chat"
)

// TokenMode is the stream mode whose events are named TokenEvent.
const (
	TokenMode  = "messages-tuple"
	TokenEvent = "messages"
)

// Replies reads the model's replies in one run's stream.
type Replies struct {
	// open holds the ids of those whose last chunk has not come.
	open []string
}

// Read returns the chunks in a TokenEvent.
func (r *Replies) Read(data []byte) []chat.Chunk {
	chunks := chunksOf(data)
	for _, chunk := range chunks {
		r.open = slices.DeleteFunc(r.open, func(id string) bool { return id == chunk.MessageID })
		if !chunk.Last {
			r.open = append(r.open, chunk.MessageID)
		}
	}
	return chunks
}

// Close returns a last chunk for each reply that has had none, as one has not that was sent whole.
func (r *Replies) Close(failed bool) (chunks []chat.Chunk) {
	for _, id := range r.open {
		chunks = append(chunks, chat.Chunk{MessageID: id, Last: true, Failed: failed})
	}
	r.open = nil
	return chunks
}

// chunksOf returns the pieces of a reply in one event. LangChain may put several in
// one, and may send a whole message. A message that is not a model's has none.
func chunksOf(data []byte) []chat.Chunk {
	message := gjson.GetBytes(data, "0")
	kind := message.Get("type").Str
	if kind != "ai" && kind != "AIMessageChunk" {
		return nil
	}
	var read chat.Chunk
	if read.UnmarshalJSON([]byte(message.Raw)) != nil {
		return nil
	}
	chunks := contentChunks(message.Get("content"))
	for _, call := range message.Get("tool_call_chunks").Array() {
		piece := chat.CallChunk{
			Index: int(call.Get("index").Int()),
			ID:    call.Get("id").Str,
			Name:  call.Get("name").Str,
			Args:  call.Get("args").Str,
		}
		chunks = append(chunks, chat.Chunk{Call: &piece})
	}
	// Of the chunks only LangChain's have tool_calls, and those have a type of their own.
	whole := kind == "ai" && message.Get("tool_calls").Exists()
	if whole {
		for i, call := range message.Get("tool_calls").Array() {
			piece := chat.CallChunk{Index: i, ID: call.Get("id").Str, Name: call.Get("name").Str, Args: call.Get("args").Raw}
			chunks = append(chunks, chat.Chunk{Call: &piece})
		}
	}
	if read.Last || whole {
		chunks = append(chunks, chat.Chunk{Last: true, Failed: read.Failed, Usage: read.Usage})
	}
	for i := range chunks {
		chunks[i].MessageID = read.MessageID
	}
	return chunks
}

func contentChunks(content gjson.Result) (chunks []chat.Chunk) {
	for _, part := range content.Array() {
		switch kind := part.Get("type").Str; {
		case part.Str != "":
			chunks = append(chunks, chat.Chunk{Text: part.Str})
		case kind == "text" && part.Get("text").Str != "":
			chunks = append(chunks, chat.Chunk{Text: part.Get("text").Str})
		case (kind == "reasoning" || kind == "thinking") && part.Get(kind).Str != "":
			chunks = append(chunks, chat.Chunk{Reasoning: part.Get(kind).Str})
		}
	}
	return chunks
}

// LastReply returns the last of a state's messages, if that is a model's.
func LastReply(values Object) (reply chat.Message, found bool) {
	messages := gjson.ParseBytes(values["messages"]).Array()
	if len(messages) == 0 || reply.UnmarshalJSON([]byte(messages[len(messages)-1].Raw)) != nil {
		return chat.Message{}, false
	}
	return reply, reply.Role == chat.RoleAssistant
}
