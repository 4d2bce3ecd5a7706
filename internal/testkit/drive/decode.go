package drive

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"

	"github.com/hashicorp/terraform-plugin-go/tftypes"
	"github.com/zclconf/go-cty/cty"
	ctyjson "github.com/zclconf/go-cty/cty/json"
	ctymsgpack "github.com/zclconf/go-cty/cty/msgpack"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/safe"
)

// Type converts a Terraform type to go-cty's form.
func Type(t tftypes.Type) cty.Type {
	encoded, err := json.Marshal(t)
	if err != nil {
		panic(err)
	}
	converted, err := ctyjson.UnmarshalType(encoded)
	if err != nil {
		panic(err)
	}
	return converted
}

// Decode decodes a result with the decoder that Terraform uses, and as Terraform
// does, checks that it has the type. A crash becomes an error.
func Decode(data []byte, t cty.Type) (v cty.Value, err error) {
	if crash := safe.Call(func() { v, err = ctymsgpack.Unmarshal(data, t) }); crash != nil {
		return cty.NilVal, fmt.Errorf("the decoder ends in a %w", crash)
	}
	if err == nil {
		err = errors.Join(v.Type().TestConformance(t)...)
	}
	return v, err
}

// keeps reports whether got has every value that is set in want.
func keeps(want, got cty.Value) bool {
	switch t := want.Type(); {
	case want.IsNull() || !want.IsKnown():
		return true
	case got.IsNull() || !got.IsKnown():
		return false
	case t.IsPrimitiveType():
		return t == got.Type() && want.Equals(got).True()
	}
	for key, member := range want.Elements() {
		kept := false
		for otherKey, other := range got.Elements() {
			kept = kept || (want.Type().IsSetType() || key.RawEquals(otherKey)) && keeps(member, other)
		}
		if !kept {
			return false
		}
	}
	return true
}

// Save does all that Terraform does with a result: it decodes it, and then
// encodes it as state.
func Save(data []byte, t cty.Type) error {
	v, err := Decode(data, t)
	if err != nil {
		return err
	}
	return cmp.Or(safe.Call(func() { _, err = ctyjson.Marshal(cty.UnknownAsNull(v), t) }), err)
}
