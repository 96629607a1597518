package engine

import (
	"context"
	"slices"

	"github.com/heddle/heddle/internal/journal"
	"github.com/heddle/heddle/internal/state"
	"github.com/heddle/heddle/internal/turns"
)

// inbox is what a run knows of its thread's mailbox. Tasks take turns at it, and
// the top level uses it only between steps.
type inbox struct {
	turns turns.Table
	// next has, by name, the number after the last letter that the run has taken.
	// That letter stays in the mailbox until the next commit.
	next map[string]uint64
	// seen is how many marks the run's commits had met when it last looked. A post marks the
	// thread's revision, so a higher count means that the mailbox has something new.
	seen int64
	// inputMayWait says that there may be input although no mark has come since.
	inputMayWait bool
}

func (in *inbox) noteTaken(letter *journal.Letter) {
	if in.next == nil {
		in.next = map[string]uint64{}
	}
	in.next[letter.Name] = letter.Number + 1
}

// noteMarks learns whether the run's commits have met a post since it last looked.
func (r *run) noteMarks() {
	marks := r.writer.Marks()
	if marks != r.inbox.seen {
		r.inbox.seen = marks
		r.inbox.inputMayWait = true
	}
}

// oldestLetter returns the first of the letters with some names that the run has not taken, or nil.
func (r *run) oldestLetter(ctx context.Context, names []string) (oldest *journal.Letter, _ error) {
	for _, name := range names {
		letter, err := r.log.NextLetter(ctx, name, r.inbox.next[name])
		if err != nil {
			return nil, err
		}
		if letter != nil && (oldest == nil || letter.Number < oldest.Number) {
			oldest = letter
		}
	}
	return oldest, nil
}

// nextInput returns the oldest input that is still to be taken, or nil. It drops the obsolete input before that.
func (r *run) nextInput(ctx context.Context) (*journal.Letter, error) {
	letter, obsolete, err := firstInput(ctx, r.log, r.inbox.next[""], r.record.ID)
	r.dropObsolete(obsolete)
	r.inbox.inputMayWait = letter != nil || err != nil
	if err != nil && ctx.Err() == nil {
		r.runtime.Logger.Warn("heddle: a run could not look for input, and will look again", "thread", r.log.Thread, "err", err)
	}
	return letter, err
}

// firstInput returns the oldest input from a number on that no run has taken, or nil. It also returns
// the obsolete input before that: what was withdrawn, or has had a run of its own.
func firstInput(ctx context.Context, log journal.Log, from uint64, ownKey string) (first *journal.Letter, obsolete []*journal.Letter, _ error) {
	for {
		letter, err := log.NextLetter(ctx, "", from)
		if letter == nil {
			return nil, obsolete, err
		}
		run, err := log.Request(ctx, letter.Key)
		if err != nil {
			return nil, obsolete, err
		}
		withdrawn, err := log.Withdrawn(ctx, letter.Key)
		if err != nil {
			return nil, obsolete, err
		}
		if run == 0 && !withdrawn && letter.Key != ownKey {
			return letter, obsolete, nil
		}
		obsolete = append(obsolete, letter)
		from = letter.Number + 1
	}
}

// inputWaits reports whether the mailbox has input that the run has not taken, or could not be read.
func (r *run) inputWaits(ctx context.Context) bool {
	r.noteMarks()
	if !r.inbox.inputMayWait {
		return false
	}
	letter, err := r.nextInput(ctx)
	return letter != nil || err != nil
}

// mailboxAtRest tells the Writer what to do if a post comes between now and the run's last commit.
func (r *run) mailboxAtRest(phase string) journal.Rest {
	return journal.Rest{
		Listens:    phase == PhaseIdle || len(r.top.progress.Waits()) > 0,
		Seen:       r.inbox.seen,
		InputWaits: r.inbox.inputMayWait,
	}
}

// withEarlierInput returns a request that writes any input waiting in the mailbox before its
// own, so that the newest write wins. It also returns the deliveries to record.
func (r *run) withEarlierInput(ctx context.Context, req *Request, values state.Values) (*Request, []journal.Delivery, error) {
	mayWait := journal.IsMarked(r.row.Rev) || r.row.DueIn < 0
	if req.Input == nil || req.Overdue || !mayWait {
		return req, nil, nil
	}
	var earlier []state.Op
	var taken []journal.Delivery
	for {
		letter, obsolete, err := firstInput(ctx, r.log, r.inbox.next[""], r.record.ID)
		if err != nil {
			return nil, nil, err
		}
		passedOwn := slices.ContainsFunc(obsolete, func(v *journal.Letter) bool { return v.Key == r.record.ID })
		if letter == nil || passedOwn {
			break
		}
		r.dropObsolete(obsolete)
		ops, unfit := r.collectOps(values, r.runtime.Graph.writerOf(letter))
		if unfit == nil {
			earlier = append(earlier, ops...)
		}
		taken = append(taken, r.deliveryOf(letter, unfit))
		r.inbox.noteTaken(letter)
	}
	withEarlier := *req
	withEarlier.Input = func(draft *state.Draft) error {
		draft.Write(earlier...)
		return req.Input(draft)
	}
	return &withEarlier, taken, nil
}

func (r *run) dropObsolete(obsolete []*journal.Letter) {
	for _, letter := range obsolete {
		r.writer.DropLetter(letter)
		r.inbox.noteTaken(letter)
	}
}

// deliveryOf leaves out the input itself, which the checkpoint has. Input that is unfit is set aside.
func (r *run) deliveryOf(input *journal.Letter, unfit error) journal.Delivery {
	delivery := journal.Delivery{Letter: journal.Letter{
		Number:  input.Number,
		Key:     input.Key,
		Options: journal.Options{By: input.Options.By},
	}}
	if unfit != nil {
		delivery.Problem = errorText(unfit)
		r.runtime.Logger.Error("heddle: input does not fit the run that it was to join", "thread", r.log.Thread, "key", input.Key, "err", unfit)
	}
	return delivery
}
