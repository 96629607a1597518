package journal

import (
	"cmp"
	"maps"
	"slices"
)

// Progress is what a checkpoint's notes add up to.
type Progress struct {
	// Outcomes holds each task's latest outcome, with only its unanswered questions.
	Outcomes map[int]Outcome
	// Unfinished holds each run of a task that failed, paused or was stopped here, oldest first.
	Unfinished map[int][]Outcome
	// Questions holds every question that was asked, and Answers every answer.
	Questions map[string]Question
	Answers   map[string]Answer
	Memos     map[string][]byte
	// Signals holds the signals that were delivered here, or set aside.
	Signals []Delivery
	// SteeredBy is the subject whose steering input made the checkpoint.
	SteeredBy string
	// CancelledBy is the last subject who has cancelled a run here.
	CancelledBy string
	// Stop ended the latest call, which belonged to run StopRun.
	Stop    *Stop
	StopRun uint64
}

// Fold adds up the notes that had been written at a seq.
func Fold(notes []*Note, upTo uint64) Progress {
	var p Progress
	for _, note := range notes {
		if note.Seq <= upTo {
			p.Add(note)
		}
	}
	return p
}

// Add takes in one more note.
func (p *Progress) Add(note *Note) {
	if p.Outcomes == nil {
		p.Outcomes = map[int]Outcome{}
		p.Questions = map[string]Question{}
		p.Answers = map[string]Answer{}
		p.Memos = map[string][]byte{}
	}
	if len(note.Answers) > 0 {
		p.answer(note.Answers)
	}
	for _, outcome := range note.Outcomes {
		p.Outcomes[outcome.Task] = outcome
		if outcome.Reason != Finished && !outcome.Carried {
			p.addUnfinished(outcome)
		}
		for _, q := range outcome.Questions {
			p.Questions[q.ID] = q
			delete(p.Answers, q.ID) // the question is asked again, so its answer could not be used
		}
	}
	for _, memo := range note.Memos {
		p.Memos[memo.ID] = memo.Value
	}
	for _, d := range note.Deliveries {
		if !d.Letter.IsInput() {
			p.Signals = append(p.Signals, d)
		}
		if d.Letter.IsInput() && d.Problem == "" {
			p.SteeredBy = d.Letter.Options.By.Subject
		}
		if d.Memo != "" {
			p.Memos[d.Memo] = d.Letter.Value
		}
	}
	if note.Stop != nil {
		p.Stop = note.Stop
		p.StopRun = note.Run
		p.CancelledBy = cmp.Or(note.Stop.By, p.CancelledBy)
	}
}

func (p *Progress) addUnfinished(outcome Outcome) {
	if p.Unfinished == nil {
		p.Unfinished = map[int][]Outcome{}
	}
	p.Unfinished[outcome.Task] = append(p.Unfinished[outcome.Task], outcome)
}

func (p *Progress) answer(answers []Answer) {
	for _, answer := range answers {
		p.Answers[answer.ID] = answer
	}
	answered := func(q Question) bool {
		_, ok := p.Answers[q.ID]
		return ok
	}
	for task, outcome := range p.Outcomes {
		if slices.ContainsFunc(outcome.Questions, answered) {
			outcome.Questions = slices.DeleteFunc(slices.Clone(outcome.Questions), answered)
			p.Outcomes[task] = outcome
		}
	}
}

// Finished returns a task's outcome if it has finished.
func (p *Progress) Finished(task int) (Outcome, bool) {
	outcome, ok := p.Outcomes[task]
	return outcome, ok && outcome.Reason == Finished
}

// InOrder returns the outcomes in the order of the plan.
func (p *Progress) InOrder() []Outcome {
	var outcomes []Outcome
	for _, task := range slices.Sorted(maps.Keys(p.Outcomes)) {
		outcomes = append(outcomes, p.Outcomes[task])
	}
	return outcomes
}

// Applied returns the outcomes whose writes are in the checkpoint's own state, in the order of the plan.
func (p *Progress) Applied() []Outcome {
	return slices.DeleteFunc(p.InOrder(), func(o Outcome) bool { return !o.Applied })
}

// Pending returns the unanswered questions, in the order of the plan.
func (p *Progress) Pending() []Question {
	var pending []Question
	for _, outcome := range p.InOrder() {
		pending = append(pending, outcome.Questions...)
	}
	return pending
}

// Waits returns the signals and children that would let the step go on. One that has
// failed, was cancelled or is at a breakpoint has none.
func (p *Progress) Waits() []Wait {
	if p.Stop == nil || p.Stop.Reason != Sleeping && p.Stop.Reason != Asked {
		return nil
	}
	return p.Stop.Waits
}

// Wake returns the first end of a sleep or a deadline in Unix microseconds, or 0.
func (p *Progress) Wake() int64 {
	var wake int64
	for _, outcome := range p.Outcomes {
		wake = Sooner(wake, outcome.Wake)
		for _, q := range outcome.Questions {
			wake = Sooner(wake, q.Deadline)
		}
	}
	return wake
}

// Sooner returns the earlier of two times, of which 0 means never.
func Sooner(a, b int64) int64 {
	if a == 0 || b != 0 && b < a {
		return b
	}
	return a
}

// Note returns one note that gives a copy of the checkpoint the same progress.
func (p *Progress) Note() *Note {
	note := &Note{Outcomes: p.InOrder()}
	for _, id := range slices.Sorted(maps.Keys(p.Answers)) {
		note.Answers = append(note.Answers, p.Answers[id])
	}
	for _, id := range slices.Sorted(maps.Keys(p.Memos)) {
		note.Memos = append(note.Memos, Memo{id, p.Memos[id]})
	}
	return note
}
