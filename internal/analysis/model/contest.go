package model

import (
	"cmp"
	"slices"
	"strings"

	"github.com/conflictlint/conflictlint/internal/analysis/catalog"
	"github.com/conflictlint/conflictlint/internal/analysis/field"
	"github.com/conflictlint/conflictlint/internal/analysis/ir"
	"github.com/conflictlint/conflictlint/internal/analysis/payload"
	"github.com/conflictlint/conflictlint/internal/analysis/tristate"
)

// ListRival answers whether another controller in sight changes a list of the written object, and names it.
func (p *Package) ListRival(w *Write, list field.Path) (name string, found tristate.Answer) {
	return p.rival(w, "sets the list here", func(other Writer) bool {
		// The handlers of one controller's queues add and remove the same finalizer.
		return other.Sends.EditsList(list) && (list != field.Finalizers || !other.isSiblingOf(w.In.Controller))
	})
}

// FieldRival answers whether another controller in sight changes something in a field of the written object, and names it.
func (p *Package) FieldRival(w *Write, path field.Path) (name string, found tristate.Answer) {
	isInField := func(b payload.Brief) bool { return b.Field.Under(path) }
	return p.rival(w, "writes the field here", func(other Writer) bool { return slices.ContainsFunc(other.Sends.Edits, isInField) })
}

func (p *Package) rival(w *Write, does string, contests func(Writer) bool) (name string, found tristate.Answer) {
	for _, other := range p.writersByKind()[w.Kind] {
		isOther := w.In.Controller == nil || other.Controller.Pos != w.In.Controller.Pos
		if isOther && other.Request.Pos != w.At.Pos() && contests(other) && w.mayMeet(other) && (name == "" || !other.IsStartAssumed) {
			if name, found = other.Name, other.describeWrite(does); !other.IsStartAssumed {
				break
			}
		}
	}
	return name, found
}

// describeWrite returns a Yes whose reason is the writer's request, and which is assumed if its start is.
func (w Writer) describeWrite(does string) tristate.Answer {
	return tristate.True(w.Request.Pos, w.Name+" "+does).And(w.IsStarted())
}

// AssumeWriterIf answers whether others write the object of the write, where only a convention suggests that: an assumed
// Yes if isLikely, and otherwise No.
func (w *Write) AssumeWriterIf(isLikely bool) tristate.Answer {
	if !isLikely {
		return tristate.Answer{}
	}
	return tristate.Assume(tristate.Gap{At: w.At.Pos(), Cause: tristate.AssumedWriter, What: "the " + cmp.Or(catalog.Short(w.Kind), "object")})
}

// mayMeet reports whether another writer of the kind may come to the same object. Two that each make objects of the
// kind as their children do so only if they give them the same name.
func (w *Write) mayMeet(other Writer) bool {
	own := w.In.Controller
	if own == nil || !own.keepsChildren(w.Kind) || !other.keepsChildren(w.Kind) {
		return true
	}
	return other.Sends.Object != "" && other.Sends.Object == payload.Summarise(w.Write).Object
}

// isSiblingOf reports whether two controllers are methods of one type, as the handlers of its several queues are.
func (c *Controller) isSiblingOf(other *Controller) bool {
	owner := func(c *Controller) string { return ir.PackageOf(c.Name) } // "package.Type" of "package.Type.method"
	return other != nil && c.Package == other.Package && strings.Contains(owner(c), ".") && owner(c) == owner(other)
}

// keepsChildren reports whether the controller creates objects of a kind that it does not reconcile.
func (c *Controller) keepsChildren(kind string) bool {
	return !c.Reconciles(kind) && slices.ContainsFunc(c.Writes, func(r Request) bool {
		return r.Kind == kind && (r.Verb == catalog.Create || r.Verb == catalog.Ensure)
	})
}

// IsContested answers whether others often write objects of the written kind: the platform, as it does those that run pods,
// or a controller in sight that looks after them.
func (p *Package) IsContested(w *Write) tristate.Answer {
	return tristate.Any(p.writersByKind()[w.Kind], func(other Writer) tristate.Answer {
		if !other.Modifies() || !other.Tends() || other.Request.Pos == w.At.Pos() {
			return tristate.Answer{}
		}
		return other.describeWrite("writes the kind here")
	}).Or(tristate.Bool(catalog.IsBusy(w.Kind)))
}
