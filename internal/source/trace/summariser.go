package trace

import (
	"slices"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/schema/lifecycle"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/schema/snapshot"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/schema/tree"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/source"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/source/interp"
)

// Conduct is what one type's code does with the values that users write. The zero one is that of code which was not read.
type Conduct struct {
	unwatched
	summary Summary
	// refused holds the attributes at whose change Update always fails.
	refused map[*tree.Node]bool
}

// Conducts returns a function that traces one of p's types. It is for a program that gets no other check.
func Conducts(program *source.Program, p *snapshot.Provider) func(*snapshot.Type) *Conduct {
	present := new(Conduct)
	t := New(program, func() Watcher { return present })
	t.enter(p)
	return func(typ *snapshot.Type) *Conduct {
		present = &Conduct{refused: map[*tree.Node]bool{}}
		t.traceType(typ)
		return present
	}
}

// See makes a Conduct the Watcher of its own type.
func (c *Conduct) See(e Event) {
	switch e := e.(type) {
	case Summary:
		c.summary = e
	case Return:
		for _, n := range e.Changeable {
			planned, prior := e.planned.valueAt(n, n), e.prior.valueAt(n, n)
			changes := interp.And(interp.And(planned.isKnown(), prior.isKnown()), interp.Negate(e.t.sameContent(planned, prior)))
			// Where the path is too involved to decide, a value that is only compared is taken as refused.
			verdict, isOnlyCompared := e.Judge(changes), e.Uses.Of(n, written...)&^Tests == Compares
			c.refused[n] = changes != interp.Bool(false) && (verdict.Certainty == interp.Never || verdict.Certainty < interp.Certain && isOnlyCompared)
		}
	}
}

var written = []lifecycle.Source{lifecycle.Config, lifecycle.Planned}

// NeverChanges reports whether a resource's Update surely cannot change n: it fails or saves
// nothing, or it has no use for a value while Create calls an API.
func (c *Conduct) NeverChanges(n *tree.Node) bool {
	create, update := c.summary.Methods["Create"], c.summary.Methods["Update"]
	if create == nil || update == nil {
		return false
	}
	return !c.summary.Updates || c.refused[n] || create.Sends && update.Whole && update.Of(n, written...)&^Tests == 0
}

// MayRefuse reports whether the type's own ValidateConfig or ModifyPlan may look at n.
func (c *Conduct) MayRefuse(n *tree.Node) bool {
	return c.summary.Methods == nil || slices.ContainsFunc([]string{"ValidateConfig", "ValidateListResourceConfig", "ModifyPlan"}, func(method string) bool {
		uses := c.summary.Methods[method]
		return uses != nil && (!uses.Whole || uses.Of(n, written...) != 0)
	})
}
