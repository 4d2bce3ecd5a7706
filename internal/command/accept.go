package command

import (
	"fmt"
	"slices"
	"strings"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/command/module"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/config"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/finding"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/rules/live"
)

// accept adds an entry to the file for each finding that nothing covers, and drops
// the stale ones of its own. It returns what the file then holds, and says what it did.
func (a *analysis) accept(m *module.Module, opts Options, atStart *config.Config) (_ *config.Config, remark string, _ error) {
	// An entry that came during the run may be for code that we have not seen.
	seen := map[config.Entry]bool{}
	for _, e := range atStart.Entries {
		seen[e.Content()] = true
	}
	var change config.Change
	after, err := config.Update(m.Root, func(now *config.Config) config.Change {
		found := slices.DeleteFunc(a.applyIgnores(now), func(f finding.Finding) bool { return f.Rule == live.UnusedIgnore || opts.hides(f) })
		change = config.Change{Add: config.EntriesFor(found, a.Findings, strings.ToValidUTF8(opts.Accept, "?"))}
		for i, e := range change.Add {
			change.Add[i].With = a.scope.with(e)
		}
		for i, used := range config.Match(now.Entries, a.all()).Used {
			if e := now.Entries[i]; !used && isDroppable(e) && a.isStale(e) && seen[e.Content()] {
				change.Drop = append(change.Drop, i)
			}
		}
		return change
	}, m.Scratch.Hold)
	if err != nil {
		return nil, "", err
	}
	remark = fmt.Sprintf("Added %s to %s", finding.Plural(len(change.Add), "ignore"), after.Name())
	if len(change.Drop) > 0 {
		remark += fmt.Sprintf(", and dropped %d that covered nothing", len(change.Drop))
	}
	return after, remark + ".", nil
}

// isDroppable reports whether an entry is as -accept writes them.
func isDroppable(e config.Entry) bool { return e.IsExact() && !e.Shared }
