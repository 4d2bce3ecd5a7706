package rules_test

import "github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/testkit/trial"

// building returns a resource whose Create sets a computed "outer" to v, which the code makes.
func building(attribute, code string) trial.Code {
	return trial.Code{Attributes: `"outer": ` + attribute, Methods: methods{"Create": code + "\nd.Append(resp.State.SetAttribute(ctx, path.Root(\"outer\"), v)...)"}}
}

const (
	computedPair    = `schema.ObjectAttribute{Computed: true, AttributeTypes: attrTypes{"first": types.StringType, "second": types.StringType}}`
	computedStrings = `schema.ListAttribute{Computed: true, ElementType: types.StringType}`
	pairPreamble    = "pair, a := attrTypes{\"first\": types.StringType, \"second\": types.StringType}, types.StringValue(\"a\")\n"
	reportMore      = " // here\nd.Append(more...)"
)

func init() {
	proveCode([]codeVerdict{
		{"value map lacks a key", "error value-type", "Missing Object Attribute Value",
			building(computedPair, pairPreamble+`v, more := types.ObjectValue(pair, values{"first": a«¦, "second": a»})`+reportMore)},
		{"value map has a surplus key", "error value-type", "Extra Object Attribute Value",
			building(computedPair, pairPreamble+`v := types.ObjectValueMust(pair, values{"first": a, "second": a«, "third": a¦»}) // here`)},
		{"value map has a wrong type", "error value-type", "Invalid Object Attribute Type",
			building(computedPair, pairPreamble+`v, more := types.ObjectValue(pair, values{"first": a, "second": types.«Bool¦String»Null()})`+reportMore)},
		{"value map has a key on one branch", "note value-type", "Missing Object Attribute Value",
			building(computedPair, pairPreamble+"m := values{\"first\": a}\nif «apiHas()¦true» { m[\"second\"] = a }\nv, more := types.ObjectValue(pair, m)"+reportMore)},
		{"element has a wrong type", "error value-type", "Invalid List Element Type",
			building(computedStrings, `v, more := types.ListValue(types.StringType, []attr.Value{types.«Bool¦String»Null()})`+reportMore)},
		{"null has other elements than the schema", "error value-type", conversionError,
			building(computedStrings, `v := types.ListNull(types.«Bool¦String»Type) // here`)},
		{"value map has a misspelt key", "error value-type", "Missing Object Attribute Value",
			building(computedPair, pairPreamble+`v, more := types.ObjectValue(pair, values{"first": a, "«secnd¦second»": a})`+reportMore)},
		{"null object lacks an attribute of the schema", "error value-type", conversionError,
			building(computedPair, `v := types.ObjectNull(attrTypes{"first": types.StringType«¦, "second": types.StringType»}) // here`)},
		{"null object has another type than the schema", "error value-type", conversionError,
			building(computedPair, `v := types.ObjectNull(attrTypes{"first": types.StringType, "second": types.«Bool¦String»Type}) // here`)},
		{"the API's answer chooses the attribute types", "note value-type", "Extra Object Attribute Value",
			building(computedPair, pairPreamble+"«var chosen attrTypes; if apiHas() { chosen = pair }¦chosen := pair»\n"+`v, more := types.ObjectValue(chosen, values{"first": a, "second": a})`+reportMore)},
		{"attribute types come from a schema's attribute", "error value-type", "Missing Object Attribute Value", building(computedPair, `
			declared := schema.ListNestedAttribute{NestedObject: schema.NestedAttributeObject{Attributes: attrs{"first": computed, "second": computed}}}
			v, more := types.ObjectValue(declared.GetType().(types.ListType).ElemType.(types.ObjectType).AttrTypes, values{"first": types.StringNull()«¦, "second": types.StringNull()»})`+reportMore)},
		{"attribute types come from a schema, and are changed", "error value-type", "Missing Object Attribute Value", building(computedPair, `
			object := schema.Schema{Attributes: attrs{"first": computed, "second": &computed}, Blocks: map[string]schema.Block{"third": schema.SingleNestedBlock{}}}.Type().(types.ObjectType)
			«¦delete(object.AttrTypes, "third")»
			v, more := types.ObjectValue(object.AttributeTypes(), values{"first": types.StringNull(), "second": types.StringNull()})`+reportMore)},
		{"element type comes from a schema's attribute", "error value-type", conversionError, building(computedStrings, `
			var declared schema.Attribute = schema.SetAttribute{ElementType: types.«Bool¦String»Type}
			v := types.ListNull(declared.GetType().(attr.TypeWithElementType).ElementType()) // here`)},
		{"timeouts have a surplus attribute", "error value-type", conversionError,
			savingTimeouts(`Object: types.ObjectNull(attrTypes{"create": types.StringType«, "read": types.StringType¦»})`)},
		{"wrong value on the way to an error", "", "",
			building(computedStrings, "v := types.ListNull(types.StringType)\nif apiHas() { v = types.ListNull(types.BoolType); d.AddError(\"No\", \"\") }")},
		{"plain object in a list of a custom type", "error value-type", "Invalid List Element Type", trial.Code{
			Attributes: `"outer": timeouts.Attributes(ctx, timeouts.Opts{Create: true})`,
			Methods: methods{"Create": `resp.State.Raw = req.Plan.Raw
				members := attrTypes{"create": types.StringType}
				plain := types.ObjectNull(members) // here
				_, more := types.ListValue(timeouts.Type{ObjectType: types.ObjectType{AttrTypes: members}}, []attr.Value{«plain¦timeouts.Value{Object: plain}»})
				d.Append(more...)`},
		}},
		{"types come from sync.OnceValue", "error value-type", "Missing Object Attribute Value", trial.Code{
			Attributes: `"outer": required`, Declarations: `var members$ = sync.OnceValue(func() attrTypes { return attrTypes{"«frist¦first»": types.StringType} })`,
			Methods: methods{"Create": "resp.State.Raw = req.Plan.Raw\n" + `_, more := types.ObjectValue(members$(), values{"first": types.StringNull()}); d.Append(more...) // here`},
		}},
		{"types in a package variable are filled by a helper in Configure", "error value-type", "Extra Object Attribute Value", trial.Code{
			Attributes: `"outer": required`, Declarations: "var members$ = attrTypes{}\n" + `func add$(to attrTypes) { to["first"] = types.StringType }`,
			Methods: methods{
				"Configure": "add$(«attrTypes{}¦members$»)",
				"Create":    "resp.State.Raw = req.Plan.Raw\n" + `_, more := types.ObjectValue(members$, values{"first": types.StringNull()}); d.Append(more...) // here`,
			},
		}},
		{"each element from the API has the wrong type", "error value-type", "Invalid List Element Type", creating("required", `a, _ := ask(ctx, false, "a")
			var all []attr.Value
			for _, item := range a.Items {
				all = append(all, types.StringValue(item)) // here
			}
			_, more := types.ListValue(types.«Bool¦String»Type, all); d.Append(more...)`)},
		{"a generic value is of a struct that lacks an attribute", "error value-type", conversionError, trial.Code{
			Attributes: `"outer": schema.SingleNestedAttribute{Computed: true, CustomType: typeOf$[part$](), Attributes: attrs{"first": computed, "second": computed}}`,
			Methods:    methods{"Create": "d.Append(resp.State.Set(ctx, One[object$[«old¦part»$]]{object$[«old¦part»$]{types.ObjectNull(typeOf$[«old¦part»$]().AttrTypes)}})...) // here"},
			Declarations: part + "type old$ struct { First types.String " + tag("first") + ` }
				type objectType$[T any] struct{ basetypes.ObjectType }
				type object$[T any] struct{ basetypes.ObjectValue }
				func typeOf$[T any]() objectType$[T] {
					members := attrTypes{}
					for _, f := range reflect.VisibleFields(reflect.TypeFor[T]()) { members[f.Tag.Get("tfsdk")] = types.StringType }
					return objectType$[T]{basetypes.ObjectType{AttrTypes: members}}
				}
				func (objectType$[T]) Equal(o attr.Type) bool { _, ok := o.(objectType$[T]); return ok }
				func (objectType$[T]) ValueFromObject(_ context.Context, v basetypes.ObjectValue) (basetypes.ObjectValuable, diag.Diagnostics) { return object$[T]{v}, nil }
				func (t objectType$[T]) ValueFromTerraform(ctx context.Context, in tftypes.Value) (attr.Value, error) {
					v, err := t.ObjectType.ValueFromTerraform(ctx, in)
					return object$[T]{v.(basetypes.ObjectValue)}, err
				}
				func (object$[T]) Type(context.Context) attr.Type { return typeOf$[T]() }
				func (v object$[T]) Equal(o attr.Value) bool { w, ok := o.(object$[T]); return ok && v.ObjectValue.Equal(w.ObjectValue) }`,
		}},
	})
}
