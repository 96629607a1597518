package watch

import (
	"path/filepath"
	"runtime/debug"
	"slices"
	"testing"
)

func TestWhatIsSource(t *testing.T) {
	root := t.TempDir()
	embedded := []embedPattern{{root, "prompt.txt"}, {filepath.Join(root, "web"), "static"}, {filepath.Join(root, "web"), "*.html"}}
	for name, want := range map[string]bool{
		"main.go": true, "tools/pay.go": true, "go.mod": true, "go.sum": true,
		"prompt.txt": true, "web/index.html": true, "web/static/css/a.css": true,

		"main_test.go": false, "README.md": false, "server.log": false, "index.html": false, "web/prompt.txt": false,
		"heddle.db": false, "heddle.db-wal": false, "heddle.db-shm": false, "heddle.db-lock-0123456789abcdef": false,
		".main.go.swp": false, ".#main.go": false, "main.go~": false, "main.go___jb_tmp___": false, "web/static/a.css~": false,
	} {
		if got := isSource(filepath.Join(root, name), embedded); got != want {
			t.Errorf("%s is source: %t, want %t", name, got, want)
		}
	}
}

func TestBuildFlagsAreKept(t *testing.T) {
	for _, c := range []struct {
		settings []debug.BuildSetting
		want     []string
	}{
		{[]debug.BuildSetting{{Key: "-compiler", Value: "gc"}, {Key: "GOOS", Value: "linux"}}, []string{"-ldflags=-s -w"}},
		{[]debug.BuildSetting{{Key: "-race", Value: "true"}, {Key: "-tags", Value: "a,b"}}, []string{"-race=true", "-tags=a,b", "-ldflags=-s -w"}},
		{[]debug.BuildSetting{{Key: "-ldflags", Value: "-X main.env=dev"}}, []string{"-ldflags=-X main.env=dev"}},
	} {
		if got := buildFlags(c.settings); !slices.Equal(got, c.want) {
			t.Errorf("%v gives %q, want %q", c.settings, got, c.want)
		}
	}
}
