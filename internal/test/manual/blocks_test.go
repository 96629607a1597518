package manual

import (
	"fmt"
	"go/ast"
	"io/fs"
	"slices"
	"strings"
	"testing"
)

const howToAddABlock = `Each Go block of the docs is an excerpt of one file that go test runs: an *example_test.go
beside its package, or a program under examples/. Put the block's lines there, in an Example with an Output
comment, in a Test, or in a function that one of those uses, and copy them to the page.
Spacing may differ. The block may leave out lines that are only check(err), and any others where it has a blank
line. A block with a package clause is the whole file.`

func TestGoBlocksAreRun(t *testing.T) { report(t, checkBlocks, howToAddABlock) }

func checkBlocks(root fs.FS) (checked int, problems []string) {
	sources := testedSources(root)
	for _, p := range manual(root) {
		for _, block := range p.blocks {
			checked++
			if problem := findBlock(block.text, sources); problem != "" {
				problems = append(problems, block.at+": "+problem)
			}
		}
	}
	return checked, problems
}

// source is an example's file, without the functions that no test leads to.
type source struct {
	path  string
	lines []string
}

func testedSources(root fs.FS) (sources []source) {
	for _, files := range goFolders(root) {
		// A build constraint could keep a file out of go test.
		files = slices.DeleteFunc(files, func(f goFile) bool { return strings.HasPrefix(f.text, "//go:build") })
		run := reached(files)
		for _, file := range files {
			if len(run) == 0 || !strings.HasPrefix(file.path, "examples/") && !strings.HasSuffix(file.path, "example_test.go") {
				continue
			}
			text := file.text
			for _, decl := range slices.Backward(file.Decls) {
				if fn, ok := decl.(*ast.FuncDecl); ok && !run[fn] {
					text = text[:fn.Pos()-file.FileStart] + "(never run)" + text[fn.End()-file.FileStart:]
				}
			}
			sources = append(sources, source{file.path, linesOf(text)})
		}
	}
	slices.SortFunc(sources, func(a, b source) int { return strings.Compare(a.path, b.path) })
	return sources
}

func linesOf(code string) (lines []string) {
	for line := range strings.Lines(code) {
		line = strings.Join(strings.Fields(line), " ")
		if line != "" && line != "check(err)" {
			lines = append(lines, line)
		}
	}
	return lines
}

// findBlock returns "" if a source has the block, and otherwise where the nearest one parts from it.
func findBlock(block string, sources []source) string {
	lines := linesOf(block)
	if len(lines) == 0 {
		return "the block is empty"
	}
	isClause := func(line string) bool { return strings.HasPrefix(line, "package ") }
	problem, most := fmt.Sprintf("no tested code has %q", lines[0]), 0
	for _, s := range sources {
		n := matched(block, s.lines)
		switch {
		case n == len(lines) && slices.ContainsFunc(lines, isClause) && !slices.Equal(fromFirst(lines, isClause), fromFirst(s.lines, isClause)):
			problem, most = "the block has a package clause, but is only a part of "+s.path, n
		case n == len(lines):
			return ""
		case n > most:
			problem, most = fmt.Sprintf("%s has the block up to, but not with, %q", s.path, lines[n]), n
		}
	}
	return problem
}

func fromFirst(lines []string, is func(string) bool) []string {
	return lines[slices.IndexFunc(lines, is):]
}

// matched counts the block's leading lines that the source has, paragraph after paragraph.
func matched(block string, source []string) (n int) {
	for paragraph := range strings.SplitSeq(block, "\n\n") {
		want := linesOf(paragraph)
		longest, end := 0, 0
		for start := range source {
			same := 0
			for same < len(want) && start+same < len(source) && source[start+same] == want[same] {
				same++
			}
			if same > longest {
				longest, end = same, start+same
			}
		}
		n += longest
		if longest < len(want) {
			break
		}
		source = source[end:]
	}
	return n
}

func TestStaleBlocksAreFound(t *testing.T) {
	files := map[string]string{
		"example_test.go": `package p
func Example() {
	db, err := open()
	check(err)
	use(db)
	if err != nil {
		panic(err)
	}
	helper()
	// Output: ok
}
func helper() {
	helped()
}
func unused() {
	idle()
}
func ExampleSilent() {
	silent()
}`,
		"tagged_example_test.go":     "//go:build never\n\npackage p\nfunc TestTagged() {\n\ttagged()\n}",
		"examples/whole/main.go":     "// Whole is tested.\npackage main\n\nimport \"os\"\n\nfunc main() { os.Exit(0) }\n",
		"examples/whole/app_test.go": "package main\nfunc TestApp() { main() }",
		"examples/bare/main.go":      "package main\ntype Bare int",
	}
	for block, want := range map[string]string{
		"db,  err := open()\nuse(db)": "",
		"use(db)\n\nhelper()":         "",
		"helped()":                    "",
		"package main\nimport \"os\"\nfunc main() { os.Exit(0) }": "",

		"db, err := open()\nuse(db, nil)": `README.md:3: example_test.go has the block up to, but not with, "use(db, nil)"`,
		"use(db)\nhelper()":               `not with, "helper()"`,
		"helper()\n\nuse(db)":             `not with, "use(db)"`,
		"idle()":                          `no tested code has "idle()"`,
		"silent()":                        "no tested code",
		"tagged()":                        "no tested code",
		"type Bare int":                   "no tested code",
		"":                                "empty",
		"package main\n\nfunc main() { os.Exit(0) }": "only a part of examples/whole/main.go",
	} {
		expect(t, checkBlocks, files, "# Title\n\n```go\n"+block+"\n```\n", want)
	}
}
