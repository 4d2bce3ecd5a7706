package command

import (
	"fmt"
	"slices"
	"strings"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/config"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/finding"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/module"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/rules"
)

// accept adds an entry to the file for each finding that nothing covers. It returns
// what the file then holds, and a sentence that says what was done.
func (a *analysis) accept(m *module.Module, opts Options) (_ *config.Config, remark string, _ error) {
	var change config.Change
	after, err := config.Update(m.Root, func(now *config.Config) config.Change {
		found := slices.DeleteFunc(a.heed(now.Entries, false), func(f finding.Finding) bool { return f.Rule == rules.UnusedIgnore || opts.hides(f) })
		change = config.Change{Add: config.EntriesFor(found, a.Findings, strings.ToValidUTF8(opts.Accept, "?"))}
		return change
	}, m.Scratch.Hold)
	if err != nil {
		return nil, "", err
	}
	return after, fmt.Sprintf("Added %s to %s.", finding.Plural(len(change.Add), "ignore"), after.Name()), nil
}
