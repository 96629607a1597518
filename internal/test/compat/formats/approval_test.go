package formats

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"testing"

	"github.com/heddle/heddle"
	"github.com/heddle/heddle/backend/memory"
	"github.com/heddle/heddle/langgraph"
)

// approvalArchive has a thread that says who did what and who may answer, and one that was
// imported from LangGraph. Format 1 has neither, and so no such file.
const approvalArchive = "approval.archive"

type approval struct {
	Log  heddle.List[string] `json:"log"`
	Item string              `json:"item"`
}

// approvalGraph fits the LangGraph thread "interrupt". For the item "gated", its question is only for a reviewer who did not start the run.
func approvalGraph(cfg heddle.Config, prepare func(context.Context) error) *heddle.Graph[approval] {
	b := heddle.New[approval]("approval")
	b.Node("prepare", func(ctx context.Context, s *approval) error {
		s.Log.Append("prepare")
		return prepare(ctx)
	})
	b.Node("review", func(ctx context.Context, s *approval) error {
		if s.Item != "gated" {
			answer, err := heddle.Interrupt[string](ctx, "approve", s.Item)
			s.Log.Append("review:" + answer)
			return err
		}
		reviewers := heddle.Answerers{Roles: []heddle.Role{heddle.RoleReviewer}, NotStarter: true}
		for _, name := range []string{"first", "second"} {
			if _, err := heddle.Interrupt[string](ctx, name, reviewers.Ask(s.Item)); err != nil {
				return err
			}
			s.Log.Append(name + ":" + heddle.AnsweredBy(ctx, name))
		}
		return nil
	})
	b.Edge(heddle.Start, "prepare")
	b.Edge("prepare", "review")
	return must(b.Compile(cfg))
}

func succeed(context.Context) error { return nil }

func createApproval(t *testing.T) []byte {
	ctx := t.Context()
	cfg := configOn(memory.New(), "sealed")

	failing := approvalGraph(cfg, func(context.Context) error { return errors.New("out of stock") }).Thread("gated")
	if _, err := failing.Run(ctx, func(s *approval) { s.Item = "gated" }, heddle.By("starter", heddle.RoleMember)); err == nil {
		t.Fatal("the run did not fail")
	}
	begun := make(chan struct{})
	stuck := approvalGraph(cfg, func(ctx context.Context) error {
		close(begun)
		<-ctx.Done()
		return ctx.Err()
	}).Thread("gated")
	must(stuck.Start(ctx, heddle.Command[approval]{}))
	<-begun
	check(stuck.CancelBy(ctx, "canceller"))

	graph := approvalGraph(cfg, succeed)
	must(graph.Thread("gated").Continue(ctx))
	must(graph.Thread("gated").Resume(ctx, "yes", heddle.By("reviewer-1", heddle.RoleReviewer)))

	exported := bytes.NewReader(must(os.ReadFile("../../../../langgraph/testdata/threads.jsonl")))
	must(langgraph.Import(ctx, []heddle.AnyGraph{graph}, langgraph.Lines(exported), langgraph.ImportOptions{IDs: []string{"interrupt"}}))

	var archive bytes.Buffer
	must(must(heddle.NewStorage(cfg)).Export(ctx, &archive, heddle.ExportOptions{}))
	return archive.Bytes()
}

func goOnWithApprovals(t *testing.T, db database) {
	ctx := t.Context()
	graph := approvalGraph(configOn(db, "sealed"), succeed)

	gated := graph.Thread("gated")
	prepared := must(gated.At(oldest(t, gated, heddle.HistoryQuery{Writer: heddle.Start})).State(ctx))
	earlier := prepared.Tasks[0].Earlier
	wantEqual(t, "who started and cancelled", prepared.Subject+" "+prepared.CancelledBy, "starter canceller")
	wantEqual(t, "the earlier runs of a task", fmt.Sprint(len(earlier), " ", earlier[0].Error), "2 out of stock")
	for subject, role := range map[string]heddle.Role{"member": heddle.RoleMember, "starter": heddle.RoleReviewer} {
		_, err := gated.Resume(ctx, "yes", heddle.By(subject, role))
		wantEqual(t, "the answer of "+subject+" is refused", errors.Is(err, heddle.ErrForbidden), true)
	}
	end := must(gated.Resume(ctx, "yes", heddle.By("reviewer-2", heddle.RoleReviewer)))
	wantEqual(t, "who answered", fmt.Sprint(end.Values.Log.Slice()), "[prepare first:reviewer-1 second:reviewer-2]")

	imported := graph.Thread("interrupt")
	old := must(imported.At(langGraphCheckpoint).State(ctx))
	wantEqual(t, "a checkpoint by its id in LangGraph", string(must(json.Marshal(old.Next))), `["prepare"]`)
	end = must(imported.Resume(ctx, heddle.Answers{langGraphQuestion: "yes"}))
	wantEqual(t, "the imported thread", fmt.Sprint(end.Values.Log.Slice()), "[prepare review:yes]")
}

// The ids that the imported thread's second checkpoint and its question had in LangGraph.
const (
	langGraphCheckpoint = "1f204d82-3683-6e76-8000-e435e4a03865"
	langGraphQuestion   = "c3cfd815d38f67e8d9612bae481ac428"
)
