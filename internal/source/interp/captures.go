package interp

import (
	"go/token"

	"golang.org/x/tools/go/ssa"
)

// changeableBy returns what a call of a closure could change: each part of a
// captured variable that it does more with than to read, and whatever the other
// parts refer to.
func (m *Machine) changeableBy(c *Closure) (reach []Value) {
	for i, variable := range c.Free {
		p, ok := variable.(Pointer)
		if !ok || c.Func.Synthetic != "" && c.Func.Syntax() == nil {
			// A bound method has its receiver here, and no variable.
			reach = append(reach, variable)
			continue
		}
		reach = m.appendUses(reach, p, c.Func.FreeVars[i])
	}
	return reach
}

// appendUses adds what the users of an address, which is p, could change.
func (m *Machine) appendUses(reach []Value, p Pointer, address ssa.Value) []Value {
	for _, user := range *address.Referrers() {
		switch user := user.(type) {
		case *ssa.FieldAddr:
			reach = m.appendUses(reach, Pointer{p.Object, p.Path + string(rune(user.Field))}, user)
		case *ssa.UnOp:
			if user.Op == token.MUL {
				reach = m.appendLoaded(reach, m.load(p, nil), user)
			}
		default:
			return append(reach, p)
		}
	}
	return reach
}

// appendLoaded is appendUses for a value that is read, and may itself be an address.
func (m *Machine) appendLoaded(reach []Value, v Value, loaded ssa.Value) []Value {
	if p, ok := v.(Pointer); ok && p.Object.standsFor == nil {
		return m.appendUses(reach, p, loaded)
	}
	return append(reach, v)
}
