package model

import (
	"cmp"
	"maps"
	"slices"

	"github.com/conflictlint/conflictlint/internal/analysis/ir"
	"github.com/conflictlint/conflictlint/internal/analysis/source"
	"github.com/conflictlint/conflictlint/internal/analysis/tristate"
)

// Writer is one request of one controller.
type Writer struct {
	*Controller
	*Request
	Own bool // the controller is this package's
}

// Visible returns the controllers of this package and of all that it imports.
func (p *Package) Visible() []*Controller {
	if p.visible != nil || p.fact == nil {
		return p.visible
	}
	var all []*Controller
	for _, u := range p.fact.units {
		if u != p.fact.own {
			all = append(all, u.Controllers...)
		}
	}
	all = slices.Concat(all, p.elsewhere, p.Controllers)
	p.visible = slices.DeleteFunc(Distinct(all), func(c *Controller) bool { return c.Stock })
	return p.visible
}

// writersByKind gathers the requests in sight, once. Two unknown kinds are never the same, so those are left out.
func (p *Package) writersByKind() map[string][]Writer {
	if p.writers != nil {
		return p.writers
	}
	p.writers = map[string][]Writer{}
	own := map[*Controller]bool{}
	for _, c := range p.Controllers {
		own[c] = true
	}
	for _, c := range p.Visible() {
		for i := range c.Writes {
			if r := &c.Writes[i]; r.Kind != "" {
				p.writers[r.Kind] = append(p.writers[r.Kind], Writer{c, r, own[c]})
			}
		}
	}
	return p.writers
}

// Groups gathers the writers of each kind under a key, in a fixed order with this package's own last. An empty key leaves one out.
func (p *Package) Groups(key func(*Request) string) (groups [][]Writer) {
	writers := p.writersByKind()
	for _, kind := range slices.Sorted(maps.Keys(writers)) {
		byKey := map[string][]Writer{}
		for _, w := range writers[kind] {
			if k := key(w.Request); k != "" {
				byKey[k] = append(byKey[k], w)
			}
		}
		for _, k := range slices.Sorted(maps.Keys(byKey)) {
			slices.SortStableFunc(byKey[k], compareWriters)
			groups = append(groups, byKey[k])
		}
	}
	return groups
}

func compareWriters(a, b Writer) int {
	if a.Own != b.Own {
		return map[bool]int{true: 1, false: -1}[a.Own]
	}
	return cmp.Or(cmp.Compare(a.Package, b.Package), a.Site.Compare(b.Site))
}

// Pair is two writers of different controllers, the later one second.
type Pair struct {
	First, Second Writer
	Participants  []Participant // set by WorstPair
}

// Participant is a writer of a group that forms a pair with any other.
type Participant struct {
	Writer
	IsWorst bool // one of its pairs scores as high as the worst
}

// WorstPair finds, among the pairs that this package is the first to see together, the one that scores highest.
// A score of zero is no pair, and none may be above highest.
func (p *Package) WorstPair(group []Writer, highest int, score func(Pair) int) (found tristate.Found[Pair]) {
	// No two controllers that one import sees meet here, and the widest import sees the most.
	widest := new(Fact)
	for _, f := range p.imports {
		if len(f.units) > len(widest.units) {
			widest = f
		}
	}
	var unmet []Writer
	best := 0
search:
	for i, b := range group {
		earlier := unmet
		if !widest.has(b.Package) {
			earlier, unmet = group[:i], append(unmet, b)
		}
		for _, a := range earlier {
			pair := Pair{First: a, Second: b}
			if a.Controller == b.Controller || score(pair) <= best || !p.meet(a.Controller, b.Controller) {
				continue
			}
			if found.Items, best = []Pair{pair}, score(pair); best == highest {
				break search
			}
		}
	}
	if found.Items != nil {
		found.Items[0].Participants = findParticipants(group, best, score)
	}
	return found
}

// findParticipants returns the writers of group that score above zero with a writer of another controller.
func findParticipants(group []Writer, worstScore int, score func(Pair) int) (participants []Participant) {
	for i, w := range group {
		highest := 0
		for j := 0; j < len(group) && highest < worstScore; j++ {
			if group[j].Controller != w.Controller {
				highest = max(highest, score(Pair{First: group[min(i, j)], Second: group[max(i, j)]}))
			}
		}
		if highest > 0 {
			participants = append(participants, Participant{w, highest >= worstScore})
		}
	}
	return participants
}

// meet reports whether this is the first package to see two controllers together.
func (p *Package) meet(a, b *Controller) bool {
	if meet, across := p.meetAcross(a, b); across {
		return meet
	}
	for _, f := range p.imports {
		if f.has(a.Package) && f.has(b.Package) {
			return false
		}
	}
	return true
}

// Meeting returns the place in this package at which a pair comes together: at the second writer if it is this
// package's, and otherwise where the package wires the later of them in.
func (p *Package) Meeting(pair Pair) (pos source.Pos, fn string) {
	second := pair.Second
	switch {
	case !second.Own:
		a, b := p.wiring(pair.First.Package), p.wiring(second.Package)
		if a.Pos.IsValid() && b.Pos.IsValid() && a.Pos.Compare(b.Pos) > 0 {
			b = a
		}
		return b.Pos, b.Func
	case !slices.ContainsFunc(p.code.Funcs, func(f *ir.Func) bool { return f.Pos.File == second.Site.File }):
		return second.Registered, second.Func
	}
	return second.Site, second.Func
}

// wiring returns where this package brings in another, directly or else through a third.
func (p *Package) wiring(path string) Call {
	at, known := p.wirings[path]
	if !known {
		at = cmp.Or(p.firstUse(func(used string) bool { return used == path }),
			p.firstUse(func(used string) bool { return p.imports[used] != nil && p.imports[used].has(path) }))
		p.wirings[path] = at
	}
	return at
}

func (p *Package) firstUse(wanted func(pkg string) bool) Call {
	for _, f := range p.code.Funcs {
		for i := range int32(len(f.Code)) {
			pkg := ir.PackageOf(f.TypeOf(i).Name)
			if callee := f.CalleeOf(i); callee != nil {
				pkg = callee.Pkg
			}
			if !f.Test && f.Code[i].Line > 0 && wanted(pkg) {
				return Call{Pos: f.PosOf(i), Func: f.Name}
			}
		}
	}
	return Call{}
}
