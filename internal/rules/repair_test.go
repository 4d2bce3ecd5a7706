package rules_test

import (
	"encoding/json"
	"fmt"
	"go/format"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/aymanbagabas/go-udiff"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/command"
	. "github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/testkit/kit"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/testkit/trial"
)

// repairable is a fault that has an edit.
type repairable struct {
	name string
	// doubt is empty if -fix makes the edit. Otherwise it is a part of why it does not.
	doubt string
	trial.Code
}

const (
	twoStrings = `"name": required, "zone": optional`
	nameOnly   = "type M$ struct {\nName types.String `tfsdk:\"name\"`\n}\n"
	copiesPlan = "var m M$\nd.Append(req.Plan.Get(ctx, &m)...)\nd.Append(resp.State.Set(ctx, m)...)"
	savesPlan  = "\nresp.State.Raw = req.Plan.Raw"
	pair       = `"outer": schema.SingleNestedAttribute{Computed: true, Attributes: attrs{"a$": computed, "b$": schema.ListAttribute{Computed: true, ElementType: types.StringType}}}`
	scalarPair = `"outer": schema.SingleNestedAttribute{Computed: true, Attributes: attrs{"a$": computed, "b$": computed}}`
	savesOuter = "\nd.Append(ds...)\nd.Append(resp.State.SetAttribute(ctx, path.Root(\"outer\"), v)...)"
	readsName  = "\nvar name types.String\nreq.Plan.GetAttribute(ctx, path.Root(\"name\"), &name)\n"
	failsLate  = "\nfound, err := get(ctx, \"none\")\nif err != nil {\nd.AddError(\"Cannot Read\", err.Error())\n}\nfmt.Println(found.Name)"
)

func withCreate(attributes, declarations, create string) trial.Code {
	return trial.Code{Attributes: attributes, Declarations: declarations, Methods: methods{"Create": "\n" + create}}
}

var repairables = []repairable{
	{"a missing field", "", withCreate(twoStrings, nameOnly, copiesPlan)},
	{"a missing field of another package's type", "", withCreate(`"name": required, "timeouts": timeouts.Attributes(ctx, timeouts.Opts{Create: true})`, nameOnly, copiesPlan)},
	{"a missing field of a model that is built", "literal", withCreate(twoStrings, nameOnly, copiesPlan+"\nresp.State.Set(ctx, M${Name: m.Name})")},
	{"a missing field of a model that is only written", "null is saved", withCreate(twoStrings, nameOnly, readsName+"var m M$\nm.Name = name\nd.Append(resp.State.Set(ctx, m)...)")},
	{"a type that a null lacks", "", withCreate(pair, `var types$ = attrTypes{"a$": types.StringType}`, `d.Append(resp.State.SetAttribute(ctx, path.Root("outer"), types.ObjectNull(types$))...)`)},
	{"a type that a value lacks", "", withCreate(scalarPair, "", `v, ds := types.ObjectValue(attrTypes{"a$": types.StringType}, values{"a$": types.StringNull(), "b$": types.StringNull()})`+savesOuter)},
	{"a type that a struct lacks", "", withCreate(scalarPair, "type M$ struct {\nA types.String `tfsdk:\"a$\"`\nB types.String `tfsdk:\"b$\"`\n}\nfunc types$() attrTypes {\nreturn attrTypes{\n\"a$\": types.StringType, // the first\n}\n}",
		`v, ds := types.ObjectValueFrom(ctx, types$(), M${})`+savesOuter)},
	{"a type that a CustomType lacks", "", trial.Code{Attributes: `"outer": schema.SingleNestedAttribute{Optional: true, Attributes: attrs{"a$": optional, "b$": optional}, CustomType: types.ObjectType{AttrTypes: attrTypes{"a$": types.StringType}}}`}},
	{"a default without Computed", "", trial.Code{Attributes: `"name": schema.StringAttribute{Optional: true, Default: stringdefault.StaticString("a")}`, Methods: methods{"Create": savesPlan, "Update": savesPlan}}},
	{"a misspelt path", "", withCreate(twoStrings, "", `d.Append(req.Plan.GetAttribute(ctx, path.Root("zome"), new(types.String))...)`+savesPlan)},
	{"a misspelt path in a constant", "", withCreate(twoStrings, `const key$ = "nane"`, `d.Append(req.Plan.GetAttribute(ctx, path.Root(key$), new(types.String))...)`+savesPlan)},
	{"a path near two names", "another attribute", withCreate(`"zone": optional, "zones": optional`, "", `d.Append(req.Plan.GetAttribute(ctx, path.Root("zonez"), new(types.String))...)`+savesPlan)},
	{"a validator's misspelt path", "", trial.Code{Attributes: `"zone": optional, "name": schema.StringAttribute{Required: true, Validators: []validator.String{stringvalidator.AlsoRequires(path.MatchRoot("regoin"))}}, "region": required`}},
	{"a quoted value", "", withCreate(twoStrings, "", savesPlan+readsName+`resp.State.SetAttribute(ctx, path.Root("name"), types.StringValue(name.String()))`)},
	{"a formatted value", "", withCreate(twoStrings, "", savesPlan+readsName+`resp.State.SetAttribute(ctx, path.Root("name"), types.StringValue(fmt.Sprintf("%v", name)))`)},
	{"a quoted value that guards a removal", "removed from the state", withCreate(twoStrings, "", savesPlan+readsName+
		"if name.String() == \"\" {\nresp.State.RemoveResource(ctx)\n} else if name.String()[0] == '\"' {\nd.AddError(\"It has quotes\", \"\")\n}")},
	{"a target that is no pointer", "", withCreate(`"name": required`, nameOnly, "var m M$\nd.Append(req.Plan.Get(ctx, m)...)"+savesPlan)},
	{"no guard in Configure", "", trial.Code{Attributes: twoStrings, Methods: methods{"Configure": "\n// Take the client.\nfmt.Sprint(req.ProviderData.(string))"}}},
	{"no return after an error", "", withCreate(twoStrings, "", failsLate+savesPlan)},
	{"no return in a loop", "next element", withCreate(twoStrings, "", "for range 2 {"+failsLate+"\n}"+savesPlan)},
}

