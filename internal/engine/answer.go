package engine

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/heddle/heddle/internal/journal"
	"github.com/heddle/heddle/internal/schema"
)

// applyAnswers queues a request's answers as a note of the top level, whichever subgraph asked.
func (r *run) applyAnswers(req *Request, head *position) error {
	answers := answersToUse(req, head)
	if len(answers) == 0 {
		return nil
	}
	pending := r.top.progress.Pending()
	if req.Translate != nil {
		var err error
		answers, err = req.Translate(answers, pending)
		if err != nil {
			return fmt.Errorf("%w: %w", ErrAnswer, err)
		}
		if len(answers) == 0 {
			return nil
		}
	}

	note, err := r.bindAnswers(answers, pending)
	if err != nil {
		return fmt.Errorf("%w: %w", ErrAnswer, err)
	}
	r.top.queueNote(note)
	r.tracker.answered(note.Answers)
	return nil
}

// answersToUse returns a request's answers, without those that a lenient request may drop.
func answersToUse(req *Request, head *position) map[string][]byte {
	if !req.Lenient || req.Checkpoint != "" {
		return req.Answers
	}
	usable := usableAnswers(req.Answers, head.progress())
	// Without its answers the request would pass a breakpoint, which these roles may not do.
	role := req.Options.By.Role
	if len(usable) == 0 && (role == Guest || role == Reviewer) {
		return req.Answers
	}
	return usable
}

// bindAnswers finds the pending question of each answer, or refuses them all. The empty id stands for the only one.
func (r *run) bindAnswers(answers map[string][]byte, pending []journal.Question) (*journal.Note, error) {
	if len(pending) == 0 {
		return nil, fmt.Errorf("thread %q has no question waiting; it may have been answered, passed its deadline, or been dropped by new input or an update", r.log.Thread)
	}
	byID := make(map[string]journal.Question, len(pending))
	for _, q := range pending {
		byID[q.ID] = q
	}

	note := new(journal.Note)
	for _, id := range slices.Sorted(maps.Keys(answers)) {
		q, waits := byID[id]
		switch {
		case id == "" && (len(pending) > 1 || len(answers) > 1):
			return nil, fmt.Errorf("%w: give each answer its question's id; waiting: %s", ErrAmbiguous, listQuestions(pending))
		case id == "":
			q = pending[0]
		case !waits:
			return nil, fmt.Errorf("no question with id %q is waiting; waiting: %s", id, listQuestions(pending))
		}
		if err := r.checkAnswer(q, answers[id]); err != nil {
			return nil, err
		}
		note.Answers = append(note.Answers, journal.Answer{ID: q.ID, Value: answers[id], Run: r.record.Seq, By: r.record.Options.By})
	}
	return note, nil
}

func (r *run) checkAnswer(q journal.Question, answer []byte) error {
	if err := MayAnswer(r.record.Options.By, q); err != nil {
		return err
	}
	if q.Deadline != 0 && time.Now().UnixMicro() >= q.Deadline {
		return fmt.Errorf("question %q passed its deadline at %s; continue the thread to go on with its default",
			q.Name, time.UnixMicro(q.Deadline).UTC().Format(time.RFC3339))
	}
	if err := r.checkSize("it takes", len(answer)); err != nil {
		return err
	}
	if err := schema.Check(q.Schema, answer); err != nil {
		return fmt.Errorf("question %q takes %s: %w", q.Name, q.Schema, err)
	}
	return nil
}

// checkAsker refuses answers that were meant for the question of an earlier run than the thread's last.
func (req *Request) checkAsker(last *journal.Run) error {
	if req.AskedBy == "" || last != nil && last.ID == req.AskedBy {
		return nil
	}
	return fmt.Errorf("%w: thread %q has moved on since the answer was given, so its question may have been answered or withdrawn; read the thread's state, and answer by id",
		ErrAnswer, req.Thread)
}

// usableAnswers drops the answers to questions that no longer wait, provided that
// some other is left, and an answer without an id that only means to pass a breakpoint.
func usableAnswers(answers map[string][]byte, progress journal.Progress) map[string][]byte {
	pending := progress.Pending()
	_, unnamed := answers[""]
	if unnamed && len(pending) == 0 && progress.Stop != nil && progress.Stop.Reason == journal.Breakpoint {
		return nil
	}
	usable := map[string][]byte{}
	for _, q := range pending {
		if answer, given := answers[q.ID]; given {
			usable[q.ID] = answer
		}
	}
	if unnamed || len(usable) == 0 {
		return answers
	}
	return usable
}

// Asking returns a thread's last run, which may be nil, and the questions that wait on the thread.
func (rt *Runtime) Asking(ctx context.Context, thread string) (last *journal.Run, waiting []journal.Question, _ error) {
	row, err := rt.Row(ctx, thread)
	if err != nil {
		return nil, nil, err
	}
	log := rt.Log(thread)
	last, err = log.RunAt(ctx, row.Seq)
	if last == nil {
		return nil, nil, err
	}
	head, err := log.Newest(ctx, journal.Root, row.Seq)
	if head == nil {
		return last, nil, err
	}
	notes, err := log.Notes(ctx, head.Seq(), head.Seq())
	progress := journal.Fold(notes[head.Seq()], row.Seq)
	return last, progress.Pending(), err
}

// AskerOfExpired returns the id of a thread's last run if each question that waits has passed its deadline, and otherwise "".
func (rt *Runtime) AskerOfExpired(ctx context.Context, thread string) (string, error) {
	last, waiting, err := rt.Asking(ctx, thread)
	now := time.Now().UnixMicro()
	open := func(q journal.Question) bool { return q.Deadline == 0 || q.Deadline > now }
	if err != nil || last == nil || slices.ContainsFunc(waiting, open) {
		return "", err
	}
	return last.ID, nil
}

func listQuestions(questions []journal.Question) string {
	const most = 20
	var names []string
	for _, q := range questions[:min(len(questions), most)] {
		names = append(names, fmt.Sprintf("%s (%q in %s)", q.ID, q.Name, q.Node))
	}
	if len(questions) > most {
		names = append(names, fmt.Sprintf("and %d more", len(questions)-most))
	}
	return strings.Join(names, ", ")
}

// firstPause returns the seq at which the thread first stopped to ask after
// reaching a checkpoint.
func firstPause(ctx context.Context, log journal.Log, at *location) (uint64, error) {
	top := at
	for top.parent != nil {
		top = top.parent
	}
	notes, err := log.Notes(ctx, top.checkpoint.Seq(), top.checkpoint.Seq())
	if err != nil {
		return 0, err
	}
	for _, note := range notes[top.checkpoint.Seq()] {
		if note.Seq > at.checkpoint.Seq() && slices.ContainsFunc(note.Outcomes, func(o journal.Outcome) bool { return len(o.Questions) > 0 }) {
			return note.Seq, nil
		}
	}
	return 0, fmt.Errorf("%w: no question was asked at checkpoint %s", ErrAnswer, at.checkpoint.ID)
}
