package rules_test

import "github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/testkit/trial"

// unassigned returns a resource whose Create assigns the list in its model under a condition.
func unassigned(condition, config string) trial.Code {
	return trial.Code{
		Attributes: `"name": optional, "outer": ` + computedStrings, Config: config,
		Declarations: "type model$ struct {\nName types.String " + tag("name") + "\nOuter types.List " + tag("outer") + "\n}",
		Methods: methods{"Create": reading("Plan", "model$") + `saved := model${Name: m.Name} // here
			if «` + condition + `¦true» { saved.Outer = types.ListNull(types.StringType) }
			d.Append(resp.State.Set(ctx, saved)...)`},
	}
}

// fromTheAPI returns a resource whose Create saves a fresh model, after some code that has the API's answer in a.
func fromTheAPI(attribute, goType, sent, code string) trial.Code {
	return trial.Code{Attributes: `"outer": ` + attribute, Config: outerUnset, Methods: methods{"Create": `a, _ := ask(ctx, false` + sent + `)
		var m One[` + goType + `] // here
		` + code + "\nd.Append(resp.State.Set(ctx, m)...)"}}
}

// savingTimeouts returns a resource whose Create saves a timeouts.Value with the given fields.
func savingTimeouts(fields string) trial.Code {
	return trial.Code{
		Attributes: `"outer": timeouts.Attributes(ctx, timeouts.Opts{Create: true})`, Config: outerUnset,
		Methods: methods{"Create": reading("Plan", "One[timeouts.Value]") + "if m.Outer.IsNull() { m.Outer = timeouts.Value{" + fields + "} } // here\nd.Append(resp.State.Set(ctx, m)...)"},
	}
}

func init() {
	proveCode([]codeVerdict{
		{"list is never assigned", "error zero-value", "MISSING TYPE", unassigned("false", "")},
		{"list is assigned only if another attribute is set", "error zero-value", "MISSING TYPE", unassigned("!m.Name.IsNull()", `Unset: []string{"name"}`)},
		{"object is never assigned", "error zero-value", conversionError, trial.Code{
			Attributes: `"outer": ` + computedPair,
			Methods:    methods{"Create": `d.Append(resp.State.Set(ctx, One[types.Object]{«¦types.ObjectNull(attrTypes{"first": types.StringType, "second": types.StringType})»})...) // here`},
		}},
		{"timeouts are never assigned", "error zero-value", conversionError, savingTimeouts(`«¦Object: types.ObjectNull(attrTypes{"create": types.StringType})»`)},
		{"custom value tells its own type, and is never assigned", "error zero-value", nilPanic, trial.Code{
			Attributes: `"outer": ` + computedStrings, Declarations: `type names$ struct{ types.List }
			func (names$) Type(context.Context) attr.Type { return types.ListType{ElemType: types.StringType} }`,
			Methods: methods{"Create": `d.Append(resp.State.Set(ctx, One[names$]{«¦names${types.ListNull(types.StringType)}»})...) // here`},
		}},
		{"zero list is built into an object", "error zero-value", "MISSING TYPE", building(
			`schema.ObjectAttribute{Computed: true, AttributeTypes: attrTypes{"first": types.ListType{ElemType: types.StringType}}}`,
			`v, more := types.ObjectValue(attrTypes{"first": types.ListType{ElemType: types.StringType}}, values{"first": types.«List{}¦ListNull(types.StringType)»})`+reportMore)},
		{"list is assigned only if the API has one", "note zero-value", "MISSING TYPE", unassigned("apiHas()", "")},
		{"list is assigned in a range over a map that lacks its key", "error zero-value", "MISSING TYPE", unassigned(`func() (has bool) {
			found := map[string]int{"always": 1}
			if m.Name.ValueString() != "" { found["named"] = 2 }
			for key := range found { has = has || key == "named" }
			return has
		}()`, `Unset: []string{"name"}`)},
		{"optional list is assigned only if the API gives it back", "warning zero-value", "MISSING TYPE", fromTheAPI(
			"schema.ListAttribute{Optional: true, ElementType: types.StringType, Validators: []validator.List{listvalidator.SizeAtLeast(1)}}", "types.List", "",
			`if len(a.Items) > 0 { m.Outer, _ = types.ListValueFrom(ctx, types.StringType, a.Items) }«¦ else { m.Outer = types.ListNull(types.StringType) }»`)},
		{"list is never assigned in an element from the API", "warning zero-value", "MISSING TYPE", fromTheAPI(
			`schema.ListNestedAttribute{Computed: true, NestedObject: schema.NestedAttributeObject{Attributes: attrs{"outer": `+computedStrings+`}}}`, "[]One[types.List]", `, "a"`,
			`for range a.Items { m.Outer = append(m.Outer, One[types.List]{«¦types.ListNull(types.StringType)»}) } // here`)},
	})
}
