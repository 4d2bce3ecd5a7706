package source

import (
	"go/types"
	"iter"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/tools/go/ssa"
	"golang.org/x/tools/go/types/typeutil"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/finding"
)

// index finds the program's functions and types, and what it reassigns.
func (p *Program) index() {
	p.types, p.byLine, p.reassigned = map[string]types.Type{}, map[finding.Position][]*ssa.Function{}, map[types.Object]bool{}
	var roots []*ssa.Function
	for _, pkg := range p.Packages {
		for _, name := range slices.Sorted(maps.Keys(pkg.Members)) {
			switch member := pkg.Members[name].(type) {
			case *ssa.Function:
				roots = append(roots, member)
			case *ssa.Type:
				if named, ok := member.Type().(*types.Named); ok {
					p.types[p.View(named).Ref().ID] = named
					for method := range named.Methods() {
						roots = append(roots, p.SSA.FuncValue(method))
					}
				}
			}
		}
	}
	for fn := range p.Reach(roots) {
		if isGeneric(fn) {
			p.noteStores(fn)
		} else if fn.Syntax() != nil || fn.Name() == "init" {
			p.Functions = append(p.Functions, fn)
			at := p.Position(fn.Pos())
			at.Column = 0
			p.byLine[at] = append(p.byLine[at], fn)
			p.noteStores(fn)
		}
	}
}

// isGeneric reports whether fn still has type parameters to fill.
func isGeneric(fn *ssa.Function) bool {
	return fn.TypeParams().Len() > len(fn.TypeArgs()) || slices.ContainsFunc(fn.TypeArgs(), hasTypeParameter)
}

func hasTypeParameter(t types.Type) bool {
	switch t := types.Unalias(t).(type) {
	case *types.TypeParam:
		return true
	case *types.Named:
		return slices.ContainsFunc(slices.Collect(t.TypeArgs().Types()), hasTypeParameter)
	case interface{ Elem() types.Type }:
		return hasTypeParameter(t.Elem())
	}
	return false
}

// Reach yields each function with a body that the roots can come to call: those
// that they mention, and the methods of the types that they put in interfaces.
func (p *Program) Reach(roots []*ssa.Function) iter.Seq[*ssa.Function] {
	return func(yield func(*ssa.Function) bool) {
		seen, queue := map[*ssa.Function]bool{}, slices.Clone(roots)
		var boxed typeutil.Map
		var operands []*ssa.Value
		for ; len(queue) > 0; queue = queue[1:] {
			fn := queue[0]
			if fn == nil || seen[fn] || len(fn.Blocks) == 0 {
				continue
			}
			if seen[fn] = true; !yield(fn) {
				return
			}
			for instruction := range Instructions(fn) {
				operands = instruction.Operands(operands[:0])
				for _, operand := range operands {
					if callee, ok := (*operand).(*ssa.Function); ok {
						queue = append(queue, callee)
					}
				}
				if box, ok := instruction.(*ssa.MakeInterface); ok && boxed.Set(box.X.Type(), true) == nil && !hasTypeParameter(box.X.Type()) {
					queue = append(queue, p.ownMethods(box.X.Type())...)
				}
			}
		}
	}
}

// ownMethods notes the type t, and returns its exported methods that have source.
func (p *Program) ownMethods(t types.Type) (methods []*ssa.Function) {
	p.types[p.View(t).Ref().ID] = t
	for selection := range p.SSA.MethodSets.MethodSet(t).Methods() {
		if method := selection.Obj().(*types.Func); p.HasSource(method) && method.Origin() == method {
			methods = append(methods, p.SSA.FuncValue(method))
		} else if p.HasSource(method) {
			methods = append(methods, p.SSA.MethodValue(selection))
		}
	}
	return methods
}

// Instructions yields the instructions of fn.
func Instructions(fn *ssa.Function) iter.Seq[ssa.Instruction] {
	return func(yield func(ssa.Instruction) bool) {
		for _, b := range fn.Blocks {
			for _, instruction := range b.Instrs {
				if !yield(instruction) {
					return
				}
			}
		}
	}
}

// Type returns the type with the given ID, or nil.
func (p *Program) Type(id string) types.Type {
	if elem, isPointer := strings.CutPrefix(id, "*"); isPointer && p.types[id] == nil && p.types[elem] != nil {
		return types.NewPointer(p.types[elem])
	}
	if id == "" {
		return nil
	}
	return p.types[id]
}

// TypePosition returns where the type with the given ID is declared, if that is
// in the provider's own code.
func (p *Program) TypePosition(id string) finding.Position {
	generic, _, _ := strings.Cut(strings.TrimPrefix(id, "*"), "[")
	for known, t := range p.types {
		if name, _, _ := strings.Cut(known, "["); name == generic && id != "" {
			return p.View(t).Position()
		}
	}
	return finding.Position{}
}

// FunctionAt returns the one function that starts on a line, or nil.
func (p *Program) FunctionAt(at finding.Position) *ssa.Function {
	at.File = filepath.FromSlash(at.File)
	if all := p.byLine[at]; len(all) == 1 && at.Line > 0 {
		return all[0]
	}
	return nil
}

// Comments yields each comment in the provider's own code, with its position.
func (p *Program) Comments() iter.Seq2[finding.Position, string] {
	return func(yield func(finding.Position, string) bool) {
		for _, file := range p.files {
			for _, group := range file.Comments {
				for _, c := range group.List {
					if !yield(p.exactly(c.Slash), c.Text) {
						return
					}
				}
			}
		}
	}
}
