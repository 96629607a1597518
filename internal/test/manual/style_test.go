package manual

import (
	"fmt"
	"go/ast"
	"go/token"
	"io/fs"
	"strings"
	"testing"
)

func TestNoWriteHidesInAnIfHeader(t *testing.T) {
	report(t, checkIfHeaders, "A reader takes such a line for a test, and misses the change. Put the statement on a line of its own.")
}

func TestTheCheckOfIfHeaders(t *testing.T) {
	for header, want := range map[string]string{"x := f(); x > 0": "", "x = f(); x > 0": "a.go:2", "x++; x > 0": "a.go:2", "f(); x > 0": "a.go:2"} {
		expect(t, checkIfHeaders, map[string]string{"a.go": "package a\nfunc g() { if " + header + " {} }"}, "", want)
	}
}

// checkIfHeaders finds each if whose first statement does more than declare variables.
func checkIfHeaders(root fs.FS) (checked int, problems []string) {
	for _, files := range goFolders(root) {
		for _, file := range files {
			for node := range ast.Preorder(file.File) {
				header, isIf := node.(*ast.IfStmt)
				if !isIf || header.Init == nil {
					continue
				}
				checked++
				if assign, ok := header.Init.(*ast.AssignStmt); !ok || assign.Tok != token.DEFINE {
					line := 1 + strings.Count(file.text[:header.Pos()-file.FileStart], "\n")
					problems = append(problems, fmt.Sprintf("%s:%d", file.path, line))
				}
			}
		}
	}
	return checked, problems
}
