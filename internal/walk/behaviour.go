package walk

import (
	"context"
	"reflect"
	"strings"

	"github.com/hashicorp/terraform-plugin-framework/attr"
	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/defaults"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/planmodifier"
	"github.com/hashicorp/terraform-plugin-framework/schema/validator"
)

// The framework finds validators, plan modifiers and defaults by type
// assertion, with a method for each kind. So does this file.

// Validators returns the validators of a declaration.
func (n *Node) Validators() []validator.Describer {
	switch d := n.behaviour().(type) {
	case interface{ BoolValidators() []validator.Bool }:
		return Describers(d.BoolValidators())
	case interface{ StringValidators() []validator.String }:
		return Describers(d.StringValidators())
	case interface{ DynamicValidators() []validator.Dynamic }:
		return Describers(d.DynamicValidators())
	case interface{ Int32Validators() []validator.Int32 }:
		return Describers(d.Int32Validators())
	case interface{ Int64Validators() []validator.Int64 }:
		return Describers(d.Int64Validators())
	case interface{ Float32Validators() []validator.Float32 }:
		return Describers(d.Float32Validators())
	case interface{ Float64Validators() []validator.Float64 }:
		return Describers(d.Float64Validators())
	case interface{ NumberValidators() []validator.Number }:
		return Describers(d.NumberValidators())
	case interface{ ListValidators() []validator.List }:
		return Describers(d.ListValidators())
	case interface{ SetValidators() []validator.Set }:
		return Describers(d.SetValidators())
	case interface{ MapValidators() []validator.Map }:
		return Describers(d.MapValidators())
	case interface{ ObjectValidators() []validator.Object }:
		return Describers(d.ObjectValidators())
	}
	return nil
}

// PlanModifiers returns the plan modifiers of a declaration.
func (n *Node) PlanModifiers() []validator.Describer {
	switch d := n.behaviour().(type) {
	case interface{ BoolPlanModifiers() []planmodifier.Bool }:
		return Describers(d.BoolPlanModifiers())
	case interface{ StringPlanModifiers() []planmodifier.String }:
		return Describers(d.StringPlanModifiers())
	case interface{ DynamicPlanModifiers() []planmodifier.Dynamic }:
		return Describers(d.DynamicPlanModifiers())
	case interface{ Int32PlanModifiers() []planmodifier.Int32 }:
		return Describers(d.Int32PlanModifiers())
	case interface{ Int64PlanModifiers() []planmodifier.Int64 }:
		return Describers(d.Int64PlanModifiers())
	case interface{ Float32PlanModifiers() []planmodifier.Float32 }:
		return Describers(d.Float32PlanModifiers())
	case interface{ Float64PlanModifiers() []planmodifier.Float64 }:
		return Describers(d.Float64PlanModifiers())
	case interface{ NumberPlanModifiers() []planmodifier.Number }:
		return Describers(d.NumberPlanModifiers())
	case interface{ ListPlanModifiers() []planmodifier.List }:
		return Describers(d.ListPlanModifiers())
	case interface{ SetPlanModifiers() []planmodifier.Set }:
		return Describers(d.SetPlanModifiers())
	case interface{ MapPlanModifiers() []planmodifier.Map }:
		return Describers(d.MapPlanModifiers())
	case interface{ ObjectPlanModifiers() []planmodifier.Object }:
		return Describers(d.ObjectPlanModifiers())
	}
	return nil
}

// Default is a call to an attribute's default.
type Default func(context.Context, path.Path) (attr.Value, diag.Diagnostics)

// Default returns the default of an attribute, or nil.
func (n *Node) Default() Default {
	switch d := n.behaviour().(type) {
	case interface{ BoolDefaultValue() defaults.Bool }:
		return newDefault(d.BoolDefaultValue(), defaults.Bool.DefaultBool)
	case interface{ StringDefaultValue() defaults.String }:
		return newDefault(d.StringDefaultValue(), defaults.String.DefaultString)
	case interface{ DynamicDefaultValue() defaults.Dynamic }:
		return newDefault(d.DynamicDefaultValue(), defaults.Dynamic.DefaultDynamic)
	case interface{ Int32DefaultValue() defaults.Int32 }:
		return newDefault(d.Int32DefaultValue(), defaults.Int32.DefaultInt32)
	case interface{ Int64DefaultValue() defaults.Int64 }:
		return newDefault(d.Int64DefaultValue(), defaults.Int64.DefaultInt64)
	case interface{ Float32DefaultValue() defaults.Float32 }:
		return newDefault(d.Float32DefaultValue(), defaults.Float32.DefaultFloat32)
	case interface{ Float64DefaultValue() defaults.Float64 }:
		return newDefault(d.Float64DefaultValue(), defaults.Float64.DefaultFloat64)
	case interface{ NumberDefaultValue() defaults.Number }:
		return newDefault(d.NumberDefaultValue(), defaults.Number.DefaultNumber)
	case interface{ ListDefaultValue() defaults.List }:
		return newDefault(d.ListDefaultValue(), defaults.List.DefaultList)
	case interface{ SetDefaultValue() defaults.Set }:
		return newDefault(d.SetDefaultValue(), defaults.Set.DefaultSet)
	case interface{ MapDefaultValue() defaults.Map }:
		return newDefault(d.MapDefaultValue(), defaults.Map.DefaultMap)
	case interface{ ObjectDefaultValue() defaults.Object }:
		return newDefault(d.ObjectDefaultValue(), defaults.Object.DefaultObject)
	}
	return nil
}

// behaviour returns the value whose methods the framework would ask.
func (n *Node) behaviour() any {
	if n.Kind == Missing {
		return nil
	}
	if n.Role != Element {
		return n.Decl
	}
	if b, ok := n.Parent.Decl.(schema.Block); ok {
		return b.GetNestedObject()
	}
	return n.Parent.Decl.(schema.NestedAttribute).GetNestedObject()
}

// Describers returns validators or plan modifiers under the interface they share.
func Describers[T validator.Describer](all []T) []validator.Describer {
	var out []validator.Describer
	for _, v := range all {
		out = append(out, v)
	}
	return out
}

// newDefault relies on each kind's request and response having the same fields.
func newDefault[D defaults.Describer, Req ~struct{ Path path.Path }, V attr.Value, Resp ~struct {
	Diagnostics diag.Diagnostics
	PlanValue   V
}](d D, run func(D, context.Context, Req, *Resp)) Default {
	if defaults.Describer(d) == nil {
		return nil
	}
	return func(ctx context.Context, p path.Path) (attr.Value, diag.Diagnostics) {
		var resp Resp
		run(d, ctx, Req{Path: p}, &resp)
		fields := struct {
			Diagnostics diag.Diagnostics
			PlanValue   V
		}(resp)
		return fields.PlanValue, fields.Diagnostics
	}
}

// IsStock reports whether a validator or plan modifier comes from the framework
// or its validators module, and if so returns the name of its Go type.
func IsStock(v validator.Describer) (name string, ok bool) {
	value := reflect.Indirect(reflect.ValueOf(v))
	if !value.IsValid() {
		return "", false
	}
	pkg := value.Type().PkgPath()
	return value.Type().Name(), strings.HasPrefix(pkg, frameworkModule+"/") || strings.HasPrefix(pkg, frameworkModule+"-validators/")
}
