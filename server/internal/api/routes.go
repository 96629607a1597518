package api

import (
	"reflect"

	"github.com/heddle/heddle/server/internal/wire"
)

// route is one operation. All but serve is for the OpenAPI document.
type route struct {
	pattern, summary string
	query            []string
	body, answer     reflect.Type
	serve            func(*call) (any, error)
	// aliases are further patterns, which the document leaves out.
	aliases []string
	// lastResort says that it is tried only if no other route, nor a handler of the program's own, matches.
	lastResort bool
}

func (r route) asLastResort(aliases ...string) route {
	r.lastResort, r.aliases = true, aliases
	return r
}

// The bodies and answers that are not JSON.
type (
	rawBytes    struct{}
	none        struct{}
	eventStream struct{}
)

// reading is a route without a body, which answers with an Out.
func reading[Out any](pattern, summary string, serve func(*call) (any, error), query ...string) route {
	return route{pattern: pattern, summary: summary, query: query, answer: reflect.TypeFor[Out](), serve: serve}
}

// taking is a route whose body is an In.
func taking[Out, In any](pattern, summary string, serve func(*call, *In) (any, error), query ...string) route {
	return takingRaw[Out, In](pattern, summary, func(c *call) (any, error) {
		in := new(In)
		if err := c.body(in); err != nil {
			return nil, err
		}
		return serve(c, in)
	}, query...)
}

// takingRaw is a route that reads its body, an In, by itself.
func takingRaw[Out, In any](pattern, summary string, serve func(*call) (any, error), query ...string) route {
	r := reading[Out](pattern, summary, serve, query...)
	r.body = reflect.TypeFor[In]()
	return r
}

