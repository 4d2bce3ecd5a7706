package trace_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/command/discover"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/command/extract"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/command/module"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/command/process"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/source"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/source/interp"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/source/trace"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/testkit/kit"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/testkit/trial"
)

// recorder is a Watcher that describes each event, and keeps those of the runs that count.
type recorder struct {
	events []string
	kept   map[string][]string
	owner  string
}

func (r *recorder) Suspects() bool { return true }
func (r *recorder) Keep()          { r.kept[r.owner] = append(r.kept[r.owner], r.events...) }

func (r *recorder) See(e trace.Event) {
	switch e := e.(type) {
	case trace.Conversion:
		r.note(e.Owner.Name, "%s %s, reached: %t", e.Call, e.GoType.Ref().Name, !e.OnSomeBranch)
	case trace.Lookup:
		r.note(e.Owner.Name, "looks up %s", strings.Join(e.Route.Names(), "."))
	case trace.Return:
		if e.Method == "Create" {
			unknown, _ := e.State.Child(e.Schema.Root.Child("outer")).Where(func(h trace.Held) interp.Value { return h.Unknown })
			r.note(e.Schema.Owner.Name, "saves an unknown: %t", e.Judge(unknown).Certainty == interp.Certain)
		}
	}
}

func (r *recorder) note(owner, format string, args ...any) {
	r.owner, r.events = owner, append(r.events, fmt.Sprintf(format, args...))
}

// record traces a provider, and returns the events of each of its types by name.
func record(t *testing.T, types []trial.Code) (map[string][]string, trace.Coverage) {
	scratch := new(process.Scratch)
	t.Cleanup(func() {
		if err := scratch.Remove(); err != nil {
			t.Error(err)
		}
	})
	m := kit.Must(module.Open(t.Context(), trial.Provider(t, types), scratch))
	found := kit.Must(discover.Find(t.Context(), m, trial.Path+"/types.New()"))
	providers, _, err := extract.All(t.Context(), m, found.Providers)
	if err != nil {
		t.Fatal(err)
	}
	kept := map[string][]string{}
	_, coverage := trace.New(kit.Must(source.New(found.Loaded)), func() trace.Watcher { return &recorder{kept: kept} }).Trace(providers)
	return kept, coverage
}

func creating(body string) trial.Code {
	return trial.Code{Attributes: `"outer": computed`, Methods: map[string]string{"Create": body}}
}

func TestEachEventIsToldOnce(t *testing.T) {
	replanned := creating("resp.State.Raw = req.Plan.Raw")
	replanned.Methods["ModifyPlan"] = `resp.Plan.SetAttribute(ctx, path.Root("outer"), "a")`
	cases := []struct {
		trial.Code
		want []string
	}{
		{creating("resp.State.Raw = req.Plan.Raw"), []string{"saves an unknown: true"}},
		{creating(`resp.State.SetAttribute(ctx, path.Root("outer"), "a")`), []string{"looks up outer", "State.SetAttribute string, reached: true", "saves an unknown: false"}},
		{creating(`if apiHas() { resp.State.SetAttribute(ctx, path.Root("outer"), true) }`), []string{"looks up outer", "State.SetAttribute bool, reached: false", "saves an unknown: false"}},
		// ModifyPlan also runs before Create and Update, where its calls are not told.
		{replanned, []string{"looks up outer", "Plan.SetAttribute string, reached: true", "saves an unknown: false"}},
	}
	var types []trial.Code
	for _, c := range cases {
		types = append(types, c.Code)
	}
	events, _ := record(t, types)
	for i, c := range cases {
		if got := events[fmt.Sprint("examplecloud_", i)]; !slices.Equal(got, c.want) {
			t.Errorf("%v: got %q, want %q", c.Methods, got, c.want)
		}
	}
}

func TestACallCountsAsCheckedOnlyIfItWas(t *testing.T) {
	_, coverage := record(t, []trial.Code{creating(`req.Plan.Get(ctx, new(One[types.String]))
		req.Plan.Get(ctx, reflect.New(reflect.TypeFor[One[string]]()).Interface())
		resp.State.SetAttribute(ctx, path.Root("outer"), reflect.ValueOf("a").Interface())
		resp.State.SetAttribute(ctx, path.Root(os.Getenv("NAME")), "a")`)})
	var reasons []string
	for _, skipped := range coverage.Skipped {
		reasons = append(reasons, skipped.Note)
	}
	want := []string{"Get: we cannot tell which Go type it is given", "SetAttribute: we cannot tell which Go type it is given", "SetAttribute: its path is not constant"}
	if coverage.Calls != 4 || coverage.Checked != 1 || !slices.Equal(reasons, want) {
		t.Errorf("checked %d of %d, and skipped %q", coverage.Checked, coverage.Calls, reasons)
	}
}

func TestOneTypesSizeChangesNothingForAnother(t *testing.T) {
	large := creating("var n int; twice$x40(&n); resp.State.Raw = req.Plan.Raw")
	large.Declarations = "func twice$x0(n *int) { *n = 1 }\n"
	for i := range 40 {
		large.Declarations += fmt.Sprintf("func twice$x%d(n *int) { twice$x%d(n); twice$x%[2]d(n) }\n", i+1, i)
	}
	events, _ := record(t, []trial.Code{large, large, large, creating("resp.State.Raw = req.Plan.Raw")})
	if got := events["examplecloud_3"]; !slices.Equal(got, []string{"saves an unknown: true"}) {
		t.Errorf("after the large ones, the small one gives %q", got)
	}
}
