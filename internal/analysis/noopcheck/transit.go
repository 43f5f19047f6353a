package noopcheck

import (
	"slices"
	"strconv"
	"strings"

	"github.com/conflictlint/conflictlint/internal/analysis/catalog"
	"github.com/conflictlint/conflictlint/internal/analysis/field"
	"github.com/conflictlint/conflictlint/internal/analysis/ir"
	"github.com/conflictlint/conflictlint/internal/analysis/provenance"
	"github.com/conflictlint/conflictlint/internal/analysis/tristate"
	"github.com/conflictlint/conflictlint/internal/analysis/valueflow"
)

// hasWriteOnly reports whether the desired object sets a field that is never read back, and the pair is of that field,
// or of the one that it is stored in.
func (p pair) hasWriteOnly() bool {
	path, storedIn, ok := catalog.WriteOnly(p.kind)
	switch {
	case !ok || isBehindTestOfZero(p.At):
		return false
	case p.path == field.Path(path):
		return slices.ContainsFunc(p.desired.Leaves(), func(v *valueflow.Value) bool { return v.Is == valueflow.Address })
	case p.path != field.Path(storedIn) || p.skipsUnset || !isZero(p.desired.Value):
		return false
	}
	return slices.ContainsFunc(p.desired.From, func(l valueflow.Loc) bool {
		return l.Path == p.path && isFilled(valueflow.Load([]valueflow.Loc{l.Root()}, field.Path(path), p.At), field.Path(path))
	})
}

// isFilled reports whether the value for a write-only field may hold something. The same field of an object that was read does not.
func isFilled(v *valueflow.Value, path field.Path) bool {
	return slices.ContainsFunc(v.Leaves(), func(l *valueflow.Value) bool {
		if l.IsCopied() {
			return isFilled(l.Args[0], path)
		}
		isReadBack := l.Is == valueflow.Initial && l.From[0].Path.EndsIn(path) && provenance.ComputeObjectHistory(l.From[0], l.At).ComesFrom(valueflow.Fetched)
		return !l.IsZero() && !isReadBack
	})
}

// isUntypedRead reports whether a side was surely read by a generated client or lister, which leave TypeMeta empty.
func isUntypedRead(live side) bool {
	h := live.history()
	return h.IsRead() && h.IsComplete() && len(h.Changes) == 0 && !slices.ContainsFunc(h.Origins, func(v *valueflow.Value) bool {
		read := v.Call
		return v.Is != valueflow.Fetched || read.Callee == nil || read.Effect.Is(catalog.MaybeCached|catalog.Stub) || !catalog.BuiltIn(read.Effect.Kind)
	})
}

func namesKind(desired side) bool {
	kind, ok := desired.Scalar(catalog.KindField, desired.at).Const()
	return ok && kind != ""
}

// untypedInPatchMaker finds the patches that decide a write, and that always add apiVersion and kind.
func untypedInPatchMaker(w *valueflow.Write) (found []Mismatch) {
	for _, branch := range w.At.GetControlConditions(nil) {
		for _, call := range provenance.EvidenceFor(branch).Asks {
			if !call.Names(catalog.PatchMakers) || slices.ContainsFunc(found, func(m Mismatch) bool { return m.At == call.At }) {
				continue
			}
			options, complete := call.Rest()
			mayIgnore := !complete || slices.ContainsFunc(options, func(o *valueflow.Value) bool {
				return o.Only() == nil || !o.Only().Call.Names(catalog.PatchMakerOptions)
			})
			live, desired := sideOf(call.Operands()[0], call.At), sideOf(call.Operands()[1], call.At)
			if !mayIgnore && live.Kind() == w.Kind && isUntypedRead(live) && namesKind(desired) {
				found = append(found, Mismatch{Is: Untyped, At: call.At, Desired: desired.Locs[0].Object.At, Kind: w.Kind, Field: field.TypeMeta})
			}
		}
	}
	return found
}

