package walk

import (
	"reflect"
	"regexp"
	"slices"
	"strings"

	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/schema/validator"
)

// Reference is a path expression that a validator holds.
type Reference struct {
	// Validator is the name of the validator's constructor.
	Validator  string
	Expression path.Expression
	// Depth counts the element validators, such as ValueStringsAre, around it.
	Depth int
}

// References returns the path expressions of a validator from
// terraform-plugin-framework-validators, and of those that it wraps. It goes by
// the types of fields, so that providers need not inherit that module from us.
// What an expression means to any other validator is unknown.
func References(v validator.Describer) []Reference { return references(v, 0, 0) }

func references(v validator.Describer, depth, level int) []Reference {
	name := constructorName(v)
	value := reflect.Indirect(reflect.ValueOf(v))
	if value.Kind() != reflect.Struct || level > 20 {
		return nil
	}
	holdsPaths, ofElements := slices.Contains(pathValidators, name), elementValidator.MatchString(name)
	if ofElements {
		depth++
	}
	var found []Reference
	for i := range value.NumField() {
		switch t := value.Type().Field(i).Type; {
		case holdsPaths && t == reflect.TypeFor[path.Expression]():
			found = append(found, Reference{name, readable(value, i).Interface().(path.Expression), depth})
		case holdsPaths && t == reflect.TypeFor[path.Expressions]():
			for _, e := range readable(value, i).Interface().(path.Expressions) {
				found = append(found, Reference{name, e, depth})
			}
		case (ofElements || slices.Contains(combinators, name)) && t.Kind() == reflect.Slice && t.Elem().Implements(reflect.TypeFor[validator.Describer]()):
			for _, inner := range readable(value, i).Seq2() {
				wrapped, _ := inner.Interface().(validator.Describer)
				found = append(found, references(wrapped, depth, level+1)...)
			}
		}
	}
	return found
}

// The stock validators that we know, by their constructors. Of any other we
// cannot tell what it does.
var (
	pathValidators = []string{
		"AlsoRequires", "AtLeastOneOf", "ConflictsWith", "ExactlyOneOf", "Conflicting", "RequiredTogether", "PreferWriteOnlyAttribute",
		"AtLeastSumOf", "AtMostSumOf", "EqualToSumOf", "EqualToProductOf",
	}
	combinators      = []string{"All", "Any", "AnyWithAllWarnings"}
	elementValidator = regexp.MustCompile(`^(Value\w+s|Keys)Are$`)
)

// constructorName returns "ConflictsWith" for that stock validator, and "" for
// one of the provider's own.
func constructorName(v validator.Describer) string {
	name, stock := IsStock(v)
	if !stock || name == "" {
		return ""
	}
	return strings.ToUpper(name[:1]) + strings.TrimSuffix(name[1:], "Validator")
}

// AllowsNull reports whether v is known to pass a null value, at least when
// another attribute is set.
func AllowsNull(v validator.Describer) bool {
	return slices.Contains(pathValidators, constructorName(v))
}
