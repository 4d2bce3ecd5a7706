package server_test

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"maps"
	"math"
	"math/rand/v2"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/hashicorp/terraform-plugin-framework/attr"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/types"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-go/tftypes"
	"github.com/vmihailenco/msgpack/v5"
	"pgregory.net/rapid"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/testkit/drive"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/testkit/fixture"
	. "github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/testkit/kit"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/schemacheck"
)

// drawType draws a Terraform type in which dynamic types are common.
func drawType(t *rapid.T, depth int, dynamic bool) tftypes.Type {
	scalars := []tftypes.Type{tftypes.DynamicPseudoType, tftypes.String, tftypes.Number, tftypes.Bool}
	choice := rapid.IntRange(0, 8).Draw(t, "type")
	if choice > 4 || depth == 0 {
		return rapid.SampledFrom(Either(dynamic, scalars, scalars[1:])).Draw(t, "scalar")
	}
	member := func() tftypes.Type { return drawType(t, depth-1, dynamic) }
	switch choice {
	case 0:
		return tftypes.List{ElementType: member()}
	case 1:
		second := rapid.SampledFrom([]string{"b", "b", "caf\u00e9", "cafe\u0301"}).Draw(t, "name")
		return tftypes.Object{AttributeTypes: map[string]tftypes.Type{"a": member(), second: member()}}
	case 2:
		return tftypes.Set{ElementType: member()}
	case 3:
		return tftypes.Map{ElementType: member()}
	}
	return tftypes.Tuple{ElementTypes: []tftypes.Type{member(), member()}}
}

// encodeValue writes a random value that is mostly of the type typ. It writes
// MessagePack itself, since tftypes refuses some of what a provider can send.
func encodeValue(t *rapid.T, r *rand.Rand, enc *msgpack.Encoder, typ tftypes.Type) {
	write := func(err error) {
		if err != nil {
			t.Fatal(err)
		}
	}
	switch r.IntN(40) {
	case 0, 1, 2:
		write(enc.EncodeNil())
		return
	case 3:
		write(enc.Encode(msgpack.RawMessage{0xd4, 0, 0}))
		return
	case 4:
		// An unknown that is known not to be null.
		write(enc.Encode(msgpack.RawMessage{0xc7, 3, 12, 0x81, 1, 0xc2}))
		return
	case 5:
		if !typ.Is(tftypes.DynamicPseudoType) {
			typ = drawType(t, 1, false)
		}
	}
	count := []int{0, 1, 2, 2, 2, 3, 3, 17}[r.IntN(8)]
	switch typ := typ.(type) {
	case tftypes.List, tftypes.Set:
		write(enc.EncodeArrayLen(count))
		for range count {
			encodeValue(t, r, enc, reflect.ValueOf(typ).FieldByName("ElementType").Interface().(tftypes.Type))
		}
	case tftypes.Map:
		write(enc.EncodeMapLen(count))
		for i := range count {
			write(enc.EncodeString(string(rune('a' + i))))
			encodeValue(t, r, enc, typ.ElementType)
		}
	case tftypes.Tuple:
		write(enc.EncodeArrayLen(len(typ.ElementTypes)))
		for _, member := range typ.ElementTypes {
			encodeValue(t, r, enc, member)
		}
	case tftypes.Object:
		write(enc.EncodeMapLen(len(typ.AttributeTypes)))
		for _, name := range slices.Sorted(maps.Keys(typ.AttributeTypes)) {
			write(enc.EncodeString(name))
			encodeValue(t, r, enc, typ.AttributeTypes[name])
		}
	default:
		samples := map[string][]any{
			"tftypes.String": {"secret", "12", strings.Repeat("secret", 10), strings.Repeat("secret", 50)},
			"tftypes.Number": {1, -1, 200, -200, 70_000, uint64(1) << 63, int64(-1) << 40, 1.5, float32(2), "1e400", math.Inf(1), float32(math.Inf(-1))},
			"tftypes.Bool":   {true, false},
		}[typ.String()]
		if samples != nil {
			write(enc.Encode(samples[r.IntN(len(samples))]))
			return
		}
		concrete := Either[tftypes.Type](r.IntN(3) == 0, drawType(t, 2, true), tftypes.String)
		encoded, err := json.Marshal(concrete)
		write(cmp.Or(err, enc.EncodeArrayLen(2), enc.EncodeBytes(encoded)))
		encodeValue(t, r, enc, concrete)
	}
}

