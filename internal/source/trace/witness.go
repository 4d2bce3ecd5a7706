package trace

import (
	"slices"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/schema/lifecycle"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/schema/tree"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/source/interp"
)

// Verdict says whether something can happen, and for which configuration.
type Verdict struct {
	interp.Certainty
	// Witness holds what a user does for that, where it is more than possible.
	Witness []Choice
	// AfterFailure is set if it takes a call that fails, after which the code carries on.
	AfterFailure bool
	// MayBeRefused is set if code that we cannot follow may refuse that configuration.
	MayBeRefused bool
}

// Choice is one thing that a user does or does not do.
type Choice struct {
	Deed
	Holds bool
}

// Deed is something that a user can do.
type Deed struct {
	interp.Foreign
	Does Doing
	// Node is the attribute that it is done to, if any.
	Node *tree.Node
	// Earlier is set if it was done when the state was saved.
	Earlier bool
}

// Doing is a kind of deed.
type Doing uint8

// The kinds of deed.
const (
	LeavesUnset Doing = iota
	SetsFromVariable
	SetsTrue
	Imports
	Creates
	Destroys
	// Validates and Moves are for the calls that come before the provider is configured.
	Validates
	Moves
	// GetsNoData stands for any use of a type to whose kind the provider gives no data.
	GetsNoData
)

// byUser returns the condition that a user does a deed.
func byUser(d Deed) *interp.Symbol { return &interp.Symbol{Decider: interp.User, About: d} }

func (t *Tracer) verdict(v interp.Verdict) Verdict {
	out := Verdict{Certainty: v.Certainty, AfterFailure: v.AfterFailure, MayBeRefused: v.MayBeRefused}
	for _, decision := range v.Witness {
		c := Choice{decision.About.(Deed), decision.Holds}
		if !slices.Contains(out.Witness, c) {
			out.Witness = append(out.Witness, c)
		}
		// No validator can refuse an unknown, which it must take for any value.
		for at := c.Node; at != nil && c.Holds && c.Does != SetsFromVariable; at = at.Holder() {
			out.MayBeRefused = out.MayBeRefused || t.run.unvetted[at]
		}
	}
	if t.run.operation == lifecycle.Update && t.run.vetted && slices.ContainsFunc(out.Witness, func(c Choice) bool { return t.needsAReplacement(c, out.Witness) }) {
		return Verdict{Certainty: interp.Possible}
	}
	return out
}

// needsAReplacement reports whether a witness changes something that may not change in place.
func (t *Tracer) needsAReplacement(was Choice, witness []Choice) bool {
	changed := was
	changed.Earlier, changed.Holds = false, !was.Holds
	return was.Earlier && slices.Contains(witness, changed) &&
		!slices.ContainsFunc(t.run.changes, func(n *tree.Node) bool { return encloses(was.Node, n) || encloses(n, was.Node) })
}
