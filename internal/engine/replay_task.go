package engine

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"time"

	"github.com/heddle/heddle/checkpoint"
	"github.com/heddle/heddle/internal/calltrace"
	"github.com/heddle/heddle/internal/journal"
	"github.com/heddle/heddle/internal/recording"
	"github.com/heddle/heddle/internal/state"
)

// recordedTask is what the log says of a task.
type recordedTask struct {
	// Outcome is its last, if it ran to an end of its own.
	journal.Outcome
	index int
	ran   bool
	// carried says that the outcome was copied from an earlier checkpoint.
	carried bool
	// run is the seq of the run that had it, and upTo the seq up to which notes count for it.
	run, upTo uint64
	// body is set if the task came to this checkpoint with only its routes left.
	body *journal.Outcome
	// questions are those that it has asked here.
	questions []journal.Question
	// calls are those of its last run, and earlier those of the runs before.
	calls, earlier []journal.Call
}

func (t *recordedTask) allCalls() []journal.Call { return slices.Concat(t.earlier, t.calls) }

// task collects what the notes and the successor say of one task.
func (s *recordedStep) task(index int) (*recordedTask, error) {
	t := &recordedTask{index: index, upTo: journal.MaxSeq}
	outcomes := s.outcomes[index]
	var last notedOutcome
	if n := len(outcomes); n > 0 {
		last = outcomes[n-1]
	}
	switch {
	case last.note != nil && (last.Reason == journal.Finished || s.successor == nil):
		// A note has its last word: it finished before its siblings, or the step was left open.
		t.Outcome = last.Outcome
		t.carried = last.carried
		t.run = last.note.Run
		t.ran = t.Reason == journal.Finished || !t.carried && isOwnStop(t.Reason)
		if t.Reason != journal.Finished {
			t.upTo = last.note.Seq // what came later belongs to another branch, or is yet to be used
		}
	case s.successor != nil && index < len(s.successor.Writes):
		// It finished with its step, so only the next checkpoint has its result.
		t.Outcome = journal.Outcome{Task: index, Write: s.successor.Writes[index], Sends: s.sends[index]}
		t.run = s.successor.Run
		t.ran = true
	}
	t.calls = t.Write.Calls
	for _, o := range outcomes {
		if err := s.addEarlier(t, o); err != nil {
			return nil, err
		}
	}
	var err error
	t.Outcome, err = s.migrated(t.Outcome)
	if err != nil {
		return nil, fmt.Errorf("%w: %w", state.ErrMismatch, err)
	}
	return t, nil
}

// isOwnStop reports whether a task that stopped for a reason was not stopped from outside.
func isOwnStop(reason journal.Reason) bool {
	return reason == journal.Asked || reason == journal.Sleeping || reason == journal.Failed
}

// addEarlier adds to a task what one of its outcomes says of the way to its last.
func (s *recordedStep) addEarlier(t *recordedTask, o notedOutcome) error {
	for _, call := range o.Write.Calls {
		same := func(other journal.Call) bool { return reflect.DeepEqual(other, call) }
		if !slices.ContainsFunc(t.calls, same) && !slices.ContainsFunc(t.earlier, same) {
			t.earlier = append(t.earlier, call)
		}
	}
	if o.carried && o.OnlyRoutesLeft {
		body, err := s.migrated(o.Outcome)
		if err != nil {
			return fmt.Errorf("%w: %w", state.ErrMismatch, err)
		}
		body.Reason = journal.Finished
		body.Questions = nil
		t.body = &body
	}
	if o.carried {
		return nil // it asked on another state
	}
	for _, q := range o.Questions {
		if strings.Count(q.Node, "/") != strings.Count(s.path, "/") {
			continue // a task of its subgraph asked
		}
		t.questions = slices.DeleteFunc(t.questions, func(other journal.Question) bool { return other.ID == q.ID })
		t.questions = append(t.questions, q)
	}
	return nil
}

var errNotRecorded = errors.New("it called a model, and that call was not recorded")

func isModelCall(c journal.Call) bool { return c.Kind == string(calltrace.Model) }

// prepare returns how to try a task again. It fails with errNotRecorded if a model's reply is missing.
func (s *storedLevel) prepare(ctx context.Context, t *recordedTask, opts ReplayOptions) (try, error) {
	shield := &Shield{ReplayOptions: opts, began: time.UnixMicro(t.Write.Start), open: t.Reason != journal.Finished}
	how := try{index: t.index, upTo: t.upTo, shield: shield, retries: len(t.Write.Retried), body: t.body, earlier: t.earlier}
	shield.ranTool = slices.ContainsFunc(t.allCalls(), func(c journal.Call) bool { return c.Kind == string(calltrace.Tool) })
	if len(t.calls) >= maxCalls {
		return how, fmt.Errorf("%w, since a trace keeps only %d calls", errNotRecorded, maxCalls)
	}
	for _, call := range t.calls {
		if !isModelCall(call) {
			continue
		}
		origin, err := s.originOf(ctx, call)
		if errors.Is(err, errNotRecorded) && shield.ranTool { // the tool made it, and will not run
			continue
		}
		if err != nil {
			return how, err
		}
		// A call inside an effect, or of an earlier attempt, is not made again. But an agent's budget counts it.
		countsOnly := origin.Within != "" || origin.Retries < how.retries
		if countsOnly && opts.CacheTokens != nil {
			call.CacheReadTokens, call.CacheWriteTokens, err = opts.CacheTokens(ctx, call.ID)
			if err != nil {
				return how, err
			}
		}
		if origin.Retries < how.retries {
			how.earlier = append(slices.Clip(how.earlier), call)
		}
		shield.unused = append(shield.unused, recordedCall{Call: call, Origin: origin})
	}
	// Those of earlier attempts come last. They are needed if only the node's routes were tried again.
	slices.SortStableFunc(shield.unused, func(a, b recordedCall) int { return cmp.Compare(b.Retries, a.Retries) })
	inEarlierEffect := func(c recordedCall) bool { return c.Within != "" && c.Retries < how.retries }
	shield.unused = slices.DeleteFunc(shield.unused, inEarlierEffect)
	return how, nil
}

// originOf reads the origin of a model call from its recording, or fails with errNotRecorded.
func (s *storedLevel) originOf(ctx context.Context, call journal.Call) (recording.Origin, error) {
	if call.ID == "" {
		return recording.Origin{}, fmt.Errorf("%w, as that of an embedding model or of one that chat.NewModel did not make never is", errNotRecorded)
	}
	missing := fmt.Errorf("%w; run threads with --record or chat.Record", errNotRecorded)
	if s.runtime.Store == nil {
		return recording.Origin{}, missing
	}
	origin, err := recording.Calls{Vault: s.runtime.Vault(), Thread: s.log.Thread}.OriginOf(ctx, call.ID)
	if errors.Is(err, checkpoint.ErrNotFound) {
		return origin, missing
	}
	return origin, err
}
