package code

import (
	"fmt"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/finding"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/rules/model"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/rules/say"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/source/trace"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/source/usage"
)

// notAPointer words a read whose target cannot be filled.
func notAPointer(c usage.Conversion) finding.Finding {
	f := finding.Message{
		Case:    "not-a-pointer",
		Summary: "Target Is Not a Pointer",
		Problem: fmt.Sprintf("%s gives %s a %s to fill, and not a pointer to one.", say.Subject(c.Owner), c.Call, model.TypeName(c.GoType)),
		Effect:  c.Call + ` fills nothing, and fails with "Value Conversion Error": "target must be a pointer".`,
		Fix:     "Pass its address, with &.",
	}.Finding(c.Owner, model.ModelType, nil, finding.Error)
	f.TieBreak, f.Repair = c.Call+" "+model.TypeName(c.GoType), &finding.Repair{Kind: finding.TakeAddress}
	return atCall(f, c.Site, "")
}

// argumentCount finds a function that reads more or fewer arguments than it declares.
func argumentCount(call trace.Arguments) []finding.Finding {
	declared := call.Schema.CountArguments()
	if declared == call.Targets {
		return nil
	}
	return []finding.Finding{atCall(finding.Message{
		Case:    "argument-count",
		Summary: "Function Reads the Wrong Number of Arguments",
		Problem: fmt.Sprintf("%s declares %s, but gives %s %s.", say.Subject(call.Owner), finding.Plural(declared, "parameter"), call.Call, finding.Plural(call.Targets, "target")),
		Effect:  `Every call fails with "Invalid Argument Data Usage".`,
		Fix:     "Pass one target for each parameter, and one for the variadic parameter.",
	}.Finding(call.Owner, model.ModelType, nil, finding.Error), call.Site, "")}
}
