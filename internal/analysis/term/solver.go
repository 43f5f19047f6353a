package term

import "slices"

// Result is the solver's verdict.
type Result uint8

// The verdicts.
const (
	Unsatisfiable Result = iota
	Undecided            // the step limit was reached
	Satisfiable
)

// Solve decides whether the conditions can all hold, in at most maxSteps propagations and comparisons.
//
// Unsatisfiable is a proof. Satisfiable takes each sum, concatenation, length and application for an independent value.
// The Witness is nil unless the result is Satisfiable, and is valid until the next call.
func (t *Table) Solve(maxSteps int, conditions ...ID) (*Witness, Result) {
	s := &t.solver
	s.reset(t, maxSteps)
	for _, condition := range conditions {
		switch root := s.encode(condition); s.values[root] {
		case isFalse:
			return nil, Unsatisfiable
		case unassigned:
			s.assign(root, nil)
		}
	}
	for s.stepsLeft > 0 {
		conflict := s.propagate()
		if conflict == nil {
			if s.decide() {
				continue
			}
			witness := &Witness{s}
			core := t.findConflict(witness.Explain(conditions...), &s.stepsLeft)
			if core == nil && s.stepsLeft > 0 {
				return witness, Satisfiable
			}
			if core == nil {
				break
			}
			level := int32(0)
			for _, comparison := range core {
				conflict = append(conflict, s.encode(Not(comparison)))
				level = max(level, s.variables[s.encode(comparison)>>1].level)
			}
			s.addClause(conflict...)
			s.backtrack(level)
		}
		if len(s.decisions) == 0 {
			return nil, Unsatisfiable
		}
		s.learn(conflict)
	}
	return nil, Undecided
}

// literal is the index of a variable, shifted left, with the lowest bit for negation.
type literal int32

type clause []literal

type assignment uint8

const (
	unassigned assignment = iota
	isTrue
	isFalse
)

// variable stands for a comparison, or for the conjunction of two literals.
type variable struct {
	term          ID
	isConjunction bool
	isExpanded    bool // x and y are set, and the clauses that define it exist
	x, y          literal
	level         int32
	reason        clause // nil for a decision or a root
}

// solver is conflict-driven clause learning over the conjunctions of a condition. It expands a conjunction only once
// that is assigned, and decides only the operands of a false one, so it never visits what the conditions do not need.
type solver struct {
	table      *Table
	indexes    []literal // by node; 0 for one that has no variable
	literals   []literal // the memory of the clauses
	variables  []variable
	values     []assignment // by literal
	lastUses   []int32      // by literal: one more than an index in uses, or 0
	uses       []use
	trail      []literal
	decisions  []decision
	propagated int // a prefix of trail
	justified  int // likewise: each false conjunction in it has a false operand
	stepsLeft  int
}

// decision is the state to which backtracking returns.
type decision struct{ trailLength, justified int }

// use is a node in the list of the clauses that hold one literal.
type use struct {
	clause
	previous int32 // like lastUses
}

func (s *solver) reset(t *Table, maxSteps int) {
	for _, v := range s.variables {
		s.indexes[v.term>>1] = 0
	}
	*s = solver{
		table: t, stepsLeft: maxSteps, indexes: append(s.indexes, make([]literal, len(t.nodes)-len(s.indexes))...), literals: s.literals[:0],
		variables: s.variables[:0], values: s.values[:0], lastUses: s.lastUses[:0], uses: s.uses[:0], trail: s.trail[:0], decisions: s.decisions[:0],
	}
	s.addVariable(False)
	s.assign(s.encode(True), nil)
}

func (s *solver) encode(condition ID) literal {
	if condition.Positive() != False && s.indexes[condition>>1] == 0 {
		s.addVariable(condition.Positive())
	}
	return s.indexes[condition>>1] | literal(condition&1)
}

func (s *solver) addVariable(condition ID) {
	s.indexes[condition>>1] = literal(len(s.values))
	s.variables = append(s.variables, variable{term: condition, isConjunction: s.table.Node(condition).Op == OpAnd})
	s.values, s.lastUses = append(s.values, unassigned, unassigned), append(s.lastUses, 0, 0)
}

// expand adds the clauses that define a conjunction.
func (s *solver) expand(positive literal) {
	n := s.table.Node(s.variables[positive>>1].term)
	x, y := s.encode(n.X), s.encode(n.Y)
	v := &s.variables[positive>>1]
	v.isExpanded, v.x, v.y = true, x, y
	s.addClause(positive^1, x)
	s.addClause(positive^1, y)
	s.addClause(positive, x^1, y^1)
}

func (s *solver) addClause(literals ...literal) {
	s.literals = append(s.literals, literals...)
	for _, l := range literals {
		s.uses = append(s.uses, use{s.literals[len(s.literals)-len(literals):], s.lastUses[l]})
		s.lastUses[l] = int32(len(s.uses))
	}
}

