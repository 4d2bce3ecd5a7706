package trace

import (
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/schema/lifecycle"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/schema/tree"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/source/interp"
)

// Setting is what a user has written for one node. Each field but the last is a condition.
type Setting struct {
	// Within holds where all around the node is written, and known.
	Within interp.Value
	// Unset, Variable and Known tell what they have done with the node itself.
	Unset, Variable, Known interp.Value
	// Empty holds where a known value is 0, "", false, [] or {}.
	Empty interp.Value
	// Content is the Go value of a known string, number or bool.
	Content interp.Value
}

// Setting returns what the user has written for n. In Read, that was when the state was saved.
func (s Scene) Setting(n *tree.Node) Setting {
	run := s.t.run
	written, within := run.config, interp.Value(interp.Bool(true))
	if run.operation == lifecycle.Read {
		written, within = run.earlier, interp.Negate(run.imported)
	}
	if run.operation == lifecycle.Plan {
		within = interp.Negate(run.destroying)
	}
	setting := func(n *tree.Node) Setting {
		own := Setting{Unset: interp.Bool(false), Variable: interp.Bool(false), Content: written.contentOf(n)}
		if !n.Flags().Required && (n.Role != tree.Element || n.Parent.Role != tree.Block) {
			own.Unset = written.of(n).unset
		}
		if run.operation.SeesVariables() {
			own.Variable = written.of(n).variable
		}
		own.Known, own.Empty = interp.Negate(interp.Or(own.Unset, own.Variable)), s.t.isEmpty(own.Content, n.Kind)
		return own
	}
	for at := n.Holder(); at != nil && at.Parent != nil; at = at.Holder() {
		around := setting(at)
		if at.Kind.IsCollection() {
			within = interp.And(interp.Negate(around.Empty), within)
		}
		within = interp.And(around.Known, within)
	}
	own := setting(n)
	if own.Within = within; run.refusesNull[n] {
		own.Unset = interp.Bool(false)
	}
	return own
}

// HasContent returns the condition that a known string, number or bool has the given content.
func (s Scene) HasContent(setting Setting, content interp.Value) interp.Value {
	if _, isBool := content.(interp.Bool); isBool {
		return interp.Choose(content, setting.Content, interp.Negate(setting.Content))
	}
	return s.t.m.Equal(setting.Content, content)
}

// Content returns the Go value of a known string, number or bool.
func (h Held) Content() interp.Value { return h.value.measure() }

// Sources returns the opaque values that h's content is, or may have been worked out from.
func (s Scene) Sources(h Held) []*interp.Symbol { return s.t.m.Sources(h.Content()) }

// IsEmpty returns the condition that h, a known value of some kind, is the empty one.
func (s Scene) IsEmpty(h Held, kind tree.Kind) interp.Value {
	if h.value.empty != nil {
		return h.value.empty
	}
	return s.t.isEmpty(h.Content(), kind)
}

// isEmpty returns the condition that the measure of a value of some kind is that of the empty one.
func (t *Tracer) isEmpty(measure interp.Value, kind tree.Kind) interp.Value {
	if kind == tree.Bool {
		return interp.Negate(measure)
	}
	return t.m.Equal(measure, emptyOf(kind))
}
