package code

import (
	"fmt"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/finding"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/rules/live"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/rules/model"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/rules/say"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/schema/tree"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/source/interp"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/source/trace"
)

// refusedCalls words the calls that the framework refuses for what they are given. Each
// belongs to the rule whose faults are most like it.
func refusedCalls(e trace.Refusal) []finding.Finding {
	v := e.Judge(e.When)
	if v.Certainty == interp.Never || v.Certainty != interp.Certain && (e.For == trace.LengthOfNull || e.For == trace.LengthOfUnknown) {
		return nil
	}
	id, m := refusalMessage(e)
	m.Problem = say.Subject(e.Owner) + " " + m.Problem
	severity := explain(&m, v, finding.Note)
	if e.Dropped && e.For != trace.NilValue {
		severity = severity.AtMost(finding.Warning)
	}
	var path []string
	if e.Place != nil && !e.Built {
		path = e.Place.Path()
	}
	f := m.Finding(e.Owner, id, path, severity)
	f.Hint.Declared = path
	if e.For == trace.NilValue {
		f.TieBreak = e.Place.Name
	}
	return []finding.Finding{atCall(f, e.Site, "")}
}

// refusalMessage returns a message whose Problem lacks its subject.
func refusalMessage(e trace.Refusal) (finding.Rule, finding.Message) {
	const conversionFails = ` fails with "Value Conversion Error".`
	switch e.For {
	case trace.UntypedNil:
		return model.ModelType, finding.Message{
			Case: "untyped-nil", Summary: "Value Is an Untyped Nil",
			Problem: fmt.Sprintf("gives %s a bare nil for %s, which has no Go type to convert.", e.Call, say.PlaceIn(e.Place, e.Built)),
			Effect:  e.Call + conversionFails,
			Fix:     "Use " + nullOf(e.Place) + ".",
		}
	case trace.NilValue:
		return ZeroValue, finding.Message{
			Case: "nil-pointer", Summary: "Pointer to a Value Is Nil",
			Problem: fmt.Sprintf("gives a nil %s for %s.", model.TypeName(e.GoType), say.PlaceIn(e.Place, e.Built)),
			Effect:  e.Call + ` calls its methods, and panics with "called using nil" or "nil pointer dereference".`,
			Fix:     "Use " + model.TypeName(e.GoType.Elem()) + " with no pointer. It has a null of its own.",
		}
	case trace.PointerToInterface:
		return model.ModelType, finding.Message{
			Case: "pointer-to-interface", Summary: "Target Is a Pointer to an Interface",
			Problem: fmt.Sprintf("gives %s the address of an interface to fill, and not that of a model.", e.Call),
			Effect:  e.Call + conversionFails,
			Fix:     "If the interface holds a pointer, pass it as it is, with no &.",
		}
	case trace.NoSuchArgument:
		return model.ModelType, finding.Message{
			Case: "argument-position", Summary: "Function Reads an Argument That It Lacks",
			Problem: fmt.Sprintf("gives %s a position at which it declares no parameter.", e.Call),
			Effect:  `The call fails with "Invalid Argument Data Position".`,
			Fix:     "Count the positions from 0. The variadic arguments all share the last.",
		}
	case trace.IdentityIsNoString:
		return model.ModelType, finding.Message{
			Case: "passthrough", Summary: "Import Passes On an Identity That Is No String",
			Problem: fmt.Sprintf("gives %s %s, which is %s. It reads only strings.", e.Call, say.At(e.Place), say.A(say.Shape(e.Place))),
			Effect:  "An import by identity" + conversionFails,
			Fix:     "Read it with req.Identity.GetAttribute, and set it with resp.State.SetAttribute.",
		}
	case trace.UntypedState:
		return live.UpgraderResult, finding.Message{
			Case: "starts-with-attribute", Summary: "Upgrader Starts Its State with SetAttribute",
			Problem: fmt.Sprintf("sets %s in an upgrader's response, whose state has no type until it is set whole.", say.At(e.Place)),
			Effect:  `Users with old state get "State Write Error" or the like on every plan.`,
			Fix:     "Fill a model of the present schema, and give it to resp.State.Set.",
		}
	}
	what := map[trace.Ground]string{trace.LengthOfNull: "null", trace.LengthOfUnknown: "unknown"}[e.For]
	return model.ModelNull, finding.Message{
		Case: "length-of-" + what, Summary: "Length of a Value That Can Be " + say.Capital(what),
		Problem: fmt.Sprintf("calls Length on %s, which can be %s.", say.At(e.Place), what),
		Effect:  `The provider then panics with "cannot call Length on ` + say.A(what) + `".`,
		Fix:     "Set Unhandled" + say.Capital(what) + "AsZero in its options, or check Is" + say.Capital(what) + " first.",
	}
}

// nullOf returns the Go for a null of n's type.
func nullOf(n *tree.Node) string {
	n, argument := n.Decoded(), ""
	if n.Elem() != nil {
		argument = say.TypeExpr(n.Elem())
	} else if n.Kind.HasMembers() {
		argument = "attrTypes"
	}
	return "types." + n.Kind.String() + "Null(" + argument + ")"
}
