package term

// Not negates a condition.
func Not(condition ID) ID { return condition ^ 1 }

// And returns the conjunction of two conditions.
func (t *Table) And(x, y ID) ID {
	x, y = min(x, y), max(x, y)
	switch {
	case x == False || x == Not(y):
		return False
	case x == True || x == y:
		return y
	}
	// y was made later, so only it can have the other as an operand.
	if n := t.Node(y); n.Op == OpAnd {
		hasX, hasNotX := n.X == x || n.Y == x, n.X == Not(x) || n.Y == Not(x)
		switch {
		case hasX && !y.IsNegated():
			return y
		case hasX:
			return t.And(x, Not(n.X^n.Y^x))
		case hasNotX && !y.IsNegated():
			return False
		case hasNotX:
			return x
		}
	}
	return t.intern(Node{Op: OpAnd, X: x, Y: y})
}

// Or returns the disjunction of two conditions.
func (t *Table) Or(x, y ID) ID { return Not(t.And(Not(x), Not(y))) }

// Implies returns the condition that conclusion holds if premise does.
func (t *Table) Implies(premise, conclusion ID) ID { return t.Or(Not(premise), conclusion) }

// Iff returns the condition that two conditions have the same truth value.
func (t *Table) Iff(x, y ID) ID { return t.Ite(min(x, y), max(x, y), Not(max(x, y))) }

// Ite returns then if the condition holds, and otherwise els.
func (t *Table) Ite(condition, then, els ID) ID {
	if condition.IsNegated() {
		condition, then, els = Not(condition), els, then
	}
	switch {
	case condition == False || then == els:
		return els
	case t.IsCondition(then) || t.IsCondition(els):
		return t.Or(t.And(condition, t.IsNonZero(then)), t.And(Not(condition), t.IsNonZero(els)))
	}
	return t.intern(Node{OpIte, condition, then, els})
}

// IsNonZero returns the condition that x differs from Zero. For a boolean, that is its value.
func (t *Table) IsNonZero(x ID) ID {
	if t.IsCondition(x) {
		return x
	}
	return Not(t.Equal(x, Zero))
}

// Equal returns the condition x == y. Use Iff for two booleans that may be atoms, which have no other sign of their type.
func (t *Table) Equal(x, y ID) ID {
	if t.IsCondition(x) || t.IsCondition(y) {
		return t.Iff(t.IsNonZero(x), t.IsNonZero(y))
	}
	if t.IsConstant(x) || !t.IsConstant(y) && x > y {
		x, y = y, x
	}
	n := t.Node(x)
	switch {
	case x == y:
		return True
	case t.IsConstant(x), y == Zero && n.Op == OpNonZero:
		return False
	case n.Op == OpIte || t.Node(y).Op == OpIte:
		return t.distribute(Node{Op: OpEqual, X: x, Y: y}, t.Equal)
	case y == Zero && n.Op == OpLength:
		return t.Equal(n.X, Zero)
	case y == Zero && n.Op == OpConcat:
		return t.And(t.Equal(n.X, Zero), t.Equal(n.Y, Zero))
	}
	xBase, xOffset := t.splitOffset(x)
	yBase, yOffset := t.splitOffset(y)
	switch {
	case xBase == yBase:
		return False
	case yBase == Zero && xOffset != 0:
		return t.Equal(xBase, t.Integer(yOffset-xOffset))
	case yBase == Zero && n.Op == OpLength && yOffset < 0:
		return False
	case yBase == Zero && n.Op == OpLength:
		return t.And(t.IsNonZero(n.X), t.intern(Node{Op: OpEqual, X: x, Y: y}))
	}
	return t.intern(Node{Op: OpEqual, X: x, Y: y})
}

// Less returns the condition x < y for two integers. Overflow is not modelled.
func (t *Table) Less(x, y ID) ID {
	if t.Node(x).Op == OpIte || t.Node(y).Op == OpIte {
		return t.distribute(Node{Op: OpLess, X: x, Y: y}, t.Less)
	}
	xBase, xOffset := t.splitOffset(x)
	yBase, yOffset := t.splitOffset(y)
	switch {
	case xBase == yBase && xOffset < yOffset:
		return True
	case xBase == yBase:
		return False
	case xBase == Zero:
		return Not(t.Less(yBase, t.Integer(xOffset-yOffset+1)))
	case yBase != Zero:
		return t.intern(Node{Op: OpLess, X: x, Y: y})
	}
	bound, n := yOffset-xOffset, t.Node(xBase)
	switch {
	case xOffset != 0:
		return t.Less(xBase, t.Integer(bound))
	case n.Op != OpLength:
		return t.intern(Node{Op: OpLess, X: x, Y: y})
	case bound <= 0:
		return False
	case bound == 1:
		return t.Equal(n.X, Zero)
	}
	return t.Or(t.Equal(n.X, Zero), t.intern(Node{Op: OpLess, X: x, Y: y}))
}

// distribute moves a comparison into the branches of an if-then-else operand.
func (t *Table) distribute(comparison Node, compare func(x, y ID) ID) ID {
	if result, ok := t.interned[comparison]; ok {
		return result
	}
	var result ID
	switch x, y := t.Node(comparison.X), t.Node(comparison.Y); {
	case t.Size() > t.maxSize:
		result = t.IsNonZero(t.NewAtom(Uninterpreted))
	case x.Op == OpIte:
		result = t.Ite(x.X, compare(x.Y, comparison.Y), compare(x.Z, comparison.Y))
	default:
		result = t.Ite(y.X, compare(comparison.X, y.Y), compare(comparison.X, y.Z))
	}
	t.interned[comparison] = result
	return result
}
