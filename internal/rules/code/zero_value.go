package code

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/finding"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/rules/rule"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/rules/say"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/source/usage"
)

// ZeroValue is the rule's ID.
const ZeroValue finding.Rule = "zero-value"

var zeroValueRule = rule.Rule{
	ID: ZeroValue, Runs: rule.Source,
	Finds: "a list, set, map or object left at its Go zero value",
	Cases: []string{"zero"},
	Doc: `
~~~go
resp.State.Set(ctx, model{Name: name})                                        // faulty: Tags is a types.Set
resp.State.Set(ctx, model{Name: name, Tags: types.SetNull(types.StringType)}) // fixed
~~~

The zero value of ~types.List~, ~types.Set~, ~types.Map~ and ~types.Object~ has no element or attribute types. Users see ~Value Conversion Error~, with ~!!! MISSING TYPE !!!~ in its text. In a constructor it gives ~Invalid Object Attribute Type~ or the like.

The same goes for a custom value that embeds one, such as ~timeouts.Value~. If it overrides ~Type~, the provider may panic with ~invalid memory address or nil pointer dereference~.

It is an error if the value is zero on every path, or if leaving one attribute unset makes it so. Where it depends on the API's answer, it is a note. The zero value of a string, number or bool is a valid null.
`,
}

func zeroValues(seen *usage.Code) (found []finding.Finding) {
	for _, z := range seen.Zeros {
		holder, null := "a "+say.GoName(z.GoType), "types."+z.Place.Decoded().Kind.String()+"Null("
		if z.Field != "" {
			holder = "the field " + z.Field + ", " + holder + ","
		}
		if elem := z.Place.Decoded().Elem(); elem != nil {
			null += say.TypeExpr(elem) + ")"
		} else {
			null += "attrTypes)"
		}
		m := finding.Message{
			Case:    "zero",
			Summary: "Value Is Left at Its Zero Value",
			Problem: fmt.Sprintf("%s gives %s for %s without assigning it, so it has no type.", say.Subject(z.Owner), holder, say.PlaceIn(z.Place, z.Built)),
			Effect:  z.Call + ` fails with "Value Conversion Error", which names a "!!! MISSING TYPE !!!" or an empty object.`,
			Fix:     "Assign it on every path. Where there is no value, use " + null + ".",
		}
		if z.Embedded {
			m.Effect = z.Call + ` fails with "Value Conversion Error", or panics with "nil pointer dereference".`
			m.Fix = "Assign it on every path. Where there is no value, set the value that it embeds to " + null + "."
		}
		if z.Built && !strings.HasSuffix(z.Call, "From") {
			m.Effect = z.Call + ` fails with "Invalid Object Attribute Type" or the like, which names a "!!! MISSING TYPE !!!" or an empty object.`
		}
		severity := finding.Error
		if !z.Certain {
			severity, m.Effect = finding.Note, m.Effect+onSomeBranch
		}
		var path []string
		if !z.Built {
			path = z.Place.Path()
		}
		f := m.Finding(z.Owner, ZeroValue, path, severity)
		f.Position, f.TieBreak = z.Origin, cmp.Or(z.Field, z.Place.Name)
		if z.Built {
			f.Variant = strings.Join(z.Place.Path(), ".")
		}
		found = append(found, atCall(f, z.Site, "it is given to "+z.Call+" here"))
	}
	return found
}
