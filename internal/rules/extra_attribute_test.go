package rules_test

import (
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/testkit/drive"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/testkit/fixture"
	. "github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/testkit/kit"
)

func init() {
	prove([]verdict{
		{
			name: "custom type adds an attribute", want: "error extra-attribute outer.third", fails: CannotConvert,
			build: func(fault bool) any {
				return Outer(PairObject(Either(fault, StringTypes("first", "second", "third"), PairTypes(false))))
			},
		},
		{
			name: "computed list's custom type gained a field", want: "error extra-attribute outer.zone", fails: Rejected, unquoted: true,
			build: func(fault bool) any {
				return DataOf(Outer(ComputedList(fixture.List(Object(Either(fault, StringTypes("first", "zone"), StringTypes("first")))))))
			},
		},
		{
			name: "prior schema's custom type adds an attribute", want: "warning extra-attribute outer.third", use: drive.Upgrade(0, OldPair, OldPair),
			build: func(fault bool) any {
				return upgrading(Either(fault, StringTypes("first", "second", "third"), PairTypes(false)))
			},
		},
	})
}
