package code

import (
	"cmp"
	"reflect"
	"slices"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/finding"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/rules/model"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/rules/say"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/schema/gotype"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/schema/lifecycle"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/schema/tree"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/source/interp"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/source/trace"
)

// metByCall returns what one call meets at n, in the operation that makes it.
func metByCall(c trace.Conversion, n *tree.Node) (needs []model.Need) {
	if c.Input == nil || n.Facts == nil {
		return nil
	}
	if unknown := unknownMet(c.Input, n); !c.AllowsUnknown && unknown.Exists() {
		if n == c.Declared && c.OfElements && holdsValues(c.GoType) {
			// It takes unknown elements, and fails only if the collection is unknown as a whole.
			unknown.Severity = unknown.Severity.AtMost(finding.Warning)
		}
		needs = append(needs, weighed(unknown, func() trace.Verdict { return c.CanBeUnknown(n) }))
	}
	if null := nullMet(c.Input, n); !c.AllowsNull && null.Exists() {
		needs = append(needs, weighed(null, func() trace.Verdict { return c.CanBeNull(n) }))
	}
	if c.ByPath && n == c.Declared && !c.AllowsNull {
		needs = append(needs, metAround(c, n)...)
	}
	return needs
}

// metAround returns the nulls that n takes from what is around it.
func metAround(c trace.Conversion, n *tree.Node) (needs []model.Need) {
	for at := n.Holder(); at != nil; at = at.Holder() {
		null := nullMet(c.Input, at)
		switch {
		case !null.Exists():
			continue
		case at.Parent != nil:
			null.When = "with " + say.At(at) + ", which is null " + null.When
		}
		needs = append(needs, weighed(null, func() trace.Verdict { return c.CanBeNull(at) }))
	}
	return needs
}

// weighed returns a need that stands only if the checks in the code let a user bring it about.
// For a note it is enough that they do not rule it out.
func weighed(need model.Need, can func() trace.Verdict) model.Need {
	severity := need.Severity
	need.Weigh = func() finding.Severity {
		switch v := can(); {
		case v.Certainty == interp.Certain:
			return severity.AtMost(finding.ErrorUnless(v.MayBeRefused))
		case v.Certainty != interp.Never && severity == finding.Note:
			return severity
		}
		return ""
	}
	return need
}

// holdsValues reports whether t is a slice or map of the framework's values.
func holdsValues(t gotype.Type) bool {
	return (t.Kind() == reflect.Slice || t.Kind() == reflect.Map) && t.Elem().Implements(gotype.AttrValue)
}

// nullMet words the reason for which n is null, if a user can bring that about.
func nullMet(in *lifecycle.Input, n *tree.Node) model.Need {
	if in.NullAfterImport(n) {
		return model.Need{When: "in the Read that follows an import, since ImportState does not set it", Severity: finding.Error}
	}
	switch in.Null(n) {
	case lifecycle.Creating:
		return model.Need{Whole: "req.State", When: "in a plan to create", Severity: finding.Error}
	case lifecycle.Destroying:
		return model.Need{Whole: map[lifecycle.Source]string{lifecycle.Config: "req.Config", lifecycle.Planned: "req.Plan"}[in.Source], When: "in a plan to destroy", Severity: finding.Error}
	case lifecycle.Unsaved:
		return model.Need{Whole: "resp.State", When: "until something is set in it", Severity: finding.Error}
	case lifecycle.Missing:
		if in.Source == lifecycle.Meta {
			return model.Need{Whole: "req.ProviderMeta", When: "in a module with no provider_meta block", Severity: finding.Error}
		}
		return model.Need{Whole: "req.Identity", When: "after an import by ID, and in every refresh under OpenTofu", Severity: finding.Warning}
	case lifecycle.Allowed:
		return model.Need{When: "when a caller passes null, which AllowNullValue permits", Severity: finding.Error}
	case lifecycle.WrittenNull:
		return model.NullMember
	case lifecycle.WriteOnly:
		return model.NullWriteOnly
	case lifecycle.Computed:
		return model.NullInConfig
	case lifecycle.Unset:
		switch isComputed := n.Flags().Computed && in.Source != lifecycle.Config; {
		case isComputed && in.Source == lifecycle.State:
		case !in.Schema.Owner.Served():
			// An old release may have filled it in, whatever its schema said.
			return model.Need{When: model.NullUnset.When, Severity: finding.Warning}
		default:
			return model.NullUnset
		}
	}
	return model.Need{}
}

// unknownMet is nullMet for an unknown.
func unknownMet(in *lifecycle.Input, n *tree.Node) model.Need {
	switch in.Unknown(n) {
	case lifecycle.Allowed:
		return model.Need{Unknown: true, When: "when a caller passes an unknown, which AllowUnknownValues permits", Severity: finding.Error}
	case lifecycle.Unset:
		return model.Need{Unknown: true, When: "in " + string(in.Operation) + " if it is not configured, being computed with no default", Severity: finding.Error}
	case lifecycle.Variable:
		return variableMet(in.Operation, n)
	}
	return model.Need{}
}

func variableMet(operation lifecycle.Operation, n *tree.Node) model.Need {
	// Few users write a whole object of a collection, or a single block, that way.
	isRare := n.Kind == tree.Object && (n.Role == tree.Block || !n.IsNamed())
	need := model.Need{Unknown: true, When: "in validation, when it is set from a variable or another resource", Severity: finding.Error, Inherited: true}
	switch {
	case operation != lifecycle.Validate:
		need.When, need.Severity = "in "+string(operation)+", when it is set from a resource that is yet to be created", finding.Warning
		isRare = isRare || operation == lifecycle.Configure || n.Role == tree.Block
	case n.Role == tree.Block:
		need.When = "in validation, when a dynamic block makes it from a variable"
	}
	if isRare {
		need.Severity = finding.Note
	}
	return need
}

// tellUnknownsOnce gives one cause to the findings on an attribute that can be unknown, however
// many calls meet it. The gravest speaks for them. Warnings also join those on what is inside
// the attribute, since the same early return cures them.
func tellUnknownsOnce(found []finding.Finding) []finding.Finding {
	type attribute struct {
		owner finding.Owner
		path  string
	}
	causes := map[attribute]string{}
	for _, severity := range []finding.Severity{finding.Error, finding.Warning} {
		for i := range found {
			f := &found[i]
			if f.Rule != model.ModelNull || f.Case != "unknown" || f.Severity != severity || len(f.Path) == 0 {
				continue
			}
			own, outermost := attribute{f.Owner, f.Dotted()}, attribute{f.Owner, f.Path[0] + "…"}
			if severity == finding.Warning {
				f.Cause = cmp.Or(causes[own], causes[outermost], f.Cause)
				causes[outermost] = cmp.Or(causes[outermost], f.Cause)
			} else {
				f.Cause = cmp.Or(causes[own], f.Cause)
				causes[own] = f.Cause
			}
		}
	}
	return found
}

// excuseIfRefused makes a warning of a read that fails on a null which the method goes on to refuse.
func excuseIfRefused(e trace.Return, c conversion) {
	for i := range c.found {
		f := &c.found[i]
		if f.Case == "null" && c.null != nil && slices.Equal(f.Path, c.path) && e.Succeeds() && e.Judge(c.null).Certainty == interp.Never {
			f.Severity = f.Severity.AtMost(finding.Warning)
			f.Effect += " Your own code refuses that later, so this error only takes the place of yours."
		}
	}
}
