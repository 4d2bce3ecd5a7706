package live

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/finding"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/rules/rule"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/rules/say"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/schema/inventory"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/schema/tree"
)

// Uncheckable is the rule's ID.
const Uncheckable finding.Rule = "uncheckable"

// UncheckableRule describes it.
var UncheckableRule = rule.Rule{
	ID: Uncheckable, Runs: rule.Serving | rule.Tests | rule.Releases,

	Finds: "provider code that failed, or a schema past a limit",
	Cases: []string{"failed", "release-failed"},
	Doc: `
~~~go
func (r *thing) Schema(…) { resp.Schema = r.client.Schema() } // faulty: the client is nil before Configure
func (r *thing) Schema(…) { resp.Schema = thingSchema() }     // fixed
~~~

Users see ~Plugin did not respond~ and a stack trace. The finding names the owner and keeps the panic's text, and the other schemas are still checked. It also reports a nil provider or constructor, errors from a ~Schema~ method, a cancelled context, a ~WithModel~ name that does not exist, and a schema past these limits:

| Limit | Value |
|---|---|
| levels of nesting | 1,000 |
| attributes in one schema, with the members of their types | 5 million |

A map or type that contains itself is past the first. We cannot see that in a type that tells of its members only through a ~TerraformType~ method of its own, and it overflows the stack as it does in the framework.

The deepest real schema that we know has 12 levels.

With ~-against~ it also reports each type of the release that failed so, since that type's changes cannot be found.

It is an error in tests. A served provider only logs it, unless the framework itself panicked.
`,
}

// NotChecked words a schema, type or list that could not be checked.
func NotChecked(o finding.Owner, why error) finding.Finding {
	m := finding.Message{
		Case:    "failed",
		Summary: "Schema Cannot Be Checked",
		Problem: fmt.Sprintf("%s cannot be checked: %s.", say.Subject(o), strings.TrimSuffix(say.OneLine(why.Error()), ".")),
		Effect:  "The framework makes the same calls when Terraform needs this schema.",
		Fix:     "Correct that code. The other schemas were checked.",
	}
	if o.Name == "" && o.Kind != finding.Provider {
		m.Problem = say.Capital(say.A(say.KindName(o.Kind))) + m.Problem[len(say.Subject(o)):]
	}
	if errors.Is(why, tree.ErrTooDeep) || errors.Is(why, tree.ErrTooLarge) {
		m.Effect = "The framework is likely to hang or overflow its stack on it."
		m.Fix = "Look for a map of attributes or a custom type that contains itself, or that is shared at many levels."
	}
	f := m.Finding(o, Uncheckable, nil, finding.Error)
	if failure := new(inventory.Failure); errors.As(why, &failure) {
		f.Variant, f.TieBreak = failure.Culprit, strconv.Itoa(failure.Index)
	}
	f.Repeats = errors.Is(why, inventory.ErrReturned)
	return f
}

// Stopped words a check that its context cut short.
func Stopped(why error) finding.Finding {
	return finding.Message{
		Case:    "stopped",
		Summary: "Schema Check Was Stopped",
		Problem: "The check did not finish: " + say.OneLine(why.Error()) + ".",
		Effect:  "Some schemas were not checked.",
		Closing: "Run it again with a context that stays alive.",
	}.Finding(finding.Owner{Kind: finding.Provider}, Uncheckable, nil, finding.Error)
}

// Crashed words a panic in the framework's GetProviderSchema.
func Crashed(why error) finding.Finding {
	return finding.Message{
		Case:    "crashed",
		Summary: "Provider Panicked While Building Its Schemas",
		Problem: "GetProviderSchema ended in a " + say.OneLine(why.Error()) + ".",
		Effect:  "Terraform cannot use this provider.",
		Fix:     "The stack is in the provider's log, with TF_LOG=ERROR.",
	}.Finding(finding.Owner{Kind: finding.Provider}, Uncheckable, nil, finding.Error)
}

// NoSuchType words a model given for a type that the provider does not have.
// The nearest is the likeliest type that it does have, if any.
func NoSuchType(o, nearest finding.Owner) finding.Finding {
	m := finding.Message{
		Case:    "no-such-type",
		Summary: "Model Belongs to No Schema",
		Problem: fmt.Sprintf("WithModel names the %s %s, which is not among the schemas checked.", say.OneLine(say.KindName(o.Kind)), say.Quote(o.Name)),
		Fix:     "Correct the kind or the name.",
		Closing: "This is a mistake in the test.",
	}
	if nearest.Name != "" {
		m.Fix = "Did you mean the " + say.KindName(nearest.Kind) + " " + say.Quote(nearest.Name) + "?"
	}
	return m.Finding(o, Uncheckable, nil, finding.Error)
}

// OwnBug words a panic in schemacheck itself, so that nobody looks for it in the provider.
func OwnBug(o finding.Owner, why error) finding.Finding {
	return finding.Message{
		Case:    "own-bug",
		Summary: "Bug in schemacheck",
		Problem: say.Subject(o) + " was not fully checked, because schemacheck itself ended in a " + say.OneLine(why.Error()) + ".",
		Effect:  "That says nothing about the provider.",
		Fix:     "Please report it to schemacheck's developers, with the schema.",
		Closing: "This is a bug in schemacheck, not in the provider.",
	}.Finding(o, Uncheckable, nil, finding.Warning)
}
