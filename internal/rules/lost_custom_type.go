package rules

import (
	"context"
	"reflect"

	"github.com/hashicorp/terraform-plugin-framework/attr"
	"github.com/hashicorp/terraform-plugin-framework/attr/xattr"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/finding"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/walk"
)

// lostCustomTypes finds behaviour that only one of a declaration and an
// enclosing custom type has. Semantic equality runs with the outermost custom
// type, and validation with the declared one.
func (s *Subject) lostCustomTypes(ctx context.Context) {
	if !s.Served() {
		return
	}
	nulls := map[reflect.Type]attr.Value{}
	null := func(n *walk.Node) attr.Value {
		if !n.IsType() || n.Type == nil {
			return nil
		}
		v, known := nulls[reflect.TypeOf(n.Type)]
		if !known {
			v, _ = decode(ctx, n.Type, nil)
			nulls[reflect.TypeOf(n.Type)] = v
		}
		return v
	}
	validates := func(n *walk.Node) bool {
		_, byValue := null(n).(xattr.ValidateableAttribute)
		// Some base types have a Validate method, which a custom type inherits.
		_, byType := n.Type.(typeWithValidate)
		_, inherited := n.Kind.Base().(typeWithValidate)
		return n.IsCustom() && (byValue || byType && !inherited)
	}
	s.Root.EachDecoded(func(n, got *walk.Node) {
		declared := n.Decoded()
		if got == declared || got.Kind != declared.Kind || reflect.TypeOf(got.Type) == reflect.TypeOf(declared.Type) || !n.Configurable() {
			return
		}
		switch kind := got.Kind; {
		case s.Planned() && declared.IsCustom() && kind.Semantic(null(declared)) && null(got) != nil && !kind.Semantic(null(got)):
			s.report(finding.LostEquality(s.Owner, declared, got))
		case !n.IsType() && n.Role != walk.Element && got.IsCustom() && validates(got) && !validates(declared):
			s.report(finding.LostValidation(s.Owner, declared, got))
		}
	})
}
