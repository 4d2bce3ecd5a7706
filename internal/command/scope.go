package command

import (
	"slices"
	"strings"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/command/baseline"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/command/discover"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/command/module"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/config"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/finding"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/rules/live"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/rules/release"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/schema/snapshot"
)

// scope is what one run could have found. An ignore for anything else is not stale.
type scope struct {
	// flags holds those that chose other code than a run with none would check.
	flags []string
	// release is set if there was a comparison.
	release *baseline.Release
	// listed holds the names of the types, and incomplete those that were not wholly
	// checked. One of those with no name stands for any that could not be listed.
	listed     map[string]bool
	incomplete map[finding.Owner]bool
	// These are set if the module may have other providers, and if other build tags
	// give other code.
	hasOtherProviders, hasOtherBuilds bool
}

// scopeOf compares what was checked with what the file's own settings would choose.
func scopeOf(m *module.Module, opts Options, settings *config.Config, found discover.Found, providers []*snapshot.Provider) scope {
	s := scope{listed: map[string]bool{}, incomplete: map[finding.Owner]bool{}, hasOtherProviders: found.Narrowed}
	if tags := sortedTags(m.BuildTags()); tags != sortedTags(settings.Tags) {
		s.flags = append(s.flags, "-tags "+tags)
	}
	if found.Narrowed && (opts.Provider == "" || opts.Provider != settings.Provider) {
		s.flags = append(s.flags, "-provider "+found.Providers[0].Flag)
	}
	s.hasOtherBuilds = slices.ContainsFunc(m.Closure(found.Roots...), func(p *module.Package) bool { return p.IsOwn() && p.HasOtherBuilds() })
	for _, p := range providers {
		for _, t := range p.Types {
			s.listed[t.Name] = true
		}
	}
	return s
}

func sortedTags(tags string) string {
	return strings.Join(slices.Sorted(slices.Values(strings.Fields(strings.ReplaceAll(tags, ",", " ")))), ",")
}

// with returns what this run writes in the with key of an entry.
func (s scope) with(e config.Entry) string {
	if s.release != nil && s.release.ID != "" && release.IsNeededFor(e.Rule, e.Form()) {
		return strings.Join(append(slices.Clip(s.flags), "-against "+s.release.ID), " ")
	}
	return strings.Join(s.flags, " ")
}

// couldMeet reports whether this run would have found the fault of an entry.
func (s scope) couldMeet(e config.Entry) bool {
	isAbsent := e.Name != "" && !s.listed[e.Name]
	switch needsRelease := release.IsNeededFor(e.Rule, e.Form()); {
	case e.Rule != live.Uncheckable && (s.incomplete[finding.Owner{Kind: e.Kind, Name: e.Name}] || isAbsent && s.incomplete[finding.Owner{Kind: e.Kind}]):
		return false
	case needsRelease && s.release == nil:
		return false
	case e.Case != "":
		return e.With == s.with(e) && (!needsRelease || s.release.ID != "")
	case needsRelease:
		// It does not say which release it was for. One for every type would hide
		// all later breaks, so that is worth a warning.
		return e.Name == "" && !e.IsExact()
	}
	// It does not say which flags it was for.
	return !s.hasOtherBuilds && (!s.hasOtherProviders || !isAbsent)
}
