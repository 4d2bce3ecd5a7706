package trace

import (
	"go/types"
	"maps"
	"slices"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/schema/tree"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/source/interp"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/source/usage"
)

// raw is the Raw field of a tfsdk.Config, Plan or State.
type raw struct {
	interp.Foreign
	// whole is its content: a *value, an opaque one, or a choice of those.
	whole interp.Value
	// saves holds the calls that made it so, oldest first, and moment is that of the last.
	saves  []save
	moment interp.Moment
	// ofRequest is set for the state in a request.
	ofRequest bool
	// untouched is set for the identity that a response starts with.
	untouched bool
	// untyped is set for the Go zero value, which an upgrader's response starts with.
	untyped bool
}

// save is a call that sets a node.
type save struct {
	node *tree.Node
	site usage.Site
}

// opaqueRaw returns one of whose content we know nothing.
func opaqueRaw() *raw { return &raw{whole: &interp.Symbol{}} }

// input returns what r is, if it is just as the framework gave it.
func (r *raw) input() *input {
	if v, ok := r.whole.(*value); ok && r.saves == nil {
		return v.input
	}
	return nil
}

// with returns r after a call has set a node.
func (r *raw) with(s save, v interp.Value, now interp.Moment) *raw {
	if s.node.Parent == nil {
		return &raw{whole: v, saves: []save{s}, moment: now}
	}
	steps := slices.Collect(s.node.Lineage())
	slices.Reverse(steps)
	return &raw{whole: patched(r.whole, steps, v), saves: append(slices.Clip(r.saves), s), moment: now}
}

// patched returns outer, the value of the first node, with v at the last.
func patched(outer interp.Value, nodes []*tree.Node, v interp.Value) interp.Value {
	switch {
	case len(nodes) == 1:
		return v
	case nodes[0].Kind != tree.Object:
		// We cannot tell one element from the others.
		return &interp.Symbol{}
	}
	return interp.Mapped(outer, func(outer interp.Value) interp.Value {
		object, name := asValue(outer, nodes[0].Decoded()), nodes[1].Place().Name
		out := &value{state: known, decoded: object.decoded, members: map[string]interp.Value{}, rest: object}
		if object.rest != nil {
			out.members, out.rest = maps.Clone(object.members), object.rest
		}
		out.members[name] = patched(out.held(nodes[1]), nodes[1:], v)
		return out
	})
}

// savedBy returns the call that put a node there, or else the first that kept it.
func (r *raw) savedBy(n *tree.Node) (site usage.Site) {
	for i, s := range r.saves {
		if i == 0 || encloses(s.node, n) {
			site = s.site
		}
	}
	return site
}

func (t *Tracer) rawMethod(c interp.Call) interp.Value {
	return t.m.Each(c.Args[0], func(v interp.Value) interp.Value {
		r, ok := v.(*raw)
		switch name := c.Func.Name(); {
		case name == "Copy":
			return v
		case !ok || r.input() == nil:
		case name == "IsNull":
			return r.whole.(*value).null
		case name == "IsKnown":
			return interp.Bool(true)
		case name != "Type":
			r.whole.(*value).assumeChecked()
		}
		if name := c.Func.Name(); name != "Type" && name != "Equal" && name != "IsFullyKnown" {
			t.use(v, HandsOn)
		}
		return interp.Opaque(c.Result)
	})
}

// attributesSet returns the top-level attributes that the code may have set in a Raw
// field. The empty name stands for all.
func (t *Tracer) attributesSet(v interp.Value) map[string]bool {
	set := map[string]bool{}
	for _, one := range t.m.Alternatives(v) {
		r, ok := one.(*raw)
		if !ok {
			set[""] = true
			continue
		}
		for _, s := range r.saves {
			set[append(s.node.Path(), "")[0]] = true
		}
	}
	return set
}

// rawOf returns the Raw field in the named field of a response.
func (t *Tracer) rawOf(response interp.Value, typ types.Type, field string) interp.Value {
	data, dataType := t.fieldOf(response, typ, field)
	if dataType == nil {
		return &interp.Symbol{}
	}
	return t.m.FieldNamed(data, dataType, "Raw")
}

// wholeOf returns the content of a Raw field.
func wholeOf(field interp.Value) interp.Value {
	return interp.Mapped(field, func(one interp.Value) interp.Value {
		if r, ok := one.(*raw); ok {
			return r.whole
		}
		return &interp.Symbol{}
	})
}
