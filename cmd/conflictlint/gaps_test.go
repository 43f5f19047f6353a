package main

import (
	"strings"
	"testing"

	"github.com/conflictlint/conflictlint/internal/analysis/tristate"
	"github.com/conflictlint/conflictlint/internal/testutil/drivertest"
)

// enterGap makes a project in which the error of the write on line 12 is passed to an unresolved call on line 13.
func enterGap(t *testing.T) {
	drivertest.Enter(t, project+withGap)
}

const withGap = `-- gap/gap.go --
package gap

import "demo/store"

type Reconciler struct{ c store.Client }

func (r *Reconciler) Reconcile(name string) error {
	w, err := r.c.Get(name)
	if err != nil {
		return err
	}
	err = r.c.Update(w)
	return Filter(err)
}

var Filter func(error) error
`

const unretried = "-enable=rawupdate/unretried"

func TestGapsAreCountedAndListed(t *testing.T) {
	enterGap(t)
	r := conflictlint(t, unretried, "-format=json", "./gap").want(exitClean, "gaps", "no findings", "gaps left 1 verdict open")
	type gap struct {
		place
		Cause string
		Gap   place
	}
	gaps := decode[struct{ Summary struct{ Gaps []gap } }](r).Summary.Gaps
	if len(gaps) != 1 || gaps[0].Check != "rawupdate/unretried" || gaps[0].Line != 12 || gaps[0].Cause != string(tristate.NotFollowed) || gaps[0].Gap.Line != 13 {
		t.Errorf("the gaps are %+v", gaps)
	}
	conflictlint(t, "why", "gap/gap.go:12").want(exitClean, "rawupdate/unretried: unknown").want(exitClean, "gap/gap.go:13:")
}

func TestStrict(t *testing.T) {
	const open, where = "gap/gap.go:12:8: strict: it is not known whether", "[gap.go:13: the gap is here] (rawupdate/unretried)"
	enterGap(t)
	conflictlint(t, unretried, "-strict", "./gap").want(exitTrouble, "", open, where)
	conflictlint(t, unretried, "-strict", "./store").want(exitClean, "")
	conflictlint(t, "-strict=maybe").want(exitTrouble, "", "neither true nor false")

	drivertest.Write(t, ".conflictlint.yaml", "strict: true")
	conflictlint(t, unretried, "-fail-on=never", "./gap").want(exitTrouble, "", open, where)
	conflictlint(t, unretried, "-strict=false", "./gap").want(exitClean, "", "1 verdict open")
	conflictlint(t, "map", "./gap").want(exitClean, "Widget")
	conflictlint(t, "why", "gap/gap.go:12").want(exitClean, "unknown")
	for _, text := range []string{"//nolint:conflictlint // a worker retries", "//conflictlint:ignore rawupdate a worker retries"} {
		undo := comment(t, place{File: "gap/gap.go", Line: 12}, text)
		if r := conflictlint(t, unretried, "./gap").want(exitClean, ""); strings.Contains(r.stderr, "silences nothing") {
			t.Error(r)
		}
		undo()
	}
}

func TestStrictAndALimitThatHidesAWrite(t *testing.T) {
	defer tristate.CallDepth.SetForTest(1)()
	drivertest.Enter(t, project)
	conflictlint(t, only, "./ctl").want(exitClean, "", "gave up on Reconciler.Reconcile", "gave up on 1 function")
	conflictlint(t, only, "-strict", "./ctl").want(exitTrouble, "", "every write of Reconciler.Reconcile was seen", "[status/status.go:7: the gap is here] (every check)")
	drivertest.Write(t, ".conflictlint.yaml", "exclude: [ctl]")
	conflictlint(t, only, "-strict", "./ctl").want(exitClean, "")
}
