package access

import (
	"net/http"
	"slices"

	"github.com/heddle/heddle"
	"github.com/heddle/heddle/server/internal/wire"
)

// Action is a kind of thing that a caller does. Its names are part of the API.
type Action string

// The actions. Each route has one, and a request may need more for what its body asks.
const (
	Connect       Action = "connect"
	ReadThreads   Action = "threads.read"
	CreateThreads Action = "threads.create"
	ChangeThreads Action = "threads.change"
	DeleteThreads Action = "threads.delete"
	// StartRuns is that of the routes. The run then needs some of the next three, or ChangeThreads.
	StartRuns       Action = "runs.start"
	SendInput       Action = "runs.input"
	Answer          Action = "runs.answer"
	ConfigureRuns   Action = "runs.configure"
	CancelRuns      Action = "runs.cancel"
	SearchRuns      Action = "runs.search"
	SendSignals     Action = "signals.send"
	ReadAssistants  Action = "assistants.read"
	WriteAssistants Action = "assistants.write"
	ReadCrons       Action = "crons.read"
	WriteCrons      Action = "crons.write"
	ReadStore       Action = "store.read"
	WriteStore      Action = "store.write"
	Erase           Action = "erase"
	UseHandlers     Action = "handlers.use"
)

// rule says who may do an action besides members and admins, who may do all.
type rule struct {
	action          Action
	guest, reviewer bool
	// what completes "may not".
	what string
}

var roleRules = []rule{
	{Connect, true, true, "connect"},
	{ReadThreads, true, true, "read threads"},
	{CreateThreads, true, false, "create threads"},
	{ChangeThreads, false, false, "update, fork, continue or roll back a thread, or use a goto or a breakpoint"},
	{DeleteThreads, false, false, "delete threads or runs"},
	{StartRuns, true, true, "start runs"},
	{SendInput, true, false, "send input"},
	{Answer, true, true, "answer questions"},
	{ConfigureRuns, false, false, "choose a run's settings, model, limits, time, priority, durability or webhook"},
	{CancelRuns, true, false, "cancel runs"},
	{SearchRuns, false, true, "search runs across threads"},
	{SendSignals, false, false, "send signals"},
	{ReadAssistants, false, false, "read assistants"},
	{WriteAssistants, false, false, "change assistants"},
	{ReadCrons, false, false, "read crons"},
	{WriteCrons, false, false, "change crons"},
	{ReadStore, false, false, "read the Store"},
	{WriteStore, false, false, "write the Store"},
	{Erase, false, false, "erase data"},
	{UseHandlers, false, false, "use the program's own routes"},
}

// Actions lists them all.
func Actions() []Action {
	actions := make([]Action, len(roleRules))
	for i, r := range roleRules {
		actions[i] = r.action
	}
	return actions
}

// refusalOf returns nil if a role may do an action. Nobody may do one that has no rule.
func refusalOf(role heddle.Role, action Action) error {
	i := slices.IndexFunc(roleRules, func(r rule) bool { return r.action == action })
	if i < 0 {
		return wire.Refuse(http.StatusForbidden, "no rule allows the action %q", action)
	}
	r := roleRules[i]
	if role == heddle.RoleGuest && !r.guest || role == heddle.RoleReviewer && !r.reviewer {
		return wire.Refuse(http.StatusForbidden, "a %s may not %s (%s)", role, r.what, action)
	}
	return nil
}
