package deploy

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"time"

	"github.com/heddle/heddle"
	"github.com/heddle/heddle/agent"
	"github.com/heddle/heddle/chat"
	"github.com/heddle/heddle/internal/engine"
	"github.com/heddle/heddle/internal/recording"
)

// EvaluateOptions say what [Evaluate] works on, and how it measures.
type EvaluateOptions struct {
	// Threads selects the threads, by default all. Each model call in them is paid for again, so give it a Limit.
	Threads heddle.ThreadQuery
	// Score rates a turn, once as it was recorded and once as it goes now. It may call a model
	// of its own. Its error ends the evaluation. Without it every score is zero.
	Score func(ctx context.Context, turn Turn) (float64, error)
	// Prices are by the model's name, as an agent's are. Without them every cost is zero,
	// and with them a model that has none is an error.
	Prices map[string]agent.Price
	// Each, if set, hears of each turn once both sides are measured.
	Each func(TurnResult)
}

// Turn is one run of a node that calls a model.
type Turn struct {
	Thread string
	// Node is the node's path, and Step the number of the checkpoint that its step saves.
	Node string
	Step int
	// Calls are its model calls, in order.
	Calls []chat.Recording
	// Values is the state of the node's graph with the node's writes. It lacks those
	// if the node has failed or paused, or has come to an effect that has no record.
	Values heddle.JSON
	// Error is set if the node failed.
	Error string
}

// Reply returns that of the turn's last call.
func (t Turn) Reply() chat.Message {
	if len(t.Calls) == 0 {
		return chat.Message{}
	}
	return t.Calls[len(t.Calls)-1].Reply
}

// Measures are those of one turn, or of many together.
type Measures struct {
	// Score is the mean. The others are sums.
	Score        float64 `json:"score"`
	InputTokens  int     `json:"input_tokens"`
	OutputTokens int     `json:"output_tokens"`
	Cost         float64 `json:"cost"`
	// Duration is that of the model calls.
	Duration time.Duration `json:"duration_ns"`
	// Failures counts the turns whose node failed.
	Failures int `json:"failures"`
}

// TurnResult compares the two sides of a turn.
type TurnResult struct {
	Thread string   `json:"thread"`
	Node   string   `json:"node"`
	Step   int      `json:"step"`
	Old    Measures `json:"old"`
	New    Measures `json:"new"`
}

// EvaluateResult compares the recorded turns of many threads with today's.
type EvaluateResult struct {
	// Threads counts those that had a turn to compare.
	Threads int `json:"threads"`
	Turns   int `json:"turns"`
	// Better and Worse count the turns whose score has risen or fallen.
	Better int      `json:"better"`
	Worse  int      `json:"worse"`
	Old    Measures `json:"old"`
	New    Measures `json:"new"`
	// Skipped counts the turns and threads that could not be compared. WhySkipped explains the first.
	Skipped    int    `json:"skipped"`
	WhySkipped string `json:"why_skipped,omitempty"`
}

// Evaluate is a replay in which model calls reach the graphs' models. Each node that had called
// one runs again on the state that it had, so both sides of a turn start from the same
// conversation, whatever today's model said in the turn before. Effects and tools do not run.
//
// The graphs must share a Saver, and the threads' calls must have been kept by [chat.Record].
// With an error it returns what it had measured until then.
func Evaluate(ctx context.Context, graphs []heddle.AnyGraph, opts EvaluateOptions) (EvaluateResult, error) {
	p, err := newProgram(graphs)
	if err != nil {
		return EvaluateResult{}, err
	}
	e := &evaluator{EvaluateOptions: opts}
	for info, err := range p.threads(ctx, opts.Threads) {
		if err != nil {
			return e.total, err
		}
		rt := p.runtimes[info.Graph]
		if rt == nil {
			e.skip(info.ID, lacksGraph(info.Graph))
			continue
		}
		if err := e.thread(ctx, rt, info.ID); err != nil {
			return e.total, err
		}
	}
	return e.total, nil
}

type evaluator struct {
	EvaluateOptions
	total EvaluateResult
}

func (e *evaluator) skip(thread, reason string) {
	if e.total.Skipped == 0 {
		e.total.WhySkipped = thread + ": " + reason
	}
	e.total.Skipped++
}

func (e *evaluator) thread(ctx context.Context, rt *engine.Runtime, thread string) error {
	ctx = recording.WithCache(ctx)
	before := e.total.Turns
	var turnErr error
	_, err := rt.Replay(ctx, thread, engine.ReplayOptions{Live: true}, func(trial *engine.Trial) bool {
		turnErr = e.turn(ctx, rt, thread, trial)
		return turnErr == nil
	})
	if e.total.Turns > before {
		e.total.Threads++
	}
	if isThreadsOwn(err) || errors.Is(err, engine.ErrUnfit) {
		e.skip(thread, err.Error())
		return nil
	}
	return errors.Join(err, turnErr)
}

