package gen

import (
	"fmt"
	"math/rand/v2"
	"slices"

	"pgregory.net/rapid"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/schema/tree"
)

// Mistake is a kind of mutation.
type Mistake string

// The mistakes in one custom type, or in all that enclose the target.
const (
	Drop       Mistake = "drop"
	Add        Mistake = "add"
	Misspell   Mistake = "misspell"
	Retype     Mistake = "retype"
	ListForSet Mistake = "list for set"
	NumberKind Mistake = "number kind"
	NilElement Mistake = "nil element"
)

// The mistakes in a declaration.
const (
	NilChild  Mistake = "nil child"
	Dynamic   Mistake = "dynamic"
	Contract  Mistake = "contract"
	Default   Mistake = "default"
	Validator Mistake = "validator"
)

// Mistakes lists them all.
var Mistakes = []Mistake{Drop, Add, Misspell, Retype, ListForSet, NumberKind, NilElement, NilChild, Dynamic, Contract, Default, Validator}

// Mutation is one mistake at one place. Some turn out to be harmless.
type Mutation struct {
	Mistake Mistake
	Target  *Node
	// in is the declaration whose custom type is changed. If nil, all are.
	in *Node
	// Variant picks among the forms of the mistake.
	Variant int
}

// Path returns the path that a finding must have.
func (m Mutation) Path() string {
	if m.Mistake == Add {
		return m.Target.Path() + ".extra"
	}
	return m.Target.Path()
}

// IsAt reports whether a finding at the dotted path is about m. A slip in the
// custom type of a plain attribute is served, and so may pass for the right name.
func (m Mutation) IsAt(dotted string) bool {
	return dotted == m.Path() || m.Mistake == Misspell && m.InPlainType() && dotted == m.Target.parent.Path()+"."+m.Target.name[1:]
}

// fitsAtTop reports whether the target's own custom type can have the mistake. A
// CustomType field takes only a type of its own kind.
func (m Mutation) fitsAtTop() bool {
	return m.Mistake == Add || m.Mistake == ListForSet && m.Target.kind == tree.Set
}

// InPlainType reports whether the mistake is in the custom type of an attribute
// that is not nested.
func (m Mutation) InPlainType() bool {
	plain := m.Target
	for plain.role == tree.Member {
		plain = plain.parent
	}
	return plain.role == tree.Plain && plain.isCustom() && (m.in == plain || m.in == nil && plain != m.Target)
}

// InSetOrBlocks reports whether the target lies in a set that has a NestedObject,
// or in a list of blocks. Terraform treats a dynamic type there in its own way.
func (m Mutation) InSetOrBlocks() bool {
	for n := m.Target; n.parent != nil; n = n.parent {
		if n.role == tree.Element && (n.parent.kind == tree.Set || n.parent.role == tree.Block) {
			return true
		}
	}
	return false
}

// ServedNumber returns the kind of number that the target of a NumberKind mistake
// accepts. A plain attribute takes what its own custom type takes.
func (m Mutation) ServedNumber() tree.Kind {
	if m.InPlainType() {
		return m.otherNumber()
	}
	return m.Target.kind
}

func (m Mutation) otherNumber() tree.Kind {
	return numbers[(slices.Index(numbers, m.Target.kind)+1+m.Variant%4)%len(numbers)]
}

func (m Mutation) String() string {
	in := "all"
	if m.in != nil {
		in = fmt.Sprintf("%s (role %d)", m.in.Path(), m.in.role)
	}
	return fmt.Sprintf("%s %d at %s (%v) in %s", m.Mistake, m.Variant, m.Path(), m.Target.kind, in)
}

// Mutations draws up to three, none of which lies within another.
func Mutations(t *rapid.T, root *Node, mistakes []Mistake) (drawn []Mutation) {
	for count, tries := pick(t, 1, 1, 2, 1, 3, 0), 0; count > 0; {
		var possible []Mutation
		// Rapid favours the start of a list, and every mistake should be as likely.
		mistake := mistakes[rand.New(rand.NewPCG(rapid.Uint64().Draw(t, ""), uint64(len(root.all())))).IntN(len(mistakes))]
		for _, n := range root.all() {
			if !slices.ContainsFunc(drawn, func(m Mutation) bool { return n.within(m.Target) || m.Target.within(n) }) {
				possible = append(possible, mutationsAt(n, mistake)...)
			}
		}
		if possible == nil && tries < 5 {
			tries++
		} else if count--; possible != nil {
			m := pick(t, possible...)
			m.Variant = rapid.IntRange(0, 6).Draw(t, "")
			drawn = append(drawn, m)
		}
	}
	return drawn
}

func mutationsAt(n *Node, mistake Mistake) (possible []Mutation) {
	attribute := n.role == tree.Plain || n.role == tree.Nested
	if applies, ok := map[Mistake]bool{
		NilChild:  attribute || n.role == tree.Block,
		Dynamic:   n.kind < tree.List && n.inCollection(),
		Contract:  n.isCustom() && n.style == embedding && n.kind != tree.Dynamic,
		Default:   attribute && n.flag == optionalComputed && (n.kind == tree.List || n.kind == tree.Object || n.kind == tree.String),
		Validator: n.role == tree.Plain && n.kind == tree.String,
	}[mistake]; ok {
		if applies {
			return []Mutation{{Mistake: mistake, Target: n}}
		}
		return nil
	}
	applies := map[Mistake]bool{
		Drop: n.name != "", Misspell: n.name != "", Add: n.kind == tree.Object, Retype: true,
		ListForSet: n.kind.IsSequence(), NumberKind: n.kind.IsNumber(), NilElement: n.parent.kind.IsCollection(),
	}[mistake]
	for in := n; applies && in.parent != nil; in = in.parent {
		if m := (Mutation{Mistake: mistake, Target: n, in: in}); in.isCustom() && in.role != tree.Member && (in != n || m.fitsAtTop()) {
			possible = append(possible, m)
		}
	}
	if len(possible) > 1 {
		possible = append(possible, Mutation{Mistake: mistake, Target: n})
	}
	return possible
}
