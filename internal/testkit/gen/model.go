package gen

import (
	"context"
	"maps"
	"math/big"
	"math/rand/v2"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/hashicorp/terraform-plugin-framework/attr"
	"github.com/hashicorp/terraform-plugin-framework/types"
	"github.com/hashicorp/terraform-plugin-go/tftypes"
	"pgregory.net/rapid"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/testkit/fixture"
)

type (
	label  string
	amount int64
	// raw converts itself both ways, and so holds anything.
	raw struct{ value tftypes.Value }
)

func (r *raw) FromTerraform5Value(v tftypes.Value) error { r.value = v; return nil }

func (r *raw) ToTerraform5Value() (any, error) {
	var content any
	switch r.value.Type().(type) {
	case tftypes.Object, tftypes.Map:
		content = new(map[string]tftypes.Value)
	case tftypes.List, tftypes.Set, tftypes.Tuple:
		content = new([]tftypes.Value)
	default:
		content = map[string]any{"tftypes.String": new(string), "tftypes.Bool": new(bool), "tftypes.Number": new(*big.Float)}[r.value.Type().String()]
	}
	err := r.value.As(content)
	return reflect.ValueOf(content).Elem().Interface(), err
}

var anyField = []reflect.Type{
	reflect.TypeFor[string](), reflect.TypeFor[bool](), reflect.TypeFor[int](), reflect.TypeFor[uint8](), reflect.TypeFor[float64](),
	reflect.TypeFor[label](), reflect.TypeFor[amount](), reflect.TypeFor[*big.Float](), reflect.TypeFor[*big.Int](), reflect.TypeFor[big.Float](),
	reflect.TypeFor[types.String](), reflect.TypeFor[*types.String](), reflect.TypeFor[types.Int64](), reflect.TypeFor[types.Number](),
	reflect.TypeFor[types.List](), reflect.TypeFor[types.Set](), reflect.TypeFor[types.Map](), reflect.TypeFor[types.Object](), reflect.TypeFor[types.Dynamic](),
	reflect.TypeFor[fixture.StringValue[fixture.Sound]](), reflect.TypeFor[attr.Value](), reflect.TypeFor[any](),
	reflect.TypeFor[[]string](), reflect.TypeFor[[1]string](), reflect.TypeFor[map[string]string](), reflect.TypeFor[map[int]string](), reflect.TypeFor[map[label]string](),
	reflect.TypeFor[struct{}](), reflect.TypeFor[chan int](), reflect.TypeFor[complex128](), reflect.TypeFor[raw](),
}

// Model draws a struct for an object type. It fits more often than not.
func Model(t *rapid.T, object attr.Type) reflect.Type {
	m := modeller{rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "model"), 0))}
	return m.structOf(object.(attr.TypeWithAttributeTypes).AttributeTypes())
}

type modeller struct{ *rand.Rand }

func (m modeller) oneIn(n int) bool { return m.IntN(n) == 0 }

func (m modeller) typeOf(t attr.Type) reflect.Type {
	ctx := context.Background()
	tf := t.TerraformType(ctx)
	switch {
	case m.oneIn(12):
		return anyField[m.IntN(len(anyField))]
	case m.oneIn(30) && !tf.Is(tftypes.DynamicPseudoType):
		return reflect.TypeFor[*raw]()
	case m.oneIn(4) || tf.Is(tftypes.DynamicPseudoType):
		null, _ := t.ValueFromTerraform(ctx, tftypes.NewValue(tf, nil))
		return reflect.TypeOf(null)
	case m.oneIn(8):
		return reflect.PointerTo(m.typeOf(t))
	}
	switch t := t.(type) {
	case attr.TypeWithAttributeTypes:
		return m.structOf(t.AttributeTypes())
	case attr.TypeWithElementTypes:
		return reflect.SliceOf(m.typeOf(t.ElementTypes()[0]))
	case attr.TypeWithElementType:
		if tf.Is(tftypes.Map{}) {
			return reflect.MapOf(anyField[0], m.typeOf(t.ElementType()))
		}
		return reflect.SliceOf(m.typeOf(t.ElementType()))
	}
	if tf.Is(tftypes.Number) {
		return anyField[[]int{2, 3, 4, 7, 8}[m.IntN(5)]]
	}
	return map[bool]reflect.Type{true: anyField[0], false: anyField[1]}[tf.Is(tftypes.String)]
}

func (m modeller) structOf(members map[string]attr.Type) reflect.Type {
	var fields []reflect.StructField
	add := func(tag string, t reflect.Type) *reflect.StructField {
		fields = append(fields, reflect.StructField{Name: "F" + strconv.Itoa(len(fields)), Type: t, Tag: reflect.StructTag(tag)})
		return &fields[len(fields)-1]
	}
	for _, name := range slices.Sorted(maps.Keys(members)) {
		tag, t := `tfsdk:"`+name+`"`, m.typeOf(members[name])
		switch m.IntN(80) {
		case 0:
		case 1:
			add([]string{"", `json:"` + name + `"`, `tfsdk:""`, `tfsdk:"-"`, `tfsdk:"` + name + `,omitempty"`, `tfsdk:"` + name + `x"`}[m.IntN(6)], t)
		case 2:
			add(tag, t)
			add([]string{tag, `tfsdk:"surplus"`, ""}[m.IntN(3)], t)
		case 3:
			f := add(tag, t)
			f.Name, f.PkgPath = strings.ToLower(f.Name), "model"
		case 4, 5, 6, 7:
			add(tag, t)
			add(`tfsdk:"-"`, anyField[m.IntN(len(anyField))])
			f := add("", t)
			f.Name, f.PkgPath = strings.ToLower(f.Name), "model"
		case 8, 9, 10, 11, 12:
			embedded := reflect.StructOf([]reflect.StructField{{Name: "Inner", Type: t, Tag: reflect.StructTag(tag)}})
			if m.oneIn(6) {
				embedded = reflect.PointerTo(embedded)
			}
			add([]string{"", "", "", "", tag, `tfsdk:"-"`}[m.IntN(6)], embedded).Anonymous = true
		default:
			add(tag, t)
		}
	}
	return reflect.StructOf(fields)
}
