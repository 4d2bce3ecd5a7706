package drive

import (
	"slices"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/testkit/fixture"
)

// Config says how a configuration differs from the full one, which gives a value
// to everything that a user can set.
type Config struct {
	// Unset and Unknown hold dotted paths.
	Unset, Unknown []string
	// Values holds the Go values of some attributes, as tftypes takes them, by those paths.
	Values map[string]any
	// Sparse leaves out each optional attribute that is not nested.
	Sparse bool
	// Edit, if set, has the last word.
	Edit func(tftypes.Value) tftypes.Value
}

// Of returns the configuration for a served schema.
func (c Config) Of(s *tfprotov6.Schema) tftypes.Value {
	v := c.object("", s.ValueType(), s.Block.Attributes, s.Block.BlockTypes, 0)
	if c.Edit != nil {
		return c.Edit(v)
	}
	return v
}

func (c Config) object(prefix string, t tftypes.Type, attributes []*tfprotov6.SchemaAttribute, blocks []*tfprotov6.SchemaNestedBlock, variant int) tftypes.Value {
	values := map[string]tftypes.Value{}
	for _, a := range attributes {
		switch at := prefix + a.Name; {
		case slices.Contains(c.Unknown, at):
			values[a.Name] = tftypes.NewValue(a.ValueType(), tftypes.UnknownValue)
		case !a.Required && (!a.Optional || slices.Contains(c.Unset, at) || c.Sparse && a.NestedType == nil):
			values[a.Name] = tftypes.NewValue(a.ValueType(), nil)
		case c.Values[at] != nil:
			values[a.Name] = tftypes.NewValue(a.ValueType(), c.Values[at])
		case a.NestedType == nil:
			values[a.Name] = fixture.Sample(a.Name, a.ValueType(), variant)
		default:
			values[a.Name] = fixture.Holding(a.ValueType(), func(t tftypes.Type, i int) tftypes.Value {
				return c.object(at+".", t, a.NestedType.Attributes, nil, max(i, variant))
			})
		}
	}
	for _, b := range blocks {
		switch at := prefix + b.TypeName; {
		case slices.Contains(c.Unknown, at):
			values[b.TypeName] = tftypes.NewValue(b.ValueType(), tftypes.UnknownValue)
		case !slices.Contains(c.Unset, at):
			values[b.TypeName] = fixture.Holding(b.ValueType(), func(t tftypes.Type, i int) tftypes.Value {
				return c.object(at+".", t, b.Block.Attributes, b.Block.BlockTypes, max(i, variant))
			})
		case b.Nesting == tfprotov6.SchemaNestedBlockNestingModeSingle:
			values[b.TypeName] = tftypes.NewValue(b.ValueType(), nil)
		default:
			values[b.TypeName] = tftypes.NewValue(b.ValueType(), []tftypes.Value{})
		}
	}
	return tftypes.NewValue(t, values)
}
