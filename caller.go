package heddle

import (
	"cmp"
	"context"
	"fmt"

	"github.com/heddle/heddle/checkpoint"
	"github.com/heddle/heddle/internal/engine"
	"github.com/heddle/heddle/internal/journal"
	"github.com/heddle/heddle/internal/state"
)

// Role says what a caller may do. A server holds its callers to all that is said here.
// The library only holds them to the [Answerers] of a question.
type Role string

// The roles.
const (
	// RoleGuest sends input to, reads and stops their own threads, and answers the questions meant for them.
	RoleGuest Role = engine.Guest
	// RoleReviewer reads an owner's threads, and answers their questions.
	RoleReviewer Role = engine.Reviewer
	// RoleMember does everything within an owner. The empty Role means this one.
	RoleMember Role = engine.Member
	// RoleAdmin does everything, across owners.
	RoleAdmin Role = engine.Admin
)

// By says who makes a call: a subject of up to 255 bytes, such as a user's id, in a role. History
// records the subject. An answer that its question is not meant for is refused with [ErrForbidden].
// A call without By is the program's own, and may answer any question.
func By(subject string, role Role) RunOption {
	return func(o *runOptions) error {
		o.By = journal.Actor{Subject: subject, Role: string(cmp.Or(role, RoleMember))}
		return cmp.Or(engine.CheckID("subject", subject, checkpoint.MaxIDBytes), engine.CheckRole(o.By.Role))
	}
}

// CancelBy is [Thread.Cancel] for a subject, whom history names in [Snapshot].CancelledBy.
func (t *Thread[S]) CancelBy(ctx context.Context, subject string) error {
	if err := engine.CheckID("subject", subject, checkpoint.MaxIDBytes); err != nil {
		return invalid("%w", err)
	}
	return t.runtime.CancelBy(ctx, t.ID(), subject)
}

// Answerers says who may answer a question. The zero value is anyone who may use the
// thread, except that the approval of a tool call is not a guest's to give.
type Answerers struct {
	// Roles and Subjects, unless both are empty, list who may. An admin counts as having any role.
	Roles    []Role
	Subjects []string
	// NotStarter rules out the subject who gave the run's input, whatever else is said.
	NotStarter bool
}

// Ask returns a question for [Interrupt] that only these may answer.
func (a Answerers) Ask(question any) any { return restricted{a, question} }

type restricted struct {
	to       Answerers
	question any
}

// MarshalJSON lets the value stand for its question elsewhere too.
func (r restricted) MarshalJSON() ([]byte, error) { return state.Marshal(r.question) }

// unwrapQuestion moves the answerers that a question has been given into the request.
func unwrapQuestion(ask *engine.Ask) error {
	r, ok := ask.Question.(restricted)
	if !ok {
		return nil
	}
	ask.Question = r.question
	ask.NotStarter = r.to.NotStarter
	if len(r.to.Subjects) > 0 {
		ask.Answerers.Subjects = r.to.Subjects
	}
	for _, role := range r.to.Roles {
		name := string(cmp.Or(role, RoleMember))
		if err := engine.CheckRole(name); err != nil {
			return fmt.Errorf("the answerers of %q: %w", ask.Name, err)
		}
		ask.Answerers.Roles = append(ask.Answerers.Roles, name)
	}
	return nil
}

// AnsweredBy returns the subject who gave the answer that [Interrupt] has just returned for
// a name. It is empty for a default that was taken at a deadline, and for a call without [By].
func AnsweredBy(ctx context.Context, name string) string { return engine.AnsweredBy(ctx, name) }

// MayAnswer returns nil if a caller may answer the question, and otherwise an [ErrForbidden] that names the rule.
func (q Question) MayAnswer(subject string, role Role) error {
	stored := journal.Question{Name: q.Name, Value: q.Value, Answerers: journal.Answerers{Subjects: q.Subjects, Except: q.Except}}
	for _, role := range q.Roles {
		stored.Answerers.Roles = append(stored.Answerers.Roles, string(role))
	}
	return engine.MayAnswer(journal.Actor{Subject: subject, Role: string(cmp.Or(role, RoleMember))}, stored)
}
