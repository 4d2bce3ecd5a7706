package code

import (
	"cmp"
	"fmt"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/finding"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/rules/say"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/schema/lifecycle"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/source/interp"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/source/trace"
)

// This file holds the forms of inconsistent-result in which an operation takes a value from the wrong input, or changes one that is kept.

// priorForChanged finds an attribute for which Update saves what the state had.
func (s saving) priorForChanged() []finding.Finding {
	n := s.part.Node
	isPrior := func(h trace.Held) interp.Value { return interp.Bool(h.From == n && h.Input.Source == lifecycle.State) }
	if s.Operation != lifecycle.Update || !s.Never(s.there, interp.Negate(always(s.part, isPrior))) {
		return nil
	}
	var v trace.Verdict
	for _, c := range s.Changes {
		if v.Certainty != interp.Certain && isWithin(c, n) {
			v = s.JudgeWhere(interp.And(s.there, s.Differs(c)), s.Known)
		}
	}
	if v.Certainty != interp.Certain {
		return nil
	}
	// The witness is any change.
	v.Witness = nil
	m := finding.Message{
		Case:    "prior",
		Summary: "Update Saves the Old Value",
		Problem: fmt.Sprintf("%s saves %s as the state had it, in Update. A user can change it in place.", say.Subject(s.Schema.Owner), say.At(n)),
		Effect:  inconsistent,
		Fix:     "Save the plan's value. If it cannot be changed, give it the RequiresReplace plan modifier.",
	}
	severity := s.explain(&m, v, true)
	found := s.finding(m, severity, s.Known, isPrior)
	f := &found[0]
	if f.Position.File == "" {
		f.Problem = fmt.Sprintf("%s saves nothing in Update, so %s keeps its old value. A user can change it in place.", say.Subject(s.Schema.Owner), say.At(n))
		f.Position = s.Position
	}
	// To save the plan would cure them all.
	f.Cause = f.Position.String()
	return found
}

// setOnTheRequest finds a save that goes to the request's state, where the response's gets none.
func setOnTheRequest(e trace.Return) []finding.Finding {
	where, at := e.SetOnRequest()
	untouched := e.State.Every(func(h trace.Held) interp.Value { return interp.Bool(h.Input != nil) })
	v := e.Judge(where)
	if e.Operation != lifecycle.Update || v.Certainty == interp.Never || !e.Never(where, interp.Negate(untouched)) {
		return nil
	}
	m := finding.Message{
		Case:    "request",
		Summary: "Update Sets the Request's State",
		Problem: say.Subject(e.Schema.Owner) + " sets req.State in Update, which is a copy. The response keeps the old values.",
		Effect:  inconsistent,
		Fix:     "Set resp.State.",
	}
	severity := explain(&m, v, finding.Warning)
	f := m.Finding(e.Schema.Owner, InconsistentResult, nil, severity)
	f.Position, f.Cause = at, at.String()
	return []finding.Finding{f}
}

// changeOfKept finds an attribute that the plan says will stay, and that Update gives a new value.
func (s saving) changeOfKept() []finding.Finding {
	n := s.part.Node
	if !s.IsKept(n) || n.Kind.HasMembers() || n.Decoded().Facts.Semantic {
		return nil
	}
	from := ""
	isNew := func(h trace.Held) interp.Value {
		source := ""
		if h.Input == nil || h.From != n && h.Input.Source != lifecycle.State {
			source = cmp.Or(changingSource(s.Scene, h), s.sameAsAChange(h))
		}
		from = cmp.Or(from, source)
		return interp.Bool(source != "")
	}
	if s.JudgeWhere(s.there, interp.And(s.Unset, always(s.part, isNew))).Certainty != interp.Certain {
		return nil
	}
	return s.finding(finding.Message{
		Case:    "kept",
		Summary: "Update Changes an Attribute That the Plan Keeps",
		Problem: fmt.Sprintf("%s fills %s from %s in Update. UseStateForUnknown has planned its old value.", say.Subject(s.Schema.Owner), say.At(n), from),
		Effect:  inconsistent,
		Fix:     "Remove UseStateForUnknown from it, or leave it as it is in Update.",
	}, finding.Warning, s.Unset, isNew)
}

// sameAsAChange names an attribute beside this one that can change in place, and is saved with h's content.
func (s saving) sameAsAChange(h trace.Held) string {
	if _, isOpaque := h.Content().(*interp.Symbol); !isOpaque {
		return ""
	}
	isSame := func(other trace.Held) interp.Value { return interp.Bool(other.Content() == h.Content()) }
	for _, c := range s.Changes {
		if c.Parent == s.holder.Node && c != s.part.Node && s.JudgeWhere(s.there, always(s.holder.Child(c), isSame)).Certainty == interp.Certain {
			return "the new value of " + say.At(c)
		}
	}
	return ""
}

// lostDefaults finds the attributes with a default that an operation takes from the configuration.
func lostDefaults(e trace.Return) (found []finding.Finding) {
	if e.Operation == lifecycle.Read || e.Uses.ConfigRead.File == "" {
		return nil
	}
	var visit func(p trace.Part)
	visit = func(p trace.Part) {
		if n := p.Node; n.Facts.Default != nil && !n.Facts.Default.Null && n.Configurable() {
			found = append(found, lostDefault(e, p)...)
		}
		for i := 0; i < len(p.Node.Children) && !p.Node.IsPlain(); i++ {
			visit(p.Child(&p.Node.Children[i]))
		}
	}
	visit(e.State)
	return found
}

func lostDefault(e trace.Return, p trace.Part) []finding.Finding {
	n, setting := p.Node, e.Setting(p.Node)
	m := finding.Message{
		Case: "default", Variant: e.Method,
		Summary: "Default Is Lost",
		Problem: fmt.Sprintf("%s takes %s from req.Config in %s. Only the plan has its default, so it is null there if it is unset.", say.Subject(e.Schema.Owner), say.At(n), e.Method),
		Effect:  inconsistent,
		Fix:     "Read req.Plan. Only write-only attributes need req.Config.",
	}
	v := e.JudgeWhere(setting.Within, interp.And(setting.Unset, always(p, func(h trace.Held) interp.Value {
		return interp.Bool(h.From == n && h.Input.Source == lifecycle.Config)
	})))
	severity := finding.ErrorUnless(v.MayBeRefused)
	if v.Certainty != interp.Certain {
		if e.Uses.Of(n, lifecycle.Config) != trace.Reads || e.Uses.Of(n, lifecycle.Planned) != 0 || n.Facts.Default.Zero || !e.Uses.Whole {
			return nil
		}
		severity, m.Effect = finding.Warning, `The API is not given the default. If it answers with another value, the apply fails with "Provider produced inconsistent result after apply".`
	}
	f := m.Finding(e.Schema.Owner, InconsistentResult, n.Path(), severity)
	f.Position, f.Cause, f.Hint.Declared = e.Uses.ConfigRead, e.Uses.ConfigRead.String(), n.Path()
	return []finding.Finding{f}
}
