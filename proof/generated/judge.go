package generated

import (
	"fmt"
	"slices"
	"strings"

	"github.com/conflictlint/conflictlint/internal/lint/check"
	"github.com/conflictlint/conflictlint/proof/generated/observe"
	"github.com/conflictlint/conflictlint/proof/linter"
)

type observation = observe.Observation

// recurs reports whether so many late passes show a habit. A shuffled list may come out the same by chance, so not all need to.
func recurs(passes int) bool { return passes >= 2 }

func loops(o observation) bool   { return recurs(o.Waking) }
func churns(o observation) bool  { return recurs(o.Changing) }
func resends(o observation) bool { return recurs(o.Sending) }
func loses(o observation) bool   { return !o.Stored || o.Unmarked }

func overlooksFailure(o observation) bool { return o.AfterFailure != nil && !o.AfterFailure.Noticed }
func losesToFailure(o observation) bool   { return overlooksFailure(o) && !o.AfterFailure.Stored }

// harm is something that a run can show, and the checks that should then report the program.
type harm struct {
	name   string
	shows  func(observation) bool
	checks []string
}

var (
	loopChecks  = []string{"statuswrite/unstable-value", "statuswrite/unstable-order", "statuswrite/flip-flop"}
	errorChecks = []string{"uncheckederr/discarded", "uncheckederr/swallowed", "uncheckederr/overwritten", "rawupdate/unretried"}
	lossChecks  = []string{"lostwrite/wrong-endpoint", "lostwrite/clobbered", "lostwrite/empty-patch", "lostwrite/unsaved"}

	harms = []harm{
		{"loops", loops, loopChecks},
		{"loses its change", loses, append([]string{"lostwrite/refused-patch", "statuswrite/broken-guard", "rawupdate/stale-object"}, lossChecks...)},
		{"loses it when a write fails", losesToFailure, errorChecks},
	}
)

// verdict is what a run makes of a finding.
type verdict string

const (
	confirmed verdict = "confirmed"
	refuted   verdict = "refuted"
	untried   verdict = "untried" // the run did not bring about what the finding needs
)

func verdictOf(shown bool) verdict {
	if shown {
		return confirmed
	}
	return refuted
}

// judge holds a failing finding against a run.
func judge(f linter.Finding, o observation) verdict {
	switch name := f.Check; {
	case slices.Contains(loopChecks, name) && f.Level == "error":
		return verdictOf(loops(o))
	case name == "statuswrite/unstable-order" && !strings.Contains(f.Message, "wakes its watchers"):
		return verdictOf(resends(o)) // it says no more of an order that only the guard sees
	case slices.Contains(loopChecks, name):
		return verdictOf(churns(o))
	case name == "lostwrite/clobbered":
		return verdictOf(loses(o) || !o.AtOnce) // a later pass may skip the call that wipes the change
	case slices.Contains(lossChecks, name):
		return verdictOf(loses(o))
	case slices.Contains(errorChecks, name) && o.AfterFailure != nil:
		return verdictOf(overlooksFailure(o))
	case name == "statuswrite/unguarded", name == "statuswrite/defaulted-guard":
		return verdictOf(resends(o))
	case name == "statuswrite/broken-guard":
		return verdictOf(resends(o) || loses(o))
	case name == "lostwrite/refused-patch" && (o.Refused > 0 || o.Stored || resends(o)): // or else it was never sent
		return verdictOf(o.Refused > 0)
	case name == "rawupdate/stale-object":
		return verdictOf(o.Conflicts > 0)
	case name == "rawupdate/stale-retry" && o.AfterRival != nil:
		return verdictOf(!o.AfterRival.AtOnce)
	}
	return untried
}

// failing returns the findings that fail a run and state a harm, which the rule of policy does not.
func (r Result) failing() []linter.Finding {
	return slices.DeleteFunc(slices.Clone(r.Findings), func(f linter.Finding) bool { return !f.Fails() || f.Check == check.Policy })
}

func (h harm) isAmong(findings []linter.Finding) bool {
	return slices.ContainsFunc(findings, func(f linter.Finding) bool { return slices.Contains(h.checks, f.Check) })
}

// Refutations names the failing findings that the run refutes.
func (r Result) Refutations() (all []string) {
	for _, f := range r.failing() {
		if judge(f, r.Seen) == refuted {
			all = append(all, fmt.Sprintf("the run refutes the %s of %s", f.Level, f.Check))
		}
	}
	slices.Sort(all)
	return slices.Compact(all)
}

// Misses names the harms that the run shows, and no failing finding of a fitting check reports.
func (r Result) Misses() (all []string) {
	for _, h := range harms {
		if h.shows(r.Seen) && !h.isAmong(r.failing()) {
			all = append(all, "unreported, it "+h.name)
		}
	}
	return all
}

// Disagreements returns the refutations and the misses.
func (r Result) Disagreements() []string { return append(r.Refutations(), r.Misses()...) }
