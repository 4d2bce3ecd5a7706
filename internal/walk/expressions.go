package walk

import (
	"reflect"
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
	name, ok := IsStock(v)
	value := reflect.Indirect(reflect.ValueOf(v))
	if !ok || value.Kind() != reflect.Struct || level > 20 {
		return nil
	}
	name = strings.ToUpper(name[:1]) + strings.TrimSuffix(name[1:], "Validator")
	var found []Reference
	for i := range value.NumField() {
		switch f := value.Type().Field(i); {
		case f.Type == reflect.TypeFor[path.Expression]():
			found = append(found, Reference{name, readable(value, i).Interface().(path.Expression), depth})
		case f.Type == reflect.TypeFor[path.Expressions]():
			for _, e := range readable(value, i).Interface().(path.Expressions) {
				found = append(found, Reference{name, e, depth})
			}
		case f.Type.Kind() == reflect.Slice && f.Type.Elem().Implements(reflect.TypeFor[validator.Describer]()):
			below := depth
			if f.Name == "elementValidators" || f.Name == "keyValidators" {
				below++
			}
			for _, inner := range readable(value, i).Seq2() {
				wrapped, _ := inner.Interface().(validator.Describer)
				found = append(found, references(wrapped, below, level+1)...)
			}
		}
	}
	return found
}
