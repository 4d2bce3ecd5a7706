package gotype

import (
	"reflect"
	"regexp"
	"slices"
)

// Tagged is a field that the framework looks at when it converts a struct.
type Tagged struct {
	Field
	// In declares the field: it is the struct, or one that that embeds. Index leads
	// there, by the number of each field on the way.
	In    Type
	Index []int
	// Attribute is the value of its tfsdk tag.
	Attribute string
	Fault     TagFault
}

// TagFault is what is wrong with a field's tfsdk tag.
type TagFault uint8

// The faults. Only a schema can show an UnknownTag.
const (
	NoTagFault TagFault = iota
	NoTag
	InvalidTag
	RepeatedTag
	UnknownTag
	EmbeddedWithTag
	EmbeddedPointer
	EmbeddedNonStruct
	EmbeddedTooEarly
)

var validTag = regexp.MustCompile(`^[a-z][a-z0-9_]*$`)

// TaggedFields returns the fields of a struct, or a pointer to one, as the framework
// sees them. If it promotes, those of embedded structs are among them. The outer
// structs are those that embed t.
func TaggedFields(t Type, promotes bool, outer ...Type) []Tagged {
	if t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	if t.Kind() != reflect.Struct || slices.Contains(outer, t) {
		return nil
	}
	var fields []Tagged
	seen := map[string]bool{}
	add := func(f Tagged) {
		if f.Fault == NoTagFault && seen[f.Attribute] {
			f.Fault = RepeatedTag
		}
		seen[f.Attribute] = seen[f.Attribute] || f.Fault == NoTagFault
		fields = append(fields, f)
	}
	for i, declared := range t.Fields() {
		tag, tagged := declared.Tag.Lookup("tfsdk")
		f := Tagged{Field: declared, In: t, Index: []int{i}, Attribute: tag}
		switch {
		case tag == "-" || !f.Exported && (!f.Embedded || !promotes):
			continue
		case f.Embedded && promotes && tagged:
			f.Fault = EmbeddedWithTag
		case f.Embedded && promotes:
			within := append(slices.Clip(outer), t)
			promoted := TaggedFields(f.Type, promotes, within...)
			if f.Fault = embeddingFault(f.Type, len(promoted) > 0, within); f.Fault == NoTagFault {
				for _, p := range promoted {
					p.Index = slices.Insert(p.Index, 0, i)
					add(p)
				}
				continue
			}
		case f.Embedded && !tagged:
			f.Fault = EmbeddedTooEarly
		case !tagged:
			f.Fault = NoTag
		case !validTag.MatchString(tag):
			f.Fault = InvalidTag
		}
		add(f)
	}
	return fields
}

// embeddingFault judges an embedded field of type t. A pointer does no harm if
// there is nothing to reach through it.
func embeddingFault(t Type, promotes bool, within []Type) TagFault {
	switch {
	case t.Kind() == reflect.Struct:
		return NoTagFault
	case t.Kind() != reflect.Pointer || t.Elem().Kind() != reflect.Struct:
		return EmbeddedNonStruct
	case promotes || slices.Contains(within, t.Elem()):
		return EmbeddedPointer
	}
	return NoTagFault
}
