package interp

import (
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"
)

// Call is a call to a function or method that is not interpreted.
type Call struct {
	Func *types.Func
	// Args starts with the receiver, if there is one.
	Args   []Value
	Result types.Type
	// Site is the call in the source. It is nil if the machine made the call itself.
	Site ssa.CallInstruction
}

// prepare evaluates a call's function and arguments, and returns what makes the call.
func (f *frame) prepare(site ssa.CallInstruction) func() Value {
	m, common := f.m, site.Common()
	c := Call{Func: common.Method, Args: f.getAll(common.Args), Result: resultOf(common.Signature()), Site: site}
	if builtin, ok := common.Value.(*ssa.Builtin); ok && builtin.Name() == "len" && m.Library.HoldsErrors(common.Args[0].Type()) {
		return func() Value { return Choose(m.holdsErrors(c.Args[0]), &Symbol{Type: lengthType, NonNil: true}, Int(0)) }
	} else if ok {
		return func() Value { return m.builtin(builtin.Name(), c.Args, c.Result) }
	}
	callee := f.get(common.Value)
	return func() Value {
		if sizeOf(callee) > maxCallees {
			callee = lose(nil, callee)
		}
		return m.Split(callee, func(callee Value) Value {
			if common.IsInvoke() {
				return m.invoke(callee, c)
			}
			return m.call(callee, c)
		})
	}
}

func resultOf(signature *types.Signature) types.Type {
	if signature.Results().Len() == 1 {
		return signature.Results().At(0).Type()
	}
	return signature.Results()
}

// invoke calls a method through an interface.
func (m *Machine) invoke(receiver Value, c Call) Value {
	if boxed, ok := receiver.(*Boxed); ok {
		if fn := m.Method(boxed.Type, c.Func.Pkg(), c.Func.Name()); fn != nil {
			c.Args = slices.Insert(slices.Clone(c.Args), 0, boxed.Value)
			return m.call(&Closure{Func: fn}, c)
		}
	}
	c.Args = slices.Insert(slices.Clone(c.Args), 0, receiver)
	return m.callUnseen(c)
}

// Method returns a method of t, or nil. The package matters for an unexported name.
func (m *Machine) Method(t types.Type, pkg *types.Package, name string) *ssa.Function {
	if selection := m.Program.MethodSets.MethodSet(t).Lookup(pkg, name); selection != nil {
		return m.Program.MethodValue(selection)
	}
	return nil
}

// Apply calls a function value. Arguments that are not given are unknown.
func (m *Machine) Apply(fn *Closure, args ...Value) Value {
	signature := fn.Func.Signature
	count := signature.Params().Len()
	if signature.Recv() != nil {
		count++
	}
	for i := len(args); i < count; i++ {
		if i < len(fn.Func.Params) {
			args = append(args, Opaque(fn.Func.Params[i].Type()))
		} else {
			args = append(args, &Symbol{})
		}
	}
	return m.call(fn, Call{Args: args, Result: resultOf(signature)})
}

