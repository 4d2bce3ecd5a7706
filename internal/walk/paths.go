package walk

import (
	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-go/tftypes"
)

// PathOf returns the framework's path for a list of names.
func PathOf(names []string) path.Path {
	p := path.Empty()
	for _, name := range names {
		p = p.AtName(name)
	}
	return p
}

// NamesIn returns the names in a value's path, without its steps into elements.
func NamesIn(p *tftypes.AttributePath) (names []string) {
	for _, step := range p.Steps() {
		if name, ok := step.(tftypes.AttributeName); ok {
			names = append(names, string(name))
		}
	}
	return names
}
