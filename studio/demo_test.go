package studio_test

import (
	"context"
	"errors"
	"fmt"
	"hash/fnv"
	"strings"
	"time"

	"github.com/heddle/heddle"
	"github.com/heddle/heddle/agent"
	"github.com/heddle/heddle/chat"
	"github.com/heddle/heddle/heddletest"
)

// The graphs that the tests and the screenshots look at. Their models and tools are scripted.

const secret = "s3cret-ledger-token"

// dice gives a number below n that depends only on the thread and a topic.
func dice(ctx context.Context, topic string, n int) int {
	h := fnv.New32a()
	_, _ = h.Write([]byte(heddle.Info(ctx).Thread + topic))
	return int(h.Sum32()>>4) % n
}

// demo builds the graphs. pace divides every wait.
type demo struct{ pace int }

func (d demo) work(ctx context.Context, ms int) {
	info := heddle.Info(ctx)
	spread := dice(ctx, fmt.Sprint(info.Node, info.Step, ms), 100)
	select {
	case <-time.After(time.Duration(ms*(60+spread*spread*spread/5000)/d.pace) * 10 * time.Microsecond):
	case <-ctx.Done():
	}
}

// model streams a reply. For a request that says "take your time" it stops half way, until cancelled.
func (d demo) model(name string, reply func(req chat.Request) chat.Message) chat.Model {
	return chat.NewModel("demo", name, func(ctx context.Context, req chat.Request, emit func(chat.Chunk)) (chat.Message, error) {
		m := reply(req)
		d.work(ctx, 420)
		for i, word := range strings.SplitAfter(m.Content, " ") {
			emit(chat.Chunk{Text: word})
			d.work(ctx, 25)
			if i == 5 && strings.Contains(req.Messages[len(req.Messages)-1].Text(), "take your time") {
				<-ctx.Done()
			}
		}
		m.Usage = chat.Usage{InputTokens: 600 + 140*len(req.Messages) + dice(ctx, "tokens", 300), OutputTokens: 60 + len(m.Content)}
		return m, ctx.Err()
	})
}

type ticket struct {
	agent.State
	Intent string `json:"intent" heddle:"index" jsonschema:"What the customer wants"`
	Urgent bool   `json:"urgent"`
	Ledger string `json:"ledger" heddle:"private,index"`
}

type order struct {
	ID string `json:"order" jsonschema:"The order's number"`
}

type refund struct {
	Order  string  `json:"order"`
	Amount float64 `json:"amount" jsonschema:"In euros"`
	Notify bool    `json:"notify" jsonschema:"Email the customer a receipt"`
}

func (d demo) billing() *agent.Agent[agent.State] {
	lookUp := agent.Func("find_order", "Finds an order.", func(ctx context.Context, o order) (map[string]any, error) {
		d.work(ctx, 180)
		return map[string]any{"order": o.ID, "item": "Merino throw, indigo", "paid": 89.5, "charges": 2}, nil
	})
	track := agent.Func("track_parcel", "Asks the carrier.", func(ctx context.Context, _ order) (string, error) {
		d.work(ctx, 640)
		if dice(ctx, "carrier", 5) == 0 {
			return "", errors.New("the carrier answered 503 Service Unavailable")
		}
		return "Delivered on Tuesday at 14:02", nil
	})
	pay := agent.Func("issue_refund", "Refunds an order.", func(ctx context.Context, r refund) (string, error) {
		d.work(ctx, 350)
		return fmt.Sprintf("Refunded €%.2f for %s", r.Amount, r.Order), nil
	})
	model := d.model("large", func(req chat.Request) chat.Message {
		switch last := req.Messages[len(req.Messages)-1]; {
		case last.Role == chat.RoleUser:
			return chat.Assistant("Let me look at that order.", heddletest.ToolCall("find_order", order{"A-1042"}), heddletest.ToolCall("track_parcel", order{"A-1042"}))
		case last.Name != "issue_refund":
			return chat.Assistant("It was charged twice, so I will refund one payment.", heddletest.ToolCall("issue_refund", refund{"A-1042", 89.5, true}))
		case last.IsError:
			return chat.Assistant("I could not make the refund myself, so a colleague will write to you today.")
		}
		return chat.Assistant("The second payment is on its way back to your card. It should arrive within three days.")
	})
	return agent.New(agent.Config[agent.State]{Name: "billing", Model: model, Prices: map[string]agent.Price{"large": {Input: 3, Output: 15}},
		Tools: []agent.Tool{lookUp, track, pay.WithApproval()}})
}

