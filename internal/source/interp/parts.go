package interp

import (
	"go/token"
	"go/types"
	"slices"
)

// asStruct spreads v into its fields. It returns nil for a choice or a foreign value.
func asStruct(v Value, t types.Type) *Struct {
	var pos token.Pos
	switch v := v.(type) {
	case *Struct:
		return v
	case Zero:
		pos = v.Pos
	case *Symbol:
	default:
		return nil
	}
	fields, ok := t.Underlying().(*types.Struct)
	if !ok {
		return nil
	}
	s := &Struct{t, make([]Value, fields.NumFields()), pos}
	for i := range s.Fields {
		s.Fields[i] = fieldOf(v, i, fields.Field(i))
	}
	return s
}

func fieldOf(v Value, i int, field *types.Var) Value {
	switch v := v.(type) {
	case *Struct:
		if i < len(v.Fields) {
			return v.Fields[i]
		}
	case Zero:
		return ZeroOf(field.Type(), v.Pos)
	case *Symbol:
		return v.Part("field", Int(i), field.Type())
	case Composite:
		if part := v.Field(field); part != nil {
			return part
		}
	}
	return Opaque(field.Type())
}

// Composite is a foreign value that knows some of its fields.
type Composite interface {
	Value
	// Field returns nil for a field that it does not know.
	Field(*types.Var) Value
}

// Field returns field i of v, a struct of type t.
func (m *Machine) Field(v Value, t types.Type, i int) Value {
	field := t.Underlying().(*types.Struct).Field(i)
	return m.Each(v, func(v Value) Value { return fieldOf(v, i, field) })
}

// FieldIndex returns the index of a field that the struct t declares, or -1.
func FieldIndex(t types.Type, name string) int {
	if s, ok := t.Underlying().(*types.Struct); ok {
		for i := range s.NumFields() {
			if s.Field(i).Name() == name {
				return i
			}
		}
	}
	return -1
}

// FieldNamed is Field by name. The result is unknown if t has no such field.
func (m *Machine) FieldNamed(v Value, t types.Type, name string) Value {
	if i := FieldIndex(t, name); i >= 0 {
		return m.Field(v, t, i)
	}
	return &Symbol{}
}

// NewStruct returns a struct of type t. The fields that fill gives nil for are unknown.
func NewStruct(t types.Type, fill func(field *types.Var, index int) Value) Value {
	fields, ok := t.Underlying().(*types.Struct)
	if !ok {
		return Opaque(t)
	}
	s := &Struct{Type: t, Fields: make([]Value, fields.NumFields())}
	for i := range s.Fields {
		if s.Fields[i] = fill(fields.Field(i), i); s.Fields[i] == nil {
			s.Fields[i] = Opaque(fields.Field(i).Type())
		}
	}
	return s
}

// elemOf returns the type of the items of a slice, array or map, or of what a
// pointer points to. It is nil for any other type.
func elemOf(t types.Type) types.Type {
	if t != nil {
		if container, ok := t.Underlying().(interface{ Elem() types.Type }); ok {
			return container.Elem()
		}
	}
	return nil
}

// asItems spreads v, the content of a slice or array of type t.
func asItems(v Value, t types.Type) *Items {
	switch v := v.(type) {
	case *Items:
		return v
	case Zero:
		if array, ok := t.Underlying().(*types.Array); ok && array.Len() <= maxItems {
			return &Items{List: slices.Repeat([]Value{ZeroOf(array.Elem(), v.Pos)}, int(array.Len()))}
		}
	case *Symbol:
		return v.items(elemOf(t))
	case *Choice:
		return &Items{List: []Value{lose(elemOf(t), v)}, Open: true}
	}
	return &Items{Open: true}
}

// items returns the content of an opaque slice or array.
func (s *Symbol) items(elem types.Type) *Items {
	if s.mayBe == nil {
		return &Items{Open: true}
	}
	return &Items{List: []Value{s.Part("item", nil, elem)}, Open: true}
}

// itemAt returns an item of v, the content of a slice or array of type t.
func itemAt(v Value, t types.Type, index int) Value {
	items := asItems(v, t)
	switch s, isOpaque := v.(*Symbol); {
	case !items.Open && index < len(items.List):
		return items.List[index]
	case isOpaque && index < anyIndex:
		return s.Part("item", Int(index), elemOf(t))
	case isOpaque:
		return opaqueBy(s.Decider, elemOf(t), items.List)
	case len(items.List) == 0 || len(items.List) > maxChosenItems:
		return lose(elemOf(t), items.List...)
	}
	return anyOf(items.List)
}

// anyOf returns one of the values, and we cannot tell which.
func anyOf(values []Value) Value {
	v := values[0]
	for _, other := range values[1:] {
		v = Choose(guess(), other, v)
	}
	return v
}

// ItemsOf returns the content of a slice. That of one which we cannot see is open.
func (m *Machine) ItemsOf(slice Value) *Items {
	switch s := m.Resolve(slice).(type) {
	case Nil:
		return &Items{}
	case Slice:
		return s.within(asItems(m.Resolve(m.content(s.Object)), s.Object.Type))
	case *Choice:
		all := &Items{Open: true}
		for _, alternative := range m.Alternatives(s) {
			all.List = samples(all.List, m.ItemsOf(alternative).List)
		}
		return all
	case *Symbol:
		return s.items(elemOf(s.Type))
	}
	return &Items{Open: true}
}

