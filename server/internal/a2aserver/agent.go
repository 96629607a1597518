// Package a2aserver offers an assistant as an A2A agent, in versions 1.0 and 0.3 of JSON-RPC.
// It stores nothing of its own, and reaches the assistant only as a client of the protocol.
//
// A context is a thread. A task is a run with input, whose id it has, and the runs after it
// that bring none. So it also follows an answer that was given elsewhere, as in Studio.
package a2aserver

import (
	"cmp"
	"context"
	"errors"
	"net/http"
	"strings"
	"time"

	"github.com/a2aproject/a2a-go/v2/a2a"
	"github.com/a2aproject/a2a-go/v2/a2acompat/a2av0"
	"github.com/a2aproject/a2a-go/v2/a2asrv"
	"github.com/tidwall/gjson"

	"github.com/heddle/heddle"
	"github.com/heddle/heddle/internal/apiclient"
)

// Agent is one assistant, for one caller.
type Agent struct {
	Conn *apiclient.Conn
	// Caller keeps the ids that one caller chooses apart from another's.
	Caller                       string
	Assistant, Name, Description string
	Graph                        heddle.Topology
	// URL is where it is served.
	URL, Version string
}

// Card returns the JSON of a card that clients of either version can read.
func (a *Agent) Card(ctx context.Context) (heddle.JSON, error) {
	modes := []string{"text/plain", "application/json"}
	description := cmp.Or(a.Description, "Runs the graph "+a.Graph.Name+".")
	older := a2a.NewAgentInterface(a.URL, a2a.TransportProtocolJSONRPC)
	older.ProtocolVersion = a2av0.Version
	card := &a2a.AgentCard{
		Name:                a.Name,
		Description:         description,
		Version:             a.Version,
		SupportedInterfaces: []*a2a.AgentInterface{a2a.NewAgentInterface(a.URL, a2a.TransportProtocolJSONRPC), older},
		Capabilities:        a2a.AgentCapabilities{Streaming: true},
		DefaultInputModes:   modes,
		DefaultOutputModes:  modes,
		Skills:              []a2a.AgentSkill{{ID: a.Graph.Name, Name: a.Name, Description: description, Tags: []string{"heddle"}}},
	}
	return a2av0.NewStaticAgentCardProducer(card).(a2asrv.AgentCardJSONProducer).CardJSON(ctx)
}

// Handler returns the handler for a request with a body. The methods of 0.3 have a slash in their names.
func (a *Agent) Handler(body []byte) http.Handler {
	keepAlive := a2asrv.WithTransportKeepAlive(5 * time.Second)
	if strings.Contains(gjson.GetBytes(body, "method").Str, "/") {
		return a2av0.NewJSONRPCHandler(handler{a}, keepAlive)
	}
	return a2asrv.NewJSONRPCHandler(handler{a}, keepAlive)
}

// protocolError gives an error of the server's own routes its A2A code.
func protocolError(err error) error {
	refusal, refused := errors.AsType[*apiclient.Refusal](err)
	if !refused {
		return err
	}
	kind := a2a.ErrInternalError
	switch refusal.Status {
	case http.StatusNotFound:
		kind = a2a.ErrTaskNotFound
	case http.StatusForbidden:
		kind = a2a.ErrUnauthorized
	case http.StatusConflict, http.StatusUnprocessableEntity, http.StatusRequestEntityTooLarge:
		kind = a2a.ErrInvalidParams
	}
	return a2a.NewError(kind, refusal.Detail)
}
