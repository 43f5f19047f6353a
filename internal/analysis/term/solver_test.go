package term

import (
	"math/rand/v2"
	"slices"
	"testing"
)

const (
	atomCount = 3
	noLimit   = 1 << 30
)

type valuation [atomCount]int64

// expression is a term, and a direct evaluation of the expression that it was built from. Conditions are 0 or 1.
type expression struct {
	id       ID
	evaluate func(valuation) int64
}

type generator struct {
	*Table
	random  *rand.Rand
	atoms   [atomCount]ID
	hasSums bool
}

func newGenerator(seed uint64, hasSums bool) *generator {
	g := &generator{Table: NewTable(noLimit), random: rand.New(rand.NewPCG(seed, 0)), hasSums: hasSums}
	for i := range g.atoms {
		g.atoms[i] = g.NewAtom(AtomKind(i % 2))
	}
	return g
}

func toInteger(b bool) int64 {
	if b {
		return 1
	}
	return 0
}

func (g *generator) generateValue(depth int) expression {
	switch choice := g.random.IntN(8); {
	case choice == 0 && depth > 0:
		c, x, y := g.generateCondition(depth-1), g.generateValue(depth-1), g.generateValue(depth-1)
		return expression{g.Ite(c.id, x.id, y.id), func(v valuation) int64 { return c.evaluate(v)*x.evaluate(v) + (1-c.evaluate(v))*y.evaluate(v) }}
	case choice == 1 && depth > 0 && g.hasSums:
		x, y := g.generateValue(depth-1), g.generateValue(depth-1)
		return expression{g.Add(x.id, y.id), func(v valuation) int64 { return x.evaluate(v) + y.evaluate(v) }}
	case choice < 5:
		n := g.random.Int64N(3) - 1
		return expression{g.Integer(n), func(valuation) int64 { return n }}
	}
	i := g.random.IntN(atomCount)
	return expression{g.atoms[i], func(v valuation) int64 { return v[i] }}
}

func (g *generator) generateCondition(depth int) expression {
	combine := func(generate func(int) expression, build func(x, y ID) ID, holds func(x, y int64) bool) expression {
		x, y := generate(depth-1), generate(depth-1)
		isNegated := int64(g.random.IntN(2))
		return expression{build(x.id, y.id) ^ ID(isNegated), func(v valuation) int64 { return toInteger(holds(x.evaluate(v), y.evaluate(v))) ^ isNegated }}
	}
	switch choice := g.random.IntN(6); {
	case depth > 0 && choice < 3:
		return combine(g.generateCondition, g.And, func(x, y int64) bool { return x&y == 1 })
	case depth > 0 && choice == 3:
		return combine(g.generateCondition, g.Equal, func(x, y int64) bool { return x == y })
	case choice%2 == 0:
		return combine(g.generateValue, g.Equal, func(x, y int64) bool { return x == y })
	}
	return combine(g.generateValue, g.Less, func(x, y int64) bool { return x < y })
}

// visitValuations covers every order of the atoms among themselves and the constants -1 to 1.
func visitValuations(visit func(valuation)) {
	const width = 3 + 2*atomCount
	for n := range int64(width * width * width) {
		visit(valuation{n%width - width/2, n/width%width - width/2, n/width/width - width/2})
	}
}

// evaluateTerm folds x under a valuation.
func (g *generator) evaluateTerm(x ID, v valuation) ID {
	return g.NewSubstitution(func(atom ID) ID { return g.Integer(v[slices.Index(g.atoms[:], atom)]) })(x)
}

func TestNormalizationKeepsValues(t *testing.T) {
	for seed := range uint64(500) {
		g := newGenerator(seed, true)
		condition := g.generateCondition(4)
		for range 20 {
			v := valuation{g.random.Int64N(5) - 2, g.random.Int64N(5) - 2, g.random.Int64N(5) - 2}
			if actual, expected := g.evaluateTerm(condition.id, v), ID(condition.evaluate(v)); actual != expected {
				t.Fatalf("seed %d, atoms %v: got %d, expected %d", seed, v, actual, expected)
			}
		}
	}
}

