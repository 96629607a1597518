// Package research is the graph that answers a question from a folder of files.
//
//	list → count ×N → score ×N → draft → review → publish
//	  ↑                                    │
//	  └──────────── a refinement ──────────┘
//
// BM25 ranks a passage against figures from the whole folder, so there are two
// fan-outs: count gathers the figures, and score ranks with them. Each keeps only
// a small summary in the state, however large the folder is.
//
// This file is the graph. The others are plain Go that knows nothing of Heddle.
package research

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/heddle/heddle"
	"github.com/heddle/heddle/internal/textfile"
)

// State is one piece of research.
type State struct {
	Question string `json:"question" jsonschema:"What to find out"`
	Dir      string `json:"dir" jsonschema:"The folder to search; by default the current one"`
	Out      string `json:"out" jsonschema:"The file to publish to; by default answer.md"`
	// Encoding is that of the files without a byte order mark.
	Encoding string `json:"encoding" jsonschema:"The files' encoding, such as gbk; by default UTF-8"`
	// WorkDir is where the run began. Dir and Out start from it, wherever it is resumed.
	WorkDir string `json:"work_dir" heddle:"private"`
	// Focus is the latest refinement, with which Question ends.
	Focus string `json:"focus" heddle:"private"`

	// Parallel tasks write these three, so they are cells that say how to merge.
	Figures  heddle.Reduced[Figures] `json:"figures" heddle:"private"`
	Passages heddle.Reduced[Best]    `json:"passages" heddle:"output" jsonschema:"The passages that match best"`
	Skipped  heddle.List[Skip]       `json:"skipped" heddle:"output" jsonschema:"What could not be searched"`

	Answer  string `json:"answer" heddle:"output" jsonschema:"The draft, in Markdown"`
	Outcome string `json:"outcome" heddle:"output" jsonschema:"What became of the draft"`
}

// Model returns a language model's reply. It is not a chat.Model, because that package would bring
// net/http into examples/research, whose first build must be quick.
type Model func(ctx context.Context, instructions, prompt string) (string, error)

// nodes holds what the nodes need besides the state. None of it is stored.
type nodes struct {
	model             func(context.Context) (Model, error)
	guest             func(context.Context) bool
	counters, scorers heddle.Sender[[]string]
}

// New returns the graph. model gives a run's language model, or nil to have the
// answer only quote its passages. guest says whether a run is that of a server's
// user, who may not reach beyond the current folder.
func New(model func(context.Context) (Model, error), guest func(context.Context) bool) *heddle.Builder[State] {
	n := &nodes{model: model, guest: guest}
	b := heddle.New[State]("research")
	b.Defaults(heddle.Concurrency(8))

	b.Node("list", n.list, heddle.MayGoto("count"))
	n.counters = heddle.Worker(b, "count", n.count, heddle.MayGoto("score"))
	n.scorers = heddle.Worker(b, "score", n.score)
	// Deferred, it waits for both fan-outs, and runs even if they are empty.
	b.Node("draft", n.draft, heddle.Defer(), heddle.Attempts(3))
	b.Node("review", review, heddle.MayGoto("list", "publish", heddle.End))
	b.Node("publish", n.publish)

	b.Edge(heddle.Start, "list")
	b.Edge("list", "draft")
	b.Edge("score", "draft")
	b.Edge("draft", "review")
	return b
}

// list starts a search afresh, with one count task for each batch of files.
func (n *nodes) list(ctx context.Context, s *State) error {
	if err := n.checkAccess(ctx, s); err != nil {
		return err
	}
	_, badEncoding := textfile.Named(s.Encoding)
	if err := errors.Join(checkQuestion(s.Question), s.checkPaths(), badEncoding); err != nil {
		return err
	}
	batches, skipped, err := listFiles(ctx, s.dir(), s.out())
	if err != nil {
		return err
	}
	s.Figures.Replace(Figures{})
	s.Passages.Replace(Best{})
	s.Skipped.Replace(skipped...)
	s.Answer = ""
	s.Outcome = ""
	for _, files := range batches {
		if err := n.counters.Send(ctx, files); err != nil {
			return err
		}
	}
	return nil
}

