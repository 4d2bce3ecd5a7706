package code

import (
	"fmt"
	"slices"
	"strings"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/finding"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/rules/rule"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/rules/say"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/schema/lifecycle"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/schema/snapshot"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/schema/stock"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/schema/tree"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/source/trace"
)

// IgnoredAttribute is the rule's ID.
const IgnoredAttribute finding.Rule = "ignored-attribute"

var ignoredAttributeRule = rule.Rule{
	ID: IgnoredAttribute, Runs: rule.Source,
	Finds: "an attribute that users can set, and that does nothing",
	Cases: []string{"never", "create", "update", "write-only"},
	Doc: `
~~~go
client.Update(ctx, api.Site{Name: plan.Name.ValueString()})                                 // faulty
client.Update(ctx, api.Site{Name: plan.Name.ValueString(), Tier: plan.Tier.ValueString()}) // fixed
~~~

An attribute is used if the code tests it, takes its content, or gives it to code that we do not follow. To save it again is no use. If ~Read~ takes it from the API, the next plan says that the resource ~will be updated in-place~.

| Fault | Verdict |
|---|---|
| No operation uses it | warning |
| ~Create~ uses it, ~Update~ does not, and nothing replaces the resource. It is required, or ~Read~ assigns it. | warning |
| ~Update~ uses it, ~Read~ assigns it, and ~Create~ does not use it | warning |
| A write-only attribute is taken from the plan, where it is always null, so it ~never reaches the API~ | error |

These are silent: ~timeouts~; what is deprecated, replaces the resource, or is the version of a write-only attribute; what ~Read~, ~Delete~ or a plan modifier uses; a switch for validation; a field of a plain Go type; and a resource with a method that was not followed to its end.
`,
}

var allSources = []lifecycle.Source{lifecycle.Config, lifecycle.Planned, lifecycle.State}

func ignoredAttributes(e trace.Summary) (found []finding.Finding) {
	create, update := e.Methods["Create"], e.Methods["Update"]
	if e.Schema.Owner.Kind != finding.Resource || create == nil || update == nil || !create.Sends || create.Of(e.Schema.Root, allSources...) == 0 {
		return nil
	}
	for method, uses := range e.Methods {
		if !uses.Whole && method != "ValidateConfig" {
			return nil
		}
	}
	var visit func(n *tree.Node)
	visit = func(n *tree.Node) {
		if n.Parent != nil && (!n.Configurable() || isExempt(e.Schema, n)) {
			return
		}
		if form := wayIgnored(e, n); form != "" {
			found = append(found, ignoredAttribute(e, n, form))
			return
		}
		for i := 0; i < len(n.Children) && !n.IsPlain(); i++ {
			visit(&n.Children[i])
		}
	}
	visit(e.Schema.Root)
	return found
}

// isExempt reports whether n, with all that is in it, has a job that needs no code.
func isExempt(s *snapshot.Schema, n *tree.Node) bool {
	hasWriteOnly := slices.ContainsFunc(n.Parent.Children, func(c tree.Node) bool { return c.Flags().WriteOnly })
	return n.Name == "timeouts" && n.Parent == s.Root || n.Facts.Deprecated || n.Facts.Faulty || hasWriteOnly && strings.HasSuffix(n.Name, "version") ||
		slices.ContainsFunc(n.Facts.Modifiers, func(name string) bool { return name == "" || strings.HasPrefix(name, stock.RequiresReplace) })
}

// wayIgnored returns the case of the finding that n gets, if any.
func wayIgnored(e trace.Summary, n *tree.Node) string {
	uses := func(method string, sources ...lifecycle.Source) trace.Use {
		if e.Methods[method] == nil {
			return 0
		}
		return e.Methods[method].Of(n, sources...)
	}
	if !n.IsNamed() {
		return ""
	} else if n.Flags().WriteOnly {
		if uses("Create", lifecycle.Planned)&trace.Reads != 0 && uses("Create", lifecycle.Config)|uses("ModifyPlan", lifecycle.Config) == 0 {
			return "write-only"
		}
		return ""
	}
	hasExemptPart := false
	n.Each(func(below *tree.Node) { hasExemptPart = hasExemptPart || !below.IsType() && isExempt(e.Schema, below) })
	created, updated := uses("Create", allSources...), uses("Update", allSources...)
	// What the API gives back is a property of the object. The rest may be an option of one operation.
	isProperty := e.Fills[e.Schema.Root.Child(n.Path()[0])]
	switch {
	case n.Kind == tree.Object && len(n.Children) == 0:
		// Only its being there counts, and a test of a Go pointer leaves no trace.
	case n.Kind == tree.Bool && uses("ValidateConfig", lifecycle.Config)&trace.Reads != 0:
	case hasExemptPart || uses("Read", allSources...)|uses("Delete", allSources...)|uses("ModifyPlan", allSources...) != 0:
	case created|updated == 0:
		return "never"
	case created == 0 && updated&trace.Reads != 0 && isProperty:
		return "create"
	case updated == 0 && created&trace.Reads != 0 && (isProperty || n.Flags().Required) && e.Updates && !e.Schema.HasOneValue(n):
		return "update"
	}
	return ""
}

func ignoredAttribute(e trace.Summary, n *tree.Node, form string) finding.Finding {
	m := finding.Message{Case: form, Summary: "Attribute Is Ignored"}
	subject, severity := say.Subject(e.Schema.Owner), finding.Warning
	var at finding.Position
	var related []finding.Place
	switch form {
	case "never":
		m.Problem = fmt.Sprintf("%s uses %s in none of its operations.", subject, say.At(n))
		m.Effect, m.Fix = "Users can set it, and nothing happens.", "Send it to the API. If only the API sets it, make it only Computed."
	case "create":
		m.Problem = fmt.Sprintf("%s uses %s in Update, but not in Create.", subject, say.At(n))
		m.Effect, m.Fix = "A new object does not get it.", "Send it in Create too."
		related = []finding.Place{{Position: e.Methods["Create"].Position, Note: "Create is here"}}
	case "update":
		m.Problem = fmt.Sprintf("%s uses %s in Create, but not in Update, and a change of it replaces nothing.", subject, say.At(n))
		m.Effect, m.Fix = "The plan shows the change, and none is made.", "Send it in Update too. If the API cannot change it, give it the RequiresReplace plan modifier."
		related = []finding.Place{{Position: e.Methods["Update"].Position, Note: "Update is here"}}
	default:
		m.Summary, m.Problem = "Write-Only Attribute Is Taken from the Plan", fmt.Sprintf("%s takes %s from the plan in Create. It is write-only, so it is always null there.", subject, say.At(n))
		m.Effect, m.Fix = "What users write for it never reaches the API.", "Take it from req.Config."
		at, severity = e.Methods["Create"].FirstRead(n, lifecycle.Planned), finding.Error
	}
	f := m.Finding(e.Schema.Owner, IgnoredAttribute, n.Path(), severity)
	f.Position, f.Related, f.Cause = at, related, fmt.Sprint(e.Methods["Create"].Position, e.Methods["Update"].Position, n.Path())
	if at.File != "" {
		f.Hint.Declared = n.Path()
	}
	return f
}
