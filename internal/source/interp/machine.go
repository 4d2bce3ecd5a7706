package interp

import (
	"go/token"
	"go/types"
	"iter"
	"maps"

	"golang.org/x/tools/go/ssa"
)

// Library is what the machine is told of the code that it does not run.
type Library interface {
	// Follows reports whether a function that has a body is worth running.
	Follows(*ssa.Function) bool
	// Matters is false for one that is worth it only while it is cheap.
	Matters(*ssa.Function) bool
	// Call returns the result of a call that it knows, or nil.
	Call(Call) Value
	// Is returns the condition that a foreign value in an interface is a t.
	Is(v Value, t types.Type) Value
	// Compares returns the condition that two foreign values are ==, or nil if it cannot tell.
	Compares(x, y Value) Value
	// Escapes is told of each foreign value and each closure that unseen code is given.
	Escapes(Value)
	// Shows is told of each foreign value that the standard library is given, and only reads.
	Shows(Value)
	// Crashes is told of each instruction that may panic.
	Crashes(Crash)
	// HoldsErrors reports whether a value of a type is taken to mean a failure unless it is nil or empty.
	HoldsErrors(types.Type) bool
	// Varies reports whether a package variable may change after initialisation.
	Varies(*ssa.Global) bool
}

// Machine runs the functions of one program.
type Machine struct {
	Program *ssa.Program
	Library Library
	// Reached holds each function that has been run.
	Reached map[*ssa.Function]bool

	layouts map[*ssa.Function]*layout
	globals map[*ssa.Global]*Object

	// run numbers the present attempt. The rest is the state of one call of Run.
	run       int
	tooCostly map[*ssa.Function]bool
	path      *path
	changed   []*Object
	// escaped holds the paths, in each object, that unseen code may have kept.
	escaped map[*Object][]string
	// crashed holds, for each condition under which the run panics, the last fact of a path on which it does.
	crashed map[Value]*fact
	lengths *Symbol
	clock   int
	// searches counts those for the facts that bear on a condition.
	searches int
	progress
}

// progress is how far the calls that are under way have come.
type progress struct {
	frame        *frame
	active       map[*ssa.Function]int
	steps, depth int
	// repeating counts the repetitions in progress, and accesses holds what they did.
	accesses  []access
	repeating int
	// outOfOrder counts the calls in progress that may really be made later.
	outOfOrder int
}

type exhausted struct{}

// New returns a machine whose package variables are all zero.
func New(program *ssa.Program, library Library) *Machine {
	return &Machine{
		Program: program, Library: library, Reached: map[*ssa.Function]bool{},
		layouts: map[*ssa.Function]*layout{}, globals: map[*ssa.Global]*Object{},
	}
}

// Run calls entry with a fresh path, and reports whether it finished within the
// budget. If one callee used that up, it is no longer followed and entry is
// called again. Each call has a budget of its own.
func (m *Machine) Run(entry func()) bool {
	m.tooCostly = map[*ssa.Function]bool{}
	for range maxAttempts {
		if m.attempt(entry) {
			return true
		}
		culprit := m.frame
		for culprit != nil && m.steps-culprit.firstStep < maxSteps/2 {
			culprit = culprit.caller
		}
		if culprit == nil || culprit.caller == nil {
			break
		}
		m.tooCostly[culprit.fn] = true
	}
	return false
}

func (m *Machine) attempt(entry func()) (finished bool) {
	m.run++
	m.path, m.changed = &path{stretch: new(stretch), facts: &fact{}}, nil
	m.escaped, m.lengths = map[*Object][]string{}, &Symbol{Decider: Outside}
	m.crashed = map[Value]*fact{}
	m.progress = progress{active: map[*ssa.Function]int{}}
	return withinBudget(entry)
}

// Initialize runs a package's initialiser, and keeps what it leaves in the
// package variables for all later runs.
func (m *Machine) Initialize(pkg *ssa.Package) {
	finished := m.Run(func() {
		for _, member := range pkg.Members {
			if g, ok := member.(*ssa.Global); ok {
				t := elemOf(g.Type())
				m.globals[g] = &Object{Type: t, first: ZeroOf(t, g.Pos())}
			}
		}
		m.Apply(&Closure{Func: pkg.Func("init")})
	})
	for _, o := range m.changed {
		if finished && !m.path.ended {
			o.first = m.content(o)
		}
	}
	for _, member := range pkg.Members {
		if g, ok := member.(*ssa.Global); ok && (!finished || m.path.ended || m.Library.Varies(g)) {
			delete(m.globals, g)
		}
	}
}

// global returns a package variable. One that we have not seen initialised is unknown.
func (m *Machine) global(g *ssa.Global) *Object {
	if m.globals[g] == nil {
		t := elemOf(g.Type())
		// An error there is a sentinel, such as io.EOF.
		m.globals[g] = &Object{Type: t, first: &Symbol{Type: t, NonNil: isError(t) && !m.Library.Varies(g)}}
	}
	return m.globals[g]
}

// Pos returns the position of the instruction that is running, or the nearest that has one.
func (m *Machine) Pos() token.Pos {
	for f := m.frame; f != nil; f = f.caller {
		if f.at == nil || f.fn.Synthetic != "" && f.fn.Syntax() == nil && f.fn.Name() != "init" {
			continue
		}
		if pos := f.at.Pos(); pos.IsValid() {
			return pos
		}
		// An implicit conversion, as of an argument to an interface, is where it is used.
		if converted, ok := f.at.(ssa.Value); ok {
			for _, user := range *converted.Referrers() {
				if user.Pos().IsValid() {
					return user.Pos()
				}
			}
		}
		if pos := f.fn.Pos(); pos.IsValid() {
			return pos
		}
	}
	return token.NoPos
}

// Callers yields the calls in progress, innermost first.
func (m *Machine) Callers() iter.Seq[ssa.CallInstruction] {
	return func(yield func(ssa.CallInstruction) bool) {
		for f := m.frame; f != nil; f = f.caller {
			if site, ok := f.at.(ssa.CallInstruction); ok && !yield(site) {
				return
			}
		}
	}
}

// AssumeSuccess runs some code, and goes on where it has reported no error. The code has a
// budget of its own. If it always fails, or does not finish, the path stays as it was.
func (m *Machine) AssumeSuccess(code func()) (finished bool) {
	before, outer := *m.path, m.progress
	m.path.stretch, before.stretch = new(stretch), new(stretch)
	m.steps, m.active = maxSteps-maxStepsToAssume, maps.Clone(m.active)
	if finished = withinBudget(code); !finished || m.Failed() {
		m.path = &before
	}
	m.progress = outer
	m.markGiven(before.facts)
	return finished
}

func withinBudget(code func()) (finished bool) {
	defer func() {
		if r := recover(); r != nil && r != (exhausted{}) {
			panic(r)
		}
	}()
	code()
	return true
}
