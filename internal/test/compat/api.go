package compat

import (
	"go/types"
	"slices"
	"strings"
)

// api gathers the lines of a module's packages.
type api struct {
	module string
	lines  []string
	// reached are the types that users cannot import but can get hold of, in the order found.
	reached []*types.TypeName
}

func describe(module string, packages []*types.Package) []string {
	a := &api{module: module}
	for _, pkg := range packages {
		a.add(a.packageName(pkg), "package "+pkg.Name())
		for _, name := range pkg.Scope().Names() {
			if object := pkg.Scope().Lookup(name); object.Exported() {
				a.object(object)
			}
		}
	}
	for i := 0; i < len(a.reached); i++ { // each may reach more
		a.object(a.reached[i])
	}
	return a.lines
}

func (a *api) add(name, what string) { a.lines = append(a.lines, name+" "+what) }

func (a *api) object(object types.Object) {
	name := a.name(object)
	switch object := object.(type) {
	case *types.Const:
		a.add(name, "const "+a.spell(object.Type())+" = "+object.Val().ExactString())
	case *types.Var:
		a.add(name, "var "+a.spell(object.Type()))
	case *types.Func:
		a.add(name, "func"+a.signature(object.Signature()))
	case *types.TypeName:
		switch t := object.Type().(type) {
		case *types.Alias:
			a.add(name, "type"+a.typeParams(t.TypeParams())+" = "+a.spell(t.Rhs()))
		case *types.Named:
			a.named(name, t)
		}
	}
}

func (a *api) named(name string, t *types.Named) {
	var kind string
	switch underlying := t.Underlying().(type) {
	case *types.Struct:
		kind = "struct"
	case *types.Interface:
		kind = a.interfaceKind(underlying)
	case *types.Signature:
		kind = "func" + a.signatureWith(underlying, a.optionParam)
	default:
		kind = a.spell(underlying)
	}
	a.add(name, "type"+a.typeParams(t.TypeParams())+" "+kind)
	if kind == "struct" && isComparable(t) {
		a.add(name, "is comparable")
	}
	for _, f := range fieldsOf(t) {
		a.add(name+"."+f.Name(), f.kind+" "+a.spell(f.Type())+tagged(f.tag))
	}
	onValue := types.NewMethodSet(t)
	for _, method := range methodsOf(t) {
		kind := "method"
		if onValue.Lookup(method.Obj().Pkg(), method.Obj().Name()) == nil {
			kind = "pointer method"
		}
		a.add(name+"."+method.Obj().Name(), kind+" "+a.signature(method.Type().(*types.Signature)))
	}
}

// interfaceKind names all the methods of an interface that users can implement,
// so that adding one changes its line.
func (a *api) interfaceKind(t *types.Interface) string {
	if !t.IsMethodSet() {
		return a.spell(t)
	}
	var names []string
	for method := range t.Methods() {
		if !method.Exported() {
			return "sealed interface"
		}
		names = append(names, method.Name())
	}
	return "interface{" + strings.Join(names, ", ") + "}"
}

// isComparable takes a generic type with comparable arguments.
func isComparable(t *types.Named) bool {
	if n := t.TypeParams().Len(); n > 0 {
		instance, err := types.Instantiate(nil, t, slices.Repeat([]types.Type{types.Typ[types.Int]}, n), false)
		return err == nil && types.Comparable(instance)
	}
	return types.Comparable(t)
}

// methodsOf returns the exported methods of a type and its pointer, with the promoted ones.
func methodsOf(t types.Type) []*types.Selection {
	if !types.IsInterface(t) {
		t = types.NewPointer(t)
	}
	return slices.DeleteFunc(slices.Collect(types.NewMethodSet(t).Methods()), func(m *types.Selection) bool { return !m.Obj().Exported() })
}

type field struct {
	*types.Var
	kind, tag string
}

// fieldsOf returns the exported fields that can be selected on a type, with the promoted ones.
func fieldsOf(t types.Type) (fields []field) {
	seen := map[*types.Struct]bool{}
	var visit func(inner types.Type, prefix string)
	visit = func(inner types.Type, prefix string) {
		if pointer, ok := types.Unalias(inner).(*types.Pointer); ok {
			inner = pointer.Elem()
		}
		s, ok := inner.Underlying().(*types.Struct)
		if !ok || seen[s] {
			return
		}
		seen[s] = true
		for i := range s.NumFields() {
			f := field{s.Field(i), prefix + "field", s.Tag(i)}
			if f.Embedded() {
				f.kind = prefix + "embedded field"
				visit(f.Type(), "promoted ")
			}
			if selected, _, _ := types.LookupFieldOrMethod(t, true, nil, f.Name()); f.Exported() && selected == f.Var {
				fields = append(fields, f)
			}
		}
	}
	visit(t, "")
	return fields
}

func tagged(tag string) string {
	if tag == "" {
		return ""
	}
	return " `" + tag + "`"
}
