package engine

import (
	"github.com/heddle/heddle/internal/calltrace"
	"github.com/heddle/heddle/internal/journal"
)

// ModelCalls implements calltrace.Task.
func (a *attempt) ModelCalls() (used []calltrace.Usage) {
	// This fails only once the attempt has ended, when it has no calls to tell of.
	_ = a.changeTask(func(t *task) error {
		l := t.level
		l.mu.Lock()
		defer l.mu.Unlock()
		if _, ranBefore := l.progress.Outcomes[t.index]; ranBefore {
			used = notedUsage(l.pos.notes, t.index)
		}
		used = appendUsage(used, t.Write.Calls)
		return nil
	})
	return used
}

// notedUsage returns the model calls that a task made in earlier runs of its step.
func notedUsage(notes []*journal.Note, task int) (used []calltrace.Usage) {
	for _, note := range notes {
		for i := range note.Outcomes {
			if outcome := &note.Outcomes[i]; outcome.Task == task {
				used = appendUsage(used, outcome.Write.Calls)
			}
		}
	}
	return used
}

func appendUsage(used []calltrace.Usage, calls []journal.Call) []calltrace.Usage {
	for _, c := range calls {
		if c.Kind == string(calltrace.Model) {
			used = append(used, usageOf(c))
		}
	}
	return used
}

func usageOf(c journal.Call) calltrace.Usage {
	return calltrace.Usage{
		Model:            c.Name,
		InputTokens:      c.InputTokens,
		OutputTokens:     c.OutputTokens,
		CacheReadTokens:  c.CacheReadTokens,
		CacheWriteTokens: c.CacheWriteTokens,
	}
}
