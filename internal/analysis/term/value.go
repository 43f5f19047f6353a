package term

// NonZero returns x, marked as different from Zero.
func (t *Table) NonZero(x ID) ID {
	if op := t.Node(x).Op; op == OpNonZero || op != OpZero && t.IsConstant(x) {
		return x
	}
	return t.intern(Node{Op: OpNonZero, X: x})
}

// splitOffset returns x as base + offset. The base of an integer constant is Zero.
func (t *Table) splitOffset(x ID) (base ID, offset int64) {
	if offset, ok := t.AsInteger(x); ok {
		return Zero, offset
	}
	if n := t.Node(x); n.Op == OpAdd {
		if offset, ok := t.AsInteger(n.Y); ok {
			return n.X, offset
		}
	}
	return x, 0
}

// Add returns the sum of two integers.
func (t *Table) Add(x, y ID) ID {
	x, xOffset := t.splitOffset(x)
	y, yOffset := t.splitOffset(y)
	sum, offset := max(x, y), t.Integer(xOffset+yOffset)
	if x != Zero && y != Zero {
		sum = t.intern(Node{Op: OpAdd, X: min(x, y), Y: sum})
	}
	if sum == Zero || offset == Zero {
		return max(sum, offset)
	}
	return t.intern(Node{Op: OpAdd, X: sum, Y: offset})
}

// Concat returns the concatenation of two strings.
func (t *Table) Concat(x, y ID) ID {
	if x == Zero || y == Zero {
		return max(x, y)
	}
	if n := t.Node(y); n.Op == OpConcat && t.Size() <= t.maxSize {
		return t.Concat(t.Concat(x, n.X), n.Y)
	}
	if suffix, ok := t.AsString(y); ok {
		head, last := Zero, x
		if n := t.Node(x); n.Op == OpConcat {
			head, last = n.X, n.Y
		}
		if prefix, ok := t.AsString(last); ok && len(prefix)+len(suffix) <= maxStringLength {
			return t.Concat(head, t.String(prefix+suffix))
		}
	}
	return t.intern(Node{Op: OpConcat, X: x, Y: y})
}

// maxStringLength bounds a folded constant, which repeated doubling would let grow exponentially.
const maxStringLength = 4096

// Length returns the length of a string, or of a collection whose contents are x. It is 0 exactly if x is Zero.
func (t *Table) Length(x ID) ID {
	if s, ok := t.AsString(x); ok {
		return t.Integer(int64(len(s)))
	}
	return t.intern(Node{Op: OpLength, X: x})
}

// Apply returns the result of a pure function, which is equal for equal arguments.
func (t *Table) Apply(function ID, arguments ...ID) ID {
	for _, argument := range arguments {
		function = t.intern(Node{Op: OpApply, X: function, Y: argument})
	}
	return function
}

// MapBranches returns x with each value that its if-then-else terms may yield replaced by what transform returns for it.
func (t *Table) MapBranches(x ID, transform func(ID) ID) ID {
	if t.Node(x).Op != OpIte {
		return transform(x)
	}
	results := map[ID]ID{}
	var visit func(ID) ID
	visit = func(x ID) ID {
		result, ok := results[x]
		if !ok {
			if n := t.Node(x); n.Op == OpIte {
				result = t.Ite(n.X, visit(n.Y), visit(n.Z))
			} else {
				result = transform(x)
			}
			results[x] = result
		}
		return result
	}
	return visit(x)
}

// NewSubstitution returns a function that replaces each atom of a term by what replace returns for it.
func (t *Table) NewSubstitution(replace func(atom ID) ID) func(ID) ID {
	results := map[ID]ID{}
	var visit func(ID) ID
	visit = func(x ID) ID {
		if t.IsConstant(x) {
			return x
		}
		result, ok := results[x.Positive()]
		if !ok {
			if n := t.Node(x); n.Op == OpAtom {
				result = replace(x)
			} else if rewritten := (Node{n.Op, visit(n.X), visit(n.Y), visit(n.Z)}); rewritten == n {
				result = x.Positive()
			} else {
				result = t.build(rewritten)
			}
			results[x.Positive()] = result
		}
		return result ^ x&1
	}
	return visit
}

// build normalizes a node that has operands.
func (t *Table) build(n Node) ID {
	switch n.Op {
	case OpNonZero:
		return t.NonZero(n.X)
	case OpIte:
		return t.Ite(n.X, n.Y, n.Z)
	case OpAdd:
		return t.Add(n.X, n.Y)
	case OpConcat:
		return t.Concat(n.X, n.Y)
	case OpLength:
		return t.Length(n.X)
	case OpAnd:
		return t.And(n.X, n.Y)
	case OpEqual:
		return t.Equal(n.X, n.Y)
	case OpLess:
		return t.Less(n.X, n.Y)
	}
	return t.Apply(n.X, n.Y)
}

// VisitAtoms calls visit for each atom of x that is in no term of seen, and adds the terms of x to seen.
func (t *Table) VisitAtoms(x ID, seen map[ID]bool, visit func(atom ID)) {
	if x = x.Positive(); t.IsConstant(x) || seen[x] {
		return
	}
	seen[x] = true
	n := t.Node(x)
	if n.Op == OpAtom {
		visit(x)
		return
	}
	t.VisitAtoms(n.X, seen, visit)
	t.VisitAtoms(n.Y, seen, visit)
	t.VisitAtoms(n.Z, seen, visit)
}
