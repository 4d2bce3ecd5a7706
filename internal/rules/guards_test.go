package rules_test

import "github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/testkit/trial"

// In each of these the fault is to lack a guard, which is written in some indirect way.
func init() {
	proveCode([]codeVerdict{
		{"an object's attributes are counted, for a guard", "error model-null", receivedNull, trial.Code{
			Attributes: `"outer": schema.SingleNestedAttribute{Optional: true, Attributes: attrs{"outer": required}}`, Config: "«" + outerUnset + "¦»",
			Methods: methods{"Create": reading("Plan", "One[types.Object]") + `resp.State.Raw = req.Plan.Raw
				«¦if len(m.Outer.Attributes()) == 0 { d.AddError("Give one", ""); return }»
				d.Append(m.Outer.As(ctx, new(One[types.String]), basetypes.ObjectAsOptions{})...) // here`},
		}},
		{"a plan to create is told by its unknown", "error model-null", receivedNull, trial.Code{
			Attributes: `"outer": computed`, Methods: methods{"ModifyPlan": "if req.Plan.Raw.IsNull() { return }\n" + reading("Plan", "One[types.String]") + `«¦if m.Outer.IsUnknown() { return }»
				d.Append(req.State.Get(ctx, &m)...) // here`},
		}},
		{"an import is told by a private key", "error model-null", receivedNull, trial.Code{
			Attributes: `"id": computed, "outer": required`, Use: `func(s *drive.Session) { «s.Config.Values = map[string]any{"outer": (*string)(nil)}¦»; drive.Refresh(s) }`,
			Methods: methods{
				"ImportState": `resource.ImportStatePassthroughID(ctx, path.Root("id"), req, resp); resp.Private.SetKey(ctx, "imported", []byte("true"))`,
				"Read": `«¦if imported, _ := req.Private.GetKey(ctx, "imported"); imported != nil { return }»
					d.Append(req.State.GetAttribute(ctx, path.Root("outer"), new(string))...) // here`,
			},
		}},
		{"a flag in the context guards a path", "error attribute-path", "Read Error", creating("required",
			`if «true¦ctx.Value("zonal") != nil» { d.Append(req.Config.GetAttribute(ctx, path.Root("zone"), new(string))...) }`)},
		{"the schema is asked for a path first", "error attribute-path", "Read Error", creating("required",
			`if «true¦_, more := req.Config.Schema.AttributeAtPath(ctx, path.Root("zone")); !more.HasError()» { d.Append(req.Config.GetAttribute(ctx, path.Root("zone"), new(string))...) }`)},
		{"an error is reported through code that we do not see", "warning unknown-after-apply", stillUnknown, func() trial.Code {
			c := assigning(`if _, err := ask(ctx, «true¦false»); err != nil { «¦d.Append(convert$(err)...)» } else { m.Outer = types.StringNull() }
				if d.HasError() { return }`)
			c.Declarations += "\nvar convert$ func(error) diag.Diagnostics\nfunc SetConverter$(f func(error) diag.Diagnostics) { convert$ = f }"
			return c
		}()},
		{"a retry loop keeps a flag for its success", "warning unknown-after-apply", stillUnknown, assigning(`«if _, err := ask(ctx, true); err == nil { m.Outer = types.StringNull() }¦ok := false
			for i := 0; i < 100 && !ok; i++ { if _, err := ask(ctx, i == 0); err == nil { m.Outer, ok = types.StringNull(), true } }
			if !ok { d.AddError("Gave up", ""); return }»`)},
	})
}
