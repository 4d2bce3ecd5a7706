package live

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/finding"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/rules/rule"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/rules/say"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/schema/gotype"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/schema/snapshot"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/schema/stock"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/schema/tree"
)

// ModelNull is the rule's ID.
const ModelNull finding.Rule = "model-null"

var modelNullRule = rule.Rule{
	ID: ModelNull, Runs: rule.Tests | rule.Source | rule.Releases,
	Finds: "a Go type that cannot hold a null or unknown that it meets",
	Cases: []string{"null", "unknown", "null-in-release"},
	Doc: `
~~~go
Name string       ~tfsdk:"name"~ // faulty, for an optional attribute
Name types.String ~tfsdk:"name"~ // fixed
~~~

Users see ~Received null value, however the target type cannot handle null values~, or ~Received unknown value, however the target type cannot handle unknown values~.

| The attribute is | The field cannot hold | Verdict |
|---|---|---|
| optional, write-only, or a single block without ~IsRequired~ | null | error |
| computed with no default, in a resource | unknown | error |
| the same, with a plan modifier of your own | unknown | warning |
| computed, in a data source that has a configuration to read | null | error |
| configurable, and the type has ~ValidateConfig~ or ~ModifyPlan~ | unknown | warning |
| required, and the resource can be imported | null | warning |
| an element, or a member of an object attribute | null | note |

It is silent below a computed-only attribute, where the provider writes every value itself. A ~*big.Int~ holds no null either: ~Set~ panics on it with ~nil pointer dereference~.

That table is for a model that a test names. The command judges each call by what it meets in its own operation, and a check with ~IsNull~ or ~IsUnknown~ before it counts.

| The call is in | It meets | Verdict |
|---|---|---|
| any operation | null, for an optional attribute | error |
| ~Create~ or ~Update~ | unknown, for a computed attribute with no default | error |
| ~Read~ | null, for all that ~ImportState~ does not set | error |
| ~Read~, with ~-against~ | null, for an attribute that the release lacked | error |
| validation | unknown, for all that a variable can set | error; a warning for ~ElementsAs~ into framework values, which fails only if the whole collection is unknown |
| planning | unknown, for all that another resource can set | warning |
| ~ModifyPlan~ | no state in a plan to create, and no plan in one to destroy | warning |
| the provider's ~Configure~ | the same | note |
`,
}

// need is a null or unknown value that a Go type meets. The zero need is none.
type need struct {
	unknown bool
	// when completes "… is null" or "… is unknown".
	when     string
	severity finding.Severity
	// inherited is set if all that lies below has the same need, which is then
	// reported only at the top.
	inherited bool
}

// The needs that both a named model and a call in the source can have.
var (
	nullUnset     = need{when: "when it is left unset", severity: finding.Error}
	nullWriteOnly = need{when: "in every plan and state, being write-only", severity: finding.Error}
	nullInConfig  = need{when: "in the configuration, being computed", severity: finding.Error}
	nullMember    = need{when: "when a user writes null there", severity: finding.Note}
	unknownInPlan = need{unknown: true, when: "in a plan to create that leaves it unset, being computed with no default", severity: finding.Error}

	unknownUnlessModified = need{unknown: true, when: "in a plan to create, unless its plan modifier always sets it", severity: finding.Warning}
)

// unmet returns the gravest need at the slot that t cannot hold.
func (m *modelCheck) unmet(t gotype.Type, at slot) (gravest need) {
	n := at.declared
	if n == nil || n.Kind == tree.Missing || !at.reads || t.Implements(gotype.AttrValue) || t.Implements(gotype.ValueConverter) {
		return gravest
	}
	kind := t.Kind()
	holdsNull := t.Implements(gotype.Nullable) || kind == reflect.Pointer || kind == reflect.Slice || kind == reflect.Map
	// Get gives a nil *big.Int for null, and Set panics on that.
	holdsNull = holdsNull && (!at.writes || kind != reflect.Pointer || t.Ref().ID != "*math/big.Int")
	for _, need := range m.meets(n) {
		holds := need.unknown && t.Implements(gotype.Unknownable) || !need.unknown && holdsNull
		if !holds && (!need.inherited || !at.belowNeed) && need.severity.Graver(gravest.severity) {
			gravest = need
		}
	}
	return gravest
}

