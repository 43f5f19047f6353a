package main

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/conflictlint/conflictlint/internal/testutil/drivertest"
)

// place is one in a JSON document, with what stands there.
type place struct {
	File, Message, Check string
	Line                 int
}

type entry struct {
	place
	Related, Calls, Also []place
}

// decode reads the JSON that a run has printed.
func decode[T any](r result) (document T) {
	r.t.Helper()
	if err := json.Unmarshal([]byte(r.stdout), &document); err != nil {
		r.t.Fatalf("%v\n%v", err, r)
	}
	return document
}

func entries(t *testing.T, args ...string) []entry {
	t.Helper()
	return decode[struct{ Findings []entry }](conflictlint(t, append(args, "-format=json")...)).Findings
}

// comment puts a comment at the end of a line, and returns the function that takes it out.
func comment(t *testing.T, at place, text string) (undo func()) {
	t.Helper()
	old := drivertest.Read(t, at.File)
	lines := strings.Split(old, "\n")
	lines[at.Line-1] += " " + text
	drivertest.Write(t, at.File, strings.Join(lines, "\n"))
	return func() { drivertest.Write(t, at.File, old) }
}

func TestHelpersWithManyCallersAreOneEntryEach(t *testing.T) {
	const helpers, callers = 9, 5
	drivertest.Enter(t, project)
	var decls, calls string
	for i := range helpers {
		decls += fmt.Sprintf("func Set%d(c store.Client, w *store.Widget) {\nw.Spec = \"%[1]d\"\nif err := c.Update(w); err != nil { println(err) }\n}\n", i)
		calls += fmt.Sprintf("func A%d(c store.Client, w *store.Widget) { util.Set%[1]d(c, w) }\nfunc B%[1]d(c store.Client, w *store.Widget) { util.Set%[1]d(c, w) }\n", i)
		// Here the conflict is lost in each caller.
		decls += fmt.Sprintf("func Try%d(c store.Client, w *store.Widget) error { return c.Update(w) }\n", i)
		calls += fmt.Sprintf("func C%d(c store.Client, w *store.Widget) { if util.Try%[1]d(c, w) != nil { println() } }\n", i)
	}
	drivertest.Write(t, "many/util/util.go", "package util\nimport \"demo/store\"\n"+decls)
	for i := range callers {
		drivertest.Write(t, fmt.Sprintf("many/user%d/user.go", i), "package user\nimport (\"demo/store\"; \"demo/many/util\")\n"+calls)
	}
	found := entries(t, "./many/...")
	if len(found) != 2*helpers {
		t.Fatalf("%d entries for %d Updates: %v", len(found), 2*helpers, found)
	}
	told := map[string]bool{}
	for _, e := range found {
		if e.File != "many/util/util.go" {
			t.Errorf("%v is not at an Update", e.place)
		}
		for _, also := range e.Also {
			told[fmt.Sprint(also.File, also.Line, also.Check)] = true
		}
	}
	for i := range callers {
		for _, e := range entries(t, fmt.Sprint("./many/user", i)) {
			if !told[fmt.Sprint(e.File, e.Line, e.Check)] {
				t.Errorf("no entry of the whole run tells %v", e.place)
			}
		}
	}
}

// twoLists has one write, on line 24, of two lists that are built in map order, on lines 13 and 16.
const twoLists = `
-- go.mod --
module demo

go 1.22
-- api/api.go --
package api

type ObjectMeta struct{ Name, ResourceVersion string }

type Widget struct {
	ObjectMeta
	Spec   map[string]string
	Status struct{ Keys, Values []string }
}

type Client interface {
	Get(name string) (*Widget, error)
	UpdateStatus(*Widget) error
}
-- ctl.go --
package ctl

import "demo/api"

type Reconciler struct{ c api.Client }

func (r *Reconciler) Reconcile(name string) error {
	w, err := r.c.Get(name)
	if err != nil {
		return err
	}
	for key := range w.Spec {
		w.Status.Keys = append(w.Status.Keys, key)
	}
	for _, value := range w.Spec {
		w.Status.Values = append(w.Status.Values, value)
	}
	return save(r.c, w)
}

// save is what both lists go through.

func save(c api.Client, w *api.Widget) error {
	return c.UpdateStatus(w)
}
`

const order = "statuswrite/unstable-order"

func wantLines(t *testing.T, step string, found []entry, want ...int) {
	t.Helper()
	var got []int
	for _, e := range found {
		got = append(got, e.Line)
	}
	if !slices.Equal(got, want) {
		t.Errorf("%s: findings on lines %v, want %v", step, got, want)
	}
}

func TestTwoCausesAtOneWriteStayTwo(t *testing.T) {
	drivertest.Enter(t, twoLists)
	wantLines(t, "at first", entries(t, "-enable", order), 13, 16)

	undo := comment(t, place{File: "ctl.go", Line: 13}, "//conflictlint:ignore "+order+" only one key")
	wantLines(t, "a directive for one", entries(t, "-enable", order), 16)
	conflictlint(t, "-enable", order, "-write-baseline=accepted").want(exitClean, "", "1 in the baseline")
	undo()
	wantLines(t, "a baseline entry for the other", entries(t, "-enable", order, "-baseline=accepted"), 13)
}

func TestADirectiveWorksAtAnyPlaceOfAFinding(t *testing.T) {
	for name, archive := range map[string]string{order: twoLists, "uncheckederr/discarded": project} {
		drivertest.Enter(t, archive)
		first := entries(t, "-enable", name)[0]
		for _, at := range slices.Concat([]place{first.place}, first.Related, first.Calls) {
			undo := comment(t, at, "//conflictlint:ignore "+name+" it is meant")
			r := conflictlint(t, "-enable", name, "-format=json")
			isLeft := slices.ContainsFunc(decode[struct{ Findings []entry }](r).Findings, func(e entry) bool { return e.place == first.place })
			if isLeft || strings.Contains(r.stderr, "silences nothing") {
				t.Errorf("with a directive at %v: %v", at, r)
			}
			undo()
		}
	}
}

// These findings once stood at the write.
func TestCommentsAtTheWriteSilenceAFindingThatHasMoved(t *testing.T) {
	drivertest.Enter(t, twoLists)
	for _, text := range []string{"//nolint:conflictlint // it is meant", "//conflictlint:ignore statuswrite it is meant"} {
		undo := comment(t, place{File: "ctl.go", Line: 24}, text)
		wantLines(t, text, entries(t, "-enable", order))
		undo()
	}
}
