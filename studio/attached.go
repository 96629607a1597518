package studio

import (
	"context"
	"errors"
	"fmt"

	"github.com/heddle/heddle"
	"github.com/heddle/heddle/chat"
	"github.com/heddle/heddle/internal/vault"
)

// maxImageBytes bounds an image that a page shows.
const maxImageBytes = 16 << 20

// image returns the data of an attachment that is kept as a blob of the thread.
func (r *request) image(ctx context.Context) (any, error) {
	thread, err := r.open(ctx)
	if err != nil {
		return nil, err
	}
	var blob heddle.Blob[[]byte]
	if err := r.decode("blob", &blob); err != nil {
		return nil, err
	}
	if blob.Size <= 0 || blob.Size > maxImageBytes {
		return nil, invalid("Studio shows images of up to 16 MiB.")
	}
	data, err := blob.Get(thread.top.BlobContext(ctx))
	return map[string]any{"base64": data}, err
}

// prompt returns a model call as chat.Record has kept it, or nil if it was not recorded.
func (r *request) prompt(ctx context.Context) (any, error) {
	thread, err := r.open(ctx)
	if err != nil {
		return nil, err
	}
	if r.scope.Role == heddle.RoleGuest {
		return nil, fmt.Errorf("%w: a prompt holds the graph's own instructions, which a guest may not read", heddle.ErrForbidden)
	}
	call, err := chat.Recorded(thread.top.BlobContext(ctx), r.query.Get("call"))
	if errors.Is(err, heddle.ErrNotFound) || errors.Is(err, vault.ErrNoStore) {
		return nil, nil
	}
	if err != nil {
		return nil, err
	}
	tools := []string{}
	for _, tool := range call.Request.Tools {
		tools = append(tools, tool.Name)
	}
	return map[string]any{"system": call.Request.System, "messages": call.Request.Messages, "tools": tools, "reply": call.Reply}, nil
}