func (s *solver) assign(l literal, reason clause) {
	v := &s.variables[l>>1]
	s.values[l], s.values[l^1], v.level, v.reason = isTrue, isFalse, int32(len(s.decisions)), reason
	s.trail = append(s.trail, l)
}

// propagate assigns the last open literal of each clause, and returns a clause that has become false, or nil.
func (s *solver) propagate() clause {
	for ; s.propagated < len(s.trail); s.propagated++ {
		assigned := s.trail[s.propagated]
		if v := &s.variables[assigned>>1]; v.isConjunction && !v.isExpanded {
			s.expand(assigned &^ 1)
		}
		for next := s.lastUses[assigned^1]; next != 0; next = s.uses[next-1].previous {
			c := s.uses[next-1].clause
			s.stepsLeft--
			openCount, last := 0, literal(0)
			for _, l := range c {
				if s.values[l] != isFalse {
					openCount, last = openCount+1, l
				}
			}
			if openCount == 0 {
				return c
			}
			if openCount == 1 && s.values[last] == unassigned {
				s.assign(last, c)
			}
		}
	}
	return nil
}

// decide falsifies an operand of a false conjunction that has no false operand, and reports whether there was one.
func (s *solver) decide() bool {
	for ; s.justified < len(s.trail); s.justified++ {
		l := s.trail[s.justified]
		if v := &s.variables[l>>1]; v.isConjunction && l&1 == 1 && s.values[v.x] != isFalse && s.values[v.y] != isFalse {
			s.decisions = append(s.decisions, decision{len(s.trail), s.justified})
			operand, _ := s.orderOperands(v)
			s.assign(operand^1, nil)
			return true
		}
	}
	return false
}

// orderOperands returns the operands of a conjunction, first the one that a witness should rather depend on.
func (s *solver) orderOperands(v *variable) (first, second literal) {
	if s.table.IsUninterpreted(s.variables[v.x>>1].term) && !s.table.IsUninterpreted(s.variables[v.y>>1].term) {
		return v.y, v.x
	}
	return v.x, v.y
}

// learn resolves a conflict at the current level up to its first unique implication point, and backjumps.
func (s *solver) learn(conflict clause) {
	var learned clause
	seen, level, backjumpLevel, pendingCount := map[literal]bool{}, int32(len(s.decisions)), int32(0), 0
	for i := len(s.trail) - 1; ; i-- {
		for _, l := range conflict {
			switch v := &s.variables[l>>1]; {
			case seen[l>>1] || v.level == 0:
			case v.level == level:
				pendingCount++
			default:
				learned, backjumpLevel = append(learned, l), max(backjumpLevel, v.level)
			}
			seen[l>>1] = true
		}
		for !seen[s.trail[i]>>1] {
			i--
		}
		if pendingCount--; pendingCount == 0 {
			asserted := s.trail[i] ^ 1
			learned = append(learned, asserted)
			s.addClause(learned...)
			s.backtrack(backjumpLevel)
			s.assign(asserted, learned)
			return
		}
		conflict = s.variables[s.trail[i]>>1].reason
	}
}

func (s *solver) backtrack(level int32) {
	if int(level) == len(s.decisions) {
		return
	}
	d := s.decisions[level]
	for _, l := range s.trail[d.trailLength:] {
		s.values[l], s.values[l^1] = unassigned, unassigned
	}
	s.trail, s.decisions, s.propagated, s.justified = s.trail[:d.trailLength], s.decisions[:level], d.trailLength, d.justified
}

// Witness is an assignment under which the conditions that were solved hold.
type Witness struct{ solver *solver }

// Explain returns comparisons, each possibly negated, that hold in the witness and imply the given conditions. Those must
// be among the ones that were solved. The comparisons are in the order in which they were made.
func (w *Witness) Explain(conditions ...ID) (comparisons []ID) {
	s := w.solver
	seen := make([]bool, len(s.variables))
	var visit func(literal)
	visit = func(l literal) {
		v := &s.variables[l>>1]
		if seen[l>>1] || v.term == False {
			return
		}
		seen[l>>1] = true
		s.stepsLeft--
		switch first, second := s.orderOperands(v); {
		case !v.isConjunction:
			comparisons = append(comparisons, v.term|ID(l&1))
		case l&1 == 0:
			visit(first)
			visit(second)
		case s.values[first] == isFalse && (s.values[second] != isFalse || !seen[second>>1]):
			visit(first ^ 1)
		default:
			visit(second ^ 1)
		}
	}
	for _, condition := range conditions {
		visit(s.encode(condition))
	}
	slices.Sort(comparisons)
	return comparisons
}
