package catalog

import (
	"go/types"
	"path"
	"regexp"
	"strings"
)

// Func is a function, method or function variable, as a call sees it.
type Func struct {
	Pkg      string // without a vendor prefix
	Recv     string // the name of the type that declares a method
	Name     string
	Sig      *types.Signature // with type arguments filled in
	Receiver types.Type       // nil for a function
	Std      bool
	Stubs    bool // the caller's package imports no client, so home-made ones count
}

// Classify says what a call of fn does. The Role is Unknown if only its body can tell.
func Classify(fn Func) Effect {
	op := describe(fn)
	if op.Role != Unknown {
		findSlots(&op, fn)
	}
	return op
}

func describe(fn Func) Effect {
	if op, ok := accessor(fn); ok {
		return op
	}
	if op, ok := byName(fn); ok {
		return op
	}
	// A library may move a type to another package, and leave an alias where the tables know it.
	for _, alias := range aliasesOf(fn.Receiver, fn.Name) {
		moved := fn
		moved.Pkg, moved.Recv = Unvendor(alias.Pkg().Path()), alias.Name()
		if op, ok := byName(moved); ok {
			return op
		}
	}
	if op := byShape(fn); op.Role != Unknown {
		op.Traits |= ByShape
		return op
	}
	if op := codec(fn); op.Role != Unknown && !fn.Std {
		op.Traits |= ByShape
		return op
	}
	if op := logger(fn); op.Role != Unknown {
		op.Traits |= ByShape
		return op
	}
	if fn.Std && takesAny(fn.Sig) { // through a pointer in it, the call may fill in anything
		return Effect{Traits: Fills}
	}
	if fn.Std && classByPackage[fn.Pkg] == purePackage || Under(fn.Pkg, pure) {
		return Effect{Role: Pure}
	}
	return Effect{}
}

// codec knows the encoders and decoders of other libraries by their customary names and by their bytes.
func codec(fn Func) Effect {
	params, results := fn.Sig.Params(), fn.Sig.Results()
	switch {
	case strings.HasPrefix(fn.Name, "Marshal") && results.Len() == 2 && isBytes(results.At(0).Type()):
		return Effect{Role: Pure}
	case strings.HasPrefix(fn.Name, "Unmarshal") && params.Len() > 0 && isBytes(params.At(0).Type()):
		return Effect{Role: Decode}
	}
	return Effect{}
}

var logLevel = regexp.MustCompile(`^(Trace|Debug|Info|Notice|Print|Warn|Warning|Error|Critical|(Fatal|Panic))(f|ln|w|S|Context)?$`)

// logger knows the logging calls of other libraries: they are named for a level, belong to a log, and return nothing.
func logger(fn Func) Effect {
	level := logLevel.FindStringSubmatch(fn.Name)
	isOfLog := strings.HasSuffix(path.Base(majorVersion.ReplaceAllString(fn.Pkg, "$2")), "log") || Names{"*Logger", "*logger", "*Log"}.Has(fn.Recv)
	switch {
	case level == nil || !isOfLog || fn.Sig.Results().Len() > 0:
		return Effect{}
	case level[2] != "":
		return Effect{Role: Exit}
	}
	return Effect{Role: Log}
}

// takesAny reports whether a function has a parameter of the empty interface, or any number of them.
func takesAny(sig *types.Signature) bool {
	for p := range sig.Params().Variables() {
		t := p.Type()
		if rest, ok := t.(*types.Slice); ok && sig.Variadic() {
			t = rest.Elem()
		}
		if iface, ok := types.Unalias(t).(*types.Interface); ok && iface.Empty() {
			return true
		}
	}
	return false
}

func byName(fn Func) (Effect, bool) {
	pkg := unversioned(fn.Pkg)
	if op, ok := lookup(pkg, fn); ok {
		return op, true
	}
	switch {
	case !Under(pkg, loggers) && classByPackage[pkg] != loggingPackage:
		return Effect{}, false
	case hasPrefix(fn.Name, "Fatal", "Exit", "Panic", "FlushAndExit") && fn.Sig.Results().Len() == 0:
		return Effect{Role: Exit}, true
	}
	return Effect{Role: Log}, true
}

func lookup(pkg string, fn Func) (Effect, bool) {
	name := fn.Name
	if fn.Receiver != nil {
		name = fn.Recv + "." + name
	}
	r, pattern := findRow(pkg, name)
	return r.op, pattern != ""
}

// rowTables lists the tables of rows by import path. No path is in two of them.
var rowTables = []map[string][]row{libraries, general, standard}

// findRows returns the rows of pkg, or nil.
func findRows(pkg string) []row {
	for _, table := range rowTables {
		if rows, ok := table[pkg]; ok {
			return rows
		}
	}
	return nil
}

// findRow returns the first row of a package that matches "Func" or "Type.Method", and the pattern that does.
func findRow(pkg, name string) (row, string) {
	for _, r := range findRows(pkg) {
		for pattern := range strings.FieldsSeq(r.names) {
			if matches(pattern, name) {
				return r, pattern
			}
		}
	}
	return row{}, ""
}

// matches keeps the patterns for functions and for methods apart, which a wildcard alone would not.
func matches(pattern, name string) bool {
	ok, _ := path.Match(pattern, name)
	return ok && strings.Contains(pattern, ".") == strings.Contains(name, ".")
}

// findSlots finds arguments by type, since releases differ in their number and order.
func findSlots(op *Effect, fn Func) {
	slot := Slot(1)
	if fn.Receiver != nil {
		slot++
	}
	params := fn.Sig.Params()
	numbered, number := *op, Slot(0)
	op.First, op.Object, op.Func = 0, 0, 0
	for i := range params.Len() {
		t := params.At(i).Type()
		name := TypeName(t)
		_, isFunc := t.Underlying().(*types.Signature)
		switch {
		case name == "context.Context":
			slot++
			continue
		case fn.Sig.Variadic() && i == params.Len()-1:
			op.Rest = slot
		case isFunc && numbered.Func == 0:
			op.Func = slot
		case name == crClient+".Patch" || isBytes(t):
			op.Patch = slot
		case isOptions(t):
			op.Options = slot
		case isObject(t) && op.Object == 0:
			op.Object = slot
		}
		number++
		if op.First == 0 || number == numbered.First {
			op.First = slot
		}
		if number == numbered.Object {
			op.Object = slot
		}
		if number == numbered.Func {
			op.Func = slot
		}
		slot++
	}
	if op.Kind == "" && (op.Role == Write || op.Role == Read) && fn.Sig.Results().Len() > 0 {
		op.Kind = KindIn(fn.Sig.Results().At(0).Type())
	}
}

func hasPrefix(s string, prefixes ...string) bool {
	for _, p := range prefixes {
		if strings.HasPrefix(s, p) {
			return true
		}
	}
	return false
}