func TestSolveAgreesWithBruteForce(t *testing.T) {
	resultCounts := map[Result]int{}
	for seed := range uint64(1500) {
		g := newGenerator(seed, seed%3 == 0)
		var conditions []expression
		var ids []ID
		for range 2 + g.random.IntN(5) {
			conditions = append(conditions, g.generateCondition(3))
			ids = append(ids, conditions[len(conditions)-1].id)
		}
		holdAll := func(v valuation) bool {
			return !slices.ContainsFunc(conditions, func(c expression) bool { return c.evaluate(v) == 0 })
		}
		hasModel := false
		visitValuations(func(v valuation) { hasModel = hasModel || holdAll(v) })

		if hasModel && g.Assume(g.And(ids[0], ids[1])).Refutes(ids[len(ids)-1]) {
			t.Fatalf("seed %d: the implications refute a condition that has a model", seed)
		}
		g.Solve(noLimit, Not(ids[0])) // it must leave nothing behind
		witness, result := g.Solve(noLimit, ids...)
		resultCounts[result]++
		// Sums count as independent values, so with them only a refutation is exact.
		if hasModel && result != Satisfiable || !hasModel && !g.hasSums && result != Unsatisfiable {
			t.Fatalf("seed %d: got result %d, but brute force finds a model: %t", seed, result, hasModel)
		}
		if result != Satisfiable || g.hasSums || seed%5 != 0 {
			continue
		}
		explanation, modelCount := True, 0
		for _, comparison := range witness.Explain(ids...) {
			explanation = g.And(explanation, comparison)
		}
		visitValuations(func(v valuation) {
			if g.evaluateTerm(explanation, v) == True {
				if modelCount++; !holdAll(v) {
					t.Fatalf("seed %d: the witness holds for %v, but the conditions do not", seed, v)
				}
			}
		})
		if modelCount == 0 {
			t.Fatalf("seed %d: the witness has no model", seed)
		}
	}
	if resultCounts[Satisfiable] < 200 || resultCounts[Unsatisfiable] < 200 {
		t.Errorf("the generator is one-sided: %v", resultCounts)
	}
}

func TestEqualValuesHaveEqualIDs(t *testing.T) {
	g := newGenerator(0, false)
	x, y, z := g.atoms[0], g.atoms[1], g.atoms[2]
	one, p, q := g.Integer(1), g.IsNonZero(x), g.IsNonZero(y)
	for name, pair := range map[string][2]ID{
		"swapped sum":         {g.Add(x, one), g.Add(one, x)},
		"folded offsets":      {g.Add(g.Add(x, one), g.Add(g.Integer(-1), y)), g.Add(y, x)},
		"swapped equality":    {g.Equal(x, y), g.Equal(y, x)},
		"inverted bound":      {g.Less(Zero, x), Not(g.Less(x, one))},
		"inverted branch":     {g.Ite(p, y, z), g.Ite(Not(p), z, y)},
		"short-circuit and":   {g.Ite(p, q, False), g.And(q, p)},
		"short-circuit or":    {g.Ite(p, True, q), g.Or(q, p)},
		"enum":                {g.Equal(g.Ite(p, g.String("a"), g.String("b")), g.String("b")), Not(p)},
		"empty by length":     {g.Less(Zero, g.Length(x)), p},
		"regrouped string":    {g.Concat(g.Concat(x, g.String("a")), g.String("b")), g.Concat(x, g.String("ab"))},
		"non-empty string":    {g.Equal(g.Concat(x, g.String("a")), Zero), False},
		"non-nil pointer":     {g.Equal(g.NonZero(x), Zero), False},
		"pure call":           {g.Apply(g.Symbol("f"), x, y), g.Apply(g.Symbol("f"), x, y)},
		"incremented counter": {g.Equal(g.Add(one, x), x), False},
	} {
		if pair[0] != pair[1] {
			t.Errorf("%s: the IDs are %v", name, pair)
		}
	}
	if g.Concat(x, y) == g.Concat(y, x) || g.Apply(g.Symbol("f"), x, y) == g.Apply(g.Symbol("f"), y, x) || g.String("1") == one {
		t.Error("different values share an ID")
	}
}

func TestIndependentBranchesDoNotMultiply(t *testing.T) {
	table := NewTable(noLimit)
	newCondition := func() ID { return table.IsNonZero(table.NewAtom(Input)) }
	var conditions []ID
	for range 200 {
		conditions = append(conditions, table.Or(newCondition(), newCondition()))
	}
	p, q := newCondition(), newCondition()
	conditions = append(conditions, table.Iff(p, q), table.Or(p, q), table.Or(Not(p), Not(q)))
	if _, result := table.Solve(10_000, conditions...); result != Unsatisfiable {
		t.Errorf("got result %d", result)
	}
	if _, result := table.Solve(100, conditions[:200]...); result != Undecided {
		t.Errorf("got result %d past the step limit", result)
	}
}
