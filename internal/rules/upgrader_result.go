package rules

import (
	"context"
	"encoding/json"
	"regexp"
	"slices"
	"strings"

	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/tfsdk"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/finding"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/safe"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/walk"
)

// DryRun calls the upgrader whose prior schema is s on made-up state, and
// reports the structs that do not fit. Both schemas must be sound.
func (s *Subject) DryRun(ctx context.Context, u resource.StateUpgrader, current schema.Schema) {
	if u.StateUpgrader == nil || s.Faulty() {
		return
	}
	found := map[finding.Misfit]bool{}
	for _, full := range []bool{true, false} {
		state, _ := json.Marshal(madeUp(ctx, s.Root, full)) // It holds only JSON's own types.
		// Get and Set visit fields in random order and stop at the first that
		// fails, so a run that failed at a field is repeated until it has
		// nothing more to show.
		for stale, limit := 0, 1000; stale < 100 && limit > 0 && ctx.Err() == nil; stale, limit = stale+1, limit-1 {
			misfits, atField := s.upgrade(ctx, u, current, state)
			for _, m := range misfits {
				if !found[m] {
					found[m], stale = true, 0
				}
			}
			if !atField {
				break
			}
		}
	}
	for m := range found {
		s.report(finding.UpgraderMisfit(s.Owner, m))
	}
}

// upgrade runs u once, and also reports whether a conversion failed below the
// top of a value.
func (s *Subject) upgrade(ctx context.Context, u resource.StateUpgrader, current schema.Schema, state []byte) (misfits []finding.Misfit, atField bool) {
	raw := &tfprotov6.RawState{JSON: state}
	prior, err := raw.Unmarshal(s.Root.TerraformDecoded())
	if err != nil {
		return nil, false
	}
	resp := resource.UpgradeStateResponse{State: tfsdk.State{Schema: current}}
	// A panic most likely means that the upgrader wants a client.
	panicked := safe.Call(func() {
		u.StateUpgrader(ctx, resource.UpgradeStateRequest{RawState: raw, State: &tfsdk.State{Schema: *u.PriorSchema, Raw: prior}}, &resp)
	})
	for _, d := range resp.Diagnostics.Errors() {
		if d, ok := d.(diag.DiagnosticWithPath); ok && d.Summary() == "Value Conversion Error" {
			misfits = append(misfits, s.misfitsIn(d)...)
			atField = atField || len(d.Path().Steps()) > 0
		}
	}
	if panicked == nil && !resp.Diagnostics.HasError() && resp.DynamicValue == nil && !resp.State.Raw.IsNull() {
		misfits = staleValue(ctx, resp.State.Raw, current)
	}
	return misfits, atField
}

// What the framework says of a struct that does not fit, whatever the values.
var (
	fieldLists = regexp.MustCompile(`(Struct|Object) defines fields not found in \w+: ([\w, ]+)\.`)
	structName = regexp.MustCompile(`convert tftypes\.Value into (.+?)\. This is always|Struct: (.+)\n`)
	readFaults = regexp.MustCompile(`Cannot use attr\.Value|can't unmarshal tftypes|cannot reflect|know how to reflect|struct tags|embedded by a pointer|cannot convert number|expected a \w+ type|map keys must|Reflection for dynamic types`)
	setFaults  = regexp.MustCompile(`convert from (struct|slice|map)|Expected framework type|cannot use type|cannot construct`)
)

func (s *Subject) misfitsIn(d diag.DiagnosticWithPath) []finding.Misfit {
	var names []string
	n := s.Root
	for _, step := range d.Path().Steps() {
		if name, ok := step.(path.PathStepAttributeName); ok {
			names = append(names, string(name))
			for n != nil && n.Elem() != nil {
				n = n.Elem()
			}
			if n != nil {
				n = n.Child(string(name))
			}
		}
	}
	_, text, _ := strings.Cut(d.Detail(), "\n\n")
	m := finding.Misfit{Writing: setFaults.MatchString(d.Detail())}
	if match := structName.FindStringSubmatch(d.Detail()); match != nil {
		m.Struct = match[1] + match[2]
	}
	var misfits []finding.Misfit
	for _, list := range fieldLists.FindAllStringSubmatch(text, -1) {
		m.Lacks, m.Adds = list[1] == "Object", list[1] == "Struct"
		for name := range strings.SplitSeq(strings.NewReplacer(", and ", ", ", " and ", ", ").Replace(list[2]), ", ") {
			m.Path = strings.Join(append(slices.Clip(names), name), ".")
			misfits = append(misfits, m)
		}
	}
	// Real state holds a null only where the user could leave one.
	meetsNull := strings.Contains(text, "cannot handle null values") && n != nil && !n.Flags().Computed && !n.Flags().Required
	if misfits == nil && (meetsNull || m.Writing || readFaults.MatchString(text)) {
		m.Path, m.Text = strings.Join(names, "."), text
		misfits = append(misfits, m)
	}
	return misfits
}

// staleValue finds what is wrong with a result that was not made by Set, such
// as old state passed on as it is.
func staleValue(ctx context.Context, result tftypes.Value, current schema.Schema) (misfits []finding.Misfit) {
	wanted := current.Type().TerraformType(ctx)
	_, err := tfprotov6.NewDynamicValue(wanted, result)
	want, _ := walk.TerraformTree(wanted, new(walk.Node))
	got, _ := walk.TerraformTree(result.Type(), new(walk.Node))
	walk.Diff(want, got, func(d walk.Difference) {
		m := finding.Misfit{Writing: true, Path: strings.Join(d.Path(), "."), Lacks: d.Got == nil || d.Misspelt(), Adds: d.Want == nil}
		if err != nil && !m.Lacks && !m.Adds && d.Want.Kind != walk.Dynamic {
			m.Text = "the value is of kind " + d.Got.Kind.String() + ", and the schema has " + d.Want.Kind.String()
		}
		// The framework looks up each attribute of the result in the schema.
		if m.Adds && d.WantIn == want || err != nil && (m.Lacks || m.Text != "") {
			misfits = append(misfits, m)
		}
	})
	return misfits
}
