package engine

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"
	"time"

	"github.com/heddle/heddle/internal/journal"
	"github.com/heddle/heddle/internal/recording"
	"github.com/heddle/heddle/internal/state"
	"github.com/heddle/heddle/internal/storeshield"
)

// A task that is tried against the log runs behind a Shield. Whatever would reach the
// world asks the shield first, and gets what was recorded or stops the task.

// errShielded stops a task at something that may not happen.
var errShielded = Permanent(errors.New("a replay cannot go on from here"))

// Shield stands between one task and the world. It is safe for concurrent use.
type Shield struct {
	ReplayOptions
	// began is when the recorded task did.
	began time.Time
	// open says that the recorded task has not finished.
	open bool
	// ranTool says that the recorded task called a tool.
	ranTool bool

	mu sync.Mutex
	// unused are the recorded model calls that the task has not made yet, the likeliest first.
	unused []recordedCall
	Observed
}

// Observed is what a Shield has seen of its task.
type Observed struct {
	// Calls are the task's model calls.
	Calls []ModelCall
	// Blocked names what the task was about to do that has no record.
	Blocked string
	// MayHaveDone says that such a thing never has a record, so the recorded task may have done it too.
	MayHaveDone bool
	// Doubt says why the task may differ although its code has not changed.
	Doubt string
	// ReadStore says that the task has looked at the Store.
	ReadStore bool
	// RefusedAnswer says why a recorded answer could not be used.
	RefusedAnswer string

	questions []journal.Question
	// skipped says that code has not run which may have asked some of the recorded questions.
	skipped bool
	// asRecorded says that the rest of the task is such code, so that the record stands for it.
	asRecorded bool
	// subgraphInput is what a subgraph would start with, once opened is set.
	subgraphInput []state.Op
	opened        bool
}

// ModelCall is a recorded call of a model, today's, or both.
type ModelCall struct {
	// Recorded has no ID if the call is new.
	Recorded journal.Call
	// Now is a chat.Recording, or nil if today's code does not make the call.
	Now any
	// Name and Took are those of a live call.
	Name string
	Took time.Duration
}

// recordedCall is a model call in a task's trace, with what its recording says of it.
type recordedCall struct {
	journal.Call
	recording.Origin
}

type shieldKey struct{}

// ShieldOf returns the shield of the task that a context belongs to, or nil if that runs for real.
func ShieldOf(ctx context.Context) *Shield {
	s, _ := ctx.Value(shieldKey{}).(*Shield)
	return s
}

// cover returns the context for the shield's task.
func (s *Shield) cover(ctx context.Context) context.Context {
	ctx = storeshield.With(ctx, &storeshield.Shield{Read: s.noteRead, MayEmbed: s.mayEmbed})
	return context.WithValue(ctx, shieldKey{}, s)
}

func (s *Shield) observe(change func(*Observed)) {
	s.mu.Lock()
	defer s.mu.Unlock()
	change(&s.Observed)
}

// block stops the task before something that has no record.
func (s *Shield) block(format string, args ...any) error {
	s.observe(func(o *Observed) {
		if o.Blocked == "" {
			o.Blocked = fmt.Sprintf(format, args...)
		}
	})
	return errShielded
}

// blockUnrecordable stops the task before something that is never recorded.
func (s *Shield) blockUnrecordable(action, doubt string) error {
	s.observe(func(o *Observed) {
		o.Doubt = doubt
		o.MayHaveDone = true
	})
	return s.block("%s", action)
}

// Distrust gives a reason why the task may differ although its code has not changed.
func (s *Shield) Distrust(reason string) {
	s.observe(func(o *Observed) { o.Doubt = reason })
}

func (s *Shield) noteRead(updated time.Time) {
	s.observe(func(o *Observed) { o.ReadStore = true })
	if updated.After(s.began) {
		s.Distrust("it reads an item of the Store that has been written since")
	}
}

// NoteCacheMiss is told that a cached result is made anew, which the recorded task may not have needed to do.
func (s *Shield) NoteCacheMiss() {
	s.Distrust("a result that it takes from Cached is not in the Store")
}

func (s *Shield) mayEmbed() error {
	if s.Live {
		return nil
	}
	return s.blockUnrecordable("search the Store by meaning", "it searches the Store by meaning, which would call the embedding model")
}

// blockOtherThread refuses what a shielded task would do to a thread, its own included.
func blockOtherThread(ctx context.Context) error {
	s := ShieldOf(ctx)
	if s == nil {
		return nil
	}
	return s.blockUnrecordable("run, signal or change a thread", "it runs, signals or changes a thread outside Once, which is not recorded")
}

// SetLabels merges labels into a thread's. Those of a shielded task are dropped, as its writes to the Store are.
func (rt *Runtime) SetLabels(ctx context.Context, thread string, labels map[string]string) error {
	if ShieldOf(ctx) != nil {
		return nil
	}
	return rt.Saver.Label(ctx, thread, labels)
}

