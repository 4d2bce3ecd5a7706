package server

import (
	"context"
	"regexp"
	"slices"
	"strings"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/finding"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/rules/live"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/safe"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/schema/route"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/schema/tree"
)

// complaint is an error that a call gave.
type complaint struct {
	text string
	at   *tftypes.AttributePath
}

// input decodes a value that a call was given.
type input func(tftypes.Type) (tftypes.Value, error)

// involved returns the schemas that a call for o uses.
func involved(o finding.Owner) []finding.Owner {
	resource := finding.Owner{Kind: finding.Resource, Name: o.Name}
	identity := finding.Owner{Kind: finding.Resource, Name: o.Name, Schema: finding.Identity}
	switch o.Kind {
	case finding.Resource:
		return []finding.Owner{o, identity}
	case finding.ListResource:
		return []finding.Owner{o, resource, identity}
	}
	return []finding.Owner{o}
}

// explain returns the errors that can be the cause of a failed call for o: those
// whose attribute the inputs set, and those that the framework points at.
func (w *wrapper) explain(ctx context.Context, o finding.Owner, inputs []input, complaints []complaint) (found []finding.Finding) {
	// The framework's own errors all send the reader to the provider's developers.
	complaints = slices.DeleteFunc(complaints, func(c complaint) bool { return !strings.Contains(c.text, "provider developer") })
	owners := involved(o)
	if len(complaints) == 0 {
		owners = owners[:1]
	} else if slices.ContainsFunc(complaints, func(c complaint) bool { return strings.Contains(c.text, "Provider Meta") }) {
		owners = []finding.Owner{{Kind: finding.ProviderMeta}}
	}
	for _, owner := range owners {
		v := w.checkOf(ctx, owner)
		faults := w.ignores.Uncovered(v.errors)
		if len(faults) == 0 || v.root == nil {
			continue
		}
		set := map[string]bool{}
		if owner == o {
			set = pathsSet(v.root, inputs)
		}
		for _, f := range faults {
			if set[strings.Join(trigger(f), ".")] || slices.ContainsFunc(complaints, func(c complaint) bool { return c.pointsAt(f) }) {
				found = append(found, f)
			}
		}
		// Another schema may have an attribute of the same name.
		if found != nil {
			break
		}
	}
	return found
}

// trigger returns the path that must have a value for f to show. A name that an
// object lacks or adds shows at that object.
func trigger(f finding.Finding) []string {
	if f.Rule == live.MissingAttribute || f.Rule == live.ExtraAttribute {
		return f.Path[:len(f.Path)-1]
	}
	return f.Path
}

// pathsSet returns the dotted paths at which the inputs have a known value. A
// collection has one if an element does.
func pathsSet(root *tree.Node, inputs []input) map[string]bool {
	set := map[string]bool{}
	served := root.Terraform()
	for _, decode := range inputs {
		// A value that cannot be decoded sets nothing that we know of.
		_ = safe.Call(func() {
			if v, err := decode(served); err == nil {
				addPathsSet(set, v)
			}
		})
	}
	return set
}

func addPathsSet(set map[string]bool, whole tftypes.Value) {
	_ = tftypes.Walk(whole, func(p *tftypes.AttributePath, v tftypes.Value) (bool, error) {
		switch v.Type().(type) {
		case tftypes.List, tftypes.Set, tftypes.Map:
		default:
			if v.IsKnown() && !v.IsNull() {
				set[strings.Join(route.OfTerraform(p).Names(), ".")] = true
			}
		}
		return true, nil
	})
}

// The framework gives a path in its text when it gives none beside it. That path
// may start at any level.
var nameInText = regexp.MustCompile(`AttributeName\("(\w+)"\)`)

// pointsAt reports whether c is about the attribute of f, or one around or in
// it. A function's error has no path, and is about the whole definition.
func (c complaint) pointsAt(f finding.Finding) bool {
	if f.Owner.Kind == finding.Function {
		return true
	}
	at := route.OfTerraform(c.at).Names()
	if match := nameInText.FindStringSubmatch(c.text); at == nil && match != nil {
		return slices.Contains(f.Path, match[1])
	}
	shared := min(len(at), len(trigger(f)))
	return shared > 0 && slices.Equal(at[:shared], f.Path[:shared])
}
