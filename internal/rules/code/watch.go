package code

import (
	"slices"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/finding"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/rules/model"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/schema/gotype"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/schema/lifecycle"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/schema/tree"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/source/interp"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/source/trace"
	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/source/usage"
)

// Seen is what the rules have seen in some runs.
type Seen struct {
	found       []finding.Finding
	conversions []conversion
	paths       []usage.Path
	// planned holds the resources whose own planning was followed.
	planned    []finding.Owner
	StateReads []usage.StateRead
}

// conversion is one call's use of one Go type, with what the model rules say of it.
type conversion struct {
	attempt
	// mayProbe is set for a read whose failure the code puts up with.
	mayProbe bool
	writes   bool
	found    []finding.Finding
	// null is the condition that what it reads is null, and path leads to that.
	null interp.Value
	path []string
}

type attempt struct {
	at     finding.Position
	goType gotype.Type
}

// findings returns those of all the runs that were kept.
func (s *Seen) findings() []finding.Finding {
	doubtSharedFields(s.conversions)
	found, fitsSomewhere := slices.Concat(s.found, attributePaths(s.paths)), map[attempt]bool{}
	for _, c := range s.conversions {
		fitsSomewhere[c.attempt] = fitsSomewhere[c.attempt] || len(c.found) == 0
	}
	for _, c := range s.conversions {
		// Code that several types share may try a model to see which type it is in.
		if !c.mayProbe || !fitsSomewhere[c.attempt] {
			found = append(found, c.found...)
		}
	}
	return withoutWhatCrashesFirst(tellUnknownsOnce(found))
}

// Watch returns the watcher of one more run.
func (s *Seen) Watch() trace.Watcher { return &watcher{all: s} }

type watcher struct {
	Seen
	all *Seen
}

func (w *watcher) Suspects() bool {
	matters := func(f finding.Finding) bool {
		// Nearly every run has a note on a null that some user might write. And validation
		// cannot keep a variable from a plan, since it must take that for any value.
		return f.Rule != model.ModelNull || f.Severity == finding.Error || f.Severity == finding.Warning && f.Case != "unknown"
	}
	return slices.ContainsFunc(w.findings(), matters)
}

func (w *watcher) Keep() {
	w.all.found, w.all.conversions = append(w.all.found, w.found...), append(w.all.conversions, w.conversions...)
	w.all.planned = append(w.all.planned, w.planned...)
	w.all.paths, w.all.StateReads = append(w.all.paths, w.paths...), append(w.all.StateReads, w.StateReads...)
}

func (w *watcher) See(e trace.Event) {
	switch e := e.(type) {
	case trace.Conversion:
		w.convert(e)
	case trace.Return:
		for _, c := range w.conversions {
			excuseIfRefused(e, c)
		}
	case trace.Plan:
		w.planned = append(w.planned, e.Schema.Owner)
	case trace.Lookup:
		w.paths = append(w.paths, e.Path)
	}
	for _, c := range checks {
		if c.watch != nil {
			w.found = append(w.found, c.watch(e)...)
		}
	}
}

func (w *watcher) convert(e trace.Conversion) {
	var notNull map[*tree.Node]bool
	if e.Input != nil && e.Input.Source == lifecycle.State && e.Input.Operation == lifecycle.Read {
		notNull = map[*tree.Node]bool{}
		w.StateReads = append(w.StateReads, usage.StateRead{Conversion: e.Conversion, NotNull: notNull})
	}
	found := Conversion(e.Framework(), e.Conversion, func(n *tree.Node) []model.Need {
		if notNull != nil {
			notNull[n] = e.CanBeNull(n).Certainty == interp.Never
		}
		return metByCall(e, n)
	})
	found = slices.DeleteFunc(found, func(f finding.Finding) bool { return !model.IsRule(f.Rule) })
	c := conversion{attempt: attempt{e.Position, e.GoType}, mayProbe: !e.Writes && e.Dropped, writes: e.Writes, found: found}
	if found != nil && e.Input != nil && e.Declared.Parent != nil && e.CanBeNull(e.Declared).Certainty == interp.Certain {
		c.null, c.path = e.Null(e.Declared), e.Declared.Path()
	}
	if e.Writes {
		doubtUnfilledFields(c, w.conversions)
	}
	w.conversions = append(w.conversions, c)
}
