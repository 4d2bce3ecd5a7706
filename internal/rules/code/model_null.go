package code

import (
	"reflect"
	"slices"
	"strings"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/finding"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/rules/model"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/schema/gotype"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/schema/snapshot"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/schema/tree"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/source/usage"
)

// metByCall returns what one call meets at n, in the operation that makes it.
func metByCall(c usage.Conversion, n *tree.Node) (needs []model.Need) {
	in := c.Input
	if in == nil || n.Facts == nil {
		return nil
	}
	for at := range n.Lineage() {
		if c.MaybeChecked[at.Place()] {
			return nil
		}
	}
	if null := nullMet(in, n); !c.AllowsNull && !c.NotNull[n] && null != (model.Need{}) {
		needs = append(needs, null)
	}
	if unknown := unknownMet(in, n); !c.AllowsUnknown && !c.NotUnknown[n] && unknown != (model.Need{}) {
		if n == c.Declared && strings.HasSuffix(c.Call, ".ElementsAs") && holdsValues(c.GoType) {
			// It takes unknown elements, and fails only if the collection is unknown as a whole.
			unknown.Severity = unknown.Severity.AtMost(finding.Warning)
		}
		needs = slices.Insert(needs, 0, unknown)
	}
	return needs
}

// holdsValues reports whether t is a slice or map of the framework's values.
func holdsValues(t gotype.Type) bool {
	return (t.Kind() == reflect.Slice || t.Kind() == reflect.Map) && t.Elem().Implements(gotype.AttrValue)
}

func nullMet(in *usage.Input, n *tree.Node) model.Need {
	flags := n.Flags()
	switch {
	case n.Parent == nil:
		if in.Whole && in.Source != usage.Config {
			return model.Need{When: map[usage.Source]string{usage.Planned: "in a plan to destroy", usage.State: "in a plan to create"}[in.Source], Severity: finding.Warning}
		}
	case in.Source == usage.Argument && n.Parent.Parent == nil:
		if slices.ContainsFunc(in.Schema.Parameters, func(p snapshot.Parameter) bool { return p.Name == n.Name && p.AllowNull }) {
			return model.Need{When: "when a caller passes null, which AllowNullValue permits", Severity: finding.Error}
		}
	case in.Imported != nil && n.Parent.Parent == nil && !in.Imported[n.Name]:
		return model.Need{When: "in the Read that follows an import, since ImportState does not set it", Severity: finding.Error}
	case !n.Holder().Configurable() || n.Role == tree.Element:
	case n.IsType():
		if in.Source != usage.State && !slices.Contains(n.Declaration().Facts.Validators, "NoNullValues") {
			return model.NullMember
		}
	case flags.WriteOnly && in.Source != usage.Config:
		return model.NullWriteOnly
	case in.Source == usage.Config && flags.ComputedOnly():
		return model.NullInConfig
	case flags.Computed && in.Source != usage.Config:
		if d := n.Facts.Default; d != nil && d.Null && in.Source == usage.Planned && !in.Replanned(n) {
			return model.NullUnset
		}
	case model.CanBeUnset(n):
		unset := model.NullUnset
		// An old release may have filled it in, whatever its schema said.
		if !in.Schema.Owner.Served() {
			unset.Severity = finding.Warning
		}
		return unset
	}
	return model.Need{}
}

func unknownMet(in *usage.Input, n *tree.Node) model.Need {
	switch {
	case n.Parent == nil:
	case in.Source == usage.Argument && n.Parent.Parent == nil:
		if slices.ContainsFunc(in.Schema.Parameters, func(p snapshot.Parameter) bool { return p.Name == n.Name && p.AllowUnknown }) {
			return model.Need{Unknown: true, When: "when a caller passes an unknown, which AllowUnknownValues permits", Severity: finding.Error}
		}
	case in.UnknownIfUnset(n) && in.Operation != usage.Plan:
		if in.Replanned(n) {
			return model.Need{Unknown: true, When: "in a plan that leaves it unset, unless the provider's own code always plans it", Severity: finding.Note}
		}
		return model.Need{Unknown: true, When: "in " + string(in.Operation) + " if it is not configured, being computed with no default", Severity: finding.Error}
	case !in.MayHoldUnknowns() || !n.Configurable() || n.Role == tree.Element && n.Parent.Role == tree.Block:
	case in.Operation == usage.Validate:
		variable := model.Need{Unknown: true, When: "in validation, when it is set from a variable or another resource", Severity: finding.Error, Inherited: true}
		if n.Role == tree.Block {
			variable.When = "in validation, when a dynamic block makes it from a variable"
		}
		// Few users write a whole object of a collection, or a single block, that way.
		if n.Kind == tree.Object && (n.Role == tree.Block || !n.IsNamed()) {
			variable.Severity = finding.Note
		}
		return variable
	default:
		pending := model.Need{Unknown: true, When: "in " + string(in.Operation) + ", when it is set from a resource that is yet to be created", Severity: finding.Warning, Inherited: true}
		if in.Operation == usage.Configure || n.Role == tree.Block || n.Kind == tree.Object && !n.IsNamed() {
			pending.Severity = finding.Note
		}
		return pending
	}
	return model.Need{}
}
