package api

import (
	"reflect"

	"github.com/heddle/heddle"
	"github.com/heddle/heddle/server/internal/access"
	"github.com/heddle/heddle/server/internal/wire"
)

// route is one operation. Its action is what a caller must be allowed.
type route struct {
	pattern, summary string
	action           access.Action
	query            []string
	body, answer     reflect.Type
	serve            func(*call) (any, error)
	// takesJSON says that the body is read before the action is decided, for a program's hook to see.
	takesJSON bool
	// aliases are further patterns, which the document leaves out.
	aliases []string
	// lastResort says that it is tried only if no other route, nor a handler of the program's own, matches.
	lastResort bool
}

func (r route) asLastResort(aliases ...string) route {
	r.lastResort = true
	r.aliases = aliases
	return r
}

// The bodies and answers that are not JSON.
type (
	rawBytes    struct{}
	none        struct{}
	eventStream struct{}
)

// reading is a route without a body, which answers with an Out.
func reading[Out any](pattern string, action access.Action, summary string, serve func(*call) (any, error), query ...string) route {
	return route{pattern: pattern, action: action, summary: summary, query: query, answer: reflect.TypeFor[Out](), serve: serve}
}

// taking is a route whose body is an In.
func taking[Out, In any](pattern string, action access.Action, summary string, serve func(*call, *In) (any, error), query ...string) route {
	r := takingRaw[Out, In](pattern, action, summary, func(c *call) (any, error) {
		in := new(In)
		if err := decode(c.pass.Body, in); err != nil {
			return nil, err
		}
		c.forgetBody()
		return serve(c, in)
	}, query...)
	r.takesJSON = true
	return r
}

