// Package code holds the rules on what a provider's source does. A rule that also
// looks at other things has its page with those.
package code

import (
	"cmp"
	"strings"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/finding"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/rules/live"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/rules/model"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/rules/rule"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/schema/snapshot"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/schema/tree"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/source/trace"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/source/usage"
)

// checks lists what each rule makes of the events that it watches. The model rules and
// attribute-path also weigh one run against another, so the watcher keeps their events.
var checks = []struct {
	*rule.Rule
	watch func(trace.Event) []finding.Finding
}{
	{&model.TypeRule, on(argumentCount)},
	{&model.TypeRule, on(refusedCalls)},
	{&valueTypeRule, on(wrongValues)},
	{&valueTypeRule, on(wrongMembers)},
	{&live.PlanModifierRule, on(needlessReplacements)},
	{&attributePathRule, nil},
	{&zeroValueRule, on(zeroValues)},
	{&unknownAfterApplyRule, on(leftUnknown)},
	{&unknownAfterApplyRule, on(savedBeforeFailing)},
	{&inconsistentResultRule, on(inconsistencies)},
	{&unknownAsUnsetRule, on(refusedUnknowns)},
	{&unknownAsUnsetRule, on(sentUnknowns)},
	{&nilDereferenceRule, on(crashes)},
	{&nilDereferenceRule, on(missingReturns)},
	{&invalidPlanRule, on(invalidPlans)},
	{&lostDiagnosticsRule, on(lostErrors)},
	{&incompleteStateRule, on(replacedAfterImport)},
	{&incompleteStateRule, on(failingImport)},
	{&incompleteStateRule, on(droppedByUpgrade)},
	{&incompleteStateRule, on(missingIdentity)},
	{&quotedValueRule, on(quotedUses)},
	{&ignoredAttributeRule, on(ignoredAttributes)},
}

// on returns a check of the events of one type.
func on[E trace.Event](check func(E) []finding.Finding) func(trace.Event) []finding.Finding {
	return func(e trace.Event) []finding.Finding {
		if e, ok := e.(E); ok {
			return check(e)
		}
		return nil
	}
}

// Rules returns those that have a check here.
func Rules() (all []*rule.Rule) {
	for _, c := range checks {
		all = append(all, c.Rule)
	}
	return all
}

// Conversion runs the model rules on one call, in its own direction.
func Conversion(framework snapshot.Framework, c usage.Conversion, meets func(*tree.Node) []model.Need) []finding.Finding {
	if c.NotPointer {
		return []finding.Finding{notAPointer(c)}
	}
	m := model.Check{
		Owner: c.Owner, Framework: framework, Call: c.Call, Built: c.Built,
		Meets:  meets,
		Absent: func(n *tree.Node) bool { return c.Absent[n] || c.Input != nil && c.Input.AlwaysNull(n) },
	}
	var found []finding.Finding
	for _, f := range m.Convert(c.GoType, c.Declared, c.Decoded, c.Writes) {
		// With the diagnostics dropped, a null or unknown just leaves the target empty.
		if c.Dropped && f.Rule == model.ModelNull {
			continue
		}
		if c.Dropped && !c.Writes {
			f.Severity = f.Severity.AtMost(finding.Warning)
		}
		found = append(found, atCall(f, c.Site, map[bool]string{false: "read here, by ", true: "written here, by "}[c.Writes]+c.Call))
	}
	return found
}

// atCall ties a finding to the call at which it shows. The note is for that
// place, if the finding points elsewhere.
func atCall(f finding.Finding, site usage.Site, note string) finding.Finding {
	if f.Position.File == "" && !f.Hint.InSchema {
		f.Position = site.Position
	} else if f.Position != site.Position && site.Position.File != "" {
		f.Related = append(f.Related, finding.Place{Position: site.Position, Note: note})
	}
	f.Cause = cmp.Or(f.Cause, f.Position.String()+" "+f.Variant+f.TieBreak)
	if site.Dropped {
		f.Effect += " The call's diagnostics are dropped, so it fails silently."
	}
	switch {
	case site.Dead:
		f.Severity = finding.Note
		f.Effect += " No method of the provider was seen to reach this code."
	case site.OnSomeBranch:
		f.Severity, f.Effect = finding.Note, strings.Replace(f.Effect, onSomeBranch, "", 1)+onSomeBranch
	case site.Owner == finding.Owner{}:
		f.Severity = f.Severity.AtMost(finding.Warning)
	}
	return f
}
