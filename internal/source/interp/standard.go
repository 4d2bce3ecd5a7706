package interp

import (
	"go/token"
	"go/types"
	"slices"
	"strings"
)

// readers holds the packages whose functions change nothing that they are given,
// but those that take a function, those with "Scan" in their names, and errors.As.
var readers = []string{"fmt", "errors", "log", "log/slog", "strings", "strconv", "context"}

func takesAFunction(fn *types.Func) bool {
	return slices.ContainsFunc(slices.Collect(fn.Signature().Params().Variables()), func(p *types.Var) bool { return isFunction(p.Type()) })
}

// standard returns the result of a call to the standard library that we know, or nil.
func (m *Machine) standard(c Call) Value {
	if c.Func.Pkg() == nil || c.Func.Signature().Recv() != nil {
		return nil
	}
	pkg, name := strings.TrimPrefix(c.Func.Pkg().Path(), "golang.org/x/exp/"), c.Func.Name()
	switch pkg + "." + name {
	case "errors.New", "fmt.Errorf":
		return &Symbol{Type: c.Result, NonNil: true}
	case "errors.Join":
		return m.Each(c.Args[0], m.joinErrors)
	case "sync.OnceValue", "sync.OnceValues":
		// Each call then makes the value anew, which differs only if some caller changes it.
		return c.Args[0]
	case "maps.Clone":
		return m.NewMap(c.Result, m.EntriesOf(c.Args[0]))
	case "maps.Copy":
		from := m.EntriesOf(c.Args[1])
		m.update(c.Args[0], func(to *Entries) *Entries {
			if from.Open {
				to = to.with(&Symbol{}, &Symbol{}, token.NoPos)
			}
			for _, e := range from.List {
				value := e.Value
				if old := to.Find(e.Key); old != nil {
					value = Choose(m.Where(value, func(v Value) bool { return v == Absent{} }), old.Value, value)
				}
				to = to.with(e.Key, value, e.Pos)
			}
			return to
		})
		return Opaque(c.Result)
	case "slices.Clone":
		return m.NewSlice(c.Result, m.ItemsOf(c.Args[0]))
	case "slices.Contains":
		items := m.ItemsOf(c.Args[0])
		if items.Open {
			return m.derive(c.Result, c.Args...)
		}
		var found Value = Bool(false)
		for _, item := range items.List {
			found = Or(found, m.Equal(item, c.Args[1]))
		}
		return found
	case "encoding/json.Marshal", "encoding/json.MarshalIndent", "reflect.DeepEqual", "reflect.TypeOf", "slices.Sort", "sort.Strings":
		return opaqueBy(m.deciderOf(c.Args...), c.Result, nil)
	}
	if slices.Contains(readers, pkg) && !strings.Contains(name, "can") && name != "As" && !takesAFunction(c.Func) {
		// A context, for one, keeps what it is made from.
		return opaqueBy(m.deciderOf(c.Args...), c.Result, slices.DeleteFunc(slices.Clone(c.Args), func(v Value) bool { return !leadsToAVariable(v) || pkg == "fmt" || pkg == "errors" }))
	}
	return nil
}

// joinErrors returns the error that is nil only if all those in a slice are.
func (m *Machine) joinErrors(slice Value) Value {
	items := m.ItemsOf(slice)
	if len(items.List) == 0 && items.Open {
		return &Symbol{}
	}
	var failed Value = Bool(false)
	for _, err := range items.List {
		failed = Or(failed, isFailure(err))
	}
	return Choose(failed, &Symbol{NonNil: true}, Nil{})
}
