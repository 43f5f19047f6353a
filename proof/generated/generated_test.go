package generated

import (
	"encoding/json"
	"flag"
	"strings"
	"testing"

	"github.com/conflictlint/conflictlint/proof/cluster"
)

var (
	first    = flag.Uint64("first", 1, "the first seed")
	programs = flag.Uint64("programs", 100, "how many seeds to run")
	only     = flag.String("only", "", "run these programs in place of seeds, as in 'source=clock guard=compare; verb=update'")
	shrink   = flag.Bool("shrink", false, "shrink each disagreement")
	remember = flag.Bool("remember", false, "do not run again a program that an earlier run has observed")
)

// TestAgreement wants no failing finding that a run refutes, and 95% of the programs that loop or lose a write reported.
func TestAgreement(t *testing.T) {
	lab, err := NewLab("generated", *remember)
	cluster.Must(t, err)
	results, err := lab.Examine(chosen(t))
	cluster.Must(t, err)
	for i, r := range results {
		if disagreements := r.Disagreements(); len(disagreements) > 0 || *only != "" {
			seen, _ := json.Marshal(r.Seen)
			t.Logf("%s: %s\n%s\n%s\n%s", strings.Join(disagreements, "; "), r.Program, lab.File(i), seen, r.Findings)
		}
	}
	s := Summarise(results)
	t.Log(s)
	if s.Verdicts[refuted] > 0 || s.Reported*100 < s.Harmful*95 {
		t.Error("the linter and the runs disagree")
	}
	if *only == "" && (s.Verdicts[confirmed] == 0 || s.Harmful == 0 || s.Harmful == s.Programs) {
		t.Error("the programs put nothing to the test")
	}
	if *shrink {
		cases, err := Shrink(results, lab.Examine)
		cluster.Must(t, err)
		for _, c := range cases {
			t.Log("smallest:", c)
		}
	}
}

func chosen(t *testing.T) (all []Program) {
	if *only == "" {
		for n := range *programs {
			all = append(all, Draw(*first+n))
		}
		return all
	}
	for text := range strings.SplitSeq(*only, ";") {
		p, err := Parse(text)
		cluster.Must(t, err)
		all = append(all, p)
	}
	return all
}
