package lower

import (
	"cmp"
	"go/constant"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/ssa"

	"github.com/conflictlint/conflictlint/internal/analysis/catalog"
	"github.com/conflictlint/conflictlint/internal/analysis/ir"
	"github.com/conflictlint/conflictlint/internal/analysis/source"
)

// suite records how a package's tests run its functions.
type suite struct {
	modes          map[*ssa.Function]ir.TestMode
	attempts       map[attempt]bool // the visited states
	invokedMethods map[string]bool  // by name, through an interface
}

// attempt is a function, and whether it runs in a spec that is repeated after a failure.
type attempt struct {
	fn        *ssa.Function
	isRetried bool
}

// findTestModes finds which test functions may run, and which only in retried specs. Code other than tests is taken to run.
func (l *lowerer) findTestModes(funcs []*ssa.Function, init *ssa.Function) {
	funcs = slices.DeleteFunc(slices.Clone(funcs), func(fn *ssa.Function) bool { return fn == nil })
	isTest := func(fn *ssa.Function) bool { return l.isTestCode(fn.Pos()) }
	if !slices.ContainsFunc(funcs, isTest) && !slices.ContainsFunc(init.AnonFuncs, isTest) {
		return
	}
	l.suite = suite{map[*ssa.Function]ir.TestMode{}, map[attempt]bool{}, map[string]bool{}}
	isSuiteRetried := slices.ContainsFunc(funcs, func(fn *ssa.Function) bool { return isTest(fn) && setsSuiteAttempts(fn) })
	l.visitReferences(init, isSuiteRetried, ir.TestRoot)
	for _, fn := range funcs {
		if !isTest(fn) || l.isCalledFromOutside(fn) {
			l.visitTestFunction(fn, false, ir.TestRoot)
		} else if token.IsExported(fn.Name()) && !strings.HasSuffix(l.Types.Name(), "_test") { // the external test package may call it
			l.visitTestFunction(fn, false, 0)
		}
	}
	for visited := -1; visited != len(l.attempts); {
		visited = len(l.attempts)
		for _, fn := range funcs {
			if fn.Signature.Recv() != nil && l.invokedMethods[fn.Name()] {
				l.visitTestFunction(fn, false, 0)
			}
		}
	}
	l.findConstants(init)
}

// isCalledFromOutside reports whether go test, reflection or another package may call the test function fn.
func (l *lowerer) isCalledFromOutside(fn *ssa.Function) bool {
	switch name := fn.Name(); {
	case strings.HasPrefix(name, "init#"):
		return true
	case fn.Signature.Recv() != nil, !source.IsTestFile(l.Fset.Position(fn.Pos()).Filename):
		return token.IsExported(name) || name == "main"
	default:
		return catalog.IsTestEntry(name)
	}
}

func (l *lowerer) visitTestFunction(fn *ssa.Function, isRetried bool, mode ir.TestMode) {
	l.modes[fn] |= mode
	if state := (attempt{fn, isRetried}); !l.attempts[state] {
		l.attempts[state] = true
		l.visitReferences(fn, isRetried, 0)
	}
}

// visitReferences visits the functions that fn calls or uses as values, and adds mode to theirs.
func (l *lowerer) visitReferences(fn *ssa.Function, isRetried bool, mode ir.TestMode) {
	decorations := findDecorations(fn)
	var operands []*ssa.Value
	for _, blk := range fn.Blocks {
		for _, in := range blk.Instrs {
			if call, ok := in.(ssa.CallInstruction); ok && call.Common().IsInvoke() {
				l.invokedMethods[call.Common().Method.Name()] = true
			}
			operands = in.Operands(operands[:0])
			for _, operand := range operands {
				target, ok := (*operand).(*ssa.Function)
				if !ok {
					continue
				}
				switch d := decorations[target]; {
				case d.isPending:
				case d.isRetried:
					l.visitTestFunction(cmp.Or(target.Origin(), target), true, mode)
				case d.hasAttempts:
					l.visitTestFunction(cmp.Or(target.Origin(), target), false, mode|ir.TestSingleAttempt)
				default:
					l.visitTestFunction(cmp.Or(target.Origin(), target), isRetried, mode)
				}
			}
		}
	}
}