// takingRaw is a route that reads its body, an In, by itself.
func takingRaw[Out, In any](pattern string, action access.Action, summary string, serve func(*call) (any, error), query ...string) route {
	r := reading[Out](pattern, action, summary, serve, query...)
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
		reading[wire.Object]("GET /info", access.Connect, "Get the server's version and features", (*call).info),
		reading[wire.Object]("GET /openapi.json", access.Connect, "Get this document", (*call).openAPI),
		reading[me]("GET /me", access.Connect, "Get who is calling, and what they may do", (*call).whoAmI).asLastResort(),
		taking[heddle.EraseResult]("POST /erase", access.Erase, "Erase all that belongs to an owner or a subject", (*call).erase).asLastResort(),

		taking[wire.Assistant]("POST /assistants", access.WriteAssistants, "Create an assistant", (*call).createAssistant),
		taking[[]wire.Assistant]("POST /assistants/search", access.ReadAssistants, "Search assistants", (*call).searchAssistants),
		taking[int]("POST /assistants/count", access.ReadAssistants, "Count assistants", (*call).countAssistants),
		reading[wire.Assistant]("GET "+assistant, access.ReadAssistants, "Get an assistant", (*call).getAssistant),
		taking[wire.Assistant]("PATCH "+assistant, access.WriteAssistants, "Make an assistant's next version", (*call).patchAssistant),
		reading[none]("DELETE "+assistant, access.WriteAssistants, "Delete an assistant and its crons", (*call).deleteAssistant, "delete_threads"),
		taking[[]wire.Assistant]("POST "+assistant+"/versions", access.ReadAssistants, "List an assistant's versions", (*call).assistantVersions),
		taking[wire.Assistant]("POST "+assistant+"/latest", access.WriteAssistants, "Choose an assistant's current version", (*call).setLatest),
		reading[drawing]("GET "+assistant+"/graph", access.ReadAssistants, "Get a graph's nodes and edges", (*call).drawGraph, "xray"),
		reading[schemas]("GET "+assistant+"/schemas", access.ReadAssistants, "Get a graph's schemas", (*call).getSchemas),
		reading[map[string]schemas]("GET "+assistant+"/subgraphs", access.ReadAssistants, "Get the schemas of a graph's subgraphs", (*call).getSubgraphs, "recurse"),
		reading[map[string]schemas]("GET "+assistant+"/subgraphs/{namespace}", access.ReadAssistants, "Get a subgraph's schemas", (*call).getSubgraphs, "recurse"),

		taking[wire.Thread]("POST /threads", access.CreateThreads, "Create a thread", (*call).createThread),
		taking[[]wire.Thread]("POST /threads/search", access.ReadThreads, "Search threads", (*call).searchThreads),
		taking[int]("POST /threads/count", access.ReadThreads, "Count threads", (*call).countThreads),
		taking[pruned]("POST /threads/prune", access.DeleteThreads, "Delete threads, or their history", (*call).pruneThreads),
		reading[wire.Thread]("GET "+thread, access.ReadThreads, "Get a thread", (*call).getThread, "include"),
		taking[wire.Thread]("PATCH "+thread, access.ChangeThreads, "Change a thread's metadata or TTL", (*call).patchThread),
		reading[none]("DELETE "+thread, access.DeleteThreads, "Delete a thread with its runs, events and crons", (*call).deleteThread),
		reading[wire.Thread]("POST "+thread+"/copy", access.ChangeThreads, "Copy a thread", (*call).copyThread),
		reading[threadStorage]("GET "+thread+"/storage", access.ReadThreads, "Get the bytes that a thread's records take", (*call).getStorage),
		reading[wire.State]("GET "+thread+"/state", access.ReadThreads, "Get a thread's state", (*call).getState, "subgraphs"),
		reading[wire.State]("GET "+thread+"/state/{checkpoint_id}", access.ReadThreads, "Get the state at a checkpoint", (*call).getState, "subgraphs"),
		taking[wire.State]("POST "+thread+"/state/checkpoint", access.ReadThreads, "Get the state at a checkpoint, also a subgraph's", (*call).stateAt),
		taking[updated]("POST "+thread+"/state", access.ChangeThreads, "Update a thread's state", (*call).updateState),
		taking[wire.Thread]("PATCH "+thread+"/state", access.ChangeThreads, "Change a thread's metadata", (*call).patchThread),
		taking[[]wire.State]("POST "+thread+"/history", access.ReadThreads, "List a thread's states, newest first", (*call).history),
		reading[[]wire.State]("GET "+thread+"/history", access.ReadThreads, "List a thread's states, newest first", (*call).getHistory, "limit", "before"),
		reading[eventStream]("GET "+thread+"/stream", access.ReadThreads, "Stream all of a thread's runs", (*call).streamThread, "stream_mode", "stream_modes"),
		taking[signalSent]("POST "+thread+"/signals", access.SendSignals, "Send a thread a signal", (*call).sendSignal),
		takingRaw[blob, rawBytes]("POST "+thread+"/blobs", access.SendInput, "Store the body as a blob", (*call).uploadBlob),
		reading[rawBytes]("GET "+thread+"/blobs/{blob_id}", access.ReadThreads, "Get a blob's data", (*call).downloadBlob, "size"),

		taking[wire.Run]("POST "+thread+"/runs", access.StartRuns, "Start a run in the background", (*call).createRun),
		taking[wire.Object]("POST "+thread+"/runs/wait", access.StartRuns, "Start a run and wait for its values", (*call).waitForRun),
		taking[eventStream]("POST "+thread+"/runs/stream", access.StartRuns, "Start a run and stream it", (*call).streamRun),
		reading[[]wire.Run]("GET "+thread+"/runs", access.ReadThreads, "List a thread's runs, newest first", (*call).listRuns, "limit", "offset", "status", "select"),
		reading[wire.Run]("GET "+run, access.ReadThreads, "Get a run", (*call).getRun),
		reading[none]("DELETE "+run, access.DeleteThreads, "Delete a run", (*call).deleteRun),
		reading[wire.Object]("GET "+run+"/join", access.ReadThreads, "Wait for a run's values", (*call).joinRun, "cancel_on_disconnect"),
		reading[eventStream]("GET "+run+"/stream", access.ReadThreads, "Join a run's stream", (*call).joinStream, join...),
		reading[none]("POST "+run+"/cancel", access.CancelRuns, "Cancel a run", (*call).cancelRun, "wait", "action"),
		taking[wire.Run]("POST /runs", access.StartRuns, "Start a stateless run in the background", (*call).createRun),
		taking[wire.Object]("POST /runs/wait", access.StartRuns, "Start a stateless run and wait for its values", (*call).waitForRun),
		taking[eventStream]("POST /runs/stream", access.StartRuns, "Start a stateless run and stream it", (*call).streamRun),
		taking[[]wire.Run]("POST /runs/batch", access.StartRuns, "Start stateless runs, all or none", (*call).createBatch),
		taking[[]wire.Run]("POST /runs/search", access.SearchRuns, "Search runs across threads", (*call).searchRuns),
		taking[int]("POST /runs/count", access.SearchRuns, "Count runs across threads", (*call).countRuns),
		taking[none]("POST /runs/cancel", access.CancelRuns, "Cancel several runs", (*call).cancelMany, "action"),
		reading[wire.Run]("GET /runs/{run_id}", access.ReadThreads, "Get a run", (*call).getRun),
		// It and the route of one cron both match /runs/crons/stream, which one ServeMux refuses.
		reading[eventStream]("GET /runs/{run_id}/stream", access.ReadThreads, "Join a run's stream", (*call).joinStream, join...).asLastResort(),

		taking[wire.Cron]("POST /runs/crons", access.WriteCrons, "Create a cron of stateless runs", (*call).createCron),
		taking[wire.Cron]("POST "+thread+"/runs/crons", access.WriteCrons, "Create a cron on a thread", (*call).createCron),
		taking[[]wire.Cron]("POST /runs/crons/search", access.ReadCrons, "Search crons", (*call).searchCrons),
		taking[int]("POST /runs/crons/count", access.ReadCrons, "Count crons", (*call).countCrons),
		reading[wire.Cron]("GET /runs/crons/{cron_id}", access.ReadCrons, "Get a cron", (*call).getCron),
		taking[wire.Cron]("PATCH /runs/crons/{cron_id}", access.WriteCrons, "Change a cron", (*call).patchCron),
		reading[none]("DELETE /runs/crons/{cron_id}", access.WriteCrons, "Delete a cron", (*call).deleteCron),

		taking[none]("PUT /store/items", access.WriteStore, "Store an item", (*call).putItem),
		reading[*item]("GET /store/items", access.ReadStore, "Get an item, or null", (*call).getItem, "namespace", "key", "refresh_ttl"),
		taking[none]("DELETE /store/items", access.WriteStore, "Delete an item", (*call).deleteItem),
		taking[items]("POST /store/items/search", access.ReadStore, "Search items", (*call).searchItems),
		taking[namespaces]("POST /store/namespaces", access.ReadStore, "List namespaces", (*call).listNamespaces),

		taking[reply]("POST "+thread+"/commands", access.ReadThreads, "Send a command of the thread protocol", (*call).postCommand),
		taking[eventStream]("POST "+thread+"/stream/events", access.ReadThreads, "Stream the thread protocol's events", (*call).streamEvents),
		reading[none]("GET "+thread+"/stream/events", access.ReadThreads, "Speak the thread protocol over a WebSocket", (*call).webSocket),

		takingRaw[wire.Object, wire.Object]("POST /mcp", access.Connect, "Call the graphs as tools, in MCP", (*call).serveMCP).
			asLastResort("/mcp", "/mcp/{$}"), // the other methods must get a 405
		takingRaw[wire.Object, wire.Object]("POST "+agent, access.Connect, "Talk to an assistant, in A2A", (*call).serveA2A).
			asLastResort("POST " + agent + "/{$}"),
		reading[wire.Object]("GET "+agent+card, access.Connect, "Get an assistant's A2A card", (*call).agentCard).
			asLastResort("GET " + agent + "/.well-known/agent.json"),
		reading[wire.Object]("GET "+card, access.Connect, "Get an assistant's A2A card", (*call).agentCard, "assistant_id").asLastResort(),
	}
}

func (c *call) info() (any, error) {
	return wire.Fields{"version": c.cfg.Version, "server": "heddle",
		"flags": wire.Fields{"assistants": true, "crons": true, "strict_resume": true, "mcp": true, "a2a": true, "langsmith": false}}, nil
}
