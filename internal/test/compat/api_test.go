package compat

import (
	"flag"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"io/fs"
	"path/filepath"
	"strings"
	"testing"
)

var update = flag.Bool("update", false, "record additions in the listing")

func TestTheAPIIsKept(t *testing.T) {
	// Go reuses a result until a folder that the test itself has read changes.
	err := filepath.WalkDir("../../..", func(path string, entry fs.DirEntry, err error) error {
		if name := filepath.Base(path); name == ".git" && entry.IsDir() || name == "node_modules" {
			return fs.SkipDir
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	lines, err := API("../../..")
	if err != nil {
		t.Fatal(err)
	}
	if err := Check("api.txt", lines, *update); err != nil {
		t.Error(err)
	}
}

type oneImport struct{ *types.Package }

func (i oneImport) Import(string) (*types.Package, error) { return i.Package, nil }

// apiOf lists a package, whose source may go on after "---" with that of the internal package h.
func apiOf(t *testing.T, source string) []string {
	compile := func(path, source string, imported *types.Package) *types.Package {
		files := token.NewFileSet()
		file, err := parser.ParseFile(files, path, source, 0)
		if err != nil {
			t.Fatal(err)
		}
		pkg, err := (&types.Config{Importer: oneImport{imported}}).Check(path, files, []*ast.File{file}, nil)
		if err != nil {
			t.Fatal(err)
		}
		return pkg
	}
	public, internal, imports := strings.Cut(source, "---")
	if imports {
		public = `import "m/internal/h"; ` + public
	}
	return describe("m", []*types.Package{compile("m", "package m; "+public, compile("m/internal/h", "package h; "+internal, nil))})
}

func TestEachChangeOfAnAPIIsJudged(t *testing.T) {
	// In each source, «old|new» is the change.
	for want, sources := range map[string][]string{
		incompatible: {
			`func «F|G»() {}`,
			`func F(«int|int64») {}`,
			`func F(«|...int») {}`,
			`func F(«[]|...»int) {}`,
			`func F() («|error») { panic(0) }`,
			`func F[T «any|comparable»]() {}`,
			`func F[A, B any](«A, B|B, A») {}`,
			`func F(func(map[string]«<-|»chan [2]int)) {}`,
			`const C = «1|2»`,
			`const C «|string» = "a"`,
			`const C = "` + strings.Repeat("long ", 30) + `«a|b»"`,
			`const («|_ = iota;» A = iota; B)`,
			`«var|const» V int = 1`,
			`var V «error|any»`,
			`type T «int|string»`,
			`type T «=|» int`,
			`type T struct{ «A|a» int }`,
			`type T struct{ A «|*»int }`,
			"type T struct{ A int `json:\"«a|b»\"` }",
			`type T struct{ A struct{ B «int|bool» } }`,
			`type T struct{ A int; «|b []int» }`,
			`type T struct{ A int; «|B func()» }`,
			`type T[E any] struct{ A E; «|b map[int]E» }`,
			`type T struct{ in in }; type in struct{ «|f func()» }`,
			`type T struct{ «A int|in» }; type in struct{ A int }`,
			`type T struct{}; func (T) «M|m»() {}`,
			`type T struct{}; func («|*»T) M() {}`,
			`type I interface{ M(); «|N()» }`,
			`type I interface{ M(); «|seal()» }`,
			`type I interface{ M(«|int») }`,
			`type I interface{ in }; type in interface{ M(); «|N()» }`,
			`type I interface{ «M();|» seal() }`,
			`type N interface{ «~|»int }`,
			`func F(interface{ M(); «|N()» }) {}`,
			`type T struct{ *in }; type in struct{ «A|B» int }`,
			`type T[E any] struct{ in[E] }; type in[E any] struct{}; func (in[E]) M(«|E») {}`,
			`type T struct{ a; «|b» }; type a struct{ X int }; type b struct{ X int }`,
			`func F() *hidden { return nil }; type hidden struct{ «A|B» int }`,
			`type T = h.T --- type T struct{ «A|B» int }`,
			`type T = h.I --- type I interface{ M(); «|N()» }`,
			`type T = h.I --- type I interface{ M([]Event) }; type Event struct{ Kind «int|string» }`,
			`type T struct{ h.T } --- type T struct{}; func (*T) «M|N»() {}`,
		},
		unlisted: {
			`«|func F() {}»`,
			`type T struct{ A int; «|B int» }`,
			`type T struct{}; «|func (T) M() {}»`,
			`type T struct{ «a []int|» }`,
			`type I interface{ seal(); «|M()» }`,
			`type T = h.T --- type T struct{ A int; «|B int» }`,
		},
		same: {
			`func F(«a|b» int, f func(«x|y» int)) («|err» error) { return nil }`,
			`func F[«A|B» any]([]«A|B») {}`,
			`type T struct{ «A, B|B, A» int; «|c int» }`,
			`type T struct{ «a|b» }; type «a|b» struct{ X int }`,
			`type T struct{ *T }; «|func (T) m() {}»`,
			`type Option func(*«a|b»); type «a|b» struct{ «|F func()» }`,
			`var _ h.T --- type T struct{ «A|B» int }`,
		},
	} {
		for _, source := range sources {
			before, after := versions(source)
			if got := judge(t, apiOf(t, before), apiOf(t, after)); got != want {
				t.Errorf("%s is %s, want %s", source, got, want)
			}
		}
	}
}