// getTestMode returns how the tests run fn, which is test code.
func (l *lowerer) getTestMode(fn *ssa.Function) ir.TestMode {
	switch {
	case l.attempts[attempt{fn, false}]:
		return l.modes[fn]
	case l.attempts[attempt{fn, true}]:
		return l.modes[fn] | ir.TestRetried
	}
	return ir.TestUnreachable
}

// decoration is what a Ginkgo node says about the function that it is given. The innermost number of attempts applies.
type decoration struct{ isPending, hasAttempts, isRetried bool }

// findDecorations returns the decoration of each function that fn passes to Ginkgo.
func findDecorations(fn *ssa.Function) (decorations map[*ssa.Function]decoration) {
	for _, blk := range fn.Blocks {
		for _, in := range blk.Instrs {
			call, ok := in.(*ssa.Call)
			if !ok {
				continue
			}
			node := findGinkgoNode(call.Call.Value)
			if node == nil {
				continue
			}
			arguments := flattenArguments(call.Call.Args)
			d := readDecorators(arguments)
			d.isPending = d.isPending || catalog.IsPendingNode(node.Name())
			for _, argument := range arguments {
				if closure, ok := argument.(*ssa.MakeClosure); ok {
					argument = closure.Fn
				}
				if body, ok := argument.(*ssa.Function); ok {
					if decorations == nil {
						decorations = map[*ssa.Function]decoration{}
					}
					decorations[body] = d
				}
			}
		}
	}
	return decorations
}

// findGinkgoNode returns the function or variable of Ginkgo that callee is, or nil.
func findGinkgoNode(callee ssa.Value) types.Object {
	if load, ok := callee.(*ssa.UnOp); ok {
		callee = load.X
	}
	member, ok := callee.(ssa.Member)
	if !ok || member.Object() == nil || member.Object().Pkg() == nil || !catalog.IsGinkgo(member.Object().Pkg().Path()) {
		return nil
	}
	return member.Object()
}

func readDecorators(arguments []ssa.Value) (d decoration) {
	for _, argument := range arguments {
		switch name := catalog.TypeName(argument.Type()); {
		case !catalog.IsGinkgo(ir.PackageOf(name)):
		case catalog.PendingDecorators.Has(name):
			d.isPending = true
		case catalog.AttemptDecorators.Has(name):
			d.hasAttempts, d.isRetried = true, mayExceedOne(argument)
		}
	}
	return d
}

func mayExceedOne(count ssa.Value) bool {
	known, ok := count.(*ssa.Const)
	return !ok || known.Value != nil && constant.Compare(known.Value, token.GTR, constant.MakeInt64(1))
}

// flattenArguments replaces interface values by their contents, and slice literals by their elements, except for
// the enclosing literals.
func flattenArguments(arguments []ssa.Value, enclosing ...*ssa.Alloc) (flat []ssa.Value) {
	for _, argument := range arguments {
		switch v := argument.(type) {
		case *ssa.MakeInterface:
			flat = append(flat, flattenArguments([]ssa.Value{v.X}, enclosing...)...)
		case *ssa.Slice:
			if array, ok := v.X.(*ssa.Alloc); ok && !slices.Contains(enclosing, array) {
				flat = append(flat, flattenArguments(findElements(array), append(enclosing, array)...)...)
			}
		default:
			flat = append(flat, v)
		}
	}
	return flat
}

// findElements returns the values that the literal of array stores in it.
func findElements(array *ssa.Alloc) (elements []ssa.Value) {
	for _, use := range *array.Referrers() {
		if address, ok := use.(*ssa.IndexAddr); ok {
			for _, use := range *address.Referrers() {
				if store, ok := use.(*ssa.Store); ok && store.Addr == address {
					elements = append(elements, store.Val)
				}
			}
		}
	}
	return elements
}

// setsSuiteAttempts reports whether fn configures Ginkgo to repeat every failed spec.
func setsSuiteAttempts(fn *ssa.Function) bool {
	for _, blk := range fn.Blocks {
		for _, in := range blk.Instrs {
			store, ok := in.(*ssa.Store)
			if !ok {
				continue
			}
			if address, ok := store.Addr.(*ssa.FieldAddr); ok {
				field := fieldOf(address.X.Type(), address.Field)
				if field != nil && field.Name() == catalog.AttemptsField && catalog.IsGinkgo(field.Pkg().Path()) && mayExceedOne(store.Val) {
					return true
				}
			}
		}
	}
	return false
}
