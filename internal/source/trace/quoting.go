package trace

import (
	"regexp"
	"slices"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/finding"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/schema/tree"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/source/interp"
)

// Quoting is a call that spells a string value as Terraform would: in quotes, or as <null>.
type Quoting struct {
	Scene
	Owner    finding.Owner
	Position finding.Position
	// Node is the attribute that the value comes from, if any.
	Node *tree.Node
	// Formats is set if the call is one to fmt, and not to String.
	Formats bool
	Sink    Sink
}

// quote is the String method of v.
func (t *Tracer) quote(c interp.Call, v *value) interp.Value {
	text := interp.Opaque(c.Result)
	if t.showQuoting(c, v) {
		t.run.quoted[text] = t.program.Position(t.m.Pos())
	}
	return text
}

func (t *Tracer) showQuoting(c interp.Call, v *value) (isString bool) {
	if v.decoded == nil || v.decoded.Kind != tree.String || t.run.watcher == (unwatched{}) {
		return false
	}
	t.run.watcher.See(Quoting{Scene{t}, t.run.owner, t.program.Position(t.m.Pos()), v.declared, c.Func.Name() != "String", t.sinkOf(c)})
	return true
}

var verbs = regexp.MustCompile(`%[-+# 0-9.]*[^%]|%%`)

// format looks at the values that fmt.Sprint or fmt.Sprintf is given, and leaves the result to the interpreter.
func (t *Tracer) format(c interp.Call) interp.Value {
	var used []string
	if text, ok := c.Args[0].(interp.Str); ok {
		used = slices.DeleteFunc(verbs.FindAllString(string(text), -1), func(verb string) bool { return verb == "%%" })
	}
	for i, operand := range t.m.ItemsOf(c.Args[len(c.Args)-1]).List {
		boxed, ok := operand.(*interp.Boxed)
		if ok && frameworkType(boxed.Type) == "basetypes.StringValue" && (len(c.Args) == 1 || i < len(used) && (used[i] == "%s" || used[i] == "%v")) {
			for _, one := range t.m.Alternatives(boxed.Value) {
				if v, ok := one.(*value); ok {
					t.showQuoting(c, v)
				}
			}
		}
	}
	return nil
}

// QuotedAt returns the call to String that gave h its content, if one did.
func (s Scene) QuotedAt(h Held) (finding.Position, bool) {
	at, ok := s.t.run.quoted[h.value.measured]
	return at, ok
}
