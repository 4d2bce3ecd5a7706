package walk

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
	kind                                    Kind
	customType, elementType, attributeTypes int
	nestedObject, attributes, blocks        int
}

// layoutOf returns nil for a type that is not one of the framework's structs.
func (r *Reader) layoutOf(t reflect.Type) *layout {
	l, known := r.layouts[t]
	if known {
		return l
	}
	if t.Kind() == reflect.Struct && strings.HasPrefix(t.PkgPath(), frameworkModule+"/") {
		index := func(name string) int {
			if f, ok := t.FieldByName(name); ok {
				return f.Index[0]
			}
			return -1
		}
		l = &layout{
			kind:       Object,
			customType: index("CustomType"), elementType: index("ElementType"), attributeTypes: index("AttributeTypes"),
			nestedObject: index("NestedObject"), attributes: index("Attributes"), blocks: index("Blocks"),
		}
		for k, f := range families {
			if f != nil && l.customType >= 0 && f.typable == t.Field(l.customType).Type {
				l.kind = Kind(k)
			}
		}
	}
	if r.layouts == nil {
		r.layouts = map[reflect.Type]*layout{}
	}
	r.layouts[t] = l
	return l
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
	for name, decl := range reflect.ValueOf(m).Seq2() {
		nodes = append(nodes, Node{Name: name.String(), Role: role, Decl: decl.Interface()})
	}
	return nodes
}

func appendEntries[T tftypes.AttributePathStepper](nodes []Node, m map[string]T, role Role) []Node {
	for name, decl := range m {
		nodes = append(nodes, Node{Name: name, Role: role, Decl: decl})
	}
	return nodes
}

// readable returns field i of the struct v, even if it is not exported.
func readable(v reflect.Value, i int) reflect.Value {
	if v.Field(i).CanInterface() {
		return v.Field(i)
	}
	clone := reflect.New(v.Type()).Elem()
	clone.Set(v)
	return reflect.NewAt(v.Field(i).Type(), clone.Field(i).Addr().UnsafePointer()).Elem()
}
