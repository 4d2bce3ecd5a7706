package rules

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/finding"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/schema/gotype"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/schema/tree"
)

// subject starts a sentence about an owner: `Resource "examplecloud_thing"`.
func subject(o finding.Owner) string {
	if o == (finding.Owner{}) {
		return "This code"
	}
	name := kindName(o.Kind)
	if o.Name != "" {
		name += " " + quote(o.Name)
	} else {
		name = "the " + name
	}
	switch label, n, _ := strings.Cut(o.Schema, ":"); label {
	case finding.Identity:
		name = "the identity of " + name
	case finding.Prior:
		name = "the PriorSchema for version " + n + " of " + name
	case finding.IdentityPrior:
		name = "the PriorSchema for identity version " + n + " of " + name
	case finding.Move:
		name = "the SourceSchema of state mover " + n + " of " + name
	}
	return capital(name)
}

func kindName(k finding.Kind) string {
	return cmp.Or(strings.ReplaceAll(string(k), "-", " "), "schema")
}

func capital(s string) string { return strings.ToUpper(s[:1]) + s[1:] }

// shorten cuts the middle out of a text longer than limit.
func shorten(s string, limit int) string {
	if len(s) <= limit {
		return s
	}
	return strings.ToValidUTF8(s[:limit/2]+"…"+s[len(s)-limit/2:], "")
}

func quote(name string) string { return strconv.Quote(shorten(name, 300)) }

func quotePath(path []string) string { return quote(strings.Join(path, ".")) }

// at quotes the path of n.
func at(n *tree.Node) string { return quotePath(n.Path()) }

// enumerate joins the first few of count items.
func enumerate(count int, item func(int) string) string {
	const most = 8
	items := make([]string, min(count, most))
	for i := range items {
		items[i] = item(i)
	}
	if count > most {
		return fmt.Sprintf("%s and %d more", strings.Join(items, ", "), count-most)
	}
	return strings.Join(items, ", ")
}

// childNames lists the children of an object.
func childNames(n *tree.Node) string {
	return cmp.Or(enumerate(len(n.Children), func(i int) string {
		if name := n.Children[i].Name; name == "" || len(name) > 80 || strings.Trim(name, "abcdefghijklmnopqrstuvwxyz0123456789_") != "" {
			return quote(name)
		}
		return n.Children[i].Name
	}), "no attributes")
}

// typeExpr returns Go for the attr.Type of n, without the attributes of objects.
func typeExpr(n *tree.Node) string { return nestedTypeExpr(n, 0) }

func nestedTypeExpr(n *tree.Node, depth int) string {
	n = n.Decoded()
	switch {
	case n.IsCustom():
		return typeName(n) + "{…}"
	case n.Kind == tree.Missing || depth > 3:
		return "…"
	case n.Kind == tree.Object:
		return "types.ObjectType{AttrTypes: …}"
	case n.Kind == tree.Tuple:
		return "types.TupleType{ElemTypes: …}"
	case n.Elem() != nil:
		return "types." + n.Kind.String() + "Type{ElemType: " + nestedTypeExpr(n.Elem(), depth+1) + "}"
	}
	return "types." + n.Kind.String() + "Type"
}

// shape says what n is in Terraform's words: "map of objects".
func shape(n *tree.Node) string { return nestedShape(n, "", 0) }

func nestedShape(n *tree.Node, plural string, depth int) string {
	word := strings.ToLower(n.Kind.String()) + plural
	switch {
	case n.Kind == tree.Missing:
		return "nothing"
	case n.Kind == tree.Dynamic:
		return "dynamic value" + plural
	case n.Kind == tree.AnyNumber:
		return word
	case n.Kind.IsNumber():
		return "number" + plural + " (" + n.Kind.String() + ")"
	case n.Kind == tree.Tuple:
		return fmt.Sprintf("%s of %d", word, len(n.Children))
	case n.Elem() != nil && depth < 3:
		return word + " of " + nestedShape(n.Elem(), "s", depth+1)
	}
	return word
}

// a puts the indefinite article before a phrase.
func a(phrase string) string {
	if strings.ContainsAny(phrase[:1], "aeiou") {
		return "an " + phrase
	}
	return "a " + phrase
}

// place names n, which may be an element: `each element of "ports"`.
func place(n *tree.Node) string {
	switch holder := n.Holder(); {
	case holder == nil || n.IsNamed():
		return at(n)
	case holder.Kind == tree.Tuple:
		return "element " + n.Name + " of the tuple in " + at(n)
	}
	return "each element of " + at(n)
}

// customField names the field that holds the custom type which n is part of.
func customField(n *tree.Node) string {
	declaration := n.Declaration()
	if declaration.Role == tree.Element {
		return "the NestedObject.CustomType of " + at(declaration)
	}
	return "the CustomType of " + at(declaration)
}

// editable returns the innermost type, from n outwards, that the provider
// wrote, or else the top of the type.
func editable(n *tree.Node) *tree.Node {
	for n.Role == tree.Member && !n.IsCustom() && n.Parent.IsType() {
		n = n.Parent
	}
	return n
}

// oneLine makes text from a provider or the framework safe to print.
func oneLine(text string) string {
	return finding.Printable(strings.Join(strings.Fields(shorten(text, 1500)), " "))
}

func goName(t gotype.Ref) string { return oneLine(shorten(t.Name, 200)) }

// typeName returns the Go type of the type n.
func typeName(n *tree.Node) string { return goName(n.GoType()) }

func splitPath(dotted string) []string {
	return strings.FieldsFunc(dotted, func(r rune) bool { return r == '.' })
}
