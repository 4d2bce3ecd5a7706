package trace

import (
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/finding"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/schema/lifecycle"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/schema/snapshot"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/schema/tree"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/source/interp"
)

// Complaint is an error that validation or planning can report.
type Complaint struct {
	Position finding.Position
	moment   interp.Moment
}

// Verdicts is the end of a method or an extension that validates or plans, on the path that
// has reported no error.
type Verdicts struct {
	Scene
	Schema     *snapshot.Schema
	Operation  lifecycle.Operation
	Complaints []Complaint
}

// complain records an error that the present path is about to report.
func (t *Tracer) complain() {
	const most = 200
	run := t.run
	if run.watcher == (unwatched{}) || t.m.Failed() || len(run.complaints) >= most || run.operation != lifecycle.Validate && run.operation != lifecycle.Plan {
		return
	}
	if !run.probing && !t.returnsToBeDropped() {
		run.complaints = append(run.complaints, Complaint{t.program.Position(t.m.Pos()), t.m.Now()})
	}
}

// returnsToBeDropped reports whether some call in progress gives diagnostics that nobody reports.
func (t *Tracer) returnsToBeDropped() bool {
	for call := range t.m.Callers() {
		if t.fateOfCall(call) >= tested {
			return true
		}
	}
	return false
}

func (t *Tracer) giveVerdicts(s *subject) {
	if t.run.complaints != nil && !t.m.Failed() {
		t.run.watcher.See(Verdicts{Scene{t}, s.main, t.run.operation, t.run.complaints})
	}
}

// Unknowns returns the nodes whose being unknown has a part in reaching a complaint.
func (v Verdicts) Unknowns(c Complaint) (nodes []*tree.Node) {
	for _, s := range v.t.m.PartedBy(c.moment) {
		if deed := s.About.(Deed); deed.Does == SetsFromVariable {
			nodes = append(nodes, deed.Node)
		}
	}
	return nodes
}

// onlyUnknown settles that n alone is unknown, or if n is nil, that nothing is. The given node is set.
func onlyUnknown(n, set *tree.Node) interp.Settled {
	return func(s *interp.Symbol) (holds, settled bool) {
		switch deed, _ := s.About.(Deed); {
		case s.About == nil || deed.Earlier:
		case deed.Does == SetsFromVariable:
			return deed.Node == n, true
		case deed.Does == LeavesUnset && set != nil && encloses(deed.Node, set):
			return false, true
		}
		return false, false
	}
}

// NeedsAnUnknown reports whether no known configuration gets a complaint.
func (v Verdicts) NeedsAnUnknown(c Complaint) bool {
	return !v.t.m.CanBeReached(c.moment, onlyUnknown(nil, nil))
}

// IsAvertedByKnowing tells whether a configuration gets a complaint while n is unknown, and
// none once that has some value which is not empty.
func (v Verdicts) IsAvertedByKnowing(c Complaint, n *tree.Node) Verdict {
	notEmpty := interp.Negate(v.Setting(n).Empty)
	return v.t.verdict(v.t.m.Averts(c.moment, onlyUnknown(n, n), onlyUnknown(nil, n), notEmpty))
}
