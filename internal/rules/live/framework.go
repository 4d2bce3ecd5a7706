package live

import (
	"context"
	"fmt"
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/function"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/finding"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/rules/rule"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/rules/say"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/safe"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/schema/gotype"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/schema/inventory"
)

// Framework is the rule's ID.
const Framework finding.Rule = "framework"

var frameworkRule = rule.Rule{
	ID: Framework, Runs: rule.Tests,
	Finds: "the framework's own diagnostics, with their owner named",
	Cases: []string{"diagnostic", "unnamed", "duplicate", "no-resource"},
	Doc: `
~~~go
"count":      schema.Int64Attribute{…} // faulty
"item_count": schema.Int64Attribute{…} // fixed
~~~

Users see, for example, ~Reserved Root Attribute/Block Name~, ~Invalid Attribute/Block Name~, ~Invalid Function Definition~, ~Resource Type Name Missing~, ~Duplicate Resource Type Defined~ or ~ListResource Type Defined without a Matching Managed Resource Type~. The framework stops at the first kind of schema that has one, and names no owner. This rule gives them all, each with its owner and an empty path, and leaves out those that another rule reports.
`,
}

// twins maps words in the framework's diagnostics to the rules that report the
// same fault more exactly.
var twins = map[string][]finding.Rule{
	"nested dynamic type":                   {DynamicInCollection, MissingType, TypeMismatch},
	"contains an element of type":           {DynamicInCollection, MissingType},
	"must be computed when using default":   {AttributeFlags},
	"WriteOnly":                             {AttributeFlags},
	"missing the CustomType or ElementType": {MissingType},
	"missing underlying type":               {MissingType},
	"has a default value of":                {InvalidDefault, MissingType, MissingAttribute},
}

// The framework's diagnostics quote the path first, if they have one.
var firstQuoted = regexp.MustCompile(`"(?:[^"\\]|\\.)*"`)

// framework passes on what the framework's own validation finds and no other
// rule has. It must run last.
func (s *Subject) framework(ctx context.Context) {
	if !s.Owner.Served() {
		return
	}
	diags, err := safe.Get(func() diag.Diagnostics {
		if def, ok := s.Live.Value.(function.Definition); ok {
			var resp function.DefinitionValidateResponse
			def.ValidateImplementation(ctx, function.DefinitionValidateRequest{FuncName: s.Owner.Name}, &resp)
			return resp.Diagnostics
		}
		return s.Live.Value.(interface {
			ValidateImplementation(context.Context) diag.Diagnostics
		}).ValidateImplementation(ctx)
	})
	explains := func(f finding.Finding) bool { return f.Rule == MissingType || f.Rule == InvalidDefault }
	if err != nil && !slices.ContainsFunc(s.found, explains) {
		s.report(NotChecked(s.Owner, fmt.Errorf("the framework's validation of it ended in a %w", err)))
	}
	if len(diags) == 0 {
		return
	}
	reported := map[finding.Rule]map[string]bool{}
	for _, f := range s.found {
		if reported[f.Rule] == nil {
			reported[f.Rule] = map[string]bool{}
		}
		for i := range len(f.Path) + 1 {
			reported[f.Rule][strings.Join(f.Path[:i], ".")] = true
		}
	}
	for _, d := range diags {
		if !hasTwin(d, reported) {
			s.report(fromFramework(s.Owner, d))
		}
	}
}

// hasTwin reports whether a rule has reported the fault of d, at or below its path.
func hasTwin(d diag.Diagnostic, reported map[finding.Rule]map[string]bool) bool {
	at, _ := strconv.Unquote(firstQuoted.FindString(d.Detail()))
	for words, rules := range twins {
		if strings.Contains(d.Detail(), words) && slices.ContainsFunc(rules, func(r finding.Rule) bool { return reported[r][at] }) {
			return true
		}
	}
	return false
}

