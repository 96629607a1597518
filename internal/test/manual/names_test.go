package manual

import (
	"fmt"
	"go/ast"
	"io/fs"
	"regexp"
	"slices"
	"strings"
	"testing"
)

func TestNamesExist(t *testing.T) {
	report(t, checkNames, "Write the name that go doc gives today. If it is another project's, add it to foreign in names_test.go.")
}

var (
	// dotted matches pkg.Name, pkg.Type.Member and Type.Member.
	dotted = regexp.MustCompile(`(?:^|[^\w./])(\w+(?:\.[A-Z]\w*)+)`)
	// bare matches the names that can only be ours, even without a package.
	bare = regexp.MustCompile(`^(?:Err|Event|Test|Fuzz|Benchmark|Example)[A-Z]\w*$`)
	// foreign names belong to other projects, but look like ours.
	foreign = []string{"redis.UniversalClient", "Command.PARENT"}
)

func checkNames(root fs.FS) (checked int, problems []string) {
	known := declaredNames(root)
	for _, p := range manual(root) {
		for _, span := range p.spans {
			names := bare.FindAllString(span.text, 1)
			for _, match := range dotted.FindAllStringSubmatch(span.text, -1) {
				if first, _, _ := strings.Cut(match[1], "."); known.owners[first] && !slices.Contains(foreign, match[1]) {
					names = append(names, match[1])
				}
			}
			for _, name := range names {
				checked++
				if !known.has(name) {
					problems = append(problems, fmt.Sprintf("%s: there is no %s", span.at, name))
				}
			}
		}
	}
	return checked, problems
}

// declared holds each name both with its package and without. Its owners are the
// public packages and their types: other dotted names, such as time.Time, are not ours to check.
type declared struct {
	names, owners map[string]bool
	embeds        map[string][]string
}

func (d declared) has(name string) bool {
	dot := strings.LastIndex(name, ".")
	return d.names[name] || dot > 0 && slices.ContainsFunc(d.embeds[name[:dot]], func(inner string) bool { return d.names[inner+name[dot:]] })
}

func declaredNames(root fs.FS) declared {
	d := declared{map[string]bool{}, map[string]bool{}, map[string][]string{}}
	for folder, files := range goFolders(root) {
		for _, file := range files {
			public := !file.isTest() && file.Name.Name != "main" && !strings.Contains("/"+folder+"/", "/internal/")
			for _, decl := range file.Decls {
				d.add(file, decl, public)
			}
		}
	}
	return d
}

func (d declared) add(file goFile, decl ast.Decl, public bool) {
	pkg := file.Name.Name
	d.owners[pkg] = d.owners[pkg] || public
	declare := func(name string) {
		// An internal package counts for the pages about the inside, but cannot vouch for a bare name.
		d.names[name] = d.names[name] || public || file.isTest()
		d.names[pkg+"."+name] = d.names[pkg+"."+name] || !file.isTest()
	}
	ast.Inspect(decl, func(n ast.Node) bool {
		switch n := n.(type) {
		case *ast.FuncDecl:
			if n.Recv == nil {
				declare(n.Name.Name)
			} else {
				declare(typeName(n.Recv.List[0].Type) + "." + n.Name.Name)
			}
		case *ast.ValueSpec:
			for _, name := range n.Names {
				declare(name.Name)
			}
		case *ast.TypeSpec:
			name := n.Name.Name
			declare(name)
			d.owners[name] = d.owners[name] || public && ast.IsExported(name)
			for _, field := range fieldsOf(n.Type) {
				for _, member := range field.Names {
					declare(name + "." + member.Name)
				}
				if inner := typeName(field.Type); len(field.Names) == 0 {
					declare(name + "." + inner)
					d.embeds[name] = append(d.embeds[name], inner)
					d.embeds[pkg+"."+name] = append(d.embeds[pkg+"."+name], inner, pkg+"."+inner)
				}
			}
		default:
			return true
		}
		return false
	})
}

func fieldsOf(expr ast.Expr) []*ast.Field {
	switch expr := expr.(type) {
	case *ast.StructType:
		return expr.Fields.List
	case *ast.InterfaceType:
		return expr.Methods.List
	}
	return nil
}

func TestStaleNamesAreFound(t *testing.T) {
	files := map[string]string{
		"heddle.go": `package heddle
var ErrBusy error
type base struct{ Lease int }
type Config struct{ base; Saver int }
func (c *Config) Check() { var ErrLocal error }
func New() {}`,
		"heddle_test.go":          "package heddle\nfunc TestRuns() {}\nfunc Helper() {}",
		"store/store.go":          "package store\ntype Config struct{ TTL int }",
		"internal/engine/run.go":  "package engine\nvar ErrConflict error",
		"examples/demo/engine.go": "package main\nfunc Demo() {}",
	}
	for span, want := range map[string]string{
		"heddle.New[State](heddle.Config{})":           "",
		"heddle.Config.Check() or heddle.Config.Lease": "",
		"Config.TTL":                   "",
		"ErrBusy":                      "",
		"TestRuns":                     "",
		"time.Time, b.Node, heddle.db": "",
		"f(heddle.Old)":                "README.md:1: there is no heddle.Old",
		"store.New":                    "no store.New",
		"heddle.Config.TTL":            "no heddle.Config.TTL",
		"Config.Gone":                  "no Config.Gone",
		"heddle.Helper":                "no heddle.Helper",
		"ErrConflict":                  "no ErrConflict",
		"ErrLocal":                     "no ErrLocal",
		"TestGone":                     "no TestGone",
	} {
		expect(t, checkNames, files, "See `"+span+"`.", want)
	}
}
