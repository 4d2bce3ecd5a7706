package rules_test

import (
	"strings"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/testkit/trial"
)

// A null that validation rules out is no fault. In each of these, the fault is to
// lack the validation, so that a user can leave out what Create reads.
func init() {
	proveCode([]codeVerdict{
		{"nothing requires the attribute that is read beside another", "error model-null", receivedNull, relying(
			`«¦stringvalidator.AlsoRequires(path.MatchRoot("outer"))»`, "!m.First.IsNull()", `"outer"«¦, "first"»`)},
		{"nothing requires one of two attributes", "error model-null", receivedNull, relying(
			`stringvalidator.«ConflictsWith¦ExactlyOneOf»(path.MatchRoot("outer"))`, "m.First.IsNull()", `"first"«, "outer"¦»`)},
		{"the validator that requires it is only an alternative", "error model-null", receivedNull, relying(
			`stringvalidator.«Any¦All»(stringvalidator.AlsoRequires(path.MatchRoot("outer")), stringvalidator.LengthAtLeast(0))`, "!m.First.IsNull()", `"outer"«¦, "first"»`)},
		{"nothing required the attribute of the state that is read beside another", "error model-null", receivedNull, relyingInRead()},
		{"ValidateConfig requires it for another value", "error model-null", receivedNull, relyingOnValidateConfig()},
		{"its own validator requires it for another value", "error model-null", receivedNull, relyingOnOwnValidator(`if «false && ¦»req.ConfigValue.IsNull() && !first.IsNull() { resp.Diagnostics.AddError("refused", "") }`)},
		{"its own validator hands it to another module", "warning model-null", receivedNull, relyingOnOwnValidator(
			`«reflect.ValueOf(req.ConfigValue).IsZero()¦if req.ConfigValue.IsNull() && !first.IsNull() { resp.Diagnostics.AddError("refused", "") }»`)},
		{"nothing rules out the value for which it is read", "error model-null", receivedNull, relyingOnLimit(
			`stringvalidator.«NoneOf("a")¦OneOf("a", "first")»`, `m.First.ValueString() != "a" && m.First.ValueString() != "first"`, `"«b¦a»"`)},
		{"nothing rules out the empty value for which it is read", "error model-null", receivedNull, relyingOnLimit(
			`stringvalidator.LengthAtLeast(«0¦1»)`, `m.First.ValueString() == ""`, `"«¦a»"`)},
	})
}

func relyingOnValidateConfig() trial.Code {
	c := relying("", `m.First.ValueString() != ""`, `"outer"«¦, "first"»`)
	c.Methods["ValidateConfig"] = reading("Config", "model$") + `if m.First.ValueString() «== "rare"¦!= ""» && m.Outer.IsNull() { d.AddError("refused", "") }`
	return c
}

func relyingInRead() trial.Code {
	c := relying(`stringvalidator.«ConflictsWith¦ExactlyOneOf»(path.MatchRoot("outer"))`, "m.First.IsNull()", `"first"«, "outer"¦»`)
	c.Methods = methods{"Read": reading("State", "model$") + "if m.First.IsNull() { " + strings.Replace(readsOuter, "Plan", "State", 1) + " } // here"}
	return c
}

func relyingOnOwnValidator(check string) trial.Code {
	c := relying("", "!m.First.IsNull()", `"outer"«¦, "first"»`)
	c.Attributes = `"first": optional, "outer": schema.StringAttribute{Optional: true, Validators: []validator.String{own${}}}`
	c.Declarations += `
		type own$ struct{ described }
		func (own$) ValidateString(ctx context.Context, req validator.StringRequest, resp *validator.StringResponse) {
			var first types.String
			req.Config.GetAttribute(ctx, path.Root("first"), &first)
			` + check + "\n}"
	return c
}

// relyingOnLimit is relying for a required "first", to which the user gives a value.
func relyingOnLimit(validator, condition, value string) trial.Code {
	c := relying(validator, condition, `"outer"`)
	c.Attributes = strings.Replace(c.Attributes, "Optional", "Required", 1)
	c.Config += `, Values: map[string]any{"first": ` + value + "}"
	return c
}

const receivedNull = "Received null value"

// relying returns a resource with a validator on "first", whose Create reads "outer"
// into a string under a condition. Its user leaves some attributes unset.
func relying(validator, condition, unset string) trial.Code {
	return trial.Code{
		Attributes:   `"outer": optional, "first": schema.StringAttribute{Optional: true, Validators: []validator.String{` + validator + `}}`,
		Declarations: "type model$ struct {\nOne[types.String]\nFirst types.String " + tag("first") + "\n}",
		Config:       "Unset: []string{" + unset + "}",
		Methods:      methods{"Create": reading("Plan", "model$") + "resp.State.Raw = req.Plan.Raw\nif " + condition + " { " + readsOuter + " } // here"},
	}
}
