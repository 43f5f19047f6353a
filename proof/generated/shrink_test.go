package generated

import (
	"fmt"
	"testing"

	"github.com/conflictlint/conflictlint/proof/cluster"
)

// TestShrink has two choices lose a change together, which nothing reports.
func TestShrink(t *testing.T) {
	examine := func(programs []Program) (results []Result, _ error) {
		for _, p := range programs {
			isLost := p.is("change", "by-value") && p.is("verb", "update")
			results = append(results, Result{Program: p, Seen: observation{Stored: !isLost}})
		}
		return results, nil
	}
	var drawn []Program
	for seed := range uint64(500) {
		drawn = append(drawn, Draw(seed))
	}
	results, _ := examine(drawn)
	cases, err := Shrink(results, examine)
	cluster.Must(t, err)
	if got, want := fmt.Sprint(cases), "[unreported, it loses its change: change=by-value verb=update]"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}