// attrType returns the framework's type for a Terraform type.
func attrType(t tftypes.Type) attr.Type {
	switch t := t.(type) {
	case tftypes.List:
		return types.ListType{ElemType: attrType(t.ElementType)}
	case tftypes.Set:
		return types.SetType{ElemType: attrType(t.ElementType)}
	case tftypes.Map:
		return types.MapType{ElemType: attrType(t.ElementType)}
	case tftypes.Tuple:
		return types.TupleType{ElemTypes: []attr.Type{attrType(t.ElementTypes[0]), attrType(t.ElementTypes[1])}}
	case tftypes.Object:
		members := fixture.Attrs{}
		for name, member := range t.AttributeTypes {
			members[name] = attrType(member)
		}
		return Object(members)
	}
	return map[string]attr.Type{
		"tftypes.String": types.StringType, "tftypes.Number": types.NumberType, "tftypes.Bool": types.BoolType, "tftypes.DynamicPseudoType": types.DynamicType,
	}[t.String()]
}

// answering is a server whose data source gives a fixed result.
type answering struct {
	tfprotov6.ProviderServer
	result []byte
}

func (a answering) ReadDataSource(context.Context, *tfprotov6.ReadDataSourceRequest) (*tfprotov6.ReadDataSourceResponse, error) {
	return &tfprotov6.ReadDataSourceResponse{State: &tfprotov6.DynamicValue{MsgPack: a.result}}, nil
}

func TestGuardAgreesWithWhatTerraformCanSave(t *testing.T) {
	outcomes := map[string]int{}
	Seeded(t, 3000, func(t *rapid.T) {
		d := DataOf(ResourceOf(Attrs{
			"any":   schema.DynamicAttribute{Computed: true},
			"outer": schema.ObjectAttribute{Computed: true, AttributeTypes: fixture.Attrs{"a": attrType(drawType(t, 3, true))}},
		}))
		served := d.Def.Type().TerraformType(t.Context())
		var result bytes.Buffer
		encodeValue(t, rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "value"), 0)), msgpack.NewEncoder(&result), served)
		sent := bytes.Clone(result.Bytes())

		p := fixture.Of(d)
		s := schemacheck.WrapProtocol6(func() tfprotov6.ProviderServer { return answering{Bare(p), result.Bytes()} }, p, schemacheck.WithResponseGuard())()
		resp, err := s.ReadDataSource(t.Context(), &tfprotov6.ReadDataSourceRequest{TypeName: fixture.Thing})
		if err != nil || !bytes.Equal(result.Bytes(), sent) {
			t.Fatalf("the call failed, or changed the inner server's bytes: %v", err)
		}

		refusal := drive.Save(sent, drive.Type(served))
		// A whole result of another shape passes too: nothing of it could be kept.
		if refusal == nil || !bytes.HasPrefix(sent, []byte("\x82\xa3any")) {
			if outcomes["accepted"]++; len(resp.Diagnostics) > 0 || !bytes.Equal(resp.State.MsgPack, sent) {
				t.Fatalf("an acceptable result % x was changed: %v", sent, resp.Diagnostics[0])
			}
			return
		}
		outcomes[cmp.Or(regexp.MustCompile("panic|infinity|unsupported attribute").FindString(refusal.Error()), "refused")]++
		if err := drive.Save(resp.State.MsgPack, drive.Type(served)); err != nil || len(resp.Diagnostics) == 0 {
			t.Fatalf("% x gives %v, and with the guard %v and %d diagnostics", sent, refusal, err, len(resp.Diagnostics))
		}
		for _, d := range resp.Diagnostics {
			if strings.Contains(d.Detail, "secret") {
				t.Fatalf("a value is printed: %s", d.Detail)
			}
		}
	})
	if t.Log(outcomes); len(outcomes) < 5 {
		t.Error("each way to fail must be drawn")
	}
}
