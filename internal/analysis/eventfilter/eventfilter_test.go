package eventfilter_test

import (
	"testing"

	"github.com/conflictlint/conflictlint/internal/analysis/eventfilter"
	"github.com/conflictlint/conflictlint/internal/analysis/field"
	"github.com/conflictlint/conflictlint/internal/analysis/valueflow"
)

func TestPredicatesCombine(t *testing.T) {
	changed := func(path field.Path) *valueflow.Predicate {
		return &valueflow.Predicate{Is: valueflow.OnChange, Fields: []string{string(path)}}
	}
	either := func(parts ...*valueflow.Predicate) *valueflow.Predicate {
		return &valueflow.Predicate{Is: valueflow.AnyOf, Parts: parts}
	}
	neither := func(parts ...*valueflow.Predicate) *valueflow.Predicate {
		return &valueflow.Predicate{Is: valueflow.NoneOf, Parts: parts}
	}
	for name, c := range map[string]struct {
		predicate *valueflow.Predicate
		passesAll bool
	}{
		"none":                       {nil, true},
		"a selector":                 {&valueflow.Predicate{Is: valueflow.Selector}, true},
		"a new generation":           {changed(field.Generation), false},
		"a new version":              {changed(field.ResourceVersion), true},
		"a generation or labels":     {either(changed(field.Generation), changed(field.Labels)), false},
		"a generation or a version":  {either(changed(field.Generation), changed(field.ResourceVersion)), true},
		"no new version":             {neither(changed(field.ResourceVersion)), false},
		"not without a new version":  {neither(neither(changed(field.ResourceVersion))), true},
		"one that could not be read": {&valueflow.Predicate{Is: valueflow.Unread}, false},
	} {
		if filter := eventfilter.OfWatch(&valueflow.Call{Predicate: c.predicate}, ""); filter.PassesAll() != c.passesAll {
			t.Errorf("%s: it lets through %s", name, filter)
		}
	}
}
