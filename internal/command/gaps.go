package command

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/command/module"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/command/report"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/finding"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/rules/live"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/source/trace"
)

// nothingChecked says why a provider has no type that could be checked.
func nothingChecked(found []finding.Finding) error {
	if failed := unchecked(found); len(failed) > 0 {
		return errors.New("no type could be checked. " + failed[0].Problem)
	}
	return errors.New(`the provider lists no resource, data source or other type, so nothing was checked.
If its constructor needs real arguments, give them with -provider. If build tags or environment variables choose its types, set those`)
}

// unchecked returns the findings which say that something could not be checked.
func unchecked(found []finding.Finding) []finding.Finding {
	return slices.DeleteFunc(slices.Clone(found), func(f finding.Finding) bool { return f.Rule != live.Uncheckable })
}

func ownersOf(found []finding.Finding) (owners []finding.Owner) {
	for _, f := range found {
		owners = append(owners, f.Owner)
	}
	return owners
}

// noteGaps records each part of the provider that the run left out. The findings
// that say so may be accepted, and these stay.
func (a *analysis) noteGaps(m *module.Module, roots []*module.Package, schemaFindings []finding.Finding, coverage trace.Coverage) {
	unread := ownersOf(unchecked(schemaFindings))
	for _, o := range slices.Concat(unread, coverage.Unfollowed) {
		a.scope.incomplete[finding.Owner{Kind: o.Kind, Name: o.Name}] = true
	}
	gap := func(format string, names []string) {
		if len(names) > 0 {
			a.Gaps = append(a.Gaps, fmt.Sprintf(format, report.Some(names)))
		}
	}
	gap("%s", namesOf(unread))
	gap("some code of %s, as -v says", namesOf(coverage.Unfollowed))
	gap("%s, which the provider does not list", append(coverage.Unlisted, m.UnimportedTypes(roots)...))
	if preview := m.FrameworkPreview(); preview != "" {
		a.Gaps = append(a.Gaps, "what is new in framework "+preview)
	}
	imported := m.Closure(roots...)
	if slices.ContainsFunc(imported, func(p *module.Package) bool {
		return strings.HasPrefix(p.ImportPath, "github.com/hashicorp/terraform-plugin-mux/")
	}) &&
		slices.ContainsFunc(imported, func(p *module.Package) bool { return p.IsOwn() && p.UsesSDK() }) {
		a.Gaps = append(a.Gaps, "what it serves through SDKv2")
	}
}

// namesOf names each owner once, as Terraform would.
func namesOf(owners []finding.Owner) (names []string) {
	for _, o := range owners {
		name := report.Describe(finding.Finding{Owner: o})
		if o.Name == "" {
			name = "each " + string(o.Kind) + " that could not be listed"
		}
		names = append(names, name)
	}
	slices.Sort(names)
	return slices.Compact(names)
}
