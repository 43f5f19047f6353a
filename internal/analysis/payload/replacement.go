package payload

import (
	"cmp"
	"slices"

	"github.com/conflictlint/conflictlint/internal/analysis/catalog"
	"github.com/conflictlint/conflictlint/internal/analysis/field"
	"github.com/conflictlint/conflictlint/internal/analysis/provenance"
	"github.com/conflictlint/conflictlint/internal/analysis/tristate"
	"github.com/conflictlint/conflictlint/internal/analysis/valueflow"
)

// Replacement is a write of a desired object in place of the live one.
type Replacement struct {
	Read, Made valueflow.Point
	Rival      *catalog.Injection // what the platform loses by it, if that is known
	Versioned  bool               // it takes the live object's version and leaves its annotations behind
}

// IsReplacement reports whether a write makes the live object into one that was not read: it is an Update of
// a desired object, or the difference from the live one to that.
func IsReplacement(w *valueflow.Write) bool {
	if !w.Stores(field.Annotations) {
		return false // the subresource takes only its own fields from the body
	}
	h := Of(w).History
	if base := computedBy(w).base; base != nil {
		return BaseOf(w).IsRead() && !BaseOf(w).Related(h) && (h.FromScratch() || offered(w).IsValid())
	}
	return w.IsRaw() && w.Object != nil && (h.FromScratch() || offered(w).IsValid())
}

// offered returns an earlier Create of the very object that is sent. The server refuses to create one that was read.
func offered(w *valueflow.Write) valueflow.Point {
	h := Of(w).History
	if slices.ContainsFunc(h.Origins, provenance.FromServer) {
		return valueflow.Point{}
	}
	for _, o := range provenance.WritesRelated(w.Graph(), h) {
		if o.Verb == catalog.Create && valueflow.Reaches(o.Sent, w.At) && (!o.Effect.Is(catalog.Refreshes) || !w.At.IsOnSuccessPath()) {
			return o.At
		}
	}
	return valueflow.Point{}
}

// ReplacesLive finds what a write for which IsReplacement holds erases.
func ReplacesLive(w *valueflow.Write) (found tristate.Found[Replacement]) {
	h, object, at := Of(w).History, w.Object, w.Sent
	if data := computedBy(w).object; data != nil {
		object, at = data.Call.Args[0], data.Call.At
	}
	if len(object.Locs) == 0 {
		return found
	}
	if w.Endpoint == catalog.Other && !catalog.IsKnownSubresource(w.Subresource) {
		found.Rest = tristate.Maybe(tristate.Gap{At: w.At.Pos(), Cause: tristate.Untraced, What: "what the subresource stores"})
		return found
	}
	r := Replacement{Read: firstRead(w, valueflow.Point{}), Made: cmp.Or(object.Locs[0].Object.At, w.At)}
	if !h.FromScratch() {
		r.Made = offered(w)
		r.Read = firstRead(w, r.Made)
	} else if w.IsRaw() {
		r.Read, r.Versioned, found.Rest = leavesAnnotations(w, r.Read)
	}
	for _, in := range catalog.Injected(w.Kind) {
		isRestored := in.By == catalog.ByAPIServer || catalog.IsMadeOnce(w.Kind)
		if !r.Read.IsValid() || !isLikely(in) || isRestored {
			continue
		}
		path, _, _ := field.Path(in.Path).Cut(field.Elem)
		kept := takesFromLive(w, object, path, r.Read, at)
		if in.If != "" {
			kept = kept.Or(tristate.Bool(!h.FromScratch())).Or(isSetIn(object, catalog.BundleField, at)).Or(h.Unseen())
			kept = kept.Or(hasRoomFor(in, object, at).Not())
		}
		if !kept.IsYes() && !kept.IsNo() {
			found.Rest = found.Rest.Or(kept)
		}
		if kept.IsNo() && (r.Rival == nil || path == field.Annotations) {
			r.Rival = &in
		}
	}
	if r.Versioned || r.Rival != nil {
		return tristate.Found[Replacement]{Items: []Replacement{r}}
	}
	return found
}

// leavesAnnotations answers whether an Update takes its resourceVersion from a live object, but not the annotations.
// It returns the read of that object, or else the one that it is given.
func leavesAnnotations(w *valueflow.Write, other valueflow.Point) (read valueflow.Point, sure bool, leaves tristate.Answer) {
	versions := provenance.Versions(w)
	i := slices.IndexFunc(versions, func(v *valueflow.Value) bool { return v.Is == valueflow.Fetched })
	if i < 0 {
		return other, false, leaves
	}
	fromLive := func(l valueflow.Loc) bool {
		return slices.Contains(provenance.ComputeObjectHistory(l, w.Sent).Origins, versions[i])
	}
	leaves = owesTo(w.Object.Field(field.Annotations, w.Sent), w.Sent, fromLive).Or(provenance.ComputeHistory(w).Unseen()).Not()
	return versions[i].At, leaves.IsYes(), leaves
}

// firstRead returns the first Get of the written kind after a point, on the way to a write.
func firstRead(w *valueflow.Write, after valueflow.Point) valueflow.Point {
	for _, c := range w.Graph().Calls {
		isGet := c.Effect.Role == catalog.Read && c.Effect.Verb != catalog.List
		ofKind := w.Kind != "" && c.Effect.Kind == w.Kind
		if isGet && ofKind && after.Before(c.At) && valueflow.Reaches(c.At, w.At) {
			return c.At
		}
	}
	return valueflow.Point{}
}

// takesFromLive answers whether a field of a desired object is given anything of a live one, which is first read at a point.
func takesFromLive(w *valueflow.Write, object *valueflow.Value, path field.Path, read, at valueflow.Point) (takes tristate.Answer) {
	isLive := func(l valueflow.Loc) bool {
		return l.Object.Kind == w.Kind && l.Path.Overlaps(path) && slices.ContainsFunc(provenance.ComputeObjectHistory(l, at).Origins, provenance.FromServer)
	}
	missed := provenance.Contents(object.Locs, path, at, func(s *provenance.Step) bool {
		switch v := s.Value; {
		case v == nil && isLive(s.Loc), v != nil && slices.ContainsFunc(v.From, isLive):
			takes = tristate.Bool(true)
		case v != nil && v.Is == valueflow.Opaque && read.Before(v.At):
			takes = takes.Or(tristate.Maybe(v.Gap(at)))
		case v != nil && (v.Is == valueflow.Opaque || v.Is == valueflow.Input):
			return false // older than the read
		}
		return !takes.IsYes()
	})
	return takes.Or(missed)
}
