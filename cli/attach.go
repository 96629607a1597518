package cli

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"path/filepath"
	"strings"

	"github.com/heddle/heddle"
	"github.com/heddle/heddle/chat"
	"github.com/heddle/heddle/internal/textfile"
)

// readAttachments reads the files of --attach.
func (e *Env) readAttachments(graph heddle.Topology, input heddle.JSON, paths []string) (blocks []chat.Block, _ error) {
	if len(paths) > 0 && (inputFields(graph).get(messagesField) == nil || fieldsOf(input).get(messagesField) != nil) {
		return nil, usagef("--attach needs a graph with the field %q, and an --input without it", messagesField)
	}
	for _, path := range paths {
		block, err := e.readAttachment(path)
		if err != nil {
			return nil, usagef("--attach %s: %w", path, err)
		}
		blocks = append(blocks, block)
	}
	return blocks, nil
}

func (e *Env) readAttachment(path string) (chat.Block, error) {
	source, err := e.openInput(path)
	if err != nil {
		return chat.Block{}, err
	}
	defer func() { _ = source.Close() }() // it was only read
	data, err := io.ReadAll(io.LimitReader(source, maxInputBytes+1))
	switch {
	case err != nil:
		return chat.Block{}, err
	case len(data) == 0:
		return chat.Block{}, errors.New("it is empty")
	case len(data) > maxInputBytes:
		return chat.Block{}, fmt.Errorf("it is over the limit of %d bytes", maxInputBytes)
	}
	name := filepath.Base(path)
	mimeType, _, _ := strings.Cut(http.DetectContentType(data), ";")
	if strings.HasPrefix(mimeType, "image/") {
		return chat.Image(mimeType, data), nil
	}
	if mimeType == "application/pdf" {
		return chat.File(name, mimeType, data), nil
	}
	text, err := e.encoding.readText(bytes.NewReader(data))
	if errors.Is(err, textfile.ErrBinary) {
		return chat.File(name, mimeType, data), nil
	}
	return chat.File(name, "text/plain", text), err
}

// withAttachments adds a user's message to an input, with its attachments stored in the thread.
func (r *runner) withAttachments(ctx context.Context, input heddle.JSON, text string, attachments []chat.Block) (heddle.JSON, error) {
	var stored []chat.Block
	for _, block := range attachments {
		block, err := block.Stored(r.thread.BlobContext(ctx))
		if err != nil {
			return nil, fmt.Errorf("--attach: %w", err)
		}
		stored = append(stored, block)
	}
	messages, err := json.Marshal([]chat.Message{chat.User(text, stored...)})
	if err != nil {
		return nil, err
	}
	return withField(input, messagesField, messages)
}
