package server_test

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/heddle/heddle"
	"github.com/heddle/heddle/internal/test/fixtures"
	"github.com/heddle/heddle/server"
	"github.com/heddle/heddle/store"
)

type probe struct {
	// Dir is where nodes leave their traces, and look for the file "open".
	Dir    string              `json:"dir"`
	Text   string              `json:"text"`
	Count  int                 `json:"count"`
	Log    heddle.List[string] `json:"log"`
	Hidden string              `json:"hidden" heddle:"private"`
}

type node = func(context.Context, *probe) error

// traced returns a node that logs its name in the state and, with its process, in a file.
func traced(name string, work node) node {
	return func(ctx context.Context, s *probe) error {
		if s.Dir != "" {
			trace, err := os.OpenFile(filepath.Join(s.Dir, "trace"), os.O_APPEND|os.O_CREATE|os.O_WRONLY, 0o600)
			if err != nil {
				return err
			}
			_, err = fmt.Fprintf(trace, "%s\n", name)
			if err := errors.Join(err, trace.Close()); err != nil {
				return err
			}
		}
		s.Log.Append(name)
		if work == nil {
			return nil
		}
		return work(ctx, s)
	}
}

// around returns the graph first, work, last.
func around(name string, work node) *heddle.Builder[probe] {
	b := heddle.New[probe](name)
	b.Node("first", traced("first", nil))
	b.Node("work", traced("work", work))
	b.Node("last", traced("last", nil))
	b.Edge(heddle.Start, "first")
	b.Edge("first", "work")
	b.Edge("work", "last")
	return b
}

func awaitGate(ctx context.Context, s *probe) error {
	heddle.Emit(ctx, "waiting")
	for {
		if _, err := os.Stat(filepath.Join(s.Dir, "open")); err == nil {
			return nil
		}
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-time.After(10 * time.Millisecond):
		}
	}
}

// family starts Count children of the graph in Text, and logs their own Text.
func family(ctx context.Context, s *probe) error {
	var ids []string
	for range s.Count {
		id, err := heddle.StartChild(ctx, "kid", heddle.Child{Graph: s.Text})
		if err != nil {
			return err
		}
		ids = append(ids, id)
	}
	results, err := heddle.WaitAll[probe](ctx, ids...)
	for _, result := range results {
		s.Log.Append(result.Values.Text)
		err = errors.Join(err, result.Err)
	}
	return err
}

func burst() heddle.Definition {
	emit := func(from int) node {
		return func(ctx context.Context, s *probe) error {
			for i := range s.Count {
				heddle.Emit(ctx, object{"n": from*s.Count + i, "text": s.Text})
			}
			return nil
		}
	}
	b, child := heddle.New[probe]("burst"), heddle.New[probe]("inner")
	child.Node("emit", emit(1))
	child.Edge(heddle.Start, "emit")
	b.Node("emit", emit(0))
	heddle.Subgraph(b, "child", child)
	b.Edge(heddle.Start, "emit")
	b.Edge("emit", "child")
	return b
}

func graphs() []heddle.Definition {
	return append(fixtures.Graphs(), burst(), around("gate", awaitGate),
		around("poison", func(_ context.Context, s *probe) error {
			if s.Text != "cured" {
				os.Exit(3)
			}
			return nil
		}),
		around("deaf", func(ctx context.Context, s *probe) error { return awaitGate(context.WithoutCancel(ctx), s) }),
		around("nap", func(ctx context.Context, s *probe) error {
			return heddle.Sleep(ctx, "nap", time.Duration(s.Count)*time.Second)
		}),
		around("hurry", func(ctx context.Context, s *probe) (err error) {
			s.Text, err = heddle.InterruptWithin(ctx, "ask", "well?", time.Second, "too late")
			return err
		}),
		around("await", func(ctx context.Context, s *probe) (err error) {
			s.Text, err = heddle.Receive[string](ctx, "go")
			return err
		}),
		around("family", family),
		around("grid", func(ctx context.Context, s *probe) (err error) {
			switch s.Text {
			case "sleep":
				return heddle.Sleep(ctx, "nap", time.Hour)
			case "ask":
				_, err = heddle.InterruptWithin(ctx, "ask", "well?", time.Hour, false)
			case "fail":
				return errors.New("out of order")
			case "wait":
				return awaitGate(ctx, s)
			}
			return err
		}),
		around("remember", func(ctx context.Context, s *probe) error {
			if _, err := heddle.Interrupt[bool](ctx, "ask", "well?"); err != nil {
				return err
			}
			items, err := heddle.StoreOf(ctx)
			if err != nil {
				return err
			}
			return store.Put(ctx, items, []string{"notes"}, "k", object{"owner": server.Owner(ctx)})
		}),
		around("caller", func(ctx context.Context, s *probe) error {
			key, _ := server.Secret(ctx, "openai_api_key")
			nested, _ := server.Secret(ctx, "headers.Authorization")
			switch s.Hidden += "classified"; s.Text {
			case "fail":
				return fmt.Errorf("the key %s was refused", key)
			case "panic":
				panic("out of order")
			}
			s.Text = strings.Join([]string{server.Owner(ctx), fmt.Sprint(len(key), len(nested), len(s.Hidden))}, " ")
			return nil
		}),
	)
}
