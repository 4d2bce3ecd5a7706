package code

import (
	"cmp"
	"fmt"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/finding"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/rules/rule"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/rules/say"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/schema/lifecycle"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/schema/tree"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/source/interp"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/source/trace"
)

// QuotedValue is the rule's ID.
const QuotedValue finding.Rule = "quoted-value"

var quotedValueRule = rule.Rule{
	ID: QuotedValue, Runs: rule.Source,
	Finds: "a string that is sent, compared or saved with its quotes",
	Cases: []string{"quoted"},
	Doc: `
~~~go
client.Get(ctx, plan.Name.String())      // faulty
client.Get(ctx, plan.Name.ValueString()) // fixed
~~~

~String~ spells a value for a log: in quotes, or as ~<null>~. So do ~%s~ and ~%v~. It is a warning if that text reaches a request, a comparison with a constant, or a new value. The API may then say that ~there is no such object~. It is an error if it is saved for a configured attribute: users see ~Provider produced inconsistent result after apply~.

Logs, diagnostics, errors, a comparison of two such texts, and numbers and bools are silent.
`,
}

var sinks = map[trace.SinkKind]struct{ place, effect string }{
	trace.Comparison: {"it is compared here", "It never equals the constant that it is compared with."},
	trace.Value:      {"it becomes a value here", "The new value has those in it."},
	trace.Body:       {"it is put in a request here", "The API gets those too."},
	trace.Request:    {"it is sent here", "The API gets those too."},
}

func quotedFinding(owner finding.Owner, n *tree.Node, at finding.Position, m finding.Message, severity finding.Severity) finding.Finding {
	what, path := "a string value", []string(nil)
	if n != nil {
		what, path = say.Place(n), n.Path()
	}
	m.Case, m.Summary = "quoted", "Value Keeps Its Quotes"
	m.Problem = fmt.Sprintf("%s spells %s as for a log: in quotes, or as <null>.", say.Subject(owner), what)
	m.Fix = cmp.Or(m.Fix, "Use ValueString() in place of String().")
	f := m.Finding(owner, QuotedValue, path, severity)
	f.Position, f.Cause, f.Repair = at, at.String(), &finding.Repair{Kind: finding.Unquote}
	return f
}

// quotedUses finds such a text that gets anywhere but to a reader.
func quotedUses(e trace.Quoting) []finding.Finding {
	if e.Sink.Kind == trace.Nowhere || !e.Succeeds() {
		return nil
	}
	m := finding.Message{Effect: sinks[e.Sink.Kind].effect}
	if e.Formats {
		m.Fix = "Format its ValueString()."
	}
	f := quotedFinding(e.Owner, e.Node, e.Position, m, finding.Warning)
	if at := e.Locate(e.Sink.Pos); at.Line != f.Position.Line {
		f.Related = []finding.Place{{Position: at, Note: sinks[e.Sink.Kind].place}}
	}
	return []finding.Finding{f}
}

// savedWithQuotes finds such a text that Create or Update saves for a configured attribute.
func (s saving) savedWithQuotes() []finding.Finding {
	n := s.part.Node
	if n.Kind != tree.String || !n.Configurable() || n.Decoded().Facts.Semantic || s.Operation == lifecycle.Read {
		return nil
	}
	var at finding.Position
	isQuoted := func(h trace.Held) interp.Value {
		call, ok := s.QuotedAt(h)
		at = cmp.Or(at, call)
		return interp.Bool(ok)
	}
	if s.JudgeWhere(s.there, interp.And(s.Known, always(s.part, isQuoted))).Certainty != interp.Certain {
		return nil
	}
	return []finding.Finding{quotedFinding(s.Schema.Owner, n, at, finding.Message{Effect: inconsistent}, finding.Error)}
}
