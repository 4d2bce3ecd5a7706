package model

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
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/schema/lifecycle"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/schema/snapshot"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/schema/stock"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/schema/tree"
)

// ModelNull is the rule's ID.
const ModelNull finding.Rule = "model-null"

// NullRule describes it.
var NullRule = rule.Rule{
	ID: ModelNull, Runs: rule.Tests | rule.Source | rule.Releases,
	Finds: "a Go type that cannot hold a null or unknown that it meets",
	Cases: []string{"null", "unknown", "null-in-release", "length-of-null", "length-of-unknown"},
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

That table is for a model that a test names. The command judges each call by what it meets in its own operation, and a check with ~IsNull~ or ~IsUnknown~ before it counts. ~Length~ is such a call too: without its options it panics, with ~cannot call Length on a null~ or ~cannot call Length on an unknown~.

| The call is in | It meets | Verdict |
|---|---|---|
| any operation | null, for an optional attribute, and with ~GetAttribute~ for all that is in one | error |
| ~Create~ or ~Update~ | unknown, for a computed attribute with no default | error |
| ~Read~ | null, for all that ~ImportState~ does not set | error |
| ~Read~, with ~-against~ | null, for an attribute that the release lacked | error |
| validation | unknown, for all that a variable can set | error; a warning for ~ElementsAs~ into framework values, which fails only if the whole collection is unknown |
| planning | unknown, for all that another resource can set | warning |
| ~ModifyPlan~ or a plan modifier | no state in a plan to create | error |
| ~ModifyPlan~ | no plan or configuration in a plan to destroy | error |
| ~Create~ or ~ImportState~ | no state in the response, until it is set | error |
| any operation | no ~provider_meta~ | error |
| ~Read~ | no identity, after an import by ID and under OpenTofu | warning |
| the provider's ~Configure~ | the same | note |
`,
}

// Need is a null or unknown value that a Go type meets. The zero need is none.
type Need struct {
	Unknown bool
	// When completes "… is null" or "… is unknown".
	When     string
	Severity finding.Severity
	// Inherited is set if all that lies below has the same need, which is then
	// reported only at the top.
	Inherited bool
	// Whole is set where there is no such input at all, to its place in the request or response.
	Whole string
	// Weigh, if set, returns the severity that is left after the checks in the code. It is
	// empty where they rule the need out.
	Weigh func() finding.Severity
}

// Exists is false for the zero Need.
func (n Need) Exists() bool { return n.Severity != "" }

// The needs that both a named model and a call in the source can have.
var (
	NullUnset     = Need{When: "when it is left unset", Severity: finding.Error}
	NullWriteOnly = Need{When: "in every plan and state, being write-only", Severity: finding.Error}
	NullInConfig  = Need{When: "in the configuration, being computed", Severity: finding.Error}
	NullMember    = Need{When: "when a user writes null there", Severity: finding.Note}
	unknownInPlan = Need{Unknown: true, When: "in a plan to create that leaves it unset, being computed with no default", Severity: finding.Error}

	unknownUnlessModified = Need{Unknown: true, When: "in a plan to create, unless its plan modifier always sets it", Severity: finding.Warning}
)

// unmet returns the gravest need at the slot that t cannot hold.
func (m *Check) unmet(t gotype.Type, at slot) (gravest Need) {
	n := at.declared
	if n == nil || n.Kind == tree.Missing || !at.reads || t.Implements(gotype.AttrValue) || t.Implements(gotype.ValueConverter) {
		return gravest
	}
	kind := t.Kind()
	holdsNull := t.Implements(gotype.Nullable) || kind == reflect.Pointer || kind == reflect.Slice || kind == reflect.Map
	// Get gives a nil *big.Int for null, and Set panics on that.
	holdsNull = holdsNull && (!at.writes || kind != reflect.Pointer || t.Ref().ID != "*math/big.Int")
	for _, need := range m.Meets(n) {
		holds := need.Unknown && t.Implements(gotype.Unknownable) || !need.Unknown && holdsNull
		if holds || need.Inherited && at.belowNeed {
			continue
		}
		if need.Weigh != nil {
			need.Severity = need.Weigh()
		}
		if need.Severity.Graver(gravest.Severity) {
			gravest = need
		}
	}
	return gravest
}

// metByModel returns what a model meets at n, if we know nothing of its calls.
func metByModel(s *snapshot.Schema, n *tree.Node) (needs []Need) {
	if !s.Owner.Served() || n.Parent == nil || !n.Holder().Configurable() {
		return nil
	}
	if n.IsType() || n.Role == tree.Element {
		if n.Declaration().Role == tree.Block || n.Role == tree.Element {
			return nil
		}
		return []Need{NullMember}
	}
	planned, flags := s.Owner.Planned(), n.Flags()
	switch {
	case planned && flags.Computed && n.Facts.Default == nil:
		if needs = append(needs, unknownInPlan); hasOwnModifier(n) {
			needs[0] = unknownUnlessModified
		}
	case planned && flags.WriteOnly:
		needs = append(needs, NullWriteOnly)
	case planned && flags.Computed:
		if n.Facts.Default.Null {
			needs = append(needs, NullUnset)
		}
	case lifecycle.CanBeUnset(n):
		needs = append(needs, NullUnset)
	case flags.Computed && slices.ContainsFunc(s.Root.Children, func(c tree.Node) bool { return c.Configurable() }):
		// With nothing to configure, the provider has no cause to read the configuration.
		needs = append(needs, NullInConfig)
	}
	if s.SeesUnknowns && n.Configurable() {
		when := "in ValidateConfig or ModifyPlan, when it is set from a variable or another resource"
		if s.Owner.Kind == finding.Provider {
			when = "in Configure, when it is set from a resource that is yet to be created"
		}
		needs = append(needs, Need{Unknown: true, When: when, Severity: finding.Warning, Inherited: true})
	}
	if planned && s.Importable && n.Parent == s.Root {
		needs = append(needs, Need{When: "in the Read that follows an import, unless ImportState sets it", Severity: finding.Warning})
	}
	return needs
}

// hasOwnModifier reports whether the provider wrote a plan modifier for n, which
// may then fill in an unknown. None of the framework's does that on create.
func hasOwnModifier(n *tree.Node) bool { return slices.Contains(n.Facts.Modifiers, stock.Own) }

// cannotHold reports that t, the type of the slot's field or a part of it, cannot
// hold what it meets.
func (m *Check) cannotHold(t gotype.Type, at slot, met Need) {
	f, n := at.field, at.declared
	what, fix := "unknown", "Use "+valueName(at.decoded)+", which can."
	if !met.Unknown {
		what, fix = "null", "Use "+valueName(at.decoded)+" or *"+TypeName(t)+", which can."
	}
	holder := f.String()
	if t != f.Type {
		holder = "each " + TypeName(t) + " in " + holder
	}
	msg := finding.Message{
		Case:    what,
		Summary: "Model Field Cannot Be " + say.Capital(what),
		Problem: fmt.Sprintf("%s has a model in which %s cannot be %s, but %s is %s %s.", say.Subject(m.Owner), holder, what, say.PlaceIn(n, m.Built), what, met.When),
		Rows:    []finding.Row{{Label: "field", Text: TypeName(f.Type)}},
		Effect:  cmp.Or(m.Call, "If it is read with Get, that") + ` then fails with "Received ` + what + ` value, however the target type cannot handle ` + what + ` values".`,
		Fix:     fix,
	}
	if f.In == nil {
		msg.Summary, msg.Rows = "Go Type Cannot Be "+say.Capital(what), []finding.Row{{Label: "Go type", Text: TypeName(f.Type)}}
		msg.Problem = fmt.Sprintf("%s reads %s into %s, which cannot be %s, but it is %s %s.", say.Subject(m.Owner), say.PlaceIn(n, m.Built), TypeName(t), what, what, met.When)
		msg.Fix = "Read it into " + valueName(at.decoded) + ", or check Is" + say.Capital(what) + " first."
		if source, _, _ := strings.Cut(m.Call, "."); source == "Arguments" {
			msg.Fix = "Read it into " + valueName(at.decoded) + "."
		} else if met.Whole != "" {
			from := "all of " + met.Whole
			if n.Parent != nil {
				from = say.At(n) + " from " + met.Whole
			}
			msg.Problem = fmt.Sprintf("%s reads %s into %s, but that is null %s.", say.Subject(m.Owner), from, TypeName(t), met.When)
			msg.Fix = "Skip this call if " + met.Whole + ".Raw.IsNull()."
		}
	}
	if t.Kind() == reflect.Pointer && !met.Unknown {
		msg.Effect, msg.Fix = `Get makes it nil, and Set then panics with "nil pointer dereference".`, "Use "+valueName(at.decoded)+"."
	}
	m.report(msg.Finding(m.Owner, ModelNull, n.Path(), met.Severity), f, n)
	if last := &m.found[len(m.found)-1]; met.Inherited && met.Severity != finding.Error && f.In != nil {
		// Reading this struct so early is the one cause, for all its fields.
		last.Cause = structName(f.model) + " " + met.When
	}
}
