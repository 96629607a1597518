package engine

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/heddle/heddle/checkpoint"
	"github.com/heddle/heddle/internal/journal"
)

// The roles. The root package documents them.
const (
	Guest    = "guest"
	Reviewer = "reviewer"
	Member   = "member"
	Admin    = "admin"
)

// Roles lists them all, from the lowest.
func Roles() []string { return []string{Guest, Reviewer, Member, Admin} }

// CheckRole refuses a name that is not a role's.
func CheckRole(role string) error {
	if !slices.Contains(Roles(), role) {
		return fmt.Errorf("the role %.40q is not one of %s", role, strings.Join(Roles(), ", "))
	}
	return nil
}

// ApprovalName is the name of the question that asks whether a tool may run.
const ApprovalName = "approve_tool"

// ErrForbidden is documented by the root package.
var ErrForbidden = errors.New("not allowed")

// MayAnswer returns nil, or an error that names the rule which keeps someone from answering a question.
// A caller who has not said who they are is the program itself, and may answer anything.
func MayAnswer(who journal.Actor, q journal.Question) error {
	allowed := q.Answerers
	listed := slices.Contains(allowed.Roles, who.Role) || slices.Contains(allowed.Subjects, who.Subject)
	var rule string
	switch {
	case who == journal.Actor{}:
	case allowed.Except != "" && allowed.Except == who.Subject:
		rule = "is not for the one who started the run"
	case listed:
	case len(allowed.Subjects) > 0:
		rule = "is for certain people only"
	case len(allowed.Roles) > 0 && who.Role != Admin:
		rule = "is only for the role " + strings.Join(allowed.Roles, " or ")
	case who.Role == Guest && isApproval(q):
		rule = "approves a tool call, which a guest may not"
	}
	if rule == "" {
		return nil
	}
	return fmt.Errorf("%w: question %q %s", ErrForbidden, q.Name, rule)
}

// isApproval also knows LangChain's approvals, which an import or a remote node brings.
func isApproval(q journal.Question) bool {
	return q.Name == ApprovalName || gjson.GetBytes(q.Value, "action_requests").Exists()
}

// starterOf returns the subject whose input a new run works on.
func starterOf(req *Request, last *journal.Run) string {
	if req.Input != nil || last == nil {
		// A child's input comes with the starter of its parent's run.
		return cmp.Or(req.Options.Starter, req.Options.By.Subject)
	}
	return last.Options.Starter
}

// AnsweredBy returns the subject who gave the last answer that the task has had to a question with a name.
func AnsweredBy(ctx context.Context, name string) string {
	a, err := attemptOf(ctx)
	if err != nil {
		return ""
	}
	a.mu.Lock()
	defer a.mu.Unlock()
	return a.answeredBy[name]
}

func (a *attempt) noteAnswerer(name string, who journal.Actor) {
	a.mu.Lock()
	defer a.mu.Unlock()
	if a.answeredBy == nil {
		a.answeredBy = map[string]string{}
	}
	a.answeredBy[name] = who.Subject
}

// cancellerLabel tells a run, wherever it is, who has cancelled it. It names the run, so one that is left over does no harm.
const cancellerLabel = "heddle.canceller"

// CancellerLabels returns the labels that say who cancels a run. There are none without a subject.
func CancellerLabels(run, subject string) map[string]string {
	if subject == "" {
		return nil
	}
	return map[string]string{cancellerLabel: `{"run":` + quote(run) + `,"subject":` + quote(subject) + `}`}
}

func cancellerOf(row checkpoint.Thread, run string) string {
	label := gjson.Parse(row.Labels[cancellerLabel])
	if label.Get("run").Str != run {
		return ""
	}
	return label.Get("subject").Str
}

// canceller returns the subject who has cancelled the run, if that is known.
func (r *run) canceller() string {
	if r.log.Saver == nil || !errors.Is(context.Cause(r.live.ctx), ErrCancelled) {
		return ""
	}
	ctx, stop := context.WithTimeout(context.WithoutCancel(r.live.ctx), HandoverTime)
	defer stop()
	row, err := r.runtime.Row(ctx, r.log.Thread)
	if err != nil {
		r.runtime.Logger.Warn("heddle: history will not say who cancelled a run", "thread", r.log.Thread, "err", err)
	}
	return cancellerOf(row, r.record.ID)
}

// CancelBy is Cancel for a subject, whom history then names.
func (rt *Runtime) CancelBy(ctx context.Context, thread, subject string) error {
	if err := blockOtherThread(ctx); err != nil {
		return err
	}
	row, err := rt.Row(ctx, thread)
	if err != nil {
		return err
	}
	last, err := rt.LastRun(ctx, row)
	if err != nil {
		return err
	}
	if last != nil && subject != "" && goesOnByItself(row) {
		if err := rt.Saver.Label(ctx, thread, CancellerLabels(last.ID, subject)); err != nil {
			return err
		}
	}
	return rt.Cancel(ctx, thread)
}