// side is a turn, with what each of its calls took.
type side struct {
	Turn
	calls []engine.ModelCall
}

func (s *side) add(recording chat.Recording, call engine.ModelCall) {
	s.Calls = append(s.Calls, recording)
	s.calls = append(s.calls, call)
}

func (e *evaluator) turn(ctx context.Context, rt *engine.Runtime, thread string, trial *engine.Trial) error {
	place := fmt.Sprintf("%q, at step %d: ", trial.Node, trial.Step)
	switch {
	case trial.Unknown != "":
		e.skip(thread, place+trial.Unknown)
		return nil
	case trial.Missing:
		e.skip(thread, place+"the graph has no such node")
		return nil
	}
	old := side{Turn: turnOf(thread, trial, trial.Recorded)}
	now := side{Turn: turnOf(thread, trial, trial.Now)}
	for _, call := range trial.Calls {
		if call.Now != nil {
			now.add(call.Now.(chat.Recording), call)
			continue
		}
		recorded, err := chat.Recorded(rt.BlobContext(ctx, thread), call.Recorded.ID)
		if err != nil {
			return err
		}
		call.Name = call.Recorded.Name
		call.Took = time.Duration(call.Recorded.Took) * time.Microsecond
		old.add(recorded, call)
	}
	if len(old.Calls) == 0 { // they were inside an effect or a tool
		return nil
	}
	if trial.Blocked != "" { // a new reply has led it to an effect, which is no failure of the node's
		now.Error = ""
	}
	result := TurnResult{Thread: thread, Node: trial.Node, Step: trial.Step}
	var err error
	result.Old, err = e.measure(ctx, old)
	if err != nil {
		return err
	}
	result.New, err = e.measure(ctx, now)
	if err != nil {
		return err
	}
	e.total.add(result)
	if e.Each != nil {
		e.Each(result)
	}
	return nil
}

func turnOf(thread string, trial *engine.Trial, conduct engine.Conduct) Turn {
	turn := Turn{Thread: thread, Node: trial.Node, Step: trial.Step, Error: conduct.Error}
	after, err := trial.After(conduct.Ops)
	if err == nil {
		turn.Values, err = after.JSON()
	}
	if err != nil {
		turn.Error = err.Error()
	}
	return turn
}

func (e *evaluator) measure(ctx context.Context, s side) (Measures, error) {
	var m Measures
	for i, call := range s.calls {
		used := s.Calls[i].Reply.Usage
		price, known := e.Prices[call.Name]
		if !known && len(e.Prices) > 0 && used.Total() > 0 {
			return m, fmt.Errorf("%w: the model %.80q has no price; add it to the Prices", heddle.ErrInvalid, call.Name)
		}
		m.InputTokens += used.InputTokens
		m.OutputTokens += used.OutputTokens
		m.Cost += price.Of(used)
		m.Duration += call.Took
	}
	if s.Error != "" {
		m.Failures = 1
	}
	var err error
	m.Score, err = e.score(ctx, s.Turn)
	if err != nil {
		return m, fmt.Errorf("the score of thread %q at step %d: %w", s.Thread, s.Step, err)
	}
	return m, nil
}

func (e *evaluator) score(ctx context.Context, turn Turn) (score float64, err error) {
	if e.Score == nil {
		return 0, nil
	}
	defer recoverInto(&err)
	turn.Calls = slices.Clone(turn.Calls)
	score, err = e.Score(ctx, turn)
	if err == nil && (math.IsNaN(score) || math.IsInf(score, 0)) {
		err = fmt.Errorf("it is %v; return a finite number", score)
	}
	return score, err
}

// recoverInto turns a panic in a user's function into an error.
func recoverInto(err *error) {
	if p := recover(); p != nil {
		*err = fmt.Errorf("panic: %v", p)
	}
}

func (e *EvaluateResult) add(r TurnResult) {
	e.Turns++
	e.Old.add(r.Old, e.Turns)
	e.New.add(r.New, e.Turns)
	switch {
	case r.New.Score > r.Old.Score:
		e.Better++
	case r.New.Score < r.Old.Score:
		e.Worse++
	}
}

// add takes in the measures of the nth turn.
func (m *Measures) add(turn Measures, n int) {
	m.Score += (turn.Score - m.Score) / float64(n)
	m.InputTokens += turn.InputTokens
	m.OutputTokens += turn.OutputTokens
	m.Cost += turn.Cost
	m.Duration += turn.Duration
	m.Failures += turn.Failures
}
