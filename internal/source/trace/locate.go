package trace

import (
	"cmp"
	"go/token"
	"go/types"
	"maps"
	"slices"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/finding"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/schema/lifecycle"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/schema/snapshot"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/source/interp"
)

// declaration is where an attribute, a block or a schema is written.
type declaration struct {
	// key is its name in a map, and literal the struct that describes it.
	key, literal token.Pos
	children     map[string]*declaration
	// entries holds the positions in its Validators and PlanModifiers.
	entries map[string][]token.Pos
}

// Declared is where a part of a schema is written. A place that is unknown is empty.
type Declared struct {
	// Name is the attribute's key in its map. Literal is the struct that describes
	// it, if that is written somewhere else.
	Name, Literal finding.Position
	// Entry is the validator or plan modifier that was asked for.
	Entry finding.Position
	// Exact is unset if the path names nothing that we can see, and the positions
	// are those of the nearest thing around it.
	Exact bool
}

// Locate finds the declaration at a path in one of typ's schemas, by running the
// method that gives the schema.
func (t *Tracer) Locate(typ *snapshot.Type, s *snapshot.Schema, path []string, hint finding.Hint) Declared {
	if t.declarations[s] == nil {
		t.declarations[s] = &declaration{}
		t.runEntry(s.Owner, lifecycle.Other, func() { t.declarations[s] = t.declare(t.schemaValue(typ, s)) })
	}
	d, exact := t.declarations[s], true
	for _, name := range path {
		if len(d.children) == 0 {
			// A recursive function is followed only so deep, and declares the same again.
			d = cmp.Or(t.declarations[s].withKey(d.key), d)
		}
		if exact = d.children[name] != nil; !exact {
			break
		}
		d = d.children[name]
	}
	at := Declared{Name: t.program.Position(cmp.Or(d.key, d.literal)), Literal: t.program.Position(d.literal), Exact: exact}
	if at.Literal.File == at.Name.File && at.Literal.Line == at.Name.Line {
		at.Literal = finding.Position{}
	}
	if entries := d.entries[hint.Field]; exact && 0 < hint.Entry && hint.Entry <= len(entries) {
		at.Entry = t.program.Position(entries[hint.Entry-1])
	}
	return at
}

// withKey returns a declaration, at or below d, that has the given key and has children.
func (d *declaration) withKey(key token.Pos) *declaration {
	if d.key == key && len(d.children) > 0 {
		return d
	}
	for _, name := range slices.Sorted(maps.Keys(d.children)) {
		if found := d.children[name].withKey(key); found != nil {
			return found
		}
	}
	return nil
}

// schemaValue returns the struct of a schema, and its type.
func (t *Tracer) schemaValue(typ *snapshot.Type, s *snapshot.Schema) (interp.Value, types.Type) {
	if !s.Owner.Served() {
		for _, step := range t.historySteps(typ, s.Method) {
			for _, field := range []string{"PriorSchema", "SourceSchema"} {
				if v, typ := t.fieldOf(step.value, step.typ, field); typ != nil && step.label == s.Owner.Schema {
					return v, typ
				}
			}
		}
	} else if fn, receiver := t.methodOf(typ.Impl, s.Method); fn != nil && fn.Signature.Params().Len() == 3 {
		response := pointee(fn.Signature.Params().At(2).Type())
		resp := t.m.New(response, interp.ZeroOf(response, token.NoPos))
		t.m.Apply(&interp.Closure{Func: fn}, receiver, &interp.Symbol{}, &interp.Symbol{}, resp)
		for _, field := range []string{"Schema", "IdentitySchema", "Definition"} {
			if v, typ := t.fieldOf(t.m.Load(resp, response), response, field); typ != nil {
				return v, typ
			}
		}
	}
	return nil, nil
}

