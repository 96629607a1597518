// Package a2a lets an agent use a remote A2A agent as a tool. It speaks versions 1.0 and
// 0.3 of the protocol, through the official SDK.
package a2a

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"regexp"
	"strings"

	sdk "github.com/a2aproject/a2a-go/v2/a2a"
	"github.com/a2aproject/a2a-go/v2/a2aclient"
	"github.com/a2aproject/a2a-go/v2/a2aclient/agentcard"
	"github.com/a2aproject/a2a-go/v2/a2acompat/a2av0"

	"github.com/heddle/heddle/agent"
	"github.com/heddle/heddle/internal/outbound"
)

// Config says which agent to use. Only URL is needed.
type Config struct {
	// URL is that of the agent's card, or the one under which /.well-known/agent-card.json is.
	URL string
	// Header, such as a key, goes only to the host of URL, whatever others the card names.
	Header http.Header
	// HTTPClient is http.DefaultClient by default.
	HTTPClient *http.Client
	// Name and Description are the tool's. By default they are the card's.
	Name, Description string
}

// Tool reads an agent's card, and returns a tool that gives it a task in words and waits for the result.
//
// A task that needs input pauses the run with a [Question]. After a crash the call goes on
// with the task that it had started. If the crash came before that was recorded, it sends the
// same message again, of which Heddle's server makes no second task. Cancelling the run cancels the task.
// A task that fails is an error for the model.
func Tool(ctx context.Context, cfg Config) (agent.Tool, error) {
	client, card, err := connect(ctx, cfg)
	if err != nil {
		return agent.Tool{}, fmt.Errorf("a2a: %w", err)
	}
	type assignment struct {
		Task string `json:"task" jsonschema:"What to do, with every detail needed; the agent sees nothing else"`
	}
	name := cmp.Or(cfg.Name, fmt.Sprintf("%.64s", notInName.ReplaceAllString(card.Name, "_")))
	return agent.Func(name, cmp.Or(cfg.Description, card.Description), func(ctx context.Context, args assignment) (string, error) {
		return remote{client, name}.do(ctx, args.Task)
	}), nil
}

var notInName = regexp.MustCompile(`[^a-zA-Z0-9_-]+`)

func connect(ctx context.Context, cfg Config) (*a2aclient.Client, *sdk.AgentCard, error) {
	address, err := url.Parse(cfg.URL)
	if err != nil || address.Host == "" {
		return nil, nil, errors.New("the URL must be like https://agents.example.com/a2a/billing")
	}
	web := *cmp.Or(cfg.HTTPClient, http.DefaultClient)
	web.Transport = outbound.WithHeader(cmp.Or(web.Transport, http.DefaultTransport), address, cfg.Header.Clone())

	resolver := &agentcard.Resolver{Client: &web, CardParser: a2av0.NewAgentCardParser()}
	base := cfg.URL
	if !strings.HasSuffix(address.Path, ".json") {
		base = address.JoinPath(".well-known", "agent-card.json").String()
	}
	card, err := resolver.Resolve(ctx, base)
	if err != nil {
		return nil, nil, fmt.Errorf("read the agent's card: %w", err)
	}
	client, err := a2aclient.NewFromCard(ctx, card, a2aclient.WithJSONRPCTransport(&web), a2aclient.WithRESTTransport(&web),
		a2av0.WithJSONRPCTransport(a2av0.JSONRPCTransportConfig{Client: &web}))
	return client, card, err
}
