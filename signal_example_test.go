package heddle_test

import (
	"context"
	"database/sql"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"github.com/heddle/heddle"
	"github.com/heddle/heddle/backend/memory"
	"github.com/heddle/heddle/backend/sqlite"
	"github.com/heddle/heddle/store"
)

func ExampleReceive() {
	ctx := context.Background()
	b := heddle.New[Notes]("notes")
	b.Node("wait", func(ctx context.Context, s *Notes) error {
		line, err := heddle.Receive[string](ctx, "line")
		s.Lines.Append(line)
		return err
	})
	b.Edge(heddle.Start, "wait")
	graph := must(b.Compile(heddle.Config{Saver: memory.New()}))
	thread := graph.Thread("t")

	fmt.Println(must(thread.Run(ctx, nil)).Status)
	fmt.Println(thread.Signal(ctx, "line", "hello"))
	for result, err := range heddle.RecoverOnce(ctx, graph) { // a service runs Recover instead
		fmt.Println(result.Status, string(result.Values), err)
	}
	// Output:
	// sleeping
	// <nil>
	// idle {"lines":["hello"]} <nil>
}

func ExampleReceiveAnyWithin() {
	ctx := context.Background()
	b := heddle.New[Notes]("notes")
	b.Node("wait", func(ctx context.Context, _ *Notes) error {
		name, value, err := heddle.ReceiveAnyWithin[heddle.JSON](ctx, 24*time.Hour, "paid", "declined")
		fmt.Println(name, string(value))
		return err
	})
	b.Edge(heddle.Start, "wait")
	thread := must(b.Compile(heddle.Config{Saver: memory.New()})).Thread("t")

	fmt.Println(thread.Signal(ctx, "declined", map[string]string{"why": "expired"})) // before the run
	must(thread.Run(ctx, nil))
	// Output:
	// <nil>
	// declined {"why":"expired"}
}

func ExampleSteer() {
	ctx := context.Background()
	drafting, steered := make(chan struct{}), make(chan struct{})
	b := heddle.New[Notes]("notes")
	b.Node("draft", func(_ context.Context, s *Notes) error {
		close(drafting)
		<-steered
		s.Lines.Append("draft")
		return nil
	})
	b.Node("send", func(_ context.Context, s *Notes) error {
		s.Lines.Append("sent")
		return nil
	})
	b.Edge(heddle.Start, "draft")
	b.Edge("draft", "send")
	thread := must(b.Compile(heddle.Config{Saver: memory.New()})).Thread("t")

	must(thread.Start(ctx, heddle.Command[Notes]{Input: func(s *Notes) { s.Lines.Append("topic") }}))
	<-drafting
	must(thread.Start(ctx, heddle.Command[Notes]{Input: func(s *Notes) { s.Lines.Append("postscript") }}, heddle.Steer()))
	close(steered)
	fmt.Println(must(thread.Wait(ctx)).Values.Lines.Slice())
	// Output: [topic draft postscript sent]
}

func ExampleStartChild() {
	type Square struct{ N, Result int }
	ctx, cfg := context.Background(), heddle.Config{Saver: memory.New()}
	child := heddle.New[Square]("square")
	child.Node("multiply", func(_ context.Context, s *Square) error {
		s.Result = s.N * s.N
		return nil
	})
	child.Edge(heddle.Start, "multiply")
	parent := heddle.New[Notes]("notes")
	parent.Node("ask", func(ctx context.Context, _ *Notes) error {
		id, err := heddle.StartChild(ctx, "seven", heddle.Child{Graph: "square", Input: Square{N: 7}})
		if err != nil {
			return err
		}
		first, err := heddle.WaitAny[Square](ctx, id)
		if err == nil {
			fmt.Println(first.Values.Result, first.Err)
		}
		return err
	})
	parent.Edge(heddle.Start, "ask")
	parents, children := must(parent.Compile(cfg)), must(child.Compile(cfg))

	must(parents.Thread("t").Run(ctx, nil))
	for _, graph := range []heddle.AnyGraph{children, parents} { // a service runs Recover instead
		for result, err := range heddle.RecoverOnce(ctx, graph) {
			fmt.Println(must(result, err).Status)
		}
	}
	// Output:
	// idle
	// 49 <nil>
	// idle
}

func ExampleLimit() {
	ctx, db := context.Background(), memory.New()
	mail := heddle.Limit{Name: "mail", Rate: 1, Per: time.Minute, Concurrent: 10}
	b := heddle.New[Notes]("notes")
	b.Node("send", func(context.Context, *Notes) error { return nil }, heddle.Limited(mail))
	b.Edge(heddle.Start, "send")
	graph := must(b.Compile(heddle.Config{Saver: db, Store: must(store.New(db.Store(), store.Config{}))}))

	fmt.Println(must(graph.Thread("first").Run(ctx, nil)).Status)
	fmt.Println(must(graph.Thread("second").Run(ctx, nil)).Status)
	// Output:
	// idle
	// sleeping
}

func ExampleOnceInTx() {
	ctx, dir := context.Background(), must(os.MkdirTemp("", "heddle"))
	defer func() { _ = os.RemoveAll(dir) }()
	db := must(sqlite.Open(ctx, filepath.Join(dir, "shop.db"), sqlite.Config{}))
	defer func() { _ = db.Close() }()
	shop := must(sql.Open("sqlite", filepath.Join(dir, "shop.db")))
	defer func() { _ = shop.Close() }()
	must(shop.ExecContext(ctx, "CREATE TABLE refunds (id INTEGER PRIMARY KEY, cents INTEGER)"))

	b := heddle.New[Notes]("notes")
	b.Node("refund", func(ctx context.Context, _ *Notes) error {
		id, err := heddle.OnceInTx(ctx, "refund", func(ctx context.Context, tx *sql.Tx) (id int64, err error) {
			err = tx.QueryRowContext(ctx, "INSERT INTO refunds (cents) VALUES (4500) RETURNING id").Scan(&id)
			return id, err
		})
		if err != nil {
			return err
		}
		fmt.Println("refund", id)
		_, err = heddle.Interrupt[bool](ctx, "close", "Close the case?")
		return err
	})
	b.Edge(heddle.Start, "refund")
	thread := must(b.Compile(heddle.Config{Saver: db})).Thread("t")

	must(thread.Run(ctx, nil))
	must(thread.Resume(ctx, true)) // runs the node again
	// Output:
	// refund 1
	// refund 1
}
