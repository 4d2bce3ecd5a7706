package trace

import (
	"cmp"
	"go/types"

	"github.com/hashicorp/terraform-plugin-framework/attr"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/schema/lifecycle"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/schema/tree"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/source/interp"
)

// attrValue puts an attr.Value in its place, and returns it. Its Go type is nil or an
// interface if the value itself must tell.
func (w *writer) attrValue(v interp.Value, typ types.Type, at destination) interp.Value {
	put := Put{
		Scene: Scene{w.Tracer}, Site: w.site, Place: cmp.Or(at.declared, at.decoded), Want: w.shapes.typeOf(at.decoded),
		Built: w.built, Exact: w.exact, Typed: at.field != "" || w.typed && typ != nil && !types.IsInterface(typ), Field: at.field, Present: at.when,
	}
	held := w.collect(&put, v, typ, at)
	if shape := w.shapeByTypeArgument(typ, at.decoded); shape != nil {
		// Its Go type alone tells, whatever the base value in it is.
		put.Candidates = []Candidate{{When: at.when, Type: shape}}
	}
	w.run.watcher.See(put)
	return held
}

// collect adds each value that v may be to the candidates, and returns what the place then holds.
func (w *writer) collect(put *Put, v interp.Value, typ types.Type, at destination) interp.Value {
	return w.each(v, at, func(one interp.Value, at destination) interp.Value {
		w.noteRefresh(one, at)
		c, held := Candidate{When: at.when, Kind: baseKind(typ, "Value"), Embedder: at.embedder}, one
		switch one := one.(type) {
		case interp.Absent, interp.Nil:
			return &interp.Symbol{}
		case *interp.Boxed:
			if pointee(one.Type) != one.Type {
				return &interp.Symbol{}
			}
			return w.collect(put, one.Value, one.Type, at)
		case interp.Zero:
			c.Zero, c.Origin, held = w.program.View(one.Type), one.Pos, &value{state: null, assigned: one.Pos}
			w.collectInside(put, one, typ, at)
			if at.decoded.Kind.HasMembers() && (c.Kind != tree.Missing || !isGenerated(one.Type)) {
				// It has no type, so the framework saves nothing.
				held = &interp.Symbol{}
			}
		case *interp.Struct:
			held = w.collectInside(put, one, typ, at)
		case *value:
			c.Origin = one.pos
		}
		c.Type = w.shapeOfValue(one, typ)
		put.Candidates = append(put.Candidates, c)
		return held
	})
}

// collectInside is collect for what is encoded of a custom value that the code has made, such
// as the Object of a timeouts.Value.
func (w *writer) collectInside(put *Put, v interp.Value, typ types.Type, at destination) interp.Value {
	made, _ := v.(*interp.Struct)
	switch i := encodingField(typ); {
	case i >= 0 && !w.exact:
		if at.embedder == nil {
			at.embedder = w.program.View(typ)
		}
		return w.collect(put, w.m.Field(v, typ, i), typ.Underlying().(*types.Struct).Field(i).Type(), at)
	case made == nil:
	case isGenerated(typ) && w.m.FieldNamed(v, typ, "state") == interp.Int(attr.ValueStateKnown) && w.present != nil:
		return w.fields(v, typ, at, 0)
	case len(made.Fields) == 1 && isA[*value](made.Fields[0]):
		return made.Fields[0]
	}
	return &interp.Symbol{}
}

// encodingField returns the index of the embedded struct from which typ takes
// ToTerraformValue, or -1.
func encodingField(typ types.Type) int {
	if typ == nil {
		return -1
	}
	_, index, indirect := types.LookupFieldOrMethod(typ, false, nil, "ToTerraformValue")
	if len(index) < 2 || indirect || types.IsInterface(typ.Underlying().(*types.Struct).Field(index[0]).Type()) {
		return -1
	}
	return index[0]
}

// noteRefresh records whether Read gives an attribute a value of its own.
func (w *writer) noteRefresh(v interp.Value, at destination) {
	if w.run.operation == lifecycle.Read && w.run.watcher != (unwatched{}) && at.declared != nil {
		known, _ := v.(*value)
		fresh := known != nil && known.input == nil && known.null != interp.Bool(true) || isA[*interp.Symbol](v)
		before, seen := w.code.Refreshed[at.declared]
		w.code.Refreshed[at.declared] = fresh && (before || !seen)
	}
}
