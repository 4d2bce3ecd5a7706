package main

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/config"
	. "github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/testkit/kit"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/testkit/tfcli"
)

// released returns a provider with no error, at the tag v1.0.0.
func released(t testing.TB) *workspace {
	w := sound(t)
	w.commit("v1.0.0")
	return w
}

func (w *workspace) makeNameDynamic() {
	w.edit(thingFile, "schema.StringAttribute", "schema.DynamicAttribute")
	w.edit(thingFile, "Name   types.String", "Name   types.Dynamic")
}

func TestGoldenAgainstARef(t *testing.T) {
	t.Parallel()
	w := released(t)
	w.run(args("-against", "--output=x"), couldNotCheck, "there is no git ref")
	w.run(args("-against", "v1.0.0", "-strict"), passed, "0 errors, 0 warnings")

	w.makeNameDynamic()
	w.edit("internal/cloud/provider.go", `"widget"`, `"gadget"`)
	w.commit("v1.1.0")
	Golden(t, "testdata/against.golden", w.run(args("-against", "latest"), failed))
	w.write(config.Name, "ignore:\n- {rule: breaking-change, reason: a major release}\n")
	w.run(args("-against", "latest"), failed, "[stranded-state]", "1 error,")
	if changed := w.do("git", "status", "--porcelain"); changed != "?? "+config.Name+"\n" {
		t.Errorf("the repository has changed:\n%s", changed)
	}

	shallow := &workspace{t: t, root: t.TempDir()}
	shallow.do("git", "clone", "--quiet", "--depth=1", "file://"+w.root, ".")
	shallow.run(args("-against", "latest"), couldNotCheck, "git fetch --unshallow")

	w.write("internal/cloud/broken.go", "package cloud\nvar _ = missing\n")
	w.commit("broken")
	w.write("internal/cloud/broken.go", "package cloud\n")
	w.run(args("-against", "broken"), couldNotCheck, "cannot read the release broken", "undefined: missing")
}

func TestAReleaseOnAnOldFrameworkIsNotToldToUpgrade(t *testing.T) {
	t.Parallel()
	w := newProvider(t, "1.7.0")
	w.commit("v1.0.0")
	w.edit("go.mod", "framework v1.7.0", "framework v1.19.0")
	w.do("go", "mod", "tidy")
	w.run(args("-against", "v1.0.0"), couldNotCheck, "cannot read the release v1.0.0", "needs v1.8.0 or later\nIn its place, -against takes")
}

func TestANewAttributeIsNullInOldState(t *testing.T) {
	t.Parallel()
	w := released(t)
	w.edit(thingFile, `"nested_attr": shared`, `"created": schema.StringAttribute{Computed: true}, "nested_attr": shared`)
	w.edit(thingFile, "type model struct {", "type model struct {\nCreated string `tfsdk:\"created\"`")
	w.edit(thingFile, readsThePlan, "")
	w.edit(thingFile, "Read(context.Context, resource.ReadRequest, *resource.ReadResponse)       {",
		"Read(ctx context.Context, req resource.ReadRequest, resp *resource.ReadResponse) { resp.Diagnostics = req.State.Get(ctx, new(model)) ")
	w.run(args("-against", "v1.0.0"), failed, "[model-null]", "in state from v1.0.0", "1 error,")
}

func TestAgainstTerraformsJSONUnderCLI(t *testing.T) {
	tfcli.Each(t, func(t *testing.T, cli tfcli.CLI) {
		w, program := released(t), filepath.Join(t.TempDir(), "provider")
		w.do("go", "build", "-o", program, ".")
		schemas := cli.NewDir(t, program).Schemas()
		w.write("old.json", "\ufeff"+strings.ReplaceAll(schemas, ",", ",\r\n"))
		w.run(args("-against", "old.json", "-strict"), passed, "That file shows no defaults")
		w.makeNameDynamic()
		w.run(args("-against", "old.json"), failed, "[stranded-state]")

		w.write("old.json", `{"format_version": "1.0", "provider_schemas": {"a/examplecloud": {}, "b/examplecloud": {}}}`)
		w.run(args("-against", "old.json"), couldNotCheck, "several providers")
		w.write("old.json", "[1]")
		w.run(args("-against", "old.json"), couldNotCheck, "is not the output of")
	})
}

