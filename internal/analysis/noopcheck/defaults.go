package noopcheck

import (
	"cmp"
	"slices"

	"github.com/conflictlint/conflictlint/internal/analysis/catalog"
	"github.com/conflictlint/conflictlint/internal/analysis/convergence"
	"github.com/conflictlint/conflictlint/internal/analysis/field"
	"github.com/conflictlint/conflictlint/internal/analysis/ir"
	"github.com/conflictlint/conflictlint/internal/analysis/payload"
	"github.com/conflictlint/conflictlint/internal/analysis/provenance"
	"github.com/conflictlint/conflictlint/internal/analysis/tristate"
	"github.com/conflictlint/conflictlint/internal/analysis/valueflow"
)

// Mismatch is a desired state that is compared with the live one, and is not what a read gives after it is written.
type Mismatch struct {
	Is      MismatchKind
	At      valueflow.Point // the comparison, or the helper that makes it
	Desired valueflow.Point
	Kind    string
	Field   field.Path
	Added   catalog.Injection // of an Injected
	Since   int               // of a Defaulted: see catalog.Default
}

// MismatchKind tells what comes between the write and the next read.
type MismatchKind uint8

// The mismatches.
const (
	Defaulted MismatchKind = iota // the server fills in a default
	ServerSet                     // the field is one that only the server sets
	Injected                      // the platform writes the field
	Untyped                       // the read leaves out apiVersion and kind
	WriteOnly                     // the server moves the field to another
)

// FindDefaultingMismatches finds the comparisons before a write that still see a difference once it is made.
func FindDefaultingMismatches(w *valueflow.Write) (found tristate.Found[Mismatch]) {
	if w.Effect.Is(catalog.Mutates) && !isHeldBack(w) {
		found = resetInMutator(w)
	}
	for _, c := range comparisons(w) {
		if c.coversDefault() {
			found.Rest = found.Rest.Or(c.findUnknownOperand())
		}
		for _, p := range c.pairs() {
			m, is := p.mismatch()
			if !is.IsNo() && (!c.suffices() || p.allowsForUnset()) {
				is = tristate.False(c.At.Pos(), "a difference here is not enough for the write")
			}
			found.Consider(m, is.Or(tristate.False(c.At.Pos(), "nothing is seen to keep the two sides apart here")))
		}
	}
	found.Items = append(found.Items, untypedInPatchMaker(w)...)
	return found
}

// coversDefault reports whether the compared field may hold one that the server fills in.
func (c comparison) coversDefault() bool {
	return c.ofKind && slices.ContainsFunc(defaultsOf(c.w.Graph(), c.w.Kind), func(d catalog.Default) bool { return field.Path(d.Path).Under(c.path) })
}

// mismatch answers whether the two sides differ even after the desired one is written and read again.
func (p pair) mismatch() (m Mismatch, is tristate.Answer) {
	m = Mismatch{At: p.At, Desired: p.desired.At, Kind: p.kind}
	if len(p.desired.Locs) > 0 {
		m.Desired = p.desired.Locs[0].Object.At
	}
	lacks := func(kind MismatchKind) func(catalog.Default) tristate.Answer {
		return func(d catalog.Default) tristate.Answer {
			m.Is, m.Field, m.Since = kind, field.Path(d.Path), d.Since
			if p.skipsUnset && !d.Number || p.ignores(m.Field) {
				return tristate.Answer{}
			}
			return p.part().lacks(d)
		}
	}
	injected := func(in catalog.Injection) tristate.Answer {
		m.Is, m.Field, m.Added = Injected, field.Path(in.Path), in
		return p.lacksInjected(in)
	}
	for _, ask := range []func() tristate.Answer{
		func() tristate.Answer { return tristate.Any(defaultsOf(p.w.Graph(), p.kind), lacks(Defaulted)) },
		func() tristate.Answer {
			return tristate.Any(catalog.ServerSet(p.kind), lacks(ServerSet)).And(tristate.Bool(p.isWholesale()))
		},
		func() tristate.Answer {
			path, _, _ := catalog.WriteOnly(p.kind)
			m.Is, m.Field = WriteOnly, field.Path(path)
			return tristate.Bool(p.hasWriteOnly())
		},
		func() tristate.Answer { return tristate.Any(catalog.Injected(p.kind), injected) },
		func() tristate.Answer {
			m.Is, m.Field = Untyped, field.TypeMeta
			return tristate.Bool(p.path == field.Whole && p.ignored == nil && isUntypedRead(p.live) && namesKind(p.desired))
		},
	} {
		if is = is.Or(ask()); is.IsYes() {
			break
		}
	}
	return m, is.And(p.isRecognised)
}

// isWritten reports whether v is a constant in the source, and not memory that was left unset.
func isWritten(v *valueflow.Value) bool {
	return v.Is == valueflow.Constant && v.At.IsValid() && v.At.Instr().Op == ir.Const
}

// isWholesale reports whether the pair is one of whole objects, of their metadata, or of a status that the write drops.
func (p pair) isWholesale() bool {
	return p.path == field.Whole || p.path == field.Meta || p.path == field.Status && p.w.Endpoint == catalog.Main
}

