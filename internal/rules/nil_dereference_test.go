package rules_test

import (
	"strings"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/testkit/trial"
)

const (
	noIndex    = "index out of range"
	singlePart = "schema.SingleNestedAttribute{Optional: true, Attributes: " + partFields + "}"
)

// sending returns a resource that is created with "outer" unset.
func sending(l life) trial.Code {
	l.declarations += part
	c := l.code()
	c.Config, c.Methods["Delete"] = outerUnset, loggingAll
	return c
}

func init() {
	const usesPart = "if «¦m.Outer != nil && »!m.Outer.Second.IsNull() { // here\nin.Text = m.Outer.Second.ValueString()\n}"
	proveCode([]codeVerdict{
		{"an unset attribute is a nil pointer", "error nil-dereference", nilPanic, sending(life{attribute: singlePart, goType: "*part$", send: usesPart})},
		{"an unset block is a nil pointer", "error nil-dereference", nilPanic, sending(life{
			block: `schema.SingleNestedBlock{Attributes: attrs{"first": optional, "second": optional}}`, goType: "*part$", send: usesPart,
		})},
		{"the pointer of an unset string is used", "error nil-dereference", nilPanic, sending(life{send: "in.Text = «*m.Outer.ValueStringPointer()¦m.Outer.ValueString()» // here"})},
		{"the first element of an unset list is used", "error nil-dereference", noIndex, sending(life{
			attribute: "names", goType: "types.List", send: "if all := m.Outer.Elements(); «in.Name != \"\"¦len(all) > 0» { in.Text = all[0].(types.String).ValueString() } // here",
		})},
		{"a method accepts a nil receiver", "", "", sending(life{
			attribute: singlePart, goType: "*part$", send: "in.Text = m.Outer.text()",
			declarations: `func (p *part$) text() string { if p == nil { return "" }; return p.Second.ValueString() }` + "\n",
		})},
		{"a pointer is used only if the API gives back its attribute", "", "", sending(life{
			attribute: singlePart, goType: "*part$", send: "if m.Outer != nil { in.Text = m.Outer.First.ValueString() }",
			save: `if out.Text != "" { m.Outer.First = types.StringValue(out.Text) }`, methods: methods{"Read": ""},
		})},
		{"a validator makes the pointer's attribute compulsory", "", "", accepting(sending(life{
			attribute: "schema.SingleNestedAttribute{Optional: true, Validators: []validator.Object{objectvalidator.IsRequired()}, Attributes: " + partFields + "}",
			goType:    "*part$", send: "in.Text = m.Outer.Second.ValueString()",
		}))},
		{"an object has no attribute of some name", "error nil-dereference", "interface conversion", accepting(sending(life{
			attribute: strings.Replace(singlePart, "Optional", "Required", 1), goType: "types.Object",
			send: `in.Text = m.Outer.Attributes()["«frist¦first»"].(types.String).ValueString() // here`,
		}))},
		{"an unset object has no attributes", "error nil-dereference", "interface conversion", sending(life{
			attribute: singlePart, goType: "types.Object", send: `«¦if !m.Outer.IsNull() »{ in.Text = m.Outer.Attributes()["first"].(types.String).ValueString() } // here`,
		})},
		{"a validator rules out the name that leads to an unset pointer", "", "", func() trial.Code {
			c := sending(life{attribute: singlePart, goType: "*part$", send: `kind := m.Name.ValueString()
				if m.Outer != nil { kind = "part" }
				if kind == "part" { in.Text = m.Outer.First.ValueString() }`})
			c.Attributes = strings.Replace(c.Attributes, `"name": required`, `"name": schema.StringAttribute{Required: true, Validators: []validator.String{stringvalidator.OneOf("b", "c")}}`, 1)
			c.Config += `, Values: map[string]any{"name": "b"}`
			return c
		}()},
		{"a check that we cannot follow rules out an unset pointer", "", "", accepting(sending(life{
			attribute: singlePart, goType: "*part$",
			send: `if !reflect.ValueOf(m.Outer.IsSet()).Bool() { d.AddError("It is needed", ""); return in }
				in.Text = m.Outer.First.ValueString()`,
			declarations: "func (p *part$) IsSet() bool { return slices.Equal([]types.Bool{types.BoolValue(p != nil)}, []types.Bool{types.BoolValue(true)}) }\n",
		}))},
		{"the first of no blocks is used", "error nil-dereference", noIndex, sending(life{
			block: `schema.ListNestedBlock{NestedObject: schema.NestedBlockObject{Attributes: attrs{"first": required, "second": computed}}}`, goType: "[]part$",
			send: "«¦if len(m.Outer) > 0 »{ in.Text = m.Outer[0].First.ValueString() } // here", save: "for i := range m.Outer { m.Outer[i].Second = types.StringNull() }",
		})},
		{"an unset attribute crashes before it is saved with a value", "error nil-dereference", nilPanic, sending(life{
			attribute: singlePart, goType: "*part$", send: "«¦if m.Outer == nil { return in }»\nin.Text = m.Outer.First.ValueString() // here",
			save: "«m.Outer = &part${m.Outer.First, m.Outer.Second}¦»",
		})},
	})
	proveByStory(applying(named), codeVerdict{"a least size does not make a block compulsory", "error nil-dereference", noIndex, life{
		block:  `schema.ListNestedBlock{Validators: []validator.List{listvalidator.SizeAtLeast(1)}, NestedObject: schema.NestedBlockObject{Attributes: attrs{"outer": required}}}`,
		goType: "[]One[types.String]", send: "«¦if len(m.Outer) > 0 »{ in.Text = m.Outer[0].Outer.ValueString() } // here",
	}.code()})
	replacedIfUnset := ownModifier("Optional: true, Computed: true", "resp.RequiresReplace = !req.PlanValue.Equal(req.StateValue)")
	replacedIfUnset.save, replacedIfUnset.methods = saveText, methods{"Update": strings.Replace(getPlan, "Plan", "Config", 1) + "ask(ctx, false, *m.Outer.ValueStringPointer())\n" + putIt + saveIt}
	proveByStory(applying(named, `name = "z"`), codeVerdict{"an own modifier replaces, so Update never meets an unset attribute", "", "", replacedIfUnset.code()})
	proveByStory(importing(named+`outer = { first = "b" }`), codeVerdict{"a required attribute is a nil pointer after an import", "error nil-dereference", nilPanic, life{
		attribute: strings.Replace(singlePart, "Optional", "Required", 1), goType: "*part$", declarations: part, send: "in.Text = m.Outer.First.ValueString()",
		save: "«¦if m.Outer == nil { m.Outer = &part${} }»\nm.Outer.First = types.StringValue(out.Text) // here", methods: methods{"ImportState": passingID, "Delete": loggingAll},
	}.code()})
}

