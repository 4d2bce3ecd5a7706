package stock

import (
	"iter"
	"reflect"
	"regexp"
	"slices"
	"strings"

	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/schema/validator"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/schema/embedded"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/schema/route"
)

// The stock validators that say which attributes may be set together.
const (
	AlsoRequires     = "AlsoRequires"
	AtLeastOneOf     = "AtLeastOneOf"
	ConflictsWith    = "ConflictsWith"
	ExactlyOneOf     = "ExactlyOneOf"
	Conflicting      = "Conflicting"
	RequiredTogether = "RequiredTogether"
)

// The stock validators that we know, by their constructors. Of any other we
// cannot tell what it does.
var (
	pathValidators = []string{
		AlsoRequires, AtLeastOneOf, ConflictsWith, ExactlyOneOf, Conflicting, RequiredTogether, "PreferWriteOnlyAttribute",
		"AtLeastSumOf", "AtMostSumOf", "EqualToSumOf", "EqualToProductOf",
	}
	elementValidator = regexp.MustCompile(`^(Value\w+s|Keys)Are$`)
)

// AllowsNull reports whether the named validator is known to pass a null value,
// at least when another attribute is set.
func AllowsNull(name string) bool { return slices.Contains(pathValidators, name) }

// Inner is a validator, with how the stock validators around it use it.
type Inner struct {
	Validator validator.Describer
	// Depth counts the element validators, such as ValueStringsAre, around it.
	Depth int
	// OfKeys is set inside KeysAre.
	OfKeys bool
	// Alternative is set inside Any, where another validator may pass instead.
	Alternative bool
}

// Unwrapped yields v, or the validators inside it if it is All, Any or an
// element validator.
func Unwrapped(v validator.Describer) iter.Seq[Inner] {
	return func(yield func(Inner) bool) { unwrap(Inner{Validator: v}, 0, yield) }
}

func unwrap(in Inner, level int, yield func(Inner) bool) bool {
	const maxLevels = 20
	switch name := Name(in.Validator); {
	case level > maxLevels:
		return true
	case name == "Any" || name == "AnyWithAllWarnings":
		in.Alternative = true
	case strings.HasSuffix(name, "Are") && elementValidator.MatchString(name):
		in.Depth, in.OfKeys = in.Depth+1, in.OfKeys || name == "KeysAre"
	case name != "All":
		return yield(in)
	}
	for field := range fields(in.Validator) {
		if field.Kind() != reflect.Slice || !field.Type().Elem().Implements(reflect.TypeFor[validator.Describer]()) {
			continue
		}
		for _, wrapped := range field.Seq2() {
			if in.Validator, _ = wrapped.Interface().(validator.Describer); !unwrap(in, level+1, yield) {
				return false
			}
		}
	}
	return true
}

// Reference is a path expression that a stock validator holds.
type Reference struct {
	Inner
	// Name is that of the validator's constructor.
	Name  string
	Route route.Route
}

// References returns the path expressions of a stock validator, and of those
// that it wraps.
func References(v validator.Describer) (found []Reference) {
	for in := range Unwrapped(v) {
		found = append(found, in.References()...)
	}
	return found
}

// References returns the path expressions of this one validator.
func (in Inner) References() (found []Reference) {
	name := Name(in.Validator)
	if !slices.Contains(pathValidators, name) {
		return nil
	}
	for field := range fields(in.Validator) {
		expressions, _ := field.Interface().(path.Expressions)
		if e, ok := field.Interface().(path.Expression); ok {
			expressions = path.Expressions{e}
		}
		for _, e := range expressions {
			found = append(found, Reference{in, name, route.OfExpression(e)})
		}
	}
	return found
}

// fields yields the fields of a stock validator. Their names are private, so we
// go by their types.
func fields(v validator.Describer) iter.Seq[reflect.Value] {
	return func(yield func(reflect.Value) bool) {
		value := reflect.Indirect(reflect.ValueOf(v))
		for i := 0; value.Kind() == reflect.Struct && i < value.NumField() && yield(embedded.Readable(value, i)); i++ {
		}
	}
}