var ownName = regexp.MustCompile(`\b(a|b|M|T|types|key)\d+`)

func TestGoldenRepairs(t *testing.T) {
	var all []trial.Code
	for _, r := range repairables {
		all = append(all, r.Code)
	}
	root := trial.Provider(t, all)
	read := func() []string {
		text := string(Must(format.Source(Must(os.ReadFile(filepath.Join(root, "types/types.go"))))))
		// Each type's code ends with its init function.
		return strings.Split(text, "func init() {")
	}
	failures := func() (outcomes []trial.Outcome) {
		ExpectFailure(t, "the outcomes", json.Unmarshal([]byte(trial.Run(t, root, "go", "run", ".")), &outcomes), "")
		return outcomes
	}
	before, failedBefore := read(), failures()
	out := Must(command.Run(t.Context(), command.Options{Arguments: []string{root}, Provider: trial.Path + "/types.New()", Fix: true, Stage: func(string) {}}))
	after, failsAfter, golden := read(), failures(), ""
	for i, r := range repairables {
		var doubts []string
		for _, f := range out.Findings {
			if f.Owner.Name == fmt.Sprint("examplecloud_", i) && f.Patch != nil {
				doubts = append(doubts, f.Patch.Doubt)
			} else if f.Owner.Name == fmt.Sprint("examplecloud_", i) {
				t.Errorf("%s: this has no edit: %s", r.name, f.Body())
			}
		}
		// The provider's own error is what a missing return had hidden.
		failure := failsAfter[i].Failure
		passes := failure == "" || strings.Contains(failure, "Cannot Read")
		switch isEdited := before[i] != after[i]; {
		case failedBefore[i].Failure == "" || strings.Contains(failedBefore[i].Failure, "Cannot Read"):
			t.Errorf("%s: the fault gives %q", r.name, failedBefore[i].Failure)
		case r.doubt == "" && (!passes || doubts != nil):
			t.Errorf("%s: after the fix it fails with %q, and has the doubts %q; %q", r.name, failure, doubts, out.Remarks)
		case r.doubt != "" && (isEdited || !strings.Contains(strings.Join(doubts, " "), r.doubt)):
			t.Errorf("%s: it should be left, and has the doubts %q", r.name, doubts)
		}
		golden += udiff.Unified(r.name, "fixed", before[i], after[i])
	}
	Golden(t, "testdata/repairs.golden", regexp.MustCompile(`(?m)^@@.*`).ReplaceAllString(ownName.ReplaceAllString(golden, "$1"), "@@"))
}