// Sampled is ItemsOf with an opaque sample for the items of which we know nothing.
func (m *Machine) Sampled(slice Value) *Items {
	items := m.ItemsOf(slice)
	if slices.ContainsFunc(m.Alternatives(slice), func(one Value) bool { own := m.ItemsOf(one); return own.Open && len(own.List) == 0 }) {
		return &Items{List: samples(items.List, []Value{opaqueBy(m.deciderOf(slice), nil, nil)}), Open: true}
	}
	return items
}

// NewSlice returns a slice of type t with the given content.
func (m *Machine) NewSlice(t types.Type, items *Items) Value {
	return Slice{Object: m.newObject(t, items)}
}

// EntriesOf returns the content of a map. That of one which we cannot see is open.
func (m *Machine) EntriesOf(v Value) *Entries {
	content := m.Each(v, func(v Value) Value {
		switch v := v.(type) {
		case Nil:
			return &Entries{}
		case Map:
			if entries, ok := m.content(v.Object).(*Entries); ok {
				return entries
			}
			return &Entries{Open: true, Others: []Value{lose(nil, m.content(v.Object))}}
		case *Symbol:
			if v.mayBe != nil {
				return &Entries{Open: true, Others: []Value{v.Part("entry", nil, elemOf(v.Type))}}
			}
		}
		return &Entries{Open: true}
	})
	return content.(*Entries)
}

// NewMap returns a map of type t with the given content.
func (m *Machine) NewMap(t types.Type, entries *Entries) Value { return Map{m.newObject(t, entries)} }

// Find returns the entry of a key, or nil.
func (e *Entries) Find(key Value) *Entry {
	if i := slices.IndexFunc(e.List, func(entry Entry) bool { return entry.Key == key }); i >= 0 {
		return &e.List[i]
	}
	return nil
}

// missing returns what e holds for a key that is not in its list.
func (e *Entries) missing() Value {
	if e.Open {
		return lose(nil, e.Others...)
	}
	return Absent{}
}

func isKey(v Value) bool {
	switch v.(type) {
	case Str, Int, Bool:
		return true
	}
	return false
}

// with returns e with one entry set. An unknown key may be any of the others.
func (e *Entries) with(key, v Value, pos token.Pos) *Entries {
	out := &Entries{List: slices.Clone(e.List), Open: e.Open, Others: e.Others}
	if !isKey(key) {
		for i := range out.List {
			out.List[i].Value = lose(nil, out.List[i].Value, v)
		}
		out.Open, out.Others = true, nil
		for _, other := range e.Others {
			out.Others = append(out.Others, Choose(guess(), v, other))
		}
		out.Others = samples(out.Others, []Value{v})
	} else if entry := out.Find(key); entry != nil {
		entry.Value = v
	} else {
		out.List = append(out.List, Entry{key, v, pos})
	}
	return out
}

// setEntry is target[key] = v.
func (m *Machine) setEntry(target, key, v Value, pos token.Pos) {
	ranged, _ := key.(*Symbol)
	writesBack := ranged != nil && ranged.keyOf != nil && slices.Contains(m.Alternatives(target), Value(Map{ranged.keyOf}))
	m.update(target, func(e *Entries) *Entries {
		if writesBack && len(e.List) == 0 {
			// The round of a loop stands for every entry, as a sample does.
			return &Entries{Open: true, Others: []Value{v}, Length: e.Length}
		}
		return e.with(key, v, pos)
	})
}

// update changes the content of a map.
func (m *Machine) update(target Value, change func(*Entries) *Entries) {
	m.forTargets(target, Bool(true), func(target, when Value) {
		switch target := target.(type) {
		case Map:
			m.record(Pointer{Object: target.Object}, true)
			old := m.EntriesOf(target)
			m.setContent(target.Object, Choose(when, change(old), old))
			m.noteWrite(Pointer{Object: target.Object})
		case *Symbol:
			if m.doubtEscaped(); target.mayBe != nil {
				m.escape(target, change(&Entries{}))
			}
		}
	})
}

func (m *Machine) lookUp(container, key Value, elem types.Type) (value, found Value) {
	m.recordRead(container)
	if s, ok := container.(*Symbol); ok {
		return s.Part("entry", key, elem), s.Part("has", key, nil)
	}
	if c, ok := container.(*Choice); ok && isKey(key) {
		then, thenFound := m.lookUp(m.Resolve(c.Then), key, elem)
		otherwise, otherwiseFound := m.lookUp(m.Resolve(c.Else), key, elem)
		return Choose(c.When, then, otherwise), Choose(c.When, thenFound, otherwiseFound)
	}
	entries := m.EntriesOf(container)
	entry := m.Each(key, func(key Value) Value {
		if e := entries.Find(key); e != nil {
			return e.Value
		} else if isKey(key) && !entries.Open || entries.Length == Int(0) {
			return Absent{}
		}
		return opaqueBy(m.deciderOf(container, key), elem, []Value{entries})
	})
	value = m.Each(entry, func(v Value) Value {
		if v == (Absent{}) {
			return ZeroOf(elem, m.Pos())
		}
		return v
	})
	return value, m.Each(entry, func(v Value) Value {
		if _, unknown := v.(*Symbol); unknown && (entries.Open || !isKey(key)) {
			return opaqueBy(m.deciderOf(v), nil, nil)
		}
		return Bool(v != Absent{})
	})
}
