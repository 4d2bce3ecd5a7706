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
		reach = m.appendUses(reach, p, c.Func.FreeVars[i], nil)
	}
	return reach
}

// changeableIn is changeableBy for the body of a loop.
func (f *frame) changeableIn(head *ssa.BasicBlock) (reach []Value) {
	inside, seen := f.inLoop[head.Index], map[ssa.Value]bool{}
	for _, b := range f.loops[head.Index] {
		for _, instruction := range b.Instrs {
			for _, operand := range instruction.Operands(nil) {
				v := *operand
				made, isMade := v.(ssa.Instruction)
				if _, isRegister := f.registers[v]; isRegister && !seen[v] && (!isMade || !inside[made.Block().Index] || made.Block() == head) {
					seen[v], reach = true, f.m.appendLoaded(reach, f.get(v), v, inside)
				}
			}
		}
	}
	return reach
}

// appendUses adds what the users of an address, which is p, could change. If blocks
// is not nil, only the users in those count.
func (m *Machine) appendUses(reach []Value, p Pointer, address ssa.Value, blocks []bool) []Value {
	for _, user := range *address.Referrers() {
		if blocks != nil && !blocks[user.Block().Index] {
			continue
		}
		switch user := user.(type) {
		case *ssa.FieldAddr:
			reach = m.appendUses(reach, Pointer{p.Object, p.Path + string(rune(user.Field))}, user, blocks)
		case *ssa.UnOp:
			if user.Op == token.MUL {
				reach = m.appendLoaded(reach, m.load(p, nil), user, blocks)
			}
		default:
			return append(reach, p)
		}
	}
	return reach
}

// appendLoaded is appendUses for a value that is read, and may itself be an address.
func (m *Machine) appendLoaded(reach []Value, v Value, loaded ssa.Value, blocks []bool) []Value {
	if p, ok := v.(Pointer); ok && p.Object.standsFor == nil {
		return m.appendUses(reach, p, loaded, blocks)
	}
	return append(reach, v)
}
