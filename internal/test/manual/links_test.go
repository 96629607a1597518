package manual

import (
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"path"
	"testing"
)

func TestLinksResolve(t *testing.T) {
	report(t, checkLinks, "A link is relative to its page, and an anchor is a heading in lower case with - for each space.")
}

func checkLinks(root fs.FS) (checked int, problems []string) {
	for _, p := range manual(root) {
		for _, link := range p.links {
			checked++
			if err := follow(root, p.path, link.text); err != nil {
				problems = append(problems, fmt.Sprintf("%s: %s: %v", link.at, link.text, err))
			}
		}
	}
	return checked, problems
}

func follow(root fs.FS, from, link string) error {
	to, err := url.Parse(link)
	if err != nil || to.IsAbs() {
		return err
	}
	file := from
	if to.Path != "" {
		file = path.Join(path.Dir(from), to.Path)
	}
	if _, err := fs.Stat(root, file); err != nil {
		return err
	}
	if to.Fragment != "" && (path.Ext(file) != ".md" || !readPage(root, file).anchors[to.Fragment]) {
		return errors.New("no such heading")
	}
	return nil
}

func TestBrokenLinksAreFound(t *testing.T) {
	files := map[string]string{"docs/a.md": "# Flags of `serve`, today\n## Twice\n## Twice\n```sh\n# comment\n```\n[up](../README.md#top)"}
	for link, want := range map[string]string{
		"[x](docs)":                           "",
		"[x](#top)":                           "",
		"[x](docs/a.md#flags-of-serve-today)": "",
		"[x](docs/a.md#twice-1)":              "",
		"[x](https://example.com/gone)":       "",
		"[x](docs/b.md)":                      "README.md:2: docs/b.md",
		"![x](gone.png)":                      "does not exist",
		"[x](#twice)":                         "no such heading",
		"[x](docs/a.md#comment)":              "no such heading",
	} {
		expect(t, checkLinks, files, "# Top\n"+link, want)
	}
}
