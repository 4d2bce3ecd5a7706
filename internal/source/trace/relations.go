package trace

import (
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/schema/route"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/schema/snapshot"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/schema/stock"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/schema/tree"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/source/interp"
)

func (t *Tracer) assumeRelation(config *input, r snapshot.Relation) {
	nodes := r.Nodes(config.Schema.Root)
	if nodes == nil {
		return
	}
	// A validator runs only where what holds its attribute is set.
	runs := config.isSet(nodes[0].Holder())
	require := func(c interp.Value) { t.m.Assume(interp.Or(interp.Negate(runs), c)) }
	var set []interp.Value
	var some interp.Value = interp.Bool(false)
	for _, n := range nodes {
		if n.Parent != nil {
			set, some = append(set, config.isSet(n)), interp.Or(some, config.isSet(n))
		}
	}
	if r.Name == stock.AtLeastOneOf || r.Name == stock.ExactlyOneOf {
		require(some)
	}
	for i, a := range set {
		for _, b := range set[i+1:] {
			switch {
			case r.Name == stock.ExactlyOneOf || r.Name == stock.Conflicting || r.Name == stock.ConflictsWith && i == 0:
				require(interp.Negate(interp.And(a, b)))
			case r.Name == stock.AlsoRequires && i == 0:
				require(interp.Or(interp.Negate(a), b))
			case r.Name == stock.RequiredTogether:
				require(interp.Choose(a, b, interp.Negate(b)))
			}
		}
	}
}

// maxAllowed is the most values of a OneOf that are worth telling apart. A longer list rules nothing out.
const maxAllowed = 30

// assumeLimit assumes that a value is within a stock validator's limit, as far as the
// interpreter can tell: that it is one of some constants, or that it is not empty.
func (t *Tracer) assumeLimit(config *input, l snapshot.Limit) {
	n, rest := route.Follow(config.Schema.Root, l.At.Steps, (*tree.Node).Served)
	if len(rest) > 0 || len(l.OnlyValues()) > maxAllowed {
		return
	}
	content := config.written.contentOf(n)
	var within interp.Value = interp.Bool(l.OnlyValues() == nil)
	for _, text := range l.OnlyValues() {
		switch allowed := constantOf(text); n.Kind {
		case tree.Bool:
			within = interp.Choose(allowed, content, interp.Negate(content))
		default:
			within = interp.Or(t.m.Equal(content, allowed), within)
		}
	}
	if l.Measure != "" && (l.Min > 0 || l.Max < 0) {
		within = interp.Negate(t.m.Equal(content, emptyOf(n.Kind)))
	}
	// The content counts only where the value is known, so this need not ask.
	t.m.Assume(within)
}

// emptyOf returns the measure of the empty value of a kind.
func emptyOf(kind tree.Kind) interp.Value {
	switch kind {
	case tree.String:
		return interp.Str("")
	case tree.Bool:
		return interp.Bool(false)
	}
	return interp.Int(0)
}