// names checks the names in one of the provider's lists, as the framework does.
func names(ctx context.Context, l Listing) []finding.Finding {
	listed := l.Types
	byName := map[string][]inventory.Type{}
	for _, t := range listed {
		byName[t.Name] = append(byName[t.Name], t)
	}
	// A list that repeats every name, and grows with each call, was just called once too often.
	doubled := len(listed) > 1 && !slices.ContainsFunc(listed, func(t inventory.Type) bool { return len(byName[t.Name]) == 1 }) && l.Again() > len(listed)
	var found []finding.Finding
	for name, same := range byName {
		first := same[0]
		another := slices.ContainsFunc(same, func(t inventory.Type) bool { return reflect.TypeOf(t.Impl) != reflect.TypeOf(first.Impl) })
		switch {
		case first.Kind.IsSingle():
		case name == "":
			found = append(found, unnamed(same)...)
		case another || len(same) > 1 && !doubled:
			found = append(found, namedTwice(same))
		case first.Kind == finding.ListResource && l.Resources[name] == nil && !first.HasRawSchemas(ctx):
			found = append(found, listWithoutResource(first))
		}
	}
	return found
}

// fromFramework gives one of the framework's own diagnostics its owner.
func fromFramework(o finding.Owner, d diag.Diagnostic) finding.Finding {
	// What it has to say follows a preamble.
	text := d.Detail()
	if preamble, rest, ok := strings.Cut(text, "\n\n"); ok && strings.HasPrefix(preamble, "When validating") {
		text = rest
	}
	about, _ := strconv.Unquote(firstQuoted.FindString(d.Detail()))
	f := finding.Message{
		Case: "diagnostic", Variant: about,
		Summary: say.OneLine(d.Summary()),
		Problem: say.Subject(o) + " fails the framework's own validation.",
		Effect:  say.OneLine(text),
	}.Finding(o, Framework, nil, finding.ErrorUnless(d.Severity() == diag.SeverityWarning))
	f.TieBreak = f.Summary
	return f
}

// unnamed words each Go type whose Metadata gives no name.
func unnamed(all []inventory.Type) (found []finding.Finding) {
	for _, t := range all {
		f := listFault([]inventory.Type{t}, "unnamed", "Type Name Missing", say.Capital(say.A(say.KindName(t.Kind)))+" has no name.", "Set the name in its Metadata method.")
		f.Variant = gotype.RefOf(t.Impl).Name
		if !slices.ContainsFunc(found, func(other finding.Finding) bool { return other.Variant == f.Variant }) {
			found = append(found, f)
		}
	}
	return found
}

// namedTwice words types that share a name.
func namedTwice(all []inventory.Type) finding.Finding {
	owner := finding.Owner{Kind: all[0].Kind, Name: all[0].Name}
	return listFault(all, "duplicate", "Duplicate Type Defined", say.Subject(owner)+" is defined more than once.", "Give each its own name in Metadata, or list it once.")
}

// listWithoutResource words a list resource that lists no known resource.
func listWithoutResource(t inventory.Type) finding.Finding {
	return listFault([]inventory.Type{t}, "no-resource", "ListResource Type Defined without a Matching Managed Resource Type",
		say.Subject(finding.Owner{Kind: t.Kind, Name: t.Name})+" has no resource of the same name.",
		"Add that resource, or describe it with RawV5Schemas or RawV6Schemas if it is not a framework resource.")
}

func listFault(all []inventory.Type, form, summary, problem, fix string) finding.Finding {
	return finding.Message{
		Case:    form,
		Summary: summary,
		Problem: problem,
		Rows:    []finding.Row{{Label: "Go type", Text: say.Enumerate(len(all), func(i int) string { return say.GoName(gotype.RefOf(all[i].Impl)) })}},
		Effect:  "The framework refuses the whole provider.",
		Fix:     fix,
	}.Finding(finding.Owner{Kind: all[0].Kind, Name: all[0].Name}, Framework, nil, finding.Error)
}
