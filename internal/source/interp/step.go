package interp

import (
	"cmp"
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"
)

func (f *frame) get(v ssa.Value) Value {
	switch v := v.(type) {
	case *ssa.Const:
		if v.Value == nil {
			return ZeroOf(v.Type(), f.m.Pos())
		}
		return Constant(v.Value, v.Type())
	case *ssa.Function:
		return &Closure{Func: v}
	case *ssa.Global:
		return Pointer{Object: f.m.global(v)}
	}
	value := f.values[f.registers[v]]
	if o := f.kept[v]; o != nil {
		value = f.m.content(o)
	}
	if value == nil {
		return Opaque(v.Type())
	}
	return f.m.Resolve(value)
}

func (f *frame) getAll(all []ssa.Value) []Value {
	values := make([]Value, len(all))
	for i, v := range all {
		values[i] = f.get(v)
	}
	return values
}

func (f *frame) set(v ssa.Value, value Value) {
	if !f.outlives[v] {
		f.values[f.registers[v]] = value
	} else if o := f.kept[v]; o != nil {
		f.m.setContent(o, value)
	} else {
		f.kept[v] = f.m.newObject(v.Type(), value)
	}
}

// step runs one instruction that is no jump.
func (f *frame) step(instruction ssa.Instruction) {
	m := f.m
	if f.at, m.steps = instruction, m.steps+1; m.steps > maxSteps {
		panic(exhausted{})
	}
	switch in := instruction.(type) {
	case ssa.Value:
		f.set(in, f.evaluate(in))
	case *ssa.Store:
		f.checkAddress(in.Addr)
		m.Store(f.get(in.Addr), in.Val.Type(), f.get(in.Val))
	case *ssa.MapUpdate:
		pos := in.Pos()
		if c := f.cursorOf(in.Key); c != nil {
			// A copy of an entry is written where the entry is.
			pos = cmp.Or(c.current.Pos, pos)
		}
		m.setEntry(f.get(in.Map), f.get(in.Key), f.get(in.Value), pos)
	case *ssa.Send:
		m.escape(f.get(in.X))
	case *ssa.Go:
		call := f.prepare(in)
		m.atSomeTime(func() { m.OnlyIf(FromOutside(nil), func() { call() }) })
	case *ssa.Defer:
		f.deferCall(in)
	case *ssa.RunDefers:
		f.runDeferred()
	}
}

func (f *frame) evaluate(v ssa.Value) Value {
	m := f.m
	switch in := v.(type) {
	case *ssa.Call:
		f.checkReceiver(in)
		return f.prepare(in)()
	case *ssa.Alloc:
		t := elemOf(in.Type())
		return m.New(t, ZeroOf(t, m.Pos()))
	case *ssa.UnOp:
		switch in.Op {
		case token.MUL:
			f.checkAddress(in.X)
			if isOnlyAppendedTo(in) {
				return m.load(f.get(in.X), in.Type())
			}
			return m.Load(f.get(in.X), in.Type())
		case token.NOT:
			return Negate(f.get(in.X))
		case token.ARROW:
			m.doubtEscaped()
			return FromOutside(v.Type())
		}
	case *ssa.Select:
		m.doubtEscaped()
		return FromOutside(v.Type())
	case *ssa.BinOp:
		return m.binary(in, f.get(in.X), f.get(in.Y))
	case *ssa.FieldAddr:
		f.checkAddress(in.X)
		return m.address(f.get(in.X), elemOf(in.X.Type()), in.Field)
	case *ssa.Field:
		return m.Field(f.get(in.X), in.X.Type(), in.Field)
	case *ssa.IndexAddr:
		f.checkIndex(in)
		t := in.X.Type()
		if _, isArray := t.Underlying().(*types.Pointer); isArray {
			t = elemOf(t)
		}
		return m.address(f.get(in.X), t, indexOf(f.get(in.Index)))
	case *ssa.Index:
		item, _ := m.part(f.get(in.X), in.X.Type(), indexOf(f.get(in.Index)))
		return item
	case *ssa.Lookup:
		if value, found := m.lookUp(f.get(in.X), f.get(in.Index), elemOf(in.X.Type())); in.CommaOk {
			return Results(value, found)
		} else {
			return value
		}
	case *ssa.Extract:
		return m.Result(f.get(in.Tuple), in.Index)
	case *ssa.MakeInterface:
		return &Boxed{in.X.Type(), f.get(in.X)}
	case *ssa.ChangeInterface:
		return f.get(in.X)
	case *ssa.ChangeType:
		return f.get(in.X)
	case *ssa.Convert:
		if x, ok := f.get(in.X).(Int); ok && ZeroOf(in.Type(), 0) == Int(0) {
			return x
		} else if x, ok := f.get(in.X).(*Symbol); ok && ZeroOf(in.Type(), 0) == Int(0) && ZeroOf(in.X.Type(), 0) == Int(0) {
			return x
		}
		return m.derive(in.Type(), f.get(in.X))
	case *ssa.SliceToArrayPointer:
		return lose(in.Type(), f.get(in.X))
	case *ssa.TypeAssert:
		if !in.CommaOk {
			f.checkNil(Assertion, f.get(in.X))
		}
		return m.assert(in, f.get(in.X))
	case *ssa.MakeClosure:
		return &Closure{in.Fn.(*ssa.Function), f.getAll(in.Bindings)}
	case *ssa.MakeMap:
		return m.NewMap(in.Type(), &Entries{})
	case *ssa.MakeSlice:
		zero := ZeroOf(elemOf(in.Type()), in.Pos())
		if n, ok := f.get(in.Len).(Int); ok && 0 <= n && n <= maxItems {
			return m.NewSlice(in.Type(), &Items{List: slices.Repeat([]Value{zero}, int(n))})
		}
		return m.NewSlice(in.Type(), &Items{List: []Value{zero}, Open: true, Length: f.get(in.Len), blank: true})
	case *ssa.Slice:
		return f.slice(in)
	case *ssa.Range:
		return m.startRange(f.get(in.X), in.X.Type())
	case *ssa.Next:
		if it, ok := f.get(in.Iter).(*cursor); ok {
			return it.next()
		}
	}
	return Opaque(v.Type())
}

// Result returns one of the results of a call.
func (m *Machine) Result(results Value, i int) Value {
	return m.Each(results, func(v Value) Value {
		if t, ok := v.(*Tuple); ok && i < len(t.Values) {
			return t.Values[i]
		}
		return lose(nil, v)
	})
}

func (m *Machine) assert(in *ssa.TypeAssert, x Value) Value {
	wanted, toInterface := in.AssertedType.Underlying().(*types.Interface)
	results := m.Each(x, func(x Value) Value {
		switch x := x.(type) {
		case *Boxed:
			if toInterface && types.Implements(x.Type, wanted) {
				return Results(x, Bool(true))
			} else if !toInterface && types.Identical(x.Type, in.AssertedType) {
				return Results(x.Value, Bool(true))
			}
		case *Symbol:
			name := Str(in.AssertedType.String())
			return Results(x.Part("as", name, in.AssertedType), x.Part("is", name, nil))
		case Nil:
		default:
			return Results(x, m.Library.Is(x, in.AssertedType))
		}
		// What the failed assertion gives is not meant to be used.
		return Results(Opaque(in.AssertedType), Bool(false))
	})
	if in.CommaOk {
		return results
	}
	return m.Result(results, 0)
}
