// Package term holds symbolic values and conditions, and decides whether conditions can hold together.
//
// Terms are hash-consed and normalized: equal IDs denote equal values. The package knows nothing of Go code;
// package valueflow translates values and control flow into terms.
package term

import "strconv"

// ID names a term of one Table. The lowest bit negates a condition.
type ID uint32

// Zero is the zero value of every type: nil, 0, "" and false. Only values of one type are ever compared.
const (
	Zero  ID = 0
	False    = Zero
	True  ID = 1
)

// Op is the operator of a term.
type Op uint8

// The operators. Those from OpAnd on yield conditions.
const (
	OpZero    Op = iota
	OpInteger    // a constant other than 0
	OpString     // a constant other than ""
	OpSymbol     // any other constant, which differs from all the rest
	OpAtom
	OpNonZero // the value X, which is known to differ from Zero
	OpIte     // if X then Y else Z
	OpAdd
	OpConcat
	OpLength
	OpApply // the function X of the argument Y
	OpAnd
	OpEqual
	OpLess
)

// Node is an operator and its operands. Those of a constant or an atom are private to the Table.
type Node struct {
	Op      Op
	X, Y, Z ID
}

// AtomKind says who chooses the value of an atom.
type AtomKind uint8

// The kinds of atom.
const (
	Input         AtomKind = iota // the environment, so a witness may choose it
	Uninterpreted                 // code that was not analysed, so it may depend on any other value
)

// Table holds terms. It is not safe for concurrent use.
type Table struct {
	nodes           []Node
	isUninterpreted []bool      // by node: it contains an Uninterpreted atom
	interned        map[Node]ID // also the results of rewrites, under the node that was asked for
	texts           []string
	textIndexes     map[string]ID
	maxSize         int
	solver          solver // kept for its memory
}

// NewTable returns an empty table. Past maxSize terms, it no longer expands a comparison of if-then-else terms, and yields
// an Uninterpreted condition for it.
func NewTable(maxSize int) *Table {
	return &Table{nodes: []Node{{}}, isUninterpreted: []bool{false}, interned: map[Node]ID{}, textIndexes: map[string]ID{}, maxSize: maxSize}
}

// Size returns the number of terms and remembered rewrites.
func (t *Table) Size() int { return max(len(t.nodes), len(t.interned)) }

// Node returns the operator and operands of x, whether or not x is negated.
func (t *Table) Node(x ID) Node { return t.nodes[x>>1] }

// IsNegated reports whether x is the negation of the condition that Node describes.
func (x ID) IsNegated() bool { return x&1 == 1 }

// Positive returns x without its negation.
func (x ID) Positive() ID { return x &^ 1 }

// IsUninterpreted reports whether x contains an Uninterpreted atom.
func (t *Table) IsUninterpreted(x ID) bool { return t.isUninterpreted[x>>1] }

// IsConstant reports whether x has one known value.
func (t *Table) IsConstant(x ID) bool { return t.Node(x).Op < OpAtom }

// IsCondition reports whether x is True, a comparison or a combination of those. A boolean atom is none; see IsNonZero.
func (t *Table) IsCondition(x ID) bool { return x == True || t.Node(x).Op >= OpAnd }

func (t *Table) add(n Node, isUninterpreted bool) ID {
	t.nodes, t.isUninterpreted = append(t.nodes, n), append(t.isUninterpreted, isUninterpreted)
	return ID(len(t.nodes)-1) << 1
}

func (t *Table) intern(n Node) ID {
	x, ok := t.interned[n]
	if !ok {
		x = t.add(n, n.Op > OpAtom && (t.IsUninterpreted(n.X) || t.IsUninterpreted(n.Y) || t.IsUninterpreted(n.Z)))
		t.interned[n] = x
	}
	return x
}

// NewAtom returns an unknown value that differs as a term from every other.
func (t *Table) NewAtom(kind AtomKind) ID {
	return t.add(Node{Op: OpAtom}, kind == Uninterpreted)
}

// maxInteger bounds the integers that take part in arithmetic, so that no sum of them overflows.
const maxInteger = 1 << 60

// Integer returns the constant n.
func (t *Table) Integer(n int64) ID {
	switch {
	case n == 0:
		return Zero
	case n > maxInteger || n < -maxInteger:
		return t.Symbol(strconv.FormatInt(n, 10))
	}
	return t.intern(Node{Op: OpInteger, X: ID(n >> 32), Y: ID(n)})
}

// AsInteger returns the value of x if it is an integer constant.
func (t *Table) AsInteger(x ID) (n int64, ok bool) {
	node := t.Node(x)
	return int64(node.X)<<32 | int64(node.Y), x == Zero || node.Op == OpInteger
}

// String returns the constant s.
func (t *Table) String(s string) ID {
	if s == "" {
		return Zero
	}
	return t.internText(OpString, s)
}

// Symbol returns a constant that equals only the symbol of the same name.
func (t *Table) Symbol(name string) ID { return t.internText(OpSymbol, name) }

func (t *Table) internText(op Op, text string) ID {
	index, ok := t.textIndexes[text]
	if !ok {
		index = ID(len(t.texts))
		t.texts, t.textIndexes[text] = append(t.texts, text), index
	}
	return t.intern(Node{Op: op, X: index})
}

// AsString returns the value of x if it is a string constant.
func (t *Table) AsString(x ID) (s string, ok bool) {
	if n := t.Node(x); n.Op == OpString {
		return t.texts[n.X], true
	}
	return "", x == Zero
}

// AsSymbol returns the name of x if it is a symbol.
func (t *Table) AsSymbol(x ID) (name string, ok bool) {
	if n := t.Node(x); n.Op == OpSymbol {
		return t.texts[n.X], true
	}
	return "", false
}
