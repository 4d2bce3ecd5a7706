package rules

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
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/inventory"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/safe"
)

// twins maps words in the framework's diagnostics to the rules that report the
// same fault more exactly.
var twins = map[string][]finding.Rule{
	"nested dynamic type":                   {finding.DynamicInCollection, finding.MissingType, finding.TypeMismatch},
	"contains an element of type":           {finding.DynamicInCollection, finding.MissingType},
	"must be computed when using default":   {finding.AttributeFlags},
	"WriteOnly":                             {finding.AttributeFlags},
	"missing the CustomType or ElementType": {finding.MissingType},
	"missing underlying type":               {finding.MissingType},
	"has a default value of":                {finding.InvalidDefault, finding.MissingType, finding.MissingAttribute},
}

// The framework's diagnostics quote the path first, if they have one.
var firstQuoted = regexp.MustCompile(`"(?:[^"\\]|\\.)*"`)

// framework passes on what the framework's own validation finds and no other
// rule has. It must run last.
func (s *Subject) framework(ctx context.Context) {
	if !s.Served() {
		return
	}
	diags, err := safe.Get(func() diag.Diagnostics {
		if def, ok := s.Value.(function.Definition); ok {
			var resp function.DefinitionValidateResponse
			def.ValidateImplementation(ctx, function.DefinitionValidateRequest{FuncName: s.Name}, &resp)
			return resp.Diagnostics
		}
		return s.Value.(interface {
			ValidateImplementation(context.Context) diag.Diagnostics
		}).ValidateImplementation(ctx)
	})
	explains := func(f finding.Finding) bool { return f.Rule == finding.MissingType || f.Rule == finding.InvalidDefault }
	if err != nil && !slices.ContainsFunc(s.Found, explains) {
		s.report(finding.NotChecked(s.Owner, fmt.Errorf("the framework's validation of it ended in a %w", err)))
	}
	if len(diags) == 0 {
		return
	}
	reported := map[finding.Rule]map[string]bool{}
	for _, f := range s.Found {
		if reported[f.Rule] == nil {
			reported[f.Rule] = map[string]bool{}
		}
		for i := range len(f.Path) + 1 {
			reported[f.Rule][strings.Join(f.Path[:i], ".")] = true
		}
	}
	for _, d := range diags {
		if !hasTwin(d, reported) {
			s.report(finding.FromFramework(s.Owner, d))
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

// Names checks the names in one of the provider's lists, as the framework does.
func Names(ctx context.Context, listed []inventory.Type, isResource func(name string) bool) []finding.Finding {
	byName := map[string][]inventory.Type{}
	for _, t := range listed {
		byName[t.Name] = append(byName[t.Name], t)
	}
	// A list that repeats every name was most likely called once too often.
	doubled := !slices.ContainsFunc(listed, func(t inventory.Type) bool { return len(byName[t.Name]) == 1 })
	var found []finding.Finding
	for name, same := range byName {
		first := same[0]
		another := slices.ContainsFunc(same, func(t inventory.Type) bool { return reflect.TypeOf(t.Impl) != reflect.TypeOf(first.Impl) })
		switch {
		case first.Kind.IsSingle():
		case name == "":
			found = append(found, finding.Unnamed(same))
		case another || len(same) > 1 && !doubled:
			found = append(found, finding.NamedTwice(same))
		case first.Kind == inventory.ListResource && !isResource(name) && !first.HasRawSchemas(ctx):
			found = append(found, finding.ListWithoutResource(first))
		}
	}
	return found
}
