package interp

// Past each of these a value becomes opaque, or a call is not followed. So they lose
// findings, and add none.
const (
	// maxChoice bounds the alternatives in one value.
	maxChoice = 150
	// maxItems is the longest array or literal that is followed item by item.
	maxItems = 400
	// maxChosenItems is the most items that a read at an unknown index chooses among.
	maxChosenItems = 8
	// maxSamples is the most values that stand for the items of a slice or map.
	maxSamples = 24
	// maxText is the longest string that is joined from others.
	maxText = 1000
	// maxCounted is the most rounds, of a loop up to a constant, that are run one by one.
	maxCounted = 12
	// maxRounds is the most rounds that may stand for all those of any other loop.
	maxRounds = 4
	// maxStepsToRepeat is the most that such rounds may have cost, for one more to be run.
	maxStepsToRepeat = 1500
	// maxStepsAside is the most that a function which does not matter may cost, to be followed again.
	maxStepsAside = 500
	// maxCallees bounds the functions that one call may be to.
	maxCallees = 12
	// maxRecursion is how often one function may be in progress.
	maxRecursion = 2
	// maxDepth bounds the calls in progress, and so the machine's own stack.
	maxDepth = 2000
	// maxSteps bounds the instructions in one attempt at a run, and maxAttempts those attempts.
	maxSteps    = 400_000
	maxAttempts = 4
	// maxStepsToAssume bounds those of code that runs only to rule things out.
	maxStepsToAssume = 60_000
	// maxOutsideDepth is how deep in a value we look for something from outside. Past
	// it, what is worked out from the value is a guess.
	maxOutsideDepth = 4
	// maxSourceDepth and maxSources bound the search for what a value was worked out from.
	maxSourceDepth = 10
	maxSources     = 50
	// maxUnset is the most things that a witness leaves out. Where more must be, an API
	// would often refuse the request.
	maxUnset = 1
	// maxTiedFacts ends the search for the facts that bear on a condition by way of others.
	// Unlike the rest, it can add a finding, where only a longer chain rules that out.
	maxTiedFacts = 30
	// maxCompared is the most paths among which a join looks for the two that parted last.
	maxCompared = 12
	// maxEffort bounds the search for a way to make a condition hold. Past it, the
	// condition is possible, and not certain.
	maxEffort = 5000
	// maxEffortToAvert is the same for each branch that may avert an error, of which there are many.
	maxEffortToAvert = 1000
)
