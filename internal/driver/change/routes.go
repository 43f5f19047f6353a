package change

import (
	"cmp"
	"slices"

	"github.com/conflictlint/conflictlint/internal/lint/report"
)

// route is a route of a finding, with the declarations of its call chain.
type route struct {
	report.Route
	functions []*declaration
}

func (r *route) entry() *declaration { return r.functions[0] }

func (s *state) resolveRoutes(routes []report.Route) []*route {
	resolved := make([]*route, len(routes))
	for i, r := range routes {
		resolved[i] = &route{Route: r}
		for _, call := range r.Calls {
			resolved[i].functions = append(resolved[i].functions, s.around(call.Pos))
		}
	}
	return resolved
}

// findNewRoutes returns the routes of f, which has a twin, that the base lacks: those from another entry point or with
// another kind, and those that have begun to fail. The most severe is first. before has all the findings of the base.
func (p *pairing) findNewRoutes(f *fault, before []report.Item) (added []report.Route) {
	now, old := dropInnerRoutes(p.after.resolveRoutes(f.Routes)), p.collectOldRoutes(f, before)
	formerEntries := p.matchEntries(f, old, now)
	for _, r := range now {
		if !p.isOldRoute(r, formerEntries[r.entry()], old, now) {
			added = append(added, r.Route)
		}
	}
	slices.SortStableFunc(added, func(a, b report.Route) int { return cmp.Compare(b.Level, a.Level) })
	return added
}

// dropInnerRoutes removes each route that starts in a function through which another route passes with its kind. A
// helper is an entry point only while its callers are in other packages, so a move must not make it a new one.
func dropInnerRoutes(routes []*route) []*route {
	type use struct {
		function *declaration
		kind     string
	}
	isCalled := map[use]bool{}
	for _, r := range routes {
		for _, d := range r.functions {
			if d != r.entry() {
				isCalled[use{d, r.Kind}], isCalled[use{d, ""}] = true, true
			}
		}
	}
	outer := slices.DeleteFunc(slices.Clone(routes), func(r *route) bool { return isCalled[use{r.entry(), r.Kind}] })
	if len(outer) == 0 { // the entry points are mutually recursive
		return routes
	}
	return outer
}

// collectOldRoutes returns the routes of the base that may have become those of f: all to its twin's line, and those to
// a like statement that is gone, as when several copies are merged into one helper.
func (p *pairing) collectOldRoutes(f *fault, before []report.Item) []*route {
	routes := slices.Clone(f.twin.Routes)
	for _, it := range before {
		if it.Cause.Line == f.twin.Cause.Line && it.Check != f.Check {
			routes = append(routes, it.Routes...)
		}
	}
	for _, old := range p.old {
		if old.twin == nil && p.concernsSame(old.Cause, f.Cause) && p.sameNames(old.cause.subject, f.cause.subject) {
			routes = append(routes, old.Routes...)
		}
	}
	return p.before.resolveRoutes(routes)
}

// matchEntries maps the entry point of each route in now to the function on a route in old that it was, if any. No
// function is matched twice, so a copy of a renamed caller is new.
func (p *pairing) matchEntries(f *fault, old, now []*route) map[*declaration]*declaration {
	type candidate struct {
		old, now *declaration
		score    float64
	}
	byID := map[id]*declaration{}
	for _, r := range old {
		for _, d := range r.functions {
			byID[d.id] = d
		}
	}
	former := map[*declaration]*declaration{}
	var candidates []candidate
	for _, r := range now {
		entry := r.entry()
		if former[entry] = byID[entry.id]; former[entry] != nil {
			continue
		}
		for _, d := range byID {
			// If the faulty statement has moved between two entry points, the pairing of the findings has accepted that.
			isPaired := d == f.twin.site.in && entry == f.site.in
			if (isPaired || p.corresponds(d, entry)) && p.isOldRoute(r, d, old, now) {
				score := p.similarity(d, entry)
				if isPaired || d.name == entry.name {
					score++
				}
				candidates = append(candidates, candidate{d, entry, score})
			}
		}
	}
	slices.SortStableFunc(candidates, func(a, b candidate) int {
		return cmp.Or(cmp.Compare(b.score, a.score), cmp.Compare(a.old.file, b.old.file), cmp.Compare(a.old.first, b.old.first),
			cmp.Compare(a.now.file, b.now.file), cmp.Compare(a.now.first, b.now.first))
	})
	isTaken := map[*declaration]bool{}
	for _, c := range candidates {
		if former[c.now] == nil && !isTaken[c.old] {
			former[c.now], isTaken[c.old] = c.old, true
		}
	}
	return former
}

// isOldRoute reports whether a route in old, through the function formerEntry, accounts for r.
func (p *pairing) isOldRoute(r *route, formerEntry *declaration, old, now []*route) bool {
	if formerEntry == nil {
		return false
	}
	return slices.ContainsFunc(old, func(was *route) bool {
		isOnRoute := slices.ContainsFunc(was.functions, func(d *declaration) bool { return d.id == formerEntry.id })
		if !isOnRoute || r.Fails && !was.Fails || was.Check != r.Check && !hidesCheck(was.Check, r.Check) {
			return false
		}
		if p.isSameKind(was.Kind, r.Kind) {
			return true
		}
		// A kind may become known or unknown, but only if the old route is not still there beside r.
		return (was.Kind == "" || r.Kind == "") && !slices.ContainsFunc(now, func(other *route) bool {
			return other.entry() == r.entry() && p.isSameKind(was.Kind, other.Kind)
		})
	})
}
