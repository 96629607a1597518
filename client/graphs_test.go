package client_test

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"sync"
	"testing"

	"github.com/google/uuid"

	"github.com/heddle/heddle"
	"github.com/heddle/heddle/agent"
	"github.com/heddle/heddle/chat"
	"github.com/heddle/heddle/heddletest"
	"github.com/heddle/heddle/internal/test/fixtures"
)

// Logged is the state of most graphs, here and on LangGraph's server.
type Logged struct {
	Item string              `json:"item"`
	Log  heddle.List[string] `json:"log"`
}

type Chat struct {
	Messages chat.Messages `json:"messages"`
}

type highest int

func (h highest) Reduce(other highest) highest { return max(h, other) }

// Cells has a field of each kind.
type Cells struct {
	Plain  string                  `json:"plain"`
	Tries  int                     `json:"tries" default:"3"`
	Value  heddle.Value[[]int]     `json:"value"`
	List   heddle.List[string]     `json:"list"`
	Map    heddle.Map[int]         `json:"map"`
	Object heddle.Object           `json:"object"`
	Sum    heddle.Sum[int]         `json:"sum" default:"100"`
	Most   heddle.Reduced[highest] `json:"most"`
	Secret string                  `json:"secret,omitempty" heddle:"private"`
}

func servedGraphs() []heddle.Definition {
	return append(fixtures.Graphs(), gate(), flaky(), twice(), fan(), paid(), cells(), still(), clerk(), mailer())
}

// probe lets a test watch and hold the nodes of the threads that have its id as their item.
type probe struct {
	id string
	// held gets a value when a node starts to wait for open, and stopped when its context ends that.
	held, stopped chan struct{}
	open          chan struct{}

	mu  sync.Mutex
	ran []string
}

var probes sync.Map

func newProbe(t *testing.T) *probe {
	p := &probe{id: uuid.NewString(), held: make(chan struct{}, 10), stopped: make(chan struct{}, 10), open: make(chan struct{})}
	probes.Store(p.id, p)
	t.Cleanup(func() { probes.Delete(p.id) })
	return p
}

func (p *probe) note(node string) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.ran = append(p.ran, node)
}

// trace names the node of each execution so far.
func (p *probe) trace() string {
	p.mu.Lock()
	defer p.mu.Unlock()
	return strings.Join(p.ran, " ")
}

func (p *probe) hold(ctx context.Context) error {
	p.held <- struct{}{}
	select {
	case <-p.open:
		return nil
	case <-ctx.Done():
		p.stopped <- struct{}{}
		return ctx.Err()
	}
}

func await(ctx context.Context, t *testing.T, event chan struct{}) {
	t.Helper()
	select {
	case <-event:
	case <-ctx.Done():
		t.Fatal("the node did not get there")
	}
}

// threeSteps returns a graph of the nodes first, work and last, which log their names.
func threeSteps(name string, work func(context.Context, *Logged, *probe) error) heddle.Definition {
	b := heddle.New[Logged](name)
	previous := heddle.Start
	for _, node := range []string{"first", "work", "last"} {
		b.Node(node, func(ctx context.Context, s *Logged) error {
			p, found := probes.Load(s.Item)
			if !found {
				return errors.New("the item is not a probe's id")
			}
			p.(*probe).note(node)
			s.Log.Append(node)
			if node != "work" {
				return nil
			}
			return work(ctx, s, p.(*probe))
		})
		b.Edge(previous, node)
		previous = node
	}
	return b
}

func gate() heddle.Definition {
	return threeSteps("gate", func(ctx context.Context, _ *Logged, p *probe) error {
		heddle.Emit(ctx, "before")
		if err := p.hold(ctx); err != nil {
			return err
		}
		heddle.Emit(ctx, "after")
		return nil
	})
}

func flaky() heddle.Definition {
	return threeSteps("flaky", func(_ context.Context, _ *Logged, p *probe) error {
		if p.trace() == "first work" {
			return errors.New("the first try fails")
		}
		return nil
	})
}

func twice() heddle.Definition {
	return threeSteps("twice", func(ctx context.Context, s *Logged, _ *probe) error {
		for _, question := range []string{"colour?", "size?"} {
			answer, err := heddle.Interrupt[string](ctx, "detail", question)
			if err != nil {
				return err
			}
			s.Log.Append(question + answer)
		}
		return nil
	})
}

func fan() heddle.Definition {
	b := heddle.New[Logged]("fan")
	b.Node("plan", func(_ context.Context, s *Logged) error {
		s.Log.Append("plan")
		return nil
	}, heddle.MayGoto("work"))
	heddle.Worker(b, "work", func(_ context.Context, s *Logged, arg Logged) error {
		s.Log.Append("work:" + arg.Item)
		return nil
	})
	b.Edge(heddle.Start, "plan")
	return b
}

func oneNode[S any](name string, node func(context.Context, *S) error) heddle.Definition {
	b := heddle.New[S](name)
	b.Node(name, node)
	b.Edge(heddle.Start, name)
	return b
}

func paid() heddle.Definition {
	return oneNode("paid", func(ctx context.Context, s *Logged) error {
		for range 2 {
			cents, err := heddle.Receive[int](ctx, "paid")
			if err != nil {
				return err
			}
			s.Log.Append(fmt.Sprint(cents))
		}
		return nil
	})
}

func cells() heddle.Definition {
	return oneNode("cells", func(_ context.Context, s *Cells) error {
		s.Plain = fmt.Sprintf("saw %s %d %d %q", s.Plain, s.Tries, s.Sum.Get(), s.Secret)
		s.Tries = 0
		s.Value.Set([]int{9})
		s.List.Append("remote")
		s.Map.Put("remote", 2)
		s.Object.Merge(map[string]any{"remote": true})
		s.Sum.Add(10)
		s.Most.Add(7)
		s.Secret = "the server's"
		return nil
	})
}

// still writes nothing, so its state is what its callers wrote.
func still() heddle.Definition {
	return oneNode("still", func(context.Context, *Cells) error { return nil })
}

// clerk is an agent that refunds once a person has approved, and reports the tool's result.
func clerk() heddle.Definition {
	refund := agent.Func("refund", "Refunds an order.", func(context.Context, struct{}) (string, error) { return "refunded", nil })
	return agent.New(agent.Config[agent.State]{Name: "clerk", Model: relay("refund", struct{}{}), Tools: []agent.Tool{refund.WithApproval()}})
}

// relay returns a model that calls a tool, and then repeats its result.
func relay(tool string, args any) chat.Model {
	return heddletest.NewModelFunc(func(ctx context.Context, req chat.Request) (chat.Message, error) {
		last := req.Messages[len(req.Messages)-1]
		if last.Role == chat.RoleTool {
			return chat.Assistant(tool + ": " + last.Text()), nil
		}
		return heddletest.Call(tool, args)(ctx, req)
	})
}
