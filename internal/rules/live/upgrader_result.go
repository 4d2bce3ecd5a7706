package live

import (
	"context"
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/tfsdk"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/finding"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/rules/rule"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/rules/say"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/safe"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/schema/compare"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/schema/route"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/schema/tree"
)

// UpgraderResult is the rule's ID.
const UpgraderResult finding.Rule = "upgrader-result"

// UpgraderResultRule describes it.
var UpgraderResultRule = rule.Rule{
	ID: UpgraderResult, Runs: rule.Tests | rule.Source,
	Finds: "an upgrader whose structs do not fit the schemas",
	Cases: []string{"starts-with-attribute"},
	Doc: `
~~~go
resp.State.Set(ctx, thingModelV1{…}) // faulty: the schema is at version 2
resp.State.Set(ctx, thingModel{…})   // fixed
~~~

Users with old state see ~Value Conversion Error~ or ~Unable to Convert State~ on every plan. It also passes on ~Missing Object Attribute Value~ and ~Extra Object Attribute Value~, from an object that the upgrader builds. In tests it runs only with [~WithUpgradeDryRun~](models.md#upgraders).

The command leaves those faults to the model rules. Under this rule it finds an upgrader that calls ~SetAttribute~ before any ~Set~, when the state has no type yet (~State Write Error~).
`,
}

// dryRun calls the upgrader whose prior schema is s on made-up state, and
// reports the structs that do not fit. It keeps off the attributes
// whose types have an error in either schema.
func (s *Subject) dryRun(ctx context.Context) {
	label, version := s.Owner.Numbered()
	if s.UpgradeTo == nil || label != finding.Prior || s.History.State[version].StateUpgrader == nil {
		return
	}
	u, current := s.History.State[version], s.UpgradeTo
	found := map[misfit]bool{}
	for _, full := range []bool{true, false} {
		state, _ := json.Marshal(s.madeUpState(ctx, full)) // It holds only JSON's own types.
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
		if name, _, _ := strings.Cut(m.Path, "."); !s.faulty[s.Root.Child(name)] && !current.faulty[current.Root.Child(name)] {
			s.report(upgraderMisfit(s.Owner, m))
		}
	}
}

// upgrade runs u once, and also reports whether a conversion failed below the
// top of a value.
func (s *Subject) upgrade(ctx context.Context, u resource.StateUpgrader, current *Subject, state []byte) (misfits []misfit, atField bool) {
	raw := &tfprotov6.RawState{JSON: state}
	prior, err := raw.Unmarshal(s.Root.TerraformDecoded())
	if err != nil {
		return nil, false
	}
	resp := resource.UpgradeStateResponse{State: tfsdk.State{Schema: current.Live.Value.(schema.Schema)}}
	// A panic most likely means that the upgrader wants a client.
	panicked := safe.Call(func() {
		u.StateUpgrader(ctx, resource.UpgradeStateRequest{RawState: raw, State: &tfsdk.State{Schema: *u.PriorSchema, Raw: prior}}, &resp)
	})
	texts := fmt.Sprint(panicked)
	for _, d := range resp.Diagnostics.Errors() {
		texts += d.Summary() + "\n" + d.Detail() + "\n"
		if d, ok := d.(diag.DiagnosticWithPath); ok && d.Summary() == "Value Conversion Error" {
			misfits = append(misfits, s.misfitsIn(d)...)
			atField = atField || len(d.Path().Steps()) > 0
		}
	}
	for _, match := range objectFaults.FindAllStringSubmatch(texts, -1) {
		// Our own map key is no fault of the upgrader's.
		if name := match[2] + match[3]; name != madeUpKey {
			misfits = append(misfits, misfit{Writing: true, Text: match[1] + ": " + name})
		}
	}
	if panicked == nil && !resp.Diagnostics.HasError() && resp.DynamicValue == nil && !resp.State.Raw.IsNull() {
		misfits = staleValue(resp.State.Raw, current.Root)
	}
	return misfits, atField
}

// What the framework says of a struct that does not fit, whatever the values.
var (
	objectFaults = regexp.MustCompile(`(?s)((?:Missing|Extra) Object Attribute Value).*?Object Attribute Name(?: \((\w+)\)|: (\w+))`)
	fieldLists   = regexp.MustCompile(`(Struct|Object) defines fields not found in \w+: ([\w, ]+)\.`)
	structInText = regexp.MustCompile(`convert tftypes\.Value into (.+?)\. This is always|Struct: (.+)\n`)
	readFaults   = regexp.MustCompile(`Cannot use attr\.Value|can't unmarshal tftypes|cannot reflect|know how to reflect|struct tags|embedded by a pointer|cannot convert number|expected a \w+ type|map keys must|Reflection for dynamic types`)
	setFaults    = regexp.MustCompile(`convert from (struct|slice|map)|Expected framework type|cannot use type|cannot construct`)
)

