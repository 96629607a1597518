package research

import (
	"context"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/simplifiedchinese"
	"golang.org/x/text/encoding/unicode"

	"github.com/heddle/heddle"
	"github.com/heddle/heddle/backend/memory"
)

type files map[string]string

func (all files) write(t *testing.T) string {
	dir := t.TempDir()
	for name, text := range all {
		path := filepath.Join(dir, name)
		check(t, os.MkdirAll(filepath.Dir(path), 0o777))
		check(t, os.WriteFile(path, []byte(text), 0o666))
	}
	return dir
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func newThread(t *testing.T) *heddle.Thread[State] { return newThreadWith(t, nil) }

func newThreadWith(t *testing.T, model Model) *heddle.Thread[State] {
	graph, err := New(func(context.Context) (Model, error) { return model, nil }, func(context.Context) bool { return false }).
		Compile(heddle.Config{Saver: memory.New(), Strict: true})
	check(t, err)
	return graph.Thread("t")
}

func ask(t *testing.T, thread *heddle.Thread[State], dir, question string) State {
	t.Helper()
	result, err := thread.Run(t.Context(), func(s *State) { s.WorkDir, s.Question = dir, question })
	check(t, err)
	return result.Values
}

func answer(t *testing.T, thread *heddle.Thread[State], verdict any) State {
	t.Helper()
	result, err := thread.Resume(t.Context(), verdict)
	check(t, err)
	return result.Values
}

func places(s State) string {
	var all []string
	for _, p := range s.Passages.Get() {
		all = append(all, fmt.Sprintf("%s:%d", p.File, p.Line))
	}
	return strings.Join(all, " ")
}

func TestWhatIsFound(t *testing.T) {
	wide, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String("\r\n\r\nThe walrus dives.\r\n")
	filler := strings.Repeat("Nothing of note happens in this paragraph. ", 4)
	dir := files{
		"wide.txt":                 wide,
		"docs/long.md":             "\ufeff" + filler + "\r\n\r\n# Herons\r\n\r\nThey wade.\r\n",
		"zh.md":                    "进程被杀死后，运行会从检查点自动恢复。",
		"build.log":                "\x1b[31mfatal\x1b[0m",
		"cat.md":                   "猫喜欢吃鱼。",
		"code.go":                  "func parseLeaseOwner() {}",
		"one-line.json":            "\n" + strings.Repeat("padding ", 20_000) + "needle " + strings.Repeat("汉", 1000) + strings.Repeat("x", 100_000),
		"image.png":                "\x89PNG\x00 walrus",
		".git/HEAD":                "walrus",
		"node_modules/a/README.md": "walrus",
		"open.db":                  "walrus",
		"open.db-shm":              "walrus",
	}.write(t)
	for question, want := range map[string]string{
		"Where do walruses dive?": "wide.txt:3",
		"wading heron":            "docs/long.md:3",
		"运行如何恢复？":                 "zh.md:1",
		"猫吃什么":                    "cat.md:1",
		"ＬＥＡＳＥ":                   "code.go:1",
		"parseleaseowner":         "code.go:1",
		"fatal":                   "build.log:1",
		"needle":                  "one-line.json:2",
		"they":                    "docs/long.md:3",
		"量子色动力学":                  "",
		"Is there a zeppelin?":    "",
	} {
		s := ask(t, newThread(t), dir, question)
		if got := places(s); got != want || strings.Contains(s.Answer, "Nothing matches") != (want == "") {
			t.Errorf("%s finds %q, want %q:\n%s", question, got, want, s.Answer)
		}
		for _, p := range s.Passages.Get() {
			if len(p.Text) > maxPassageBytes || strings.ContainsAny(p.Text, "\r\ufeff\ufffd") {
				t.Errorf("%s finds the text %q", question, p.Text)
			}
		}
	}
}

func TestScoresUseTheWholeFolder(t *testing.T) {
	all := files{"a.md": "otter otter river bank", "z.md": "otter sea"}
	for i := range 2 * batchFiles {
		all[fmt.Sprintf("m%03d.md", i)] = "plain words"
	}
	best := ask(t, newThread(t), all.write(t), "otter").Passages.Get()
	rarity, average := math.Log(1+500.5/2.5), 1006.0/502
	want := map[string]float64{"a.md": rarity * 2 * 2.2 / (2 + 1.2*(0.25+0.75*4/average)), "z.md": rarity * 2.2 / (1 + 1.2*(0.25+0.75*2/average))}
	if len(best) != 2 || best[0].File != "a.md" {
		t.Fatalf("got %v", best)
	}
	for _, p := range best {
		if math.Abs(p.Score-want[p.File]) > 1e-5 {
			t.Errorf("%s scores %v, want %v", p.File, p.Score, want[p.File])
		}
	}
}

func TestRefinePublishAndDrop(t *testing.T) {
	dir := files{"a.md": "Otters hold hands in rivers.", "b.md": "Herons wade."}.write(t)
	thread := newThread(t)
	first := ask(t, thread, dir, "Do otters hold hands in rivers?")
	for _, refused := range []any{" ", 7, nil} {
		if _, err := thread.Resume(t.Context(), refused); err == nil {
			t.Errorf("the answer %#v was taken", refused)
		}
	}
	refined := answer(t, thread, "heron")
	if places(first) != "a.md:1" || places(refined) != "b.md:1 a.md:1" {
		t.Errorf("found %q and then %q", places(first), places(refined))
	}
	answer(t, thread, true)
	published, err := os.ReadFile(filepath.Join(dir, "answer.md"))
	check(t, err)
	if string(published) != refined.Answer {
		t.Errorf("published %q, want %q", published, refined.Answer)
	}

	check(t, os.WriteFile(filepath.Join(dir, "kept.md"), published, 0o666))
	if again := ask(t, thread, dir, first.Question); again.Answer != first.Answer || !reflect.DeepEqual(again.Passages.Get(), first.Passages.Get()) {
		t.Errorf("earlier answers changed the result to:\n%s", again.Answer)
	}
	dropped := answer(t, thread, false)
	after, err := os.ReadFile(filepath.Join(dir, "answer.md"))
	check(t, err)
	if dropped.Answer != "" || !slices.Equal(after, published) {
		t.Errorf("after dropping, the answer is %q and the file %q", dropped.Answer, after)
	}
}

func TestWhatIsNotSearchedIsNamed(t *testing.T) {
	outside := files{"secret.md": "otter"}.write(t)
	dir := files{"a.md": "otter", "env/pyvenv.cfg": "otter", "locked.md": "otter", "nul.txt": "otter\x00", "otter.bin": "otter\x00",
		"utf16.csv": "o\x00t\x00t\x00e\x00r\x00"}.write(t)
	for name, target := range map[string]string{"same.md": "a.md", "full.md": filepath.Join(dir, "a.md"), "loop": ".", "out": outside, "broken": "nowhere"} {
		if err := os.Symlink(target, filepath.Join(dir, name)); err != nil {
			t.Skip(err)
		}
	}
	// Removing it after the listing makes a file unreadable even for root.
	batches, skipped, err := listFiles(t.Context(), dir, "")
	check(t, err)
	check(t, os.Remove(filepath.Join(dir, "locked.md")))
	_, matching, unread, err := parseQuery("otter", "").count(t.Context(), dir, "", batches[0])
	check(t, err)
	var names []string
	for _, skip := range slices.Concat(skipped, unread) {
		names = append(names, skip.File)
	}
	if !slices.Equal(matching, []string{"a.md"}) || !slices.Equal(names, []string{"broken", "env", "out", "locked.md", "nul.txt", "utf16.csv"}) {
		t.Errorf("matched %q and skipped %q", matching, names)
	}
	if s := ask(t, newThread(t), dir, "otter"); !strings.Contains(s.Answer, "`out`: a link") {
		t.Errorf("the answer does not name the link:\n%s", s.Answer)
	}
}

func TestAFileInAnotherEncodingIsNamedUntilThatIsGiven(t *testing.T) {
	gbk, err := simplifiedchinese.GBK.NewEncoder().String("猫喜欢吃鱼。 The otter does too.")
	check(t, err)
	dir := files{"cat.md": gbk}.write(t)
	s := ask(t, newThread(t), dir, "otter")
	if places(s) != "cat.md:1" || s.Skipped.Len() != 1 || !strings.Contains(s.Answer, "## Searched in part\n\n- `cat.md`: some of its bytes are not UTF-8; name its encoding with --encoding") {
		t.Errorf("found %q, and the answer is %s", places(s), s.Answer)
	}
	named := func(encoding string) (heddle.Result[State], error) {
		return newThread(t).Run(t.Context(), func(s *State) { s.WorkDir, s.Question, s.Encoding = dir, "吃鱼", encoding })
	}
	result, err := named("gbk")
	check(t, err)
	if !strings.Contains(result.Values.Answer, "猫喜欢吃鱼") || result.Values.Skipped.Len() != 0 {
		t.Errorf("in GBK the answer is %s", result.Values.Answer)
	}
	if _, err := named("klingon"); err == nil || !strings.Contains(err.Error(), `"klingon" is not known`) {
		t.Errorf("an unknown encoding: %v", err)
	}
}

func TestBadInputIsExplained(t *testing.T) {
	dir := files{"a.md": "otter", "sub/b.md": ""}.write(t)
	for want, input := range map[string][3]string{
		"the question is empty":   {" \n"},
		"no words":                {"?!"},
		"the limit is 4096":       {strings.Repeat("otter ", 1000)},
		"a folder that exists":    {"otter", "missing"},
		"it is a file":            {"otter", "a.md"},
		"not an ordinary file":    {"otter", "", "sub"},
		"set out to the path of ": {"otter", "", "a.md/answer.md"},
	} {
		_, err := newThread(t).Run(t.Context(), func(s *State) { s.WorkDir, s.Question, s.Dir, s.Out = dir, input[0], input[1], input[2] })
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestAModelWritesFromThePassages(t *testing.T) {
	dir := files{"a.md": "Otters hold hands."}.write(t)
	replies := []string{"They hold hands [1].", "No idea."}
	var asked []string
	thread := newThreadWith(t, func(_ context.Context, _, prompt string) (string, error) {
		asked = append(asked, prompt)
		return replies[len(asked)-1], nil
	})
	for _, c := range [][2]string{{"otters", "They hold hands [1].\n\n## Sources\n\n- [1] `a.md:1`\n"}, {"zeppelin", "Nothing matches"}, {"hands", "cited no passage"}} {
		if s := ask(t, thread, dir, c[0]); !strings.Contains(s.Answer, c[1]) {
			t.Errorf("the answer lacks %q:\n%s", c[1], s.Answer)
		}
		answer(t, thread, true)
	}
	if len(asked) != 2 || asked[0] != "[1] a.md:1\nOtters hold hands.\n\nQuestion: otters" {
		t.Errorf("the model was asked %v", asked)
	}
}
