package libraries

import (
	"slices"

	"github.com/rancher/wrangler/v3/pkg/condition"

	v1 "example.com/fixtures/api/v1"
	"example.com/fixtures/clientset"
)

// slices.Compact works in place.
func Compacted(widgets clientset.WidgetNamespaceLister) ([]string, error) {
	w, err := widgets.Get("main")
	if err != nil {
		return nil, err
	}
	return slices.Compact(w.Spec.Targets), nil // want "in-place error"
}

// So does slices.Reverse.
func Reversed(widgets clientset.WidgetNamespaceLister) ([]string, error) {
	w, err := widgets.Get("main")
	if err != nil {
		return nil, err
	}
	slices.Reverse(w.Spec.Targets) // want "in-place error"
	return w.Spec.Targets, nil
}

// Right: the list is cloned first.
func Cloned(widgets clientset.WidgetNamespaceLister) ([]string, error) {
	w, err := widgets.Get("main")
	if err != nil {
		return nil, err
	}
	return slices.Delete(slices.Clone(w.Spec.Targets), 0, 1), nil
}

// Right: slices.Concat makes a new list.
func Joined(widgets clientset.WidgetNamespaceLister) ([]string, error) {
	w, err := widgets.Get("main")
	if err != nil {
		return nil, err
	}
	return slices.Concat(w.Spec.Targets, w.Status.Members), nil
}

const ready = condition.Cond("Ready")

// Wrangler's conditions change the object that they are given.
func Ready(widgets clientset.WidgetNamespaceLister) (*v1.Widget, error) {
	w, err := widgets.Get("main")
	if err != nil {
		return nil, err
	}
	ready.True(w) // want "in-place error"
	return w, nil
}

// Right: it is a copy.
func ReadyCopy(widgets clientset.WidgetNamespaceLister) (*v1.Widget, error) {
	w, err := widgets.Get("main")
	if err != nil {
		return nil, err
	}
	w = w.DeepCopy()
	ready.True(w)
	return w, nil
}
