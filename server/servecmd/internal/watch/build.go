package watch

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"runtime/debug"
	"strings"
	"time"
)

// findModule returns the folder of the module that has a main package. It must be the current module.
func findModule(ctx context.Context, pkg string) (string, error) {
	const advice = "--watch builds the program from its source, so go to its module and start it as a package, as in: go run . serve --watch"
	if pkg == "command-line-arguments" {
		return "", fmt.Errorf("this program was built from a list of files; %s", advice)
	}
	dirs, err := goList(ctx, "-find", "-f", "{{with .Module}}{{if .Main}}{{.Dir}}{{end}}{{end}}", pkg)
	if err != nil {
		return "", fmt.Errorf("%s\n%w", advice, err)
	}
	if len(dirs) == 0 {
		return "", fmt.Errorf("%s is not in the current folder's module; %s", pkg, advice)
	}
	return dirs[0], nil
}

// embedPatterns returns the go:embed patterns of the packages of a program that are in its own module.
func embedPatterns(ctx context.Context, pkg string) ([]embedPattern, error) {
	const format = "{{if and .Module .Module.Main}}{{range .EmbedPatterns}}{{$.Dir}}\t{{.}}\n{{end}}{{end}}"
	lines, err := goList(ctx, "-deps", "-f", format, pkg)
	var patterns []embedPattern
	for _, line := range lines {
		dir, glob, _ := strings.Cut(line, "\t")
		patterns = append(patterns, embedPattern{dir: dir, glob: filepath.FromSlash(strings.TrimPrefix(glob, "all:"))})
	}
	return patterns, err
}

// goList returns the lines that go list prints. It tolerates packages that do not compile.
func goList(ctx context.Context, args ...string) ([]string, error) {
	var stderr bytes.Buffer
	cmd := goCommand(ctx, append([]string{"list", "-e"}, args...))
	cmd.Stderr = &stderr
	out, err := cmd.Output()
	if err != nil {
		return nil, fmt.Errorf("go list: %w\n%s", err, bytes.TrimSpace(stderr.Bytes()))
	}
	return strings.FieldsFunc(string(out), func(r rune) bool { return r == '\n' }), nil
}

func build(ctx context.Context, built *debug.BuildInfo, binary string, output io.Writer) error {
	args := append([]string{"build", "-o", binary}, buildFlags(built.Settings)...)
	cmd := goCommand(ctx, append(args, built.Path))
	cmd.Stdout = output
	cmd.Stderr = output
	return cmd.Run()
}

// buildFlags returns the flags that build a program as it was built before. As go run does, they
// leave out the debugger's tables, which take much of the time of a link.
func buildFlags(settings []debug.BuildSetting) []string {
	var flags []string
	ldflags := "-ldflags=-s -w"
	for _, setting := range settings {
		switch setting.Key {
		case "-tags", "-race", "-gcflags", "-trimpath":
			flags = append(flags, setting.Key+"="+setting.Value)
		case "-ldflags":
			ldflags = "-ldflags=" + setting.Value
		}
	}
	return append(flags, ldflags)
}

func goCommand(ctx context.Context, args []string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, "go", args...)
	cmd.Cancel = func() error { return cmd.Process.Signal(os.Interrupt) }
	cmd.WaitDelay = 5 * time.Second
	return cmd
}
