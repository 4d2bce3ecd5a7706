package interp

import (
	"slices"

	"golang.org/x/tools/go/ssa"
)

// deferred is a call that some paths through a function have deferred.
type deferred struct {
	call func() Value
	// pending holds the condition that the present path is one of them.
	pending *Object
}

func (f *frame) deferCall(in *ssa.Defer) {
	// It counts as having been there, and false, on every other path.
	pending := &Object{first: Bool(false)}
	f.m.setContent(pending, Bool(true))
	f.deferred = append(f.deferred, deferred{f.prepare(in), pending})
}

func (f *frame) runDeferred() {
	for _, d := range slices.Backward(f.deferred) {
		if !f.m.path.ended {
			f.m.OnlyIf(f.m.content(d.pending), func() { d.call() })
		}
	}
}
