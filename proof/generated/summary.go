package generated

import (
	"fmt"
	"slices"
	"strings"
)

// Summary is the agreement between the linter and the runs, in each direction.
type Summary struct {
	Programs, Distinct int
	Verdicts           map[verdict]int // of the failing findings
	Harmful, Reported  int             // programs that show a harm, and those whose every harm is reported
	byHarm             []harmCount
}

type harmCount struct{ shown, failed, noted int }

// Summarise counts the results.
func Summarise(results []Result) Summary {
	s := Summary{Programs: len(results), Verdicts: map[verdict]int{}, byHarm: make([]harmCount, len(harms))}
	distinct := map[string]bool{}
	for _, r := range results {
		distinct[r.Program.String()] = true
		for _, f := range r.failing() {
			s.Verdicts[judge(f, r.Seen)]++
		}
		if !slices.ContainsFunc(harms, func(h harm) bool { return h.shows(r.Seen) }) {
			continue
		}
		s.Harmful++
		if len(r.Misses()) == 0 {
			s.Reported++
		}
		for i, h := range harms {
			s.byHarm[i].add(h, r)
		}
	}
	s.Distinct = len(distinct)
	return s
}

func (c *harmCount) add(h harm, r Result) {
	if !h.shows(r.Seen) {
		return
	}
	c.shown++
	if h.isAmong(r.failing()) {
		c.failed++
	} else if h.isAmong(r.Findings) {
		c.noted++
	}
}

func (s Summary) String() string {
	var b strings.Builder
	fmt.Fprintf(&b, "%d programs, %d of them distinct\n", s.Programs, s.Distinct)
	fmt.Fprintf(&b, "failing findings: %d confirmed, %d refuted, %d untried\n", s.Verdicts[confirmed], s.Verdicts[refuted], s.Verdicts[untried])
	fmt.Fprintf(&b, "programs that do harm: %d of %d reported\n", s.Reported, s.Harmful)
	for i, c := range s.byHarm {
		fmt.Fprintf(&b, "  %s: %d of %d reported, and %d more as notes\n", harms[i].name, c.failed, c.shown, c.noted)
	}
	return b.String()
}