// fieldOf returns a field of a struct with its type, which is nil if there is no such field.
func (t *Tracer) fieldOf(v interp.Value, typ types.Type, name string) (interp.Value, types.Type) {
	_, index, _ := types.LookupFieldOrMethod(typ, true, nil, name)
	for _, i := range index {
		s, ok := typ.Underlying().(*types.Struct)
		if !ok || i >= s.NumFields() {
			return nil, nil
		}
		v, typ = t.m.Field(v, typ, i), s.Field(i).Type()
	}
	if index == nil {
		return nil, nil
	}
	return v, typ
}

// concrete looks through interfaces and pointers, and takes the first of several choices.
func (t *Tracer) concrete(v interp.Value, typ types.Type) (interp.Value, types.Type) {
	for range 10 {
		all := slices.DeleteFunc(t.m.Alternatives(v), isA[interp.Absent])
		if len(all) == 0 {
			break
		}
		switch one := all[0].(type) {
		case *interp.Boxed:
			v, typ = one.Value, one.Type
		case interp.Pointer:
			v, typ = t.m.Load(one, pointee(typ)), pointee(typ)
		default:
			return one, typ
		}
	}
	return nil, nil
}

func positionOf(v interp.Value) token.Pos {
	switch v := v.(type) {
	case *interp.Struct:
		return v.Pos
	case *interp.Symbol:
		return v.Pos
	case interp.Zero:
		return v.Pos
	}
	return token.NoPos
}

func (t *Tracer) declare(v interp.Value, typ types.Type) *declaration {
	d := &declaration{children: map[string]*declaration{}, entries: map[string][]token.Pos{}}
	if v == nil {
		return d
	}
	v, typ = t.concrete(v, typ)
	if !isA[*interp.Struct](v) || typ == nil {
		return d
	}
	d.literal = positionOf(v)
	for _, field := range []string{"Validators", "PlanModifiers"} {
		if list, typ := t.fieldOf(v, typ, field); typ != nil && !t.m.ItemsOf(list).Open {
			for _, item := range t.m.ItemsOf(list).List {
				item, _ = t.concrete(item, nil)
				d.entries[field] = append(d.entries[field], positionOf(item))
			}
		}
	}
	if object, objectType := t.fieldOf(v, typ, "NestedObject"); objectType != nil {
		v, typ = object, objectType
	}
	for _, field := range []string{"Attributes", "Blocks", "AttributeTypes"} {
		if members, typ := t.fieldOf(v, typ, field); typ != nil {
			for _, e := range t.m.EntriesOf(members).List {
				name, _ := e.Key.(interp.Str)
				d.children[string(name)] = t.declare(e.Value, nil)
				d.children[string(name)].key = e.Pos
			}
		}
	}
	t.declareSignature(d, v, typ)
	return d
}

// declareSignature adds the parameters and the return of a function's definition.
func (t *Tracer) declareSignature(d *declaration, definition interp.Value, typ types.Type) {
	result, resultType := t.fieldOf(definition, typ, "Return")
	if resultType == nil {
		return
	}
	d.children["return"] = t.declare(result, resultType)
	for _, p := range append(slices.Clip(t.m.ItemsOf(t.m.FieldNamed(definition, typ, "Parameters")).List), t.m.FieldNamed(definition, typ, "VariadicParameter")) {
		if v, typ := t.concrete(p, nil); typ != nil {
			name, _ := t.m.FieldNamed(v, typ, "Name").(interp.Str)
			d.children[string(name)] = t.declare(v, typ)
		}
	}
}

// MethodPosition returns where a method of typ is declared, if in the provider's own code.
func (t *Tracer) MethodPosition(typ *snapshot.Type, name string) finding.Position {
	if impl := t.program.Type(typ.Impl.Type); impl != nil {
		if method, _, _ := types.LookupFieldOrMethod(impl, true, nil, name); method != nil && t.program.HasSource(method) {
			return t.program.Position(method.Pos())
		}
	}
	return finding.Position{}
}
