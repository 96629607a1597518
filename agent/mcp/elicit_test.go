package mcp_test

import (
	"context"
	"encoding/json"
	"fmt"
	"sync/atomic"
	"testing"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/heddle/heddle"
	"github.com/heddle/heddle/agent/mcp"
	ht "github.com/heddle/heddle/heddletest"
)

// bookingServer has a tool that asks for a seat. The SDK puts that to an older
// client as a request of the server's own.
func bookingServer(question func() string) *sdk.Server {
	server := sdk.NewServer(&sdk.Implementation{Name: "test", Version: "1"}, nil)
	form := json.RawMessage(`{"type":"object","properties":{"seat":{"type":"string"}},"required":["seat"]}`)
	server.AddTool(&sdk.Tool{Name: "book", InputSchema: map[string]any{"type": "object"}},
		func(_ context.Context, req *sdk.CallToolRequest) (*sdk.CallToolResult, error) {
			if answer, ok := req.Params.InputResponses["seat"].(*sdk.ElicitResult); ok {
				return text(fmt.Sprint(answer.Action, " ", answer.Content)), nil
			}
			return &sdk.CallToolResult{InputRequests: sdk.InputRequestMap{"seat": &sdk.ElicitParams{Message: question(), RequestedSchema: form}}}, nil
		})
	return server
}

func TestAServersQuestionPausesTheRun(t *testing.T) {
	for version, stateless := range map[string]bool{"newer": true, "older": false} {
		t.Run(version, func(t *testing.T) {
			var price atomic.Int32
			cfg := serve(t, handler(bookingServer(func() string { return fmt.Sprint("Which seat, at ", price.Load(), "?") }), stateless))
			expect(t, outcome(call(t, connect(t, cfg), "book", "{}")), "does not support elicitation")

			cfg.Elicit = true
			client := connect(t, cfg)
			thread := caller(client, ht.ToolCall("book", "{}"), ht.ToolCall("book", "{}"))
			asked := must(thread.Run(t.Context(), begin)).Interrupts
			expect(t, fmt.Sprint(len(asked), " ", string(asked[0].Value)), `2 {"tool":"book","message":"Which seat, at 0?","form":{`)
			if _, err := thread.Resume(t.Context(), heddle.Answers{asked[0].ID: map[string]any{"seat": 12}}); err == nil {
				t.Error("an answer that does not fit the form was taken")
			}
			res := must(thread.Resume(t.Context(), heddle.Answers{asked[0].ID: map[string]any{"seat": "12A"}, asked[1].ID: false}))
			expect(t, outcome(res.Values.Messages.At(2))+", "+outcome(res.Values.Messages.At(3)), "false accept map[seat:12A], false decline")

			// An answer is not given to a question that has changed during the pause.
			thread = caller(client, ht.ToolCall("book", "{}"))
			must(thread.Run(t.Context(), begin))
			price.Store(900)
			res = must(thread.Resume(t.Context(), map[string]any{"seat": "1A"}))
			var again mcp.Elicitation
			if err := json.Unmarshal(res.Interrupts[0].Value, &again); err != nil || again.Message != "Which seat, at 900?" {
				t.Errorf("asked %+v, %v", again, err)
			}
		})
	}
}
