package research

import (
	"context"
	"os"
	"strings"
	"testing"

	"github.com/heddle/heddle"
	"github.com/heddle/heddle/backend/memory"
)

func TestAGuestStaysInTheFolder(t *testing.T) {
	outside := files{"secret.txt": "looms"}.write(t)
	t.Chdir(files{"notes/a.txt": "looms"}.write(t))
	check(t, os.Symlink(outside, "link"))
	noModel := func(context.Context) (Model, error) { return nil, nil }
	graph, err := New(noModel, func(context.Context) bool { return true }).Compile(heddle.Config{Saver: memory.New()})
	check(t, err)
	thread := graph.Thread("t")
	for _, paths := range [][2]string{{outside, ""}, {"..", ""}, {"link", ""}, {"notes", "link/new.md"}, {"notes", "heddle.db"}} {
		_, err := thread.Run(t.Context(), func(s *State) { s.Question, s.Dir, s.Out = "looms", paths[0], paths[1] })
		if err == nil || !strings.Contains(err.Error(), "on this server") {
			t.Errorf("%q: got %v", paths, err)
		}
	}
	_, err = thread.Run(t.Context(), func(s *State) { s.Dir, s.Out = "notes", "new/answer.md" })
	check(t, err)
	_, err = thread.Do(t.Context(), heddle.Command[State]{Answers: heddle.Answers{"": true}, Update: func(s *State) { s.Out = "../x.md" }})
	if err == nil || !strings.Contains(err.Error(), "on this server") {
		t.Errorf("after an update: got %v", err)
	}
}
