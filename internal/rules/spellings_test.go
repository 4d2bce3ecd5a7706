package rules_test

import "github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/testkit/trial"

// These are ordinary ways to write a resource, in which it is easy to lose track of a value.
func init() {
	const assign = `m.Outer = types.StringValue("a")`
	proveCode([]codeVerdict{
		{"a closure from a table assigns it", "", "", assigning(`map[bool]func(){true: func() { m.Outer = types.StringNull() }, false: func() { ` + assign + ` }}[apiHas()]()`)},
		{"a pointer from a table assigns it", "", "", assigning(`fields := map[string]*types.String{"id": &m.Outer}
			for _, name := range strings.Fields("id") { *fields[name] = types.StringValue("a") }`)},
		{"a pointer in a context assigns it", "", "", assigning(`context.WithValue(ctx, t$, &m).Value(t$).(*One[types.String]).Outer = types.StringNull()`)},
		{"a subslice assigns it", "", "", assigning(`both := []One[types.String]{m, m}
			both[1:][0].Outer = types.StringNull()
			m = both[1]`)},
		{"only a later round assigns it", "", "", assigning(`seen := new(int)
			for range strings.Fields("header id") { if *seen++; *seen > 1 { ` + assign + ` } }`)},
		{"a fallback assigns it after an error", "", "", assigning(`if _, err := strconv.Atoi("a"); err != nil { ` + assign + ` }`)},
		{"a callback assigns it at its second call", "", "", assigning(`again := false
			strings.Map(func(c rune) rune { if again { ` + assign + ` }; again = true; return c }, "ab")`)},
		{"a goroutine saves it after it is assigned", "", "", trial.Code{Attributes: `"outer": schema.ListAttribute{Computed: true, ElementType: types.StringType}`, Methods: methods{"Create": `
			var m One[types.List]
			turn := make(chan bool)
			go func() { <-turn; d.Append(resp.State.Set(ctx, m)...); close(turn) }()
			m.Outer = types.ListNull(types.StringType)
			turn <- true
			<-turn`}}},
		{"a range over a map writes each entry back", "", "", trial.Code{
			Attributes: `"outer": schema.MapNestedAttribute{Required: true, NestedObject: schema.NestedAttributeObject{Attributes: attrs{"outer": computed}}}`,
			Methods: methods{"Create": reading("Plan", "One[map[string]One[types.String]]") + `for key, entry := range m.Outer { entry.Outer = types.StringValue(key); m.Outer[key] = entry }
				d.Append(resp.State.Set(ctx, m)...)`},
		}},
		{"a read is deferred behind its guard", "", "", readingIfSet(`if !m.Outer.IsNull() { defer func() { ` + readsOuter + ` }() }`)},
		{"a closure that is handed on only reads the model", "error unknown-after-apply", stillUnknown, assigning(`reflect.ValueOf(struct{ f func() bool }{func() bool { return m.Outer.IsNull() }})
			«¦` + assign + `»`)},
		{"the plan's raw value is saved", "error unknown-after-apply", stillUnknown, trial.Code{Attributes: `"outer": computed` + ", // here\n\"name\": optional", Methods: methods{"Create": `d.Append(resp.State.Set(ctx, req.Plan.Raw)...)
			«¦d.Append(resp.State.SetAttribute(ctx, path.Root("outer"), tftypes.NewValue(tftypes.String, "a"))...)»`}}},
		{"a pointer is taken to be nil for an unknown", "error unknown-after-apply", stillUnknown, assigning(`if m.Outer.ValueStringPointer() «==¦!=» nil { ` + assign + ` }`)},
		{"Length guards a read", "", "", trial.Code{Attributes: `"outer": names`, Config: outerUnset, Methods: methods{"Read": reading("State", "One[types.List]") + `
			if m.Outer.Length(basetypes.CollectionLengthOptions{UnhandledNullAsZero: true}) > 0 { d.Append(m.Outer.ElementsAs(ctx, new([]string), false)...) }`,
			"ValidateConfig": reading("Config", "One[types.List]") + `
			if m.Outer.Length(basetypes.CollectionLengthOptions{UnhandledNullAsZero: true, UnhandledUnknownAsZero: true}) > 0 { d.Append(m.Outer.ElementsAs(ctx, new([]types.String), false)...) }`,
		}}},
		{"a comparison with null guards a read", "", "", readingIfSet(`if m.Outer != types.StringNull() { ` + readsOuter + ` }`)},
		{"a sentinel error refuses the null", "", "refused", refusing(`if err := func() error { if m.Outer.IsNull() { return io.EOF }; return nil }(); err != nil { d.AddError("refused", ""); return }`)},
		{"joined errors refuse the null", "", "refused", refusing(`var all []error
			if m.Outer.IsNull() { all = append(all, errors.New("unset")) }
			if errors.Join(all...) != nil { d.AddError("refused", ""); return }`)},
		{"a package's diagnostic refuses the null", "", "refused", refusing(`if m.Outer.IsNull() { d.Append(refusal$) }
			if d.HasError() { return }`)},
		{"a check of the configuration guards a read of the plan", "", "", readingIfSet(`var configured One[types.String]
			d.Append(req.Config.Get(ctx, &configured)...)
			if !configured.Outer.IsNull() { ` + readsOuter + ` }`)},
		{"a comparison is taken for a guard", "error model-null", receivedNull, trial.Code{
			Attributes: `"outer": optional`, Config: outerUnset, Methods: methods{"Create": reading("Plan", "One[types.String]") + `resp.State.Raw = req.Plan.Raw
				if !m.Outer.Equal(types.«StringValue("a")¦StringNull()») { ` + readsOuter + ` } // here`},
		}},
		{"diagnostics are searched for the unknown, and reported", "error model-null", getsUnknown, trial.Code{
			Attributes: `"outer": optional`, Config: outerUnknown, Use: "drive.Validate", Methods: methods{"ValidateConfig": `
				more := req.Config.GetAttribute(ctx, path.Root("outer"), new(*string)) // here
				for _, one := range more.Errors() {
					if strings.Contains(one.Detail(), "unknown") { d.«AddError¦AddWarning»("Later", one.Detail()) }
				}`},
		}},
		{"an error is made, and added only on some branch", "error unknown-after-apply", stillUnknown, assigning(`failure := diag.NewErrorDiagnostic("x", "y")
			if apiHas() { d.Append(failure); return }
			«¦m.Outer = types.StringNull()»`)},
		{"an error is added to diagnostics that only a warning quotes", "error unknown-after-apply", stillUnknown, assigning(`var own diag.Diagnostics
			own.AddError("x", "y")
			d.AddWarning("x", own[0].Detail())
			«¦m.Outer = types.StringNull()»`)},
		{"diagnostics are tested by their length, and against nil", "error unknown-after-apply", stillUnknown, assigning(`if len(*d) > 0 { return }
			if more := req.Plan.Get(ctx, &m); more != nil { return }
			«¦m.Outer = types.StringNull()»`)},
		{"a slice of another type is converted only where it is empty", "error model-type", conversionError, creating("required", `a, _ := ask(ctx, false«, "a"¦»)
			if len(a.Items) «>¦==» 0 { _, more := types.ListValueFrom(ctx, types.BoolType, a.Items); d.Append(more...) }`)},
		{"a list is converted to a set by Go", "error value-type", conversionError, creating("schema.SetAttribute{Computed: true, ElementType: types.StringType}",
			`d.Append(resp.State.SetAttribute(ctx, path.Root("outer"), types.Set(types.ListNull(types.«Bool¦String»Type)))...)`)},
		{"a recursive function declares a faulty attribute at each depth", "error attribute-flags", "must be computed", trial.Code{
			Attributes: `"outer": nested$(4)`, Use: "drive.Validate",
			Declarations: `func nested$(depth int) schema.Attribute {
				if depth == 0 { return optional }
				return schema.SingleNestedAttribute{Optional: true, Attributes: attrs{
					"mode": schema.StringAttribute{Optional: true, «¦Computed: true, »Default: stringdefault.StaticString("d")}, // here
					"then": nested$(depth - 1),
					"else": nested$(depth - 1),
				}}
			}`,
		}},
	})
}

// assigning returns a resource whose Create must assign a computed string, in m.Outer.
func assigning(code string) trial.Code {
	return trial.Code{Attributes: `"outer": computed`, Declarations: "var t$ = new(int)", Methods: methods{
		"Create": reading("Plan", "One[types.String]") + code + "\nd.Append(resp.State.Set(ctx, m)...) // here",
	}}
}

// readsOuter fails on a null.
const readsOuter = `d.Append(req.Plan.GetAttribute(ctx, path.Root("outer"), new(string))...)`

// readingIfSet returns a resource whose Create is given a null, in m.Outer.
func readingIfSet(code string) trial.Code {
	return trial.Code{Attributes: `"outer": optional`, Config: outerUnset, Methods: methods{
		"Create": reading("Plan", "One[types.String]") + "resp.State.Raw = req.Plan.Raw\n" + code,
	}}
}

// refusing returns a resource that reads its attribute after a check. The fault is
// the user's, who leaves that unset.
func refusing(check string) trial.Code {
	c := readingIfSet(check + "\n" + readsOuter)
	c.Config, c.Declarations = "«"+outerUnset+"¦»", `var refusal$ = diag.NewErrorDiagnostic("refused", "")`
	return c
}
