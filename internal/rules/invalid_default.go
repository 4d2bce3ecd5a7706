package rules

import (
	"context"
	"errors"
	"maps"
	"slices"
	"strconv"

	"github.com/hashicorp/terraform-plugin-framework/attr"
	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/finding"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/safe"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/walk"
)

// invalidDefaults finds defaults that the type of their attribute rejects.
func (s *Subject) invalidDefaults(ctx context.Context) {
	if !s.Planned() {
		return
	}
	s.Root.Each(func(n *walk.Node) {
		if def := n.Default(); def != nil && !s.faulty[n] {
			if err := safe.Call(func() { s.checkDefault(ctx, n, def) }); err != nil {
				s.report(finding.DefaultRejected(s.Owner, n, n, errors.New("a panic")))
			}
		}
	})
}

func (s *Subject) checkDefault(ctx context.Context, n *walk.Node, def walk.Default) {
	at := walk.PathOf(n.Path())
	// A default that fails may only be missing its environment.
	v, diags := def(ctx, at)
	if diags.HasError() {
		return
	}
	// The framework takes a collection with no element type for no default.
	if c, ok := v.(interface {
		ElementType(context.Context) attr.Type
	}); ok && c.ElementType(ctx) == nil {
		return
	}
	value, err := v.ToTerraformValue(ctx)
	if err != nil {
		s.report(finding.DefaultRejected(s.Owner, n, n, errors.New("ToTerraformValue returns an error")))
		return
	}
	if value.Type().UsableAs(n.TerraformDecoded()) {
		if by, err := rejects(ctx, n, value, at); err != nil {
			s.report(finding.DefaultRejected(s.Owner, n, by, err))
		}
		return
	}
	got, _ := walk.TerraformTree(value.Type(), n)
	first := walk.Difference{Want: n.Decoded(), Got: got}
	var differences []walk.Difference
	walk.Diff(n.Decoded(), got, func(d walk.Difference) {
		if d.Want == nil || d.Got == nil || d.Want.Kind != walk.Dynamic {
			differences = append(differences, d)
		}
	})
	s.report(finding.DefaultOfWrongType(s.Owner, n, append(differences, first)[0]))
}

// rejects returns the innermost type at or below n that refuses its part of v.
func rejects(ctx context.Context, n *walk.Node, v tftypes.Value, at path.Path) (*walk.Node, error) {
	served := n.Served()
	for i := range served.Children {
		for _, part := range partsAt(v, &served.Children[i]) {
			if by, err := rejects(ctx, &served.Children[i], part, at); err != nil {
				return by, err
			}
		}
	}
	if t := n.Decoded(); t.IsCustom() || t.IsType() && t.Type != nil && t.Kind.IsNumber() {
		return t, validate(ctx, t.Type, v, at)
	}
	return nil, nil
}

// partsAt returns the parts of v that child describes, in a fixed order.
func partsAt(v tftypes.Value, child *walk.Node) []tftypes.Value {
	var elems []tftypes.Value
	var entries map[string]tftypes.Value
	switch kind := child.Parent.Kind; {
	case v.IsNull() || !v.IsKnown():
		return nil
	case kind == walk.Object && v.As(&entries) == nil:
		return []tftypes.Value{entries[child.Name]}
	case kind == walk.Map && v.As(&entries) == nil:
		for _, key := range slices.Sorted(maps.Keys(entries)) {
			elems = append(elems, entries[key])
		}
	case v.As(&elems) == nil && kind == walk.Tuple:
		i, _ := strconv.Atoi(child.Name)
		return elems[i : i+1]
	}
	return elems
}
