package heddletest_test

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/heddle/heddle"
	"github.com/heddle/heddle/heddletest"
)

type order struct {
	Receipt string `json:"receipt"`
}

func checkout(pay func(context.Context, *order) error) *heddle.Builder[order] {
	b := heddle.New[order]("checkout")
	b.Node("pay", pay)
	b.Edge(heddle.Start, "pay")
	return b
}

func ExampleCrashAtEveryWrite() {
	charge := func(ctx context.Context, key string) (string, error) { // a fake payment service
		heddletest.Effect(ctx, "charge", key)
		return "paid", nil
	}
	careless := checkout(func(ctx context.Context, s *order) (err error) {
		s.Receipt, err = charge(ctx, "")
		return err
	})
	careful := checkout(func(ctx context.Context, s *order) (err error) {
		s.Receipt, err = heddle.Once(ctx, "charge", charge)
		return err
	})
	ctx := context.Background()
	fmt.Println(heddletest.CrashAtEveryWrite(ctx, heddletest.Scenario[order]{Graph: careless}))
	fmt.Println(heddletest.CrashAtEveryWrite(ctx, heddletest.Scenario[order]{Graph: careful}))
	// Output:
	// with a crash before write 2: effect "charge" in node "pay" happened 2 times, want 1; put it in heddle.Once and pass on the key
	// <nil>
}

func TestCrashAtEveryWriteReports(t *testing.T) {
	type scenario = heddletest.Scenario[order]
	yes := func(heddle.Question) any { return true }
	afterApproval := func(key func(string) string) *heddle.Builder[order] {
		return checkout(func(ctx context.Context, s *order) error {
			_, err := heddle.Interrupt[bool](ctx, "approve", "Pay?")
			if err == nil {
				s.Receipt, err = heddle.Once(ctx, "charge", func(ctx context.Context, given string) (string, error) {
					heddletest.Effect(ctx, "charge", key(given))
					return "paid", nil
				})
			}
			return err
		})
	}
	same := func(key string) string { return key }
	random := checkout(func(_ context.Context, s *order) error { s.Receipt = rand.Text(); return nil })
	inMemory := map[string]int{} // by task, so only a task that runs again sees its own traces
	for name, c := range map[string]struct {
		scenario
		want string
	}{
		"a key passed on":       {scenario{Graph: afterApproval(same), Answer: yes}, ""},
		"in Exit mode":          {scenario{Graph: afterApproval(same), Answer: yes, Options: []heddle.RunOption{heddle.Durability(heddle.Exit)}}, ""},
		"nobody answers":        {scenario{Graph: afterApproval(same)}, ""},
		"a key dropped":         {scenario{Graph: afterApproval(func(string) string { return "" }), Answer: yes}, `before write 4: effect "charge"`},
		"a key that changes":    {scenario{Graph: afterApproval(func(string) string { return rand.Text() }), Answer: yes}, "happened 2 times"},
		"a random state":        {scenario{Graph: random}, "two runs differ without any crash"},
		"a view that hides it":  {scenario{Graph: random, View: func(o order) any { return len(o.Receipt) }}, ""},
		"no graph":              {scenario{}, "no Graph"},
		"a graph with mistakes": {scenario{Graph: heddle.New[order]("empty")}, "no entry"},
		"a node that fails": {scenario{Graph: checkout(func(context.Context, *order) error { return errors.New("boom") })},
			"without any crash: node"},
		"state kept outside": {scenario{Graph: checkout(func(ctx context.Context, s *order) error {
			inMemory[heddle.Info(ctx).Task]++
			s.Receipt = fmt.Sprint(inMemory[heddle.Info(ctx).Task])
			return nil
		})}, `with a crash before write 2: the run ended idle with [] next and the state {"receipt":"2"}`},
	} {
		err := heddletest.CrashAtEveryWrite(t.Context(), c.scenario)
		if (err == nil) != (c.want == "") || err != nil && !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s: the error is %v, want %q", name, err, c.want)
		}
	}
}

func TestCrashAtEveryWriteGoesPastASleep(t *testing.T) {
	late := checkout(func(ctx context.Context, _ *order) error {
		err := heddle.Sleep(ctx, "wait", 72*time.Hour)
		if err == nil {
			heddletest.Effect(ctx, "charge", "")
		}
		return err
	})
	if err := heddletest.CrashAtEveryWrite(t.Context(), heddletest.Scenario[order]{Graph: late}); err == nil || !strings.Contains(err.Error(), "2 times") {
		t.Fatalf("got %v, want the repeated charge", err)
	}
}

func TestCrashAtEveryWriteGoesPastASignal(t *testing.T) {
	type scenario = heddletest.Scenario[order]
	// afterSignals takes two signals and an answer, and then charges.
	afterSignals := func(key string) *heddle.Builder[order] {
		return checkout(func(ctx context.Context, s *order) error {
			for range 2 {
				name, value, err := heddle.ReceiveAny[string](ctx, "cancelled", "shipped")
				if err != nil {
					return err
				}
				s.Receipt += name + value
			}
			_, err := heddle.Interrupt[bool](ctx, "approve", "Pay?")
			if err == nil && s.Receipt == "shipped!shipped!" {
				heddletest.Effect(ctx, "charge", key)
			}
			return err
		})
	}
	parent := checkout(func(ctx context.Context, _ *order) error {
		child, err := heddle.StartChild(ctx, "pack", heddle.Child{Graph: "packer"})
		if err == nil {
			_, err = heddle.WaitAll[order](ctx, child)
		}
		return err
	})
	askFirst := checkout(func(ctx context.Context, _ *order) error {
		_, err := heddle.Interrupt[bool](ctx, "approve", "Pay?")
		if err == nil {
			_, err = heddle.Receive[string](ctx, "shipped")
		}
		return err
	})
	yes := func(heddle.Question) any { return true }
	only := func(name string) func(heddle.Wait) any {
		return func(w heddle.Wait) any { return map[string]any{name: "!"}[w.Signal] }
	}
	for name, c := range map[string]struct {
		scenario
		want string
	}{
		"a keyed effect":               {scenario{Graph: afterSignals("key"), Answer: yes, Signal: only("shipped")}, ""},
		"an unguarded effect":          {scenario{Graph: afterSignals(""), Answer: yes, Signal: only("shipped")}, `effect "charge" in node "pay" happened 2 times`},
		"no Signal":                    {scenario{Graph: afterSignals(""), Answer: yes}, "give the scenario a Signal"},
		"another signal":               {scenario{Graph: afterSignals(""), Signal: only("lost")}, `node "pay" waits for the signal`},
		"no Answer":                    {scenario{Graph: askFirst, Signal: only("shipped")}, "give the scenario an Answer"},
		"a question after the signals": {scenario{Graph: afterSignals(""), Signal: only("shipped")}, ""},
		"a child":                      {scenario{Graph: parent, Signal: only("shipped")}, `node "pay" waits for a child thread`},
	} {
		err := heddletest.CrashAtEveryWrite(t.Context(), c.scenario)
		if (err == nil) != (c.want == "") || err != nil && !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s: the error is %v, want %q", name, err, c.want)
		}
	}
}
