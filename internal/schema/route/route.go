// Package route has one form for the framework's paths, its path expressions and
// Terraform's paths, and one way to follow them through a schema.
package route

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/schema/tree"
)

// Move is a kind of step.
type Move uint8

// The moves.
const (
	// Name steps to an attribute of an object.
	Name Move = iota
	// NameBelow is Name after stepping into the elements of any collections.
	NameBelow
	Index
	Key
	Element
	Parent
)

// Step is one step of a Route.
type Step struct {
	Move Move
	// Text is a name, an index or a key. It is empty for any index or key.
	Text string `json:",omitempty"`
	// Own marks the step into the set element that is being validated.
	Own bool `json:",omitempty"`
}

// Route leads from the top of a schema, or if relative, from some attribute.
type Route struct {
	Steps    []Step
	Relative bool `json:",omitempty"`
}

// OfNames returns the route of a finding's path.
func OfNames(names []string) (r Route) {
	for _, name := range names {
		r.Steps = append(r.Steps, Step{Move: NameBelow, Text: name})
	}
	return r
}

// OfPath converts one of the framework's paths.
func OfPath(p path.Path) Route { return Route{Steps: OfExpression(p.Expression()).Steps} }

// OfTerraform converts a value's path, leaving out its steps into elements.
func OfTerraform(p *tftypes.AttributePath) (r Route) {
	for _, step := range p.Steps() {
		if name, ok := step.(tftypes.AttributeName); ok {
			r.Steps = append(r.Steps, Step{Move: NameBelow, Text: string(name)})
		}
	}
	return r
}

// OfExpression converts a path expression.
func OfExpression(e path.Expression) Route {
	// Merging leaves an expression as it is only if it starts at the top.
	r := Route{Relative: !path.MatchRoot("").Merge(e).Equal(e)}
	for _, step := range e.Steps() {
		s := Step{Move: Element}
		switch step := step.(type) {
		case path.ExpressionStepAttributeNameExact:
			s = Step{Move: Name, Text: string(step)}
		case path.ExpressionStepParent:
			s.Move = Parent
		case path.ExpressionStepElementKeyIntAny:
			s.Move = Index
		case path.ExpressionStepElementKeyIntExact:
			s = Step{Move: Index, Text: strconv.FormatInt(int64(step), 10)}
		case path.ExpressionStepElementKeyStringAny:
			s.Move = Key
		case path.ExpressionStepElementKeyStringExact:
			s = Step{Move: Key, Text: string(step)}
		}
		r.Steps = append(r.Steps, s)
	}
	return r
}

// To returns the route that the validators of n are given.
func To(n *tree.Node) (r Route) {
	for at := range n.Lineage() {
		switch holder := at.Holder(); {
		case holder == nil:
		case holder.Kind == tree.Object:
			r.Steps = append(r.Steps, Step{Move: Name, Text: at.Place().Name})
		case holder.Kind == tree.Map:
			r.Steps = append(r.Steps, Step{Move: Key})
		case holder.Kind == tree.Set:
			r.Steps = append(r.Steps, Step{Move: Element, Own: true})
		default:
			r.Steps = append(r.Steps, Step{Move: Index, Text: at.Place().Name})
		}
	}
	slices.Reverse(r.Steps)
	return r
}

// Then returns next, starting from the end of r if it is relative.
func (r Route) Then(next Route) Route {
	if !next.Relative {
		return next
	}
	return Route{slices.Concat(r.Steps, next.Steps), r.Relative}
}

// Resolved returns r without its steps to parents. It is empty if they climb
// above the top.
func (r Route) Resolved() Route {
	resolved := Route{Relative: r.Relative}
	for _, step := range r.Steps {
		switch {
		case step.Move != Parent:
			resolved.Steps = append(resolved.Steps, step)
		case len(resolved.Steps) == 0:
			return resolved
		default:
			resolved.Steps = resolved.Steps[:len(resolved.Steps)-1]
		}
	}
	return resolved
}

// Names returns the names in r.
func (r Route) Names() (names []string) {
	for _, step := range r.Steps {
		if step.Move == Name || step.Move == NameBelow {
			names = append(names, step.Text)
		}
	}
	return names
}

// Path returns the framework's path of the names in r.
func (r Route) Path() path.Path {
	p := path.Empty()
	for _, name := range r.Names() {
		p = p.AtName(name)
	}
	return p
}

// Follow takes as many steps as it can from n, and returns where it stopped and
// the steps that are left. The view is Served or Decoded, and picks the side of
// each node whose children count.
func Follow(n *tree.Node, steps []Step, view func(*tree.Node) *tree.Node) (stop *tree.Node, rest []Step) {
	for ; len(steps) > 0; steps = steps[1:] {
		at, step := view(n), steps[0]
		for step.Move == NameBelow && at.Elem() != nil {
			at = view(at.Elem())
		}
		var next *tree.Node
		switch {
		case at.Kind == tree.Object && (step.Move == Name || step.Move == NameBelow):
			next = at.Child(step.Text)
		case at.Kind == tree.Tuple && step.Move == Index:
			next = at.Child(cmp.Or(step.Text, "0"))
		case at.Kind == tree.List && step.Move == Index, at.Kind == tree.Map && step.Move == Key, at.Kind == tree.Set && step.Move == Element:
			next = at.Elem()
		}
		if next == nil {
			break
		}
		n = next
	}
	return n, steps
}
