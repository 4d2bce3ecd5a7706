package rules_test

import (
	"strings"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/testkit/trial"
)

const (
	refuse = "\nd.AddError(\"refused\", \"\") // here\n"
)

// validatedBy returns a resource whose ValidateConfig has its configuration in m.
func validatedBy(code string, l life) trial.Code {
	l.methods = methods{"ValidateConfig": strings.Replace(getPlan, "Plan", "Config", 1) + code}
	c := l.code()
	c.Use, c.Config = "drive.Validate", outerUnknown
	return c
}

func accepting(c trial.Code) trial.Code {
	c.Config = ""
	return c
}

func init() {
	proveCode([]codeVerdict{
		{"an unknown is taken for missing", "error unknown-as-unset", "refused", validatedBy("if m.Outer.IsNull()« || m.Outer.IsUnknown()¦» {"+refuse+"}", life{})},
		{"an unknown is taken for an empty string", "error unknown-as-unset", "refused", validatedBy(`if «¦!m.Outer.IsUnknown() && »m.Outer.ValueString() == "" {`+refuse+"}", life{})},
		{"a helper gives a Go error for an unknown", "error unknown-as-unset", "refused", validatedBy("if err := check$(m); err != nil {"+refuse+"}", life{
			declarations: `func check$(m model$) error {
				if m.Outer.IsNull()«¦ || m.Outer.IsUnknown()» { return nil }
				if !slices.Contains([]string{"a", "b"}, m.Outer.ValueString()) { return errors.New("no") }
				return nil
			}`,
		})},
		{"an own validator counts the elements of an unknown", "error unknown-as-unset", "refused", trial.Code{
			Attributes: `"outer": schema.ListAttribute{Optional: true, ElementType: types.StringType, Validators: []validator.List{own${}}}`, Use: "drive.Validate", Config: outerUnknown,
			Declarations: `type own$ struct{ described }
				func (own$) ValidateList(_ context.Context, req validator.ListRequest, resp *validator.ListResponse) {
					d := &resp.Diagnostics
					if !req.ConfigValue.IsNull() && «¦!req.ConfigValue.IsUnknown() && »len(req.ConfigValue.Elements()) == 0 {` + refuse + "}}",
		}},
		{"ModifyPlan takes an unknown for an empty string", "warning unknown-as-unset", "refused", trial.Code{
			Attributes: `"outer": required`, Use: "drive.Plan", Config: outerUnknown,
			Methods: methods{"ModifyPlan": "if req.Plan.Raw.IsNull() { return }\n" + reading("Plan", "One[types.String]") + `if «¦!m.Outer.IsUnknown() && »m.Outer.ValueString() == "" {` + refuse + "}"},
		}},
		{"an error is meant for an unknown", "", "", accepting(validatedBy("if m.Outer.IsUnknown() || m.Name.IsUnknown() {"+refuse+"}", life{}))},
		{"an error does not depend on the unknown", "", "", validatedBy(`if !m.Outer.IsUnknown() && m.Outer.ValueString() == "x" { d.AddError("first", ""); return }
			if m.Name.Equal(types.StringValue("x")) {`+refuse+"}", life{})},
		{"an unknown gets only a warning", "", "", validatedBy(`if m.Outer.ValueString() == "" { d.AddWarning("empty", "") }`, life{})},
		{"an unknown is parsed", "error unknown-as-unset", "refused", validatedBy(`if m.Outer.IsNull()«¦ || m.Outer.IsUnknown()» { return }
			if _, err := time.ParseDuration(m.Outer.ValueString()); err != nil {`+refuse+"}", life{})},
		{"an unknown is matched with a pattern", "error unknown-as-unset", "refused", validatedBy(`if m.Outer.IsNull()«¦ || m.Outer.IsUnknown()» { return }
			if !word$.MatchString(strings.ToLower(m.Outer.ValueString())) {`+refuse+"}", life{declarations: `var word$ = regexp.MustCompile("^[a-z]+")`})},
		{"an unknown is matched with a pattern that takes an empty text", "", "", validatedBy(`if !word$.MatchString(m.Outer.ValueString()) {`+refuse+"}", life{
			declarations: `var word$ = regexp.MustCompile("^[a-z]*")`,
		})},
		{"only the empty value avoids an error", "", "", accepting(validatedBy(`if m.Name.ValueString() == "x" && !m.Outer.IsNull() && (m.Outer.IsUnknown() || m.Outer.ValueString() != "") {`+refuse+"}", life{}))},
		{"an error depends on what we cannot work out of the zero value", "", "", validatedBy(`if len(m.Outer.ValueString())%2 != 0 {`+refuse+"}", life{})},
		{"an error is that of a call which the unknown has no part in", "", "", validatedBy(`if m.Outer.ValueString() == "x" { return }
			if _, err := os.Getwd(); err != nil {`+refuse+"}", life{})},
	})
}

// lookingUp returns a resource whose Update runs some code, and then asks the API for the object with the plan's ID.
func lookingUp(id, before string) trial.Code {
	c := life{methods: methods{"Update": getBoth + before + `
		if _, err := get(ctx, m.ID.ValueString()); err != nil { d.AddError("Cannot get it", err.Error()); return } // here
		` + putIt + saveIt}}.code()
	c.Attributes = strings.Replace(c.Attributes, "kept", id, 1)
	return c
}

func init() {
	proveByStory(applying(named, `name = "z"`), []codeVerdict{
		{"Update sends an ID that is not kept", "error unknown-as-unset", "there is no such object", lookingUp("«computed¦kept»", "")},
		{"Update copies the ID from the state first", "", "", lookingUp("computed", "m.ID = old.ID")},
	}...)
}
