package manual

import (
	"go/ast"
	"go/doc"
	"go/parser"
	"go/token"
	"io/fs"
	"path"
	"slices"
	"strings"
)

// goFile is a parsed file, by its path in the repository.
type goFile struct {
	*ast.File
	path, text string
}

func (f goFile) isTest() bool { return strings.HasSuffix(f.path, "_test.go") }

// goFolders parses the repository's Go files, by folder.
func goFolders(root fs.FS) map[string][]goFile {
	folders := map[string][]goFile{}
	must(0, fs.WalkDir(root, ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.IsDir() && name != "." && (entry.Name()[0] == '.' || slices.Contains([]string{"node_modules", "testdata"}, entry.Name())):
			return fs.SkipDir
		case !entry.IsDir() && path.Ext(name) == ".go":
			text := string(must(fs.ReadFile(root, name)))
			file, err := parser.ParseFile(token.NewFileSet(), name, text, parser.ParseComments|parser.SkipObjectResolution)
			folders[path.Dir(name)] = append(folders[path.Dir(name)], goFile{file, name, text})
			return err
		}
		return nil
	}))
	return folders
}

// reached returns the functions that one folder's tests lead to, going by names.
// An Example counts only with an Output comment, since go test runs no other.
func reached(files []goFile) map[*ast.FuncDecl]bool {
	named, found := map[string][]*ast.FuncDecl{}, map[*ast.FuncDecl]bool{}
	var roots []string
	for _, file := range files {
		for _, decl := range file.Decls {
			fn, ok := decl.(*ast.FuncDecl)
			if !ok {
				continue
			}
			name := fn.Name.Name
			if fn.Recv != nil {
				name = typeName(fn.Recv.List[0].Type) // an interface may call any method of a type in use
			} else if file.isTest() && strings.HasPrefix(name, "Test") {
				roots = append(roots, name)
			}
			named[name] = append(named[name], fn)
		}
		for _, example := range doc.Examples(file.File) {
			if file.isTest() && example.Output != "" {
				roots = append(roots, "Example"+example.Name)
			}
		}
	}
	var reach func(name string)
	reach = func(name string) {
		for _, fn := range named[name] {
			if !found[fn] {
				found[fn] = true
				ast.Inspect(fn, func(n ast.Node) bool {
					if id, ok := n.(*ast.Ident); ok {
						reach(id.Name)
					}
					return true
				})
			}
		}
	}
	for _, name := range roots {
		reach(name)
	}
	return found
}

// typeName returns T for a receiver or an embedded field such as *T, T[K] or pkg.T.
func typeName(expr ast.Expr) string {
	switch expr := expr.(type) {
	case *ast.Ident:
		return expr.Name
	case *ast.SelectorExpr:
		return expr.Sel.Name
	case *ast.StarExpr:
		return typeName(expr.X)
	case *ast.IndexExpr:
		return typeName(expr.X)
	case *ast.IndexListExpr:
		return typeName(expr.X)
	}
	return ""
}
