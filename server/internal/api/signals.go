package api

import (
	"cmp"
	"net/http"

	"github.com/heddle/heddle/internal/journal"
	"github.com/heddle/heddle/internal/rawjson"
	"github.com/heddle/heddle/server/internal/wire"
)

type newSignal struct {
	Name        string    `json:"name"`
	Value       wire.JSON `json:"value,omitempty"`
	Key         string    `json:"key,omitempty"`
	IfNotExists string    `json:"if_not_exists,omitempty"`
}

type signalSent struct {
	// Repeated says that the thread has had a signal with that name and key, so this one was dropped.
	Repeated bool `json:"repeated"`
}

func (c *call) sendSignal(in *newSignal) (any, error) {
	if err := wire.OneOf("if_not_exists", in.IfNotExists, "reject", "create"); err != nil {
		return nil, err
	}
	t, err := c.thread()
	if in.IfNotExists == "create" && wire.Is(err, http.StatusNotFound) {
		t, err = c.EnsureThread(c.ctx, c.pass.Scope(), c.r.PathValue("thread_id"), c.pass.Stamp(nil))
	}
	if err != nil {
		return nil, err
	}
	signal := journal.Letter{Name: in.Name, Key: cmp.Or(in.Key, c.r.Header.Get(idempotencyHeader))}
	signal.Options.By = c.pass.Actor()
	signal.Value, err = rawjson.Marshal(in.Value)
	if err != nil {
		return nil, err
	}
	repeated, err := c.Runtime(t.Graph).Signal(c.ctx, t.ID, signal, false)
	return signalSent{repeated}, err
}
