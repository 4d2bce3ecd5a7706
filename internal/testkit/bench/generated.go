package bench

import (
	"strconv"

	"github.com/hashicorp/terraform-plugin-framework/attr"
	"github.com/hashicorp/terraform-plugin-framework/provider"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/types"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/testkit/fixture"
)

// Generated returns a provider of the given number of resources. Each has 20
// attributes; 4 are nested, and 2 of those have a custom type. As in a real
// provider, each Schema call builds its schema anew.
func Generated(resources int) provider.Provider {
	p := fixture.Of()
	for i := range resources {
		p.Types = append(p.Types, fixture.Resource{
			Name:     "examplecloud_thing_" + strconv.Itoa(i),
			OnSchema: func(resp *resource.SchemaResponse) { resp.Schema = generatedSchema() },
		})
	}
	return p
}

func generatedSchema() schema.Schema {
	leaves := func() map[string]schema.Attribute {
		return map[string]schema.Attribute{
			"name":    schema.StringAttribute{Required: true},
			"size":    schema.Int64Attribute{Optional: true},
			"enabled": schema.BoolAttribute{Optional: true},
		}
	}
	leafTypes := func() fixture.Attrs {
		return fixture.Attrs{"name": types.StringType, "size": types.Int64Type, "enabled": types.BoolType}
	}
	rule, ruleTypes := leaves(), leafTypes()
	rule["match"] = schema.SingleNestedAttribute{Optional: true, Attributes: leaves()}
	ruleTypes["match"] = types.ObjectType{AttrTypes: leafTypes()}

	return schema.Schema{Attributes: map[string]schema.Attribute{
		"id":     schema.StringAttribute{Computed: true},
		"region": schema.StringAttribute{Optional: true},
		"weight": schema.Float64Attribute{Optional: true},
		"tags":   schema.MapAttribute{Optional: true, ElementType: types.StringType},
		"limits": schema.SingleNestedAttribute{Optional: true, CustomType: fixture.Object(leafTypes()), Attributes: leaves()},
		"disks":  schema.SetNestedAttribute{Optional: true, NestedObject: schema.NestedAttributeObject{Attributes: leaves()}},
		"rules": schema.ListNestedAttribute{
			Optional:     true,
			CustomType:   fixture.List(fixture.Object(ruleTypes)),
			NestedObject: schema.NestedAttributeObject{Attributes: rule},
		},
	}}
}

// Wide returns a schema of one object with the given number of attributes. Its
// custom type has them all if sound, and otherwise none of them.
func Wide(attributes int, sound bool) schema.Schema {
	declared, members := map[string]schema.Attribute{}, fixture.Attrs{}
	for i := range attributes {
		name := "attribute_" + strconv.Itoa(i)
		declared[name] = schema.StringAttribute{Optional: true}
		if sound {
			members[name] = types.StringType
		}
	}
	return schema.Schema{Attributes: map[string]schema.Attribute{
		"wide": schema.SingleNestedAttribute{Optional: true, CustomType: fixture.Object(members), Attributes: declared},
	}}
}

// Deep returns a schema of objects nested to the given number of levels, with a
// custom type at the top if asked.
func Deep(levels int, custom bool) schema.Schema {
	var a schema.Attribute = schema.StringAttribute{Optional: true}
	var t attr.Type = types.StringType
	for level := levels; level > 0; level-- {
		nested := schema.SingleNestedAttribute{Optional: true, Attributes: map[string]schema.Attribute{"down": a}}
		if custom && level == 1 {
			nested.CustomType = fixture.Object(fixture.Attrs{"down": t})
		}
		a, t = nested, types.ObjectType{AttrTypes: fixture.Attrs{"down": t}}
	}
	return schema.Schema{Attributes: map[string]schema.Attribute{"down": a}}
}
