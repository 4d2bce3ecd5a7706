package finding

import (
	"errors"
	"fmt"
	"strings"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/inventory"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/walk"
)

// NotChecked words a schema, type or list that could not be checked.
func NotChecked(o inventory.Owner, why error) Finding {
	m := message{
		summary: "Schema Cannot Be Checked",
		problem: fmt.Sprintf("%s cannot be checked: %s.", subject(o), strings.TrimSuffix(oneLine(why.Error()), ".")),
		effect:  "The framework makes the same calls when Terraform needs this schema.",
		fix:     "Correct that code. The other schemas were checked.",
	}
	if o.Name == "" && o.Kind != inventory.Provider {
		m.problem = capital(a(kindName(o.Kind))) + m.problem[len(subject(o)):]
	}
	if errors.Is(why, walk.ErrTooDeep) || errors.Is(why, walk.ErrTooLarge) {
		m.effect = "The framework is likely to hang or overflow its stack on it."
		m.fix = "Look for a map of attributes or a custom type that contains itself, or that is shared at many levels."
	}
	f := m.finding(o, Uncheckable, nil, false)
	f.Repeats = errors.Is(why, inventory.ErrReturned)
	return f
}

// Stopped words a check that its context cut short.
func Stopped(why error) Finding {
	return message{
		summary: "Schema Check Was Stopped",
		problem: "The check did not finish: " + oneLine(why.Error()) + ".",
		effect:  "Some schemas were not checked.",
		blame:   "Run it again with a context that stays alive.",
	}.finding(inventory.Owner{Kind: inventory.Provider}, Uncheckable, nil, false)
}

// Crashed words a panic in the framework's GetProviderSchema.
func Crashed(why error) Finding {
	return message{
		summary: "Provider Panicked While Building Its Schemas",
		problem: "GetProviderSchema ended in a " + oneLine(why.Error()) + ".",
		effect:  "Terraform cannot use this provider.",
		fix:     "The stack is in the provider's log, with TF_LOG=ERROR.",
	}.finding(inventory.Owner{Kind: inventory.Provider}, Uncheckable, nil, false)
}

// BadIgnore words an Ignore that matched nothing or has no reason.
func BadIgnore(i Ignore, used bool) Finding {
	m := message{
		summary: "Ignore Matches Nothing",
		problem: "An Ignore matches no finding.",
		effect:  "It would hide a fault that appears there later.",
		fix:     "Remove it if the fault is fixed, or correct its fields.",
	}
	if used {
		m = message{
			summary: "Ignore Has No Reason",
			problem: "An Ignore hides a finding and does not say why.",
			fix:     "Set its Reason, so that the next reader knows when it can go.",
		}
	}
	for _, r := range []row{{"Rule", string(i.Rule)}, {"Kind", string(i.Kind)}, {"Name", i.Name}, {"Schema", i.Schema}, {"Path", i.Path}} {
		if r.text != "" || r.label == "Rule" {
			m.rows = append(m.rows, row{r.label, quote(r.text)})
		}
	}
	return m.finding(i.Owner, UnusedIgnore, splitPath(i.Path), true)
}

// More counts the errors that a response leaves out.
func More(count int) (summary, detail string) {
	return "More Schema Errors", fmt.Sprintf("%d more errors are not shown. The provider's log has them all, with TF_LOG=ERROR, and so does schemacheck.Verify in a unit test.", count)
}

// NoServer words a wrapper that was given nothing to wrap.
func NoServer() (summary, detail string) {
	return "Provider Has No Server", "The server factory given to schemacheck is nil, or returned nil. This is a bug in the provider."
}

// NotImplemented words a call that the wrapped server lacks.
func NotImplemented(call string) (summary, detail string) {
	return "Provider " + call + " Not Implemented", "The " + call + " call is not implemented by this provider."
}