func (m *Machine) call(callee Value, c Call) Value {
	closure, known := callee.(*Closure)
	if !known {
		m.escape(callee)
		return m.callUnseen(c)
	}
	fn := closure.Func
	if c.Func, _ = fn.Object().(*types.Func); len(fn.FreeVars) > 0 || fn.Signature.Recv() == nil && c.Func != nil && c.Func.Signature().Recv() != nil {
		// It is a method value or a method expression, whose body calls the method.
		c.Func = nil
	} else if c.Func != nil && len(fn.Blocks) > 0 && isPointer(fn.Signature.Recv()) && !isPointer(c.Func.Signature().Recv()) {
		// It is the wrapper that calls a value's method through a pointer.
		c.Func = nil
	}
	if len(fn.Blocks) == 0 || m.tooCostly[fn] || m.active[fn] >= maxRecursion || m.depth >= maxDepth || !m.Library.Follows(fn) {
		m.escape(closure)
		return m.callUnseen(c)
	}
	if c.Func != nil {
		if result := m.Library.Call(c); result != nil {
			return result
		}
	}
	l := m.layoutOf(fn)
	f := &frame{
		layout: l, m: m, fn: fn, caller: m.frame, firstStep: m.steps, started: m.clock,
		values: make([]Value, len(l.registers)), arrivals: make([][]arrival, len(fn.Blocks)),
	}
	if len(l.outlives) > 0 {
		f.kept = map[ssa.Value]*Object{}
	}
	copy(f.values[:len(fn.Params)], c.Args)
	copy(f.values[len(fn.Params):], closure.Free)
	for i, v := range fn.FreeVars[len(closure.Free):] {
		f.values[len(fn.Params)+len(closure.Free)+i] = Opaque(v.Type())
	}
	m.frame, m.depth, m.Reached[fn] = f, m.depth+1, true
	m.active[fn]++
	f.arrivals[0] = []arrival{{path: m.path}}
	f.runBlocks(l.order)
	m.active[fn]--
	m.frame, m.depth = f.caller, m.depth-1

	if m.steps-f.firstStep > maxStepsAside && !m.Library.Matters(fn) {
		m.tooCostly[fn] = true
	}

	results := f.joinReturns()
	if len(results) != fn.Signature.Results().Len() {
		return Opaque(c.Result)
	}
	if len(results) == 1 {
		return results[0]
	}
	return &Tuple{results}
}

func isPointer(receiver *types.Var) bool {
	return receiver != nil && isPointerType(receiver.Type())
}

// callUnseen makes a call whose body we do not run. Unless we know better, it may
// change all that it can reach, and calls each function that it is given.
func (m *Machine) callUnseen(c Call) Value {
	if c.Func != nil {
		if result := m.Library.Call(c); result != nil {
			return result
		}
		if result := m.onText(c); result != nil {
			return result
		}
		if result := m.standard(c); result != nil {
			m.show(&Tuple{c.Args}, map[Value]bool{})
			return workedOut(result, c.Func, c.Args)
		}
	}
	decider := m.deciderOfCall(c)
	m.doubtEscaped()
	for _, arg := range c.Args {
		switch fn, isClosure := m.Resolve(arg).(*Closure); {
		case !isClosure:
			m.forgetAll(forgetting{decider: decider, kept: true}, arg)
		case isFunction(c.Result):
			// It wraps fn for later, as sync.OnceFunc does.
			m.atSomeTime(func() { m.callBack(fn) })
		default:
			m.callBack(fn)
		}
	}
	result := opaqueBy(decider, c.Result, nil)
	if s, ok := result.(*Symbol); ok {
		s.Pos = m.Pos()
	}
	return workedOut(result, c.Func, c.Args)
}

func isFunction(t types.Type) bool {
	_, ok := t.Underlying().(*types.Signature)
	return ok
}

// callBack runs a function that unseen code was given, as a retry loop or an
// iterator would. That code may call it any number of times, now or later, and its
// failure is that code's to handle.
func (m *Machine) callBack(fn *Closure) {
	r := m.newRepetition()
	for again := true; again; {
		written, carried := r.round(func() {
			m.OnlyIf(FromOutside(nil), func() {
				failures := m.path.failures
				m.Apply(fn)
				m.path.failures = failures
			})
		})
		if again = r.needsAnother(carried); again && r.isSpent() {
			m.escape(fn)
			again = false
		} else if again {
			r.doubt(carried)
		}
		for _, p := range written {
			m.markEscaped(p)
		}
	}
}

// atSomeTime runs code that may really run at any later moment, as a goroutine
// does. The variables may have changed by then, so nothing is certain in it.
func (m *Machine) atSomeTime(code func()) {
	m.outOfOrder++
	code()
	m.outOfOrder--
}
