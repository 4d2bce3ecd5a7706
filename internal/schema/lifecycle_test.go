package schema_test

import (
	"testing"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/finding"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/schema/lifecycle"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/schema/snapshot"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/schema/tree"
)

func TestValidationMeetsVariablesExceptInAStateStore(t *testing.T) {
	root := &tree.Node{Kind: tree.Object, Role: tree.Root, Facts: &tree.Facts{}, Children: []tree.Node{
		{Name: "name", Kind: tree.String, Role: tree.Plain, Facts: &tree.Facts{Flags: tree.Flags{Required: true}}},
	}}
	root.Link()
	for kind, want := range map[finding.Kind]lifecycle.Reason{finding.Resource: lifecycle.Variable, finding.StateStore: lifecycle.Never} {
		in := lifecycle.Input{Schema: &snapshot.Schema{Owner: finding.Owner{Kind: kind}, Root: root}, Operation: lifecycle.Validate}
		if got := in.Unknown(root.Child("name")); got != want {
			t.Errorf("%s: got reason %d, want %d", kind, got, want)
		}
	}
}