func (d demo) support() *heddle.Builder[ticket] {
	small := d.model("small", func(chat.Request) chat.Message {
		return chat.Assistant("Wash it cold on a wool cycle, and dry it flat, away from the sun. It gets softer every time.")
	})
	b := heddle.New[ticket]("support")
	b.Node("triage", func(ctx context.Context, s *ticket) error {
		d.work(ctx, 120)
		last, _ := s.Messages.Last()
		s.Ledger, s.Intent = secret, "answer"
		if strings.Contains(last.Text(), "charged") {
			s.Intent = "billing"
		} else if strings.Contains(last.Text(), "manager") {
			s.Intent, s.Urgent = "escalate", true
		}
		return nil
	})
	b.Node("answer", func(ctx context.Context, s *ticket) error {
		reply, err := small.Generate(ctx, chat.Request{Messages: s.Messages.Slice()})
		if err == nil {
			s.Messages.Append(reply)
		}
		return err
	})
	b.Node("escalate", func(ctx context.Context, s *ticket) error {
		d.work(ctx, 300)
		if dice(ctx, "desk", 2) == 0 {
			return errors.New("open a case: the help desk answered 502 Bad Gateway")
		}
		s.Messages.Append(chat.Assistant("I have passed this to a manager, who will call you within the hour."))
		return nil
	}, heddle.Attempts(2), heddle.Backoff(10*time.Millisecond, time.Second))
	heddle.Subgraph(b, "billing", d.billing().Builder)
	b.Edge(heddle.Start, "triage")
	b.Route("triage", func(_ context.Context, s *ticket) (string, error) { return s.Intent, nil }, "answer", "billing", "escalate")
	return b
}

type report struct {
	Topic    string              `json:"topic" jsonschema:"What to write about"`
	Sources  int                 `json:"sources" default:"3" jsonschema:"How many to read"`
	Findings heddle.List[string] `json:"findings"`
	Draft    string              `json:"draft"`
}

type verdict struct {
	Publish bool   `json:"publish" jsonschema:"Leave off to ask for another draft"`
	Note    string `json:"note,omitempty" jsonschema:"For the writer"`
}

func (d demo) report() *heddle.Builder[report] {
	writer := d.model("large", func(req chat.Request) chat.Message {
		return chat.Assistant("# " + req.Messages[0].Text() + "\nDemand rose for the third quarter in a row.\n" + req.Messages[1].Text() + "\nPrices should hold until spring.")
	})
	b := heddle.New[report]("report")
	search := heddle.Worker(b, "search", func(ctx context.Context, s *report, n int) error {
		d.work(ctx, 400+170*n)
		if n == 1 && heddle.Info(ctx).Attempt == 1 {
			return errors.New("the search index timed out")
		}
		s.Findings.Append(fmt.Sprintf("Source %d on %s", n+1, s.Topic))
		return nil
	}, heddle.Attempts(3), heddle.Backoff(10*time.Millisecond, time.Second))
	b.Node("plan", func(ctx context.Context, s *report) (err error) {
		for n := range s.Sources {
			err = errors.Join(err, search.Send(ctx, n))
		}
		d.work(ctx, 200)
		return err
	}, heddle.MayGoto("search"))
	b.Node("write", func(ctx context.Context, s *report) error {
		last, _ := s.Findings.Last()
		reply, err := writer.Generate(ctx, chat.Request{Messages: []chat.Message{chat.User(s.Topic), chat.User(last)}})
		s.Draft = reply.Text()
		return err
	})
	b.Node("review", func(ctx context.Context, s *report) error {
		v, err := heddle.Interrupt[verdict](ctx, "Publish this draft?", s.Draft)
		if err != nil {
			return err
		}
		if !v.Publish {
			s.Findings.Append(v.Note)
			return heddle.Goto(ctx, "write")
		}
		return heddle.Goto(ctx, "publish")
	}, heddle.MayGoto("write", "publish"))
	b.Node("publish", func(ctx context.Context, _ *report) error {
		d.work(ctx, 150)
		return nil
	})
	b.Edge(heddle.Start, "plan")
	b.Edge("search", "write")
	b.Edge("write", "review")
	return b
}
