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
	// content is its Go value, if it is a string, number or bool that the code has asked for.
	content interp.Value
}

func newConfiguration(earlier bool) *configuration {
	return &configuration{map[*tree.Node]*setting{}, earlier}
}

func (c *configuration) of(n *tree.Node) *setting {
	if c.settings[n] != nil {
		return c.settings[n]
	}
	s := &setting{unset: &interp.Symbol{Decider: interp.Outside}, variable: c.deed(SetsFromVariable, n)}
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

// contentOf returns the Go value that the user has written for a string, number or bool.
func (c *configuration) contentOf(n *tree.Node) interp.Value {
	s := c.of(n)
	if s.content == nil {
		if s.content = interp.FromOutside(nil); n.Decoded().Kind == tree.Bool {
			s.content = c.deed(SetsTrue, n)
		}
	}
	return s.content
}

func (c *configuration) deed(does Doing, n *tree.Node) *interp.Symbol {
	return byUser(Deed{Does: does, Node: n, Earlier: c.earlier})
}
