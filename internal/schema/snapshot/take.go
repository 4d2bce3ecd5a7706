package snapshot

import (
	"context"
	"crypto/sha256"
	"fmt"
	"math/big"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/hashicorp/terraform-plugin-framework/attr"
	"github.com/hashicorp/terraform-plugin-framework/datasource"
	"github.com/hashicorp/terraform-plugin-framework/function"
	"github.com/hashicorp/terraform-plugin-framework/provider"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/types/basetypes"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/safe"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/schema/gotype"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/schema/inventory"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/schema/route"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/schema/stock"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/schema/tree"
)

// Take gives each node of root, the expanded tree of s, its facts. The faulty
// nodes are those in which a schema rule has found an error.
func Take(ctx context.Context, s inventory.Schema, root *tree.Node, faulty map[*tree.Node]bool) *Schema {
	taken := &Schema{Owner: s.Owner, Root: root, Version: s.Version(), Method: s.Method, SeesUnknowns: s.SeesUnknowns()}
	taken.Position.File, taken.Position.Line = s.Source()
	_, taken.ModifiesPlan = s.Impl.(resource.ResourceWithModifyPlan)
	switch s.Impl.(type) {
	case resource.ResourceWithValidateConfig, datasource.DataSourceWithValidateConfig, provider.ProviderWithValidateConfig:
		taken.ValidatesItself = true
	}
	_, taken.Importable = s.Impl.(resource.ResourceWithImportState)
	if d, ok := s.Value.(interface{ GetDeprecationMessage() string }); ok {
		taken.Deprecated, _ = safe.Get(func() bool { return d.GetDeprecationMessage() != "" })
	}
	if def, ok := s.Value.(function.Definition); ok {
		taken.Deprecated = def.DeprecationMessage != ""
		for i, p := range def.Parameters {
			taken.Parameters = append(taken.Parameters, parameter(p, i))
		}
		if def.VariadicParameter != nil {
			p := parameter(def.VariadicParameter, len(def.Parameters))
			taken.Variadic = &p
		}
	}
	l := learner{ctx, faulty, map[reflect.Type]tree.Facts{}}
	l.learn(root)
	return taken
}

func parameter(p function.Parameter, index int) Parameter {
	// A nil parameter has a finding of its own.
	taken, _ := safe.Get(func() Parameter {
		return Parameter{AllowNull: p.GetAllowNullValue(), AllowUnknown: p.GetAllowUnknownValues()}
	})
	taken.Name = tree.ParameterName(p, index)
	return taken
}

type learner struct {
	ctx    context.Context
	faulty map[*tree.Node]bool
	// custom holds the Go identities of each custom type, which are costly to ask for.
	custom map[reflect.Type]tree.Facts
}

func (l *learner) learn(n *tree.Node) {
	var facts tree.Facts
	if n.IsType() {
		facts = l.ofType(n)
	} else {
		facts = tree.Facts{Flags: n.Flags(), Validators: stock.Names(n.Validators()), Modifiers: stock.Names(n.PlanModifiers()), Default: l.ofDefault(n)}
		if d, ok := n.Decl.(interface{ GetDeprecationMessage() string }); ok && n.Kind != tree.Missing {
			facts.Deprecated, _ = safe.Get(func() bool { return d.GetDeprecationMessage() != "" })
		}
	}
	facts.Faulty = l.faulty[n]
	n.Facts = &facts
	for i := range n.Children {
		l.learn(&n.Children[i])
	}
	if n.Custom != nil {
		l.learn(n.Custom)
	}
}

