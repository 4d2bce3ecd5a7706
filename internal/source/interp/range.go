package interp

import (
	"go/types"
	"slices"
)

// cursor is the state of a range over a map or string. It is the one value that
// changes, which is safe because only its own loop sees it.
type cursor struct {
	Foreign
	// left holds the entries to come, if they are all known.
	left []Entry
	// Otherwise more tells whether there is a first, and sample stands for each value.
	more, sample Value
	// over is the map, if it is known.
	over *Object
}

func (m *Machine) startRange(x Value, t types.Type) Value {
	m.recordRead(x)
	entries := m.EntriesOf(x)
	uncertain := func(e Entry) bool { return slices.Contains(m.Alternatives(e.Value), Value(Absent{})) }
	if _, isMap := t.Underlying().(*types.Map); isMap && !entries.Open && !slices.ContainsFunc(entries.List, uncertain) {
		return &cursor{left: entries.List}
	}
	c := &cursor{more: Negate(m.Equal(m.length(x), Int(0))), sample: opaqueBy(m.deciderOf(x), elemOf(t), []Value{entries})}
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
	e := c.left[0]
	c.left = c.left[1:]
	return Results(Bool(true), e.Key, e.Value)
}
