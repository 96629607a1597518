package heddletest_test

import (
	"context"
	"errors"
	"fmt"
	"math/big"
	"strings"
	"sync"
	"testing"

	"github.com/heddle/heddle/chat"
	"github.com/heddle/heddle/heddletest"
)

func ask(text string) chat.Request { return chat.Request{Messages: []chat.Message{chat.User(text)}} }

func ExampleNewModel() {
	model := heddletest.NewModel(
		heddletest.Call("add", map[string]int{"a": 2, "b": 3}),
		heddletest.Say("It is 5."),
	)
	req := chat.Request{Messages: []chat.Message{chat.User("2+3?")}}
	reply, _ := model.Generate(context.Background(), req)
	call := reply.ToolCalls[0]
	fmt.Println(call.Name, string(call.Args))

	req.Messages = append(req.Messages, reply, chat.ToolResult(call, "5"))
	req.OnChunk = func(c chat.Chunk) { fmt.Printf("%q ", c.Text) }
	_, err := model.Generate(context.Background(), req)
	fmt.Println(err, len(model.Requests()), model.Remaining())
	// Output:
	// add {"a":2,"b":3}
	// "It " "is " "5." "" <nil> 2 0
}

func TestFailuresAndTheEndOfTheScript(t *testing.T) {
	model := heddletest.NewModel(heddletest.Fail(&chat.Error{Kind: chat.ErrRateLimited}), heddletest.Call("f", "{oops"))
	if _, err := model.Generate(t.Context(), ask("a")); !errors.Is(err, chat.ErrRateLimited) || model.Remaining() != 1 {
		t.Errorf("first turn: %v", err)
	}
	if reply, err := model.Generate(t.Context(), ask("b")); err != nil || reply.ToolCalls[0].BadArgs != "{oops" || reply.Usage.InputTokens == 0 {
		t.Errorf("second turn: %+v, %v", reply, err)
	}
	_, err := model.Generate(t.Context(), ask("c"))
	if e, ok := errors.AsType[*chat.Error](err); !ok || !e.Permanent() || !strings.Contains(err.Error(), `no turn 3, to answer the human message "c"`) {
		t.Errorf("past the end: %v", err)
	}
}

func TestArgumentsUseTheirMarshalers(t *testing.T) {
	call := heddletest.ToolCall("pay", map[string]big.Int{"total": *big.NewInt(1250)})
	if string(call.Args) != `{"total":1250}` {
		t.Errorf("the arguments are %s", call.Args)
	}
}

func TestOneTurnServesParallelCallers(t *testing.T) {
	model := heddletest.NewModelFunc(heddletest.Call("f", nil))
	var ids sync.Map
	var callers sync.WaitGroup
	for range 20 {
		callers.Go(func() {
			reply, err := model.Generate(t.Context(), ask("a"))
			if err != nil {
				t.Error(err)
			} else if _, repeated := ids.LoadOrStore(reply.ToolCalls[0].ID, true); repeated {
				t.Errorf("id %s came twice", reply.ToolCalls[0].ID)
			}
		})
	}
	callers.Wait()
	if n := len(model.Requests()); n != 20 {
		t.Errorf("%d requests were kept", n)
	}
}
