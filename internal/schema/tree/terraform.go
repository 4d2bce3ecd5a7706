package tree

import "github.com/hashicorp/terraform-plugin-go/tftypes"

// Terraform returns the Terraform type that is served for n.
func (n *Node) Terraform() tftypes.Type { return n.terraform((*Node).Served) }

// TerraformDecoded returns the Terraform type that n is decoded with.
func (n *Node) TerraformDecoded() tftypes.Type { return n.terraform((*Node).Decoded) }

func (n *Node) terraform(view func(*Node) *Node) tftypes.Type {
	n = view(n)
	members := make([]tftypes.Type, len(n.Children))
	for i := range n.Children {
		members[i] = n.Children[i].terraform(view)
	}
	return n.Compose(members)
}

// Compose returns the Terraform type of n's kind that has the given types in
// place of n's children. A missing type is served as dynamic.
func (n *Node) Compose(members []tftypes.Type) tftypes.Type {
	switch n.Kind {
	case Missing, Dynamic:
		return tfDynamic
	case Bool:
		return tfBool
	case String:
		return tfString
	case List:
		return tftypes.List{ElementType: members[0]}
	case Set:
		return tftypes.Set{ElementType: members[0]}
	case Map:
		return tftypes.Map{ElementType: members[0]}
	case Tuple:
		return tftypes.Tuple{ElementTypes: members}
	case Object:
		attrs := make(map[string]tftypes.Type, len(members))
		for i, member := range members {
			attrs[n.Children[i].Name] = member
		}
		return tftypes.Object{AttributeTypes: attrs}
	}
	return tfNumber
}
