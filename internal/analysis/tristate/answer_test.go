package tristate

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/conflictlint/conflictlint/internal/analysis/source"
)

var here = source.Pos{File: "a.go", Line: 1, Col: 1}

func unknown(what string) Answer { return Maybe(Gap{At: here, Cause: NotFollowed, What: what}) }

// spell gives the verdict, then the reasons, with a guess marked by "?", then the gaps.
func spell(a Answer) string {
	words := []string{a.Truth.String()}
	for _, r := range a.Because {
		words = append(words, r.Text+map[bool]string{true: "?"}[r.Assumed])
	}
	for _, g := range a.Gaps {
		words = append(words, g.What)
	}
	return strings.Join(words, " ")
}

func TestAnswersKeepWhatDecidedThem(t *testing.T) {
	yes, no, guess := True(here, "a"), False(here, "b"), Guess(here, "c")
	for name, c := range map[string]struct {
		got  Answer
		want string
	}{
		"yes or no":           {yes.Or(no), "yes a"},
		"unknown or yes":      {unknown("f").Or(yes), "yes a"},
		"no or unknown":       {no.Or(unknown("f")), "unknown f"},
		"no or no":            {no.Or(False(here, "d")).Or(no), "no b d"},
		"two gaps":            {unknown("f").Or(unknown("g")), "unknown f g"},
		"a guess or a proof":  {guess.Or(yes), "yes a"},
		"a proof or a guess":  {yes.Or(guess), "yes a"},
		"yes and no":          {yes.And(no), "no b"},
		"unknown and no":      {unknown("f").And(no), "no b"},
		"yes and unknown":     {yes.And(unknown("f")), "unknown f"},
		"a proof and a guess": {yes.And(guess), "yes a c?"},
		"not yes":             {yes.Not(), "no a"},
		"not unknown":         {unknown("f").Not(), "unknown f"},
		"no gaps":             {Maybe(), "no"},
		"shown nowhere":       {Shown(source.Pos{}, "a"), "no"},
		"a reason nowhere":    {True(source.Pos{}, "a"), "yes"},
		"any of none":         {Any(nil, unknown), "no"},
		"any of many":         {Any([]string{"f", "g", "h", "i", "j"}, unknown), "unknown f g h i"},
		"any, past a guess":   {Any([]Answer{no, guess, yes}, func(a Answer) Answer { return a }), "yes a"},
	} {
		if got := spell(c.got); got != c.want {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}

// A conjunction that rests on a guess must say so, however many proofs come before it.
func TestAGuessIsNeverCrowdedOut(t *testing.T) {
	all := Bool(true)
	for i := range 2 * shown {
		all = all.And(True(here, fmt.Sprint(i)))
	}
	if all = all.And(Guess(here, "a name")); !all.IsAssumed() {
		t.Errorf("got %s", spell(all))
	}
}

func TestAnswersShareNoMemory(t *testing.T) {
	common := True(here, "a").Since(here, "b").Since(here, "c")
	first, second := common.Since(here, "d"), common.Since(here, "e")
	if got := spell(first) + ", " + spell(second); got != "yes a b c d, yes a b c e" {
		t.Errorf("got %s", got)
	}
}

func TestFound(t *testing.T) {
	var found, other Found[int]
	found.Consider(1, True(here, "a"))
	found.Consider(2, False(here, "b"))
	if !slices.Equal(found.Items, []int{1}) || spell(found.Rest) != "no b" {
		t.Errorf("got %v and %s", found.Items, spell(found.Rest))
	}
	other.Consider(3, unknown("f"))
	other.Consider(4, Bool(true))
	if found.Add(other); !slices.Equal(found.Items, []int{1, 4}) || spell(found.Rest) != "unknown f" {
		t.Errorf("got %v and %s", found.Items, spell(found.Rest))
	}
}

func TestGapsAreWorded(t *testing.T) {
	defer CallDepth.SetForTest(2)()
	if gap := CallDepth.Check(2, here); gap != nil {
		t.Errorf("at the limit: %v", gap)
	}
	for gap, want := range map[Gap]string{
		*CallDepth.Check(3, here):            "the limit of 2 nested calls is passed",
		{Cause: CallDepth.Name, What: "run"}: "the limit of 2 nested calls is passed at run",
		{Cause: NotFollowed, What: "run"}:    "run is not followed",
	} {
		if gap.String() != want {
			t.Errorf("got %q, want %q", gap, want)
		}
	}
}
