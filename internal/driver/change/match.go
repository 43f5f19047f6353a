package change

import (
	"cmp"
	"path"
	"slices"

	"github.com/conflictlint/conflictlint/internal/analysis/source"
	"github.com/conflictlint/conflictlint/internal/lint/check"
	"github.com/conflictlint/conflictlint/internal/lint/report"
)

// fault is a finding, with the code that identifies it.
type fault struct {
	report.Item
	site, cause spot         // where it stands, and the line to change
	entry       *declaration // where its calls start
	twin        *fault       // the same fault in the other state
}

// spot is a call or a field in a declaration.
type spot struct {
	in      *declaration
	subject string
	word    int
}

// likeness compares the lines of two spots, and the code around them.
func (s spot) likeness(other spot) float64 {
	return (s.in.line(s.word).similarity(other.in.line(other.word)) + s.surroundings().similarity(other.surroundings())) / 2
}

func (s spot) surroundings() profile { return s.in.surroundings(s.word) }

func (s *state) spot(pos source.Pos, subject string) spot {
	in := s.around(pos)
	return spot{in, subject, in.wordAt(pos, lastName(subject))}
}

func (s *state) fault(it report.Item) *fault {
	f := &fault{Item: it, site: s.spot(it.Pos, it.Key.Subject)}
	f.cause, f.entry = f.site, f.site.in
	if line := it.Cause.Line; line.IsValid() {
		subject := it.Key.Subject
		for _, call := range it.Calls {
			if call.Pos.File == line.File && call.Pos.Line == line.Line {
				subject = cmp.Or(call.Callee, subject)
			}
		}
		f.cause = s.spot(line, subject)
	}
	if len(it.Calls) > 0 {
		f.entry = s.around(it.Calls[0].Pos)
	}
	return f
}

// Verdict says whether a change has introduced a finding.
type Verdict struct {
	IsNew     bool
	NewRoutes []report.Route // set if the defect is old and only these routes to it are new; the most severe is first
}

// Classify returns a verdict for each finding in after. A finding is new if it is the twin of no finding in before, if
// it fails the run and its twin did not, or if it has a new route. A finding has at most one twin, so a copy is new.
func (c *Change) Classify(before, after []report.Item) []Verdict {
	byCheck := map[string]*pairing{}
	faults := make([]*fault, len(after))
	for i, it := range after {
		if byCheck[it.Check] == nil {
			byCheck[it.Check] = &pairing{Change: c}
		}
		faults[i] = c.after.fault(it)
		byCheck[it.Check].now = append(byCheck[it.Check].now, faults[i])
	}
	for _, it := range withHidden(before) {
		if p := byCheck[it.Check]; p != nil {
			p.old = append(p.old, c.before.fault(it))
		}
	}
	for _, p := range byCheck {
		for _, rule := range []func(old, now *fault) bool{p.inSameFunction, p.inRenamedFunction, p.hasSameCause, p.hasMoved} {
			p.pair(rule)
		}
	}
	verdicts := make([]Verdict, len(after))
	for i, f := range faults {
		if f.twin == nil || f.Fails && !f.twin.Fails {
			verdicts[i].IsNew = true
		} else if routes := byCheck[f.Check].findNewRoutes(f, before); routes != nil {
			verdicts[i] = Verdict{true, routes}
		}
	}
	return verdicts
}

// hidesCheck reports whether a finding of the check name covers or displaces one of the check other at the same line.
func hidesCheck(name, other string) bool {
	return check.Covers(name, other) || other == check.Policy && path.Dir(name) == path.Dir(other)
}

// withHidden adds the findings that others have told or displaced. One comes to light when the graver fault at its
// line is mended, and is not to be blamed on that.
func withHidden(findings []report.Item) []report.Item {
	type key struct {
		check, kind string
		line        source.Pos
	}
	seen := map[key]bool{}
	for _, it := range findings {
		seen[key{it.Check, it.Cause.Kind, it.Cause.Line}] = true
	}
	all := slices.Clone(findings)
	for _, it := range findings {
		for _, other := range check.All() {
			if k := (key{other.Name, it.Cause.Kind, it.Cause.Line}); !seen[k] && hidesCheck(it.Check, other.Name) {
				hidden := it
				hidden.Check, hidden.Cause.Path = other.Name, ""
				all, seen[k] = append(all, hidden), true
			}
		}
	}
	return all
}