// TakeCall returns the recorded call that stands for today's, which is a chat.Recording with
// only a request. That is the first with the same prompt, or else the first of all.
func (s *Shield) TakeCall(ctx context.Context, now any) (journal.Call, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	i := slices.IndexFunc(s.unused, func(c recordedCall) bool { return s.SamePrompt != nil && s.SamePrompt(ctx, c.ID, now) })
	if i < 0 && len(s.unused) == 0 {
		s.Calls = append(s.Calls, ModelCall{Now: now})
		if s.Blocked == "" {
			s.Blocked = "call a model"
		}
		return journal.Call{}, errShielded
	}
	i = max(i, 0)
	call := s.unused[i].Call
	s.unused = slices.Delete(s.unused, i, i+1)
	s.Calls = append(s.Calls, ModelCall{Recorded: call, Now: now})
	return call, nil
}

// AddLiveCall notes a call that has reached its model.
func (s *Shield) AddLiveCall(call ModelCall) {
	s.observe(func(o *Observed) { o.Calls = append(o.Calls, call) })
}

// SkipTool stops a task at its tool. If it had called one, all that it did stands as recorded.
func (s *Shield) SkipTool(name string) error {
	if !s.ranTool {
		return s.block("call the tool %.64q", name)
	}
	s.observe(func(o *Observed) {
		o.skipped = true
		o.asRecorded = true
	})
	return errShielded
}

// Recalled is told that the function with an id does not run, since its result is known.
// The model calls that it had made go into the task's trace, from which agents count tokens.
func (s *Shield) Recalled(ctx context.Context, id string) error {
	a, err := attemptOf(ctx)
	if err != nil {
		return err
	}
	within := func(c recordedCall) bool { return c.Within == id }
	s.mu.Lock()
	before := slices.Clone(s.unused)
	s.unused = slices.DeleteFunc(s.unused, within)
	s.mu.Unlock()
	for _, c := range before {
		if !within(c) {
			continue
		}
		if err := a.addCall(c.Call); err != nil {
			return err
		}
	}
	return nil
}

// effect stands in for a Once or OnceInTx. recorded is its result, or nil.
func (s *Shield) effect(ctx context.Context, a *attempt, id string, e Effect, recorded []byte) (any, error) {
	l := a.task.level
	if err := s.Recalled(ctx, id); err != nil {
		return nil, err
	}
	paused := l.memo(pausedEffectMemo(id)) != nil
	if paused {
		s.observe(func(o *Observed) { o.skipped = true })
	}
	failure := l.memo(failedEffectMemo(id))
	switch {
	case recorded != nil && (failure == nil || !e.PerThread):
		return a.recordedResult(e.Name, e.Result, recorded)
	case recorded != nil:
		s.Distrust(fmt.Sprintf("its effect %q has both failed and succeeded in this thread", e.Name))
		return a.recordedResult(e.Name, e.Result, recorded)
	case a.isPaused():
		return nil, Permanent(ErrPaused)
	case paused && s.open:
		s.observe(func(o *Observed) { o.asRecorded = true })
		return nil, errShielded
	case failure != nil:
		s.Distrust(fmt.Sprintf("its effect %q failed, and only the text of that error is recorded", e.Name))
		return nil, errors.New(unquote(string(failure)))
	}
	return nil, s.block("perform the effect %q", e.Name)
}

// startChild stands in for the start of a child that has no record.
func (s *Shield) startChild(a *attempt, name string) error {
	if a.isPaused() {
		return Permanent(ErrPaused)
	}
	return s.block("start the child %q", name)
}

// asked notes a question, whether or not it has an answer.
func (s *Shield) asked(q journal.Question, value any) error {
	var err error
	q.Value, err = state.Marshal(value)
	if err != nil {
		return fmt.Errorf("question %q cannot be stored: %w", q.Name, err)
	}
	s.observe(func(o *Observed) {
		o.questions = append(o.questions, q)
		o.RefusedAnswer = cmp.Or(o.RefusedAnswer, q.Problem)
	})
	return nil
}

// sleep stands in for a Sleep. One that was over is skipped.
func (s *Shield) sleep(a *attempt, id, name string) error {
	wake, known := a.task.level.memoTime(id)
	switch {
	case !known:
		return s.block("sleep under the name %q", name)
	case s.open && time.UnixMicro(wake).Sub(s.began) > shortSleep:
		return a.pause(stop{reason: journal.Sleeping, wake: wake})
	}
	return nil
}

// openedSubgraph stops a task whose subgraph is about to start. That has tasks of its own to try.
func (s *Shield) openedSubgraph(inner *level) error {
	s.observe(func(o *Observed) {
		o.opened = true
		o.subgraphInput = inner.pos.checkpoint.Input
	})
	return errShielded
}

type withinKey struct{}

// Within marks the context of a function that runs only if its result, which has an id, is not known.
func Within(ctx context.Context, id string) context.Context {
	if ctx.Value(withinKey{}) != nil { // a replay stops at the outermost
		return ctx
	}
	return context.WithValue(ctx, withinKey{}, id)
}

// OriginOf says where in its task a model is being called.
func OriginOf(ctx context.Context) recording.Origin {
	var origin recording.Origin
	origin.Within, _ = ctx.Value(withinKey{}).(string)
	if a, err := attemptOf(ctx); err == nil {
		origin.Retries = a.number - 1
	}
	return origin
}
