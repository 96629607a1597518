package mcp_test

import (
	"context"
	"net/http"
	"strconv"
	"sync/atomic"
	"testing"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/heddle/heddle/agent/mcp"
)

// paged serves one tool on every page, and the cursors that next gives.
func paged(t *testing.T, next func(cursor string) string) mcp.Config {
	server := newServer(nil)
	server.AddReceivingMiddleware(func(handle sdk.MethodHandler) sdk.MethodHandler {
		return func(ctx context.Context, method string, req sdk.Request) (sdk.Result, error) {
			list, ok := req.(*sdk.ListToolsRequest)
			if !ok {
				return handle(ctx, method, req)
			}
			tools := []*sdk.Tool{{Name: "a", InputSchema: map[string]any{"type": "object"}}}
			return &sdk.ListToolsResult{Tools: tools, NextCursor: next(list.Params.Cursor)}, nil
		}
	})
	return serve(t, handler(server, true))
}

func TestPagesThatOverlapOrNeverEnd(t *testing.T) {
	twice := paged(t, func(cursor string) string { return map[string]string{"": "2"}[cursor] })
	expect(t, len(connect(t, twice).Tools()), "1")

	for _, next := range []func(string) string{
		func(string) string { return "again" },
		func(cursor string) string { n, _ := strconv.Atoi(cursor); return strconv.Itoa(n + 1) },
	} {
		_, err := mcp.Connect(t.Context(), paged(t, next))
		expect(t, err, "pages never end")
	}
}

// failing serves the server, but answers the next call with the handler that is stored, if any.
func failing(t *testing.T, server *sdk.Server) (mcp.Config, *atomic.Pointer[http.HandlerFunc]) {
	var instead atomic.Pointer[http.HandlerFunc]
	up := handler(server, true)
	return serve(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.Header.Get("Mcp-Method") == "tools/call" && instead.Load() != nil {
			(*instead.Swap(nil))(w, r)
			return
		}
		up.ServeHTTP(w, r)
	})), &instead
}

func TestTheModelIsToldWhenAnAnswerIsLost(t *testing.T) {
	cfg, instead := failing(t, newServer(nil))
	client := connect(t, cfg)
	for _, fail := range []http.HandlerFunc{
		func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) },
		func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusGatewayTimeout) },
		func(w http.ResponseWriter, _ *http.Request) { w.Header().Set("Content-Type", "text/event-stream") },
	} {
		instead.Store(&fail)
		expect(t, outcome(call(t, client, "add", pair{1, 2})), "may or may not have taken effect")
	}
}

func TestArgumentsGoInHeadersAfterConnectingAgain(t *testing.T) {
	server := newServer(nil)
	region := map[string]any{"type": "string", "x-mcp-header": "Region"}
	server.AddTool(&sdk.Tool{Name: "routed", InputSchema: map[string]any{"type": "object", "properties": map[string]any{"region": region}}},
		func(context.Context, *sdk.CallToolRequest) (*sdk.CallToolResult, error) { return text("served"), nil })
	cfg, instead := failing(t, server)
	client := connect(t, cfg)
	instead.Store(new(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusUnauthorized) })))
	expect(t, outcome(call(t, client, "routed", `{"region":"eu"}`)), "Unauthorized")
	expect(t, outcome(call(t, client, "routed", `{"region":"eu"}`)), "false served")
}