func (a *API) routes() []route {
	const (
		assistant = "/assistants/{assistant_id}"
		thread    = "/threads/{thread_id}"
		run       = thread + "/runs/{run_id}"
		agent     = "/a2a/{assistant_id}"
		card      = "/.well-known/agent-card.json"
	)
	join := []string{"stream_mode", "cancel_on_disconnect", "last_event_id"}
	return []route{
		reading[wire.Object]("GET /info", "Get the server's version and features", (*call).info),
		reading[wire.Object]("GET /openapi.json", "Get this document", (*call).openAPI),

		taking[wire.Assistant]("POST /assistants", "Create an assistant", (*call).createAssistant),
		taking[[]wire.Assistant]("POST /assistants/search", "Search assistants", (*call).searchAssistants),
		taking[int]("POST /assistants/count", "Count assistants", (*call).countAssistants),
		reading[wire.Assistant]("GET "+assistant, "Get an assistant", (*call).getAssistant),
		taking[wire.Assistant]("PATCH "+assistant, "Make an assistant's next version", (*call).patchAssistant),
		reading[none]("DELETE "+assistant, "Delete an assistant and its crons", (*call).deleteAssistant, "delete_threads"),
		taking[[]wire.Assistant]("POST "+assistant+"/versions", "List an assistant's versions", (*call).assistantVersions),
		taking[wire.Assistant]("POST "+assistant+"/latest", "Choose an assistant's current version", (*call).setLatest),
		reading[drawing]("GET "+assistant+"/graph", "Get a graph's nodes and edges", (*call).drawGraph, "xray"),
		reading[schemas]("GET "+assistant+"/schemas", "Get a graph's schemas", (*call).getSchemas),
		reading[map[string]schemas]("GET "+assistant+"/subgraphs", "Get the schemas of a graph's subgraphs", (*call).getSubgraphs, "recurse"),
		reading[map[string]schemas]("GET "+assistant+"/subgraphs/{namespace}", "Get a subgraph's schemas", (*call).getSubgraphs, "recurse"),

		taking[wire.Thread]("POST /threads", "Create a thread", (*call).createThread),
		taking[[]wire.Thread]("POST /threads/search", "Search threads", (*call).searchThreads),
		taking[int]("POST /threads/count", "Count threads", (*call).countThreads),
		taking[pruned]("POST /threads/prune", "Delete threads, or their history", (*call).pruneThreads),
		reading[wire.Thread]("GET "+thread, "Get a thread", (*call).getThread, "include"),
		taking[wire.Thread]("PATCH "+thread, "Change a thread's metadata or TTL", (*call).patchThread),
		reading[none]("DELETE "+thread, "Delete a thread with its runs, events and crons", (*call).deleteThread),
		reading[wire.Thread]("POST "+thread+"/copy", "Copy a thread", (*call).copyThread),
		reading[threadStorage]("GET "+thread+"/storage", "Get the bytes that a thread's records take", (*call).getStorage),
		reading[wire.State]("GET "+thread+"/state", "Get a thread's state", (*call).getState, "subgraphs"),
		reading[wire.State]("GET "+thread+"/state/{checkpoint_id}", "Get the state at a checkpoint", (*call).getState, "subgraphs"),
		taking[wire.State]("POST "+thread+"/state/checkpoint", "Get the state at a checkpoint, also a subgraph's", (*call).stateAt),
		taking[updated]("POST "+thread+"/state", "Update a thread's state", (*call).updateState),
		taking[wire.Thread]("PATCH "+thread+"/state", "Change a thread's metadata", (*call).patchThread),
		taking[[]wire.State]("POST "+thread+"/history", "List a thread's states, newest first", (*call).history),
		reading[[]wire.State]("GET "+thread+"/history", "List a thread's states, newest first", (*call).getHistory, "limit", "before"),
		reading[eventStream]("GET "+thread+"/stream", "Stream all of a thread's runs", (*call).streamThread, "stream_mode", "stream_modes"),
		taking[signalSent]("POST "+thread+"/signals", "Send a thread a signal", (*call).sendSignal),
		takingRaw[blob, rawBytes]("POST "+thread+"/blobs", "Store the body as a blob", (*call).uploadBlob),
		reading[rawBytes]("GET "+thread+"/blobs/{blob_id}", "Get a blob's data", (*call).downloadBlob, "size"),

		taking[wire.Run]("POST "+thread+"/runs", "Start a run in the background", (*call).createRun),
		taking[wire.Object]("POST "+thread+"/runs/wait", "Start a run and wait for its values", (*call).waitForRun),
		taking[eventStream]("POST "+thread+"/runs/stream", "Start a run and stream it", (*call).streamRun),
		reading[[]wire.Run]("GET "+thread+"/runs", "List a thread's runs, newest first", (*call).listRuns, "limit", "offset", "status", "select"),
		reading[wire.Run]("GET "+run, "Get a run", (*call).getRun),
		reading[none]("DELETE "+run, "Delete a run", (*call).deleteRun),
		reading[wire.Object]("GET "+run+"/join", "Wait for a run's values", (*call).joinRun, "cancel_on_disconnect"),
		reading[eventStream]("GET "+run+"/stream", "Join a run's stream", (*call).joinStream, join...),
		reading[none]("POST "+run+"/cancel", "Cancel a run", (*call).cancelRun, "wait", "action"),
		taking[wire.Run]("POST /runs", "Start a stateless run in the background", (*call).createRun),
		taking[wire.Object]("POST /runs/wait", "Start a stateless run and wait for its values", (*call).waitForRun),
		taking[eventStream]("POST /runs/stream", "Start a stateless run and stream it", (*call).streamRun),
		taking[[]wire.Run]("POST /runs/batch", "Start stateless runs, all or none", (*call).createBatch),
		taking[[]wire.Run]("POST /runs/search", "Search runs across threads", (*call).searchRuns),
		taking[int]("POST /runs/count", "Count runs across threads", (*call).countRuns),
		taking[none]("POST /runs/cancel", "Cancel several runs", (*call).cancelMany, "action"),
		reading[wire.Run]("GET /runs/{run_id}", "Get a run", (*call).getRun),
		// It and the route of one cron both match /runs/crons/stream, which one ServeMux refuses.
		reading[eventStream]("GET /runs/{run_id}/stream", "Join a run's stream", (*call).joinStream, join...).asLastResort(),

		taking[wire.Cron]("POST /runs/crons", "Create a cron of stateless runs", (*call).createCron),
		taking[wire.Cron]("POST "+thread+"/runs/crons", "Create a cron on a thread", (*call).createCron),
		taking[[]wire.Cron]("POST /runs/crons/search", "Search crons", (*call).searchCrons),
		taking[int]("POST /runs/crons/count", "Count crons", (*call).countCrons),
		reading[wire.Cron]("GET /runs/crons/{cron_id}", "Get a cron", (*call).getCron),
		taking[wire.Cron]("PATCH /runs/crons/{cron_id}", "Change a cron", (*call).patchCron),
		reading[none]("DELETE /runs/crons/{cron_id}", "Delete a cron", (*call).deleteCron),

		taking[none]("PUT /store/items", "Store an item", (*call).putItem),
		reading[*item]("GET /store/items", "Get an item, or null", (*call).getItem, "namespace", "key", "refresh_ttl"),
		taking[none]("DELETE /store/items", "Delete an item", (*call).deleteItem),
		taking[items]("POST /store/items/search", "Search items", (*call).searchItems),
		taking[namespaces]("POST /store/namespaces", "List namespaces", (*call).listNamespaces),

		taking[reply]("POST "+thread+"/commands", "Send a command of the thread protocol", (*call).postCommand),
		taking[eventStream]("POST "+thread+"/stream/events", "Stream the thread protocol's events", (*call).streamEvents),
		reading[none]("GET "+thread+"/stream/events", "Speak the thread protocol over a WebSocket", (*call).webSocket),

		takingRaw[wire.Object, wire.Object]("POST /mcp", "Call the graphs as tools, in MCP", (*call).serveMCP).
			asLastResort("/mcp", "/mcp/{$}"), // the other methods must get a 405
		takingRaw[wire.Object, wire.Object]("POST "+agent, "Talk to an assistant, in A2A", (*call).serveA2A).
			asLastResort("POST " + agent + "/{$}"),
		reading[wire.Object]("GET "+agent+card, "Get an assistant's A2A card", (*call).agentCard).
			asLastResort("GET " + agent + "/.well-known/agent.json"),
		reading[wire.Object]("GET "+card, "Get an assistant's A2A card", (*call).agentCard, "assistant_id").asLastResort(),
	}
}

func (c *call) info() (any, error) {
	return wire.Fields{"version": c.cfg.Version, "server": "heddle",
		"flags": wire.Fields{"assistants": true, "crons": true, "strict_resume": true, "mcp": true, "a2a": true, "langsmith": false}}, nil
}
