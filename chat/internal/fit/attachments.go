package fit

import (
	"bytes"
	"cmp"
	"fmt"
	"image"
	_ "image/gif" // for the sizes of images
	_ "image/jpeg"
	_ "image/png"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/heddle/heddle/chat"
)

const pdf = "application/pdf"

// Anthropic's API takes more than manyImages only if none is over manyImagesSide.
// https://platform.claude.com/docs/en/build-with-claude/vision
const (
	manyImages     = 20
	manyImagesSide = 2000
)

// anthropicInputs are the other blocks that a user or a tool may send to its API.
var anthropicInputs = []chat.BlockType{
	"document", "search_result", "container_upload", "tool_reference", "tool_addition", "tool_removal", "browser_state",
}

// attached is what a request holds so far.
type attached struct{ images, bytes, longestSide int }

// fitInputs turns what the target cannot take from a user or a tool into notes. It
// starts at the end, so that the limits of a request cost the oldest attachments.
func (t Target) fitInputs(messages []chat.Message) {
	var total attached
	earlier := false
	seenUser := false
	for _, m := range slices.Backward(messages) {
		if m.Role == chat.RoleAssistant {
			earlier = seenUser
			continue
		}
		seenUser = seenUser || m.Role == chat.RoleUser
		refused := t.noAttachments || t.noEarlierAttachments && earlier
		for j, b := range slices.Backward(m.Blocks) {
			m.Blocks[j] = t.input(b, m.Role, refused, &total)
		}
	}
}

func (t Target) input(b chat.Block, role chat.Role, refused bool, total *attached) chat.Block {
	if b.Type == chat.BlockText {
		return b
	}
	b = t.identified(b)
	if isTextFile(b) && (t.API != Messages || role == chat.RoleSystem || refused || len(b.Data) == 0) {
		return chat.Text(cmp.Or(b.Filename, "file") + ":\n" + string(b.Data))
	}
	problem := t.problem(b)
	switch {
	case problem != "":
		return note(b, problem)
	case role == chat.RoleSystem:
		return note(b, "a system message holds only text")
	case refused:
		return note(b, "the provider refused this or another attachment")
	}
	with := *total
	with.bytes += len(b.Data)
	if b.Type == chat.BlockImage {
		side, _ := longestSide(b)
		with.images++
		with.longestSide = max(with.longestSide, side)
	}
	tooManyLarge := t.API == Messages && with.images > manyImages && with.longestSide > manyImagesSide
	if tooManyLarge || over(with.images, t.MaxImages) || over(with.bytes, t.MaxAttachmentBytes) {
		return note(b, "the request has no room for it")
	}
	*total = with
	return b
}

func over(n, limit int) bool { return limit > 0 && n > limit }

const plainText = "text/plain"

func isTextFile(b chat.Block) bool {
	return b.Type == chat.BlockFile && b.MIMEType == plainText && b.URL == "" && b.FileID == ""
}

// identified labels an attachment by its data, as providers check the one against the other.
func (t Target) identified(b chat.Block) chat.Block {
	if len(b.Data) == 0 {
		return b
	}
	b.URL = ""
	b.FileID = ""
	found, _, _ := strings.Cut(http.DetectContentType(b.Data), ";")
	switch {
	case strings.HasPrefix(found, "image/") && !strings.HasPrefix(b.MIMEType, "text/"):
		b.Type = chat.BlockImage
		b.MIMEType = found
	case found == pdf:
		b.Type = chat.BlockFile
		b.MIMEType = pdf
	case b.Type == chat.BlockImage, slices.Contains(t.FileTypes, b.MIMEType):
	case strings.HasPrefix(found, "text/"), strings.HasPrefix(b.MIMEType, "text/"):
		if text, _, err := transform.Bytes(unicode.BOMOverride(unicode.UTF8.NewDecoder()), b.Data); err == nil {
			b.MIMEType = plainText
			b.Data = text
		}
	}
	return b
}

// problem says why the target cannot take a block, whatever else the request holds.
func (t Target) problem(b chat.Block) string {
	const unsupported = "this model does not take its type"
	isImage := b.Type == chat.BlockImage
	types := t.FileTypes
	if isImage {
		types = t.ImageTypes
	}
	switch {
	case t.API == Messages && slices.Contains(anthropicInputs, b.Type), isTextFile(b):
		return ""
	case !isImage && b.Type != chat.BlockFile, len(types) == 0:
		return unsupported
	case len(b.Data) == 0 && !isImage && b.MIMEType != "" && !slices.Contains(types, b.MIMEType) && b.FileID == "":
		return unsupported
	case len(b.Data) == 0:
		return t.problemOfReference(b)
	case !slices.Contains(types, b.MIMEType):
		return unsupported
	case isImage:
		return t.problemOfImage(b)
	case b.MIMEType == pdf && !bytes.Contains(b.Data[:min(len(b.Data), 1024)], []byte("%PDF-")):
		return damaged
	}
	return ""
}

const damaged = "its data is damaged, or of another type"

func (t Target) problemOfReference(b chat.Block) string {
	if u, err := url.Parse(b.URL); b.URL != "" && (err != nil || u.Scheme == "" || u.Opaque != "") {
		return "its URL is not valid"
	}
	// Chat Completions takes an image only by URL, and a file only by id.
	if t.API == Completions && (b.Type == chat.BlockImage && b.URL == "" || b.Type == chat.BlockFile && b.FileID == "") {
		return "this model needs its data, not a reference"
	}
	return ""
}

func (t Target) problemOfImage(b chat.Block) string {
	side, ok := longestSide(b)
	switch {
	case !ok:
		return damaged
	case over(len(b.Data), t.MaxImageBytes):
		return fmt.Sprintf("it has %d bytes, and the limit is %d", len(b.Data), t.MaxImageBytes)
	case over(side, t.MaxImageSide):
		return fmt.Sprintf("a side has %d pixels, and the limit is %d", side, t.MaxImageSide)
	}
	return ""
}

// longestSide reads an image's header. The side is zero for a type that Go cannot read.
func longestSide(b chat.Block) (side int, ok bool) {
	switch b.MIMEType {
	case "image/png", "image/jpeg", "image/gif":
		size, _, err := image.DecodeConfig(bytes.NewReader(b.Data))
		return max(size.Width, size.Height), err == nil
	case "image/webp":
		return 0, http.DetectContentType(b.Data) == b.MIMEType
	}
	return 0, true
}

// note tells the model what it does not see, so that it can tell the user.
func note(b chat.Block, reason string) chat.Block {
	what := fmt.Sprintf("%.40s", b.Type)
	if name := cmp.Or(b.Filename, b.URL); name != "" {
		what += fmt.Sprintf(" %.200q", name)
	}
	if mimeType := cmp.Or(b.MIMEType, Field(b, "mime_type")); mimeType != "" {
		what += fmt.Sprintf(" (%.100s)", mimeType)
	}
	text := chat.Text(fmt.Sprintf("[The %s is not shown: %s.]", what, reason))
	text.CallsBefore = b.CallsBefore
	return text
}
