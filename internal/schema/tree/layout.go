package tree

import (
	"reflect"
	"strings"

	dschema "github.com/hashicorp/terraform-plugin-framework/datasource/schema"
	rschema "github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-go/tftypes"
)

// layout says where one of the framework's structs keeps what the walk needs.
// An absent field has index -1.
type layout struct {
	of                                      reflect.Type
	kind                                    Kind
	customType, elementType, attributeTypes int
	nestedObject, attributes, blocks        int
}

// layoutOf returns nil for a type that is not one of the framework's structs.
func (r *Reader) layoutOf(t reflect.Type) *layout {
	// There are few, so a search beats a map.
	for _, l := range r.layouts {
		if l.of == t {
			return l
		}
	}
	if t.Kind() != reflect.Struct || !strings.HasPrefix(t.PkgPath(), frameworkModule+"/") {
		return nil
	}
	index := func(name string) int {
		if f, ok := t.FieldByName(name); ok {
			return f.Index[0]
		}
		return -1
	}
	l := &layout{
		of:         t,
		kind:       Object,
		customType: index("CustomType"), elementType: index("ElementType"), attributeTypes: index("AttributeTypes"),
		nestedObject: index("NestedObject"), attributes: index("Attributes"), blocks: index("Blocks"),
	}
	for k, f := range families {
		if f != nil && l.customType >= 0 && f.typable == t.Field(l.customType).Type {
			l.kind = Kind(k)
		}
	}
	r.layouts = append(r.layouts, l)
	return l
}

// leaf fills n if it is one of the commonest attributes, which are worth
// reading without reflection.
func leaf(n *Node) bool {
	// Binding the value in the switch would copy the whole struct.
	switch a := n.Decl; a.(type) {
	case rschema.StringAttribute:
		n.Kind, n.Type = String, a.(rschema.StringAttribute).CustomType
	case dschema.StringAttribute:
		n.Kind, n.Type = String, a.(dschema.StringAttribute).CustomType
	case rschema.BoolAttribute:
		n.Kind, n.Type = Bool, a.(rschema.BoolAttribute).CustomType
	case dschema.BoolAttribute:
		n.Kind, n.Type = Bool, a.(dschema.BoolAttribute).CustomType
	case rschema.Int64Attribute:
		n.Kind, n.Type = Int64, a.(rschema.Int64Attribute).CustomType
	case dschema.Int64Attribute:
		n.Kind, n.Type = Int64, a.(dschema.Int64Attribute).CustomType
	}
	return n.Kind != Missing
}

func field(v reflect.Value, index int) any {
	if index < 0 {
		return nil
	}
	return v.Field(index).Interface()
}

func length(v reflect.Value, index int) int {
	if index < 0 {
		return 0
	}
	return v.Field(index).Len()
}

// appendDeclarations adds a node for each entry of an Attributes or Blocks
// map. Every schema package has its own types for them.
func appendDeclarations(nodes []Node, m any, role Role) []Node {
	switch m := m.(type) {
	case nil:
		return nodes
	case map[string]rschema.Attribute:
		return appendEntries(nodes, m, role)
	case map[string]rschema.Block:
		return appendEntries(nodes, m, role)
	case map[string]dschema.Attribute:
		return appendEntries(nodes, m, role)
	case map[string]dschema.Block:
		return appendEntries(nodes, m, role)
	}
	// The other packages hold too few attributes for speed to matter.
	for entry := reflect.ValueOf(m).MapRange(); entry.Next(); {
		nodes = append(nodes, Node{Name: entry.Key().String(), Role: role, Decl: entry.Value().Interface()})
	}
	return nodes
}

func appendEntries[T tftypes.AttributePathStepper](nodes []Node, m map[string]T, role Role) []Node {
	for name, decl := range m {
		// The nodes are zeroed and have the room.
		nodes = nodes[:len(nodes)+1]
		n := &nodes[len(nodes)-1]
		n.Name, n.Role, n.Decl = name, role, decl
	}
	return nodes
}