// reshaped looks in the desired side for a quantity or a time whose unexported fields differ once it is decoded.
func (p pair) reshaped() (f Fault, is tristate.Answer) {
	if isRaw := p.Call.Names(catalog.RawComparisons) || p.Is == valueflow.Binary && p.live.Type.Shape == ir.Struct; !isRaw {
		return f, is
	}
	missed := provenance.Sources(p.desired.Value, p.desired.at, func(s *provenance.Step) bool {
		v := s.Value
		if is.IsYes() || v == nil {
			return !is.IsYes()
		}
		form := reshapedForm(v)
		if p.isUsersQuantity(v) {
			form = usersQuantity
		}
		if form != "" {
			f, is = Fault{Is: Reshaped, Field: p.path + s.Path.Plain(), Made: v.At, Form: form}, is.Or(p.isSetOnEveryPass(s))
		}
		isContainer := v.Type.Shape != ir.Scalar && v.Type.Shape != ir.Bool && v.Is != valueflow.Derived && v.Is != valueflow.Opaque && v.Is != valueflow.OrderFree
		return isContainer || v.Call.Names(catalog.TimeWrappers)
	})
	return f, is.Or(missed)
}

// isSetOnEveryPass answers whether each choice and store on a step's trail may be made in steady state.
func (p pair) isSetOnEveryPass(s *provenance.Step) tristate.Answer {
	all := tristate.Bool(true)
	for step := range s.Trail {
		if all = all.And(p.q.Chooses(step, buildsOnce)); all.IsNo() {
			break
		}
	}
	return all
}

// buildsOnce reports whether a branch builds an object that is then kept in memory, and so serves later passes too.
func buildsOnce(c valueflow.Cond) bool {
	test, taken := c.Test()
	if !test.IsEquality() || taken != (test.Text == "==") || !test.Args[1].IsNil() {
		return false
	}
	kept := test.Args[0]
	return kept.Type.Object && len(kept.From) > 0 && kept.From[0].Object.Kind == ""
}

const usersQuantity = "a quantity that a user may write as 0.5 or 1000m"

// isUsersQuantity reports whether a value holds quantities just as they stand in the spec of another, custom resource.
// The server keeps a user's spelling there, and a client that sends them on spells them in its own way.
func (p pair) isUsersQuantity(v *valueflow.Value) bool {
	if !catalog.QuantityHolders.Has(v.Type.Name) {
		return false
	}
	var isSetting func(l valueflow.Loc) bool
	isSetting = func(l valueflow.Loc) bool {
		if l.Object.Kind == "" {
			return slices.ContainsFunc(l.Object.Source, isSetting)
		}
		return l.Object.Kind != p.kind && provenance.IsSetting(l) && !l.IsBlankAt(v.At)
	}
	return slices.ContainsFunc(v.Places(), isSetting)
}

func reshapedForm(v *valueflow.Value) string {
	switch {
	case v.Call.Names(catalog.ComputedQuantities):
		return "a computed quantity"
	case v.Call.Names(catalog.ZonedTimes):
		return "a time that is not in the local zone"
	case v.Call.Names(catalog.ParsedQuantities):
		if text, ok := v.Call.Args[0].Const(); ok && !isCanonical(text) {
			return "the quantity " + text
		}
		if slices.ContainsFunc(v.Call.Args[0].Leaves(), isChosenByUser) {
			return usersQuantity
		}
	}
	return ""
}

// isCanonical reports whether a quantity may be written as the server writes it: whole, and in the largest unit that fits.
func isCanonical(quantity string) bool {
	digits := strings.TrimRight(quantity, "numkKMGTPEi")
	number, err := strconv.Atoi(digits)
	if err != nil {
		return !strings.Contains(digits, ".")
	}
	if strings.HasSuffix(quantity, "i") {
		return true // such a number is parsed to the same fields in any unit
	}
	return number == 0 || number%1000 != 0
}