func (l *learner) ofType(n *tree.Node) tree.Facts {
	if n.Type == nil {
		return tree.Facts{Untyped: true}
	}
	facts, known := l.custom[reflect.TypeOf(n.Type)]
	if !known && n.IsCustom() {
		facts.GoType = gotype.RefOf(n.Type)
		if null, err := tree.Decode(l.ctx, n.Type, nil); err == nil {
			facts.GoValue, facts.Semantic = gotype.RefOf(null), hasSemanticEquality(null)
		}
		facts.Strict, _ = safe.Get(func() bool { base := baseOf(n); return base != nil && !n.Type.Equal(base) })
		l.custom[reflect.TypeOf(n.Type)] = facts
	}
	tells := true
	switch {
	case n.Kind == tree.Object:
		_, tells = n.Type.(attr.TypeWithAttributeTypes)
	case n.Kind.IsCollection():
		_, tells = n.Type.(attr.TypeWithElementType)
	case n.Kind == tree.Tuple:
		tells, _ = safe.Get(func() bool {
			return len(n.Children) == 0 || n.Children[0].Type == nil ||
				!slices.ContainsFunc(n.Children[1:], func(c tree.Node) bool { return !n.Children[0].Type.Equal(c.Type) })
		})
	}
	facts.HidesMembers = !tells
	return facts
}

func hasSemanticEquality(v attr.Value) bool {
	switch v.(type) {
	case basetypes.StringValuableWithSemanticEquals, basetypes.BoolValuableWithSemanticEquals, basetypes.DynamicValuableWithSemanticEquals,
		basetypes.Int64ValuableWithSemanticEquals, basetypes.Float64ValuableWithSemanticEquals, basetypes.NumberValuableWithSemanticEquals,
		basetypes.ListValuableWithSemanticEquals, basetypes.SetValuableWithSemanticEquals, basetypes.MapValuableWithSemanticEquals,
		basetypes.ObjectValuableWithSemanticEquals:
		return true
	}
	return false
}

// baseOf returns the framework's own type that has the shape of a custom string or object, or nil.
func baseOf(n *tree.Node) attr.Type {
	if object, ok := n.Type.(attr.TypeWithAttributeTypes); ok && n.Kind == tree.Object {
		return basetypes.ObjectType{AttrTypes: object.AttributeTypes()}
	} else if n.Kind == tree.String {
		return basetypes.StringType{}
	}
	return nil
}

func (l *learner) ofDefault(n *tree.Node) *tree.DefaultFacts {
	def := n.Default()
	if def == nil {
		return nil
	}
	// Of a default that fails we know only that it is there.
	facts, _ := safe.Get(func() (facts tree.DefaultFacts) {
		v, diags := def.Call(l.ctx, route.To(n).Path())
		if diags.HasError() {
			return facts
		}
		facts.Null = v.IsNull()
		if value, err := v.ToTerraformValue(l.ctx); err == nil && stock.Is(def.Describer) {
			facts.Digest = fmt.Sprintf("%.8x", sha256.Sum256([]byte(canonical(value))))
			facts.Zero = slices.ContainsFunc(zeroValues, value.Equal)
		}
		return facts
	})
	return &facts
}

var zeroValues = []tftypes.Value{tftypes.NewValue(tftypes.String, ""), tftypes.NewValue(tftypes.Number, 0), tftypes.NewValue(tftypes.Bool, false)}

// canonical spells equal values alike. A number reads as the string that
// Terraform converts it to, and a null member as none.
func canonical(v tftypes.Value) string {
	var (
		text    string
		number  big.Float
		boolean bool
		elems   []tftypes.Value
		members map[string]tftypes.Value
		parts   []string
	)
	switch {
	case v.IsNull() || !v.IsKnown():
		return "null"
	case v.As(&text) == nil:
		return strconv.Quote(text)
	case v.As(&number) == nil:
		return strconv.Quote(number.Text('f', -1))
	case v.As(&boolean) == nil:
		return strconv.Quote(strconv.FormatBool(boolean))
	case v.As(&elems) == nil:
		for _, e := range elems {
			parts = append(parts, canonical(e))
		}
	case v.As(&members) == nil:
		for name, m := range members {
			if !m.IsNull() {
				parts = append(parts, strconv.Quote(name)+canonical(m))
			}
		}
	}
	if members != nil || v.Type().Is(tftypes.Set{}) {
		slices.Sort(parts)
	}
	return "[" + strings.Join(parts, ",") + "]"
}
