package report

import (
	"cmp"
	"slices"

	"github.com/conflictlint/conflictlint/internal/lint/check"
)

// fault holds the claims of one check that have one cause, the gravest first.
type fault struct {
	claims  []*Claim
	ignored bool
}

func (f *fault) lead() *Claim { return f.claims[0] }

func (f *fault) settle(outcome string) {
	for _, c := range f.claims {
		c.outcome = outcome
	}
}

// evidence returns the places of the first claim, and the sites and sources of the others.
func (f *fault) evidence() []Related {
	places := f.lead().evidence()
	for _, c := range f.claims[1:] {
		places = append(places, Related{c.anchor, sameFault}, Related{c.pos, sameFault})
		places = append(places, c.sources...)
	}
	return otherPlaces(places, f.lead().pos)
}

const sameFault = "the same fault shows here"

// displace keeps, for each cause and each write that is marked as Sole, the claims of the first check. It comes before
// directives, so that silencing a finding does not uncover the next one.
func displace(claims []*Claim) []*Claim {
	first := map[any]*Claim{}
	return slices.DeleteFunc(slices.Clone(claims), func(c *Claim) bool {
		keys := []any{c.cause}
		if c.sole.IsValid() {
			keys = append(keys, c.sole)
		}
		for _, key := range keys {
			if winner := first[key]; winner != nil && winner.displaces(c) {
				c.outcome = winner.check + " says more about the same code"
				winner.displaced = append(winner.displaced, c)
				return true
			}
		}
		for _, key := range keys {
			first[key] = c
		}
		return false
	})
}

// byCause gathers the claims into faults.
func byCause(claims []*Claim) (faults []*fault) {
	type key struct {
		Cause
		check string
	}
	index := map[key]*fault{}
	for _, c := range claims {
		f := index[key{c.cause, c.check}]
		if f == nil {
			f = new(fault)
			index[key{c.cause, c.check}], faults = f, append(faults, f)
		}
		f.claims = append(f.claims, c)
	}
	for _, f := range faults {
		slices.SortStableFunc(f.claims, func(a, b *Claim) int { return cmp.Compare(b.level, a.level) })
	}
	return faults
}

// displaces reports whether a claim hides a later one about the same code. The rule of policy needs no harm, so one that has none does not hide it.
func (c *Claim) displaces(later *Claim) bool {
	return c.check != later.check && (!c.harmless || later.check != check.Policy)
}
