package trace

import (
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/schema/lifecycle"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/schema/tree"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/source/interp"
)

// configuration is what a user has written. All the inputs that come from it share it.
type configuration struct{ settings map[*tree.Node]*setting }

// setting is what a user has written for one node.
type setting struct {
	// unset and variable are the conditions that they have left it out, and that they
	// have set it from something unknown.
	unset, variable *interp.Symbol
	// content is its Go value, if it is a string, number or bool that the code has asked for.
	content interp.Value
}

func newConfiguration() *configuration { return &configuration{map[*tree.Node]*setting{}} }

func (c *configuration) of(n *tree.Node) *setting {
	if c.settings[n] == nil {
		s := &setting{unset: &interp.Symbol{Decider: interp.Outside}, variable: &interp.Symbol{Decider: interp.User}}
		if s.unset.LeavesUnset = lifecycle.CanBeUnset(n); s.unset.LeavesUnset || n.Flags().ComputedOnly() {
			s.unset.Decider = interp.User
		}
		interp.Exclusive(s.unset, s.variable)
		c.settings[n] = s
	}
	return c.settings[n]
}
