package chat

import (
	"cmp"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"strings"

	"github.com/tidwall/gjson"
)

// BlockType says what a [Block] holds.
type BlockType string

// The standard block types. A block of any other type keeps all its fields in Extra.
const (
	BlockText      BlockType = "text"
	BlockImage     BlockType = "image"
	BlockFile      BlockType = "file"
	BlockReasoning BlockType = "reasoning"
)

// Block is one part of a message's content. A block read from JSON is kept as it
// was sent; [Message.Parts] translates other spellings, such as "image_url".
type Block struct {
	Type BlockType
	// Text is the text of a text or reasoning block.
	Text string
	// Signature is the provider's opaque proof that it wrote a reasoning block.
	Signature string

	// An image or file is given as Data, by URL, or by the provider's FileID.
	Data               []byte
	URL, FileID        string
	MIMEType, Filename string

	// CallsBefore is how many of the message's tool calls came before this block.
	// Providers want a reply back in its original order.
	CallsBefore int
	// Extra holds the block's other JSON fields, such as "cache_control".
	Extra map[string]json.RawMessage
}

// Text returns a text block.
func Text(text string) Block { return Block{Type: BlockText, Text: text} }

// Image returns a block that holds an image, such as "image/png".
func Image(mimeType string, data []byte) Block {
	return Block{Type: BlockImage, MIMEType: mimeType, Data: data}
}

// ImageURL returns a block for an image that the provider fetches.
func ImageURL(url string) Block { return Block{Type: BlockImage, URL: url} }

// File returns a block that holds a document, such as "application/pdf".
func File(name, mimeType string, data []byte) Block {
	return Block{Type: BlockFile, Filename: name, MIMEType: mimeType, Data: data}
}

// stringField returns where a block of this type keeps the JSON key, or nil.
func (b *Block) stringField(key string) *string {
	switch media := b.Type == BlockImage || b.Type == BlockFile; {
	case key == "text" && b.Type == BlockText, key == "reasoning" && b.Type == BlockReasoning:
		return &b.Text
	case key == "signature" && b.Type == BlockReasoning:
		return &b.Signature
	case key == "url" && media:
		return &b.URL
	case key == "file_id" && media:
		return &b.FileID
	case key == "mime_type" && media:
		return &b.MIMEType
	case key == "filename" && media:
		return &b.Filename
	}
	return nil
}

// MarshalJSON writes a LangChain content block.
func (b Block) MarshalJSON() ([]byte, error) {
	if b.Type == "" {
		return nil, errors.New("chat: a block has no Type")
	}
	wire := struct {
		Type        BlockType `json:"type"`
		Text        *string   `json:"text,omitempty"`
		Reasoning   string    `json:"reasoning,omitempty"`
		Signature   string    `json:"signature,omitempty"`
		MIMEType    string    `json:"mime_type,omitempty"`
		Filename    string    `json:"filename,omitempty"`
		URL         string    `json:"url,omitempty"`
		FileID      string    `json:"file_id,omitempty"`
		Data        []byte    `json:"base64,omitempty"`
		CallsBefore int       `json:"calls_before,omitempty"`
	}{b.Type, nil, "", b.Signature, b.MIMEType, b.Filename, b.URL, b.FileID, b.Data, b.CallsBefore}
	if b.Type == BlockReasoning {
		wire.Reasoning = b.Text
	} else if b.Type == BlockText || b.Text != "" {
		wire.Text = &b.Text
	}
	return marshalWith(wire, b.Extra)
}

// UnmarshalJSON reads a LangChain content block, or a string as a text block.
func (b *Block) UnmarshalJSON(data []byte) error { return unmarshal(data, b, decodeBlock) }

func decodeBlock(v gjson.Result) (Block, error) {
	if v.Type == gjson.String {
		return Text(v.Str), nil
	}
	b := Block{Type: BlockType(strings.Clone(v.Get("type").Str))}
	if !v.IsObject() || b.Type == "" {
		return Block{}, errors.New(`a content block must be an object with a "type", such as {"type":"text","text":"hi"}`)
	}
	for key, value := range v.ForEach {
		switch field := b.stringField(key.Str); {
		case key.Str == "type":
		case key.Str == "calls_before":
			b.CallsBefore = int(value.Int())
		case field != nil:
			if err := readString(field, key.Str, value); err != nil {
				return Block{}, err
			}
		case key.Str == "base64" && value.Type == gjson.String && b.stringField("url") != nil:
			var err error
			b.Data, err = base64.StdEncoding.DecodeString(value.Str)
			if err != nil {
				return Block{}, fmt.Errorf(`"base64" of the %s block: %w`, b.Type, err)
			}
		default:
			keep(&b.Extra, key.Str, value)
		}
	}
	return b, nil
}

// standard moves what other dialects (LangChain's JS and older blocks, OpenAI's,
// Anthropic's) spell differently out of Extra and into the block's fields.
func (b Block) standard() Block {
	if len(b.Extra) == 0 && !strings.HasPrefix(b.URL, "data:") {
		return b
	}
	extra := b.Extra
	b.Extra = maps.Clone(extra)
	take := func(paths ...string) string {
		for _, path := range paths {
			key, inner, nested := strings.Cut(path, ".")
			v := gjson.ParseBytes(extra[key])
			if nested {
				v = v.Get(inner)
			}
			if v.Str != "" {
				delete(b.Extra, key)
				return v.Str
			}
		}
		return ""
	}
	b.Type = b.standardType()
	switch b.Type {
	case BlockText:
		b.Text = cmp.Or(b.Text, take("text"))
	case BlockReasoning:
		b.Text = cmp.Or(b.Text, take("thinking"))
		b.Signature = cmp.Or(b.Signature, take("signature", "extras.signature"))
	case BlockImage, BlockFile:
		isText := b.field("source").Get("type").Str == "text" || b.field("source_type").Str == "text"
		b.URL = cmp.Or(b.URL, take("image_url", "image_url.url", "source.url", "file.file_data", "file_data", "file_url"))
		b.MIMEType = cmp.Or(b.MIMEType, take("mimeType", "source.media_type"))
		b.Filename = cmp.Or(b.Filename, take("metadata.filename", "metadata.name", "extras.filename", "file.filename", "filename", "title"))
		b.FileID = cmp.Or(b.FileID, take("fileId", "file.file_id", "source.file_id", "file_id"))
		if isText {
			b.Data = []byte(take("source.data", "text"))
			b.MIMEType = cmp.Or(b.MIMEType, "text/plain")
			break
		}
		encoded := take("data", "source.data")
		if header, body, ok := strings.Cut(b.URL, ";base64,"); ok && strings.HasPrefix(header, "data:") {
			b.URL = ""
			b.MIMEType = header[len("data:"):]
			encoded = body
		}
		// Data that does not decode leaves the block empty, and a request has a note in its place.
		if data, err := base64.StdEncoding.DecodeString(encoded); err == nil && len(data) > 0 {
			b.Data = data
		}
	}
	if len(b.Extra) == 0 {
		b.Extra = nil
	}
	return b
}

func (b Block) standardType() BlockType {
	switch b.Type {
	case "input_text", "output_text":
		return BlockText
	case "thinking":
		return BlockReasoning
	case "image_url", "input_image":
		return BlockImage
	case "input_file":
		return BlockFile
	case "document":
		// A document that is made of blocks has no other form.
		if kind := b.field("source").Get("type").Str; kind != "content" && kind != "" {
			return BlockFile
		}
	}
	return b.Type
}
