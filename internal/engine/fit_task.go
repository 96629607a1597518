package engine

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/heddle/heddle/internal/journal"
	"github.com/heddle/heddle/internal/schema"
	"github.com/heddle/heddle/internal/state"
)

// Only a node's code knows the types of its answers, signals and effects. So a task
// that waits, or has stored any of those, is run behind a Shield until it waits again.

// checkTask checks an unfinished task. inner is its subgraph, if that has finished.
func (f *fitCheck) checkTask(ctx context.Context, s *storedLevel, index int, inner *storedLevel) error {
	progress := s.progress(journal.MaxSeq)
	recorded := &recordedTask{Outcome: progress.Outcomes[index], index: index, upTo: journal.MaxSeq}
	waits := len(recorded.Questions) > 0 || len(progress.Waits()) > 0
	hasStored := len(progress.Memos) > 0 || len(s.answers()) > 0
	if !waits && !hasStored {
		return nil
	}

	wasSleeping := recorded.Reason == journal.Sleeping && f.row.Phase != PhaseBusy
	recorded.Reason = max(recorded.Reason, journal.Sleeping) // it has not finished
	recorded.calls = recorded.Write.Calls
	if recorded.OnlyRoutesLeft {
		body := recorded.Outcome
		body.Reason = journal.Finished
		body.Questions = nil
		recorded.body = &body
		recorded.calls = nil
	}

	node := s.path + s.pos.checkpoint.Next[index].Node
	how, err := s.prepare(ctx, recorded, ReplayOptions{})
	if errors.Is(err, errNotRecorded) {
		f.add(Unchecked, node, "model", err.Error())
		return nil
	}
	if err != nil {
		return err
	}
	if f.run == nil {
		f.run, err = s.log.RunAt(ctx, f.row.Seq)
		if f.run == nil {
			return cmp.Or(err, fmt.Errorf("%w %q: it has no run", journal.ErrDamaged, f.row.ID))
		}
	}
	how.run = f.run
	how.subgraph = inner
	t, err := s.try(ctx, how)
	if err != nil {
		return err
	}

	tried := triedTask{err: t.err, imported: s.pos.checkpoint.Origin != journal.ID{}}
	how.shield.observe(func(o *Observed) { tried.Observed = *o })
	tried.waitsFor = signalsOf(t.waits, node)
	tried.paused = t.Reason != journal.Finished
	if wasSleeping {
		tried.waitedFor = signalsOf(progress.Waits(), node)
		tried.mustWait = s.keepsWaiting(t.node)
	}
	for _, m := range tried.misfits(recorded.Questions) {
		f.add(m.Kind, node, m.Subject, m.Text)
	}
	return nil
}

// answers returns those that the thread has had in its open step.
func (s *storedLevel) answers() map[string]journal.Answer {
	for s.parent != nil {
		s = s.parent
	}
	return s.progress(journal.MaxSeq).Answers
}

func signalsOf(waits []journal.Wait, node string) (names []string) {
	for _, w := range waits {
		if w.Node == node && w.Signal != "" {
			names = append(names, w.Signal)
		}
	}
	return names
}

// triedTask is how an unfinished task has fared behind its shield.
type triedTask struct {
	Observed
	err error
	// imported says that it comes from LangGraph, and so has no record of its effects.
	imported bool
	// waitedFor has the signals that the thread waits for, and waitsFor those of today's code.
	waitedFor, waitsFor []string
	// mustWait says that unchanged code would come to its signal or sleep again.
	mustWait bool
	// paused says that today's code waits for anything at all.
	paused bool
}

// misfits judges the task, given the questions that wait for it.
func (t triedTask) misfits(waiting []journal.Question) (found []Misfit) {
	if errors.Is(t.err, state.ErrMismatch) {
		return []Misfit{mismatchOf(MisfitAnswer, t.err)}
	}
	for _, q := range t.questions {
		if q.Problem != "" {
			found = append(found, questionMisfit(MisfitAnswer, q, "has an answer that can no longer be used", q.Problem))
		}
	}
	if len(found) > 0 {
		return found
	}
	for _, q := range waiting {
		if m := t.misfitOf(q); m != (Misfit{}) {
			found = append(found, m)
		}
	}
	if m := t.misfitOfWait(); m != (Misfit{}) {
		found = append(found, m)
	}
	return found
}

