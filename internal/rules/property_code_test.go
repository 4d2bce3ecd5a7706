package rules_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/finding"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/testkit/trial"
)

// codeFields holds each attribute's declaration, with the Go types that a model might give it.
var codeFields = []struct {
	declaration string
	goTypes     []string
	// null is a null of the first Go type.
	null string
}{
	{"schema.StringAttribute{%s}", []string{"types.String", "string", "*string", "types.Bool"}, "types.StringNull()"},
	{"schema.Int64Attribute{%s}", []string{"types.Int64", "int64", "types.Float64"}, "types.Int64Null()"},
	{"schema.ListAttribute{%s, ElementType: types.StringType}", []string{"types.List", "[]string", "[]types.String", "types.Set"}, "types.ListNull(types.StringType)"},
	{"schema.MapAttribute{%s, ElementType: types.BoolType}", []string{"types.Map", "map[string]bool", "map[string]types.String"}, "types.MapNull(types.BoolType)"},
	{`schema.SingleNestedAttribute{%s, Attributes: attrs{"outer": optional}}`, []string{"types.Object", "*inner$[types.String]", "inner$[types.String]", "*inner$[types.Bool]"}, `types.ObjectNull(attrTypes{"outer": types.StringType})`},
}

// codeStyles holds ways to write one Create. FILL stands for its assignments to m.
var codeStyles = []struct{ body, declarations string }{
	{"var m Model$\nd.Append(req.Plan.Get(ctx, &m)...)\nif d.HasError() { return }\nFILL\nd.Append(resp.State.Set(ctx, m)...)", ""},
	{"m := new(Model$)\nif d.Append(req.Plan.Get(ctx, m)...); !d.HasError() { m.fill(); d.Append(resp.State.Set(ctx, m)...) }", "func (m *Model$) fill() {\nFILL\n}"},
	{"create$(ctx, req, resp, func(m *Model$) {\nFILL\n})", `func create$[M any](ctx context.Context, req resource.CreateRequest, resp *resource.CreateResponse, fill func(*M)) {
		var m M
		if resp.Diagnostics = req.Plan.Get(ctx, &m); resp.Diagnostics.HasError() { return }
		fill(&m)
		resp.Diagnostics = resp.State.Set(ctx, &m)
	}`},
	{"var m Model$\nif *d = req.Plan.Get(ctx, &m); d.HasError() { return }\ndefer func() { *d = resp.State.Set(ctx, m) }()\nFILL", ""},
}

// drawCode returns one resource in every style, each with everything set and with little.
func drawCode(r *rand.Rand) (all []trial.Code) {
	var attributes []string
	model, fill := "type inner$[T any] struct { Outer T "+tag("outer")+" }\ntype Model$ struct {\n", ""
	for i := range 1 + r.IntN(3) {
		f, flag := codeFields[r.IntN(len(codeFields))], []string{"Required", "Optional", "Computed"}[r.IntN(3)]
		goType, name := f.goTypes[max(0, r.IntN(2*len(f.goTypes))-len(f.goTypes))], fmt.Sprint("attribute_", i)
		attributes = append(attributes, fmt.Sprintf("%q: "+f.declaration, name, flag+": true"))
		if r.IntN(12) == 0 {
			// The model lacks this field.
			continue
		}
		model += fmt.Sprintf("F%d %s %s\n", i, goType, tag(name+[]string{"x", ""}[min(1, r.IntN(12))]))
		if flag == "Computed" && goType == f.goTypes[0] {
			fill += fmt.Sprintf([]string{"// F%d %s\n", "m.F%d = " + goType + "{} // %s\n", "if m.F%d.IsUnknown() { m.F%[1]d = %s }\n", "m.F%d = %s\n"}[r.IntN(4)], i, f.null)
		}
	}
	for _, style := range codeStyles {
		for _, config := range []string{"", `Unset: []string{"attribute_0", "attribute_1", "attribute_2"}`} {
			all = append(all, trial.Code{
				Attributes: strings.Join(attributes, ", "), Declarations: model + "}\n" + strings.ReplaceAll(style.declarations, "FILL", fill),
				Methods: methods{"Create": strings.ReplaceAll(style.body, "FILL", fill)}, Config: config,
			})
		}
	}
	return all
}

func TestCodeVerdictsAgreeWithTheFramework(t *testing.T) {
	const resources = 40
	r := rand.New(rand.NewPCG(1, 1))
	var all []trial.Code
	for range resources {
		all = append(all, drawCode(r)...)
	}
	outcomes, each, failing := trial.Try(t, all), len(all)/resources, 0
	for i := 0; i < len(all); i += 2 {
		full, sparse := outcomes[i], outcomes[i+1]
		errors, failure := finding.Errors(full.Findings), full.Failure+sparse.Failure
		if failure != "" {
			failing++
		}
		if (len(errors) > 0) != (failure != "") {
			t.Errorf("we say %v, and the framework %q, of\n%+v", errors, failure, all[i])
		}
		if got, first := rulesAndPaths(errors), rulesAndPaths(finding.Errors(outcomes[i-i%each].Findings)); !slices.Equal(got, first) {
			t.Errorf("in one style we say %v, and in this one %v:\n%+v", first, got, all[i])
		}
		// The library sees the same struct by reflection. It knows no call, so its nulls differ.
		isOther := func(line string) bool {
			return !strings.HasPrefix(line, "model-field") && !strings.HasPrefix(line, "model-type")
		}
		slices.Sort(full.Named)
		if got, want := slices.DeleteFunc(rulesAndPaths(full.Findings), isOther), slices.DeleteFunc(full.Named, isOther); !slices.Equal(got, want) {
			t.Errorf("go/types gives %v, and reflect %v, for\n%+v", got, want, all[i])
		}
	}
	if failing == 0 || failing == len(all)/2 {
		t.Errorf("%d of %d fail, so the property is idle", failing, len(all)/2)
	}
}

func rulesAndPaths(found []finding.Finding) (lines []string) {
	for _, f := range found {
		lines = append(lines, string(f.Rule)+" "+f.Dotted())
	}
	slices.Sort(lines)
	return slices.Compact(lines)
}