// withClient returns a resource with the given bodies for its Configure and ValidateConfig.
func withClient(configure, validate string) trial.Code {
	return trial.Code{Use: "drive.Validate", Declarations: `type T$ struct { resourceBase; client *remote }
		func (T$) Schema(context.Context, resource.SchemaRequest, *resource.SchemaResponse) {}
		func (r *T$) Configure(_ context.Context, req resource.ConfigureRequest, _ *resource.ConfigureResponse) {
		` + configure + `
		}
		func (r *T$) ValidateConfig(_ context.Context, _ resource.ValidateConfigRequest, resp *resource.ValidateConfigResponse) {
		` + validate + "\n}", ByPointer: true}
}

func init() {
	const guard, takeClient = "if req.ProviderData == nil { return }\n", "r.client = req.ProviderData.(*remote)"
	proveCode([]codeVerdict{
		{"Configure asserts the type of no data", "error nil-dereference", "interface conversion", withClient("«¦"+guard+"»"+takeClient+" // here", "")},
		{"ValidateConfig uses the client", "error nil-dereference", nilPanic, withClient(guard+takeClient,
			`if «¦r.client != nil && »r.client.Name == "old" { resp.Diagnostics.AddWarning("Old", "") } // here`)},
	})
}

// failingToGet returns a resource whose Read fails in a call, which gives a pointer to something with a Name.
func failingToGet(call string) trial.Code {
	return trial.Code{Attributes: `"outer": required`, Use: `func(s *drive.Session) { defer func() { if r := recover(); strings.Contains(fmt.Sprint(r), "nil pointer") { panic(r) } }(); drive.Refresh(s) }`,
		Methods: methods{"Read": "out, err := " + call + `
			if err != nil {
				d.AddError("Cannot get it", "") // here
				«¦return»
			}
			d.Append(resp.State.Set(ctx, One[string]{out.Name})...)`}}
}

func init() {
	proveCode([]codeVerdict{
		{"an answer is used after its error", "error nil-dereference", nilPanic, failingToGet(`get(ctx, "none")`)},
		{"another module's answer is used after its error", "warning nil-dereference", nilPanic, failingToGet(`mail.ParseAddress(os.Getenv("TRIAL_UNSET"))`)},
	})
}

func init() {
	const compares = "if «¦old.Outer != nil && »m.Outer != nil && m.Outer.First.Equal(old.Outer.First) { in.Number++ } // here\n"
	comparing := func(attribute, code string) trial.Code {
		return life{attribute: attribute, goType: "*part$", declarations: part, send: "_ = in", methods: methods{"Update": getBoth + "var in remote\n" + code + putIt + saveIt, "Delete": loggingAll}}.code()
	}
	proveByStory(applying(named, named+`outer = { first = "b" }`), []codeVerdict{
		{"Update uses the old pointer of an attribute that is new", "error nil-dereference", nilPanic, comparing(singlePart, compares)},
		{"an attribute replaces, so its old pointer is never nil", "", "", comparing(
			strings.Replace(singlePart, "true,", "true, PlanModifiers: []planmodifier.Object{objectplanmodifier.RequiresReplace()},", 1), strings.Replace(compares, "«¦old.Outer != nil && »", "", 1))},
	}...)
}

func init() {
	mover := withClient("if req.ProviderData != nil { r.client = req.ProviderData.(*remote) }", "")
	mover.Use = `drive.Move("{}", "")`
	mover.Declarations += `
		func (r *T$) MoveState(context.Context) []resource.StateMover {
			return []resource.StateMover{{StateMover: func(ctx context.Context, _ resource.MoveStateRequest, resp *resource.MoveStateResponse) {
				«resp.Diagnostics.AddWarning("Moved", r.client.Name)¦» // here
				resp.TargetState.Set(ctx, struct{}{})
			}}}
		}`
	proveCode([]codeVerdict{{"a mover uses the client", "error nil-dereference", nilPanic, mover}})
}
