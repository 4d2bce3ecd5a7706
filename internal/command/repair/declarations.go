package repair

import (
	"go/ast"
	"go/types"
	"slices"
	"strconv"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/rules/say"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/schema/gotype"
)

// addField completes the model that the finding points at.
func addField(r request) *draft {
	spec := innermost[*ast.TypeSpec](r.at)
	if spec == nil || spec.Name.Pos() != r.at.pos {
		return nil
	}
	declared, isStruct := spec.Type.(*ast.StructType)
	model := r.at.TypesInfo.Defs[spec.Name].Type()
	if clash, _, _ := types.LookupFieldOrMethod(model, true, r.at.Types, r.Name); !isStruct || clash != nil {
		return nil
	}
	d, fields := r.at.draft("Add the field "+r.Name+" to "+spec.Name.Name), declared.Fields
	if find(r.allLiterals(), func(f *file, literal *ast.CompositeLit) bool {
		t := types.Unalias(f.TypesInfo.TypeOf(literal))
		if pointer, ok := t.(*types.Pointer); ok {
			t = types.Unalias(pointer.Elem())
		}
		named, ok := t.(*types.Named)
		return ok && named.Origin() == model && len(literal.Elts) > 0
	}) != nil {
		d.Doubt = "a literal of " + spec.Name.Name + " must also give the field its value, or a null is saved"
	}
	if len(fields.List) == 0 {
		return d.addLast(fields.Opening+1, fields.Closing, r.Name+" "+d.qualified(r.New), "", "")
	}
	return d.addLast(fields.List[len(fields.List)-1].End(), fields.Closing, r.Name+" "+d.qualified(r.New), "; ", "")
}

// entriesOf returns those of a literal of a map to one of the framework's types, if all its keys are constant.
func (f *file) entriesOf(literal *ast.CompositeLit, element string) map[string]ast.Expr {
	t, ok := f.TypesInfo.TypeOf(literal).Underlying().(*types.Map)
	if !ok || frameworkName(t.Elem()) != element {
		return nil
	}
	entries := map[string]ast.Expr{}
	for _, entry := range literal.Elts {
		entry := entry.(*ast.KeyValueExpr)
		entries[f.textOf(entry.Key)] = entry.Value
	}
	if entries[""] != nil {
		return nil
	}
	return entries
}

// mapWith returns the literal of a map that has just the given keys.
func (r request) mapWith(element string, keys []string) (match[*ast.CompositeLit], bool) {
	return theOne(r, find(r.allLiterals(), func(f *file, literal *ast.CompositeLit) bool {
		if len(literal.Elts) != len(keys) {
			return false
		}
		entries := f.entriesOf(literal, element)
		return entries != nil && !slices.ContainsFunc(keys, func(key string) bool { return entries[key] == nil })
	}))
}

// addKey completes a map of attribute types.
func addKey(r request) *draft {
	code := r.New
	if code == "" {
		if values, ok := r.mapWith("attr.Value", append(slices.Clip(r.Beside), r.Name)); ok {
			value := types.Unalias(values.TypesInfo.TypeOf(values.entriesOf(values.node, "attr.Value")[r.Name]))
			code = say.ScalarCode(gotype.Ref{ID: value.String()})
		}
	}
	if code == "" {
		return nil
	}
	attributeTypes, ok := r.mapWith("attr.Type", r.Beside)
	if !ok {
		return nil
	}
	d := attributeTypes.draft("Add " + say.Quote(r.Name) + " to the attribute types")
	return d.addElement(attributeTypes.node, strconv.Quote(r.Name)+": "+d.qualified(code))
}

// setComputed completes the attribute that the finding points at.
func setComputed(r request) *draft {
	for _, n := range r.at.starting() {
		if entry, ok := n.(*ast.KeyValueExpr); ok {
			n = entry.Value
		}
		literal, ok := n.(*ast.CompositeLit)
		if !ok {
			continue
		}
		fields := map[string]*ast.KeyValueExpr{}
		for _, element := range literal.Elts {
			if field, ok := element.(*ast.KeyValueExpr); ok {
				fields[types.ExprString(field.Key)] = field
			}
		}
		d, optional, computed := r.at.draft("Set Computed"), fields["Optional"], fields["Computed"]
		switch {
		case fields["Default"] == nil || optional == nil || r.at.TypesInfo.Types[optional.Value].Value == nil:
		case computed != nil && r.at.TypesInfo.Types[computed.Value].Value != nil:
			return d.replace(computed.Value.Pos(), computed.Value.End(), "true")
		case computed == nil:
			return d.addElement(literal, "Computed: true")
		}
	}
	return nil
}
