package rules_test

import "github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/testkit/trial"

// tag returns the Go for a field's tag.
func tag(name string) string { return "`tfsdk:\"" + name + "\"`" }

// reading returns the body of a method that reads its input into a Go type.
func reading(input, goType string) string {
	return "var m " + goType + "\nd.Append(req." + input + ".Get(ctx, &m)...)\n"
}

// copyingThePlan is a Create that passes its plan through model$.
var copyingThePlan = methods{"Create": reading("Plan", "model$") + "d.Append(resp.State.Set(ctx, m)...)"}

// holder declares model$, whose one field has the given type.
func holder(goType string) string {
	return "type model$ struct {\nOuter " + goType + " " + tag("outer") + " // here\n}\n"
}

const (
	conversionError = "Value Conversion Error"
	nestedFirst     = `"outer": schema.SingleNestedAttribute{Optional: true, Attributes: attrs{"first": optional}}`
	outerUnknown    = `Unknown: []string{"outer"}`
	outerUnset      = `Unset: []string{"outer"}`
)

func init() {
	proveCode([]codeVerdict{
		{"tag is misspelt", "error model-field", conversionError, trial.Code{
			Attributes: `"outer": optional`, Methods: copyingThePlan, Declarations: "type model$ struct {\nOuter types.String " + tag("«outr¦outer»") + " // here\n}",
		}},
		{"model lacks a field", "error model-field", "Object defines fields not found in struct", trial.Code{
			Attributes: `"outer": optional, "region": optional`, Methods: copyingThePlan,
			Declarations: "type model$ struct { // here\nOuter types.String " + tag("outer") + "\n«¦Region types.String " + tag("region") + "»\n}",
		}},
		{"nested struct lacks a field", "error model-field", "Object defines fields not found in struct", trial.Code{
			Attributes: nestedFirst, Methods: methods{"Read": reading("State", "One[*inner$]")},
			Declarations: "type inner$ struct { // here\n«first¦First» types.String " + tag("first") + "\n}",
		}},
		{"nested struct has a surplus field, behind a generic helper", "error model-field", conversionError, trial.Code{
			Attributes: nestedFirst, Methods: methods{"Create": `d.Append(resp.State.Set(ctx, get$[One[*inner$]](ctx, &req.Plan, d))...)`},
			Declarations: `type inner$ struct {
			First types.String ` + tag("first") + `
			«Region types.String ` + tag("region") + `¦» // here
		}
		func get$[M any](ctx context.Context, from interface{ Get(context.Context, any) diag.Diagnostics }, d *diag.Diagnostics) (m M) {
			d.Append(from.Get(ctx, &m)...)
			return m
		}`,
		}},
		{"elements that a loop appends have the wrong type", "error model-type", conversionError, trial.Code{
			Attributes:   `"outer": schema.ListNestedAttribute{Computed: true, NestedObject: schema.NestedAttributeObject{Attributes: attrs{"outer": computed}}}`,
			Declarations: holder("types.«Int64¦String»"),
			Methods: methods{"Create": `all := make([]model$, 0)
			for range strings.Fields("a b") { all = append(all, model${«types.Int64Value(1)¦types.StringValue("a")»}) }
			d.Append(resp.State.Set(ctx, One[[]model$]{all})...)`},
		}},
		{"target is no pointer", "error model-type", "target must be a pointer", trial.Code{
			Attributes: `"outer": required`, Methods: methods{"Read": "var s string\nd.Append(req.State.GetAttribute(ctx, path.Root(\"outer\"), «s¦&s»)...) // here"},
		}},
		{"As has the wrong struct", "error model-type", conversionError, trial.Code{
			Attributes: `"outer": schema.SingleNestedAttribute{Required: true, Attributes: attrs{"outer": optional}}`, Declarations: holder("types.«Bool¦String»"),
			Methods: methods{"Read": reading("State", "One[types.Object]") + `d.Append(m.Outer.As(ctx, new(model$), basetypes.ObjectAsOptions{})...)`},
		}},
		{"diagnostics are dropped", "warning model-type", "", trial.Code{
			Attributes: `"outer": optional`, Declarations: holder("types.«Bool¦String»"), Methods: methods{"Read": `req.State.Get(ctx, new(model$))`},
		}},
		{"diagnostics are appended to a copy", "warning model-type", "", trial.Code{
			Attributes: `"outer": optional`, Methods: methods{"Read": `read$(ctx, req.State, *d)`},
			Declarations: holder("types.«Bool¦String»") + `func read$(ctx context.Context, s tfsdk.State, copied diag.Diagnostics) {
				if copied.Append(s.Get(ctx, new(model$))...); copied.HasError() { return }
			}`,
		}},
		{"diagnostics are gathered and returned", "error model-type", conversionError, trial.Code{
			Attributes: `"outer": optional`, Methods: methods{"Read": `d.Append(read$(ctx, req.State)...)`},
			Declarations: holder("types.«Bool¦String»") + `func read$(ctx context.Context, s tfsdk.State) (all diag.Diagnostics) {
				all.Append(s.Get(ctx, new(model$))...)
				return all
			}`,
		}},
		{"only what is null does not fit", "", "", trial.Code{
			Attributes: `"outer": schema.SingleNestedAttribute{Computed: true, Attributes: attrs{"first": computed}}`,
			Methods:    methods{"ValidateConfig": reading("Config", "One[*One[string]]")}, Use: "drive.Validate",
		}},
		{"data source's model", "error model-type", conversionError, trial.Code{Use: "drive.DataSource", Declarations: holder("types.«Bool¦String»") + `type T$ struct{ dataBase }
		func (T$) Schema(_ context.Context, _ datasource.SchemaRequest, resp *datasource.SchemaResponse) { resp.Schema.Attributes = map[string]dschema.Attribute{"outer": optional} }
		func (T$) Read(ctx context.Context, req datasource.ReadRequest, resp *datasource.ReadResponse) { resp.Diagnostics = req.Config.Get(ctx, new(model$)) }`,
		}},
		{"ephemeral resource's result", "error model-type", conversionError, trial.Code{Use: "drive.Open", Declarations: holder("«bool¦string»") + `type T$ struct{ ephemeralBase }
		func (T$) Schema(_ context.Context, _ ephemeral.SchemaRequest, resp *ephemeral.SchemaResponse) { resp.Schema.Attributes = map[string]eschema.Attribute{"outer": computed} }
		func (T$) Open(ctx context.Context, _ ephemeral.OpenRequest, resp *ephemeral.OpenResponse) { resp.Diagnostics = resp.Result.Set(ctx, model${}) }`,
		}},
		{"function's argument", "error model-type", conversionError, oneArgument("", "new(«bool¦string»)")},
		{"function's number of arguments", "error model-type", "Invalid Argument Data Usage", oneArgument("", "new(string)«, new(string)¦»")},
		{"identity's model", "error model-type", conversionError, trial.Code{
			Attributes: `"name": optional`, Methods: methods{"Create": "resp.State.Raw = req.Plan.Raw\nd.Append(resp.Identity.Set(ctx, model${«true¦\"a\"»})...)"},
			Declarations: holder("«bool¦string»") + `func (T$) IdentitySchema(_ context.Context, _ resource.IdentitySchemaRequest, resp *resource.IdentitySchemaResponse) {
			resp.IdentitySchema.Attributes = map[string]identityschema.Attribute{"outer": identityschema.StringAttribute{RequiredForImport: true}}
		}`,
		}},
		{"upgrader's old struct", "error model-type", conversionError, trial.Code{Use: "drive.Upgrade(0, `{\"outer\": \"a\"}`, \"\")", Declarations: holder("types.«Bool¦String»") + `type T$ struct{ resourceBase }
		func (T$) Schema(_ context.Context, _ resource.SchemaRequest, resp *resource.SchemaResponse) { resp.Schema = schema.Schema{Version: 1, Attributes: attrs{"outer": optional}} }
		func (T$) UpgradeState(context.Context) map[int64]resource.StateUpgrader {
			return map[int64]resource.StateUpgrader{0: {PriorSchema: &schema.Schema{Attributes: attrs{"outer": optional}}, StateUpgrader: func(ctx context.Context, req resource.UpgradeStateRequest, resp *resource.UpgradeStateResponse) {
				resp.Diagnostics.Append(req.State.Get(ctx, new(model$))...)
				resp.Diagnostics.Append(resp.State.Set(ctx, One[string]{"a"})...)
			}}}
		}`,
		}},
		{"mover's source struct", "error model-type", conversionError, trial.Code{
			Attributes: `"outer": optional`, Use: "drive.Move(`{\"outer\": \"a\"}`, \"\")",
			Declarations: holder("types.«Bool¦String»") + `func (T$) MoveState(context.Context) []resource.StateMover {
				return []resource.StateMover{{SourceSchema: &schema.Schema{Attributes: attrs{"outer": optional}}, StateMover: func(ctx context.Context, req resource.MoveStateRequest, resp *resource.MoveStateResponse) {
					resp.Diagnostics.Append(req.SourceState.Get(ctx, new(model$))...)
					resp.Diagnostics.Append(resp.TargetState.Set(ctx, One[string]{"a"})...)
				}}}
			}`,
		}},
		{"action's model", "error model-type", conversionError, trial.Code{Use: "drive.Invoke", Declarations: holder("types.«Bool¦String»") + `type T$ struct{ actionBase }
			func (T$) Schema(_ context.Context, _ action.SchemaRequest, resp *action.SchemaResponse) { resp.Schema.Attributes = map[string]aschema.Attribute{"outer": optional} }
			func (T$) Invoke(ctx context.Context, req action.InvokeRequest, resp *action.InvokeResponse) {
				resp.SendProgress(action.InvokeProgressEvent{})
				resp.Diagnostics = req.Config.Get(ctx, new(model$))
			}`,
		}},
		{"plan modifier's model", "error model-type", conversionError, trial.Code{
			Attributes: `"outer": schema.StringAttribute{Optional: true, PlanModifiers: []planmodifier.String{modifier${}}}`,
			Declarations: holder("types.«Bool¦String»") + `type modifier$ struct{ described }
			func (modifier$) PlanModifyString(ctx context.Context, req planmodifier.StringRequest, resp *planmodifier.StringResponse) { resp.Diagnostics = req.Config.Get(ctx, new(model$)) }`,
		}},
		{"Go elements do not fit the element type", "error model-type", conversionError,
			building(computedStrings, `v, more := types.ListValueFrom(ctx, types.StringType, «[]bool{true}¦[]string{"a"}»)`+reportMore)},
		{"string for the whole plan", "error model-type", conversionError, trial.Code{
			Attributes: `"outer": optional`, Methods: methods{"Read": `d.Append(req.State.Get(ctx, new(«string¦One[types.String]»))...) // here`},
		}},
		{"embedded type is no struct", "error model-field", conversionError, trial.Code{
			Attributes: `"outer": optional`, Methods: copyingThePlan,
			Declarations: "type Name$ string\ntype model$ struct {\nOne[types.String]\n«Name$¦» // here\n}",
		}},
		{"struct holds itself, deeper than the schema goes", "warning model-field", conversionError, trial.Code{
			Attributes: `"name": optional, "outer": schema.SingleNestedAttribute{Optional: true, Attributes: attrs{"name": optional}}`, Methods: copyingThePlan,
			Declarations: "type inner$ struct { Name types.String " + tag("name") + " }\ntype model$ struct {\ninner$\nOuter *«model$¦inner$» " + tag("outer") + " // here\n}",
		}},

		{"string for an unset attribute", "error model-null", getsNull, trial.Code{
			Attributes: `"outer": optional`, Declarations: holder("«string¦*string»"), Methods: copyingThePlan, Config: outerUnset,
		}},
		{"string for a computed attribute in Create", "error model-null", getsUnknown, trial.Code{
			Attributes: `"outer": computed`, Declarations: holder("«string¦types.String»"),
			Methods: methods{"Create": reading("Plan", "model$") + `d.Append(resp.State.Set(ctx, One[string]{"a"})...)`},
		}},
		{"slice in ValidateConfig", "error model-null", getsUnknown, trial.Code{
			Attributes: `"outer": names`, Declarations: holder("«[]types.String¦types.List»"), Methods: methods{"ValidateConfig": reading("Config", "model$")}, Use: "drive.Validate", Config: outerUnknown,
		}},
		{"As without a guard in ValidateConfig", "error model-null", getsUnknown, trial.Code{
			Attributes: `"outer": schema.SingleNestedAttribute{Required: true, Attributes: attrs{"outer": optional}}`, Use: "drive.Validate", Config: outerUnknown,
			Methods: methods{"ValidateConfig": reading("Config", "One[types.Object]") + `«¦if m.Outer.IsUnknown() { return }»
			d.Append(m.Outer.As(ctx, new(One[types.String]), basetypes.ObjectAsOptions{})...) // here`},
		}},
		{"ElementsAs takes unknown elements, but no unknown list", "warning model-null", getsUnknown, trial.Code{
			Attributes: `"outer": names`, Use: "drive.Validate", Config: outerUnknown,
			Methods: methods{"ValidateConfig": reading("Config", "One[types.List]") + `«¦if m.Outer.IsUnknown() { return }»
			d.Append(m.Outer.ElementsAs(ctx, new([]types.String), false)...) // here`},
		}},
		{"string for what import leaves null", "error model-null", getsNull, trial.Code{
			Attributes: `"id": required, "outer": required`, Use: "func(s *drive.Session) { s.Config = drive.Config{Edit: fixture.WithNull(\"outer\")}; drive.Refresh(s) }",
			Declarations: "type model$ struct {\nID string " + tag("id") + "\nOuter «string¦types.String» " + tag("outer") + " // here\n}",
			Methods:      methods{"ImportState": `resource.ImportStatePassthroughID(ctx, path.Root("id"), req, resp)`, "Read": reading("State", "model$")},
		}},
		{"string for a write-only attribute in the plan", "error model-null", getsNull, trial.Code{
			Attributes: `"outer": schema.StringAttribute{Required: true, WriteOnly: true}`, Declarations: holder("«string¦*string»"), Methods: copyingThePlan,
		}},
		{"string for a computed attribute in the configuration", "error model-null", getsNull, trial.Code{
			Attributes: `"outer": computed`, Declarations: holder("«string¦*string»"), Methods: methods{"ValidateConfig": reading("Config", "model$")}, Use: "drive.Validate",
		}},
		{"GetAttribute of a computed attribute in the configuration", "error model-null", getsNull, trial.Code{
			Attributes: `"outer": computed`, Use: "drive.Validate",
			Methods: methods{"ValidateConfig": `d.Append(req.Config.GetAttribute(ctx, path.Root("outer"), new(«string¦*string»))...) // here`},
		}},
		{"struct for the state in a plan to create", "error model-null", getsNull, trial.Code{
			Attributes: `"outer": optional`,
			Methods:    methods{"ModifyPlan": "«¦if req.State.Raw.IsNull() { return }»\nd.Append(req.State.Get(ctx, new(One[types.String]))...) // here"},
		}},
		{"struct for the plan unless there is no state", "error model-null", getsNull, readingThePlanIf("«!¦»req.State.Raw.IsNull()")},
		{"struct for the plan if there is no configuration", "error model-null", getsNull, readingThePlanIf("«true¦!req.Config.Raw.IsNull()»")},
		{"pointer for an unknown in ModifyPlan", "warning model-null", getsUnknown, trial.Code{
			Attributes: `"outer": optional`, Declarations: holder("«*string¦types.String»"), Config: outerUnknown,
			Methods: methods{"ModifyPlan": "if req.Plan.Raw.IsNull() { return }\n" + reading("Plan", "model$")},
			Use:     "drive.Plan",
		}},
		{"slice for a dynamic block in ValidateConfig", "error model-null", getsUnknown, trial.Code{
			Use: "drive.Validate", Config: outerUnknown, Methods: methods{"ValidateConfig": reading("Config", "model$")},
			Declarations: holder("«[]One[types.String]¦types.List»") + `type T$ struct{ resourceBase }
			func (T$) Schema(_ context.Context, _ resource.SchemaRequest, resp *resource.SchemaResponse) {
				resp.Schema.Blocks = map[string]schema.Block{"outer": schema.ListNestedBlock{NestedObject: schema.NestedBlockObject{Attributes: attrs{"outer": optional}}}}
			}`,
		}},
		{"string for an argument that may be null", "error model-null", getsNull, calledWith(`Unset: []string{"id"}`, oneArgument("AllowNullValue: true", "new(«string¦*string»)"))},
		{"pointer for an argument that may be unknown", "error model-null", getsUnknown,
			calledWith(`Unknown: []string{"id"}`, oneArgument("AllowUnknownValues: true", "new(«*string¦types.String»)"))},
		{"null element", "note model-null", "", trial.Code{Attributes: `"outer": names`, Declarations: holder("[]«string¦types.String»"), Methods: copyingThePlan}},
		{"nested attribute lacks its NestedObject", "error model-field", conversionError, trial.Code{
			Attributes: `"outer": schema.ListNestedAttribute{Computed: true«¦, NestedObject: schema.NestedAttributeObject{Attributes: attrs{"first": computed, "second": computed}}»}, // here
				"name": schema.StringAttribute{Optional: true}`,
			Declarations: "type inner$ struct {\nFirst string " + tag("first") + "\nSecond string " + tag("second") + "\n}",
			Methods:      methods{"Create": "resp.State.Raw = req.Plan.Raw\n" + `d.Append(resp.State.SetAttribute(ctx, path.Root("outer"), []inner${{}})...)`},
		}},
		{"struct has no tags at all", "error model-field", conversionError, trial.Code{
			Attributes:   `"outer": ` + computedPair,
			Declarations: "type inner$ struct {\nFirst string «¦" + tag("first") + "» // here\nSecond string «¦" + tag("second") + "»\n}",
			Methods:      methods{"Create": "resp.State.Raw = req.Plan.Raw\n" + `d.Append(resp.State.SetAttribute(ctx, path.Root("outer"), inner${})...)`},
		}},
		{"two calls meet one unknown", "warning model-null", getsUnknown, trial.Code{
			Attributes: `"outer": optional`, Config: outerUnknown, Use: "drive.Plan", Methods: methods{"ModifyPlan": `if req.Plan.Raw.IsNull() { return }
				d.Append(req.Plan.GetAttribute(ctx, path.Root("outer"), new(«*string¦types.String»))...) // here
				d.Append(req.Config.GetAttribute(ctx, path.Root("outer"), new(«*string¦types.String»))...)`},
		}},
	})
}

