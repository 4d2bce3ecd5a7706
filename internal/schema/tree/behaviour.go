package tree

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/attr"
	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/defaults"
	"github.com/hashicorp/terraform-plugin-framework/schema/validator"
)

// Validators returns the validators of a live declaration.
func (n *Node) Validators() []validator.Describer {
	if d := n.behaviour(); d != nil {
		return families[n.Kind].validators(d)
	}
	return nil
}

// PlanModifiers returns the plan modifiers of a live declaration.
func (n *Node) PlanModifiers() []validator.Describer {
	if d := n.behaviour(); d != nil {
		return families[n.Kind].modifiers(d)
	}
	return nil
}

// Default is an attribute's default.
type Default struct {
	defaults.Describer
	Call func(context.Context, path.Path) (attr.Value, diag.Diagnostics)
}

// Default returns the default of a live attribute, or nil.
func (n *Node) Default() *Default {
	if d := n.behaviour(); d != nil {
		return families[n.Kind].defaultOf(d)
	}
	return nil
}

// behaviour returns the value whose methods the framework would ask, or nil.
func (n *Node) behaviour() any {
	switch {
	case families[n.Kind] == nil:
		return nil
	case n.Role != Element:
		return n.Decl
	}
	if b, ok := n.Parent.Decl.(schema.Block); ok {
		return b.GetNestedObject()
	}
	return n.Parent.Decl.(schema.NestedAttribute).GetNestedObject()
}

// listOf makes a function of a method that lists validators or plan modifiers.
// As in the framework, a declaration that lacks the method has none.
func listOf[Decl any, T validator.Describer](method func(Decl) []T) func(any) []validator.Describer {
	return func(decl any) (all []validator.Describer) {
		if d, ok := decl.(Decl); ok {
			for _, v := range method(d) {
				all = append(all, v)
			}
		}
		return all
	}
}

// defaultOf is listOf for a default. It relies on each kind's request and
// response having the same fields.
func defaultOf[Decl any, D defaults.Describer, Req ~struct{ Path path.Path }, V attr.Value, Resp ~struct {
	Diagnostics diag.Diagnostics
	PlanValue   V
}](method func(Decl) D, run func(D, context.Context, Req, *Resp)) func(any) *Default {
	return func(decl any) *Default {
		has, ok := decl.(Decl)
		if !ok {
			return nil
		}
		d := method(has)
		if defaults.Describer(d) == nil {
			return nil
		}
		return &Default{d, func(ctx context.Context, p path.Path) (attr.Value, diag.Diagnostics) {
			var resp Resp
			run(d, ctx, Req{Path: p}, &resp)
			fields := struct {
				Diagnostics diag.Diagnostics
				PlanValue   V
			}(resp)
			return fields.PlanValue, fields.Diagnostics
		}}
	}
}
