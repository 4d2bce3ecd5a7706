// Package say holds the phrases that the rules' messages share.
package say

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/finding"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/schema/compare"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/schema/gotype"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/schema/tree"
)

// Subject starts a sentence about an owner: `Resource "examplecloud_thing"`.
func Subject(o finding.Owner) string {
	if o == (finding.Owner{}) {
		return "This code"
	}
	name := KindName(o.Kind)
	if o.Name != "" {
		name += " " + Quote(o.Name)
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
	return Capital(name)
}

// KindName words a kind: "data source".
func KindName(k finding.Kind) string {
	return cmp.Or(strings.ReplaceAll(string(k), "-", " "), "schema")
}

// Capital starts a text with a capital letter.
func Capital(s string) string { return strings.ToUpper(s[:1]) + s[1:] }

// Shorten cuts the middle out of a text longer than limit.
func Shorten(s string, limit int) string {
	if len(s) <= limit {
		return s
	}
	return strings.ToValidUTF8(s[:limit/2]+"…"+s[len(s)-limit/2:], "")
}

// Quote makes a name safe to print, in quotes.
func Quote(name string) string { return strconv.Quote(Shorten(name, 300)) }

// QuotePath quotes a path, with dots between its names.
func QuotePath(path []string) string { return Quote(strings.Join(path, ".")) }

// At quotes the path of n.
func At(n *tree.Node) string { return QuotePath(n.Path()) }

// Enumerate joins the first few of count items.
func Enumerate(count int, item func(int) string) string {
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

// ChildNames lists the children of an object.
func ChildNames(n *tree.Node) string {
	return cmp.Or(Enumerate(len(n.Children), func(i int) string {
		if name := n.Children[i].Name; name == "" || len(name) > 80 || strings.Trim(name, "abcdefghijklmnopqrstuvwxyz0123456789_") != "" {
			return Quote(name)
		}
		return n.Children[i].Name
	}), "no attributes")
}

// TypeExpr returns Go for the attr.Type of n, without the attributes of objects.
func TypeExpr(n *tree.Node) string { return nestedTypeExpr(n, 0) }

func nestedTypeExpr(n *tree.Node, depth int) string {
	n = n.Decoded()
	switch {
	case n.IsCustom():
		return TypeName(n) + "{…}"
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

// Shape says what n is in Terraform's words: "map of objects".
func Shape(n *tree.Node) string { return nestedShape(n, "", 0) }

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

// A puts the indefinite article before a phrase.
func A(phrase string) string {
	if strings.ContainsAny(phrase[:1], "aeiou") {
		return "an " + phrase
	}
	return "a " + phrase
}

// Place names n, which may be an element: `each element of "ports"`.
func Place(n *tree.Node) string {
	switch holder := n.Holder(); {
	case holder == nil || n.IsNamed():
		return At(n)
	case holder.Kind == tree.Tuple:
		return "element " + n.Name + " of the tuple in " + At(n)
	}
	return "each element of " + At(n)
}

// CustomField names the field that holds the custom type which n is part of.
func CustomField(n *tree.Node) string {
	declaration := n.Declaration()
	if declaration.Role == tree.Element {
		return "the NestedObject.CustomType of " + At(declaration)
	}
	return "the CustomType of " + At(declaration)
}

// Editable returns the innermost type, from n outwards, that the provider
// wrote, or else the top of the type.
func Editable(n *tree.Node) *tree.Node {
	for n.Role == tree.Member && !n.IsCustom() && n.Parent.IsType() {
		n = n.Parent
	}
	return n
}

// OneLine makes text from a provider or the framework safe to print.
func OneLine(text string) string {
	return finding.Printable(strings.Join(strings.Fields(Shorten(text, 1500)), " "))
}

// GoName returns a Go type as its author would write it.
func GoName(t gotype.Ref) string { return OneLine(Shorten(t.Name, 200)) }

// TypeName returns the Go type of the type n.
func TypeName(n *tree.Node) string { return GoName(n.GoType()) }

// SplitPath returns the names in a dotted path.
func SplitPath(dotted string) []string {
	return strings.FieldsFunc(dotted, func(r rune) bool { return r == '.' })
}

// PlaceIn names a node of a schema, or of a type that the code builds.
func PlaceIn(n *tree.Node, built bool) string {
	switch {
	case built && len(n.Path()) == 0 && n.Parent == nil:
		return "the value"
	case built && len(n.Path()) == 0:
		return "an element"
	}
	return Place(n)
}

// DifferenceRows shows both sides of d.
func DifferenceRows(d compare.Difference, want, got string) []finding.Row {
	switch {
	case d.Got == nil:
		return []finding.Row{{Label: want, Text: "has " + QuotePath(d.Path())}, {Label: got, Text: "lacks it"}}
	case d.Want == nil:
		return []finding.Row{{Label: want, Text: "lacks " + QuotePath(d.Path())}, {Label: got, Text: "has it"}}
	case d.Misspelt():
		return []finding.Row{{Label: want, Text: "has " + QuotePath(d.Path())}, {Label: got, Text: "has " + Quote(d.Got.Name)}}
	}
	return []finding.Row{{Label: want, Text: A(Shape(d.Want)) + " for " + Place(d.Want)}, {Label: got, Text: A(Shape(d.Got))}}
}
