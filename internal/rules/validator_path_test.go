package rules_test

import (
	"github.com/hashicorp/terraform-plugin-framework-validators/actionvalidator"
	"github.com/hashicorp/terraform-plugin-framework-validators/datasourcevalidator"
	"github.com/hashicorp/terraform-plugin-framework-validators/ephemeralvalidator"
	"github.com/hashicorp/terraform-plugin-framework-validators/int64validator"
	"github.com/hashicorp/terraform-plugin-framework-validators/listresourcevalidator"
	"github.com/hashicorp/terraform-plugin-framework-validators/listvalidator"
	"github.com/hashicorp/terraform-plugin-framework-validators/objectvalidator"
	"github.com/hashicorp/terraform-plugin-framework-validators/providervalidator"
	"github.com/hashicorp/terraform-plugin-framework-validators/resourcevalidator"
	"github.com/hashicorp/terraform-plugin-framework-validators/setvalidator"
	"github.com/hashicorp/terraform-plugin-framework-validators/stringvalidator"
	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/schema/validator"
	"github.com/hashicorp/terraform-plugin-framework/types"
	"github.com/hashicorp/terraform-plugin-framework/types/basetypes"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/testkit/drive"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/testkit/fixture"
	. "github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/testkit/kit"
)

const badExpression = "Invalid Path Expression for Schema"

func validated(v ...validator.String) Attrs {
	return Attrs{"first": schema.StringAttribute{Optional: true, Validators: v}, "second": OptionalString}
}

func second(fault bool) string { return Either(fault, "secnd", "second") }

// configValidator returns the verdict on a config validator of one kind of schema.
func configValidator(kind string, use drive.Use, set func(p *fixture.Provider, e path.Expression)) verdict {
	return verdict{
		name: kind + "'s config validator names no attribute", want: "error validator-path", fails: badExpression, use: use,
		build: func(fault bool) any {
			p := fixture.Everywhere(fixture.Object(PairTypes(false)), types.StringType)
			set(p, path.MatchRoot("outer").AtName(second(fault)))
			return p
		},
	}
}

// onElement returns a list of objects that each carry v.
func onElement(v validator.Object) fixture.Resource {
	return Outer(schema.ListNestedAttribute{Optional: true, NestedObject: schema.NestedAttributeObject{Attributes: Pair(), Validators: []validator.Object{v}}})
}

