package command

import (
	"context"
	"slices"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/command/baseline"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/command/discover"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/command/module"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/command/report"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/finding"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/rules/release"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/schema/snapshot"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/source/usage"
)

// compare adds the findings of the release rules.
func (a *analysis) compare(ctx context.Context, m *module.Module, against *baseline.Release, found discover.Found, providers []*snapshot.Provider, seen *usage.Code) error {
	current := snapshot.Join(providers)
	old, unread, err := against.Schemas(current)
	if err != nil {
		return err
	}
	if found.Narrowed && !against.IsFile() && !shareAType(old, current) {
		// The folder or the flag picks a provider that the release did not have yet.
		a.Comparison = "Not compared with " + against.Name + ", which has only another provider."
		return nil
	}
	c := release.Comparison{Release: against.Name, Old: old, New: current, Partial: against.IsFile(), Code: seen}
	c.UnreadInOld, c.UnreadInNew = unread, unchecked(a.Findings)
	conducts := against.Conducts(ctx)
	c.OldCode = func(s *snapshot.Schema) release.Conduct { return conducts(s) }
	for _, p := range m.Closure(found.Roots...) {
		if p.IsOwn() && p.UsesSDK() {
			c.MaybeInSDK = append(c.MaybeInSDK, p.Mentions)
		}
	}
	a.Findings, a.superseded = release.SplitGuesses(a.Findings)
	a.Findings, a.scope.release = append(a.Findings, c.Check()...), against
	if a.Comparison = "Compared with " + against.Name + "."; against.IsFile() {
		a.Comparison += " " + against.Omitted
	}
	if names := namesOf(append(ownersOf(unread), c.Untraced...)); names != nil {
		a.Comparison += " Not compared: " + report.Some(names) + "."
	}
	return nil
}

func shareAType(a, b *snapshot.Provider) bool {
	index := a.Index()
	return slices.ContainsFunc(b.Types, func(t *snapshot.Type) bool { return index[finding.Owner{Kind: t.Kind, Name: t.Name}] != nil })
}
