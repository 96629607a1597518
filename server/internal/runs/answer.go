package runs

import (
	"context"
	"encoding/json"
	"errors"
	"net/http"
	"regexp"
	"slices"

	"github.com/heddle/heddle/checkpoint"
	"github.com/heddle/heddle/internal/engine"
	"github.com/heddle/heddle/internal/journal"
	"github.com/heddle/heddle/server/internal/tables"
	"github.com/heddle/heddle/server/internal/wire"
)

var questionID = regexp.MustCompile(`^[0-9a-f]{32}$`)

// answersOf returns a run's answers by id, where "" is the only question.
func answersOf(run *tables.Run) wire.Object {
	c := run.Kwargs.Command
	if c == nil {
		return nil
	}
	if len(c.Responses) > 0 || wire.IsNull(c.Resume) {
		return c.Responses
	}
	// As in LangGraph, an object whose keys all look like ids is a set of answers, and anything else is one answer.
	var byID wire.Object
	err := json.Unmarshal(c.Resume, &byID)
	if err == nil && hasOnlyQuestionIDs(byID) {
		return byID
	}
	return wire.Object{"": c.Resume}
}

func hasOnlyQuestionIDs(object wire.Object) bool {
	for key := range object {
		if !questionID.MatchString(key) {
			return false
		}
	}
	return len(object) > 0
}

// asking is what an answer finds on its thread, when its run cannot start at once.
type asking struct {
	// arrival is the thread's row when the request came.
	arrival checkpoint.Thread
	// ahead are the unfinished runs that come before the answer. Only the first and the last have their requests.
	ahead []*tables.Run
	// last is the last run in the thread's log, and waiting are its questions. They are read after ahead.
	last    *journal.Run
	waiting []journal.Question
	// restored is the run before last, if the answer rolls last back.
	restored *journal.Run
}

var errAnswered = wire.Refuse(http.StatusConflict, "the thread's question is being answered already, or none is waiting; read its state before you answer again")

// askerOf returns the id of the run whose question an answer without an id is meant for. That keeps
// an answer that waits from being applied to a question that is asked later. It refuses an answer
// if another is already under way, as after a double click.
func askerOf(run *tables.Run, found asking) (askedBy string, _ error) {
	answers := answersOf(run)
	_, unnamed := answers[""]
	awaited := slices.ContainsFunc(found.waiting, func(q journal.Question) bool { return unnamed || answers[q.ID] != nil })
	switch {
	case run.Strategy == wire.Interrupt && len(found.ahead) > 0 && !awaited:
		// It would stop the runs ahead, and then fail since no question waits for it.
		return "", errAnswered
	case !unnamed:
		return "", nil
	case found.restored != nil:
		// After the rollback, the question of the run before waits again.
		return found.restored.ID, nil
	case len(found.ahead) > 0 && run.Strategy != wire.Rollback:
		return askerBehind(found, awaited)
	case found.last == nil:
		return "", nil
	}
	lastAnswered := found.last.Brought&journal.BroughtAnswers != 0
	// If that run had not ended when this request came, the caller cannot have seen its question.
	overlapped := engine.Unfinished(found.arrival.Phase) || found.last.Seq > found.arrival.Seq
	if lastAnswered && overlapped {
		return "", errAnswered
	}
	return found.last.ID, nil
}

// askerBehind is askerOf for an answer that waits behind other runs.
func askerBehind(found asking, awaited bool) (string, error) {
	first := found.ahead[0]
	last := found.ahead[len(found.ahead)-1]
	if len(answersOf(last)) > 0 || last.AskedBy != "" {
		return "", errAnswered
	}
	// If a question waits that the runs ahead have not asked and will not answer, the caller means that one.
	isAsker := func(r *tables.Run) bool { return r.ID == found.last.ID }
	if awaited && len(answersOf(first)) == 0 && !slices.ContainsFunc(found.ahead, isAsker) {
		return found.last.ID, nil
	}
	return last.ID, nil
}

// bindAnswer sets an order's AskedBy, if it answers the thread where it is now.
func (s *Scheduler) bindAnswer(ctx context.Context, o *Order) (err error) {
	if o.stateless || len(answersOf(o.Run)) == 0 || targetOf(o.Run).ID != "" {
		return nil
	}
	found := asking{arrival: o.thread.Row}
	found.ahead, err = s.runsAhead(ctx, o)
	if err != nil {
		return err
	}
	found.last, found.waiting, err = s.Runtime(o.Graph).Asking(ctx, o.Thread)
	lastIsAhead := len(found.ahead) > 0 && found.last != nil && found.ahead[0].ID == found.last.ID
	if err == nil && o.Strategy == wire.Rollback && lastIsAhead {
		found.restored, err = s.Runtime(o.Graph).Log(o.Thread).RunAt(ctx, found.last.Seq-1)
	}
	if err != nil && !errors.Is(err, journal.ErrDamaged) { // the run itself reports damage
		return err
	}
	o.answersAtRest = len(found.ahead) == 0 || found.ahead[0].Status != wire.Running
	o.AskedBy, err = askerOf(o.Run, found)
	return err
}

func (s *Scheduler) runsAhead(ctx context.Context, o *Order) ([]*tables.Run, error) {
	ahead, err := s.DB.Unfinished(ctx, o.Thread)
	ahead = slices.DeleteFunc(ahead, func(r *tables.Run) bool { return r.Started.IsZero() && r.Due.After(o.Due) })
	if err != nil || len(ahead) == 0 {
		return nil, err
	}
	for _, i := range slices.Compact([]int{0, len(ahead) - 1}) {
		whole, err := s.DB.Run(ctx, ahead[i].ID)
		if err != nil {
			return nil, err
		}
		if whole != nil { // or else it has just been deleted
			ahead[i] = whole
		}
	}
	return ahead, nil
}
