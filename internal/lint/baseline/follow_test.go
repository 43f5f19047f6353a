package baseline

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"
)

// declared is code that has these functions, and in which any callee may have been renamed.
type declared []string

func (d declared) Declares(function string) bool { return slices.Contains(d, function) }
func (d declared) Replaces(_, old string) bool   { return !d.Declares(old) }

func TestFollow(t *testing.T) {
	keys := func(list string) (keys []Key) {
		for item := range strings.FieldsSeq(list) {
			function, subject, _ := strings.Cut(item, ":")
			keys = append(keys, Key{"p", function, "rawupdate/plain", "Pod", subject})
		}
		return keys
	}
	for name, c := range map[string]struct {
		leftOver, matched, found string
		code                     declared
		want                     string
	}{
		"a new name":               {leftOver: "f:Update", found: "g:Update", want: "[f>g]"},
		"equal entries":            {leftOver: "f:Update f:Update", found: "g:Update g:Update", want: "[f>g]"},
		"a new receiver":           {leftOver: "A.f:Update A.g:Update", found: "B.f:Update B.g:Update", want: "[A.f>B.f A.g>B.g]"},
		"a new callee":             {leftOver: "f:save", found: "f:store", code: declared{"f"}, want: "[f>f]"},
		"another callee":           {leftOver: "f:save", found: "f:store", code: declared{"f", "save"}, want: "[]"},
		"a function that is there": {leftOver: "f:Update", found: "g:Update", code: declared{"f"}, want: "[]"},
		"a function with entries":  {leftOver: "f:Update", matched: "g:Update", found: "g:Update", want: "[]"},
		"another call":             {leftOver: "f:Update", found: "g:Patch", want: "[]"},
		"two that fit":             {leftOver: "f:Update", found: "g:Update h:Update", want: "[]"},
		"two that claim it":        {leftOver: "e:Update f:Update", found: "g:Update", want: "[]"},
	} {
		b, err := Parse("b", Format(keys(c.leftOver+" "+c.matched)))
		if err != nil {
			t.Fatal(err)
		}
		followed, got := b.Follow(keys(c.leftOver), keys(c.found), c.code), []string{}
		for _, old := range slices.SortedFunc(maps.Keys(followed), Key.Compare) {
			got = append(got, old.Func+">"+followed[old].Func)
		}
		if fmt.Sprint(got) != c.want {
			t.Errorf("%s: got %v, want %s", name, got, c.want)
		}
	}
}
