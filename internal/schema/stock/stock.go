// Package stock recognises the validators, plan modifiers and defaults of the
// framework and its validators module. It goes by reflection, so that a provider
// can have any version of them. What it does not recognise, it says nothing of.
package stock

import (
	"reflect"
	"strings"

	"github.com/hashicorp/terraform-plugin-framework/schema/validator"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/schema/embedded"
)

// Is reports whether v comes from the framework or its validators module.
func Is(v validator.Describer) bool { return typeOf(v) != nil }

// typeOf returns the Go type of a stock value, or nil.
func typeOf(v validator.Describer) reflect.Type {
	value := reflect.Indirect(reflect.ValueOf(v))
	if !value.IsValid() || value.Type().Name() == "" {
		return nil
	}
	rest, ok := strings.CutPrefix(value.Type().PkgPath(), "github.com/hashicorp/terraform-plugin-framework")
	if !ok || !strings.HasPrefix(rest, "/") && !strings.HasPrefix(rest, "-validators/") {
		return nil
	}
	return value.Type()
}

// The plan modifiers that the rules know, and Own for one of the provider's.
const (
	Own                         = ""
	RequiresReplace             = "RequiresReplace"
	RequiresReplaceIf           = "RequiresReplaceIf"
	RequiresReplaceIfConfigured = "RequiresReplaceIfConfigured"
	UseStateForUnknown          = "UseStateForUnknown"
	UseNonNullStateForUnknown   = "UseNonNullStateForUnknown"
)

// Name returns the name of the constructor of a stock validator or plan
// modifier, or Own.
func Name(v validator.Describer) string {
	t := typeOf(v)
	if t == nil {
		return Own
	}
	name := strings.ToUpper(t.Name()[:1]) + strings.TrimSuffix(strings.TrimSuffix(t.Name()[1:], "Validator"), "Modifier")
	if name != RequiresReplaceIf {
		return name
	}
	// Three constructors share a type, and differ in the function that it holds.
	for i := range t.NumField() {
		if f := reflect.Indirect(reflect.ValueOf(v)).Field(i); f.Kind() == reflect.Func && !f.IsNil() {
			switch _, file, _ := strings.Cut(embedded.Declaration(f).File, "/resource/schema/"); {
			case strings.HasSuffix(file, "planmodifier/requires_replace.go"):
				return RequiresReplace
			case strings.HasSuffix(file, "planmodifier/requires_replace_if_configured.go"):
				return RequiresReplaceIfConfigured
			}
		}
	}
	return name
}

// Names returns the Name of each.
func Names(all []validator.Describer) (names []string) {
	for _, v := range all {
		names = append(names, Name(v))
	}
	return names
}
