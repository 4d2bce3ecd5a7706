package rules_test

import (
	"strings"
	"testing"

	"github.com/hashicorp/terraform-plugin-framework/provider"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/testkit/fixture"
	. "github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/testkit/kit"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/testkit/tfcli"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/testkit/trial"
)

// leftAsPlanned returns a resource whose Create assigns a computed string under a condition.
func leftAsPlanned(condition string) trial.Code {
	return trial.Code{Attributes: `"outer": computed`, Methods: methods{"Create": reading("Plan", "One[types.String]") + `if «` + condition + `¦true» { m.Outer = types.StringValue("a") }
		d.Append(resp.State.Set(ctx, m)...) // here`}}
}

// rebuilding returns a resource whose Create has the planned object in m.Outer, and its
// computed member in the struct inner$.
func rebuilding(code string) trial.Code {
	return trial.Code{
		Attributes:   `"outer": schema.SingleNestedAttribute{Required: true, Attributes: attrs{"first": required, "second": computed}}`,
		Declarations: "type inner$ struct {\nFirst types.String " + tag("first") + "\nSecond types.String " + tag("second") + "\n}",
		Methods:      methods{"Create": reading("Plan", "One[types.Object]") + code + "\nd.Append(resp.State.Set(ctx, m)...) // here"},
	}
}

// modifiedBy returns a resource that saves its plan, with a plan modifier that has the given body.
func modifiedBy(body string) trial.Code {
	return trial.Code{
		Attributes: `"outer": schema.StringAttribute{Computed: true, PlanModifiers: []planmodifier.String{own${}}}`,
		Declarations: `type own$ struct{ described }
			func (own$) PlanModifyString(_ context.Context, req planmodifier.StringRequest, resp *planmodifier.StringResponse) { ` + body + " }",
		Methods: methods{"Create": savingThePlan},
	}
}

// replannedBy is modifiedBy for ModifyPlan.
func replannedBy(body string) trial.Code {
	return trial.Code{Attributes: `"outer": computed`, Methods: methods{"Create": savingThePlan, "ModifyPlan": "if req.Plan.Raw.IsNull() { return }\n" + body}}
}

var savingThePlan = reading("Plan", "One[types.String]") + "d.Append(resp.State.Set(ctx, m)...) // here"

// updatedFor returns a resource with one attribute that users set, whose Update leaves another unknown.
func updatedFor(attribute, name, goType string) trial.Code {
	return trial.Code{
		Attributes: strings.Replace(attribute, "name", name, 1) + `, "outer": computed`, Use: `drive.Update("outer")`,
		Declarations: "type model$ struct {\nOne[types.String]\nName " + goType + " " + tag(name) + "\n}",
		Methods: methods{"Update": reading("Plan", "model$") + `«¦m.Outer = types.StringValue("a")»
			d.Append(resp.State.Set(ctx, m)...) // here`},
	}
}

const stillUnknown = "Provider returned invalid result object after apply"