// oneArgument returns a function that reads its one string into the given targets.
// The fields are those of its parameter, after the name.
func oneArgument(fields, targets string) trial.Code {
	return trial.Code{Use: "drive.Call", Declarations: `type T$ struct{ functionBase }
		func (T$) Definition(_ context.Context, _ function.DefinitionRequest, resp *function.DefinitionResponse) {
			resp.Definition = function.Definition{Parameters: []function.Parameter{function.StringParameter{Name: "id", ` + fields + `}}, Return: function.StringReturn{}}
		}
		func (T$) Run(ctx context.Context, req function.RunRequest, resp *function.RunResponse) {
			resp.Error = function.ConcatFuncErrors(req.Arguments.Get(ctx, ` + targets + `), resp.Result.Set(ctx, "a")) // here
		}`}
}

// readingThePlanIf returns a resource whose ModifyPlan reads its plan under a condition.
func readingThePlanIf(condition string) trial.Code {
	return trial.Code{
		Attributes: `"outer": optional`, Use: "func(s *drive.Session) { drive.Plan(s); drive.PlanToDestroy(s) }",
		Methods: methods{"ModifyPlan": "if " + condition + " {\nd.Append(req.Plan.Get(ctx, new(One[types.String]))...) // here\n}"},
	}
}

func calledWith(config string, function trial.Code) trial.Code {
	function.Config = config
	return function
}
