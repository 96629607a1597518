package engine

import (
	"context"

	"github.com/heddle/heddle/checkpoint"
	"github.com/heddle/heddle/internal/journal"
	"github.com/heddle/heddle/internal/turns"
)

// inbox is what a run knows of its thread's mailbox. Tasks take turns at it, and
// the top level uses it only between steps.
type inbox struct {
	turns turns.Table
	// next has, by name, the number after the last letter that the run has taken.
	// That letter stays in the mailbox until the next commit.
	next map[string]uint64
	// seen is the writer's count of marks before the open step, or before input was last read.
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

// noteMarks takes in the posts that the run's commits have met.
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

// nextInput returns the oldest input that is still to be taken, or nil. It drops any before it that is void.
func (r *run) nextInput(ctx context.Context) (*journal.Letter, error) {
	letter, void, err := firstInput(ctx, r.log, r.inbox.next[""], r.record.ID)
	for _, v := range void {
		r.writer.DropLetter(v)
		r.inbox.noteTaken(v)
	}
	r.inbox.inputMayWait = letter != nil || err != nil
	if err != nil && ctx.Err() == nil {
		r.runtime.Logger.Warn("heddle: a run could not look for input, and will look again", "thread", r.log.Thread, "err", err)
	}
	return letter, err
}

// firstInput also returns the void input before that: what was withdrawn, or has had a run of its own.
func firstInput(ctx context.Context, log journal.Log, from uint64, ownKey string) (first *journal.Letter, void []*journal.Letter, _ error) {
	for {
		letter, err := log.NextLetter(ctx, "", from)
		if letter == nil {
			return nil, void, err
		}
		run, err := log.Request(ctx, letter.Key)
		if err != nil {
			return nil, void, err
		}
		withdrawn, err := log.Withdrawn(ctx, letter.Key)
		if err != nil {
			return nil, void, err
		}
		if run == 0 && !withdrawn && letter.Key != ownKey {
			return letter, void, nil
		}
		void = append(void, letter)
		from = letter.Number + 1
	}
}

// rest decides how the run leaves its thread's mailbox. Input that came too late for it makes the thread overdue.
func (r *run) rest(ctx context.Context, status *checkpoint.Status) journal.Rest {
	if status.Phase != PhaseIdle {
		return journal.Rest{Listens: len(r.top.progress.Waits()) > 0, Seen: r.inbox.seen, InputWaits: r.inbox.inputMayWait}
	}
	r.noteMarks()
	if r.inbox.inputMayWait {
		if letter, err := r.nextInput(ctx); letter != nil || err != nil {
			status.DueIn = -1
		}
	}
	return journal.Rest{Listens: true, Seen: r.inbox.seen, InputWaits: r.inbox.inputMayWait}
}
