package main

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"time"

	"github.com/heddle/heddle"
	"github.com/heddle/heddle/bench/internal/job"
	"github.com/heddle/heddle/chat"
)

type conversation struct {
	Messages chat.Messages `json:"messages"`
}

// chatter plays a script. Its node answers the nth question with the nth answer.
type chatter struct {
	script []job.Turn
	graph  *heddle.Graph[conversation]
}

func newChatter(j job.Job, db database) (*chatter, error) {
	data, err := os.ReadFile(j.Script)
	if err != nil {
		return nil, err
	}
	c := &chatter{}
	if err := json.Unmarshal(data, &c.script); err != nil {
		return nil, err
	}
	b := heddle.New[conversation]("chat")
	b.Node("reply", func(_ context.Context, s *conversation) error {
		answer := c.script[s.Messages.Len()/2].Answer
		s.Messages.Append(chat.Message{ID: answer.ID, Role: chat.RoleAssistant, Content: answer.Text})
		return nil
	})
	b.Edge(heddle.Start, "reply")
	c.graph, err = compile(b, db)
	return c, err
}

// turn plays the nth turn, counting from 0, and returns how long that took.
func (c *chatter) turn(ctx context.Context, thread string, n int) (float64, error) {
	question := c.script[n].Question
	began := time.Now()
	res, err := c.graph.Thread(thread).Run(ctx, func(s *conversation) {
		s.Messages.Append(chat.Message{ID: question.ID, Role: chat.RoleUser, Content: question.Text})
	})
	spent := time.Since(began).Seconds()
	if err != nil {
		return 0, err
	}
	return spent, expect("the number of messages", res.Values.Messages.Len(), 2*n+2)
}

// longChat gives the time of each turn, as "turn N", and of a cold load.
func longChat(ctx context.Context, j job.Job) (job.Figures, error) {
	const loads = 5
	thread := rand.Text()
	figures, err := onStore(func(ctx context.Context, j job.Job, db database) (job.Figures, error) {
		c, err := newChatter(j, db)
		figures := job.Figures{}
		for n := 0; n < j.Size && err == nil; n++ {
			figures[fmt.Sprint("turn ", n+1)], err = c.turn(ctx, thread, n)
		}
		return figures, err
	})(ctx, j)
	if err != nil {
		return nil, err
	}
	var times []float64
	for range loads {
		load, err := onStore(func(ctx context.Context, j job.Job, db database) (job.Figures, error) {
			return coldLoad(ctx, j, db, thread)
		})(ctx, j)
		if err != nil {
			return nil, err
		}
		times = append(times, load["seconds"])
	}
	figures["load"] = job.Median(times)
	return figures, nil
}

func coldLoad(ctx context.Context, j job.Job, db database, thread string) (job.Figures, error) {
	c, err := newChatter(j, db)
	if err != nil {
		return nil, err
	}
	began := time.Now()
	state, err := c.graph.Thread(thread).State(ctx)
	spent := time.Since(began).Seconds()
	if err != nil {
		return nil, err
	}
	messages := state.Values.Messages
	if err := expect("the number of messages", messages.Len(), 2*j.Size); err != nil {
		return nil, err
	}
	for n, turn := range c.script[:j.Size] {
		if messages.At(2*n).Text() != turn.Question.Text || messages.At(2*n+1).Text() != turn.Answer.Text {
			return nil, errors.New("wrong result: the chat that was loaded is not the script")
		}
	}
	return job.Figures{"seconds": spent}, nil
}
