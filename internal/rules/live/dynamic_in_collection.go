package live

import (
	"context"
	"fmt"
	"strings"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/finding"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/rules/rule"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/rules/say"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/schema/tree"
)

// DynamicInCollection is the rule's ID.
const DynamicInCollection finding.Rule = "dynamic-in-collection"

var dynamicInCollectionRule = rule.Rule{
	ID: DynamicInCollection, Runs: rule.Serving | rule.Tests,
	Finds: "a dynamic type in a list, set or map",
	Cases: []string{"dynamic"},
	Doc: `
~~~go
"list_of_objects": schema.ListNestedAttribute{
	NestedObject: {Attributes: {"value": schema.DynamicAttribute{…}}}, // faulty
	NestedObject: {Attributes: {"value": schema.StringAttribute{…}}},  // fixed: it holds JSON
}
~~~

With no custom type, the framework refuses the provider with ~Dynamic types inside of collections are not currently supported~. A custom type turns that check off. Terraform then crashes with ~inconsistent list element types~ when two elements differ. For a set it refuses the provider, with ~may not contain attributes of cty.DynamicPseudoType~. For a list of blocks, every configuration fails with ~Unable to Convert Configuration~.

A served provider reports only what the framework has not.
`,
}

// dynamicInCollections finds dynamic types that are served inside a list, a
// set or a map.
func (s *Subject) dynamicInCollections(context.Context) {
	if s.Owner.Served() {
		s.findDynamic(s.Root, nil, false)
	}
}

// findDynamic searches n, which lies in the given collection, if any. The
// framework sees into each collection that is declared without a CustomType.
func (s *Subject) findDynamic(n, collection *tree.Node, frameworkSees bool) {
	served := n.Served()
	if served.Kind == tree.Dynamic && collection != nil && !s.faulty[served] {
		f := dynamicInside(s.Owner, served, collection)
		f.Repeats = frameworkSees && s.Owner.Schema == "" && (served.Type == nil || tree.Dynamic.Accepts(served.Type))
		s.report(f)
		s.markFaulty(served)
	}
	if served.Kind.IsCollection() {
		collection = served
		d := served.Declaration()
		frameworkSees = frameworkSees || d.Custom == nil && !d.Opaque
	}
	for i := range served.Children {
		s.findDynamic(&served.Children[i], collection, frameworkSees)
	}
}

// dynamicInside words a dynamic type n inside a collection.
func dynamicInside(o finding.Owner, n, collection *tree.Node) finding.Finding {
	m := finding.Message{
		Case:    "dynamic",
		Summary: "Dynamic Type Inside a Collection",
		Problem: fmt.Sprintf("%s makes %s dynamic, inside the %s %s.", say.Subject(o), say.Place(n), strings.ToLower(collection.Kind.String()), say.At(collection)),
		Rows:    []finding.Row{{Label: "type", Text: say.TypeExpr(n)}},
		Effect:  `The framework or Terraform refuses the schema, a value fails with "Unable to Convert Configuration", or Terraform crashes with "inconsistent list element types".`,
		Fix:     "Give it a fixed type, such as a string that holds JSON, or make all of " + say.At(collection) + " one dynamic attribute.",
	}
	if custom := collection.Decoded(); custom.IsCustom() {
		m.Rows = append(m.Rows, finding.Row{Label: "collection", Text: say.TypeName(custom)})
	}
	return m.Finding(o, DynamicInCollection, n.Path(), finding.Error)
}
