package eventfilter

import (
	"testing"

	"github.com/conflictlint/conflictlint/internal/analysis/field"
)

func TestFilterInWords(t *testing.T) {
	generation, labels := []field.Path{field.Generation}, []field.Path{field.Labels}
	for want, f := range map[string]Filter{
		"no update": changeOf(generation, true, false).And(changeOf(generation, false, false)),
		"only these updates: those that change Generation or a part of Labels":  changeOf(generation, true, false).Or(changeOf(labels, true, true)),
		"only these updates: those that change Generation together with Labels": changeOf(generation, true, false).And(changeOf(labels, true, false)),
		"only these updates: those that do not change Generation":               changeOf(generation, false, false),
		"only these updates: whatever passes a test that was not understood":    unread,
	} {
		if got := f.String(); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
