package trace

import (
	"go/types"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/schema/tree"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/source/interp"
)

// passID is ImportStatePassthroughID, which sets a string.
func (t *Tracer) passID(c interp.Call) interp.Value {
	t.forEach(c.Args[1], func(p interp.Value) {
		t.inResponse(c, "State").set(p, &interp.Boxed{Type: types.Typ[types.String], Value: interp.FromOutside(nil)})
	})
	return interp.Opaque(c.Result)
}

// passIdentity does the same with a string that it may take from the identity.
func (t *Tracer) passIdentity(c interp.Call) interp.Value {
	identity := t.inResponse(c, "Identity")
	if n := identity.follow(t.m.Resolve(c.Args[2]), false); n != nil && n.Kind != tree.String && n.Kind != tree.Missing {
		t.refuses(Refusal{Site: identity.site, For: IdentityIsNoString, Place: n})
	}
	return t.passID(c)
}

// inResponse returns a field of the response that is a call's last argument.
func (t *Tracer) inResponse(c interp.Call, field string) data {
	last := len(c.Args) - 1
	response := pointee(c.Func.Signature().Params().At(last).Type())
	address, typ := t.m.FieldAddress(c.Args[last], response, field), response.Underlying().(*types.Struct).Field(interp.FieldIndex(response, field)).Type()
	if pointee(typ) != typ {
		return t.dataAt(t.site(c), t.m.Load(address, typ), typ)
	}
	return t.dataAt(t.site(c), address, types.NewPointer(typ))
}