func TestAModifyPlanExcusesOnlyWhatItSets(t *testing.T) {
	t.Parallel()
	w := released(t)
	w.edit(thingFile, `"name":        schema.StringAttribute{Optional: true}`,
		`"name": schema.StringAttribute{Optional: true, Computed: true, Default: stringdefault.StaticString("a"), PlanModifiers: []planmodifier.String{stringplanmodifier.RequiresReplace()}}`)
	w.importing(thingFile, "path", "resource/schema/stringdefault", "resource/schema/planmodifier", "resource/schema/stringplanmodifier")
	w.edit(thingFile, "func (thing) Create", `func (thing) ModifyPlan(ctx context.Context, _ resource.ModifyPlanRequest, resp *resource.ModifyPlanResponse) {
			resp.Plan.SetAttribute(ctx, path.Root("zones"), types.ListNull(types.StringType))
		}
		func (thing) Create`)
	w.run(args("-against", "v1.0.0"), failed, "error: Upgrade Replaces the Resource")
	w.edit(thingFile, "_ resource.ModifyPlanRequest", "req resource.ModifyPlanRequest")
	w.edit(thingFile, `resp.Plan.SetAttribute(ctx, path.Root("zones"), types.ListNull(types.StringType))`,
		`var name types.String; req.Config.GetAttribute(ctx, path.Root("name"), &name); resp.Plan.SetAttribute(ctx, path.Root("name"), name)`)
	w.run(args("-against", "v1.0.0"), passed, "warning: Upgrade Replaces the Resource")
}

// oldFile returns a file that holds what the provider's thing had, and more of the provider.
func oldFile(attributes, more string) string {
	return `{"format_version": "1.0", "provider_schemas": {"a/examplecloud": {` + more +
		`"resource_schemas": {"examplecloud_thing": {"version": 2, "block": {"attributes": {` + attributes + `}}}}}}}`
}

func TestAFileHoldsOnlyWhatItsProgramKnew(t *testing.T) {
	t.Parallel()
	w := sound(t)
	w.edit(thingFile, `schema.StringAttribute{Optional: true}`, `schema.StringAttribute{Optional: true, WriteOnly: true}, "id": schema.StringAttribute{Computed: true}`)
	w.edit(thingFile, readsThePlan, "")
	const (
		name       = `"name": {"type": "string", "optional": true}`
		function   = `"functions": {"gone": {"return_type": "string"}},`
		identities = `"resource_identity_schemas": {"examplecloud_thing": {"attributes": {}}},`
	)
	for _, c := range []struct {
		file  string
		exit  int
		shows []string
	}{
		{oldFile(name, ""), passed, []string{"write-only attributes, identities, functions, ephemeral resources, actions, list resources or state stores, so"}},
		{oldFile(name, identities), failed, []string{"Made Write-Only", "kinds of number, functions,"}},
		{oldFile("", function), passed, []string{"warning: Type Is Removed", "deprecations of functions"}},
		{oldFile("", function+identities), failed, []string{"error: Type Is Removed"}},
		{oldFile(`"id": {"type": "string", "optional": true, "computed": true}`, ""), passed, nil},
		{oldFile(`"id": {"type": "string", "required": true}`, ""), failed, []string{"Made Read-Only"}},
	} {
		w.write("old.json", c.file)
		w.run(args("-against", "old.json"), c.exit, c.shows...)
	}
}

