package say

import (
	"strconv"
	"strings"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/finding"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/schema/gotype"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/schema/tree"
)

// These are packages, as a finding.Repair writes them.
const (
	typesPackage = "«github.com/hashicorp/terraform-plugin-framework/types»."
	attrPackage  = "«github.com/hashicorp/terraform-plugin-framework/attr»."
)

// NameCode returns a Go type as a finding.Repair writes it, or "" for a generic or unnamed one.
func NameCode(t gotype.Ref) string {
	dot := strings.LastIndex(t.ID, ".")
	if kind := t.BaseKind(); kind != "" {
		return typesPackage + kind
	} else if dot < 0 || strings.ContainsAny(t.ID, "[*") {
		return ""
	}
	return "«" + t.ID[:dot] + "»" + t.ID[dot:]
}

// ScalarCode returns the attr.Type of one of the framework's own values that has no members, or "".
func ScalarCode(value gotype.Ref) string {
	switch kind := value.BaseKind(); kind {
	case "", "List", "Set", "Map", "Object", "Tuple":
		return ""
	default:
		return typesPackage + kind + "Type"
	}
}

// TypeCode returns the whole attr.Type of n as a finding.Repair writes it. It gives "" if that
// has a custom type or a tuple, or is so large that its author would give it a name.
func TypeCode(n *tree.Node) string {
	const mostParts = 20
	parts := 0
	var code func(*tree.Node) string
	code = func(n *tree.Node) string {
		if n, parts = n.Decoded(), parts+1; n.IsCustom() || parts > mostParts || n.Kind == tree.Tuple || n.Kind == tree.Missing || n.Kind == tree.AnyNumber {
			return ""
		} else if !n.Kind.HasMembers() {
			return ScalarCode(gotype.Base(n.Kind.String()))
		}
		var members []string
		for i := range n.Children {
			member := code(&n.Children[i])
			if member == "" {
				return ""
			} else if n.Kind != tree.Object {
				return typesPackage + n.Kind.String() + "Type{ElemType: " + member + "}"
			}
			members = append(members, strconv.Quote(n.Children[i].Name)+": "+member)
		}
		return typesPackage + "ObjectType{AttrTypes: map[string]" + attrPackage + "Type{" + strings.Join(members, ", ") + "}}"
	}
	return code(n)
}

// KeyFor returns the repair that adds the attribute n to the types of an object that lacks it, if there is one.
func KeyFor(n, object *tree.Node) *finding.Repair {
	if code := TypeCode(n); code != "" {
		return &finding.Repair{Kind: finding.AddKey, Name: n.Place().Name, New: code, Beside: object.Names()}
	}
	return nil
}
