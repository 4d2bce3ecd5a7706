package code

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/finding"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/rules/rule"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/rules/say"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/schema/tree"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/source/interp"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/source/trace"
)

// ZeroValue is the rule's ID.
const ZeroValue finding.Rule = "zero-value"

var zeroValueRule = rule.Rule{
	ID: ZeroValue, Runs: rule.Source,
	Finds: "a list, set, map or object left at its Go zero value",
	Cases: []string{"zero", "nil-pointer"},
	Doc: `
~~~go
resp.State.Set(ctx, model{Name: name})                                        // faulty: Tags is a types.Set
resp.State.Set(ctx, model{Name: name, Tags: types.SetNull(types.StringType)}) // fixed
~~~

The zero value of ~types.List~, ~types.Set~, ~types.Map~ and ~types.Object~ has no element or attribute types. Users see ~Value Conversion Error~, with ~!!! MISSING TYPE !!!~ in its text. In a constructor it gives ~Invalid Object Attribute Type~ or the like.

The same goes for a custom value that embeds one, such as ~timeouts.Value~. If it overrides ~Type~, the provider may panic with ~invalid memory address or nil pointer dereference~.

A nil pointer to any of the framework's values, such as a ~*types.String~, makes ~Set~ panic with ~called using nil~.

It is an error if the value is zero on every path, or if leaving one attribute unset makes it so. It is a warning if it is zero in every element or object that the API gives, or if the attribute is optional and an API that gives back nothing for it makes it so. Otherwise it is a note. The zero value of a string, number or bool is a valid null.
`,
}

// isUntyped reports whether c is a zero value that lacks the types which its place has.
func isUntyped(e trace.Put, c trace.Candidate) bool {
	return c.Zero != nil && c.Kind.HasMembers() && c.Kind == e.Want.Kind && (len(e.Want.Children) > 0 || c.Kind != tree.Object)
}

// whereAny returns the condition that a place is given any of the candidates that pass test.
// They are judged together, since a fault on every branch is certain whichever is taken.
func whereAny(e trace.Put, test func(trace.Candidate) bool) interp.Value {
	var where interp.Value = interp.Bool(false)
	for _, c := range e.Candidates {
		if test(c) {
			where = interp.Or(where, c.When)
		}
	}
	return where
}

func zeroValues(e trace.Put) (found []finding.Finding) {
	for _, c := range e.Candidates {
		if !isUntyped(e, c) || e.Judge(c.When).Certainty == interp.Never {
			continue
		}
		found = append(found, zeroValue(e, c))
	}
	return found
}

func zeroValue(e trace.Put, c trace.Candidate) finding.Finding {
	holder, null := "a "+say.GoName(cmp.Or(c.Embedder, c.Zero).Ref()), nullOf(e.Place)
	if e.Field != "" {
		holder = "the field " + e.Field + ", " + holder + ","
	}
	m := finding.Message{
		Case:    "zero",
		Summary: "Value Is Left at Its Zero Value",
		Problem: fmt.Sprintf("%s gives %s for %s without assigning it, so it has no type.", say.Subject(e.Owner), holder, say.PlaceIn(e.Place, e.Built)),
		Effect:  e.Call + ` fails with "Value Conversion Error", which names a "!!! MISSING TYPE !!!" or an empty object.`,
		Fix:     "Assign it on every path. Where there is no value, use " + null + ".",
	}
	if c.Embedder != nil {
		m.Effect = e.Call + ` fails with "Value Conversion Error", or panics with "nil pointer dereference".`
		m.Fix = "Assign it on every path. Where there is no value, set the value that it embeds to " + null + "."
	}
	if e.Exact {
		m.Effect = e.Call + ` fails with "Invalid Object Attribute Type" or the like, which names a "!!! MISSING TYPE !!!" or an empty object.`
	}
	severity := explainZero(&m, e)
	var path []string
	if !e.Built {
		path = e.Place.Path()
	}
	f := m.Finding(e.Owner, ZeroValue, path, severity)
	f.Position, f.TieBreak = e.Locate(c.Origin), cmp.Or(e.Field, e.Place.Name)
	if e.Built {
		f.Variant = strings.Join(e.Place.Path(), ".")
	}
	return atCall(f, e.Site, "it is given to "+e.Call+" here")
}

// explainZero says in m when a place is given a zero value, and returns how grave that is.
func explainZero(m *finding.Message, e trace.Put) finding.Severity {
	zero := whereAny(e, func(c trace.Candidate) bool { return isUntyped(e, c) })
	switch v, flags := e.Judge(zero), e.Place.Flags(); {
	case v.Certainty == interp.Certain:
		return explain(m, v, finding.Note)
	case e.JudgeWhere(e.Present, zero).Certainty == interp.Certain:
		m.Effect += " That happens whenever what holds it is there."
	case v.Certainty == interp.Likely && flags.Optional && !flags.Computed:
		m.Effect += " That happens when the API gives nothing for it, as it may for any user who leaves it unset."
	default:
		return explain(m, v, finding.Note)
	}
	return finding.Warning
}