func init() {
	proveCode([]codeVerdict{
		{"computed attribute is never assigned", "error unknown-after-apply", stillUnknown, leftAsPlanned("false")},
		{"computed attribute is assigned only if the API has one", "note unknown-after-apply", stillUnknown, leftAsPlanned("apiHas()")},
		{"computed attribute is not assigned in Update", "error unknown-after-apply", stillUnknown, trial.Code{
			Attributes: `"name": optional, "outer": computed`, Use: `drive.Update("outer")`,
			Declarations: "type model$ struct {\nOne[types.String]\nName types.String " + tag("name") + "\n}",
			Methods: methods{"Update": reading("Plan", "model$") + `«¦m.Outer = types.StringValue("a")»
				d.Append(resp.State.Set(ctx, m)...) // here`},
		}},
		{"optional and computed attribute is never assigned", "error unknown-after-apply", stillUnknown, trial.Code{
			Attributes: `"outer": schema.StringAttribute{Optional: true, Computed: true}`, Config: outerUnset, Methods: leftAsPlanned("false").Methods,
		}},
		{"unknown member goes through As and ObjectValueFrom", "error unknown-after-apply", stillUnknown, rebuilding(`var in inner$
			m.Outer.As(ctx, &in, basetypes.ObjectAsOptions{})
			«¦in.Second = types.StringNull()»
			m.Outer, _ = types.ObjectValueFrom(ctx, m.Outer.AttributeTypes(ctx), in)`)},
		{"unknown member goes through Attributes and ObjectValue", "error unknown-after-apply", stillUnknown, rebuilding(`members := m.Outer.Attributes()
			«¦members["second"] = types.StringNull()»
			m.Outer = types.ObjectValueMust(m.Outer.AttributeTypes(ctx), members)`)},
		{"unknown is saved, read back and saved again", "error unknown-after-apply", stillUnknown, trial.Code{
			Attributes: `"outer": computed`, Methods: methods{"Create": reading("Plan", "One[types.String]") + `resp.State.Set(ctx, m)
				var again One[types.String]
				resp.State.Get(ctx, &again)
				«¦again.Outer = types.StringNull()»
				d.Append(resp.State.Set(ctx, again)...) // here`},
		}},
		{"one member of an unknown object is set", "error unknown-after-apply", stillUnknown, trial.Code{
			Attributes: `"outer": ` + computedPair, Methods: methods{"Create": `resp.State.Raw = req.Plan.Raw
				d.Append(resp.State.SetAttribute(ctx, path.Root("outer").AtName("first"), "a")...) // here
				«¦d.Append(resp.State.SetAttribute(ctx, path.Root("outer").AtName("second"), "b")...)»`},
		}},
		{"computed attribute is assigned if it is unknown", "", "", leftAsPlanned("m.Outer.IsUnknown()")},
		{"its own plan modifier leaves it unknown", "error unknown-after-apply", stillUnknown, modifiedBy(`«¦resp.PlanValue = types.StringValue("a")»`)},
		{"its own plan modifier only keeps the state", "error unknown-after-apply", stillUnknown, modifiedBy(`if !req.StateValue.IsNull() «¦|| true» { resp.PlanValue = req.StateValue }`)},
		{"ModifyPlan leaves it unknown", "error unknown-after-apply", stillUnknown, replannedBy(`«¦d.Append(resp.Plan.SetAttribute(ctx, path.Root("outer"), "a")...)»`)},
		{"ModifyPlan sets it only in an update", "error unknown-after-apply", stillUnknown, replannedBy(reading("Plan", "One[types.String]") + `if «!req.State.Raw.IsNull()¦true» { m.Outer = types.StringValue("a") }
			d.Append(resp.Plan.Set(ctx, m)...)`)},
		{"Update runs for a change of timeouts", "error unknown-after-apply", stillUnknown, updatedFor(`"name": schema.SingleNestedAttribute{Optional: true, Attributes: attrs{"create": optional}}`, "timeouts", "types.Object")},
		{"Update runs when an attribute that replaces only if configured is removed", "error unknown-after-apply", stillUnknown, updatedFor(
			`"name": schema.StringAttribute{Optional: true, PlanModifiers: []planmodifier.String{stringplanmodifier.RequiresReplaceIfConfigured()}}`, "name", "types.String")},
		{"UseStateForUnknown is on a parent that is configured", "error unknown-after-apply", stillUnknown, trial.Code{
			Attributes: `"outer": schema.SingleNestedAttribute{Optional: true, Computed: true, PlanModifiers: []planmodifier.Object{objectplanmodifier.UseStateForUnknown()},
				Attributes: attrs{"first": optional, "second": schema.StringAttribute{Computed: true«¦, PlanModifiers: []planmodifier.String{stringplanmodifier.UseStateForUnknown()}»}}}`,
			Use: `drive.Change("outer.first", "other")`, Methods: methods{"Update": reading("Plan", "One[types.Object]") + "d.Append(resp.State.Set(ctx, m)...) // here"},
		}},
		{"computed attribute is assigned only if a call succeeds", "warning unknown-after-apply", stillUnknown, leftAsPlanned("_, err := ask(ctx, true); err == nil")},
		{"Read saves an unknown", "error unknown-after-apply", "Provider produced invalid object", trial.Code{
			Attributes: `"outer": computed`, Methods: methods{"Read": `d.Append(resp.State.Set(ctx, One[types.String]{types.String«Unknown¦Null»()})...) // here`},
		}},
		{"Create saves an unknown if the API gives nothing", "warning unknown-after-apply", stillUnknown, fromTheAPI("computed", "types.String", "",
			`if len(a.Items) == 0 { m.Outer = types.String«Unknown¦Null»() } // here`)},
		{"plan is saved before a step that fails", "warning unknown-after-apply", stillUnknown, trial.Code{
			Attributes: `"outer": computed`, Methods: methods{"Create": reading("Plan", "One[types.String]") + `«¦m.Outer = types.StringNull()»
				d.Append(resp.State.Set(ctx, m)...) // here
				if _, err := ask(ctx, «true¦false»); err != nil { d.AddError("Still cold", ""); return }
				m.Outer = types.StringValue("a")
				d.Append(resp.State.Set(ctx, m)...)`},
		}},
		{"the only attribute that can change is saved as planned", "", "", trial.Code{
			Attributes: `"outer": schema.StringAttribute{Optional: true, Computed: true}`, Use: `drive.Change("outer", "other")`, Methods: methods{"Update": savingThePlan},
		}},
		{"Read saves an unknown for some answer", "warning unknown-after-apply", "Provider produced invalid object", trial.Code{
			Attributes: `"outer": optional`, Use: "drive.Refresh", Methods: methods{"Read": reading("State", "One[types.String]") + `a, _ := ask(ctx, false, "gone")
				if slices.Contains(a.Items, "gone") { m.Outer = types.«StringUnknown¦StringNull»() } // here
				d.Append(resp.State.Set(ctx, m)...)`},
		}},
		{"a data source sets one attribute, and leaves the other", "", "", trial.Code{Use: "drive.DataSource", Declarations: `type T$ struct{ dataBase }
			func (T$) Schema(_ context.Context, _ datasource.SchemaRequest, resp *datasource.SchemaResponse) {
				resp.Schema.Attributes = map[string]dschema.Attribute{"name": dschema.StringAttribute{Optional: true}, "outer": dschema.StringAttribute{Computed: true}}
			}
			func (T$) Read(ctx context.Context, _ datasource.ReadRequest, resp *datasource.ReadResponse) { resp.State.SetAttribute(ctx, path.Root("outer"), "a") }`,
		}},
	})
}

// The verdicts above rest on what our driver makes of an unknown. This holds it to the real programs.
func TestAnUnknownResultFailsUnderCLI(t *testing.T) {
	tfcli.Each(t, func(t *testing.T, cli tfcli.CLI) {
		Serve(t, cli, "unknown result", "bare").Write("main.tf", thing("")).Fails("apply", stillUnknown)
	})
}

func init() {
	ServedProviders["unknown result"] = func([]string) provider.Provider {
		r := Outer(schema.StringAttribute{Computed: true})
		r.Result = func(_ string, v tftypes.Value) tftypes.Value {
			return tftypes.NewValue(v.Type(), map[string]tftypes.Value{"outer": tftypes.NewValue(tftypes.String, tftypes.UnknownValue)})
		}
		return fixture.Of(r)
	}
}
