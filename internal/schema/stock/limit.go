package stock

import (
	"math"
	"reflect"
	"regexp"
	"slices"
	"strings"

	"github.com/hashicorp/terraform-plugin-framework/attr"
	"github.com/hashicorp/terraform-plugin-framework/schema/validator"
)

// Limit is what a stock validator accepts of a known value.
type Limit struct {
	// Name is that of its constructor.
	Name string
	// Values holds the only ones that it accepts, as Go source, or with Excludes, that it refuses.
	// Folds is set if their case does not matter.
	Values          []string `json:",omitempty"`
	Excludes, Folds bool     `json:",omitempty"`
	// Pattern is the regular expression that it must match, if any.
	Pattern string `json:",omitempty"`
	// Measure is what it bounds, if anything, from Min to Max.
	Measure  Measure `json:",omitempty"`
	Min, Max float64 `json:",omitempty"`
}

// Measure is something of a value that can be bounded.
type Measure string

// The measures.
const (
	Amount     Measure = "amount"
	Bytes      Measure = "bytes"
	Characters Measure = "characters"
	Elements   Measure = "elements"
)

// measures holds the start of each bounding validator's name.
var measures = map[string]Measure{"": Amount, "Length": Bytes, "Utf8Length": Characters, "Size": Elements}

// LimitOf returns what v accepts, if it is a stock validator that goes by the value alone.
func LimitOf(v validator.Describer) (l Limit, ok bool) {
	l.Name = Name(v)
	name, folds := strings.CutSuffix(l.Name, "CaseInsensitive")
	switch name {
	case "OneOf", "NoneOf", "Equals":
		l.Values, l.Excludes, l.Folds = valuesOf(v), name == "NoneOf", folds
		return l, l.Values != nil
	case "RegexMatches":
		for field := range fields(v) {
			if pattern, ok := field.Interface().(*regexp.Regexp); ok && pattern != nil {
				l.Pattern = pattern.String()
			}
		}
		return l, l.Pattern != ""
	}
	for _, bound := range []string{"AtLeast", "AtMost", "Between"} {
		start, isBound := strings.CutSuffix(l.Name, bound)
		if l.Measure = measures[start]; !isBound || l.Measure == "" {
			continue
		}
		numbers := numbersOf(v)
		switch bound {
		case "AtLeast":
			numbers = append(numbers, math.MaxFloat64)
		case "AtMost":
			numbers = append(numbers, -math.MaxFloat64)
		}
		if len(numbers) == 2 {
			l.Min, l.Max = slices.Min(numbers), slices.Max(numbers)
			return l, true
		}
	}
	return l, false
}

// OnlyValues returns the only values that l accepts, if it lists them exactly.
func (l Limit) OnlyValues() []string {
	if l.Excludes || l.Folds {
		return nil
	}
	return l.Values
}

func valuesOf(v validator.Describer) (texts []string) {
	for field := range fields(v) {
		if one, ok := field.Interface().(attr.Value); ok {
			texts = append(texts, one.String())
		} else if field.Kind() == reflect.Slice && field.Type().Elem().Implements(reflect.TypeFor[attr.Value]()) {
			for _, one := range field.Seq2() {
				texts = append(texts, one.Interface().(attr.Value).String())
			}
		}
	}
	return texts
}

// numbersOf returns a validator's bounds, in a form that survives JSON.
func numbersOf(v validator.Describer) (numbers []float64) {
	for field := range fields(v) {
		if field.CanInt() {
			numbers = append(numbers, float64(field.Int()))
		} else if field.CanFloat() && !math.IsNaN(field.Float()) {
			numbers = append(numbers, max(-math.MaxFloat64, min(field.Float(), math.MaxFloat64)))
		}
	}
	return numbers
}