func (s *Subject) misfitsIn(d diag.DiagnosticWithPath) []misfit {
	names := route.OfPath(d.Path()).Names()
	n, rest := route.Follow(s.Root, route.OfNames(names).Steps, (*tree.Node).Served)
	_, text, _ := strings.Cut(d.Detail(), "\n\n")
	m := misfit{Writing: setFaults.MatchString(d.Detail())}
	if match := structInText.FindStringSubmatch(d.Detail()); match != nil {
		m.Struct = match[1] + match[2]
	}
	var misfits []misfit
	for _, list := range fieldLists.FindAllStringSubmatch(text, -1) {
		m.Lacks, m.Adds = list[1] == "Object", list[1] == "Struct"
		for name := range strings.SplitSeq(strings.NewReplacer(", and ", ", ", " and ", ", ").Replace(list[2]), ", ") {
			m.Path = strings.Join(append(slices.Clip(names), name), ".")
			misfits = append(misfits, m)
		}
	}
	// Real state holds a null only where the user could leave one.
	meetsNull := strings.Contains(text, "cannot handle null values") && len(rest) == 0 && !n.Flags().Computed && !n.Flags().Required
	if misfits == nil && (meetsNull || m.Writing || readFaults.MatchString(text)) {
		m.Path, m.Text = strings.Join(names, "."), text
		misfits = append(misfits, m)
	}
	return misfits
}

// staleValue finds what is wrong with a result that was not made by Set, such
// as old state passed on as it is.
func staleValue(result tftypes.Value, current *tree.Node) (misfits []misfit) {
	wanted := current.TerraformDecoded()
	_, err := tfprotov6.NewDynamicValue(wanted, result)
	want, _ := tree.TerraformTree(wanted, new(tree.Node))
	got, _ := tree.TerraformTree(result.Type(), new(tree.Node))
	compare.Trees(want, got, func(d compare.Difference) {
		m := misfit{Writing: true, Path: strings.Join(d.Path(), "."), Lacks: d.Got == nil || d.Misspelt(), Adds: d.Want == nil}
		if err != nil && !m.Lacks && !m.Adds && d.Want.Kind != tree.Dynamic {
			m.Text = "the value is of kind " + d.Got.Kind.String() + ", and the schema has " + d.Want.Kind.String()
		}
		// The framework looks up each attribute of the result in the schema.
		if m.Adds && d.WantIn == want || err != nil && (m.Lacks || m.Text != "") {
			misfits = append(misfits, m)
		}
	})
	return misfits
}

// misfit is a struct or value of an upgrader's that does not fit a schema.
type misfit struct {
	// Writing tells the current schema from the prior one.
	Writing bool
	// Path is dotted.
	Path string
	// Struct is the Go type, if the framework named it.
	Struct string
	// Lacks and Adds are set for a missing field and a surplus one. Otherwise
	// Text has the framework's words.
	Lacks, Adds bool
	Text        string
}

// upgraderMisfit words a misfit that the upgrader of the prior schema o has.
func upgraderMisfit(o finding.Owner, m misfit) finding.Finding {
	_, version, _ := strings.Cut(o.Schema, ":")
	does, schema := "reads old state into", "its PriorSchema"
	if m.Writing {
		does, schema = "writes the new state from", "the current schema"
	}
	msg := finding.Message{
		Case:    "misfit",
		Summary: "Upgrader Does Not Fit the Schema",
		Problem: fmt.Sprintf("%s has an upgrader from version %s that %s a value which does not fit %s.",
			say.Subject(finding.Owner{Kind: o.Kind, Name: o.Name}), version, does, schema),
		Effect: `Users with state of that version get "Value Conversion Error" or "Unable to Convert State" on every plan.`,
	}
	if m.Struct != "" {
		msg.Rows = append(msg.Rows, finding.Row{Label: "struct", Text: say.OneLine(say.Shorten(m.Struct, 200))})
	}
	if m.Path != "" {
		msg.Rows = append(msg.Rows, finding.Row{Label: "path", Text: say.Quote(m.Path)})
	}
	switch {
	case m.Lacks:
		msg.Fix = "Give the struct a field for " + say.Quote(m.Path) + ", which " + schema + " has."
	case m.Adds:
		msg.Fix = "Remove the struct's field for " + say.Quote(m.Path) + ", which " + schema + " does not have."
	default:
		msg.Rows = append(msg.Rows, finding.Row{Label: "error", Text: say.OneLine(m.Text)})
		msg.Fix = "Use a struct or value that matches " + schema + " there."
	}
	return msg.Finding(o, UpgraderResult, say.SplitPath(m.Path), finding.Error)
}
