package code

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/finding"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/rules/rule"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/rules/say"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/schema/route"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/schema/tree"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/source/usage"
)

// AttributePath is the rule's ID.
const AttributePath finding.Rule = "attribute-path"

var attributePathRule = rule.Rule{
	ID: AttributePath, Runs: rule.Source,
	Finds: "a constant path that names nothing",
	Cases: []string{"no-attribute"},
	Doc: `
~~~go
resp.State.SetAttribute(ctx, path.Root("harbour"), id)    // faulty
resp.State.SetAttribute(ctx, path.Root("harbour_id"), id) // fixed
~~~

Users see ~State Write Error~, ~Configuration Read Error~ or the like, with ~could not find attribute or block~. From ~PathMatches~, they see ~Invalid Path Expression for Schema~.

The rule follows constant paths into ~GetAttribute~, ~SetAttribute~, ~PathMatches~ the import passthroughs and ~resp.RequiresReplace~ (~Provider produced invalid plan~), and those that you hand to a validator or plan modifier of your own. It also finds a step of the wrong kind, such as ~AtMapKey~ on an object. It leaves alone the path of a diagnostic, which only places a message.

Code that drops the call's diagnostics may be asking whether the attribute exists. That is silent if it does exist for some type that makes the call, and otherwise a warning. After a look in the schema itself, it is a note.
`,
}

func attributePaths(paths []usage.Path) (found []finding.Finding) {
	type call struct {
		at    finding.Position
		names string
	}
	key := func(p usage.Path) call { return call{p.Position, strings.Join(p.Route.Names(), ".")} }
	follow := func(p usage.Path) (end say.DeadEnd, ok bool) {
		steps, view := p.Route.Resolved().Steps, (*tree.Node).Served
		if p.Expression {
			view = (*tree.Node).Decoded
		}
		stop, rest := route.Follow(p.Root, steps, view)
		stop = view(stop)
		end = say.DeadEnd{From: cmp.Or(p.Carrier, p.Root), Stop: stop, Rest: rest, Guess: true, Exact: !p.Expression}
		return end, len(rest) == 0 || stop.Kind == tree.Missing || stop.Kind == tree.Dynamic || stop.Facts.Faulty && stop.IsType()
	}
	exists := map[call]bool{}
	for _, p := range paths {
		if _, ok := follow(p); ok {
			exists[key(p)] = true
		}
	}
	for _, p := range paths {
		end, ok := follow(p)
		asks := p.Dropped || p.Probes
		if ok || asks && exists[key(p)] {
			continue
		}
		written := say.Expression(p.Route)
		fails := `"State Write Error", "Configuration Read Error" or the like`
		if p.Expression {
			fails = `"Invalid Path Expression for Schema"`
		} else {
			written = strings.NewReplacer("path.MatchRoot", "path.Root", "AtAnyListIndex()", "AtListIndex(…)", "AtAnyMapKey()", "AtMapKey(…)", "AtAnySetValue()", "AtSetValue(…)").Replace(written)
		}
		m := finding.Message{
			Case:    "no-attribute",
			Summary: "Path Names No Attribute",
			Problem: fmt.Sprintf("%s gives %s a path that names nothing in its schema.", say.Subject(p.Owner), p.Call),
			Rows:    []finding.Row{{Label: "path", Text: written}, end.Reaches()},
			Effect:  p.Call + " fails with " + fails + ".",
			Fix:     end.Fix(p.Route),
		}
		if p.Replaces {
			m.Effect = `A plan to update it fails with "Provider produced invalid plan".`
		}
		f := m.Finding(p.Owner, AttributePath, p.Route.Resolved().Names(), finding.ErrorUnless(asks))
		if f.TieBreak, f.Repair = written, end.Respelling(); exists[key(p)] {
			f.Repair = f.Repair.Doubted(finding.NotForAll)
		}
		if p.Carrier != nil {
			// The path is written where the validator is attached.
			f.Path, f.Hint = p.Carrier.Path(), p.Hint
			f.Related = []finding.Place{{Position: p.Position, Note: "the path is followed here"}}
			f.Variant = strings.Join(p.Route.Names(), ".")
			p.Position, f.Cause = finding.Position{}, fmt.Sprint(p.Owner, f.Path, written)
		}
		found = append(found, atCall(f, p.Site, ""))
	}
	return found
}
