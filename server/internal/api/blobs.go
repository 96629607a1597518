package api

import (
	"net/http"
	"strconv"
	"strings"

	"github.com/heddle/heddle"
	"github.com/heddle/heddle/server/internal/wire"
)

type blob = heddle.Blob[[]byte]

// blobThread returns the caller's thread that the path names, if it can have blobs.
func (c *call) blobThread() (*heddle.Thread[heddle.JSON], error) {
	if _, err := c.store(nil, nil); err != nil {
		return nil, err
	}
	t, err := c.thread()
	if err != nil {
		return nil, err
	}
	return c.Storage.Thread(t.ID), nil
}

func (c *call) uploadBlob() (any, error) {
	thread, err := c.blobThread()
	if err != nil {
		return nil, err
	}
	if strings.HasPrefix(c.r.Header.Get("Content-Type"), "multipart/form-data") {
		return nil, wire.Refuse(http.StatusUnsupportedMediaType, "a form would be stored with its boundaries; send the file itself as the body")
	}
	data, err := c.readBody()
	if err != nil {
		return nil, err
	}
	return heddle.NewBlob(thread.BlobContext(c.ctx), data)
}

func (c *call) downloadBlob() (any, error) {
	thread, err := c.blobThread()
	if err != nil {
		return nil, err
	}
	size, err := strconv.ParseInt(c.query("size"), 10, 64)
	if err != nil {
		return nil, wire.Invalid("size must be the whole number that the blob's reference has")
	}
	data, err := blob{ID: c.r.PathValue("blob_id"), Size: size}.Get(thread.BlobContext(c.ctx))
	if err != nil {
		return nil, err
	}
	// The data is a user's, so a browser must never show it as a page of this origin.
	c.w.Header().Set("Content-Type", "application/octet-stream")
	c.w.Header().Set("Content-Disposition", "attachment")
	c.w.Header().Set("Content-Length", strconv.Itoa(len(data)))
	_ = c.write(data) // nobody is left to tell
	return nil, errAnswered
}
