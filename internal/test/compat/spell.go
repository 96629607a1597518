package compat

import (
	"fmt"
	"go/types"
	"iter"
	"path"
	"slices"
	"strings"
)

// spell writes a type without what may change freely: the names of parameters,
// and those of type parameters, which become $0, $1 and so on.
func (a *api) spell(t types.Type) string {
	switch t := t.(type) {
	case *types.Alias:
		if a.isHidden(t.Obj()) {
			return a.spell(t.Rhs())
		}
		return a.name(t.Obj()) + bracketed(each(t.TypeArgs().Types(), a.spell))
	case *types.Named:
		if a.isHidden(t.Obj()) && !a.reach(t.Origin()) {
			return "opaque"
		}
		return a.name(t.Obj()) + bracketed(each(t.TypeArgs().Types(), a.spell))
	case *types.TypeParam:
		return fmt.Sprintf("$%d", t.Index())
	case *types.Pointer:
		return "*" + a.spell(t.Elem())
	case *types.Slice:
		return "[]" + a.spell(t.Elem())
	case *types.Array:
		return fmt.Sprintf("[%d]%s", t.Len(), a.spell(t.Elem()))
	case *types.Map:
		return "map[" + a.spell(t.Key()) + "]" + a.spell(t.Elem())
	case *types.Chan:
		return map[types.ChanDir]string{
			types.SendRecv: "chan ",
			types.SendOnly: "chan<- ",
			types.RecvOnly: "<-chan ",
		}[t.Dir()] + a.spell(t.Elem())
	case *types.Signature:
		return "func" + a.signature(t)
	case *types.Struct:
		return "struct{" + strings.Join(each(t.Fields(), func(f *types.Var) string { return f.Name() + " " + a.spell(f.Type()) }), "; ") + "}"
	case *types.Interface:
		methods := each(t.ExplicitMethods(), func(m *types.Func) string { return m.Name() + a.signature(m.Signature()) })
		return "interface{" + strings.Join(append(each(t.EmbeddedTypes(), a.spell), methods...), "; ") + "}"
	case *types.Union:
		return strings.Join(each(t.Terms(), func(term *types.Term) string {
			if term.Tilde() {
				return "~" + a.spell(term.Type())
			}
			return a.spell(term.Type())
		}), " | ")
	}
	return t.String()
}

func (a *api) typeOf(v *types.Var) string { return a.spell(v.Type()) }

// optionParam hides what an option such as func(*options) works on, since users cannot write such a function.
func (a *api) optionParam(v *types.Var) string {
	if pointer, ok := v.Type().(*types.Pointer); ok {
		if target, ok := pointer.Elem().(*types.Named); ok && !target.Obj().Exported() {
			return "*opaque"
		}
	}
	return a.typeOf(v)
}

func (a *api) signature(s *types.Signature) string { return a.signatureWith(s, a.typeOf) }

func (a *api) signatureWith(s *types.Signature, param func(*types.Var) string) string {
	params := each(s.Params().Variables(), param)
	results := each(s.Results().Variables(), a.typeOf)
	if last := len(params) - 1; s.Variadic() {
		params[last] = "..." + strings.TrimPrefix(params[last], "[]")
	}
	text := a.typeParams(s.TypeParams()) + "(" + strings.Join(params, ", ") + ")"
	switch len(results) {
	case 0:
		return text
	case 1:
		return text + " " + results[0]
	}
	return text + " (" + strings.Join(results, ", ") + ")"
}

func (a *api) typeParams(list *types.TypeParamList) string {
	return bracketed(each(list.TypeParams(), func(p *types.TypeParam) string { return a.spell(p) + " " + a.spell(p.Constraint()) }))
}

// reach has a hidden type listed, unless it is a struct with nothing for users to touch.
func (a *api) reach(t *types.Named) bool {
	if _, isStruct := t.Underlying().(*types.Struct); isStruct && len(fieldsOf(t))+len(methodsOf(t)) == 0 {
		return false
	}
	if !slices.Contains(a.reached, t.Obj()) {
		a.reached = append(a.reached, t.Obj())
	}
	return true
}

// isHidden reports whether a type is the module's own, and users cannot name it.
func (a *api) isHidden(name *types.TypeName) bool {
	pkg := name.Pkg()
	return pkg != nil && strings.HasPrefix(pkg.Path()+"/", a.module+"/") && (!name.Exported() || isInternal(pkg.Path()))
}

func (a *api) name(object types.Object) string {
	if object.Pkg() == nil {
		return object.Name()
	}
	return a.packageName(object.Pkg()) + "." + object.Name()
}

// packageName leaves the module's path out of its own packages.
func (a *api) packageName(pkg *types.Package) string {
	if pkg.Path() == a.module {
		return path.Base(a.module)
	}
	return strings.TrimPrefix(pkg.Path(), a.module+"/")
}

func each[T any](items iter.Seq[T], spell func(T) string) (texts []string) {
	for item := range items {
		texts = append(texts, spell(item))
	}
	return texts
}

func bracketed(texts []string) string {
	if len(texts) == 0 {
		return ""
	}
	return "[" + strings.Join(texts, ", ") + "]"
}
