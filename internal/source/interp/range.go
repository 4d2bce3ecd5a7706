package interp

import (
	"go/types"

	"golang.org/x/tools/go/ssa"
)

// cursor is the state of a range over a map or string. It is the one value that
// changes, which is safe because only its own loop sees it.
type cursor struct {
	Foreign
	// left holds the entries to come, if they are all known.
	left []Entry
	// current is the one that it has last given. It may be absent.
	current Entry
	// Otherwise more tells whether there is a first, and sample stands for each value.
	more, sample Value
	// over is the map, if it is known.
	over *Object
}

func (m *Machine) startRange(x Value, t types.Type) Value {
	m.recordRead(x)
	entries := m.EntriesOf(x)
	if _, isMap := t.Underlying().(*types.Map); isMap && !entries.Open {
		return &cursor{left: entries.List}
	}
	c := &cursor{more: Negate(m.Equal(m.Length(x), Int(0))), sample: opaqueBy(m.deciderOf(x), elemOf(t), []Value{entries})}
	if len(entries.List) == 0 && len(entries.Others) > 0 {
		for _, one := range m.Alternatives(x) {
			if known, ok := one.(Map); ok {
				c.over = known.Object
			}
		}
		c.sample = anyOf(entries.Others)
	}
	return c
}

func (c *cursor) next() Value {
	switch {
	case c.more != nil:
		return Results(c.more, &Symbol{keyOf: c.over, Decider: Outside}, c.sample)
	case len(c.left) == 0:
		return Results(Bool(false), &Symbol{}, &Symbol{})
	}
	c.current, c.left = c.left[0], c.left[1:]
	return Results(Bool(true), c.current.Key, c.current.Value)
}

// cursorOf returns that of the range which gives v, or nil.
func (f *frame) cursorOf(v ssa.Value) *cursor {
	if part, ok := v.(*ssa.Extract); ok {
		if next, ok := part.Tuple.(*ssa.Next); ok {
			c, _ := f.get(next.Iter).(*cursor)
			return c
		}
	}
	return nil
}

// isAbsent returns the condition that the map of a range lacks the entry that a round is for.
func (f *frame) isAbsent(test *ssa.If) Value {
	if c := f.cursorOf(test.Cond); c != nil && c.current.Value != nil {
		return f.m.WhereIs(c.current.Value, Absent{})
	}
	return Bool(false)
}
