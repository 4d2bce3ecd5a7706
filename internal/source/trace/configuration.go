package trace

import (
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/schema/lifecycle"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/schema/tree"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/source/interp"
)

// configuration is what a user has written. All the inputs that come from it share it.
type configuration struct {
	settings map[*tree.Node]*setting
	// earlier is set for the one that the state was saved with.
	earlier bool
}

// setting is what a user has written for one node.
type setting struct {
	// unset and variable are the conditions that they have left it out, and that they
	// have set it from something unknown.
	unset, variable *interp.Symbol
	// unchanged is the condition that a known value with members is as the state has it.
	unchanged interp.Value
	// content is the Go value of a string, number or bool, or the length of a collection. It
	// is made when it is first needed.
	content interp.Value
}

func newConfiguration(earlier bool) *configuration {
	return &configuration{map[*tree.Node]*setting{}, earlier}
}

func (c *configuration) of(n *tree.Node) *setting {
	if c.settings[n] != nil {
		return c.settings[n]
	}
	s := &setting{unset: &interp.Symbol{Decider: interp.Outside}, variable: c.deed(SetsFromVariable, n), unchanged: &interp.Symbol{Decider: interp.Input}}
	if lifecycle.CanBeUnset(n) {
		s.unset = c.deed(LeavesUnset, n)
		s.unset.LeavesUnset = true
	} else if n.Flags().ComputedOnly() {
		s.unset.Decider = interp.User
	}
	interp.Exclusive(s.unset, s.variable)
	c.settings[n] = s
	return s
}

// contentOf returns what the user has written for n, as the content of its setting.
func (c *configuration) contentOf(n *tree.Node) interp.Value {
	s := c.of(n)
	if s.content == nil {
		if s.content = freshContent(n.Decoded(), interp.Input); n.Decoded().Kind == tree.Bool {
			s.content = c.deed(SetsTrue, n)
		}
	}
	return s.content
}

// freshContent returns an opaque content for a value of the given type.
func freshContent(decoded *tree.Node, by interp.Decider) interp.Value {
	if decoded != nil && decoded.Kind.IsCollection() {
		return interp.NewLength(by)
	}
	return &interp.Symbol{Decider: by}
}

func (c *configuration) deed(does Doing, n *tree.Node) *interp.Symbol {
	return byUser(Deed{Does: does, Node: n, Earlier: c.earlier})
}