// emptied looks in the desired side for a list or a map that is made on every pass, and may stay empty.
func (p pair) emptied() (f Fault, is tristate.Answer) {
	if !p.Call.Names(catalog.StrictComparisons) {
		return f, is
	}
	options, _ := p.Call.Rest()
	if slices.ContainsFunc(options, func(o *valueflow.Value) bool { return o.Only().Call.Names(catalog.HarmlessOptions) }) {
		return f, is
	}
	consider := func(v *valueflow.Value, path field.Path, isStored tristate.Answer) {
		made := mayStayEmpty(v)
		comesBackNil := made != nil && p.w.Stores(path) && p.omitsEmpty(path)
		if comesBackNil && !isStored.IsNo() && !p.testsLength(made) {
			f, is = Fault{Is: Emptied, Field: path, Made: made.At}, is.Or(isStored.And(p.q.RunsOnEveryReconcile(made.At)))
		}
	}
	if isCollection(p.desired.Value) {
		consider(p.desired.Value, p.path, tristate.Bool(true))
		return f, is
	}
	for _, c := range p.desired.history().Changes {
		if !is.IsYes() && isCollection(c.Value) && !c.Path.Has(field.Elem) {
			consider(p.desired.Field(c.Path, p.desired.at), p.path+c.Path.Plain(), p.q.RunsOnEveryReconcile(c.At))
		}
	}
	return f, is
}

// testsLength reports whether a branch on the way to the write asks how much a list or a map holds.
func (p pair) testsLength(collection *valueflow.Object) bool {
	tests := slices.Clone(p.q.Compares())
	for _, branch := range p.w.At.GetControlConditions(nil) {
		if test, _ := branch.Test(); test.Is == valueflow.Binary && !branch.IsLoop() {
			tests = append(tests, test)
		}
	}
	return slices.ContainsFunc(tests, func(test *valueflow.Value) bool {
		length := test.Args[0]
		return length.Call.Names(catalog.Length) && slices.Contains(length.Args[0].Locs, valueflow.Loc{Object: collection})
	})
}

func isCollection(v *valueflow.Value) bool { return v.Type.Shape == ir.Slice || v.Type.Shape == ir.Map }

// mayStayEmpty returns the new memory of a list or a map that is not nil, and that only a loop over the input fills.
func mayStayEmpty(v *valueflow.Value) *valueflow.Object {
	var made *valueflow.Object
	var additions []valueflow.Point
	for _, leaf := range v.Leaves() {
		switch {
		case leaf.Is == valueflow.Appended:
			additions = append(additions, leaf.At)
		case leaf.Is == valueflow.Address && len(leaf.Locs) == 1 && leaf.Locs[0].Object.IsNew() && leaf.Locs[0].Path == field.Whole && made == nil:
			made = leaf.Locs[0].Object
		default:
			return nil // as when the code turns an empty list into nil
		}
	}
	if made == nil {
		return nil
	}
	for _, s := range made.Stores() {
		if s.How != valueflow.Reorder {
			additions = append(additions, s.At)
		}
	}
	if slices.ContainsFunc(additions, func(at valueflow.Point) bool { return !mayNotRun(at, made.At) }) {
		return nil
	}
	return made
}

// mayNotRun reports whether p lies in a loop that starts after another point, over items that the code has not written out.
func mayNotRun(p, after valueflow.Point) bool {
	for l := range p.Loops {
		items := l.Items()
		if l.Holds(after) || items == nil {
			return false
		}
		if !slices.ContainsFunc(items.Locs, func(l valueflow.Loc) bool { return l.Object.Name != "" || isLiteral(l.Object) }) {
			return true
		}
	}
	return false
}

func isLiteral(o *valueflow.Object) bool {
	isPacked := o.From != nil && o.From.Is == valueflow.Packed
	return isPacked || o.IsNew() && slices.ContainsFunc(o.Stores(), func(s *valueflow.Store) bool { return s.How == valueflow.Literal && s.Key != nil })
}
