package generated

import (
	"cmp"
	"maps"
	"slices"
)

// Case is a program, and one thing on which the linter and its run disagree.
type Case struct {
	Program      Program
	Disagreement string
}

func (c Case) String() string { return c.Disagreement + ": " + c.Program.String() }

// Shrink returns the smallest programs that show the results' disagreements: in each, no one choice can be made
// plainer. Every round tries all the cases together, because a call of examine is slow however few programs it gets.
func Shrink(results []Result, examine func([]Program) ([]Result, error)) ([]Case, error) {
	var open, smallest []Case
	for _, r := range results {
		for _, d := range r.Disagreements() {
			open = append(open, Case{r.Program, d})
		}
	}
	for len(open) > 0 {
		var candidates []Program
		for _, c := range open {
			candidates = append(candidates, c.Program.plainer()...)
		}
		tried, err := examine(candidates)
		if err != nil {
			return nil, err
		}
		var next []Case
		for _, c := range open {
			own := tried[:len(c.Program)]
			tried = tried[len(c.Program):]
			if i := slices.IndexFunc(own, func(r Result) bool { return slices.Contains(r.Disagreements(), c.Disagreement) }); i >= 0 {
				next = append(next, Case{own[i].Program, c.Disagreement})
			} else {
				smallest = append(smallest, c)
			}
		}
		open = distinct(next)
	}
	return distinct(smallest), nil
}

// plainer returns the program without each of its choices in turn.
func (p Program) plainer() (all []Program) {
	for _, name := range slices.Sorted(maps.Keys(p)) {
		all = append(all, p.without(name))
	}
	return all
}

func distinct(cases []Case) []Case {
	slices.SortFunc(cases, func(a, b Case) int { return cmp.Compare(a.String(), b.String()) })
	return slices.CompactFunc(cases, func(a, b Case) bool { return a.String() == b.String() })
}
