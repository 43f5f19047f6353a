package report

import (
	"cmp"
	"fmt"
	"iter"
	"slices"

	"golang.org/x/tools/go/analysis"

	"github.com/conflictlint/conflictlint/internal/analysis/model"
	"github.com/conflictlint/conflictlint/internal/analysis/source"
	"github.com/conflictlint/conflictlint/internal/analysis/tristate"
	"github.com/conflictlint/conflictlint/internal/analysis/valueflow"
	"github.com/conflictlint/conflictlint/internal/lint/check"
)

// Claim is a check's case about one piece of code. Needs and Unless state the fault, and Harm its cost.
//
// A claim that is refuted is dropped. One that is proved throughout has the check's level, and one whose harm
// is not shown, or that rests on a guess, is a note. One that needs an assumed premise (see tristate.Assume) is a note
// with a gap. One with an unknown premise makes no finding, but a gap.
type Claim struct {
	Kind    string // "import/path.Kind", or empty
	Subject string // the call or field that it is about; with the function, check and kind, its key in a baseline
	// Participants are the writers of a claim about several controllers. Each is a route of the finding.
	Participants []model.Participant
	// Fix makes the safe fix, or returns nil. It is called only for a finding that is reported.
	Fix func() *analysis.SuggestedFix

	pass     *Pass
	write    *model.Write // or nil
	check    string
	level    check.Level
	harmless bool           // Harm or Lower has made it a note
	premises []Premise      // kept only if there is a focus
	gaps     []tristate.Gap // of unknown premises
	doubt    string         // the first of those premises
	unproved []tristate.Gap // of an unknown harm

	executed []valueflow.Point // the evidence, all of which one execution must run
	witness  []string          // the conditions on inputs under which it does

	site    valueflow.Point // see At
	anchor  source.Pos      // the place of site
	fn      string          // the declaration around it
	pos     source.Pos      // where the finding stands
	fault   valueflow.Point // where its chain of calls ends
	calls   []model.Call
	cause   Cause
	sole    source.Pos // see Sole
	via     []source.Pos
	about   []source.Pos
	related []Related
	sources []Related // see Source
	message string
	outcome string // for a claim that holds and is not reported: why not

	wholePass source.Pos // see Item

	importedAt valueflow.Point // the point that was passed to At, if all the evidence lies within a call into an import
	isCapped   bool            // CapSeverity has made it a note

	// These make the routes of a finding.
	at              source.Pos // the point that was passed to At
	displaced       []*Claim
	needsStaleCache bool // see UnlessReadYourWrites
}

// Claim opens a claim of a check about a write, which may be nil.
func (p *Pass) Claim(name string, w *model.Write) *Claim {
	known, _ := check.Lookup(name)
	c := &Claim{pass: p, write: w, check: name, level: known.Level}
	if w != nil {
		c.Kind, c.executed = w.Kind, []valueflow.Point{w.At}
	}
	if p.focus != nil {
		p.opened = append(p.opened, c)
	}
	return c
}

// Require states something that must hold. It reports whether the claim can still stand.
func (c *Claim) Require(text string, holds tristate.Answer) bool {
	return c.premise(Needs, text, holds, holds)
}

// ExemptIf states an excuse. It reports whether the claim can still stand.
func (c *Claim) ExemptIf(text string, holds tristate.Answer) bool {
	if holds.IsYes() && holds.IsAssumed() {
		c.CapSeverity(check.Note, text, holds)
		return true
	}
	return c.premise(Unless, text, holds, tristate.Answer{Truth: holds.Not().Truth, Gaps: holds.Gaps})
}

// Finds is like Needs for something without which the rest of the claim cannot be stated, so that it ends the claim unless it is a Yes.
func (c *Claim) Finds(text string, holds tristate.Answer) bool {
	if c.Require(text, holds) && !holds.IsYes() {
		c.Reportf("")
	}
	return holds.IsYes()
}

// Each is like Finds for a search, and yields a claim of its own for each thing found.
func Each[T any](c *Claim, text string, found tristate.Found[T]) iter.Seq2[*Claim, T] {
	return func(yield func(*Claim, T) bool) {
		if len(found.Items) == 0 {
			c.Finds(text, found.Rest)
			return
		}
		c.Require(text, tristate.Bool(true))
		start := *c
		for i, item := range found.Items {
			if i > 0 {
				c = start.fork()
			}
			if !yield(c, item) {
				return
			}
		}
	}
}