// pairing holds the faults of one check.
type pairing struct {
	*Change
	old, now []*fault
}

// pair makes twins of the faults that have none yet and that meet a rule, starting with those whose code is most alike.
func (p *pairing) pair(rule func(old, now *fault) bool) {
	type candidate struct {
		old, now *fault
		likeness float64
		distance int
	}
	var candidates []candidate
	for _, old := range p.old {
		for _, now := range p.now {
			if old.twin == nil && now.twin == nil && rule(old, now) && p.concernsSame(old.Cause, now.Cause) {
				likeness := old.site.likeness(now.site)
				if old.Cause.Kind == now.Cause.Kind && old.Key.Subject == now.Key.Subject {
					likeness++
				}
				candidates = append(candidates, candidate{old, now, likeness, max(old.site.word-now.site.word, now.site.word-old.site.word)})
			}
		}
	}
	slices.SortStableFunc(candidates, func(a, b candidate) int {
		return cmp.Or(cmp.Compare(b.likeness, a.likeness), cmp.Compare(a.distance, b.distance))
	})
	for _, c := range candidates {
		if c.old.twin == nil && c.now.twin == nil {
			c.old.twin, c.now.twin = c.now, c.old
		}
	}
}

// concernsSame reports whether two causes are about one kind and field. A kind may move, or become known.
func (p *pairing) concernsSame(old, now report.Cause) bool {
	return (old.Kind == "" || now.Kind == "" || p.isSameKind(old.Kind, now.Kind)) && p.sameNames(string(old.Path), string(now.Path))
}

func (p *pairing) isSameKind(old, now string) bool { return p.sameNames(lastName(old), lastName(now)) }

func (p *pairing) inSameFunction(old, now *fault) bool {
	return old.site.in.id == now.site.in.id && p.isSameSpot(old.site, now.site)
}

func (p *pairing) inRenamedFunction(old, now *fault) bool { return p.isSameSpot(old.site, now.site) }

// hasSameCause holds where a package's border has moved across the way to a fault, and its finding with it.
func (p *pairing) hasSameCause(old, now *fault) bool {
	standsElsewhere := old.site.in != old.cause.in || now.site.in != now.cause.in
	return standsElsewhere && p.corresponds(old.entry, now.entry) && p.isSameSpot(old.cause, now.cause)
}

func (p *pairing) isSameSpot(old, now spot) bool {
	return p.corresponds(old.in, now.in) && p.sameNames(old.subject, now.subject) && !p.isMendedBeside(old, now)
}

// isMendedBeside reports whether a function makes a call several times, and the one that was at fault is now another, sound one.
func (p *pairing) isMendedBeside(old, now spot) bool {
	name := lastName(now.subject)
	if now.in.count(name) <= old.in.count(lastName(old.subject)) && now.in.text != old.in.text {
		return false // no call was added, so the faulty one may just have been edited
	}
	was := old.surroundings()
	likeness := was.similarity(now.surroundings())
	return slices.ContainsFunc(now.in.occurrences(name), func(i int) bool {
		isFaulty := slices.ContainsFunc(p.now, func(f *fault) bool {
			return f.site.in == now.in && f.site.word == i || f.cause.in == now.in && f.cause.word == i
		})
		return !isFaulty && was.similarity(now.in.surroundings(i)) > likeness
	})
}

// hasMoved holds where the faulty statement has gone to another function.
func (p *pairing) hasMoved(old, now *fault) bool {
	return p.isMovedSpot(old.site, now.site) || p.corresponds(old.entry, now.entry) && p.isMovedSpot(old.cause, now.cause)
}

// sameCode is the similarity from which a statement counts as pasted from elsewhere.
const sameCode = 0.8

func (p *pairing) isMovedSpot(old, now spot) bool {
	if !old.in.inChangedFile || !now.in.inChangedFile || !p.sameNames(old.subject, now.subject) {
		return false
	}
	source, target := p.counterpart(old.in, p.before, p.after), p.counterpart(now.in, p.after, p.before)
	hasLeft := source.count(lastName(now.subject)) < old.in.count(lastName(old.subject))
	hasArrived := now.in.count(lastName(now.subject)) > target.count(lastName(old.subject))
	isExtracted, isInlined := source.count(now.in.callName) > 0, target.count(old.in.callName) > 0
	return hasLeft && hasArrived && (isExtracted || isInlined || old.surroundings().similarity(now.surroundings()) >= sameCode)
}
