package report

import (
	"path"
	"slices"

	"github.com/conflictlint/conflictlint/internal/analysis/model"
	"github.com/conflictlint/conflictlint/internal/analysis/source"
	"github.com/conflictlint/conflictlint/internal/analysis/tristate"
	"github.com/conflictlint/conflictlint/internal/analysis/valueflow"
	"github.com/conflictlint/conflictlint/internal/lint/check"
	"github.com/conflictlint/conflictlint/internal/lint/config"
)

// Route is a call chain by which one entry point reaches a defect with one kind. A finding stands for all the routes
// to its cause, so a comparison with a base revision needs them to detect a new caller.
type Route struct {
	Check string       // not the finding's, if that has displaced the claim
	Kind  string       // empty if it is unknown
	Calls []model.Call // never empty
	At    source.Pos   // the point that was passed to Claim.At
	Level check.Level
	Fails bool

	// These describe the finding for this route. Message is empty if only the finding's own description applies.
	Pos     source.Pos
	Message string
	Related []Related
}

// delegate refutes the claim for the given reason, and records it as a route to a defect at a point in another package.
func (c *Claim) delegate(at valueflow.Point, reason string) {
	c.ExemptIf(reason, tristate.True(at.Pos(), "it is here"))
	c.message = ""
	if !at.IsValid() {
		return
	}
	delegated := &Claim{write: c.write, check: c.check, Kind: c.Kind, at: at.Pos(), fault: at}
	if c.write != nil {
		delegated.fault = c.write.At
	}
	c.pass.delegated = append(c.pass.delegated, delegated)
}

// routeSet collects routes, and keeps the first for each check, entry point, kind and defect.
type routeSet struct {
	routes []Route
	seen   map[routeKey]bool
}

type routeKey struct {
	check, file, function, kind string
	at                          source.Pos
}

// add adds r once for each of kinds, or as it is if there are none.
func (s *routeSet) add(r Route, kinds []string) {
	if len(r.Calls) == 0 {
		return
	}
	if r.Kind != "" || len(kinds) == 0 {
		kinds = []string{r.Kind}
	}
	if s.seen == nil {
		s.seen = map[routeKey]bool{}
	}
	for _, r.Kind = range kinds {
		if key := (routeKey{r.Check, r.Calls[0].Pos.File, r.Calls[0].Func, r.Kind, r.At}); !s.seen[key] {
			s.seen[key], s.routes = true, append(s.routes, r)
		}
	}
}

// addClaim completes r from c and adds it, unless c is a test that calls production code.
func (s *routeSet) addClaim(r Route, c *Claim) {
	if c.fault.IsValid() && c.fault.F.Graph.Root.Fn.Test && !c.fault.F.Fn.Test && (!c.site.IsValid() || !c.site.F.Fn.Test) {
		return
	}
	var kinds []string
	if c.write != nil {
		kinds = c.write.Kinds
	}
	r.Check, r.Kind, r.Calls, r.At = c.check, c.Kind, c.chain(), c.at
	s.add(r, kinds)
}

// collectRoutes returns the routes of the claims of f, and of the claims that those have displaced.
func (j *judge) collectRoutes(f *fault) []Route {
	var set routeSet
	for _, c := range f.claims {
		for _, p := range c.Participants {
			level := check.Note
			if p.IsWorst {
				level = c.level
			}
			set.add(Route{Check: c.check, Kind: c.Kind, Calls: p.Calls, Level: level, Fails: j.Settings.Fails(level)}, nil)
		}
		set.addClaim(Route{Level: c.level, Fails: j.Settings.Fails(c.level), Pos: c.pos, Message: c.message, Related: c.evidence()}, c)
		for _, other := range c.displaced {
			level := min(c.level, other.level)
			set.addClaim(Route{Level: level, Fails: j.Settings.Fails(level)}, other)
		}
	}
	return set.routes
}

// collectDelegatedRoutes returns the routes to defects in other packages, from the files on which their checks run.
func (j *judge) collectDelegatedRoutes() []Route {
	var set routeSet
	for _, c := range j.delegated {
		known, _ := check.Lookup(c.check)
		root := c.fault.F.Graph.Root.Fn
		if j.Settings.Level(c.check, known.Level, config.Site{File: root.Pos.File, Kind: c.Kind, Test: root.Test}) != check.Off {
			set.addClaim(Route{}, c)
		}
	}
	return set.routes
}

// AttachDelegatedRoutes adds each delegated route to the findings of its check at its defect. If that check has been
// displaced there, the route goes to the findings of the same analyzer.
func (s *Summary) AttachDelegatedRoutes() {
	findingsAt := map[source.Pos][]*Item{}
	for i := range s.Findings {
		it := &s.Findings[i]
		it.Routes = slices.Clip(it.Routes)
		for _, r := range it.Routes {
			if r.At.IsValid() && !slices.Contains(findingsAt[r.At], it) {
				findingsAt[r.At] = append(findingsAt[r.At], it)
			}
		}
	}
	for _, r := range s.Delegated {
		isReported := slices.ContainsFunc(findingsAt[r.At], func(it *Item) bool { return it.Check == r.Check })
		for _, it := range findingsAt[r.At] {
			isSameKind := it.Cause.Kind == "" || it.Cause.Kind == r.Kind
			if isSameKind && (it.Check == r.Check || !isReported && path.Dir(it.Check) == path.Dir(r.Check)) {
				r.Level, r.Fails = it.Level, it.Fails
				it.Routes = append(it.Routes, r)
			}
		}
	}
	s.Delegated = nil
}
