package live

import (
	"context"
	"fmt"
	"reflect"

	"github.com/hashicorp/terraform-plugin-framework/attr"
	"github.com/hashicorp/terraform-plugin-framework/attr/xattr"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/finding"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/rules/rule"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/rules/say"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/schema/tree"
)

// LostCustomType is the rule's ID.
const LostCustomType finding.Rule = "lost-custom-type"

var lostCustomTypeRule = rule.Rule{
	ID: LostCustomType, Runs: rule.Tests,
	Finds: "semantic equality or validation lost through a parent's custom type",
	Cases: []string{"equality", "validation"},
	Doc: `
~~~go
"outer": schema.SingleNestedAttribute{
	Attributes: {"doc": schema.StringAttribute{CustomType: jsontypes.NormalizedType{}}},
	CustomType: Object{"doc": types.StringType},           // faulty
	CustomType: Object{"doc": jsontypes.NormalizedType{}}, // fixed
}
~~~

Semantic equality runs with the outermost custom type. Users see ~Provider produced inconsistent result after apply~ once the API reformats the value. In the reverse case only the parent's custom type names a validating type, and that validation is skipped. Both are warnings.
`,
}

// lostCustomTypes finds behaviour that only one of a declaration and an
// enclosing custom type has. Semantic equality runs with the outermost custom
// type, and validation with the declared one.
func (s *Subject) lostCustomTypes(ctx context.Context) {
	if !s.Owner.Served() {
		return
	}
	nulls := map[reflect.Type]attr.Value{}
	null := func(n *tree.Node) attr.Value {
		if !n.IsType() || n.Type == nil {
			return nil
		}
		v, known := nulls[reflect.TypeOf(n.Type)]
		if !known {
			v, _ = tree.Decode(ctx, n.Type, nil)
			nulls[reflect.TypeOf(n.Type)] = v
		}
		return v
	}
	validates := func(n *tree.Node) bool {
		_, byValue := null(n).(xattr.ValidateableAttribute)
		// Some base types have a Validate method, which a custom type inherits.
		_, byType := n.Type.(typeWithValidate)
		_, inherited := n.Kind.Base().(typeWithValidate)
		return n.IsCustom() && (byValue || byType && !inherited)
	}
	s.Root.EachDecoded(func(n, got *tree.Node) {
		declared := n.Decoded()
		if got == declared || got.Kind != declared.Kind || reflect.TypeOf(got.Type) == reflect.TypeOf(declared.Type) || !n.Configurable() {
			return
		}
		switch kind := got.Kind; {
		case s.Owner.Planned() && declared.IsCustom() && kind.Semantic(null(declared)) && null(got) != nil && !kind.Semantic(null(got)):
			s.report(lostEquality(s.Owner, declared, got))
		case !n.IsType() && n.Role != tree.Element && got.IsCustom() && validates(got) && !validates(declared):
			s.report(lostValidation(s.Owner, declared, got))
		}
	})
}

// lostEquality words a type whose semantic equality is lost, because an
// enclosing custom type has got in its place.
func lostEquality(o finding.Owner, declared, got *tree.Node) finding.Finding {
	return finding.Message{
		Case:    "equality",
		Summary: "Semantic Equality Is Lost",
		Problem: fmt.Sprintf("%s gives %s a type with semantic equality, but %s names one without.", say.Subject(o), say.Place(declared), say.CustomField(got)),
		Rows:    lostRows(declared, got),
		Effect:  `Once the API reformats the value, users get "Provider produced inconsistent result after apply".`,
		Fix:     "Use " + say.TypeExpr(declared) + " there in the custom type.",
	}.Finding(o, LostCustomType, declared.Path(), finding.Warning)
}

// lostValidation words a validating type got that only an enclosing custom
// type names.
func lostValidation(o finding.Owner, declared, got *tree.Node) finding.Finding {
	return finding.Message{
		Case:    "validation",
		Summary: "Validation Is Skipped",
		Problem: fmt.Sprintf("%s declares %s without the validating type that %s names.", say.Subject(o), say.At(declared), say.CustomField(got)),
		Rows:    lostRows(declared, got),
		Effect:  "The framework validates with the declared type, so a bad value passes validate and plan.",
		Fix:     "Set CustomType: " + say.TypeExpr(got) + " on " + say.At(declared) + ".",
	}.Finding(o, LostCustomType, declared.Path(), finding.Warning)
}

func lostRows(declared, got *tree.Node) []finding.Row {
	return []finding.Row{{Label: "declared", Text: say.TypeExpr(declared)}, {Label: "custom type", Text: say.TypeName(say.Editable(got.Parent)) + ", with " + say.TypeExpr(got)}}
}
