package writefight

import (
	"fmt"
	"strings"

	"github.com/conflictlint/conflictlint/internal/analysis/field"
	"github.com/conflictlint/conflictlint/internal/analysis/model"
	"github.com/conflictlint/conflictlint/internal/analysis/tristate"
	"github.com/conflictlint/conflictlint/internal/lint/report"
)

// How badly two controllers that Update one status get on.
const (
	apart    = iota // they never write the same object, or write the same to it
	conflict        // they may conflict, and each copes
	harmful
)

// sharedStatus reports controllers that each Update the whole status of one kind.
func sharedStatus(p *report.Pass) {
	for _, group := range p.Model.Groups(func(r *model.Request) string { return map[bool]string{true: "status"}[r.Raw || replaces(r)] }) {
		pairs := p.Model.WorstPair(group, harmful, score)
		if pairs.Items == nil && p.Settings.IsShared(group[0].Kind) {
			sharedWithOthers(p, group)
			continue
		}
		const premise = "this package is the first to see two controllers Update this status"
		for c, pair := range report.Each(groupClaim(p, "writefight/shared-status", group), premise, pairs) {
			if fight(p, c, pair, group) {
				c.RequireImpact("they write the same objects, and one replaces the status or loses its conflict", tristate.Bool(score(pair) == harmful))
				c.Reportf("%s each send a raw status Update of %s, so %s; have each change only its own fields, under a retry, or by apply if the role has the patch verb",
					all(pair, group), report.Noun(c.Kind), effect(pair))
			}
		}
	}
}

func replaces(r *model.Request) bool { return r.Sends.Replaces(field.Status) }

// agree reports whether two writers run the same retried code, and so both send the status that it works out.
func agree(pair model.Pair) bool {
	a, b := pair.First.Request, pair.Second.Request
	return a.Pos == b.Pos && !a.Raw && !b.Raw && a.Sends.BuiltAt == b.Sends.BuiltAt
}

func score(pair model.Pair) int {
	a, b := pair.First, pair.Second
	x, y := a.Sends.Object, b.Sends.Object
	isOneReconciler := a.Controller.Pos == b.Controller.Pos // whose instances share out the objects
	if isOneReconciler || agree(pair) || x != "" && y != "" && x != y {
		return apart
	}
	bothWatch := a.Watch(a.Kind) != nil && b.Watch(b.Kind) != nil
	sameObjects := x != "" && x == y || bothWatch
	// A conflict that is not retried is a fault of the pair only if they keep meeting.
	keepMeeting := x != "" || a.Reconciles(a.Kind) && b.Reconciles(b.Kind)
	loses := (a.Lost || b.Lost) && keepMeeting
	if sameObjects && (replaces(a.Request) || replaces(b.Request) || loses) {
		return harmful
	}
	return conflict
}

func effect(pair model.Pair) string {
	switch {
	case score(pair) != harmful:
		return "their writes to one object conflict"
	case replaces(pair.First.Request) || replaces(pair.Second.Request):
		return "one replaces the whole status and undoes the other's fields"
	case pair.First.Lost:
		return "their writes to one object conflict, and " + pair.First.Name + " does not retry"
	}
	return "their writes to one object conflict, and " + pair.Second.Name + " does not retry"
}

// sharedWithOthers reports a lone writer of a kind that the settings say has writers in other repositories.
func sharedWithOthers(p *report.Pass, group []model.Writer) {
	for _, w := range group {
		if !w.Own {
			continue
		}
		c := groupClaim(p, "writefight/shared-status", []model.Writer{w})
		if c.Require("it replaces the status, or loses its conflict", tristate.Bool(replaces(w.Request) || w.Lost)) && fight(p, c, model.Pair{First: w, Second: w}, nil) {
			c.AddRelatedPos(w.Controller.Pos, "the controller starts here")
			c.Reportf("%s Updates the status of %s, which others write too, so one side's change can be lost; change only your own fields, under a retry, or by apply if the role has the patch verb",
				w.Name, report.Noun(c.Kind))
		}
	}
}

// all names two controllers, and the others in their group that reconcile the kind or write the same named object.
func all(pair model.Pair, group []model.Writer) string {
	var names []string
	named := map[string]bool{}
	for _, w := range group {
		inPair := w == pair.First || w == pair.Second
		sameObject := w.Sends.Object != "" && w.Sends.Object == pair.First.Sends.Object
		if !named[w.Name] && (inPair || sameObject || w.Reconciles(w.Kind)) {
			named[w.Name], names = true, append(names, w.Name)
		}
	}
	switch last := len(names) - 1; {
	case last == 0:
		return "instances of " + names[0]
	case last > 3:
		return fmt.Sprintf("%s and %d more", strings.Join(names[:3], ", "), last-2)
	default:
		return strings.Join(names[:last], ", ") + " and " + names[last]
	}
}
