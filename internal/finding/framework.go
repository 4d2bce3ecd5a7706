package finding

import (
	"reflect"
	"strings"

	"github.com/hashicorp/terraform-plugin-framework/diag"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/inventory"
)

// FromFramework gives one of the framework's own diagnostics its owner.
func FromFramework(o inventory.Owner, d diag.Diagnostic) Finding {
	// What it has to say follows a preamble.
	text := d.Detail()
	if preamble, rest, ok := strings.Cut(text, "\n\n"); ok && strings.HasPrefix(preamble, "When validating") {
		text = rest
	}
	return message{
		summary: oneLine(d.Summary()),
		problem: subject(o) + " fails the framework's own validation.",
		effect:  oneLine(text),
	}.finding(o, Framework, nil, d.Severity() == diag.SeverityWarning)
}

// Unnamed words types whose Metadata gives no name.
func Unnamed(all []inventory.Type) Finding {
	return listFault(all, "Type Name Missing", capital(a(kindName(all[0].Kind)))+" has no name.", "Set the name in its Metadata method.")
}

// NamedTwice words types that share a name.
func NamedTwice(all []inventory.Type) Finding {
	owner := inventory.Owner{Kind: all[0].Kind, Name: all[0].Name}
	return listFault(all, "Duplicate Type Defined", subject(owner)+" is defined more than once.", "Give each its own name in Metadata, or list it once.")
}

// ListWithoutResource words a list resource that lists no known resource.
func ListWithoutResource(t inventory.Type) Finding {
	return listFault([]inventory.Type{t}, "ListResource Type Defined without a Matching Managed Resource Type",
		subject(inventory.Owner{Kind: t.Kind, Name: t.Name})+" has no resource of the same name.",
		"Add that resource, or describe it with RawV5Schemas or RawV6Schemas if it is not a framework resource.")
}

func listFault(all []inventory.Type, summary, problem, fix string) Finding {
	return message{
		summary: summary,
		problem: problem,
		rows:    []row{{"Go type", enumerate(len(all), func(i int) string { return goName(reflect.TypeOf(all[i].Impl)) })}},
		effect:  "The framework refuses the whole provider.",
		fix:     fix,
	}.finding(inventory.Owner{Kind: all[0].Kind, Name: all[0].Name}, Framework, nil, false)
}
