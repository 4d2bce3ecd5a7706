package finding

import (
	"fmt"
	"strings"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/inventory"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/walk"
)

// NoType words a nil declaration or type.
func NoType(o inventory.Owner, n *walk.Node) Finding {
	m := message{
		summary: "Type Is Missing",
		problem: fmt.Sprintf("%s has no type for %s.", subject(o), place(n)),
		effect:  `The provider panics with "invalid memory address or nil pointer dereference" when the framework builds the type.`,
	}
	switch {
	case !n.IsType():
		m.problem = fmt.Sprintf("%s declares %s as nil.", subject(o), at(n))
		m.fix = "Give it a definition, or remove it."
	case n.Type != nil:
		m.rows = []row{{"type", "a nil " + typeName(n.Type)}}
		m.fix = "Set a value of that type, or leave the field unset."
	case n.Parent.Kind.IsCollection():
		m.effect = `The provider panics with "!!! MISSING TYPE !!!", even when it is unset, or the framework refuses the schema.`
		m.fix = "Set ElemType in that " + strings.ToLower(n.Parent.Kind.String()) + " type, as in ElemType: types.StringType."
		if !n.Parent.IsType() {
			m.fix = "Set its ElementType, as in ElementType: types.StringType."
		}
	default:
		m.fix = "Give it a type, such as types.StringType."
	}
	if n.Role == walk.Member && n.Declaration().Custom != nil {
		m.rows = append(m.rows, row{"custom type", typeName(Editable(n.Parent).Type) + " (" + customField(n) + ")"})
		if n.Declaration().Role == walk.Plain && len(n.Declaration().Children) > 0 {
			m.fix += " The framework ignores ElementType and AttributeTypes beside a CustomType."
		}
	}
	return m.finding(o, MissingType, n.Path(), false)
}

// ReturnWithoutType words a function's return that leaves its members to the
// custom type.
func ReturnWithoutType(o inventory.Owner, n *walk.Node) Finding {
	field := "ElementType"
	if n.Kind == walk.Object {
		field = "AttributeTypes"
	}
	return message{
		summary: "Return Has No " + field,
		problem: fmt.Sprintf("%s returns a custom type and sets no %s.", subject(o), field),
		rows:    []row{{"custom type", typeName(n.Type)}},
		effect:  "The framework builds the result from " + field + ", so a function that calls Result.Set panics or fails.",
		fix:     "Set " + field + " to match the custom type.",
	}.finding(o, MissingType, n.Path(), true)
}

// DynamicInside words a dynamic type n inside a collection.
func DynamicInside(o inventory.Owner, n, collection *walk.Node) Finding {
	m := message{
		summary: "Dynamic Type Inside a Collection",
		problem: fmt.Sprintf("%s makes %s dynamic, inside the %s %s.", subject(o), place(n), strings.ToLower(collection.Kind.String()), at(collection)),
		rows:    []row{{"type", typeExpr(n)}},
		effect:  `The framework or Terraform refuses the schema, a value fails with "Unable to Convert Configuration", or Terraform crashes with "inconsistent list element types".`,
		fix:     "Give it a fixed type, such as a string that holds JSON, or make all of " + at(collection) + " one dynamic attribute.",
	}
	if custom := collection.Decoded(); custom.IsCustom() {
		m.rows = append(m.rows, row{"collection", typeName(custom.Type)})
	}
	return m.finding(o, DynamicInCollection, n.Path(), false)
}

// LostEquality words a type whose semantic equality is lost, because an
// enclosing custom type has got in its place.
func LostEquality(o inventory.Owner, declared, got *walk.Node) Finding {
	return message{
		summary: "Semantic Equality Is Lost",
		problem: fmt.Sprintf("%s gives %s a type with semantic equality, but %s names one without.", subject(o), place(declared), customField(got)),
		rows:    lostRows(declared, got),
		effect:  `Once the API reformats the value, users get "Provider produced inconsistent result after apply".`,
		fix:     "Use " + typeExpr(declared) + " there in the custom type.",
	}.finding(o, LostCustomType, declared.Path(), true)
}

// LostValidation words a validating type got that only an enclosing custom
// type names.
func LostValidation(o inventory.Owner, declared, got *walk.Node) Finding {
	return message{
		summary: "Validation Is Skipped",
		problem: fmt.Sprintf("%s declares %s without the validating type that %s names.", subject(o), at(declared), customField(got)),
		rows:    lostRows(declared, got),
		effect:  "The framework validates with the declared type, so a bad value passes validate and plan.",
		fix:     "Set CustomType: " + typeExpr(got) + " on " + at(declared) + ".",
	}.finding(o, LostCustomType, declared.Path(), true)
}

func lostRows(declared, got *walk.Node) []row {
	return []row{{"declared", typeExpr(declared)}, {"custom type", typeName(Editable(got.Parent).Type) + ", with " + typeExpr(got)}}
}
