package lostwrite

import (
	"sync"

	"golang.org/x/tools/go/analysis"

	"github.com/conflictlint/conflictlint/internal/analysis/catalog"
	"github.com/conflictlint/conflictlint/internal/analysis/errorflow"
	"github.com/conflictlint/conflictlint/internal/analysis/field"
	"github.com/conflictlint/conflictlint/internal/analysis/model"
	"github.com/conflictlint/conflictlint/internal/analysis/payload"
	"github.com/conflictlint/conflictlint/internal/analysis/provenance"
	"github.com/conflictlint/conflictlint/internal/analysis/resourceversion"
	"github.com/conflictlint/conflictlint/internal/analysis/source"
	"github.com/conflictlint/conflictlint/internal/analysis/tristate"
	"github.com/conflictlint/conflictlint/internal/lint/check"
	"github.com/conflictlint/conflictlint/internal/lint/fix"
	"github.com/conflictlint/conflictlint/internal/lint/report"
)

// unlockedList reports an unlocked merge patch of a list that others write too.
func unlockedList(p *report.Pass) {
	unsafe := sync.OnceValue(func() map[source.Pos]bool { return unsafeToLock(p) })
	for w := range p.Writes {
		if w.Verb != catalog.Patch {
			continue
		}
		c := p.Claim("lostwrite/unlocked-list", w)
		if !c.Require("it is a merge patch with no lock", payload.Of(w.Write).IsUnlocked()) ||
			w.Base() != nil && !c.ExemptIf("the base never met the server, and cannot be locked", resourceversion.IsBlank(w.Write)) {
			continue
		}
		for c, e := range report.Each(c, "it sends a list", tristate.Found[payload.Edit]{Items: payload.Of(w.Write).Lists()}) {
			isRelease := tristate.Bool(e.List() == field.Finalizers).And(provenance.InDeletionOf(e.At, w.Kind))
			if !c.ExemptIf("the object is being deleted, so the server lets nobody add a finalizer", isRelease) {
				continue
			}
			evidence := e.At
			if w.In.Controller != nil {
				evidence = w.In.Start()
			}
			competingWriter, hasCompetingWriter := p.Model.ListRival(w, e.List())
			if !isShared(c, w, e.List(), hasCompetingWriter.Or(tristate.Bool(p.Settings.IsShared(w.Kind)))) || !c.Require("the list is made from one that was read", e.IsFromRead()) || !c.At(w.At, evidence) {
				continue
			}
			c.AddRelated(e.At, "the list is changed here")
			c.SameAs(w.At, field.Meta) // one lock protects every list
			c.Subject = e.List().String()
			c.Fix = func() *analysis.SuggestedFix {
				if w.Diff == nil || !w.Unlocked || !p.Model.Owns(w.Diff.At.F) || unsafe()[w.Diff.At.Pos()] {
					return nil
				}
				return fix.OptimisticLock(p.Pass, w.Diff.At.Pos())
			}
			c.Reportf("%s sends all of %s of the %s with no lock, so it undoes what %s changed in that list since the read; %s",
				c.Site().Name(), c.Subject, report.Noun(w.Kind), report.Rival(competingWriter), lockAdvice(w))
		}
	}
}

// isShared states that others write a list, and what it takes for that to do harm.
func isShared(c *report.Claim, w *model.Write, list field.Path, hasCompetingWriter tristate.Answer) bool {
	c.CapSeverity(check.Note, "a library's patch helper sends it", tristate.Bool(w.IsByHelper()))
	c.CapSeverity(check.Note, "the list is from the reply to a write just before", tristate.Bool(resourceversion.IsJustWritten(w.Write)))
	c.CapSeverity(check.Note, "the patch holds the version of a later read, where that differs", tristate.Bool(payload.SpansReads(w.Write)))
	// With no controller in sight, the object may well be the caller's own.
	isForeign := w.In.Controller != nil && catalog.BuiltIn(w.Kind) && !w.In.Controller.Reconciles(w.Kind)
	switch list {
	case field.Finalizers:
		meetsOthers := !payload.Of(w.Write).OnlyReleases() || catalog.AlwaysInjected(w.Kind, string(list))
		c.RequireImpact("a controller sends it", w.In.IsReconciler())
		c.RequireImpact("someone else writes the list, or it holds on to a built-in object that is not its own",
			hasCompetingWriter.Or(tristate.Bool(isForeign && meetsOthers && !payload.IsOwnChild(w.Write))))
		return true
	case field.OwnerReferences:
		c.RequireImpact("a controller sends it", w.In.IsReconciler())
		c.RequireImpact("someone else writes the list, or it shares a built-in object with other owners", hasCompetingWriter.Or(tristate.Bool(isForeign)))
		return c.ExemptIf("it makes the object a child of its author", payload.Of(w.Write).MakesController(list))
	}
	lockedByHelper := w.IsByHelper() && catalog.ConditionLists.Has(string(list))
	return c.Require("the list is in a status, and no helper locks it", tristate.Bool(list.Under(field.Status) && !lockedByHelper)) &&
		c.Require("a controller sends it", w.In.IsReconciler()) &&
		c.Require("someone else writes the list", hasCompetingWriter)
}

// unsafeToLock returns the places of the bases that some patch could not be locked to: its version may not be
// current, or its conflict may not bring another pass of a reconciler, and with it a new read.
func unsafeToLock(p *report.Pass) map[source.Pos]bool {
	bases := map[source.Pos]bool{}
	for w := range p.Writes {
		if w.Base() == nil {
			continue
		}
		requeues := w.In.Controller != nil && errorflow.OnError(w.Write).ReachesCaller()
		if !requeues || !resourceversion.IsReadNearby(w.Write) || !resourceversion.IsCurrent(w.Write, true) {
			bases[w.Diff.At.Pos()] = true
		}
	}
	return bases
}

// lockAdvice says how to keep a patch from replacing a list.
func lockAdvice(w *model.Write) string {
	switch {
	case w.IsByHelper():
		return "the helper takes no lock, so send this list apart from it, by the client's Patch with MergeFromWithOptimisticLock"
	case payload.IsComputed(w.Write):
		return "put the resourceVersion of that read in the patch, and let a conflict lead to a new read"
	case w.Effect.Is(catalog.Mutates):
		return "use CreateOrUpdate, which sends the resourceVersion that it has read, and let a conflict lead to another pass"
	case !resourceversion.IsCurrent(w.Write, w.In.Controller != nil):
		return "read the object just before the change, and make the patch depend on the resourceVersion of that read"
	case resourceversion.SharesBase(w.Write):
		return "give this patch a base of its own with MergeFromWithOptimisticLock, and let a conflict lead to a new read"
	}
	return "patch with MergeFromWithOptimisticLock, and let a conflict lead to a new read"
}