// misfitOfWait returns what is wrong with the task's wait for a signal or a time, or the zero Misfit.
func (t triedTask) misfitOfWait() Misfit {
	stillWaited := func(name string) bool { return slices.Contains(t.waitedFor, name) }
	if len(t.waitedFor) > 0 && len(t.waitsFor) > 0 && !slices.ContainsFunc(t.waitsFor, stillWaited) {
		text := fmt.Sprintf("it waits for the signal %q, and would now take only %q; go on receiving the old name too", t.waitedFor[0], t.waitsFor)
		return Misfit{Kind: MisfitAnswer, Subject: "signal", Text: text}
	}
	if !t.mustWait || t.paused || t.asRecorded || t.opened {
		return Misfit{}
	}
	failsByItself := t.err != nil && t.Blocked == ""
	switch {
	case !failsByItself && len(t.waitedFor) == 0: // without its sleep it loses nothing
		return Misfit{}
	case t.Doubt != "":
		return Misfit{Kind: Unchecked, Subject: "wait", Text: "its wait cannot be reached without running more than a check may: " + t.Doubt}
	case failsByItself:
		return Misfit{Kind: MisfitNode, Subject: "wait", Text: "it fails before it waits again: " + withoutStack(errorText(t.err))}
	}
	text := fmt.Sprintf("it waits for the signal %q, and would now %s without it; go on receiving it until these threads have passed it",
		t.waitedFor[0], cmp.Or(t.Blocked, "finish"))
	return Misfit{Kind: MisfitAnswer, Subject: "no signal", Text: text}
}

// misfitOf returns what is wrong with a question that waits, or the zero Misfit.
func (t triedTask) misfitOf(then journal.Question) Misfit {
	i := slices.IndexFunc(t.questions, func(q journal.Question) bool { return q.ID == then.ID })
	// An imported question never had a Go type or a rule. An answer that does not fit makes it ask again.
	if i >= 0 && t.imported {
		return Misfit{}
	}
	if i >= 0 {
		return changeOf(then, t.questions[i])
	}
	const (
		unreached = "cannot be reached without running more than a check may"
		dropped   = "would not be asked again"
	)
	switch {
	case t.asRecorded && then.Name != ApprovalName:
		return questionMisfit(Unchecked, then, unreached, "it is asked inside a tool or an effect")
	case t.Doubt != "":
		return questionMisfit(Unchecked, then, unreached, t.Doubt)
	case t.Blocked != "" && t.imported:
		return questionMisfit(Unchecked, then, unreached, "the node would first "+t.Blocked)
	case t.Blocked != "":
		return questionMisfit(MisfitAnswer, then, "may not be asked again", "without waiting for its answer, the node would "+t.Blocked)
	case t.err != nil && !t.asRecorded && !t.opened:
		return questionMisfit(MisfitNode, then, dropped, "the node fails before it: "+withoutStack(errorText(t.err)))
	}
	const advice = "keep asking it under that name until these threads have passed it"
	return questionMisfit(MisfitAnswer, then, dropped, "its answer would be ignored; "+advice)
}

// changeOf compares a question as it waits with today's.
func changeOf(then, now journal.Question) Misfit {
	if !schema.Accepts(now.Schema, then.Schema) {
		detail := fmt.Sprintf("it takes %s, and the node now wants %s", then.Schema, now.Schema)
		return questionMisfit(MisfitAnswer, then, "has another type of answer", detail)
	}
	before := DescribeAnswerers(then.Answerers)
	after := DescribeAnswerers(now.Answerers)
	if before != after {
		detail := fmt.Sprintf("it is for %s, and the node now wants %s", before, after)
		return questionMisfit(MisfitAnswer, then, "has other answerers", detail)
	}
	return Misfit{}
}

func questionMisfit(kind MisfitKind, q journal.Question, what, detail string) Misfit {
	subject := fmt.Sprintf("its question %q %s", q.Name, what)
	return Misfit{Kind: kind, Subject: subject, Text: subject + ": " + detail}
}
