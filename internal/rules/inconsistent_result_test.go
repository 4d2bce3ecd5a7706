package rules_test

import (
	"strings"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/testkit/trial"
)

const (
	inconsistent = "Provider produced inconsistent result after apply"
	differs      = "will be updated in-place"

	saveText   = "m.Outer = types.StringValue(out.Text)"
	saveIfSet  = "if !m.Outer.IsNull() { " + saveText + " }"
	sendItems  = "d.Append(m.Outer.ElementsAs(ctx, &in.Items, false)...)"
	withOuter  = named + "outer = \"b\""
	partFields = `attrs{"first": required, "second": optional}`
)

var part = "type part$ struct {\nFirst types.String " + tag("first") + "\nSecond types.String " + tag("second") + "\n}\n"

// withParts returns a resource whose "outer" is a list of objects, and whose save runs a loop over those of the answer.
func withParts(before, round string) life {
	return life{
		attribute: "schema.ListNestedAttribute{Required: true, NestedObject: schema.NestedAttributeObject{Attributes: " + partFields + "}}", goType: "[]part$", declarations: part,
		send: "for _, p := range m.Outer { in.Parts = append(in.Parts, remote{Name: p.First.ValueString(), Text: p.Second.ValueString()}) }",
		save: before + "\nfor i, p := range out.Parts {\n_ = i\n" + round + "\n}",
	}
}

func init() {
	proveByStory(applying(named), []codeVerdict{
		{"an unset string is saved from the answer", "error inconsistent-result", inconsistent, life{save: "«¦if !m.Outer.IsNull() »{\n" + saveText + " // here\n}"}.code()},
		{"a helper makes the value for an unset string", "error inconsistent-result", inconsistent, life{
			send: "in.Pointer = m.Outer.ValueStringPointer()", save: "m.Outer = «text$¦types.StringPointerValue»(out.Pointer) // here",
			declarations: `func text$(p *string) types.String { if p == nil { return types.StringValue("") }; return types.StringValue(*p) }`,
		}.code()},
		{"an unset list is saved as an empty one", "error inconsistent-result", inconsistent, life{
			attribute: "names", goType: "types.List", send: sendItems,
			save: `items := make([]string, 0)
				for _, item := range out.Items { items = append(items, item) }
				«¦if m.Outer.IsNull() { return }»
				m.Outer, _ = types.ListValueFrom(ctx, types.StringType, items) // here`,
		}.code()},
		{"Read alone saves a value for an unset string", "warning inconsistent-result", differs, life{
			methods: methods{"Read": getState + getIt + "«¦if out.Text != \"\" »{\n" + saveText + " // here\n}\n" + saveIt},
		}.code()},
		{"an unset string is saved on the branch that has an answer", "warning inconsistent-result", inconsistent, life{
			methods: methods{"Create": getPlan + putIt + "m.ID = types.StringValue(out.ID)\nif out.Name != \"\" {\nm.Name = types.StringValue(out.Name)\n«" + saveText + "¦» // here\n}\nd.Append(resp.State.Set(ctx, m)...)"},
		}.code()},
		{"no list of blocks is saved as an empty one", "", "", life{
			block: "schema.ListNestedBlock{NestedObject: schema.NestedBlockObject{Attributes: " + partFields + "}}", goType: "[]part$", declarations: part,
			send: withParts("", "").send, save: "if len(m.Outer) == 0 { m.Outer = []part${} }",
		}.code()},
		{"a write-only attribute is saved with a value", "", "", life{
			attribute: "schema.StringAttribute{Optional: true, WriteOnly: true}", save: saveText, send: "_ = m.Outer",
			methods: methods{"Create": "var m model$\nd.Append(req.Config.Get(ctx, &m)...)\nask(ctx, false, m.Outer.ValueString())\n" + putIt + saveIt},
		}.code()},
		{"a model is filled by reflection", "", "", life{
			save: saveText + "\nreflect.ValueOf(m).Elem().Field(2).SetZero()",
		}.code()},
	}...)
	proveByStory(applying(named+`outer = [{ first = "a" }]`), []codeVerdict{
		{"an unset member is saved in each new element", "error inconsistent-result", inconsistent, withParts("old := m.Outer\nm.Outer = []part${}", `one := part${First: types.StringValue(p.Name)}
			if «old != nil¦!old[i].Second.IsNull()» {
				one.Second = types.StringValue(p.Text) // here
			}
			m.Outer = append(m.Outer, one)`).code()},
		{"an unset member is saved in each planned element", "error inconsistent-result", inconsistent, withParts("", `m.Outer[i].First = types.StringValue(p.Name)
			«m.Outer[i].Second = types.StringValue(p.Text)¦» // here`).code()},
		{"elements are built in two ways", "", "", withParts("old := m.Outer\nm.Outer = []part${}", `if p.Text != "" || !old[i].Second.IsNull() {
				m.Outer = append(m.Outer, part${types.StringValue(p.Name), types.StringValue(p.Text)})
			} else {
				m.Outer = append(m.Outer, part${First: types.StringValue(p.Name)})
			}`).code()},
	}...)
	proveByStory(applying(withOuter), []codeVerdict{
		{"a new model never gets an attribute", "error inconsistent-result", inconsistent, life{
			save: "*m = model${ID: m.ID, Name: m.Name«¦, Outer: m.Outer»} // here",
		}.code()},
		{"Create refuses an unset attribute", "", "", life{
			methods: methods{"Create": getPlan + `if m.Outer.IsNull() { d.AddError("It is needed", ""); return }` + "\n" + putIt + saveText + "\n" + saveIt, "Read": getState + getIt + saveText + "\n" + saveIt},
		}.code()},
		{"a validator refuses an unset attribute", "", "", life{
			attribute: `schema.StringAttribute{Optional: true, Validators: []validator.String{stringvalidator.AtLeastOneOf(path.MatchRoot("outer"))}}`, save: saveText,
		}.code()},
	}...)
}

