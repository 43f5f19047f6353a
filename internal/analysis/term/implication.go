package term

// Implications holds what a premise implies without search. It answers many questions about one premise far faster than
// Solve, and proves less.
type Implications struct {
	table     *Table
	truths    map[ID]truth // by positive condition
	constants map[ID]ID    // the values that must equal a constant
}

type truth int8

const (
	knownFalse truth = iota - 1
	open
	knownTrue
)

// Assume returns the implications of a premise.
func (t *Table) Assume(premise ID) *Implications {
	m := &Implications{t, map[ID]truth{False: knownFalse}, map[ID]ID{}}
	m.assume(premise)
	return m
}

func (m *Implications) assume(condition ID) {
	if _, isKnown := m.truths[condition.Positive()]; isKnown {
		return
	}
	if condition.IsNegated() {
		m.truths[condition.Positive()] = knownFalse
		return
	}
	m.truths[condition] = knownTrue
	switch n := m.table.Node(condition); {
	case n.Op == OpAnd:
		m.assume(n.X)
		m.assume(n.Y)
	case n.Op == OpEqual && m.table.IsConstant(n.Y):
		m.constants[n.X] = n.Y
	}
}

// Refutes reports whether the condition must be false if the premise holds.
func (m *Implications) Refutes(condition ID) bool { return m.evaluate(condition) == knownFalse }

func (m *Implications) evaluate(condition ID) truth {
	if condition.IsNegated() {
		return -m.evaluate(Not(condition))
	}
	result, isKnown := m.truths[condition]
	if isKnown {
		return result
	}
	n := m.table.Node(condition)
	if _, hasConstant := m.constants[n.X]; n.Op == OpEqual && hasConstant && m.table.IsConstant(n.Y) {
		result = knownFalse // the premise has the comparison with the equal constant
	} else if n.Op == OpAnd {
		if result = m.evaluate(n.X); result != knownFalse {
			result = min(result, m.evaluate(n.Y))
		}
	}
	m.truths[condition] = result
	return result
}