// count adds a batch to the folder's figures, and sends its matching files on.
// They are scored in the next step, when every count has been merged.
func (n *nodes) count(ctx context.Context, s *State, files []string) error {
	if err := n.checkAccess(ctx, s); err != nil {
		return err
	}
	query := parseQuery(s.Question, s.Focus)
	figures, matching, skipped, err := query.count(ctx, s.dir(), s.Encoding, files)
	if err != nil {
		return err
	}
	s.Figures.Add(figures)
	s.Skipped.Append(skipped...)
	if len(matching) == 0 {
		return nil
	}
	return n.scorers.Send(ctx, matching)
}

// score offers a batch's best passages, of which the state keeps the best of all.
func (n *nodes) score(ctx context.Context, s *State, files []string) error {
	if err := n.checkAccess(ctx, s); err != nil {
		return err
	}
	query := parseQuery(s.Question, s.Focus)
	best, skipped, err := query.rank(ctx, s.dir(), s.Encoding, files, s.Figures.Get())
	if err != nil {
		return err
	}
	s.Passages.Add(best)
	// count has already named those that were searched in part.
	s.Skipped.Append(slices.DeleteFunc(skipped, func(skip Skip) bool { return skip.Searched })...)
	return nil
}

// draft is apart from review because a node that pauses runs again from the top,
// and the model must not be asked twice.
func (n *nodes) draft(ctx context.Context, s *State) error {
	model, err := n.model(ctx)
	if err != nil {
		return err
	}
	passages := s.Passages.Get()
	body := quoted(passages)
	if model != nil && len(passages) > 0 {
		body, err = written(ctx, model, s.Question, passages)
		if err != nil {
			return err
		}
	}
	s.Answer = heading(s.Question, s.Figures.Get()) + body + leftOut(s.Skipped.Slice())
	return nil
}

// review waits for a person, for as long as it takes. The process may exit meanwhile.
func review(ctx context.Context, s *State) error {
	answer, err := heddle.Interrupt[verdict](ctx, "publish", fmt.Sprintf(
		"Publish this answer to %s?\nSay true to publish it, false to drop it, or more words to refine the question.", s.out()))
	switch {
	case err != nil:
		return err
	case answer.refinement != "":
		s.Focus = answer.refinement
		s.Question += " " + s.Focus
		return heddle.Goto(ctx, "list")
	case answer.publish:
		return heddle.Goto(ctx, "publish")
	}
	s.Answer = ""
	s.Outcome = "dropped"
	return nil
}

// publish has the graph's one side effect, so it goes through Once.
func (n *nodes) publish(ctx context.Context, s *State) error {
	if err := n.checkAccess(ctx, s); err != nil {
		return err
	}
	path, err := heddle.Once(ctx, "publish", func(_ context.Context, key string) (string, error) {
		return s.out(), writeAnswer(s.out(), s.Answer, key)
	})
	if err != nil {
		return err
	}
	s.Outcome = "published to " + path
	return nil
}

// verdict is a person's answer: a boolean or a text.
type verdict struct {
	publish    bool
	refinement string
}

// JSONSchema has any other answer refused before the run goes on.
func (verdict) JSONSchema() json.RawMessage {
	return json.RawMessage(`{"type":["boolean","string"],"description":"More words, to refine the question","pattern":"[^\\s\\p{Z}]","maxLength":1000}`)
}

func (v *verdict) UnmarshalJSON(data []byte) error {
	if json.Unmarshal(data, &v.publish) == nil {
		return nil
	}
	err := json.Unmarshal(data, &v.refinement)
	v.refinement = strings.TrimSpace(v.refinement)
	return err
}
