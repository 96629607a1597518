package main

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"testing"

	"github.com/heddle/heddle"
	"github.com/heddle/heddle/backend/sqlite"
)

// The tutorial's last step: the same graph without the command.
func TestInYourOwnService(t *testing.T) {
	check := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	path, shop, model := filepath.Join(t.TempDir(), "heddle.db"), fakeShop{}, demoModel("")
	recovered := make(chan error, 1)

	db, err := sqlite.Open(ctx, path, sqlite.Config{})
	check(err)
	graph, err := refundGraph(shop, model).Compile(heddle.Config{Saver: db})
	check(err)
	go func() { recovered <- heddle.Recover(ctx, graph) }()

	thread := graph.Thread("order-1042")
	asked, err := thread.Run(ctx, func(s *State) { s.Order = "1042" }, heddle.RequestKey("request-1"))
	check(err)
	done, err := thread.Resume(ctx, true) // later, in any process
	check(err)

	err = graph.Shutdown(ctx) // on exit: hands live runs to the next Recover
	stop()
	check(errors.Join(err, <-recovered, db.Close()))

	if got := fmt.Sprint(asked.Status, ", then: ", done.Values.Answer); got != "interrupted, then: Order 1042 was refunded, with receipt R-1." {
		t.Error(got)
	}
}
