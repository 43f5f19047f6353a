package resourceversion

import (
	"slices"
	"sort"

	"github.com/conflictlint/conflictlint/internal/analysis/catalog"
	"github.com/conflictlint/conflictlint/internal/analysis/errorflow"
	"github.com/conflictlint/conflictlint/internal/analysis/field"
	"github.com/conflictlint/conflictlint/internal/analysis/provenance"
	"github.com/conflictlint/conflictlint/internal/analysis/tristate"
	"github.com/conflictlint/conflictlint/internal/analysis/valueflow"
)

// ResendsStaleObject answers whether every attempt of a retry sends the same version.
func ResendsStaleObject(w *valueflow.Write, retry *errorflow.End) tristate.Answer {
	if retry.Loop.Loop != nil && retry.Loop.Over >= 0 && provenance.ComputeHistory(w).IsItem() {
		return tristate.False(retry.At.Pos(), "this loop tries another object each time")
	}
	versions := provenance.Versions(w)
	if len(versions) == 0 {
		return tristate.Answer{}
	}
	fresh := tristate.Any(versions, func(v *valueflow.Value) tristate.Answer {
		switch {
		case v.Is == valueflow.Opaque:
			return tristate.Maybe(v.Gap(w.At))
		case !provenance.FromServer(v) && v.Is != valueflow.Input:
			return tristate.True(v.At.Pos(), "the version is made here")
		case retry.Repeats(v.At):
			return tristate.True(v.At.Pos(), "each attempt reads the object here")
		}
		return tristate.Answer{}
	})
	if !fresh.IsYes() {
		fresh = fresh.Or(isRefreshed(w, retry))
	}
	return fresh.Not().And(tristate.True(versions[len(versions)-1].At.Pos(), "the object comes from here, outside the retry"))
}

// isRefreshed answers whether what comes after the write, or cannot be followed, refreshes the object for the next attempt.
func isRefreshed(w *valueflow.Write, retry *errorflow.End) tristate.Answer {
	for _, c := range w.Graph().Calls {
		readsKind := c.Effect.Role == catalog.Read && catalog.MayBeSame(c.Effect.Kind, w.Kind)
		if readsKind && w.At.Before(c.At) && retry.Repeats(c.At) && passesVersionOn(c, w, retry) {
			return tristate.True(c.At.Pos(), "the object is read again here")
		}
	}
	for _, s := range escapes(w) {
		if retry.Repeats(s.At) {
			return tristate.Maybe(s.Value.Gap(s.At))
		}
	}
	return tristate.Answer{}
}

// passesVersionOn reports whether the version that a read brings may get to the next attempt: the read fills the
// object that is sent, or the rest of the attempt puts it in a variable or in another object's metadata.
func passesVersionOn(read *valueflow.Call, w *valueflow.Write, retry *errorflow.End) bool {
	sent := provenance.ComputeHistory(w)
	if w.Diff != nil {
		sent = provenance.ComputeValueHistory(w.Base(), w.Sent)
	}
	isSent := func(o *valueflow.Object) bool {
		return slices.ContainsFunc(sent.Places, func(l valueflow.Loc) bool { return l.Object == o })
	}
	if slices.ContainsFunc(sent.Origins, func(v *valueflow.Value) bool { return v.Call == read }) {
		return true
	}
	stores := w.Graph().Stores
	for _, s := range stores[sort.Search(len(stores), func(i int) bool { return read.At.Before(stores[i].At) }):] {
		switch {
		case !retry.Repeats(s.At):
		case s.How == valueflow.Fill:
			if isSent(s.Loc.Object) {
				return true
			}
		case s.Loc.Object.Kind == "" || s.Loc.Path.Overlaps(field.ResourceVersion):
			lasts := !retry.Repeats(s.Loc.Object.At) || isSent(s.Loc.Object)
			if lasts && derives(s.Value, s.At, func(v *valueflow.Value) bool { return v.Is == valueflow.Fetched && v.Call == read }) {
				return true
			}
		}
	}
	return false
}

// IsReadAfterConflict answers whether the function that sends a write tests for a conflict, and then reads the kind again.
func IsReadAfterConflict(w *valueflow.Write) tristate.Answer {
	if errorflow.OnConflict(w).Any(func(e errorflow.End) bool { return e.Tested }) == nil {
		return tristate.Answer{}
	}
	for _, c := range w.Graph().Calls {
		isRead := c.Effect.Role == catalog.Read && c.Effect.Kind == w.Kind
		if isRead && c.At.Within(w.At.F) && valueflow.Reaches(w.Sent, c.At) && !c.At.IsOnSuccessPath() {
			return tristate.True(c.At.Pos(), "the object is read again here")
		}
	}
	return tristate.Answer{}
}
