package manual

import (
	"bytes"
	"fmt"
	"io/fs"
	"os"
	"regexp"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/text"
)

var repository = os.DirFS("../../..")

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// page is what the checks need of a Markdown file.
type page struct {
	path                 string
	blocks, spans, links []piece
	anchors              map[string]bool
}

// piece is a Go block, a span of code or a link's target, with its place as file:line.
type piece struct{ at, text string }

func manual(root fs.FS) (pages []page) {
	for _, pattern := range []string{"*.md", "docs/*.md"} {
		for _, path := range must(fs.Glob(root, pattern)) {
			pages = append(pages, readPage(root, path))
		}
	}
	return pages
}

func readPage(root fs.FS, path string) page {
	source := must(fs.ReadFile(root, path))
	p := page{path: path, anchors: map[string]bool{}}
	pieceOf := func(n ast.Node, content string) piece {
		return piece{fmt.Sprintf("%s:%d", path, 1+bytes.Count(source[:max(n.Pos(), 0)], []byte("\n"))), content}
	}
	walk(goldmark.New(goldmark.WithExtensions(extension.Table)).Parser().Parse(text.NewReader(source)), func(n ast.Node) {
		switch n := n.(type) {
		case *ast.FencedCodeBlock:
			if language := strings.ToLower(string(n.Language(source))); language == "go" || language == "golang" {
				p.blocks = append(p.blocks, pieceOf(n, string(n.Lines().Value(source))))
			}
		case *ast.CodeSpan:
			p.spans = append(p.spans, pieceOf(n, textOf(n, source)))
		case *ast.Link:
			p.links = append(p.links, pieceOf(n, string(n.Destination)))
		case *ast.Image:
			p.links = append(p.links, pieceOf(n, string(n.Destination)))
		case *ast.Heading:
			p.addAnchor(textOf(n, source))
		}
	})
	return p
}

var notInAnchor = regexp.MustCompile(`[^\pL\pN _-]`)

// addAnchor names a heading as GitHub does.
func (p page) addAnchor(heading string) {
	base := strings.ReplaceAll(notInAnchor.ReplaceAllString(strings.ToLower(heading), ""), " ", "-")
	anchor := base
	for n := 1; p.anchors[anchor]; n++ {
		anchor = fmt.Sprintf("%s-%d", base, n)
	}
	p.anchors[anchor] = true
}

func walk(n ast.Node, visit func(ast.Node)) {
	visit(n)
	for child := n.FirstChild(); child != nil; child = child.NextSibling() {
		walk(child, visit)
	}
}

func textOf(n ast.Node, source []byte) (all string) {
	walk(n, func(n ast.Node) {
		if t, ok := n.(*ast.Text); ok {
			all += string(t.Value(source))
		}
	})
	return all
}

// report runs a check on the real manual.
func report(t *testing.T, check func(fs.FS) (checked int, problems []string), advice string) {
	t.Helper()
	checked, problems := check(repository)
	if checked == 0 {
		t.Error("found nothing to check")
	}
	if len(problems) > 0 {
		t.Errorf("\n%s\n\n%s", strings.Join(problems, "\n"), advice)
	}
	t.Logf("checked %d", checked)
}

// expect runs a check on a README among other files. It must report one problem
// that says want, or none if want is empty.
func expect(t *testing.T, check func(fs.FS) (int, []string), files map[string]string, readme, want string) {
	t.Helper()
	root := fstest.MapFS{"README.md": {Data: []byte(readme)}}
	for path, content := range files {
		root[path] = &fstest.MapFile{Data: []byte(content)}
	}
	_, problems := check(root)
	if len(problems) != min(len(want), 1) || !strings.Contains(strings.Join(problems, ""), want) {
		t.Errorf("%q: got %q, want %q", readme, problems, want)
	}
}