// metByModel returns what a model meets at n, if we know nothing of its calls.
func metByModel(s *snapshot.Schema, n *tree.Node) (needs []need) {
	if !s.Owner.Served() || n.Parent == nil || !n.Holder().Configurable() {
		return nil
	}
	if n.IsType() || n.Role == tree.Element {
		if n.Declaration().Role == tree.Block || n.Role == tree.Element {
			return nil
		}
		return []need{nullMember}
	}
	planned, flags := s.Owner.Planned(), n.Flags()
	switch {
	case planned && flags.Computed && n.Facts.Default == nil:
		if needs = append(needs, unknownInPlan); hasOwnModifier(n) {
			needs[0] = unknownUnlessModified
		}
	case planned && flags.WriteOnly:
		needs = append(needs, nullWriteOnly)
	case planned && flags.Computed:
		if n.Facts.Default.Null {
			needs = append(needs, nullUnset)
		}
	case canBeUnset(n):
		needs = append(needs, nullUnset)
	case flags.Computed && slices.ContainsFunc(s.Root.Children, func(c tree.Node) bool { return c.Configurable() }):
		// With nothing to configure, the provider has no cause to read the configuration.
		needs = append(needs, nullInConfig)
	}
	if s.SeesUnknowns && n.Configurable() {
		when := "in ValidateConfig or ModifyPlan, when it is set from a variable or another resource"
		if s.Owner.Kind == finding.Provider {
			when = "in Configure, when it is set from a resource that is yet to be created"
		}
		needs = append(needs, need{unknown: true, when: when, severity: finding.Warning, inherited: true})
	}
	if planned && s.Importable && n.Parent == s.Root {
		needs = append(needs, need{when: "in the Read that follows an import, unless ImportState sets it", severity: finding.Warning})
	}
	return needs
}

// hasOwnModifier reports whether the provider wrote a plan modifier for n, which
// may then fill in an unknown. None of the framework's does that on create.
func hasOwnModifier(n *tree.Node) bool { return slices.Contains(n.Facts.Modifiers, stock.Own) }

// canBeUnset reports whether a configuration is sure to be valid with n null.
func canBeUnset(n *tree.Node) bool {
	if n.Role != tree.Block || n.Kind != tree.Object {
		return n.Flags().Optional && !slices.Contains(n.Facts.Validators, "IsRequired")
	}
	// The framework validates what is in a single block even when that is absent.
	for i := range n.Children {
		if c := &n.Children[i]; c.Flags().Required || c.Role == tree.Block && c.Kind == tree.Object && !canBeUnset(c) {
			return false
		}
	}
	return !slices.ContainsFunc(n.Facts.Validators, func(name string) bool { return !stock.AllowsNull(name) })
}

// cannotHold reports that t, the type of the slot's field or a part of it, cannot
// hold what it meets.
func (m *modelCheck) cannotHold(t gotype.Type, at slot, met need) {
	f, n := at.field, at.declared
	what, fix := "unknown", "Use "+valueName(at.decoded)+", which can."
	if !met.unknown {
		what, fix = "null", "Use "+valueName(at.decoded)+" or *"+fieldType(t)+", which can."
	}
	holder := f.String()
	if t != f.Type {
		holder = "each " + fieldType(t) + " in " + holder
	}
	msg := finding.Message{
		Case:    what,
		Summary: "Model Field Cannot Be " + say.Capital(what),
		Problem: fmt.Sprintf("%s has a model in which %s cannot be %s, but %s is %s %s.", say.Subject(m.owner), holder, what, say.PlaceIn(n, m.built), what, met.when),
		Rows:    []finding.Row{{Label: "field", Text: fieldType(f.Type)}},
		Effect:  cmp.Or(m.call, "If it is read with Get, that") + ` then fails with "Received ` + what + ` value, however the target type cannot handle ` + what + ` values".`,
		Fix:     fix,
	}
	if f.in == nil {
		msg.Summary, msg.Rows = "Go Type Cannot Be "+say.Capital(what), []finding.Row{{Label: "Go type", Text: fieldType(f.Type)}}
		msg.Problem = fmt.Sprintf("%s reads %s into %s, which cannot be %s, but it is %s %s.", say.Subject(m.owner), say.PlaceIn(n, m.built), fieldType(t), what, what, met.when)
		msg.Fix = "Read it into " + valueName(at.decoded) + ", or check Is" + say.Capital(what) + " first."
		if source, _, _ := strings.Cut(m.call, "."); source == "Arguments" {
			msg.Fix = "Read it into " + valueName(at.decoded) + "."
		} else if n.Parent == nil && (source == "State" || source == "Plan") {
			msg.Problem = fmt.Sprintf("%s reads its whole %s into %s, but there is none %s.", say.Subject(m.owner), strings.ToLower(source), fieldType(t), met.when)
			msg.Fix = "Skip this call if req." + source + ".Raw.IsNull()."
		}
	}
	if t.Kind() == reflect.Pointer && !met.unknown {
		msg.Effect, msg.Fix = `Get makes it nil, and Set then panics with "nil pointer dereference".`, "Use "+valueName(at.decoded)+"."
	}
	m.report(msg.Finding(m.owner, ModelNull, n.Path(), met.severity), f, n)
	if last := &m.found[len(m.found)-1]; met.inherited && met.severity != finding.Error && f.in != nil {
		// Reading this struct so early is the one cause, for all its fields.
		last.Cause = structName(f.model) + " " + met.when
	}
}
