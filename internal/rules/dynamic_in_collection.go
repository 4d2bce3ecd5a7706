package rules

import (
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/finding"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/walk"
)

// dynamicInCollections finds dynamic types that are served inside a list, a
// set or a map.
func (s *Subject) dynamicInCollections() {
	if s.Served() {
		s.findDynamic(s.Root, nil, false)
	}
}

// findDynamic searches n, which lies in the given collection, if any. The
// framework sees into each collection that is declared without a CustomType.
func (s *Subject) findDynamic(n, collection *walk.Node, frameworkSees bool) {
	served := n.Served()
	if served.Kind == walk.Dynamic && collection != nil && !s.faulty[served] {
		f := finding.DynamicInside(s.Owner, served, collection)
		f.Repeats = frameworkSees && s.Schema.Schema == "" && (served.Type == nil || walk.Dynamic.Accepts(served.Type))
		s.report(f)
		s.condemn(served)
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