const (
	getBoth         = getPlan + "var old model$\nif d.Append(req.State.Get(ctx, &old)...); d.HasError() { return }\n"
	replacingString = "schema.StringAttribute{Optional: true, PlanModifiers: replaces}"
)

// withEmptyUpdate returns a resource whose Update does nothing, and in which only "outer" may change in place.
func withEmptyUpdate(l life) trial.Code {
	c := l.code()
	delete(c.Methods, "Update")
	c.Attributes = strings.Replace(c.Attributes, `"name": required`, `"name": schema.StringAttribute{Required: true, PlanModifiers: replaces}`, 1)
	c.Declarations += "\nfunc (T$) Update(context.Context, resource.UpdateRequest, *resource.UpdateResponse) {} // here"
	return c
}

// ownModifier returns a string attribute with the given flags, and the declarations of its plan modifier.
func ownModifier(flags, body string) life {
	return life{
		attribute: "schema.StringAttribute{" + flags + ", PlanModifiers: []planmodifier.String{own${}}}",
		declarations: `type own$ struct{ described }
			func (own$) PlanModifyString(ctx context.Context, req planmodifier.StringRequest, resp *planmodifier.StringResponse) {
			` + body + "\n}",
	}
}

func init() {
	proveByStory(applying(withOuter, named+`outer = "c"`), []codeVerdict{
		{"Update is empty", "error inconsistent-result", inconsistent, withEmptyUpdate(life{attribute: "«optional¦" + replacingString + "»"})},
		{"Update is empty, and an own modifier replaces", "", "", withEmptyUpdate(ownModifier("Optional: true", "resp.RequiresReplace = true"))},
		{"Update is empty, and an own modifier hides the change", "", "", withEmptyUpdate(ownModifier("Required: true", "if !req.StateValue.IsNull() { resp.PlanValue = req.StateValue }"))},
		{"Update is empty, and ModifyPlan replaces", "", "", withEmptyUpdate(life{methods: methods{"ModifyPlan": `resp.RequiresReplace.Append(path.Root("outer"))`}})},
		{"Update reads the state for the plan", "error inconsistent-result", inconsistent, life{
			methods: methods{"Update": strings.Replace(getPlan, "Plan", "«State¦Plan»", 1) + putIt + saveIt + " // here"},
		}.code()},
		{"Update sends a change, and does not copy it", "error inconsistent-result", inconsistent, life{methods: methods{"Update": getBoth + `if !old.Outer.Equal(m.Outer) || !old.Name.Equal(m.Name) {
			if _, err := put(ctx, m.request(ctx, d)); err != nil { d.AddError("Cannot put it", ""); return }
		}
		old.Name«¦, old.Outer» = m.Name«¦, m.Outer»
		d.Append(resp.State.Set(ctx, old)...) // here`}}.code()},
		{"Update sets the request's state", "error inconsistent-result", inconsistent, life{
			methods: methods{"Update": getPlan + putIt + "_ = out\nd.Append(«req¦resp».State.Set(ctx, m)...) // here"},
		}.code()},
		{"Update returns early if nothing has changed", "", "", life{methods: methods{"Update": getPlan + "if req.Plan.Raw.Equal(req.State.Raw) { return }\n" + putIt + saveIt}}.code()},
	}...)
	proveByStory(applying(withOuter, `name = "z"`+"\n"+`outer = "b"`), codeVerdict{"Update refuses a change, and saves the old value", "", "", life{
		methods: methods{"Update": getBoth + `if !old.Outer.Equal(m.Outer) { d.AddError("It cannot change", ""); return }` + "\nm.Outer = old.Outer\n" + putIt + saveIt},
	}.code()})
}

