package trace

import (
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/finding"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/source/interp"
)

// LostError is a call that adds an error to diagnostics which nobody will see.
type LostError struct {
	Scene
	Owner    finding.Owner
	Position finding.Position
	// Variable names those, and Declared is where. IsParameter is set for a copy of the caller's.
	Variable    string
	Declared    finding.Position
	IsParameter bool
}

// fateOfAdded returns what becomes of an error that a call adds, and if that is to a variable of
// its function's own, the variable.
func fateOfAdded(c interp.Call) (fate, *ssa.Alloc) {
	if c.Site == nil || len(c.Site.Common().Args) == 0 {
		return reported, nil
	}
	address := c.Site.Common().Args[0]
	if field, ok := address.(*ssa.FieldAddr); ok {
		address = field.X
	}
	if variable, isOwn := address.(*ssa.Alloc); isOwn {
		return fateAfter(c.Site, variable), variable
	}
	return reported, nil
}

// fateAfter returns what becomes, after an instruction, of the diagnostics at an address.
func fateAfter(from ssa.Instruction, address ssa.Value) fate {
	f := dropped
	for _, user := range *address.Referrers() {
		switch user := user.(type) {
		case *ssa.FieldAddr:
			if isDiagnostics(user.Type()) {
				f = min(f, fateAfter(from, user))
			}
		case *ssa.UnOp:
			if canFollow(from, user) {
				f = min(f, flow{}.follow(user))
			}
		default:
			f = min(f, flow{}.use(address, user))
		}
	}
	return f
}

// canFollow reports whether one instruction of a function can run after another.
func canFollow(first, second ssa.Instruction) bool {
	block := first.Block()
	if second.Block() == block && slices.Index(block.Instrs, second) > slices.Index(block.Instrs, first) {
		return true
	}
	seen := map[*ssa.BasicBlock]bool{}
	var leads func(*ssa.BasicBlock) bool
	leads = func(b *ssa.BasicBlock) bool {
		if seen[b] {
			return false
		}
		seen[b] = true
		return b == second.Block() || slices.ContainsFunc(b.Succs, leads)
	}
	return slices.ContainsFunc(block.Succs, leads)
}

func isParameter(variable *ssa.Alloc) bool {
	return slices.ContainsFunc(variable.Parent().Params, func(p *ssa.Parameter) bool { return p.Pos() == variable.Pos() })
}