func (c Claim) fork() *Claim {
	c.premises, c.gaps, c.unproved, c.related = slices.Clone(c.premises), slices.Clone(c.gaps), slices.Clone(c.unproved), slices.Clone(c.related)
	c.executed = slices.Clone(c.executed)
	if c.pass.focus != nil {
		c.pass.opened = append(c.pass.opened, &c)
	}
	return &c
}

// RequireImpact states what the fault costs. Where that is not shown, the finding is a note.
func (c *Claim) RequireImpact(text string, holds tristate.Answer) {
	c.record(Harm, text, holds)
	if holds.IsYes() {
		c.cite(holds)
	}
	if holds.IsYes() && !holds.IsAssumed() {
		return
	}
	if c.level > check.Note && !holds.IsNo() {
		c.unproved, c.doubt = holds.Gaps, cmp.Or(c.doubt, text)
	} else if holds.IsNo() {
		c.unproved = nil
	}
	c.level, c.harmless = check.Note, true
}

// CapSeverity caps the finding's level if something holds.
func (c *Claim) CapSeverity(level check.Level, text string, holds tristate.Answer) {
	if holds.IsYes() {
		c.record(Lowers, text, holds)
		c.cite(holds)
		c.level, c.harmless = min(c.level, level), c.harmless || level == check.Note
		c.isCapped = c.isCapped || level == check.Note
	}
}

// premise records an answer, given also as seen from the claim's side.
func (c *Claim) premise(role Role, text string, holds, supports tristate.Answer) bool {
	c.record(role, text, holds)
	switch supports.Truth {
	case tristate.Unknown:
		if c.gaps == nil {
			c.doubt = text
		}
		c.gaps = append(c.gaps, supports.Gaps...)
	case tristate.Yes:
		c.cite(supports)
		if supports.IsAssumed() {
			if c.level > check.Note && supports.Gaps != nil {
				c.unproved, c.doubt = supports.Gaps, cmp.Or(c.doubt, text)
			}
			c.level = check.Note
		}
	}
	return !supports.IsNo()
}

func (c *Claim) record(role Role, text string, holds tristate.Answer) {
	if c.pass.focus != nil {
		c.premises = append(c.premises, Premise{role, text, holds})
	}
}

// cite makes the reasons of an answer places of the finding.
func (c *Claim) cite(a tristate.Answer) {
	for _, r := range a.Because {
		c.AddRelatedPos(r.At, r.Text)
	}
}

// AddRelated adds a point of evidence, which must execute together with the rest.
func (c *Claim) AddRelated(at valueflow.Point, format string, args ...any) {
	c.requireExecution(at)
	c.AddRelatedPos(at.Pos(), fmt.Sprintf(format, args...))
}

// Source is like Relate for a place that has to change too, so that it is still named if the claim is folded into another.
func (c *Claim) Source(at valueflow.Point, text string) {
	c.AddRelated(at, "%s", text)
	c.sources = append(slices.Clip(c.sources), Related{at.Pos(), text})
}

// AddRelatedPos adds a related position that need not execute with the evidence.
func (c *Claim) AddRelatedPos(pos source.Pos, message string) {
	if pos.IsValid() {
		c.related = append(c.related, Related{pos, message})
	}
}

// Level returns the level that the claim has so far.
func (c *Claim) Level() check.Level { return c.level }

// Reportf words the finding and records it, unless no execution runs all its evidence.
func (c *Claim) Reportf(format string, args ...any) {
	if !c.findWitness() {
		return
	}
	c.message = fmt.Sprintf(format, args...)
	if c.importedAt.IsValid() {
		c.message = fmt.Sprintf("in %s, when called by %s, %s", c.importedAt.Func(), c.fn, c.message)
	}
	if !c.anchor.IsValid() && c.write != nil {
		c.place(c.pass.Model.Inside(c.write.At))
	}
	if c.anchor.IsValid() {
		c.pass.made = append(c.pass.made, c)
	}
}
