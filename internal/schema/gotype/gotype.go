// Package gotype is the view of a Go type that the model rules need. Package
// reflect gives it for a running provider, and go/types for its source.
package gotype

import (
	"reflect"
	"regexp"
	"strings"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/finding"
)

// Type is a Go type.
type Type interface {
	Kind() reflect.Kind
	Ref() Ref
	// Named reports whether a declaration gives the type its name, as one does
	// for Port in "type Port int64" and none does for int64.
	Named() bool
	// Elem is for a pointer, slice or map, and Key for a map.
	Elem() Type
	Key() Type
	// Fields is for a struct.
	Fields() []Field
	Implements(Interface) bool
	// Position is where the type is declared, if that is known.
	Position() finding.Position
}

// Field is a field of a struct.
type Field struct {
	Name               string
	Type               Type
	Tag                reflect.StructTag
	Exported, Embedded bool
	Position           finding.Position
}

// Interface is a way in which a Go type converts itself, in place of the
// framework's reflection.
type Interface uint8

// The framework's names for them.
const (
	AttrValue Interface = iota
	ValueConverter
	ValueCreator
	Unknownable
	Nullable
)

// Ref names a Go type outside its process.
type Ref struct {
	// ID is the same for reflect and go/types, or empty where it might not be.
	ID string `json:",omitempty"`
	// Name is the type as its author would write it.
	Name string `json:",omitempty"`
}

// BasePackage holds the framework's own types and values.
const BasePackage = "github.com/hashicorp/terraform-plugin-framework/types/basetypes"

// Base returns the framework's value type of a kind such as "String".
func Base(kind string) Ref { return Ref{BasePackage + "." + kind + "Value", "types." + kind} }

// BaseKind returns "String" for types.String and so on, and "" for any other type.
func (r Ref) BaseKind() string {
	if name, ok := strings.CutPrefix(r.ID, BasePackage+"."); ok && strings.HasSuffix(name, "Value") {
		return strings.TrimSuffix(name, "Value")
	}
	return ""
}

// Differs reports whether r and other are known to be different types.
func (r Ref) Differs(other Ref) bool { return r.ID != "" && other.ID != "" && r.ID != other.ID }

// NewRef takes a type's name with the full paths of its packages, and with their
// names alone.
func NewRef(full, short string) Ref {
	if strings.ContainsAny(full, "·%") {
		full = strings.ReplaceAll(localMark.ReplaceAllString(full, ""), "%2e", ".")
	}
	if strings.ContainsAny(full, "{(") {
		full = ""
	}
	if strings.ContainsAny(short, "/·") {
		short = localMark.ReplaceAllString(directories.ReplaceAllString(short, ""), "")
	}
	if strings.Contains(short, "basetypes.") {
		short = baseName.ReplaceAllString(short, "types.$1$2")
	}
	return Ref{full, short}
}

var (
	localMark   = regexp.MustCompile(`·\d+`)
	directories = regexp.MustCompile(`[\w.~-]+/`)
	baseName    = regexp.MustCompile(`\bbasetypes\.([A-Z][a-z]+(?:32|64)?)(?:Value|(Type))\b`)
)
