package tree

import (
	"reflect"
	"slices"

	"github.com/hashicorp/terraform-plugin-framework/attr"
	"github.com/hashicorp/terraform-plugin-framework/types/basetypes"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/schema/gotype"
)

// Kind is what a value is, leaving its members aside.
type Kind uint8

// The kinds.
const (
	Missing Kind = iota // a nil attribute or type
	Bool
	String
	Dynamic
	Int32
	Int64
	Float32
	Float64
	Number
	AnyNumber // a Terraform number of no known framework kind
	List
	Set
	Map
	Object
	Tuple
)

var kindNames = [...]string{
	Missing: "Missing", Bool: "Bool", String: "String", Dynamic: "Dynamic",
	Int32: "Int32", Int64: "Int64", Float32: "Float32", Float64: "Float64", Number: "Number", AnyNumber: "Number",
	List: "List", Set: "Set", Map: "Map", Object: "Object", Tuple: "Tuple",
}

// String returns the word that the framework's identifiers use for k.
func (k Kind) String() string { return kindNames[k] }

// IsNumber reports whether Terraform sees k as a number.
func (k Kind) IsNumber() bool { return k == AnyNumber || slices.Contains(numberKinds, k) }

// numberKinds holds the framework's numbers, from narrow to wide.
var numberKinds = []Kind{Int32, Int64, Float32, Float64, Number}

// Narrower reports whether the number kind other holds numbers that k does not.
func (k Kind) Narrower(other Kind) bool {
	return slices.Index(numberKinds, k) < slices.Index(numberKinds, other)
}

// HasMembers reports whether k is a collection, an object or a tuple.
func (k Kind) HasMembers() bool { return k.IsCollection() || k == Object || k == Tuple }

// KindNamed returns the kind whose String is name, or Missing.
func KindNamed(name string) Kind { return Kind(max(0, slices.Index(kindNames[:], name))) }

// IsCollection reports whether k is a list, a set or a map.
func (k Kind) IsCollection() bool { return k == List || k == Set || k == Map }

// IsSequence reports whether k is a list or a set, which encode alike.
func (k Kind) IsSequence() bool { return k == List || k == Set }

// ScalarKind returns the kind of t, whose Terraform type is tf, or Missing if
// that is no scalar.
func ScalarKind(t attr.Type, tf tftypes.Type) Kind {
	switch {
	case tf == nil:
		return Missing
	case tf.Is(tfString):
		return String
	case tf.Is(tfBool):
		return Bool
	case tf.Is(tfDynamic) && t != placeholder:
		return Dynamic
	case !tf.Is(tfNumber):
		return Missing
	}
	for _, k := range numberKinds {
		if k.Accepts(t) {
			return k
		}
	}
	return AnyNumber
}

// Held as interfaces, since converting one allocates.
var tfString, tfBool, tfNumber, tfDynamic tftypes.Type = tftypes.String, tftypes.Bool, tftypes.Number, tftypes.DynamicPseudoType

// placeholder is what the framework gives for a nil element type. Its
// Terraform type is dynamic.
var placeholder = basetypes.ListType{}.ElementType()

// IsBase reports whether t is one of the framework's own types.
func IsBase(t attr.Type) bool {
	return t != nil && reflect.TypeOf(t).PkgPath() == gotype.BasePackage
}

const frameworkModule = "github.com/hashicorp/terraform-plugin-framework"
