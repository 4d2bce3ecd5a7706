package discover

import (
	"context"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/command/module"
)

// rootsOf returns the programs that serve a provider, or if there are none, the
// packages that may declare one. It keeps to those that the user's folder picks, and
// reports whether that left any out. Of several programs, the likeliest are the
// roots, and the rest are others.
func rootsOf(m *module.Module) (roots, others []*module.Package, narrowed bool) {
	var programs, declarers []*module.Package
	for _, path := range slices.Sorted(maps.Keys(m.Packages)) {
		p := m.Packages[path]
		if p.DepOnly {
			continue
		}
		if p.Name == "main" && slices.Contains(m.Closure(p), m.Packages[module.Framework+"/providerserver"]) {
			programs = append(programs, p)
		} else if slices.Contains(p.Imports, module.Framework+"/provider") {
			declarers = append(declarers, p)
		}
	}
	all := programs
	if all == nil {
		all = declarers
	}
	inFolder := func(p *module.Package) bool {
		rel, err := filepath.Rel(m.Dir, p.Dir)
		return err == nil && filepath.IsLocal(rel)
	}
	picked := prefer(all, inFolder)
	picked = prefer(picked, func(p *module.Package) bool { return slices.ContainsFunc(m.Closure(p), inFolder) })
	if roots = picked; programs != nil {
		// Tools that generate documents serve the provider too.
		roots = prefer(roots, func(p *module.Package) bool { return p.Dir == m.Dir })
		roots = prefer(roots, func(p *module.Package) bool {
			return p.Dir == m.Root || strings.HasPrefix(filepath.Base(p.Dir), "terraform-provider-")
		})
	}
	others = slices.DeleteFunc(slices.Clone(picked), func(p *module.Package) bool { return slices.Contains(roots, p) })
	return roots, others, len(picked) < len(all)
}

// prefer returns the packages that pass a test, or all if none does.
func prefer(all []*module.Package, test func(*module.Package) bool) []*module.Package {
	if some := slices.DeleteFunc(slices.Clone(all), func(p *module.Package) bool { return !test(p) }); len(some) > 0 {
		return some
	}
	return all
}

// Alone returns an error if another program of the module serves a provider that
// was not found, since checking one of two would pass the other unseen. It names
// the programs of which it cannot tell.
func (f Found) Alone(ctx context.Context, m *module.Module) (doubtful []string, _ error) {
	for _, program := range f.others {
		loaded, err := m.Load(ctx, []*module.Package{program})
		served, complete := resolver{module: m, loaded: loaded}.served()
		served = slices.DeleteFunc(served, func(p Provider) bool {
			return slices.ContainsFunc(f.Providers, func(known Provider) bool { return known.constructor == p.constructor })
		})
		if len(served) > 0 {
			return nil, ambiguous(program.ImportPath+" serves another", slices.Concat(f.Providers, served))
		} else if err != nil || !complete {
			doubtful = append(doubtful, program.ImportPath)
		}
	}
	return doubtful, ctx.Err()
}
