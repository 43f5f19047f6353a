package tristate

import "github.com/conflictlint/conflictlint/internal/analysis/source"

// Limit bounds one kind of work. Limits count steps, never time, so that results are the same on every machine.
type Limit struct {
	Name   Cause
	max    int
	Counts string
	Past   string // what becomes of the rest
}

// Limits lists every limit of the analysis.
var Limits []*Limit

func limit(name Cause, max int, counts, past string) *Limit {
	l := &Limit{name, max, counts, past}
	Limits = append(Limits, l)
	return l
}

// The limits of the interpreter.
var (
	Blocks      = limit("blocks", 30_000, "basic blocks in a function", "The function is not analysed")
	Steps       = limit("steps", 600_000, "instructions in a trace", "Only functions that may reach the API, and have not yet run, are followed")
	CallDepth   = limit("call-depth", 64, "nested calls", "The call is not followed")
	WriterShare = limit("writer-share", 200_000, "instructions spent on one function that writes", "Further calls of it are not followed")
	ReaderShare = limit("reader-share", 40_000, "instructions spent on one function that may reach the API", "Further calls of it are not followed")
	HelperShare = limit("helper-share", 4_000, "instructions spent on one function that cannot reach the API", "Further calls of it are not followed")
	Targets     = limit("targets", 64, "functions that one call is guessed to reach", "Only those that may write are followed")
	TableSize   = limit("table-size", 20_000, "instructions that fill in one package variable", "Only the functions in it are known")
	Rounds      = limit("rounds", 64, "different items in a list that a loop acts on", "The loop's body runs once, on all of them")
	Unrolled    = limit("unrolled", 4_000, "basic blocks in a function with a loop's body once for each item", "The loop's body runs once, on all of them")
	Outcomes    = limit("outcomes", 12, "earlier assignments and returns that may decide one branch", "The branch may go either way after each of them")
	Embeddings  = limit("embeddings", 3, "interfaces embedded one in another", "The call is not followed")
	Places      = limit("places", 40, "places that one pointer may refer to", "The others hold unknown values")
	PathLength  = limit("path-length", 200, "characters in the path of a field", "The field holds an unknown value")
	Stores      = limit("stores", 2_000, "stores in the history of one object", "The older ones are unknown")
	Copies      = limit("copies", 12, "nested copies or wrappings of a value", "The value is unknown")
	LoadWork    = limit("load-work", 2_000, "places and values visited for one load", "The value is unknown")
	Joins       = limit("joins", 128, "variables and joins that a value passes through", "The rest of its values are unknown")
)

// The limits of the questions.
var (
	Terms       = limit("terms", 500_000, "symbolic terms in a trace", "Further values are uninterpreted")
	SolverSteps = limit("solver-steps", 2_000_000, "steps to solve one path condition", "Whether the path is feasible is unknown")
	Branches    = limit("branches", 128, "branches on the way to one point in a function", "The further ones are not examined")
	Ancestors   = limit("ancestors", 80, "objects that one is a copy of", "The rest of its history is unknown")
	OrderSteps  = limit("order-sources", 512, "values visited for the order of one list", "Whether its order varies is unknown")
	SourceSteps = limit("sources", 24_000, "values visited in one search for sources", "The further sources are unknown")
	BranchSteps = limit("branch-sources", 1_000, "values visited for one branch", "What the branch rests on is unknown")
	ReplaySteps = limit("replay-steps", 1_500, "changes and writes held against what one branch reads", "Whether the pass closes the branch is unknown")
	Replays     = limit("replays", 8_000_000, "changes and writes held against all the branches of a trace", "Whether the pass closes a further branch is unknown")
	FilterWays  = limit("predicate-ways", 64, "ways in which an update gets through one predicate", "What it lets through is unknown")
	FailureWalk = limit("failure-steps", 30_000, "instructions after a failure", "The error's fate is unknown")
	FailurePath = limit("failure-paths", 8, "different paths to one block after a failure", "The error's fate is unknown")
)

// Check returns the gap that a count makes if it is past the limit, and otherwise nil. It is the only way to apply a limit.
func (l *Limit) Check(count int, at source.Pos) *Gap {
	if count <= l.max {
		return nil
	}
	return &Gap{At: at, Cause: l.Name}
}

// Max returns the limit's value, for the documentation.
func (l *Limit) Max() int { return l.max }

// SetForTest changes the limit, and returns the function that restores it.
func (l *Limit) SetForTest(max int) (restore func()) {
	old := l.max
	l.max = max
	return func() { l.max = old }
}
