package server

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	"k8s.io/apimachinery/pkg/api/equality"

	"github.com/conflictlint/conflictlint/internal/analysis/catalog"
)

// testDefaults shows that the server fills in each default of a kind wherever the table says so, and nothing else.
// It must not set those of a later version.
func (c *cluster) testDefaults(t *testing.T, samples []sample) {
	kind := samples[0].kind
	rows := slices.DeleteFunc(slices.Clone(catalog.DefaultsOf(kind)), func(d catalog.Default) bool { return d.Since > c.minorVersion })
	seen := make([]bool, len(rows))
	for _, s := range samples {
		sent, stored := valuesOf(s.sent), valuesOf(s.stored)
		var filled []string
		for _, p := range places(s.sent) {
			i := slices.IndexFunc(rows, func(d catalog.Default) bool { return d.Path == p.path && applies(d, p, sent) })
			if i < 0 || !p.value.IsZero() {
				continue
			}
			seen[i], filled = true, append(filled, p.exact)
			got := stored[p.exact]
			if got.IsZero() {
				t.Errorf("%s: the server leaves %s unset", s.sent.GetName(), p.exact)
			}
			if differs := !equality.Semantic.DeepDerivative(p.value.Interface(), got.Interface()); differs != rows[i].Number {
				t.Errorf("%s: Number should be %t, to say whether DeepDerivative sees the default", p.path, differs)
			}
		}
		for _, p := range differences(s.sent, s.stored) {
			isDefault := slices.ContainsFunc(filled, func(exact string) bool { return under(p.exact, exact) })
			isInjected := slices.ContainsFunc(catalog.Injected(kind), func(in catalog.Injection) bool {
				return in.By == catalog.ByAPIServer && in.Path == withoutPointers(p.path)
			})
			if !isDefault && !isInjected {
				t.Errorf("%s: the server sets %s to %v, and no table says so", s.sent.GetName(), p.exact, stored[p.exact])
			}
		}
	}
	for i, d := range rows {
		if !seen[i] {
			t.Errorf("no sample leaves %s unset", d.Path)
		}
	}
}

// applies reports whether the conditions of a default hold at a place.
func applies(d catalog.Default, p place, object map[string]reflect.Value) bool {
	return (d.If.Path == "" || holds(d.If, p, object)) && (d.Unless.Path == "" || !holds(d.Unless, p, object))
}

func holds(test catalog.FieldTest, p place, object map[string]reflect.Value) bool {
	steps, indices := strings.Split(test.Path, "."), strings.Split(p.exact, ".")
	for i, step := range steps {
		if step == "[]" {
			steps[i] = indices[i]
		}
	}
	value := object[strings.Join(steps, ".")]
	if value.IsZero() {
		return slices.Contains(test.Values, "")
	}
	return test.Values == nil || slices.Contains(test.Values, fmt.Sprint(reflect.Indirect(value)))
}
