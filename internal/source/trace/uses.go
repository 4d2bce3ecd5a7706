package trace

import (
	"maps"
	"slices"
	"strings"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/finding"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/schema/lifecycle"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/schema/snapshot"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/schema/tree"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/source/interp"
)

// Uses is what one method, on any of its paths, does with the values that it is given.
type Uses struct {
	// Position is the method's.
	Position finding.Position
	// Whole is set if it was followed to its end, and no value was lost on the way.
	Whole bool
	// Sends is set if it makes a call that can fail, as one to an API can.
	Sends bool
	// SetsIdentity is set if it does so on any path.
	SetsIdentity bool
	// ConfigRead is its first read of the configuration.
	ConfigRead finding.Position

	of map[place]Use
	// firsts holds where it first takes the content of each value.
	firsts map[place]finding.Position
}

// place is a node in one of the inputs.
type place struct {
	source lifecycle.Source
	node   *tree.Node
}

// Use is a set of things that code does with a value.
type Use uint8

// The uses.
const (
	// Tests means that it asks whether the value is null or unknown.
	Tests Use = 1 << iota
	// Reads means that it takes the content.
	Reads
	// Requests means that it gives that content to a call that can fail.
	Requests
	// Compares means that it asks whether a value with no members equals another.
	Compares
	// HandsOn means that code which we do not follow gets it, with all that is in it.
	HandsOn
)

// Of returns what the method does with n in some inputs, or with anything in n.
func (u *Uses) Of(n *tree.Node, sources ...lifecycle.Source) (all Use) {
	for _, source := range sources {
		n.Each(func(below *tree.Node) { all |= u.of[place{source, below}] })
		for around := range n.Lineage() {
			all |= u.of[place{source, around}] & HandsOn
		}
	}
	return all
}

// UsesIdentity reports whether the method reads the identity that it is given.
func (u *Uses) UsesIdentity() bool {
	return slices.ContainsFunc(slices.Collect(maps.Keys(u.of)), func(at place) bool { return at.source == lifecycle.Identity })
}

// FirstRead returns where the method first takes the content of n in an input.
func (u *Uses) FirstRead(n *tree.Node, source lifecycle.Source) finding.Position {
	return u.firsts[place{source, n}]
}

// use records what the present method does with a value.
func (t *Tracer) use(v interp.Value, how Use) {
	uses := t.run.uses
	if uses == nil {
		return
	}
	interp.Mapped(v, func(one interp.Value) interp.Value {
		switch one := one.(type) {
		case *interp.Boxed:
			t.use(one.Value, how)
		case *raw:
			t.use(one.whole, how)
		case *value:
			if one.input != nil {
				at := place{one.input.Source, one.declared}
				if how&Reads > uses.of[at]&Reads {
					uses.firsts[at] = t.program.Position(t.m.Pos())
				}
				uses.of[at] |= how
			} else if how == HandsOn {
				t.handOnParts(one)
			}
		}
		return interp.Nil{}
	})
}

func (t *Tracer) handOnParts(v *value) {
	for _, member := range v.members {
		t.use(member, HandsOn)
	}
	if v.elements != nil {
		for _, element := range v.elements.List {
			t.use(element, HandsOn)
		}
	}
	if v.rest != nil {
		t.use(v.rest, HandsOn)
	}
}

// useByMethod is use for a call of one of v's methods.
func (t *Tracer) useByMethod(c interp.Call, v *value) {
	switch name := c.Func.Name(); {
	case name == "IsNull" || name == "IsUnknown":
		t.use(v, Tests)
	case strings.HasPrefix(name, "Value") && t.run.operation == lifecycle.Read && t.sinkOf(c).Kind == Request:
		t.use(v, Reads|Requests)
	case strings.HasPrefix(name, "Value"), name == "Elements", name == "Attributes", name == "Length":
		t.use(v, Reads)
	case name == "Equal":
		how := HandsOn
		if v.decoded != nil && !v.decoded.Kind.HasMembers() {
			how = Compares
		}
		t.use(v, how)
		t.use(c.Args[1], how)
	case name == "String" || name == "ToTerraformValue" || name == "UnderlyingValue":
		t.use(v, HandsOn)
	}
}

// loseTrack notes that the present method works on a value that may be any of its inputs.
func (t *Tracer) loseTrack() {
	if t.run.uses != nil {
		t.run.uses.Whole = false
	}
}

// Summary is what all the methods of one type do with their values.
type Summary struct {
	Schema *snapshot.Schema
	// Methods holds the uses by each method that the type has. Those of its own plan
	// modifiers count as ModifyPlan's, and those of its own validators as ValidateConfig's.
	Methods map[string]*Uses
	// Imported holds the attributes that ImportState sets, if it sets only those.
	Imported map[string]bool
	// Fills holds the top-level attributes that Read may assign.
	Fills map[*tree.Node]bool
	// Updates is set if a resource can be created, and its Update saves something.
	Updates bool
}

func (Summary) isEvent() {}

// usesBy returns the record of a method's uses.
func (t *Tracer) usesBy(s *subject, method string) *Uses {
	if s.uses[method] == nil {
		s.uses[method] = &Uses{Position: t.MethodPosition(s.Type, method), Whole: true, of: map[place]Use{}, firsts: map[place]finding.Position{}}
	}
	return s.uses[method]
}

func (t *Tracer) summarise(s *subject) {
	watcher := t.watch()
	watcher.See(Summary{Schema: s.main, Methods: s.uses, Imported: s.imported, Fills: s.read, Updates: !s.neverExists && !t.code.NeverUpdates[s.main.Owner]})
	watcher.Keep()
}

// useIfKnown records that v goes where we cannot follow it. A nil v may be anything.
func (t *Tracer) useIfKnown(v *value) {
	if v == nil {
		t.loseTrack()
	} else {
		t.use(v, HandsOn)
	}
}
