package report

import (
	"cmp"
	"maps"
	"slices"

	"golang.org/x/tools/go/analysis"

	"github.com/conflictlint/conflictlint/internal/analysis/model"
	"github.com/conflictlint/conflictlint/internal/analysis/source"
	"github.com/conflictlint/conflictlint/internal/lint/check"
)

// The first package that proves a defect reports it. A package may lack the kind, the controller or the argument values
// that prove a defect in its own code, so an importer delegates a claim only to a package that has exported it as a fact.

// Fact lists the defects that one analyzer has claimed in a package and in all its imports, since go vet drops the
// facts of indirect imports. It does not depend on levels in the settings, on directives or on the baseline: a
// suppressed finding must not reappear in an importer. Its types are registered with encoding/gob.
type Fact interface {
	analysis.Fact
	isDefectFact()
}

type defectFact[Tag any] struct{ Defects []defect }

func (*defectFact[Tag]) AFact()        {}
func (*defectFact[Tag]) isDefectFact() {}

// defect is a claim as importers see it.
type defect struct {
	Check    string
	Cause    Cause
	At       source.Pos // the point that was passed to Claim.At, with no length
	Strength strength
}

// strength says how far a claim is proved. An importer reports a defect again only with a greater strength.
type strength uint8

const (
	undecided      strength = iota // a premise is unknown, so there is only a gap
	impactUnproved                 // a note, which a caller's context may turn into a failing finding
	decided                        // a failing finding, or a note by a reason that callers may not see, such as a comment
)

func (c *Claim) describeDefect() defect {
	d := defect{Check: c.check, Cause: c.cause, At: c.at, Strength: impactUnproved}
	d.At.Len = 0
	switch {
	case c.gaps != nil:
		d.Strength = undecided
	case c.level > check.Note || c.isCapped && !c.importedAt.IsValid():
		d.Strength = decided
	}
	return d
}

// isSameAs reports whether d, which an import has claimed, is the defect other, whose kind and field may be more specific.
func (d defect) isSameAs(other defect) bool {
	isSameKind := d.Cause.Kind == "" || d.Cause.Kind == other.Cause.Kind
	isSamePosition := d.Cause.Line == other.Cause.Line || d.At == other.At
	return d.Check == other.Check && isSameKind && isSamePosition && d.Cause.Path.Overlaps(other.Cause.Path)
}

type defectSet map[defect]bool

func (s defectSet) addClaims(claims []*Claim) {
	for _, c := range claims {
		s[c.describeDefect()] = true
	}
}

func (s defectSet) sort() []defect {
	return slices.SortedFunc(maps.Keys(s), func(a, b defect) int {
		return cmp.Or(cmp.Compare(b.Strength, a.Strength), cmp.Compare(a.Check, b.Check), a.At.Compare(b.At),
			a.Cause.Line.Compare(b.Cause.Line), cmp.Compare(a.Cause.Kind, b.Cause.Kind), cmp.Compare(a.Cause.Path, b.Cause.Path))
	})
}

func importDefects[Tag any](pass *analysis.Pass) defectSet {
	defects := defectSet{}
	for _, pkg := range pass.Pkg.Imports() {
		if fact := new(defectFact[Tag]); pass.ImportPackageFact(pkg, fact) {
			for _, d := range fact.Defects {
				defects[d] = true
			}
		}
	}
	return defects
}

func exportDefects[Tag any](pass *analysis.Pass, defects defectSet) {
	if len(defects) > 0 && pass.ResultOf[model.Analyzer].(*model.Package).IsOwn {
		pass.ExportPackageFact(&defectFact[Tag]{defects.sort()})
	}
}

// delegateProvedClaims removes the claims about imported code that add nothing to the imported defects. One that is
// stronger takes the cause of the imported defect, so that the command shows the two as one entry.
func (p *Pass) delegateProvedClaims(imported defectSet) {
	if !slices.ContainsFunc(p.made, func(c *Claim) bool { return c.importedAt.IsValid() }) {
		return
	}
	strongestFirst := imported.sort()
	var delegated []*Claim
	p.made = slices.DeleteFunc(p.made, func(c *Claim) bool {
		if !c.importedAt.IsValid() {
			return false
		}
		own := c.describeDefect()
		i := slices.IndexFunc(strongestFirst, func(d defect) bool { return d.isSameAs(own) })
		isProved := i >= 0 && strongestFirst[i].Strength >= own.Strength
		isDisplaced := slices.ContainsFunc(delegated, func(earlier *Claim) bool {
			return earlier.gaps == nil && earlier.displaces(c) && (earlier.cause == c.cause || c.sole.IsValid() && earlier.sole == c.sole)
		})
		if isProved || isDisplaced {
			c.delegate(c.importedAt, "the defect lies wholly in another package, and an import reports it")
			delegated = append(delegated, c)
			return true
		}
		if i >= 0 {
			c.cause = strongestFirst[i].Cause
		}
		return false
	})
}