func init() {
	prove([]verdict{
		{
			name: "absolute path names no attribute", want: "error validator-path first", fails: badExpression,
			build: func(fault bool) any {
				return ResourceOf(validated(stringvalidator.AlsoRequires(path.MatchRoot(second(fault)))))
			},
		},
		{
			name: "relative path lacks AtParent", want: "error validator-path outer.first", fails: badExpression,
			build: func(fault bool) any {
				return Outer(schema.ListNestedAttribute{Optional: true, NestedObject: schema.NestedAttributeObject{
					Attributes: validated(stringvalidator.AlsoRequires(Either(fault, path.MatchRelative().AtName("second"), sibling("second")))),
				}})
			},
		},
		{
			name: "path skips the elements of a list", want: "error validator-path first", fails: badExpression,
			build: func(fault bool) any {
				rule := path.MatchRoot("rule")
				r := ResourceOf(validated(stringvalidator.AlsoRequires(Either(fault, rule, rule.AtAnyListIndex()).AtName("first"))))
				r.Def.Blocks = Blocks{"rule": schema.ListNestedBlock{NestedObject: schema.NestedBlockObject{Attributes: Pair()}}}
				return r
			},
		},
		{
			name: "path inside All", want: "error validator-path first", fails: badExpression,
			build: func(fault bool) any {
				return ResourceOf(validated(stringvalidator.All(stringvalidator.LengthAtLeast(1), stringvalidator.AlsoRequires(sibling(second(fault))))))
			},
		},
		{
			name: "path inside Any", want: "error validator-path first", fails: badExpression,
			build: func(fault bool) any {
				return ResourceOf(validated(stringvalidator.Any(stringvalidator.LengthAtMost(1), stringvalidator.AlsoRequires(sibling(second(fault))))))
			},
		},
		{
			name: "path on the elements of a list", want: "error validator-path first", fails: badExpression,
			build: func(fault bool) any {
				up := path.MatchRelative().AtParent()
				return ResourceOf(Attrs{"second": OptionalString, "first": schema.ListAttribute{Optional: true, ElementType: types.StringType, Validators: []validator.List{
					listvalidator.ValueStringsAre(stringvalidator.AlsoRequires(Either(fault, up, up.AtParent()).AtName("second"))),
				}}})
			},
		},
		{
			name: "PreferWriteOnlyAttribute names no attribute", want: "error validator-path first", fails: badExpression,
			build: func(fault bool) any {
				return ResourceOf(validated(stringvalidator.PreferWriteOnlyAttribute(path.MatchRoot(second(fault)))))
			},
		},
		{
			name: "path inside a config validator's All", want: "error validator-path", fails: badExpression,
			build: func(fault bool) any {
				r := ResourceOf(Pair())
				r.Validators = []resource.ConfigValidator{resourcevalidator.All(resourcevalidator.AtLeastOneOf(path.MatchRoot(second(fault))))}
				return r
			},
		},
		{
			name: "path on a block", want: "error validator-path rule", fails: badExpression,
			build: func(fault bool) any {
				r := ResourceOf(Pair())
				r.Def.Blocks = Blocks{"rule": schema.SetNestedBlock{
					Validators: []validator.Set{setvalidator.AlsoRequires(path.MatchRoot(second(fault)))}, NestedObject: schema.NestedBlockObject{Attributes: Pair()},
				}}
				return r
			},
		},
		{
			name: "path on a nested object", want: "error validator-path outer", fails: badExpression,
			build: func(fault bool) any {
				return onElement(objectvalidator.AlsoRequires(path.MatchRelative().AtName(second(fault))))
			},
		},
		{
			name: "AtLeastOneOf on an optional attribute", want: "error validator-path first", fails: badExpression, config: drive.Config{Unset: []string{"first"}},
			build: func(fault bool) any {
				return ResourceOf(validated(stringvalidator.AtLeastOneOf(sibling(second(fault)))))
			},
		},
		{
			name: "AtLeastOneOf on a required attribute", want: "warning validator-path first",
			build: func(fault bool) any {
				return ResourceOf(Attrs{"second": OptionalString, "first": schema.StringAttribute{Required: true, Validators: []validator.String{stringvalidator.AtLeastOneOf(sibling(second(fault)))}}})
			},
		},
		{
			name: "AtLeastOneOf on a nested object", want: "warning validator-path outer",
			build: func(fault bool) any {
				return onElement(objectvalidator.AtLeastOneOf(path.MatchRelative().AtName(second(fault))))
			},
		},
		{
			name: "path on a computed attribute", want: "warning validator-path first",
			build: func(fault bool) any {
				return ResourceOf(Attrs{"second": OptionalString, "first": schema.StringAttribute{Computed: true, Validators: []validator.String{stringvalidator.ConflictsWith(sibling(second(fault)))}}})
			},
		},
		{
			name: "relative path is blind in a set", want: "warning validator-path outer.first", use: drive.Validate, passesWrongly: "Invalid Attribute Combination",
			build: func(fault bool) any {
				element := fixture.Object(PairTypes(false))
				return Outer(schema.SetNestedAttribute{Optional: true, CustomType: fixture.Set(element), NestedObject: schema.NestedAttributeObject{
					CustomType: Either[basetypes.ObjectTypable](fault, nil, element), Attributes: validated(stringvalidator.ConflictsWith(sibling("second"))),
				}})
			},
		},
		configValidator("provider", drive.ValidateProvider, func(p *fixture.Provider, e path.Expression) {
			p.Validators = append(p.Validators, providervalidator.AtLeastOneOf(e))
		}),
		configValidator("resource", drive.Validate, func(p *fixture.Provider, e path.Expression) {
			Edit(p, func(r *fixture.Identified) { r.Validators = append(r.Validators, resourcevalidator.ExactlyOneOf(e)) })
		}),
		configValidator("data source", drive.DataSource, func(p *fixture.Provider, e path.Expression) {
			Edit(p, func(d *fixture.DataSource) { d.Validators = append(d.Validators, datasourcevalidator.Conflicting(e)) })
		}),
		configValidator("ephemeral resource", drive.ValidateEphemeral, func(p *fixture.Provider, e path.Expression) {
			Edit(p, func(r *fixture.Ephemeral) {
				r.Validators = append(r.Validators, ephemeralvalidator.RequiredTogether(e))
			})
		}),
		configValidator("list resource", drive.ValidateList, func(p *fixture.Provider, e path.Expression) {
			Edit(p, func(l *fixture.Lister) { l.Validators = append(l.Validators, listresourcevalidator.AtLeastOneOf(e)) })
		}),
		configValidator("action", drive.ValidateAction, func(p *fixture.Provider, e path.Expression) {
			Edit(p, func(a *fixture.Action) { a.Validators = append(a.Validators, actionvalidator.AtLeastOneOf(e)) })
		}),
	})
}

// beside returns a resource whose "outer" has a validator that names "other".
func beside(v func(...path.Expression) validator.Int64, other schema.Attribute) fixture.Resource {
	return ResourceOf(Attrs{"other": other, "outer": schema.Int64Attribute{Optional: true, Validators: []validator.Int64{v(path.MatchRoot("other"))}}})
}

func init() {
	prove([]verdict{
		{
			name: "conflicts with a required attribute", want: "error validator-path outer", fails: "Invalid Attribute Combination", use: drive.Validate, config: drive.Config{Unset: []string{"other"}},
			build: func(fault bool) any {
				return beside(int64validator.ConflictsWith, schema.StringAttribute{Required: fault, Optional: !fault})
			},
		},
		{
			name: "also requires a computed attribute", want: "error validator-path outer", fails: "Invalid Attribute Combination", use: drive.Validate,
			build: func(fault bool) any {
				return beside(int64validator.AlsoRequires, schema.StringAttribute{Computed: true, Optional: !fault})
			},
		},
		{
			name: "sum over another kind of number", want: "error validator-path outer", fails: "Value Conversion Error", use: drive.Validate,
			build: func(fault bool) any {
				return beside(int64validator.AtLeastSumOf, Either[schema.Attribute](fault, schema.Float64Attribute{Optional: true}, schema.Int64Attribute{Optional: true}))
			},
		},
	})
}
