package convergence

import (
	"slices"

	"github.com/conflictlint/conflictlint/internal/analysis/catalog"
	"github.com/conflictlint/conflictlint/internal/analysis/field"
	"github.com/conflictlint/conflictlint/internal/analysis/provenance"
	"github.com/conflictlint/conflictlint/internal/analysis/valueflow"
)

// A long pass has many writes that touch what a branch reads, most of them behind guards of their own. This file says
// which of them can close the way that the branch has taken.

// known holds the answers for one branch and goal, which are the same for each of the many places that it reads.
type known struct {
	withGoal, answering map[valueflow.Point]bool
	along               map[*valueflow.Write]bool
	settled             map[string]bool
	steps               int
}

func remember[K comparable](answers *map[K]bool, key K, ask func() bool) bool {
	is, ok := (*answers)[key]
	if !ok {
		if *answers == nil {
			*answers = map[K]bool{}
		}
		is = ask()
		(*answers)[key] = is
	}
	return is
}

// comesAlong reports whether a write is sent in every pass that comes to the goal.
func (r replay) comesAlong(w *valueflow.Write) bool {
	return w == r.w || remember(&r.known.along, w, func() bool { return valueflow.Dominates(w.Sent, r.goal) || valueflow.IsPostDominatedBy(r.goal, w.Sent) })
}

// isSettledSide reports whether the branch's other outcome leads to a write of a kind, and this one does not.
// The other is then the one that puts things right, and this one is how they stay.
func (r replay) isSettledSide(kind string) bool {
	if r.branch.IsLoop() || kind == "" {
		return false
	}
	f, other := r.branch.F, r.branch.Other()
	putsRight := func(w *valueflow.Write) bool {
		at := w.At.In(f)
		return w != r.w && at.IsValid() && f.Fn.Graph().IsOnSuccessPath(at.Instr().Block) && leadsOnlyTo(other, at.Instr().Block, r.goal.In(f))
	}
	return remember(&r.known.settled, kind, func() bool { return slices.ContainsFunc(provenance.WritesOfKind(f.Graph, kind), putsRight) })
}

// leadsOnlyTo reports whether an outcome is one of those that decide that a block runs, which is not on the way to a point.
func leadsOnlyTo(c valueflow.Cond, b int32, goal valueflow.Point) bool {
	g, arm := c.F.Fn.Graph(), c.F.Fn.Target(c.Edge)
	if goal.IsValid() && g.Dominates(arm, goal.Instr().Block) {
		return false
	}
	return g.Dominates(arm, b) && (g.EnteredOnlyFrom(arm, c.Block) || slices.Contains(g.GetSuccessDependences(arm), c.Edge))
}

// changesExistence reports whether a Create or a Delete can change what the branch has found. An object that the
// pass goes on to update is not the one that it creates or prunes.
func (r replay) changesExistence(w *valueflow.Write) bool {
	if !r.inPass(w.Sent) {
		return false
	}
	if r.w.Modifies() && w.Kind == r.w.Kind {
		return w.Verb == catalog.Delete && valueflow.IsPostDominatedBy(r.w.Sent, w.Sent)
	}
	return r.comesAlong(w) || !r.isSettledSide(w.Kind)
}

// leavesSetting reports whether the branch reads a setting in a custom resource's spec, and a change to that is no
// answer to the branch. Code that fills in defaults or migrates a version does so before, or on occasions of its own.
func (r replay) leavesSetting(l valueflow.Loc, change valueflow.Point, writes ...*valueflow.Write) bool {
	if !provenance.IsSetting(l) || l.Path == field.Spec || slices.Contains(writes, r.w) {
		return false
	}
	return !remember(&r.known.answering, change, func() bool {
		return valueflow.IsPostDominatedBy(r.goal, change) || change.Within(r.branch.F) && slices.Contains(change.GetControlConditions(r.branch.F), r.branch)
	})
}