// lacksInjected answers whether the desired side lacks something that the platform is sure to write.
func (p pair) lacksInjected(in catalog.Injection) tristate.Answer {
	// A webhook with no bundle of its own is there to be given one.
	isSure := in.If == "" && (in.By != catalog.ByOpenShift || in.Key == "") || field.Path(in.Path).EndsIn(catalog.BundleField)
	isInjected := tristate.Bool(isSure)
	if !isSure {
		isInjected = payload.AsksFor(p.w, p.desired.Value, in, p.w.At)
	}
	switch {
	case isInjected.IsNo() || p.skipsUnset || p.ignores(field.Path(in.Path)) || p.w.Endpoint == catalog.Status:
		return tristate.Answer{}
	case in.Key != "":
		return isInjected.And(p.lacksEntry(in))
	case slices.ContainsFunc(catalog.DefaultsOf(p.kind), func(d catalog.Default) bool { return d.Path == in.Path }):
		return tristate.Answer{} // the default has the exact conditions
	}
	return isInjected.And(p.part().lacks(catalog.Default{Path: in.Path}))
}

// isHeldBack reports whether a write waits for a text in the object to differ, such as a recorded hash, and then sets that text.
func isHeldBack(w *valueflow.Write) bool {
	q := convergence.GetQuery(w)
	return liesBehind(w.At, func(branch valueflow.Cond) bool {
		test, _ := branch.Test()
		if !test.IsEquality() || !test.Args[0].Type.Text {
			return false
		}
		_, ofObject := q.Compared(test)
		return ofObject && q.Guards(branch, w.At).IsYes()
	})
}

// resetInMutator looks for a mutate function that assigns a part of the live object without its defaults.
func resetInMutator(w *valueflow.Write) (found tristate.Found[Mismatch]) {
	changes := provenance.ComputeHistory(w).Changes
	found.Rest = provenance.ComputeHistory(w).IsTruncated()
	for _, c := range changes {
		if c.How == valueflow.Merge || c.At.Under(valueflow.Mutator) == nil {
			continue
		}
		// One call may serve several kinds, each with a mutate function of its own.
		m := Mismatch{At: w.At, Desired: c.At, Kind: cmp.Or(w.Kind, c.Loc.Object.Kind)}
		assigned := part{side{c.Value, c.At}, c.Path.Plain(), w}
		is := tristate.Any(defaultsOf(w.Graph(), m.Kind), func(d catalog.Default) tristate.Answer {
			m.Field, m.Since = field.Path(d.Path), d.Since
			if !m.Field.Plain().Under(assigned.path) {
				return tristate.Answer{}
			}
			lacks := assigned.lacks(d)
			if c.Value.IsNil() && c.Value.Type.Shape == ir.Struct { // a literal that is built in place
				lacks = tristate.Bool(isAlwaysBelow(m.Field, assigned.path)).And(part{side{w.Object, w.Sent}, field.Whole, w}.applies(d))
			}
			return lacks.And(tristate.Bool(lacks.IsNo() || !isSetLater(changes, c, m.Field)))
		})
		if path, _, ok := catalog.WriteOnly(m.Kind); ok && assigned.path == field.Path(path) && isFilled(c.Value, assigned.path) {
			m.Is, m.Field, is = WriteOnly, assigned.path, tristate.Bool(true)
		}
		if !is.IsNo() && !isOnlyOnCreate(w, c) {
			found.Consider(m, is.And(payload.EscapesAfter(c.Store).Not()))
		}
	}
	return found
}

// isAlwaysBelow reports whether a field lies in a struct, and not in a list or behind a pointer that may be absent.
func isAlwaysBelow(path, parent field.Path) bool {
	return path.Under(parent) && !path.Has(field.Elem) && !path.Has(field.Star)
}

func isSetLater(changes []provenance.Change, c provenance.Change, path field.Path) bool {
	return slices.ContainsFunc(changes, func(o provenance.Change) bool {
		return o.Loc.Object == c.Loc.Object && o.Overlaps(path) && valueflow.Reaches(c.At, o.At)
	})
}

// isOnlyOnCreate reports whether a mutate function makes a change only after a look at the live object.
func isOnlyOnCreate(w *valueflow.Write, c provenance.Change) bool {
	isLive := func(l valueflow.Loc) bool { _, ok := provenance.ComputeHistory(w).Holds(l); return ok }
	return !c.At.RunsIf(c.At.Under(valueflow.Mutator), func(branch valueflow.Cond) bool {
		return !slices.ContainsFunc(provenance.EvidenceFor(branch).Reads, isLive)
	})
}

// IsLatched answers whether only a first pass comes to the comparison: it lies behind a flag of the program's that is
// set, and that no such pass clears.
func (m Mismatch) IsLatched() tristate.Answer {
	for _, c := range m.At.GetControlConditions(nil) {
		flag, taken := c.Test()
		if taken || flag.Type.Shape != ir.Bool || len(flag.From) != 1 || !provenance.EvidenceFor(c).Memory.IsYes() {
			continue
		}
		clears := func(s *valueflow.Store) bool {
			return s.Loc == flag.From[0] && s.Value.Text != "true" && !valueflow.AreExclusive(s.At, m.At)
		}
		if !slices.ContainsFunc(flag.From[0].Object.Stores(), clears) {
			return tristate.True(c.At().Pos(), "this flag is set once and for all")
		}
	}
	return tristate.Answer{}
}

// allowsForUnset reports whether the function of a comparison of two texts or numbers also asks if the desired one is unset.
func (p pair) allowsForUnset() bool {
	return p.Is == valueflow.Binary && p.desired.From != nil && slices.ContainsFunc(p.w.Graph().Compares, func(v *valueflow.Value) bool {
		return v.At.F == p.At.F && v.Is == valueflow.Binary && v.Args[1].IsZero() && slices.Equal(v.Args[0].Measured().From, p.desired.From)
	})
}