func init() {
	proveByStory(applying(named+"outer = 0"), codeVerdict{"a helper saves zero as null", "warning inconsistent-result", inconsistent, life{
		attribute: "schema.Int64Attribute{Optional: true}", goType: "types.Int64", send: "in.Number = m.Outer.ValueInt64()",
		save: "«¦if m.Outer.IsNull() || out.Number != m.Outer.ValueInt64() »{ m.Outer = count$(int(out.Number)) }",
		declarations: `func count$(n int) types.Int64 {
			if n != 0 { return types.Int64Value(int64(n)) }
			return types.Int64Null() // here
		}`,
	}.code()})
	proveByStory(applying(named+"outer = 1"), codeVerdict{"a validator refuses the zero that is saved as null", "", "", life{
		attribute: "schema.Int64Attribute{Optional: true, Validators: []validator.Int64{int64validator.AtLeast(1)}}", goType: "types.Int64", send: "in.Number = m.Outer.ValueInt64()",
		save: "if m.Outer = types.Int64Null(); out.Number != 0 { m.Outer = types.Int64Value(out.Number) }",
	}.code()})
	proveByStory(applying(named+"outer = []"), codeVerdict{"an empty list is saved from a nil slice", "warning inconsistent-result", inconsistent, life{
		attribute: "names", goType: "types.List", send: sendItems,
		save: `var items []string
			«¦if !m.Outer.IsNull() { items = []string{} }»
			for _, item := range out.Items { items = append(items, item) }
			m.Outer, _ = types.ListValueFrom(ctx, types.StringType, items) // here`,
	}.code()})
}

func init() {
	keptUnlessFixed := "«kept¦computed»"
	proveByStory(applying(named, `name = "z"`), []codeVerdict{
		{"Update fills a kept attribute from the clock", "warning inconsistent-result", inconsistent, life{
			attribute: keptUnlessFixed, send: "_ = in",
			methods: methods{
				"Create": getPlan + putIt + `m.Outer = types.StringValue("new")` + "\n" + saveIt,
				"Update": getPlan + putIt + "m.Outer = types.StringValue(time.Now().UTC().Format(time.RFC850)) // here\n" + saveIt,
			},
		}.code()},
		{"a kept attribute follows one that changes", "warning inconsistent-result", inconsistent, life{
			attribute: keptUnlessFixed, send: "_ = in", save: "m.Outer = types.StringValue(out.Name) // here",
		}.code()},
		{"a kept attribute is filled from the answer", "", "", life{attribute: "kept", send: "_ = in", save: "m.Outer = types.StringValue(out.ID)"}.code()},
	}...)
}

func init() {
	lowered := "m.Outer = types.StringValue(strings.ToLower(m.Outer.ValueString())) // here"
	proveByStory(applying(named+`outer = "B"`), codeVerdict{"a configured string is saved in lower case", "warning inconsistent-result", inconsistent, life{
		attribute: "required", save: "«" + lowered + "¦»",
	}.code()})
	proveByStory(applying(withOuter), codeVerdict{"a validator makes lower case the only one", "", "", life{
		attribute: `schema.StringAttribute{Required: true, Validators: []validator.String{stringvalidator.OneOf("b", "c")}}`, save: lowered,
	}.code()})
}

func init() {
	const withDefault = `schema.StringAttribute{Optional: true, Computed: true, Default: stringdefault.StaticString("d")}`
	getConfig := "var m model$\nd.Append(req.«Config¦Plan».Get(ctx, &m)...) // here\n"
	proveByStory(applying(named), []codeVerdict{
		{"Create saves the configuration, which has no default", "error inconsistent-result", inconsistent, life{
			attribute: withDefault, methods: methods{"Create": getConfig + putIt + saveIt},
		}.code()},
		{"Create sends the configuration, which has no default", "warning inconsistent-result", inconsistent, life{
			attribute: withDefault, save: saveText, methods: methods{"Create": getConfig + putIt + saveIt},
		}.code()},
	}...)
}

func init() {
	proveByStory(applying(named+`outer = ""`), codeVerdict{"a helper saves an empty string as null", "warning inconsistent-result", inconsistent, life{
		save: "«¦if out.Text != m.Outer.ValueString() »{ m.Outer = text$(out.Text) }",
		declarations: `func text$(s string) types.String {
			if s == "" { return types.StringNull() } // here
			return types.StringValue(s)
		}`,
	}.code()})
}