func TestAnAddedReplacementIsAWarningWhereUpdateCouldNotMakeTheChange(t *testing.T) {
	t.Parallel()
	const (
		read    = `var name types.String; req.Plan.GetAttribute(ctx, path.Root("name"), &name); `
		prior   = read + `var prior types.String; req.State.GetAttribute(ctx, path.Root("name"), &prior); `
		calls   = `if os.Chdir(name.ValueString()) != nil { return }; `
		sends   = read + calls
		refuses = `resp.Diagnostics.AddError("no", "updates"); return`
		saves   = "resp.State.Raw = req.Plan.Raw"
	)
	for name, c := range map[string]struct{ create, update, want string }{
		"sent":          {sends + saves, sends + saves, "error"},
		"only stored":   {saves, saves, "error"},
		"not sent":      {sends + saves, saves, "warning"},
		"only compared": {sends + saves, prior + `if name != prior && os.Chdir("/") != nil { ` + refuses + ` }; ` + saves, "warning"},
		"not Equal":     {sends + saves, prior + `if !name.Equal(prior) { ` + refuses + ` }; ` + calls + saves, "warning"},
		"unequal":       {sends + saves, prior + `if name != prior { ` + refuses + ` }; ` + calls + saves, "warning"},
		"refused":       {sends + saves, refuses, "warning"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			w := sound(t)
			w.addGadget(`Attributes: map[string]schema.Attribute{"name": schema.StringAttribute{Required: true}}`)
			w.edit(gadgetFile, "(context.Context, resource.CreateRequest, *resource.CreateResponse) {}",
				"(ctx context.Context, req resource.CreateRequest, resp *resource.CreateResponse) { "+c.create+" }\n"+
					"func (gadget) Update(ctx context.Context, req resource.UpdateRequest, resp *resource.UpdateResponse) { "+c.update+" }\n"+
					"var _, _, _ = os.Chdir, path.Root, types.StringNull")
			w.edit(gadgetFile, `"context"`, `"context"; "os"`)
			w.importing(gadgetFile, "path", "types")
			w.commit("v1.0.0")
			w.edit(gadgetFile, "Required: true", "Required: true, PlanModifiers: []planmodifier.String{stringplanmodifier.RequiresReplace()}")
			w.importing(gadgetFile, "resource/schema/planmodifier", "resource/schema/stringplanmodifier")
			w.run(args("-against", "v1.0.0", "-strict"), failed, c.want+": A Change Now Replaces the Resource")
		})
	}
}

func TestAnAddedValidatorIsAWarningWhereTheReleaseLookedAtTheAttribute(t *testing.T) {
	t.Parallel()
	w := sound(t)
	w.addGadget(`Attributes: map[string]schema.Attribute{"seen": schema.StringAttribute{Optional: true}, "unseen": schema.StringAttribute{Optional: true}}`)
	w.write(gadgetFile, w.read(gadgetFile)+`
		func (gadget) ModifyPlan(ctx context.Context, req resource.ModifyPlanRequest, resp *resource.ModifyPlanResponse) {
			var seen types.String
			if req.Config.GetAttribute(ctx, path.Root("seen"), &seen); len(seen.ValueString()) > 3 {
				resp.Diagnostics.AddError("too", "long")
			}
		}`)
	w.importing(gadgetFile, "path", "types")
	w.commit("v1.0.0")
	w.write(gadgetFile, strings.ReplaceAll(w.read(gadgetFile), "Optional: true", "Optional: true, Validators: []validator.String{stringvalidator.LengthAtMost(3)}"))
	w.importing(gadgetFile, "schema/validator")
	w.edit(gadgetFile, `"context"`, `"context"; "github.com/hashicorp/terraform-plugin-framework-validators/stringvalidator"`)
	w.do("go", "get", "github.com/hashicorp/terraform-plugin-framework-validators@v0.19.0")
	got := slices.Sorted(slices.Values(w.found("-against", "v1.0.0")))
	if want := args("error breaking-change narrowed", "warning breaking-change narrowed"); !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}
