package engine

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"slices"

	"github.com/heddle/heddle/internal/state"
)

// document is a state as the JSON of each field.
type document = map[string]json.RawMessage

// reshaped is a state of an older version, and what the migrations make of it.
type reshaped struct {
	graph      *Graph
	migrations migrations
	// old is the stored state, whose values are JSON.
	old state.Values
	// from is that as a document, and to what the migrations make of it.
	from, to document
	// values is the new state, in the graph's types.
	values state.Values
	// additions remembers what each addition became, by its field and operand.
	additions map[[2]string][]state.Op
}

func (g *Graph) reshape(ms migrations, old state.Values) (r *reshaped, err error) {
	r = &reshaped{graph: g, migrations: ms, old: old, additions: map[[2]string][]state.Op{}}
	r.from, err = old.Document()
	if err != nil {
		return nil, err
	}
	r.to, err = ms.document(r.from)
	if err != nil {
		return nil, err
	}
	r.values, err = g.Schema.FromDocument(r.to)
	return r, err
}

// document returns a migrated copy.
func (ms migrations) document(doc document) (document, error) {
	for _, m := range ms {
		doc = renameKeys(doc, migrations{m}.field)
		if m.State == nil {
			continue
		}
		// The user's function may change the bytes, which the stored state shares.
		for name, value := range doc {
			doc[name] = slices.Clone(value)
		}
		if err := m.State(doc); err != nil {
			return nil, fmt.Errorf("to version %d: %w", m.To, err)
		}
	}
	return doc, nil
}

// writes converts what the tasks of one step wrote over the old state.
//
// A function that reshapes whole fields cannot reshape an op. So the state is
// migrated again with the writes applied, and for the fields that the migrations
// touch, the difference between the two results stands in for their ops.
func (r *reshaped) writes(tasks [][]state.Op) ([][]state.Op, error) {
	// author is the task that gets the difference: the last to write a touched field, or else the first to write at all.
	author := slices.IndexFunc(tasks, func(ops []state.Op) bool { return len(ops) > 0 })
	if author < 0 {
		return tasks, nil
	}

	resolved := slices.Clone(tasks)
	edit := r.old.Edit()
	_ = state.Resolve(resolved) // writes that conflict apply in order
	if err := edit.Replay(slices.Concat(resolved...)); err != nil {
		return nil, err
	}
	after, err := r.graph.reshape(r.migrations, edit.Done())
	if err != nil {
		return nil, err
	}

	touched := map[string]bool{}
	r.markTouched(touched)
	after.markTouched(touched)
	for _, op := range r.migrations.ops(slices.Concat(tasks...)) {
		if f := r.graph.Schema.Field(op.Field); f != nil && f.Kind != op.Kind {
			touched[op.Field] = true
		}
	}

	converted := make([][]state.Op, len(tasks))
	for i, ops := range tasks {
		for _, op := range ops {
			renamed := op
			renamed.Field = r.migrations.field(op.Field)
			switch {
			case op.Verb == state.Add:
				added, err := r.addition(op)
				if err != nil {
					return nil, err
				}
				converted[i] = append(converted[i], added...)
			case touched[renamed.Field]:
				author = i
			default:
				converted[i] = append(converted[i], renamed)
			}
		}
	}
	changes, err := r.changesTo(after, touched)
	converted[author] = append(changes, converted[author]...)
	return converted, err
}

// markTouched notes the fields that the migrations did more to than rename.
func (r *reshaped) markTouched(touched map[string]bool) {
	renamed := renameKeys(r.from, r.migrations.field)
	for _, doc := range []document{renamed, r.to} {
		for name := range doc {
			touched[name] = touched[name] || !bytes.Equal(renamed[name], r.to[name])
		}
	}
}

// addition converts an Add, which only the new graph's reducer can apply, by
// migrating its operand in the place of the field.
func (r *reshaped) addition(op state.Op) (ops []state.Op, _ error) {
	known := [2]string{op.Field, string(op.Operand())}
	if ops, ok := r.additions[known]; ok || op.Overruled {
		return ops, nil
	}

	// Migrating the state with the operand and without it shows which new fields it reaches.
	doc := maps.Clone(r.from)
	delete(doc, op.Field)
	without, err := r.migrations.document(doc)
	if err != nil {
		return nil, err
	}
	doc[op.Field] = op.Operand()
	with, err := r.migrations.document(doc)
	if err != nil {
		return nil, err
	}

	lost := false // it has reached a field that cannot add
	for _, f := range r.graph.Schema.Fields() {
		operand := with[f.Name]
		reached := f.Name == r.migrations.field(op.Field) || !bytes.Equal(operand, without[f.Name])
		switch {
		case operand == nil || !reached:
		case f.Reduce == nil:
			lost = true
		default:
			ops = append(ops, state.Op{Field: f.Name, Verb: state.Add, Items: []state.Item{{JSON: operand}}})
		}
	}
	if lost && len(ops) == 0 {
		return nil, fmt.Errorf("%w: an addition to field %q waits in its unfinished step; keep that field a Sum or Reduced until such threads have moved on",
			state.ErrMismatch, op.Field)
	}
	r.additions[known] = ops
	return ops, nil
}

// changesTo returns the ops that turn some of the new fields into those of after.
func (r *reshaped) changesTo(after *reshaped, fields map[string]bool) (ops []state.Op, _ error) {
	from, fromErr := r.values.Snapshot()
	to, toErr := after.values.Snapshot()
	for _, whole := range to {
		if !fields[whole.Field] || bytes.Equal(r.to[whole.Field], after.to[whole.Field]) {
			continue
		}
		var before []state.Item
		if i := slices.IndexFunc(from, func(op state.Op) bool { return op.Field == whole.Field }); i >= 0 {
			before = from[i].Items
		}
		ops = append(ops, difference(before, whole)...)
	}
	return ops, cmp.Or(fromErr, toErr)
}

// difference returns ops that lead from a field's items to whole, which replaces
// them. Where it can, it leaves room for what the step's other tasks will write.
func difference(before []state.Item, whole state.Op) []state.Op {
	switch whole.Kind {
	case state.Scalar:
		return opLike(whole, state.Set, whole.Items)
	case state.Object:
		return []state.Op{whole}
	case state.List:
		kept := len(before)
		onlyGrew := kept <= len(whole.Items) && slices.EqualFunc(before, whole.Items[:kept], sameJSON)
		if onlyGrew {
			return opLike(whole, state.Append, whole.Items[kept:])
		}
		return []state.Op{whole}
	}

	// The other kinds have keys.
	old := map[string]state.Item{}
	for _, item := range before {
		old[item.Key] = item
	}
	var changed, removed []state.Item
	for _, item := range whole.Items {
		if !sameJSON(old[item.Key], item) {
			changed = append(changed, item)
		}
		delete(old, item.Key)
	}
	for _, key := range slices.Sorted(maps.Keys(old)) {
		removed = append(removed, state.Item{Key: key})
	}
	write := state.Append
	if whole.Kind == state.Map {
		write = state.Put
	}
	return slices.Concat(opLike(whole, state.Remove, removed), opLike(whole, write, changed))
}

// opLike returns one op on the field of another, or none if there are no items.
func opLike(other state.Op, verb state.Verb, items []state.Item) []state.Op {
	if len(items) == 0 {
		return nil
	}
	return []state.Op{{Field: other.Field, Kind: other.Kind, Verb: verb, Items: items}}
}

func sameJSON(a, b state.Item) bool { return bytes.Equal(a.JSON, b.JSON) }
